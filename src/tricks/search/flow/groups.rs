//! Interchangeable cards: those that a script only ever compares with each other, as the 13 ranks are in "no two
//! neighbours match". To swap two of them throughout a state, in its packets and its variables, changes no result.
//!
//! Each number that comes from a card is some function of it, known by its table. Two cards are interchangeable if every
//! table that is observed gives them one value, and every table that is stored or compared either does so too, or gives
//! each a value that nothing else can have.

use super::classes::Classes;
use super::graph::{CARDS, Demand, Graph, Term, cell_of};
use super::ranges::{Range, Ranges, union};
use crate::language::value::Value;
use crate::tricks::prepared::Prepared;
use crate::tricks::search::program::Program;
use hashbrown::HashMap;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Groups {
    /// The cards of all the groups, one group after another.
    pub members: Vec<i32>,
    /// For each member, its group. For each group, its first member.
    pub group_of: Vec<u16>,
    pub starts: Vec<usize>,
    pub carriers: Vec<Carrier>,
    /// For each place, whether no particular cards are still to be laid.
    pub holds_at: Vec<bool>,
}

/// A variable whose numbers change when cards are swapped.
pub struct Carrier {
    pub variable: usize,
    /// What it holds for each member.
    pub values: Vec<i64>,
    /// The member that each number stands for, if it stands for one alone.
    pub members: HashMap<i64, usize>,
}

#[derive(Clone, PartialEq, Eq)]
enum Origin {
    NoCard,
    /// For each card.
    Table(Vec<i64>),
    /// It depends on cards only in ways that have been observed.
    Observed,
}

struct Refinement<'a> {
    prepared: &'a Prepared<'a>,
    origins: Vec<Origin>,
    /// For each card, the first that is interchangeable with it so far.
    firsts: Vec<usize>,
}

impl Groups {
    /// None if no two cards are interchangeable.
    pub fn new(graph: &Graph, program: &Program, prepared: &Prepared, classes: &Classes) -> Option<Self> {
        let stand_in = |&card: &i64| Some(classes.stand_in(card.try_into().ok()?));
        let laid = Ranges::new(graph, prepared).cells.swap_remove(CARDS)?;
        let cards = Vec::from_iter(laid.iter().map(stand_in).collect::<Option<BTreeSet<i32>>>()?);
        let identity = Origin::Table(cards.iter().map(|&card| card.into()).collect());
        let mut refinement =
            Refinement { prepared, origins: vec![Origin::NoCard; graph.cells], firsts: vec![0; cards.len()] };
        refinement.origins[CARDS] = identity.clone();
        refinement.settle(graph);

        let others = Ranges::apart_from_cards(graph, prepared);
        let mut lays_particular = vec![false; program.instructions.len()];
        for edge in &graph.edges {
            let origin = refinement.origin(&edge.term);
            match edge.demand {
                Demand::Stored { cell: CARDS, place } => {
                    let is_copy = origin == identity || origin == Origin::NoCard;
                    lays_particular[place] |= !is_copy || others.of(&edge.term).is_none_or(|others| !others.is_empty());
                }
                Demand::Stored { cell, .. } => {
                    let is_carried = origin == refinement.origins[cell];
                    refinement.pin(&origin, &others.cells[cell].clone().filter(|_| is_carried));
                }
                Demand::Observed => refinement.pin(&origin, &None),
                Demand::Compared(ref other) => {
                    let other_origin = refinement.origin(other);
                    let both = refinement.join(origin, other_origin);
                    refinement.pin(&both, &union(others.of(&edge.term), || others.of(other)));
                }
                Demand::Ignored => {}
            }
        }
        let holds_at = program.leads_to(&|place| lays_particular[place]).into_iter().map(|lays| !lays).collect();
        Some(refinement.groups(&cards, holds_at)).filter(|groups| !groups.members.is_empty())
    }
}

