//! Every way to pick up the piles: fixed placements, and rules that look at which pile was named.

use crate::cards::packet::{Handling, Packet, stacking};
use crate::digits::numeral::{Numeral, count_on};
use crate::error::{Result, refuse};
use crate::sweep::{self, Progress};
use crate::words::{about, commas};
use num_bigint::BigUint;
use std::ops::Range;

const MAX_PLACEMENTS: u64 = 1_100_000;
/// The most cards moved for the placements, and the most for the rules.
const MAX_MOVES: u64 = 2_000_000_000;

#[derive(Clone, Copy)]
pub struct Setup {
    pub cards: u32,
    pub piles: u32,
    pub rounds: u32,
    pub handling: Handling,
}

/// The first and last positions that a placement can leave the card in, from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ends {
    pub first: u32,
    pub last: u32,
}

pub struct Orderings {
    pub setup: Setup,
    /// For each handling in the order of `Handling::ALL`, the ends of each placement.
    pub ends: [Vec<Ends>; 3],
    pub rule_sequences: BigUint,
    /// None if there are too many to sweep.
    pub forcing_rule_sequences: Option<u64>,
    /// Where the middle slot sends each position, from 0.
    pub middle: Vec<u32>,
}

/// What real deals do to each position, counted from 0.
struct Moves {
    pile: Vec<usize>,
    by_slot: Vec<Vec<u32>>,
}

impl Moves {
    fn new(Setup { cards, piles, handling, .. }: Setup) -> Self {
        let (cards, piles) = (cards as usize, piles as usize);
        let (dealt, mut moves) = (
            Packet::new(cards as u32).deal(piles),
            Self { pile: vec![0; cards], by_slot: vec![vec![0; cards]; piles] },
        );
        for (named, slot) in (0..piles).flat_map(|named| (0..piles).map(move |slot| (named, slot))) {
            let positions = dealt.pick_up(&stacking(piles, named, slot + 1), handling).destinations();
            for start in dealt.0[named].iter().map(|&card| card as usize - 1) {
                (moves.pile[start], moves.by_slot[slot][start]) = (named, positions[start] - 1);
            }
        }
        moves
    }

    fn ends(&self, slots: &[u32]) -> Ends {
        let mut possible: Vec<u32> = (0..self.pile.len() as u32).collect();
        for &slot in slots {
            possible.iter_mut().for_each(|at| *at = self.by_slot[slot as usize][*at as usize]);
            possible.dedup();
        }
        let (first, last) = possible.iter().fold((u32::MAX, 0), |(first, last), &at| (first.min(at), last.max(at)));
        Ends { first: first + 1, last: last + 1 }
    }

    /// How many of some numbered rule sequences send every start to one position.
    fn forcing(&self, sequences: Range<u64>, rounds: usize) -> u64 {
        let piles = self.by_slot.len();
        let mut slots = Numeral::of(sequences.start, piles as u32, piles * rounds).digits;
        let follow = |at: u32, rule: &[u32]| self.by_slot[rule[self.pile[at as usize]] as usize][at as usize];
        let (mut before_last, mut forcing) = (Vec::new(), 0);
        for _ in sequences {
            let (earlier, last) = slots.split_at(piles * (rounds - 1));
            if before_last.is_empty() || last.iter().all(|&slot| slot == 0) {
                before_last =
                    (0..self.pile.len() as u32).map(|start| earlier.chunks(piles).fold(start, follow)).collect();
            }
            let end = follow(before_last[0], last);
            forcing += u64::from(before_last.iter().all(|&at| follow(at, last) == end));
            count_on(&mut slots, piles as u32);
        }
        forcing
    }
}

impl Setup {
    /// The slots of a numbered placement, from 0, in the order performed. The first changes fastest.
    pub fn slots(self, placement: usize) -> Vec<u32> {
        Numeral::of(placement, self.piles, self.rounds as usize).digits.into_iter().rev().collect()
    }
}

impl Orderings {
    /// The ends under the handling that was asked for.
    pub fn own_ends(&self) -> &[Ends] {
        &self.ends[self.setup.handling as usize]
    }
}

pub fn study(setup: Setup) -> Result<Orderings> {
    let Setup { cards, piles, rounds, .. } = setup;
    let placements = BigUint::from(piles).pow(rounds);
    let Some(placements) = u64::try_from(&placements).ok().filter(|&count| count <= MAX_PLACEMENTS) else {
        refuse!("that is {} placements; the limit is {}", about(&placements), commas(MAX_PLACEMENTS));
    };
    let moved = placements.max(u64::from(piles).pow(2)) * u64::from(cards);
    if moved > MAX_MOVES {
        refuse!("that would move {} cards; the limit is {}", commas(moved), commas(MAX_MOVES));
    }
    let progress = Progress::new("placements", 3 * placements);
    let ends = Handling::ALL.map(|handling| {
        let moves = Moves::new(Setup { handling, ..setup });
        let ends_of = |(slice, steps): (Range<u64>, u64)| {
            progress.advance(steps);
            slice.map(|placement| moves.ends(&setup.slots(placement as usize))).collect::<Vec<Ends>>()
        };
        sweep::map(sweep::slices(0..placements, 1024), &Progress::hidden(), ends_of).concat()
    });
    drop(progress);

    let (mut moves, rules) = (Moves::new(setup), BigUint::from(piles).pow(piles));
    let rule_sequences = rules.pow(rounds);
    let affordable = &rule_sequences * 5u8 + &rule_sequences / rules * cards * rounds <= MAX_MOVES.into();
    let forcing_rule_sequences = u64::try_from(&rule_sequences).ok().filter(|_| affordable).map(|count| {
        let progress = Progress::new("rule sequences", count);
        let forcing = |(slice, steps): (Range<u64>, u64)| {
            progress.advance(steps);
            moves.forcing(slice, rounds as usize)
        };
        sweep::map(sweep::slices(0..count, 1 << 20), &Progress::hidden(), forcing).iter().sum()
    });
    let middle = moves.by_slot.swap_remove((piles as usize - 1) / 2);
    Ok(Orderings { setup, ends, rule_sequences, forcing_rule_sequences, middle })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_match_dealing_one_packet_for_each_start() {
        for (cards, piles, rounds, handling) in
            [(7, 2u32, 3, Handling::NoTurn), (5, 3, 2, Handling::TurnPacket), (6, 2, 4, Handling::TurnPiles)]
        {
            let forces = |slots: &[u32]| {
                let end = |card| {
                    let play = |packet: Packet, rule: &[u32]| {
                        let named = packet.deal(piles as usize).holding(card).unwrap();
                        packet.round(piles as usize, card, rule[named] as usize + 1, handling).unwrap()
                    };
                    slots.chunks(piles as usize).fold(Packet::new(cards), play).position(card)
                };
                (1..=cards).all(|card| end(card) == end(1))
            };
            let all = (0..piles.pow(piles * rounds))
                .map(|number| Numeral::of(number, piles, (piles * rounds) as usize).digits);
            let forcing: Vec<_> = all.filter(|slots| forces(slots)).collect();
            let constant = forcing
                .iter()
                .filter(|slots| slots.chunks(piles as usize).all(|rule| rule.iter().all(|&slot| slot == rule[0])));
            let found = study(Setup { cards, piles, rounds, handling }).unwrap();
            assert_eq!(found.forcing_rule_sequences, Some(forcing.len() as u64));
            assert_eq!(found.own_ends().iter().filter(|ends| ends.first == ends.last).count(), constant.count());
        }
    }
}
