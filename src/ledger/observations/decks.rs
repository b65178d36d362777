//! Decks that were really cut and woven. A card's index is the number of cards above it.

use crate::cards::packet::{Faro, Packet};
use crate::ledger::cross_check::{CrossCheck, Observation};
use crate::ledger::domains::packets::above;
use std::iter;

const DECKS: [usize; 8] = [52, 2, 4, 6, 8, 10, 14, 1024];
/// Enough to restore each of those decks.
const SHUFFLES: usize = 12;
/// The most cards that are followed in one deck, besides those at its ends and at the cut.
const FOLLOWED: usize = 16;

/// The indices of the cards to follow. In a full deck the first is the article's, the 11th card.
fn followed(cards: usize) -> Vec<usize> {
    let spread = (10..cards).chain(0..cards.min(10)).step_by(cards.div_ceil(FOLLOWED));
    spread.chain([0, cards / 2 - 1, cards / 2, cards - 2, cards - 1]).collect()
}

fn once(cards: usize, faro: Faro) -> Packet {
    Packet::new(cards as u32).faro(faro)
}

/// A deck after some out-faros.
struct Shuffled {
    cards: usize,
    shuffles: usize,
    deck: Packet,
    is_home: bool,
    is_first_home: bool,
}

/// The cases of each deck after each number of out-faros.
fn shuffled<C: IntoIterator<Item = Observation>>(cases_of: impl Fn(&Shuffled) -> C) -> Vec<Observation> {
    let mut cases = Vec::new();
    for cards in DECKS {
        let decks = iter::successors(Some(once(cards, Faro::Out)), |deck| Some(deck.faro(Faro::Out)));
        let mut has_been_home = false;
        for (shuffles, deck) in (1..=SHUFFLES).zip(decks) {
            let is_home = deck == Packet::new(cards as u32);
            let it = Shuffled { cards, shuffles, deck, is_home, is_first_home: is_home && !has_been_home };
            cases.extend(cases_of(&it).into_iter().map(|case| case.with("n", cards).with("k", shuffles)));
            has_been_home |= is_home;
        }
    }
    cases
}

/// Each followed card with the next two below it.
fn neighbours(faro: Faro) -> Vec<Observation> {
    let mut cases = Vec::new();
    for cards in DECKS {
        let deck = once(cards, faro);
        for card in followed(cards) {
            for (between, &lower) in deck.cards()[above(&deck, card) + 1..].iter().take(2).enumerate() {
                let lower = lower as usize - 1;
                let case = Observation::reading(format!("{} < {} ≤ {}", card.min(lower), cards / 2, card.max(lower)));
                cases.push(case.with("n", cards).with("i", card).with("j", lower).only_if(between == 0));
            }
        }
    }
    cases
}

/// The top and bottom cards, which should go so many places in.
fn ends(faro: Faro, inward: usize) -> Vec<Observation> {
    let case = |cards: usize| {
        let [top, bottom] = [0, cards - 1].map(|card| above(&once(cards, faro), card));
        Observation::reading(format!("{top} = {inward} and {bottom} = {}", cards - 1 - inward)).with("n", cards)
    };
    DECKS.map(case).into()
}

/// Where each followed card lies. The rule leaves out the bottom card, which it would send to the top.
fn doubled(deck: &Packet) -> Vec<Observation> {
    let cards = deck.cards().len();
    let case = |card: usize| {
        let is_bottom = card == cards - 1;
        let index = above(deck, card);
        Observation::reading(format!("{index} = {}", if is_bottom { 0 } else { index }))
            .with("i", card)
            .only_if(!is_bottom)
    };
    followed(cards).into_iter().map(case).collect()
}

pub const OUT_NEIGHBOURS: CrossCheck = CrossCheck {
    theorem: "out_neighbours",
    given: "out_faro(j, n) = out_faro(i, n) + 1",
    cases: || neighbours(Faro::Out),
};
pub const IN_NEIGHBOURS: CrossCheck =
    CrossCheck { theorem: "in_neighbours", given: "in_faro(j, n) = in_faro(i, n) + 1", cases: || neighbours(Faro::In) };
pub const OUT_ENDS: CrossCheck =
    CrossCheck { theorem: "out_ends", given: "n >= 2, 2 | n", cases: || ends(Faro::Out, 0) };
pub const IN_ENDS: CrossCheck = CrossCheck { theorem: "in_ends", given: "n >= 2, 2 | n", cases: || ends(Faro::In, 1) };

pub const DOUBLING: CrossCheck = CrossCheck {
    theorem: "doubling",
    given: "2 | n, 0 <= i < n - 1",
    cases: || shuffled(|it| if it.shuffles == 1 { doubled(&it.deck) } else { Vec::new() }),
};

pub const DOUBLINGS: CrossCheck =
    CrossCheck { theorem: "doublings", given: "2 | n, 0 <= i < n - 1", cases: || shuffled(|it| doubled(&it.deck)) };

pub const BOTTOM_STAYS: CrossCheck = CrossCheck {
    theorem: "bottom_stays",
    given: "n >= 2, 2 | n",
    cases: || shuffled(|it| [Observation::reading(format!("{} = {}", above(&it.deck, it.cards - 1), it.cards - 1))]),
};

pub const RESTORED: CrossCheck = CrossCheck {
    theorem: "restored",
    given: "n >= 2, 2 | n, 2^k ≡ 1 (mod n - 1)",
    cases: || shuffled(|it| [Observation::reading(it.is_home).only_if(it.is_home)]),
};

pub const RESTORED_ONLY_THEN: CrossCheck = CrossCheck {
    theorem: "restored_only_then",
    given: "n >= 2, 2 | n, restores(k, n)",
    cases: || {
        shuffled(|it| {
            let power = 1 << it.shuffles;
            [Observation::reading(format!("{power} ≡ 1 (mod {})", it.cards - 1)).only_if(it.is_home)]
        })
    },
};

fn first_homecomings() -> Vec<Observation> {
    shuffled(|it| [Observation::reading(it.is_first_home).only_if(it.is_first_home)])
}

pub const COMES_BACK: CrossCheck = CrossCheck {
    theorem: "comes_back",
    given: "n >= 2, 2 | n",
    cases: || shuffled(|it| it.is_first_home.then(|| Observation::reading(it.shuffles < it.cards))),
};

pub const ORDER_OF_TWO: CrossCheck =
    CrossCheck { theorem: "order_of_two", given: "n >= 2, 2 | n, is_order_of_two(k, n - 1)", cases: first_homecomings };
pub const COUNT_IS_THE_ORDER: CrossCheck = CrossCheck {
    theorem: "count_is_the_order",
    given: "n >= 2, 2 | n, first_restores(k, n)",
    cases: first_homecomings,
};
pub const EIGHT_FAROS: CrossCheck = CrossCheck {
    theorem: "eight_faros",
    given: "",
    cases: || shuffled(|it| ((it.cards, it.shuffles) == (52, 8)).then(|| Observation::reading(it.is_first_home))),
};
