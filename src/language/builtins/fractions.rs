//! Functions that take fractions as well as whole numbers.

use super::entry::Takes::{Number, Rational};
use super::entry::{Applied, Arguments, Builtin, Gives, function};
use super::role::Role;
use crate::language::arithmetic::{Operator, exactly, operate};
use crate::language::value::Value;

pub fn functions() -> Vec<Builtin> {
    vec![
        function("fraction", &[("a", Rational), ("b", Rational)], Gives::Fraction, |given| {
            Ok(exactly(Operator::Divide, &given.values[0], &given.values[1])?)
        })
        .with_help("a divided by b, with nothing rounded")
        .not_in_stored_files()
        .with_role(Role::Fraction),
        function("^", &[("x", Rational), ("e", Number)], Gives::Fraction, |given| {
            Ok(exactly(Operator::Power, &given.values[0], &given.values[1])?)
        })
        .with_role(Role::ExactPower),
        function("numerator", &[("x", Rational)], Gives::Number, |given| {
            Ok(given.values[0].fraction()?.numerator().clone().into())
        })
        .with_help("The number above the line, in lowest terms")
        .not_in_stored_files(),
        function("denominator", &[("x", Rational)], Gives::Number, |given| {
            Ok(given.values[0].fraction()?.denominator().clone().into())
        })
        .with_help("The number below the line, in lowest terms")
        .not_in_stored_files(),
        function("floor", &[("x", Rational)], Gives::Number, |given| Ok(given.values[0].fraction()?.floor().into()))
            .with_help("A fraction, rounded down")
            .not_in_stored_files()
            .with_role(Role::Floor)
            .with_words(|words, _| Some(words[0])),
        function("abs", &[("x", Rational)], Gives::Arithmetic, |given| {
            let (number, zero) = (given.values[0].number()?, Value::Word(0));
            Ok(if *number < zero { operate(Operator::Subtract, &zero, number)? } else { number.clone() })
        })
        .with_help("A number without its sign")
        .with_role(Role::Abs)
        .with_words(|words, _| words[0].checked_abs()),
        function("min", &[("a", Rational), ("b", Rational)], Gives::OneOfThem, |given| extreme(given, Ord::min))
            .with_help("The least of some numbers")
            .with_role(Role::Min)
            .or_more()
            .with_words(|words, _| words.iter().copied().min()),
        function("max", &[("a", Rational), ("b", Rational)], Gives::OneOfThem, |given| extreme(given, Ord::max))
            .with_help("The greatest of some numbers")
            .with_role(Role::Max)
            .or_more()
            .with_words(|words, _| words.iter().copied().max()),
    ]
}

fn extreme<'a>(given: Arguments<'a>, keep: fn(&'a Value, &'a Value) -> &'a Value) -> Applied {
    let mut so_far = given.values[0].number()?;
    for next in &given.values[1..] {
        so_far = keep(so_far, next.number()?);
    }
    Ok(so_far.clone())
}
