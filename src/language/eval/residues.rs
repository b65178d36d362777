//! Remainders of values that may be too large to write out, such as `a^119315717514046`.
//!
//! Sums, products and powers are worked modulo m from the inside out. Anything else is worked exactly and then reduced.

use super::machine::{Evaluated, Machine, at};
use super::operators::timed;
use crate::language::arithmetic::{MAX_BITS, negative_exponent};
use crate::language::builtins::{self, Role};
use crate::language::modular::Modular;
use crate::language::register::{Operand, Register};
use crate::language::source::Span;
use crate::language::tree::{Expr, Operation, Operator};
use crate::language::value::Value;
use num_traits::Signed;
use std::ops::ControlFlow;

/// Up to this one, a factorial is within the limit on size, and a long modulus divides it once.
const LONGEST_FACTORIAL: i64 = 20_000;

impl Machine<'_> {
    /// An expression's value `% modulus`, which is not 0.
    pub fn remainder(&mut self, expr: &Expr, modulus: &Value) -> Evaluated {
        self.afresh(|machine| machine.in_register(|machine, found| machine.residue(expr, modulus, found)))
    }

    /// The value of `a * b * … % m`.
    pub(super) fn product_remainder(
        &mut self,
        first: &Expr,
        factors: &[Operation],
        remainder: &Operation,
        found: &mut Register,
    ) -> Evaluated<()> {
        let modulus = self.number(&remainder.operand)?;
        if modulus == Value::Word(0) {
            return Err(remainder.span.error("division by zero"));
        }
        self.ring_run(first, factors, &modulus, found)
    }

    /// One operation, whose result may be twice as long as the limit, and then the remainder.
    fn reduced(
        &mut self,
        left: &mut Register,
        operator: Operator,
        right: Operand,
        modulus: &Value,
        span: Span,
    ) -> Evaluated<()> {
        if !left.operate_on_words(operator, right) {
            left.operate_beyond_limit(operator, right).map_err(at(span))?;
        }
        timed(&mut self.clock, left, Operator::Remainder, modulus.into(), span)
    }

    /// Combines the residue of an expression with one that is already found.
    fn combine(
        &mut self,
        left: &mut Register,
        operator: Operator,
        expr: &Expr,
        modulus: &Value,
        span: Span,
    ) -> Evaluated<()> {
        self.with_register(|machine, right| {
            machine.residue(expr, modulus, right)?;
            machine.reduced(left, operator, right.get(), modulus, span)
        })
    }

    fn ring_run(&mut self, first: &Expr, rest: &[Operation], modulus: &Value, found: &mut Register) -> Evaluated<()> {
        self.residue(first, modulus, found)?;
        rest.iter().try_for_each(|next| self.combine(found, next.operator, &next.operand, modulus, next.span))
    }

    pub(super) fn residue(&mut self, expr: &Expr, modulus: &Value, found: &mut Register) -> Evaluated<()> {
        match Modular::of(expr, self.definitions) {
            Modular::Ring(first, rest) => return self.ring_run(first, rest, modulus, found),
            Modular::Power(base, power) => self.power(base, power, modulus, found)?,
            Modular::If(parts) => return self.branch(parts).and_then(|chosen| self.residue(chosen, modulus, found)),
            Modular::Call(_, arguments, body) => {
                return self.inside(arguments, expr.span, |machine| machine.residue(body, modulus, found));
            }
            Modular::Fold(fold, operator) => {
                found.set(Value::Word((operator == Operator::Multiply).into()));
                let _ = self.each_case(&fold.clauses, expr.span, &mut |machine| {
                    machine.combine(found, operator, &fold.term, modulus, expr.span).map(ControlFlow::Continue)
                })?;
            }
            Modular::Factorial(number) => self.factorial(number, modulus, expr.span, found)?,
            Modular::Exact => {
                self.load(expr, found)?;
                found.get().number().map_err(at(expr.span))?;
            }
        }
        timed(&mut self.clock, found, Operator::Remainder, modulus.into(), expr.span)
    }

    fn power(&mut self, base: &Expr, power: &Operation, modulus: &Value, found: &mut Register) -> Evaluated<()> {
        self.residue(base, modulus, found)?;
        let exponent = self.number(&power.operand)?;
        if exponent < Value::Word(0) {
            return Err(power.span.error(negative_exponent(&*exponent.integer().map_err(at(power.span))?)));
        }
        let size = modulus.integer().map_err(at(power.span))?;
        // A power that is not much longer than the modulus is sooner written out and divided once.
        if let (Operand::Word(base), &Value::Word(times)) = (found.get(), &exponent)
            && (times as u64).saturating_mul(base.unsigned_abs().max(1).ilog2() as u64 + 1)
                <= (16 * size.bits()).min(MAX_BITS)
        {
            return timed(&mut self.clock, found, Operator::Power, Operand::Word(times), power.span);
        }
        let arguments = [found.take(), exponent, size.abs().into()];
        self.apply(builtins::with_role(Role::PowerMod), &arguments, power.span).map(|power| found.set(power))
    }

    fn factorial(&mut self, number: &Expr, modulus: &Value, span: Span, found: &mut Register) -> Evaluated<()> {
        let number = self.number(number)?;
        let is_worth_reducing = |&last: &i64| last > LONGEST_FACTORIAL || (last >= 0 && modulus.word().is_some());
        let Some(last) = number.word().filter(is_worth_reducing) else {
            return self.apply(builtins::with_role(Role::Factorial), &[number], span).map(|whole| found.set(whole));
        };
        found.set(Value::Word(1));
        for factor in 2..=last {
            self.clock.step(span)?;
            self.reduced(found, Operator::Multiply, Operand::Word(factor), modulus, span)?;
            if matches!(found.get(), Operand::Word(0)) {
                break;
            }
        }
        Ok(())
    }
}
