//! Flags that several commands take, and the limits on their values.

use crate::cards::packet::{Faro, Handling};
use crate::error::{Result, refuse};
use crate::language::typed;
use crate::sweep::{Budget, Set};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use std::{ops::RangeInclusive, time::Duration};

pub const MAX_PACKET: u32 = 10_000;
pub const MAX_PILES: u32 = 1000;

#[derive(Args)]
pub struct Common {
    /// Print one JSON object in place of words
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// Threads to sweep on; results never depend on it [default: one for each core]
    #[arg(long, global = true, display_order = 100, value_name = "N", value_parser = within(1..=1024))]
    pub threads: Option<u32>,
}

#[derive(Args)]
pub struct Allowance {
    /// Seconds to spend on one hard number before giving up
    #[arg(long, value_name = "SECONDS", default_value = Budget::DEFAULT.as_secs().to_string(), value_parser = seconds)]
    pub budget: Duration,
}

impl Allowance {
    pub fn start(&self) -> Budget {
        Budget::starting_now(self.budget)
    }
}

#[derive(Args)]
pub struct Weave {
    /// Use in-faros, which move the top card to second, in place of out-faros
    #[arg(long = "in")]
    inward: bool,
    /// Use out-faros, which keep the top card on top. This is the default
    #[arg(long = "out", conflicts_with = "inward")]
    _outward: bool,
}

impl Weave {
    pub fn faro(&self) -> Faro {
        if self.inward { Faro::In } else { Faro::Out }
    }
}

/// Reads the command line. A negative number reaches its own parser, which says what is wrong with it.
pub fn parse<P: Parser>() -> P {
    fn admit_negatives(command: clap::Command) -> clap::Command {
        let admit = |argument: clap::Arg| {
            let takes_values = argument.get_action().takes_values();
            argument.allow_negative_numbers(takes_values)
        };
        command.mut_args(admit).mut_subcommands(admit_negatives)
    }
    P::from_arg_matches(&admit_negatives(P::command()).get_matches()).unwrap_or_else(|fault| fault.exit())
}

pub fn within(allowed: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32> + Clone {
    move |text| typed::small(text, allowed.clone())
}

pub fn bases(text: &str) -> Result<Set> {
    typed::small_set(text, 2..=100_000)
}

pub fn lengths(text: &str) -> Result<Set> {
    typed::small_set(text, 1..=1000)
}

pub fn handling() -> impl TypedValueParser<Value = Handling> {
    let names = Handling::ALL.map(|handling| PossibleValue::new(handling.name()).help(handling.instructions()));
    let named = |name: String| Handling::ALL.into_iter().find(|handling| handling.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(names).map(move |name| named(name).unwrap_or_default())
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.trim().trim_end_matches('s').parse().or_else(|_| typed::small(text, 0..=u32::MAX).map(f64::from));
    match seconds.map(Duration::try_from_secs_f64) {
        Ok(Ok(allowed)) => Ok(allowed),
        _ => refuse!("give a number of seconds, such as 60 or 0.5"),
    }
}

/// Refuses piles that a packet cannot fill.
pub fn enough_cards(cards: u32, piles: u32) -> Result<()> {
    if piles > cards {
        refuse!("{cards} cards cannot fill {piles} piles; give at most {cards} piles");
    }
    Ok(())
}
