//! One performance, step by step, as data for the terminal and for pages.

use crate::words::count;
use serde::Serialize;

/// What opens the words of an effect that holds.
pub const HOLDS: &str = "The effect holds: ";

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
    /// It is the choice that broke a failing performance: with another option here, the trick works.
    pub is_culprit: bool,
    /// Every packet that holds cards after it.
    pub packets: Vec<Spread>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Move,
    Choice,
    Note,
    /// The script's own words.
    Say,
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
    /// It was chosen or noted.
    pub is_marked: bool,
}

/// Where an effect comes three times or more with no choice between, keeps the first and sums up the rest.
pub fn told_once(steps: Vec<Step>) -> Vec<Step> {
    let mut told: Vec<Step> = Vec::new();
    let mut rest = &steps[..];
    while let [first, later @ ..] = rest {
        told.push(first.clone());
        rest = later;
        if first.kind != StepKind::Effect || !first.words.starts_with(HOLDS) {
            continue;
        }
        let unbroken = later.iter().take_while(|step| ![StepKind::Choice, StepKind::Failure].contains(&step.kind));
        let repeats = unbroken.enumerate().filter(|(_, step)| step.kind == StepKind::Effect && step.line == first.line);
        if let Some((others @ 1.., (place, last))) = repeats.enumerate().last() {
            let mut summary = last.clone();
            let facts = last.words.strip_prefix(HOLDS).unwrap_or(&last.words);
            summary.words = format!("And so on: it holds {}. Last of all, {facts}", count(others + 1, "more time"));
            summary.packets.iter_mut().for_each(|packet| packet.has_changed = true);
            told.push(summary);
            rest = &later[place + 1..];
        }
    }
    told
}
