//! Every experiment's sheet for `reproduce`, over the ranges that it was given.

use super::runner::Binary;
use crate::cli::ledger::RangeFlags;
use crate::error::{Error, Result};
use crate::report::gallery::EXPLORATIONS_KEY;
use crate::studies::gopher::flags::MagicGopher;
use crate::studies::groups::flags::ShuffleGroups;
use crate::studies::orders::flags::FaroOrders;
use crate::studies::piles::flags::PileOrderings;
use crate::studies::scrambles::flags::DigitScrambles;
use crate::studies::{sheet::Sheet, study::Study};
use crate::sweep::Set;
use crate::words::commas;
use clap::Parser;
use std::fmt::Display;

// `reproduce` runs the very file that is the binary, so here its `main` goes unused.
#[allow(dead_code)]
#[path = "../../../experiments/shuffle-atlas.rs"]
mod shuffle_atlas;

/// The largest decks that keep these two experiments a small share of the whole.
const MOST_CARDS_IN_A_GROUP: u64 = 64;
const MOST_CARDS_IN_THE_ATLAS: u64 = 1000;

/// Each sheet beside the key of its article. Where a flag was not typed, an experiment keeps its own default.
pub fn sheets(asked: &RangeFlags) -> Result<Vec<(&'static str, Sheet)>> {
    let ranges = asked.ranges()?;
    let cards = ranges.piles.pow(ranges.rounds as u32);
    let packet = [flag("cards", Some(cards)), flag("piles", Some(ranges.piles)), flag("rounds", Some(ranges.rounds))];
    let bases = flag("bases", asked.bases.as_ref());
    // A numeral of one digit has no scrambles.
    let scrambled = asked.digits.as_ref().filter(|lengths| lengths.last() > 1u8.into());
    let groups = |decks: Option<&Set>| sheet::<ShuffleGroups>(&[flag("decks", decks)]);
    Ok(vec![
        ("piles", sheet::<PileOrderings>(&packet)?),
        ("digits", sheet::<DigitScrambles>(&[bases.clone(), flag("digits", scrambled)])?),
        ("faro", sheet::<FaroOrders>(&[flag("decks", asked.decks.as_ref())])?),
        ("faro", on_small_decks(asked, MOST_CARDS_IN_A_GROUP, groups)?),
        (EXPLORATIONS_KEY, on_small_decks(asked, MOST_CARDS_IN_THE_ATLAS, atlas)?),
        ("gopher", sheet::<MagicGopher>(&[bases, flag("digits", asked.digits.as_ref())])?),
    ])
}

fn flag(name: &str, value: Option<impl Display>) -> Option<String> {
    value.map(|value| format!("--{name}={value}"))
}

fn command_line<'a>(name: &'a str, flags: &'a [Option<String>]) -> impl Iterator<Item = &'a str> {
    std::iter::once(name).chain(flags.iter().flatten().map(String::as_str))
}

fn refusal(fault: clap::Error) -> Error {
    Error::Input(fault.to_string())
}

fn sheet<S: Study>(flags: &[Option<String>]) -> Result<Sheet> {
    let Binary::<S> { study, shared } = Binary::try_parse_from(command_line(S::NAME, flags)).map_err(refusal)?;
    study.sheet(&shared.out)
}

fn atlas(decks: Option<&Set>) -> Result<Sheet> {
    let atlas = shuffle_atlas::experiment();
    let flags = [flag("cards", decks)];
    atlas.sheet(&atlas.command.clone().try_get_matches_from(command_line(atlas.name, &flags)).map_err(refusal)?)
}

/// Runs an experiment on those of the decks that have at most `most` cards, and has its charts say if that is not all.
fn on_small_decks(asked: &RangeFlags, most: u64, run: impl Fn(Option<&Set>) -> Result<Sheet>) -> Result<Sheet> {
    let small = asked.decks.as_ref().map(|decks| decks.up_to(most));
    let mut sheet = run(small.as_ref().filter(|decks| !decks.is_empty()))?;
    if small != asked.decks {
        for chart in &mut sheet.charts {
            chart.caption += &format!(" This report leaves out decks of more than {} cards here.", commas(most));
        }
    }
    Ok(sheet)
}
