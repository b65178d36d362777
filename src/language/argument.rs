//! Numbers and sets as people type them on the command line.

use super::eval::Machine;
use super::parser::{Commas, Parsed, Parser};
use super::{
    lints::dashes,
    stages,
    tree::{Domain, Expr},
    types::Type,
};
use crate::error::{Error, Result, refuse};
use crate::sweep::Set;
use crate::words::{brief, commas, excerpt};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::{ops::RangeInclusive, time::Duration};

const NUMBER: &str = "a whole number, such as 52, 1,000,000, 1e6, 2^127+2 or 52!";
const SET: &str = "a set of numbers and ranges, such as 2..36 or 7,10,16";

fn read<T>(text: &str, wanted: &str, commas: Commas, item: impl Fn(&mut Parser) -> Parsed<T>) -> Result<T> {
    let parsed = stages::whole(&text.replace('#', "?"), commas, item);
    parsed.map_err(|fault| Error::Input(format!("cannot read `{}`: {}. Give {wanted}", excerpt(text), fault.message)))
}

fn value(mut expr: Expr) -> Parsed<BigUint> {
    stages::closed(&mut expr, &Type::Number)?;
    let value = Machine::new(&[], Vec::new(), Duration::from_secs(2)).value(&expr)?;
    let natural = value.integer().ok().and_then(|number| number.to_biguint());
    natural.ok_or_else(|| expr.span.error(format!("{} is negative", value.brief())))
}

pub fn natural(text: &str) -> Result<BigUint> {
    read(text, NUMBER, Commas::Group, |parser| value(parser.sum()?))
}

pub fn positive(text: &str) -> Result<BigUint> {
    match natural(text)? {
        zero if zero.bits() == 0 => refuse!("0 is too small; the least is 1"),
        number => Ok(number),
    }
}

fn narrow(number: &BigUint, allowed: &RangeInclusive<u32>) -> Result<u32> {
    let fault =
        || format!("{} is not in the allowed range, {} to {}", brief(number), allowed.start(), commas(allowed.end()));
    number.to_u32().filter(|number| allowed.contains(number)).ok_or_else(|| Error::Input(fault()))
}

pub fn small(text: &str, allowed: RangeInclusive<u32>) -> Result<u32> {
    narrow(&natural(text)?, &allowed)
}

/// Numbers in the order typed, with repeats.
pub fn list(text: &str, allowed: RangeInclusive<u32>) -> Result<Vec<u32>> {
    let numbers = read(text, "a number, or several with commas between", Commas::Separate, |parser| {
        parser.separated(",", Parser::sum)?.into_iter().map(value).collect::<Parsed<Vec<BigUint>>>()
    })?;
    numbers.iter().map(|number| narrow(number, &allowed)).collect()
}

fn ranges(text: &str) -> Result<Vec<(BigUint, BigUint)>> {
    let ends = |domain: Domain| {
        let span = domain.span();
        let dash = dashes::dashes_in(&domain, text).pop();
        let (low, high) = match domain {
            Domain::Range(range) if range.step.is_none() => (value(range.first)?, value(range.last)?),
            Domain::Entries(one) => value(one).map(|one| (one.clone(), one)).map_err(|fault| dash.unwrap_or(fault))?,
            _ => return Err(span.error("a range here has no step")),
        };
        if high < low {
            return Err(span.error(format!("the range {}..{} runs backwards", brief(low), brief(high))));
        }
        Ok((low, high))
    };
    read(text, SET, Commas::Separate, |parser| parser.separated(",", Parser::domain)?.into_iter().map(ends).collect())
}

pub fn small_set(text: &str, allowed: RangeInclusive<u32>) -> Result<Set> {
    let set = Set::new(ranges(text)?, 1);
    narrow(&set.first(), &allowed).and(narrow(&set.last(), &allowed)).map(|_| set)
}

/// The even sizes in a set.
pub fn decks(text: &str) -> Result<Set> {
    let ranges = ranges(text)?;
    for (low, high) in &ranges {
        if low.bits() == 0 {
            refuse!("a deck cannot have 0 cards; even decks start at 2");
        } else if low == high && low.is_odd() {
            refuse!(
                "{0} is odd, and sweeps cover even decks. For that deck, run `sleightless faro order {0}`",
                brief(low)
            );
        }
    }
    Ok(Set::new(ranges, 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers() {
        for text in
            ["1000000", "1,000,000", "1_000_000", "1e6", "0.1E+7", "10^6", " 10⁶ ", "2**6 × 5^6", "10!-2628800", "+1e6"]
        {
            assert_eq!(natural(text).unwrap(), 1_000_000u32.into(), "{text}");
        }
        assert_eq!(natural("2^100000").unwrap().bits(), 100_001);
        for text in [
            "",
            "-4",
            "5.5",
            "1.000",
            "fifty",
            "2,3,5",
            "1,00",
            "9^9^9^9",
            "1e999999999999",
            "99999!",
            "1/0",
            "2 3",
            "1<2",
            "5#2",
        ] {
            assert!(natural(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sets() {
        assert_eq!(small_set("7, 2..=4,3..5,100", 2..=100).unwrap().to_string(), "2..5,7,100");
        assert_eq!(decks("1..7,10^2").unwrap().to_string(), "2..6,100");
        for (text, cause) in [
            ("2..1,000,000", "leading zero"),
            ("10..2", "backwards"),
            ("53", "faro order"),
            ("2..", "the end"),
            ("2-40", "`2..40`"),
        ] {
            assert!(decks(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
