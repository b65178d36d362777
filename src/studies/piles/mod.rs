//! The experiment `pile-orderings`.

pub mod sheet;
pub mod study;