impl Refinement<'_> {
    fn settle(&mut self, graph: &Graph) {
        loop {
            let known = self.origins.clone();
            for (term, cell) in graph.stores().filter(|&(_, cell)| cell != CARDS) {
                let origin = self.origin(term);
                self.origins[cell] = self.join(self.origins[cell].clone(), origin);
            }
            if self.origins == known {
                return;
            }
        }
    }

    fn origin(&mut self, term: &Term) -> Origin {
        match term {
            Term::Fixed(_) | Term::Other => Origin::NoCard,
            Term::Cell(cell) => self.origins[*cell].clone(),
            Term::Mixture(terms) => terms.iter().fold(Origin::NoCard, |all, term| {
                let origin = self.origin(term);
                self.join(all, origin)
            }),
            Term::Applied(function, arguments) => match self.origin(&arguments[0]) {
                Origin::Table(table) => {
                    let results = Vec::from_iter(table.iter().map(|&number| function.at(&[number], self.prepared)));
                    results.iter().map(|result| result.as_ref()?.word()).collect::<Option<_>>().map_or_else(
                        || {
                            self.refine(&|card| results[card].clone().map(Ok).or(Some(Err(table[card]))));
                            Origin::Observed
                        },
                        Origin::Table,
                    )
                }
                other => other,
            },
        }
    }

    fn join(&mut self, one: Origin, other: Origin) -> Origin {
        match (one, other) {
            (Origin::NoCard, only) | (only, Origin::NoCard) => only,
            (one, other) if one == other => one,
            (one, other) => {
                [one, other].iter().for_each(|origin| self.pin(origin, &None));
                Origin::Observed
            }
        }
    }

    /// No swap may change these numbers of a table, nor one that several cards share.
    fn pin(&mut self, origin: &Origin, pinned: &Range) {
        let Origin::Table(table) = origin else { return };
        let mut cards: HashMap<i64, usize> = HashMap::new();
        table.iter().for_each(|&number| *cards.entry(number).or_default() += 1);
        let is_free =
            |number: &i64| cards[number] == 1 && pinned.as_ref().is_some_and(|pinned| !pinned.contains(number));
        self.refine(&|card| (!is_free(&table[card])).then_some(Err(table[card])));
    }

    /// Parts the cards that give different answers.
    fn refine(&mut self, answer: &dyn Fn(usize) -> Option<Result<Value, i64>>) {
        let mut firsts = HashMap::new();
        for (card, first) in self.firsts.iter_mut().enumerate() {
            *first = *firsts.entry((*first, answer(card))).or_insert(card);
        }
    }

    fn groups(self, cards: &[i32], holds_at: Vec<bool>) -> Groups {
        let mut groups = Groups { holds_at, ..Groups::default() };
        // The search finds a card's member by a table.
        let mut sorted = Vec::from_iter((0..cards.len()).filter(|&card| u16::try_from(cards[card]).is_ok()));
        sorted.sort_by_key(|&card| self.firsts[card]);
        let alike = sorted.chunk_by(|&one, &next| self.firsts[one] == self.firsts[next]);
        let alike = Vec::from_iter(alike.filter(|group| group.len() > 1));
        for (number, group) in alike.iter().enumerate() {
            groups.starts.push(groups.members.len());
            groups.members.extend(group.iter().map(|&card| cards[card]));
            groups.group_of.resize(groups.members.len(), number as u16);
        }
        for variable in 0..self.prepared.types.len() {
            let Origin::Table(table) = &self.origins[cell_of(variable)] else { continue };
            let values = Vec::from_iter(alike.concat().into_iter().map(|card| table[card]));
            let changes = |member: usize| {
                let start = groups.starts[usize::from(groups.group_of[member])];
                values[start] != values[start + 1]
            };
            let members = (0..values.len()).filter(|&member| changes(member)).map(|member| (values[member], member));
            let members = HashMap::from_iter(members);
            groups.carriers.extend((!members.is_empty()).then_some(Carrier { variable, values, members }));
        }
        groups
    }
}
