//! Operators, relations and calls.

use super::column::{Batch, Column};
use super::kernels::{compare, operate};
use crate::arith::lanes::Lanes;
use crate::language::builtins::{self, Builtin, Role};
use crate::language::eval::MAX_STEPS;
use crate::language::items::{Body, Definition};
use crate::language::modular::{Modular, has_large_power};
use crate::language::tree::{Expr, Kind, Link, Operation, Operator};
use crate::language::value::Value;
use crate::sweep::Budget;
use std::time::Duration;

/// The cases in a full batch. A few columns of this length fit the processor's nearest cache.
pub const WIDTH: usize = 1024;
/// A batch gives up after this long, so that a counterexample early in it is not kept waiting.
const PATIENCE: Duration = Duration::from_secs(1);

/// The evaluation of one batch, which is never empty.
pub struct Batcher<'a> {
    definitions: &'a [Definition],
    pub lanes: Lanes,
    /// The steps of all the cases together, which is at least those of any one.
    pub steps: u64,
    budget: Budget,
    is_cautious: bool,
}

impl<'a> Batcher<'a> {
    pub fn new(definitions: &'a [Definition], allowed: Duration, is_cautious: bool) -> Self {
        let budget = Budget::starting_now(allowed.min(PATIENCE));
        Self { definitions, lanes: Lanes::widest(), steps: 0, budget, is_cautious }
    }

    pub(super) fn step(&mut self, steps: usize) -> Option<()> {
        let before = self.steps;
        self.steps += steps as u64;
        let is_time_to_look = before / WIDTH as u64 != self.steps / WIDTH as u64;
        (self.steps <= MAX_STEPS && (!is_time_to_look || self.budget.check().is_ok())).then_some(())
    }

    /// None if some case has no value on words, or if the expression needs more than integers.
    pub fn column(&mut self, expr: &Expr, batch: &Batch) -> Option<Column> {
        match &expr.kind {
            Kind::Constant(value) => same(value),
            Kind::Variable(slot) => batch.variables[*slot].clone(),
            Kind::Run(..) if self.is_cautious => self.narrowed(expr, batch),
            Kind::Run(first, rest) => self.run(first, rest, batch),
            Kind::Builtin(builtin, arguments) => {
                let columns = self.each(arguments, batch)?;
                self.apply(builtin, &columns, batch.cases)
            }
            Kind::Call(definition, arguments) if arguments.is_empty() => {
                same(self.definitions[*definition].constant.get()?)
            }
            Kind::Call(definition, arguments) => {
                let (body, inner) = self.call(*definition, arguments, batch)?;
                self.column(body, &inner)
            }
            Kind::Chain(first, links) => self.chain(first, links, batch),
            Kind::Not(inner) => operate(Operator::Subtract, &Column::Same(1), &self.column(inner, batch)?, self.lanes),
            Kind::All(parts) | Kind::Any(parts) => {
                let undecided = matches!(expr.kind, Kind::All(_)).into();
                self.while_undecided(undecided, parts.len(), batch, |batcher, part, open| {
                    batcher.column(&parts[part], open)
                })
            }
            Kind::If(parts) => {
                let condition = self.column(&parts[0], batch)?;
                let mut words = vec![0; batch.cases];
                for (truth, branch) in [(1, &parts[1]), (0, &parts[2])] {
                    self.set(&mut words, &condition.cases_with(truth, batch.cases), batch, |batcher, taken| {
                        batcher.column(branch, taken)
                    })?;
                }
                Some(Column::new(words, self.lanes))
            }
            Kind::Fold(fold) => self.fold(fold, batch),
            Kind::Unresolved(_)
            | Kind::Entry(..)
            | Kind::List(_)
            | Kind::Index(_)
            | Kind::Slice(..)
            | Kind::Member(..)
            | Kind::Orbit(_)
            | Kind::Packet(..) => None,
        }
    }

    fn each(&mut self, exprs: &[Expr], batch: &Batch) -> Option<Vec<Column>> {
        exprs.iter().map(|expr| self.column(expr, batch)).collect()
    }

    /// A plain definition's body, and the batch that it sees.
    pub(super) fn call(&mut self, definition: usize, arguments: &[Expr], batch: &Batch) -> Option<(&'a Expr, Batch)> {
        let Body::Plain(body) = &self.definitions[definition].body else { return None };
        self.step(batch.cases)?;
        Some((body, Batch::new(batch.cases, self.each(arguments, batch)?.into_iter().map(Some).collect())))
    }

    fn apply(&mut self, builtin: &Builtin, columns: &[Column], cases: usize) -> Option<Column> {
        let cases = if columns.iter().all(|column| matches!(column, Column::Same(_))) { 1 } else { cases };
        let arguments: Vec<_> = columns.iter().map(|column| column.words(cases)).collect();
        let mut results = vec![0; cases];
        builtin.on_columns(&arguments.iter().map(|words| &**words).collect::<Vec<&[i64]>>(), &mut results)?;
        Some(Column::new(results, self.lanes))
    }

    /// Evaluates something for some of the cases, and puts the results in their places.
    fn set(
        &mut self,
        words: &mut [i64],
        cases: &[u32],
        batch: &Batch,
        evaluate: impl FnOnce(&mut Self, &Batch) -> Option<Column>,
    ) -> Option<()> {
        if !cases.is_empty() {
            let found = evaluate(self, &batch.narrowed(cases))?;
            cases.iter().zip(&*found.words(cases.len())).for_each(|(&case, &word)| words[case as usize] = word);
        }
        Some(())
    }

