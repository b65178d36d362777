//! Makes the words and JSON fields of an outcome. Each kind of result has a function that fills in a [`Checked`].

use super::checked::Checked;
use super::diagnostic::Diagnostic;
use super::{claim, find, sizes, trick};
use crate::checker::{Details, Outcome, TheoremResult};
use crate::language::items::{Item, RowRule};
use crate::language::source::{self, Source};
use crate::words::count;

pub fn describe(source: &Source, item: &Item, outcome: Outcome) -> Checked {
    let Outcome { verdict, cases, listing, details } = outcome;
    let mut checked = Checked {
        id: item.id.text.to_string(),
        verdict,
        cases,
        counterexample: None,
        line: source.line(item.span),
        reason: None,
        text: source.text(item.span).to_owned(),
        comment: source.comment_above(item.span),
        summary: String::new(),
        listing,
        aside: None,
        chance: None,
        is_only_a_tally: false,
        stories: Vec::new(),
        instructions: Vec::new(),
        fields: Vec::new(),
        diagnostic: None,
        cause: None,
        outline: None,
        trick_working: Vec::new(),
        scripts: Vec::new(),
    };
    match details {
        Details::Claim(result) => claim::describe(&mut checked, result, source),
        Details::Table(rule) => table(&mut checked, rule),
        Details::Theorem(result) => theorem(&mut checked, result, source),
        Details::Trick(result) => trick::describe(&mut checked, result),
        Details::Sizes(result) => sizes::describe(&mut checked, result, source),
        Details::Find(result) => find::describe(&mut checked, result),
        Details::TooLarge { error: cause, estimate } => {
            error(&mut checked, &cause, source);
            estimate.into_iter().for_each(|estimate| trick::add_estimate(&mut checked, estimate));
        }
        Details::Error(cause) => error(&mut checked, &cause, source),
    }
    checked
}

fn table(checked: &mut Checked, rule: RowRule) {
    let rows = count(checked.listing.as_ref().map_or(0, |listing| listing.total), "row");
    checked.summary = match (checked.cases, rule) {
        (0, _) => "no rows: a range is empty, or nothing passes `where`".to_owned(),
        (_, RowRule::List) => rows,
        (cases, RowRule::Tally | RowRule::Records) => format!("{rows} from {}", count(cases, "case")),
    };
}

fn theorem(checked: &mut Checked, result: TheoremResult, source: &Source) {
    checked.scripts = result.scripts;
    match result.proof {
        Ok(outline) => {
            checked.summary = outline.summary();
            checked.set("hypotheses", outline.typed_hypotheses.clone());
            checked.set("contradictory", outline.is_contradictory);
            checked.outline = Some(*outline);
        }
        Err(step) => {
            checked.line = source.line(step.span);
            point_at(checked, &step, source);
        }
    }
}

fn error(checked: &mut Checked, error: &source::Diagnostic, source: &Source) {
    checked.cause = Some(error.cause);
    point_at(checked, error, source);
}

fn point_at(checked: &mut Checked, place: &source::Diagnostic, source: &Source) {
    let diagnostic = Diagnostic::new(source, place);
    checked.summary = format!("at line {}", diagnostic.line);
    checked.reason = Some(diagnostic.to_string());
    checked.diagnostic = Some(diagnostic);
}
