//! The language of claim files, from text to values. Each stage is a file or a folder:
//!
//! | Stage | Takes | Gives |
//! |---|---|---|
//! | `lexer` | Text | Tokens |
//! | `parser` | Tokens | `items`, with each expression a `tree` whose names are still words |
//! | `names` | That tree | The same, with each name a slot, a definition or one of the `builtins` |
//! | `typing` | That tree | A refusal, if a number, a condition or a list stands where another is wanted |
//! | `lowering` | That tree | The same, with the operations that depend on types made explicit |
//! | `lints` | That tree | Warnings about what may have been meant otherwise |
//! | `eval` | An expression | Its `value`. This is the plain evaluator, which defines what an expression means |
//! | `closures` | An expression | Code that finds the same value on machine words, or gives up |
//! | `batch` | An expression of integers | Its values for many cases at once, or nothing |
//! | `cases` | A claim or table | Its cases, swept on all cores |

mod advice;
pub mod argument;
pub mod arithmetic;
pub mod assignment;
mod batch;
pub mod builtins;
pub mod cases;
pub mod closures;
pub mod crib;
pub mod eval;
pub mod fraction;
pub mod items;
mod lexer;
pub mod likelihood;
pub mod lints;
mod lowering;
pub mod members;
mod memo;
mod modular;
mod names;
pub mod packets;
mod parser;
mod recent;
mod register;
pub mod script;
pub mod source;
pub mod stages;
#[cfg(test)]
mod tests;
pub mod tree;
pub mod types;
pub mod typing;
pub mod value;
pub mod word_lists;
