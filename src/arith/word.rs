//! Factors and orders of numbers that fit a machine word. Nothing here needs a budget.

pub use super::divide::{Divisor, Modulus, gcd, lcm};

use super::primes::primes_to;
use super::ring::{Ring, Word};
use super::{ecm, rho};
use crate::sweep::Budget;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

pub const TRIAL_BOUND: u64 = 1 << 11;
/// From this size a curve is quicker than a long rho walk, on the benchmark's 10^18 range.
const CURVES_FROM: u64 = 1 << 44;

pub static TRIAL_DIVISORS: LazyLock<Vec<Divisor>> =
    LazyLock::new(|| primes_to(TRIAL_BOUND).skip(1).map(Divisor::new).collect());

/// The prime factors of n ≥ 1, ascending and with repeats.
pub fn factors(n: u64) -> Vec<u64> {
    let mut primes = Vec::with_capacity(16);
    primes.resize(n.trailing_zeros() as usize, 2);
    let mut rest = n >> n.trailing_zeros();
    for divisors in TRIAL_DIVISORS.chunks(8) {
        if divisors[0].value.pow(2) > rest {
            break;
        }
        for divisor in divisors {
            while let (quotient, true) = divisor.divide(rest) {
                primes.push(divisor.value);
                rest = quotient;
            }
        }
    }
    if rest > 1 {
        split(rest, &mut primes);
        primes.sort_unstable();
    }
    primes
}

/// Adds the prime factors of a number that is prime or has no factor under the trial bound.
fn split(n: u64, primes: &mut Vec<u64>) {
    if n < TRIAL_BOUND.pow(2) || machine_prime::is_prime_wc(n) {
        return primes.push(n);
    }
    let ring = Word::new(n);
    let walk = |c: u64, longest: u64| rho::find(&ring, c, longest, Budget::UNLIMITED).ok().flatten();
    // Curves cannot split a prime power, so a number that is one stays with rho or its root.
    let is_cube = || ((n as f64).cbrt().round() as u64).checked_pow(3) == Some(n);
    let is_fifth = || ((n as f64).powf(0.2).round() as u64).checked_pow(5) == Some(n);
    let factor = Some(n.isqrt())
        .filter(|root| root * root == n)
        .or_else(|| (n >= CURVES_FROM).then(|| walk(1, 256)).flatten())
        .or_else(|| {
            (n >= CURVES_FROM && !is_cube() && !is_fifth()).then(|| ecm::find(&ring, Budget::UNLIMITED).ok()).flatten()
        })
        .or_else(|| (1..).find_map(|c| walk(c, 1 << 24)))
        .expect("rho tries new walks until one succeeds");
    split(factor, primes);
    split(n / factor, primes);
}

/// For each exponent, whether 2 to that power is 1. The powers go side by side, so that none waits on its last product.
fn powers_are_one<const N: usize>(ring: &Word, one: u64, exponents: [u64; N]) -> [bool; N] {
    let mut powers = [one; N];
    for bit in (0..=exponents.iter().fold(1, |all, exponent| all | exponent).ilog2()).rev() {
        for (power, exponent) in powers.iter_mut().zip(exponents) {
            let doubled = select_unpredictable(exponent >> bit & 1 == 1, ring.add(power, power), *power);
            *power = ring.mul(power, &doubled);
        }
    }
    powers.map(|power| power == one)
}

pub fn two_to_the_is_one(exponent: u64, odd_modulus: u64) -> bool {
    let ring = Word::new(odd_modulus);
    powers_are_one(&ring, ring.residue(1), [exponent])[0]
}

/// The order of 2 modulo an odd prime p. It divides p − 1, so each prime of p − 1 is taken out while the power stays 1.
pub fn order_mod_prime(p: u64) -> u64 {
    let ring = Word::new(p);
    let mut order = p - 1;
    let one = ring.residue(1);
    let mut primes = factors(p - 1);
    primes.dedup();
    for primes in primes.chunks(4) {
        let exponents: [u64; 4] = std::array::from_fn(|i| primes.get(i).map_or(0, |prime| (p - 1) / prime));
        for (&prime, mut spare) in primes.iter().zip(powers_are_one(&ring, one, exponents)) {
            while spare {
                order /= prime;
                spare = order.is_multiple_of(prime) && powers_are_one(&ring, one, [order / prime])[0];
            }
        }
    }
    order
}

/// The order of 2 modulo a power of an odd prime, from its order modulo the prime. Each further power usually
/// multiplies it by the prime, but not for 1093² or 3511², so this tests and does not assume.
pub fn lift(mut order: u64, prime: u64, power: u64) -> u64 {
    while power > prime && !two_to_the_is_one(order, power) {
        order *= prime;
    }
    order
}

/// The order of 2 modulo an odd number.
pub fn order_of_two(modulus: u64) -> u64 {
    let order = |same: &[u64]| lift(order_mod_prime(same[0]), same[0], same.iter().product());
    factors(modulus).chunk_by(|a, b| a == b).map(order).fold(1, lcm)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn order_by_doubling(modulus: u64) -> u64 {
        let powers = std::iter::successors(Some(2 % modulus), |power| Some(power * 2 % modulus));
        powers.take_while(|&power| power != 1 % modulus).count() as u64 + 1
    }

    #[test]
    fn orders_match_doubling() {
        for modulus in (1..6000).step_by(2).chain([1093 * 1093, 3511 * 3511, 1093 * 1093 * 1093, 3 * 1093 * 1093]) {
            assert_eq!(order_of_two(modulus), order_by_doubling(modulus), "{modulus}");
        }
    }

    #[test]
    fn hard_factors() {
        assert_eq!(factors(1), [0; 0]);
        assert_eq!(factors(2007193456621), [1001797, 2003593]);
        assert_eq!(factors(15073u64.pow(3)), [15073; 3]);
        assert_eq!(factors(2642239u64.pow(3)), [2642239; 3]);
        assert_eq!(factors(7129u64.pow(5)), [7129; 5]);
        assert_eq!(factors(4294967291u64.pow(2)), [4294967291; 2]);
        assert_eq!(factors(4294967279 * 4294967291), [4294967279, 4294967291]);
        assert_eq!(factors(u64::MAX), [3, 5, 17, 257, 641, 65537, 6700417]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]
        #[test]
        fn factors_are_primes_with_the_right_product(
            n in prop_oneof![1..u64::MAX, (2049..9000u64, 2049..7000u64).prop_map(|(a, b)| a.pow(2) * b.pow(2) * 2053)],
        ) {
            let primes = factors(n);
            prop_assert!(primes.iter().all(|&prime| machine_prime::is_prime(prime)));
            prop_assert_eq!(primes.iter().product::<u64>(), n);
        }
    }
}
