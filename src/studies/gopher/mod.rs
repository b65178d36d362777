//! The experiment `magic-gopher`.

pub mod flags;
pub mod sheet;
pub mod study;
