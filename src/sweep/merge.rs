//! Merging the stored shards of a survey into the whole.

use super::shard::{Portion, Shard};
use super::survey::Survey;
use super::totals::Totals;
use crate::error::{Result, refuse};
use crate::words::commas;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Adds up the parts stored under some `--out` folders. Every fault among them is named.
pub fn merge<S: Survey>(folders: &[PathBuf]) -> Result<Portion<S::Totals>> {
    let mut faults = Vec::new();
    let mut paths = Vec::new();
    for folder in folders {
        let found = [part_files(&folder.join(S::NAME)), part_files(folder)].concat();
        if found.is_empty() {
            faults.push(format!("{} holds no part of {}", folder.display(), S::NAME));
        }
        paths.extend(found);
    }
    let mut sum: Option<(Portion<S::Totals>, &Path)> = None;
    let mut covered: BTreeMap<u64, (&Path, u64, u64)> = BTreeMap::new();
    // Folders come in any order, and absorbing does not depend on it.
    for path in &paths {
        let part = match Portion::<S::Totals>::open(path, "shard", S::NAME) {
            Ok(part) => part,
            Err(fault) => {
                faults.push(fault.to_string());
                continue;
            }
        };
        let name = path.display();
        if let Some((first, at)) =
            sum.as_ref().filter(|(first, _)| (first.sweep(), first.shard.count) != (part.sweep(), part.shard.count))
        {
            faults.push(format!(
                "{name} is from another sweep: `{}`, but {} is `{}`",
                part.command(),
                at.display(),
                first.command()
            ));
        } else if let Some((twin, ..)) = covered.insert(part.shard.index, (path, part.start, part.next)) {
            faults.push(format!("part {} is repeated: {} and {name}", part.shard, twin.display()));
        } else if let Some((whole, _)) = &mut sum {
            whole.totals.absorb(part.totals);
        } else {
            sum = Some((part, path));
        }
    }
    if let Some((whole, _)) = sum {
        let count = whole.shard.count;
        let missing: Vec<u64> = (1..=count).filter(|index| !covered.contains_key(index)).collect();
        faults.extend(missing.iter().take(100).map(|index| format!("part {index}/{count} is missing")));
        faults.extend((missing.len() > 100).then(|| format!("{} more parts are missing", commas(missing.len() - 100))));
        let reached = covered.values().try_fold(0, |reached, &(_, start, next)| (start == reached).then_some(next));
        if faults.is_empty() && reached == Some(whole.cases) {
            return Ok(Portion {
                shard: Shard::WHOLE,
                start: 0,
                end: whole.cases,
                next: whole.cases,
                rows: None,
                ..whole
            });
        } else if faults.is_empty() {
            faults.push("the parts do not cover each case once; make them all with one release".to_owned());
        }
    }
    refuse!("cannot merge, so nothing was written:\n  {}", faults.join("\n  "))
}

fn part_files(folder: &Path) -> Vec<PathBuf> {
    let is_part = |name: &str| name.starts_with("part-") && name.ends_with(".json");
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> =
        entries.filter(|entry| is_part(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
