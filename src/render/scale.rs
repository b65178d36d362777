//! Whole numbers of any size, as the small floats that an axis takes.

use super::axis::{Axis, power_of_ten};
use crate::words::brief;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

/// The most digits in a tick's name.
const PLAIN_DIGITS: u32 = 6;
const STEPS_IN_A_UNIT: u32 = 1_000_000;

pub fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    (number >> dropped).to_f64().unwrap_or(1.0).log10() + dropped as f64 * std::f64::consts::LOG10_2
}

/// Puts numbers of any size on a linear axis: a narrow window is measured from its start, and large values in a unit.
pub struct Scale {
    origin: BigInt,
    unit: BigInt,
    pub axis: Axis,
}

impl Scale {
    pub fn new(label: &str, low: impl Into<BigInt>, high: impl Into<BigInt>) -> Self {
        let low: BigInt = low.into();
        let high: BigInt = high.into();
        let nearest = low.magnitude().min(high.magnitude());
        let is_narrow = *nearest >= 10u32.pow(PLAIN_DIGITS).into() && (&high - &low).magnitude() * 20u8 < *nearest;
        let origin = if is_narrow { low.clone() } else { BigInt::ZERO };
        let digits = [&low, &high].map(|end| (end - &origin).magnitude().to_string().len() as u32);
        let digits = digits[0].max(digits[1]);
        let exponent = if digits > PLAIN_DIGITS { (digits - 1) / 3 * 3 } else { 0 };
        let start = if is_narrow { format!(", counted from {}", origin_name(&low)) } else { String::new() };
        let label = match exponent {
            0 => format!("{label}{start}"),
            6 => format!("{label}{start}, in millions"),
            _ => format!("{label}{start}, in units of {}", power_of_ten(exponent as i32)),
        };
        let mut scale = Self { origin, unit: BigInt::from(10u8).pow(exponent), axis: Axis::counting("", 0, 0) };
        scale.axis = Axis::linear(&label, scale.at(low), scale.at(high), if exponent > 0 { 0.01 } else { 1.0 });
        scale
    }

    pub fn at(&self, number: impl Into<BigInt>) -> f64 {
        let steps = (number.into() - &self.origin) * STEPS_IN_A_UNIT / &self.unit;
        steps.to_f64().unwrap_or(0.0) / f64::from(STEPS_IN_A_UNIT)
    }
}

/// A long run of zeros is given as a power of ten.
fn origin_name(origin: &BigInt) -> String {
    let digits = origin.to_string();
    let leading = digits.trim_end_matches('0');
    match (leading, (digits.len() - leading.len()) as i32) {
        (_, ..=9) => brief(origin),
        ("1", zeros) => power_of_ten(zeros),
        (_, zeros) => format!("{} × {}", brief(leading), power_of_ten(zeros)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_and_large_numbers_become_small_ones() {
        let far = -BigInt::from(10).pow(400);
        let window = Scale::new("n", far.clone(), &far + 50);
        assert_eq!(window.at(&far + 20), 20.0);
        assert_eq!(window.axis.label, "n, counted from -1 × 10⁴⁰⁰");
        let wide = Scale::new("n", far.clone(), 7);
        assert_eq!((wide.at(far), wide.axis.label.as_str()), (-10.0, "n, in units of 10³⁹⁹"));
    }
}
