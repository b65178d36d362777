//! Products of a few limbs, worked on the stack and then put into memory that a number already has. At this length the
//! library spends longer on getting zeroed memory than on multiplying.

use super::radix::halves;
use num_bigint::{BigInt, Sign};

const STACK_LIMBS: usize = 16;

pub enum Product {
    /// Its sign, its limbs, and how many of them count.
    Short(Sign, [u64; STACK_LIMBS], usize),
    Long(BigInt),
}

impl Product {
    #[inline(always)]
    pub fn of(left: &BigInt, right: &BigInt) -> Self {
        let (left_limbs, right_limbs) = (left.iter_u64_digits(), right.iter_u64_digits());
        let (length, total) = (left_limbs.len(), left_limbs.len() + right_limbs.len());
        if total > STACK_LIMBS {
            return Self::Long(left * right);
        }
        let mut limbs = [0; STACK_LIMBS];
        for (place, factor) in right_limbs.enumerate() {
            let mut carry = 0;
            for (sum, limb) in limbs[place..].iter_mut().zip(left.iter_u64_digits()) {
                (*sum, carry) = limb.carrying_mul_add(factor, *sum, carry);
            }
            limbs[place + length] = carry;
        }
        Self::Short(left.sign() * right.sign(), limbs, total)
    }

    /// None if it may not be short. The base is at least 2, and as many factors of it as fit a word go in at once.
    #[inline(always)]
    pub fn power(base: u64, exponent: u64) -> Option<Self> {
        let bits = u64::from(base.ilog2()) + 1;
        if exponent.saturating_mul(bits) > 64 * (STACK_LIMBS as u64 - 1) {
            return None;
        }
        let at_once = 64 / bits;
        let factor = base.pow(at_once as u32);
        let mut limbs = [0; STACK_LIMBS];
        limbs[0] = base.pow((exponent % at_once) as u32);
        let mut length = 1;
        for _ in 0..exponent / at_once {
            let mut carry = 0;
            for limb in &mut limbs[..length] {
                (*limb, carry) = limb.carrying_mul(factor, carry);
            }
            limbs[length] = carry;
            length += usize::from(carry > 0);
        }
        Some(Self::Short(Sign::Plus, limbs, length))
    }

    #[inline(always)]
    pub fn store(self, number: &mut BigInt) {
        match self {
            Self::Short(sign, limbs, length) => {
                number.assign_from_slice(sign, limbs.map(halves)[..length].as_flattened())
            }
            Self::Long(long) => *number = long,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::radix::join;
    use proptest::prelude::*;

    fn number() -> impl Strategy<Value = BigInt> {
        let limbs = prop::collection::vec(prop_oneof![any::<u64>(), Just(u64::MAX), Just(0)], 0..12);
        (limbs, prop_oneof![Just(1), Just(-1)]).prop_map(|(limbs, sign)| BigInt::from(join(&limbs)) * sign)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]
        #[test]
        fn products_agree_with_the_library(left in number(), right in number(), mut found in number()) {
            Product::of(&left, &right).store(&mut found);
            prop_assert_eq!(found, left * right);
        }

        #[test]
        fn powers_agree_with_the_library(word in prop_oneof![any::<u64>(), Just(u64::MAX)], shift in 0..63, exponent in 0..40u32) {
            let base = u64::max(word >> shift, 2);
            let mut found = BigInt::ZERO;
            match Product::power(base, exponent.into()).map(|power| power.store(&mut found)) {
                Some(()) => prop_assert_eq!(found, BigInt::from(base).pow(exponent)),
                None => prop_assert!(exponent > 15),
            }
        }
    }
}
