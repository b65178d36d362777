//! Text in a drawing: its font, its width, and fitting it to the room there is.
//!
//! A reader's browser picks its own sans-serif font. Widths are those of DejaVu Sans, which is among the widest. They
//! come from a table, since plotters can measure text in WebAssembly only through a page's DOM, which a worker lacks.

use super::chart::INK;
use plotters::style::{IntoFont, TextStyle};

/// Plotters draws SVG text at 1/1.24 of the size that it is given.
const SIZE_PER_PIXEL: f64 = 1.24;
/// The advance of each character from the space to the tilde, in hundredths of an em, rounded up.
const ASCII_WIDTHS: [u8; 95] = [
    32, 41, 46, 84, 64, 96, 78, 28, 40, 40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84,
    84, 84, 54, 100, 69, 69, 70, 78, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79, 61, 79, 70, 64, 62, 74, 69, 99, 69,
    62, 69, 40, 34, 40, 84, 50, 50, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98, 64, 62, 64, 64, 42, 53, 40, 64,
    60, 82, 60, 60, 53, 64, 34, 64, 84,
];

pub fn font(pixels: i32) -> TextStyle<'static> {
    ("sans-serif", f64::from(pixels) * SIZE_PER_PIXEL).into_font().color(&INK)
}

/// In hundredths of an em. Past ASCII it is a generous figure for each block of Unicode.
fn advance(character: char) -> i32 {
    match character {
        ' '..='~' => ASCII_WIDTHS[character as usize - ' ' as usize].into(),
        '¹' | '²' | '³' | '⁰'..='⁾' => 41,
        // Accented Latin, Greek, Cyrillic and other alphabets.
        ..'\u{2000}' => 80,
        // Punctuation, arrows, mathematics and the suits.
        '\u{2000}'..'\u{2e80}' => 100,
        // East Asian scripts and emoji.
        _ => 127,
    }
}

pub fn width(text: &str, pixels: i32) -> i32 {
    (text.chars().map(advance).sum::<i32>() * pixels + 99) / 100
}

/// The start of a text, on one line and with only the characters that XML allows.
pub fn plain(text: &str, most: usize) -> String {
    let is_blank = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    let kept = text.chars().take(most).map(|character| if is_blank(character) { ' ' } else { character });
    kept.chain(text.chars().nth(most).map(|_| '…')).collect()
}

/// One line, cut short if it is wider than `room`.
pub fn clipped(text: &str, pixels: i32, room: i32) -> String {
    let longest = text.chars().count().min(room as usize / 3);
    (0..=longest).rev().map(|most| plain(text, most)).find(|line| width(line, pixels) <= room).unwrap_or_default()
}

/// As few lines as fit `room`.
pub fn wrapped(text: &str, pixels: i32, room: i32) -> Vec<String> {
    let lines = |columns: usize| textwrap::wrap(text, columns).into_iter().map(String::from).collect::<Vec<String>>();
    let fits = |lines: &Vec<String>| lines.iter().all(|line| width(line, pixels) <= room);
    (1..=(2 * room / pixels) as usize).rev().map(lines).find(fits).unwrap_or_default()
}
