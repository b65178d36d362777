//! Shuffles and riffles that stay undecided until a script looks.
//!
//! A shuffle puts its cards in a pool, and leaves slots that stand for any of them. Its orders are all equally likely,
//! so whichever slot is looked at first holds each card of the pool with one chance. A riffle keeps its two packets. To
//! decide one of its slots is to say which packet that card comes from, and how many of each lie above it; the cards
//! above and those below are then two smaller riffles, independent of each other.

use super::liveness::Need;
use super::state::{Identity, Riffle, Slot, State};
use crate::language::packets::{PacketId, Packets, Side};
use crate::tricks::evaluator::TableView;
use crate::tricks::spectator::unmixed;
use crate::tricks::weight::Odds;
use std::{cell::Cell, mem};

/// A slot that must be decided before a statement can go on.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    packet: usize,
    above: usize,
    /// The card that is being looked for there, if that is all that matters.
    sought: Option<i32>,
}

/// One of the ways in which a question can turn out.
#[derive(Clone, Copy, Debug)]
pub enum Reply {
    /// The slot holds the card at `index` in its pool. That has `alike` chances, out of as many as the pool has cards.
    Drawn { packet: usize, above: usize, pool: u16, index: usize, alike: usize },
    /// The next card of `source` falls under this many from each packet.
    Fallen { riffle: u16, above: [usize; 2], source: usize },
}

impl State {
    /// Shuffles a packet, of which `need` is needed afterward. It changes nothing if it must ask first.
    pub fn shuffle(&mut self, packet: usize, need: Need) -> Result<Odds, Question> {
        let slots = self.table.cards(packet);
        let odds = Odds::Orders(slots.len());
        if !need.has(Need::ORDER) {
            self.choices.iter_mut().for_each(|choices| choices.shuffles.push(Vec::new()));
            return Ok(odds);
        }
        // Slots that look alike are cards of one kind, or come from one pool and so are well shuffled already.
        if slots.iter().any(|slot| slot.look() != slots[0].look()) {
            let mut cards = self.gathered(packet)?;
            cards.sort_by_key(Slot::look);
            let identity = Identity::Shuffled { pool: self.pools.len() as u16 };
            self.pools.push(cards);
            // Serials count up from 0, so marks count down.
            let used: usize = self.choices.iter().flat_map(|choices| &choices.shuffles).map(Vec::len).sum();
            for (slot, hole) in self.table.cards_mut(packet).iter_mut().zip(used as u32..) {
                *slot = Slot { identity, is_turned: false, mark: !hole };
            }
        }
        if let Some(choices) = &mut self.choices {
            choices.shuffles.push(self.table.cards(packet).iter().map(|slot| slot.mark).collect());
        }
        Ok(odds)
    }

    /// The cards of a packet in any order. They are known without asking if it holds all of each pool that it has any of.
    fn gathered(&self, packet: usize) -> Result<Vec<Slot>, Question> {
        let slots = self.table.cards(packet);
        let mut is_gathered = vec![false; self.pools.len()];
        let mut cards = Vec::with_capacity(slots.len());
        for (above, slot) in slots.iter().enumerate() {
            let alike = || slots.iter().filter(|other| other.look() == slot.look()).count();
            match slot.identity {
                Identity::Known(_) => cards.push(*slot),
                Identity::Shuffled { pool } if is_gathered[usize::from(pool)] => {}
                Identity::Shuffled { pool } if alike() == self.pool(pool).len() => {
                    is_gathered[usize::from(pool)] = true;
                    cards.extend(self.pool(pool).iter().map(|card| card.turned_if(slot.is_turned)));
                }
                _ => return Err(Question { packet, above, sought: None }),
            }
        }
        Ok(cards)
    }

    /// Riffles the first packet into the second, of which `need` is needed afterward.
    pub fn riffle(&mut self, packets: [usize; 2], need: Need) -> Result<Odds, Question> {
        let sizes = packets.map(|packet| self.table.cards(packet).len());
        let mixes = need.has(Need::ORDER) && !sizes.contains(&0);
        for packet in packets.into_iter().filter(|_| mixes) {
            let is_riffled = |slot: &Slot| matches!(slot.identity, Identity::Riffled { .. });
            if let Some(above) = self.table.cards(packet).iter().position(is_riffled) {
                return Err(Question { packet, above, sought: None });
            }
        }
        let mut origin = (0, 0);
        if let Some(choices) = &mut self.choices {
            origin.0 = choices.riffles.len();
            choices.riffles.push(unmixed(sizes));
        }
        let sources = packets.map(|packet| mem::take(self.table.cards_mut(packet)));
        *self.table.cards_mut(packets[1]) =
            if mixes { self.open(Riffle { sources, origin }) } else { sources.concat() };
        Ok(Odds::Interleavings(sizes))
    }

