//! Parts of a survey as they are stored, and merging them into the whole.

use super::rows::Mark;
use super::survey::{Survey, Totals};
use crate::error::{Error, Result, refuse};
use crate::files;
use crate::words::{commas, excerpt, join};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, str::FromStr};

const MAX_SHARDS: u64 = 1_000_000;

pub type Parameters = BTreeMap<String, String>;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= MAX_SHARDS
    }

    pub fn path(self, out: &Path, survey: &str) -> PathBuf {
        out.join(survey).join(format!("part-{}-of-{}.json", self.index, self.count))
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(index, count): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(read).filter(|shard| shard.is_valid());
        shard.ok_or_else(|| {
            format!("a shard is I/N, such as 2/8, with I from 1 to N and N at most {}", commas(MAX_SHARDS))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The totals of cases `start..next`, in a shard that covers `start..end` of a survey of `cases`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part<T> {
    pub survey: String,
    pub parameters: Parameters,
    pub shard: Shard,
    pub cases: u64,
    pub start: u64,
    pub end: u64,
    pub next: u64,
    pub rows: Option<Mark>,
    pub totals: T,
}

fn checksum(part: &Value) -> u32 {
    crc32fast::hash(part.to_string().as_bytes())
}

impl<T: Totals> Part<T> {
    pub fn flags(&self) -> String {
        join(self.parameters.iter().map(|(flag, value)| format!("--{flag} {value}")), " ")
    }

    /// The command for the whole survey.
    pub fn sweep(&self) -> String {
        format!("{} {}", self.survey, self.flags())
    }

    /// The command for this part.
    pub fn command(&self) -> String {
        if self.shard == Shard::WHOLE { self.sweep() } else { format!("{} --shard {}", self.sweep(), self.shard) }
    }

    pub fn save(&self, path: &Path, format: &str) -> Result<()> {
        let part = json!(self);
        files::write(path, &files::versioned(format, json!({ "crc32": checksum(&part), "part": part })))
    }

    pub fn open(path: &Path, format: &str, survey: &str) -> Result<Self> {
        let (mut file, name): (Value, _) = (files::open(path, format)?, path.display());
        if file["crc32"] != checksum(&file["part"]) {
            refuse!("{name} is damaged: its contents do not match its checksum");
        }
        if file["part"]["survey"] != survey {
            refuse!("{name} is from another sweep: {}, not {survey}", excerpt(&file["part"]["survey"].to_string()));
        }
        let part: Self = serde_json::from_value(file["part"].take())
            .map_err(|cause| Error::Input(format!("{name} is damaged: {cause}")))?;
        if !part.shard.is_valid() || ![part.start, part.next, part.end, part.cases].is_sorted() {
            refuse!("{name} is damaged: its range of cases is impossible");
        }
        Ok(part)
    }
}

/// Adds up the parts stored under some `--out` folders. Every fault among them is named.
pub fn merge<S: Survey>(folders: &[PathBuf]) -> Result<Part<S::Totals>> {
    let mut faults = Vec::new();
    let mut paths = Vec::new();
    for folder in folders {
        let found = [part_files(&folder.join(S::NAME)), part_files(folder)].concat();
        if found.is_empty() {
            faults.push(format!("{} holds no part of {}", folder.display(), S::NAME));
        }
        paths.extend(found);
    }
    let mut sum: Option<(Part<S::Totals>, &Path)> = None;
    let mut covered: BTreeMap<u64, (&Path, u64, u64)> = BTreeMap::new();
    // Folders come in any order, and absorbing does not depend on it.
    for path in &paths {
        let part = match Part::<S::Totals>::open(path, "shard", S::NAME) {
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
            return Ok(Part {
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
