//! Splitting one big number in two: the choice among roots, elliptic curves and the quadratic sieve.

use super::divide::remainder;
use super::eratosthenes::primes_to;
use super::lanes::Lanes;
use super::primes::is_prime;
use super::ring::{Limbs, Plain, Ring};
use super::word::{TRIAL_BOUND, power_mod};
use super::{ecm, quadratic};
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use std::fmt;

/// What factoring is busy with, for a line of progress.
pub enum Activity {
    Curves { bits: u64 },
    Sieving { bits: u64, percent: usize },
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Curves { bits } | Self::Sieving { bits, .. }) = self;
        write!(f, "factoring a number of about {:.0} digits", *bits as f64 * std::f64::consts::LOG10_2)?;
        match self {
            Self::Curves { .. } => write!(f, ": looking for a short factor"),
            Self::Sieving { percent, .. } => write!(f, ": the sieve is {percent}% done"),
        }
    }
}

pub enum Split {
    Prime,
    /// A root, and its exponent.
    Power(BigUint, u32),
    /// A proper factor, and the rounds of curves that have now been tried.
    Factor(BigUint, u64),
}

/// Splits a number with no prime under the trial bound, on which some rounds of curves have been tried already.
pub fn split(n: &BigUint, rounds: u64, budget: Budget, note: &dyn Fn(Activity)) -> Result<Split, OutOfTime> {
    if let Some((root, exponent)) = perfect_power(n, budget)? {
        return Ok(Split::Power(root, exponent));
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(ifma) = super::lanes::Ifma::detect() {
        use super::wide::{Wide, limbs_for};
        match limbs_for(n) {
            0..=2 => return search(&Wide::<2>::new(ifma, n), rounds, budget, note),
            3 => return search(&Wide::<3>::new(ifma, n), rounds, budget, note),
            4 => return search(&Wide::<4>::new(ifma, n), rounds, budget, note),
            5 => return search(&Wide::<5>::new(ifma, n), rounds, budget, note),
            6 => return search(&Wide::<6>::new(ifma, n), rounds, budget, note),
            7..=10 => return search(&Wide::<10>::new(ifma, n), rounds, budget, note),
            11..=20 => return search(&Wide::<20>::new(ifma, n), rounds, budget, note),
            _ => {}
        }
    }
    split_portably(n, rounds, budget, note)
}

fn split_portably(n: &BigUint, rounds: u64, budget: Budget, note: &dyn Fn(Activity)) -> Result<Split, OutOfTime> {
    match n.bits().div_ceil(64) {
        0..=2 => search(&Limbs::<2>::new(n), rounds, budget, note),
        3 => search(&Limbs::<3>::new(n), rounds, budget, note),
        4 => search(&Limbs::<4>::new(n), rounds, budget, note),
        5..=8 => search(&Limbs::<8>::new(n), rounds, budget, note),
        9..=16 => search(&Limbs::<16>::new(n), rounds, budget, note),
        _ => search(&Plain(n), rounds, budget, note),
    }
}

/// The curves that are worth trying before the sieve, as a total of B1. It grows a little more slowly than the sieve's
/// time, because each curve gets dearer too. The constants were tuned on the benchmark's 10^30 to 10^50 ranges.
fn effort_before_sieve(bits: u64) -> u64 {
    7000 + 2f64.powf(bits as f64 / 11.0 + 1.0) as u64
}

fn search<R: Ring<Int = BigUint>>(
    ring: &R,
    tried: u64,
    budget: Budget,
    note: &dyn Fn(Activity),
) -> Result<Split, OutOfTime> {
    let n = ring.modulus();
    let bits = n.bits();
    let curves = |from: u64, to: u64| {
        Ok(ecm::find(ring, from..to, budget)?.map(|(round, factor)| Split::Factor(factor, round + 1)))
    };
    note(Activity::Curves { bits });
    // A primality test costs a product for each bit, so a very long number first gets curves that cost as much.
    let before_test = tried + ecm::rounds_within::<R>(bits / 25);
    if let Some(split) = curves(tried, before_test)? {
        return Ok(split);
    }
    if is_prime(n, budget)? {
        return Ok(Split::Prime);
    }
    let mut tried = before_test;
    if quadratic::BITS.contains(&bits) {
        let before_sieve = ecm::rounds_within::<R>(effort_before_sieve(bits)).max(tried);
        if let Some(split) = curves(tried, before_sieve)? {
            return Ok(split);
        }
        tried = before_sieve;
        let note = |percent: usize| note(Activity::Sieving { bits, percent });
        if let Some(factor) = quadratic::find(n, Lanes::widest(), budget, &note)? {
            return Ok(Split::Factor(factor, tried));
        }
    }
    curves(tried, u64::MAX)?.ok_or(OutOfTime)
}

/// A root and its exponent, for a number with no factor under the trial bound.
fn perfect_power(n: &BigUint, budget: Budget) -> Result<Option<(BigUint, u32)>, OutOfTime> {
    for exponent in primes_to(n.bits() / u64::from(TRIAL_BOUND.ilog2())) {
        budget.check()?;
        // A k-th power is one modulo every prime, and few other numbers are, modulo primes that are 1 mod k.
        let is_power_mod = |prime: u64| power_mod(remainder(n, prime), (prime - 1) / exponent, prime) <= 1;
        let moduli = (1..).map(|k| 2 * k * exponent + 1).filter(|&modulus| machine_prime::is_prime(modulus));
        if moduli.take(6).all(is_power_mod) {
            let root = n.nth_root(exponent as u32);
            if &root.pow(exponent as u32) == n {
                return Ok(Some((root, exponent as u32)));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;

    #[test]
    fn every_width_of_ring_finds_a_short_factor() {
        for prime in
            ["2^61-1", "2^107-1", "10^50+151", "10^70+33", "10^80+129", "2^383-31", "2^521-1", "2^607-1", "2^1279-1"]
        {
            let n = big(prime) * 1_000_003u32;
            for method in [split, split_portably] {
                let Ok(Split::Factor(factor, _)) = method(&n, 0, Budget::UNLIMITED, &|_| ()) else { panic!("{prime}") };
                assert!(factor == big("1000003") || factor == big(prime), "{prime}");
            }
        }
    }

    #[test]
    fn small_primes_are_parted_even_by_late_curves() {
        for method in [split, split_portably] {
            let n = big("2053*2063*2069*2081*2083*2087*2089");
            let Ok(Split::Factor(factor, _)) = method(&n, 10, Budget::UNLIMITED, &|_| ()) else { panic!() };
            assert!(factor.bits() > 1 && factor < n && (&n % factor).bits() == 0);
        }
    }
}
