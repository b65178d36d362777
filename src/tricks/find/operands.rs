//! Works out a state's operands: by the ordinary evaluator where no undecided card is read, and else symbolically.

use super::reader::{Memory, Pending, Reader};
use super::sat::Literal;
use super::stacks::{Place, Stack, Stacks};
use super::state::{State, View};
use super::terms::Term;
use crate::language::script::{Operand, Reported};
use crate::language::value::Value;
use crate::tricks::evaluator::{Evaluator, NoValue};
use crate::tricks::prepared::{Prepared, Setting};

pub type Evaluated<T> = Result<T, Pending>;
/// Something that the ordinary evaluator does with a state's variables and table.
pub type Ordinary<'o, 'a, T> = dyn Fn(&mut Evaluator<'a>, &[Option<Value>], &View) -> Result<T, NoValue> + 'o;

pub struct Operands<'a> {
    pub prepared: &'a Prepared<'a>,
    /// One for each case of the `for` line.
    evaluators: Vec<Evaluator<'a>>,
    pub stacks: Stacks,
    pub memory: Memory,
}

impl<'a> Operands<'a> {
    pub fn new(prepared: &'a Prepared<'a>, settings: &'a [Setting<'a>]) -> Self {
        let evaluators = settings.iter().map(Evaluator::new).collect();
        Self { prepared, evaluators, stacks: Stacks::default(), memory: Memory::default() }
    }

    pub fn reader<'r>(&'r mut self, state: &'r State) -> Reader<'r> {
        Reader::new(self.prepared, &self.stacks, &mut self.memory, state)
    }

    /// None if it needs an undecided card.
    pub fn concrete(&mut self, state: &State, operand: Operand) -> Evaluated<Option<Value>> {
        self.if_decided(state, &[operand], &|evaluator, variables, view| {
            evaluator.value(operand, variables, view).map(|value| value.into_owned())
        })
    }

    pub fn term(&mut self, state: &State, operand: Operand) -> Evaluated<Term> {
        self.concrete(state, operand)?
            .map_or_else(|| self.reader(state).operand(operand), |value| Ok(Term::Known(value)))
    }

    pub fn value(&mut self, state: &State, operand: Operand) -> Evaluated<Value> {
        match self.term(state, operand)? {
            Term::Known(value) => Ok(value),
            term => self.reader(state).value(&term),
        }
    }

    pub fn values(&mut self, state: &State, reported: &[Reported]) -> Evaluated<Vec<Value>> {
        reported.iter().map(|each| self.value(state, each.value)).collect()
    }

    pub fn holds(&mut self, state: &State, condition: Operand) -> Evaluated<bool> {
        Ok(self.value(state, condition)? == Value::Truth(true))
    }

    /// A list whose length is known.
    pub fn list(&mut self, state: &State, operand: Operand) -> Evaluated<Term> {
        match self.term(state, operand)? {
            term @ Term::Card(..) => self.reader(state).value(&term).map(Term::Known),
            term => Ok(term),
        }
    }

    /// Lets the ordinary evaluator work with some operands. Any that need undecided cards are asked about until they
    /// have values, and it is then given one order of the stacks that fits the answers. None if no order does.
    pub fn ordinarily<T>(
        &mut self,
        state: &State,
        operands: &[Operand],
        work: &Ordinary<'_, 'a, T>,
    ) -> Evaluated<Option<T>> {
        if let Some(done) = self.if_decided(state, operands, work)? {
            return Ok(Some(done));
        }
        operands.iter().try_for_each(|&operand| self.value(state, operand).map(drop))?;
        let Some(asked) = self.orders_that_fit(state) else { return Ok(None) };
        let stack = |place: Place| {
            let unasked = self.stacks.of(place);
            asked.iter().find(|stack| stack.top == unasked.top).unwrap_or(unasked)
        };
        let mut variables = state.variables.clone();
        for (slot, term) in &state.symbolic {
            variables[*slot] = term.value(&self.memory.tables, &|place| stack(place).matched(place));
        }
        let view = View { table: &state.table, card: &|place| Some(stack(place).card_at(place)) };
        work(&mut self.evaluators[state.case], &variables, &view)
            .map(Some)
            .map_err(|error| Pending::Error(Box::new(error.into())))
    }

    fn if_decided<T>(
        &mut self,
        state: &State,
        operands: &[Operand],
        work: &Ordinary<'_, 'a, T>,
    ) -> Evaluated<Option<T>> {
        let is_read =
            |slot: &usize| operands.iter().any(|&operand| self.prepared.formula(operand).variables.contains(slot));
        if state.symbolic.iter().any(|(slot, _)| is_read(slot)) {
            return Ok(None);
        }
        match work(&mut self.evaluators[state.case], &state.variables, &View { table: &state.table, card: &|_| None }) {
            Ok(done) => Ok(Some(done)),
            Err(NoValue::Undecided) => Ok(None),
            Err(NoValue::Diagnostic(error)) => Err(Pending::Error(error)),
        }
    }

    /// The stacks that a state has asked about, each in an order that fits its answers.
    fn orders_that_fit(&self, state: &State) -> Option<Vec<Stack>> {
        let mut asked: Vec<Stack> = Vec::new();
        for &(place, cards) in &state.answers {
            let stack = self.stacks.of(place);
            let number = asked.iter().position(|known| known.top == stack.top).unwrap_or(asked.len());
            if number == asked.len() {
                asked.push(stack.unconfined());
            }
            asked[number].confine(place, cards, Literal::TRUE).ok()?;
        }
        Some(asked)
    }
}
