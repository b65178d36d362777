//! Functions of whole numbers.

use super::entry::{Applied, Arguments, Builtin, CallError, Gives, Takes::Number, function, naturals};
use super::role::Role;
use crate::arith::{self, batch, signed_gcd, word};
use crate::language::arithmetic::fitting;
use crate::words::brief;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

pub fn functions() -> Vec<Builtin> {
    vec![
        function("gcd", &[("a", Number), ("b", Number)], Gives::Number, |given| folded(given, signed_gcd))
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
            Ok(arith::square_root(&*given.natural(0, "a number with a square root")?).into())
        })
        .with_help("The square root, rounded down")
        .with_words(|words, _| words[0].checked_isqrt()),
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
    ]
}

fn folded(given: Arguments, combine: fn(&BigInt, &BigInt) -> BigInt) -> Applied {
    let mut so_far = fitting(combine(&*given.integer(0)?, &*given.integer(1)?))?;
    for next in &given.values[2..] {
        given.budget().check()?;
        so_far = fitting(combine(&so_far, &*next.integer()?))?;
    }
    Ok(so_far.into())
}

fn lcm(a: &BigInt, b: &BigInt) -> BigInt {
    if a.is_zero() { BigInt::ZERO } else { (b / signed_gcd(a, b) * a).abs() }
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
    Ok(arith::power(&base, exponent.magnitude(), &modulus, given.budget())?.into())
}

fn order(given: Arguments) -> Applied {
    let (base, modulus) = residue(given, 1)?;
    if !arith::gcd(&base, &modulus).is_one() {
        return Err(shares_a_factor(given, "order", &modulus));
    }
    Ok(arith::order::order(&base, &modulus, given.budget(), &|_| ()).map_err(|_| CallError::OutOfTime)?.value().into())
}

/// A column, if none of its words is below `least`.
fn at_least(least: i64, column: &[i64]) -> Option<Vec<u64>> {
    let lowest = column.iter().fold(i64::MAX, |lowest, &word| lowest.min(word));
    (lowest >= least).then(|| column.iter().map(|&word| word as u64).collect())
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
