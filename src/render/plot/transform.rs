//! Axis transforms: each maps a column's cells to integer coordinates, so that one way of binning serves them all.

use super::datum::{CellKind, Datum, share};
use crate::render::axis::{Axis, power_of_ten};
use crate::render::scale::{Scale, log10};
use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;

/// The steps in a certainty, or in a tenfold rise.
const STEPS: f64 = (1u64 << 40) as f64;
/// A column is logarithmic when its largest value has this many more digits than its middle one.
const LOGARITHMIC_SPREAD: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Numbers as they are, and lists by their length.
    Plain,
    /// 0 stays at 0, 1 is a step of ten above it, and negative numbers mirror the positive.
    Logarithmic,
    /// Fractions, in steps of a unit that is this power of ten.
    Fractional(i32),
    Chance,
    Truth,
}

/// A cell after its transform.
#[derive(Clone, Copy)]
pub enum Coordinate<'a> {
    Small(i64),
    Big(&'a BigInt),
}

impl From<Coordinate<'_>> for BigInt {
    fn from(coordinate: Coordinate) -> Self {
        match coordinate {
            Coordinate::Small(number) => number.into(),
            Coordinate::Big(number) => number.clone(),
        }
    }
}

/// The base-10 logarithm of a number's size, with 1 added and its sign put back.
fn decades(coordinate: Coordinate) -> f64 {
    match coordinate {
        Coordinate::Small(0) => 0.0,
        Coordinate::Small(number) => (1.0 + (number.unsigned_abs() as f64).log10()).copysign(number as f64),
        Coordinate::Big(number) => match number.sign() {
            Sign::Minus => -1.0 - log10(number.magnitude()),
            Sign::NoSign => 0.0,
            Sign::Plus => 1.0 + log10(number.magnitude()),
        },
    }
}

/// The base-10 logarithm of a number's size, and its sign.
fn size_and_sign(cell: Datum) -> Option<(f64, f64)> {
    let sign = |number: &BigInt| if number.sign() == Sign::Minus { -1.0 } else { 1.0 };
    match cell {
        Datum::Word(number) => Some(((number.unsigned_abs() as f64).log10(), number.signum() as f64)),
        Datum::Big(number) => Some((log10(number.magnitude()), sign(number))),
        Datum::Fraction(above, below) => Some((log10(above.magnitude()) - log10(below.magnitude()), sign(above))),
        Datum::Truth(_) | Datum::Chance(..) | Datum::List(..) | Datum::Text(_) => None,
    }
}

