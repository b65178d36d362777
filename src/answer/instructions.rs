//! What a `find` came to, as a performer needs it: a stack by name, moves in words, and a crib sheet as a table.

use crate::checker::{Found, FoundKind};
use crate::language::value::Value;
use crate::words::{count, join, list};
use serde::Serialize;
use std::collections::BTreeSet;

/// A crib sheet has a column for each value of the last thing known, if there are no more than this.
const MOST_COLUMNS: usize = 8;

/// For one unknown. Words in backticks are the script's own.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Instruction {
    pub name: String,
    pub words: String,
    /// A stack, from the top.
    pub cards: Vec<String>,
    /// A numbered list: the moves of a route in order, or those that the numbers in a crib sheet stand for.
    pub moves: Vec<String>,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Instruction {
    pub(super) fn of(found: &Found) -> Self {
        let name = &found.name;
        let saying = |words: String| Self { name: name.clone(), words, ..Self::default() };
        let Some(first) = found.rows.first() else { return saying(format!("No performance needs `{name}`.")) };
        if found.knowing.is_empty() {
            return match &found.kind {
                FoundKind::Value => saying(format!("Let `{name}` be {}.", found.notations[0].write(&first[0]))),
                FoundKind::Stack => {
                    Self { cards: entries(found, &first[0]), ..saying(format!("Stack `{name}`, from the top:")) }
                }
                FoundKind::Route(words) => {
                    let numbers = first[0].entries().unwrap_or_default().iter().filter_map(Value::word);
                    let moves = Vec::from_iter(numbers.map(|number| words[number as usize - 1].clone()));
                    match moves.len() {
                        0 => saying(format!("For `{name}`, make no move.")),
                        length => Self { moves, ..saying(format!("For `{name}`, make {}:", count(length, "move"))) },
                    }
                }
            };
        }
        let known = list(found.knowing.iter().map(|heading| format!("`{heading}`")), "and");
        let (words, moves) = match &found.kind {
            FoundKind::Value => (format!("Look up `{name}` by {known}:"), Vec::new()),
            FoundKind::Stack => (format!("Look up the order of `{name}`, from the top, by {known}:"), Vec::new()),
            FoundKind::Route(moves) => {
                (format!("Look up `{name}` by {known}. Its numbers stand for these moves:"), moves.clone())
            }
        };
        let (columns, rows) = grid(found).unwrap_or_else(|| {
            let cells = |row: &Vec<Value>| Vec::from_iter((0..row.len()).map(|column| cell(found, row, column)));
            (found.knowing.iter().chain([name]).cloned().collect(), found.rows.iter().map(cells).collect())
        });
        Self { moves, columns, rows, ..saying(words) }
    }
}

fn entries(found: &Found, value: &Value) -> Vec<String> {
    value.entries().unwrap_or_default().iter().map(|entry| found.notations[found.knowing.len()].write(entry)).collect()
}

fn cell(found: &Found, row: &[Value], column: usize) -> String {
    if column < found.knowing.len() || matches!(found.kind, FoundKind::Value) {
        return found.notations[column].write(&row[column]);
    }
    let entries = entries(found, &row[column]);
    if entries.is_empty() { "none".to_owned() } else { join(entries, " ") }
}

/// The sheet with the last thing known across the top, if that has few values and fills at least half the cells.
fn grid(found: &Found) -> Option<(Vec<String>, Vec<Vec<String>>)> {
    let last = found.knowing.len().checked_sub(1).filter(|&last| last > 0 && matches!(found.kind, FoundKind::Value))?;
    let across = BTreeSet::from_iter(found.rows.iter().map(|row| &row[last]));
    let groups = Vec::from_iter(found.rows.chunk_by(|row, next| row[..last] == next[..last]));
    if across.len() > MOST_COLUMNS || groups.len() * across.len() > 2 * found.rows.len() {
        return None;
    }
    let heading = |value: &&Value| format!("{} {}", found.knowing[last], found.notations[last].write(value));
    let line = |group: &[Vec<Value>]| {
        let under =
            |value: &&Value| group.iter().find(|row| row[last] == **value).map(|row| cell(found, row, last + 1));
        let known = (0..last).map(|column| cell(found, &group[0], column));
        known.chain(across.iter().map(|value| under(value).unwrap_or_default())).collect()
    };
    Some((
        found.knowing[..last].iter().cloned().chain(across.iter().map(heading)).collect(),
        groups.into_iter().map(line).collect(),
    ))
}
