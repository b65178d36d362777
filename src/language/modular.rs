//! Which parts of an expression may be worked modulo m from the inside out. Every evaluator goes by this one reading.

use super::builtins::Role;
use super::items::{Body, Definition};
use super::tree::{Expr, Fold, Folding, Kind, Operation, Operator};
use super::value::Value;

/// The longest sum or product that is searched for a large power.
const LONGEST_RUN: usize = 8;

/// How the remainder of an expression follows from those of its parts.
pub enum Modular<'e> {
    /// A sum or product.
    Ring(&'e Expr, &'e [Operation]),
    /// The base is reduced, and the exponent is not.
    Power(&'e Expr, &'e Operation),
    /// A plain definition: its number, its arguments, which are not reduced, and its body.
    Call(usize, &'e [Expr], &'e Expr),
    If(&'e [Expr; 3]),
    /// A sum or product over a range, and its operator.
    Fold(&'e Fold, Operator),
    Factorial(&'e Expr),
    /// It is worked exactly, and then reduced. That is right for any of the others too.
    Exact,
}

impl<'e> Modular<'e> {
    pub fn of(expr: &'e Expr, definitions: &'e [Definition]) -> Self {
        let keeps_congruence =
            |next: &Operation| matches!(next.operator, Operator::Add | Operator::Subtract | Operator::Multiply);
        match &expr.kind {
            Kind::Run(first, rest) if rest.iter().all(keeps_congruence) => Self::Ring(first, rest),
            Kind::Run(base, rest) if rest[0].operator == Operator::Power => Self::Power(base, &rest[0]),
            Kind::Call(number, arguments)
                if !arguments.is_empty()
                    && let Body::Plain(body) = &definitions[*number].body =>
            {
                Self::Call(*number, arguments, body)
            }
            Kind::If(parts) => Self::If(parts),
            Kind::Fold(fold) if fold.folding == Folding::Sum => Self::Fold(fold, Operator::Add),
            Kind::Fold(fold) if fold.folding == Folding::Product => Self::Fold(fold, Operator::Multiply),
            Kind::Builtin(builtin, arguments) if builtin.role == Role::Factorial => Self::Factorial(&arguments[0]),
            _ => Self::Exact,
        }
    }
}

/// Whether a remainder of this is worth working from the inside out on words, because it has a power that may not fit one.
pub fn has_large_power(expr: &Expr, definitions: &[Definition]) -> bool {
    const LEVELS: u8 = 5;
    has_power_within(LEVELS, expr, definitions)
}

fn has_power_within(levels: u8, expr: &Expr, definitions: &[Definition]) -> bool {
    let inner = |part: &Expr| levels > 0 && has_power_within(levels - 1, part, definitions);
    match Modular::of(expr, definitions) {
        Modular::Power(_, power) => !matches!(power.operand.kind, Kind::Constant(Value::Word(..=2))),
        Modular::Ring(first, rest) => {
            rest.len() <= LONGEST_RUN && (inner(first) || rest.iter().any(|next| inner(&next.operand)))
        }
        Modular::Call(_, _, body) => inner(body),
        Modular::If(_) | Modular::Fold(..) | Modular::Factorial(_) | Modular::Exact => false,
    }
}
