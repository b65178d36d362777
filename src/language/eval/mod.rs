//! The plain evaluator. It walks the tree with exact values, and defines what an expression means and when it has no
//! value. The quicker evaluators give the same value or leave the case to this one.

mod calls;
mod clock;
mod folds;
mod lists;
mod machine;
mod nesting;
mod operators;
mod residues;

pub use clock::MAX_STEPS;
pub use machine::{Machine, Rounding};
