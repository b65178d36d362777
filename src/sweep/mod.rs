//! The parallel engine. Chunks of a domain are worked on by all threads and taken back in domain order, so no
//! result depends on the number of threads. It knows no mathematics.

mod budget;
mod engine;
mod host;
mod jobs;
#[cfg_attr(not(feature = "native"), path = "no_pool.rs")]
mod pool;
mod progress;
mod set;

pub use budget::Budget;
pub use engine::{in_order, on_deep_stack, stream};
pub use host::{Context, Host, OutOfTime, Task, check_time};
#[cfg(feature = "native")]
pub use pool::use_threads;
pub use progress::Progress;
pub use set::Set;

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The result of `work` on each item, in order. Each item is one step of `progress`.
pub fn map<C: Send, T: Send>(
    items: impl Iterator<Item = C>,
    progress: &Progress,
    work: impl Fn(C) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::new();
    let keep = |result| {
        progress.advance(1);
        results.push(result);
        ControlFlow::<()>::Continue(())
    };
    in_order(items, |item, _| work(item), keep);
    results
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally<W> {
    /// How many cases were evaluated, up to and including the counterexample.
    pub cases: u64,
    /// The first case that failed, in the order of the domain.
    pub counterexample: Option<W>,
}

/// One chunk's share of a search.
pub struct Scan<'a, W> {
    tally: Tally<W>,
    unwanted: &'a AtomicBool,
}

impl<W> Scan<'_, W> {
    /// Counts one case, and breaks if the chunk need not go on.
    #[inline]
    pub fn case(&mut self, result: Result<(), W>) -> ControlFlow<()> {
        self.tally.cases += 1;
        if let Err(witness) = result {
            self.tally.counterexample = Some(witness);
            return ControlFlow::Break(());
        }
        self.skip()
    }

    /// Passes over a value that is not a case.
    #[inline]
    pub fn skip(&self) -> ControlFlow<()> {
        if self.unwanted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Looks for the first counterexample. Each chunk comes with the steps of `progress` that it is worth.
pub fn search<C: Send, W: Send>(
    mut chunks: impl Iterator<Item = (C, u64)>,
    progress: &Progress,
    scan: impl Fn(C, &mut Scan<W>) -> ControlFlow<()> + Sync,
) -> Tally<W> {
    search_any(&mut chunks, progress, &scan)
}

/// Trait objects cost one call a chunk, and save compiling the engine again for every claim.
fn search_any<C: Send, W: Send>(
    chunks: &mut dyn Iterator<Item = (C, u64)>,
    progress: &Progress,
    scan: &(dyn Fn(C, &mut Scan<W>) -> ControlFlow<()> + Sync),
) -> Tally<W> {
    let work = |(chunk, steps), unwanted: &AtomicBool| {
        let mut share = Scan { tally: Tally { cases: 0, counterexample: None }, unwanted };
        let _ = scan(chunk, &mut share);
        (share.tally, steps)
    };
    let mut cases = 0;
    let counterexample = in_order(chunks, work, |(tally, steps)| {
        progress.advance(steps);
        cases += tally.cases;
        tally.counterexample.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    Tally { cases, counterexample }
}

/// Cuts a range into chunks for [`search`] of at most `longest`, and shorter when that gives the threads more to share.
pub fn slices(range: Range<u64>, longest: u64) -> impl Iterator<Item = (Range<u64>, u64)> {
    let length = (range.end.saturating_sub(range.start) / 64).clamp(1, longest);
    let end = range.end;
    range.step_by(length as usize).map(move |start| (start..start + length.min(end - start), length.min(end - start)))
}

/// Tests `holds` on every number in `range`, on all cores, and finds the first for which it fails.
///
/// ```
/// let tally = sleightless::first_counterexample(1..1000, |n| n * n % 8 != 4);
/// assert_eq!((tally.cases, tally.counterexample), (2, Some(2)));
/// ```
pub fn first_counterexample(range: Range<u64>, holds: impl Fn(u64) -> bool + Sync) -> Tally<u64> {
    let progress = Progress::new("sweeping", range.end.saturating_sub(range.start));
    search(slices(range, 1 << 14), &progress, |mut slice, scan| {
        slice.try_for_each(|n| scan.case(if holds(n) { Ok(()) } else { Err(n) }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn the_counterexample_is_the_first_in_order(start in 0..500u64, end in 0..50_000u64, modulus in 1..60_000u64) {
            let first = (start..end).find(|n| n % modulus == modulus - 1);
            let cases = first.map_or(end, |n| n + 1).saturating_sub(start);
            let tally = first_counterexample(start..end, |n| n % modulus != modulus - 1);
            prop_assert_eq!(tally, Tally { cases, counterexample: first });
        }
    }

    #[test]
    fn a_slow_early_chunk_still_wins() {
        let tally = first_counterexample(0..64, |n| {
            std::thread::sleep(std::time::Duration::from_millis(if n == 1 { 50 } else { 0 }));
            n == 0
        });
        assert_eq!(tally.counterexample, Some(1));
    }

    #[test]
    fn sweeps_nest_and_reach_the_top_of_a_word() {
        let tally = first_counterexample(u64::MAX - 200..u64::MAX, |_| first_counterexample(0..9, |_| true).cases == 9);
        assert_eq!(tally, Tally { cases: 200, counterexample: None });
    }

    #[test]
    #[should_panic(expected = "in a worker")]
    fn a_panic_is_passed_on() {
        first_counterexample(0..100, |n| if n == 50 { panic!("in a worker") } else { true });
    }
}
