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
    pub fn faro_over(self, deck: &[u32], faro: Faro, woven: &mut [u32]) {
        let (top, bottom) = deck.split_at(deck.len() / 2);
        match faro {
            Faro::Out => (self.weave)(top, bottom, woven),
            Faro::In => (self.weave)(bottom, top, woven),
        }
    }

    pub fn faro(self, deck: &[u32], faro: Faro) -> Packet {
        let mut woven = vec![0; deck.len()];
        self.faro_over(deck, faro, &mut woven);
        Packet(woven)
    }

    /// A new deck after some like shuffles.
    pub fn woven(self, cards: u32, faro: Faro, shuffles: usize) -> Packet {
        (0..shuffles).fold(Packet::new(cards), |deck, _| self.faro(deck.cards(), faro))
    }
}
