//! Certificates: the gap between two sides as a sum of multiples of what is known to be 0, a multiple, or at least 0.

use super::line::quoted;
use super::premises::{Premise, Reasons, Scope, congruence};
use super::scratch::Scratch;
use super::tidy::{is_negative, negated, product, sum, tidy};
use crate::kernel::{Comparison, Fact, Form, Law, Polynomial, Rule, Term, excess};
use crate::prover::logic::assume;
use crate::prover::proof::derivation;
use crate::prover::search::{Ideal, Known, constant, difference, negative};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use std::rc::Rc;

/// The most facts that a combination is traced through.
const MAX_FACTS: usize = 200;

/// `scale` times the gap is the sum of each factor times its bracket, and the constant.
pub struct Combination {
    pub scale: BigInt,
    pub terms: Vec<(Polynomial, Term)>,
    pub constant: BigInt,
    /// What is known of the brackets, and the equations that the identity itself needs.
    pub premises: Vec<Premise>,
}

impl Combination {
    /// In its lowest terms.
    fn reduced(mut self) -> Self {
        let numbers = self.terms.iter().flat_map(|(factor, _)| factor.0.values());
        let common = numbers.fold(self.scale.gcd(&self.constant), |common, number| common.gcd(number));
        let numbers = self.terms.iter_mut().flat_map(|(factor, _)| factor.0.values_mut());
        numbers.chain([&mut self.scale, &mut self.constant]).for_each(|number| *number /= &common);
        self
    }

    pub fn written(&self, scratch: &mut Scratch) -> Term {
        let mut terms = Vec::new();
        for (factor, bracket) in &self.terms {
            let factor = scratch.written(factor);
            let size = if is_negative(&factor) { negated(&factor) } else { factor.clone() };
            let term = product(vec![size, bracket.clone()]);
            terms.push(if is_negative(&factor) { Term::new(Form::Negate, vec![term]) } else { term });
        }
        // A sum that stood first would lose its brackets.
        terms.sort_by_cached_key(|term| *term.form() == Form::Add);
        terms.push(self.constant.clone().into());
        sum(terms)
    }
}

/// A number that a premise makes 0, or a multiple of the modulus.
struct Generator {
    value: Term,
    /// Whether the identity shows it. If not, it is an equation that is used along the way.
    is_shown: bool,
    premise: Option<Premise>,
}

fn generator(scratch: &mut Scratch, premise: &Premise, modulus: Option<&Term>) -> Option<Generator> {
    let statement = premise.statement();
    let made = |value: Term, is_shown: bool| Some(Generator { value, is_shown, premise: Some(premise.clone()) });
    let mut is_multiple = |own: &Term| {
        let Some(modulus) = modulus else { return false };
        let divides =
            own.as_integer().zip(modulus.as_integer()).is_some_and(|(a, m)| !m.is_zero() && (a % m).is_zero());
        divides || scratch.are_alike(own, modulus)
    };
    match (congruence(statement), statement.form(), statement.parts()) {
        (Some([a, b, own]), ..) if is_multiple(own) => made(a.minus(b), true),
        (Some([a, b, own]), ..) => {
            let gap = tidy(&a.minus(b));
            let multiple = own.times(&gap.join(Form::Divide, own));
            let reason = format!("as {}, {}", quoted(&tidy(statement)), premise.reason);
            let premise = Premise { fact: assume(&gap.equals(&multiple)).ok()?, reason };
            Some(Generator { value: gap.minus(&multiple), is_shown: false, premise: Some(premise) })
        }
        (None, Form::Compare(Comparison::Equal), [a, b]) => {
            made(a.minus(b), modulus.is_none() && !matches!(premise.law(), Some(Law::Division(..))))
        }
        _ => None,
    }
}

/// The gap as a sum of multiples of the premises and the modulus, by polynomial division.
pub fn exact(scratch: &mut Scratch, gap: &Term, modulus: Option<&Term>, premises: &[Premise]) -> Option<Combination> {
    let mut generators: Vec<Generator> = premises.iter().filter_map(|own| generator(scratch, own, modulus)).collect();
    generators.extend(modulus.map(|modulus| Generator { value: modulus.clone(), is_shown: true, premise: None }));
    let values: Vec<Polynomial> = generators.iter().map(|own| scratch.normal(&own.value)).collect::<Option<_>>()?;
    let gap = scratch.normal(gap)?;
    let algebra = scratch.algebra();
    // The division takes its modulus first, and scales the gap only if it has none. Ours is to come last.
    let first = values.first().filter(|_| modulus.is_some()).cloned();
    let skipped = usize::from(first.is_some());
    let knowns: Vec<Known> = values[skipped..].iter().map(|value| algebra.summed(value.clone(), Vec::new())).collect();
    let reduction = Ideal::new(algebra, &first.unwrap_or_default(), &knowns).ok()?.absorb(algebra, &gap).ok()??;
    if modulus.is_some() && !reduction.scale.is_one() {
        return None;
    }
    let factor =
        |known: &Known| reduction.added.iter().find(|(_, own)| Rc::ptr_eq(own, known)).map(|(own, _)| negative(own));
    let factors = modulus.map(|_| reduction.quotient.clone()).into_iter();
    let factors = factors.chain(knowns.iter().map(|known| factor(known).unwrap_or_default()));
    let mut combination =
        Combination { scale: reduction.scale.clone(), terms: Vec::new(), constant: BigInt::ZERO, premises: Vec::new() };
    for (factor, generator) in factors.zip(generators).filter(|(factor, _)| !factor.0.is_empty()) {
        combination.terms.extend(generator.is_shown.then(|| (factor, scratch.spelled(&generator.value))));
        combination.premises.extend(generator.premise);
    }
    Some(combination.reduced())
}

