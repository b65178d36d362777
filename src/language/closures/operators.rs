//! Operators and relations.

use super::code::Code;
use super::compiler::{Compiled, Compiler, until};
use crate::arith::word;
use crate::language::arithmetic::on_words;
use crate::language::modular::{Modular, has_large_power};
use crate::language::tree::{Expr, Link, Operation, Operator, Relation};
use crate::language::types::Type;

/// The longest run that is compiled to nested nodes, each of which takes a frame of the stack.
const MAX_NESTED: usize = 8;

#[inline(always)]
fn binary(left: Code, right: Code, combine: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static) -> Code {
    match (left, right) {
        (Code::Constant(left), Code::Constant(right)) if let Some(word) = combine(left, right) => Code::Constant(word),
        (Code::Register(left), Code::Constant(right)) => {
            Code::node(move |words, _| combine(words.registers[left], right))
        }
        (left, Code::Constant(right)) => Code::node(move |words, packets| combine(left.word(words, packets)?, right)),
        (left, right) => {
            Code::node(move |words, packets| combine(left.word(words, packets)?, right.word(words, packets)?))
        }
    }
}

fn operation(operator: Operator, left: Code, right: Code) -> Code {
    match (operator, &right) {
        (Operator::Add, _) => binary(left, right, i64::checked_add),
        (Operator::Subtract, _) => binary(left, right, i64::checked_sub),
        (Operator::Multiply, _) => binary(left, right, i64::checked_mul),
        (Operator::Divide, Code::Constant(2)) => binary(left, right, |left, _| Some(left >> 1)),
        (Operator::Remainder, Code::Constant(2)) => binary(left, right, |left, _| Some(left & 1)),
        (Operator::Power, Code::Constant(2)) => binary(left, right, |left, _| left.checked_mul(left)),
        (Operator::Divide, _) => binary(left, right, |left, right| on_words(Operator::Divide, left, right)),
        (Operator::Remainder, _) => binary(left, right, |left, right| on_words(Operator::Remainder, left, right)),
        (Operator::Power, _) => binary(left, right, |left, right| on_words(Operator::Power, left, right)),
    }
}

fn comparison(relation: Relation, left: Code, right: Code) -> Code {
    match relation {
        Relation::Equal => binary(left, right, |left, right| Some((left == right).into())),
        Relation::Unequal => binary(left, right, |left, right| Some((left != right).into())),
        _ => binary(left, right, move |left, right| Some(relation.holds(&left, &right).into())),
    }
}

/// `a op b` modulo the value of a register, for a and b that are already reduced.
fn reduced(operator: Operator, left: Code, right: Code, modulus: usize) -> Code {
    Code::node(move |words, packets| {
        let left = left.word(words, packets)?;
        let right = right.word(words, packets)?;
        let modulus = words.registers[modulus];
        if operator == Operator::Power {
            return Some(word::power_mod(left as u64, right.try_into().ok()?, modulus as u64) as i64);
        }
        let wide_product = || (i128::from(left) * i128::from(right) % i128::from(modulus)) as i64;
        let whole = on_words(operator, left, right).or_else(|| (operator == Operator::Multiply).then(wide_product))?;
        Some(whole.rem_euclid(modulus))
    })
}

/// Runs `inner` with a positive modulus in a register.
fn with_modulus(modulus: Code, register: usize, inner: Code) -> Code {
    Code::node(move |words, packets| {
        words.registers[register] = modulus.word(words, packets).filter(|&modulus| modulus > 0)?;
        inner.word(words, packets)
    })
}

