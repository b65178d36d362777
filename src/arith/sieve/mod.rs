//! The order of 2 modulo n − 1 for every n in a set of even numbers, a segment at a time. This file picks the method.

mod block;
pub(super) mod dense;
mod window;

use super::eratosthenes::BLOCK;
use super::lanes::Lanes;
use super::order::Unfinished;
use crate::sweep::Set;
use dense::{DENSE_FRACTION, Dense};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use std::sync::OnceLock;
use std::{ops::Range, time::Duration};

/// What a segment of the window method should cost, in nanoseconds.
const SEGMENT_COST: u64 = 40_000_000;

pub enum Orders {
    Dense(Vec<u32>),
    Words(Vec<u64>),
    Big(Vec<Result<BigUint, Unfinished>>),
}

pub struct Segment {
    pub orders: Orders,
    /// Whether each n − 1 is prime.
    pub is_prime: Vec<bool>,
}

/// Consecutive members of the set that share a method and a bit length.
struct Tract {
    ranks: Range<u64>,
    bits: u64,
    is_dense: bool,
}

impl Tract {
    /// Roughly the nanoseconds for one number: a fit to docs/speed.md that doubles every six bits. It sizes segments
    /// and shards, so it is in whole numbers that every machine agrees on.
    fn cost(&self) -> u64 {
        let doublings = self.bits.clamp(30, 192) - 30;
        if self.is_dense { 16 } else { [200, 224, 252, 283, 317, 356][doublings as usize % 6] << (doublings / 6) }
    }
}

pub struct Sieve {
    set: Set,
    tracts: Vec<Tract>,
    dense: OnceLock<Dense>,
    allowed: Duration,
}

impl Sieve {
    /// The set must hold fewer than 2⁶⁴ even numbers from 2. `allowed` is the time for each one past 2⁶⁴.
    pub fn new(set: &Set, allowed: Duration) -> Self {
        let mut tracts = Vec::new();
        for run in set.runs() {
            let start = set.count_to(&run.first) - 1;
            let end = set.count_to(&run.last);
            let top = run.last.to_u64().unwrap_or(u64::MAX).min(1 << 32);
            let is_long = set.count_to(&top.into()).saturating_sub(start) >= (top / DENSE_FRACTION).max(2000);
            let mut next = start;
            while next < end {
                let bits = (set.nth(next) - 1u8).bits();
                let is_dense = is_long && bits <= 32;
                let stop = end.min(set.count_to(&(BigUint::from(1u8) << if is_dense { 32 } else { bits })));
                tracts.push(Tract { ranks: next..stop, bits, is_dense });
                next = stop;
            }
        }
        Self { set: set.clone(), tracts, dense: OnceLock::new(), allowed }
    }

    fn tract(&self, rank: u64) -> &Tract {
        &self.tracts[self.tracts.partition_point(|tract| tract.ranks.end <= rank)]
    }

    /// The index of n − 1 among the odd numbers, for a member of a dense tract.
    fn index(&self, rank: u64) -> usize {
        (self.set.nth(rank) / 2u8 - 1u8).to_usize().expect("a dense tract ends by 2^32")
    }

    /// The rank at which the segment that holds `rank` ends.
    pub fn segment_end(&self, rank: u64) -> u64 {
        let tract = self.tract(rank);
        let length = match tract.is_dense {
            true => (BLOCK - self.index(rank) % BLOCK) as u64,
            false => (SEGMENT_COST / tract.cost()).clamp(1, 1 << 15),
        };
        tract.ranks.end.min(rank + length)
    }

    /// The rank before which lie `done` of `parts` equal shares of the cost.
    pub fn boundary(&self, done: u64, parts: u64) -> u64 {
        let cost = |tract: &Tract| u128::from(tract.cost()) * u128::from(tract.ranks.end - tract.ranks.start);
        let mut left = self.tracts.iter().map(cost).sum::<u128>() * u128::from(done) / u128::from(parts);
        for tract in &self.tracts {
            if left < cost(tract) {
                return tract.ranks.start + (left / u128::from(tract.cost())) as u64;
            }
            left -= cost(tract);
        }
        self.tracts.last().map_or(0, |tract| tract.ranks.end)
    }

    /// The orders for some ranks, which must lie within one segment.
    pub fn segment(&self, ranks: Range<u64>) -> Segment {
        let first = self.set.nth(ranks.start) - 1u8;
        let count = (ranks.end - ranks.start) as usize;
        if self.tract(ranks.start).is_dense {
            let dense = self.dense.get_or_init(|| {
                let last = self.tracts.iter().rfind(|tract| tract.is_dense).map_or(0, |last| last.ranks.end - 1);
                Dense::new(2, self.index(last) / BLOCK, Lanes::widest())
            });
            let index = self.index(ranks.start);
            let (orders, is_prime) = dense.orders(index / BLOCK);
            let places = index % BLOCK..index % BLOCK + count;
            Segment { orders: Orders::Dense(keep(orders, &places)), is_prime: keep(is_prime, &places) }
        } else if let Some(first) = first.to_u64() {
            let (orders, is_prime) = window::words(first, count);
            Segment { orders: Orders::Words(orders), is_prime }
        } else {
            let (orders, is_prime) = window::bigs(&first, count, self.allowed);
            Segment { orders: Orders::Big(orders), is_prime }
        }
    }
}

fn keep<T>(mut items: Vec<T>, places: &Range<usize>) -> Vec<T> {
    items.truncate(places.end);
    items.drain(..places.start);
    items
}
