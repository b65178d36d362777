//! The search itself. Each round takes all the states that rest at the lowest place one run further, on all threads,
//! and merges them where they arrive. Results are merged in order, so nothing depends on the number of threads.

use super::analysis::Analysis;
use super::coverage::mark;
use super::cycles::solve_loop;
use super::exploration::{Ending, Exploration, Failure};
use super::frontier::Frontier;
use super::program::Instruction;
use super::worker::{ParentLink, Shared, WorkItem, Worker};
use crate::language::source::{Cause, Diagnostic, Span};
use crate::sweep::{self, Progress};
use crate::tricks::findings::{Aborted, Findings, Violation};
use crate::tricks::perform::{MANY_TURNS, MAX_COUNTED_TURNS, MAX_TURNS, endless, too_long};
use crate::tricks::prepared::Setting;
use crate::tricks::spectator::{Choices, Rehearsed};
use crate::tricks::weight::Weight;
use hashbrown::DefaultHashBuilder;
use std::{hash::BuildHasher, mem, ops::ControlFlow};

/// Fewer states than this are not worth another thread's waking.
const SMALLEST_ITEM: usize = 32;
const LARGEST_ITEM: usize = 2048;
/// In a loop that has taken many turns, each round counts as one more for every so many bytes of states.
const BYTES_A_TURN: usize = 256;

/// Follows every performance, in at most `memory` bytes.
pub fn search(analysis: &Analysis, case: &Setting, memory: usize, progress: &Progress) -> Result<Findings, Aborted> {
    let plan = analysis.0.as_ref().map_err(|error| Aborted::Other(error.clone()))?;
    let (setting, hasher) = (plan.setting(case), DefaultHashBuilder::default());
    let shared =
        Shared { plan, cards: &plan.cards(&setting.start), setting: &setting, hasher: &hasher, speculates: true };
    explore(shared, memory, progress)
}

fn explore(shared: Shared, memory: usize, progress: &Progress) -> Result<Findings, Aborted> {
    let (plan, worker) = (shared.plan, Worker::new(shared));
    let exploration = Exploration::new(shared, memory, &worker.opening_key());
    let mut search = Search { exploration, worker, progress, turns: 0, counted_turns: 0 };
    let mut end = None;
    while end.is_none()
        && let Some((_, place)) = search.exploration.due.pop_first()
    {
        end = search.round(place).break_value();
    }
    let Search { exploration, mut worker, .. } = search;
    let mut retraced = |link: ParentLink, trapped_in: Option<Span>| {
        Rehearsed::Found(Choices { trapped_in, ..worker.retrace(link, &exploration.parents) })
    };
    // The plain simulator lists more options than one value may take steps, so it would not meet this limit.
    let is_of_choice = |fault: &Diagnostic| {
        let mut instructions = plan.program.instructions.iter().zip(&plan.program.spans);
        instructions.any(|(instruction, span)| matches!(instruction, Instruction::Divide(_)) && *span == fault.span)
    };
    let violation = match end {
        Some(Ending::ReadsPassed) => {
            mark("second search");
            drop(exploration);
            return explore(Shared { speculates: false, ..shared }, memory, progress);
        }
        Some(Ending::OutOfMemory(statement)) => return Err(Aborted::Memory(statement)),
        Some(Ending::Refused(error)) => return Err(Aborted::Other(error)),
        Some(Ending::Diagnostic(_, fault)) if fault.cause == Cause::OutOfTime => return Err(Aborted::Other(*fault)),
        Some(Ending::Diagnostic(_, fault)) if is_of_choice(&fault) && fault.message.contains("steps") => {
            return Err(Aborted::Other(fault.span.error(TOO_MANY_OPTIONS)));
        }
        Some(Ending::Diagnostic(link, _)) => Some(Violation::Diagnostic(retraced(link, None))),
        Some(Ending::Ambiguous(violation)) => Some(violation.map(|link| retraced(link, None))),
        Some(Ending::Failure) | None => {
            exploration.failure.map(|Failure { link, trapped_in }| Violation::Failure(retraced(link, trapped_in)))
        }
    };
    Ok(exploration.findings(violation))
}

struct Search<'a> {
    exploration: Exploration<'a>,
    worker: Worker<'a>,
    progress: &'a Progress,
    /// The turns so far of the loops that need not end, and of those that must.
    turns: u64,
    counted_turns: u64,
}

