//! Checks that each number, condition and list stands where one is wanted, before anything is worked out.

mod calls;
mod expressions;
mod items;

pub use expressions::Typing;
pub use items::check;
