//! The number and the exact chance of a set of performances.

use crate::language::likelihood::{Chance, gcd};
use num_bigint::BigUint;
use num_traits::{One, Zero};

/// What one step does to a set of performances.
#[derive(Clone, Copy, Debug)]
pub enum Odds {
    Certain,
    /// One option of a choice among this many.
    OneOf(usize),
    /// A shuffle of this many cards, with all its options at once.
    Orders(usize),
    /// A riffle of two packets of these sizes, with all its options at once.
    Interleavings([usize; 2]),
    /// The part of a shuffle's options in which one place gets any of `alike` cards, out of `cards`.
    Drawn {
        alike: usize,
        cards: usize,
    },
    /// The part of a riffle's options in which a card comes from `source`, with `above` from each packet over it.
    Interleaved {
        sizes: [usize; 2],
        above: [usize; 2],
        source: usize,
    },
}

/// A set of performances so far: how many they are, and their chance. The fraction is not reduced, since performances
/// that meet have nearly always had choices of the same sizes, and then adding them needs no gcd.
#[derive(Clone, Debug)]
pub struct Weight {
    pub ways: BigUint,
    numerator: BigUint,
    denominator: BigUint,
}

/// No performance at all.
impl Default for Weight {
    fn default() -> Self {
        Self { ways: BigUint::zero(), numerator: BigUint::zero(), denominator: BigUint::one() }
    }
}

impl Weight {
    pub fn all() -> Self {
        Self { ways: BigUint::one(), numerator: BigUint::one(), denominator: BigUint::one() }
    }

    pub fn chance(&self) -> Chance {
        Chance::new(&self.numerator, &self.denominator)
    }

    /// The memory that it takes, with what the allocator adds to a number longer than a word.
    pub fn bytes(&self) -> usize {
        let long = [&self.ways, &self.numerator, &self.denominator].into_iter().filter(|part| part.bits() > 64);
        size_of::<Self>() + long.map(|part| part.bits() as usize / 8 + 32).sum::<usize>()
    }

    pub fn after(&self, odds: Odds) -> Self {
        let multiplied = |options: BigUint| Self {
            ways: &self.ways * options,
            numerator: self.numerator.clone(),
            denominator: self.denominator.clone(),
        };
        match odds {
            Odds::Certain => self.clone(),
            Odds::OneOf(options) => Self {
                ways: self.ways.clone(),
                numerator: self.numerator.clone(),
                denominator: &self.denominator * options,
            },
            Odds::Orders(cards) => multiplied(falling(cards, cards)),
            Odds::Interleavings(sizes) => multiplied(interleavings(sizes)),
            Odds::Drawn { alike, cards } => self.part(alike.into(), cards.into()),
            Odds::Interleaved { sizes, above, source } => {
                // Drop cards from the nearer end, each packet's turn coming in proportion to its size.
                let below = [0, 1].map(|packet| sizes[packet] - above[packet] - usize::from(packet == source));
                let mut dropped = if above[0] + above[1] <= below[0] + below[1] { above } else { below };
                let patterns = interleavings(dropped);
                dropped[source] += 1;
                self.part(
                    patterns * falling(sizes[0], dropped[0]) * falling(sizes[1], dropped[1]),
                    falling(sizes[0] + sizes[1], dropped[0] + dropped[1]),
                )
            }
        }
    }

    /// The ways divide exactly, as they still count every option of the shuffle or riffle that is being decided.
    fn part(&self, kept: BigUint, whole: BigUint) -> Self {
        Self {
            ways: &self.ways * &kept / &whole,
            numerator: &self.numerator * kept,
            denominator: &self.denominator * whole,
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.ways += &other.ways;
        if self.denominator == other.denominator {
            self.numerator += &other.numerator;
            return;
        }
        let common = gcd(&self.denominator, &other.denominator);
        let scale = &other.denominator / &common;
        self.numerator = &self.numerator * &scale + &other.numerator * (&self.denominator / common);
        self.denominator *= scale;
    }
}

/// n·(n − 1)·…, with this many factors.
fn falling(n: usize, factors: usize) -> BigUint {
    (0..factors).fold(BigUint::one(), |product, used| product * (n - used))
}

fn interleavings([first, second]: [usize; 2]) -> BigUint {
    (1..=first.min(second)).fold(BigUint::one(), |count, added| count * (first.max(second) + added) / added)
}
