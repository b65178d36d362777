//! Text in a drawing: its font, its width, and fitting it to the room there is.
//!
//! A reader's browser picks its own sans-serif font. Widths are those of DejaVu Sans, which is among the widest.

use super::chart::INK;
use plotters::style::{FontStyle, IntoFont, TextStyle};
use std::sync::Once;

/// Plotters draws SVG text at 1/1.24 of the size that it is given.
const SIZE_PER_PIXEL: f64 = 1.24;
/// It measures text as if DejaVu's whole line, which is this many ems high, were that size.
const LINE_IN_EMS: f64 = 1.164;
/// From here on come the scripts and emoji that DejaVu lacks, which are about square.
const FIRST_SQUARE: char = '\u{2e80}';

pub fn font(pixels: i32) -> TextStyle<'static> {
    static FONT: Once = Once::new();
    FONT.call_once(|| drop(plotters::style::register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular())));
    ("sans-serif", f64::from(pixels) * SIZE_PER_PIXEL).into_font().color(&INK)
}

pub fn width(text: &str, pixels: i32) -> i32 {
    let measured = font(pixels).font.box_size(text).map_or(0, |(width, _)| width);
    let squares = text.chars().filter(|&character| character >= FIRST_SQUARE).count() as i32;
    (f64::from(measured) * LINE_IN_EMS / SIZE_PER_PIXEL).ceil() as i32 + squares * pixels * 2 / 3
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
