//! The `piles` commands.

use super::flags::{self, MAX_PACKET, MAX_PILES, within};
use super::output::{Output, Status};
use crate::cards::packet::Handling;
use crate::cards::piles::{Trick, slot_name};
use crate::error::{Result, refuse};
use crate::language::argument;
use crate::render::text::{table, wrap};
use crate::sweep::{self, Progress};
use crate::words::{commas, count, excerpt, join, list, ordinal};
use clap::{Args, Subcommand};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MAX_FIXED_ROUNDS: usize = 20;
const MAX_ROUNDS_RUN: usize = 1000;
/// The most cards moved to replay a whole crib sheet.
const MAX_REPLAYED: u64 = 20_000_000_000;

#[derive(Subcommand)]
pub enum PilesCommand {
    /// Every position that the card can end in
    #[command(after_help = "Example: sleightless piles run bottom top middle")]
    Run {
        /// Where the named pile goes in each round: a number from 1 at the top, or top, middle or bottom
        #[arg(value_name = "SLOT", required = true)]
        slots: Vec<String>,
        #[command(flatten)]
        packet: PacketFlags,
    },
    /// The fewest rounds that force a position, as instructions
    #[command(after_help = "Example: sleightless piles plan 30 --cards 52 --piles 4,13")]
    Plan {
        /// Where the card should end, from 1 at the top
        target: String,
        #[command(flatten)]
        packet: PacketFlags,
    },
    /// The crib sheet for every target
    #[command(after_help = "Example: sleightless piles table --cards 21")]
    Table(PacketFlags),
}

#[derive(Args)]
pub struct PacketFlags {
    /// The size of the packet
    #[arg(long, default_value = "27", value_parser = within(2..=MAX_PACKET))]
    cards: u32,
    /// The piles in every round; or a list such as 4,13, which fixes the rounds and each one's piles
    #[arg(long, default_value = "3", value_parser = |text: &str| argument::list(text, 2..=MAX_PILES))]
    // The full path keeps clap from taking this for a flag that repeats.
    piles: std::vec::Vec<u32>,
    /// How the face-up piles become a packet again
    #[arg(long, default_value = "turn-piles", ignore_case = true, value_parser = flags::handling())]
    handling: Handling,
}

impl PacketFlags {
    pub fn trick(&self) -> Result<Trick> {
        self.piles.iter().try_for_each(|&piles| flags::enough_cards(self.cards, piles))?;
        if self.piles.len() > MAX_FIXED_ROUNDS {
            refuse!("--piles lists {} rounds; the limit is {MAX_FIXED_ROUNDS}", self.piles.len());
        }
        let piles = self.piles.iter().map(|&piles| piles as usize).collect();
        Ok(Trick { cards: self.cards as usize, piles, handling: self.handling })
    }
}

impl PilesCommand {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        match self {
            Self::Run { slots, packet } => run(&packet.trick()?, &slots.join(" "), output),
            Self::Plan { target, packet } => plan(&packet.trick()?, &target, output),
            Self::Table(packet) => crib_sheet(&packet.trick()?, output),
        }
    }
}

/// A number from 1 to `last`, such as `2` or `2nd`.
fn place(text: &str, last: usize) -> Option<usize> {
    let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text);
    argument::small(number, 1..=last as u32).ok().map(|place| place as usize)
}

fn read_slot(word: &str, piles: usize) -> Result<usize> {
    match word.to_lowercase().as_str() {
        "top" => Ok(1),
        "bottom" => Ok(piles),
        "middle" if piles % 2 == 1 => Ok(piles.div_ceil(2)),
        "middle" => refuse!("{piles} piles have no middle; give {} or {}", piles / 2, piles / 2 + 1),
        word => match place(word, piles) {
            Some(slot) => Ok(slot),
            None => refuse!(
                "`{}` is not a slot; give 1 to {piles}, or top, middle or bottom, in the order performed",
                excerpt(word)
            ),
        },
    }
}

pub fn read_target(text: &str, trick: &Trick) -> Result<usize> {
    match place(text, trick.cards) {
        Some(target) => Ok(target),
        None => refuse!("`{}` is not a position; give a number from 1 to {}", excerpt(text), trick.cards),
    }
}

pub fn slot_names(trick: &Trick, slots: &[usize]) -> Vec<String> {
    slots.iter().enumerate().map(|(round, &slot)| slot_name(slot, trick.piles_in(round))).collect()
}

