//! Proves propositions that a program has made, such as the obligations of a trick, with lazy unfolding.

use super::counterexample::{self, Assignment, TRIALS};
use super::logic::assume;
use super::search::{self, Algebra, Effort, Laziness};
use crate::kernel::{Fact, Function, Ruled, Symbol, Term};
use crate::sweep::Budget;
use num_bigint::BigInt;

/// What was proved of a trick, for another checker.
pub struct ProvedObligations {
    pub id: String,
    /// The definitions that the facts use, each after those that it calls.
    pub functions: Vec<Function>,
    /// Each with words for what it says.
    pub facts: Vec<(String, Fact)>,
}

pub struct Solver {
    algebra: Algebra,
    /// The work that is left for all its searches together.
    allowance: u64,
}

impl Solver {
    pub fn new(budget: Budget, allowance: u64) -> Self {
        Self { algebra: Algebra::new(budget), allowance }
    }

    /// The goal, as a fact of the kernel that rests on these hypotheses alone. No opaque function is unfolded.
    pub fn prove(
        &mut self,
        hypotheses: &[Term],
        lemmas: &[Fact],
        goal: &Term,
        is_opaque: Laziness,
        effort: Effort,
    ) -> Option<Fact> {
        self.algebra.laziness = Some(is_opaque);
        self.algebra.suggestions.clear();
        let known: Vec<Fact> =
            hypotheses.iter().map(assume).chain(lemmas.iter().cloned().map(Ok)).collect::<Ruled<_>>().ok()?;
        let effort = Effort { work: effort.work.min(self.allowance), ..effort };
        let found = search::prove(&mut self.algebra, goal, &known, &[], effort);
        self.allowance -= effort.work - self.algebra.work.0;
        let fact = found.ok()??;
        (fact.conclusion() == goal && fact.hypotheses().iter().all(|own| hypotheses.contains(own))).then_some(fact)
    }

    /// The values at which the last search came to a stop. They may be a counterexample.
    pub fn sticking_point(&mut self) -> Option<Vec<(Symbol, BigInt)>> {
        self.algebra.suggestions.pop()
    }

    /// Whether some values were found at which all the hypotheses hold.
    pub fn can_meet(&mut self, hypotheses: &[Term]) -> bool {
        let absurd = Term::absurd();
        if self.prove(hypotheses, &[], &absurd, Box::new(|_| false), Effort::FAIR).is_some() {
            return false;
        }
        self.sticking_point().and_then(|values| Assignment::at(values).breaking(hypotheses, &absurd)).is_some()
            || counterexample::find(hypotheses, &absurd, TRIALS, self.algebra.budget).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Form, Recipe};

    #[test]
    fn a_long_chain_of_definitions_is_followed_one_call_at_a_time() {
        let x = Symbol::number("x");
        let zero = Term::from(0);
        let mut place = x.term();
        for _ in 0..40 {
            let body = Term::new(Form::If, vec![zero.below(&place), place.plus(&1.into()), zero.clone()]);
            place = Function::new("step", vec![x.clone()], Recipe::Plain(body)).unwrap().call(vec![x.term()]);
        }
        let is_proved = |steps: i32| {
            let goal = place.equals(&x.term().plus(&steps.into()));
            Solver::new(Budget::UNLIMITED, u64::MAX)
                .prove(&[zero.below(&x.term())], &[], &goal, Box::new(|_| false), Effort::FAIR)
                .is_some()
        };
        assert!(is_proved(40) && !is_proved(39));
    }
}
