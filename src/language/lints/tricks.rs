//! Warnings about a trick that may hold for the wrong reason.

use super::{dashes::dashes_in, packets};
use crate::language::items::{Content, File, Item, Trick};
use crate::language::script::{Action, Purpose, Statement};
use crate::language::source::Diagnostic;
use crate::language::tree::{Clause, Domain, Kind};

pub fn of(file: &File, text: &str) -> Vec<Diagnostic> {
    let warnings = |item: &Item| match &item.content {
        Content::Trick(trick) => {
            [packets::of(trick, text), no_effect(item, trick), tally_in_a_loop(trick), dashes(trick, text)].concat()
        }
        _ => Vec::new(),
    };
    file.items.iter().flat_map(warnings).collect()
}

fn no_effect(item: &Item, trick: &Trick) -> Vec<Diagnostic> {
    let is_effect = |action: &Action| matches!(action, Action::Show(_) | Action::Deduce { .. } | Action::Tally(_));
    if trick.each_statement().any(|statement| is_effect(&statement.action)) {
        return Vec::new();
    }
    vec![item.id.span.error("this trick has no `show`, `deduce` or `tally`, so it holds if its moves can be made")]
}

fn tally_in_a_loop(trick: &Trick) -> Vec<Diagnostic> {
    let mut tally = None;
    for statement in trick.each_statement() {
        if let Action::Repeat { body, .. } | Action::While { body, .. } | Action::ForEach { body, .. } =
            &statement.action
        {
            Statement::visit(body, &mut |inner| {
                tally = tally.or(matches!(inner.action, Action::Tally(_)).then_some(inner.span));
            });
        }
    }
    let warning = "this `tally` is in a loop, so each value gets the average number of times that it is met in a \
                 performance, which may pass 1. For chances, put it after the loop's `end`";
    tally.map(|span| span.error(warning)).into_iter().collect()
}

fn dashes(trick: &Trick, text: &str) -> Vec<Diagnostic> {
    let lists = trick.operands.iter().filter(|(_, purpose)| matches!(purpose, Purpose::Entries(_) | Purpose::Cards));
    let warnings = lists.map(|(list, _)| match &list.kind {
        Kind::Fold(fold) if let Clause::For(_, domain) = &fold.clauses[0] => dashes_in(domain, text),
        // Among other entries, `6 - named` is surely one number.
        Kind::List(parts) if parts.len() > 1 => {
            let mut warnings = dashes_in(&Domain::Entries(list.clone()), text);
            warnings.retain(|warning| !text[warning.span.bytes()].contains(char::is_alphabetic));
            warnings
        }
        Kind::List(_) => dashes_in(&Domain::Entries(list.clone()), text),
        _ => Vec::new(),
    });
    warnings.flatten().collect()
}
