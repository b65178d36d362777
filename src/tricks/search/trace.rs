//! The choices of one performance, written down while the search goes over its path again.
//!
//! A shuffle or a riffle is written down as soon as it happens, in any order that fits, and put right as its cards are
//! decided. Each of its places is a hole, and a slot's mark says which hole or which real card it is.

use super::slot::{MARKS, Slot};
use crate::tricks::spectator::Choices;

/// Serials are below this, and holes count up from it.
const FIRST_HOLE: u32 = MARKS / 2;

#[derive(Clone, Default)]
pub struct Trace {
    /// Its shuffles hold marks, until `finish`.
    pub choices: Choices,
    holes: Vec<Hole>,
    /// The marks of the two packets of each riffle.
    riffled: Vec<[Vec<u32>; 2]>,
}

#[derive(Clone, Copy)]
enum Hole {
    Shuffled { shuffle: usize, above: usize },
    Riffled { riffle: usize, above: usize },
}

fn marks(slots: &[Slot]) -> Vec<u32> {
    slots.iter().map(|slot| slot.mark()).collect()
}

impl Trace {
    /// Writes down a shuffle that leaves these cards in this order.
    pub fn shuffled(&mut self, cards: &[Slot]) {
        self.choices.shuffles.push(marks(cards));
    }

    /// Writes down a riffle of two packets.
    pub fn riffled(&mut self, sources: [&[Slot]; 2], pattern: Vec<bool>) {
        self.choices.riffles.push(pattern);
        self.riffled.push(sources.map(marks));
    }

    /// Marks slots as the holes of the last shuffle.
    pub fn open_shuffle(&mut self, slots: &mut [Slot]) {
        let shuffle = self.choices.shuffles.len() - 1;
        self.open(slots, &|above| Hole::Shuffled { shuffle, above });
    }

    /// Marks slots as the holes of the last riffle.
    pub fn open_riffle(&mut self, slots: &mut [Slot]) {
        let riffle = self.riffled.len() - 1;
        self.open(slots, &|above| Hole::Riffled { riffle, above });
    }

    fn open(&mut self, slots: &mut [Slot], hole: &dyn Fn(usize) -> Hole) {
        for (above, slot) in slots.iter_mut().enumerate() {
            *slot = slot.marked(FIRST_HOLE + self.holes.len() as u32);
            self.holes.push(hole(above));
        }
    }

    fn hole(&self, mark: u32) -> Option<Hole> {
        self.holes.get(mark.checked_sub(FIRST_HOLE)? as usize).copied()
    }

    /// Puts a card of a pool into one of the pool's slots, by changing places with the card that was there.
    pub fn place(&mut self, slot: Slot, card: Slot) {
        if let Some(Hole::Shuffled { shuffle, above }) = self.hole(slot.mark())
            && let order = &mut self.choices.shuffles[shuffle]
            && let Some(other) = order.iter().position(|&mark| mark == card.mark())
        {
            order.swap(above, other);
        }
    }

    /// Puts a card of a pool into none of these slots, which are all that the pool has left. It has more cards.
    pub fn place_elsewhere(&mut self, slots: &[Slot], card: Slot, pool: &[Slot]) {
        let holder = |card: &Slot| slots.iter().find(|slot| self.content(slot.mark()) == Some(card.mark()));
        if let (Some(&slot), Some(&spare)) = (holder(&card), pool.iter().find(|other| holder(other).is_none())) {
            self.place(slot, spare);
        }
    }

    /// The mark of what a hole holds so far.
    fn content(&self, mark: u32) -> Option<u32> {
        Some(match self.hole(mark)? {
            Hole::Shuffled { shuffle, above } => self.choices.shuffles[shuffle][above],
            Hole::Riffled { riffle, above } => {
                let pattern = &self.choices.riffles[riffle];
                let earlier = pattern[..above].iter().filter(|&&is_first| is_first == pattern[above]).count();
                self.riffled[riffle][usize::from(!pattern[above])][earlier]
            }
        })
    }

    pub fn finish(self) -> Choices {
        let serial = |&mark: &u32| std::iter::successors(Some(mark), |&mark| self.content(mark)).last().unwrap_or(mark);
        let shuffles = self.choices.shuffles.iter().map(|order| order.iter().map(serial).collect()).collect();
        Choices { shuffles, ..self.choices }
    }
}
