//! Works out a table: its rows as they come, their tally, or their records.

use super::listing::{ListingKind, MAX_HELD, too_many_rows};
use super::outcome::Details;
use super::run::{CheckError, Run, sweep};
use crate::language::cases::{Cases, ChunkResults};
use crate::language::items::{RowRule, Tabulation};
use crate::language::tree::Expr;
use crate::language::value::Value;
use hashbrown::HashMap;
use std::ops::ControlFlow::Continue;

/// What the bookkeeping for one row of a tally weighs.
const WEIGHT_OF_A_ROW: usize = 5;

impl<'a> Run<'a, '_> {
    pub(super) fn table(&mut self, table: &'a Tabulation) -> Result<Details, CheckError> {
        let values: Vec<Expr> = table.columns.iter().map(|column| column.value.clone()).collect();
        let mut headings: Vec<String> = table.columns.iter().map(|column| column.heading.clone()).collect();
        let cases = Cases { columns: &values, ..self.cases_of(&table.clauses) };
        match table.rule {
            RowRule::List => {
                self.start_table(ListingKind::List, headings)?;
                self.list(&cases)?;
            }
            RowRule::Records => {
                self.start_table(ListingKind::Records, headings)?;
                self.records(&cases)?;
            }
            RowRule::Tally => {
                headings
                    .push(if headings.iter().any(|heading| heading == "count") { "cases" } else { "count" }.to_owned());
                self.start_table(ListingKind::Tally, headings)?;
                self.tally(&cases)?;
            }
        }
        let notations = self.notations(&table.clauses);
        self.write_in(values.iter().map(|value| notations.of(value)).collect());
        Ok(Details::Table(table.rule))
    }

    fn list(&mut self, cases: &Cases) -> Result<(), CheckError> {
        sweep::<_, CheckError>(cases, &self.id.text, &std::convert::identity, &mut |results| {
            self.cases += results.cases;
            self.add_rows(&results.rows)?;
            Ok(Continue(()))
        })
    }

    fn records(&mut self, cases: &Cases) -> Result<(), CheckError> {
        let width = cases.columns.len();
        // A row that is no record in its own chunk is none in the whole.
        let digest = |results: ChunkResults| (results.cases, beating(&results.rows, width, &mut None));
        let mut best = None;
        sweep::<_, CheckError>(cases, &self.id.text, &digest, &mut |(swept, rows)| {
            self.cases += swept;
            self.add_rows(&beating(&rows, width, &mut best))?;
            Ok(Continue(()))
        })
    }

    fn tally(&mut self, cases: &Cases) -> Result<(), CheckError> {
        let digest = |results: ChunkResults| {
            let mut counts: HashMap<Vec<Value>, u64> = HashMap::new();
            results.rows.chunks(cases.columns.len()).for_each(|row| *counts.entry_ref(row).or_default() += 1);
            counts
        };
        let mut counts: HashMap<Vec<Value>, u64> = HashMap::new();
        let mut weight = 0;
        sweep::<_, CheckError>(cases, &self.id.text, &digest, &mut |more| {
            for (row, times) in more {
                self.cases += times;
                let own_weight = WEIGHT_OF_A_ROW + row.iter().map(Value::weight).sum::<usize>();
                *counts.entry(row).or_insert_with(|| {
                    weight += own_weight;
                    0
                }) += times;
            }
            if weight > MAX_HELD { Err(too_many_rows(cases.columns[0].span, "tally").into()) } else { Ok(Continue(())) }
        })?;
        let mut rows: Vec<(Vec<Value>, u64)> = counts.into_iter().collect();
        rows.sort_unstable();
        Ok(rows
            .into_iter()
            .try_for_each(|(row, times)| self.add_rows(&[&row[..], &[Value::Word(times as i64)]].concat()))?)
    }
}

/// The rows whose last column beats `best` and all before them.
fn beating(cells: &[Value], width: usize, best: &mut Option<Value>) -> Vec<Value> {
    let mut records = Vec::new();
    for row in cells.chunks(width) {
        if row.last() > best.as_ref() {
            *best = row.last().cloned();
            records.extend_from_slice(row);
        }
    }
    records
}
