//! Checks a claim file: each item goes to the sweep, the prover or the tricks' search, and comes back with a verdict.

mod claim;
mod deduction;
mod file;
mod listing;
mod outcome;
mod refutation;
mod run;
mod table;
#[cfg(test)]
mod tests;
mod theorem;
mod trick;
mod trick_cases;
mod trick_words;

pub use file::{ClaimFile, check};
pub use listing::{Listing, ListingKind};
pub use outcome::{Checked, Verdict};
pub use run::{Halt, Observer, Options};
pub use trick_cases::trick_cases;
