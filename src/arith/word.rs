//! Factors, powers and orders of numbers that fit a machine word. Nothing here needs a budget.

pub use super::divide::{Divisor, gcd, lcm};

use super::divide::inverse;
use super::eratosthenes::primes_to;
use super::ring::{Ring, Word};
use super::{ecm, rho};
use crate::sweep::Budget;
use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

pub const TRIAL_BOUND: u64 = 1 << 11;
/// From this size a curve is quicker than a long rho walk, on the benchmark's 10^18 range.
const CURVES_FROM: u64 = 1 << 44;
/// A factor of a word nearly always appears within this many curves. Rho takes the rest.
const WORD_ROUNDS: u64 = 50;

static TRIAL_DIVISORS: LazyLock<Vec<Divisor>> =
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
    assert_eq!(primes.iter().product::<u64>(), n, "the factors must multiply back");
    primes
}

/// Adds the prime factors of a number that is prime or has no factor under the trial bound.
fn split(n: u64, primes: &mut Vec<u64>) {
    if n < TRIAL_BOUND.pow(2) || machine_prime::is_prime_wc(n) {
        return primes.push(n);
    }
    let ring = Word::new(n);
    let walk = |c: u64, longest: u64| rho::find(&ring, c, longest);
    let curves = || Some(ecm::find(&ring, 0..WORD_ROUNDS, Budget::UNLIMITED).ok()??.1);
    // Curves cannot split a prime power, so a number that is one stays with rho or its root.
    let is_cube = || ((n as f64).cbrt().round() as u64).checked_pow(3) == Some(n);
    let is_fifth = || ((n as f64).powf(0.2).round() as u64).checked_pow(5) == Some(n);
    let factor = Some(n.isqrt())
        .filter(|root| root * root == n)
        .or_else(|| (n >= CURVES_FROM).then(|| walk(1, 256)).flatten())
        .or_else(|| (n >= CURVES_FROM && !is_cube() && !is_fifth()).then(curves).flatten())
        .or_else(|| (1..).find_map(|c| walk(c, 1 << 24)))
        .expect("rho tries new walks until one succeeds");
    split(factor, primes);
    split(n / factor, primes);
}

/// `base^exponent mod modulus`, for a modulus of at least 1.
pub fn power_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    power_mods([base], [exponent], [modulus])[0]
}

/// Several powers side by side, so that none waits on its last product. Each is worked modulo the odd part of its
/// modulus, and then corrected to agree with the power modulo 2⁶⁴.
#[inline]
pub fn power_mods<const N: usize>(bases: [u64; N], exponents: [u64; N], moduli: [u64; N]) -> [u64; N] {
    let rings = moduli.map(|modulus| Word::new(modulus >> modulus.trailing_zeros()));
    let mut squares: [u64; N] = from_fn(|i| rings[i].residue(bases[i]));
    // A plain number times one in Montgomery's form is plain again.
    let mut powers: [u64; N] = from_fn(|i| u64::from(*rings[i].modulus() > 1));
    for bit in 0..bit_length(exponents) {
        for (i, ring) in rings.iter().enumerate() {
            let times = ring.mul(&powers[i], &squares[i]);
            powers[i] = select_unpredictable(exponents[i] >> bit & 1 == 1, times, powers[i]);
            squares[i] = ring.mul(&squares[i], &squares[i]);
        }
    }
    from_fn(|i| {
        let odd = *rings[i].modulus();
        if odd == moduli[i] {
            return powers[i];
        }
        let step = |power: u64, bit: u32| {
            power.wrapping_mul(power).wrapping_mul(select_unpredictable(exponents[i] >> bit & 1 == 1, bases[i], 1))
        };
        let wrapped = (0..bit_length([exponents[i]])).rev().fold(1, step);
        let mask = (1 << moduli[i].trailing_zeros()) - 1;
        powers[i] + odd * (wrapped.wrapping_sub(powers[i]).wrapping_mul(inverse(odd)) & mask)
    })
}

