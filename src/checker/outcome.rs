//! What the check of one item found.

use super::listing::Listing;
use crate::language::likelihood::Likelihood;
use crate::language::source::Cause;
use crate::language::value::Value;
use crate::prover::Outline;
use crate::tricks::story::Story;
use std::fmt;

/// What a check found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// True in every case that was swept, and there was at least one.
    Holds,
    /// False in some case.
    Refuted,
    /// There was no case to try.
    Skipped,
    /// The kernel accepted the theorem for all values.
    Proved,
    /// The kernel did not accept a step of the theorem.
    Rejected,
    /// A table was worked out.
    Listed,
    /// A trick worked in every performance of a random sample.
    Sampled,
    /// The item has no value in some case, or passes a limit. [`check`](crate::check) gives an `Err` in its place.
    Error,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Each variable of a case, and its value.
pub type Assignment = Vec<(String, Value)>;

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
    /// A trick's failing performance, two that a `deduce` cannot tell apart, or else one at random.
    pub(crate) stories: Vec<Story>,
    /// The fields that its kind of item adds to the JSON.
    pub(crate) fields: serde_json::Map<String, serde_json::Value>,
    /// Why the verdict is `Error`.
    pub(crate) cause: Option<Cause>,
    /// How a theorem was proved.
    pub(crate) outline: Option<Outline>,
    /// Its obligations as SMT-LIB, if they were asked for.
    pub(crate) scripts: Vec<String>,
}

impl Checked {
    pub(crate) fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!({
            "id": self.id,
            "verdict": self.verdict.to_string(),
            "cases": self.cases,
            "counterexample": null,
            "line": self.line,
            "reason": self.reason,
        });
        for (field, value) in self.listing.iter().flat_map(Listing::fields).chain(self.fields.clone()) {
            json[field] = value;
        }
        json
    }

    /// Makes a case the one that refutes the item.
    pub(super) fn refuted_by(&mut self, case: &Assignment) {
        self.verdict = Verdict::Refuted;
        self.counterexample = Some(case.iter().map(|(name, value)| (name.clone(), value.to_string())).collect());
        self.fields.insert("counterexample".to_owned(), case_json(case));
    }
}

pub fn case_json(case: &Assignment) -> serde_json::Value {
    case.iter().map(|(name, value)| (name.clone(), value.to_json())).collect()
}

/// `a = 1, b = [2, 3]`.
pub fn case_words(case: &Assignment) -> String {
    crate::words::join(case.iter().map(|(name, value)| format!("{name} = {}", value.brief())), ", ")
}
