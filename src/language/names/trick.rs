//! The names in a trick. A variable keeps one slot from the first line to the last, so a `let` inside a block changes
//! the variable outside it. Each use of a routine reaches only its own slots and packets.

use super::scope::{Defined, Resolved, Role, Scope};
use crate::language::items::{Namespace, Trick};
use crate::language::script::{Operand, PacketRef, Purpose};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind, PacketName};
use std::mem;

impl Scope<'_> {
    pub(super) fn trick(&mut self, trick: &mut Trick) -> Resolved {
        self.clauses(&mut trick.clauses)?;
        trick.for_all.iter().try_for_each(|variable| self.declare(&variable.name, Role::Value))?;
        let mut slots = vec![("".into(), Role::Value); trick.variables.len()];
        // A user's own `length` must not change what a built-in move does.
        let no_definitions = Defined::default();
        for names in &trick.namespaces {
            let mut scope = Scope::new(if names.built_in_at.is_some() { &no_definitions } else { self.defined });
            scope.slots = mem::take(&mut slots);
            scope.namespace(names, &mut trick.operands)?;
            slots = scope.slots;
        }
        Ok(())
    }

    fn namespace(&mut self, names: &Namespace, operands: &mut [(Expr, Purpose)]) -> Resolved {
        let packet = |packet: PacketRef| match packet {
            PacketRef::Named(number) => PacketName::Named(number),
            PacketRef::Pile(Operand(number)) => PacketName::Pile(operands[number].0.clone().into()),
        };
        self.packets =
            Some(names.packets.iter().map(|(name, meaning)| (name.text.clone(), packet(*meaning))).collect());
        self.built_in_at = names.built_in_at;
        names.variables.iter().for_each(|(name, slot)| self.slots[*slot].0 = name.text.clone());
        names.operands.iter().try_for_each(|&Operand(number)| self.expression(&mut operands[number].0))?;
        names.variables.iter().for_each(|(_, slot)| self.slots[*slot].0 = "".into());
        Ok(())
    }
}

/// Moves one node of the prelude's text to a line of the user's.
pub(super) fn relocate(expr: &mut Expr, line: Span) {
    expr.span = line;
    match &mut expr.kind {
        Kind::Run(_, rest) => rest.iter_mut().for_each(|operation| operation.span = line),
        Kind::Chain(_, links) => links.iter_mut().for_each(|link| link.span = line),
        _ => {}
    }
}
