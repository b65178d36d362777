//! One thread's share of a round: it takes every branch from some states, and packs up where each ended.

use super::analysis::{Cards, Plan};
use super::compiled::Shape;
use super::coverage::mark;
use super::frontier::{Frontier, Keys};
use super::key;
use super::outcome::{Sight, Stop};
use super::program::Instruction;
use super::state::{Observation, State};
use super::step::Stepper;
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use crate::tricks::findings::memory_of;
use crate::tricks::prepared::Setting;
use crate::tricks::spectator::Choices;
use crate::tricks::weight::Weight;
use hashbrown::DefaultHashBuilder;
use std::{collections::BTreeMap, hash::BuildHasher, mem, ops::Range};

/// A chunk ends once it holds this many bytes, so that one wide choice cannot outgrow memory before it is merged.
const FULL: usize = 1 << 20;
/// Or after this many branches, so that the time is looked at.
const MOST_BRANCHES: u64 = 1 << 17;
/// The most shapes of state that one chunk compiles a turn for.
const MOST_SHAPES: usize = 8;

/// How a state was first reached: the number of the state before it, and the branch taken there. At the end of a
/// `repeat any times`, the first branch leaves the loop.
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

#[derive(Default)]
pub struct ChunkResults {
    /// The states that rest again, with a key each and, unless the trick repeats freely, a weight.
    pub arrivals: Vec<Arrival>,
    pub keys: Keys,
    pub weights: Vec<Weight>,
    /// Each is None if no performance ended so.
    pub finished: Option<Weight>,
    pub excluded: Option<Weight>,
    pub tally: BTreeMap<Value, Weight>,
    pub deductions: Vec<(Observation, ParentLink)>,
    pub failure: Option<ParentLink>,
    pub fault: Option<(ParentLink, Box<Diagnostic>)>,
    pub is_too_large: bool,
    pub reads_passed: bool,
    pub branches: u64,
    pub left_over: Option<WorkItem>,
    bytes: usize,
}

/// What all the workers of one search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub plan: &'a Plan<'a>,
    pub cards: &'a Cards,
    pub setting: &'a Setting<'a>,
    pub hasher: &'a DefaultHashBuilder,
    /// Whether `while` loops forget the cards that they seem to have gone past.
    pub speculates: bool,
}

pub struct Worker<'a> {
    shared: Shared<'a>,
    stepper: Stepper<'a>,
    resting: State,
    moving: State,
}

impl<'a> Worker<'a> {
    pub fn new(shared: Shared<'a>) -> Self {
        let stepper = Stepper::new(shared.plan, shared.cards, shared.setting, shared.speculates);
        Self { shared, resting: stepper.opening(), moving: stepper.opening(), stepper }
    }

    pub fn opening_key(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        key::write(&self.stepper.opening(), &self.shared.plan.needs[0], &mut bytes);
        bytes
    }

    pub fn walk(&mut self, frontier: &Frontier, place: usize, item: WorkItem) -> ChunkResults {
        let plan = self.shared.plan;
        let exits = usize::from(plan.program.is_free_loop(place));
        let stops_at_failure = !plan.prepared.has_chance();
        let is_over =
            |results: &ChunkResults| results.fault.is_some() || (stops_at_failure && results.failure.is_some());
        let is_full = |results: &ChunkResults| results.bytes > FULL || results.branches > MOST_BRANCHES;
        let mut results = ChunkResults::default();
        // Cards that are renamed are not only moved.
        let may_compile = plan.is_compiled[place] && self.shared.cards.groups.is_none() && item.states.len() > 1;
        let (mut shapes, mut tries): (Vec<Shape>, usize) = (Vec::new(), 0);
        for index in item.states.clone() {
            let first_branch = if index == item.states.start { item.first_branch } else { 0 };
            let link = |branch: usize| ParentLink { parent: frontier.numbers[index], branch: branch as u32 };
            let left_over = |first_branch: usize| Some(WorkItem { states: index..item.states.end, first_branch });
            if is_full(&results) {
                return ChunkResults { left_over: left_over(0), ..results };
            }
            let key = frontier.keys.get(index);
            let read = |state: &mut State| {
                key::read(key, &plan.needs[place], state);
                state.weight = frontier.weights.get(index).cloned();
            };
            if first_branch < exits {
                read(&mut self.moving);
                let stop = self.stepper.leave(&mut self.moving, place);
                self.pack(stop, link(0), &mut results);
                if is_over(&results) {
                    return results;
                }
            }
            if may_compile && first_branch == 0 {
                let mut known = shapes.iter().position(|shape| shape.fits(key));
                if known.is_none() && tries < MOST_SHAPES {
                    read(&mut self.resting);
                    shapes.extend(Shape::of(&self.resting, place, &mut self.stepper));
                    (known, tries) = (shapes.iter().position(|shape| shape.fits(key)), tries + 1);
                }
                if let Some(branches) = known.and_then(|shape| shapes[shape].branches.as_ref()) {
                    mark("compiled turn");
                    for (branch, number) in branches.iter().zip(exits..) {
                        branch.write(key, &mut results.keys.bytes);
                        results.branches += 1;
                        self.arrive(branch.place, link(number), &mut results);
                    }
                    continue;
                }
            }
            read(&mut self.resting);
            let fork = self.stepper.open(&mut self.resting, place);
            if first_branch > 0 {
                self.stepper.sights.clear();
            }
            let branches = first_branch.max(exits)..exits + fork.branches();
            for branch in branches.clone() {
                if branch > branches.start && is_full(&results) {
                    return ChunkResults { left_over: left_over(branch), ..results };
                } else if branch + 1 < branches.end {
                    self.moving.copy(&self.resting);
                } else {
                    mem::swap(&mut self.moving, &mut self.resting);
                }
                let stop = self.stepper.take(&mut self.moving, &fork, branch - exits);
                self.pack(stop, link(branch), &mut results);
                if is_over(&results) {
                    return results;
                }
            }
        }
        results
    }

