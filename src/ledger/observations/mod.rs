//! For each theorem that states a claim, the real cases that it must agree with. Some are far larger than any sweep
//! reaches, so that a definition that is right for small sizes alone would not pass.

mod decks;
mod numerals;
mod packets;
mod scrambles;

pub use decks::*;
pub use numerals::*;
pub use packets::*;
pub use scrambles::*;
