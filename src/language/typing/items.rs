//! The types in claims, tables, tricks and theorems.

use super::expressions::{Typed, Typing};
use crate::language::items::{Column, Content, Deduction, File, RowRule, Theorem, Trick};
use crate::language::script::Purpose;
use crate::language::tree::{Clause, Domain};
use crate::language::types::Type;
use crate::words::excerpt;

/// Gives whether the file needs lowering.
pub fn check(file: &File) -> Typed<bool> {
    let mut typing = Typing::new(&file.definitions);
    for (number, definition) in file.definitions.iter().enumerate() {
        typing.call(number, vec![Type::Unknown; definition.parameters.len()], definition.span)?;
    }
    file.items.iter().try_for_each(|item| {
        typing.slots.clear();
        typing.content(&item.content)
    })?;
    Ok(typing.needs_lowering)
}

impl Typing<'_> {
    pub(super) fn content(&mut self, content: &Content) -> Typed<()> {
        self.item_clauses(content.clauses())?;
        match content {
            Content::Claim(claim) => {
                self.conditions(&claim.shown)?;
                claim.deduction.iter().try_for_each(|deduction| self.deduction(deduction))
            }
            Content::Table(table) => {
                self.columns(&table.columns)?;
                match table.columns.last().filter(|_| table.rule == RowRule::Records) {
                    Some(last) => self.rational(&last.value).map(drop),
                    None => Ok(()),
                }
            }
            Content::Trick(trick) => self.trick(trick).map(drop),
            Content::Theorem(theorem) => self.theorem(theorem),
        }
    }

    /// The type of each of a trick's variables. One may be set in many places, and keeps one type throughout.
    pub fn trick(&mut self, trick: &Trick) -> Typed<Vec<Type>> {
        self.slots.clear();
        self.item_clauses(&trick.clauses)?;
        self.slots.resize(trick.spare(), Type::Number);
        self.slots.resize(trick.variables.len(), Type::Unknown);
        loop {
            let known = self.slots.clone();
            for (expr, purpose) in &trick.operands {
                let is_rearrangement = *purpose == Purpose::Rearrangement;
                self.slots[trick.spare()] = if is_rearrangement { Type::numbers() } else { Type::Number };
                let (variable, found) = match *purpose {
                    Purpose::Value(variable) => (variable, self.of(expr)?),
                    Purpose::Entries(variable) => (variable, self.member(&Domain::Entries(expr.clone()), false)?),
                    _ => {
                        self.want(expr, &purpose.wants())?;
                        continue;
                    }
                };
                self.slots[variable] = self.slots[variable].join(&found).ok_or_else(|| {
                    let name = excerpt(&trick.variables[variable].text);
                    expr.span.error(format!("`{name}` is {} elsewhere, so it cannot be {found}", self.slots[variable]))
                })?;
            }
            self.slots[trick.spare()] = Type::Number;
            if self.slots == known {
                return Ok(known);
            }
        }
    }

    fn theorem(&mut self, theorem: &Theorem) -> Typed<()> {
        let kinds = theorem.variables.iter().map(|variable| variable.is_sequence);
        self.slots.extend(kinds.map(|is_sequence| if is_sequence { Type::Sequence } else { Type::Number }));
        for (_, value) in &theorem.lets {
            let own = self.of(value)?;
            self.slots.push(own);
        }
        self.conditions(&theorem.given)?;
        self.conditions(&theorem.shown)?;
        let arguments = theorem.uses.iter().flat_map(|used| &used.arguments);
        theorem.cases.iter().chain(arguments).try_for_each(|expr| self.of(expr).map(drop))
    }

    pub fn deduction(&mut self, deduction: &Deduction) -> Typed<()> {
        self.of(&deduction.hidden.value)?;
        self.columns(&deduction.clues)
    }

    fn columns(&mut self, columns: &[Column]) -> Typed<()> {
        columns.iter().try_for_each(|column| self.of(&column.value).map(drop))
    }

    /// Adds the variables of an item's own clauses, where one number may stand for a range.
    pub fn item_clauses(&mut self, clauses: &[Clause]) -> Typed<()> {
        clauses.iter().try_for_each(|clause| self.clause(clause, true))
    }
}
