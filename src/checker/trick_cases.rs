//! The cases of a trick's `for` line.

use super::run::{assignment, sweep};
use crate::language::assignment::Assignment;
use crate::language::cases::Cases;
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{Expr, Kind};
use crate::tricks::prepared::Prepared;
use crate::words::commas;
use std::ops::ControlFlow;

const MAX_CASES: usize = 100_000;

/// A trick with no `for` line has one case, with no variables. `name` is where its name stands.
pub fn trick_cases(prepared: &Prepared, name: Span) -> Result<Vec<Assignment>, Diagnostic> {
    let trick = prepared.trick;
    if let Some(size) = trick.for_all.first() {
        return Err(size.name.span.error("this needs a range to try, as in `for n in 1..20`"));
    } else if trick.clauses.is_empty() {
        return Ok(vec![Vec::new()]);
    }
    let variables = Vec::from_iter((0..trick.spare()).map(|slot| Expr { kind: Kind::Variable(slot), span: name }));
    let cases = Cases { columns: &variables, ..Cases::new(prepared.definitions, &trick.clauses, prepared.allowed) };
    let mut all = Vec::new();
    sweep(&cases, prepared.source.text(name), &std::convert::identity, &mut |results| {
        all.extend(results.rows.chunks(variables.len()).map(|row| assignment(&cases, row)));
        if all.len() > MAX_CASES {
            let message = format!("the `for` line of this trick passes the limit of {} cases", commas(MAX_CASES));
            return Err(name.error(message));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(all)
}
