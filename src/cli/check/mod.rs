//! `check`: a user's own claim files.

mod command;
mod coq;
mod export;
mod scripts;
mod terminal;
mod tricks;

pub use command::{Check, read, refuse_unknown};
pub use coq::admit_script;
pub use tricks::seed;
