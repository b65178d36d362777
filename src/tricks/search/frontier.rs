//! The states that rest at one place, packed end to end.

use super::index::HashIndex;
use crate::tricks::weight::Weight;
use std::mem;

/// What one state costs beyond its bytes and its weight: its end, its number, and its share of the index.
const OVERHEAD: usize = size_of::<usize>() + size_of::<u32>() + 16;

#[derive(Default)]
pub struct Keys {
    pub bytes: Vec<u8>,
    count: usize,
    /// The length of the first key.
    width: usize,
    /// Where each key ends. It stays empty while they are all as long as the first, which spares a read from memory.
    ends: Vec<usize>,
}

impl Keys {
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        if self.ends.is_empty() {
            return &self.bytes[index * self.width..][..self.width];
        }
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    /// Makes a key of the bytes that have been added since the last.
    #[inline]
    pub fn close(&mut self) -> &[u8] {
        self.count += 1;
        if self.count == 1 {
            self.width = self.bytes.len();
        } else if !self.ends.is_empty() || self.bytes.len() != self.count * self.width {
            self.ends.extend((self.ends.len() + 1..self.count).map(|keys| keys * self.width));
            self.ends.push(self.bytes.len());
        }
        self.get(self.count - 1)
    }

    #[inline]
    pub fn push(&mut self, key: &[u8]) {
        self.bytes.extend_from_slice(key);
        self.close();
    }
}

/// States in the order that they came, which does not depend on the threads.
#[derive(Default)]
pub struct Frontier {
    pub keys: Keys,
    /// Empty if the trick repeats freely.
    pub weights: Vec<Weight>,
    /// Each one's number in the search's parents.
    pub numbers: Vec<u32>,
    /// The memory that they take.
    pub bytes: usize,
}

#[derive(Default)]
pub struct StateSet {
    frontier: Frontier,
    index: HashIndex,
}

impl StateSet {
    pub fn bytes(&self) -> usize {
        self.frontier.bytes
    }

    pub fn waiting(&self) -> usize {
        self.frontier.numbers.len()
    }

    /// Starts to fetch the part of the index that a state with this hash will need.
    #[inline]
    pub fn touch_index(&self, hash: u32) -> u64 {
        self.index.touch(hash)
    }

    /// The same for the key that it will be compared with.
    #[inline]
    pub fn touch_key(&self, hash: u32) -> u64 {
        if self.frontier.keys.len() == 0 {
            return 0;
        }
        let key = self.frontier.keys.get(self.index.guess(hash));
        key.first().zip(key.last()).map_or(0, |(first, last)| (first ^ last).into())
    }

    /// Adds a state, or adds its weight to an equal one. Says whether it was new.
    #[inline]
    pub fn admit(&mut self, key: &[u8], hash: u32, weight: Option<Weight>, number: u32) -> bool {
        let Self { frontier, index } = self;
        if let Some(equal) = index.find_or_add(hash, |other| frontier.keys.get(other) == key) {
            if let Some(weight) = weight {
                let sum = &mut frontier.weights[equal];
                frontier.bytes -= sum.bytes();
                sum.add(&weight);
                frontier.bytes += sum.bytes();
            }
            return false;
        }
        frontier.bytes += key.len() + OVERHEAD + weight.as_ref().map_or(0, Weight::bytes);
        frontier.keys.push(key);
        frontier.weights.extend(weight);
        frontier.numbers.push(number);
        true
    }

    /// Hands over all the states.
    pub fn leave(&mut self) -> Frontier {
        mem::take(self).frontier
    }

    /// Hands over the states that are waiting, and remembers them, so that none is admitted again.
    pub fn leave_for_good(&mut self) -> Frontier {
        let mut frontier = Frontier { numbers: mem::take(&mut self.frontier.numbers), ..Frontier::default() };
        let seen = &self.frontier.keys;
        (seen.len() - frontier.numbers.len()..seen.len()).for_each(|index| frontier.keys.push(seen.get(index)));
        frontier.bytes = frontier.keys.bytes.len() + frontier.keys.len() * size_of::<usize>();
        frontier
    }
}
