//! The working of a trick's proof, on a page.

use super::prose::words;
use crate::answer::working::{Block, Moves};
use maud::{Markup, html};

pub fn working(blocks: &[Block]) -> Markup {
    html! {
        @for block in blocks {
            @match block {
                Block::Heading(text) => h3 { (text) },
                Block::Paragraph(text) => p { (words(text)) },
                Block::Table(own) => (moves(own)),
                Block::Folded(text, tables) => details { summary { (text) } @for own in tables { (moves(own)) } },
            }
        }
    }
}

fn moves(Moves { caption, headings, rows }: &Moves) -> Markup {
    html! {
        @if let Some(caption) = caption { p { (words(caption)) } }
        @if !rows.is_empty() {
            div.rows tabindex="0" role="region" aria-label="Moves" {
                table {
                    thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                    tbody { @for row in rows { tr { @for cell in row { td { (words(cell)) } } } } }
                }
            }
        }
    }
}
