//! Makes explicit the operations whose meaning depends on types, so that no evaluator needs a type to tell them apart.
//!
//! | With a fraction | Becomes |
//! |---|---|
//! | `a / b` | `a * fraction(1, b)` |
//! | `a ^ e` | A function that takes a negative exponent too |
//! | `a * b % m` | `fraction(a * b, 1) % m`, which is not worked modulo m from the inside out |
//!
//! `reverse` of a number becomes another function than `reverse` of a list.
//!
//! A definition is copied for each mix of types that it is called with. Theorems keep the originals.

use super::builtins::{self, Role};
use super::items::{Body, Content, Definition, File, Trick};
use super::script::Purpose;
use super::source::{Diagnostic, Span};
use super::tree::{Clause, Expr, Kind, Operation, Operator};
use super::types::Type;
use super::typing::Typing;
use std::{collections::HashMap, mem};

type Lowered<T = ()> = Result<T, Diagnostic>;

struct Lowering<'a> {
    originals: &'a [Definition],
    /// It knows only the originals, so an expression is typed before it is lowered.
    typing: Typing<'a>,
    copies: Vec<Definition>,
    numbers: HashMap<(usize, Vec<Type>), usize>,
}

pub fn file(file: &mut File) -> Lowered {
    let mut lowering = Lowering::new(&file.definitions);
    file.items.iter_mut().try_for_each(|item| lowering.content(&mut item.content))?;
    let copies = lowering.copies;
    file.definitions.extend(copies);
    Ok(())
}

/// An expression with no variables or definitions.
pub fn closed(expr: &mut Expr) -> Lowered {
    Lowering::new(&[]).expression(expr)
}

impl<'a> Lowering<'a> {
    fn new(originals: &'a [Definition]) -> Self {
        Self { originals, typing: Typing::new(originals), copies: Vec::new(), numbers: HashMap::new() }
    }

    fn content(&mut self, content: &mut Content) -> Lowered {
        self.typing.slots.clear();
        match content {
            Content::Claim(claim) => {
                self.clauses(&mut claim.clauses)?;
                let columns = claim.deduction.iter_mut().flat_map(|own| own.clues.iter_mut().chain([&mut own.hidden]));
                self.each(claim.shown.iter_mut().chain(columns.map(|column| &mut column.value)).collect())
            }
            Content::Table(table) => {
                self.clauses(&mut table.clauses)?;
                self.each(table.columns.iter_mut().map(|column| &mut column.value).collect())
            }
            Content::Trick(trick) => self.trick(trick),
            Content::Theorem(_) => Ok(()),
        }
    }

    fn trick(&mut self, trick: &mut Trick) -> Lowered {
        let variables = self.typing.trick(trick)?;
        self.typing.slots.clear();
        self.clauses(&mut trick.clauses)?;
        self.typing.slots = variables;
        let spare = trick.spare();
        trick.operands.iter_mut().try_for_each(|(expr, purpose)| {
            self.typing.slots[spare] = if *purpose == Purpose::Rearrangement { Type::numbers() } else { Type::Number };
            self.expression(expr)
        })
    }

    /// Their variables stay in scope.
    fn clauses(&mut self, clauses: &mut [Clause]) -> Lowered {
        for clause in clauses {
            let outer = self.typing.slots.len();
            self.typing.clause(clause, true)?;
            let variable = self.typing.slots.split_off(outer);
            self.each(clause.parts_mut())?;
            self.typing.slots.extend(variable);
        }
        Ok(())
    }

    fn each(&mut self, exprs: Vec<&mut Expr>) -> Lowered {
        exprs.into_iter().try_for_each(|expr| self.expression(expr))
    }

    fn expression(&mut self, expr: &mut Expr) -> Lowered {
        let outer = self.typing.slots.len();
        if let Kind::Fold(fold) = &mut expr.kind {
            self.clauses(&mut fold.clauses)?;
            self.expression(&mut fold.term)?;
        } else if let Kind::Orbit(_) = expr.kind {
            let member = self.typing.of(expr)?.entry().unwrap_or(Type::Unknown);
            for part in expr.parts_mut() {
                self.expression(part)?;
                self.typing.slots.push(member.clone());
            }
        } else {
            let types = expr.parts().into_iter().map(|part| self.typing.of(part)).collect::<Lowered<Vec<Type>>>()?;
            self.each(expr.parts_mut())?;
            self.operation(expr, types)?;
        }
        self.typing.slots.truncate(outer);
        Ok(())
    }

