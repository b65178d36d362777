//! Long sweeps that gather totals and can be resumed.
//!
//! A survey numbers its cases from 0. A checkpoint holds the totals of all cases before some number, so it does not
//! depend on chunk sizes or threads.

use super::rows::{Mark, Rows};
use super::shard::{Parameters, Portion, Shard};
use super::totals::Totals;
use super::{Progress, in_order, interrupt};
use crate::error::{Error, Result, refuse};
use crate::files;
use crate::words::{about, commas};
use num_bigint::BigUint;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};
use std::{iter, path::Path, path::absolute};

const SAVE_EVERY: Duration = Duration::from_millis(500);
/// How many times larger a survey may be once it has a checkpoint or shards.
const LONG_RUN_FACTOR: u64 = 1000;

pub trait Survey: Sync {
    const NAME: &str;
    /// What the cases are, in the plural.
    const CASES: &str;
    /// The most cases for a run with no checkpoint and no shards.
    const LIMIT: u64;
    /// The first line of the rows, if there are rows.
    const HEADER: &str = "";
    type Totals: Totals;

    /// The flags that fix the cases, and their values.
    fn parameters(&self) -> Parameters;
    fn cases(&self) -> u64;
    /// The end of the chunk that starts at a case. A chunk should take well under a second.
    fn chunk_end(&self, start: u64) -> u64;
    fn tally(&self, cases: Range<u64>, rows: Option<&mut Vec<u8>>) -> Self::Totals;

    /// The case before which `done` of `parts` equal shares of the cost lie.
    fn boundary(&self, done: u64, parts: u64) -> u64 {
        (u128::from(self.cases()) * u128::from(done) / u128::from(parts)) as u64
    }

    /// The size as a machine word, unless it is past the limit for any kind of run.
    fn within_limit(size: &BigUint) -> Result<u64> {
        match u64::try_from(size) {
            Ok(cases) if cases <= Self::LIMIT * LONG_RUN_FACTOR => Ok(cases),
            _ => Err(Self::too_large(size)),
        }
    }

    fn too_large(size: &BigUint) -> Error {
        Error::Input(format!(
            "that is {} {}; the limit is {}, or {} with --checkpoint or --shard",
            about(size),
            Self::CASES,
            commas(Self::LIMIT),
            commas(Self::LIMIT * LONG_RUN_FACTOR)
        ))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub shard: Option<Shard>,
    pub checkpoint: Option<&'a Path>,
    pub rows: Option<&'a Path>,
}

impl Options<'_> {
    /// Refuses what cannot work, before anything is written.
    pub fn admit<S: Survey>(&self, survey: &S) -> Result<()> {
        if survey.cases() > S::LIMIT && self.shard.is_none() && self.checkpoint.is_none() {
            return Err(S::too_large(&survey.cases().into()));
        }
        if let (Some(checkpoint), Some(rows)) = (self.checkpoint, self.rows) {
            let Some(rows) = files::replaceable(rows) else {
                refuse!("{} is not a plain file, so its rows could not be resumed from a checkpoint", rows.display());
            };
            let checkpoint = files::replaceable(checkpoint).and_then(|path| absolute(path).ok());
            if [&rows, &rows.with_added_extension("partial")].iter().any(|path| absolute(path).ok() == checkpoint) {
                refuse!("--csv and --checkpoint both name {}; give each its own file", rows.display());
            }
        }
        Ok(())
    }
}

/// Sweeps a survey, or one shard of it, carrying on from the checkpoint if there is one.
pub fn run<S: Survey>(survey: &S, options: Options) -> Result<Portion<S::Totals>> {
    options.admit(survey)?;
    let mut part = starting_point(survey, options)?;
    let mut rows = options.rows.map(|path| Rows::open(path, part.rows.unwrap_or_default())).transpose()?;
    if let Some(rows) = rows.as_mut().filter(|_| part.rows.is_none()) {
        rows.append(S::HEADER.as_bytes())?;
    }
    let save = |part: &mut Portion<S::Totals>, rows: &Option<Rows>| -> Result<Instant> {
        if let Some(path) = options.checkpoint {
            part.rows = rows.as_ref().map(Rows::secure).transpose()?;
            part.save(path, "checkpoint")?;
        }
        Ok(Instant::now())
    };
    if options.checkpoint.is_some() {
        interrupt::catch_interrupts();
    }
    let mut saved = save(&mut part, &rows)?;

    let progress = Progress::new(S::CASES, part.end - part.start);
    progress.resume_at(part.next - part.start);
    let end = part.end;
    let chunk_from = |start: u64| (start < end).then(|| start..survey.chunk_end(start).min(end));
    let chunks = iter::successors(chunk_from(part.next), |chunk| chunk_from(chunk.end));
    let work = |chunk: Range<u64>, _: &_| {
        let mut text = Vec::new();
        (chunk.end, survey.tally(chunk, options.rows.map(|_| &mut text)), text)
    };
    let mut take = |(next, totals, text): (u64, S::Totals, Vec<u8>)| -> Result<()> {
        progress.advance(next - part.next);
        part.next = next;
        part.totals.absorb(totals);
        rows.iter_mut().try_for_each(|rows| rows.append(&text))?;
        if saved.elapsed() >= SAVE_EVERY {
            saved = save(&mut part, &rows)?;
        }
        Ok(())
    };
    // An interrupt cuts budgets short, so a chunk that ends after one is not to be trusted.
    let stopped = in_order(chunks, work, |done| match (!interrupt::interrupted()).then(|| take(done)) {
        Some(Ok(())) => ControlFlow::Continue(()),
        failure => ControlFlow::Break(failure),
    });
    stopped.flatten().transpose()?;
    save(&mut part, &rows)?;
    if part.next < part.end {
        return Err(Error::Interrupted(format!(
            "stopped after {} of {} {}, which are saved in {}. To resume, run the same command again",
            commas(part.next - part.start),
            commas(part.end - part.start),
            S::CASES,
            options.checkpoint.unwrap_or(Path::new("")).display()
        )));
    }
    rows.map(Rows::finish).transpose()?;
    Ok(part)
}

fn starting_point<S: Survey>(survey: &S, options: Options) -> Result<Portion<S::Totals>> {
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let (start, end) = (survey.boundary(shard.index - 1, shard.count), survey.boundary(shard.index, shard.count));
    let fresh = Portion {
        survey: S::NAME.to_owned(),
        parameters: survey.parameters(),
        shard,
        cases: survey.cases(),
        start,
        end,
        next: start,
        rows: None::<Mark>,
        totals: S::Totals::default(),
    };
    let Some(path) = options.checkpoint.filter(|path| path.exists()) else { return Ok(fresh) };
    let stored = Portion::open(path, "checkpoint", S::NAME)?;
    if (stored.sweep(), stored.shard, stored.cases) != (fresh.sweep(), shard, fresh.cases) {
        refuse!(
            "{} is a checkpoint for other parameters: `{}`, not `{}`",
            path.display(),
            stored.command(),
            fresh.command()
        );
    }
    if stored.rows.is_some() != options.rows.is_some() {
        let how = if stored.rows.is_some() { "with" } else { "without" };
        refuse!("{} is a checkpoint of a run {how} --csv, and must be resumed {how} it", path.display());
    }
    Ok(stored)
}
