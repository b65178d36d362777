//! Reads a candidate off the solver's assignment. Only what its performances reach belongs to it.

use super::graph::{Graph, Kind};
use super::sat::{Literal, Solver};
use super::solution::Solution;
use super::stacks::Place;
use super::step::Stepper;
use super::terms::Term;
use super::unknowns::{Meaning, Row, Theory, Unknown};
use crate::language::value::Value;
use hashbrown::HashSet;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Proposal {
    /// The conditions of the links that it takes.
    pub conditions: Vec<Literal>,
    values: Vec<(Unknown, Term)>,
    /// The literals that give each place of its stacks one card, and those of them that are still to be decided.
    pub cards: Vec<Literal>,
    pub undecided: Vec<Literal>,
    /// Whether it meets a choice that has more picks than the graph.
    pub is_sampled: bool,
}

impl Proposal {
    pub fn new(roots: &[Literal], graph: &Graph, theory: &Theory, solver: &Solver) -> Self {
        let mut proposal = Self::default();
        let mut seen: HashSet<Literal> = HashSet::new();
        let mut pending = roots.to_vec();
        while let Some(reached) = pending.pop() {
            let (Meaning::Reached(number), true) = (theory.meaning(reached), seen.insert(reached)) else { continue };
            let node = &graph.nodes[number as usize];
            proposal.is_sampled |= node.kind == Kind::Some;
            for link in node.links.iter().filter(|link| solver.is_true(link.condition)) {
                pending.push(link.target);
                if link.condition != Literal::TRUE && seen.insert(link.condition) {
                    proposal.conditions.push(link.condition);
                    proposal.values.extend(theory.value_of(link.condition));
                }
            }
        }
        proposal
    }

    /// The places of all its stacks.
    pub fn places(&self, stepper: &Stepper) -> Vec<Place> {
        let stacks = self.values.iter().filter_map(|(unknown, contents)| match unknown {
            &Unknown::Contents(row) => Some(places(row, contents, stepper)),
            _ => None,
        });
        stacks.flatten().collect()
    }

    pub fn solution(&self, stepper: &Stepper) -> Solution {
        let list =
            |values: Vec<Value>| Value::list(values).expect("a stack or a route is far shorter than a list may be");
        let mut sheets = vec![BTreeMap::new(); stepper.operands.prepared.trick.unknowns.len()];
        let mut settle = |row: Row, value: Value| {
            let (unknown, known) = stepper.rows.get(row.0);
            sheets[*unknown].insert(known.clone(), value);
        };
        // The moves of each route, by how many are left.
        let mut routes: BTreeMap<u32, BTreeMap<usize, Value>> = BTreeMap::new();
        for (unknown, term) in &self.values {
            match (unknown, term) {
                (&Unknown::Value(row), Term::Known(value)) => settle(row, value.clone()),
                (&Unknown::Contents(row), _) => {
                    let card = |place: Place| i64::from(stepper.operands.stacks.of(place).card_at(place)).into();
                    settle(row, list(places(row, term, stepper).map(card).collect()));
                }
                (Unknown::IsLonger(row, _), _) => _ = routes.entry(row.0).or_default(),
                (Unknown::Move(row, left), Term::Known(number)) => {
                    _ = routes.entry(row.0).or_default().insert(*left, number.clone())
                }
                _ => {}
            }
        }
        routes.into_iter().for_each(|(row, moves)| settle(Row(row), list(moves.into_values().rev().collect())));
        Solution(sheets)
    }
}

fn places(row: Row, contents: &Term, stepper: &Stepper) -> impl Iterator<Item = Place> + use<> {
    let top = stepper.tops[&(row, contents.clone())].0;
    let cards = contents.known().and_then(|cards| cards.entries().ok()).map_or(0, <[Value]>::len);
    (top..top + cards as u32).map(Place)
}
