//! Each use of the kernel's `combine` rule as SMT-LIB 2, so that a solver can give a second opinion on its algebra.

use crate::kernel::{Fact, Term};
use crate::words::join;
use num_traits::Signed;
use std::fmt::Write;

/// The claim that `goal` follows from the premises by these cofactors.
pub struct Obligation {
    pub line: usize,
    pub stage: &'static str,
    pub goal: Fact,
    pub multiple: Term,
    pub premises: Vec<(Term, Fact)>,
}

/// The unknowns: variables, quotients, and the powers, entries and recursions that cannot be multiplied out.
#[derive(Default)]
struct Unknowns(Vec<Term>);

impl Unknowns {
    /// Terms go out as they were written, so that the solver does its own multiplying.
    fn formula(&mut self, term: &Term) -> String {
        let mut joined = |operator: &str, unit: u8, parts: &[Term]| match parts {
            [] => unit.to_string(),
            [only] => self.formula(only),
            _ => format!("({operator} {})", join(parts.iter().map(|part| self.formula(part)), " ")),
        };
        match term {
            Term::Integer(value) if value.is_negative() => return format!("(- {})", value.abs()),
            Term::Integer(value) => return value.to_string(),
            Term::Sum(parts) => return joined("+", 0, parts),
            Term::Product(parts) => return joined("*", 1, parts),
            Term::Power(parts) => {
                if let Some(exponent) = parts[1].expand().ok().and_then(|exponent| exponent.as_constant()) {
                    let times_base = |bit: u64| if exponent.bit(bit) { " b" } else { "" };
                    let square = |power: String, bit: u64| format!("(let ((p {power})) (* p p{}))", times_base(bit));
                    let power = (0..exponent.bits()).rev().fold("1".to_owned(), square);
                    return format!("(let ((b {})) {power})", self.formula(&parts[0]));
                }
            }
            _ => {}
        }
        let atom = term.expand().map_or_else(|_| term.clone(), |polynomial| polynomial.term());
        let number = self.0.iter().position(|known| known == &atom).unwrap_or_else(|| {
            self.0.push(atom);
            self.0.len() - 1
        });
        format!("x{number}")
    }
}

impl Obligation {
    /// A script that denies the identity, so `unsat` confirms it. A polynomial identity holds for all integers
    /// exactly when it holds for all reals, and a solver settles that far sooner.
    pub fn script(&self, theorem: &str) -> String {
        let (mut unknowns, mut about) = (Unknowns::default(), format!("; Goal: {}\n", self.goal));
        let mut multiples = Vec::new();
        for (number, (cofactor, fact)) in
            self.premises.iter().enumerate().filter(|(_, (cofactor, _))| cofactor != &Term::from(0))
        {
            writeln!(about, "; Premise {}: {fact}\n;   with cofactor {cofactor}", number + 1).ok();
            multiples.push(Term::Product(vec![cofactor.clone(), fact.excess(Term::Quotient(number))]));
        }
        let [left, right] =
            [self.goal.excess(self.multiple.clone()), Term::Sum(multiples)].map(|side| unknowns.formula(&side));
        let declare = |(number, term): (usize, &Term)| format!("(declare-const x{number} Real) ; {term}\n");
        format!(
            "; sleightless-obligation version 1\n; Theorem {theorem}, line {}: {}. `unsat` confirms it.\n{about}\
             (set-logic QF_NRA)\n{}(assert (not (= {left}\n  {right})))\n(check-sat)\n",
            self.line,
            self.stage,
            join(unknowns.0.iter().enumerate().map(declare), "")
        )
    }
}
