//! The type of a call. A definition is checked afresh for each mix of types that it is called with, so one serves
//! numbers and lists alike.

use super::expressions::{Typed, Typing};
use crate::language::items::{Body, Line, Pattern};
use crate::language::source::Span;
use crate::language::types::Type;
use crate::words::{commas, excerpt};
use std::mem;

/// The most mixes of types that a file's definitions are checked for, beyond one each.
const MAX_INSTANCES: usize = 100_000;

/// A definition's number, and the types of its arguments.
type Instance = (usize, Vec<Type>);

impl Typing<'_> {
    /// Brings the variables of a line into scope, and no others.
    pub fn enter(&mut self, line: &Line, arguments: &[Type]) -> Typed<()> {
        let variable = |(pattern, argument): (&Pattern, &Type)| match pattern {
            Pattern::Any => Ok(argument.clone()),
            Pattern::Equal(_) if argument.fits(&Type::Number) => Ok(Type::Number),
            Pattern::Linear { .. } if argument.is_within(&Type::Number) => Ok(Type::Number),
            _ => Err(line.value.span.error(format!("a recursion counts with a whole number, not {argument}"))),
        };
        self.slots = line.patterns.iter().zip(arguments).map(variable).collect::<Typed<_>>()?;
        Ok(())
    }

    pub fn call(&mut self, number: usize, arguments: Vec<Type>, span: Span) -> Typed {
        let instance = (number, arguments);
        if let Some(known) = self.instances.get(&instance) {
            return Ok(known.clone());
        } else if self.instances.len() + self.assumed.len() > MAX_INSTANCES + self.definitions.len() {
            let limit = commas(MAX_INSTANCES);
            return Err(
                span.error(format!("definitions are called with more than the limit of {limit} mixes of types"))
            );
        }
        if self.round > 0 {
            return self.assume(instance, span);
        } else if let Body::General(_) = self.definitions[number].body {
            return self.fixed_point(instance, span);
        }
        let found = self.check(&instance, span)?;
        self.instances.insert(instance, found.clone());
        Ok(found)
    }

    /// Assumes nothing at first of the calls that a general recursion makes, and checks them all until no type widens.
    fn fixed_point(&mut self, instance: Instance, span: Span) -> Typed {
        let found = loop {
            self.round += 1;
            let found = self.assume(instance.clone(), span);
            if !mem::take(&mut self.has_widened) || found.is_err() {
                break found;
            }
        };
        let last_round = mem::take(&mut self.round);
        let settled = self.assumed.drain().filter(|(_, (_, round))| *round == last_round && found.is_ok());
        self.instances.extend(settled.map(|(instance, (kind, _))| (instance, kind)));
        found
    }

    fn assume(&mut self, instance: Instance, span: Span) -> Typed {
        let (assumed, round) = self.assumed.entry(instance.clone()).or_insert((Type::Unknown, 0));
        let assumed = assumed.clone();
        if mem::replace(round, self.round) == self.round {
            return Ok(assumed);
        }
        let found = self.check(&instance, span)?;
        let name = excerpt(&self.definitions[instance.0].name);
        let wider =
            assumed.join(&found).ok_or_else(|| span.error(format!("`{name}` gives both {assumed} and {found}")))?;
        self.has_widened |= wider != assumed;
        self.assumed.insert(instance, (wider.clone(), self.round));
        Ok(wider)
    }

    fn check(&mut self, instance: &Instance, span: Span) -> Typed {
        let definition = &self.definitions[instance.0];
        if matches!(definition.body, Body::Recursion(_)) && !instance.1[0].is_within(&Type::Number) {
            return Err(span.error(format!("a recursion counts with a number, not {}", instance.1[0])));
        }
        let outer = mem::replace(&mut self.slots, instance.1.clone());
        let found = self.body(&definition.body);
        self.slots = outer;
        // The definition was right for arguments of any type, or its own check would have failed. So the call is wrong.
        found.map_err(|fault| match definition.span == span || definition.span.bytes().contains(&span.start()) {
            true => fault,
            false if fault.message.starts_with("inside `") => span.error(fault.message),
            false => span.error(format!("inside `{}`, {}", excerpt(&definition.name), fault.message)),
        })
    }

    fn body(&mut self, body: &Body) -> Typed {
        match body {
            Body::Plain(value) => self.of(value),
            Body::Recursion(recursion) => {
                self.slots[0] = Type::Number;
                let start =
                    recursion.starts.iter().try_fold(Type::Unknown, |known, start| self.widened(start, &known))?;
                self.settled(start, recursion.starts.len(), &recursion.step)
            }
            Body::General(lines) => {
                let arguments = self.slots.clone();
                lines.iter().try_fold(Type::Unknown, |known, line| {
                    self.enter(line, &arguments)?;
                    self.widened(&line.value, &known)
                })
            }
        }
    }
}
