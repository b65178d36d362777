//! Quick division by machine words, and their common divisors.

use num_bigint::BigUint;

/// The inverse of an odd number modulo 2⁶⁴. Each of Newton's steps doubles the 5 correct bits of the first guess.
pub const fn inverse(odd: u64) -> u64 {
    let mut guess = odd.wrapping_mul(3) ^ 2;
    let mut steps = 0;
    while steps < 4 {
        guess = guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess)));
        steps += 1;
    }
    guess
}

/// Divides by an odd number with one multiplication. Times the inverse modulo 2⁶⁴, the multiples of the divisor
/// become their quotients, which leaves only larger values for all other numbers.
#[derive(Clone, Copy)]
pub struct Divisor {
    pub value: u64,
    inverse: u64,
    largest_quotient: u64,
}

impl Divisor {
    pub fn new(odd: u64) -> Self {
        Self { value: odd, inverse: inverse(odd), largest_quotient: u64::MAX / odd }
    }

    /// The quotient, and whether the division was exact. If not, the quotient means nothing.
    #[inline]
    pub fn divide(&self, n: u64) -> (u64, bool) {
        let quotient = n.wrapping_mul(self.inverse);
        (quotient, quotient <= self.largest_quotient)
    }
}

/// Takes remainders with two multiplications (Lemire, Kaser and Kurz, 2019). Times 2⁶⁴/m rounded up, a 32-bit number
/// leaves the fractional part of its quotient by m in the low word, and m times that fraction is the remainder.
#[derive(Clone, Copy)]
pub struct Modulus {
    pub value: u32,
    reciprocal: u64,
}

impl Modulus {
    pub fn new(value: u32) -> Self {
        Self { value, reciprocal: (u64::MAX / u64::from(value)).wrapping_add(1) }
    }

    #[inline]
    pub fn reduce(self, n: u64) -> u32 {
        if n > u32::MAX.into() {
            return (n % u64::from(self.value)) as u32;
        }
        ((u128::from(self.reciprocal.wrapping_mul(n)) * u128::from(self.value)) >> 64) as u32
    }
}

/// `n % divisor`, with no allocation.
pub fn remainder(n: &BigUint, divisor: u64) -> u64 {
    if divisor.is_power_of_two() {
        return n.iter_u64_digits().next().unwrap_or(0) & (divisor - 1);
    }
    let step = |rest: u64, limb: u64| ((u128::from(rest) << 64 | u128::from(limb)) % u128::from(divisor)) as u64;
    let limbs = n.iter_u64_digits().rev();
    if limbs.len() <= 4 || divisor >> 62 != 0 {
        return limbs.fold(0, step);
    }
    // Two limbs that are congruent to what has been read take the next with two products, in place of a division.
    let one_up = step(1, 0);
    let [one_up, two_up] = [one_up, step(one_up, 0)].map(u128::from);
    let congruent =
        limbs.fold(0, |rest: u128, limb| (rest >> 64) * two_up + u128::from(rest as u64) * one_up + u128::from(limb));
    (congruent % u128::from(divisor)) as u64
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    let mut a = a >> a.trailing_zeros();
    let mut b = b >> b.trailing_zeros();
    while a != b {
        let zeros = a.wrapping_sub(b).trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b) >> zeros);
    }
    a << twos
}

/// The lcm of two orders modulo coprime numbers whose product fits a word, so that it fits too.
pub fn lcm(a: u64, b: u64) -> u64 {
    let small = a.min(b);
    let large = a.max(b);
    if small == 1 { large } else { small / gcd(small, large % small) * large }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]
        #[test]
        fn remainders_match_division(
            n in prop_oneof![0..100u64, 0..1u64 << 33, (1u64 << 32) - 3..(1 << 32) + 3, any::<u64>()],
            modulus in prop_oneof![1..40u32, 1..=u32::MAX, u32::MAX - 3..=u32::MAX],
        ) {
            prop_assert_eq!(u64::from(Modulus::new(modulus).reduce(n)), n % u64::from(modulus));
        }

        #[test]
        fn a_long_remainder_matches_the_library(
            limbs in prop::collection::vec(prop_oneof![any::<u64>(), Just(u64::MAX)], 0..12),
            divisor in prop_oneof![1..100u64, 1..1u64 << 62, (1u64 << 62) - 9..(1 << 62) + 9, 1..=u64::MAX],
        ) {
            let n = crate::arith::radix::join(&limbs);
            prop_assert_eq!(BigUint::from(remainder(&n, divisor)), n % divisor);
        }

        #[test]
        fn gcd_matches_the_library(a: u64, b in 0..1000u64, shift in 0..50) {
            prop_assert_eq!(gcd(a, b << shift), num_integer::gcd(a, b << shift));
        }
    }
}
