//! The claim language, from text to values.

pub mod builtin;
pub mod claim;
pub mod eval;
pub mod exact;
mod expression;
mod lexer;
pub mod parser;
mod quick;
pub mod source;
pub mod syntax;
pub mod typed;
