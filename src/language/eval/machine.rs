//! The state of an evaluation, and the choice of a method for each kind of expression.

use super::clock::Clock;
use super::nesting::Nesting;
use crate::language::builtins::{Builtin, CallError};
use crate::language::items::Definition;
use crate::language::packets::{NoPackets, Packets};
use crate::language::register::Register;
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{Expr, Kind, Link};
use crate::language::value::Value;
use std::{fmt, mem, time::Duration};

/// The effort of a built-in function, beside that of an operator on values of the same size.
const CALL_EFFORT: usize = 16;

pub type Evaluated<T = Value> = Result<T, Diagnostic>;

/// A division that left a remainder.
pub struct Rounding {
    pub span: Span,
    pub dividend: Value,
    pub divisor: Value,
    pub quotient: Value,
}

impl fmt::Display for Rounding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [dividend, divisor, quotient] = [&self.dividend, &self.divisor, &self.quotient].map(Value::brief);
        write!(f, "the division {dividend}/{divisor} was rounded down to {quotient}")
    }
}

pub struct Machine<'a> {
    pub(super) definitions: &'a [Definition],
    /// The variables in scope, by slot.
    pub variables: Vec<Value>,
    pub(super) packets: &'a dyn Packets,
    pub(super) clock: Clock,
    /// Those that are not in use. Each is boxed so that taking one moves only a pointer.
    #[allow(clippy::vec_box)]
    pub(super) registers: Vec<Box<Register>>,
    /// Made at the first call of a recursion.
    pub(super) nesting: Option<Box<Nesting<'a>>>,
    pub(super) is_watching: bool,
    /// The first division that was rounded, if it is watching.
    pub rounding: Option<Rounding>,
}

/// Gives a place to a message.
pub(super) fn at(span: Span) -> impl Fn(String) -> Diagnostic {
    move |message| span.error(message)
}

impl<'a> Machine<'a> {
    /// `allowed` is the time for one value.
    pub fn new(definitions: &'a [Definition], variables: Vec<Value>, allowed: Duration) -> Self {
        Self {
            definitions,
            variables,
            packets: &NoPackets,
            clock: Clock::new(allowed),
            registers: Vec::new(),
            nesting: None,
            is_watching: false,
            rounding: None,
        }
    }

    /// The same, but it notes a division that is rounded, and so relies on no value that an earlier case left.
    pub fn watching(self) -> Self {
        Self { is_watching: true, ..self }
    }

    pub fn with_packets(self, packets: &'a dyn Packets) -> Self {
        Self { packets, ..self }
    }

    /// Runs one evaluation with the full limits, and leaves the variables as they were.
    pub(super) fn afresh<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        let outer = self.variables.len();
        self.clock = Clock::new(self.clock.allowed);
        let found = evaluate(self);
        self.variables.truncate(outer);
        found
    }

    pub fn value(&mut self, expr: &Expr) -> Evaluated {
        self.afresh(|machine| machine.eval(expr))
    }

    pub fn holds(&mut self, condition: &Expr) -> Evaluated<bool> {
        self.afresh(|machine| machine.truth(condition))
    }

    /// Whether one link of a chain holds.
    pub fn link_holds(&mut self, left: &Expr, link: &Link) -> Evaluated<bool> {
        self.afresh(|machine| machine.chain(left, std::slice::from_ref(link)))
    }

    pub(super) fn truth(&mut self, condition: &Expr) -> Evaluated<bool> {
        self.eval(condition)?.truth().map_err(at(condition.span))
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Evaluated {
        let value = self.eval(expr)?;
        value.number().map_err(at(expr.span))?;
        Ok(value)
    }

    pub(super) fn eval(&mut self, expr: &Expr) -> Evaluated {
        match &expr.kind {
            Kind::Unresolved(_) => Err(expr.span.error("this name is not known here")),
            Kind::Constant(value) => Ok(value.clone()),
            Kind::Variable(slot) => Ok(self.variables[*slot].clone()),
            Kind::Entry(slot, index) => self.sequence_entry(*slot, index),
            Kind::Run(first, rest) => self.in_register(|machine, register| machine.run(first, rest, register)),
            Kind::Builtin(builtin, arguments) => self.builtin(builtin, arguments, expr.span),
            Kind::Call(definition, arguments) => self.call(*definition, arguments, expr.span),
            Kind::Chain(first, links) => self.chain(first, links).map(Value::Truth),
            Kind::Not(inner) => Ok(Value::Truth(!self.truth(inner)?)),
            Kind::All(parts) => self.any_is(false, parts).map(|is_found| Value::Truth(!is_found)),
            Kind::Any(parts) => self.any_is(true, parts).map(Value::Truth),
            Kind::If(parts) => self.branch(parts).and_then(|chosen| self.eval(chosen)),
            Kind::Fold(fold) => self.fold(fold, expr.span),
            Kind::List(parts) => self.list(parts, expr.span),
            Kind::Index(parts) => self.index(&parts[0], &parts[1]),
            Kind::Slice(list, range) => self.slice(list, range),
            Kind::Member(entry, domain) => self.is_member(entry, domain).map(Value::Truth),
            Kind::Orbit(orbit) => self.orbit(orbit, expr.span),
            Kind::Packet(..) => self.whole(expr),
        }
    }

    pub(super) fn branch<'e>(&mut self, [condition, chosen, other]: &'e [Expr; 3]) -> Evaluated<&'e Expr> {
        Ok(if self.truth(condition)? { chosen } else { other })
    }

    fn any_is(&mut self, truth: bool, conditions: &[Expr]) -> Evaluated<bool> {
        for condition in conditions {
            if self.truth(condition)? == truth {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn each(&mut self, exprs: &[Expr]) -> Evaluated<Vec<Value>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    fn builtin(&mut self, builtin: &Builtin, arguments: &[Expr], span: Span) -> Evaluated {
        if let Some(value) = self.of_packet(builtin.role, arguments, span)? {
            return Ok(value);
        }
        let values = self.each(arguments)?;
        self.apply(builtin, &values, span)
    }

    pub(super) fn apply(&mut self, builtin: &Builtin, values: &[Value], span: Span) -> Evaluated {
        if let Some(value) = builtin.on_word_values(values) {
            return self.clock.spend(CALL_EFFORT, span).map(|()| value);
        }
        let value = builtin.apply(values, &|| self.clock.budget()).map_err(|error| match error {
            CallError::Input(message) => span.error(message),
            CallError::OutOfTime => span.out_of_time(),
        })?;
        let size = values.iter().chain([&value]).map(Value::weight).max().unwrap_or(1);
        self.clock.spend(CALL_EFFORT * size * size, span).map(|()| value)
    }

    /// Evaluates something with these arguments as the only variables.
    pub(super) fn inside<T>(
        &mut self,
        arguments: &[Expr],
        span: Span,
        evaluate: impl FnOnce(&mut Self) -> Evaluated<T>,
    ) -> Evaluated<T> {
        self.clock.step(span)?;
        let values = self.each(arguments)?;
        let outer = mem::replace(&mut self.variables, values);
        let found = evaluate(self);
        self.variables = outer;
        found
    }
}
