//! The one-word result of a check.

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
    /// Values were found for a trick's `find` lines with which it always works.
    Found,
    /// Every candidate for a trick's `find` lines was ruled out.
    Impossible,
}

impl Verdict {
    /// Whether the item is wrong or unproved. An `Error` is not such a finding.
    pub(crate) fn is_failure(self) -> bool {
        matches!(self, Self::Refuted | Self::Rejected | Self::Impossible)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
