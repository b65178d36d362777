//! What the check of a trick that opens with `for all` found.

use super::trick_result::TrickResult;
use super::verdict::Verdict;
use crate::language::source::Span;
use crate::sizes::working::Part;
use crate::sizes::{Proof, Rejection};

pub struct SizesResult {
    pub variables: Vec<String>,
    /// Its opening `given` lines.
    pub hypotheses: Vec<Span>,
    pub status: Status,
}

pub enum Status {
    /// With its working, and its search at one small size, which has a performance to tell.
    Proved(Box<Proof>, Vec<Part>, Option<TrickResult>),
    /// Its search at a size at which it fails.
    Refuted(TrickResult),
    /// With an invariant that would prove it, if a loop lacks one.
    Rejected(Rejection, Option<String>),
    /// No performance meets its `given` lines.
    Vacuous,
}

impl SizesResult {
    pub fn verdict(&self) -> Verdict {
        match self.status {
            Status::Proved(..) => Verdict::Proved,
            Status::Refuted(_) => Verdict::Refuted,
            Status::Rejected(..) => Verdict::Rejected,
            Status::Vacuous => Verdict::Skipped,
        }
    }
}
