//! One item's result, as people read it.

use crate::answer::Checked;
use crate::checker::Listing;
use crate::language::value::Value;
use crate::render::text::table;
use crate::report::ledger::painted;
use crate::words::{count, excerpt};

/// The rows that are shown from each end of a long table.
const AT_EACH_END: usize = 15;
/// A table of up to this many rows, such as one for each card of a deck, is shown whole.
const SHORT: usize = 60;

/// `exported` says where the rows went, if they are not to be shown.
pub fn described(checked: &Checked, exported: Option<&str>) -> String {
    let mut text = format!("{}: {} {}\n", checked.id, painted(checked.shown_verdict()), checked.summary);
    text.extend(checked.reason.as_ref().map(|reason| textwrap::indent(reason, "    ") + "\n"));
    match (exported, &checked.listing) {
        (Some(exported), _) => text += exported,
        (None, Some(listing)) if listing.total > 0 => text += &rows(&checked.id, listing),
        (None, _) => {}
    }
    text.extend(checked.aside.as_ref().map(|aside| format!("\n{}", rows(&checked.id, aside))));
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
