//! Evaluation, written once for machine words and for bigints. Names are already slots, and conditions are 0 or 1.

use super::builtin::Builtin;
use super::source::Place;
use super::syntax::{Definition, Expr, Kind, Link, Operator, Relation};
use crate::sweep::Budget;
use crate::words::commas;
use num_bigint::BigInt;
use std::time::Duration;

pub const OUT_OF_TIME: &str = "gave up on this value when its time ran out";
/// The most summands, recursive steps and calls for one value.
const MAX_STEPS: u32 = 10_000_000;

pub trait Number: Clone + Ord + From<i8> {
    /// Words give up without a reason, and bigints then find the value or the reason.
    type Fault;
    /// The steps between looks at the clock.
    const PACE: u32;

    fn fault(place: Place, message: impl FnOnce() -> String) -> Self::Fault;
    fn literal(value: &BigInt, word: Option<i64>) -> Result<Self, Self::Fault>;
    fn operate(self, operator: Operator, other: Self, place: Place) -> Result<Self, Self::Fault>;
    fn apply(builtin: Builtin, arguments: &[Self], place: Place, budget: Budget) -> Result<Self, Self::Fault>;
}

pub struct Machine<'a, N> {
    definitions: &'a [Definition],
    /// The variables in scope, and above them those of each call in progress.
    pub stack: Vec<N>,
    /// The time for one value.
    allowed: Duration,
    budget: Budget,
    steps: u32,
}

/// Where a call's parameters start on the stack, and how many slots are in scope. Arguments that are waiting for a
/// call lie above these, so a new slot is found through `indices`.
#[derive(Clone, Copy)]
struct Frame<'a> {
    base: usize,
    size: usize,
    indices: &'a [usize],
}

impl<'a, N: Number> Machine<'a, N> {
    pub fn new(definitions: &'a [Definition], stack: Vec<N>, allowed: Duration) -> Self {
        Self { definitions, stack, allowed, budget: Budget::starting_now(allowed), steps: 0 }
    }

    /// The value of an expression whose variables are on the stack.
    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Result<N, N::Fault> {
        let size = self.stack.len();
        self.steps = 0;
        let value = self.compound(expr, &Frame { base: 0, size, indices: &[] });
        self.stack.truncate(size);
        value
    }

    /// Leaves are most of a tree, and need no call.
    #[inline(always)]
    fn eval(&mut self, expr: &Expr, frame: &Frame) -> Result<N, N::Fault> {
        match &expr.kind {
            Kind::Number(value, word) => N::literal(value, *word),
            Kind::Variable(slot) if *slot < frame.size => Ok(self.stack[frame.base + slot].clone()),
            _ => self.compound(expr, frame),
        }
    }

    fn holds(&mut self, expr: &Expr, frame: &Frame) -> Result<bool, N::Fault> {
        Ok(self.compound(expr, frame)? != N::from(0))
    }