    #[inline]
    fn pack(&mut self, stop: Stop, link: ParentLink, results: &mut ChunkResults) {
        results.branches += 1;
        if !self.stepper.sights.is_empty() {
            self.pack_sights(link, results);
        }
        let weight = self.moving.weight.take();
        match stop {
            Stop::Rests(place) => {
                key::write(&self.moving, &self.shared.plan.needs[place], &mut results.keys.bytes);
                self.arrive(place, link, results);
                results.bytes += weight.as_ref().map_or(0, Weight::bytes);
                results.weights.extend(weight);
            }
            Stop::Finished => add_to(&mut results.finished, weight.as_ref()),
            Stop::Excluded => add_to(&mut results.excluded, weight.as_ref()),
            Stop::Failed => _ = results.failure.get_or_insert(link),
            Stop::NoOption => {}
            Stop::TooLarge => results.is_too_large = true,
            Stop::ReadsPassed => results.reads_passed = true,
            Stop::Diagnostic(fault) => results.fault = Some((link, fault)),
        }
    }

    /// Notes the arrival of the state whose key has just been written.
    #[inline]
    fn arrive(&self, place: usize, link: ParentLink, results: &mut ChunkResults) {
        let key = results.keys.close();
        results.bytes += key.len() + size_of::<Arrival>();
        results.arrivals.push(Arrival { place, hash: self.shared.hasher.hash_one(key) as u32, link });
    }

    fn pack_sights(&mut self, link: ParentLink, results: &mut ChunkResults) {
        for Sight { mut observation, weight } in self.stepper.sights.drain(..) {
            if let Instruction::Deduce(_) = self.shared.plan.program.instructions[observation.place] {
                results.bytes += memory_of(&observation.values);
                results.deductions.push((observation, link));
                continue;
            }
            let sum = results.tally.entry(observation.values.swap_remove(0)).or_insert_with_key(|value| {
                results.bytes += memory_of([value]);
                Weight::default()
            });
            weight.inspect(|weight| sum.add(weight));
        }
    }

    /// Takes the branches that led to a link again, and writes down the choices that they stand for.
    pub fn retrace(&mut self, last: ParentLink, parents: &[ParentLink]) -> Choices {
        let earlier = |step: &ParentLink| (step.parent != 0).then(|| parents[step.parent as usize]);
        let steps: Vec<ParentLink> = std::iter::successors(Some(last), earlier).collect();
        let mut state = State { trace: Some(Box::default()), ..self.stepper.opening() };
        let mut place = 0;
        for step in steps.iter().rev() {
            let exits = usize::from(self.shared.plan.program.is_free_loop(place));
            let stop = match (step.branch as usize).checked_sub(exits) {
                None => self.stepper.leave(&mut state, place),
                Some(branch) => {
                    let fork = self.stepper.open(&mut state, place);
                    self.stepper.take(&mut state, &fork, branch)
                }
            };
            if let Stop::Rests(next) = stop {
                place = next;
            }
        }
        self.stepper.sights.clear();
        state.trace.unwrap_or_default().finish()
    }
}

/// Notes that some performances ended in one way, with their weight if they have one.
#[inline]
pub fn add_to(sum: &mut Option<Weight>, weight: Option<&Weight>) {
    let sum = sum.get_or_insert_default();
    weight.inspect(|weight| sum.add(weight));
}
