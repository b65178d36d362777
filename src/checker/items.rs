//! Takes each item of a file to the check for its kind.

use super::options::Options;
use super::outcome::{Details, Outcome};
use super::run::{CheckError, Run, Sink};
use super::verdict::Verdict;
use crate::error::Result;
use crate::language::items::{Content, File, Item};
use crate::language::source::{Cause, Diagnostic, Source};
use crate::prover::Library;
use crate::sweep::check_time;

/// Gives the theorems that were proved.
pub fn check_items<'a>(
    source: &'a Source,
    file: &'a File,
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<Library<'a>> {
    let _context = options.context().enter();
    let mut library = Library::new(&file.definitions);
    let is_wanted = |item: &Item| options.wants(&item.id.text);
    let is_theorem = |item: &Item| matches!(item.content, Content::Theorem(_));
    let Some(last) = file.items.iter().rposition(is_wanted) else { return Ok(library) };
    for (number, item) in file.items[..=last].iter().enumerate() {
        // A theorem that is asked for alone may rest on those above it.
        let is_lemma = is_theorem(item) && is_theorem(&file.items[last]);
        if !is_wanted(item) && !is_lemma {
            continue;
        }
        let mut run = Run { source, file, options, sink, id: &item.id, cases: 0, listing: None };
        let result = match &item.content {
            _ if check_time().is_err() => Err(item.id.span.out_of_time().into()),
            Content::Theorem(theorem) => run.theorem(number, &item.id, theorem, &mut library),
            Content::Claim(claim) => run.claim(claim),
            Content::Table(table) => run.table(table),
            Content::Trick(trick) if !trick.unknowns.is_empty() => run.find(trick),
            Content::Trick(trick) if !trick.for_all.is_empty() => run.every_size(trick, &mut library),
            Content::Trick(trick) => run.trick(trick),
        };
        let Run { cases, listing, .. } = run;
        let mut details = match result {
            Ok(details) => details,
            Err(CheckError::Item(error)) => Details::Error(error),
            Err(CheckError::Sink(error)) => return Err(error),
        };
        if is_cut_short(&details, cases) {
            let message = "the time for the whole check ran out before this had an answer".to_owned();
            details = Details::Error(Diagnostic { message, ..item.id.span.out_of_time() });
        }
        if is_wanted(item) {
            let verdict = details.verdict(cases);
            let listing = listing.filter(|_| verdict != Verdict::Error);
            sink.outcome(item, Outcome { verdict, cases, listing, details })?;
        }
    }
    Ok(library)
}

/// Whether it is the limit on the whole check that stopped an item. A proof that had no time left was not rejected.
fn is_cut_short(details: &Details, cases: u64) -> bool {
    let gave_up = matches!(details, Details::Error(error) if error.cause == Cause::OutOfTime);
    (gave_up || details.verdict(cases) == Verdict::Rejected) && check_time().is_err()
}
