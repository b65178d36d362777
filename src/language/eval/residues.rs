//! Remainders of values that may be too large to write out, such as `a^119315717514046`.
//!
//! Sums, products and powers are worked modulo m from the inside out. Anything else is worked exactly and then reduced.

use super::machine::{Evaluated, Machine, at};
use crate::language::arithmetic::{negative_exponent, operate};
use crate::language::builtins::{self, Role};
use crate::language::modular::Modular;
use crate::language::source::Span;
use crate::language::tree::{Expr, Operation, Operator};
use crate::language::value::Value;
use num_traits::{Signed, ToPrimitive};
use std::ops::ControlFlow;

impl Machine<'_> {
    /// An expression's value `% modulus`, which is not 0.
    pub fn remainder(&mut self, expr: &Expr, modulus: &Value) -> Evaluated {
        self.afresh(|machine| machine.residue(expr, modulus))
    }

    /// If a run starts `a * b * … % m`, that remainder and the operations after it.
    #[inline]
    pub(super) fn leading_remainder<'e>(
        &mut self,
        first: &Expr,
        rest: &'e [Operation],
    ) -> Evaluated<Option<(Value, &'e [Operation])>> {
        let Some((factors, remainder, later)) = Operation::split_at_remainder(rest) else { return Ok(None) };
        let modulus = self.number(&remainder.operand)?;
        if modulus == Value::Word(0) {
            return Err(remainder.span.error("division by zero"));
        }
        Ok(Some((self.ring_run(first, factors, &modulus)?, later)))
    }

    fn reduced(&mut self, operator: Operator, left: &Value, right: &Value, modulus: &Value, span: Span) -> Evaluated {
        if let Ok(whole) = operate(operator, left, right) {
            return self.operate(Operator::Remainder, whole, modulus.clone(), span);
        }
        let left = left.integer().map_err(at(span))?;
        let right = right.integer().map_err(at(span))?;
        // Before it is reduced, a product may be twice as long as the limit.
        let whole = match operator {
            Operator::Multiply => &*left * &*right,
            Operator::Subtract => &*left - &*right,
            _ => &*left + &*right,
        };
        self.operate(Operator::Remainder, whole.into(), modulus.clone(), span)
    }

    fn ring_run(&mut self, first: &Expr, rest: &[Operation], modulus: &Value) -> Evaluated {
        let mut value = self.residue(first, modulus)?;
        for Operation { operator, span, operand } in rest {
            let right = self.residue(operand, modulus)?;
            value = self.reduced(*operator, &value, &right, modulus, *span)?;
        }
        Ok(value)
    }

    pub(super) fn residue(&mut self, expr: &Expr, modulus: &Value) -> Evaluated {
        let congruent = match Modular::of(expr, self.definitions) {
            Modular::Ring(first, rest) => return self.ring_run(first, rest, modulus),
            Modular::Power(base, power) => self.power(base, power, modulus)?,
            Modular::If(parts) => return self.branch(parts).and_then(|chosen| self.residue(chosen, modulus)),
            Modular::Call(_, arguments, body) => {
                return self.inside(arguments, expr.span, |machine| machine.residue(body, modulus));
            }
            Modular::Fold(fold, operator) => {
                let mut total = Value::Word((operator == Operator::Multiply).into());
                let _ = self.each_case(&fold.clauses, expr.span, &mut |machine| {
                    let term = machine.residue(&fold.term, modulus)?;
                    total = machine.reduced(operator, &total, &term, modulus, expr.span)?;
                    Ok(ControlFlow::Continue(()))
                })?;
                total
            }
            Modular::Factorial(number) => self.factorial(number, modulus, expr.span)?,
            Modular::Exact => self.number(expr)?,
        };
        self.operate(Operator::Remainder, congruent, modulus.clone(), expr.span)
    }

    fn power(&mut self, base: &Expr, power: &Operation, modulus: &Value) -> Evaluated {
        let base = self.residue(base, modulus)?;
        let exponent = self.number(&power.operand)?;
        if exponent < Value::Word(0) {
            return Err(power.span.error(negative_exponent(&*exponent.integer().map_err(at(power.span))?)));
        }
        let size = modulus.integer().map_err(at(power.span))?.abs().into();
        self.apply(builtins::with_role(Role::PowerMod), &[base, exponent, size], power.span)
    }

    fn factorial(&mut self, number: &Expr, modulus: &Value, span: Span) -> Evaluated {
        let number = self.number(number)?;
        let Some(last) = number.word().and_then(|word| word.to_u64()) else {
            return self.apply(builtins::with_role(Role::Factorial), &[number], span);
        };
        let mut product = Value::Word(1);
        for factor in 2..=last {
            self.clock.step(span)?;
            product = self.reduced(Operator::Multiply, &product, &Value::Word(factor as i64), modulus, span)?;
            if product == Value::Word(0) {
                break;
            }
        }
        Ok(product)
    }
}
