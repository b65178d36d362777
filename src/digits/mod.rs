//! Digits. `numeral`, `page`, `scrambles` and `board` are the physical models; `mind_reader` and `columns` predict them.

pub mod board;
pub mod columns;
pub mod mind_reader;
pub mod numeral;
pub mod page;
pub mod scrambles;
