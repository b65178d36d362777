//! The built-in words and the library, which go into the page when it is built.

use super::event::{Classic, Event, Word};
use crate::language::builtins::{self, Help};
use crate::tricks::library::CLASSICS;

pub fn reference() -> Event<'static> {
    let word = |Help { name, usage, meaning }| Word { name, usage, help: meaning };
    let library = CLASSICS.iter().map(|own| Classic { stem: own.stem, text: own.text, sample: own.sample });
    Event::Reference { words: builtins::help().into_iter().map(word).collect(), library: library.collect() }
}
