//! From a theorem's text to the kernel: translation, untrusted search, and export for other checkers.

mod context;
pub mod coq;
mod demands;
mod induction;
mod library;
mod logic;
mod notation;
mod obstacle;
mod outline;
mod proof;
mod rejection;
mod search;
mod smt;
#[cfg(test)]
mod soundness;
mod standard;
mod steps;
mod strategy;
#[cfg(test)]
mod tests;
mod translate;
mod trial;

pub use library::Library;
pub use obstacle::Obstacle;
pub use outline::{Outline, OutlineInduction, OutlineStep};
