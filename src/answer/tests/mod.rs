mod chances;
mod claims;
mod finds;
mod finds_by_force;
mod fractions;
mod garbled;
mod limits;
mod misreads;
mod moves;
mod recursions;
mod refusals;
mod samples;
mod sizes;
mod spellings;
mod stories;
mod tables;
mod tricks;
mod values;

use super::*;
use crate::checker::{Options, Verdict};
use crate::words::join;

fn only(text: &str) -> Checked {
    check(text).unwrap().pop().unwrap()
}

fn error(text: &str) -> String {
    check(text).unwrap_err().to_string()
}

/// The last result, which may be an error.
fn checked(text: &str, options: &Options) -> Checked {
    let file = ClaimFile::read("text", text).unwrap_or_else(|error| panic!("{error}"));
    let mut results = Vec::new();
    file.check(options, &mut results).unwrap();
    results.pop().unwrap()
}

fn rows(text: &str) -> String {
    row_words(&only(text))
}

/// Spaces between cells, and `; ` between rows.
fn row_words(checked: &Checked) -> String {
    let (rows, _, _) = checked.listing.as_ref().unwrap().ends(usize::MAX);
    join(rows.iter().map(|row| join(row.iter(), " ")), "; ")
}
