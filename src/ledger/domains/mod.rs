//! The kinds of thing that claims range over. Each file gives the sweeps of one kind.

pub mod decks;
pub mod numerals;
pub mod packets;
pub mod pairs;
pub mod radices;
