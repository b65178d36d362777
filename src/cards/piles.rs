//! Formulas for the pile trick, and a planner that finds the slots which force a position.

use super::packet::{Handling, Packet, stacking};
use num_integer::Integer;
use std::collections::{BTreeMap, HashSet};

/// Where one round sends a position, when its pile goes into `slot`. Positions and slots count from 1.
pub fn step<T: Integer + Clone>(cards: T, piles: T, slot: T, position: T, handling: Handling) -> T {
    let (depth, pile) = (position - T::one()).div_rem(&piles);
    let (rows, spare) = cards.div_rem(&piles);
    let in_first = |count: T| count.clone() * rows.clone() + count.min(spare.clone());
    let size = in_first(pile.clone() + T::one()) - in_first(pile.clone());
    let stacked_above = if slot <= pile { in_first(slot - T::one()) } else { in_first(slot) - size.clone() };
    match handling {
        Handling::TurnPiles => stacked_above + depth + T::one(),
        Handling::NoTurn => stacked_above + size - depth,
        Handling::TurnPacket => cards + T::one() - (stacked_above + size - depth),
    }
}

/// A packet and the way it is dealt.
#[derive(Clone, Debug, PartialEq)]
pub struct Trick {
    pub cards: usize,
    /// One number serves every round. Several fix the rounds, and the piles in each.
    pub piles: Vec<usize>,
    pub handling: Handling,
}

impl Trick {
    pub fn classic() -> Self {
        Self { cards: 27, piles: vec![3], handling: Handling::TurnPiles }
    }

    pub fn fixed_rounds(&self) -> Option<usize> {
        (self.piles.len() > 1).then_some(self.piles.len())
    }

    pub fn piles_in(&self, round: usize) -> usize {
        self.piles[round.min(self.piles.len() - 1)]
    }

    /// Every position that the card can end in, ascending, found by dealing real packets.
    pub fn perform(&self, slots: &[usize]) -> Vec<usize> {
        let mut possible = vec![true; self.cards];
        for (round, &slot) in slots.iter().enumerate() {
            let piles = self.piles_in(round);
            let dealt = Packet::new(self.cards as u32).deal(piles);
            let is_possible = |card: u32| possible[card as usize - 1];
            let mut next = vec![false; self.cards];
            for (named, pile) in dealt.0.iter().enumerate().filter(|(_, pile)| pile.iter().copied().any(is_possible)) {
                let positions = dealt.pick_up(&stacking(piles, named, slot), self.handling).destinations();
                for &card in pile.iter().filter(|&&card| is_possible(card)) {
                    next[positions[card as usize - 1] as usize - 1] = true;
                }
            }
            possible = next;
        }
        (1..=self.cards).filter(|position| possible[position - 1]).collect()
    }

    /// For each position that can be forced, the first slots in dictionary order among those with the fewest rounds.
    ///
    /// The search is breadth first over the sets of positions that the card may be in. Those sets shrink to a few
    /// neighbours, so there are few of them, and a position that is left out cannot be forced in any number of rounds.
    pub fn plans(&self) -> BTreeMap<usize, Vec<usize>> {
        let mut level: Vec<(Vec<u32>, Vec<usize>)> = vec![((1..=self.cards as u32).collect(), Vec::new())];
        let mut plans = BTreeMap::new();
        let mut seen = HashSet::new();
        for round in 0..self.fixed_rounds().unwrap_or(usize::MAX) {
            let piles = self.piles_in(round);
            let mut next_level = Vec::new();
            let mut next = Vec::new();
            for ((possible, slots), slot) in level.iter().flat_map(|state| (1..=piles).map(move |slot| (state, slot))) {
                let moved = |&position: &u32| {
                    step(self.cards as u64, piles as u64, slot as u64, position.into(), self.handling) as u32
                };
                next.clear();
                next.extend(possible.iter().map(moved));
                next.sort_unstable();
                next.dedup();
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    next_level.push((next.clone(), [slots.as_slice(), &[slot]].concat()));
                }
            }
            level = next_level;
            if self.fixed_rounds().is_some() {
                seen.clear();
                plans.clear();
            }
            for (possible, slots) in level.iter().filter(|(possible, _)| possible.len() == 1) {
                plans.insert(possible[0] as usize, slots.clone());
            }
            if level.is_empty() || (plans.len() == self.cards && self.fixed_rounds().is_none()) {
                break;
            }
        }
        plans
    }
}

/// A slot as a performer says it.
pub fn slot_name(slot: usize, piles: usize) -> String {
    match slot {
        1 => "top".to_owned(),
        _ if slot == piles => "bottom".to_owned(),
        2 if piles == 3 => "middle".to_owned(),
        _ => crate::words::ordinal(slot),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn handling() -> impl Strategy<Value = Handling> {
        prop::sample::select(&Handling::ALL)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn formula_and_replay_match_one_packet_for_each_start(
            cards in 2..60usize,
            piles in 2..9usize,
            slots in prop::collection::vec(0..99usize, 1..5),
            handling in handling(),
        ) {
            let slots: Vec<usize> = slots.iter().map(|slot| slot % piles + 1).collect();
            let mut ends = std::collections::BTreeSet::new();
            for start in 1..=cards as u32 {
                let packet = slots.iter().fold(Packet::new(cards as u32), |packet, &slot| {
                    packet.round(piles, start, slot, handling).unwrap()
                });
                let predicted = slots.iter().fold(start.into(), |position, &slot| {
                    step(cards as u64, piles as u64, slot as u64, position, handling)
                });
                prop_assert_eq!(packet.position(start), Some(predicted as usize));
                ends.insert(predicted as usize);
            }
            prop_assert_eq!(Trick { cards, piles: vec![piles], handling }.perform(&slots), Vec::from_iter(ends));
        }

        #[test]
        fn plans_match_trying_every_sequence(cards in 4..30usize, piles in 2..5usize, handling in handling()) {
            let trick = Trick { cards, piles: vec![piles], handling };
            let mut tried = BTreeMap::new();
            let mut sequences = vec![vec![]];
            for _ in 0..5 {
                sequences = sequences
                    .iter()
                    .flat_map(|slots: &Vec<usize>| (1..=piles).map(|slot| [&slots[..], &[slot]].concat()))
                    .collect();
                for slots in &sequences {
                    if let [end] = trick.perform(slots)[..] {
                        tried.entry(end).or_insert_with(|| slots.clone());
                    }
                }
            }
            prop_assert_eq!(
                trick.plans().into_iter().filter(|(_, slots)| slots.len() <= 5).collect::<BTreeMap<_, _>>(),
                tried
            );
        }
    }

    #[test]
    fn fifty_two_cards_in_three_piles() {
        let plans = Trick { cards: 52, ..Trick::classic() }.plans();
        assert_eq!([3, 4, 5].map(|rounds| plans.values().filter(|slots| slots.len() <= rounds).count()), [0, 30, 52]);
        assert_eq!(Trick { cards: 52, piles: vec![4, 13], ..Trick::classic() }.plans()[&30], [2, 8]);
        assert!(Trick { cards: 52, piles: vec![3, 3], ..Trick::classic() }.plans().is_empty());
    }
}