impl Compiler<'_> {
    pub(super) fn run(&mut self, first: &Expr, rest: &[Operation]) -> Option<Compiled> {
        let (start, rest) = match Operation::split_at_remainder(rest) {
            Some((factors, remainder, later))
                if factors.len() <= MAX_NESTED
                    && (self.has_large_power(first)
                        || factors.iter().any(|next| self.has_large_power(&next.operand))) =>
            {
                let register = self.register();
                let residue = self.ring_run(first, factors, register)?;
                (Compiled::number(with_modulus(self.number(&remainder.operand)?, register, residue)), later)
            }
            _ => (self.expression(first)?, rest),
        };
        if start.kind != Type::Number {
            return self.joined(start, rest);
        }
        let operands = rest.iter().map(|next| Some((next.operator, self.number(&next.operand)?)));
        let operands: Vec<(Operator, Code)> = operands.collect::<Option<_>>()?;
        Some(Compiled::number(if operands.len() <= MAX_NESTED {
            operands.into_iter().fold(start.code, |left, (operator, right)| operation(operator, left, right))
        } else {
            Code::node(move |words, packets| {
                let first = start.code.word(words, packets)?;
                operands
                    .iter()
                    .try_fold(first, |left, (operator, right)| on_words(*operator, left, right.word(words, packets)?))
            })
        }))
    }

    fn has_large_power(&self, expr: &Expr) -> bool {
        has_large_power(expr, self.definitions)
    }

    fn ring_run(&mut self, first: &Expr, rest: &[Operation], modulus: usize) -> Option<Code> {
        let first = self.residue(first, modulus)?;
        rest.iter().try_fold(first, |left, next| {
            Some(reduced(next.operator, left, self.residue(&next.operand, modulus)?, modulus))
        })
    }

    /// The remainder of an expression by the value of a register.
    fn residue(&mut self, expr: &Expr, modulus: usize) -> Option<Code> {
        let form = if self.has_large_power(expr) { Modular::of(expr, self.definitions) } else { Modular::Exact };
        match form {
            Modular::Power(base, power) => {
                Some(reduced(Operator::Power, self.residue(base, modulus)?, self.number(&power.operand)?, modulus))
            }
            Modular::Ring(first, rest) => self.ring_run(first, rest, modulus),
            Modular::Call(_, arguments, body) => {
                Some(self.inside(arguments, |compiler| compiler.residue(body, modulus).map(Compiled::number))?.code)
            }
            Modular::If(_) | Modular::Fold(..) | Modular::Factorial(_) | Modular::Exact => {
                Some(operation(Operator::Remainder, self.number(expr)?, Code::Register(modulus)))
            }
        }
    }

    pub(super) fn chain(&mut self, first: &Expr, links: &[Link]) -> Option<Code> {
        let mut tests = Vec::new();
        let mut left = first;
        // Where the link before left the value of `left`.
        let mut known: Option<Compiled> = None;
        for (place, link) in links.iter().enumerate() {
            if let Some(modulus) = &link.modulus {
                known = None;
                tests.push(self.congruence(left, link, modulus)?);
            } else {
                let left = known.take().or_else(|| self.expression(left))?;
                let mut right = self.expression(&link.right)?;
                if place + 1 < links.len() {
                    let register = self.register();
                    known = Some(Compiled { code: Code::Register(register), kind: right.kind.clone() });
                    right.code = stored(right.code, register);
                }
                tests.push(compared(link.relation, left, right)?);
            }
            left = &link.right;
        }
        Some(until(0, tests))
    }

    fn congruence(&mut self, left: &Expr, link: &Link, modulus: &Expr) -> Option<Code> {
        let modulus = self.number(modulus)?;
        if self.has_large_power(left) || self.has_large_power(&link.right) {
            let register = self.register();
            let test = comparison(link.relation, self.residue(left, register)?, self.residue(&link.right, register)?);
            return Some(with_modulus(modulus, register, test));
        }
        let difference = operation(Operator::Subtract, self.number(left)?, self.number(&link.right)?);
        Some(comparison(link.relation, operation(Operator::Remainder, difference, modulus), Code::Constant(0)))
    }
}

fn stored(code: Code, register: usize) -> Code {
    Code::node(move |words, packets| code.word(words, packets).inspect(|&word| words.registers[register] = word))
}

fn compared(relation: Relation, left: Compiled, right: Compiled) -> Option<Code> {
    let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
    match left.kind.join(&right.kind)? {
        Type::Number => Some(comparison(relation, left.code, right.code)),
        Type::Condition if is_equality => Some(comparison(relation, left.code, right.code)),
        kind if is_equality && kind.depth() == 1 => Some(Code::node(move |words, packets| {
            let left = left.code.word(words, packets)?;
            let right = right.code.word(words, packets)?;
            Some(relation.holds(&words.lists.get(left), &words.lists.get(right)).into())
        })),
        _ => None,
    }
}
