//! A claim's sweep, planned but not yet run, so that its size is known before any work is done.

use super::witness::{CaseResult, Witness};
use crate::digits::page::{LINES, LaneDivisor, Lines, SubtractionPage, each_line};
use crate::sweep::{self, Progress, Scan, Tally};
use num_bigint::BigUint;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The most steps in one thread's share of a sweep.
const LONGEST_CHUNK: u64 = 1 << 18;

pub struct Plan {
    /// A step is one numeral, one pair, or one card moved.
    pub steps: BigUint,
    /// The cases, in words.
    pub scope: String,
    /// Why there is no case, if that turns out to be so.
    pub lack: String,
    /// What a reader must know of the part of the ranges that gets a weaker check, or none.
    pub shortfall: Option<String>,
    /// The claim as it reads for these ranges, if the article's numbers do not fit them.
    pub statement: Option<String>,
    /// Whether the cases are all that the claim speaks of.
    pub is_finite: bool,
    pub job: Job,
}

/// How the sweep is run.
pub enum Job {
    Separate(Box<Sweeper>),
    /// A test of every scramble pair in the ranges. All such claims share one walk through the pairs.
    OnPairs(Box<PairTest>),
}

type Sweeper = dyn FnOnce(&Progress) -> Tally<Witness>;
pub type PairTest = dyn Fn(&WorkedPairs) -> Tally<Witness> + Sync;

/// A page of scramble pairs with their differences, and the model's numbers for their base.
pub struct WorkedPairs {
    pub page: SubtractionPage,
    pub lines: usize,
    pub base: u32,
    pub radix: u32,
    pub modulus: u32,
    pub by_modulus: LaneDivisor,
    /// The digit sum of each difference.
    pub sums: Lines<u32>,
}

impl Plan {
    pub fn new(scope: &str, steps: impl Into<BigUint>, job: Job) -> Self {
        Self {
            steps: steps.into(),
            scope: scope.to_owned(),
            lack: format!("there are no {scope}"),
            shortfall: None,
            statement: None,
            is_finite: false,
            job,
        }
    }

    pub fn alone(
        scope: &str,
        steps: impl Into<BigUint>,
        run: impl FnOnce(&Progress) -> Tally<Witness> + 'static,
    ) -> Self {
        Self::new(scope, steps, Job::Separate(Box::new(run)))
    }

    /// Sweeps numbered items that each cost about `weight` steps, and may each hold any number of cases.
    pub fn items(
        scope: &str,
        count: u64,
        weight: u64,
        scan: impl Fn(u64, &mut Scan<Witness>) -> ControlFlow<()> + Sync + 'static,
    ) -> Self {
        Self::alone(scope, BigUint::from(count) * weight, move |progress| {
            let slices = sweep::slices(0..count, (LONGEST_CHUNK / weight).max(1));
            let chunks = slices.map(|(slice, length)| (slice, length * weight));
            sweep::search(chunks, progress, |mut slice, share| slice.try_for_each(|item| scan(item, share)))
        })
    }

    /// A sweep that is past the limit, and will be refused before it is run.
    pub fn too_large(scope: &str, steps: BigUint) -> Self {
        Self::alone(scope, steps, |_| NO_CASES)
    }

    /// No sweep, for this reason.
    pub fn skipped(reason: &str) -> Self {
        Self { lack: reason.to_owned(), ..Self::alone("", 0u8, |_| NO_CASES) }
    }

    pub fn pair_test(&self) -> Option<&PairTest> {
        match &self.job {
            Job::OnPairs(test) => Some(test),
            Job::Separate(_) => None,
        }
    }

    /// Adds words to the scope.
    pub fn scoped(self, more: &str) -> Self {
        Self { scope: format!("{} {more}", self.scope), lack: format!("{} {more}", self.lack), ..self }
    }

    /// This sweep and then another, unless this one finds a witness.
    pub fn followed_by(self, later: Self) -> Self {
        let (Job::Separate(first), Job::Separate(second)) = (self.job, later.job) else {
            unreachable!("a sweep of pairs is never one of two")
        };
        Self::alone(&format!("{}, and {}", self.scope, later.scope), self.steps + later.steps, |progress| {
            let mut tally = first(progress);
            if tally.counterexample.is_none() {
                add(&mut tally, second(progress));
            }
            tally
        })
    }
}

