//! One performance, step by step, as data for the terminal and for pages.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Story {
    pub steps: Vec<Step>,
    pub has_worked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// The line of its statement in the file.
    pub line: usize,
    pub kind: StepKind,
    pub words: String,
    /// Every packet that holds cards after it.
    pub packets: Vec<Spread>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Move,
    Choice,
    Note,
    Effect,
    Failure,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spread {
    pub name: String,
    pub has_changed: bool,
    /// From the top.
    pub cards: Vec<Face>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Face {
    /// Such as `10♥`, or a number if it is not a real card.
    pub label: String,
    pub is_red: bool,
    pub is_face_up: bool,
}
