//! Values that both the commands and the experiments take, and the limits on them.

use crate::cards::packet::Handling;
use crate::error::{Result, refuse};
use crate::language::argument;
use crate::sweep::{Budget, Set};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::{ops::RangeInclusive, time::Duration};

pub const MAX_PACKET: u32 = 10_000;
pub const MAX_PILES: u32 = 1000;

#[derive(Args)]
pub struct Allowance {
    /// Seconds to spend on one hard number or search before giving up
    #[arg(long, value_name = "SECONDS", default_value = Budget::DEFAULT.as_secs().to_string(), value_parser = seconds)]
    pub budget: Duration,
}

impl Allowance {
    pub fn start(&self) -> Budget {
        Budget::starting_now(self.budget)
    }
}

pub fn within(allowed: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32> + Clone {
    move |text| argument::small(text, allowed.clone())
}

pub fn bases(text: &str) -> Result<Set> {
    argument::small_set(text, 2..=100_000)
}

pub fn lengths(text: &str) -> Result<Set> {
    argument::small_set(text, 1..=1000)
}

pub fn handling() -> impl TypedValueParser<Value = Handling> {
    let names = Handling::ALL.map(|handling| PossibleValue::new(handling.name()).help(handling.instructions()));
    let named = |name: String| Handling::ALL.into_iter().find(|handling| handling.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(names).map(move |name| named(name).unwrap_or_default())
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.trim().trim_end_matches('s').parse().or_else(|_| argument::small(text, 0..=u32::MAX).map(f64::from));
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
