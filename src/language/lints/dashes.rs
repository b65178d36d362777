//! Warnings about a subtraction that may have been meant as a range, as in `for n in 2-40`.

use crate::language::eval::Machine;
use crate::language::items::File;
use crate::language::source::{Diagnostic, phrase};
use crate::language::tree::{Clause, Domain, Expr, Kind, Operator};
use crate::language::value::Value;
use crate::words::excerpt;
use std::time::Duration;

const TIME_FOR_ONE_END: Duration = Duration::from_millis(100);

pub fn of(file: &File, text: &str) -> Vec<Diagnostic> {
    let clauses = file.items.iter().flat_map(|item| item.content.clauses());
    let domains = clauses.filter_map(|clause| if let Clause::For(_, domain) = clause { Some(domain) } else { None });
    domains.flat_map(|domain| dashes_in(domain, text)).collect()
}

pub fn dashes_in(domain: &Domain, text: &str) -> Vec<Diagnostic> {
    match domain {
        Domain::Entries(Expr { kind: Kind::List(parts), .. }) => {
            let entries = parts.iter().map(|part| part.parts()).filter(|parts| parts.len() == 1);
            entries.filter_map(|entry| dash(entry[0], text)).collect()
        }
        Domain::Entries(entry) => dash(entry, text).into_iter().collect(),
        Domain::Set(domains) => domains.iter().flat_map(|domain| dashes_in(domain, text)).collect(),
        _ => Vec::new(),
    }
}

/// `2^61 - 1` and `n - 1` are surely numbers, but `2-40` and `1-n` are not.
fn dash(entry: &Expr, text: &str) -> Option<Diagnostic> {
    let Kind::Run(first, rest) = &entry.kind else { return None };
    let dash = rest.first().filter(|dash| dash.operator == Operator::Subtract && dash.span != first.span)?;
    let low = fixed_value(first)?;
    if fixed_value(&dash.operand).is_some_and(|high| high < low) {
        return None;
    }
    let read = fixed_value(entry).map_or("one number".to_owned(), |value| format!("the one number {}", value.brief()));
    let last = dash.operand.span.to(rest[rest.len() - 1].operand.span);
    let [typed, first, last] = [entry.span, first.span, last].map(|span| excerpt(&phrase(&text[span.bytes()])));
    Some(
        entry.span.error(format!(
            "`{typed}` is read as a subtraction, which gives {read}. For a range, write `{first}..{last}`"
        )),
    )
}

/// The value of an expression that is made of numbers alone.
fn fixed_value(expr: &Expr) -> Option<Value> {
    let mut is_fixed = true;
    expr.visit(&mut |part| is_fixed &= matches!(part.kind, Kind::Constant(_) | Kind::Run(..)));
    is_fixed.then(|| Machine::new(&[], Vec::new(), TIME_FOR_ONE_END).value(expr).ok()).flatten()
}
