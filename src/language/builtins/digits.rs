//! Functions of a number's digits.

use super::entry::Takes::{Number, Numbers};
use super::entry::{Applied, Arguments, Builtin, Gives, function, naturals};
use super::role::Role;
use crate::arith;
use crate::language::arithmetic::{MAX_BITS, Operator, fitting, operate, power};
use crate::language::value::{MAX_ENTRIES, Value, too_long};
use crate::language::word_lists::WordLists;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use std::iter;

pub fn functions() -> Vec<Builtin> {
    vec![
        function("digitsum", &[("n", Number), ("base", Number)], Gives::Number, summed)
            .with_role(Role::DigitSum)
            .with_help("The sum of the digits. The base is 10 if it is left out")
            .with_words(|words, _| match naturals(words)? {
                [n, 10] => Some(decimal_digit_sum(n) as i64),
                [n, 2] => Some(n.count_ones().into()),
                [n, base @ (3..)] => Some(digit_sum(n, base) as i64),
                _ => None,
            }),
        function("digitcount", &[("n", Number), ("base", Number)], Gives::Number, counted)
            .with_help("How many digits a number has. The base is 10 if it is left out")
            .with_words(|words, _| {
                naturals(words).and_then(|[n, base]| word_digit_count(n, base)).map(|count| count as i64)
            }),
        function("digit", &[("n", Number), ("base", Number), ("place", Number)], Gives::Number, |given| {
            Ok(from_the_right(given)?.into_iter().nth(given.count(2, "the place")?).unwrap_or(Value::Word(0)))
        })
        .with_role(Role::Digit)
        .with_help("One digit. Places count from 0 at the right")
        .with_words(|words, _| {
            let [n, base @ (2..), place @ ..64] = naturals(words)? else { return None };
            Some((n / base.checked_pow(place as u32)? % base) as i64)
        }),
        function("reverse", &[("n", Number), ("base", Number)], Gives::Number, |given| {
            from_digits(&from_the_right(given)?, given)
        })
        .with_help("A number written backwards. The base is 10 if it is left out")
        .with_role(Role::ReverseDigits)
        .not_in_stored_files()
        .with_words(|words, _| {
            naturals(words).and_then(|[n, base]| word_reversed(n, base, word_digit_count(n, base)?))
        }),
        function("reverse", &[("n", Number), ("base", Number), ("length", Number)], Gives::Number, reversed)
            .with_help("A number padded with zeros to a length, and written backwards")
            .with_words(|words, _| naturals(words).and_then(|[n, base, length]| word_reversed(n, base, length))),
        function("digits", &[("n", Number), ("base", Number)], Gives::Numbers, |given| {
            Ok(Value::list(from_the_right(given)?.into_iter().rev())?)
        })
        .with_help("The digits, highest first. The base is 10 if it is left out")
        .with_words(|words, lists| {
            naturals(words).and_then(|[n, base]| word_digits(n, base, word_digit_count(n, base)?, lists))
        }),
        function("digits", &[("n", Number), ("base", Number), ("length", Number)], Gives::Numbers, |given| {
            let (digits, zeros) = padded(given)?;
            let zeros = zeros.to_usize().filter(|&zeros| zeros < MAX_ENTRIES).ok_or_else(too_long)?;
            Ok(Value::list(iter::repeat_n(Value::Word(0), zeros).chain(digits.into_iter().rev()))?)
        })
        .with_role(Role::PaddedDigits)
        .with_help("The digits, padded with zeros to a length")
        .with_words(|words, lists| naturals(words).and_then(|[n, base, length]| word_digits(n, base, length, lists))),
        function("number", &[("digits", Numbers), ("base", Number)], Gives::Number, |given| {
            from_digits(given.entries(0)?, given)
        })
        .with_help("The number that has these digits. The base is 10 if it is left out")
        .with_words(|words, lists| {
            let &[digits, base @ (2..)] = words else { return None };
            lists.get(digits).iter().try_fold(0i64, |number, &digit| number.checked_mul(base)?.checked_add(digit))
        }),
    ]
}

/// The digits of the first argument in the second, lowest place first. 0 has one.
fn from_the_right(given: Arguments) -> Result<Vec<Value>, String> {
    let mut rest = given.at_least(0, 0, "a number with digits")?;
    let base = given.at_least(1, 2, "the base")?;
    if let Some(base @ ..=256) = base.to_u32() {
        return Ok(rest.to_radix_le(base).into_iter().map(Value::from).collect());
    }
    let mut digits = Vec::new();
    while digits.is_empty() || !rest.is_zero() {
        let (higher, digit) = rest.div_rem(&base);
        digits.push(digit.into());
        rest = higher;
    }
    Ok(digits)
}

