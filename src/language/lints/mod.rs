//! Warnings about text that has a meaning, but perhaps not the one intended.

mod counts;
pub(super) mod dashes;
mod packets;
mod rounding;
pub mod stacks;
mod tricks;

use super::items::File;
use super::source::Diagnostic;

pub fn of(file: &File, text: &str) -> Vec<Diagnostic> {
    [counts::of(file, text), dashes::of(file, text), rounding::of(file, text), stacks::of(file), tricks::of(file, text)]
        .concat()
}
