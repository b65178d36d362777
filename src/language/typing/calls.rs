//! The type of a call. A definition is checked afresh for each mix of types that it is called with, so one serves
//! numbers and lists alike.

use super::expressions::{Typed, Typing};
use crate::language::items::Body;
use crate::language::source::Span;
use crate::language::types::Type;
use crate::words::{commas, excerpt};
use std::mem;

/// The most mixes of types that a file's definitions are checked for, beyond one each.
const MAX_INSTANCES: usize = 100_000;

impl Typing<'_> {
    pub fn call(&mut self, number: usize, arguments: Vec<Type>, span: Span) -> Typed {
        let instance = (number, arguments);
        if let Some(known) = self.instances.get(&instance) {
            return Ok(known.clone());
        } else if self.instances.len() > MAX_INSTANCES + self.definitions.len() {
            let limit = commas(MAX_INSTANCES);
            return Err(
                span.error(format!("definitions are called with more than the limit of {limit} mixes of types"))
            );
        }
        let definition = &self.definitions[number];
        if matches!(definition.body, Body::Recursion(_)) && !instance.1[0].is_within(&Type::Number) {
            return Err(span.error(format!("a recursion counts with a number, not {}", instance.1[0])));
        }
        let outer = mem::replace(&mut self.slots, instance.1.clone());
        let found = self.body(&definition.body);
        self.slots = outer;
        // The definition was right for arguments of any type, or its own check would have failed. So the call is wrong.
        let found = found.map_err(|fault| match definition.span == span {
            true => fault,
            false if fault.message.starts_with("inside `") => span.error(fault.message),
            false => span.error(format!("inside `{}`, {}", excerpt(&definition.name), fault.message)),
        })?;
        self.instances.insert(instance, found.clone());
        Ok(found)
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
        }
    }
}
