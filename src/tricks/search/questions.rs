//! What can be asked of a shuffle or a riffle, and the ways in which it can turn out.
//!
//! A pool's orders are all equally likely, so whichever slot is looked at first holds each of its cards with one chance.
//! To decide a slot of a riffle is to say which packet its card comes from, and how many of each lie above it. The cards
//! above and those below are then two smaller riffles, independent of each other.

use super::slot::{Identity, Slot, kinds};
use super::state::{Address, Riffle, State};
use crate::tricks::natural::Natural;
use crate::tricks::spectator::unmixed;
use std::mem;

#[derive(Clone, Debug)]
pub enum Question {
    /// Which card is in this slot?
    Card(Address),
    /// Where is this card of a pool?
    Place { pool: u16, index: usize },
    /// Where did this card of a riffle fall? The index runs through the first source, and then the second.
    Fall { riffle: u16, index: usize },
    /// Which of these cards will be read?
    Guess(Vec<Address>),
    /// Which cards of a pool are in these slots, in any order?
    Hand { pool: u16, holes: Vec<Address> },
}

/// One of the ways in which a question about one card can turn out.
#[derive(Clone, Copy, Debug)]
pub enum Reply {
    /// The slot holds the card at `index` in its pool. That has `alike` chances, out of as many as the pool has cards.
    Drawn {
        hole: Address,
        pool: u16,
        index: usize,
        alike: usize,
    },
    /// The card at `index` is in one of the pool's slots that have been forgotten.
    Lost {
        pool: u16,
        index: usize,
    },
    Guessed(Address),
    /// The next card of `source` falls under this many from each packet.
    Fallen {
        riffle: u16,
        above: [usize; 2],
        source: usize,
    },
}

impl State {
    /// What to ask, to learn whether a slot that may hold a card does. One card is better followed than sought.
    pub fn question_of_finding(&self, address: Address, card: i32) -> Question {
        let only = |slots: &[Slot]| {
            let mut holders = (0..slots.len()).filter(|&index| self.may_hold(slots[index], card));
            holders.next().filter(|_| holders.next().is_none())
        };
        let in_pool = |slot: Slot| match slot.identity() {
            Identity::Shuffled { pool } => only(self.pool(pool)).map(|index| Question::Place { pool, index }),
            _ => None,
        };
        let followed = match self.slot(address).identity() {
            Identity::Riffled { riffle, .. } => {
                let cards = self.sources(riffle).concat();
                let first = cards.iter().find(|&&slot| self.may_hold(slot, card));
                first.and_then(|&slot| in_pool(slot)).or_else(|| Some(Question::Fall { riffle, index: only(&cards)? }))
            }
            _ => in_pool(self.slot(address)),
        };
        followed.unwrap_or(Question::Card(address))
    }

    /// Each card that a slot may hold. `twins` may give, for each kind in its pool, the first that leads to the same state.
    pub fn cards_at(&self, hole: Address, twins: &[usize]) -> Vec<Reply> {
        match self.slot(hole).identity() {
            Identity::Shuffled { pool } => {
                let mut alike = vec![0; kinds(self.pool(pool)).count()];
                for (number, kind) in kinds(self.pool(pool)).enumerate() {
                    alike[twins.get(number).copied().unwrap_or(number)] += kind.len();
                }
                let starts = kinds(self.pool(pool)).scan(0, |next, kind| Some(mem::replace(next, *next + kind.len())));
                let drawn = starts.zip(alike).filter(|&(_, alike)| alike > 0);
                drawn.map(|(index, alike)| Reply::Drawn { hole, pool, index, alike }).collect()
            }
            Identity::Riffled { riffle, above } => {
                let (sizes, depth) = (self.sources(riffle).each_ref().map(Vec::len), usize::from(above));
                let mut replies = Vec::new();
                for first in depth.saturating_sub(sizes[1])..=depth.min(sizes[0]) {
                    let above = [first, depth - first];
                    let sources = (0..2).filter(|&source| above[source] < sizes[source]);
                    replies.extend(sources.map(|source| Reply::Fallen { riffle, above, source }));
                }
                replies
            }
            _ => {
                unreachable!("only an undecided slot is asked about")
            }
        }
    }

