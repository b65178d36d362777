//! Clauses, and the sums and their kin that are taken over them.

use super::column::{Batch, Column, fill};
use super::evaluator::{Batcher, WIDTH};
use super::kernels::total;
use crate::language::members::WordRange;
use crate::language::tree::{Clause, Domain, Fold, Folding, Interval};

/// The most cases that an inner `for` may turn a batch into.
const WIDEST: u64 = 4 * WIDTH as u64;
/// A range at least this long is a batch by itself, in which the outer variables are the same in every case.
const LONG: u64 = 128;
/// How many members of each range a search tries first. It tries twice as many each time.
const FIRST_TRIES: u64 = 2;

/// Part of a range, and the case that it belongs to.
type Stretch = (u32, WordRange);

impl Batcher<'_> {
    /// The cases that some clauses make of a batch, in order, or Some(None) if they leave none.
    pub fn through(&mut self, clauses: &[Clause], mut batch: Batch) -> Option<Option<Batch>> {
        for clause in clauses {
            match clause {
                Clause::Where(condition) => {
                    let truths = self.column(condition, &batch)?;
                    if !truths.is_all(1) {
                        batch = batch.select(&truths.cases_with(1, batch.cases));
                    }
                }
                Clause::Let(_, value) | Clause::For(_, Domain::Entries(value)) => {
                    let column = self.column(value, &batch)?;
                    self.step(batch.cases)?;
                    batch.variables.push(Some(column));
                }
                Clause::For(_, Domain::Range(range)) => {
                    let stretches = self.ranges(range, &batch)?;
                    stretches.iter().try_fold(WIDEST, |room, (_, range)| room.checked_sub(range.count))?;
                    batch = self.spread(&batch, &stretches)?;
                }
                Clause::For(..) => return None,
            }
            if batch.cases == 0 {
                return Some(None);
            }
        }
        Some(Some(batch))
    }

    /// The range of each case in which it is not empty.
    pub(super) fn ranges(&mut self, range: &Interval, batch: &Batch) -> Option<Vec<Stretch>> {
        let first = self.column(&range.first, batch)?;
        let last = self.column(&range.last, batch)?;
        let step = range.step.as_ref().map_or(Some(Column::Same(1)), |step| self.column(step, batch))?;
        let mut stretches = Vec::with_capacity(batch.cases);
        for case in 0..batch.cases {
            let range = WordRange::new(first.at(case), last.at(case), step.at(case))?;
            stretches.extend((range.count > 0).then_some((case as u32, range)));
        }
        Some(stretches)
    }

    /// A case for each member of each stretch, with that member in the next slot.
    pub(super) fn spread(&mut self, batch: &Batch, stretches: &[Stretch]) -> Option<Batch> {
        let cases = stretches.iter().map(|(_, range)| range.count as usize).sum();
        self.step(cases)?;
        if let [(case, range)] = *stretches {
            let mut inner = Batch { cases, ..batch.select(&[case]) };
            inner.variables.push(Some(Column::of_range(range, self.lanes)));
            return Some(inner);
        }
        let mut sources = vec![0; cases];
        let mut members = vec![0; cases];
        let mut start = 0;
        for &(case, range) in stretches {
            let end = start + range.count as usize;
            sources[start..end].fill(case);
            fill(&mut members[start..end], range);
            start = end;
        }
        let mut inner = batch.select(&sources);
        inner.variables.push(Some(Column::new(members, self.lanes)));
        Some(inner)
    }

    pub(super) fn fold(&mut self, fold: &Fold, batch: &Batch) -> Option<Column> {
        let Clause::For(_, Domain::Range(range)) = &fold.clauses[0] else { return None };
        let is_search = matches!(fold.folding, Folding::All | Folding::Exists | Folding::First);
        let mut open = self.ranges(range, batch).filter(|_| fold.folding != Folding::List)?;
        let owners = Column::of_range(WordRange { first: 0, step: 1, count: batch.cases as u64 }, self.lanes);
        let batch = &Batch { owners, ..batch.clone() };
        // A search's result is there once the search is over.
        let mut results: Vec<Option<i64>> = vec![None; batch.cases];
        let mut tries = if is_search { FIRST_TRIES } else { WIDTH as u64 };
        while !open.is_empty() {
            let mut group: Vec<Stretch> = Vec::new();
            let mut size = 0;
            for (case, range) in &mut open {
                let part = range.part(0..tries.min(range.count));
                *range = range.part(part.count..range.count);
                if part.count >= LONG {
                    self.gather(fold, batch, &[(*case, part)], &mut results)?;
                    continue;
                }
                group.push((*case, part));
                size += part.count;
                if size >= WIDTH as u64 {
                    self.gather(fold, batch, &group, &mut results)?;
                    group.clear();
                    size = 0;
                }
            }
            self.gather(fold, batch, &group, &mut results)?;
            open.retain(|&(case, range)| range.count > 0 && !(is_search && results[case as usize].is_some()));
            tries = (2 * tries).min(WIDTH as u64);
        }
        let if_none = match fold.folding {
            Folding::Sum | Folding::Count | Folding::Exists => Some(0),
            Folding::Product | Folding::All => Some(1),
            _ => None,
        };
        Some(Column::new(results.into_iter().map(|result| result.or(if_none)).collect::<Option<_>>()?, self.lanes))
    }

    /// Folds the terms of some stretches into the results of the cases that they belong to.
    fn gather(&mut self, fold: &Fold, batch: &Batch, stretches: &[Stretch], results: &mut [Option<i64>]) -> Option<()> {
        if stretches.is_empty() {
            return Some(());
        }
        let slot = batch.variables.len();
        let Some(inner) = self.spread(batch, stretches).and_then(|inner| self.through(&fold.clauses[1..], inner))?
        else {
            return Some(());
        };
        let terms = self.column(&fold.term, &inner)?;
        if let (Column::Same(owner), Folding::Sum | Folding::Count) = (&inner.owners, fold.folding) {
            let result = &mut results[*owner as usize];
            *result = Some(result.unwrap_or(0).checked_add(total(&terms, inner.cases, self.lanes)?)?);
            return Some(());
        }
        let members = inner.variables[slot].as_ref()?;
        for (case, (&owner, &term)) in
            inner.owners.words(inner.cases).iter().zip(&*terms.words(inner.cases)).enumerate()
        {
            let result = &mut results[owner as usize];
            *result = match (fold.folding, *result) {
                (Folding::All, None) => (term == 0).then_some(0),
                (Folding::Exists, None) => (term == 1).then_some(1),
                (Folding::First, None) => (term == 1).then(|| members.at(case)),
                (_, None) => Some(term),
                (Folding::Sum | Folding::Count, Some(total)) => Some(total.checked_add(term)?),
                (Folding::Product, Some(total)) => Some(total.checked_mul(term)?),
                (Folding::Min, Some(least)) => Some(least.min(term)),
                (Folding::Max, Some(greatest)) => Some(greatest.max(term)),
                (_, found) => found,
            };
        }
        Some(())
    }
}
