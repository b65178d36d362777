//! Numbers as slices of limbs, lowest first, changed in place. For a few limbs the library's division spends most of its
//! time on memory.

/// Adds or subtracts limb by limb, and gives the last carry.
#[inline(always)]
pub fn ripple(value: &mut [u64], other: &[u64], step: fn(u64, u64, bool) -> (u64, bool)) -> bool {
    let mut carry = false;
    for (limb, &other) in value.iter_mut().zip(other) {
        (*limb, carry) = step(*limb, other, carry);
    }
    carry
}

/// Long division (Knuth's Algorithm 4.3.1D), by two limbs or more of which the highest is not 0. The highest limb of
/// `number` must be 0. It leaves the remainder in as many limbs as the divisor has, and the quotient above them.
pub fn divide(number: &mut [u64], divisor: &[u64]) {
    let length = divisor.len();
    let shift = divisor[length - 1].leading_zeros();
    // A limb as it would be with both numbers shifted to fill the divisor's highest.
    let shifted =
        |limbs: &[u64], place: usize| (u128::from(limbs[place]) << 64 | u128::from(limbs[place - 1])) << shift >> 64;
    let leading = shifted(divisor, length - 1);
    for start in (0..number.len() - length).rev() {
        let part = &mut number[start..=start + length];
        // At most 2 too high.
        let mut digit =
            ((shifted(part, length) << 64 | shifted(part, length - 1)) / leading).try_into().unwrap_or(u64::MAX);
        let (mut carry, mut borrow) = (0, false);
        for (limb, factor) in part.iter_mut().zip(divisor) {
            let product;
            (product, carry) = factor.carrying_mul(digit, carry);
            (*limb, borrow) = limb.borrowing_sub(product, borrow);
        }
        let mut highest = part[length].borrowing_sub(carry, borrow).0;
        while highest != 0 {
            highest = highest.wrapping_add(ripple(part, divisor, u64::carrying_add).into());
            digit -= 1;
        }
        part[length] = digit;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::radix::join;
    use proptest::prelude::*;

    fn limbs() -> impl Strategy<Value = Vec<u64>> {
        prop::collection::vec(prop_oneof![any::<u64>(), u64::MAX - 1..=u64::MAX, 0..2u64, Just(1 << 63)], 1..5)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(5000))]
        #[test]
        fn it_agrees_with_the_library(mut divisor in limbs(), tops in limbs(), lows in limbs()) {
            divisor.push(tops[0].max(1));
            let mut number = [&lows[..], &divisor[1..], &tops[1..], &[0]].concat();
            let whole = join(&number);
            divide(&mut number, &divisor);
            let (remainder, quotient) = number.split_at(divisor.len());
            prop_assert_eq!((join(quotient), join(remainder)), (&whole / join(&divisor), &whole % join(&divisor)));
        }
    }
}
