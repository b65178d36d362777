//! Sweeps of even decks.

use crate::cards::packet::Packet;
use crate::ledger::plan::Plan;
use crate::ledger::ranges::{Ranges, in_words};
use crate::ledger::witness::CaseResult;
use crate::sweep::Set;
use crate::words::{commas, count};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use std::sync::LazyLock;

/// The largest deck that is really woven.
const MAX_WOVEN: u32 = 10_000_000;
/// The most cards, over all its decks, that a claim weaves if it has another way to check the rest.
const MAX_WOVEN_IN_ALL: u64 = 20_000_000_000;
/// About what it costs to find an order by factoring, in cards moved.
const STEPS_TO_FACTOR: u64 = 1000;

fn each(decks: &Set, weight: u64, check: impl Fn(&BigUint) -> CaseResult + Sync + 'static) -> Plan {
    let scope = format!("even decks of {} cards", in_words(decks));
    let decks = decks.clone();
    match u64::try_from(decks.len()) {
        Ok(count) => Plan::items(&scope, count, weight, move |rank, scan| scan.case(check(&decks.nth(rank)))),
        Err(_) => Plan::too_large(&scope, decks.len() * weight),
    }
}

/// How many of the decks have more than `most` cards, in words, if any have.
fn larger(ranges: &Ranges, most: u32) -> Option<String> {
    let larger = ranges.decks.len() - ranges.decks.up_to(most.into()).len();
    (larger.bits() > 0).then(|| count(larger, "deck"))
}

/// A new deck of some size, made when it is first needed. Every smaller new deck is its top part.
fn largest_deck(cards: u32) -> LazyLock<Packet, impl FnOnce() -> Packet> {
    LazyLock::new(move || Packet::new(cards))
}

/// Every deck of at most `most` cards. `check` is given it in its first order.
pub fn decks_to(most: u32, ranges: &Ranges, check: impl Fn(&[u32]) -> CaseResult + Sync + 'static) -> Plan {
    let held = ranges.decks.up_to(most.into());
    let limit = format!("this check stops at {} cards", commas(most));
    if held.is_empty() {
        return Plan::skipped(&limit);
    }
    let mean = u64::try_from((held.first() + held.last()) / 2u8).unwrap_or(most.into());
    let shortfall = larger(ranges, most).map(|decks| format!("{limit}, which leaves out {decks}"));
    let largest = largest_deck(held.last().to_u32().unwrap_or(most));
    Plan { shortfall, ..each(&held, mean, move |cards| check(&largest.cards()[..cards.to_usize().unwrap_or(0)])) }
}

/// Every deck that is small enough to weave.
pub fn decks(ranges: &Ranges, check: impl Fn(&[u32]) -> CaseResult + Sync + 'static) -> Plan {
    decks_to(MAX_WOVEN, ranges, check)
}

/// Every deck, of any size. `check` is given its size, and the deck itself if it is to be woven.
pub fn any_decks(ranges: &Ranges, check: impl Fn(&BigUint, Option<&[u32]>) -> CaseResult + Sync + 'static) -> Plan {
    let mut most = 0;
    let mut woven = 0;
    for cards in ranges.decks.small() {
        if cards > MAX_WOVEN || woven + u64::from(cards) > MAX_WOVEN_IN_ALL {
            break;
        }
        most = cards;
        woven += u64::from(cards);
    }
    let shortfall = larger(ranges, most).map(|decks| match most {
        0 => format!("{decks} checked by modular powers alone: none over {} cards is woven", commas(MAX_WOVEN)),
        _ => format!("woven up to {} cards; {decks} past that checked by modular powers alone", commas(most)),
    });
    let mean = u64::try_from(woven / ranges.decks.len().max(&1u8.into())).unwrap_or(0);
    let largest = largest_deck(most);
    let check = move |cards: &BigUint| check(cards, cards.to_usize().and_then(|cards| largest.cards().get(..cards)));
    Plan { shortfall, ..each(&ranges.decks, STEPS_TO_FACTOR + mean, check) }
}
