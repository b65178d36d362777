//! Replaces each name in the tree with what it stands for: a slot, a definition, a built-in or a packet.
//!
//! A variable wins over a definition, and a definition over a built-in. An item may use only the definitions above it.

mod definition;
mod expression;
mod item;
mod scope;
mod theorem;
mod trick;

pub use item::file;
pub use scope::{Defined, Scope};