impl Transform {
    fn for_fractions<'a>(cells: impl Iterator<Item = Datum<'a>>) -> Self {
        let mut sizes: Vec<f64> = cells.filter_map(size_and_sign).map(|(size, _)| size).collect();
        sizes.sort_by(f64::total_cmp);
        let largest = sizes[sizes.len() - 1];
        if largest - sizes[(sizes.len() - 1) / 2].max(0.0) > LOGARITHMIC_SPREAD {
            Self::Logarithmic
        } else {
            Self::Fractional(largest.floor() as i32)
        }
    }

    /// A fraction, or a whole number among fractions.
    fn read_fraction(self, cell: Datum) -> Option<Coordinate<'static>> {
        let (size, sign) = size_and_sign(cell)?;
        let units = match self {
            Self::Fractional(unit) => 10f64.powf(size - f64::from(unit)),
            Self::Logarithmic if size < 0.0 => 10f64.powf(size),
            Self::Logarithmic => 1.0 + size,
            Self::Plain | Self::Chance | Self::Truth => return None,
        };
        (sign * units * STEPS).round().to_i64().map(Coordinate::Small)
    }

    /// The transform that suits some cells.
    pub fn fitting<'a>(cells: impl Iterator<Item = Datum<'a>> + Clone) -> Self {
        match cells.clone().map(Datum::content).min() {
            Some(CellKind::Chances) => Self::Chance,
            Some(CellKind::Truths) => Self::Truth,
            _ if cells.clone().any(|cell| matches!(cell, Datum::Fraction(..))) => Self::for_fractions(cells),
            _ => {
                let sizes = cells.filter_map(|cell| Self::Plain.read(cell)).map(|coordinate| decades(coordinate).abs());
                let mut sizes: Vec<f64> = sizes.filter(|&size| size > 0.0).collect();
                sizes.sort_by(f64::total_cmp);
                let spread = sizes.last().map_or(0.0, |largest| largest - sizes[(sizes.len() - 1) / 2]);
                if spread > LOGARITHMIC_SPREAD { Self::Logarithmic } else { Self::Plain }
            }
        }
    }

    /// None for text.
    #[inline]
    pub fn read(self, cell: Datum<'_>) -> Option<Coordinate<'_>> {
        let plain = match cell {
            _ if matches!(self, Self::Fractional(_)) => return self.read_fraction(cell),
            Datum::Fraction(..) => return self.read_fraction(cell),
            Datum::Word(number) => Coordinate::Small(number),
            Datum::Big(number) => Coordinate::Big(number),
            Datum::Truth(truth) => Coordinate::Small(truth.into()),
            Datum::List(length, _) => Coordinate::Small(length as i64),
            Datum::Chance(above, below) if self == Self::Chance => {
                return Some(Coordinate::Small((share(above, below) * STEPS).round() as i64));
            }
            Datum::Chance(..) | Datum::Text(_) => return None,
        };
        match (self, plain) {
            (Self::Plain, _) | (Self::Truth, Coordinate::Small(0 | 1)) => Some(plain),
            (Self::Logarithmic, _) => Some(Coordinate::Small((decades(plain) * STEPS) as i64)),
            (Self::Chance, Coordinate::Small(whole @ (0 | 1))) => Some(Coordinate::Small(whole * STEPS as i64)),
            _ => None,
        }
    }

    /// An axis that spans two coordinates.
    pub fn axis(self, label: &str, low: &BigInt, high: &BigInt) -> ScaledAxis {
        let axis = match self {
            Self::Plain => return ScaledAxis::Scaled(Scale::new(label, low.clone(), high.clone())),
            Self::Truth => return ScaledAxis::Divided(Axis::named(label, ["false", "true"].map(str::to_owned)), 1.0),
            Self::Chance => Axis::chances(label, divided(high, STEPS)),
            Self::Fractional(unit) => {
                let (label, scale) = match unit {
                    -4..9 => (label.to_owned(), 10f64.powi(unit)),
                    _ => (format!("{label}, in units of 1e{unit}"), 1.0),
                };
                let [low, high] = [low, high].map(|end| divided(end, STEPS) * scale);
                return ScaledAxis::Divided(Axis::linear(&label, low, high, scale * 1e-6), STEPS / scale);
            }
            Self::Logarithmic => decade_axis(label, divided(low, STEPS), divided(high, STEPS)),
        };
        ScaledAxis::Divided(axis, STEPS)
    }
}

fn decade_axis(label: &str, low: f64, high: f64) -> Axis {
    let mut axis = Axis::logarithmic(label, low, high, decade_name);
    // Ticks that skip decades move one further from 0, which makes their exponents round.
    if axis.ticks.windows(2).any(|pair| pair[1].0 - pair[0].0 > 1.0) {
        let moved = axis.ticks.iter().map(|&(at, _)| at as i32 + (at as i32).signum());
        let inside = moved.filter(|&at| (low.floor()..=high.ceil()).contains(&at.into()));
        axis.ticks = inside.map(|at| (at.into(), decade_name(at))).collect();
    }
    axis
}

fn decade_name(decades: i32) -> String {
    match decades {
        0 => "0".to_owned(),
        1.. => power_of_ten(decades - 1),
        _ => format!("-{}", power_of_ten(-decades - 1)),
    }
}

fn divided(coordinate: &BigInt, steps: f64) -> f64 {
    coordinate.to_f64().unwrap_or(0.0) / steps
}

/// An axis, and where coordinates lie on it.
pub enum ScaledAxis {
    Scaled(Scale),
    /// With the steps in one of the axis's units.
    Divided(Axis, f64),
}

impl ScaledAxis {
    pub fn at(&self, coordinate: &BigInt) -> f64 {
        match self {
            Self::Scaled(scale) => scale.at(coordinate.clone()),
            Self::Divided(_, steps) => divided(coordinate, *steps),
        }
    }

    pub fn axis(self) -> Axis {
        match self {
            Self::Scaled(Scale { axis, .. }) | Self::Divided(axis, _) => axis,
        }
    }
}
