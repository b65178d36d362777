//! From a theorem's text to the kernel: translation, untrusted search, and export for other checkers.

mod context;
pub mod coq;
mod counterexample;
mod definedness;
mod diagnosis;
mod error;
mod induction;
mod library;
mod logic;
mod notation;
mod outline;
mod proof;
mod search;
mod smt;
mod solver;
#[cfg(test)]
mod soundness;
mod standard;
mod steps;
mod strategy;
#[cfg(test)]
mod tests;
mod translate;
mod working;

pub use error::ProofError;
pub use library::Library;
pub use notation::printed;
pub use outline::{Outline, OutlineStep};
pub use search::Effort;
pub use solver::{ProvedObligations, Solver};
pub use working::Line;
