//! Proofs by induction. The hypotheses that mention the variable become part of the claim: "if these, then the goal".

use super::context::{Citation, Context};
use super::logic::{assume, by, conjoin, conjunction, follow, implication, sides};
use super::search::{Algebra, Effort};
use crate::kernel::{Fact, Form, MAX_WORK, Recipe, Rule, Ruled, Symbol, Term, Work, excess};
use std::collections::HashSet;

/// One way to set up an induction.
#[derive(Clone)]
pub struct Scheme {
    pub variable: Symbol,
    pub start: Term,
    /// The hypotheses that go into the claim.
    pub conditions: Vec<Term>,
    /// How many values in a row are assumed, for the next.
    pub width: usize,
}

pub enum Attempted {
    Proved(Fact),
    BaseFailed,
    StepFailed,
}

/// The least value that a hypothesis allows a variable, if it says no more than that.
fn lower_bound(algebra: &mut Algebra, hypothesis: &Term, variable: &Symbol) -> Option<Term> {
    let excess = excess(hypothesis).filter(|excess| !excess.is_zero)?;
    let bound = algebra.atoms.expand(&variable.term().minus(&excess.term), &mut Work(MAX_WORK / 100)).ok()?;
    Some(algebra.term(&bound)).filter(|bound| !bound.mentions(variable))
}

/// The sums, products and calls of recursions in a term, and in the definitions that it uses.
pub fn recursions(term: &Term) -> Vec<Term> {
    let mut seen = HashSet::new();
    let mut pending = vec![term];
    let mut found = Vec::new();
    while let Some(term) = pending.pop() {
        match term.form() {
            Form::Call(function) if let Recipe::Plain(body) = function.recipe() => {
                pending.extend(seen.insert(body).then_some(body));
            }
            Form::Call(_) | Form::Over(_) => found.push(term.clone()),
            _ => {}
        }
        pending.extend(term.parts().iter().filter(|part| seen.insert(part)));
    }
    found
}

/// Whether a variable is in an exponent, the end of a range or the count of a recursion.
pub fn is_count(term: &Term, variable: &Symbol) -> bool {
    counts_in(term, variable, &mut HashSet::new())
}

fn counts_in(term: &Term, variable: &Symbol, seen: &mut HashSet<(Term, Symbol)>) -> bool {
    let parts = term.parts();
    if !seen.insert((term.clone(), variable.clone())) {
        return false;
    }
    let is_counting = match term.form() {
        Form::Power | Form::Over(_) => parts[1].mentions(variable),
        Form::Call(function) => match function.recipe() {
            Recipe::Recursive { .. } => parts[0].mentions(variable),
            Recipe::Plain(body) => {
                let mut passed = function.parameters().iter().zip(parts).filter(|(_, part)| part.mentions(variable));
                passed.any(|(parameter, _)| counts_in(body, parameter, seen))
            }
        },
        _ => false,
    };
    is_counting || parts.iter().any(|part| counts_in(part, variable, seen))
}

/// The ways that are worth trying, likeliest first. There is none if the variable has no least value.
pub fn schemes(algebra: &mut Algebra, context: &Context, variable: &Symbol, goal: &Term) -> Vec<Scheme> {
    let hypotheses: Vec<Term> = context.hypotheses.iter().filter(|own| own.mentions(variable)).cloned().collect();
    let bounds: Vec<Option<Term>> = hypotheses.iter().map(|own| lower_bound(algebra, own, variable)).collect();
    let mut starts: Vec<&Term> = bounds.iter().flatten().collect();
    starts.sort_by_key(|start| std::cmp::Reverse(start.as_integer()));
    starts.dedup();
    let width = |call: &Term| match call.form() {
        Form::Call(function) if let Recipe::Recursive { starts, .. } = function.recipe() => starts.len(),
        _ => 1,
    };
    let widest = recursions(goal).iter().map(width).max().filter(|width| *width > 1);
    let mut schemes = Vec::new();
    for is_conditional in [true, false] {
        for start in &starts {
            let is_implied = |bound: &Term| match (bound.as_integer(), start.as_integer()) {
                (Some(bound), Some(start)) => bound <= start,
                _ => bound == *start,
            };
            let rest = hypotheses.iter().zip(&bounds).filter(|(_, bound)| !bound.as_ref().is_some_and(is_implied));
            let rest: Vec<Term> = rest.map(|(hypothesis, _)| hypothesis.clone()).collect();
            if is_conditional || !rest.is_empty() {
                let conditions = if is_conditional { rest } else { Vec::new() };
                for width in [1].into_iter().chain(widest) {
                    let conditions = conditions.clone();
                    schemes.push(Scheme { variable: variable.clone(), start: (*start).clone(), conditions, width });
                }
            }
        }
    }
    schemes
}

