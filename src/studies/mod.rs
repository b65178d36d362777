//! What each experiment computes, as plain data.

pub mod gopher;
pub mod groups;
pub mod orders;
pub mod piles;
pub mod scrambles;
