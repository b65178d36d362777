//! What running a claim showed, and what that is evidence of.

use super::assertion::{Article, Assertion};
use super::witness::Witness;
use crate::checker::{Checked, Verdict};
use crate::words::count;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Exhaustive,
    Bounded,
    Proved,
    Witness,
    None,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

pub struct Finding {
    pub article: &'static Article,
    pub claim: &'static Assertion,
    /// The claim as it reads for the packet that was asked for.
    pub statement: String,
    pub verdict: Verdict,
    pub evidence: Evidence,
    pub cases: u64,
    /// What was swept, or why nothing was.
    pub scope: String,
    /// The part of the ranges that got a weaker check, or none.
    pub(super) shortfall: Option<String>,
    pub witness: Option<Witness>,
    pub theorems: Vec<Checked>,
}

impl Finding {
    /// Whether a claim that is recorded as holding was refuted, or its proof rejected.
    pub fn is_surprise(&self) -> bool {
        let rejected = self.theorems.iter().any(|theorem| theorem.verdict != Verdict::Proved);
        self.claim.flaw.is_none() && (self.verdict == Verdict::Refuted || rejected)
    }

    /// What was swept, as a sentence.
    pub fn scope_sentence(&self) -> String {
        match self.verdict {
            Verdict::Skipped => format!("Skipped: {}.", self.scope),
            Verdict::Refuted => format!("{} tried, out of {}.", count(self.cases, "case"), self.scope),
            _ => format!("{}: {}.", count(self.cases, "case"), self.scope),
        }
    }

    /// What a reader must know beside the verdict.
    pub fn caveat(&self) -> Option<String> {
        if self.verdict == Verdict::Skipped {
            return Some(self.scope.clone());
        }
        let is_missed = self.verdict == Verdict::Holds && self.claim.flaw.is_some();
        let missed = "holds in this range only: the claim is false, and its counterexample lies outside";
        let rejected = self.theorems.iter().find_map(|theorem| theorem.reason.as_deref());
        let remarks = [is_missed.then_some(missed), self.shortfall.as_deref(), rejected];
        remarks.into_iter().flatten().map(str::to_owned).reduce(|all, next| format!("{all}; {next}"))
    }
}
