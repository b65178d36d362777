//! `check`: a user's own claim files.

mod command;
mod export;
mod scripts;
mod terminal;

pub use command::Check;
