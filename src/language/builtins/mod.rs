//! The functions and constants that every file knows. Each function is one entry in the file for its subject.

mod cards;
mod counting;
mod digits;
mod entry;
mod fractions;
mod help;
mod lists;
mod numbers;
mod primes;
mod role;
mod table;

pub use cards::of_quotation;
pub use entry::{Builtin, CallError};
pub use help::{Help, SHAPED, help};
pub use lists::OPEN_RANGE;
pub use role::Role;
pub use table::{called, constant, constant_names, named, names, with_role};