/// The gap of an inequality as a sum of multiples of others, read from the kernel's own steps. `fact` proves `goal`,
/// and `gap` is its greater side less its lesser.
pub fn bounded(scratch: &mut Scratch, goal: &Term, gap: &Term, fact: &Fact, scope: &Scope) -> Option<Combination> {
    let reasons = Reasons::of(fact, scope);
    let fact = derivation(fact).into_iter().find(|own| own.conclusion() == goal && scope.admits(own))?;
    let is_by_contradiction = matches!(fact.rule(), Rule::Contradiction(_));
    let (mut scale, mut leaves) =
        flattened(scratch, if is_by_contradiction { &fact.premises()[0] } else { fact }, &reasons)?;
    if is_by_contradiction {
        let denial = leaves.iter().position(|(_, leaf)| *leaf.conclusion() == goal.opposite())?;
        scale = leaves.remove(denial).0.as_constant().filter(Signed::is_positive)?;
    }
    let mut rest = scratch.normal(gap)?.scaled(&scale);
    let mut combination = Combination { scale, terms: Vec::new(), constant: BigInt::ZERO, premises: Vec::new() };
    let count = leaves.iter().filter(|(_, leaf)| excess(leaf.conclusion()).is_some_and(|own| !own.is_zero)).count();
    for (factor, leaf) in leaves {
        let excess = excess(leaf.conclusion()).filter(|_| scope.admits(&leaf))?;
        let value = scratch.normal(&excess.term)?;
        if value.as_constant().is_some() {
            continue;
        }
        rest = difference(&rest, &scratch.algebra().times(&factor, &value).ok()?);
        combination.terms.extend((!excess.is_zero).then(|| (factor, scratch.spelled(&excess.term))));
        combination.premises.extend(reasons.premises(&leaf).into_iter().filter(|own| scope.admits(&own.fact)));
        if reasons.premise(&leaf).is_none() {
            // To say that it follows would beg the question.
            if !excess.is_zero && count == 1 {
                return None;
            }
            let fact = assume(&scratch.balanced(leaf.conclusion())?).ok()?;
            combination.premises.push(Premise { fact, reason: "it follows".to_owned() });
        }
    }
    combination.constant = rest.as_constant()?;
    let least = scratch.normal(&gap.minus(&excess(goal)?.term))?.as_constant()?;
    (combination.constant > (least - 1) * &combination.scale).then(|| combination.reduced())
}

/// A fact's steps of adding up as one step: its scale, and the facts that it starts from with their factors.
fn flattened(scratch: &mut Scratch, fact: &Fact, reasons: &Reasons) -> Option<(BigInt, Vec<(Polynomial, Fact)>)> {
    let mut whole_scale = BigInt::one();
    let mut terms = vec![(constant(1), fact.clone())];
    let is_sum = |fact: &Fact| matches!(fact.rule(), Rule::Combine { .. }) && reasons.premise(fact).is_none();
    for _ in 0..MAX_FACTS {
        let Some(place) = terms.iter().position(|(_, fact)| is_sum(fact)) else { return Some((whole_scale, terms)) };
        let (factor, sum) = terms.remove(place);
        let Rule::Combine { scale, cofactors, .. } = sum.rule() else { return None };
        whole_scale *= scale;
        terms.iter_mut().for_each(|(own, _)| *own = std::mem::take(own).scaled(scale));
        for (cofactor, premise) in cofactors.iter().zip(sum.premises()) {
            let cofactor = scratch.normal(cofactor)?;
            let product = scratch.algebra().times(&factor, &cofactor).ok()?;
            match terms.iter_mut().find(|(_, own)| own.conclusion() == premise.conclusion()) {
                Some((own, _)) => own.add(product),
                None => terms.push((product, premise.clone())),
            }
        }
        terms.retain(|(factor, _)| !factor.0.is_empty());
    }
    None
}
