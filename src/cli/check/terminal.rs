//! One item's result, as people read it.

use crate::answer::{Checked, Instruction};
use crate::checker::{Listing, ListingKind};
use crate::language::value::Value;
use crate::render::text::table;
use crate::report::ledger::painted;
use crate::words::{count, excerpt};

/// The rows that are shown from each end of a long table.
const AT_EACH_END: usize = 15;
/// A table of up to this many rows, such as one for each card of a deck, is shown whole.
const SHORT: usize = 60;
/// The rows that are shown of a crib sheet that was found.
const MOST_CRIB_ROWS: usize = 200;
const CARDS_IN_A_LINE: usize = 13;

/// `exported` says where the rows went, if they are not to be shown.
pub fn described(checked: &Checked, exported: Option<&str>) -> String {
    let mut text = format!("{}: {} {}\n", checked.id, painted(checked.shown_verdict()), checked.summary);
    text.extend(checked.reason.as_ref().map(|reason| textwrap::indent(reason, "    ") + "\n"));
    text.extend(checked.instructions.iter().map(instruction));
    match (exported, &checked.listing) {
        (Some(exported), _) => text += exported,
        (None, Some(listing)) if listing.total > 0 && listing.kind != ListingKind::Found => {
            text += &rows(&checked.id, listing)
        }
        (None, _) => {}
    }
    text.extend(checked.aside.as_ref().map(|aside| format!("\n{}", rows(&checked.id, aside))));
    text
}

fn instruction(Instruction { words, cards, moves, columns, rows, .. }: &Instruction) -> String {
    let mut text = format!("  {words}\n");
    text.extend(cards.chunks(CARDS_IN_A_LINE).map(|line| format!("    {}\n", line.join(" "))));
    text.extend((1..).zip(moves).map(|(number, words)| format!("  {number:>3}. {words}\n")));
    if !rows.is_empty() {
        let is_number = |column: usize| rows.iter().all(|row| row[column].bytes().all(|byte| byte.is_ascii_digit()));
        let headings = columns.iter().enumerate().map(|(column, heading)| {
            format!("{}{}", if is_number(column) { ">" } else { "" }, excerpt(heading.trim_start_matches('>')))
        });
        text += &textwrap::indent(&table(headings, rows.iter().take(MOST_CRIB_ROWS).cloned()), "  ");
    }
    if let Some(left_out @ 1..) = rows.len().checked_sub(MOST_CRIB_ROWS) {
        text += &format!("    {} not shown. For them all, add `--json`.\n", count(left_out, "more row"));
    }
    text
}

fn rows(id: &str, listing: &Listing) -> String {
    let (head, left_out, tail) = listing.ends(if listing.total <= SHORT as u64 { SHORT } else { AT_EACH_END });
    let headings = listing.columns.iter().zip(head[0]).map(|(heading, first)| {
        let heading = excerpt(heading.trim_start_matches('>'));
        if first.is_number() { format!(">{heading}") } else { heading }
    });
    let cells =
        |row: &[Value]| Vec::from_iter(row.iter().enumerate().map(|(column, value)| listing.words(column, value)));
    let gap = (left_out > 0).then(|| vec!["…".to_owned(); listing.columns.len()]);
    let shown = table(headings, head.iter().copied().map(cells).chain(gap).chain(tail.iter().copied().map(cells)));
    match left_out {
        0 => shown,
        _ => format!("{shown}  {} not shown. For them all, add `--only {id} --csv FILE`.\n", count(left_out, "row")),
    }
}
