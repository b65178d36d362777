//! The numbers that each cell can hold, where they are few. A range may have numbers that never come.

use super::graph::{CARDS, Graph, Term};
use crate::language::value::Value;
use crate::tricks::prepared::Prepared;
use crate::tricks::table::MAX_CARDS;
use std::collections::BTreeSet;

/// A cell that still grows after this many passes is taken to hold anything.
const PASSES_BEFORE_WIDENING: usize = 5;

/// None for anything.
pub type Range = Option<BTreeSet<i64>>;

#[derive(Clone)]
pub struct Ranges<'a> {
    prepared: &'a Prepared<'a>,
    pub cells: Vec<Range>,
}

impl<'a> Ranges<'a> {
    pub fn new(graph: &Graph, prepared: &'a Prepared<'a>) -> Self {
        Self::grown(graph, prepared, None)
    }

    /// Only the numbers that do not come from a card.
    pub fn apart_from_cards(graph: &Graph, prepared: &'a Prepared<'a>) -> Self {
        Self::grown(graph, prepared, Some(CARDS))
    }

    fn grown(graph: &Graph, prepared: &'a Prepared<'a>, left_empty: Option<usize>) -> Self {
        let mut ranges = Self { prepared, cells: vec![Some(BTreeSet::new()); graph.cells] };
        for pass in 0.. {
            let mut has_grown = false;
            for (term, cell) in graph.stores().filter(|&(_, cell)| Some(cell) != left_empty) {
                let wider = union(ranges.cells[cell].clone(), || ranges.of(term));
                if wider != ranges.cells[cell] {
                    ranges.cells[cell] = wider.filter(|_| pass < PASSES_BEFORE_WIDENING);
                    has_grown = true;
                }
            }
            if !has_grown {
                break;
            }
        }
        ranges
    }

    pub fn of(&self, term: &Term) -> Range {
        match term {
            Term::Fixed(value) => {
                let mut numbers = BTreeSet::new();
                add_numbers(value, &mut numbers).map(|()| numbers)
            }
            Term::Cell(cell) => self.cells[*cell].clone(),
            Term::Applied(function, arguments) => {
                let [argument] = &arguments[..] else { return None };
                self.of(argument)?.iter().map(|&number| function.at(&[number], self.prepared)?.word()).collect()
            }
            Term::Mixture(terms) => {
                terms.iter().try_fold(BTreeSet::new(), |all, term| union(Some(all), || self.of(term)))
            }
            Term::Other => None,
        }
    }
}

pub fn union(one: Range, other: impl FnOnce() -> Range) -> Range {
    let mut both = one?;
    both.append(&mut other()?);
    (both.len() <= MAX_CARDS).then_some(both)
}

fn add_numbers(value: &Value, numbers: &mut BTreeSet<i64>) -> Option<()> {
    match value.entries() {
        Ok(entries) => entries.iter().try_for_each(|entry| add_numbers(entry, numbers)),
        Err(_) => {
            numbers.insert(value.word()?);
            (numbers.len() <= MAX_CARDS).then_some(())
        }
    }
}
