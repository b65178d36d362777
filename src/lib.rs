mod arith;
mod cards;
mod claims;
mod digits;
mod error;
mod files;
mod proof;
mod sweep;
#[cfg(test)]
mod testing;
mod words;

pub use cards::faro::faro_order;
pub use cards::packet::{Faro, Handling, Packet};
pub use error::Error;
pub use num_bigint::BigUint;
pub use proof::{Checked, Verdict, check};
pub use sweep::{Tally, first_counterexample};
