//! The performer's side of the digit trick.

use super::numeral::{Numeral, digit_sum};

/// The gap up to the next larger multiple of the modulus, from a sum that leaves this remainder.
#[inline(always)]
pub fn gap(remainder: u64, modulus: u32) -> u32 {
    modulus - remainder as u32
}

/// The digits that may have been hidden, given the others: one, or both 0 and b − 1.
pub fn candidates(others: &Numeral) -> Vec<u32> {
    let top = others.base - 1;
    match gap(digit_sum(&others.digits) % u64::from(top), top) {
        digit if digit == top => vec![0, top],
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
