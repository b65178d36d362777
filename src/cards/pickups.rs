//! Where a real deal and pickup send each card, as a table for those who need it millions of times.

use super::packet::{Handling, Packet, Piles, stacking};

/// One round of the pile trick. Places, piles and slots all count from 0 here: at the top, or on the left.
pub struct Pickups {
    piles: Vec<usize>,
    by_slot: Vec<Vec<u32>>,
}

impl Pickups {
    pub fn new(cards: usize, piles: usize, handling: Handling) -> Self {
        let dealt = Packet::new(cards as u32).deal(piles);
        Self::watching(&dealt, |stacking| dealt.pick_up(stacking, handling))
    }

    /// The same for piles dealt from a new packet, and any way to pick them up in a given order.
    pub fn watching(dealt: &Piles, pick_up: impl Fn(&[usize]) -> Packet) -> Self {
        let cards = dealt.0.iter().map(Vec::len).sum();
        let piles = dealt.0.len();
        let mut table = Self { piles: vec![0; cards], by_slot: vec![vec![0; cards]; piles] };
        for slot in 0..piles {
            let mut landings: Vec<u32> = Vec::new();
            for (named, pile) in dealt.0.iter().enumerate() {
                // Naming the next pile only swaps the two in the stack, so an equal one lands where the last did.
                if named == 0 || pile.len() != landings.len() {
                    let positions = pick_up(&stacking(piles, named, slot + 1)).destinations();
                    landings = pile.iter().map(|&card| positions[card as usize - 1] - 1).collect();
                }
                for (place, &landing) in pile.iter().map(|&card| card as usize - 1).zip(&landings) {
                    table.piles[place] = named;
                    table.by_slot[slot][place] = landing;
                }
            }
        }
        table
    }

    /// The pile that the card in this place is dealt to.
    pub fn pile(&self, place: usize) -> usize {
        self.piles[place]
    }

    /// The place that it ends in when its pile is picked up in `slot`.
    pub fn after(&self, place: usize, slot: usize) -> usize {
        self.by_slot[slot][place] as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_matches_a_round_for_each_card() {
        let packets = [(27, 3), (10, 4), (12, 4), (5, 5), (17, 7), (3, 5)].into_iter();
        for ((cards, piles), handling) in packets.flat_map(|packet| Handling::ALL.map(|way| (packet, way))) {
            let table = Pickups::new(cards, piles, handling);
            for (place, slot) in (0..cards).flat_map(|place| (0..piles).map(move |slot| (place, slot))) {
                let card = place as u32 + 1;
                let packet = Packet::new(cards as u32).round(piles, card, slot + 1, handling).unwrap();
                assert_eq!(packet.position(card), Some(table.after(place, slot) + 1));
                assert_eq!(table.pile(place), place % piles);
            }
        }
    }
}
