//! How likely something is in a trick: exactly, or as a sample suggests.

pub use crate::arith::gcd;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Likelihood {
    Exact(Chance),
    Sampled(Share),
    /// The trick repeats freely, or deduces.
    Unknown,
}

impl Likelihood {
    /// A numerator and a denominator, for a chart.
    pub fn parts(&self) -> Option<[&BigUint; 2]> {
        match self {
            Self::Exact(chance) | Self::Sampled(Share { fraction: chance, .. }) => {
                Some([&chance.numerator, &chance.denominator])
            }
            Self::Unknown => None,
        }
    }

    /// For a table that people read: a decimal, and the fraction too if that is short.
    pub fn brief(&self) -> String {
        match self {
            Self::Exact(chance) if !chance.denominator.is_one() => {
                let fraction = chance.short_fraction().map(|fraction| format!(" ({fraction})"));
                let value = match chance.to_f64() {
                    0.0 => "nearly 0".to_owned(),
                    1.0 => "nearly 1".to_owned(),
                    value => decimal(value),
                };
                value + &fraction.unwrap_or_default()
            }
            _ => self.to_string(),
        }
    }

    /// An exact chance is a string, and an estimate is a number, so that neither can pass for the other.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Exact(chance) => chance.to_string().into(),
            Self::Sampled(share) => share.estimate().into(),
            Self::Unknown => serde_json::Value::Null,
        }
    }
}

/// How often something was seen in a sample.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    pub seen: u64,
    pub tried: u64,
    fraction: Chance,
}

impl Share {
    pub fn new(seen: u64, tried: u64) -> Self {
        Self { seen, tried, fraction: Chance::new(&seen.into(), &tried.into()) }
    }

    pub fn estimate(&self) -> f64 {
        self.seen as f64 / self.tried as f64
    }

    /// Wilson's 95% interval, which stays honest when all of the performances work or none does.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let share = self.estimate();
        let spread = Z * Z / self.tried as f64;
        let reach = (spread * share * (1.0 - share) + spread * spread / 4.0).sqrt();
        let [low, high] = [-reach, reach].map(|side| (share + spread / 2.0 + side) / (1.0 + spread));
        [low.clamp(0.0, share), high.clamp(share, 1.0)]
    }
}

/// For a table: a fraction, a decimal, or nothing.
impl fmt::Display for Likelihood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(chance) => chance.fmt(f),
            Self::Sampled(share) => write!(f, "{:.*}", share.tried.ilog10() as usize + 1, share.estimate()),
            Self::Unknown => Ok(()),
        }
    }
}

/// An exact chance: a fraction in its lowest terms. It prints as `9/11`, `0` or `1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    numerator: BigUint,
    denominator: BigUint,
}

impl Chance {
    pub(crate) fn new(numerator: &BigUint, denominator: &BigUint) -> Self {
        let common = gcd(numerator, denominator);
        Self { numerator: numerator / &common, denominator: denominator / common }
    }

    /// The number above the line.
    pub fn numerator(&self) -> &BigUint {
        &self.numerator
    }

    /// The number below the line, which is at least 1.
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The chance that it does not happen.
    pub(crate) fn complement(&self) -> Self {
        Self::new(&(&self.denominator - (&self.numerator).min(&self.denominator)), &self.denominator)
    }

    /// None if it is too long for people to read.
    pub(crate) fn short_fraction(&self) -> Option<String> {
        const MOST_BITS: u64 = 80;
        (self.numerator.bits() + self.denominator.bits() <= MOST_BITS).then(|| self.to_string())
    }

    /// Its value as a float.
    pub fn to_f64(&self) -> f64 {
        let excess = self.denominator.bits().saturating_sub(1000);
        let [above, below] = [&self.numerator, &self.denominator].map(|part| (part >> excess).to_f64());
        above.zip(below).map_or(f64::NAN, |(above, below)| above / below)
    }
}

/// Such as `9/11`, `0` or `1`.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numerator, denominator } = self;
        if denominator.is_one() { write!(f, "{numerator}") } else { write!(f, "{numerator}/{denominator}") }
    }
}

/// A positive number, to four significant figures and at least two places. One below 1 never reads as 1.
pub fn decimal(number: f64) -> String {
    let first_place = |number: f64| -number.log10().floor() as i32;
    match number {
        0.0 => "0".to_owned(),
        ..1e-6 | 1e15.. => format!("{number:.3e}"),
        ..1.0 => format!("{number:.*}", (first_place(number) + 3).max(first_place(1.0 - number)) as usize),
        _ => format!("{number:.*}", (first_place(number) + 3).max(2) as usize),
    }
}
