//! The search itself. Each round takes all the states that rest at the lowest place one run further, on all threads,
//! and merges them where they arrive. Results are merged in order, so nothing depends on the number of threads.

use super::frontier::{Frontier, StateSet};
use super::program::Instruction;
use super::step::Analysis;
use super::worker::{Arrival, ChunkResults, ParentLink, Sighting, WorkItem, Worker};
use crate::language::likelihood::Likelihood;
use crate::language::source::{Cause, Diagnostic};
use crate::language::value::Value;
use crate::sweep::{self, Progress};
use crate::tricks::findings::{Aborted, CribSheets, Findings, Violation, memory_of};
use crate::tricks::perform::{MANY_TURNS, MAX_TURNS, endless};
use crate::tricks::prepared::Setting;
use crate::tricks::spectator::Rehearsed;
use crate::tricks::weight::Weight;
use crate::words::commas;
use hashbrown::DefaultHashBuilder;
use std::collections::{BTreeMap, BTreeSet};
use std::{hash::BuildHasher, hint::black_box, mem, ops::ControlFlow};

/// The most branches that one search takes: some minutes of work.
const MAX_BRANCHES: u64 = 2_000_000_000;
/// Fewer states than this are not worth another thread's waking.
const SMALLEST_ITEM: usize = 32;
const LARGEST_ITEM: usize = 2048;
/// How many arrivals have their memory fetched together.
const READ_AHEAD: usize = 128;
/// In a loop that has taken many turns, each round counts as one more for every so many bytes of states.
const BYTES_A_TURN: usize = 256;

/// Follows every performance, in at most `memory` bytes.
pub fn search(analysis: &Analysis, setting: &Setting, memory: usize, progress: &Progress) -> Result<Findings, Aborted> {
    if let Some(statement) = analysis.program.unsupported {
        return Err(Aborted::Other(statement.error("the search cannot follow this statement; use --sample")));
    }
    let hasher = DefaultHashBuilder::default();
    let mut worker = Worker::new(analysis, setting, &hasher);
    let mut search = Exploration::new(analysis, setting, &hasher, memory);
    search.open(&worker.opening_key());
    let mut end = None;
    while end.is_none()
        && let Some((_, place)) = search.due.pop_first()
    {
        end = search.round(place, &mut worker, progress).break_value();
    }
    let mut retraced = |link: ParentLink| Rehearsed::Found(worker.retrace(link, &search.parents));
    let violation = match end {
        Some(Ending::Aborted(aborted)) => return Err(aborted),
        Some(Ending::Diagnostic(_, fault)) if fault.cause == Cause::OutOfTime => return Err(Aborted::Other(*fault)),
        Some(Ending::Diagnostic(link, _)) => Some(Violation::Diagnostic(retraced(link))),
        Some(Ending::Ambiguous(violation)) => Some(violation.map(retraced)),
        Some(Ending::Failure) | None => search.failure.map(|link| Violation::Failure(retraced(link))),
    };
    Ok(search.findings(violation))
}

/// Why a search ends with states still waiting.
enum Ending {
    Aborted(Aborted),
    Diagnostic(ParentLink, Box<Diagnostic>),
    Ambiguous(Violation<ParentLink>),
    /// There is no chance to find, so one failure settles it.
    Failure,
}

/// A loop that states are going round.
#[derive(Default)]
struct RunningLoop {
    turns: u64,
    /// A hash of all its states at the last turn that was a power of two.
    fingerprint: Option<u64>,
}

struct Exploration<'a> {
    analysis: &'a Analysis<'a>,
    setting: &'a Setting<'a>,
    hasher: &'a DefaultHashBuilder,
    memory: usize,
    sets: Vec<StateSet>,
    /// The places where states wait, each after its delay.
    due: BTreeSet<(u64, usize)>,
    /// By the place where each ends.
    loops: BTreeMap<usize, RunningLoop>,
    parents: Vec<ParentLink>,
    /// The memory in use, apart from the parents and the crib.
    held: usize,
    turns: u64,
    branches: u64,
    finished: Weight,
    tally: BTreeMap<Value, Weight>,
    crib: CribSheets<ParentLink>,
    failure: Option<ParentLink>,
}

