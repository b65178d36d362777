//! Factorials, binomials and Fibonacci numbers. Each starts from a recent value nearby, if there is one.

use super::entry::{Applied, Arguments, Builtin, Gives, Takes::Number, function, naturals};
use super::role::Role;
use crate::language::arithmetic::{MAX_BITS, fitting, too_large};
use crate::language::recent::Recent;
use crate::language::value::Value;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};
use std::f64::consts::{E, LN_2};

thread_local! {
    static FACTORIALS: Recent = const { Recent::new() };
    static BINOMIALS: Recent = const { Recent::new() };
    static FIBONACCIS: Recent = const { Recent::new() };
}

pub fn functions() -> Vec<Builtin> {
    vec![
        function("!", &[("n", Number)], Gives::Number, factorial)
            .with_help("The product of 1 to n")
            .with_role(Role::Factorial)
            .with_words(|words, _| (0..=20).contains(&words[0]).then(|| (1..=words[0]).product())),
        function("binomial", &[("n", Number), ("k", Number)], Gives::Number, binomial)
            .with_help("The number of ways to choose k things from n")
            .with_words(|words, _| {
                let [n, k] = naturals(words)?;
                (1..=k.min(n.checked_sub(k)?))
                    .try_fold(1i64, |ways, i| Some(ways.checked_mul((n - i + 1) as i64)? / i as i64))
            }),
        function("fibonacci", &[("n", Number)], Gives::Number, fibonacci)
            .with_help("The n-th of 1, 1, 2, 3, 5, 8, …")
            .not_in_stored_files()
            .with_words(|words, _| {
                let n @ 1..=92 = words[0] else { return None };
                Some((1..n).fold((0, 1), |(before, last), _| (last, before + last)).1)
            }),
    ]
}

fn within_limit(bits: f64) -> Result<(), String> {
    if bits > MAX_BITS as f64 { Err(too_large(bits)) } else { Ok(()) }
}

/// The product of the numbers above `low`, up to `high`. Halving the range keeps the factors of one size.
fn product(low: i64, high: i64) -> BigInt {
    if high - low > 16 {
        let middle = low.midpoint(high);
        return product(low, middle) * product(middle, high);
    }
    (low..high).fold(BigInt::one(), |product, below| product * (below + 1))
}

/// A number times `new!/old!` for each pair, where that comes to a whole number.
fn rescaled(number: &BigInt, pairs: &[(i64, i64)]) -> BigInt {
    let above: BigInt = pairs.iter().map(|&(old, new)| product(old, new)).product();
    let below: BigInt = pairs.iter().map(|&(old, new)| product(new, old)).product();
    if below.is_one() { number * above } else { number * above / below }
}

fn factorial(given: Arguments) -> Applied {
    let n = given.at_least(0, 0, "the number before `!`")?.to_f64().unwrap_or(f64::MAX);
    within_limit(n * (n / E).log2())?;
    let n = n as i64;
    Ok(FACTORIALS.with(|recent| {
        recent.or_find([n, 0], || {
            fitting(match recent.nearest(|[old, _]| (old <= n + n / 8).then(|| old.abs_diff(n))) {
                Some(([old, _], known)) => rescaled(&known, &[(old, n)]),
                None => product(0, n),
            })
        })
    })?)
}

fn binomial(given: Arguments) -> Applied {
    let n = BigInt::from(given.at_least(0, 0, "the number to choose from")?);
    let k = given.integer(1)?.into_owned().min(&n - &*given.integer(1)?);
    if k.is_negative() {
        return Ok(Value::Word(0));
    } else if let (Some(n), Some(k @ 1..)) = (n.to_i64(), k.to_i64()) {
        return Ok(binomial_of_words(n, k)?);
    }
    let mut ways = BigInt::one();
    // There are at least 2^taken ways, so a long run soon passes the limit on size.
    for taken in 1..=k.to_i64().unwrap_or(i64::MAX) {
        given.budget().check()?;
        ways = fitting(ways * (&n - taken + 1) / taken)?;
    }
    Ok(ways.into())
}

/// For k from 1 to half of n.
fn binomial_of_words(n: i64, k: i64) -> Result<Value, String> {
    let share = k as f64 / n as f64;
    // By the entropy bound, which is too high by less than the bits of n + 1.
    within_limit(-(k as f64 * share.ln() + (n - k) as f64 * (-share).ln_1p()) / LN_2 - 64.0)?;
    let distance = |[old_n, old_k]: [i64; 2]| {
        Some(old_n.abs_diff(n) + old_k.abs_diff(k)).filter(|&distance| distance <= k as u64 / 4)
    };
    BINOMIALS.with(|recent| {
        recent.or_find([n, k], || {
            fitting(match recent.nearest(distance) {
                Some(([old_n, old_k], known)) => rescaled(&known, &[(old_n, n), (k, old_k), (n - k, old_n - old_k)]),
                None => product(n - k, n) / product(0, k),
            })
        })
    })
}

fn fibonacci(given: Arguments) -> Applied {
    const BITS_A_TERM: f64 = 0.694_241_9;
    let index = given.integer(0)?;
    within_limit(index.abs().to_f64().unwrap_or(f64::MAX) * BITS_A_TERM - 2.0)?;
    let n = index.abs().to_i64().unwrap_or_default();
    let value = FIBONACCIS.with(|recent| {
        recent.or_find([n, 0], || {
            fitting(match (recent.get([n - 2, 0]), recent.get([n - 1, 0])) {
                (Some(before), Some(last)) => &*before + &*last,
                _ => fibonacci_pair(n).0,
            })
        })
    })?;
    Ok(if index.is_negative() && index.is_even() { (-&*value.integer()?).into() } else { value })
}

/// F(n) and F(n + 1), by doubling.
fn fibonacci_pair(n: i64) -> (BigInt, BigInt) {
    if n == 0 {
        return (BigInt::ZERO, BigInt::one());
    }
    let (low, high) = fibonacci_pair(n / 2);
    let even = &low * (&high * 2u8 - &low);
    let odd = &low * &low + &high * &high;
    if n % 2 == 0 { (even, odd) } else { (odd.clone(), even + odd) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sweep::Budget;
    use proptest::prelude::*;

    fn of(function: fn(Arguments) -> Applied, words: &[i64]) -> Option<Value> {
        let values: Vec<Value> = words.iter().map(|&word| word.into()).collect();
        function(Arguments { values: &values, budget: &|| Budget::UNLIMITED }).ok()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(40))]
        #[test]
        fn a_value_is_the_same_after_any_neighbours(mut n in 70..200i64, mut k in 0..200i64, steps in prop::collection::vec((-2..4i64, -3..4i64), 20)) {
            let plain = |n: i64| (1..=n).map(BigInt::from).product::<BigInt>();
            for (along, across) in steps {
                n += along;
                k += across;
                let ways = if (0..=n).contains(&k) { plain(n) / plain(k) / plain(n - k) } else { BigInt::ZERO };
                let term = (0..n).fold((BigInt::ZERO, BigInt::one()), |(low, high), _| (high.clone(), low + high)).0;
                prop_assert_eq!(of(factorial, &[n]), Some(plain(n).into()));
                prop_assert_eq!(of(binomial, &[n, k]), Some(ways.into()));
                prop_assert_eq!(of(fibonacci, &[n]), Some(term.into()));
            }
        }
    }
}
