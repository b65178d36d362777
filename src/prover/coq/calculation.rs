//! The two rules that calculate. Each use becomes a lemma about plain integers, which Coq checks by its own algebra.

use super::terms::Terms;
use crate::kernel::{Atoms, Comparison, Fact, Form, Symbol, Term, multiple};
use crate::prover::proof::Identity;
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

/// The lemma that says what is at least 0 in a comparison. None for an equation.
fn excess_lemma(proposition: &Term) -> Option<String> {
    Some(match proposition.form() {
        Form::Compare(Comparison::Less) => "Rules.less".to_owned(),
        Form::Compare(Comparison::AtMost) => "Rules.at_most".to_owned(),
        Form::Compare(Comparison::Greater) => "Rules.greater".to_owned(),
        Form::Compare(Comparison::AtLeast) => "Rules.at_least".to_owned(),
        Form::Not => format!("(Rules.denied {})", excess_lemma(&proposition.parts()[0])?),
        _ => return None,
    })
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
    fn lemma(&mut self, text: String) -> String {
        let next = self.numbers.len();
        let number = self.numbers.entry(text).or_insert_with_key(|text| {
            self.text += &format!("Lemma c'{next}{text} Qed.\n");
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
        let goal = generalised(fact.conclusion(), &mut atoms);
        let mut hypotheses = String::new();
        let mut equations = "Rules.no_equation".to_owned();
        let mut inequalities = Vec::new();
        for (place, (cofactor, premise)) in cofactors.iter().zip(fact.premises()).enumerate() {
            let premise = generalised(premise.conclusion(), &mut atoms);
            let cofactor = terms.write(&generalised(cofactor, &mut atoms));
            hypotheses += &format!(" (h'{place} : {})", terms.claim(&premise));
            match excess_lemma(&premise) {
                Some(excess) => {
                    inequalities.push(format!("(Rules.add_inequality {cofactor} Rules.yes {excess} h'{place}"))
                }
                None => equations = format!("(Rules.add_equation {cofactor} h'{place} {equations})"),
            }
        }
        let rule = match excess_lemma(&goal) {
            None => format!("Rules.equation {scale} Rules.yes {equations}"),
            Some(excess) => format!(
                "Rules.inequality {scale} ({}) Rules.yes {excess} {} (Rules.no_inequality {equations}){}",
                Identity::of(fact).expect("the kernel multiplied it out").room,
                join(&inequalities, " "),
                ")".repeat(inequalities.len())
            ),
        };
        let unknowns: Vec<Symbol> = (0..atoms.terms().len()).map(unknown).collect();
        let statement = format!("{}{hypotheses} : {}", terms.parameters(&unknowns), terms.claim(&goal));
        let lemma = self.lemma(format!("{statement}.\nProof. refine ({rule} _). ring."));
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
        let lemma = self
            .lemma(format!(" : Rules.tried {modulus} {count} {question} = true.\nProof. vm_cast_no_check Rules.yes."));
        let atoms = terms.each(atoms.terms(), "; ");
        format!("(Rules.remainders {modulus} [{atoms}] {question} {lemma}{needs} : {})", terms.claim(fact.conclusion()))
    }
}
