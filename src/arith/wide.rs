//! Arithmetic modulo an odd number on eight residues at once, with AVX-512's 52-bit multiplications. It runs eight
//! elliptic curves in less time than `Limbs`, its portable twin, takes over one.
//!
//! Residues are in Montgomery's form, and are never fully reduced. A product is under 2n, and a sum or difference of
//! two products is under 4n. So a sum or difference must be multiplied before it is added to again, and R ≥ 16n.

use super::divide::inverse;
use super::gcd::gcd;
use super::lanes::{Eight, Ifma};
use super::ring::{MOST_LIMBS_INLINED, Ring, out_of_line};
use num_bigint::BigUint;
use std::array::from_fn;

const LIMB_BITS: usize = 52;
const MASK: u64 = (1 << LIMB_BITS) - 1;

/// How many limbs a modulus needs.
pub fn limbs_for(modulus: &BigUint) -> usize {
    (modulus.bits() as usize + 4).div_ceil(LIMB_BITS)
}

pub struct Wide<const N: usize> {
    ifma: Ifma,
    modulus: BigUint,
    limbs: [u64; N],
    /// −1/modulus, modulo 2⁵².
    negated_inverse: u64,
    /// R² modulo the modulus. A product with it puts a number into Montgomery's form.
    entry: [u64; N],
}

impl<const N: usize> Wide<N> {
    pub fn new(ifma: Ifma, modulus: &BigUint) -> Self {
        let split = |n: &BigUint| from_fn(|i| (n >> (LIMB_BITS * i)).iter_u64_digits().next().unwrap_or(0) & MASK);
        let limbs: [u64; N] = split(modulus);
        let entry = split(&((BigUint::from(1u8) << (2 * LIMB_BITS * N)) % modulus));
        Self { ifma, modulus: modulus.clone(), limbs, negated_inverse: inverse(limbs[0]).wrapping_neg(), entry }
    }

    fn lane(residue: &[Eight; N], lane: usize) -> BigUint {
        residue.iter().rev().fold(BigUint::ZERO, |value, limb| (value << LIMB_BITS) + limb.lanes()[lane])
    }

    #[inline(always)]
    fn operate<T>(&self, operation: impl FnOnce() -> T) -> T {
        if N <= MOST_LIMBS_INLINED { operation() } else { out_of_line(|| self.ifma.run(operation)) }
    }

    /// Passes each limb's excess, which may be negative, on to the next.
    #[inline(always)]
    fn carried(&self, mut limbs: [Eight; N]) -> [Eight; N] {
        for i in 1..N {
            limbs[i] = limbs[i].plus(limbs[i - 1].past_52_bits());
            limbs[i - 1] = limbs[i - 1].and(self.ifma.all(MASK));
        }
        limbs
    }

    /// As in `Limbs`, but the 12 spare bits of each limb hold the carries until the end.
    #[inline(always)]
    fn product(&self, a: &[Eight; N], b: &[Eight; N]) -> [Eight; N] {
        let zero = self.ifma.all(0);
        let mut sum = [zero; N];
        for &factor in b {
            let lowest = sum[0].plus_low(a[0], factor);
            let multiple = zero.plus_low(lowest, self.ifma.all(self.negated_inverse));
            let carry = lowest.plus(self.ifma.all(MASK)).past_52_bits();
            for i in 0..N {
                let mut limb = if i == 0 { carry } else { zero }.plus_high(a[i], factor);
                let mut clearing = zero.plus_high(multiple, self.ifma.all(self.limbs[i]));
                if i + 1 < N {
                    limb = limb.plus(sum[i + 1].plus_low(a[i + 1], factor));
                    clearing = clearing.plus_low(multiple, self.ifma.all(self.limbs[i + 1]));
                }
                sum[i] = limb.plus(clearing);
            }
        }
        self.carried(sum)
    }
}

impl<const N: usize> Ring for Wide<N> {
    type Residue = [Eight; N];
    type Int = BigUint;
    const LANES: u64 = 8;

    fn modulus(&self) -> &BigUint {
        &self.modulus
    }

