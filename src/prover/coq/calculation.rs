//! The two rules that calculate. Each use becomes a lemma about plain integers, which Coq checks by its own algebra.

use super::terms::Terms;
use crate::kernel::{Atoms, Comparison, Fact, Form, Symbol, Term, multiple};
use crate::words::join;
use num_bigint::BigInt;
use num_traits::Signed;
use std::collections::HashMap;

#[derive(Default)]
pub struct Calculations {
    /// The number of each lemma, by its text. One often serves for many steps.
    numbers: HashMap<String, usize>,
    pub text: String,
}

fn is_arithmetic(term: &Term) -> bool {
    match term.form() {
        Form::Integer(_) | Form::Add | Form::Negate | Form::Multiply => true,
        Form::Power => term.parts()[1].as_integer().is_some_and(|exponent| !exponent.is_negative()),
        _ => false,
    }
}

fn unknown(number: usize) -> Symbol {
    Symbol::number(&format!("#atom{number}"))
}

/// A comparison or a number, with an unknown in place of each atom.
fn generalised(term: &Term, atoms: &mut Atoms) -> Term {
    if is_arithmetic(term) || matches!(term.form(), Form::Compare(_) | Form::Not) {
        Term::new(term.form().clone(), term.parts().iter().map(|part| generalised(part, atoms)).collect())
    } else {
        unknown(atoms.number(term)).term()
    }
}

/// A proposition as a `comparison` of `rules.v`.
fn comparison(proposition: &Term, atoms: &mut Atoms) -> String {
    let parts = proposition.parts();
    let name = match proposition.form() {
        Form::Compare(Comparison::Equal) => "Equal",
        Form::Compare(Comparison::Less) => "Less",
        Form::Compare(Comparison::AtMost) => "AtMost",
        Form::Compare(Comparison::Greater) => "Greater",
        Form::Compare(Comparison::AtLeast) => "AtLeast",
        _ => return format!("(Rules.Denied {})", comparison(&parts[0], atoms)),
    };
    format!("(Rules.{name} {} {})", formula(&parts[0], atoms), formula(&parts[1], atoms))
}

/// A number as a `formula` of `rules.v`.
fn formula(term: &Term, atoms: &mut Atoms) -> String {
    let parts = term.parts();
    let mut joined = |name: &str, unit: u8| {
        let formulas = parts.iter().map(|part| formula(part, atoms));
        let join_two = |left: String, right: String| format!("(Rules.{name} {left} {right})");
        formulas.reduce(join_two).unwrap_or_else(|| format!("(Rules.Number {unit})"))
    };
    match term.form() {
        Form::Integer(value) => format!("(Rules.Number ({value}))"),
        Form::Add => joined("Add", 0),
        Form::Multiply => joined("Multiply", 1),
        Form::Negate => format!("(Rules.Negate {})", formula(&parts[0], atoms)),
        Form::Power if let Some(exponent) = parts[1].as_integer().filter(|_| is_arithmetic(term)) => {
            format!("(Rules.Power {} {exponent})", formula(&parts[0], atoms))
        }
        _ => format!("(Rules.Atom {})", atoms.number(term)),
    }
}

impl Calculations {
    /// The name of a lemma whose text leaves only a calculation to do.
    fn lemma(&mut self, text: String) -> String {
        let next = self.numbers.len();
        let number = self.numbers.entry(text).or_insert_with_key(|text| {
            self.text += &format!("Lemma c'{next}{text} vm_cast_no_check Rules.yes. Qed.\n");
            next
        });
        format!("c'{number}")
    }

    /// A proof of a fact that combines comparisons, from the proofs of its premises, each after a space.
    pub fn combine(
        &mut self,
        terms: &mut Terms,
        fact: &Fact,
        scale: &BigInt,
        cofactors: &[Term],
        needs: &str,
    ) -> String {
        let mut atoms = Atoms::default();
        let goal = comparison(fact.conclusion(), &mut atoms);
        let multiple = |(cofactor, premise): (&Term, &Fact)| {
            format!("({}, {})", formula(cofactor, &mut atoms), comparison(premise.conclusion(), &mut atoms))
        };
        let multiples = join(cofactors.iter().zip(fact.premises()).map(multiple), "; ");
        let unknowns: Vec<Symbol> = (0..atoms.terms().len()).map(unknown).collect();
        let claims =
            fact.premises().iter().chain([fact]).map(|own| terms.claim(&generalised(own.conclusion(), &mut atoms)));
        let statement = join(claims, " -> ");
        let values = join(unknowns.iter().map(|unknown| terms.symbol(unknown)), "; ");
        let lemma = self.lemma(format!(
            "{} : {statement}.\nProof. refine (Rules.combine [{values}] {scale} {goal} [{multiples}] _).",
            terms.parameters(&unknowns)
        ));
        format!("({lemma} {}{needs})", terms.each(atoms.terms(), " "))
    }

    /// The same for a fact that tries every remainder.
    pub fn remainders(&mut self, terms: &mut Terms, fact: &Fact, needs: &str) -> String {
        let mut atoms = Atoms::default();
        let mut modulus = 0;
        let mut divisibility = |fact: &Fact| {
            let (term, own_modulus, is_denied) = multiple(fact.conclusion()).expect("the kernel read it so");
            modulus = own_modulus;
            format!("(Rules.{} {})", if is_denied { "Other" } else { "Zero" }, formula(term, &mut atoms))
        };
        let premises = join(fact.premises().iter().map(&mut divisibility), "; ");
        let question = format!("[{premises}] {}", divisibility(fact));
        let count = atoms.terms().len();
        let lemma = self.lemma(format!(" : Rules.tried {modulus} {count} {question} = true.\nProof."));
        let atoms = terms.each(atoms.terms(), "; ");
        format!("(Rules.remainders {modulus} [{atoms}] {question} {lemma}{needs} : {})", terms.claim(fact.conclusion()))
    }
}
