//! What follows a trick's verdict, in words.

use super::outcome::{Assignment, case_words};
use super::run::Options;
use crate::language::likelihood::{Likelihood, Share};
use crate::language::value::Value;
use crate::tricks::findings::{Findings, Upset};
use crate::tricks::prepared::Prepared;
use crate::words::{brief, commas, count, join, list};

/// The most stretches of values that a sentence lists for one group of cases, and the most groups.
const MOST_STRETCHES: usize = 12;
const MOST_GROUPS: usize = 6;

pub fn one_case(findings: &Findings, prepared: &Prepared, options: &Options) -> String {
    let sample =
        options.sample.map(|times| format!("{} at random (seed {})", count(times, "performance"), options.seed));
    match (&findings.upset, &findings.success, sample) {
        (Some(Upset::Ambiguous { .. }), ..) => "as the performer cannot always tell".to_owned(),
        (Some(_), Likelihood::Sampled(share), Some(sample)) => {
            let [low, high] = interval(share);
            let estimate = if share.seen == 0 { "0%".to_owned() } else { percent(share.estimate()) };
            format!(
                "as it works in {} of {sample}: {estimate}, with a 95% interval of {low} to {high}",
                commas(share.seen)
            )
        }
        (Some(_), Likelihood::Exact(chance), _) if chance.to_string() == "0" => "as it never works".to_owned(),
        (Some(_), Likelihood::Exact(chance), _) => {
            let fraction = join(chance.to_string().split('/').map(shortened), "/");
            format!("as it works with a chance of {fraction} ({})", percent(chance.to_f64()))
        }
        (Some(_), ..) => "as it does not always work".to_owned(),
        (None, Likelihood::Sampled(share), Some(sample)) => {
            let [low, high] = interval(share);
            format!("in {sample}, and all worked. That is no proof: the 95% interval for its chance is {low} to {high}")
        }
        (None, _, Some(sample)) => format!("in {sample}, and the performer could always tell. That is no proof"),
        (None, _, None) => {
            let always =
                if prepared.first_deduce.is_some() { "the performer can always tell" } else { "it always works" };
            match &findings.ways {
                Some(ways) if *ways == 1u8.into() => "in its one performance, as nothing is left to chance".to_owned(),
                Some(ways) => format!("in all {} ways: {always}", brief(ways)),
                None => format!("for any number of repeats: {always}"),
            }
        }
    }
}

/// Digits with no commas, which would be hard to read in a fraction.
fn shortened(digits: &str) -> String {
    if digits.len() > 70 { brief(digits) } else { digits.to_owned() }
}

/// With enough places that only a certainty reads as 100%, and only an impossibility as 0%.
fn percent(share: f64) -> String {
    let nearest_end = share.min(1.0 - share);
    match (-nearest_end.log10()).ceil() {
        places if places <= 10.0 => format!("{:.*}%", (places as usize).max(2), 100.0 * share),
        _ if share < 0.5 => "very nearly 0%".to_owned(),
        _ => "very nearly 100%".to_owned(),
    }
}

fn interval(share: &Share) -> [String; 2] {
    let [low, high] = share.interval();
    let low = if share.seen == 0 { "0%".to_owned() } else { percent(low) };
    [low, if share.seen == share.tried { "100%".to_owned() } else { percent(high) }]
}

/// Each case comes with whether the trick works in it.
pub fn many_cases(outcomes: &[(Assignment, bool)], options: &Options) -> String {
    let failures = outcomes.iter().filter(|(_, works)| !works).count();
    let cases = count(outcomes.len(), "case");
    let sample = options.sample.map_or(String::new(), |times| {
        format!(", with {} at random in each (seed {})", count(times, "performance"), options.seed)
    });
    let verb = if options.sample.is_some() { "No failure was seen" } else { "It works" };
    match failures {
        0 if outcomes[0].0.len() > 1 => {
            format!("in {cases}{sample}. {verb} in {}", if options.sample.is_some() { "any" } else { "them all" })
        }
        0 => format!("in {cases}{sample}. {verb} {}", where_it_works(outcomes)),
        _ if failures == outcomes.len() => format!("in {cases}{sample}. There is none in which it always works"),
        _ => format!("in {} of {cases}{sample}. {verb} {}", commas(failures), where_it_works(outcomes)),
    }
}

/// Such as `for 4 to 8 cards, and 13`. Cases that differ only in their last variable are told together.
fn where_it_works(outcomes: &[(Assignment, bool)]) -> String {
    let last = outcomes[0].0.len() - 1;
    let group = |cases: &[(Assignment, bool)]| {
        let working = Vec::from_iter(cases.iter().filter(|(_, works)| *works).map(|(case, _)| &case[last].1));
        let (case, _) = &cases[0];
        let with = if last == 0 { String::new() } else { format!("with {} ", case_words(&case[..last].to_vec())) };
        (!working.is_empty()).then(|| format!("{with}for {}", named(stretches(&working), &case[last].0)))
    };
    let groups = outcomes.chunk_by(|(case, _), (next, _)| case[..last] == next[..last]);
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

pub fn outgrown(options: &Options) -> String {
    let limit = format!("the limit of {} MB of memory", commas(options.memory));
    match options.sample {
        Some(_) => {
            format!("the values seen here outgrew {limit}. Report less, take a smaller --sample, or raise --memory")
        }
        None => format!(
            "the states of this trick outgrew {limit} here. Use fewer kinds of card, by asking only `red(…)` or \
             `suit(…)` of them; move cards that are done with to a packet that is never read; try it at random with \
             `--sample 1e6`; or raise --memory"
        ),
    }
}
