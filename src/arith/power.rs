//! Modular powers of big numbers, within a budget.

use super::ring::Limbs;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_traits::One;

/// `base^exponent mod modulus`, for a modulus of at least 1.
pub fn power(base: &BigUint, exponent: &BigUint, modulus: &BigUint, budget: Budget) -> Result<BigUint, OutOfTime> {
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