fn bit_length<const N: usize>(exponents: [u64; N]) -> u32 {
    u64::BITS - exponents.iter().fold(0, |all, exponent| all | exponent).leading_zeros()
}

/// For each exponent, whether that power of a residue is 1. The powers share their squarings.
fn powers_are_one<const N: usize>(ring: &Word, mut square: u64, exponents: [u64; N]) -> [bool; N] {
    let mut powers = [1; N];
    for bit in 0..bit_length(exponents) {
        for (power, exponent) in powers.iter_mut().zip(exponents) {
            *power = select_unpredictable(exponent >> bit & 1 == 1, ring.mul(power, &square), *power);
        }
        square = ring.mul(&square, &square);
    }
    powers.map(|power| power == 1)
}

/// The order modulo an odd prime p that does not divide the base. It divides p − 1, so each prime of p − 1 is taken
/// out while the power stays 1.
pub fn order_mod_prime(base: u64, p: u64) -> u64 {
    let ring = Word::new(p);
    let base = ring.residue(base);
    let mut order = p - 1;
    let mut primes = factors(p - 1);
    primes.dedup();
    for primes in primes.chunks(4) {
        let exponents: [u64; 4] = from_fn(|i| primes.get(i).map_or(0, |prime| (p - 1) / prime));
        for (&prime, mut spare) in primes.iter().zip(powers_are_one(&ring, base, exponents)) {
            while spare {
                order /= prime;
                spare = order.is_multiple_of(prime) && powers_are_one(&ring, base, [order / prime])[0];
            }
        }
    }
    order
}

/// The order modulo a power of an odd prime, from the order modulo the prime. Each further power usually multiplies
/// it by the prime, but not for 2 modulo 1093² or 3511², so this tests and does not assume.
pub fn lift(base: u64, mut order: u64, prime: u64, power: u64) -> u64 {
    while power > prime && power_mod(base, order, power) != 1 {
        order *= prime;
    }
    order
}

/// The order of an odd base modulo 2^twos, which is itself a power of two.
pub fn order_mod_power_of_two(base: u64, twos: u32) -> u64 {
    let squares = std::iter::successors(Some(base), |square| Some(square.wrapping_mul(*square)));
    1 << squares.take_while(|square| (square - 1).trailing_zeros() < twos).count()
}

/// The least k ≥ 1 with `base^k ≡ 1`. There is none if the modulus is 0 or shares a factor with the base.
pub fn order(base: u64, modulus: u64) -> Option<u64> {
    let modulo_power = |same: &[u64]| match same[0] {
        prime if base.is_multiple_of(prime) => None,
        2 => Some(order_mod_power_of_two(base, same.len() as u32)),
        prime => Some(lift(base, order_mod_prime(base, prime), prime, same.iter().product())),
    };
    let primes = (modulus > 0).then(|| factors(modulus))?;
    primes.chunk_by(|a, b| a == b).try_fold(1, |order, same| Some(lcm(order, modulo_power(same)?)))
}

/// The order of 2 modulo an odd number.
pub fn order_of_two(modulus: u64) -> u64 {
    order(2, modulus).expect("the modulus is odd")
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
    fn orders_of_every_small_base_match_stepping() {
        for (base, modulus) in (0..40).chain([u64::MAX]).flat_map(|base| (1..300).map(move |modulus| (base, modulus))) {
            let powers = std::iter::successors(Some(base % modulus), |power| Some(base % modulus * power % modulus));
            let stepped = (1..=modulus).zip(powers).find(|&(_, power)| power == 1 % modulus).map(|(steps, _)| steps);
            assert_eq!(order(base, modulus), stepped, "{base} mod {modulus}");
        }
        assert_eq!([order(3, 0), order(3, 1 << 63)], [None, Some(1 << 61)]);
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