impl<'a> Exploration<'a> {
    fn new(analysis: &'a Analysis, setting: &'a Setting, hasher: &'a DefaultHashBuilder, memory: usize) -> Self {
        Self {
            analysis,
            setting,
            hasher,
            memory,
            sets: analysis.needs.iter().map(|_| StateSet::default()).collect(),
            due: BTreeSet::new(),
            loops: BTreeMap::new(),
            parents: Vec::new(),
            held: 0,
            turns: 0,
            branches: 0,
            finished: Weight::default(),
            tally: BTreeMap::new(),
            crib: CribSheets::default(),
            failure: None,
        }
    }

    fn open(&mut self, key: &[u8]) {
        let arrival = Arrival { place: 0, hash: self.hasher.hash_one(key) as u32, link: ParentLink::default() };
        self.admit(&arrival, key, (!self.setting.prepared.repeats_freely).then(Weight::all));
    }

    #[inline]
    fn admit(&mut self, &Arrival { place, hash, link }: &Arrival, key: &[u8], weight: Option<Weight>) {
        let set = &mut self.sets[place];
        self.held -= set.bytes();
        let is_new = set.admit(key, hash, weight, self.parents.len() as u32);
        self.held += set.bytes();
        if is_new {
            self.parents.push(link);
        }
        if is_new && set.waiting() == 1 {
            // An outermost free loop lets those who left it finish before each new turn. So the first failure that
            // is found is a short one, and is found even if the loop has too many states to close.
            let turns = || self.loops.get(&place).map_or(0, |running| running.turns);
            self.due.insert((if self.analysis.program.is_outermost_free_loop(place) { 1 + turns() } else { 0 }, place));
        }
    }

    fn round(&mut self, place: usize, worker: &mut Worker, progress: &Progress) -> ControlFlow<Ending> {
        let frontier = if self.analysis.program.is_free_loop(place) {
            let frontier = self.sets[place].leave_for_good();
            self.held += frontier.bytes;
            frontier
        } else {
            self.sets[place].leave()
        };
        let span = self.analysis.program.spans[place];
        let late = || ControlFlow::Break(Ending::Aborted(Aborted::Other(span.out_of_time())));
        if sweep::check_time().is_err() {
            return late();
        } else if let Err(fault) = self.count_turn(place, &frontier) {
            return ControlFlow::Break(Ending::Aborted(Aborted::Other(fault)));
        }

        let states = frontier.numbers.len();
        let size = (states / 64).clamp(SMALLEST_ITEM, LARGEST_ITEM);
        let item = |first: usize| WorkItem { states: first..states.min(first + size), first_branch: 0 };
        let mut items: Vec<WorkItem> = (0..states).step_by(size).map(item).collect();
        while items.len() > 1 {
            let Self { analysis, setting, hasher, .. } = *self;
            let ending = sweep::in_order(
                mem::take(&mut items).into_iter(),
                |item, _| Worker::new(analysis, setting, hasher).walk(&frontier, place, item),
                |results| {
                    if progress.searching(self.parents.len() as u64, self.held).is_err() {
                        return late();
                    }
                    self.merge(results, place, &mut items)
                },
            );
            ending.map_or(ControlFlow::Continue(()), ControlFlow::Break)?;
        }
        while let Some(item) = items.pop() {
            self.merge(worker.walk(&frontier, place, item), place, &mut items)?;
        }
        self.held -= frontier.bytes;
        ControlFlow::Continue(())
    }

    /// Keeps track of the loops that are running, and stops one that will not end.
    fn count_turn(&mut self, place: usize, frontier: &Frontier) -> Result<(), Diagnostic> {
        let program = &self.analysis.program;
        let is_inside = |end: usize| program.loop_start(end).is_some_and(|start| (start..=end).contains(&place));
        self.loops.retain(|&end, _| {
            let goes_on = is_inside(end) || program.is_outermost_free_loop(end);
            if !goes_on && program.is_free_loop(end) {
                // Its states must be followed again if an outer loop brings them back, or that one could seem to end.
                self.held -= self.sets[end].leave().bytes;
            }
            goes_on
        });
        if let Some(start) = program.loop_start(place) {
            let running = self.loops.entry(place).or_default();
            running.turns += 1;
            self.turns += 1;
            if let (Instruction::Unless { .. }, false) = (program.instructions[start], program.is_free_loop(place)) {
                let hashes = (0..frontier.keys.len()).map(|index| self.hasher.hash_one(frontier.keys.get(index)));
                let fingerprint = Some(hashes.fold(0, u64::wrapping_add));
                if fingerprint == running.fingerprint {
                    return Err(program.spans[place].error(ROUND_AND_ROUND));
                } else if running.turns.is_power_of_two() {
                    running.fingerprint = fingerprint;
                }
            }
        }
        let is_running = |end: usize| is_inside(end) || self.sets[end].waiting() > 0;
        let suspect = self.loops.iter().rfind(|&(&end, running)| running.turns >= MANY_TURNS && is_running(end));
        self.turns += suspect.map_or(0, |_| (frontier.bytes / BYTES_A_TURN) as u64);
        if self.turns > MAX_TURNS {
            Err(endless(program.spans[suspect.map_or(place, |(&end, _)| end)]))
        } else {
            Ok(())
        }
    }