    /// The slots of a new riffle. They are its cards themselves if every interleaving looks the same.
    fn open(&mut self, riffle: Riffle) -> Vec<Slot> {
        let [first, second] = &riffle.sources;
        if first.is_empty()
            || second.is_empty()
            || first.iter().chain(second).all(|slot| slot.look() == first[0].look())
        {
            return riffle.sources.concat();
        }
        let number = self.riffles.len() as u16;
        let slot = |above: usize| Slot {
            identity: Identity::Riffled { riffle: number, above: above as u16 },
            is_turned: false,
            mark: 0,
        };
        let slots = (0..first.len() + second.len()).map(slot).collect();
        self.riffles.push(riffle);
        slots
    }

    fn pool(&self, pool: u16) -> &[Slot] {
        &self.pools[usize::from(pool)]
    }

    fn sources(&self, riffle: u16) -> &[Vec<Slot>; 2] {
        &self.riffles[usize::from(riffle)].sources
    }

    /// All the ways in which a question can turn out. Each performance of this state belongs to exactly one.
    pub fn replies(&self, Question { packet, above, sought }: Question) -> Vec<Reply> {
        let is_sought = |slot: &Slot| Some(slot.identity) == sought.map(Identity::Known);
        match self.table.cards(packet)[above].identity {
            Identity::Known(_) => unreachable!("only an undecided slot is asked about"),
            Identity::Shuffled { pool } => only(self.pool(pool), is_sought)
                .and_then(|index| self.places_of_drawn(pool, index))
                .unwrap_or_else(|| self.cards_drawn(packet, above, pool)),
            Identity::Riffled { riffle, above } => {
                let sizes = self.sources(riffle).each_ref().map(Vec::len);
                let Some(index) = only(&self.sources(riffle).concat(), is_sought) else {
                    return cards_fallen(riffle, sizes, above.into());
                };
                let source = usize::from(index >= sizes[0]);
                let above = |others: usize| if source == 0 { [index, others] } else { [others, index - sizes[0]] };
                (0..=sizes[1 - source]).map(|others| Reply::Fallen { riffle, above: above(others), source }).collect()
            }
        }
    }

    /// Each kind of card that a shuffled slot may hold.
    fn cards_drawn(&self, packet: usize, above: usize, pool: u16) -> Vec<Reply> {
        let kinds = self.pool(pool).chunk_by(|card, next| card.look() == next.look());
        let reply = |passed: &mut usize, kind: &[Slot]| {
            let index = mem::replace(passed, *passed + kind.len());
            Some(Reply::Drawn { packet, above, pool, index, alike: kind.len() })
        };
        kinds.scan(0, reply).collect()
    }

    /// Each slot that one card of a pool may be in, if all of them are in packets.
    fn places_of_drawn(&self, pool: u16, index: usize) -> Option<Vec<Reply>> {
        let mut replies = Vec::new();
        for (packet, slots) in self.table.packets.iter().enumerate() {
            let holes = slots.iter().enumerate().filter(|(_, slot)| slot.identity == Identity::Shuffled { pool });
            replies.extend(holes.map(|(above, _)| Reply::Drawn { packet, above, pool, index, alike: 1 }));
        }
        (replies.len() == self.pool(pool).len()).then_some(replies)
    }

    pub fn decide(&mut self, reply: Reply) -> Odds {
        match reply {
            Reply::Drawn { packet, above, pool, index, alike } => {
                let cards = self.pool(pool).len();
                let card = self.pools[usize::from(pool)].remove(index);
                let slot = &mut self.table.packets[packet][above];
                if let Some(choices) = &mut self.choices {
                    choices.holes.insert(slot.mark, card.mark);
                }
                *slot = card.turned_if(slot.is_turned);
                Odds::Drawn { alike, cards }
            }
            Reply::Fallen { riffle, above, source } => {
                let sizes = self.sources(riffle).each_ref().map(Vec::len);
                self.split(riffle, above, source);
                Odds::Interleaved { sizes, above, source }
            }
        }
    }

