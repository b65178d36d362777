//! Warnings about text that has a meaning, but perhaps not the one intended.

pub(super) mod dashes;
mod tricks;

use super::items::File;
use super::source::Diagnostic;

pub fn of(file: &File, text: &str) -> Vec<Diagnostic> {
    [dashes::of(file, text), tricks::of(file, text)].concat()
}
