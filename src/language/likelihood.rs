//! How likely something is in a trick: exactly, or as a sample suggests.

use num_bigint::BigUint;
use num_integer::Integer;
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

/// A fraction in its lowest terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    numerator: BigUint,
    denominator: BigUint,
}

impl Chance {
    pub fn new(numerator: &BigUint, denominator: &BigUint) -> Self {
        let common = gcd(numerator, denominator);
        Self { numerator: numerator / &common, denominator: denominator / common }
    }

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

/// num-bigint's gcd removes a bit or two at a time, so division first brings the numbers to one size.
pub fn gcd(first: &BigUint, second: &BigUint) -> BigUint {
    let smaller = first.min(second);
    let larger = first.max(second);
    if smaller.is_zero() { larger.clone() } else { smaller.gcd(&(larger % smaller)) }
}
