//! What the check of one item found.

use super::deduction::Clash;
use super::find_result::FindResult;
use super::listing::Listing;
use super::refutation::FalseShow;
use super::sizes_result::SizesResult;
use super::trick_result::TrickResult;
use super::verdict::Verdict;
use crate::language::assignment::Assignment;
use crate::language::items::RowRule;
use crate::language::source::Diagnostic;
use crate::prover::Outline;
use crate::tricks::notation::Notation;
use std::collections::HashMap;

pub struct Outcome {
    pub verdict: Verdict,
    /// The cases that were evaluated.
    pub cases: u64,
    /// A table's rows, a tally, a crib sheet, or all the cases that fail.
    pub listing: Option<Listing>,
    pub details: Details,
}

/// One variant for each way of checking an item.
pub enum Details {
    Claim(ClaimResult),
    Table(RowRule),
    Theorem(TheoremResult),
    Trick(TrickResult),
    Sizes(SizesResult),
    Find(FindResult),
    /// The search of a trick outgrew its memory. A sample stands in for it, if one could be taken.
    TooLarge {
        error: Diagnostic,
        estimate: Option<TrickResult>,
    },
    /// The item has no value in some case, or passes a limit.
    Error(Diagnostic),
}

pub struct ClaimResult {
    /// How many cases fail, if the sweep went on past the first.
    pub failures: Option<u64>,
    pub counterexample: Option<Box<Counterexample>>,
}

/// The first case that refutes a claim.
pub struct Counterexample {
    /// Its number among all the cases, from 1.
    pub number: u64,
    pub case: Assignment,
    pub refutation: Option<Refutation>,
    /// How each variable, clue and hidden value is written, by its name.
    pub notations: HashMap<String, Notation>,
}

/// What is wrong with a case.
pub enum Refutation {
    Show(FalseShow),
    Deduce(Clash),
}

pub struct TheoremResult {
    /// The proof, or the step that was rejected.
    pub proof: Result<Box<Outline>, Diagnostic>,
    /// Its obligations as SMT-LIB, if they were asked for.
    pub scripts: Vec<String>,
}

impl Details {
    pub(super) fn verdict(&self, cases: u64) -> Verdict {
        match self {
            Self::Claim(ClaimResult { counterexample: Some(_), .. }) => Verdict::Refuted,
            Self::Claim(_) if cases == 0 => Verdict::Skipped,
            Self::Claim(_) => Verdict::Holds,
            Self::Table(_) => Verdict::Listed,
            Self::Theorem(TheoremResult { proof: Ok(_), .. }) => Verdict::Proved,
            Self::Theorem(_) => Verdict::Rejected,
            Self::Trick(trick) => trick.verdict(),
            Self::Sizes(trick) => trick.verdict(),
            Self::Find(trick) => trick.verdict(),
            Self::TooLarge { .. } | Self::Error(_) => Verdict::Error,
        }
    }
}
