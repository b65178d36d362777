//! Montgomery's arithmetic modulo an odd number of any length. Its squares take half the products of the library's.

use super::gcd::gcd;
use super::limbs::ripple;
use super::radix::join;
use super::ring::{Ring, inverse};
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;

pub struct Long<'a> {
    modulus: &'a BigUint,
    limbs: Vec<u64>,
    /// −1/modulus, modulo 2⁶⁴.
    negated_inverse: u64,
}

/// Adds `limbs` times a factor, and gives the carry.
#[inline(always)]
fn add_multiple(sum: &mut [u64], limbs: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (sum, limb) in sum.iter_mut().zip(limbs) {
        (*sum, carry) = limb.carrying_mul_add(factor, *sum, carry);
    }
    carry
}

impl<'a> Long<'a> {
    pub fn new(modulus: &'a BigUint) -> Self {
        let limbs = modulus.to_u64_digits();
        Self { modulus, negated_inverse: inverse(limbs[0]).wrapping_neg(), limbs }
    }

    /// Reduces a value under twice the modulus, whose top bit may have overflowed.
    fn reduce(&self, mut value: Vec<u64>, overflowed: bool) -> Vec<u64> {
        if overflowed || value.iter().rev().ge(self.limbs.iter().rev()) {
            ripple(&mut value, &self.limbs, u64::borrowing_sub);
        }
        value
    }

    /// Adds the multiple of the modulus that clears the lower half of a product, and drops that half.
    fn reduce_product(&self, mut product: Vec<u64>) -> Vec<u64> {
        let length = self.limbs.len();
        let mut overflowed = false;
        for i in 0..length {
            let multiple = product[i].wrapping_mul(self.negated_inverse);
            let carry = add_multiple(&mut product[i..], &self.limbs, multiple);
            (product[i + length], overflowed) = product[i + length].carrying_add(carry, overflowed);
        }
        product.drain(..length);
        self.reduce(product, overflowed)
    }
}

impl Ring for Long<'_> {
    type Residue = Vec<u64>;
    type Int = BigUint;

    fn modulus(&self) -> &BigUint {
        self.modulus
    }

    fn residue(&self, small: u64) -> Vec<u64> {
        let mut limbs = ((BigUint::from(small) << (64 * self.limbs.len())) % self.modulus).to_u64_digits();
        limbs.resize(self.limbs.len(), 0);
        limbs
    }

    fn add(&self, a: &Vec<u64>, b: &Vec<u64>) -> Vec<u64> {
        let mut sum = a.clone();
        let overflowed = ripple(&mut sum, b, u64::carrying_add);
        self.reduce(sum, overflowed)
    }

    fn sub(&self, a: &Vec<u64>, b: &Vec<u64>) -> Vec<u64> {
        let mut difference = a.clone();
        if ripple(&mut difference, b, u64::borrowing_sub) {
            ripple(&mut difference, &self.limbs, u64::carrying_add);
        }
        difference
    }

    fn mul(&self, a: &Vec<u64>, b: &Vec<u64>) -> Vec<u64> {
        let mut product = vec![0; 2 * a.len()];
        for (i, &factor) in b.iter().enumerate() {
            product[i + a.len()] = add_multiple(&mut product[i..], a, factor);
        }
        self.reduce_product(product)
    }

    /// Twice the products of two different limbs, and then the square of each.
    fn square(&self, a: &Vec<u64>) -> Vec<u64> {
        let mut product = vec![0; 2 * a.len()];
        for (i, &factor) in a.iter().enumerate() {
            product[i + a.len()] = add_multiple(&mut product[2 * i + 1..], &a[i + 1..], factor);
        }
        let (mut shifted_out, mut carry) = (0, false);
        for (pair, &limb) in product.as_chunks_mut::<2>().0.iter_mut().zip(a) {
            for (place, half) in pair.iter_mut().zip(<[u64; 2]>::from(limb.carrying_mul(limb, 0))) {
                let doubled = *place << 1 | shifted_out;
                shifted_out = *place >> 63;
                (*place, carry) = doubled.carrying_add(half, carry);
            }
        }
        self.reduce_product(product)
    }

    fn gcd(&self, a: &Vec<u64>) -> BigUint {
        gcd(&join(a), self.modulus)
    }

    fn pace(&self, budget: Budget) -> Result<(), OutOfTime> {
        if self.limbs.len() > 32 { budget.check() } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::ring::{Plain, tests::churn};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]
        #[test]
        fn it_agrees_with_plain_division(
            limbs in prop::collection::vec(prop_oneof![any::<u64>(), Just(u64::MAX), Just(0)], 1..8),
            a: u64,
            b: u64,
        ) {
            let modulus = join(&limbs) | BigUint::from(3u8);
            let ring = Long::new(&modulus);
            let expected = (churn(&Plain(&modulus), a, b) << (64 * ring.limbs.len())) % &modulus;
            prop_assert_eq!(join(&churn(&ring, a, b)), expected);
        }
    }
}
