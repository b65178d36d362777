//! What a trick's `find` lines came to, on a page: stacks, moves and crib sheets.

use super::prose::words;
use crate::answer::Instruction;
use crate::words::count;
use maud::{Markup, html};

/// A crib sheet is for printing, so much of it is shown.
const MOST_ROWS: usize = 500;

pub fn instructions(all: &[Instruction]) -> Markup {
    html! {
        @for instruction in all {
            p { (words(&instruction.words)) }
            @if !instruction.cards.is_empty() {
                p.stack { @for card in &instruction.cards { span.red[card.ends_with(['♥', '♦'])] { (card) } " " } }
            }
            @if !instruction.moves.is_empty() { ol { @for step in &instruction.moves { li { (words(step)) } } } }
            @if !instruction.rows.is_empty() { (sheet(instruction)) }
        }
    }
}

fn sheet(Instruction { columns, rows, .. }: &Instruction) -> Markup {
    html! {
        div.rows tabindex="0" role="region" aria-label="Crib sheet" {
            table {
                thead { tr { @for heading in columns { th scope="col" { (heading) } } } }
                tbody {
                    @for row in rows.iter().take(MOST_ROWS) { tr { @for cell in row { td { (cell) } } } }
                    @if rows.len() > MOST_ROWS {
                        tr { td.aside colspan=(columns.len()) { "… " (count(rows.len() - MOST_ROWS, "more row")) " …" } }
                    }
                }
            }
        }
    }
}
