//! The operators and functions on bigints. This is their definition; `quick` is a shortcut for small values.

use super::builtin::Builtin;
use super::eval::{Number, OUT_OF_TIME};
use super::source::{Fault, Place};
use super::syntax::Operator;
use crate::arith::{self, primes};
use crate::cards::{faro, packet::Faro, packet::Handling, piles};
use crate::sweep::Budget;
use crate::words::{brief, commas};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub const MAX_BITS: u64 = 1 << 18;

pub fn too_large(bits: f64) -> String {
    let size = match bits {
        ..1e15 => format!("about {}", commas(bits as u64)),
        _ => "more than 10^15".to_owned(),
    };
    format!("this number would have {size} bits; the limit is {}", commas(MAX_BITS))
}

fn fitting(value: BigInt) -> Result<BigInt, String> {
    if value.bits() > MAX_BITS { Err(too_large(value.bits() as f64)) } else { Ok(value) }
}

pub fn power(base: &BigInt, exponent: &BigInt) -> Result<BigInt, String> {
    if exponent.is_negative() {
        return Err(format!("the exponent {} is negative", brief(exponent)));
    } else if base.bits() <= 1 {
        return Ok(base.pow(if exponent.is_zero() { 0 } else { 2 - u32::from(exponent.is_odd()) }));
    }
    let dropped = base.bits().saturating_sub(53);
    let log = (base.magnitude() >> dropped).to_f64().unwrap_or(f64::MAX).log2() + dropped as f64;
    let bits = log * exponent.to_f64().unwrap_or(f64::MAX);
    exponent
        .to_u32()
        .filter(|_| bits <= MAX_BITS as f64)
        .map(|exponent| base.pow(exponent))
        .ok_or_else(|| too_large(bits))
}

impl Number for BigInt {
    type Fault = Fault;
    const PACE: u32 = 1;

    fn fault(place: Place, message: impl FnOnce() -> String) -> Fault {
        place.fault(message())
    }

    fn literal(value: &BigInt, _: Option<i64>) -> Result<Self, Fault> {
        Ok(value.clone())
    }

    fn operate(self, operator: Operator, other: Self, place: Place) -> Result<Self, Fault> {
        let value = match operator {
            Operator::Add => Ok(self + other),
            Operator::Subtract => Ok(self - other),
            Operator::Multiply => Ok(self * other),
            Operator::Divide | Operator::Remainder if other.is_zero() => Err("division by zero".to_owned()),
            Operator::Divide => Ok(self.div_floor(&other)),
            Operator::Remainder => Ok(self.mod_floor(&other)),
            Operator::Power => power(&self, &other),
        };
        value.and_then(fitting).map_err(|message| place.fault(message))
    }

    fn apply(builtin: Builtin, arguments: &[Self], place: Place, budget: Budget) -> Result<Self, Fault> {
        apply(builtin, arguments, budget).and_then(fitting).map_err(|message| place.fault(message))
    }
}

fn at_least(least: u8, value: &BigInt, role: &str) -> Result<BigUint, String> {
    let value_in_range = value.to_biguint().filter(|value| *value >= least.into());
    value_in_range.ok_or_else(|| format!("{role} must be at least {least}, not {}", brief(value)))
}

fn within(most: &BigInt, value: &BigInt, role: &str) -> Result<BigUint, String> {
    if value > most {
        return Err(format!("{role} must be at most {}, not {}", brief(most), brief(value)));
    }
    at_least(1, value, role)
}

/// The digits from the right. 0 has one.
fn digits(number: &BigInt, base: &BigInt) -> Result<Vec<BigUint>, String> {
    let (mut rest, base) = (at_least(0, number, "a number with digits")?, at_least(2, base, "the base")?);
    if let Some(base @ ..=256) = base.to_u32() {
        return Ok(rest.to_radix_le(base).into_iter().map(BigUint::from).collect());
    }
    let mut digits = Vec::new();
    while digits.is_empty() || !rest.is_zero() {
        digits.push(&rest % &base);
        rest /= &base;
    }
    Ok(digits)
}

fn apply(builtin: Builtin, arguments: &[BigInt], budget: Budget) -> Result<BigInt, String> {
    let (first, rest) = (&arguments[0], &arguments[1..]);
    let residue =
        |modulus: &BigInt| at_least(1, modulus, "the modulus").map(|m| (first.mod_floor(modulus).into_parts().1, m));
    Ok(match builtin {
        Builtin::DigitSum => digits(first, &rest[0])?.into_iter().sum::<BigUint>().into(),
        Builtin::DigitCount => digits(first, &rest[0])?.len().into(),
        Builtin::Digit => {
            let place = at_least(0, &rest[1], "the place")?.to_usize().unwrap_or(usize::MAX);
            digits(first, &rest[0])?.into_iter().nth(place).unwrap_or_default().into()
        }
        Builtin::Reverse => {
            let (digits, length) = (digits(first, &rest[0])?, at_least(0, &rest[1], "the length")?);
            let zeros = BigInt::from(length) - digits.len();
            if first.is_zero() {
                return Ok(BigInt::ZERO);
            } else if zeros.is_negative() {
                return Err(format!("{} has more than {} digits in base {}", brief(first), rest[1], brief(&rest[0])));
            }
            digits.into_iter().fold(BigInt::ZERO, |value, digit| value * &rest[0] + BigInt::from(digit))
                * power(&rest[0], &zeros)?
        }
        Builtin::Gcd => rest.iter().fold(first.clone(), |gcd, next| gcd.gcd(next)),
        Builtin::Lcm => rest.iter().try_fold(first.clone(), |lcm, next| fitting(lcm.lcm(next)))?,
        Builtin::Abs => first.abs(),
        Builtin::Min => rest.iter().fold(first, Ord::min).clone(),
        Builtin::Max => rest.iter().fold(first, Ord::max).clone(),
        Builtin::IsPrime => {
            (first.is_positive() && primes::is_prime(first.magnitude(), budget).map_err(|_| OUT_OF_TIME)?).into()
        }
        Builtin::PowMod => {
            let ((base, modulus), exponent) = (residue(&rest[1])?, at_least(0, &rest[0], "the exponent")?);
            arith::power(&base, &exponent, &modulus, budget).map_err(|_| OUT_OF_TIME)?.into()
        }
        Builtin::Order => {
            let (base, modulus) = residue(&rest[0])?;
            if !base.gcd(&modulus).is_one() {
                return Err(format!("{} has no order modulo {}: they share a factor", brief(first), brief(modulus)));
            }
            arith::order::order(&base, &modulus, budget, &|_| ()).map_err(|_| OUT_OF_TIME)?.value().into()
        }
        Builtin::FaroOut | Builtin::FaroIn => {
            let shuffle = if builtin == Builtin::FaroOut { Faro::Out } else { Faro::In };
            faro::step(at_least(1, first, "the number of cards")?, within(first, &rest[0], "the position")?, shuffle)
                .into()
        }
        Builtin::Deal => {
            let (cards, piles) =
                (at_least(1, first, "the number of cards")?, at_least(1, &rest[0], "the number of piles")?);
            let (slot, position) = (within(&rest[0], &rest[1], "the slot")?, within(first, &rest[2], "the position")?);
            piles::step(cards, piles, slot, position, Handling::TurnPiles).into()
        }
        Builtin::Factorial => {
            let n = at_least(0, first, "the number before `!`")?.to_f64().unwrap_or(f64::MAX);
            let bits = n * (n / std::f64::consts::E).log2();
            if bits > MAX_BITS as f64 {
                return Err(too_large(bits));
            }
            (1..=n as u32).map(BigInt::from).product()
        }
    })
}
