//! Aligned and coloured text for the terminal. The output stream drops the colours where they are not wanted.

use anstyle::{AnsiColor, Style};
use console::{measure_text_width, pad_str};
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
pub fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let header = headings.map(|heading| match heading.trim_start_matches('>') {
        "" => String::new(),
        words => paint(BOLD, words),
    });
    let rows: Vec<[String; N]> = [header].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cell = |column: usize| {
            let side =
                if headings[column].starts_with('>') { console::Alignment::Right } else { console::Alignment::Left };
            format!("  {}", pad_str(&row[column], widths[column], side, None))
        };
        (0..N).map(cell).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
