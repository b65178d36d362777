//! The experiment `faro-orders`.

pub mod sheet;
pub mod study;
