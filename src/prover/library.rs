//! The theorems of one file, as they are proved.

use super::error::ProofError;
use super::outline::Outline;
use super::proof::{Proof, Step, cited};
use super::smt;
use super::solver::ProvedObligations;
use super::steps::Prover;
use super::translate::Translator;
use crate::kernel::Term;
use crate::language::items::{Definition, Theorem};
use crate::language::source::{Source, Span};
use crate::language::tree::Name;
use crate::sweep::Budget;
use std::collections::BTreeMap;
use std::time::Duration;

pub struct Library<'a> {
    pub(super) translator: Translator<'a>,
    /// By the numbers of their items.
    pub(super) proofs: BTreeMap<usize, Proof<'a>>,
    /// The tricks that were proved for every size.
    pub tricks: Vec<ProvedObligations>,
    /// The last theorem that was tried: its name, its proved steps, and the step that was rejected.
    latest: (&'a str, Vec<Step>, Option<(Term, Span)>),
}

impl<'a> Library<'a> {
    pub fn new(definitions: &'a [Definition]) -> Self {
        Self {
            translator: Translator::new(definitions),
            proofs: BTreeMap::new(),
            tricks: Vec::new(),
            latest: ("", Vec::new(), None),
        }
    }

    /// Proves the theorem that is the file's item of this number. Later ones may then use it.
    pub fn prove(
        &mut self,
        item: usize,
        id: &'a Name,
        theorem: &'a Theorem,
        allowed: Duration,
    ) -> Result<Outline, ProofError> {
        let mut prover = Prover::new(&mut self.translator, theorem, Budget::starting_now(allowed));
        let proof = prover.prove(&id.text, id.span, &self.proofs);
        self.latest = (&id.text, prover.steps, prover.failed);
        let proof = proof?;
        let outline = Outline::of(&proof, &self.proofs);
        self.proofs.insert(item, proof);
        Ok(outline)
    }

    /// An SMT-LIB script for each step of the last theorem that was tried.
    pub fn scripts(&self, source: &Source) -> Vec<String> {
        let (id, steps, failed) = &self.latest;
        let heading = |span: Span| format!("Theorem {id}, line {}", source.line(span));
        let script = |step: &Step| {
            let shared = step.induction.iter().filter(|(_, goal)| *goal != step.lemma.conclusion);
            let facts: Vec<_> = shared.flat_map(|_| cited(&step.lemma.fact)).chain([&step.lemma.fact]).collect();
            smt::proved(&heading(step.span), &step.lemma.conclusion, &facts)
        };
        let rejected = failed.as_ref().and_then(|(goal, span)| smt::rejected(&heading(*span), goal));
        steps.iter().map(script).chain(rejected).collect()
    }
}
