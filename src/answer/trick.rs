//! The words and JSON fields of a trick.

use super::checked::Checked;
use super::{claim, json, trick_cases};
use crate::checker::{Sample, TrickCase, TrickResult};
use crate::language::assignment::case_words;
use crate::language::fraction::Fraction;
use crate::language::likelihood::{Chance, Likelihood, Share, decimal};
use crate::language::value::Value;
use crate::sizes::Rule;
use crate::tricks::findings::Violation;
use crate::tricks::notation::Notation;
use crate::words::{about, commas, count, list};
use num_bigint::BigUint;
use num_traits::Signed;
use serde_json::{Value as Json, json};

pub fn describe(checked: &mut Checked, result: TrickResult) {
    if result.cases.is_empty() {
        checked.summary = summary(&result);
        return;
    }
    if let (Some(failing), Some(case)) = (result.first_failing(), &result.counterexample) {
        checked.set_counterexample(case);
        let place = match &failing.variables[..] {
            [] => "On".to_owned(),
            variables => format!("With {}, on", case_words(variables)),
        };
        let last = result.stories.first().and_then(|story| story.steps.last());
        checked.reason = last.map(|step| format!("{place} line {}: {}", step.line, step.words));
    }
    add_fields(checked, &result);
    checked.is_only_a_tally = result.is_only_a_tally();
    checked.chance = result.only_case().filter(|_| !checked.is_only_a_tally).map(|only| only.findings.success.clone());
    checked.summary = summary(&result) + &tally_notes(&result);
    result.rule.iter().for_each(|rule| add_rule(checked, rule));
    checked.aside = result.outcomes.filter(|_| result.counterexample.is_some());
    checked.stories = result.stories;
}

fn add_rule(checked: &mut Checked, rule: &Rule) {
    let standing = match rule.is_proved {
        true => "that is proved for all larger values too, while that it fails otherwise is only seen",
        false => "that is only seen in these cases, and not proved",
    };
    checked.summary += &format!(". As a rule, it works when {rule}: {standing}");
    checked.set("rule", json!({ "works_when": rule.to_string(), "proved": rule.is_proved }));
}

/// Adds what a sample says to the error of a search that was too large.
pub fn add_estimate(checked: &mut Checked, mut estimate: TrickResult) {
    const MOST_VALUES: usize = 12;
    // The JSON's estimate is of the whole trick, so that of one case is given only in words.
    let is_one_of_many = std::mem::take(&mut estimate.has_for_line);
    let Some(case) = estimate.only_case() else { return };
    if !is_one_of_many {
        add_fields(checked, &estimate);
    }
    let words = summary(&estimate) + &tally_notes(&estimate);
    let mut found = match words.strip_prefix("as ") {
        Some(rest) => rest.to_owned(),
        None if estimate.is_only_a_tally() => format!("its tally has {words}"),
        None => format!("it was tried {words}"),
    };
    let share = |(value, share): &(Value, Likelihood)| {
        format!("{} for {}", share.brief(), estimate.tally_notation.write(value))
    };
    match &case.findings.tally[..] {
        [] => {}
        tally if tally.len() > MOST_VALUES => found += ". For the share of each value, add --sample",
        tally => found += &format!(". The shares are {}", list(tally.iter().map(share), "and")),
    }
    let of_case = if is_one_of_many { " of that case" } else { "" };
    *checked.reason.get_or_insert_default() += &format!("\nAn estimate only, from a sample{of_case}: {found}.");
}

