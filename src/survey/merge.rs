//! Merging the stored shards of a survey into the whole.

use super::run::Survey;
use super::shard::{Portion, Shard, rows_beside};
use super::totals::Totals;
use crate::error::{Result, refuse};
use crate::files::{self, Sink, at};
use crate::words::commas;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

const MOST_MISSING_NAMED: usize = 100;

/// Every part of a survey, checked and added up.
pub struct Merged<S: Survey> {
    pub whole: Portion<S::Totals>,
    /// The parts' files, in the order of their cases.
    paths: Vec<PathBuf>,
}

/// The parts read so far. They come in any order, and absorbing does not depend on it.
struct Gathering<'a, T> {
    /// The first part, with the totals of all.
    sum: Portion<T>,
    first_path: &'a Path,
    covered: BTreeMap<u64, (&'a Path, Range<u64>)>,
}

impl<'a, T: Totals> Gathering<'a, T> {
    fn starting_with(part: Portion<T>, path: &'a Path) -> Self {
        let covered = [(part.shard.index, (path, part.start..part.next))].into();
        Self { sum: part, first_path: path, covered }
    }

    fn add(&mut self, part: Portion<T>, path: &'a Path) -> Result<()> {
        if part.sweep() != self.sum.sweep() || part.shard.count != self.sum.shard.count {
            refuse!(
                "{} is from another sweep: `{}`, but {} is `{}`",
                path.display(),
                part.command(),
                self.first_path.display(),
                self.sum.command()
            );
        }
        if let Some((twin, _)) = self.covered.insert(part.shard.index, (path, part.start..part.next)) {
            refuse!("part {} is repeated: {} and {}", part.shard, twin.display(), path.display());
        }
        self.sum.totals.absorb(part.totals);
        Ok(())
    }

    fn gaps(&self) -> Vec<String> {
        let count = self.sum.shard.count;
        let mut missing = (1..=count).filter(|index| !self.covered.contains_key(index));
        let named = missing.by_ref().take(MOST_MISSING_NAMED);
        let mut gaps: Vec<String> = named.map(|index| format!("part {index}/{count} is missing")).collect();
        if let more @ 1.. = missing.count() {
            gaps.push(format!("{} more parts are missing", commas(more)));
        }
        let follow = |reached: u64, (_, cases): &(&Path, Range<u64>)| (cases.start == reached).then_some(cases.end);
        if gaps.is_empty() && self.covered.values().try_fold(0, follow) != Some(self.sum.cases) {
            gaps.push("the parts do not cover each case once; make them all with one release".to_owned());
        }
        gaps
    }
}

impl<S: Survey> Merged<S> {
    /// Adds up the parts stored under some `--out` folders. Every fault among them is named.
    pub fn of(folders: &[PathBuf], needs_rows: bool) -> Result<Self> {
        let mut faults = Vec::new();
        let mut paths = Vec::new();
        for folder in folders {
            let found = [part_files(&folder.join(S::NAME)), part_files(folder)].concat();
            if found.is_empty() {
                faults.push(format!("{} holds no part of {}", folder.display(), S::NAME));
            }
            paths.extend(found);
        }
        let mut gathering: Option<Gathering<S::Totals>> = None;
        for path in &paths {
            let added = Portion::open(path, "shard", S::NAME).and_then(|part| {
                faults.extend(needs_rows.then(|| fault_in_rows(&part, path)).flatten());
                match &mut gathering {
                    Some(gathering) => gathering.add(part, path)?,
                    None => gathering = Some(Gathering::starting_with(part, path)),
                }
                Ok(())
            });
            faults.extend(added.err().map(|fault| fault.to_string()));
        }
        faults.extend(gathering.iter().flat_map(Gathering::gaps));
        let Some(Gathering { sum, covered, .. }) = gathering.filter(|_| faults.is_empty()) else {
            refuse!("cannot merge, so nothing was written:\n  {}", faults.join("\n  "));
        };
        let whole = Portion { shard: Shard::WHOLE, start: 0, end: sum.cases, next: sum.cases, rows: None, ..sum };
        Ok(Self { whole, paths: covered.into_values().map(|(path, _)| path.to_owned()).collect() })
    }

    /// Joins the parts' rows under one header.
    pub fn write_rows(&self, path: &Path) -> Result<()> {
        let is_needed = |part: &&PathBuf| files::is_same(path, part) || files::is_same(path, &rows_beside(part));
        if let Some(part) = self.paths.iter().find(is_needed) {
            refuse!("--csv {} would replace a file of the part {}; choose another", path.display(), part.display());
        }
        let mut sink = Sink::create(path)?;
        sink.write_all(S::HEADER.as_bytes()).map_err(at(path))?;
        for source in self.paths.iter().map(|part| rows_beside(part)) {
            let mut rows = File::open(&source).map_err(at(&source))?;
            rows.seek_relative(S::HEADER.len() as i64).map_err(at(&source))?;
            io::copy(&mut rows, &mut sink).map_err(at(path))?;
        }
        sink.finish()
    }
}

fn fault_in_rows<T: Totals>(part: &Portion<T>, path: &Path) -> Option<String> {
    let rows = rows_beside(path);
    let fault = match part.rows {
        Some(mark) if mark.ends(&rows) => return None,
        Some(_) => format!("{} is missing or damaged", rows.display()),
        None => format!("{} holds no rows", path.display()),
    };
    Some(format!("{fault}; run `{}` again with --csv FILE", part.command()))
}

fn part_files(folder: &Path) -> Vec<PathBuf> {
    let is_part = |name: &str| name.starts_with("part-") && name.ends_with(".json");
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> =
        entries.filter(|entry| is_part(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
