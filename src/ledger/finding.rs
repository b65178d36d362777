//! What running a claim showed, and what that is evidence of.

use super::assertion::{Article, Assertion};
use super::witness::Witness;
use crate::answer::Checked;
use crate::checker::Verdict;
use crate::words::{commas, count};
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
    /// The claim as it reads for the packet or the bases that were asked for.
    pub statement: String,
    pub verdict: Verdict,
    pub evidence: Evidence,
    pub cases: u64,
    /// What was swept, or why nothing was.
    pub scope: String,
    /// The part of the ranges that got a weaker check, or none.
    pub(super) shortfall: Option<String>,
    pub witness: Option<Witness>,
    /// Its whole proof: any script, the theorems that state it and all that they use, each after those that it uses.
    pub theorems: Vec<Checked>,
    /// The definitions that they speak of, as they are written, each under its comment.
    pub definitions: Vec<String>,
    /// How the proof agreed with real cards or digits, in a sentence or two.
    pub tie: Option<String>,
    /// Why the theorems are no proof of the claim.
    pub(super) objection: Option<String>,
}

/// A lemma that a reader may skip says so in its comment. This is the rest of that comment.
pub fn routine_comment(theorem: &Checked) -> Option<&str> {
    theorem.comment.strip_prefix("Routine. ")
}

impl Finding {
    /// Whether a claim that is recorded as holding was refuted, or its proof failed.
    pub fn is_surprise(&self) -> bool {
        self.claim.flaw.is_none() && (self.verdict == Verdict::Refuted || self.objection.is_some())
    }

    /// What was swept, as a sentence.
    pub fn scope_sentence(&self) -> String {
        match self.verdict {
            Verdict::Skipped => format!("Skipped: {}.", self.scope),
            Verdict::Refuted => {
                format!("The search of {} stopped at case {}, the first that fails.", self.scope, commas(self.cases))
            }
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
        let remarks = [is_missed.then_some(missed), self.shortfall.as_deref(), self.objection.as_deref()];
        remarks.into_iter().flatten().map(str::to_owned).reduce(|all, next| format!("{all}; {next}"))
    }
}
