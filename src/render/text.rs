//! Aligned and coloured text for the terminal. The output stream drops the colours where they are not wanted.

use crate::words::printable;
use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use unicode_width::UnicodeWidthStr;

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
    let headings: Vec<String> = headings.into_iter().map(|heading| heading.as_ref().to_owned()).collect();
    aligned(&headings, rows.into_iter().map(Vec::from_iter).collect())
}

fn aligned(headings: &[String], mut rows: Vec<Vec<String>>) -> String {
    let width = |line: &str| strip_str(line).map(UnicodeWidthStr::width).sum::<usize>();
    rows.insert(0, headings.iter().map(|heading| header_cell(heading)).collect());
    let mut widths = vec![1; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = cell.lines().map(width).fold(widths[column], usize::max);
    }
    let mut text = String::new();
    for row in &rows {
        for line in 0..row.iter().map(|cell| cell.lines().count()).fold(1, usize::max) {
            let mut cells = String::new();
            for (column, cell) in row.iter().enumerate() {
                let words = cell.lines().nth(line).unwrap_or_default();
                let gap = " ".repeat(widths[column] - width(words));
                let is_right = headings.get(column).is_some_and(|heading| heading.starts_with('>'));
                cells.extend(if is_right { ["  ", &gap, words] } else { ["  ", words, &gap] });
            }
            text.extend([cells.trim_end(), "\n"]);
        }
    }
    text
}

fn header_cell(heading: &str) -> String {
    let words: String = heading.strip_prefix('>').unwrap_or(heading).chars().map(printable).collect();
    if words.is_empty() { words } else { paint(BOLD, words) }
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
