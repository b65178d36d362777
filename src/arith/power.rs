//! Modular powers of big numbers, within a budget.

use super::divide::inverse;
use super::ring::Limbs;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_traits::One;

/// `base^exponent mod modulus`, for a modulus of at least 1.
pub fn power(base: &BigUint, exponent: &BigUint, modulus: &BigUint, budget: Budget) -> Result<BigUint, OutOfTime> {
    if let Some(twos @ 1..64) = modulus.trailing_zeros().filter(|twos| modulus.bits() > twos + 64) {
        return split_power(base, exponent, &(modulus >> twos), twos, budget);
    }
    match modulus.bits().div_ceil(64) {
        _ if !modulus.bit(0) || exponent.bits() > 1024 => {}
        2 => return Ok(Limbs::<2>::new(modulus).power(base, exponent)),
        3 => return Ok(Limbs::<3>::new(modulus).power(base, exponent)),
        4 => return Ok(Limbs::<4>::new(modulus).power(base, exponent)),
        _ => {}
    }
    // The library's power cannot be stopped, so it is used only for work of about a tenth of a second or less.
    if modulus.bits().pow(2).saturating_mul(exponent.bits().max(64)) <= 1 << 36 {
        return Ok(base.modpow(exponent, modulus));
    }
    let base = base % modulus;
    (0..exponent.bits()).rev().try_fold(BigUint::one() % modulus, |power, bit| {
        budget.check()?;
        let square = &power * &power % modulus;
        Ok(if exponent.bit(bit) { square * &base % modulus } else { square })
    })
}

/// The power modulo `odd * 2^twos`. Montgomery's form needs an odd modulus, so the two parts are worked apart and put
/// together by the Chinese remainder theorem.
fn split_power(
    base: &BigUint,
    exponent: &BigUint,
    odd: &BigUint,
    twos: u64,
    budget: Budget,
) -> Result<BigUint, OutOfTime> {
    let lowest = |number: &BigUint| number.iter_u64_digits().next().unwrap_or(0);
    let modulo_odd = power(base, exponent, odd, budget)?;
    let modulo_word = (0..exponent.bits()).rev().fold(1u64, |power, bit| {
        power.wrapping_mul(power).wrapping_mul(if exponent.bit(bit) { lowest(base) } else { 1 })
    });
    let multiple = modulo_word.wrapping_sub(lowest(&modulo_odd)).wrapping_mul(inverse(lowest(odd))) % (1 << twos);
    Ok(modulo_odd + odd * multiple)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::radix::join;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn it_agrees_with_the_library(limbs in prop::array::uniform3(prop::collection::vec(any::<u64>(), 0..6)), twos in 0..70) {
            let [base, exponent, modulus] = limbs.map(|limbs| join(&limbs));
            let modulus = (modulus + 1u8) << twos;
            prop_assert_eq!(power(&base, &exponent, &modulus, Budget::UNLIMITED).ok(), Some(base.modpow(&exponent, &modulus)));
        }
    }
}
