//! Takes a theorem to the prover.

use super::outcome::Verdict;
use super::run::{Halt, Run};
use crate::language::tree::Thesis;
use crate::prover::{self, Lemma, Obstacle};
use std::collections::HashMap;

/// The theorems of a file that are proved so far, by their number among its items.
pub type Lemmas = HashMap<usize, Lemma>;

impl Run<'_, '_> {
    pub(super) fn theorem(&mut self, number: usize, thesis: &Thesis, lemmas: &mut Lemmas) -> Result<(), Halt> {
        let mut obligations = Vec::new();
        match prover::prove(thesis, self.source, &self.file.definitions, |item| lemmas.get(&item), &mut obligations) {
            Ok(lemma) => {
                lemmas.insert(number, lemma);
                self.checked.verdict = Verdict::Proved;
                self.checked.summary = "for all values".to_owned();
            }
            Err(Obstacle::Unproved(fault)) => {
                self.checked.verdict = Verdict::Rejected;
                self.checked.line = self.source.line(fault.span);
                self.checked.summary = format!("at line {}", self.checked.line);
                self.checked.reason = Some(self.source.point(&fault));
            }
            Err(Obstacle::Bad(fault)) => return Err(fault.into()),
        }
        if self.options.wants_scripts {
            self.checked.scripts = obligations.iter().map(|each| each.script(&self.checked.id)).collect();
        }
        Ok(())
    }
}
