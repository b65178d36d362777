//! Square roots. The library takes every one of Newton's steps at full length; here each doubles the length, from a
//! short root that is found on the stack.

use super::limbs::{divide, ripple};
use super::radix::join;
use num_bigint::BigUint;

/// The most limbs in a short number.
const SHORT: usize = 12;

/// Rounded down.
pub fn square_root(n: &BigUint) -> BigUint {
    let mut root = estimate(n);
    while n.iter_u64_digits().len() > SHORT && &(&root * &root) > n {
        root -= 1u8;
    }
    root
}

/// The root or, of a long number, a little more: one step of Newton's, which never falls short, from the root of the
/// upper half.
fn estimate(n: &BigUint) -> BigUint {
    if let Ok(two_limbs) = u128::try_from(n) {
        return two_limbs.isqrt().into();
    } else if n.iter_u64_digits().len() <= SHORT {
        return short_root(n);
    }
    let shift = n.bits() / 4 - 2;
    let upper = estimate(&(n >> (2 * shift)));
    ((n >> shift) / &upper + (upper << shift)) >> 1u8
}

/// Of three limbs or more. Newton's steps come down to it from the root of the leading bits, rounded up.
fn short_root(n: &BigUint) -> BigUint {
    // The root may take a limb more than half, and so may the quotient.
    let mut limbs = [0; SHORT + 4];
    limbs.iter_mut().zip(n.iter_u64_digits()).for_each(|(place, limb)| *place = limb);
    let shift = (n.bits() as usize - 123) / 2;
    let (place, dropped) = (shift / 32, 2 * shift % 64);
    let upper = u128::from(limbs[place + 2]) << 64 | u128::from(limbs[place + 1]);
    let leading = upper << (64 - dropped) | u128::from(limbs[place] >> dropped);
    let start = (leading.isqrt() + 1) << (shift % 64);
    let mut root = [0; SHORT / 2 + 2];
    [root[shift / 64], root[shift / 64 + 1]] = [start as u64, (start >> 64) as u64];
    loop {
        let length = root.iter().rposition(|&limb| limb != 0).map_or(0, |highest| highest + 1);
        let mut divided = limbs;
        divide(&mut divided[..=n.iter_u64_digits().len()], &root[..length]);
        let quotient = &divided[length..][..=length];
        if quotient.iter().rev().ge(root[..=length].iter().rev()) {
            return join(&root[..length]);
        }
        ripple(&mut root, quotient, u64::carrying_add);
        (0..length).for_each(|place| root[place] = root[place] >> 1 | root[place + 1] << 63);
        root[length] = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::radix::join;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1500))]
        #[test]
        fn it_agrees_with_the_library_on_and_beside_squares(
            limbs in prop::collection::vec(prop_oneof![any::<u64>(), Just(u64::MAX), Just(0), Just(1)], 0..14),
        ) {
            let root = join(&limbs) + 1u8;
            let square = &root * &root;
            for n in [&square - 1u8, &square + 2u8 * &root, square, root] {
                prop_assert_eq!(square_root(&n), n.sqrt());
                prop_assert!(estimate(&n) <= n.sqrt() + 1u8);
            }
        }
    }
}
