//! A warning about a full deck that has a card twice.

use crate::cards::{names, pasted};
use crate::language::items::{Body, Content, File};
use crate::language::source::Diagnostic;
use crate::language::tree::{Clause, Expr, Kind, Operator};

pub fn of(file: &File) -> Vec<Diagnostic> {
    let mut exprs: Vec<&Expr> = Vec::new();
    for definition in &file.definitions {
        exprs.extend(if let Body::Plain(body) = &definition.body { Some(body) } else { None });
    }
    for item in &file.items {
        exprs.extend(item.content.clauses().iter().flat_map(Clause::parts));
        match &item.content {
            Content::Trick(trick) => exprs.extend(trick.operands.iter().map(|(expr, _)| expr)),
            Content::Claim(claim) => exprs.extend(&claim.shown),
            Content::Table(table) => exprs.extend(table.columns.iter().map(|column| &column.value)),
            Content::Theorem(_) => {}
        }
    }
    exprs.into_iter().flat_map(repeats_in).collect()
}

pub fn repeats_in(expr: &Expr) -> Vec<Diagnostic> {
    match named_cards(expr) {
        Some(cards) => pasted::repeats(&cards).map(|warning| expr.span.error(warning)).into_iter().collect(),
        None => expr.parts().into_iter().flat_map(repeats_in).collect(),
    }
}

/// The cards of a `cards("…")`, or of several that are added. No other list is a constant before it is evaluated.
fn named_cards(expr: &Expr) -> Option<Vec<u8>> {
    match &expr.kind {
        Kind::Constant(list) => list.entries().ok()?.iter().map(|card| names::numbered(card.word()?)).collect(),
        Kind::Run(_, rest) if rest.iter().all(|next| next.operator == Operator::Add) => {
            expr.parts().into_iter().map(named_cards).collect::<Option<Vec<_>>>().map(|parts| parts.concat())
        }
        _ => None,
    }
}
