//! Cards that are really dealt, picked up, cut and woven. No formula for a position appears here.

use num_bigint::BigUint;
use num_integer::Integer;
use std::fmt;

/// Which way a perfect shuffle is woven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Faro {
    /// The top card stays on top. An odd deck is cut with the larger half on top.
    Out,
    /// The top card becomes second. An odd deck is cut with the smaller half on top.
    In,
}

impl fmt::Display for Faro {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Out { "out" } else { "in" })
    }
}

/// How the face-up piles become a packet again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handling {
    /// Turn each pile back over, then stack them.
    #[default]
    TurnPiles,
    /// Stack the piles face up, then turn the whole packet over.
    TurnPacket,
    /// Stack the piles as they lie, and deal on.
    NoTurn,
}

impl Handling {
    pub(crate) const ALL: [Self; 3] = [Self::TurnPiles, Self::TurnPacket, Self::NoTurn];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::TurnPiles => "turn-piles",
            Self::TurnPacket => "turn-packet",
            Self::NoTurn => "no-turn",
        }
    }

    /// What the hands do, for a performer.
    pub(crate) fn instructions(self) -> &'static str {
        match self {
            Self::TurnPiles => "turn each pile face down, then stack them",
            Self::TurnPacket => "stack the piles face up, then turn the whole packet over",
            Self::NoTurn => "stack the piles face up and turn nothing: deal and count on from the face-up top",
        }
    }
}

/// A packet of cards. Each card is named by the position, from 1 at the top, that it started in.
///
/// ```
/// use sleightless::{Faro, Packet};
/// assert_eq!(Packet::new(6).faro(Faro::Out).cards(), [1, 4, 2, 5, 3, 6]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet(pub(crate) Vec<u32>);

/// Face-up piles from left to right, each listed from the table upward.
pub struct Piles(pub Vec<Vec<u32>>);

impl Packet {
    /// A packet in its starting order.
    pub fn new(cards: u32) -> Self {
        Self((0..cards).map(|above| above + 1).collect())
    }

    /// The cards from the top down.
    pub fn cards(&self) -> &[u32] {
        &self.0
    }

    /// Where a card is, from 1 at the top.
    pub fn position(&self, card: u32) -> Option<usize> {
        self.0.iter().position(|&other| other == card).map(|above| above + 1)
    }

    /// Cuts the packet in half and weaves the halves together one card at a time.
    #[must_use]
    pub fn faro(&self, faro: Faro) -> Self {
        let (top, bottom) =
            self.0.split_at(if faro == Faro::Out { self.0.len().div_ceil(2) } else { self.0.len() / 2 });
        let (leading, following) = if faro == Faro::Out { (top, bottom) } else { (bottom, top) };
        let mut woven: Vec<u32> = leading.iter().zip(following).flat_map(|(&first, &second)| [first, second]).collect();
        woven.extend(&leading[following.len()..]);
        Self(woven)
    }

    /// One round of the pile trick: deals, and picks up with the pile that holds `card` in `slot`, from 1 at the top.
    /// The other piles keep their order. None if there is no such card or slot.
    pub fn round(&self, piles: usize, card: u32, slot: usize, handling: Handling) -> Option<Self> {
        let dealt = (1..=piles).contains(&slot).then(|| self.deal(piles))?;
        Some(dealt.pick_up(&stacking(piles, dealt.holding(card)?, slot), handling))
    }

    /// Deals one card at a time from left to right, turning each over onto its pile.
    pub(crate) fn deal(&self, piles: usize) -> Piles {
        let mut dealt = vec![Vec::new(); piles];
        for row in self.0.chunks(piles) {
            dealt.iter_mut().zip(row).for_each(|(pile, &card)| pile.push(card));
        }
        Piles(dealt)
    }

    /// The cycles of the rearrangement that made this packet: the positions that each card visits as it is repeated.
    pub(crate) fn cycles(&self) -> Vec<Vec<u32>> {
        let mut moves = self.destinations();
        let mut cycles = Vec::new();
        for start in 1..=self.0.len() as u32 {
            let (mut cycle, mut position) = (Vec::new(), start);
            while let next @ 1.. = std::mem::take(&mut moves[position as usize - 1]) {
                cycle.push(position);
                position = next;
            }
            cycles.extend((!cycle.is_empty()).then_some(cycle));
        }
        cycles
    }

    /// How often that rearrangement must be made before every card is home.
    pub(crate) fn repeats_to_restore(&self) -> BigUint {
        let lengths: std::collections::BTreeSet<usize> = self.cycles().iter().map(Vec::len).collect();
        lengths.into_iter().fold(1u8.into(), |repeats: BigUint, length| repeats.lcm(&length.into()))
    }

    /// The position of card 1, card 2, and so on.
    pub(crate) fn destinations(&self) -> Vec<u32> {
        let mut positions = vec![0; self.0.len()];
        self.0.iter().zip(1..).for_each(|(&card, position)| positions[card as usize - 1] = position);
        positions
    }
}

impl Piles {
    /// The pile that a spectator points to, from 0 at the left.
    pub fn holding(&self, card: u32) -> Option<usize> {
        self.0.iter().position(|pile| pile.contains(&card))
    }

    /// Stacks the piles, listed from the top of the stack down.
    pub fn pick_up(&self, stacking: &[usize], handling: Handling) -> Packet {
        let mut packet = Vec::new();
        for pile in stacking.iter().map(|&pile| &self.0[pile]) {
            match handling {
                Handling::TurnPiles => packet.extend(pile),
                Handling::TurnPacket | Handling::NoTurn => packet.extend(pile.iter().rev()),
            }
        }
        if handling == Handling::TurnPacket {
            packet.reverse();
        }
        Packet(packet)
    }
}

/// The piles from the top of the stack down, with the named one in `slot` and the others from left to right.
pub fn stacking(piles: usize, named: usize, slot: usize) -> Vec<usize> {
    let mut stacking: Vec<usize> = (0..piles).filter(|&pile| pile != named).collect();
    stacking.insert(slot - 1, named);
    stacking
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_decks_weave_as_documented() {
        assert_eq!(Packet::new(7).faro(Faro::Out).cards(), [1, 5, 2, 6, 3, 7, 4]);
        assert_eq!(Packet::new(7).faro(Faro::In).cards(), [4, 1, 5, 2, 6, 3, 7]);
        assert_eq!(Packet::new(1).faro(Faro::In).cards(), [1]);
    }

    #[test]
    fn the_handling_decides_where_a_card_ends() {
        let ends = |handling| {
            [1, 2, 3].map(|slot| {
                (0..3)
                    .fold(Packet::new(27), |packet, _| packet.round(3, 5, slot, handling).unwrap())
                    .position(5)
                    .unwrap()
            })
        };
        assert_eq!(Handling::ALL.map(ends), [[1, 14, 27], [27, 14, 1], [7, 14, 21]]);
        assert_eq!(Packet::new(27).round(0, 1, 1, Handling::NoTurn), None);
    }

    #[test]
    fn cycles_predict_repeated_weaving() {
        for (cards, faro) in (1..130).flat_map(|cards| [(cards, Faro::Out), (cards, Faro::In)]) {
            let once = Packet::new(cards).faro(faro);
            let weaves = std::iter::successors(Some(once.clone()), |packet| Some(packet.faro(faro)));
            assert_eq!(
                once.repeats_to_restore(),
                (1 + weaves.take_while(|packet| packet != &Packet::new(cards)).count()).into()
            );
        }
    }
}