    fn compound(&mut self, expr: &Expr, frame: &Frame) -> Result<N, N::Fault> {
        let truth = |holds: bool| Ok(N::from(holds.into()));
        match &expr.kind {
            Kind::Number(value, word) => N::literal(value, *word),
            Kind::Variable(slot) => {
                let at = slot.checked_sub(frame.size).map_or(frame.base + slot, |index| frame.indices[index]);
                Ok(self.stack[at].clone())
            }
            Kind::Run(first, rest) => {
                let mut value = self.eval(first, frame)?;
                for (operator, place, operand) in rest {
                    value = value.operate(*operator, self.eval(operand, frame)?, *place)?;
                }
                Ok(value)
            }
            Kind::Builtin(builtin, arguments) => {
                let base = self.push(arguments, frame)?;
                let value = N::apply(*builtin, &self.stack[base..], expr.place, self.budget);
                self.stack.truncate(base);
                value
            }
            Kind::Chain(first, links) => {
                let mut left = self.eval(first, frame)?;
                for link in links {
                    let right = self.eval(&link.right, frame)?;
                    if !self.related(left, link, right.clone(), frame)? {
                        return truth(false);
                    }
                    left = right;
                }
                truth(true)
            }
            Kind::Not(inner) => truth(!self.holds(inner, frame)?),
            Kind::All(parts) | Kind::Any(parts) => {
                let decisive = matches!(expr.kind, Kind::Any(_));
                for part in parts {
                    if self.holds(part, frame)? == decisive {
                        return truth(decisive);
                    }
                }
                truth(!decisive)
            }
            Kind::Call(definition, arguments) => {
                self.call(&self.definitions[*definition], arguments, expr.place, frame)
            }
            Kind::Sum(parts) => self.sum(parts, expr.place, frame),
            Kind::Entry(..) => {
                Err(N::fault(expr.place, || "this is a number, not a function. To multiply, write `*`".into()))
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, arguments: &[Expr], frame: &Frame) -> Result<usize, N::Fault> {
        let base = self.stack.len();
        for argument in arguments {
            let value = self.eval(argument, frame)?;
            self.stack.push(value);
        }
        Ok(base)
    }

    #[inline(always)]
    fn related(&mut self, mut left: N, link: &Link, mut right: N, frame: &Frame) -> Result<bool, N::Fault> {
        if let Some(modulus) = &link.modulus {
            let modulus = self.eval(modulus, frame)?;
            // The only multiple of 0 is 0, so a congruence modulo 0 is an equation.
            if modulus != N::from(0) {
                let difference = left.operate(Operator::Subtract, right, link.place)?;
                (left, right) = (difference.operate(Operator::Remainder, modulus, link.place)?, N::from(0));
            }
        }
        Ok(match link.relation {
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Greater => left > right,
            Relation::AtLeast => left >= right,
        })
    }

    fn step(&mut self, place: Place) -> Result<(), N::Fault> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(N::fault(place, || {
                format!("one case takes more than the limit of {} steps", commas(MAX_STEPS))
            }));
        }
        if !self.steps.is_multiple_of(N::PACE) {
            return Ok(());
        } else if self.steps == N::PACE && N::PACE > 1 {
            // One machine for words serves many cases, and only the slow ones can afford to start a clock.
            self.budget = Budget::starting_now(self.allowed);
        }
        self.budget.check().map_err(|_| N::fault(place, || OUT_OF_TIME.to_owned()))
    }

    #[inline(never)]
    fn call(
        &mut self,
        definition: &Definition,
        arguments: &[Expr],
        place: Place,
        frame: &Frame,
    ) -> Result<N, N::Fault> {
        self.step(place)?;
        let base = self.push(arguments, frame)?;
        let mut value = self.eval(&definition.body, &Frame { base, size: arguments.len(), indices: &[] })?;
        if let Some(step) = &definition.step {
            let count = std::mem::replace(&mut self.stack[base], N::from(0));
            if count < N::from(0) {
                return Err(N::fault(place, || format!("the recursion `{}` has no value below 0", definition.name)));
            }
            while self.stack[base] < count {
                self.step(place)?;
                self.stack.push(value);
                value = self.eval(step, &Frame { base, size: arguments.len() + 1, indices: &[] })?;
                self.stack.pop();
                self.stack[base] = self.stack[base].clone().operate(Operator::Add, N::from(1), place)?;
            }
        }
        self.stack.truncate(base);
        Ok(value)
    }

    #[inline(never)]
    fn sum(&mut self, [low, high, summand]: &[Expr; 3], place: Place, frame: &Frame) -> Result<N, N::Fault> {
        let (mut index, high, mut total) = (self.eval(low, frame)?, self.eval(high, frame)?, N::from(0));
        let indices = [frame.indices, &[self.stack.len()]].concat();
        while index <= high {
            self.step(place)?;
            self.stack.push(index.clone());
            total = total.operate(Operator::Add, self.eval(summand, &Frame { indices: &indices, ..*frame })?, place)?;
            self.stack.pop();
            index = index.operate(Operator::Add, N::from(1), place)?;
        }
        Ok(total)
    }
}