    fn split(&mut self, number: u16, above: [usize; 2], source: usize) {
        let Riffle { sources: mut upper, origin } = mem::take(&mut self.riffles[usize::from(number)]);
        let mut lower = [0, 1].map(|packet| upper[packet].split_off(above[packet]));
        let card = lower[source].remove(0);
        if let Some(choices) = &mut self.choices {
            let pattern = [unmixed(above), vec![source == 0], unmixed(lower.each_ref().map(Vec::len))].concat();
            choices.riffles[origin.0][origin.1..][..pattern.len()].copy_from_slice(&pattern);
        }
        let mut slots = self.open(Riffle { sources: upper, origin });
        slots.push(card);
        slots.extend(self.open(Riffle { sources: lower, origin: (origin.0, origin.1 + slots.len()) }));
        for slot in self.table.packets.iter_mut().flatten() {
            match slot.identity {
                Identity::Riffled { riffle, above } if riffle == number => {
                    *slot = slots[usize::from(above)].turned_if(slot.is_turned);
                }
                _ => {}
            }
        }
    }

    /// Whether a slot holds this card in any performance.
    fn may_hold(&self, slot: &Slot, card: i32) -> bool {
        match slot.identity {
            Identity::Known(value) => value == card,
            Identity::Shuffled { pool } => {
                self.pool(pool).binary_search_by_key(&Identity::Known(card), |card| card.identity).is_ok()
            }
            Identity::Riffled { riffle, .. } => {
                self.sources(riffle).iter().flatten().any(|slot| self.may_hold(slot, card))
            }
        }
    }
}

/// The place of the slot that passes a test, if just one does.
fn only(slots: &[Slot], test: impl Fn(&Slot) -> bool) -> Option<usize> {
    slots.iter().position(&test).filter(|&first| !slots[first + 1..].iter().any(test))
}

/// Each card that may fall under `depth` others.
fn cards_fallen(riffle: u16, sizes: [usize; 2], depth: usize) -> Vec<Reply> {
    let splits = (depth.saturating_sub(sizes[1])..=depth.min(sizes[0])).map(|first| [first, depth - first]);
    let replies = |above: [usize; 2]| {
        (0..2).filter(move |&source| above[source] < sizes[source]).map(move |source| Reply::Fallen {
            riffle,
            above,
            source,
        })
    };
    splits.flat_map(replies).collect()
}

/// A state as an expression sees it. It remembers the slot that stopped the expression.
pub struct Inquiry<'a> {
    state: &'a State,
    pub question: Cell<Option<Question>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(state: &'a State) -> Self {
        Self { state, question: Cell::new(None) }
    }

    #[cold]
    fn ask<T>(&self, packet: usize, above: usize, sought: Option<i32>) -> Option<T> {
        self.question.set(Some(Question { packet, above, sought }));
        None
    }
}

impl Packets for Inquiry<'_> {
    fn length(&self, packet: PacketId) -> usize {
        self.cards_in(self.state.table.number(packet))
    }

    fn read(&self, packet: PacketId, above: usize, side: Side) -> Option<i64> {
        let packet = self.state.table.number(packet);
        let slot = self.state.table.cards(packet).get(above)?;
        match (slot.identity, side) {
            (Identity::Known(value), Side::Cards) => Some(value.into()),
            (Identity::Known(_), Side::Faces) => Some(slot.is_turned.into()),
            _ => self.ask(packet, above, None),
        }
    }

    fn find(&self, packet: PacketId, card: i64) -> Option<usize> {
        let packet = self.state.table.number(packet);
        let slots = self.state.table.cards(packet);
        let Ok(card) = i32::try_from(card) else { return Some(0) };
        match slots.iter().position(|slot| self.state.may_hold(slot, card)) {
            None => Some(0),
            Some(above) if slots[above].identity == Identity::Known(card) => Some(above + 1),
            Some(above) => self.ask(packet, above, Some(card)),
        }
    }
}

impl TableView for Inquiry<'_> {
    fn cards_in(&self, packet: usize) -> usize {
        self.state.table.cards(packet).len()
    }

    fn cards_in_play(&self) -> usize {
        self.state.table.packets.iter().map(Vec::len).sum()
    }

    fn is_waiting(&self) -> bool {
        self.question.get().is_some()
    }
}
