//! Whoever makes the free choices of a performance.

use super::table::CardLike;
use crate::language::value::Value;
use std::collections::HashMap;

/// A sampled `repeat any times` stops before each turn with one chance in this many.
pub const STOPS_ONE_IN: u32 = 10;

/// A real card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    pub value: i32,
    pub is_face_up: bool,
    /// It tells cards of one value apart.
    pub serial: u32,
}

impl CardLike for Card {
    fn laid(value: i32, serial: u32) -> Self {
        Self { value, is_face_up: false, serial }
    }

    fn turn(&mut self) {
        self.is_face_up = !self.is_face_up;
    }
}

/// Each choice that is offered has at least one option.
pub trait Spectator {
    /// The place of one option, from 0.
    fn choose(&mut self, variable: usize, options: &[Value]) -> usize;

    /// How many cards go from the top to the bottom: fewer than all.
    fn cut(&mut self, packet: usize, cards: usize) -> usize;

    /// Whether a `repeat any times` takes another turn.
    fn repeats(&mut self) -> bool;

    fn shuffle(&mut self, packet: usize, cards: &mut [Card]);

    /// For each card of the riffled packet from the top, whether it comes from the first of the two.
    fn riffle(&mut self, packets: [usize; 2], sizes: [usize; 2]) -> Vec<bool>;
}

/// Makes every option of a choice as likely as any other.
#[derive(Clone)]
pub struct AtRandom(fastrand::Rng);

impl AtRandom {
    /// The spectator of one performance in a series. Each has a stream of its own, so any can be performed again alone.
    pub fn new(seed: u64, performance: u64) -> Self {
        let scrambled = |number: u64| fastrand::Rng::with_seed(number).u64(..);
        Self(fastrand::Rng::with_seed(scrambled(scrambled(seed).wrapping_add(performance))))
    }

    /// Drawn as a `u32`, so that a seed gives the same on every machine.
    #[inline]
    fn below(&mut self, options: usize) -> usize {
        self.0.u32(..options as u32) as usize
    }

    fn mix<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

impl Spectator for AtRandom {
    fn choose(&mut self, _: usize, options: &[Value]) -> usize {
        self.below(options.len())
    }

    fn cut(&mut self, _: usize, cards: usize) -> usize {
        self.below(cards)
    }

    fn repeats(&mut self) -> bool {
        self.0.u32(..STOPS_ONE_IN) != 0
    }

    fn shuffle(&mut self, _: usize, cards: &mut [Card]) {
        self.mix(cards);
    }

    fn riffle(&mut self, _: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        let mut pattern = unmixed(sizes);
        self.mix(&mut pattern);
        pattern
    }
}

/// The riffle that leaves the first packet on top of the second.
pub fn unmixed([first, second]: [usize; 2]) -> Vec<bool> {
    [vec![true; first], vec![false; second]].concat()
}

/// The choices of one performance, as the search wrote them down. Each kind is in the order made.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Options, cuts, and 1 or 0 for whether to repeat.
    pub picks: Vec<usize>,
    /// For each place from the top, the serial of its card or the mark of a hole. Empty if any order will do.
    pub shuffles: Vec<Vec<u32>>,
    /// The card that each hole turned out to hold. The search never looked in the others.
    pub holes: HashMap<u32, u32>,
    pub riffles: Vec<Vec<bool>>,
}

/// Makes the choices that were written down.
#[derive(Clone)]
pub struct Replay(Choices);

impl Replay {
    pub fn new(mut choices: Choices) -> Self {
        choices.picks.reverse();
        choices.shuffles.reverse();
        choices.riffles.reverse();
        Self(choices)
    }

    /// Whatever was written, this is an option, so a replay is always a real performance.
    fn pick(&mut self, options: usize) -> usize {
        self.0.picks.pop().unwrap_or(0) % options
    }
}

impl Spectator for Replay {
    fn choose(&mut self, _: usize, options: &[Value]) -> usize {
        self.pick(options.len())
    }

    fn cut(&mut self, _: usize, cards: usize) -> usize {
        self.pick(cards)
    }

    fn repeats(&mut self) -> bool {
        self.pick(2) == 1
    }

    fn shuffle(&mut self, _: usize, cards: &mut [Card]) {
        for (place, mark) in (0..cards.len()).zip(self.0.shuffles.pop().unwrap_or_default()) {
            let serial = self.0.holes.get(&mark).unwrap_or(&mark);
            if let Some(found) = cards.iter().position(|card| card.serial == *serial) {
                cards.swap(place, found);
            }
        }
    }

    fn riffle(&mut self, _: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        self.0.riffles.pop().unwrap_or_else(|| unmixed(sizes))
    }
}

/// A performance that can be given again and again.
#[derive(Clone)]
pub enum Rehearsed {
    Random(AtRandom),
    Found(Choices),
}

impl Rehearsed {
    pub fn spectator(&self) -> Box<dyn Spectator> {
        match self {
            Self::Random(random) => Box::new(random.clone()),
            Self::Found(choices) => Box::new(Replay::new(choices.clone())),
        }
    }
}
