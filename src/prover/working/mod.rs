//! The working of a proved step, for people. No verdict depends on it.
//!
//! The kernel's derivation is one long argument by contradiction, but it holds what a reader wants: which facts were
//! used, which cases were told apart, and the multiples that add up to the goal. Those are set out forwards here.

mod calculation;
mod combination;
mod line;
mod narrator;
mod premises;
mod rewriting;
mod scratch;
mod tables;
#[cfg(test)]
mod tests;
mod tidy;

pub use line::Line;

use super::induction::Scheme;
use super::logic::{assume, conjunction, conjuncts};
use super::proof::{Proof, Step, derivation};
use crate::kernel::{Fact, Rule, Term};
use crate::sweep::Budget;
use crate::words::list;
use line::quoted;
use narrator::Narrator;
use premises::{Premise, Scope};
use scratch::Scratch;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, OnceLock};
use tidy::tidy;

/// It takes longer to tell a proof than to find one, so the lines are made when they are first read.
#[derive(Clone)]
pub struct Working {
    sources: Arc<Sources>,
    place: usize,
    lines: Arc<OnceLock<Vec<Line>>>,
}

/// A proof's steps, and what they may draw on.
struct Sources {
    steps: Vec<Step>,
    given: Vec<Term>,
    signs: Vec<Term>,
    cases: Vec<Term>,
    /// How to cite each lemma, by its identity.
    citations: HashMap<usize, String>,
}

impl Working {
    pub(super) fn of_steps(proof: &Proof, earlier: &BTreeMap<usize, Proof>) -> Vec<Self> {
        let mut citations = HashMap::new();
        for theorem in proof.uses.iter().map(|(item, _)| &earlier[item]) {
            citations
                .extend(theorem.steps.iter().map(|step| (step.lemma.fact.identity(), format!("by `{}`", theorem.id))));
        }
        for (number, step) in (1..).zip(&proof.steps) {
            citations.insert(step.lemma.fact.identity(), format!("by step {number}"));
        }
        let sources = Arc::new(Sources {
            steps: proof.steps.clone(),
            given: proof.given.iter().flat_map(conjuncts).collect(),
            signs: proof.signs.clone(),
            cases: proof.cases.clone(),
            citations,
        });
        (0..proof.steps.len()).map(|place| Self { sources: sources.clone(), place, lines: Arc::default() }).collect()
    }

    /// There are none if the step is too large to read.
    pub fn lines(&self) -> &[Line] {
        self.lines.get_or_init(|| self.sources.working(self.place).unwrap_or_default())
    }
}

impl fmt::Debug for Working {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Working").finish_non_exhaustive()
    }
}

impl Sources {
    /// Steps that one induction proved together have it under the first.
    fn working(&self, place: usize) -> Option<Vec<Line>> {
        let step = &self.steps[place];
        let mut narrator = Narrator::new(Scratch::new(Budget::starting_now(Budget::DEFAULT)), self.cases.clone());
        let Some((scheme, goal)) = &step.induction else {
            let is_open = |fact: &&Fact| fact.hypotheses().iter().all(|own| step.lemma.premises.contains(own));
            let mut facts = derivation(&step.lemma.fact).into_iter().filter(is_open);
            let fact = facts.find(|fact| *fact.conclusion() == step.lemma.conclusion)?;
            return Some(narrator.retell(fact, &self.scope(fact, &[])));
        };
        let is_same = |other: &Step| other.induction.as_ref().is_some_and(|(_, own)| own == goal);
        match self.steps[..place].iter().position(is_same) {
            Some(first) => Some(vec![Line::words(format!("The induction of step {} proves this too.", first + 1))]),
            None => self.induction(&mut narrator, scheme, goal, step.own_fact()),
        }
    }

    /// The hypotheses and lemmas that a fact rests on. `supposed` is what an induction step supposes.
    fn scope(&self, fact: &Fact, supposed: &[Term]) -> Scope {
        let hypothesis = |hypothesis: &Term| {
            let reason = match hypothesis {
                _ if supposed.contains(hypothesis) => "by the induction hypothesis",
                _ if self.given.contains(hypothesis) => "given",
                _ if self.signs.contains(hypothesis) => "a natural number",
                _ => "from the start of the induction",
            };
            Some(Premise { fact: assume(hypothesis).ok()?, reason: reason.to_owned() })
        };
        let citation = |fact: &Fact| {
            let lemma = fact.premises().first().filter(|_| matches!(fact.rule(), Rule::Instance(_)))?;
            Some(Premise { fact: fact.clone(), reason: self.citations.get(&lemma.identity())?.clone() })
        };
        let cited = derivation(fact).into_iter().filter_map(citation);
        Scope(cited.chain(fact.hypotheses().iter().filter_map(hypothesis)).collect())
    }

    fn induction(&self, narrator: &mut Narrator, scheme: &Scheme, goal: &Term, fact: &Fact) -> Option<Vec<Line>> {
        let induction = derivation(fact).into_iter().find(|own| matches!(own.rule(), Rule::Induction { .. }))?;
        let [base, step, _] = induction.premises() else { return None };
        let variable = &scheme.variable;
        let at = |value: &Term| quoted(&tidy(&goal.with(variable, value)));
        let mut told = |value: &Term, fact: &Fact, supposed: &[Term]| {
            narrator.hints = self.cases.iter().flat_map(|case| [case.clone(), case.with(variable, value)]).collect();
            let scope = self.scope(fact, supposed);
            let given = |scope: Scope, condition: &Term| scope.supposing(&condition.with(variable, value), "given");
            let given = scheme.conditions.iter().try_fold(scope.clone(), given);
            let lines = given.and_then(|given| narrator.prove(&goal.with(variable, value), &given));
            lines.unwrap_or_else(|| narrator.retell(fact, &scope))
        };
        let mut lines = Vec::new();
        for start in Scheme::values_from(&scheme.start, scheme.width) {
            let words = format!("At {} it says that {}.", quoted(&tidy(&variable.term().equals(&start))), at(&start));
            lines.push(Line::block(words, told(&start, base, &[])));
        }
        let values = Scheme::values_from(&variable.term(), scheme.width + 1);
        let (next, earlier) = values.split_last()?;
        let claims: Vec<Term> = earlier.iter().map(|value| scheme.claim(goal, value)).collect();
        let supposed = list(earlier.iter().map(quoted), "and");
        let words = format!("Suppose that it holds at {supposed}. At {} it says that {}.", quoted(next), at(next));
        lines.push(Line::block(words, told(next, step, &[conjunction(&claims)])));
        Some(lines)
    }
}
