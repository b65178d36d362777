//! A proved theorem, and the facts that prove it.

use super::context::Lemma;
use super::induction::Scheme;
use super::logic::{assume, both, conjoin, follow, parts};
use crate::kernel::{Fact, Refusal, Rule, Ruled, Symbol, Term};
use crate::language::items::Theorem;
use crate::language::source::Span;
use std::collections::HashSet;

/// One link of a chain, or one part of an `and`.
#[derive(Clone)]
pub struct Step {
    pub lemma: Lemma,
    pub span: Span,
    /// How the induction was set up, and its goal. That may be this step with those after it.
    pub induction: Option<(Scheme, Term)>,
}

impl Step {
    /// The fact whose derivation holds the reasoning. Steps that one induction proved together only cite it.
    pub fn own_fact(&self) -> &Fact {
        let is_shared = self.induction.as_ref().is_some_and(|(_, goal)| *goal != self.lemma.conclusion);
        cited(&self.lemma.fact).next().filter(|_| is_shared).unwrap_or(&self.lemma.fact)
    }
}

pub struct Proof<'a> {
    pub id: &'a str,
    pub theorem: &'a Theorem,
    pub variables: Vec<Symbol>,
    /// That each `nat` is at least 0.
    pub signs: Vec<Term>,
    /// Each `given`, and each `show`.
    pub given: Vec<Term>,
    pub shown: Vec<Term>,
    pub cases: Vec<Term>,
    /// Each `using`: the item's number, and the arguments.
    pub uses: Vec<(usize, Vec<Term>)>,
    pub steps: Vec<Step>,
    /// That every divisor, exponent and count is as it must be.
    pub side_conditions: Vec<Lemma>,
    /// That the signs and the given imply the shown.
    pub whole: Fact,
    pub is_contradictory: bool,
}

impl Proof<'_> {
    /// The conjunction of the `show` lines, with the signs and each `given` as open hypotheses.
    pub fn opened(&self) -> Ruled<Fact> {
        let hypotheses: Vec<Fact> = self.signs.iter().chain(&self.given).map(assume).collect::<Ruled<_>>()?;
        let parts = parts(&follow(&self.whole, &conjoin(&hypotheses)?)?)?;
        let shows = self.shown.iter().rev().map(|show| parts.get(show).cloned().ok_or(Refusal::Mismatch));
        shows.reduce(|later, first| both(&first?, &later?)).ok_or(Refusal::Mismatch)?
    }
}

/// The facts of a derivation, each once and after its premises. It does not enter the lemmas that are cited.
pub fn derivation(fact: &Fact) -> Vec<&Fact> {
    let mut seen = HashSet::new();
    let mut facts = Vec::new();
    let mut pending = vec![(fact, false)];
    while let Some((fact, is_ready)) = pending.pop() {
        if is_ready {
            facts.push(fact);
        } else if seen.insert(fact.identity()) {
            pending.push((fact, true));
            if !matches!(fact.rule(), Rule::Instance(_)) {
                pending.extend(fact.premises().iter().rev().map(|premise| (premise, false)));
            }
        }
    }
    facts
}

/// The lemmas that a derivation cites, with repeats.
pub fn cited(fact: &Fact) -> impl Iterator<Item = &Fact> {
    derivation(fact).into_iter().filter(|fact| matches!(fact.rule(), Rule::Instance(_))).map(|fact| &fact.premises()[0])
}
