//! Takes a claim to its verdict.

use super::deduction::{Clash, Crib};
use super::listing::ListingKind;
use super::outcome::{Verdict, case_json, case_words};
use super::refutation;
use super::run::{Halt, Run, assignment, sweep};
use crate::language::cases::{Cases, ChunkResults};
use crate::language::items::Claim;
use crate::language::value::Value;
use crate::words::{brief, commas, count};
use std::ops::ControlFlow;

/// A case that refutes a claim.
struct Counterexample {
    /// Its number among all the cases, from 1.
    case: u64,
    variables: Vec<Value>,
    /// The earlier case that it cannot be told from, if that is what is wrong with it.
    clash: Option<Clash>,
}

impl<'a> Run<'a, '_> {
    pub(super) fn claim(&mut self, claim: &'a Claim) -> Result<(), Halt> {
        let unasked = self.cases(&claim.clauses);
        let mut crib = claim.deduction.as_ref().map(|deduction| Crib::new(deduction, unasked.variables().count()));
        let columns = crib.as_ref().map(Crib::columns).unwrap_or_default();
        let cases = Cases { shown: &claim.shown, columns: &columns, goes_on: self.options.finds_all, ..unasked };

        let mut first: Option<Counterexample> = None;
        let mut failures = 0u64;
        sweep(&cases, &self.checked.id.clone(), std::convert::identity, |results| {
            let before = self.checked.cases;
            self.checked.cases += results.cases;
            for found in counterexamples(results, before, crib.as_mut(), cases.goes_on)? {
                failures += 1;
                if !cases.goes_on {
                    self.checked.cases = first.insert(found).case;
                    return Ok(ControlFlow::Break(()));
                } else if failures == 1 {
                    self.start_table(ListingKind::Failures, cases.variables().map(str::to_owned).collect())?;
                }
                self.add_rows(&found.variables)?;
                first.get_or_insert(found);
            }
            Ok(ControlFlow::Continue(()))
        })?;

        if cases.goes_on {
            self.checked.fields.insert("failures".to_owned(), failures.into());
        }
        if let Some(first) = first {
            self.refute(&cases, first, failures);
        } else if self.checked.cases == 0 {
            self.checked.summary = "as it has no case: a range is empty, or nothing passes `where`".to_owned();
        } else {
            self.checked.verdict = Verdict::Holds;
            self.checked.summary = format!("in {}", count(self.checked.cases, "case"));
            if let Some(crib) = crib {
                self.checked.summary += ". The performer can always tell, by this crib sheet";
                self.start_table(ListingKind::Crib, crib.headings())?;
                crib.rows().try_for_each(|row| self.add_rows(&row))?;
            }
        }
        Ok(())
    }

    fn refute(&mut self, cases: &Cases, first: Counterexample, failures: u64) {
        let case = assignment(cases, &first.variables);
        self.checked.refuted_by(&case);
        let place = format!("at {} (case {})", case_words(&case), brief(first.case));
        self.checked.summary = if case.is_empty() {
            "as it stands".to_owned()
        } else if cases.goes_on {
            format!("in {} of {}, first {place}", commas(failures), count(self.checked.cases, "case"))
        } else {
            place
        };
        if let Some(clash) = first.clash {
            let earlier = assignment(cases, &clash.earlier);
            self.checked.reason = Some(clash.words(&earlier, &case));
            self.checked.fields.insert("earlier_case".to_owned(), case_json(&earlier));
        } else if let Some(failed) = refutation::failed_show(cases, &first.variables, self.source) {
            self.checked.reason = Some(failed.words);
            self.checked.fields.insert("failed".to_owned(), failed.json);
        }
    }
}

/// The cases of a chunk that refute the claim, in order. `before` counts the cases of earlier chunks.
fn counterexamples(
    results: ChunkResults,
    before: u64,
    crib: Option<&mut Crib>,
    goes_on: bool,
) -> Result<Vec<Counterexample>, Halt> {
    let failed = results.failures.into_iter();
    let mut failed = failed
        .map(|failure| Counterexample { case: before + failure.case, variables: failure.variables, clash: None })
        .peekable();
    let Some(crib) = crib else { return Ok(failed.collect()) };
    let mut found = Vec::new();
    let mut rows = results.rows.chunks(crib.width());
    for case in before + 1..=before + results.cases {
        if let Some(failure) = failed.next_if(|failure| failure.case == case) {
            found.push(failure);
        } else if let Some(row) = rows.next()
            && let Some(clash) = crib.add(row)?
        {
            found.push(Counterexample { case, variables: crib.variables(row).to_vec(), clash: Some(clash) });
        }
        if !goes_on && !found.is_empty() {
            break;
        }
    }
    Ok(found)
}
