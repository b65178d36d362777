//! One thread's share of a round: it takes every branch from some states, and packs up where each ended.

use super::frontier::{Frontier, Keys};
use super::key;
use super::state::State;
use super::step::{Analysis, Sight, Stepper, Stop};
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use crate::tricks::findings::memory_of;
use crate::tricks::prepared::Setting;
use crate::tricks::spectator::Choices;
use crate::tricks::weight::Weight;
use hashbrown::DefaultHashBuilder;
use std::{collections::BTreeMap, hash::BuildHasher, mem, ops::Range};

/// A results ends once it holds this much, so that one wide choice cannot outgrow memory before it is merged.
const FULL: usize = 1 << 20;

/// How a state was first reached: the number of the state before it, and the branch taken there.
#[derive(Clone, Copy, Default)]
pub struct ParentLink {
    pub parent: u32,
    pub branch: u32,
}

/// Some of a frontier's states. The first may have had some of its branches taken already.
pub struct WorkItem {
    pub states: Range<usize>,
    pub first_branch: usize,
}

pub struct Arrival {
    pub place: usize,
    pub hash: u32,
    pub link: ParentLink,
}

/// What a `deduce` saw in one performance.
pub struct Sighting {
    pub place: usize,
    pub hidden: Value,
    pub clues: Vec<Value>,
    pub link: ParentLink,
}

#[derive(Default)]
pub struct ChunkResults {
    /// The states that rest again, with a key each and, unless the trick repeats freely, a weight.
    pub arrivals: Vec<Arrival>,
    pub keys: Keys,
    pub weights: Vec<Weight>,
    pub finished: Weight,
    pub tally: BTreeMap<Value, Weight>,
    pub sightings: Vec<Sighting>,
    pub failure: Option<ParentLink>,
    pub fault: Option<(ParentLink, Box<Diagnostic>)>,
    pub branches: u64,
    pub left_over: Option<WorkItem>,
    bytes: usize,
}

pub struct Worker<'a> {
    analysis: &'a Analysis<'a>,
    hasher: &'a DefaultHashBuilder,
    stops_at_failure: bool,
    stepper: Stepper<'a>,
    resting: State,
    moving: State,
}

impl<'a> Worker<'a> {
    pub fn new(analysis: &'a Analysis<'a>, setting: &'a Setting<'a>, hasher: &'a DefaultHashBuilder) -> Self {
        let stepper = Stepper::new(analysis, setting);
        let stops_at_failure = !setting.prepared.has_chance();
        Self { analysis, hasher, stops_at_failure, resting: stepper.opening(), moving: stepper.opening(), stepper }
    }

    pub fn opening_key(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        key::write(&self.stepper.opening(), &self.analysis.needs[0], &mut bytes);
        bytes
    }

    pub fn walk(&mut self, frontier: &Frontier, place: usize, item: WorkItem) -> ChunkResults {
        let mut results = ChunkResults::default();
        let mut first_branch = item.first_branch;
        for index in item.states.clone() {
            key::read(frontier.keys.get(index), &self.analysis.needs[place], &mut self.resting);
            let fork = self.stepper.fork(&self.resting, place, &mut self.moving);
            let branches = fork.branches();
            for branch in mem::take(&mut first_branch)..branches {
                if results.bytes > FULL {
                    results.left_over = Some(WorkItem { states: index..item.states.end, first_branch: branch });
                    return results;
                }
                if branch + 1 < branches {
                    self.moving.copy(&self.resting);
                } else {
                    mem::swap(&mut self.moving, &mut self.resting);
                }
                let (odds, stop) = self.stepper.take(&mut self.moving, &fork, branch);
                let link = ParentLink { parent: frontier.numbers[index], branch: branch as u32 };
                self.pack(stop, link, || frontier.weights.get(index).map(|weight| weight.after(odds)), &mut results);
                if results.fault.is_some() || (self.stops_at_failure && results.failure.is_some()) {
                    return results;
                }
            }
        }
        results
    }

    #[inline]
    fn pack(&mut self, stop: Stop, link: ParentLink, weight: impl Fn() -> Option<Weight>, results: &mut ChunkResults) {
        results.branches += 1;
        for sight in self.stepper.sights.drain(..) {
            match sight {
                Sight::Tally(value) => {
                    let sum = results.tally.entry(value).or_insert_with_key(|value| {
                        results.bytes += memory_of([value]);
                        Weight::default()
                    });
                    weight().inspect(|weight| sum.add(weight));
                }
                Sight::Deduction { place, hidden, clues } => {
                    results.bytes += memory_of(clues.iter().chain([&hidden]));
                    results.sightings.push(Sighting { place, hidden, clues, link });
                }
            }
        }
        match stop {
            Stop::Rests(place) => {
                key::write(&self.moving, &self.analysis.needs[place], &mut results.keys.bytes);
                let key = results.keys.close();
                let weight = weight();
                results.bytes += key.len() + size_of::<Arrival>() + weight.as_ref().map_or(0, Weight::bytes);
                results.arrivals.push(Arrival { place, hash: self.hasher.hash_one(key) as u32, link });
                results.weights.extend(weight);
            }
            Stop::Finished => _ = weight().inspect(|weight| results.finished.add(weight)),
            Stop::Failed => _ = results.failure.get_or_insert(link),
            Stop::Diagnostic(fault) => results.fault = Some((link, fault)),
        }
    }

    /// Takes the branches of a parents again, and writes down the choices that they stand for.
    pub fn retrace(&mut self, last: ParentLink, parents: &[ParentLink]) -> Choices {
        let earlier = |step: &ParentLink| (step.parent != 0).then(|| parents[step.parent as usize]);
        let steps: Vec<ParentLink> = std::iter::successors(Some(last), earlier).collect();
        let mut state = State { choices: Some(Box::default()), ..self.stepper.opening() };
        let mut place = 0;
        for step in steps.iter().rev() {
            let fork = self.stepper.fork(&state, place, &mut self.moving);
            if let (_, Stop::Rests(next)) = self.stepper.take(&mut state, &fork, step.branch as usize) {
                place = next;
            }
        }
        *state.choices.unwrap_or_default()
    }
}
