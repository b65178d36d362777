//! Well-definedness conditions: no divisor is 0, no exponent is negative, and no recursion is called below its start.
//! Evaluation short-circuits, so a part under `if`, `and` or `or` has its conditions guarded in the same way.

use super::logic::implication;
use super::standard::CONGRUENT;
use crate::kernel::{Binder, Form, Function, Recipe, Refusal, Ruled, Symbol, Term};
use num_traits::{Signed, Zero};
use std::collections::HashMap;

/// The most side conditions that one term may have.
const MAX_CONDITIONS: usize = 1000;

#[derive(Clone, PartialEq)]
pub struct SideCondition {
    pub proposition: Term,
    /// The division, power or call that needs it.
    pub source: Term,
    /// The recursion in whose step the source stands. The source is then in that recursion's own variables.
    pub inside: Option<Function>,
}

/// The side conditions of each function, in terms of its parameters.
#[derive(Default)]
pub struct SideConditions(HashMap<Function, Vec<SideCondition>>);

fn changed(conditions: Vec<SideCondition>, change: impl Fn(&Term) -> Term) -> impl Iterator<Item = SideCondition> {
    conditions
        .into_iter()
        .map(move |condition| SideCondition { proposition: change(&condition.proposition), ..condition })
}

fn substituted(conditions: &[SideCondition], values: &[(Symbol, Term)]) -> Vec<SideCondition> {
    let at_values = |condition: &SideCondition| SideCondition {
        proposition: condition.proposition.substitute(values),
        source: condition.source.substitute(if condition.inside.is_some() { &[] } else { values }),
        inside: condition.inside.clone(),
    };
    conditions.iter().map(at_values).collect()
}

impl SideConditions {
    pub fn of(&mut self, term: &Term) -> Ruled<Vec<SideCondition>> {
        let zero = Term::from(0);
        let own = |proposition: Term| SideCondition { proposition, source: term.clone(), inside: None };
        let parts = term.parts();
        let always = match term.form() {
            Form::If | Form::And => 1,
            Form::Over(_) => 2,
            _ => parts.len(),
        };
        let mut conditions = Vec::new();
        for part in &parts[..always] {
            conditions.extend(self.of(part)?);
        }
        match term.form() {
            Form::Divide | Form::Remainder if parts[1].as_integer().is_none_or(Zero::is_zero) => {
                conditions.push(own(parts[1].equals(&zero).denied()));
            }
            Form::Power if parts[1].as_integer().is_none_or(Signed::is_negative) => {
                conditions.push(own(zero.at_most(&parts[1])))
            }
            Form::If | Form::And => {
                for (guard, part) in [parts[0].clone(), parts[0].denied()].iter().zip(&parts[1..]) {
                    conditions.extend(changed(self.of(part)?, |inner| implication(guard, inner)));
                }
            }
            Form::Over(_) => {
                let names =
                    ["i", "j", "k"].map(str::to_owned).into_iter().chain((1..).map(|number| format!("i{number}")));
                let index = names.map(|name| Symbol::number(&name)).find(|name| !term.mentions(name));
                let index = index.expect("the names never run out");
                let inner = self.of(&term.at(&index.term()))?;
                conditions
                    .extend(changed(inner, |inner| Term::over(Binder::Every, &index, &parts[0], &parts[1], inner)));
            }
            Form::Call(function) if *function != *CONGRUENT => {
                conditions.extend(substituted(self.of_function(function)?, &function.values(parts)));
            }
            _ => {}
        }
        let mut distinct: Vec<SideCondition> = Vec::new();
        for condition in conditions {
            if distinct.len() == MAX_CONDITIONS || condition.proposition.size() > 200_000 {
                return Err(Refusal::TooLarge);
            } else if distinct.iter().all(|known| known.proposition != condition.proposition) {
                distinct.push(condition);
            }
        }
        Ok(distinct)
    }

    fn of_function(&mut self, function: &Function) -> Ruled<&[SideCondition]> {
        if !self.0.contains_key(function) {
            let conditions = match function.recipe() {
                Recipe::Plain(body) => self.of(body)?,
                Recipe::Recursive { first, starts, earlier, step } => {
                    let arguments: Vec<Term> = function.parameters().iter().map(Symbol::term).collect();
                    let first = Term::from(first.clone());
                    let source = function.call(arguments.clone());
                    let mut conditions =
                        vec![SideCondition { proposition: first.at_most(&arguments[0]), source, inside: None }];
                    for start in starts {
                        conditions.extend(self.of(start)?);
                    }
                    let later =
                        |places: usize| function.call([&[arguments[0].plus(&places.into())], &arguments[1..]].concat());
                    let values: Vec<(Symbol, Term)> = earlier.iter().cloned().zip((0..).map(later)).collect();
                    let last = arguments[0].minus(&starts.len().into());
                    let count = &function.parameters()[0];
                    let mut inner = substituted(&self.of(step)?, &values);
                    for condition in &mut inner {
                        condition.inside.get_or_insert_with(|| function.clone());
                    }
                    conditions.extend(changed(inner, |inner| Term::over(Binder::Every, count, &first, &last, inner)));
                    conditions
                }
            };
            self.0.insert(function.clone(), conditions);
        }
        Ok(&self.0[function])
    }
}
