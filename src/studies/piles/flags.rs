//! The flags of `pile-orderings`.

use super::sheet::sheet;
use super::study::{Setup, study};
use crate::arguments::{self, MAX_PACKET, MAX_PILES, within};
use crate::cards::packet::Handling;
use crate::error::Result;
use crate::studies::{sheet::Sheet, study::Study};
use clap::Args;
use std::path::Path;

/// Tries every way to pick up the piles, and counts those that force the card to one position.
#[derive(Args)]
pub struct PileOrderings {
    /// The size of the packet
    #[arg(long, default_value = "27", value_parser = within(2..=MAX_PACKET))]
    cards: u32,
    /// The piles in each round
    #[arg(long, default_value = "3", value_parser = within(2..=MAX_PILES))]
    piles: u32,
    /// The number of deals
    #[arg(long, default_value = "3", value_parser = within(1..=100))]
    rounds: u32,
    /// How the face-up piles become a packet again
    #[arg(long, default_value = "turn-piles", ignore_case = true, value_parser = arguments::handling())]
    handling: Handling,
}

impl Study for PileOrderings {
    const NAME: &str = "pile-orderings";
    const EXAMPLE: &str = "--cards 16 --piles 2 --rounds 4";

    fn sheet(&self, _: &Path) -> Result<Sheet> {
        let Self { cards, piles, rounds, handling } = *self;
        arguments::enough_cards(cards, piles)?;
        Ok(sheet(&study(Setup { cards, piles, rounds, handling })?))
    }
}
