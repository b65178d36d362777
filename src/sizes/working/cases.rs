//! Evaluates terms until no call and no `if` is left, and splits into cases at each condition that is still open.

use crate::kernel::{Form, Recipe, Symbol, Term};
use crate::sizes::discharge::{Prover, relevant};
use crate::sizes::obligation::{Basis, Known};
use crate::sizes::translation::terms::{
    as_truth, as_word, build, equal, holds_any, int, not, rebuilt, subtract, truth,
};
use crate::sweep::Budget;
use std::collections::HashMap;

/// With more cases than this at once, there is no telling them.
pub const MAX_CASES: usize = 60;
/// The greatest value that a case may give to a term, as in "x mod 3 = 2".
const MAX_VALUE: i64 = 12;

#[derive(Clone, Default)]
pub struct Case {
    pub conditions: Vec<Term>,
    /// What else is known in it.
    pub facts: Vec<Term>,
    /// What calls and conditions have come to.
    pub values: HashMap<Term, Term>,
}

/// The error is a condition that may be true or false.
pub type Reduced<T> = Result<T, Term>;

pub struct Splitter {
    pub known: Vec<Known>,
    prover: Prover,
}

impl Splitter {
    /// It does not suppose the effects, which are what is to be explained, nor what calls a function: see [`Self::learn`].
    pub fn new(known: &[Known], budget: Budget) -> Self {
        let is_plain =
            |known: &&Known| !matches!(known.basis, Basis::Effect | Basis::Invariant) && !has_call(&known.term);
        Self { known: known.iter().filter(is_plain).cloned().collect(), prover: Prover::brief(budget) }
    }

    /// A letter that nothing known uses. It is not kept apart from the next, until something is known of it.
    pub fn letter(&self, letters: [&str; 3]) -> Symbol {
        let names = letters.map(str::to_owned).into_iter().chain((4..).map(|number| format!("{}{number}", letters[0])));
        let is_free = |letter: &Symbol| self.known.iter().all(|known| !known.term.mentions(letter));
        names.map(|name| Symbol::number(&name)).find(is_free).expect("the names never run out")
    }

    /// Adds to a case what the path says of the cards, where that needs no more cases.
    pub fn learn(&mut self, case: &mut Case, known: &[Known]) {
        for known in known.iter().filter(|known| known.basis == Basis::Path && has_call(&known.term)) {
            let fact = self.reduce(case, &known.term).ok().filter(|fact| !has_call(fact));
            case.facts.extend(fact);
        }
    }

    pub fn suppose(&mut self, term: Term) {
        self.known.push(Known { term, basis: Basis::Path });
    }

    /// The parts of a case, each with its outcome. It stays whole if they all have the same.
    pub fn split<T: PartialEq>(
        &mut self,
        whole: &Case,
        outcome: &dyn Fn(&mut Self, &mut Case) -> Reduced<T>,
    ) -> Option<Vec<(Case, T)>> {
        let (mut pending, mut done) = (vec![whole.clone()], Vec::new());
        while let Some(mut case) = pending.pop() {
            match outcome(self, &mut case) {
                Ok(found) => done.push((case, found)),
                Err(condition) => pending.extend([not(&condition), condition.clone()].map(|side| {
                    let mut part = case.clone();
                    part.values.insert(condition.clone(), truth(side == condition));
                    part.conditions.push(side);
                    part
                })),
            }
            if done.len() + pending.len() > MAX_CASES || self.prover.budget.check().is_err() {
                return None;
            }
        }
        if done.len() > 1 && done.iter().all(|(_, found)| *found == done[0].1) {
            return Some(vec![(whole.clone(), done.pop()?.1)]);
        }
        Some(done)
    }

    pub fn proves(&mut self, case: &Case, goal: &Term) -> bool {
        as_truth(goal).unwrap_or_else(|| {
            self.prover
                .lightly(&[&relevant(&self.known, goal, false)[..], &case.facts, &case.conditions].concat(), goal)
                .is_some()
        })
    }