    fn residue(&self, small: u64) -> [Eight; N] {
        self.residues(|_| small)
    }

    fn residues(&self, of_lane: impl Fn(u64) -> u64) -> [Eight; N] {
        let limb = |i: usize, lane: usize| of_lane(lane as u64).unbounded_shr((LIMB_BITS * i) as u32) & MASK;
        let plain = from_fn(|i| self.ifma.each(from_fn(|lane| limb(i, lane))));
        self.mul(&plain, &self.entry.map(|limb| self.ifma.each([limb; 8])))
    }

    #[inline(always)]
    fn add(&self, a: &[Eight; N], b: &[Eight; N]) -> [Eight; N] {
        self.operate(
            #[inline(always)]
            || {
                let mut sum = *a;
                for i in 0..N {
                    sum[i] = a[i].plus(b[i]);
                }
                self.carried(sum)
            },
        )
    }

    #[inline(always)]
    fn sub(&self, a: &[Eight; N], b: &[Eight; N]) -> [Eight; N] {
        self.operate(
            #[inline(always)]
            || {
                let mut difference = *a;
                for i in 0..N {
                    difference[i] = a[i].plus(self.ifma.all(2 * self.limbs[i])).minus(b[i]);
                }
                self.carried(difference)
            },
        )
    }

    #[inline(always)]
    fn mul(&self, a: &[Eight; N], b: &[Eight; N]) -> [Eight; N] {
        self.operate(
            #[inline(always)]
            || {
                self.ifma.run(
                    #[inline(always)]
                    || self.product(a, b),
                )
            },
        )
    }

    /// That of all the lanes' product, unless it is the modulus and one lane alone has a proper factor.
    fn gcd(&self, a: &[Eight; N]) -> BigUint {
        let product = [4, 2, 1].into_iter().fold(*a, |product, gap| {
            self.mul(&product, &product.map(|limb| self.ifma.each(from_fn(|lane| limb.lanes()[lane ^ gap]))))
        });
        let together = gcd(&Self::lane(&product, 0), &self.modulus);
        if together != self.modulus {
            return together;
        }
        let mut alone = (0..8).map(|lane| gcd(&Self::lane(a, lane), &self.modulus));
        alone.find(|factor| factor.bits() > 1 && factor != &self.modulus).unwrap_or(together)
    }

    #[inline(always)]
    fn run<T>(&self, kernel: impl FnOnce() -> T) -> T {
        self.ifma.run(kernel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::ring::Plain;
    use proptest::prelude::*;

    /// (a + b)(a − b), a few times over.
    fn churn<R: Ring>(ring: &R, a: R::Residue, b: u64) -> R::Residue {
        let b = ring.residue(b);
        (0..5).fold(a, |a, _| ring.mul(&ring.add(&a, &b), &ring.sub(&a, &b)))
    }

    fn agrees<const N: usize>(ifma: Ifma, gap: u128, shift: usize, lanes: [u64; 8], b: u64) -> bool {
        let top = BigUint::from(1u8) << (LIMB_BITS * N - 4);
        let modulus = ((&top - 1u8 - gap % &top) >> shift) | BigUint::from(3u8);
        let wide = Wide::<N>::new(ifma, &modulus);
        let found = churn(&wide, wide.residues(|lane| lanes[lane as usize]), b);
        let expected = |lane: usize| churn(&Plain(&modulus), lanes[lane] % &modulus, b) << (LIMB_BITS * N);
        (0..8).all(|lane| Wide::lane(&found, lane) % &modulus == expected(lane) % &modulus)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn every_lane_agrees_with_plain_division(
            gap in prop_oneof![any::<u128>(), 0..9u128],
            shift in prop_oneof![Just(0), 0..40usize],
            lanes: [u64; 8],
            b: u64,
        ) {
            if let Some(ifma) = Ifma::detect() {
                prop_assert!(agrees::<2>(ifma, gap, shift, lanes, b) && agrees::<5>(ifma, gap, shift, lanes, b));
            }
        }
    }
}
