//! The four tricks that a reader can play. The models work out tables here, and each game's script looks things up in
//! them and shows what it finds.

mod digits;
mod faro;
mod gopher;
mod panel;
mod piles;

use crate::ledger::Ranges;
use maud::{Markup, html};

/// The game of the article with this key, if it has one, with the cards or base that the report was asked for.
pub fn game(key: &str, ranges: &Ranges) -> Markup {
    match key {
        "piles" => piles::game(ranges.piles, ranges.rounds as u32),
        "digits" => digits::game(panel::base(&ranges.bases)),
        "faro" => faro::game(&ranges.decks),
        "gopher" => gopher::game(panel::base(&ranges.bases)),
        _ => html! {},
    }
}
