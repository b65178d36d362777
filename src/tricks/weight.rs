//! The number and the exact chance of a set of performances.

use super::natural::Natural;
use crate::language::likelihood::Chance;
use num_bigint::BigUint;

/// A set of performances so far: how many they are, and their chance. The fraction is not reduced, since performances
/// that meet have nearly always had choices of the same sizes, and then adding them needs no gcd.
#[derive(Clone, Debug)]
pub struct Weight {
    /// It is 0 once the number is no longer wanted, which costs nothing to keep up.
    ways: Natural,
    numerator: Natural,
    denominator: Natural,
}

/// No performance at all.
impl Default for Weight {
    fn default() -> Self {
        Self { ways: Natural::ZERO, numerator: Natural::ZERO, denominator: Natural::ONE }
    }
}

impl Weight {
    pub fn all() -> Self {
        Self { ways: Natural::ONE, numerator: Natural::ONE, denominator: Natural::ONE }
    }

    /// A chance, with no count of ways.
    pub fn of(numerator: Natural, denominator: Natural) -> Self {
        Self { ways: Natural::ZERO, numerator, denominator }
    }

    pub fn ways(&self) -> BigUint {
        self.ways.big().into_owned()
    }

    pub fn stop_counting_ways(&mut self) {
        self.ways = Natural::ZERO;
    }

    pub fn chance(&self) -> Chance {
        Chance::new(&self.numerator.big(), &self.denominator.big())
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.ways.heap_bytes() + self.numerator.heap_bytes() + self.denominator.heap_bytes()
    }

    /// Takes all the options of a choice at once.
    pub fn multiply_ways(&mut self, options: impl FnOnce() -> Natural) {
        if !self.ways.is_zero() {
            self.ways = &self.ways * &options();
        }
    }

    #[inline]
    pub fn multiply_chance(&mut self, factor: &Natural) {
        self.numerator = &self.numerator * factor;
    }

    #[inline]
    pub fn divide_chance(&mut self, divisor: &Natural) {
        self.denominator = &self.denominator * divisor;
    }

    /// Keeps some of the options of a shuffle that is being decided. The ways divide exactly, as they count them all.
    #[inline]
    pub fn restrict(&mut self, kept: &Natural, whole: &Natural) {
        self.restrict_ways(kept, whole);
        self.multiply_chance(kept);
        self.divide_chance(whole);
    }

    /// The same where `whole` is likely to be part of what an earlier question kept, so that the two cancel.
    pub fn restrict_and_cancel(&mut self, kept: &Natural, whole: &Natural) {
        let Some(quotient) = self.numerator.exactly_over(whole) else { return self.restrict(kept, whole) };
        self.restrict_ways(kept, whole);
        self.numerator = &quotient * kept;
    }

    #[inline]
    fn restrict_ways(&mut self, kept: &Natural, whole: &Natural) {
        if !self.ways.is_zero() {
            self.ways = &(&self.ways * kept) / whole;
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.ways += &other.ways;
        if self.denominator == other.denominator {
            self.numerator += &other.numerator;
        } else {
            self.add_unlike(other);
        }
    }

    fn add_unlike(&mut self, other: &Self) {
        if let Some(scale) = self.denominator.exactly_over(&other.denominator) {
            self.numerator += &(&other.numerator * &scale);
            return;
        }
        let common = self.denominator.gcd(&other.denominator);
        let scale = &other.denominator / &common;
        self.numerator = &self.numerator * &scale;
        self.numerator += &(&other.numerator * &(&self.denominator / &common));
        self.denominator = &self.denominator * &scale;
    }

    /// The product of two chances, in its lowest terms.
    pub fn times(&self, other: &Self) -> Self {
        let (numerator, denominator) = (&self.numerator * &other.numerator, &self.denominator * &other.denominator);
        let common = numerator.gcd(&denominator);
        Self::of(&numerator / &common, &denominator / &common)
    }

    /// 1/(1 − p), which is the sum of all the powers of a chance p. None if p is 1.
    pub fn geometric_sum(&self) -> Option<Self> {
        let (numerator, denominator) = (self.numerator.big(), self.denominator.big());
        (numerator < denominator).then(|| Self::of(self.denominator.clone(), (&*denominator - &*numerator).into()))
    }
}
