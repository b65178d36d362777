//! Arithmetic modulo an odd number, in several sizes, so that ECM and the prime tests are each written once.
//!
//! `Word` and `Limbs` hold x as x·R mod n, where R is a power of two (Montgomery's form), which turns the division
//! in a modular product into two multiplications. `Plain` is their slow twin, and serves ECM past the largest `Limbs`.

pub use super::divide::inverse;

use super::divide;
use super::gcd::gcd;
use super::radix::join;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_traits::One;

pub trait Ring: Sync {
    type Residue: Clone;
    type Int: One + PartialEq + Send;
    /// How many numbers one residue holds, side by side.
    const LANES: u64 = 1;

    fn modulus(&self) -> &Self::Int;
    fn residue(&self, small: u64) -> Self::Residue;
    fn add(&self, a: &Self::Residue, b: &Self::Residue) -> Self::Residue;
    fn sub(&self, a: &Self::Residue, b: &Self::Residue) -> Self::Residue;
    fn mul(&self, a: &Self::Residue, b: &Self::Residue) -> Self::Residue;
    /// The greatest common divisor with the modulus.
    fn gcd(&self, a: &Self::Residue) -> Self::Int;

    fn square(&self, a: &Self::Residue) -> Self::Residue {
        self.mul(a, a)
    }

    /// A residue with a number for each lane.
    fn residues(&self, of_lane: impl Fn(u64) -> u64) -> Self::Residue {
        self.residue(of_lane(0))
    }

    /// Runs a kernel with the instructions that this ring uses, so that its sums and products can be inlined there.
    #[inline(always)]
    fn run<T>(&self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    /// For inner loops: checks the budget only where a product takes longer than reading the clock.
    fn pace(&self, _: Budget) -> Result<(), OutOfTime> {
        Ok(())
    }
}

/// On more limbs than this, a call costs little beside the arithmetic, and inlined copies would only slow the build.
pub const MOST_LIMBS_INLINED: usize = 5;

/// Runs an operation that is compiled once, however many callers it has.
#[inline(never)]
pub fn out_of_line<T>(operation: impl FnOnce() -> T) -> T {
    operation()
}

pub struct Word {
    modulus: u64,
    inverse: u64,
}

impl Word {
    pub fn new(modulus: u64) -> Self {
        Self { modulus, inverse: inverse(modulus) }
    }
}

impl Ring for Word {
    type Residue = u64;
    type Int = u64;

    fn modulus(&self) -> &u64 {
        &self.modulus
    }

    fn residue(&self, small: u64) -> u64 {
        ((u128::from(small) << 64) % u128::from(self.modulus)) as u64
    }

    #[inline]
    fn add(&self, a: &u64, b: &u64) -> u64 {
        self.sub(a, &(self.modulus - b))
    }

    #[inline]
    fn sub(&self, a: &u64, b: &u64) -> u64 {
        let (difference, borrowed) = a.overflowing_sub(*b);
        std::hint::select_unpredictable(borrowed, difference.wrapping_add(self.modulus), difference)
    }

    #[inline]
    fn mul(&self, a: &u64, b: &u64) -> u64 {
        let (low, high) = a.carrying_mul(*b, 0);
        let (_, excess) = low.wrapping_mul(self.inverse).carrying_mul(self.modulus, 0);
        self.sub(&high, &excess)
    }

    fn gcd(&self, a: &u64) -> u64 {
        divide::gcd(*a, self.modulus)
    }
}

pub struct Limbs<const N: usize> {
    modulus: BigUint,
    limbs: [u64; N],
    /// −1/modulus, modulo 2⁶⁴.
    negated_inverse: u64,
}

impl<const N: usize> Limbs<N> {
    /// The modulus must fit `N` limbs.
    pub fn new(modulus: &BigUint) -> Self {
        let limbs = Self::split(modulus);
        Self { modulus: modulus.clone(), limbs, negated_inverse: inverse(limbs[0]).wrapping_neg() }
    }

    fn split(number: &BigUint) -> [u64; N] {
        let mut limbs = number.iter_u64_digits();
        std::array::from_fn(|_| limbs.next().unwrap_or(0))
    }

    /// `base^exponent`, from and to plain numbers.
    pub fn power(&self, base: &BigUint, exponent: &BigUint) -> BigUint {
        let mut square = Self::split(&((base << (64 * N)) % &self.modulus));
        // A plain number times one in Montgomery's form is plain again.
        let mut power = std::array::from_fn(|i| u64::from(i == 0));
        for bit in 0..exponent.bits() {
            if exponent.bit(bit) {
                power = self.mul(&power, &square);
            }
            square = self.mul(&square, &square);
        }
        join(&power)
    }

    /// Adds or subtracts limb by limb, and gives the last carry.
    #[inline(always)]
    fn ripple(a: &[u64; N], b: &[u64; N], step: fn(u64, u64, bool) -> (u64, bool)) -> ([u64; N], bool) {
        let mut result = [0; N];
        let mut carry = false;
        for i in 0..N {
            (result[i], carry) = step(a[i], b[i], carry);
        }
        (result, carry)
    }

