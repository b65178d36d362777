//! The experiments, a folder each.

pub mod experiment;
pub mod gopher;
pub mod groups;
mod long_run;
pub mod orders;
pub mod piles;
pub mod scrambles;
pub mod sheet;
pub mod study;