/// The number with these digits, highest first, in the base that the second argument gives. Any integer may be a digit.
fn from_digits(digits: &[Value], given: Arguments) -> Applied {
    let base = BigInt::from(given.at_least(1, 2, "the base")?);
    if let Some(base @ ..=256) = base.to_u32()
        && (digits.len() as u64) < MAX_BITS
        && let Some(bytes) = digits.iter().map(|digit| digit.word()?.try_into().ok()).collect::<Option<Vec<u8>>>()
        && let Some(number) = BigUint::from_radix_be(&bytes, base)
    {
        return Ok(fitting(number.into())?.into());
    }
    let mut number = BigInt::ZERO;
    for digit in digits {
        number = fitting(number * &base + &*digit.integer()?)?;
    }
    Ok(number.into())
}

fn counted(given: Arguments) -> Applied {
    if let [Value::Big(number), Value::Word(base @ 2..)] = given.values
        && number.is_positive()
        && let Some(count) = arith::digit_count(number.magnitude(), *base as u64)
    {
        return Ok(Value::Word(count as i64));
    }
    Ok(from_the_right(given)?.len().into())
}

fn summed(given: Arguments) -> Applied {
    let number = given.natural(0, "a number with digits")?;
    Ok(match given.values[1] {
        Value::Word(base @ 2..=0xffff_ffff) => {
            let base = base as u64;
            // Each of these holds as many digits as fit a word.
            let groups = arith::digits(&number, base.pow(u64::MAX.ilog(base))).into_iter();
            let sums = groups.map(|group| if base == 10 { decimal_digit_sum(group) } else { digit_sum(group, base) });
            Value::Word(sums.sum::<u64>() as i64)
        }
        _ => {
            from_the_right(given)?.iter().try_fold(Value::Word(0), |sum, digit| operate(Operator::Add, &sum, digit))?
        }
    })
}

/// The digits from the right with none for 0, and how many zeros fill the length that the third argument gives.
fn padded(given: Arguments) -> Result<(Vec<Value>, BigUint), String> {
    let mut digits = from_the_right(given)?;
    digits.pop_if(|highest| *highest == Value::Word(0));
    let length = given.at_least(2, 0, "the length")?;
    if length < digits.len().into() {
        let [number, base] = [0, 1].map(|place| given.values[place].brief());
        return Err(format!("{number} has more than {length} digits in base {base}"));
    }
    let zeros = length - digits.len();
    Ok((digits, zeros))
}

fn reversed(given: Arguments) -> Applied {
    let (digits, zeros) = padded(given)?;
    let base = given.integer(1)?;
    let reversed = from_digits(&digits, given)?.integer()?.into_owned();
    Ok(if reversed.is_zero() { reversed } else { fitting(reversed * power(&base, &zeros.into())?)? }.into())
}

#[inline(always)]
fn word_reversed(n: u64, base: u64, length: u64) -> Option<i64> {
    #[inline(always)]
    fn reversed(mut n: u64, base: u64, length: u64) -> Option<i64> {
        let mut reversed = 0u64;
        for _ in 0..length {
            reversed = reversed.checked_mul(base)?.checked_add(n % base)?;
            n /= base;
        }
        reversed.try_into().ok().filter(|_| n == 0)
    }
    match (base, length) {
        (..2, _) | (_, 64..) => None,
        (10, _) => reversed(n, 10, length),
        _ => reversed(n, base, length),
    }
}

fn word_digit_count(n: u64, base: u64) -> Option<u64> {
    let highest_place = if base == 10 { n.max(1).ilog10() } else { n.max(1).checked_ilog(base)? };
    Some(u64::from(highest_place) + 1)
}

#[inline(always)]
fn word_digits(n: u64, base: u64, length: u64, lists: &mut WordLists) -> Option<i64> {
    #[inline(always)]
    fn fill(digits: &mut [i64], mut n: u64, base: u64) -> u64 {
        for digit in digits.iter_mut().rev() {
            *digit = (n % base) as i64;
            n /= base;
        }
        n
    }
    let list = lists.add(iter::repeat_n(0, usize::try_from(length).ok()?))?;
    // A divisor that the compiler can see becomes a multiplication.
    let left_over = match base {
        ..2 => return None,
        10 => fill(lists.get_mut(list), n, 10),
        _ => fill(lists.get_mut(list), n, base),
    };
    (left_over == 0).then_some(list)
}

/// Four digits at a time, from a table.
#[inline(always)]
fn decimal_digit_sum(mut n: u64) -> u64 {
    static SUMS: [u8; 10_000] = {
        let mut sums = [0; 10_000];
        let mut n = 0;
        while n < sums.len() {
            sums[n] = digit_sum(n as u64, 10) as u8;
            n += 1;
        }
        sums
    };
    let mut sum = 0;
    while n >= 10_000 {
        sum += u64::from(SUMS[(n % 10_000) as usize]);
        n /= 10_000;
    }
    sum + u64::from(SUMS[n as usize])
}

const fn digit_sum(mut n: u64, base: u64) -> u64 {
    let mut sum = 0;
    while n > 0 {
        sum += n % base;
        n /= base;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]
        #[test]
        fn the_table_gives_the_digit_sum(n: u64, shift in 0..64) {
            prop_assert_eq!(decimal_digit_sum(n >> shift), digit_sum(n >> shift, 10));
        }
    }
}
