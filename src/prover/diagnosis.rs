//! Says why a step was rejected, in the user's own terms, and what to try.

use super::context::Context;
use super::counterexample::{self, Assignment, TRIALS};
use super::definedness::SideCondition;
use super::induction::{Attempted, Scheme, is_count, schemes};
use super::notation::typed;
use super::search::{Algebra, Effort};
use super::standard::CONGRUENT;
use super::strategy::Outcome;
use crate::kernel::{Comparison, Form, Monomial, Recipe, Sort, Symbol, Term, Work};
use crate::words::{brief, excerpt};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

pub struct Diagnosis<'a> {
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

impl Diagnosis<'_> {
    fn at(&self, point: &Assignment) -> String {
        let values = point.describe(self.variables);
        if values.is_empty() { values } else { format!(", for example at {values}") }
    }

    pub fn of_step(&mut self, goal: &Term, outcome: Outcome) -> String {
        match outcome {
            Outcome::False(point) => {
                let mut point = point.shrunk(&self.context.hypotheses, goal);
                let place = self.at(&point);
                let cause = rounding(goal, &mut point).unwrap_or_else(|| self.gap(goal));
                format!("false{place}{}{cause}", sides(goal, &mut point))
            }
            Outcome::Unknown(furthest) => {
                format!("not justified, though no counterexample was found. {}", self.advice(goal, furthest))
            }
            Outcome::Proved(..) => unreachable!("a proved step is not rejected"),
        }
    }

    pub fn of_side_condition(&mut self, side_condition: &SideCondition, outcome: Outcome) -> String {
        let parts = side_condition.source.parts();
        let danger = match side_condition.source.form() {
            Form::Power => format!("the exponent {} might be negative", quoted(&parts[1])),
            Form::Call(function) if let Recipe::Recursive { first, .. } = function.recipe() => {
                format!("{} has no value if {} is below {first}", quoted(&side_condition.source), quoted(&parts[0]))
            }
            _ => format!("the divisor {} might be 0", quoted(&parts[1])),
        };
        let inside = side_condition.inside.as_ref().map(|function| format!(" in `{}`", excerpt(function.name())));
        let danger = danger + &inside.unwrap_or_default();
        let remedy = excerpt(&typed(&self.as_typed(&side_condition.proposition)));
        let Outcome::False(point) = outcome else {
            let advice = self.suggested_induction(&side_condition.proposition);
            let advice = advice.unwrap_or_else(|| format!("First `show {remedy}`"));
            return format!("{danger}. {advice}, or add `given {remedy}`");
        };
        let hypotheses = &self.context.hypotheses;
        let place = self.at(&point.shrunk(hypotheses, &side_condition.proposition));
        let can_be_met =
            counterexample::find(hypotheses, &side_condition.proposition.denied(), TRIALS / 20, self.algebra.budget);
        match can_be_met {
            Some(_) => format!("{danger}{place}. Add `given {remedy}`"),
            None if place.is_empty() => danger.replace("might be", "is"),
            None => format!("{danger}{place}"),
        }
    }

    /// `k >= 1` for `0 <= k - 1`.
    fn as_typed(&mut self, side_condition: &Term) -> Term {
        let (Form::Compare(Comparison::AtMost), [least, term]) = (side_condition.form(), side_condition.parts()) else {
            return side_condition.clone();
        };
        let mut sides = [term.clone(), least.clone()];
        if let Ok(mut room) = self.algebra.atoms.expand(&term.minus(least), &mut Work(10_000))
            && let Some(constant) = room.0.remove(&Monomial::default())
            && room.0.len() == 1
        {
            sides = [self.algebra.term(&room), Term::from(-constant)];
        }
        Term::new(Form::Compare(Comparison::AtLeast), sides.into())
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
            for need in citation.premises() {
                if let Ok(None) = self.context.prove(self.algebra, &need, Effort::LIGHT) {
                    return Some(format!("`{}` needs {}, which was not shown", excerpt(name), quoted(&need)));
                }
            }
        }
        None
    }

    /// An induction that the theorem does not ask for, but that was found to prove the goal.
    fn suggested_induction(&mut self, goal: &Term) -> Option<String> {
        let counts = |variable: &&Symbol| variable.sort == Sort::Number && is_count(goal, variable);
        for variable in self.variables.iter().filter(counts).filter(|_| self.induction.is_none()) {
            for scheme in schemes(self.algebra, self.context, variable, goal) {
                if let Ok(Attempted::Proved(_)) = scheme.attempt(self.algebra, self.context, goal, Effort::FAIR) {
                    return Some(format!("Try `by induction on {}`", variable.name));
                }
            }
        }
        None
    }
}

/// The values of the sides of a comparison, or the remainders of those of a congruence, unless they are plain to see.
fn sides(goal: &Term, point: &mut Assignment) -> String {
    let (_, relation) = goal.without_denial();
    let is_congruence = *relation.form() == Form::Call(CONGRUENT.clone());
    let is_plain = |side: &Term| side.parts().is_empty() && !matches!(side.form(), Form::Call(_));
    if !is_congruence && (!matches!(relation.form(), Form::Compare(_)) || relation.parts().iter().all(is_plain)) {
        return String::new();
    }
    let values: Option<Vec<BigInt>> = relation.parts().iter().map(|part| point.value(part)).collect();
    match values.as_deref() {
        Some([left, right, modulus]) if !modulus.is_zero() => {
            let [left, right] = [left, right].map(|side| brief(side.mod_floor(&modulus.abs())));
            format!(": the sides leave the remainders {left} and {right}")
        }
        Some([left, right, ..]) => format!(": the sides are {} and {}", brief(left), brief(right)),
        _ => String::new(),
    }
}

/// The first division that is not exact at the point, which a reader may have taken for a fraction.
fn rounding(term: &Term, point: &mut Assignment) -> Option<String> {
    if let (Form::Divide, [dividend, divisor]) = (term.form(), term.parts())
        && let Some(remainder) = point.value(&dividend.join(Form::Remainder, divisor))
        && !remainder.is_zero()
    {
        return Some(format!(". There {} rounds down to {}", quoted(term), brief(point.value(term)?)));
    }
    term.parts().iter().filter(|part| part.is_closed()).find_map(|part| rounding(part, point))
}
