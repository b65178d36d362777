//! From a theorem's text to the kernel: translation, untrusted search, and export for other checkers.

mod cofactors;
mod notation;
mod smt;
#[cfg(test)]
mod soundness;
mod steps;
mod translate;
mod trial;

pub use steps::{Lemma, prove};
pub use translate::Obstacle;
