//! Looks for small values of the unknowns at which some propositions hold, by plain evaluation and backtracking.

use crate::kernel::{Binder, Comparison, Form, Function, Recipe, Sort, Symbol, Term};
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::collections::HashMap;
use std::ops::RangeInclusive;

pub const VALUES: RangeInclusive<i64> = 0..=16;
const MAX_NODES: usize = 3_000;

/// A number, or a sequence and an index.
type Unknown = (Symbol, Option<i64>);

#[derive(Default)]
pub struct Model {
    values: HashMap<Unknown, i64>,
    calls: HashMap<(Function, Vec<Term>), Result<i64, Unknown>>,
    nodes: usize,
}

impl Model {
    pub fn at(variables: &[Symbol], values: &[i64]) -> Self {
        let unknowns = variables.iter().map(|variable| (variable.clone(), None));
        Self { values: unknowns.zip(values.iter().copied()).collect(), ..Self::default() }
    }

    /// Whether it can be extended so that they all hold. None if that takes too long to find out.
    pub fn extend(&mut self, propositions: &[Term]) -> Option<bool> {
        self.nodes += 1;
        self.calls.clear();
        let (mut open, mut wanted) = (Vec::new(), None);
        for proposition in propositions {
            match self.value(proposition, &[], &[]) {
                Ok(0) => return Some(false),
                Ok(_) => {}
                Err(unknown) => {
                    wanted.get_or_insert(unknown);
                    open.push(proposition.clone());
                }
            }
        }
        let Some(unknown) = wanted else { return Some(true) };
        for value in VALUES {
            self.values.insert(unknown.clone(), value);
            if self.nodes > MAX_NODES || self.extend(&open)? {
                return (self.nodes <= MAX_NODES).then_some(true);
            }
        }
        self.values.remove(&unknown);
        Some(false)
    }

    /// A proposition is 1 or 0. The error is an unknown that is needed.
    fn value(&mut self, term: &Term, parameters: &[(Symbol, Term)], bound: &[i64]) -> Result<i64, Unknown> {
        let parts = term.parts();
        let mut part = |place: usize| self.value(&parts[place], parameters, bound);
        Ok(match term.form() {
            Form::Integer(value) => value.to_i64().unwrap(),
            Form::Symbol(symbol) => match parameters.iter().find(|(own, _)| own == symbol) {
                Some((_, value)) => self.value(value, &[], &[])?,
                None => self.known((symbol.clone(), None))?,
            },
            Form::Bound(depth) => *bound.iter().nth_back(*depth).unwrap(),
            Form::Entry => {
                let (Form::Symbol(sequence), index) = (parts[0].form(), part(1)?) else { unreachable!() };
                self.known((sequence.clone(), Some(index)))?
            }
            Form::Add => (0..parts.len()).map(part).sum::<Result<_, _>>()?,
            Form::Multiply => (0..parts.len()).map(part).product::<Result<_, _>>()?,
            Form::Negate => -part(0)?,
            Form::Divide | Form::Remainder => {
                let (dividend, divisor) = (part(0)?, part(1)?);
                let both = if divisor == 0 { (0, dividend) } else { dividend.div_mod_floor(&divisor) };
                if *term.form() == Form::Divide { both.0 } else { both.1 }
            }
            Form::Power => part(0)?.pow(part(1)?.to_u32().unwrap_or(0)),
            Form::If => part(0).and_then(|holds| part(if holds == 1 { 1 } else { 2 }))?,
            Form::Call(function) => {
                let argument = |(place, own): (usize, &Term)| match own.sort() {
                    Sort::Number => part(place).map(Term::from),
                    _ => Ok(own.clone()),
                };
                let arguments = parts.iter().enumerate().map(argument).collect::<Result<_, _>>()?;
                self.call(function, arguments)?
            }
            Form::Over(binder) => {
                let mut so_far = i64::from(*binder != Binder::Sum);
                for index in part(0)?..=part(1)? {
                    let value = self.value(&parts[2], parameters, &[bound, &[index]].concat())?;
                    so_far = if *binder == Binder::Sum { so_far + value } else { so_far * value };
                    if *binder == Binder::Every && value == 0 {
                        break;
                    }
                }
                so_far
            }
            Form::Compare(comparison) => i64::from(match comparison {
                Comparison::Equal => part(0)? == part(1)?,
                Comparison::Less => part(0)? < part(1)?,
                Comparison::AtMost => part(0)? <= part(1)?,
                Comparison::Greater => part(0)? > part(1)?,
                Comparison::AtLeast => part(0)? >= part(1)?,
            }),
            Form::Not => 1 - part(0)?,
            Form::And => i64::from(part(0)? == 1 && part(1)? == 1),
        })
    }

    fn known(&self, unknown: Unknown) -> Result<i64, Unknown> {
        self.values.get(&unknown).copied().ok_or(unknown)
    }

    fn call(&mut self, function: &Function, arguments: Vec<Term>) -> Result<i64, Unknown> {
        let call = (function.clone(), arguments);
        if let Some(value) = self.calls.get(&call) {
            return value.clone();
        }
        let Recipe::Plain(body) = function.recipe() else { unreachable!("a move is not a recursion") };
        let value = self.value(body, &function.values(&call.1), &[]);
        self.calls.insert(call, value.clone());
        value
    }
}