fn add_fields(checked: &mut Checked, result: &TrickResult) {
    let only = result.only_case().map(|only| &only.findings);
    let success = only.map(|only| &only.success);
    checked.set("chance", success.filter(|_| result.sample.is_none()).map(Likelihood::to_json));
    checked.set("ways", only.and_then(|only| only.ways.as_ref()).map(ToString::to_string));
    let tally = || result.cases.iter().flat_map(TrickCase::tally_rows).map(|row| json::row(&row)).collect::<Json>();
    checked.set("tally", result.has_tally.then(tally));
    let mean = |case: &TrickCase| Json::from(case.mean().map(|mean| mean_json(mean, result.sample.is_some())));
    if result.has_tally {
        checked.set("mean", result.only_case().map(mean));
    }
    if result.has_tally && result.has_for_line {
        let row =
            |case: &TrickCase| case.leading.iter().map(|(_, value)| value.to_json()).chain([mean(case)]).collect();
        checked.set("means", result.cases.iter().map(row).collect::<Vec<Json>>());
    }
    if let Some(Sample { performances, seed }) = result.sample {
        let share = if let Some(Likelihood::Sampled(share)) = success { Some(share) } else { None };
        checked.set("samples", performances);
        checked.set("seed", seed.to_string());
        checked.set("estimate", share.map(Share::estimate));
        checked.set("interval", share.map(|share| share.interval().to_vec()));
    } else {
        checked.set("states", result.cases.iter().map(|case| case.findings.states).sum::<u64>());
    }
    checked.fields.extend(result.outcomes.iter().flat_map(json::table_fields));
}

/// As with a chance, an exact mean is a string and a sample's is a number.
fn mean_json(mean: Fraction, is_sampled: bool) -> Json {
    if !is_sampled {
        return Value::from(mean).to_json();
    }
    let size = Chance::new(mean.numerator().magnitude(), mean.denominator().magnitude()).to_f64();
    if mean.numerator().is_negative() { -size } else { size }.into()
}

fn summary(result: &TrickResult) -> String {
    let at_random = result.sample.map(|Sample { performances, seed }| {
        let each = if result.has_for_line { " in each" } else { "" };
        format!("{} at random{each} (seed {seed})", count(performances, "performance"))
    });
    let at_random = at_random.map(|at_random| match result.only_case().map(|only| &only.findings.success) {
        Some(Likelihood::Sampled(share)) if result.sample.is_some_and(|sample| share.tried < sample.performances) => {
            format!("the {} that pass each `given`, out of {at_random}", commas(share.tried))
        }
        _ => at_random,
    });
    match result.only_case() {
        None if result.cases.is_empty() => match at_random {
            _ if result.vacuous == 0 => claim::NO_CASE.to_owned(),
            Some(at_random) => format!("as none of {at_random} passes each `given`"),
            None => "as no performance passes each `given`".to_owned(),
        },
        Some(only) if result.is_only_a_tally() => {
            let values = count(only.findings.tally.len(), "value");
            match (at_random, &only.findings.ways) {
                (Some(at_random), _) => format!("{values} in {at_random}"),
                (None, Some(ways)) if *ways == 1u8.into() => format!("{values} from its one performance"),
                (None, Some(ways)) => format!("{values} from {}", all_ways(ways)),
                (None, None) => format!("{values} from every performance"),
            }
        }
        Some(only) => one_case(only, result.has_deduce, at_random),
        None => {
            let cases = count(result.cases.len(), "case");
            let cases = at_random.map_or(cases.clone(), |at_random| format!("{cases}, with {at_random}"));
            match result.is_only_a_tally() {
                true => format!("the tallies of {cases}"),
                false => trick_cases::summary(&result.cases, &cases, result.sample.is_some()),
            }
        }
    }
}

/// Nobody reads the 68 digits of 52!, which the JSON has.
fn all_ways(ways: &BigUint) -> String {
    match ways.bits() {
        _ if *ways == 2u8.into() => "both ways".to_owned(),
        ..=80 => format!("all {} ways", commas(ways)),
        _ => format!("all its ways ({})", about(ways)),
    }
}

