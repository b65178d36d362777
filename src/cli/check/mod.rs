//! `check`: a user's own claim files.

mod command;
mod coq;
mod export;
mod scripts;
mod terminal;
mod tricks;

pub use command::{Check, read, refuse_unknown, status};
pub use coq::admit_script;
pub use terminal::described;
pub use tricks::seed;
