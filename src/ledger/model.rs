//! The physical acts that the checks perform. Tests swap in broken ones, to show that every check can fail.

use crate::arith::lanes::Lanes;
use crate::cards::moves::weave_over;
use crate::cards::packet::{Faro, Handling, Packet, Piles};
use crate::cards::pickups::Pickups;
use crate::digits::numeral::value;

#[derive(Clone, Copy)]
pub struct Model {
    pub deal: fn(&Packet, usize) -> Piles,
    pub pick_up: fn(&Piles, &[usize], Handling) -> Packet,
    /// Weaves two halves over a deck of the right size, starting with a card of the first.
    pub weave: fn(&[u32], &[u32], &mut [u32]),
    /// How many times the next place a place is worth, when a numeral in this base is read.
    pub radix: fn(u32) -> u32,
    /// The modulus that the digit tricks use in a base.
    pub modulus: fn(u32) -> u32,
}

impl Model {
    pub const REAL: Self = Self {
        deal: Packet::deal,
        pick_up: Piles::pick_up,
        weave: |leading, following, woven| {
            Lanes::widest().run(
                #[inline(always)]
                || weave_over(leading, following, woven),
            )
        },
        radix: |base| base,
        modulus: |base| base - 1,
    };

    /// Reads a numeral's digits as a number.
    pub fn value(self, digits: &[u32], base: u32) -> u64 {
        value(digits, (self.radix)(base))
    }

    /// Where one deal and pickup send each card.
    pub fn pickups(self, cards: usize, piles: usize, handling: Handling) -> Pickups {
        let dealt = (self.deal)(&Packet::new(cards as u32), piles);
        Pickups::watching(&dealt, |stacking| (self.pick_up)(&dealt, stacking, handling))
    }

    /// Cuts an even deck in half, and weaves the halves over another of the same size.
    pub fn faro(self, deck: &Packet, faro: Faro, woven: &mut Packet) {
        let (top, bottom) = deck.cards().split_at(deck.cards().len() / 2);
        match faro {
            Faro::Out => (self.weave)(top, bottom, &mut woven.0),
            Faro::In => (self.weave)(bottom, top, &mut woven.0),
        }
    }

    /// A new deck after some like shuffles.
    pub fn woven(self, cards: u32, faro: Faro, shuffles: usize) -> Packet {
        let mut deck = Packet::new(cards);
        let mut spare = Packet(vec![0; cards as usize]);
        for _ in 0..shuffles {
            self.faro(&deck, faro, &mut spare);
            std::mem::swap(&mut deck, &mut spare);
        }
        deck
    }
}
