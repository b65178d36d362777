//! Axes whose range and ticks are chosen here, because plotters hangs on an empty range and mislabels a short
//! logarithmic one. To plotters every axis is linear.

use crate::words::commas;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use std::ops::Range;

#[derive(Clone)]
pub struct Axis {
    pub label: String,
    /// The values at the left or bottom, and at the right or top.
    pub ends: [f64; 2],
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From `low` to `high` with a little room at each end, and round ticks at least `finest` apart.
    pub fn linear(label: &str, low: f64, high: f64, finest: f64) -> Self {
        let room = ((high - low) * 0.03).max(finest * 0.5);
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|round| round * finest * 10f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= 9.0).unwrap_or(finest);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let tick =
            |value: f64| (value, if decimals == 0 { commas(value as i64) } else { format!("{value:.decimals$}") });
        let ticks =
            ((low / step).ceil() as i64..=((high + room) / step).floor() as i64).map(|count| tick(count as f64 * step));
        Self { label: label.to_owned(), ends: [low - room, high + room], ticks: ticks.collect() }
    }

    /// For whole numbers.
    pub fn counting(label: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self::linear(label, low.into(), high.into(), 1.0)
    }

    /// Positions in a packet, with the top at the top.
    pub fn positions(label: &str, cards: u32) -> Self {
        let mut axis = Self::counting(label, 1, cards);
        axis.ends.reverse();
        axis.ticks.retain(|&(position, _)| position > 1.0 && position <= cards.into());
        axis.ticks.push((1.0, "1".to_owned()));
        axis
    }

    /// For values that are already logarithms to base 10. `name` labels a whole one.
    pub fn logarithmic(label: &str, low: f64, high: f64, name: fn(i32) -> String) -> Self {
        let axis = Self::counting(&format!("{label} (logarithmic)"), 0.0, high.ceil() - low.floor());
        let ticks = axis.ticks.iter().map(|(offset, _)| (low.floor() + offset, name((low.floor() + offset) as i32)));
        let room = (high.ceil() - low.floor()).max(1.0) * 0.03;
        let ends = [low.floor() - room, high.ceil() + room];
        Self { ticks: ticks.filter(|&(at, _)| at <= ends[1]).collect(), ends, label: axis.label }
    }

    pub fn name_of(&self, value: f64) -> String {
        self.ticks.iter().find(|(at, _)| *at == value).map(|(_, name)| name.clone()).unwrap_or_default()
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        first + (f64::from(last - first) * (value - self.ends[0]) / (self.ends[1] - self.ends[0])).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().map(|(at, _)| *at).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.ends[0]..self.ends[1]
    }
}

/// `1,000`, or `10¹²` once that is shorter.
pub fn power_of_ten(exponent: i32) -> String {
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit.wrapping_sub(b'0'))).unwrap_or('⁻');
    match exponent {
        0..=4 => commas(10u32.pow(exponent as u32)),
        _ => exponent.to_string().bytes().map(raised).fold("10".to_owned(), |mut text, digit| {
            text.push(digit);
            text
        }),
    }
}

pub fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    (number >> dropped).to_f64().unwrap_or(1.0).log10() + dropped as f64 * std::f64::consts::LOG10_2
}

/// Puts numbers of any size on a linear axis: a narrow window is measured from its start, and large values in a unit.
pub struct Scale {
    origin: BigUint,
    unit: BigUint,
    pub axis: Axis,
}

impl Scale {
    pub fn new(label: &str, low: &BigUint, high: &BigUint) -> Self {
        let is_narrow = high >= &1_000_000u32.into() && (high - low) * 20u8 < *low;
        let origin = if is_narrow { low.clone() } else { BigUint::ZERO };
        let digits = (high - &origin).to_string().len() as i32;
        let exponent = if digits > 6 { (digits - 2) / 3 * 3 } else { 0 };
        let from = if is_narrow {
            format!(" past {}", crate::words::excerpt(&crate::words::brief(low)))
        } else {
            String::new()
        };
        let units = if exponent > 0 { format!(", in units of {}", power_of_ten(exponent)) } else { String::new() };
        let mut scale = Self { origin, unit: BigUint::from(10u8).pow(exponent as u32), axis: Axis::counting("", 0, 0) };
        let finest = if exponent > 0 { 0.01 } else { 1.0 };
        scale.axis = Axis::linear(&format!("{label}{from}{units}"), scale.at(low), scale.at(high), finest);
        scale
    }

    pub fn at(&self, number: &BigUint) -> f64 {
        ((number.max(&self.origin) - &self.origin) * 1_000_000u32 / &self.unit).to_f64().unwrap_or(0.0) / 1e6
    }
}
