//! Performances at random, on the plain simulator.

use super::findings::{Aborted, CribSheets, Findings, Violation, memory_of};
use super::luck::AtRandom;
use super::perform::{Event, Stop};
use super::prepared::Setting;
use super::spectator::Rehearsed;
use super::traps;
use crate::language::likelihood::{Likelihood, Share};
use crate::language::source::{Cause, Diagnostic, Span};
use crate::language::value::Value;
use crate::sweep::{self, Progress};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const LONGEST_RUN: u64 = 4096;

/// What a run of performances showed. Each is known by its number in the series.
#[derive(Default)]
struct Notes {
    tried: u64,
    /// Those that no `given` left out.
    counted: u64,
    worked: u64,
    failure: Option<u64>,
    fault: Option<(u64, Box<Diagnostic>)>,
    tally: BTreeMap<Value, u64>,
    /// The statement, the clues and what was hidden.
    sightings: Vec<(Span, Vec<Value>, Value, u64)>,
    /// The last statement that added to the tally or the sightings.
    reporter: Span,
}

pub fn sample(
    setting: &Setting,
    times: u64,
    seed: u64,
    memory: usize,
    progress: &Progress,
) -> Result<Findings, Aborted> {
    let mut all = Notes::default();
    let mut crib = CribSheets::default();
    let mut ambiguity = None;
    let mut tally_bytes = 0;
    let work = |(numbers, _), unwanted: &AtomicBool| perform(setting, numbers, seed, unwanted);
    let ending = sweep::in_order(sweep::slices(0..times, LONGEST_RUN), work, |notes| {
        progress.advance(notes.tried);
        all.counted += notes.counted;
        all.worked += notes.worked;
        all.failure = all.failure.or(notes.failure);
        for (value, seen) in notes.tally {
            tally_bytes += if all.tally.contains_key(&value) { 0 } else { memory_of([&value]) };
            *all.tally.entry(value).or_default() += seen;
        }
        for (deduce, clues, hidden, number) in notes.sightings {
            if ambiguity.is_none() {
                ambiguity = crib.note(deduce, clues, hidden, number).break_value();
            }
        }
        match notes.fault {
            Some((_, fault)) if fault.cause == Cause::OutOfTime => ControlFlow::Break(Err(Aborted::Other(*fault))),
            Some((number, _)) => ControlFlow::Break(Ok(Violation::Diagnostic(number))),
            None if tally_bytes + crib.bytes > memory => ControlFlow::Break(Err(Aborted::Memory(notes.reporter))),
            None => ControlFlow::Continue(()),
        }
    });
    let violation = ending.transpose()?.or(all.failure.map(Violation::Failure)).or(ambiguity);
    let share = |seen: u64| Likelihood::Sampled(Share::new(seen, all.counted));
    let is_vacuous = all.counted == 0;
    Ok(Findings {
        // No one performance can fail a `deduce`, so their share would say nothing about it.
        success: if setting.prepared.first_deduce.is_some() || is_vacuous {
            Likelihood::Unknown
        } else {
            share(all.worked)
        },
        ways: None,
        tally: all.tally.into_iter().map(|(value, seen)| (value, share(seen))).collect(),
        crib: Vec::new(),
        states: 0,
        is_vacuous,
        violation: violation.map(|violation| violation.map(|number| Rehearsed::Random(AtRandom::new(seed, number)))),
    })
}

fn perform(setting: &Setting, numbers: Range<u64>, seed: u64, unwanted: &AtomicBool) -> Notes {
    let mut simulator = traps::simulator(setting);
    let mut notes = Notes::default();
    // What one performance tallies waits here, as a later `given` may leave it out.
    let mut tallied: BTreeMap<Value, u64> = BTreeMap::new();
    for number in numbers.take_while(|_| !unwanted.load(Relaxed)) {
        if number.is_multiple_of(16) && sweep::check_time().is_err() {
            return Notes { fault: Some((number, notes.reporter.out_of_time().into())), ..notes };
        }
        let sighted = notes.sightings.len();
        let performed = simulator.perform(&mut AtRandom::new(seed, number), &mut |statement, event, _| {
            match event {
                Event::Tallied(value) => *tallied.entry(value.clone()).or_default() += 1,
                Event::Deduced { hidden, clues } => {
                    notes.sightings.push((statement.span, clues.to_vec(), hidden.clone(), number));
                }
                _ => return ControlFlow::Continue(()),
            }
            notes.reporter = statement.span;
            ControlFlow::Continue(())
        });
        notes.tried += 1;
        if matches!(performed, Err(Stop::Excluded)) {
            tallied.clear();
            notes.sightings.truncate(sighted);
            continue;
        }
        notes.counted += 1;
        while let Some((value, seen)) = tallied.pop_first() {
            *notes.tally.entry(value).or_default() += seen;
        }
        match performed {
            Ok(()) => notes.worked += 1,
            Err(Stop::Diagnostic(fault)) => return Notes { fault: Some((number, fault)), ..notes },
            Err(_) => _ = notes.failure.get_or_insert(number),
        }
    }
    notes
}
