//! Cards that are really dealt, picked up, cut and woven. No formula for a position appears here.

use super::moves::{self, SHUFFLES};
use super::permutation::Permutation;
use crate::error::{Result, refuse};
use crate::words::{count, excerpt, join, list};
use num_bigint::BigUint;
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Packet(pub(crate) Vec<u32>);

/// Face-up piles from left to right, each listed from the table upward.
pub struct Piles(pub Vec<Vec<u32>>);

impl Packet {
    /// A packet in its starting order.
    pub fn new(cards: u32) -> Self {
        Self((0..cards).map(|above| above + 1).collect())
    }

    /// A packet in any order, top first. It must hold each of the cards 1 to n once.
    ///
    /// ```
    /// let packet = sleightless::Packet::from_order([2, 1, 4, 5, 3])?;
    /// assert_eq!(packet.cycles(), [vec![1, 2], vec![3, 5, 4]]);
    /// assert_eq!(packet.period(), 6u8.into());
    /// assert_eq!(packet.cut(2).to_string(), "4 5 3 2 1");
    /// # Ok::<(), sleightless::Error>(())
    /// ```
    pub fn from_order(cards: impl IntoIterator<Item = u32>) -> Result<Self> {
        let cards: Vec<u32> = cards.into_iter().collect();
        if Permutation::from_order(&cards).is_none() {
            refuse!(
                "a packet of {} must hold each of 1 to {} once, unlike {}",
                count(cards.len(), "card"),
                cards.len(),
                excerpt(&join(&cards, " "))
            );
        }
        Ok(Self(cards))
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
        Self(if faro == Faro::Out { moves::out_faro(&self.0) } else { moves::in_faro(&self.0) })
    }

    /// Moves `cards` cards from the top to the bottom, going round again if the packet has fewer.
    #[must_use]
    pub fn cut(&self, cards: usize) -> Self {
        Self(moves::cut(&self.0, cards % self.0.len().max(1)))
    }

    /// Makes a shuffle that claim files know by this name: `outfaro`, `infaro`, `monge`, `milk` or `downunder`.
    ///
    /// ```
    /// assert_eq!(sleightless::Packet::new(6).shuffle("monge")?.cards(), [6, 4, 2, 1, 3, 5]);
    /// # Ok::<(), sleightless::Error>(())
    /// ```
    pub fn shuffle(&self, name: &str) -> Result<Self> {
        let Some(shuffle) = moves::shuffle_named(name) else {
            let known = list(SHUFFLES.iter().map(|shuffle| shuffle.name), "and");
            refuse!("no shuffle is called `{}`; there are {known}", excerpt(name));
        };
        Ok(Self((shuffle.permutation)(self.0.len()).apply(&self.0)))
    }

    /// One round of the pile trick: deals, and picks up with the pile that holds `card` in `slot`, from 1 at the top.
    /// The other piles keep their order. None if there is no such card or slot.
    pub fn round(&self, piles: usize, card: u32, slot: usize, handling: Handling) -> Option<Self> {
        let dealt = (1..=piles).contains(&slot).then(|| self.deal(piles))?;
        Some(dealt.pick_up(&stacking(piles, dealt.holding(card)?, slot), handling))
    }

    /// Deals one card at a time from left to right, turning each over onto its pile.
    pub(crate) fn deal(&self, piles: usize) -> Piles {
        Piles(moves::deal(&self.0, piles))
    }

    /// The rearrangement that made this packet from a new one.
    pub(crate) fn permutation(&self) -> Permutation {
        Permutation::from_order(&self.0).expect("a packet holds each of its cards once")
    }

    /// The cycles of the rearrangement that made this packet: the positions that each card visits as it is repeated.
    pub fn cycles(&self) -> Vec<Vec<u32>> {
        self.permutation().cycles()
    }

    /// How often that rearrangement must be made before every card is home.
    pub fn period(&self) -> BigUint {
        self.permutation().period()
    }

    /// The position of card 1, card 2, and so on.
    pub(crate) fn destinations(&self) -> Vec<u32> {
        let mut positions = vec![0; self.0.len()];
        self.0.iter().zip(1..).for_each(|(&card, position)| positions[card as usize - 1] = position);
        positions
    }
}

/// The cards from the top down, with spaces between.
impl fmt::Display for Packet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&join(&self.0, " "))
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
    fn a_bad_order_or_name_is_refused_and_a_long_cut_goes_round() {
        assert!(Packet::from_order([1, 3]).unwrap_err().to_string().contains("each of 1 to 2 once, unlike 1 3"));
        assert!(Packet::new(4).shuffle("faro").unwrap_err().to_string().contains("outfaro, infaro"));
        assert_eq!(Packet::new(3).cut(4).cards(), [2, 3, 1]);
        assert_eq!(Packet::new(0).cut(1), Packet::new(0));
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
            assert_eq!(once.period(), (1 + weaves.take_while(|packet| packet != &Packet::new(cards)).count()).into());
        }
    }
}
