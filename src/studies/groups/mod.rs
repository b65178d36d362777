//! The experiment `shuffle-groups`.

pub mod flags;
pub mod sheet;
pub mod study;
