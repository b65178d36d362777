//! The packets of a performance, and the moves that leave nothing to chance. Both engines make their moves here.

use crate::cards::moves;
use crate::cards::permutation::Permutation;
use crate::language::packets::PacketId;
use crate::language::script::Edge;
use std::{mem, sync::Arc};

/// The most cards in play at once.
pub const MAX_CARDS: usize = 10_000;
/// The highest number of a pile.
pub const MAX_PILE: usize = 1000;

/// What an engine keeps in a packet.
pub trait CardLike: Copy {
    /// A face-down card. `serial` counts the cards that were laid before it.
    fn laid(value: i32, serial: u32) -> Self;

    fn turn(&mut self);
}

/// A move with its packets and numbers worked out.
#[derive(Debug)]
pub enum ResolvedMove {
    Lay {
        packet: usize,
        cards: Vec<i32>,
    },
    Block {
        count: usize,
        from: usize,
        leaves: Edge,
        to: usize,
        lands: Edge,
    },
    Deal {
        count: usize,
        from: usize,
        leaves: Edge,
        to: Vec<usize>,
        lands: Edge,
        turns_each: bool,
    },
    /// `count` cards go from the top to the bottom.
    Cut {
        packet: usize,
        count: usize,
    },
    Turn {
        packet: usize,
        count: usize,
        edge: Edge,
    },
    Rearrange {
        packet: usize,
        by: Arc<Permutation>,
    },
    Weave {
        from: usize,
        into: usize,
    },
}

impl ResolvedMove {
    /// How many cards it handles, if it counts them.
    pub fn count(&self) -> Option<usize> {
        match *self {
            Self::Block { count, .. }
            | Self::Deal { count, .. }
            | Self::Cut { count, .. }
            | Self::Turn { count, .. } => Some(count),
            Self::Lay { .. } | Self::Rearrange { .. } | Self::Weave { .. } => None,
        }
    }
}

/// A packet has fewer cards than a move needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortage {
    pub packet: usize,
    pub needed: usize,
}

#[derive(Debug)]
pub struct Tabletop<P> {
    /// The named packets and then the piles from `pile(0)`, each from the top. Piles past the end are empty.
    pub packets: Vec<Vec<P>>,
    pub named: usize,
    laid: u32,
}

impl<P: CardLike> Clone for Tabletop<P> {
    fn clone(&self) -> Self {
        Self { packets: self.packets.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.packets.clone_from(&other.packets);
        self.named = other.named;
        self.laid = other.laid;
    }
}

impl<P: CardLike> Tabletop<P> {
    pub fn new(named: usize) -> Self {
        Self { packets: vec![Vec::new(); named], named, laid: 0 }
    }

    pub fn clear(&mut self) {
        self.packets.iter_mut().for_each(Vec::clear);
        self.laid = 0;
    }

    /// The packet that an expression means. A pile that no move could reach gets a number that none has.
    #[inline]
    pub fn number(&self, packet: PacketId) -> usize {
        match packet {
            PacketId::Named(number) => number,
            PacketId::Pile(pile) => usize::try_from(pile).map_or(usize::MAX, |pile| self.named.saturating_add(pile)),
        }
    }

    #[inline]
    pub fn cards(&self, packet: usize) -> &[P] {
        self.packets.get(packet).map_or(&[], Vec::as_slice)
    }

    pub fn cards_mut(&mut self, packet: usize) -> &mut Vec<P> {
        if packet >= self.packets.len() {
            self.packets.resize_with(packet + 1, Vec::new);
        }
        &mut self.packets[packet]
    }

    /// Makes a move, or changes nothing.
    pub fn make(&mut self, resolved: &ResolvedMove) -> Result<(), Shortage> {
        match *resolved {
            ResolvedMove::Lay { packet, ref cards } => {
                let first = self.laid;
                self.laid = first.wrapping_add(cards.len() as u32);
                let packet = self.cards_mut(packet);
                packet.clear();
                packet.extend(
                    cards.iter().enumerate().map(|(above, &value)| P::laid(value, first.wrapping_add(above as u32))),
                );
            }
            ResolvedMove::Block { count, from, leaves, to, lands } => {
                let block = self.take(from, count, leaves)?;
                let packet = self.cards_mut(to);
                let place = if lands == Edge::Top { 0 } else { packet.len() };
                packet.splice(place..place, block);
            }
            ResolvedMove::Deal { count, from, leaves, ref to, lands, turns_each } => {
                let mut hand = self.take(from, count, leaves)?;
                if leaves == Edge::Bottom {
                    hand.reverse();
                }
                for (mut card, &packet) in hand.into_iter().zip(to.iter().cycle()) {
                    if turns_each {
                        card.turn();
                    }
                    let packet = self.cards_mut(packet);
                    packet.insert(if lands == Edge::Top { 0 } else { packet.len() }, card);
                }
            }
            ResolvedMove::Cut { packet, count } => self.holding(packet, count)?.rotate_left(count),
            ResolvedMove::Turn { packet, count, edge } => {
                let cards = self.holding(packet, count)?;
                let start = if edge == Edge::Top { 0 } else { cards.len() - count };
                let block = &mut cards[start..start + count];
                block.reverse();
                block.iter_mut().for_each(P::turn);
            }
            ResolvedMove::Rearrange { packet, ref by } => *self.cards_mut(packet) = by.apply(self.cards(packet)),
            ResolvedMove::Weave { from, into } => {
                let leading = mem::take(self.cards_mut(from));
                *self.cards_mut(into) = moves::weave(&leading, self.cards(into));
            }
        }
        Ok(())
    }

    fn holding(&mut self, packet: usize, needed: usize) -> Result<&mut Vec<P>, Shortage> {
        Some(self.cards_mut(packet)).filter(|cards| cards.len() >= needed).ok_or(Shortage { packet, needed })
    }

    fn take(&mut self, packet: usize, count: usize, edge: Edge) -> Result<Vec<P>, Shortage> {
        let cards = self.holding(packet, count)?;
        let start = if edge == Edge::Top { 0 } else { cards.len() - count };
        Ok(cards.drain(start..start + count).collect())
    }
}
