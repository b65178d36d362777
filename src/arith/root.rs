//! Square roots. The library takes every one of Newton's steps at full length; here each doubles the length.

use num_bigint::BigUint;

/// Rounded down.
pub fn square_root(n: &BigUint) -> BigUint {
    let mut root = estimate(n);
    while &(&root * &root) > n {
        root -= 1u8;
    }
    root
}

/// The root or a little more: one step of Newton's, which never falls short, from the root of the upper half.
fn estimate(n: &BigUint) -> BigUint {
    if let Ok(short) = u128::try_from(n) {
        return short.isqrt().into();
    }
    let shift = n.bits() / 4 - 2;
    let upper = estimate(&(n >> (2 * shift)));
    ((n >> shift) / &upper + (upper << shift)) >> 1u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::radix::join;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn it_agrees_with_the_library_on_and_beside_squares(
            limbs in prop::collection::vec(prop_oneof![any::<u64>(), Just(u64::MAX), Just(0)], 0..12),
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
