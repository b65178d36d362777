//! Every way to pick up the piles: fixed placements, and rules that look at which pile was named.

use crate::cards::packet::Handling;
use crate::cards::{pickups::Pickups, piles};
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

impl Ends {
    pub fn is_forced(&self) -> bool {
        self.first == self.last
    }
}

pub struct Orderings {
    pub setup: Setup,
    /// For each handling in the order of `Handling::ALL`, the ends of each placement.
    pub ends: [Vec<Ends>; 3],
    pub rule_sequences: BigUint,
    /// None if there are too many to sweep.
    pub forcing_rule_sequences: Option<u64>,
    /// Where the middle slot sends each position, from 0.
    pub middle: Vec<usize>,
    /// The moves of one position in one slot under one handling, and those where the formula is not what happens.
    pub moves_compared: u64,
    pub disagreements: u64,
}

/// What real deals do to a packet.
struct Deals {
    setup: Setup,
    pickups: Pickups,
}

impl Deals {
    fn new(setup: Setup) -> Self {
        Self { setup, pickups: Pickups::new(setup.cards as usize, setup.piles as usize, setup.handling) }
    }

    fn places(&self) -> Range<usize> {
        0..self.setup.cards as usize
    }

    /// How many pairs of a place and a slot end elsewhere than the formula says.
    fn disagreements(&self) -> u64 {
        let Setup { cards, piles, handling, .. } = self.setup;
        let differs = |&(slot, place): &(u32, u32)| {
            let real = self.pickups.after(place as usize, slot as usize) as u32 + 1;
            real != piles::step(cards, piles, slot + 1, place + 1, handling)
        };
        (0..piles).flat_map(|slot| (0..cards).map(move |place| (slot, place))).filter(differs).count() as u64
    }

    fn ends(&self, slots: &[u32]) -> Ends {
        let mut possible: Vec<usize> = self.places().collect();
        for &slot in slots {
            possible.iter_mut().for_each(|place| *place = self.pickups.after(*place, slot as usize));
            possible.dedup();
        }
        let position = |place: Option<&usize>| place.map_or(0, |&place| place as u32 + 1);
        Ends { first: position(possible.iter().min()), last: position(possible.iter().max()) }
    }

    /// The ends of every placement.
    fn all_ends(&self, placements: u64, progress: &Progress) -> Vec<Ends> {
        let ends_of = |(slice, steps): (Range<u64>, u64)| {
            progress.advance(steps);
            slice.map(|placement| self.ends(&self.setup.slots(placement as usize))).collect::<Vec<Ends>>()
        };
        sweep::map(sweep::slices(0..placements, 1024), &Progress::hidden(), ends_of).concat()
    }

    /// How many of some numbered rule sequences send every start to one position.
    fn forcing(&self, sequences: Range<u64>) -> u64 {
        let piles = self.setup.piles as usize;
        let rounds = self.setup.rounds as usize;
        let follow = |place: usize, rule: &[u32]| self.pickups.after(place, rule[self.pickups.pile(place)] as usize);
        let mut slots = Numeral::of(sequences.start, piles as u32, piles * rounds).digits;
        let mut before_last = Vec::new();
        let mut forcing = 0;
        for _ in sequences {
            let (earlier, last) = slots.split_at(piles * (rounds - 1));
            if before_last.is_empty() || last.iter().all(|&slot| slot == 0) {
                before_last = self.places().map(|start| earlier.chunks(piles).fold(start, follow)).collect();
            }
            let end = follow(before_last[0], last);
            forcing += u64::from(before_last.iter().all(|&place| follow(place, last) == end));
            count_on(&mut slots, piles as u32);
        }
        forcing
    }

    fn all_forcing(&self, sequences: u64) -> u64 {
        let progress = Progress::new("rule sequences", sequences);
        let forcing = |(slice, steps): (Range<u64>, u64)| {
            progress.advance(steps);
            self.forcing(slice)
        };
        sweep::map(sweep::slices(0..sequences, 1 << 20), &Progress::hidden(), forcing).iter().sum()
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
    let moved = placements * u64::from(cards);
    if moved > MAX_MOVES {
        refuse!("that would move {} cards; the limit is {}", commas(moved), commas(MAX_MOVES));
    }
    let progress = Progress::new("placements", 3 * placements);
    let deals = Handling::ALL.map(|handling| Deals::new(Setup { handling, ..setup }));
    let ends = deals.each_ref().map(|deals| deals.all_ends(placements, &progress));
    drop(progress);

    let own = &deals[setup.handling as usize];
    let rules = BigUint::from(piles).pow(piles);
    let rule_sequences = rules.pow(rounds);
    let is_affordable = &rule_sequences * 5u8 + &rule_sequences / rules * cards * rounds <= MAX_MOVES.into();
    let to_sweep = u64::try_from(&rule_sequences).ok().filter(|_| is_affordable);
    Ok(Orderings {
        setup,
        ends,
        rule_sequences,
        forcing_rule_sequences: to_sweep.map(|sequences| own.all_forcing(sequences)),
        middle: own.places().map(|place| own.pickups.after(place, (piles as usize - 1) / 2)).collect(),
        moves_compared: deals.len() as u64 * u64::from(cards) * u64::from(piles),
        disagreements: deals.iter().map(Deals::disagreements).sum(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::packet::Packet;

    #[test]
    fn a_pickup_of_another_kind_disagrees_with_the_formula() {
        let setup = Setup { cards: 10, piles: 4, rounds: 2, handling: Handling::TurnPiles };
        assert_eq!(study(setup).unwrap().disagreements, 0);
        assert_eq!(Deals { setup, pickups: Pickups::new(10, 4, Handling::NoTurn) }.disagreements(), 32);
    }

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
            assert_eq!(found.own_ends().iter().filter(|ends| ends.is_forced()).count(), constant.count());
        }
    }
}
