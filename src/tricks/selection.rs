//! What to show of a trick, found by trying performances: a typical one, and the choice that broke a failing one. Both
//! searches are bounded by events, not by time, so they give the same on every machine.

use super::luck::AtRandom;
use super::options::{Options, Places};
use super::perform::{Event, Simulator, Stop};
use super::prepared::Setting;
use super::scene::Card;
use super::spectator::{Rehearsed, Spectator};
use crate::language::source::Diagnostic;
use std::ops::ControlFlow;

/// No new performance is started after this many events.
const MOST_EVENTS: usize = 200_000;
/// A typical performance is picked from this many that count.
const CANDIDATES: usize = 48;
/// How many of a performance's chosen numbers are compared with those of the others.
const NUMBERS_COMPARED: usize = 8;
/// The turns of a `repeat any times` that show it without wearying.
const TYPICAL_TURNS: usize = 2;
/// How many of the last choices are suspected, and how often each is made anew.
const SUSPECTS: usize = 40;
const RETRIES: u64 = 16;

/// What one performance did.
#[derive(Default)]
struct Measure {
    events: usize,
    choices: usize,
    /// How far the turns of each `repeat any times` were from the typical number, in all.
    odd_turns: usize,
    /// The cards that its moves shifted, and the moves that shifted none.
    moved: usize,
    idle_moves: usize,
    /// The first numbers that were chosen.
    chosen: Vec<i64>,
}

impl Measure {
    /// Those that a typical performance has in the middle of their range.
    fn figures(&self) -> Vec<i64> {
        [&[self.moved as i64], &self.chosen[..]].concat()
    }
}

fn measured(simulator: &mut Simulator, spectator: &mut dyn Spectator) -> (Result<(), Stop>, Measure) {
    let mut measure = Measure { events: 1, ..Measure::default() };
    let mut turns = 0;
    let ending = simulator.perform(spectator, &mut |_, event, scene| {
        measure.events += 1;
        measure.choices += usize::from(event.is_choice());
        let moved = match event {
            Event::Repeats(goes_on) => {
                measure.odd_turns += if goes_on { 0 } else { TYPICAL_TURNS.abs_diff(turns) };
                turns = if goes_on { turns + 1 } else { 0 };
                None
            }
            Event::Chose(choice) => {
                let numbers =
                    choice.ranges.iter().filter_map(|&(variable, _)| scene.variables[variable].as_ref()?.word());
                measure.chosen.extend(numbers.take(NUMBERS_COMPARED - measure.chosen.len()));
                None
            }
            Event::Made(resolved) => resolved.count(),
            Event::CutFreely { count, .. } => Some(count),
            _ => None,
        };
        measure.moved += moved.unwrap_or(0);
        measure.idle_moves += usize::from(moved == Some(0));
        if measure.events > MOST_EVENTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (ending, measure)
}

/// A performance at random that repeats a few times, wastes few moves, and is in the middle half by the cards that it
/// handles and the numbers that it chooses. It is one of the seed's first `performances`. None if none of them counts.
pub fn typical(setting: &Setting, seed: u64, performances: u64) -> Option<Rehearsed> {
    let mut simulator = Simulator::new(setting);
    let mut candidates: Vec<(u64, Measure)> = Vec::new();
    let mut events = 0;
    for number in 0..performances {
        let (ending, measure) = measured(&mut simulator, &mut AtRandom::new(seed, number));
        events += measure.events;
        let is_the_only_one = measure.choices == 0;
        if !matches!(ending, Err(Stop::Excluded)) {
            candidates.push((number, measure));
        }
        if is_the_only_one || events > MOST_EVENTS || candidates.len() == CANDIDATES {
            break;
        }
    }
    let figures = Vec::from_iter(candidates.iter().map(|(_, measure)| measure.figures()));
    let is_outlier = |&(which, figure): &(usize, i64)| {
        let others = || figures.iter().filter_map(|other| other.get(which));
        let beyond =
            others().filter(|&&other| other < figure).count().max(others().filter(|&&other| other > figure).count());
        4 * beyond > 3 * others().count()
    };
    let oddness = |measure: &Measure| {
        measure.odd_turns
            + 2 * measure.idle_moves
            + measure.figures().into_iter().enumerate().filter(is_outlier).count()
    };
    let (number, _) = candidates.iter().min_by_key(|(_, measure)| oddness(measure))?;
    Some(Rehearsed::Random(AtRandom::new(seed, *number)))
}

/// The choice of a failing performance that most often mends it when it alone is made anew, or the later of two such.
/// It is counted from 0 among the performance's `choices`.
pub fn culprit(setting: &Setting, failing: &Rehearsed, choices: usize) -> Option<usize> {
    let mut simulator = Simulator::new(setting);
    let mut events = 0;
    let mut mended = |choice: usize| {
        let works = |retry: &u64| {
            if events > MOST_EVENTS {
                return false;
            }
            let mut spectator =
                Altered { original: failing.spectator(), luck: AtRandom::new(0, *retry), until: Some(choice) };
            let (ending, measure) = measured(&mut simulator, &mut spectator);
            events += measure.events;
            ending.is_ok()
        };
        (0..RETRIES).filter(works).count()
    };
    let scores = Vec::from_iter((0..choices).rev().take(SUSPECTS).map(|choice| (mended(choice), choice)));
    scores.into_iter().max().filter(|&(mended, _)| mended > 0).map(|(_, choice)| choice)
}

/// Makes the choices of another spectator, but for one that is left to chance.
struct Altered {
    original: Box<dyn Spectator>,
    luck: AtRandom,
    /// How many choices come before that one. None once it is made.
    until: Option<usize>,
}

impl Altered {
    /// The original is always asked, so that its later choices stay in step.
    fn either<T>(&mut self, mut choice: impl FnMut(&mut dyn Spectator) -> T) -> T {
        let original = choice(&mut *self.original);
        let is_due = self.until == Some(0);
        self.until = self.until.and_then(|until| until.checked_sub(1));
        if is_due { choice(&mut self.luck) } else { original }
    }
}

impl Spectator for Altered {
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        self.either(|spectator| spectator.choose(options))
    }

    fn cut(&mut self, packet: usize, cards: usize) -> usize {
        self.either(|spectator| spectator.cut(packet, cards))
    }

    /// When to stop is never blamed: to go on changes all that follows.
    fn repeats(&mut self) -> bool {
        self.either(|_| ());
        self.original.repeats()
    }

    fn shuffle(&mut self, packet: usize, cards: &mut [Card]) {
        self.either(|spectator| spectator.shuffle(packet, cards));
    }

    fn riffle(&mut self, packets: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        self.either(|spectator| spectator.riffle(packets, sizes))
    }

    fn riffle_shuffle(&mut self, packet: usize, cards: usize) -> Vec<bool> {
        self.either(|spectator| spectator.riffle_shuffle(packet, cards))
    }

    fn overhand(&mut self, packet: usize, cards: usize) -> Vec<usize> {
        self.either(|spectator| spectator.overhand(packet, cards))
    }
}
