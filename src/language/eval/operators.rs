//! Operators and relations, worked in registers.

use super::clock::Clock;
use super::machine::{Evaluated, Machine, Rounding, at};
use crate::language::arithmetic::operate;
use crate::language::register::{Operand, Register};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind, Link, Operation, Operator, Relation};
use crate::language::value::Value;
use std::{cmp::Ordering, mem};

#[inline(always)]
pub(super) fn timed(
    clock: &mut Clock,
    left: &mut Register,
    operator: Operator,
    right: Operand,
    span: Span,
) -> Evaluated<()> {
    if left.operate_on_words(operator, right) {
        return Ok(());
    }
    let size = left.get().weight().max(right.weight());
    left.operate(operator, right).map_err(at(span))?;
    clock.spend(left.get().weight().max(size).saturating_pow(2), span)
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn with_register<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Register) -> Evaluated<T>,
    ) -> Evaluated<T> {
        let mut register = self.registers.pop().unwrap_or_default();
        let found = work(self, &mut register)?;
        self.registers.push(register);
        Ok(found)
    }

    /// The value that some work leaves in a register.
    #[inline(always)]
    pub(super) fn in_register(&mut self, work: impl FnOnce(&mut Self, &mut Register) -> Evaluated<()>) -> Evaluated {
        self.with_register(|machine, register| work(machine, register).map(|()| register.take()))
    }

    /// Also spares the commonest operands a call of `eval`, which has a large frame.
    #[inline(always)]
    pub(super) fn load(&mut self, expr: &Expr, register: &mut Register) -> Evaluated<()> {
        match &expr.kind {
            Kind::Constant(value) => register.load(value.into()),
            Kind::Variable(slot) => register.load((&self.variables[*slot]).into()),
            Kind::Run(first, rest) => self.run(first, rest, register)?,
            _ => register.set(self.eval(expr)?),
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn run(&mut self, first: &Expr, mut rest: &[Operation], left: &mut Register) -> Evaluated<()> {
        if let Some((factors, remainder, later)) = Operation::split_at_remainder(rest) {
            self.product_remainder(first, factors, remainder, left)?;
            rest = later;
        } else {
            self.load(first, left)?;
        }
        for Operation { operator, span, operand } in rest {
            let is_watched = self.is_watching && *operator == Operator::Divide;
            match &operand.kind {
                Kind::Constant(right) if !is_watched => timed(&mut self.clock, left, *operator, right.into(), *span)?,
                Kind::Variable(slot) if !is_watched => {
                    timed(&mut self.clock, left, *operator, (&self.variables[*slot]).into(), *span)?;
                }
                _ => self.with_register(|machine, right| {
                    machine.load(operand, right)?;
                    if is_watched && machine.rounding.is_none() {
                        machine.watch(&left.get().value(), &right.get().value(), *span)?;
                    }
                    timed(&mut machine.clock, left, *operator, right.get(), *span)
                })?,
            }
        }
        Ok(())
    }

    #[cold]
    fn watch(&mut self, dividend: &Value, divisor: &Value, span: Span) -> Evaluated<()> {
        if operate(Operator::Remainder, dividend, divisor).map_err(at(span))? != Value::Word(0) {
            let quotient = operate(Operator::Divide, dividend, divisor).map_err(at(span))?;
            self.rounding = Some(Rounding { span, dividend: dividend.clone(), divisor: divisor.clone(), quotient });
        }
        Ok(())
    }

    pub(super) fn chain(&mut self, first: &Expr, links: &[Link]) -> Evaluated<bool> {
        self.with_register(|machine, left| {
            machine.with_register(|machine, right| machine.links(first, links, left, right))
        })
    }

    fn links(&mut self, first: &Expr, links: &[Link], left: &mut Register, right: &mut Register) -> Evaluated<bool> {
        let mut before = first;
        // Whether `right` holds the value of `before`, and not only its remainder.
        let mut is_known = false;
        for link in links {
            let modulus = link.modulus.as_ref().map(|modulus| self.number(modulus)).transpose()?;
            // The only multiple of 0 is 0, so a congruence modulo 0 is an equation.
            if let Some(modulus) = modulus.filter(|modulus| *modulus != Value::Word(0)) {
                self.residue(before, &modulus, left)?;
                self.residue(&link.right, &modulus, right)?;
                is_known = false;
            } else {
                if mem::replace(&mut is_known, true) {
                    mem::swap(left, right)
                } else {
                    self.load(before, left)?
                }
                self.load(&link.right, right)?;
            }
            let (left, right) = (left.get(), right.get());
            if !matches!(link.relation, Relation::Equal | Relation::Unequal) {
                left.number().and_then(|()| right.number()).map_err(at(link.span))?;
            }
            self.clock.spend(left.weight(), link.span)?;
            if !link.relation.holds(&left.compare(right), &Ordering::Equal) {
                return Ok(false);
            }
            before = &link.right;
        }
        Ok(true)
    }
}
