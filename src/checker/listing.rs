//! The rows that an item shows. A long table is not held in memory: only its two ends are.

use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::tricks::notation::Notation;
use crate::words::commas;
use std::collections::VecDeque;

/// The rows that are kept from each end of a long table.
const AT_EACH_END: usize = 500;
/// The most that the rows at one end may weigh, however few they are.
const WEIGHT_AT_EACH_END: usize = 1_000_000;

/// The most that a tally or a crib sheet may weigh. Unlike a list, it must be held until the end.
pub const MAX_HELD: usize = 60_000_000;

pub fn too_many_rows(span: Span, table: &str) -> Diagnostic {
    span.error(format!("this {table} has too many different rows; the limit is {} numbers in memory", commas(MAX_HELD)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListingKind {
    List,
    /// The last column counts the cases that gave the others.
    Tally,
    Records,
    /// The last column is what the others let the performer deduce.
    Crib,
    /// The variables of each case that fails.
    Failures,
    /// A value for each `find` of a trick, with which it holds.
    Solutions,
    /// The rows of a `find` with `knowing`. People read them in its instructions.
    Found,
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub kind: ListingKind,
    pub columns: Vec<String>,
    /// How the first columns are written for people. The rest are plain.
    pub notations: Vec<Notation>,
    /// How many rows there are.
    pub total: u64,
    head: Vec<Vec<Value>>,
    tail: VecDeque<Vec<Value>>,
    head_weight: usize,
    tail_weight: usize,
    /// The head takes every row until it weighs this much, and after that only enough to be an end.
    room: usize,
}

fn weight(row: &[Value]) -> usize {
    row.iter().map(Value::weight).sum()
}

impl Listing {
    /// `room` is the weight up to which every row is kept.
    pub fn new(kind: ListingKind, columns: Vec<String>, room: usize) -> Self {
        Self {
            kind,
            columns,
            notations: Vec::new(),
            total: 0,
            head: Vec::new(),
            tail: VecDeque::new(),
            head_weight: 0,
            tail_weight: 0,
            room,
        }
    }

    /// Adds rows that lie one after another.
    pub fn extend(&mut self, cells: &[Value]) {
        let mut rows = cells.chunks(self.columns.len().max(1));
        self.total += rows.len() as u64;
        while self.tail.is_empty()
            && (self.head_weight < self.room
                || (self.head.len() < AT_EACH_END && self.head_weight < WEIGHT_AT_EACH_END))
            && let Some(row) = rows.next()
        {
            self.head_weight += weight(row);
            self.head.push(row.to_vec());
        }
        let passed_over = rows.len().saturating_sub(AT_EACH_END);
        for row in rows.skip(passed_over) {
            self.tail_weight += weight(row);
            self.tail.push_back(row.to_vec());
            while self.tail.len() > AT_EACH_END || (self.tail.len() > 1 && self.tail_weight > WEIGHT_AT_EACH_END) {
                self.tail_weight -= self.tail.pop_front().map_or(0, |oldest| weight(&oldest));
            }
        }
    }

    /// A cell for people, with cards by their names.
    pub fn words(&self, column: usize, value: &Value) -> String {
        self.notations.get(column).unwrap_or(&Notation::Plain).write(value)
    }

    pub fn is_whole(&self) -> bool {
        (self.head.len() + self.tail.len()) as u64 == self.total
    }

    /// None if the rows were too many to keep.
    pub fn rows(&self) -> Option<impl Iterator<Item = &Vec<Value>>> {
        self.is_whole().then(|| self.head.iter().chain(&self.tail))
    }

    /// Every row if there are at most twice `count`, and otherwise up to `count` from each end. The number between
    /// them is how many are left out.
    pub fn ends(&self, count: usize) -> (Vec<&[Value]>, u64, Vec<&[Value]>) {
        let kept: Vec<&[Value]> = self.head.iter().chain(&self.tail).map(Vec::as_slice).collect();
        if self.is_whole() && kept.len() <= count.saturating_mul(2) {
            return (kept, 0, Vec::new());
        }
        let [first, last] =
            [self.head.len(), self.tail.len()].map(|end| if self.is_whole() { count } else { count.min(end) });
        (kept[..first].to_vec(), self.total - (first + last) as u64, kept[kept.len() - last..].to_vec())
    }
}
