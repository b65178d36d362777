//! Long sweeps that gather totals and can be resumed.
//!
//! A survey numbers its cases from 0. A checkpoint holds the totals of all cases before some number, so it does not
//! depend on chunk sizes or threads.

use super::rows::{self, Rows};
use super::shard::{Parameters, Portion, Shard, rows_beside};
use super::totals::Totals;
use crate::error::{Error, Result, refuse};
use crate::files::{self, at};
use crate::sweep::{Progress, in_order};
use crate::terminal::interrupt;
use crate::words::{about, commas};
use num_bigint::BigUint;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};
use std::{fs, iter, path::Path};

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

/// How a survey is run. None of it changes the totals of the cases that it covers.
#[derive(Clone, Copy, Default)]
pub struct Conduct<'a> {
    pub shard: Option<Shard>,
    pub checkpoint: Option<&'a Path>,
    pub rows: Option<&'a Path>,
}

impl Conduct<'_> {
    /// Refuses what cannot work, before anything is written.
    fn admit<S: Survey>(&self, survey: &S) -> Result<()> {
        if survey.cases() > S::LIMIT && self.shard.is_none() && self.checkpoint.is_none() {
            return Err(S::too_large(&survey.cases().into()));
        }
        let Some(checkpoint) = self.checkpoint else { return Ok(()) };
        if files::replaceable(checkpoint).is_none() {
            refuse!("{} is not a plain file, so it cannot hold a checkpoint", checkpoint.display());
        }
        let partial = self.rows.and_then(rows::partial);
        if self.rows.into_iter().chain(partial.as_deref()).any(|rows| files::is_same(rows, checkpoint)) {
            refuse!("--csv and --checkpoint both name {}; give each its own file", checkpoint.display());
        }
        Ok(())
    }

    /// None if no rows are wanted, or if a finished checkpoint has left them whole.
    fn open_rows<S: Survey>(&self, part: &Portion<S::Totals>) -> Result<Option<Rows>> {
        let is_whole = |path: &&Path| part.next == part.end && part.rows.is_some_and(|mark| mark.ends(path));
        let open = |path: &Path| match self.checkpoint {
            Some(_) => Rows::resumable(path, S::HEADER, part.rows),
            None => Rows::once(path, S::HEADER),
        };
        self.rows.filter(|path| !is_whole(path)).map(open).transpose()
    }
}

/// As [`run`], and a shard is stored under `out`, with a copy of its rows for the merge.
pub fn run_and_store<S: Survey>(survey: &S, conduct: Conduct, out: &Path) -> Result<Portion<S::Totals>> {
    let Some(shard) = conduct.shard else { return run(survey, conduct) };
    let path = shard.path(out, S::NAME);
    let blank = unstarted(survey, shard);
    blank.may_replace(&path)?;
    let mut part = run(survey, conduct)?;
    // Another run may have ended meanwhile.
    blank.may_replace(&path)?;
    let kept = rows_beside(&path);
    match conduct.rows.and_then(files::replaceable) {
        Some(rows) if files::is_same(&rows, &kept) => {}
        Some(rows) => files::make_folder(&kept).and_then(|_| fs::copy(rows, &kept)).map(drop).map_err(at(&kept))?,
        None => {
            let earlier = Portion::open(&path, "shard", S::NAME).ok();
            part.rows = earlier.filter(|earlier| earlier.has_same_totals(&part)).and_then(|earlier| earlier.rows);
        }
    }
    part.save(&path, "shard").map(|()| part)
}

/// Sweeps a survey, or one shard of it, carrying on from the checkpoint if there is one.
pub fn run<S: Survey>(survey: &S, conduct: Conduct) -> Result<Portion<S::Totals>> {
    conduct.admit(survey)?;
    let mut part = starting_point(survey, conduct)?;
    let mut rows = conduct.open_rows::<S>(&part)?;
    let save = |part: &mut Portion<S::Totals>, rows: &Option<Rows>| -> Result<Instant> {
        if let Some(path) = conduct.checkpoint {
            part.rows = rows.as_ref().map(Rows::secure).transpose()?.or(part.rows);
            part.save(path, "checkpoint")?;
        }
        Ok(Instant::now())
    };
    if conduct.checkpoint.is_some() {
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
        (chunk.end, survey.tally(chunk, conduct.rows.map(|_| &mut text)), text)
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
            conduct.checkpoint.unwrap_or(Path::new("")).display()
        )));
    }
    part.rows = rows.map(Rows::finish).transpose()?.or(part.rows);
    Ok(part)
}

fn unstarted<S: Survey>(survey: &S, shard: Shard) -> Portion<S::Totals> {
    let start = survey.boundary(shard.index - 1, shard.count);
    Portion {
        survey: S::NAME.to_owned(),
        parameters: survey.parameters(),
        shard,
        cases: survey.cases(),
        start,
        end: survey.boundary(shard.index, shard.count),
        next: start,
        rows: None,
        totals: S::Totals::default(),
    }
}

fn starting_point<S: Survey>(survey: &S, conduct: Conduct) -> Result<Portion<S::Totals>> {
    let fresh = unstarted(survey, conduct.shard.unwrap_or(Shard::WHOLE));
    let Some(path) = conduct.checkpoint.filter(|path| path.exists()) else { return Ok(fresh) };
    let stored = Portion::open(path, "checkpoint", S::NAME)?;
    if stored.command() != fresh.command() || stored.cases != fresh.cases {
        refuse!(
            "{} is a checkpoint for other parameters: `{}`, not `{}`",
            path.display(),
            stored.command(),
            fresh.command()
        );
    }
    if stored.rows.is_some() != conduct.rows.is_some() {
        let how = if stored.rows.is_some() { "with" } else { "without" };
        refuse!("{} is a checkpoint of a run {how} --csv, and must be resumed {how} it", path.display());
    }
    Ok(stored)
}
