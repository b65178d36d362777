//! A claim's `deduce`: feeds the rows of its sweep to a crib sheet, and stops at clues that fit two values.

use super::listing::{MAX_HELD, too_many_rows};
use crate::language::assignment::Assignment;
use crate::language::crib::{Crib, Sighting};
use crate::language::items::Deduction;
use crate::language::source::Diagnostic;
use crate::language::tree::{Expr, Kind};
use crate::language::value::Value;

pub struct Deducer<'a> {
    deduction: &'a Deduction,
    /// The names of the claim's variables.
    names: &'a [String],
    /// A witness is the variables of a case.
    pub crib: Crib<Box<[Value]>>,
    weight: usize,
}

/// A case has the clues of an earlier one, but hides something else.
pub struct Clash {
    pub earlier: Assignment,
    pub clues: Assignment,
    /// What is hidden in the earlier case and in this one.
    pub hidden: [Assignment; 2],
}

impl<'a> Deducer<'a> {
    pub fn new(deduction: &'a Deduction, names: &'a [String]) -> Self {
        Self { deduction, names, crib: Crib::default(), weight: 0 }
    }

    /// The row that it needs for each case: the clues, the hidden value, and the variables.
    pub fn columns(&self) -> Vec<Expr> {
        let Deduction { hidden, clues } = self.deduction;
        let variables = (0..self.names.len()).map(|slot| Expr { kind: Kind::Variable(slot), span: hidden.value.span });
        clues.iter().chain([hidden]).map(|column| column.value.clone()).chain(variables).collect()
    }

    pub fn width(&self) -> usize {
        self.deduction.clues.len() + 1 + self.names.len()
    }

    pub fn variables<'r>(&self, row: &'r [Value]) -> &'r [Value] {
        &row[self.deduction.clues.len() + 1..]
    }

    pub fn add(&mut self, row: &[Value]) -> Result<Option<Clash>, Diagnostic> {
        let Deduction { hidden, clues: headings } = self.deduction;
        let (clues, value, variables) = (&row[..headings.len()], &row[headings.len()], self.variables(row));
        match self.crib.add(clues, value, || variables.into()) {
            Sighting::Repeated => Ok(None),
            Sighting::New => {
                self.weight += row.iter().map(Value::weight).sum::<usize>();
                if self.weight > MAX_HELD { Err(too_many_rows(hidden.value.span, "crib sheet")) } else { Ok(None) }
            }
            Sighting::Clash(other, earlier) => Ok(Some(Clash {
                earlier: self.names.iter().cloned().zip(earlier.iter().cloned()).collect(),
                clues: headings.iter().map(|clue| clue.heading.clone()).zip(clues.iter().cloned()).collect(),
                hidden: [other, value].map(|value| vec![(hidden.heading.clone(), value.clone())]),
            })),
        }
    }

    pub fn headings(&self) -> Vec<String> {
        self.deduction.clues.iter().chain([&self.deduction.hidden]).map(|column| column.heading.clone()).collect()
    }
}
