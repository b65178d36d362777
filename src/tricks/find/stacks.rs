//! Stacks whose order is still to be found.
//!
//! Each place has a set of cards that it may hold, and a perfect matching of places to cards shows that all can be
//! filled. When a set shrinks, an augmenting path repairs the matching. If there is none, the places that were visited
//! break Hall's condition, and the literals that confine them are the conflict.

use super::sat::Literal;
use std::iter;

/// Some of the different cards of one stack: a bit for each, from the lowest.
pub type Cards = u128;
/// The most different cards in a stack.
pub const MAX_DIFFERENT: usize = Cards::BITS as usize;

/// A place in a stack. Those of all stacks are numbered in one series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place(pub u32);

pub fn each_of(mut cards: Cards) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (cards != 0).then(|| cards.trailing_zeros() as usize)?;
        cards &= cards - 1;
        Some(lowest)
    })
}

#[derive(Clone)]
pub struct Stack {
    /// Ascending.
    pub different: Vec<i32>,
    pub top: Place,
    /// For each place from the top, the card that the matching gives it.
    matched: Vec<usize>,
    /// For each place, the literals that confine it, each with the cards that are left by then.
    limits: Vec<Vec<(Literal, Cards)>>,
}

#[derive(Clone, Default)]
pub struct Stacks {
    stacks: Vec<Stack>,
    /// The stack of each place.
    owners: Vec<u32>,
}

impl Stacks {
    /// Adds a stack of these cards, which are ascending, and gives its top place. None if too many are different.
    pub fn add(&mut self, cards: &[i32]) -> Option<Place> {
        let mut different = cards.to_vec();
        different.dedup();
        if different.len() > MAX_DIFFERENT {
            return None;
        }
        let top = Place(self.owners.len() as u32);
        let matched = cards.iter().map(|card| different.partition_point(|other| other < card)).collect();
        self.owners.extend(iter::repeat_n(self.stacks.len() as u32, cards.len()));
        self.stacks.push(Stack { different, top, matched, limits: vec![Vec::new(); cards.len()] });
        Some(top)
    }

    pub fn of(&self, place: Place) -> &Stack {
        &self.stacks[self.owners[place.0 as usize] as usize]
    }

    pub fn of_mut(&mut self, place: Place) -> &mut Stack {
        &mut self.stacks[self.owners[place.0 as usize] as usize]
    }
}

impl Stack {
    pub fn all_cards(&self) -> Cards {
        Cards::MAX >> (MAX_DIFFERENT - self.different.len())
    }

    pub fn has_no_twins(&self) -> bool {
        self.different.len() == self.matched.len()
    }

    /// A card that a place can hold, given all that is asked of the stack so far.
    pub fn matched(&self, place: Place) -> usize {
        self.matched[self.above(place)]
    }

    pub fn card_at(&self, place: Place) -> i32 {
        self.different[self.matched(place)]
    }

    /// The same stack with nothing asked of it.
    pub fn unconfined(&self) -> Self {
        let limits = vec![Vec::new(); self.matched.len()];
        Self { different: self.different.clone(), top: self.top, matched: self.matched.clone(), limits }
    }

    /// Confines a place to some cards. If no order is left, it fails with the literals that cannot all be true, and
    /// the place must be released before the stack is used again.
    pub fn confine(&mut self, place: Place, cards: Cards, cause: Literal) -> Result<(), Vec<Literal>> {
        let above = self.above(place);
        let left = self.allowed(above) & cards;
        self.limits[above].push((cause, left));
        if left >> self.matched[above] & 1 == 1 { Ok(()) } else { self.augment(above) }
    }

    /// Undoes the last `confine` of a place.
    pub fn release(&mut self, place: Place) {
        let above = self.above(place);
        self.limits[above].pop();
    }

    fn above(&self, place: Place) -> usize {
        (place.0 - self.top.0) as usize
    }

    fn allowed(&self, above: usize) -> Cards {
        self.limits[above].last().map_or(self.all_cards(), |&(_, left)| left)
    }

    /// Looks breadth first for a ring of places, each of which can take the card of the next.
    fn augment(&mut self, start: usize) -> Result<(), Vec<Literal>> {
        let spare = self.matched[start];
        // Each place, with the entry of the place that wants its card.
        let mut visited = vec![(start, 0)];
        let mut wanted: Cards = 0;
        let mut next = 0;
        while let Some(&(above, _)) = visited.get(next) {
            let fresh = self.allowed(above) & !wanted;
            if fresh >> spare & 1 == 1 {
                let mut card = spare;
                for entry in iter::successors(Some(next), |&entry| (entry > 0).then(|| visited[entry].1)) {
                    std::mem::swap(&mut self.matched[visited[entry].0], &mut card);
                }
                return Ok(());
            } else if fresh != 0 {
                let holders = (0..self.matched.len()).filter(|&holder| fresh >> self.matched[holder] & 1 == 1);
                visited.extend(holders.map(|holder| (holder, next)));
                wanted |= fresh;
            }
            next += 1;
        }
        Err(visited.iter().flat_map(|&(above, _)| self.causes(above, wanted)).collect())
    }

    /// The literals that keep a place within some cards.
    fn causes(&self, above: usize, within: Cards) -> impl Iterator<Item = Literal> {
        let mut outside = self.all_cards() & !within;
        self.limits[above].iter().filter_map(move |&(cause, left)| {
            let is_needed = outside & !left != 0;
            outside &= left;
            is_needed.then_some(cause)
        })
    }
}
