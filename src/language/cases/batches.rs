//! When a sweep tries a batch, and how wide. This decides only how fast it goes.

use super::query::Cases;
use crate::language::batch::{Batch, Batcher, Column, WIDTH};
use crate::language::items::Body;
use crate::language::members::WordRange;
use crate::language::tree::{Clause, Expr, Kind};

/// Fewer cases than this are quicker one at a time, unless each holds a loop.
const NARROWEST: u64 = 16;
/// A batch that took more steps than this is wide enough.
const ENOUGH_STEPS: u64 = 1 << 20;
const LONGEST_REST: u64 = 4096;

/// The batches of one `for` clause.
#[derive(Clone)]
pub struct Pacing {
    narrowest: u64,
    width: u64,
    /// The members to take one at a time after a batch gives up. It doubles for as long as they keep doing so.
    rest: u64,
    /// After a batch gives up, the next is of the other kind.
    is_cautious: bool,
}

/// The cases of a batch, all of which hold.
pub struct Settled {
    pub cases: usize,
    pub columns: Vec<Column>,
}

impl Pacing {
    pub fn new(cases: &Cases, clause: usize) -> Self {
        let later = &cases.clauses[clause + 1..];
        let mut exprs = later.iter().flat_map(Clause::parts).chain(cases.shown).chain(cases.columns);
        let has_loop =
            later.iter().any(|clause| matches!(clause, Clause::For(..))) || exprs.any(|expr| has_fold(expr, cases, 1));
        let narrowest = if has_loop { 1 } else { NARROWEST };
        Self { narrowest, width: narrowest, rest: 1, is_cautious: false }
    }

    /// Tries a batch from the start of a range. Gives how many members it settled, or else how many to take one at a
    /// time. `earlier` gives the variables before this one.
    pub fn batch(
        &mut self,
        cases: &Cases,
        clause: usize,
        earlier: impl Iterator<Item = Option<i64>>,
        range: WordRange,
    ) -> Result<(u64, Settled), u64> {
        let members = range.part(0..self.width.min(range.count));
        if members.count < self.narrowest {
            return Err(members.count);
        }
        let mut batcher = Batcher::new(cases.definitions, cases.allowed, self.is_cautious);
        let variables =
            earlier.map(|word| word.map(Column::Same)).chain([Some(Column::of_range(members, batcher.lanes))]);
        let Some(settled) =
            settle(&mut batcher, cases, clause, Batch::new(members.count as usize, variables.collect()))
        else {
            let rest = self.rest.min(range.count);
            self.width = (members.count / 4).max(self.narrowest);
            self.rest = (2 * self.rest).min(LONGEST_REST);
            self.is_cautious = !self.is_cautious;
            return Err(rest);
        };
        self.rest = 1;
        if batcher.steps < ENOUGH_STEPS && settled.cases <= WIDTH {
            self.width = (2 * self.width).min(WIDTH as u64);
        }
        Ok((members.count, settled))
    }
}

fn settle(batcher: &mut Batcher, cases: &Cases, clause: usize, batch: Batch) -> Option<Settled> {
    let Some(batch) = batcher.through(&cases.clauses[clause + 1..], batch)? else {
        return Some(Settled { cases: 0, columns: Vec::new() });
    };
    for condition in cases.shown {
        batcher.column(condition, &batch).filter(|truths| truths.is_all(1))?;
    }
    let columns = cases.columns.iter().map(|column| batcher.column(column, &batch)).collect::<Option<_>>()?;
    Some(Settled { cases: batch.cases, columns })
}

/// It looks into definitions only so many calls deep.
fn has_fold(expr: &Expr, cases: &Cases, calls: u8) -> bool {
    let mut is_found = false;
    expr.visit(&mut |part| {
        is_found = is_found || match &part.kind {
            Kind::Fold(_) => true,
            Kind::Call(definition, _) if calls > 0 => {
                matches!(&cases.definitions[*definition].body, Body::Plain(body) if has_fold(body, cases, calls - 1))
            }
            _ => false,
        }
    });
    is_found
}
