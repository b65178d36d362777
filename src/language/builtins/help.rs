//! A line of help for each function and stack, for an editor to offer.

use super::table::callable;
use crate::cards::stacks::STACKS;

/// One way to use a name that every file knows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Help {
    /// Such as `binomial`.
    pub name: &'static str,
    /// Such as `binomial(n, k)`.
    pub usage: String,
    /// What it gives, in one line with no full stop.
    pub meaning: String,
}

/// The functions that the parser knows by their shape: a name, an example and its meaning.
pub const SHAPED: [(&str, &str, &str); 12] = [
    ("sum", "sum(i in 1..n, i^2)", "A term added up over a range or a list"),
    ("product", "product(i in 1..n, 2*i)", "A term multiplied over a range or a list"),
    ("min", "min(i in 1..n, n % i)", "The least value of a term over a range or a list"),
    ("max", "max(i in 1..n, n % i)", "The greatest value of a term over a range or a list"),
    ("count", "count(i in 1..n, isprime(i))", "How many pass a test"),
    ("all", "all(i in 1..n, i^2 >= i)", "Whether every one passes a test"),
    ("exists", "exists(i in 1..n, i^2 = n)", "Whether at least one passes a test"),
    ("first", "first(i in 1..n, i^2 >= n)", "The first that passes a test"),
    ("orbit", "orbit(x = 1, 2*x % 51)", "The list of a start, the next value, and so on until one comes again"),
    ("card", "card(\"AS\")", "A card, by its name"),
    ("cards", "cards(\"AS 10H\")", "A list of cards, by their names"),
    ("letters", "letters(\"mint chip\")", "How many letters some words have"),
];

/// Every built-in function and stack. A name that can be used in several ways comes once for each.
pub fn help() -> Vec<Help> {
    let functions =
        callable().map(|builtin| Help { name: builtin.name, usage: builtin.usage(), meaning: builtin.help.clone() });
    let shaped = SHAPED.map(|(name, usage, meaning)| Help { name, usage: usage.into(), meaning: meaning.into() });
    let stacks = STACKS.iter().map(|stack| Help {
        name: stack.name,
        usage: stack.name.into(),
        meaning: "A stack of 52 cards, top card first".into(),
    });
    functions.chain(shaped).chain(stacks).collect()
}
