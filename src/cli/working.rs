//! The working of a trick's proof, as the terminal tells it.

use crate::answer::working::{Block, Moves};
use crate::render::text::{BOLD, paint, table, wrap};
use crate::words::excerpt;

const INDENT: &str = "    ";

pub fn told(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(words) => format!("{INDENT}{}\n", paint(BOLD, words)),
        Block::Paragraph(words) | Block::Folded(words, _) => wrap(words, INDENT),
        Block::Table(own) => moves(own),
    };
    blocks.iter().map(|own| block(own) + "\n").collect()
}

fn moves(Moves { caption, headings, rows }: &Moves) -> String {
    let cell = |cell: &String| if cell.starts_with('`') { excerpt(cell.trim_matches('`')) } else { cell.clone() };
    let mut text = caption.as_ref().map(|caption| wrap(caption, INDENT)).unwrap_or_default();
    if !rows.is_empty() {
        text += &textwrap::indent(&table(headings, rows.iter().map(|row| row.iter().map(cell))), INDENT);
    }
    text
}
