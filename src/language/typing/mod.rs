//! Checks that each number, condition and list stands where one is wanted, before anything is worked out.

mod calls;
mod cards;
mod expressions;
mod items;

pub use cards::CardTypes;
pub use expressions::Typing;
pub use items::check;
