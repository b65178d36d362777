//! The working of a proof: what becomes of the cards, move by move and case by case. No verdict rests on it.
//!
//! | File | Holds |
//! |---|---|
//! | `cases.rs` | Evaluation of a term that splits into cases where it must |
//! | `journey.rs` | Where one card lies after each move |
//! | `formula.rs` | One formula for all the cases of a round, and terms tidied for people |
//! | `example.rs` | Small numbers to go beside the letters |
//! | `layout.rs` | Which card lies at each place, for when no one card tells the story |

mod cases;
mod example;
mod formula;
pub mod journey;
mod layout;

pub use example::Example;
pub use journey::{Journey, Route, Stage};
pub use layout::Layout;

use super::translation::{Passage, Translation};
use crate::language::packets::Side;
use crate::language::script::Action;
use crate::language::source::Span;
use crate::language::tree::Kind;
use crate::sweep::Budget;
use crate::tricks::prepared::Prepared;

/// The working for the whole script, or for one turn of a loop.
pub struct Part {
    /// The loop, if this is one turn of it.
    pub turn_of: Option<Span>,
    pub invariants: Vec<Span>,
    pub journeys: Vec<(Journey, Option<Example>)>,
    /// Empty if there is a journey.
    pub layouts: Vec<Layout>,
}

pub fn parts(prepared: &Prepared, translation: &Translation) -> Vec<Part> {
    let trick = prepared.trick;
    let budget = Budget::starting_now(prepared.allowed);
    let mut reads_faces = false;
    for (operand, _) in &trick.operands {
        operand.visit(&mut |part| reads_faces |= matches!(part.kind, Kind::Packet(_, Side::Faces)));
    }
    // A riffle says which cards can come to a place, and little of where one card goes.
    let riffles =
        trick.each_statement().any(|own| matches!(own.action, Action::Riffle { .. } | Action::RiffleShuffle(_)));
    let part = |passage: &Passage| {
        let mut journeys = journey::of_sought_cards(passage, reads_faces, budget);
        if journeys.is_empty() && !riffles {
            journeys.extend(journey::of_any_card(passage, reads_faces, budget));
        }
        let is_told = !journeys.is_empty() || (passage.turn_of.is_none() && !translation.turns.is_empty() && !riffles);
        let with_example = |journey: Journey| {
            let example = example::of(&journey, &translation.variables, &passage.known, budget);
            (journey, example)
        };
        Part {
            turn_of: passage.turn_of,
            invariants: passage.invariants.clone(),
            layouts: if is_told { Vec::new() } else { layout::of(passage, budget).unwrap_or_default() },
            journeys: journeys.into_iter().map(with_example).collect(),
        }
    };
    let mut turns = Vec::from_iter(&translation.turns);
    turns.sort_by_key(|turn| turn.turn_of.map(Span::start));
    turns.dedup_by_key(|turn| turn.turn_of);
    [&translation.script].into_iter().chain(turns).map(part).collect()
}
