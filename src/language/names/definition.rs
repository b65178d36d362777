//! Lines that start with `def`, gathered into definitions.

use super::expression::shifted;
use super::scope::{Defined, Recurring, Resolved, Role, Scope};
use crate::language::builtins;
use crate::language::items::{Body, Definition, Equation, Recursion};
use crate::language::tree::{Expr, Kind, Name, Unresolved};
use crate::language::value::Value;
use crate::words::{count, excerpt};
use std::sync::OnceLock;

const MAX_STARTS: usize = 64;

/// Where a line such as `def F(0) = 0` gives a recursion a starting value.
pub(super) fn start_of(equation: &Equation) -> Option<i64> {
    match equation.parameters.first()?.kind {
        Kind::Constant(Value::Word(start @ ..1_000_000_000)) => Some(start),
        _ => None,
    }
}

impl Defined {
    /// Adds a definition from its last line and, if it is a recursion, the lines for its starts.
    pub(super) fn add(&mut self, starts: Vec<Equation>, last: Equation) -> Resolved {
        let name = last.name.clone();
        if self.numbers.contains_key(&name.text) {
            return Err(name.span.error(format!("`{}` is already defined", excerpt(&name.text))));
        }
        let span = starts.first().unwrap_or(&last).span.to(last.span);
        let wanted = last.parameters.len();
        let mut scope = Scope::new(self);
        let body = if starts.is_empty() { Body::Plain(scope.plain(last)?) } else { scope.recursion(starts, last)? };
        let definition = Definition {
            name: name.text.to_string(),
            parameters: scope.slots[..wanted].iter().map(|(parameter, _)| parameter.to_string()).collect(),
            span,
            body,
            height: scope.height,
            constant: OnceLock::new(),
        };
        self.numbers.insert(name.text, self.definitions.len());
        self.definitions.push(definition);
        Ok(())
    }
}

impl Scope<'_> {
    fn parameters<'e>(&mut self, parameters: impl IntoIterator<Item = &'e Expr>) -> Resolved {
        for parameter in parameters {
            let Kind::Unresolved(Unresolved::Name(text)) = &parameter.kind else {
                return Err(parameter.span.error(
                    "expected the name of a variable. A recursion counts with its first parameter, and starts with a \
                     line such as `def f(0) = 1`",
                ));
            };
            self.declare(&Name { text: text.clone(), span: parameter.span }, Role::Sequence)?;
        }
        Ok(())
    }

    fn plain(&mut self, mut line: Equation) -> Resolved<Expr> {
        self.parameters(&line.parameters)?;
        let own = &line.name.text;
        if self.slot(own).is_none() && builtins::named(own).next().is_none() {
            let mut calls = Vec::new();
            line.body.visit(&mut |part| match &part.kind {
                Kind::Unresolved(Unresolved::Call(call)) if call.0.text == *own => calls.push(call.0.span),
                _ => {}
            });
            if let Some(call) = calls.first() {
                let own = excerpt(own);
                return Err(call.error(format!(
                    "to call itself, `{own}` needs a start, as in `def {own}(0) = 1` and then \
                     `def {own}(k + 1) = 2*{own}(k)`. To repeat a step until a value comes again, use `orbit`"
                )));
            }
        }
        self.expression(&mut line.body).map(|()| line.body)
    }

    fn recursion(&mut self, mut starts: Vec<Equation>, mut last: Equation) -> Resolved<Body> {
        starts.sort_by_key(start_of);
        let first = start_of(&starts[0]).unwrap_or_default();
        if starts.len() > MAX_STARTS {
            return Err(last.name.span.error(format!("the limit is {MAX_STARTS} starting values")));
        }
        for (wanted, start) in (first..).zip(&mut starts) {
            if start_of(start) != Some(wanted) {
                let gap = format!("the starts of a recursion go up by one, so this should be the line for {wanted}");
                return Err(start.parameters[0].span.error(gap));
            } else if start.parameters.len() != last.parameters.len() {
                let had = count(start.parameters.len(), "parameter");
                return Err(last.name.span.error(format!("the line for {wanted} has {had}")));
            }
            self.reserve();
            self.parameters(&start.parameters[1..])?;
            self.expression(&mut start.body)?;
            self.slots.clear();
        }
        let Some((counter, shift)) = shifted(&last.parameters[0]) else {
            return Err(last.parameters[0].span.error("expected a variable or a step such as `k + 1`"));
        };
        self.parameters([counter].into_iter().chain(&last.parameters[1..]))?;
        starts.iter().for_each(|_| self.reserve());
        let parameters = last.parameters.len();
        self.recurring = Some(Recurring { name: last.name.text, parameters, starts: starts.len() as i64, shift });
        self.expression(&mut last.body)?;
        let starts = starts.into_iter().map(|start| start.body).collect();
        Ok(Body::Recursion(Recursion { first, starts, shift, step: last.body }))
    }
}
