//! Tries a fact at small values, to tell a false step from an unjustified one. It shares no algebra with the kernel.

use crate::kernel::{Fact, Term};
use crate::language::arithmetic::{self, MAX_BITS};
use crate::language::tree::Declared;
use crate::words::{brief, join};
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use std::collections::BTreeMap;

const POINTS: u64 = 20_000;
/// The effort for all the points together.
const STEPS: u64 = 5_000_000;

/// Values for variables and sequences, each drawn when it is first needed.
pub struct Point {
    random: fastrand::Rng,
    radius: i64,
    signed: bool,
    values: BTreeMap<(String, Option<BigInt>), BigInt>,
    steps: u64,
}

impl Point {
    /// Points with small numbers have small values, and the first are not negative.
    pub fn new(number: u64) -> Self {
        let radius = if number < POINTS / 2 { 1 + (number / 16).isqrt() } else { 1 << (number % 12) };
        let (random, signed) = (fastrand::Rng::with_seed(number), number > 400 && number.is_multiple_of(5));
        Self { random, radius: radius as i64, signed, values: BTreeMap::new(), steps: STEPS }
    }

    fn draw(&mut self, name: &str, index: Option<BigInt>, is_natural: bool) -> BigInt {
        let least = if self.signed && !is_natural { -self.radius } else { 0 };
        self.values
            .entry((name.to_owned(), index))
            .or_insert_with(|| self.random.i64(least..=self.radius).into())
            .clone()
    }

    /// `folds` holds the index and the value so far of each enclosing fold. None if the value is too costly.
    fn value(&mut self, term: &Term, folds: &mut Vec<[BigInt; 2]>) -> Option<BigInt> {
        let value = match term {
            Term::Integer(value) => value.clone(),
            Term::Quotient(_) => return None,
            Term::Index(fold) => folds.iter().nth_back(*fold)?[0].clone(),
            Term::Previous(fold) => folds.iter().nth_back(*fold)?[1].clone(),
            Term::Variable(variable) => self.draw(&variable.name, None, variable.is_natural),
            Term::Entry(sequence, index) => {
                let index = self.value(index, folds)?;
                self.draw(&sequence.name, Some(index), sequence.is_natural)
            }
            Term::Power(parts) => {
                arithmetic::power(&self.value(&parts[0], folds)?, &self.value(&parts[1], folds)?).ok()?
            }
            Term::Fold(parts) => {
                let (count, mut value) = (self.value(&parts[0], folds)?.to_u16()?, self.value(&parts[1], folds)?);
                for index in 0..count {
                    folds.push([index.into(), value]);
                    value = self.value(&parts[2], folds)?;
                    folds.pop();
                }
                value
            }
            Term::Product(parts) => parts.iter().try_fold(BigInt::from(1), |product, part| {
                Some(product * self.value(part, folds)?).filter(|product| product.bits() <= MAX_BITS)
            })?,
            Term::Sum(parts) => parts.iter().map(|part| self.value(part, folds)).sum::<Option<BigInt>>()?,
        };
        self.steps = self.steps.checked_sub(1 + (value.bits() / 512).pow(2))?;
        Some(value)
    }

    /// Whether a fact holds here, and its two sides.
    pub fn test(&mut self, fact: &Fact) -> Option<(bool, [BigInt; 2])> {
        let [left, right, modulus] = fact.terms().map(|term| self.value(term, &mut Vec::new()));
        let (left, right, modulus) = (left?, right?, modulus?);
        Some((if modulus.is_zero() { left == right } else { ((&left - &right) % modulus).is_zero() }, [left, right]))
    }
}

/// Words for small values at which everything given holds and the goal does not.
pub fn counterexample(variables: &[Declared], given: &[Fact], goal: &Fact) -> Option<String> {
    let mut steps = STEPS;
    for number in 0..POINTS {
        let mut point = Point { steps, ..Point::new(number) };
        let allowed = given.iter().all(|fact| matches!(point.test(fact), Some((true, _))));
        if let Some((false, [left, right])) = allowed.then(|| point.test(goal)).flatten() {
            let in_order = variables
                .iter()
                .flat_map(|variable| point.values.iter().filter(|((name, _), _)| **name == *variable.name.text));
            let values = in_order.map(|((name, index), value)| match index {
                Some(index) => format!("{name}({}) = {value}", brief(index)),
                None => format!("{name} = {value}"),
            });
            let at = if point.values.is_empty() {
                String::new()
            } else {
                format!(", for example at {}", join(values, ", "))
            };
            return Some(format!("{at}: the sides are {} and {}", brief(left), brief(right)));
        }
        steps = point.steps.checked_sub(STEPS / POINTS / 4)?;
    }
    None
}
