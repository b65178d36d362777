//! The shuffle group of each deck, beside what the theorem predicts.

use crate::cards::group::{self, MAX_CARDS};
use crate::error::{Result, refuse};
use crate::sweep::{self, Progress, Set};
use crate::words::brief;
use num_bigint::BigUint;

pub struct Group {
    pub cards: u32,
    pub order: BigUint,
    /// The case of the theorem that applies, and whether it gives that order.
    pub case: &'static str,
    pub agrees: bool,
}

pub fn study(decks: &Set) -> Result<Vec<Group>> {
    if decks.last() > MAX_CARDS.into() {
        refuse!("{} cards is past the limit of {MAX_CARDS} for a shuffle group", brief(decks.last()));
    }
    let progress = Progress::new("groups", decks.small().count() as u64);
    Ok(sweep::map(decks.small(), &progress, |cards| {
        let order = group::shuffle_group_order(cards);
        let (predicted, case) = group::predicted(cards);
        Group { cards, agrees: order == predicted, order, case }
    }))
}