    pub fn holds(&mut self, case: &mut Case, condition: &Term) -> Reduced<bool> {
        match (condition.form(), condition.parts()) {
            (Form::Not, [inner]) => return Ok(!self.holds(case, inner)?),
            (Form::And, [first, second]) => return Ok(self.holds(case, first)? && self.holds(case, second)?),
            _ => {}
        }
        let condition = self.reduce(case, condition)?;
        if let Some(holds) = as_truth(case.values.get(&condition).unwrap_or(&condition)) {
            return Ok(holds);
        }
        let sides = [(true, condition.clone()), (false, not(&condition))];
        let settled = sides.into_iter().find(|(_, side)| self.proves(case, side));
        let (holds, _) = settled.ok_or_else(|| condition.clone())?;
        case.values.insert(condition, truth(holds));
        Ok(holds)
    }

    pub fn reduce(&mut self, case: &mut Case, term: &Term) -> Reduced<Term> {
        if let Some(value) = case.values.get(term) {
            return Ok(value.clone());
        }
        Ok(match (term.form(), term.parts()) {
            (Form::If, [condition, then, otherwise]) => {
                let side = if self.holds(case, condition)? { then } else { otherwise };
                self.reduce(case, side)?
            }
            (Form::Call(function), arguments) if let Recipe::Plain(body) = function.recipe() => {
                let value = self.reduce(case, &rebuilt(&body.substitute(&function.values(arguments))))?;
                case.values.insert(term.clone(), value.clone());
                value
            }
            (Form::Over(_), _) | (_, []) => term.clone(),
            (form, parts) => {
                let parts = parts.iter().map(|part| self.reduce(case, part)).collect::<Reduced<_>>()?;
                let whole = build(form.clone(), parts);
                self.undone(case, &whole).unwrap_or(whole)
            }
        })
    }

    /// The place that a shuffle takes back to where it came from.
    fn undone(&mut self, case: &Case, term: &Term) -> Option<Term> {
        let (Form::Entry, [_, index]) = (term.form(), term.parts()) else { return None };
        let (Form::Entry, [_, inner]) = (index.form(), index.parts()) else { return None };
        self.proves(case, &equal(term, inner)).then(|| inner.clone())
    }

    /// The value of a term in a case, if it is small and there is only one.
    pub fn value_in(&mut self, case: &Case, term: &Term) -> Option<i64> {
        (0..=MAX_VALUE).find(|value| self.proves(case, &equal(term, &int(*value))))
    }

    /// The conditions of a case, with "not 0 and not 1" as "2", and without those that follow from the others.
    pub fn fewest(&mut self, case: &Case) -> Vec<Term> {
        let mut conditions = Vec::new();
        for condition in &case.conditions {
            let exact = compared(condition).and_then(|term| Some(equal(&term, &int(self.value_in(case, &term)?))));
            conditions.push(exact.unwrap_or_else(|| condition.clone()));
        }
        for place in (0..conditions.len()).rev() {
            let mut others = Case { conditions: conditions.clone(), ..Case::default() };
            let own = others.conditions.remove(place);
            if self.proves(&others, &own) {
                conditions = others.conditions;
            }
        }
        conditions
    }
}

pub fn has_call(term: &Term) -> bool {
    holds_any(term, |form| matches!(form, Form::Call(_)))
}

/// The t of a comparison of t with a constant, or of its denial.
pub fn compared(condition: &Term) -> Option<Term> {
    let comparison = condition.without_denial().1;
    let (Form::Compare(_), [left, right]) = (comparison.form(), comparison.parts()) else { return None };
    let gap = subtract(left, right);
    let mut varying = summands(&gap).iter().filter(|own| as_word(&unsigned(own)).is_none());
    varying.next().filter(|_| varying.next().is_none()).map(unsigned)
}

pub fn summands(term: &Term) -> &[Term] {
    if *term.form() == Form::Add { term.parts() } else { std::slice::from_ref(term) }
}

fn unsigned(term: &Term) -> Term {
    (if *term.form() == Form::Negate { &term.parts()[0] } else { term }).clone()
}