/// Every choice of one number from 0 under each size, the last changing fastest. That is the claim's whole domain.
pub fn finite<const N: usize>(
    scope: &str,
    sizes: [usize; N],
    check: impl Fn([usize; N]) -> CaseResult + Sync + 'static,
) -> Plan {
    let case = move |number: u64, scan: &mut Scan<Witness>| {
        let mut choice = [0; N];
        let mut rest = number as usize;
        for (chosen, size) in choice.iter_mut().zip(sizes).rev() {
            *chosen = rest % size;
            rest /= size;
        }
        scan.case(check(choice))
    };
    Plan { is_finite: true, ..Plan::items(scope, sizes.iter().product::<usize>() as u64, 1, case) }
}

const NO_CASES: Tally<Witness> = Tally { cases: 0, counterexample: None };

/// Adds later cases to a tally that has no witness yet.
pub fn add(tally: &mut Tally<Witness>, later: Tally<Witness>) {
    tally.cases += later.cases;
    tally.counterexample = later.counterexample;
}

/// Tallies the first `lines` of a page. `holds` gives None for a line that is not a case.
pub fn judge(
    lines: usize,
    holds: impl Fn(usize) -> Option<bool>,
    witness: impl Fn(usize) -> Witness,
) -> Tally<Witness> {
    const PASSED: u32 = 1;
    // More than a whole page of passes, so that one sum counts the cases and shows any failure.
    const FAILED: u32 = LINES as u32 + 1;
    let marks = each_line(move |line| holds(line).map_or(0, |holds| if holds { PASSED } else { FAILED }));
    let total: u32 = marks[..lines].iter().sum();
    if total < FAILED {
        return Tally { cases: total.into(), counterexample: None };
    }
    let line = marks.iter().take_while(|&&mark| mark != FAILED).count();
    let passed: u32 = marks[..line].iter().sum();
    Tally { cases: u64::from(passed) + 1, counterexample: Some(witness(line)) }
}

/// Cuts a range into chunks that leave no page but the last part empty, each with its steps.
pub fn whole_pages(range: Range<u64>) -> impl Iterator<Item = (Range<u64>, u64)> {
    let end = range.end;
    range.step_by(LONGEST_CHUNK as usize).map(move |start| {
        let length = LONGEST_CHUNK.min(end - start);
        (start..start + length, length)
    })
}

/// A chunk's tally for each test, or None for a test that an earlier chunk has refuted.
pub type OpenTallies = [Option<Tally<Witness>>];

/// Looks for the first witness of several tests in one pass. `work` adds a chunk's cases to each tally that it is
/// given. Each chunk comes with its steps of `progress`.
pub fn search_together<C: Send>(
    tests: usize,
    chunks: impl Iterator<Item = (C, u64)>,
    progress: &Progress,
    work: &(dyn Fn(C, &mut OpenTallies) + Sync),
) -> Vec<Tally<Witness>> {
    let refuted: Vec<AtomicBool> = (0..tests).map(|_| AtomicBool::new(false)).collect();
    let mut totals = vec![NO_CASES; tests];
    let share = |(chunk, steps), _: &AtomicBool| {
        let mut tallies: Vec<_> = refuted.iter().map(|refuted| (!refuted.load(Relaxed)).then_some(NO_CASES)).collect();
        work(chunk, &mut tallies);
        (tallies, steps)
    };
    sweep::in_order(chunks, share, |(tallies, steps)| {
        progress.advance(steps);
        for ((total, tally), refuted) in totals.iter_mut().zip(tallies).zip(&refuted) {
            if let Some(tally) = tally.filter(|_| total.counterexample.is_none()) {
                add(total, tally);
                refuted.store(total.counterexample.is_some(), Relaxed);
            }
        }
        let is_settled = totals.iter().all(|total| total.counterexample.is_some());
        if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    totals
}
