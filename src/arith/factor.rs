//! Factoring big numbers one step at a time, so that a caller can stop as soon as it knows enough.

use super::eratosthenes::primes_to;
use super::primes::is_prime;
use super::ring::{Limbs, Plain, Ring};
use super::{ecm, rho, word};
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};
use std::collections::BTreeMap;

/// Past this many bits a primality test costs more than a short rho walk, so the walk goes first.
const WALK_FIRST_BITS: u64 = 2048;
/// Rho's longest stride before curves take over, set on the benchmark's 10^30 range.
const SHORT_WALK: u64 = 128;

/// Primes and their exponents.
pub type Factors = BTreeMap<BigUint, u32>;

pub fn product(factors: &Factors) -> BigUint {
    factors.iter().map(|(prime, &exponent)| prime.pow(exponent)).product()
}

/// Divides out every factor of `divisor` ≥ 2 from n ≥ 1, and counts them. Squaring keeps high powers quick.
pub fn remove(n: &mut BigUint, divisor: &BigUint) -> u32 {
    let (quotient, remainder) = n.div_rem(divisor);
    if !remainder.is_zero() {
        return 0;
    }
    *n = quotient;
    let pairs = remove(n, &(divisor * divisor));
    let one_more = n.is_multiple_of(divisor);
    if one_more {
        *n /= divisor;
    }
    1 + 2 * pairs + u32::from(one_more)
}

/// A number as the primes found so far, times pieces that are still to be examined.
pub struct Factoring {
    pub primes: Factors,
    pub pieces: Factors,
}

impl Factoring {
    /// Starts on n ≥ 1 with trial division.
    pub fn new(n: &BigUint) -> Self {
        let mut factoring = Self { primes: Factors::new(), pieces: Factors::from([(n.clone(), 1)]) };
        if n.bits() > 64 {
            let trial = word::TRIAL_DIVISORS.iter().map(|divisor| divisor.value as u32);
            for prime in [2].into_iter().chain(trial).filter(|&prime| (n % prime).is_zero()) {
                factoring.take_out(prime.into());
            }
        }
        factoring.finish_words();
        factoring
    }

    /// Moves every power of a prime from the pieces to the primes.
    fn take_out(&mut self, prime: BigUint) {
        let mut exponent = 0;
        for (mut piece, times) in std::mem::take(&mut self.pieces) {
            exponent += times * remove(&mut piece, &prime);
            *self.pieces.entry(piece).or_default() += times;
        }
        *self.primes.entry(prime).or_default() += exponent;
    }

    /// Factors the pieces that fit a word, which needs no budget.
    fn finish_words(&mut self) {
        while let Some(word) = self.smallest_piece().and_then(|(piece, _)| piece.to_u64()) {
            word::factors(word).into_iter().for_each(|prime| self.take_out(prime.into()));
            self.pieces.remove(&BigUint::one());
        }
    }

    /// The piece that the next step will examine, and its exponent.
    pub fn smallest_piece(&self) -> Option<(BigUint, u32)> {
        self.pieces.first_key_value().map(|(piece, &times)| (piece.clone(), times))
    }

    /// Splits the smallest piece, or finds that it is prime.
    pub fn step(&mut self, budget: Budget) -> Result<(), OutOfTime> {
        let Some((piece, times)) = self.smallest_piece() else { return Ok(()) };
        let parts = match perfect_power(&piece, budget)? {
            Some(power) => vec![power],
            None => proper_factor(&piece, budget)?.map_or(vec![], |factor| vec![(&piece / &factor, 1), (factor, 1)]),
        };
        if parts.is_empty() {
            self.take_out(piece);
        } else {
            self.pieces.remove(&piece);
            for (part, exponent) in parts {
                *self.pieces.entry(part).or_default() += times * exponent;
            }
        }
        self.finish_words();
        Ok(())
    }
}

/// The primes of n ≥ 1.
pub fn factors(n: &BigUint, budget: Budget) -> Result<Factors, OutOfTime> {
    let mut factoring = Factoring::new(n);
    while !factoring.pieces.is_empty() {
        factoring.step(budget)?;
    }
    Ok(factoring.primes)
}

/// A root and its exponent, for a number with no factor under the trial bound.
fn perfect_power(n: &BigUint, budget: Budget) -> Result<Option<(BigUint, u32)>, OutOfTime> {
    for exponent in primes_to(n.bits() / u64::from(word::TRIAL_BOUND.ilog2())) {
        budget.check()?;
        // A k-th power is one modulo every prime, and few other numbers are, modulo primes that are 1 mod k.
        let is_power_mod = |prime: u64| (n % prime).modpow(&((prime - 1) / exponent).into(), &prime.into()).bits() <= 1;
        let moduli = (1..).map(|k| 2 * k * exponent + 1).filter(|&modulus| machine_prime::is_prime(modulus));
        if n.bits() < 512 || moduli.take(4).all(is_power_mod) {
            let root = n.nth_root(exponent as u32);
            if &root.pow(exponent as u32) == n {
                return Ok(Some((root, exponent as u32)));
            }
        }
    }
    Ok(None)
}

/// None if the number is prime. It must be odd, and no perfect power.
fn proper_factor(n: &BigUint, budget: Budget) -> Result<Option<BigUint>, OutOfTime> {
    fn search(ring: &impl Ring<Int = BigUint>, budget: Budget) -> Result<BigUint, OutOfTime> {
        rho::find(ring, 1, SHORT_WALK, budget)?.map_or_else(|| ecm::find(ring, budget), Ok)
    }
    if n.bits() > WALK_FIRST_BITS
        && let Some(factor) = rho::find(&Plain(n), 3, 16 * SHORT_WALK, budget)?
    {
        return Ok(Some(factor));
    }
    if is_prime(n, budget)? {
        return Ok(None);
    }
    let factor = match n.bits().div_ceil(64) {
        0..=2 => search(&Limbs::<2>::new(n), budget),
        3 => search(&Limbs::<3>::new(n), budget),
        4 => search(&Limbs::<4>::new(n), budget),
        5..=6 => search(&Limbs::<6>::new(n), budget),
        7..=10 => search(&Limbs::<10>::new(n), budget),
        11..=16 => search(&Limbs::<16>::new(n), budget),
        _ => search(&Plain(n), budget),
    };
    factor.map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;

    #[test]
    fn products_of_known_primes_come_apart() {
        let cases: [&[(&str, u32)]; 9] = [
            &[],
            &[("2", 70), ("3", 1000)],
            &[("2^61-1", 6)],
            &[("2^89-1", 2), ("1000003", 3)],
            &[("1000000000039", 1), ("1000000000061", 1)],
            &[("1000000000039", 2), ("1000000000061", 1)],
            &[("2053", 1), ("2063", 2), ("2069", 1), ("2081", 3), ("2083", 1)],
            &[("65537", 300), ("65539", 1), ("2^127-1", 1)],
            &[("10000000019", 1), ("2^1279-1", 1)],
        ];
        for case in cases {
            let primes: Factors = case.iter().map(|&(prime, exponent)| (big(prime), exponent)).collect();
            assert_eq!(factors(&product(&primes), Budget::UNLIMITED), Ok(primes));
        }
    }

    #[test]
    fn curves_reach_past_rho() {
        let primes = factors(&big("2^128+1"), Budget::UNLIMITED).unwrap();
        assert_eq!(primes.into_keys().collect::<Vec<_>>(), [big("59649589127497217"), big("5704689200685129054721")]);
    }
}