    /// One node, whose parts are lowered and have these types.
    fn operation(&mut self, expr: &mut Expr, types: Vec<Type>) -> Lowered {
        match &mut expr.kind {
            Kind::Call(number, _) => *number = self.copy(*number, types, expr.span)?,
            Kind::Builtin(builtin, arguments) if builtin.role == Role::Reverse && types[0].is_number() => {
                expr.kind = Kind::builtin(builtins::with_role(Role::ReverseDigits), mem::take(arguments), expr.span);
            }
            Kind::Run(first, rest) if let Some(place) = types.iter().position(|kind| *kind == Type::Fraction) => {
                let first = mem::replace(&mut **first, Expr::constant(0i64, expr.span));
                expr.kind = exact_run(first, mem::take(rest), place.saturating_sub(1));
            }
            _ => {}
        }
        Ok(())
    }

    /// The number of a definition's copy for these types.
    fn copy(&mut self, number: usize, arguments: Vec<Type>, span: Span) -> Lowered<usize> {
        let instance = (number, arguments);
        if let Some(&copy) = self.numbers.get(&instance) {
            return Ok(copy);
        }
        let gives = self.typing.call(number, instance.1.clone(), span)?;
        let mut copy = self.originals[number].clone();
        // It may call itself, so its number comes first.
        let place = matches!(copy.body, Body::General(_)).then(|| self.add(instance.clone(), copy.clone()));
        let outer = mem::replace(&mut self.typing.slots, instance.1.clone());
        match &mut copy.body {
            Body::Plain(body) => self.expression(body)?,
            Body::Recursion(recursion) => {
                self.typing.slots[0] = Type::Number;
                self.each(recursion.starts.iter_mut().collect())?;
                self.typing.slots.extend(vec![gives; recursion.starts.len()]);
                self.expression(&mut recursion.step)?;
            }
            Body::General(lines) => lines.iter_mut().try_for_each(|line| {
                self.typing.enter(line, &instance.1)?;
                self.expression(&mut line.value)
            })?,
        }
        self.typing.slots = outer;
        let Some(place) = place else { return Ok(self.add(instance, copy)) };
        self.copies[place - self.originals.len()] = copy;
        Ok(place)
    }

    fn add(&mut self, instance: (usize, Vec<Type>), copy: Definition) -> usize {
        let number = self.originals.len() + self.copies.len();
        self.copies.push(copy);
        self.numbers.insert(instance, number);
        number
    }
}

/// A run whose operations have a fraction on one side or the other from the one at `exact_from` on.
fn exact_run(mut first: Expr, mut rest: Vec<Operation>, exact_from: usize) -> Kind {
    let call = |role: Role, arguments: Vec<Expr>, span: Span| Expr {
        kind: Kind::Builtin(builtins::with_role(role), arguments),
        span,
    };
    if rest[0].operator == Operator::Power {
        return Kind::Builtin(builtins::with_role(Role::ExactPower), vec![first, rest.remove(0).operand]);
    }
    for division in rest[exact_from..].iter_mut().filter(|next| next.operator == Operator::Divide) {
        let one = Expr::constant(1i64, division.span);
        let divisor = mem::replace(&mut division.operand, one.clone());
        let span = divisor.span;
        division.operand = call(Role::Fraction, vec![one, divisor], span);
        division.operator = Operator::Multiply;
    }
    let factors = Operation::split_at_remainder(&rest).map(|(factors, ..)| factors.len());
    if let Some(factors) = factors.filter(|&factors| factors >= exact_from) {
        let (span, sign) = (first.span, rest[factors].span);
        let factors: Vec<Operation> = rest.drain(..factors).collect();
        let product = if factors.is_empty() { first } else { Expr { kind: Kind::Run(first.into(), factors), span } };
        first = call(Role::Fraction, vec![product, Expr::constant(1i64, sign)], span);
    }
    Kind::Run(first.into(), rest)
}
