//! The experiments, a folder each.

pub mod gopher;
pub mod groups;
pub mod orders;
pub mod piles;
pub mod scrambles;
pub mod sheet;
