//! The operators, exact at any size up to a limit.

use super::fraction::Fraction;
use super::value::Value;
use crate::words::{brief, commas};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Euclid, PrimInt, Signed, ToPrimitive, Zero, checked_pow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

pub const MAX_BITS: u64 = 1 << 18;

pub fn too_large(bits: f64) -> String {
    let size = match bits {
        ..1e15 => format!("about {}", commas(bits as u64)),
        _ => "more than 10^15".to_owned(),
    };
    format!("this number would have {size} bits; the limit is {}", commas(MAX_BITS))
}

pub fn fitting(value: BigInt) -> Result<BigInt, String> {
    if value.bits() > MAX_BITS { Err(too_large(value.bits() as f64)) } else { Ok(value) }
}

pub fn negative_exponent(exponent: &BigInt) -> String {
    format!("the exponent {} is negative", brief(exponent))
}

pub fn power(base: &BigInt, exponent: &BigInt) -> Result<BigInt, String> {
    if exponent.is_negative() {
        return Err(negative_exponent(exponent));
    } else if base.bits() <= 1 {
        return Ok(base.pow(if exponent.is_zero() { 0 } else { 2 - u32::from(exponent.is_odd()) }));
    }
    let dropped = base.bits().saturating_sub(53);
    let log = (base.magnitude() >> dropped).to_f64().unwrap_or(f64::MAX).log2() + dropped as f64;
    let bits = log * exponent.to_f64().unwrap_or(f64::MAX);
    let exponent = exponent.to_u32().filter(|_| bits <= MAX_BITS as f64).ok_or_else(|| too_large(bits))?;
    let twos = base.trailing_zeros().unwrap_or(0);
    Ok((base >> twos).pow(exponent) << (twos * u64::from(exponent)))
}

/// What an operator means.
fn on_bigints(operator: Operator, left: &BigInt, right: &BigInt) -> Result<BigInt, String> {
    fitting(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide | Operator::Remainder if right.is_zero() => return Err("division by zero".to_owned()),
        Operator::Divide => left.div_floor(right),
        Operator::Remainder => left.mod_floor(right),
        Operator::Power => power(left, right)?,
    })
}

fn reciprocal(fraction: &Fraction) -> Result<Fraction, String> {
    fraction.reciprocal().ok_or_else(|| "division by zero".to_owned())
}

/// What an operator means for fractions, whole or not: nothing is rounded, and an exponent may be negative.
pub fn exactly(operator: Operator, left: &Value, right: &Value) -> Result<Value, String> {
    if let (Operator::Divide, &Value::Word(above), &Value::Word(below)) = (operator, left, right)
        && let Some(fraction) = Fraction::of_words(above, below)
    {
        return Ok(fraction.into());
    }
    let (first, second) = (left.fraction()?, right.fraction()?);
    let result = match operator {
        Operator::Add => first.plus(&second),
        Operator::Subtract => first.plus(&second.negated()),
        Operator::Multiply => first.times(&second),
        Operator::Divide => first.times(&reciprocal(&second)?),
        Operator::Remainder => {
            let quotient = first.times(&reciprocal(&second)?).floor();
            first.plus(&second.times(&(-quotient).into()))
        }
        Operator::Power => {
            let exponent = right.integer()?;
            let raised = first.raised(|part| power(part, &exponent.abs()))?;
            if exponent.is_negative() { reciprocal(&raised)? } else { raised }
        }
    };
    match result.numerator().bits().max(result.denominator().bits()) {
        ..=MAX_BITS => Ok(result.into()),
        bits => Err(too_large(bits as f64)),
    }
}

/// What `on_bigints` means, on one machine word or two. None for anything out of the ordinary, overflow included.
#[inline(always)]
pub fn on_words<W: PrimInt + Euclid>(operator: Operator, left: W, right: W) -> Option<W> {
    match operator {
        Operator::Add => left.checked_add(&right),
        Operator::Subtract => left.checked_sub(&right),
        Operator::Multiply => left.checked_mul(&right),
        Operator::Divide => (right > W::zero()).then(|| left.div_euclid(&right)),
        Operator::Remainder => (right > W::zero()).then(|| left.rem_euclid(&right)),
        Operator::Power => checked_pow(left, right.to_u32()? as usize),
    }
}

pub fn operate(operator: Operator, left: &Value, right: &Value) -> Result<Value, String> {
    match (left, right) {
        (Value::Word(left), Value::Word(right)) if let Some(word) = on_words(operator, *left, *right) => {
            Ok(Value::Word(word))
        }
        (Value::List(left), _) if operator == Operator::Add => {
            Value::list(left.iter().chain(right.entries()?).cloned())
        }
        (Value::Fraction(_), _) | (_, Value::Fraction(_)) => exactly(operator, left, right),
        _ => on_bigints(operator, &*left.integer()?, &*right.integer()?).map(Value::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tests::word;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]
        #[test]
        fn words_agree_with_bigints_or_give_up(left in word(), right in word()) {
            use Operator::*;
            for operator in [Add, Subtract, Multiply, Divide, Remainder, Power] {
                if let Some(value) = on_words(operator, left, right) {
                    prop_assert_eq!(on_bigints(operator, &left.into(), &right.into()), Ok(value.into()));
                }
            }
        }
    }
}