impl Scheme {
    /// What is claimed at one value.
    pub fn claim(&self, goal: &Term, value: &Term) -> Term {
        let claim =
            if self.conditions.is_empty() { goal.clone() } else { implication(&conjunction(&self.conditions), goal) };
        claim.with(&self.variable, value)
    }

    /// A value and the ones after it, as many as asked for.
    pub fn values_from(value: &Term, count: usize) -> Vec<Term> {
        let later = |places: usize| match value.as_integer() {
            Some(value) => Term::from(value + places),
            None if places == 0 => value.clone(),
            None => value.plus(&places.into()),
        };
        (0..count).map(later).collect()
    }

    pub fn attempt(&self, algebra: &mut Algebra, context: &Context, goal: &Term, effort: Effort) -> Ruled<Attempted> {
        let k = &self.variable;
        let values = Self::values_from(&k.term(), self.width + 1);
        let claims: Vec<Term> = values[..self.width].iter().map(|value| self.claim(goal, value)).collect();
        let claim = conjunction(&claims);
        let started = self.start.at_most(&k.term());
        let base_context = self.at_each(context, &Self::values_from(&self.start, self.width), self.width);
        let Some(base) = base_context.prove(algebra, &claim.with(k, &self.start), effort)? else {
            return Ok(Attempted::BaseFailed);
        };
        let next = claim.with(k, &k.term().plus(&Term::from(1)));
        let mut step = None;
        // The theorems that are used are mostly wanted at k alone.
        let is_any_used = context.used.iter().any(|citation| citation.mentions(k));
        for used in [1].into_iter().chain(is_any_used.then_some(values.len())) {
            let mut step_context = self.at_each(context, &values, used);
            step_context.hypotheses.extend([started.clone(), claim.clone()]);
            step = step_context.prove(algebra, &next, effort)?;
            if step.is_some() {
                break;
            }
        }
        let Some(step) = step else { return Ok(Attempted::StepFailed) };
        let Some(has_started) = context.given().prove(algebra, &started, effort)? else {
            return Ok(Attempted::BaseFailed);
        };
        let rule = Rule::Induction { symbol: k.clone(), start: self.start.clone(), claim };
        let mut fact = by(rule, &[&base, &step, &has_started])?;
        while *fact.conclusion() != claims[0] {
            [fact, _] = sides(&fact)?;
        }
        if !self.conditions.is_empty() {
            fact = follow(&fact, &conjoin(&self.conditions.iter().map(assume).collect::<Ruled<Vec<_>>>()?)?)?;
        }
        Ok(Attempted::Proved(fact))
    }

    /// The context with its steps at each of some values, and its theorems at the first few.
    fn at_each(&self, context: &Context, values: &[Term], used: usize) -> Context {
        let k = &self.variable;
        let mut all = context.with(k, &values[0]);
        for (place, value) in values.iter().enumerate().skip(1) {
            let at_value = |citations: &[Citation]| -> Vec<Citation> {
                citations
                    .iter()
                    .filter(|citation| citation.mentions(k))
                    .map(|citation| citation.with(k, value))
                    .collect()
            };
            all.steps.extend(at_value(&context.steps));
            all.used.extend(at_value(&context.used).into_iter().filter(|_| place < used));
            all.cases.extend(context.conditions_on(k).map(|case| case.with(k, value)));
        }
        all
    }
}