fn run(trick: &Trick, typed: &str, output: &mut Output) -> Result<Status> {
    let words: Vec<&str> =
        typed.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
    if let Some(rounds) = trick.fixed_rounds().filter(|&rounds| rounds != words.len()) {
        refuse!("--piles fixes {rounds} rounds, so give {rounds} slots, not {}", words.len());
    } else if !(1..=MAX_ROUNDS_RUN).contains(&words.len()) {
        refuse!("give from 1 to {} slots, not {}", commas(MAX_ROUNDS_RUN), commas(words.len()));
    }
    let slots = words.iter().enumerate().map(|(round, word)| read_slot(word, trick.piles_in(round)));
    let slots: Vec<usize> = slots.collect::<Result<_>>()?;
    let positions = trick.perform(&slots);
    let ending = match positions[..] {
        [only] => format!("the card ends at position {only}, wherever it starts"),
        _ => format!("the card ends at position {}, depending on its start", list(&positions, "or")),
    };
    let text = format!("After {} with {} cards, {ending}.", slot_names(trick, &slots).join(", "), trick.cards);
    output.answer(json!({ "positions": positions }), &wrap(&text, ""))
}

fn routine(trick: &Trick) -> String {
    let routine = format!(
        "In each round, deal the cards face up into piles, one at a time from left to right, and ask which pile holds \
         the card. To pick up, {}. The named pile takes its slot, counted from the top of the stack as you build it; \
         the others go from the top down in their left-to-right order.",
        trick.handling.instructions()
    );
    wrap(&routine, "")
}

/// Why a target has no plan, and the nearest on each side that do.
pub fn no_plan(trick: &Trick, plans: &BTreeMap<usize, Vec<usize>>, target: usize) -> (String, Vec<usize>) {
    let neighbours = [plans.range(..target).next_back(), plans.range(target..).next()];
    let nearest: Vec<usize> = neighbours.into_iter().flatten().map(|(&target, _)| target).collect();
    let rounds =
        trick.fixed_rounds().map_or("any number of rounds".to_owned(), |rounds| format!("those {rounds} rounds"));
    let others = if nearest.is_empty() {
        "Nor can any other".to_owned()
    } else {
        format!("The nearest that can: {}", list(&nearest, "and"))
    };
    (format!("Position {target} of {} cannot be forced by fixed slots in {rounds}. {others}", trick.cards), nearest)
}

/// Deals a plan for real, from every start.
fn replay(trick: &Trick, target: usize, slots: &[usize]) {
    assert_eq!(trick.perform(slots), [target], "the planner and real deals disagree on {trick:?} {slots:?}");
}

fn plan(trick: &Trick, target: &str, output: &mut Output) -> Result<Status> {
    let target = read_target(target, trick)?;
    let plans = trick.plans();
    let Some(slots) = plans.get(&target) else {
        let (text, nearest) = no_plan(trick, &plans, target);
        let json = json!({ "rounds": null, "slots": null, "nearest": nearest });
        return output.verdict(Status::Failed, json, &wrap(&(text + "."), ""));
    };
    replay(trick, target, slots);
    let mut text =
        format!("Position {target} of {} takes {}.\n\n{}\n", trick.cards, count(slots.len(), "round"), routine(trick));
    for (round, name) in slot_names(trick, slots).iter().enumerate() {
        text += &format!(
            "  {}. Deal {} piles. The named pile goes in the {name} slot.\n",
            round + 1,
            trick.piles_in(round)
        );
    }
    text += &format!("\nCount down from the top: the {} card is theirs.\n", ordinal(target));
    output.answer(json!({ "rounds": slots.len(), "slots": slots }), &text)
}

fn crib_sheet(trick: &Trick, output: &mut Output) -> Result<Status> {
    let moved = (trick.cards as u64).pow(2) * trick.piles.iter().sum::<usize>() as u64;
    if moved > MAX_REPLAYED {
        refuse!(
            "replaying that table would move {} cards; the limit is {}. `piles plan` has none",
            commas(moved),
            commas(MAX_REPLAYED)
        );
    }
    let plans = trick.plans();
    sweep::map(plans.iter(), &Progress::new("replaying", plans.len() as u64), |(&target, slots)| {
        replay(trick, target, slots)
    });
    let row = |target: usize| match plans.get(&target) {
        Some(slots) => {
            let names = slot_names(trick, slots).into_iter().map(|name| format!("{name:6}"));
            [target.to_string(), slots.len().to_string(), join(names, "  ")]
        }
        None => [target.to_string(), "–".to_owned(), "cannot be forced".to_owned()],
    };
    let text = format!("{} cards in {} piles\n\n{}\n", trick.cards, join(&trick.piles, " then "), routine(trick))
        + &table([">target", ">rounds", "slots, in the order performed"], (1..=trick.cards).map(row));
    let entry = |target: usize| {
        let slots = plans.get(&target);
        json!({ "id": target, "rounds": slots.map(Vec::len), "slots": slots })
    };
    output.answer(json!({ "targets": (1..=trick.cards).map(entry).collect::<Value>() }), &text)
}
