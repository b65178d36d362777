//! The two rules that calculate.

use super::polynomial::{Atoms, MAX_WORK, Polynomial, Work};
use super::term::{Comparison, Form, Refusal, Ruled, Term, require};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// The most monomials that [`remainders`] may evaluate.
const MAX_TRIES: u64 = 20_000_000;

/// What a comparison of integers comes to: a term that is 0, or that is at least 0.
pub struct Excess {
    pub term: Term,
    pub is_zero: bool,
}

/// None unless the proposition is a comparison, or the denial of one that is not an equation.
pub fn excess(proposition: &Term) -> Option<Excess> {
    let (is_denied, comparison) = proposition.without_denial();
    let (Form::Compare(relation), [left, right]) = (comparison.form(), comparison.parts()) else { return None };
    let one = Term::from(1);
    let term = match (relation, is_denied) {
        (Comparison::Equal, true) => return None,
        (Comparison::Equal | Comparison::AtMost, false) | (Comparison::Greater, true) => right.minus(left),
        (Comparison::AtLeast, false) | (Comparison::Less, true) => left.minus(right),
        (Comparison::Less, false) | (Comparison::AtLeast, true) => right.minus(left).minus(&one),
        (Comparison::Greater, false) | (Comparison::AtMost, true) => left.minus(right).minus(&one),
    };
    Some(Excess { term, is_zero: *relation == Comparison::Equal })
}

/// Checks that scale·G = Σ cofactorᵢ·Pᵢ + c for a constant c, where G and Pᵢ are the excesses of the goal and premises.
///
/// An equation may have any cofactor, but an inequality only a natural number, so the sum is at least 0. If c is above
/// −scale, then G is above −1, which for an integer rounds to G ≥ 0. If the goal is an equation, all the premises must
/// be too, and c must be 0.
pub(super) fn combine(goal: &Term, scale: &BigInt, cofactors: &[Term], premises: &[&Term]) -> Ruled<()> {
    let goal = excess(goal).ok_or(Refusal::Mismatch)?;
    require(scale.is_positive() && cofactors.len() == premises.len() && cofactors.iter().all(Term::is_closed))?;
    let mut difference = vec![Term::from(scale.clone()).times(&goal.term)];
    for (cofactor, premise) in cofactors.iter().zip(premises) {
        let premise = excess(premise).ok_or(Refusal::Mismatch)?;
        let is_natural = cofactor.as_integer().is_some_and(|value| !value.is_negative());
        require(premise.is_zero || (is_natural && !goal.is_zero))?;
        difference.push(Term::new(Form::Negate, vec![cofactor.times(&premise.term)]));
    }
    let difference = Atoms::default().expand(&Term::new(Form::Add, difference), &mut Work(MAX_WORK))?;
    let constant = difference.as_constant().ok_or(Refusal::Mismatch)?;
    require(if goal.is_zero { constant.is_zero() } else { constant > -scale })
}

/// Checks that the goal is true whenever the premises are, for every remainder modulo m of every atom. Each must read
/// `t % m = 0` or its denial, with the same positive integer m.
pub(super) fn remainders(goal: &Term, premises: &[&Term]) -> Ruled<()> {
    let (_, modulus, _) = multiple(goal).ok_or(Refusal::Mismatch)?;
    let mut atoms = Atoms::default();
    let mut work = Work(MAX_WORK);
    let mut claims = Vec::new();
    for proposition in [goal].iter().chain(premises) {
        let (term, own_modulus, is_denied) = multiple(proposition).ok_or(Refusal::Mismatch)?;
        require(own_modulus == modulus)?;
        claims.push((atoms.expand(term, &mut work)?, is_denied));
    }
    let monomials = claims.iter().map(|(polynomial, _)| 1 + polynomial.0.len() as u64).sum();
    let tries = atoms.terms().iter().fold(monomials, |tries: u64, _| tries.saturating_mul(modulus));
    Work(MAX_TRIES).spend(tries)?;
    let mut values = vec![0; atoms.terms().len()];
    loop {
        let holds = |(polynomial, is_denied): &(Polynomial, bool)| {
            (value_modulo(polynomial, &values, modulus) != 0) == *is_denied
        };
        require(holds(&claims[0]) || !claims[1..].iter().all(holds))?;
        // The values count up like the digits of a number.
        let Some(place) = values.iter().position(|value| value + 1 < modulus) else { return Ok(()) };
        values[place] += 1;
        values[..place].fill(0);
    }
}

/// The t and m of `t % m = 0`, and whether that is denied. m is below 2³², so a product of two remainders fits a word.
pub fn multiple(proposition: &Term) -> Option<(&Term, u64, bool)> {
    let (is_denied, equation) = proposition.without_denial();
    let (Form::Compare(Comparison::Equal), [left, right]) = (equation.form(), equation.parts()) else { return None };
    let (Form::Remainder, [term, modulus]) = (left.form(), left.parts()) else { return None };
    let modulus = modulus.as_integer()?.to_u32()?;
    (modulus > 0 && right.as_integer()?.is_zero()).then_some((term, modulus.into(), is_denied))
}

fn value_modulo(polynomial: &Polynomial, values: &[u64], modulus: u64) -> u64 {
    let mut sum = 0;
    for (monomial, coefficient) in &polynomial.0 {
        let mut product = coefficient.mod_floor(&modulus.into()).to_u64().expect("a remainder is below its modulus");
        for &(atom, exponent) in &monomial.0 {
            let mut square = values[atom];
            for bit in 0..u32::BITS - exponent.leading_zeros() {
                if exponent >> bit & 1 == 1 {
                    product = product * square % modulus;
                }
                square = square * square % modulus;
            }
        }
        sum = (sum + product) % modulus;
    }
    sum
}
