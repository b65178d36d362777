//! Packets that were really dealt and picked up.

use crate::cards::packet::{Handling, Packet};
use crate::ledger::cross_check::{CrossCheck, Observation};
use crate::ledger::domains::packets::above;
use crate::ledger::domains::radices::mixed_digits;

/// Each with the piles of its rounds. The last two deal evenly, but have more cards than the piles multiply to.
const PACKETS: [(usize, &[usize]); 8] = [
    (27, &[3, 3, 3]),
    (52, &[4, 13]),
    (5, &[5]),
    (24, &[2, 3, 4]),
    (256, &[2, 2, 2, 2, 2, 2, 2, 2]),
    (1001, &[13, 7, 11]),
    (54, &[3, 3, 3]),
    (21, &[3, 3]),
];

/// The most starts, and the most targets, for one packet.
const SPREAD: usize = 9;

/// Numbers below a bound, evenly spread, from the largest down.
fn spread(bound: usize) -> impl Iterator<Item = usize> {
    (0..bound).rev().step_by(bound / SPREAD + 1)
}

fn performance(cards: usize, piles: &[usize], start: usize, target: usize) -> Observation {
    let slots = mixed_digits(target, piles);
    let play = |packet: Packet, (&piles, slot): (&usize, &usize)| {
        packet.round(piles, start as u32 + 1, slot + 1, Handling::TurnPiles).expect("the card and the slot are there")
    };
    let end = above(&piles.iter().zip(&slots).fold(Packet::new(cards as u32), play), start);
    Observation::reading(format!("{end} = {target}"))
        .with("above", start)
        .with("cards", cards)
        .with_list("k", piles)
        .with_list("s", &slots)
        .with("r", piles.len())
        .only_if(cards == piles.iter().product::<usize>())
}

pub const TWENTY_SEVEN_CARDS: CrossCheck = CrossCheck {
    theorem: "twenty_seven_cards",
    given: "0 <= x < 27",
    cases: || {
        let case = |(start, target): (usize, usize)| {
            let named = ["a", "b", "c"].into_iter().zip(mixed_digits(target, &[3; 3]));
            named.fold(performance(27, &[3; 3], start, target).with("x", start), |case, (name, slot)| {
                case.with(name, slot)
            })
        };
        let all = (0..27).flat_map(|start| (0..27).map(move |target| (start, target)));
        [(4, 19)].into_iter().chain(all.filter(|own| *own != (4, 19))).map(case).collect()
    },
};

pub const GERGONNE: CrossCheck = CrossCheck {
    theorem: "gergonne",
    given: "all(i in 0..r - 1, k(i) > 0), cards = worth(k, r), 0 <= above < cards",
    cases: || {
        let mut cases = vec![performance(27, &[3, 3, 3], 4, 19)];
        for (cards, piles) in PACKETS {
            for target in spread(piles.iter().product()) {
                cases.extend(spread(cards).map(|start| performance(cards, piles, start, target)));
            }
        }
        cases
    },
};
