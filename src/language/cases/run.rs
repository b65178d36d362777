//! Runs a sweep.

use super::chunks::Chunk;
use super::compiled::CompiledCases;
use super::query::{Cases, MAX_CASES};
use super::results::{CaseError, ChunkResults};
use super::walker::Walker;
use crate::sweep::{self, Progress};
use crate::words::commas;
use std::{iter, ops::ControlFlow};

/// The threads share at least about this many chunks.
const FEWEST_CHUNKS: f64 = 256.0;
const LONGEST_CHUNK: f64 = 1048576.0;
/// Rows wait in memory until their turn comes, so their chunks are shorter.
const LONGEST_CHUNK_OF_CELLS: f64 = 32768.0;

impl Cases<'_> {
    /// Each chunk's results go through `digest` on the thread that made them, and then to `take` in order, until that breaks
    /// or the sweep ends. It ends at an error, which it gives, and at the first failure unless it is to go on.
    pub fn sweep<T: Send>(
        &self,
        label: &str,
        digest: impl Fn(ChunkResults) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), CaseError> {
        let outermost = self.outermost();
        let size = outermost.as_ref().map_or(1.0, |level| self.size(level));
        if let Some(level) = outermost.as_ref().filter(|_| size > MAX_CASES as f64) {
            let size = if size < 1e19 { format!("about {size:.1e}") } else { "more than 1e19".to_owned() };
            let span = self.clauses[level.clause].parts()[0].span;
            let fault = span.error(format!("this has {size} cases; the limit is {}", commas(MAX_CASES)));
            return Err(CaseError { fault, variables: Vec::new() });
        }
        let longest =
            if self.columns.is_empty() { LONGEST_CHUNK } else { LONGEST_CHUNK_OF_CELLS / self.columns.len() as f64 };
        let chunks: Box<dyn Iterator<Item = (Chunk, u64)>> = match outermost {
            Some(level) => Box::new(self.chunks(level, (size / FEWEST_CHUNKS).min(longest).max(1.0))),
            None => Box::new(iter::once((Chunk::Whole, 1))),
        };
        let compiled = CompiledCases::new(self);
        let progress = Progress::new(label, size as u64);
        let stop = sweep::stream(
            chunks,
            |(chunk, points), outlet| {
                let hand_on = |mut results: ChunkResults, points: u64| {
                    let error = results.error.take();
                    let is_last = error.is_some() || !(self.goes_on || results.failures.is_empty());
                    outlet.send((digest(results), points, is_last, error));
                };
                let early = |results: ChunkResults| hand_on(results, 0);
                hand_on(Walker::new(self, compiled.as_ref(), &early, outlet.unwanted).walk(chunk), points);
            },
            |(digested, points, is_last, error)| {
                progress.advance(points);
                take(digested).map_break(|()| None)?;
                if is_last { ControlFlow::Break(error) } else { ControlFlow::Continue(()) }
            },
        );
        let span = self.clauses.first().map(|clause| clause.parts()[0].span).unwrap_or_default();
        let late = |_| Some(CaseError { fault: span.out_of_time(), variables: Vec::new() });
        stop.map_or_else(late, Option::flatten).map_or(Ok(()), Err)
    }
}
