//! Sweeps a claim for its first counterexample, or for them all.

use super::deduction::{Clash, Deducer};
use super::listing::ListingKind;
use super::outcome::{ClaimResult, Counterexample, Details, Refutation};
use super::refutation::false_show;
use super::run::{CheckError, Run, assignment, sweep};
use crate::language::cases::{Cases, ChunkResults};
use crate::language::items::Claim;
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use std::ops::ControlFlow;

struct FailingCase {
    /// Its number among all the cases, from 1.
    number: u64,
    variables: Vec<Value>,
    /// The earlier case that it cannot be told from, if that is what is wrong with it.
    clash: Option<Clash>,
}

impl<'a> Run<'a, '_> {
    pub(super) fn claim(&mut self, claim: &'a Claim) -> Result<Details, CheckError> {
        let plain = self.cases_of(&claim.clauses);
        let names: Vec<String> = plain.variables().map(str::to_owned).collect();
        let mut deducer = claim.deduction.as_ref().map(|deduction| Deducer::new(deduction, &names));
        let columns = deducer.as_ref().map(Deducer::columns).unwrap_or_default();
        let cases = Cases { shown: &claim.shown, columns: &columns, goes_on: self.options.finds_all, ..plain };
        let notations = self.notations(&claim.clauses);
        let of_variables = Vec::from_iter((0..names.len()).map(|slot| notations.of_variable(slot)));
        let of_columns = Vec::from_iter(columns.iter().map(|column| notations.of(column)));

        let mut first: Option<FailingCase> = None;
        let mut failures = 0u64;
        sweep::<_, CheckError>(&cases, &self.id.text, &std::convert::identity, &mut |results| {
            let before = self.cases;
            self.cases += results.cases;
            for failing in failing_cases(results, before, deducer.as_mut(), cases.goes_on)? {
                failures += 1;
                if !cases.goes_on {
                    self.cases = first.insert(failing).number;
                    return Ok(ControlFlow::Break(()));
                } else if failures == 1 {
                    self.start_table(ListingKind::Failures, names.clone())?;
                    self.write_in(of_variables.clone());
                }
                self.add_rows(&failing.variables)?;
                first.get_or_insert(failing);
            }
            Ok(ControlFlow::Continue(()))
        })?;

        let headings = deducer.iter().flat_map(Deducer::headings);
        let by_name = names.iter().cloned().zip(of_variables).chain(headings.zip(of_columns.clone())).collect();
        if let Some(deducer) = deducer.filter(|_| first.is_none() && self.cases > 0) {
            self.start_table(ListingKind::Crib, deducer.headings())?;
            self.write_in(of_columns);
            deducer.crib.rows().try_for_each(|row| self.add_rows(&row))?;
        }
        let counterexample = first.map(|FailingCase { number, variables, clash }| {
            let shown = || false_show(&cases, &variables, self.source, &notations).map(Refutation::Show);
            let refutation = clash.map(Refutation::Deduce).or_else(shown);
            Box::new(Counterexample { number, case: assignment(&cases, &variables), refutation, notations: by_name })
        });
        Ok(Details::Claim(ClaimResult { failures: cases.goes_on.then_some(failures), counterexample }))
    }
}

/// The cases of a chunk that refute the claim, in order. `before` counts the cases of earlier chunks.
fn failing_cases(
    results: ChunkResults,
    before: u64,
    deducer: Option<&mut Deducer>,
    goes_on: bool,
) -> Result<Vec<FailingCase>, Diagnostic> {
    let failed = results.failures.into_iter();
    let mut failed = failed
        .map(|failure| FailingCase { number: before + failure.case, variables: failure.variables, clash: None })
        .peekable();
    let Some(deducer) = deducer else { return Ok(failed.collect()) };
    let mut found = Vec::new();
    let mut rows = results.rows.chunks(deducer.width());
    for number in before + 1..=before + results.cases {
        if let Some(failure) = failed.next_if(|failure| failure.number == number) {
            found.push(failure);
        } else if let Some(row) = rows.next()
            && let Some(clash) = deducer.add(row)?
        {
            found.push(FailingCase { number, variables: deducer.variables(row).to_vec(), clash: Some(clash) });
        }
        if !goes_on && !found.is_empty() {
            break;
        }
    }
    Ok(found)
}
