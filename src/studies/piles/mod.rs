//! The experiment `pile-orderings`.

pub mod flags;
pub mod sheet;
pub mod study;
