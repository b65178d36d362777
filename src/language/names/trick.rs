//! The names in a trick. A variable keeps one slot from the first line to the last, so a `let` inside a block changes
//! the variable outside it.

use super::scope::{Resolved, Scope};
use crate::language::items::Trick;

impl Scope<'_> {
    pub(super) fn trick(&mut self, trick: &mut Trick) -> Resolved {
        self.clauses(&mut trick.clauses)?;
        trick.variables[self.slots.len()..].iter().for_each(|name| self.bind(name));
        self.packets = Some(trick.packets.iter().map(|name| name.text.clone()).collect());
        self.each(trick.operands.iter_mut().map(|(expr, _)| expr))
    }
}
