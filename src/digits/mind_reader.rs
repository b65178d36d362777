//! The performer's side of the digit trick.

use super::numeral::{Numeral, digit_sum};
use crate::arith::word::Modulus;

/// The gap from a sum up to the next larger multiple of the modulus.
#[inline]
pub fn gap(sum: u64, modulus: Modulus) -> u32 {
    modulus.value - modulus.reduce(sum)
}

/// The digits that may have been hidden, given the others: one, or both 0 and b − 1.
pub fn candidates(others: &Numeral) -> Vec<u32> {
    match gap(digit_sum(&others.digits), Modulus::new(others.base - 1)) {
        top if top == others.base - 1 => vec![0, top],
        digit => vec![digit],
    }
}

/// The article's rule: neither 0 nor b − 1.
#[inline]
pub fn may_hide(digit: u32, base: u32) -> bool {
    digit != 0 && digit != base - 1
}

/// The distinct digits of a difference that may be hidden, ascending.
pub fn hideable(difference: &Numeral) -> Vec<u32> {
    let allowed = difference.digits.iter().copied().filter(|&digit| may_hide(digit, difference.base));
    allowed.collect::<std::collections::BTreeSet<u32>>().into_iter().collect()
}
