//! The experiment `pile-orderings`.

mod charts;
pub mod flags;
pub mod sheet;
pub mod study;
