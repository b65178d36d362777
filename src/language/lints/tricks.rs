//! Warnings about a trick that may hold for the wrong reason.

use super::dashes::dashes_in;
use crate::language::items::{Content, File, Item, Trick};
use crate::language::script::{Action, Move, PacketRef, Purpose, Receivers, Statement};
use crate::language::source::Diagnostic;
use crate::language::tree::{Clause, Domain, Kind, Name};
use crate::words::{excerpt, similar};

pub fn of(file: &File, text: &str) -> Vec<Diagnostic> {
    let warnings = |item: &Item| match &item.content {
        Content::Trick(trick) => {
            [never_filled(trick), no_effect(item, trick), tally_in_a_loop(trick), dashes(trick, text)].concat()
        }
        _ => Vec::new(),
    };
    file.items.iter().flat_map(warnings).collect()
}

/// A misspelt packet is an empty one, and `shuffle dekc` would leave the deck in order.
fn never_filled(trick: &Trick) -> Vec<Diagnostic> {
    let mut filled: Vec<PacketRef> = Vec::new();
    for statement in trick.each_statement() {
        match statement.action {
            Action::Make(Move::Lay { packet: to, .. } | Move::Block { to, .. } | Move::Weave { into: to, .. })
            | Action::Riffle { into: to, .. } => filled.push(to),
            Action::Make(Move::Deal { to: Receivers::Packets(ref to), .. }) => filled.extend(to),
            _ => {}
        }
    }
    let (used, unused): (Vec<_>, Vec<_>) =
        trick.packets.iter().enumerate().partition(|&(number, _)| filled.contains(&PacketRef::Named(number)));
    let warning = |name: &Name| {
        let near = similar(&name.text, used.iter().map(|(_, name)| &*name.text));
        let hint = near.map_or(String::new(), |near| format!("; the nearest packet that gets some is `{near}`"));
        name.span.error(format!("no cards are ever put in `{}`, so it is empty{hint}", excerpt(&name.text)))
    };
    unused.iter().map(|(_, name)| warning(name)).collect()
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
