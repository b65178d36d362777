//! `deduce`: whether some clues always tell a hidden value, and the crib sheet that reads it off.

use super::outcome::{Assignment, case_words};
use super::table::{MAX_HELD, too_many_rows};
use crate::language::items::Deduction;
use crate::language::source::Diagnostic;
use crate::language::tree::{Expr, Kind};
use crate::language::value::Value;
use hashbrown::HashMap;

pub struct Crib<'a> {
    deduction: &'a Deduction,
    variables: usize,
    /// For each set of clues, the hidden value and the variables of the first case that had them.
    seen: HashMap<Box<[Value]>, Box<[Value]>>,
    weight: usize,
}

/// A case has the clues of an earlier one, but hides something else.
pub struct Clash {
    pub earlier: Vec<Value>,
    clues: Assignment,
    /// What is hidden in the earlier case and in this one.
    hidden: [Assignment; 2],
}

impl<'a> Crib<'a> {
    pub fn new(deduction: &'a Deduction, variables: usize) -> Self {
        Self { deduction, variables, seen: HashMap::new(), weight: 0 }
    }

    /// What it needs to know of each case: the clues, the hidden value, and the variables.
    pub fn columns(&self) -> Vec<Expr> {
        let Deduction { hidden, clues } = self.deduction;
        let variables = (0..self.variables).map(|slot| Expr { kind: Kind::Variable(slot), span: hidden.value.span });
        clues.iter().chain([hidden]).map(|column| column.value.clone()).chain(variables).collect()
    }

    pub fn width(&self) -> usize {
        self.deduction.clues.len() + 1 + self.variables
    }

    pub fn variables<'r>(&self, row: &'r [Value]) -> &'r [Value] {
        &row[self.deduction.clues.len() + 1..]
    }

    pub fn add(&mut self, row: &[Value]) -> Result<Option<Clash>, Diagnostic> {
        let Deduction { hidden, clues: headings } = self.deduction;
        let (clues, rest) = row.split_at(headings.len());
        let Some(earlier) = self.seen.get(clues) else {
            self.weight += row.iter().map(Value::weight).sum::<usize>();
            if self.weight > MAX_HELD {
                return Err(hidden.value.span.error(too_many_rows("crib sheet")));
            }
            self.seen.insert(clues.into(), rest.into());
            return Ok(None);
        };
        Ok((earlier[0] != rest[0]).then(|| Clash {
            earlier: earlier[1..].to_vec(),
            clues: headings.iter().map(|clue| clue.heading.clone()).zip(clues.iter().cloned()).collect(),
            hidden: [&earlier[0], &rest[0]].map(|value| vec![(hidden.heading.clone(), value.clone())]),
        }))
    }

    pub fn headings(&self) -> Vec<String> {
        self.deduction.clues.iter().chain([&self.deduction.hidden]).map(|column| column.heading.clone()).collect()
    }

    /// Each set of clues, ascending, with what it tells.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        let mut rows: Vec<(&[Value], &Value)> = self.seen.iter().map(|(clues, rest)| (&**clues, &rest[0])).collect();
        rows.sort_unstable();
        rows.into_iter().map(|(clues, hidden)| clues.iter().chain([hidden]).cloned().collect())
    }
}

impl Clash {
    pub fn words(&self, earlier: &Assignment, later: &Assignment) -> String {
        format!(
            "The performer cannot tell these two cases apart. Both have {}, but\n  {} at {}\n  {} at {}",
            case_words(&self.clues),
            case_words(&self.hidden[0]),
            case_words(earlier),
            case_words(&self.hidden[1]),
            case_words(later),
        )
    }
}
