//! The operators, exact at any size up to a limit.

use super::fraction::Fraction;
use super::recent::Recent;
use super::value::Value;
use crate::words::{brief, commas};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Euclid, PrimInt, Signed, ToPrimitive, Zero, checked_pow};
use std::{mem, sync::Arc};

thread_local! {
    static POWERS: Recent = const { Recent::new() };
}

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
        (&Value::Word(base), &Value::Word(exponent @ 0..)) if operator == Operator::Power => {
            power_of_words(base, exponent)
        }
        (Value::Big(long), &Value::Word(word)) if let Some(value) = with_word(operator, long, word) => value,
        (&Value::Word(word), Value::Big(long))
            if is_commutative(operator)
                && let Some(value) = with_word(operator, long, word) =>
        {
            value
        }
        (Value::List(left), _) if operator == Operator::Add => {
            Value::list(left.iter().chain(right.entries()?).cloned())
        }
        (Value::Fraction(_), _) | (_, Value::Fraction(_)) => exactly(operator, left, right),
        _ => on_bigints(operator, &*left.integer()?, &*right.integer()?).map(Value::from),
    }
}

/// The same, but it reuses the memory of a long number that nothing else holds.
pub fn operate_in_place(operator: Operator, mut left: Value, right: &Value) -> Result<Value, String> {
    let Value::Big(shared) = &mut left else { return operate(operator, &left, right) };
    let Some(number) = Arc::get_mut(shared) else { return operate(operator, &left, right) };
    match (operator, right) {
        (Operator::Add, Value::Word(word)) => *number += *word,
        (Operator::Add, Value::Big(long)) => *number += &**long,
        (Operator::Subtract, Value::Word(word)) => *number -= *word,
        (Operator::Subtract, Value::Big(long)) => *number -= &**long,
        (Operator::Multiply, Value::Word(word)) => *number *= *word,
        (Operator::Multiply, Value::Big(long)) => *number = &*number * &**long,
        (Operator::Divide, &Value::Word(word @ 1..)) if word.count_ones() == 1 => *number >>= word.ilog2(),
        (Operator::Divide, &Value::Word(word @ 1..)) if number.is_positive() => {
            *number = mem::take(number) / word as u64
        }
        _ => return operate(operator, &left, right),
    }
    match number.bits() {
        ..=64 => Ok(mem::take(number).into()),
        bits if bits > MAX_BITS => Err(too_large(bits as f64)),
        _ => Ok(left),
    }
}

pub fn is_commutative(operator: Operator) -> bool {
    matches!(operator, Operator::Add | Operator::Multiply)
}

/// The common operations on a long number and a word, which spare making a bigint of the word.
fn with_word(operator: Operator, long: &BigInt, word: i64) -> Option<Result<Value, String>> {
    let whole = match operator {
        Operator::Add => long + word,
        Operator::Subtract => long - word,
        Operator::Multiply => long * word,
        Operator::Power if word == 2 && long.bits() <= MAX_BITS / 2 => long * long,
        Operator::Remainder if word > 0 => {
            let modulus = u128::from(word as u64);
            let size = match word.count_ones() {
                1 => u128::from(long.iter_u64_digits().next().unwrap_or(0)) % modulus,
                _ => long.iter_u64_digits().rev().fold(0, |higher, digit| (higher << 64 | u128::from(digit)) % modulus),
            } as i64;
            return Some(Ok(Value::Word(if long.sign() == Sign::Minus && size > 0 { word - size } else { size })));
        }
        Operator::Divide | Operator::Remainder | Operator::Power => return None,
    };
    Some(fitting(whole).map(Value::from))
}

/// It starts from a recent power of the same base, if one is a little lower.
fn power_of_words(base: i64, exponent: i64) -> Result<Value, String> {
    const FARTHEST: i64 = 64;
    let afresh = || power(&base.into(), &exponent.into());
    if base == 2 && exponent < MAX_BITS as i64 {
        return Ok((BigInt::from(1) << exponent).into());
    } else if base.unsigned_abs().is_power_of_two() {
        return afresh().map(Value::from);
    }
    let distance = |[old_base, old]: [i64; 2]| {
        (old_base == base && (0..=FARTHEST).contains(&(exponent - old))).then(|| exponent.abs_diff(old))
    };
    POWERS.with(|recent| {
        recent.or_find([base, exponent], || {
            let Some(([_, old], known)) = recent.nearest(distance) else { return afresh() };
            let gap = (exponent - old) as u32;
            let next =
                base.checked_pow(gap).map_or_else(|| &*known * BigInt::from(base).pow(gap), |word| &*known * word);
            // Near the limit, the refusal must not depend on what was remembered.
            if next.bits() < MAX_BITS { Ok(next) } else { afresh() }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tests::word;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]
        #[test]
        fn the_shortcuts_for_long_numbers_change_nothing(words in [word(), word(), word(), word()], near in 0..90i64) {
            use Operator::*;
            let long = |high: i64, low: i64| (BigInt::from(high) << 64u8) + low;
            let [left, right] = [long(words[0], words[1]), long(words[2] % 2, words[3])];
            for (left, right) in [(&left, &right), (&right, &left), (&left, &left), (&left, &2.into())] {
                for operator in [Add, Subtract, Multiply, Divide, Remainder] {
                    let wanted = on_bigints(operator, left, right).map(Value::from);
                    prop_assert_eq!(&operate(operator, &left.clone().into(), &right.clone().into()), &wanted);
                    prop_assert_eq!(&operate_in_place(operator, left.clone().into(), &right.clone().into()), &wanted);
                }
            }
            for base in [words[0] % 7, words[1]] {
                prop_assert_eq!(operate(Power, &base.into(), &near.into()), Ok(BigInt::from(base).pow(near as u32).into()));
            }
        }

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
