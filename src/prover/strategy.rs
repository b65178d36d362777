//! The order in which ways to prove one step are tried: the cheap and likely first.

use super::context::Context;
use super::counterexample::{self, Assignment, TRIALS};
use super::induction::{Attempted, Scheme, schemes};
use super::search::{Algebra, Effort};
use crate::kernel::{Fact, Ruled, Symbol, Term};

/// The most smaller contexts that are tried.
const MAX_RETRIES: usize = 24;

pub enum Outcome {
    /// The fact is one of the goals. With it is the induction, if one was needed.
    Proved(Fact, Option<Scheme>),
    False(Assignment),
    /// With the induction that got furthest, and whether its base case was proved.
    Unknown(Option<(Scheme, bool)>),
}

pub struct Strategy<'a> {
    pub algebra: &'a mut Algebra,
    pub context: &'a Context,
    /// The variables on which an induction may be tried.
    pub inductions: &'a [Symbol],
    /// Whether the theorem asks for an induction, so that it is the likelier way.
    pub is_induction_first: bool,
    /// The step, and then stronger goals that an induction may need.
    pub goals: &'a [Term],
}

impl Strategy<'_> {
    pub fn run(&mut self) -> Ruled<Outcome> {
        let context = self.context;
        let goal = &self.goals[0];
        let mut furthest = None;
        if let Some(fact) = context.prove(self.algebra, goal, Effort::GLANCE)? {
            return Ok(Outcome::Proved(fact, None));
        }
        if let Some(point) = counterexample::find(&context.hypotheses, goal, TRIALS / 400, self.algebra.budget) {
            return Ok(Outcome::False(point));
        }
        if let Some(proved) = self.attempt(context, Effort::LIGHT, &mut furthest)? {
            return Ok(proved);
        }
        let few_points = counterexample::find(&context.hypotheses, goal, TRIALS / 20, self.algebra.budget);
        if let Some(point) = few_points.or_else(|| self.suggested_counterexample()) {
            return Ok(Outcome::False(point));
        }
        self.algebra.check_size(goal)?;
        if let Some(proved) = self.attempt(context, Effort::FAIR, &mut furthest)? {
            return Ok(proved);
        }
        if let Some(point) = counterexample::find(&context.hypotheses, goal, TRIALS, self.algebra.budget) {
            return Ok(Outcome::False(point));
        }
        if let Some(proved) = self.attempt(context, Effort::FULL, &mut furthest)? {
            return Ok(proved);
        }
        for smaller in context.reduced().iter().take(MAX_RETRIES) {
            // A context in which the goal is false is not worth a search.
            if counterexample::find(&smaller.hypotheses, goal, TRIALS / 50, self.algebra.budget).is_none()
                && let Some(proved) = self.attempt(smaller, Effort::FAIR, &mut None)?
            {
                return Ok(proved);
            }
        }
        Ok(Outcome::Unknown(furthest))
    }

    /// Tries the values at which searches have come to a stop.
    fn suggested_counterexample(&mut self) -> Option<Assignment> {
        let suggestions = std::mem::take(&mut self.algebra.suggestions);
        suggestions
            .into_iter()
            .rev()
            .find_map(|values| Assignment::at(values).breaking(&self.context.hypotheses, &self.goals[0]))
    }

    fn attempt(
        &mut self,
        context: &Context,
        effort: Effort,
        furthest: &mut Option<(Scheme, bool)>,
    ) -> Ruled<Option<Outcome>> {
        if !self.is_induction_first
            && let Some(fact) = context.prove(self.algebra, &self.goals[0], effort)?
        {
            return Ok(Some(Outcome::Proved(fact, None)));
        }
        for variable in self.inductions {
            for (place, goal) in self
                .goals
                .iter()
                .enumerate()
                .filter(|(_, goal)| goal.mentions(variable) || context.constrains(variable))
            {
                for scheme in schemes(self.algebra, context, variable, goal) {
                    let has_base = match scheme.attempt(self.algebra, context, goal, effort)? {
                        Attempted::Proved(fact) => return Ok(Some(Outcome::Proved(fact, Some(scheme)))),
                        Attempted::BaseFailed => false,
                        Attempted::StepFailed => true,
                    };
                    if place == 0 && furthest.as_ref().is_none_or(|(_, had_base)| has_base && !had_base) {
                        *furthest = Some((scheme, has_base));
                    }
                }
            }
        }
        let fact = if self.is_induction_first { context.prove(self.algebra, &self.goals[0], effort)? } else { None };
        Ok(fact.map(|fact| Outcome::Proved(fact, None)))
    }
}
