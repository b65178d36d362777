//! The experiment `shuffle-groups`.

pub mod sheet;
pub mod study;
