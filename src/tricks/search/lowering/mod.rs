//! Turns a script into a program. What would decide many cards at once is taken apart on the way: a fold over places
//! becomes a loop, and a hand whose order is never asked is set aside to be drawn as a whole.

mod builder;
mod expressions;
mod hands;
mod rewrite;
mod statements;
mod variables;
mod windows;

pub use statements::lower;
