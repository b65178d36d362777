//! The experiment `digit-scrambles`.

pub mod sheet;
pub mod study;
