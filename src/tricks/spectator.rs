//! Whoever makes the free choices of a performance.

use super::luck::AtRandom;
use super::options::{Options, Places};
use super::scene::Card;
use crate::language::source::{Diagnostic, Span};

/// A sampled `repeat any times` stops before each turn with one chance in this many.
pub const STOPS_ONE_IN: usize = 10;

pub trait Spectator {
    /// None if there is no option.
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic>;

    /// How many cards go from the top to the bottom: fewer than all.
    fn cut(&mut self, packet: usize, cards: usize) -> usize;

    /// Whether a `repeat any times` takes another turn.
    fn repeats(&mut self) -> bool;

    fn shuffle(&mut self, packet: usize, cards: &mut [Card]);

    /// For each card of the riffled packet from the top, whether it comes from the first of the two.
    fn riffle(&mut self, packets: [usize; 2], sizes: [usize; 2]) -> Vec<bool>;

    /// The same for a packet that is cut and riffled: whether each card comes from the upper part.
    fn riffle_shuffle(&mut self, packet: usize, cards: usize) -> Vec<bool>;

    /// The sizes of the runs, in the order in which they leave the top.
    fn overhand(&mut self, packet: usize, cards: usize) -> Vec<usize>;

    /// Any question that follows is this statement's.
    fn comes_to(&mut self, _: Span) {}

    /// Whether no choices from here on could end this `while` loop.
    fn is_trapped_in(&self, _: Span) -> bool {
        false
    }
}

impl Spectator for AtRandom {
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        options.draw(self)
    }

    fn cut(&mut self, _: usize, cards: usize) -> usize {
        self.below(cards)
    }

    fn repeats(&mut self) -> bool {
        self.below(STOPS_ONE_IN) != 0
    }

    fn shuffle(&mut self, _: usize, cards: &mut [Card]) {
        self.mix(cards);
    }

    fn riffle(&mut self, _: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        let mut pattern = unmixed(sizes);
        self.mix(&mut pattern);
        pattern
    }

    fn riffle_shuffle(&mut self, _: usize, cards: usize) -> Vec<bool> {
        self.tosses(cards)
    }

    fn overhand(&mut self, _: usize, cards: usize) -> Vec<usize> {
        runs(self.tosses(cards))
    }
}

/// The sizes of a packet's runs, from whether one ends at each card. One always ends at the last.
pub fn runs(ends: Vec<bool>) -> Vec<usize> {
    ends.split_inclusive(|&is_end| is_end).map(<[bool]>::len).collect()
}

/// The riffle that leaves the first packet on top of the second.
pub fn unmixed([first, second]: [usize; 2]) -> Vec<bool> {
    [vec![true; first], vec![false; second]].concat()
}

/// The choices of one performance, as the search wrote them down. Each kind is in the order made.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// The place of each chosen value in its own range, cuts, and 1 or 0 for whether to repeat.
    pub picks: Vec<usize>,
    /// For each place from the top, the serial of its card. Empty if any order will do.
    pub shuffles: Vec<Vec<u32>>,
    /// Of two packets, and of one.
    pub riffles: Vec<Vec<bool>>,
    pub overhands: Vec<Vec<usize>>,
    /// The `while` loop that can never end once these choices are made.
    pub trapped_in: Option<Span>,
}

/// Makes the choices that were written down.
#[derive(Clone)]
pub struct Replay(Choices);

impl Replay {
    pub fn new(mut choices: Choices) -> Self {
        choices.picks.reverse();
        choices.shuffles.reverse();
        choices.riffles.reverse();
        choices.overhands.reverse();
        Self(choices)
    }

    /// Whatever was written, this is an option, so a replay is always a real performance.
    fn pick(&mut self, options: usize) -> usize {
        self.0.picks.pop().unwrap_or(0) % options
    }
}

impl Spectator for Replay {
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        let written: Option<Places> = options.choice.ranges.iter().map(|_| self.0.picks.pop()).collect();
        match written.map(|places| options.first(&places)).transpose()?.flatten() {
            Some(option) => Ok(Some(option)),
            // Listing them all meets any fault that the search met.
            None => options.next_values(&[]).and_then(|_| options.first(&[])),
        }
    }

    fn cut(&mut self, _: usize, cards: usize) -> usize {
        self.pick(cards)
    }

    fn repeats(&mut self) -> bool {
        self.pick(2) == 1
    }

    fn shuffle(&mut self, _: usize, cards: &mut [Card]) {
        for (place, serial) in (0..cards.len()).zip(self.0.shuffles.pop().unwrap_or_default()) {
            if let Some(found) = cards.iter().position(|card| card.serial == serial) {
                cards.swap(place, found);
            }
        }
    }

    fn riffle(&mut self, _: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        let fits = |pattern: &Vec<bool>| {
            [true, false].map(|side| pattern.iter().filter(|&&from| from == side).count()) == sizes
        };
        self.0.riffles.pop().filter(fits).unwrap_or_else(|| unmixed(sizes))
    }

    fn riffle_shuffle(&mut self, _: usize, cards: usize) -> Vec<bool> {
        self.0.riffles.pop().filter(|pattern| pattern.len() == cards).unwrap_or_else(|| vec![true; cards])
    }

    fn overhand(&mut self, _: usize, cards: usize) -> Vec<usize> {
        let written = self.0.overhands.pop().filter(|runs| runs.iter().sum::<usize>() == cards);
        written.unwrap_or_else(|| runs(vec![false; cards]))
    }

    fn is_trapped_in(&self, looped: Span) -> bool {
        let Choices { picks, shuffles, riffles, overhands, trapped_in, .. } = &self.0;
        *trapped_in == Some(looped) && picks.len() + shuffles.len() + riffles.len() + overhands.len() == 0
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
