//! The experiment `digit-scrambles`.

pub mod flags;
pub mod sheet;
pub mod study;
