//! Each step's polynomial identities as SMT-LIB 2, so that a solver can give a second opinion on its algebra.

use super::notation::typed;
use super::proof::derivation;
use super::standard::CONGRUENT;
use crate::kernel::{Atoms, Comparison, Fact, Form, MAX_WORK, Rule, Term, Work, excess};
use crate::words::{excerpt, join};
use num_traits::Signed;

/// The unknowns: variables, and whatever else cannot be multiplied out.
#[derive(Default)]
struct Unknowns(Atoms);

impl Unknowns {
    /// Terms go out as they were written, so that the solver does its own multiplying.
    fn formula(&mut self, term: &Term) -> String {
        let parts = term.parts();
        let mut joined =
            |operator: &str| format!("({operator} {})", join(parts.iter().map(|part| self.formula(part)), " "));
        match term.form() {
            Form::Integer(value) if value.is_negative() => format!("(- {})", value.abs()),
            Form::Integer(value) => value.to_string(),
            Form::Add => joined("+ 0"),
            Form::Negate => joined("-"),
            Form::Multiply => joined("* 1"),
            Form::Power if let Some(exponent) = parts[1].as_integer().filter(|exponent| !exponent.is_negative()) => {
                let times_base = |bit: u64| if exponent.bit(bit) { " b" } else { "" };
                let square = |power: String, bit: u64| format!("(let ((p {power})) (* p p{}))", times_base(bit));
                let power = (0..exponent.bits()).rev().fold("1".to_owned(), square);
                format!("(let ((b {})) {power})", self.formula(&parts[0]))
            }
            _ => format!("x{}", self.0.number(term)),
        }
    }

    /// A script that denies some formulas, so `unsat` confirms them all. A polynomial identity holds for all integers
    /// exactly when it holds for all reals, and a solver settles that far sooner.
    fn script(&self, heading: &str, goal: &Term, formulas: &[String]) -> String {
        let declare =
            |(number, term): (usize, &Term)| format!("(declare-const x{number} Real) ; {}\n", excerpt(&typed(term)));
        format!(
            "; sleightless-obligation version 1\n; {heading}. `unsat` confirms it.\n; Goal: {}\n(set-logic QF_NRA)\n\
             {}(assert (not (and true\n  {})))\n(check-sat)\n",
            typed(goal),
            join(self.0.terms().iter().enumerate().map(declare), ""),
            join(formulas, "\n  ")
        )
    }
}

/// The two sides of the identity that a use of the rule for combining comparisons rests on.
fn identity(fact: &Fact) -> Option<[Term; 2]> {
    let Rule::Combine { goal, scale, cofactors } = fact.rule() else { return None };
    let left = Term::from(scale.clone()).times(&excess(goal)?.term);
    let multiple = |(cofactor, premise): (&Term, &Fact)| Some(cofactor.times(&excess(premise.conclusion())?.term));
    let multiples: Vec<Term> = cofactors.iter().zip(fact.premises()).map(multiple).collect::<Option<_>>()?;
    let right = Term::new(Form::Add, [vec![Term::from(0)], multiples].concat());
    let room = Atoms::default().expand(&left.minus(&right), &mut Work(MAX_WORK)).ok()?;
    Some([left, right.plus(&room.as_constant()?.into())])
}

/// The script for a step that these facts prove.
pub fn proved(heading: &str, goal: &Term, facts: &[&Fact]) -> String {
    let mut unknowns = Unknowns::default();
    let identities = facts.iter().flat_map(|fact| derivation(fact)).filter_map(identity);
    let equations: Vec<String> =
        identities.map(|sides| format!("(= {})", join(sides.iter().map(|side| unknowns.formula(side)), " "))).collect();
    unknowns.script(heading, goal, &equations)
}

/// The script for a rejected comparison or congruence, which a solver will not confirm.
pub fn rejected(heading: &str, goal: &Term) -> Option<String> {
    let sign = match goal.form() {
        Form::Call(function) if *function == *CONGRUENT => "=",
        Form::Compare(Comparison::Equal) => "=",
        Form::Compare(Comparison::Less) => "<",
        Form::Compare(Comparison::AtMost) => "<=",
        Form::Compare(Comparison::Greater) => ">",
        Form::Compare(Comparison::AtLeast) => ">=",
        _ => return None,
    };
    let mut unknowns = Unknowns::default();
    let [left, right] = [0, 1].map(|side| unknowns.formula(&goal.parts()[side]));
    Some(unknowns.script(heading, goal, &[format!("({sign} {left} {right})")]))
}
