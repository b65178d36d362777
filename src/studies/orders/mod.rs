//! The experiment `faro-orders`.

mod charts;
pub mod flags;
mod recheck;
pub mod sheet;
pub mod study;
