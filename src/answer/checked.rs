//! The result for one item, ready for people and for programs.

use super::diagnostic::Diagnostic;
use super::instructions::Instruction;
use super::json;
use super::working::Block;
use crate::checker::{Listing, Verdict};
use crate::language::assignment::Assignment;
use crate::language::likelihood::{Chance, Likelihood};
use crate::language::source::Cause;
use crate::prover::Outline;
use crate::render::table::Table;
use crate::tricks::story::Story;
use serde_json::Value as Json;
use std::fmt::Display;

/// The result for one item of a claim file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The name that the file gives it.
    pub id: String,
    /// What the check found.
    pub verdict: Verdict,
    /// The cases of a claim or table that passed `where` and were evaluated. 0 for a theorem.
    /// For a trick, the cases of its `for` line, or 1 if it has none.
    pub cases: u64,
    /// Each variable and its value, in the first case that refutes a claim.
    pub counterexample: Option<Vec<(String, String)>>,
    /// The line of a rejected step, and otherwise the line on which the item starts.
    pub line: usize,
    /// Why a theorem was rejected or a claim or trick refuted, for people.
    pub reason: Option<String>,
    /// The item as it stands in the file, and the comment above it.
    pub(crate) text: String,
    pub(crate) comment: String,
    /// The words that follow the verdict, such as `in 27 cases`.
    pub(crate) summary: String,
    /// A table's rows, a crib sheet, or all the cases that fail.
    pub(crate) listing: Option<Listing>,
    /// Where a trick with a `for` line works, if that is not everywhere and its listing is its tally.
    pub(crate) aside: Option<Listing>,
    /// The chance that a trick with no `for` line works.
    pub(crate) chance: Option<Likelihood>,
    /// A trick that only counts, and so neither works nor fails.
    pub(crate) is_only_a_tally: bool,
    /// A trick's failing performance, two that a `deduce` cannot tell apart, or else one at random.
    pub(crate) stories: Vec<Story>,
    /// What its `find` lines came to.
    pub(crate) instructions: Vec<Instruction>,
    /// The fields that its kind of item adds to the JSON.
    pub(super) fields: Vec<(&'static str, Json)>,
    pub(super) diagnostic: Option<Diagnostic>,
    /// Why the verdict is `Error`.
    pub(crate) cause: Option<Cause>,
    /// How a theorem was proved.
    pub(crate) outline: Option<Outline>,
    /// How a trick was proved for every size.
    pub(crate) trick_working: Vec<Block>,
    /// Its obligations as SMT-LIB, if they were asked for.
    pub(crate) scripts: Vec<String>,
}

impl Checked {
    /// The words that follow the verdict, such as `in 27 cases`. They are for people, and may change.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The exact chance that a trick works. None for a sample, and for a trick that has a `for` line, deduces,
    /// repeats any number of times, or only tallies.
    pub fn chance(&self) -> Option<&Chance> {
        if let Some(Likelihood::Exact(chance)) = &self.chance { Some(chance) } else { None }
    }

    /// The share of a sample's performances that worked.
    pub fn estimate(&self) -> Option<f64> {
        if let Some(Likelihood::Sampled(share)) = &self.chance { Some(share.estimate()) } else { None }
    }

    /// A table's rows, a tally, a crib sheet, or the cases that fail, with cells as `--csv` writes them. None if
    /// there are none, or more than were kept: 5,000,000 numbers by a [`Document`](crate::Document), and 1,000 rows
    /// by [`check`](crate::check).
    pub fn table(&self) -> Option<Table> {
        let listing = self.listing.as_ref()?;
        let mut table = Table::new(&listing.columns);
        for row in listing.rows()? {
            table.row(&Vec::from_iter(row.iter().map(|cell| cell as &dyn Display)));
        }
        Some(table)
    }

    /// The place and cause of the verdict `Error` or `Rejected`.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        self.diagnostic.as_ref()
    }

    /// The item as `sleightless check --json --story` gives it, but for the field `file`.
    ///
    /// ```
    /// let results = sleightless::check("trick die: choose pips in 1..6 tally pips")?;
    /// assert!(results[0].json().contains(r#""mean":"7/2""#));
    /// # Ok::<(), sleightless::Error>(())
    /// ```
    pub fn json(&self) -> String {
        let mut json = self.to_json();
        if !self.stories.is_empty() {
            json["stories"] = serde_json::json!(self.stories);
        }
        json.to_string()
    }

    /// The verdict to tell people. It is `Listed` for a trick that only tallies, which was not asked whether it holds.
    pub fn shown_verdict(&self) -> Verdict {
        if self.is_only_a_tally && self.verdict == Verdict::Holds { Verdict::Listed } else { self.verdict }
    }

    pub(crate) fn to_json(&self) -> Json {
        let mut json = serde_json::json!({
            "id": self.id,
            "verdict": self.verdict.to_string(),
            "cases": self.cases,
            "counterexample": null,
            "line": self.line,
            "reason": self.reason,
        });
        for (field, value) in self.listing.iter().flat_map(json::table_fields).chain(self.fields.clone()) {
            json[field] = value;
        }
        json
    }

    /// Adds a field to the JSON.
    pub(super) fn set(&mut self, field: &'static str, value: impl Into<Json>) {
        self.fields.push((field, value.into()));
    }

    pub(super) fn set_counterexample(&mut self, case: &Assignment) {
        self.counterexample = Some(case.iter().map(|(name, value)| (name.clone(), value.to_string())).collect());
        self.set("counterexample", json::case(case));
    }
}
