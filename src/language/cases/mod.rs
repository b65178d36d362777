//! Sweeps the cases of some `for`, `where` and `let` clauses on all cores.
//!
//! There is one sweep for every use. It tests each case, works out its row, and hands both on in the order of the `for`
//! line. Verdicts, tables, tallies, records and deductions differ only in what they do with that.

mod batches;
mod chunks;
mod compiled;
mod query;
mod results;
mod run;
#[cfg(test)]
mod tests;
mod walker;

pub use query::Cases;
pub use results::{CaseError, ChunkResults};
