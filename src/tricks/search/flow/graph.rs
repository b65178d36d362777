//! Where numbers come from and what is done with them, with no regard to the order of statements.

use super::function::Function;
use crate::language::source::Span;
use crate::language::value::Value;
use std::rc::Rc;

/// The cell of every card on the table. The variables have the next, and then come those of folds and definitions.
pub const CARDS: usize = 0;

pub fn cell_of(variable: usize) -> usize {
    variable + 1
}

/// A number, or every number in a list.
#[derive(Clone)]
pub enum Term {
    Fixed(Value),
    Cell(usize),
    Applied(Rc<Function>, Vec<Term>),
    /// Any of these.
    Mixture(Vec<Term>),
    /// Anything. All that it depends on has a demand of its own.
    Other,
}

pub enum Demand {
    /// The instruction at this place puts the term in a cell.
    Stored { cell: usize, place: usize },
    /// Its exact value matters.
    Observed,
    /// It matters only whether it equals this.
    Compared(Term),
    /// It matters only that it has a value.
    Ignored,
}

pub struct Edge {
    pub term: Term,
    pub demand: Demand,
    pub span: Span,
}

pub struct Graph {
    pub cells: usize,
    pub edges: Vec<Edge>,
}

impl Graph {
    /// Each term that is put in a cell, and the cell.
    pub fn stores(&self) -> impl Iterator<Item = (&Term, usize)> {
        self.edges.iter().filter_map(|edge| match edge.demand {
            Demand::Stored { cell, .. } => Some((&edge.term, cell)),
            _ => None,
        })
    }
}
