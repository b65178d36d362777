//! Data-flow analysis of the cards' values: where they can go, and what is asked of them there.
//!
//! `graph` records the flow, and `ranges` the numbers that each part of it can carry. From those, `classes` finds the
//! cards that a script cannot tell apart at all, and `groups` those that it can only tell from each other.

mod classes;
mod function;
mod graph;
mod groups;
mod ranges;
mod walk;

pub use classes::Classes;
pub use graph::Graph;
pub use groups::{Carrier, Groups};
