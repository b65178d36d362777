//! Sweeps the cases of some `for`, `where` and `let` clauses on all cores.
//!
//! There is one sweep for every use. It tests each case, works out its row, and hands both on in the order of the `for`
//! line. Verdicts, tables, tallies, records and deductions differ only in what they do with that.

mod batches;
mod chunks;
mod harvest;
mod question;
mod run;
mod shortcuts;
#[cfg(test)]
mod tests;
mod walker;

pub use harvest::{Harvest, Mishap};
pub use question::Cases;
