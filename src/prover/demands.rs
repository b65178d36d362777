//! What must hold for a term to have a value: no divisor is 0, no exponent is negative, and no recursion is called
//! below its start. As in evaluation, a part that `if`, `and` or `or` skips demands nothing.

use super::logic::implication;
use super::standard::CONGRUENT;
use crate::kernel::{Binder, Form, Function, Recipe, Refusal, Ruled, Symbol, Term};
use num_traits::{Signed, Zero};
use std::collections::HashMap;

/// The most demands that one term may make.
const MAX_DEMANDS: usize = 1000;

#[derive(Clone, PartialEq)]
pub struct Demand {
    pub proposition: Term,
    /// The division, power or call that makes the demand.
    pub source: Term,
    /// The recursion in whose step the source stands. The source is then in that recursion's own variables.
    pub inside: Option<Function>,
}

/// The demands of each function, in terms of its parameters.
#[derive(Default)]
pub struct Demands(HashMap<Function, Vec<Demand>>);

fn changed(demands: Vec<Demand>, change: impl Fn(&Term) -> Term) -> impl Iterator<Item = Demand> {
    demands.into_iter().map(move |demand| Demand { proposition: change(&demand.proposition), ..demand })
}

fn substituted(demands: &[Demand], values: &[(Symbol, Term)]) -> Vec<Demand> {
    let at_values = |demand: &Demand| Demand {
        proposition: demand.proposition.substitute(values),
        source: demand.source.substitute(if demand.inside.is_some() { &[] } else { values }),
        inside: demand.inside.clone(),
    };
    demands.iter().map(at_values).collect()
}

impl Demands {
    pub fn of(&mut self, term: &Term) -> Ruled<Vec<Demand>> {
        let zero = Term::from(0);
        let own = |proposition: Term| Demand { proposition, source: term.clone(), inside: None };
        let parts = term.parts();
        let always = match term.form() {
            Form::If | Form::And => 1,
            Form::Over(_) => 2,
            _ => parts.len(),
        };
        let mut demands = Vec::new();
        for part in &parts[..always] {
            demands.extend(self.of(part)?);
        }
        match term.form() {
            Form::Divide | Form::Remainder if parts[1].as_integer().is_none_or(Zero::is_zero) => {
                demands.push(own(parts[1].equals(&zero).denied()));
            }
            Form::Power if parts[1].as_integer().is_none_or(Signed::is_negative) => {
                demands.push(own(zero.at_most(&parts[1])))
            }
            Form::If | Form::And => {
                for (guard, part) in [parts[0].clone(), parts[0].denied()].iter().zip(&parts[1..]) {
                    demands.extend(changed(self.of(part)?, |inner| implication(guard, inner)));
                }
            }
            Form::Over(_) => {
                let names =
                    ["i", "j", "k"].map(str::to_owned).into_iter().chain((1..).map(|number| format!("i{number}")));
                let index = names.map(|name| Symbol::number(&name)).find(|name| !term.mentions(name));
                let index = index.expect("the names never run out");
                let inner = self.of(&term.at(&index.term()))?;
                demands.extend(changed(inner, |inner| Term::over(Binder::Every, &index, &parts[0], &parts[1], inner)));
            }
            Form::Call(function) if *function != *CONGRUENT => {
                demands.extend(substituted(self.of_function(function)?, &function.values(parts)));
            }
            _ => {}
        }
        let mut distinct: Vec<Demand> = Vec::new();
        for demand in demands {
            if distinct.len() == MAX_DEMANDS || demand.proposition.size() > 200_000 {
                return Err(Refusal::TooLarge);
            } else if distinct.iter().all(|known| known.proposition != demand.proposition) {
                distinct.push(demand);
            }
        }
        Ok(distinct)
    }

    fn of_function(&mut self, function: &Function) -> Ruled<&[Demand]> {
        if !self.0.contains_key(function) {
            let demands = match function.recipe() {
                Recipe::Plain(body) => self.of(body)?,
                Recipe::Recursive { first, starts, earlier, step } => {
                    let arguments: Vec<Term> = function.parameters().iter().map(Symbol::term).collect();
                    let first = Term::from(first.clone());
                    let source = function.call(arguments.clone());
                    let mut demands = vec![Demand { proposition: first.at_most(&arguments[0]), source, inside: None }];
                    for start in starts {
                        demands.extend(self.of(start)?);
                    }
                    let later =
                        |places: usize| function.call([&[arguments[0].plus(&places.into())], &arguments[1..]].concat());
                    let values: Vec<(Symbol, Term)> = earlier.iter().cloned().zip((0..).map(later)).collect();
                    let last = arguments[0].minus(&starts.len().into());
                    let count = &function.parameters()[0];
                    let mut inner = substituted(&self.of(step)?, &values);
                    for demand in &mut inner {
                        demand.inside.get_or_insert_with(|| function.clone());
                    }
                    demands.extend(changed(inner, |inner| Term::over(Binder::Every, count, &first, &last, inner)));
                    demands
                }
            };
            self.0.insert(function.clone(), demands);
        }
        Ok(&self.0[function])
    }
}
