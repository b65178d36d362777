//! Functions of whole numbers.

use super::entry::{Applied, Arguments, Builtin, CallError, Gives, Takes::Number, function, naturals};
use super::role::Role;
use crate::arith::{self, batch, factor, primes, word};
use crate::language::arithmetic::fitting;
use crate::language::value::{MAX_ENTRIES, Value, too_long};
use crate::words::brief;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub fn functions() -> Vec<Builtin> {
    vec![
        function("gcd", &[("a", Number), ("b", Number)], Gives::Number, |given| folded(given, |a, b| gcd(&a, b)))
            .with_help("The greatest common divisor")
            .or_more()
            .with_words(|words, _| words.iter().map(|word| word.unsigned_abs()).reduce(word::gcd)?.try_into().ok()),
        function("lcm", &[("a", Number), ("b", Number)], Gives::Number, |given| folded(given, lcm))
            .with_help("The least common multiple")
            .or_more()
            .with_words(|words, _| {
                let [a @ (1..), b] = naturals(words)? else { return None };
                (a / word::gcd(a, b)).checked_mul(b)?.try_into().ok()
            }),
        function("isqrt", &[("n", Number)], Gives::Number, |given| {
            Ok(given.at_least(0, 0, "a number with a square root")?.sqrt().into())
        })
        .with_help("The square root, rounded down")
        .with_words(|words, _| words[0].checked_isqrt()),
        function("isprime", &[("n", Number)], Gives::Condition, |given| {
            let number = given.integer(0)?;
            Ok((number.is_positive() && primes::is_prime(number.magnitude(), given.budget)?).into())
        })
        .with_help("Whether a number is prime")
        .with_words(|words, _| Some(u64::try_from(words[0]).is_ok_and(batch::is_prime).into()))
        .with_columns(are_prime),
        function("powmod", &[("a", Number), ("e", Number), ("m", Number)], Gives::Number, power_mod)
            .with_help("a to the power e, modulo m")
            .with_role(Role::PowerMod)
            .with_words(|words, _| {
                let [exponent, modulus @ (1..)] = naturals(&words[1..])? else { return None };
                Some(word::power_mod(words[0].rem_euclid(words[2]) as u64, exponent, modulus) as i64)
            })
            .with_columns(power_mods),
        function("order", &[("a", Number), ("m", Number)], Gives::Number, order)
            .with_help("The least k from 1 up for which a^k is 1 modulo m")
            .with_words(|words, _| {
                let [base, modulus @ (1..)] = naturals(words)? else { return None };
                Some(word::order(base, modulus)? as i64)
            })
            .with_columns(orders),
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

fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    arith::gcd(a.magnitude(), b.magnitude()).into()
}

fn folded(given: Arguments, combine: fn(BigInt, &BigInt) -> BigInt) -> Applied {
    let mut so_far = given.integer(0)?.into_owned();
    for next in &given.values[1..] {
        given.budget.check()?;
        so_far = fitting(combine(so_far, &*next.integer()?))?;
    }
    Ok(so_far.into())
}

fn lcm(a: BigInt, b: &BigInt) -> BigInt {
    if a.is_zero() { a } else { (b / gcd(&a, b) * a).abs() }
}

/// The first argument modulo another, and that modulus.
fn residue(given: Arguments, place: usize) -> Result<(BigUint, BigUint), String> {
    let modulus = given.at_least(place, 1, "the modulus")?;
    Ok((given.integer(0)?.mod_floor(&*given.integer(place)?).into_parts().1, modulus))
}

fn shares_a_factor(given: Arguments, lacks: &str, modulus: &BigUint) -> CallError {
    format!("{} has no {lacks} modulo {}: they share a factor", given.values[0].brief(), brief(modulus)).into()
}

fn power_mod(given: Arguments) -> Applied {
    let (mut base, modulus) = residue(given, 2)?;
    let exponent = given.integer(1)?;
    if exponent.is_negative() {
        base = base.modinv(&modulus).ok_or_else(|| shares_a_factor(given, "negative powers", &modulus))?;
    }
    Ok(arith::power(&base, exponent.magnitude(), &modulus, given.budget)?.into())
}

fn order(given: Arguments) -> Applied {
    let (base, modulus) = residue(given, 1)?;
    if !base.gcd(&modulus).is_one() {
        return Err(shares_a_factor(given, "order", &modulus));
    }
    Ok(arith::order::order(&base, &modulus, given.budget, &|_| ()).map_err(|_| CallError::OutOfTime)?.value().into())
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

/// A column, if none of its words is below `least`.
fn at_least(least: i64, column: &[i64]) -> Option<Vec<u64>> {
    let lowest = column.iter().fold(i64::MAX, |lowest, &word| lowest.min(word));
    (lowest >= least).then(|| column.iter().map(|&word| word as u64).collect())
}

fn are_prime(columns: &[&[i64]], results: &mut [i64]) -> Option<()> {
    let numbers: Vec<u64> = columns[0].iter().map(|&word| word.max(0) as u64).collect();
    let mut truths = vec![false; results.len()];
    batch::are_prime(&numbers, &mut truths);
    results.iter_mut().zip(truths).for_each(|(result, truth)| *result = truth.into());
    Some(())
}

fn power_mods(columns: &[&[i64]], results: &mut [i64]) -> Option<()> {
    let moduli = at_least(1, columns[2])?;
    let reduced =
        || columns[0].iter().zip(columns[2]).map(|(base, &modulus)| base.rem_euclid(modulus) as u64).collect();
    let mut powers = vec![0; results.len()];
    batch::power_mods(
        &at_least(0, columns[0]).unwrap_or_else(reduced),
        &at_least(0, columns[1])?,
        &moduli,
        &mut powers,
    );
    results.iter_mut().zip(powers).for_each(|(result, power)| *result = power as i64);
    Some(())
}

fn orders(columns: &[&[i64]], results: &mut [i64]) -> Option<()> {
    let bases = at_least(0, columns[0])?;
    let moduli = at_least(1, columns[1])?;
    let mut orders = vec![0; results.len()];
    if bases.iter().all(|&base| base == bases[0]) {
        batch::orders(bases[0], &moduli, &mut orders);
    } else {
        orders =
            bases.into_iter().zip(moduli).map(|(base, modulus)| word::order(base, modulus)).collect::<Option<_>>()?;
    }
    results.iter_mut().zip(&orders).for_each(|(result, &order)| *result = order as i64);
    (!orders.contains(&0)).then_some(())
}
