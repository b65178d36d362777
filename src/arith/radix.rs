//! A long number's digits in a base that fits a word. The library stops at base 256, and divides once for each digit.

use num_bigint::BigUint;
use num_integer::Integer;

/// A number of up to this many words is not worth halving.
const SHORT: u64 = 16;

/// The library takes limbs only in halves.
#[inline(always)]
pub fn halves(limb: u64) -> [u32; 2] {
    [limb as u32, (limb >> 32) as u32]
}

/// The number with these limbs, lowest first.
pub fn join(limbs: &[u64]) -> BigUint {
    let mut on_stack = [[0; 2]; SHORT as usize];
    let Some(short) = on_stack.get_mut(..limbs.len()) else {
        return BigUint::new(limbs.iter().copied().flat_map(halves).collect());
    };
    short.iter_mut().zip(limbs).for_each(|(place, &limb)| *place = halves(limb));
    BigUint::from_slice(short.as_flattened())
}

/// How many digits a number has, if its logarithm settles that: it does unless the number is very near a power of the base.
pub fn digit_count(n: &BigUint, base: u64) -> Option<u64> {
    let dropped = n.bits().checked_sub(64)?;
    let log = ((u64::try_from(n >> dropped).ok()? as f64).log2() + dropped as f64) / (base as f64).log2();
    // Rounding moves the logarithm by less than a thousandth of this.
    let doubt = log * 1e-12;
    ((log - doubt).floor() == (log + doubt).floor()).then_some(log as u64 + 1)
}

/// Lowest place first, with none for 0. The base is at least 2.
pub fn digits(n: &BigUint, base: u64) -> Vec<u64> {
    // The base to the powers 1, 2, 4 and so on.
    let mut powers = vec![BigUint::from(base)];
    while let Some(last) = powers.last().filter(|last| n.bits() > (64 * SHORT).max(3 * last.bits())) {
        powers.push(last * last);
    }
    let mut digits = Vec::new();
    append(n, base, &powers, &mut digits);
    digits
}

fn append(n: &BigUint, base: u64, powers: &[BigUint], digits: &mut Vec<u64>) {
    let fitting = powers.iter().rposition(|power| 3 * power.bits() <= 2 * n.bits());
    let Some(level) = fitting.filter(|_| n.bits() > 64 * SHORT) else {
        let mut limbs = n.to_u64_digits();
        while !limbs.is_empty() {
            digits.push(divide_in_place(&mut limbs, base));
            limbs.pop_if(|highest| *highest == 0);
        }
        return;
    };
    let (upper, lower) = n.div_rem(&powers[level]);
    let end = digits.len() + (1 << level);
    append(&lower, base, powers, digits);
    digits.resize(end, 0);
    append(&upper, base, powers, digits);
}

/// Gives the remainder.
pub fn divide_in_place(limbs: &mut [u64], divisor: u64) -> u64 {
    limbs.iter_mut().rfold(0, |higher, limb| {
        let low = *limb;
        *limb = ((u128::from(higher) << 64 | u128::from(low)) / u128::from(divisor)) as u64;
        low.wrapping_sub(limb.wrapping_mul(divisor))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn the_digits_make_up_the_number(
            limbs in prop::collection::vec(prop_oneof![any::<u64>(), Just(u64::MAX), Just(0)], 0..120),
            base in prop_oneof![2..40u64, 2..=u64::MAX],
            zeros in 0..200u32,
        ) {
            let n = join(&limbs) * BigUint::from(base).pow(zeros);
            let digits = digits(&n, base);
            prop_assert!(digits.iter().all(|&digit| digit < base) && digits.last() != Some(&0));
            prop_assert_eq!(digits.iter().rfold(BigUint::ZERO, |higher, &digit| higher * base + digit), n.clone());
            prop_assert!(digit_count(&n, base).is_none_or(|count| count == digits.len() as u64));
        }

        #[test]
        fn a_logarithm_counts_digits_only_away_from_a_power(base in prop_oneof![3..40u64, 3..=u64::MAX], places in 70..900u32) {
            let power = BigUint::from(base).pow(places);
            prop_assert_eq!([digit_count(&(&power - 1u8), base), digit_count(&power, base)], [None, None]);
            prop_assert_eq!(digit_count(&(power * 2u8), base), Some(u64::from(places) + 1));
        }
    }
}