    /// Reduces a value under twice the modulus, whose top bit may have overflowed.
    #[inline(always)]
    fn reduce(&self, value: [u64; N], overflowed: bool) -> [u64; N] {
        let (less, borrowed) = Self::ripple(&value, &self.limbs, u64::borrowing_sub);
        std::array::from_fn(|i| std::hint::select_unpredictable(borrowed & !overflowed, value[i], less[i]))
    }

    #[inline(always)]
    fn sum(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (sum, overflowed) = Self::ripple(a, b, u64::carrying_add);
        self.reduce(sum, overflowed)
    }

    #[inline(always)]
    fn difference(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (difference, borrowed) = Self::ripple(a, b, u64::borrowing_sub);
        let mask = u64::from(borrowed).wrapping_neg();
        Self::ripple(&difference, &self.limbs.map(|limb| limb & mask), u64::carrying_add).0
    }

    /// For each limb of `b`: add `a` times it, add the multiple of the modulus that clears the lowest limb, drop that.
    #[inline(always)]
    fn product(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut sum = [0u64; N];
        let mut overflowed = false;
        for &factor in b {
            let (lowest, mut carry) = a[0].carrying_mul(factor, sum[0]);
            let multiple = lowest.wrapping_mul(self.negated_inverse);
            let (_, mut clearing) = multiple.carrying_mul(self.limbs[0], lowest);
            for i in 1..N {
                let limb;
                (limb, carry) = a[i].carrying_mul_add(factor, sum[i], carry);
                (sum[i - 1], clearing) = multiple.carrying_mul_add(self.limbs[i], limb, clearing);
            }
            (sum[N - 1], overflowed) = carry.carrying_add(clearing, overflowed);
        }
        self.reduce(sum, overflowed)
    }
}

impl<const N: usize> Ring for Limbs<N> {
    type Residue = [u64; N];
    type Int = BigUint;

    fn modulus(&self) -> &BigUint {
        &self.modulus
    }

    fn residue(&self, small: u64) -> [u64; N] {
        Self::split(&((BigUint::from(small) << (64 * N)) % &self.modulus))
    }

    #[inline]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if N <= MOST_LIMBS_INLINED { self.sum(a, b) } else { out_of_line(|| self.sum(a, b)) }
    }

    #[inline]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if N <= MOST_LIMBS_INLINED { self.difference(a, b) } else { out_of_line(|| self.difference(a, b)) }
    }

    #[inline]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        if N <= MOST_LIMBS_INLINED { self.product(a, b) } else { out_of_line(|| self.product(a, b)) }
    }

    fn gcd(&self, a: &[u64; N]) -> BigUint {
        gcd(&join(a), &self.modulus)
    }
}

pub struct Plain<'a>(pub &'a BigUint);

impl Ring for Plain<'_> {
    type Residue = BigUint;
    type Int = BigUint;

    fn modulus(&self) -> &BigUint {
        self.0
    }

    fn residue(&self, small: u64) -> BigUint {
        small % self.0
    }

    fn add(&self, a: &BigUint, b: &BigUint) -> BigUint {
        (a + b) % self.0
    }

    fn sub(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if a >= b { a - b } else { self.0 - b + a }
    }

    fn mul(&self, a: &BigUint, b: &BigUint) -> BigUint {
        a * b % self.0
    }

    fn gcd(&self, a: &BigUint) -> BigUint {
        gcd(a, self.0)
    }

    fn pace(&self, budget: Budget) -> Result<(), OutOfTime> {
        budget.check()
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use num_integer::Integer;
    use proptest::prelude::*;

    /// (a·b + a)² − b, a few times over.
    pub fn churn<R: Ring>(ring: &R, a: u64, b: u64) -> R::Residue {
        let b = ring.residue(b);
        (0..5).fold(ring.residue(a), |a, _| {
            let sum = ring.add(&ring.mul(&a, &b), &a);
            ring.sub(&ring.square(&sum), &b)
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]
        #[test]
        fn montgomery_agrees_with_plain_division(
            limbs in prop::array::uniform3(prop_oneof![any::<u64>(), Just(u64::MAX), Just(0)]),
            a: u64,
            b: u64,
        ) {
            let modulus = (BigUint::from(limbs[2]) << 128u8) + (BigUint::from(limbs[1]) << 64u8) + (limbs[0] | 3);
            let expected = Limbs::<3>::split(&((churn(&Plain(&modulus), a, b) << 192u8) % &modulus));
            prop_assert_eq!(churn(&Limbs::<3>::new(&modulus), a, b), expected);

            let exponent = BigUint::from(a) * b;
            prop_assert_eq!(Limbs::<3>::new(&modulus).power(&b.into(), &exponent), BigUint::from(b).modpow(&exponent, &modulus));
            prop_assert_eq!(gcd(&(&modulus * a), &(&exponent * limbs[2])), (&modulus * a).gcd(&(&exponent * limbs[2])));

            let word = Word::new(limbs[1] | 3);
            let expected = u64::try_from(churn(&Plain(&word.modulus.into()), a, b)).unwrap();
            prop_assert_eq!(churn(&word, a, b), word.residue(expected));
        }
    }
}
