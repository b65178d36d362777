//! Performances of a trick script: one at a time on real cards, many at random, or all at once.

pub mod findings;
pub mod perform;
pub mod prepared;
mod reckoner;
pub mod sample;
pub mod spectator;
mod table;