    /// Tries some conditions in turn, each on the cases in which all before it gave `undecided`.
    fn while_undecided(
        &mut self,
        undecided: i64,
        conditions: usize,
        batch: &Batch,
        mut evaluate: impl FnMut(&mut Self, usize, &Batch) -> Option<Column>,
    ) -> Option<Column> {
        let mut truths = evaluate(self, 0, batch)?;
        for condition in 1..conditions {
            if truths.is_all(undecided) {
                truths = evaluate(self, condition, batch)?;
            } else {
                let open = truths.cases_with(undecided, batch.cases);
                let mut words = truths.words(batch.cases).into_owned();
                self.set(&mut words, &open, batch, |batcher, open| evaluate(batcher, condition, open))?;
                truths = Column::bounded(words, 0, 1);
            }
        }
        Some(truths)
    }

    fn chain(&mut self, first: &Expr, links: &[Link], batch: &Batch) -> Option<Column> {
        self.while_undecided(1, links.len(), batch, |batcher, place, open| {
            let link = &links[place];
            let left = place.checked_sub(1).map_or(first, |before| &links[before].right);
            let lanes = batcher.lanes;
            let Some(modulus) = &link.modulus else {
                batcher.step(usize::from(place > 0))?;
                return batcher.compared(left, link, open);
            };
            let modulus = batcher.column(modulus, open)?;
            let left = batcher.congruent(left, &modulus, open)?;
            let difference =
                operate(Operator::Subtract, &left, &batcher.congruent(&link.right, &modulus, open)?, lanes)?;
            Some(compare(
                link.relation,
                &operate(Operator::Remainder, &difference, &modulus, lanes)?,
                &Column::Same(0),
                lanes,
            ))
        })
    }

    fn compared(&mut self, left: &Expr, link: &Link, batch: &Batch) -> Option<Column> {
        if !self.is_cautious {
            return Some(compare(
                link.relation,
                &self.column(left, batch)?,
                &self.column(&link.right, batch)?,
                self.lanes,
            ));
        }
        let sides = self.wide(left, batch)?.into_iter().zip(self.wide(&link.right, batch)?);
        Some(Column::bounded(sides.map(|(left, right)| link.relation.holds(&left, &right).into()).collect(), 0, 1))
    }

    fn run(&mut self, first: &Expr, rest: &[Operation], batch: &Batch) -> Option<Column> {
        let (start, rest) = match self.leading_remainder(first, rest, batch)? {
            Some(found) => found,
            None => (self.column(first, batch)?, rest),
        };
        rest.iter().try_fold(start, |left, next| {
            operate(next.operator, &left, &self.column(&next.operand, batch)?, self.lanes)
        })
    }

    /// Whether a remainder of this is worked from the inside out.
    fn may_be_large(&self, expr: &Expr) -> bool {
        self.is_cautious || has_large_power(expr, self.definitions)
    }

    /// If a run starts `a * b * … % m` and that product may be large, its remainder and the operations after it.
    pub(super) fn leading_remainder<'e>(
        &mut self,
        first: &Expr,
        rest: &'e [Operation],
        batch: &Batch,
    ) -> Option<Option<(Column, &'e [Operation])>> {
        let Some((factors, remainder, later)) = Operation::split_at_remainder(rest) else { return Some(None) };
        if !self.may_be_large(first) && !factors.iter().any(|factor| self.may_be_large(&factor.operand)) {
            return Some(None);
        }
        let modulus = self.column(&remainder.operand, batch)?;
        Some(Some((self.ring_run(first, factors, &modulus, batch)?, later)))
    }

    /// The remainder of a sum or product.
    fn ring_run(&mut self, first: &Expr, rest: &[Operation], modulus: &Column, batch: &Batch) -> Option<Column> {
        let lanes = self.lanes;
        let reduced = |column: Column| operate(Operator::Remainder, &column, modulus, lanes);
        rest.iter().try_fold(reduced(self.congruent(first, modulus, batch)?)?, |left, next| {
            let right = self.congruent(&next.operand, modulus, batch)?;
            match operate(next.operator, &left, &right, lanes) {
                None if next.operator == Operator::Multiply => self.wide_product([&left, &right, modulus], batch.cases),
                whole => reduced(whole?),
            }
        })
    }

    /// Numbers that are congruent to an expression's values. Its powers are worked modulo `modulus`.
    fn congruent(&mut self, expr: &Expr, modulus: &Column, batch: &Batch) -> Option<Column> {
        let form = if self.may_be_large(expr) { Modular::of(expr, self.definitions) } else { Modular::Exact };
        match form {
            Modular::Power(base, power) => {
                let base = self.congruent(base, modulus, batch)?;
                let exponent = self.column(&power.operand, batch)?;
                let if_it_fits = matches!(exponent, Column::Same(..=8))
                    .then(|| operate(Operator::Power, &base, &exponent, self.lanes));
                if_it_fits.flatten().or_else(|| {
                    self.apply(builtins::with_role(Role::PowerMod), &[base, exponent, modulus.clone()], batch.cases)
                })
            }
            Modular::Ring(first, rest) => self.ring_run(first, rest, modulus, batch),
            Modular::Call(definition, arguments, _) => {
                let (body, inner) = self.call(definition, arguments, batch)?;
                self.congruent(body, modulus, &inner)
            }
            Modular::If(_) | Modular::Fold(..) | Modular::Factorial(_) | Modular::Exact => self.column(expr, batch),
        }
    }
}

fn same(value: &Value) -> Option<Column> {
    value.word().or(value.truth().ok().map(i64::from)).map(Column::Same)
}
