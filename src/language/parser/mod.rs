//! Tokens into a tree. It knows no names or types. Each file has its part of the grammar, in which `{x}` is any number
//! of x, and `[x]` is x or nothing.

mod block;
mod choice;
mod clause;
mod cursor;
mod draft;
mod expression;
mod handling;
mod item;
mod numeral;
mod operand;
mod routine;
mod theorem;
mod trick;

pub use cursor::{Commas, Parsed, Parser};
