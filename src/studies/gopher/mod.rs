//! The experiment `magic-gopher`.

pub mod sheet;
pub mod study;
