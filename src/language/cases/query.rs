//! What a sweep is asked.

use crate::language::eval::Machine;
use crate::language::items::Definition;
use crate::language::tree::{Clause, Expr};
use crate::language::value::Value;
use std::time::Duration;

pub const MAX_CASES: u64 = 1_000_000_000_000;

#[derive(Clone, Copy)]
pub struct Cases<'a> {
    pub definitions: &'a [Definition],
    pub clauses: &'a [Clause],
    /// A case fails if one of these is false.
    pub shown: &'a [Expr],
    /// Each case that does not fail gives a row of these.
    pub columns: &'a [Expr],
    /// Whether the sweep goes on past a case that fails.
    pub goes_on: bool,
    /// The time for one value.
    pub allowed: Duration,
}

impl<'a> Cases<'a> {
    /// Every case, with nothing to test and no rows.
    pub fn new(definitions: &'a [Definition], clauses: &'a [Clause], allowed: Duration) -> Self {
        Self { definitions, clauses, shown: &[], columns: &[], goes_on: false, allowed }
    }

    pub fn machine(&self, variables: Vec<Value>) -> Machine<'a> {
        Machine::new(self.definitions, variables, self.allowed)
    }

    /// The names of the variables, by slot.
    pub fn variables(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.clauses.iter().filter_map(Clause::variable).map(|name| &*name.text)
    }
}
