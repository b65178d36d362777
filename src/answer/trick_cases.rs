//! Says in which cases of its `for` line a trick works.

use crate::checker::TrickCase;
use crate::language::assignment::case_words;
use crate::language::value::Value;
use crate::words::{commas, list};

/// The most stretches of values that a sentence lists for one group of cases, and the most groups.
const MOST_STRETCHES: usize = 12;
const MOST_GROUPS: usize = 6;

/// `counted` says how many cases there are.
pub fn summary(cases: &[TrickCase], counted: &str, is_sampled: bool) -> String {
    let verb = if is_sampled { "No failure was seen" } else { "It works" };
    match cases.iter().filter(|case| !case.works()).count() {
        0 if cases[0].leading.len() != 1 => {
            format!("in {counted}. {verb} in {}", if is_sampled { "any" } else { "them all" })
        }
        0 => format!("in {counted}. {verb} {}", where_it_works(cases)),
        failures if failures == cases.len() => format!("in {counted}. There is none in which it always works"),
        failures => format!("in {} of {counted}. {verb} {}", commas(failures), where_it_works(cases)),
    }
}

/// Such as `for 4 to 8 cards, and 13`. Cases that differ only in their last variable are told together.
fn where_it_works(cases: &[TrickCase]) -> String {
    let last = cases[0].leading.len() - 1;
    let group = |cases: &[TrickCase]| {
        let working = Vec::from_iter(cases.iter().filter(|case| case.works()).map(|case| &case.leading[last].1));
        let first = &cases[0].leading;
        let with = if last == 0 { String::new() } else { format!("with {} ", case_words(&first[..last])) };
        (!working.is_empty()).then(|| format!("{with}for {}", named(stretches(&working), &first[last].0)))
    };
    let groups = cases.chunk_by(|case, next| case.leading[..last] == next.leading[..last]);
    some_of(groups.filter_map(group).collect(), MOST_GROUPS, "; ")
}

/// A name such as `cards` is read as a plural noun, where that makes a sentence.
fn named(mut stretches: Vec<String>, name: &str) -> String {
    let is_plural = name.len() > 3 && name.ends_with('s') && !name.ends_with("ss") && stretches != ["1"];
    let has_steps = stretches.iter().any(|stretch| stretch.contains("steps"));
    let is_short = !has_steps && stretches.len() <= MOST_STRETCHES;
    match &mut stretches[0] {
        first if is_plural && first.contains(" in steps") => *first = first.replace(" in", &format!(" {name} in")),
        first if is_plural && first.contains(" to ") => *first = format!("{first} {name}"),
        _ if is_plural && is_short => {
            return format!("{} {name}", list(stretches, "and"));
        }
        first => *first = format!("{name} = {first}"),
    }
    some_of(stretches, MOST_STRETCHES, ", ")
}

/// Values in order, with each long run of equal steps as one stretch.
fn stretches(mut values: &[&Value]) -> Vec<String> {
    let step = |pair: &[&Value]| pair[1].word()?.checked_sub(pair[0].word()?);
    let mut stretches = Vec::new();
    while let [first, ..] = values {
        let first_step = values.get(..2).and_then(step).filter(|&step| step > 0);
        let steps = values.windows(2).take_while(|pair| first_step.is_some() && step(pair) == first_step).count();
        let span = format!("{} to {}", first.brief(), values[steps].brief());
        let (words, told) = match first_step {
            Some(1) if steps >= 2 => (span, steps + 1),
            Some(size) if steps >= 4 => (format!("{span} in steps of {size}"), steps + 1),
            _ => (first.brief(), 1),
        };
        stretches.push(words);
        values = &values[told..];
    }
    stretches
}

fn some_of(mut items: Vec<String>, most: usize, separator: &str) -> String {
    if items.len() > most {
        items.truncate(most);
        items.push("more, as the table shows".to_owned());
    }
    if let [_, .., last] = &mut items[..] {
        *last = format!("and {last}");
    }
    items.join(separator)
}
