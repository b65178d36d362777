//! Primes, and the functions that follow from a number's prime factors.

use super::entry::{Applied, Arguments, Builtin, CallError, Gives, Takes::Number, function};
use crate::arith::{batch, factor, primes, word};
use crate::language::value::{MAX_ENTRIES, Value, too_long};
use num_bigint::BigUint;
use num_traits::{One, Signed};

pub fn functions() -> Vec<Builtin> {
    vec![
        function("isprime", &[("n", Number)], Gives::Condition, |given| {
            let number = given.integer(0)?;
            Ok((number.is_positive() && primes::is_prime(number.magnitude(), given.budget)?).into())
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
    ]
}

fn prime_powers(given: Arguments) -> Result<factor::Factors, CallError> {
    Ok(factor::factors(&given.at_least(0, 1, "a number with factors")?, given.budget)?)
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
        given.budget.check()?;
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
