//! Functions of lists.

use super::entry::Takes::{Entry, List, Number, Rationals};
use super::entry::{Applied, Arguments, Builtin, Gives, function};
use super::role::Role;
use crate::language::arithmetic::{Operator, operate};
use crate::language::members::Members;
use crate::language::value::Value;
use std::collections::HashSet;

/// Up to this length, comparing with each earlier entry beats hashing.
const SHORT: usize = 64;

pub const OPEN_RANGE: &str =
    "this range needs an end, as in `1..100`; only `first` and `exists` can do without, and not in a theorem";

pub fn functions() -> Vec<Builtin> {
    vec![
        function("..", &[], Gives::Number, |_| Err(OPEN_RANGE.to_owned().into())).with_role(Role::Endless),
        function("length", &[("xs", List)], Gives::Number, |given| Ok(given.entries(0)?.len().into()))
            .with_help("How many entries a list has")
            .with_role(Role::Length)
            .with_words(|words, lists| Some(lists.get(words[0]).len() as i64)),
        function("first", &[("xs", List)], Gives::Entry, |given| some(given.entries(0)?.first(), "first"))
            .with_help("The first entry of a list")
            .with_role(Role::First)
            .with_words(|words, lists| lists.get(words[0]).first().copied()),
        function("last", &[("xs", List)], Gives::Entry, |given| some(given.entries(0)?.last(), "last"))
            .with_help("The last entry of a list")
            .with_role(Role::Last)
            .with_words(|words, lists| lists.get(words[0]).last().copied()),
        function("min", &[("xs", Rationals)], Gives::OneOfThem, |given| some(numbers(given)?.iter().min(), "least"))
            .with_help("The least entry of a list")
            .with_role(Role::Least)
            .with_words(|words, lists| lists.get(words[0]).iter().copied().min()),
        function("max", &[("xs", Rationals)], Gives::OneOfThem, |given| some(numbers(given)?.iter().max(), "greatest"))
            .with_help("The greatest entry of a list")
            .with_role(Role::Greatest)
            .with_words(|words, lists| lists.get(words[0]).iter().copied().max()),
        function("sum", &[("xs", Rationals)], Gives::Arithmetic, |given| folded(given, Operator::Add, 0))
            .with_help("The entries of a list, added up")
            .with_role(Role::Sum)
            .with_words(|words, lists| lists.get(words[0]).iter().copied().try_fold(0, i64::checked_add)),
        function("product", &[("xs", Rationals)], Gives::Arithmetic, |given| folded(given, Operator::Multiply, 1))
            .with_help("The entries of a list, multiplied")
            .with_role(Role::Product)
            .with_words(|words, lists| lists.get(words[0]).iter().copied().try_fold(1, i64::checked_mul)),
        function("reverse", &[("xs", List)], Gives::Same, |given| {
            Ok(Value::list(given.entries(0)?.iter().rev().cloned())?)
        })
        .with_help("A list in the opposite order")
        .with_role(Role::Reverse)
        .with_words(|words, lists| lists.changed(words[0], <[i64]>::reverse)),
        function("sort", &[("xs", List)], Gives::Same, |given| {
            let mut entries = given.entries(0)?.to_vec();
            entries.sort();
            Ok(Value::list(entries)?)
        })
        .with_help("A list in ascending order")
        .with_role(Role::Sort)
        .with_words(|words, lists| lists.changed(words[0], <[i64]>::sort_unstable)),
        function("distinct", &[("xs", List)], Gives::Same, |given| {
            let mut seen = HashSet::new();
            Ok(Value::list(given.entries(0)?.iter().filter(|&entry| seen.insert(entry)).cloned())?)
        })
        .with_help("A list without its repeats")
        .with_role(Role::Distinct)
        .with_words(|words, lists| {
            let mark = lists.mark();
            let mut seen = HashSet::new();
            for place in 0..lists.get(words[0]).len() {
                let entries = lists.get(words[0]);
                let entry = entries[place];
                let is_new =
                    if entries.len() <= SHORT { !entries[..place].contains(&entry) } else { seen.insert(entry) };
                if is_new {
                    lists.push(entry);
                }
            }
            lists.since(mark)
        }),
        function("position", &[("x", Entry), ("xs", List)], Gives::Number, |given| {
            let above = given.entries(1)?.iter().position(|entry| *entry == given.values[0]);
            let absent = || format!("{} is not in {}", given.values[0].brief(), given.values[1].brief());
            Ok((above.ok_or_else(absent)? + 1).into())
        })
        .with_help("Where x first lies in a list, counted from 1")
        .with_role(Role::Position)
        .with_words(|words, lists| Some(lists.get(words[1]).iter().position(|&entry| entry == words[0])? as i64 + 1)),
        function("scrambles", &[("xs", List)], Gives::ListOfSame, |given| {
            Ok(Members::scrambles(&given.values[0])?.listed()?)
        })
        .with_help("Every different order of a list")
        .with_role(Role::Scrambles),
        function("subsets", &[("xs", List), ("k", Number)], Gives::ListOfSame, |given| {
            Ok(Members::subsets(&given.values[0], &given.values[1])?.listed()?)
        })
        .with_help("Every choice of k entries of a list")
        .with_role(Role::Subsets),
    ]
}

fn some(entry: Option<&Value>, which: &str) -> Applied {
    Ok(entry.cloned().ok_or_else(|| format!("the list is empty, so it has no {which} entry"))?)
}

fn numbers<'a>(given: Arguments<'a>) -> Result<&'a [Value], String> {
    let entries = given.entries(0)?;
    entries.iter().try_for_each(|entry| entry.number().map(drop)).map(|()| entries)
}

fn folded(given: Arguments, operator: Operator, start: i64) -> Applied {
    let mut so_far = Value::Word(start);
    for entry in numbers(given)? {
        if so_far.weight() > 1 {
            given.budget().check()?;
        }
        so_far = operate(operator, &so_far, entry)?;
    }
    Ok(so_far)
}
