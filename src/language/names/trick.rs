//! The names in a trick. A variable keeps one slot from the first line to the last, so a `let` inside a block changes
//! the variable outside it.

use super::scope::{Resolved, Scope};
use crate::language::items::Routine;

impl Scope<'_> {
    pub(super) fn trick(&mut self, routine: &mut Routine) -> Resolved {
        self.clauses(&mut routine.clauses)?;
        routine.variables[self.slots.len()..].iter().for_each(|name| self.bind(name));
        self.packets = Some(routine.packets.iter().map(|name| name.text.clone()).collect());
        self.each(routine.operands.iter_mut().map(|(expr, _)| expr))
    }
}
