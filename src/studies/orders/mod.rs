//! The experiment `faro-orders`.

pub mod flags;
pub mod sheet;
pub mod study;