    /// Brings into the cache what these arrivals will need. The reads do not wait for each other.
    fn read_ahead(&self, arrivals: &[Arrival]) {
        black_box(arrivals.iter().fold(0, |all, next| all ^ self.sets[next.place].touch_index(next.hash)));
        black_box(arrivals.iter().fold(0, |all, next| all ^ self.sets[next.place].touch_key(next.hash)));
    }

    fn merge(&mut self, results: ChunkResults, place: usize, items: &mut Vec<WorkItem>) -> ControlFlow<Ending> {
        let mut weights = results.weights.into_iter();
        for (index, arrival) in results.arrivals.iter().enumerate() {
            if index % READ_AHEAD == 0 {
                self.read_ahead(&results.arrivals[index..results.arrivals.len().min(index + READ_AHEAD)]);
            }
            self.admit(arrival, results.keys.get(index), weights.next());
        }
        self.finished.add(&results.finished);
        for (value, weight) in results.tally {
            let sum = self.tally.entry(value).or_insert_with_key(|value| {
                self.held += memory_of([value]) + weight.bytes();
                Weight::default()
            });
            sum.add(&weight);
        }
        for Sighting { place, hidden, clues, link } in results.sightings {
            self.crib.note(self.analysis.program.spans[place], clues, hidden, link).map_break(Ending::Ambiguous)?;
        }
        items.extend(results.left_over);
        self.failure = self.failure.or(results.failure);
        self.branches += results.branches;

        let span = self.analysis.program.spans[place];
        ControlFlow::Break(if let Some((link, fault)) = results.fault {
            Ending::Diagnostic(link, fault)
        } else if self.failure.is_some() && !self.setting.prepared.has_chance() {
            Ending::Failure
        } else if self.held + self.crib.bytes + size_of_val(&self.parents[..]) > self.memory {
            Ending::Aborted(Aborted::Memory(span))
        } else if self.branches > MAX_BRANCHES {
            Ending::Aborted(Aborted::Other(span.error(format!(
                "the search passed its limit of {} steps here. Offer fewer choices, or try the trick at random with \
                 `--sample 1e6`",
                commas(MAX_BRANCHES)
            ))))
        } else {
            return ControlFlow::Continue(());
        })
    }

    fn findings(self, violation: Option<Violation>) -> Findings {
        let prepared = self.setting.prepared;
        let is_weighed = !prepared.repeats_freely;
        let is_complete = violation.is_none() || prepared.has_chance();
        let row = |(value, weight): (Value, Weight)| {
            (value, if is_weighed { Likelihood::Exact(weight.chance()) } else { Likelihood::Unknown })
        };
        Findings {
            is_vacuous: false,
            success: if prepared.has_chance() {
                Likelihood::Exact(self.finished.chance())
            } else {
                Likelihood::Unknown
            },
            ways: (is_weighed && violation.is_none()).then_some(self.finished.ways),
            tally: if is_complete { self.tally.into_iter().map(row).collect() } else { Vec::new() },
            crib: if violation.is_none() {
                self.crib.rows(prepared.first_deduce.map(|deduce| deduce.span))
            } else {
                Vec::new()
            },
            states: self.parents.len() as u64,
            violation,
        }
    }
}

const ROUND_AND_ROUND: &str = "this loop can come back to where it was, so some performances never end and there is no \
    limit to their number. Make each turn bring the end nearer. If the spectator stops at will, write `repeat any \
    times`; if luck ends it, try it with `--sample 1e6`";
