//! Real cards on the table, as the plain simulator has them.

use super::table::{CardLike, Tabletop};
use crate::language::value::Value;

/// A real card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    pub value: i32,
    pub is_face_up: bool,
    /// It tells cards of one value apart.
    pub serial: u32,
}

impl CardLike for Card {
    fn laid(value: i32, serial: u32) -> Self {
        Self { value, is_face_up: false, serial }
    }

    fn turn(&mut self) {
        self.is_face_up = !self.is_face_up;
    }
}

/// All that there is at one moment of a performance.
#[derive(Clone)]
pub struct Scene {
    pub variables: Vec<Option<Value>>,
    pub table: Tabletop<Card>,
}
