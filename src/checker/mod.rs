//! Checks a claim file: each item goes to the sweep, the prover or the tricks' search, and comes back as an
//! [`Outcome`]. That is data; `answer` makes the words and the JSON from it.

mod claim;
mod deduction;
mod find;
mod find_result;
mod find_search;
mod items;
mod listing;
mod options;
mod outcome;
mod refutation;
mod run;
mod sizes;
mod sizes_result;
mod table;
mod theorem;
mod trick;
mod trick_cases;
mod trick_result;
mod trick_search;
mod verdict;

pub use deduction::Clash;
pub use find_result::{FindResult, Found, FoundKind};
pub use find_search::solve;
pub use items::check_items;
pub use listing::{Listing, ListingKind};
pub use options::Options;
pub use outcome::{ClaimResult, Counterexample, Details, Outcome, Refutation, TheoremResult};
pub use refutation::{Division, FalseShow, Sides};
pub use run::Sink;
pub use sizes_result::{SizesResult, Status};
pub use trick_cases::trick_cases;
pub use trick_result::{Sample, TrickCase, TrickResult};
pub use verdict::Verdict;