impl Search<'_> {
    fn round(&mut self, place: usize) -> ControlFlow<Ending> {
        let exploration = &mut self.exploration;
        let program = &exploration.shared.plan.program;
        let mut frontier = if program.is_free_loop(place) {
            let frontier = exploration.sets[place].leave_for_good();
            exploration.held += frontier.bytes;
            frontier
        } else {
            exploration.sets[place].leave()
        };
        if !exploration.counts_ways() {
            frontier.weights.iter_mut().for_each(Weight::stop_counting_ways);
        }
        self.show_progress(place)?;
        match self.count_turn(place, &frontier) {
            Err(error) => ControlFlow::Break(Ending::Refused(error))?,
            Ok(true) => solve_loop(&mut self.exploration, &mut self.worker, &frontier, place)?,
            Ok(false) => self.walk(&frontier, place)?,
        }
        self.exploration.held -= frontier.bytes;
        ControlFlow::Continue(())
    }

    fn show_progress(&self, place: usize) -> ControlFlow<Ending> {
        let Exploration { parents, held, shared, .. } = &self.exploration;
        let is_news = parents.len() > LARGEST_ITEM;
        match if is_news { self.progress.searching(parents.len() as u64, *held) } else { sweep::check_time() } {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(Ending::Refused(shared.plan.program.spans[place].out_of_time())),
        }
    }

    fn walk(&mut self, frontier: &Frontier, place: usize) -> ControlFlow<Ending> {
        let states = frontier.numbers.len();
        let size = (states / 64).clamp(SMALLEST_ITEM, LARGEST_ITEM);
        let item = |first: usize| WorkItem { states: first..states.min(first + size), first_branch: 0 };
        let mut items: Vec<WorkItem> = (0..states).step_by(size).map(item).collect();
        let shared = self.exploration.shared;
        while items.len() > 1 {
            let ending = sweep::in_order(
                mem::take(&mut items).into_iter(),
                |item, _| Worker::new(shared).walk(frontier, place, item),
                |mut results| {
                    items.extend(results.left_over.take());
                    self.show_progress(place)?;
                    self.exploration.merge(results, place, |_| true)
                },
            );
            ending.map_or(ControlFlow::Continue(()), ControlFlow::Break)?;
        }
        while let Some(item) = items.pop() {
            let mut results = self.worker.walk(frontier, place, item);
            items.extend(results.left_over.take());
            self.exploration.merge(results, place, |_| true)?;
            if !items.is_empty() {
                self.show_progress(place)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Keeps track of the loops that are running, and stops one that will not end. Says whether the one that ends here
    /// has come back to where it was.
    fn count_turn(&mut self, place: usize, frontier: &Frontier) -> Result<bool, Diagnostic> {
        let Exploration { shared, loops, sets, held, .. } = &mut self.exploration;
        let program = &shared.plan.program;
        loops.retain(|&end, _| {
            let goes_on = program.is_inside(place, end) || program.is_outermost_free_loop(end);
            if !goes_on && program.is_free_loop(end) {
                // Its states must be followed again if an outer loop brings them back, or that one could seem to end.
                *held -= sets[end].leave().bytes;
            }
            goes_on
        });
        let is_open = |end: usize| program.is_while_loop(end) || program.is_free_loop(end);
        if let Some(start) = program.loop_start(place) {
            let running = loops.entry(place).or_default();
            running.turns += 1;
            *if is_open(place) { &mut self.turns } else { &mut self.counted_turns } += 1;
            if program.is_while_loop(place) {
                let hashes = (0..frontier.keys.len()).map(|index| shared.hasher.hash_one(frontier.keys.get(index)));
                let fingerprint = Some(hashes.fold(0, u64::wrapping_add));
                if fingerprint == running.fingerprint {
                    let has_choice = program.instructions[start..place].iter().any(Instruction::is_choice);
                    return if has_choice { Ok(true) } else { Err(program.spans[place].error(ROUND_AND_ROUND)) };
                } else if running.turns.is_power_of_two() {
                    running.fingerprint = fingerprint;
                }
            }
        }
        let is_running = |end: usize| program.is_inside(place, end) || sets[end].waiting() > 0;
        let long = |is_wanted: &dyn Fn(usize) -> bool| {
            let mut running = loops.iter().filter(|&(&end, _)| is_wanted(end) && is_running(end));
            running.rfind(|(_, running)| running.turns >= MANY_TURNS).map(|(&end, _)| program.spans[end])
        };
        let (suspect, extra) = (long(&is_open), (frontier.bytes / BYTES_A_TURN) as u64);
        self.turns += suspect.map_or(0, |_| extra + u64::from(!is_open(place)));
        self.counted_turns += long(&|end| !is_open(end)).map_or(0, |_| extra);
        if self.turns > MAX_TURNS {
            return Err(endless(suspect.unwrap_or(program.spans[place])));
        } else if self.counted_turns > MAX_COUNTED_TURNS {
            return Err(too_long(long(&|_| true).unwrap_or(program.spans[place])));
        }
        Ok(false)
    }
}

const ROUND_AND_ROUND: &str = "this loop comes back to where it was, and has no choice in it, so it never ends. Make \
    each turn bring the end nearer. If the spectator stops at will, write `repeat any times`";
const TOO_MANY_OPTIONS: &str = "this choice has too many options to follow one by one. Start each range after the \
    variable before it, as in `b in a + 1..52`, or try the trick at random with `--sample 1e6`";
