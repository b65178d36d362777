//! Says why a step was rejected, in the user's own terms, and what to try.

use super::context::Context;
use super::demands::Demand;
use super::induction::{Scheme, is_count};
use super::notation::typed;
use super::search::{Algebra, Effort};
use super::standard::CONGRUENT;
use super::strategy::Outcome;
use super::trial::Point;
use crate::kernel::{Comparison, Form, Recipe, Sort, Symbol, Term, Work};
use crate::words::{brief, excerpt};

pub struct Rejection<'a> {
    pub algebra: &'a mut Algebra,
    pub context: &'a Context,
    pub variables: &'a [Symbol],
    /// For each of the context's citations of a theorem, that theorem's name.
    pub used_names: &'a [&'a str],
    /// If the theorem says `by induction on`: that variable, unless it is a sequence.
    pub induction: Option<Option<&'a Symbol>>,
}

fn quoted(term: &Term) -> String {
    format!("`{}`", excerpt(&typed(term)))
}

impl Rejection<'_> {
    fn at(&self, point: &Point) -> String {
        let values = point.describe(self.variables);
        if values.is_empty() { values } else { format!(", for example at {values}") }
    }

    pub fn of_step(&mut self, goal: &Term, outcome: Outcome) -> String {
        match outcome {
            Outcome::False(mut point) => {
                format!("false{}{}{}", self.at(&point), sides(goal, &mut point), self.gap(goal))
            }
            Outcome::Unknown(furthest) => {
                format!("not justified, though no counterexample was found. {}", self.advice(goal, furthest))
            }
            Outcome::Proved(..) => unreachable!("a proved step is not rejected"),
        }
    }

    pub fn of_demand(&mut self, demand: &Demand, outcome: Outcome) -> String {
        let parts = demand.source.parts();
        let (danger, remedy) = match demand.source.form() {
            Form::Power => {
                (format!("the exponent {} might be negative", quoted(&parts[1])), Term::from(0).at_most(&parts[1]))
            }
            Form::Call(function) if let Recipe::Recursive { first, .. } = function.recipe() => (
                format!("{} has no value if {} is below {first}", quoted(&demand.source), quoted(&parts[0])),
                Term::from(first.clone()).at_most(&parts[0]),
            ),
            _ => (format!("the divisor {} might be 0", quoted(&parts[1])), parts[1].equals(&Term::from(0)).denied()),
        };
        let is_in_scope = remedy.symbols().iter().all(|symbol| self.variables.contains(symbol));
        let remedy = if is_in_scope && remedy == demand.proposition { remedy } else { demand.proposition.clone() };
        match outcome {
            Outcome::False(_) if remedy.symbols().is_empty() => danger.replace("might be", "is"),
            Outcome::False(point) => format!("{danger}{}. Add `given {}`", self.at(&point), excerpt(&typed(&remedy))),
            _ => format!("{danger}. First `show {}`, or give it as a hypothesis", excerpt(&typed(&remedy))),
        }
    }

    /// By how much the sides of an equation differ, if that is a short polynomial in the variables.
    fn gap(&mut self, goal: &Term) -> String {
        let (Form::Compare(Comparison::Equal), [left, right]) = (goal.form(), goal.parts()) else {
            return String::new();
        };
        let Ok(gap) = self.algebra.atoms.expand(&left.minus(right), &mut Work(10_000)) else { return String::new() };
        let is_plain = |&(atom, _): &(usize, u32)| self.algebra.atoms.terms()[atom].parts().is_empty();
        let is_telling = gap.0.len() <= 4 && gap.0.keys().all(|monomial| monomial.0.iter().all(is_plain));
        let is_new = gap.as_constant().is_none() && left.size() > 1 && right.size() > 1;
        if is_telling && is_new {
            format!(". They differ by {}", quoted(&self.algebra.term(&gap)))
        } else {
            String::new()
        }
    }

    fn advice(&mut self, goal: &Term, furthest: Option<(Scheme, bool)>) -> String {
        match (self.induction, furthest) {
            (Some(None), _) => "An induction counts with a number, not a sequence".to_owned(),
            (Some(Some(variable)), None) if goal.mentions(variable) => {
                format!("An induction needs a start: write `{0}: nat`, or `given {0} >= 1`", variable.name)
            }
            (Some(_), Some((scheme, false))) => format!(
                "The base case, {}, was not shown. Try `using` an earlier theorem, or a later start",
                quoted(&goal.with(&scheme.variable, &scheme.start))
            ),
            (Some(_), Some((scheme, true))) => {
                let next = goal.with(&scheme.variable, &scheme.variable.term().plus(&Term::from(1)));
                format!(
                    "The base case holds, but the step to {} was not shown. Try a stronger statement, or `using` an \
                     earlier theorem",
                    quoted(&next)
                )
            }
            _ => self.unmet_need().or_else(|| self.suggested_induction(goal)).unwrap_or_else(|| {
                "Try smaller steps, `by cases on` a condition or a remainder, or `using` an earlier theorem".to_owned()
            }),
        }
    }

    /// A hypothesis of a theorem that is used, which does not follow from this one's.
    fn unmet_need(&mut self) -> Option<String> {
        for (citation, name) in self.context.used.iter().zip(self.used_names) {
            for need in citation.needs() {
                if let Ok(None) = self.context.prove(self.algebra, &need, Effort::LIGHT) {
                    return Some(format!("`{}` needs {}, which was not shown", excerpt(name), quoted(&need)));
                }
            }
        }
        None
    }

    fn suggested_induction(&self, goal: &Term) -> Option<String> {
        let counts = |variable: &&Symbol| variable.sort == Sort::Number && is_count(goal, variable);
        let variable = self.variables.iter().find(counts).filter(|_| self.induction.is_none())?;
        Some(format!("Try `by induction on {}`", variable.name))
    }
}

/// The values of the sides of a comparison or congruence.
fn sides(goal: &Term, point: &mut Point) -> String {
    let (_, relation) = goal.without_denial();
    let has_sides = matches!(relation.form(), Form::Compare(_)) || *relation.form() == Form::Call(CONGRUENT.clone());
    let mut side = |place: usize| point.value(relation.parts().get(place).filter(|_| has_sides)?);
    match (side(0), side(1)) {
        (Some(left), Some(right)) => format!(": the sides are {} and {}", brief(left), brief(right)),
        _ => String::new(),
    }
}
