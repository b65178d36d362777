//! Aligned and coloured text for the terminal. The output stream drops the colours where they are not wanted.

use crate::words::printable;
use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets::NOTHING};
use std::fmt::Display;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARY: Style = AnsiColor::Yellow.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A paragraph, wrapped to 80 columns and indented.
pub fn wrap(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(80).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

/// Rows in columns, under a bold header. A heading that starts with `>` aligns its column to the right.
pub fn table(
    headings: impl IntoIterator<Item: AsRef<str>>,
    rows: impl IntoIterator<Item: IntoIterator<Item = String>>,
) -> String {
    let (header, sides): (Vec<String>, Vec<CellAlignment>) =
        headings.into_iter().map(|heading| header_cell(heading.as_ref())).unzip();
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(header).add_rows(rows.into_iter().map(Vec::from_iter));
    for (column, side) in table.column_iter_mut().zip(sides) {
        column.set_padding((2, 0)).set_cell_alignment(side);
    }
    table.trim_fmt() + "\n"
}

fn header_cell(heading: &str) -> (String, CellAlignment) {
    let side = if heading.starts_with('>') { CellAlignment::Right } else { CellAlignment::Left };
    let words: String = heading.strip_prefix('>').unwrap_or(heading).chars().map(printable).collect();
    (if words.is_empty() { words } else { paint(BOLD, words) }, side)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_their_colours() {
        let rows = [["é".to_owned(), paint(GOOD, 5), "x".to_owned()], ["four", "1,000", ""].map(str::to_owned)];
        let shown = table(["a\nb", ">n", "note"], rows);
        assert_eq!(
            anstream::adapter::strip_str(&shown).to_string(),
            "  a b       n  note\n  é         5  x\n  four  1,000\n"
        );
    }

    #[test]
    fn a_cell_too_wide_for_one_line_loses_nothing() {
        let wide = "9".repeat(80_000);
        assert_eq!(table([">n", ">m"], [[wide, "1".to_owned()]]).matches('9').count(), 80_000);
    }
}
