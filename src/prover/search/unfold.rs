//! The laws that say something about an atom, and how soon each is worth trying.

use super::algebra::{Algebra, constant, constant_term, difference};
use crate::kernel::{Form, Function, Law, Polynomial, Recipe, Refusal, Ruled, Term};
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

/// The greatest constant that is split off an exponent.
const MAX_SPLIT_OFF: u32 = 10_000;

/// When to split into cases on what a law needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Splitting {
    Early,
    Late,
    Never,
}

/// A law that waits until what it needs is known.
#[derive(Clone)]
pub struct Prospect {
    pub law: Law,
    pub needs: Vec<Term>,
    pub splitting: Splitting,
    /// How deep the search must have gone before the law is tried.
    pub depth: u8,
    /// How many guesses lie between the statement and what the law gives.
    pub generation: u8,
}

impl Prospect {
    /// A law that is always worth having.
    pub fn sure(law: Law, splitting: Splitting, generation: u8) -> Ruled<Self> {
        let (needs, _) = law.statement().ok_or(Refusal::Mismatch)?;
        Ok(Self { law, needs, splitting, depth: 0, generation })
    }

    /// One that makes new atoms, and so could go on for ever.
    pub fn guess(law: Law, splitting: Splitting, generation: u8) -> Ruled<Self> {
        Ok(Self { depth: generation + 1, ..Self::sure(law, splitting, generation + 1)? })
    }
}

/// The laws for a normal atom.
pub fn prospects(algebra: &mut Algebra, atom: &Term, generation: u8) -> Ruled<Vec<Prospect>> {
    let sure = |law: Law, splitting: Splitting| Prospect::sure(law, splitting, generation);
    let parts = atom.parts();
    match atom.form() {
        Form::Remainder if parts[1].as_integer().is_some_and(Signed::is_positive) => Ok(vec![
            sure(Law::Division(parts[0].clone(), parts[1].clone()), Splitting::Never)?,
            sure(Law::PositiveDivisor(parts[0].clone(), parts[1].clone()), Splitting::Late)?,
        ]),
        Form::Remainder => Ok(vec![
            sure(Law::Division(parts[0].clone(), parts[1].clone()), Splitting::Never)?,
            sure(Law::PositiveDivisor(parts[0].clone(), parts[1].clone()), Splitting::Late)?,
            sure(Law::NegativeDivisor(parts[0].clone(), parts[1].clone()), Splitting::Late)?,
        ]),
        Form::Divide => Ok(vec![sure(Law::Division(parts[0].clone(), parts[1].clone()), Splitting::Never)?]),
        Form::If => {
            Ok(vec![sure(Law::Then(atom.clone()), Splitting::Early)?, sure(Law::Else(atom.clone()), Splitting::Never)?])
        }
        Form::Power => power(algebra, &parts[0], &parts[1], generation),
        Form::Over(_) => {
            let last = algebra.expand(&parts[1])?;
            let unfold = if constant_term(&last).is_negative() { Prospect::guess } else { Prospect::sure };
            let last_term = unfold(Law::Last(atom.clone()), Splitting::Late, generation)?;
            Ok(vec![sure(Law::Empty(atom.clone()), Splitting::Never)?, last_term])
        }
        Form::Call(function) => recursion(algebra, function, parts, generation),
        _ => Ok(Vec::new()),
    }
}

fn power(algebra: &mut Algebra, base: &Term, exponent: &Term, generation: u8) -> Ruled<Vec<Prospect>> {
    let sure = |law: Law| Prospect::sure(law, Splitting::Never, generation);
    let mut prospects = vec![
        sure(Law::PositivePower(base.clone(), exponent.clone()))?,
        sure(Law::NaturalPower(base.clone(), exponent.clone()))?,
    ];
    let whole = algebra.expand(exponent)?;
    if whole.as_constant().is_some() || whole.0.values().any(|own| own.abs() > BigInt::from(MAX_SPLIT_OFF)) {
        return Ok(prospects);
    }
    let sum = |j: &Polynomial, k: &Polynomial| Law::PowerOfSum(base.clone(), algebra.term(j), algebra.term(k));
    let taken = whole.0.iter().filter(|(_, own)| own.is_negative()).map(|(monomial, own)| (monomial.clone(), -own));
    let taken = Polynomial(taken.collect());
    let Some((monomial, coefficient)) = whole.0.first_key_value() else { return Ok(prospects) };
    if !taken.0.is_empty() {
        prospects.push(sure(sum(&whole, &taken))?);
    } else if whole.0.len() > 1 {
        let least = Polynomial::of(monomial.clone(), coefficient.clone());
        prospects.push(Prospect::sure(sum(&difference(&whole, &least), &least), Splitting::Late, generation)?);
    } else if coefficient.is_one() {
        prospects.push(Prospect::guess(
            sum(&difference(&whole, &constant(1)), &constant(1)),
            Splitting::Late,
            generation,
        )?);
    } else {
        let once = algebra.term(&Polynomial::of(monomial.clone(), BigInt::one()));
        let times = Term::from(coefficient.clone());
        prospects.push(sure(Law::PowerOfProduct(base.clone(), once.clone(), times.clone()))?);
        prospects.push(Prospect::guess(Law::PowerOfProduct(base.clone(), times, once), Splitting::Never, generation)?);
    }
    if let (Form::Power, [inner, first]) = (base.form(), base.parts()) {
        let law = Law::PowerOfProduct(inner.clone(), first.clone(), exponent.clone());
        prospects.push(Prospect::guess(law, Splitting::Never, generation)?);
    }
    Ok(prospects)
}

fn recursion(algebra: &mut Algebra, function: &Function, arguments: &[Term], generation: u8) -> Ruled<Vec<Prospect>> {
    let Recipe::Recursive { first, starts, .. } = function.recipe() else { return Ok(Vec::new()) };
    let count = algebra.expand(&arguments[0])?;
    let others = &arguments[1..];
    if let Some(number) = count.as_constant().and_then(|count| (count - first).to_usize())
        && number < starts.len()
    {
        return Ok(vec![Prospect::sure(
            Law::Start(function.clone(), number, others.to_vec()),
            Splitting::Never,
            generation,
        )?]);
    }
    let oldest = difference(&count, &constant(starts.len()));
    let unfold =
        if constant_term(&oldest) < first.min(&BigInt::ZERO).clone() { Prospect::guess } else { Prospect::sure };
    let call = function.call([&[algebra.term(&oldest)], others].concat());
    Ok(vec![unfold(Law::Recur(call), Splitting::Late, generation)?])
}
