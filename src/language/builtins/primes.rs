//! Primes, and the functions that follow from a number's prime factors.

use super::entry::{Applied, Arguments, Builtin, CallError, Gives, Takes::Number, function};
use crate::arith::{batch, factor, primes, word};
use crate::language::arithmetic::{fitting, negative_exponent, power};
use crate::language::value::{MAX_ENTRIES, Value, too_long};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

pub fn functions() -> Vec<Builtin> {
    vec![
        function("isprime", &[("n", Number)], Gives::Condition, |given| {
            let number = given.integer(0)?;
            Ok((number.is_positive() && primes::is_prime(number.magnitude(), given.budget())?).into())
        })
        .with_help("Whether a number is prime")
        .with_words(|words, _| Some(u64::try_from(words[0]).is_ok_and(batch::is_prime).into()))
        .with_columns(are_prime),
        function("factors", &[("n", Number)], Gives::Numbers, |given| {
            let powers = prime_powers(given)?.into_iter();
            Ok(Value::list(
                powers.flat_map(|(prime, exponent)| std::iter::repeat_n(Value::from(prime), exponent as usize)),
            )?)
        })
        .with_help("The prime factors, ascending, with repeats")
        .with_words(|words, lists| lists.add(word_factors(words[0])?)),
        function("divisors", &[("n", Number)], Gives::Numbers, divisors)
            .with_help("All the divisors, ascending")
            .with_words(|words, lists| {
                let mut divisors = vec![1];
                for alike in word_factors(words[0])?.chunk_by(i64::eq) {
                    let earlier = divisors.len();
                    (0..earlier * alike.len()).for_each(|place| divisors.push(divisors[place] * alike[0]));
                }
                divisors.sort_unstable();
                lists.add(divisors)
            }),
        function("nextprime", &[("n", Number)], Gives::Number, next_prime)
            .with_help("The least prime that is at least n")
            .not_in_stored_files()
            .with_words(|words, _| (words[0].max(2)..i64::MAX).find(|&next| batch::is_prime(next as u64))),
        function("eulerphi", &[("n", Number)], Gives::Number, |given| {
            let powers = prime_powers(given)?.into_iter();
            Ok(powers.map(|(prime, exponent)| prime.pow(exponent - 1) * (prime - 1u8)).product::<BigUint>().into())
        })
        .with_help("How many of 1 to n share no factor with n")
        .not_in_stored_files()
        .with_words(|words, _| multiplicative(words[0], |prime, exponent| Some(prime.pow(exponent - 1) * (prime - 1)))),
        function("sigma", &[("n", Number)], Gives::Number, |given| divisor_sum(given, &BigInt::one()))
            .with_help("The sum of the divisors")
            .not_in_stored_files()
            .with_words(|words, _| word_divisor_sum(words[0], 1)),
        function("sigma", &[("n", Number), ("k", Number)], Gives::Number, |given| {
            divisor_sum(given, &*given.integer(1)?)
        })
        .with_help("The sum of the k-th powers of the divisors")
        .not_in_stored_files()
        .with_words(|words, _| word_divisor_sum(words[0], words[1].try_into().ok()?)),
        function("moebius", &[("n", Number)], Gives::Number, |given| {
            Ok(prime_powers(given)?.into_values().map(|exponent| -i64::from(exponent == 1)).product::<i64>().into())
        })
        .with_help("0 if a prime divides n twice, and otherwise 1 or -1 for an even or odd number of primes")
        .not_in_stored_files()
        .with_words(|words, _| multiplicative(words[0], |_, exponent| Some(-i64::from(exponent == 1)))),
    ]
}

fn next_prime(given: Arguments) -> Applied {
    let mut next = given.integer(0)?.into_owned().max(2.into());
    while !primes::is_prime(next.magnitude(), given.budget())? {
        given.budget().check()?;
        next += 1 + u8::from(next.bit(0));
    }
    Ok(fitting(next)?.into())
}

fn divisor_sum(given: Arguments, k: &BigInt) -> Applied {
    if k.is_negative() {
        return Err(negative_exponent(k).into());
    }
    let mut total = BigInt::one();
    for (prime, exponent) in prime_powers(given)? {
        let ratio = power(&prime.into(), k)?;
        total = fitting(total * (0..exponent).try_fold(BigInt::one(), |sum, _| fitting(sum * &ratio + 1))?)?;
    }
    Ok(total.into())
}

fn word_divisor_sum(number: i64, k: u32) -> Option<i64> {
    multiplicative(number, |prime, exponent| {
        let ratio = prime.checked_pow(k)?;
        (0..exponent).try_fold(1i64, |sum, _| sum.checked_mul(ratio)?.checked_add(1))
    })
}

/// The product of a function of each prime in a number and its exponent.
fn multiplicative(number: i64, of_power: impl Fn(i64, u32) -> Option<i64>) -> Option<i64> {
    let primes = word_factors(number)?;
    primes
        .chunk_by(i64::eq)
        .try_fold(1i64, |product, alike| product.checked_mul(of_power(alike[0], alike.len() as u32)?))
}

fn prime_powers(given: Arguments) -> Result<factor::Factors, CallError> {
    Ok(factor::factors(&given.at_least(0, 1, "a number with factors")?, given.budget())?)
}

fn word_factors(number: i64) -> Option<Vec<i64>> {
    let mut primes: Vec<i64> = word::factors(u64::try_from(number).ok().filter(|&number| number > 0)?)
        .into_iter()
        .map(|prime| prime as i64)
        .collect();
    primes.sort_unstable();
    Some(primes)
}

fn divisors(given: Arguments) -> Applied {
    let powers = prime_powers(given)?;
    let count = powers.iter().fold(1usize, |count, (_, exponent)| count.saturating_mul(*exponent as usize + 1));
    if count.saturating_mul(given.values[0].weight()) > MAX_ENTRIES {
        return Err(too_long().into());
    }
    let mut divisors = vec![BigUint::one()];
    for (prime, exponent) in powers {
        given.budget().check()?;
        let earlier = divisors.len();
        (0..earlier * exponent as usize).for_each(|place| divisors.push(&divisors[place] * &prime));
    }
    divisors.sort();
    Ok(Value::list(divisors)?)
}

fn are_prime(columns: &[&[i64]], results: &mut [i64]) -> Option<()> {
    let numbers: Vec<u64> = columns[0].iter().map(|&word| word.max(0) as u64).collect();
    let mut truths = vec![false; results.len()];
    batch::are_prime(&numbers, &mut truths);
    results.iter_mut().zip(truths).for_each(|(result, truth)| *result = truth.into());
    Some(())
}
