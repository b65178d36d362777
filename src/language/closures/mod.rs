//! The evaluator on machine words. An expression is compiled once into closures over registers, with its definitions
//! written in place and its constants worked out, so that a case costs a nanosecond or two a node and allocates nothing.
//!
//! It never explains. On overflow, on a fault or near a limit it gives up, and the plain evaluator takes that case.

mod cards;
mod code;
mod compiler;
mod folds;
mod lists;
mod operators;

pub use code::{Code, Words};
pub use compiler::{Compiled, Compiler};
pub use folds::{WordDomain, WordMembers};
