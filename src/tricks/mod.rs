//! Performances of a trick script: one at a time on real cards, many at random, or all at once.

pub mod answers;
mod effect;
mod evaluator;
pub mod find;
pub mod findings;
pub mod library;
pub mod luck;
pub mod narrator;
mod natural;
pub mod notation;
pub mod options;
pub mod perform;
pub mod play;
pub mod prepared;
mod running_totals;
pub mod sample;
pub mod scene;
pub mod search;
pub mod selection;
pub mod spectator;
pub mod story;
pub mod table;
pub mod telling;
#[cfg(test)]
mod tests;
mod traps;
pub mod weight;
mod wording;
