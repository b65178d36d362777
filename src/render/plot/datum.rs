//! What a table's cell can hold.

use crate::render::scale::log10;
use crate::words::{about, commas};
use num_bigint::{BigInt, BigUint, Sign};
use std::fmt;

/// No label shows more of a list or a text than this.
const KEPT_BYTES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Datum<'a> {
    Word(i64),
    Big(&'a BigInt),
    /// A numerator and a denominator above 1.
    Fraction(&'a BigInt, &'a BigInt),
    Truth(bool),
    /// A numerator and a denominator.
    Chance(&'a BigUint, &'a BigUint),
    /// Its length, and the list as it is printed.
    List(usize, &'a str),
    Text(&'a str),
}

/// The kinds of cell, with the most worth charting first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellKind {
    Chances,
    Numbers,
    Truths,
    Lists,
    Texts,
}

impl Datum<'_> {
    pub(super) fn content(self) -> CellKind {
        match self {
            Self::Chance(..) => CellKind::Chances,
            Self::Word(_) | Self::Big(_) | Self::Fraction(..) => CellKind::Numbers,
            Self::Truth(_) => CellKind::Truths,
            Self::List(..) => CellKind::Lists,
            Self::Text(_) => CellKind::Texts,
        }
    }

    /// The same with no more text than is kept.
    pub(super) fn shortened(self) -> Self {
        match self {
            Self::List(length, text) => Self::List(length, &text[..text.floor_char_boundary(KEPT_BYTES)]),
            Self::Text(text) => Self::Text(&text[..text.floor_char_boundary(KEPT_BYTES)]),
            _ => self,
        }
    }
}

/// As a label shows it.
impl fmt::Display for Datum<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shortened() {
            Self::Word(number) => f.write_str(&commas(number)),
            Self::Big(number) => {
                let size = about(number.magnitude());
                let first_digit = size.find(|character: char| character.is_ascii_digit()).unwrap_or(0);
                let sign = if number.sign() == Sign::Minus { "-" } else { "" };
                write!(f, "{}{sign}{}", &size[..first_digit], &size[first_digit..])
            }
            Self::Fraction(above, below) if above.bits() + below.bits() <= 48 => write!(f, "{above}/{below}"),
            Self::Fraction(above, below) => {
                let sign = if above.sign() == Sign::Minus { "-" } else { "" };
                let digits = log10(above.magnitude()) - log10(below.magnitude());
                match digits {
                    -3.0..6.0 => write!(f, "about {sign}{:.4}", 10f64.powf(digits)),
                    _ => write!(f, "about {sign}{:.3}e{}", 10f64.powf(digits - digits.floor()), digits.floor()),
                }
            }
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Chance(above, below) if *below == 1u8.into() => write!(f, "{above}"),
            Self::Chance(above, below) if below.bits() <= 32 => write!(f, "{above}/{below}"),
            Self::Chance(above, below) => write!(f, "about {:.4}", share(above, below)),
            Self::List(_, text) | Self::Text(text) => f.write_str(text),
        }
    }
}

/// A fraction of any size as a float.
pub fn share(above: &BigUint, below: &BigUint) -> f64 {
    10f64.powf(log10(above) - log10(below))
}

/// A datum that outlives its row.
pub enum OwnedDatum {
    Word(i64),
    Big(BigInt),
    Fraction(BigInt, BigInt),
    Truth(bool),
    Chance(BigUint, BigUint),
    List(usize, String),
    Text(String),
}

impl OwnedDatum {
    pub fn of(datum: Datum) -> Self {
        match datum.shortened() {
            Datum::Word(number) => Self::Word(number),
            Datum::Big(number) => Self::Big(number.clone()),
            Datum::Fraction(above, below) => Self::Fraction(above.clone(), below.clone()),
            Datum::Truth(truth) => Self::Truth(truth),
            Datum::Chance(above, below) => Self::Chance(above.clone(), below.clone()),
            Datum::List(length, text) => Self::List(length, text.to_owned()),
            Datum::Text(text) => Self::Text(text.to_owned()),
        }
    }

    /// What a printed cell stands for: `12`, `9/11`, `true` or `no`, and otherwise itself.
    pub fn read(text: &str) -> Self {
        let chance = || {
            let (above, below) = text.split_once('/')?;
            let [above, below] = [above, below].map(|part| part.parse::<BigUint>().ok());
            above.zip(below).filter(|(above, below)| above < below).map(|(above, below)| Self::Chance(above, below))
        };
        match text {
            "true" | "yes" => Self::Truth(true),
            "false" | "no" => Self::Truth(false),
            _ => {
                let number = text.parse().map(Self::Word).or_else(|_| text.parse().map(Self::Big));
                number.ok().or_else(chance).unwrap_or_else(|| Self::of(Datum::Text(text)))
            }
        }
    }

    pub fn datum(&self) -> Datum<'_> {
        match self {
            Self::Word(number) => Datum::Word(*number),
            Self::Big(number) => Datum::Big(number),
            Self::Fraction(above, below) => Datum::Fraction(above, below),
            Self::Truth(truth) => Datum::Truth(*truth),
            Self::Chance(above, below) => Datum::Chance(above, below),
            Self::List(length, text) => Datum::List(*length, text),
            Self::Text(text) => Datum::Text(text),
        }
    }
}

pub fn data(row: &[OwnedDatum]) -> Vec<Datum<'_>> {
    row.iter().map(OwnedDatum::datum).collect()
}