fn one_case(TrickCase { findings, .. }: &TrickCase, has_deduce: bool, sample: Option<String>) -> String {
    match (&findings.violation, &findings.success, sample) {
        (Some(Violation::Ambiguous { .. }), ..) => "as the performer cannot always tell".to_owned(),
        (Some(_), Likelihood::Sampled(share), Some(sample)) => {
            let [low, high] = interval(share);
            let estimate = if share.seen == 0 { "0%".to_owned() } else { percent(share.estimate()) };
            let seen = commas(share.seen);
            format!("as it works in only {seen} of {sample}: {estimate}, with a 95% interval of {low} to {high}")
        }
        (Some(_), Likelihood::Exact(chance), _) if chance.is_zero() => "as it never works".to_owned(),
        (Some(_), Likelihood::Exact(chance), _) if chance.to_f64() > 1.0 - NEARLY_CERTAIN => {
            format!("as it fails with a chance of {}", chance_words(&chance.complement()))
        }
        (Some(_), Likelihood::Exact(chance), _) => {
            format!("as it only works with a chance of {}", chance_words(chance))
        }
        (Some(_), ..) => "as it does not always work".to_owned(),
        (None, Likelihood::Sampled(share), Some(sample)) => {
            let [low, high] = interval(share);
            format!("in {sample}, and all worked. That is no proof: the 95% interval for its chance is {low} to {high}")
        }
        (None, _, Some(sample)) => format!("in {sample}, and the performer could always tell. That is no proof"),
        (None, _, None) => {
            let always = if has_deduce { "the performer can always tell" } else { "it always works" };
            match &findings.ways {
                Some(ways) if *ways == 1u8.into() => "in its one performance, as nothing is left to chance".to_owned(),
                Some(ways) => format!("in {}: {always}", all_ways(ways)),
                None if matches!(findings.success, Likelihood::Exact(_)) => {
                    format!("in every performance, however long: {always}")
                }
                None => format!("for any number of repeats: {always}"),
            }
        }
    }
}

/// Sentences on what a tally leaves out, and on its mean.
fn tally_notes(result: &TrickResult) -> String {
    let mut notes = String::new();
    if result.vacuous > 0 && !result.cases.is_empty() {
        notes +=
            &format!(". It leaves out {} in which no performance passes each `given`", count(result.vacuous, "case"));
    }
    if result.has_tally && result.cases.iter().any(|case| !case.works() && case.is_tally_partial()) {
        notes += ". The tally leaves out the performances that fail before they reach it";
    } else if result.has_tally && result.cases.iter().any(TrickCase::is_tally_partial) {
        notes += ". The tally leaves out the performances that never reach it";
    }
    // Cards and suits are numbers too, but their mean says nothing to people.
    let has_mean = |only: &&TrickCase| only.findings.tally.len() > 1 && result.tally_notation == Notation::Plain;
    if let Some(mean) = result.only_case().filter(has_mean).and_then(TrickCase::mean) {
        let mean =
            if result.sample.is_some() { format!("about {}", mean.decimal()) } else { Value::from(mean).brief() };
        notes += &format!(". The tally's mean is {mean}");
    }
    notes
}

/// A long fraction is left to the JSON.
fn chance_words(chance: &Chance) -> String {
    let share = percent(chance.to_f64());
    chance.short_fraction().map_or_else(|| format!("about {share}"), |fraction| format!("{fraction} ({share})"))
}

/// Nearer than this to 0 or 1, a percentage would need too many places.
const NEARLY_CERTAIN: f64 = 1e-10;

/// With enough places that only a certainty reads as 100%, and only an impossibility as 0%.
fn percent(share: f64) -> String {
    match share.min(1.0 - share) {
        nearest_end @ NEARLY_CERTAIN.. => {
            format!("{:.*}%", ((-nearest_end.log10()).ceil() as usize).max(2), 100.0 * share)
        }
        _ if share == 0.0 => "0%".to_owned(),
        _ if share < 0.5 => format!("{}%", decimal(100.0 * share)),
        _ => "very nearly 100%".to_owned(),
    }
}

fn interval(share: &Share) -> [String; 2] {
    let [low, high] = share.interval();
    let low = if share.seen == 0 { "0%".to_owned() } else { percent(low) };
    [low, if share.seen == share.tried { "100%".to_owned() } else { percent(high) }]
}