    /// Each place where one card of a pool may be.
    pub fn places_of(&self, pool: u16, index: usize) -> Vec<Reply> {
        let holes = self.holes(pool);
        let lost = (holes.len() < self.pool(pool).len()).then_some(Reply::Lost { pool, index });
        holes.into_iter().map(|hole| Reply::Drawn { hole, pool, index, alike: 1 }).chain(lost).collect()
    }

    /// Each place where one card of a riffle may fall.
    pub fn falls_of(&self, riffle: u16, index: usize) -> Vec<Reply> {
        let sizes = self.sources(riffle).each_ref().map(Vec::len);
        let source = usize::from(index >= sizes[0]);
        let above = |others: usize| if source == 0 { [index, others] } else { [others, index - sizes[0]] };
        (0..=sizes[1 - source]).map(|others| Reply::Fallen { riffle, above: above(others), source }).collect()
    }

    #[inline]
    pub fn decide(&mut self, reply: Reply) {
        match reply {
            Reply::Drawn { hole, pool, index, alike } => {
                let cards = self.pool(pool).len();
                let card = self.pools[usize::from(pool)].remove(index);
                let slot = self.slot(hole);
                *self.slot_mut(hole) = card.turned_if(slot.is_turned());
                self.note(|trace| trace.place(slot, card));
                self.weigh(|weight| weight.restrict(&alike.into(), &cards.into()));
            }
            Reply::Lost { pool, index } => {
                let slots = Vec::from_iter(self.holes(pool).into_iter().map(|hole| self.slot(hole)));
                let cards = &mut self.pools[usize::from(pool)];
                if let Some(trace) = &mut self.trace {
                    trace.place_elsewhere(&slots, cards[index], cards);
                }
                let whole = cards.len();
                cards.remove(index);
                self.weigh(|weight| weight.restrict(&(whole - slots.len()).into(), &whole.into()));
            }
            Reply::Guessed(card) => self.guess(card),
            Reply::Fallen { riffle, above, source } => self.part_riffle(riffle, above, source),
        }
    }

    fn part_riffle(&mut self, number: u16, above: [usize; 2], source: usize) {
        let interleavings = |[first, second]: [usize; 2]| Natural::binomial(first + second, first);
        let Riffle { sources: mut upper, origin } = mem::take(&mut self.riffles[usize::from(number)]);
        let sizes = upper.each_ref().map(Vec::len);
        let mut lower = [0, 1].map(|packet| upper[packet].split_off(above[packet]));
        let card = lower[source].remove(0);
        let below = lower.each_ref().map(Vec::len);
        self.weigh(|weight| {
            weight.restrict_and_cancel(&(&interleavings(above) * &interleavings(below)), &interleavings(sizes));
        });
        self.note(|trace| {
            let pattern = [unmixed(above), vec![source == 0], unmixed(below)].concat();
            trace.choices.riffles[origin.0][origin.1..][..pattern.len()].copy_from_slice(&pattern);
        });
        let mut slots = self.open(Riffle { sources: upper, origin });
        slots.push(card);
        slots.extend(self.open(Riffle { sources: lower, origin: (origin.0, origin.1 + slots.len()) }));
        self.replace_riffle(number, &slots);
    }

    /// Gives some slots of a pool a pool of their own, with this many cards of each kind.
    pub fn part_pool(&mut self, pool: u16, holes: &[Address], taken: &[usize]) {
        let (mut hand, mut rest) = (Vec::new(), Vec::new());
        for (kind, &taken) in kinds(self.pool(pool)).zip(taken) {
            hand.extend(&kind[..taken]);
            rest.extend(&kind[taken..]);
        }
        let identity = Identity::Shuffled { pool: self.pools.len() as u16 };
        for (&hole, &card) in holes.iter().zip(&hand) {
            let slot = self.slot(hole);
            self.note(|trace| trace.place(slot, card));
            *self.slot_mut(hole) = slot.holding(identity);
        }
        self.pools[usize::from(pool)] = rest;
        self.pools.push(hand);
    }
}
