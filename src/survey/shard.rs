//! Parts of a survey, as shards and checkpoints store them.

use super::rows::Mark;
use super::totals::Totals;
use crate::error::{Error, Result, refuse};
use crate::files;
use crate::words::{commas, excerpt, join};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, str::FromStr};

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
pub struct Portion<T> {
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

/// Where a stored shard keeps its rows.
pub fn rows_beside(part: &Path) -> PathBuf {
    part.with_extension("csv")
}

fn checksum(part: &Value) -> u32 {
    crc32fast::hash(part.to_string().as_bytes())
}

impl<T: Totals> Portion<T> {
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

    pub fn has_same_totals(&self, other: &Self) -> bool {
        json!(self.totals) == json!(other.totals)
    }

    /// Refuses to replace a shard that another sweep, or a later release, may still need. A damaged one is no loss.
    pub fn may_replace(&self, path: &Path) -> Result<()> {
        files::refuse_newer(path)?;
        match Self::open(path, "shard", &self.survey) {
            Ok(stored) if stored.sweep() != self.sweep() => refuse!(
                "{} holds the finished `{}`, which this run would replace; choose another --out, or delete it",
                path.display(),
                stored.command()
            ),
            _ => Ok(()),
        }
    }

    pub fn save(&self, path: &Path, format: &str) -> Result<()> {
        let part = json!(self);
        files::write(path, &files::versioned(format, json!({ "crc32": checksum(&part), "part": part })))
    }

    pub fn open(path: &Path, format: &str, survey: &str) -> Result<Self> {
        let mut file: Value = files::open(path, format)?;
        let name = path.display();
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
