//! What a search has found so far, and the states that are still waiting.

use super::frontier::StateSet;
use super::worker::{Arrival, ChunkResults, ParentLink, Shared, add_to};
use crate::language::likelihood::Likelihood;
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::tricks::findings::{CribSheets, Findings, Violation, memory_of};
use crate::tricks::weight::Weight;
use crate::words::commas;
use std::collections::{BTreeMap, BTreeSet};
use std::{hash::BuildHasher, hint::black_box, ops::ControlFlow};

/// The most branches that one search takes: some minutes of work.
const MAX_BRANCHES: u64 = 2_000_000_000;
/// How many arrivals have their memory fetched together.
const READ_AHEAD: usize = 128;

/// Why a search ends with states still waiting.
pub enum Ending {
    OutOfMemory(Span),
    Refused(Diagnostic),
    /// A card was forgotten too soon.
    ReadsPassed,
    /// Something in a performance has no value.
    Diagnostic(ParentLink, Box<Diagnostic>),
    Ambiguous(Violation<ParentLink>),
    /// There is no chance to find, so one failure settles it.
    Failure,
}

/// A loop that states are going round.
#[derive(Default)]
pub struct RunningLoop {
    pub turns: u64,
    /// A hash of all its states at the last turn that was a power of two.
    pub fingerprint: Option<u64>,
}

/// The last step of a performance that fails, and the loop that it can never leave if that is why.
#[derive(Clone, Copy)]
pub struct Failure {
    pub link: ParentLink,
    pub trapped_in: Option<Span>,
}

pub struct Exploration<'a> {
    pub shared: Shared<'a>,
    memory: usize,
    pub sets: Vec<StateSet>,
    /// The places where states wait, each after its delay.
    pub due: BTreeSet<(u64, usize)>,
    /// By the place where each ends.
    pub loops: BTreeMap<usize, RunningLoop>,
    pub parents: Vec<ParentLink>,
    /// The memory in use, apart from the parents and the crib.
    pub held: usize,
    branches: u64,
    finished: Option<Weight>,
    excluded: Option<Weight>,
    tally: BTreeMap<Value, Weight>,
    crib: CribSheets<ParentLink>,
    pub failure: Option<Failure>,
    /// Whether a loop has come back to where it was, so that there is no end to the performances.
    pub has_cycle: bool,
}

impl<'a> Exploration<'a> {
    pub fn new(shared: Shared<'a>, memory: usize, opening_key: &[u8]) -> Self {
        let mut exploration = Self {
            shared,
            memory,
            sets: shared.plan.needs.iter().map(|_| StateSet::default()).collect(),
            due: BTreeSet::new(),
            loops: BTreeMap::new(),
            parents: Vec::new(),
            held: 0,
            branches: 0,
            finished: None,
            excluded: None,
            tally: BTreeMap::new(),
            crib: CribSheets::default(),
            failure: None,
            has_cycle: false,
        };
        let arrival =
            Arrival { place: 0, hash: shared.hasher.hash_one(opening_key) as u32, link: ParentLink::default() };
        exploration.admit(&arrival, opening_key, (!shared.plan.prepared.repeats_freely).then(Weight::all));
        exploration
    }

    /// Whether the number of performances will be reported.
    pub fn counts_ways(&self) -> bool {
        self.failure.is_none() && !self.has_cycle && !self.shared.plan.prepared.repeats_freely
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.held + self.crib.bytes + size_of_val(&self.parents[..]) > self.memory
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
            let is_delayed = self.shared.plan.program.is_outermost_free_loop(place);
            self.due.insert((if is_delayed { 1 + turns() } else { 0 }, place));
        }
    }

    /// Brings into the cache what these arrivals will need. The reads do not wait for each other.
    fn read_ahead(&self, arrivals: &[Arrival]) {
        black_box(arrivals.iter().fold(0, |all, next| all ^ self.sets[next.place].touch_index(next.hash)));
        black_box(arrivals.iter().fold(0, |all, next| all ^ self.sets[next.place].touch_key(next.hash)));
    }

    /// Takes in what came of some states at a place. Only the arrivals at the places that are wanted are kept.
    pub fn merge(
        &mut self,
        results: ChunkResults,
        place: usize,
        is_wanted: impl Fn(usize) -> bool,
    ) -> ControlFlow<Ending> {
        let mut weights = results.weights.into_iter();
        for (index, arrival) in results.arrivals.iter().enumerate() {
            if index % READ_AHEAD == 0 {
                self.read_ahead(&results.arrivals[index..results.arrivals.len().min(index + READ_AHEAD)]);
            }
            let weight = weights.next();
            if is_wanted(arrival.place) {
                self.admit(arrival, results.keys.get(index), weight);
            }
        }
        results.finished.inspect(|weight| add_to(&mut self.finished, Some(weight)));
        results.excluded.inspect(|weight| add_to(&mut self.excluded, Some(weight)));
        for (value, weight) in results.tally {
            let sum = self.tally.entry(value).or_insert_with_key(|value| {
                self.held += memory_of([value]) + weight.bytes();
                Weight::default()
            });
            sum.add(&weight);
        }
        let spans = &self.shared.plan.program.spans;
        for (mut seen, link) in results.deductions {
            let hidden = seen.values.remove(0);
            self.crib.note(spans[seen.place], seen.values, hidden, link).map_break(Ending::Ambiguous)?;
        }
        self.failure = self.failure.or(results.failure.map(|link| Failure { link, trapped_in: None }));
        self.branches += results.branches;

        ControlFlow::Break(if let Some((link, fault)) = results.fault {
            Ending::Diagnostic(link, fault)
        } else if results.reads_passed {
            Ending::ReadsPassed
        } else if self.failure.is_some() && !self.shared.plan.prepared.has_chance() {
            Ending::Failure
        } else if results.is_too_large || self.is_out_of_memory() {
            Ending::OutOfMemory(spans[place])
        } else if self.branches > MAX_BRANCHES {
            Ending::Refused(spans[place].error(format!(
                "the search passed its limit of {} steps here. Offer fewer choices, or try the trick at random with \
                 `--sample 1e6`",
                commas(MAX_BRANCHES)
            )))
        } else {
            return ControlFlow::Continue(());
        })
    }

    pub fn findings(self, violation: Option<Violation>) -> Findings {
        let prepared = &self.shared.plan.prepared;
        let is_vacuous = self.finished.is_none() && violation.is_none();
        let is_complete = violation.is_none() || prepared.has_chance();
        // The chance of the performances that count is 1 − p, if that of the others is p.
        let scale = self.excluded.as_ref().and_then(Weight::geometric_sum);
        let share = |weight: &Weight, is_known: bool| match &scale {
            _ if !is_known || is_vacuous => Likelihood::Unknown,
            Some(scale) => Likelihood::Exact(weight.times(scale).chance()),
            None => Likelihood::Exact(weight.chance()),
        };
        let finished = self.finished.clone().unwrap_or_default();
        let row = |(value, weight): (&Value, &Weight)| (value.clone(), share(weight, !prepared.repeats_freely));
        Findings {
            success: share(&finished, prepared.has_chance()),
            ways: (self.counts_ways() && violation.is_none()).then(|| finished.ways()),
            tally: if is_complete { self.tally.iter().map(row).collect() } else { Vec::new() },
            crib: match violation {
                None => self.crib.rows(prepared.first_deduce.map(|deduce| deduce.span)),
                Some(_) => Vec::new(),
            },
            states: self.parents.len() as u64,
            is_vacuous,
            violation,
        }
    }
}
