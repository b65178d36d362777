//! Cards that a script cannot tell apart. If it only ever asks whether a card is red, the search lays one red card in
//! place of all 26, and the 52! orders of a real deck are no harder than those of two kinds of card.
//!
//! Each cell gets a partition of the numbers, such that to change one for another of its class changes no result. It is
//! found by following each demand back to the cards, through the table of each function on the way.

use super::function::Function;
use super::graph::{CARDS, Demand, Edge, Graph, Term};
use super::ranges::{Range, Ranges};
use crate::language::source::Span;
use crate::language::value::Value;
use crate::tricks::prepared::Prepared;
use crate::tricks::search::coverage::mark;
use crate::tricks::search::program::Program;
use hashbrown::HashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

/// Numbers, each with the least of its class. Any other number is in a class of its own.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Classes(BTreeMap<i64, i64>);

/// None while nothing is asked.
type Asked = Option<Classes>;

impl Classes {
    /// With `are_joint`, questions about several cards are tabulated too.
    pub fn new(
        graph: &Graph,
        program: &Program,
        prepared: &Prepared,
        given: &[Option<Value>],
        are_joint: bool,
    ) -> Self {
        let ranges = Ranges::new(graph, prepared);
        if !are_joint {
            return Questions::new(ranges, prepared).classes(&graph.edges, &|_| true);
        }
        let joint = Graph::new(program, prepared, given, Some(&ranges));
        let mut joint_ranges = Ranges::new(&joint, prepared);
        // The plain graph knows more of what the cards can be.
        joint_ranges.cells[CARDS].clone_from(&ranges.cells[CARDS]);
        Questions::new(joint_ranges, prepared).classes(&joint.edges, &|_| true)
    }

    /// The question that alone parts the cards into the most classes, and their number.
    pub fn finest_question(graph: &Graph, prepared: &Prepared) -> Option<(Span, usize)> {
        const MOST_TRIED: usize = 200;
        let questions = Questions::new(Ranges::new(graph, prepared), prepared);
        let is_question = |edge: &&Edge| matches!(edge.demand, Demand::Observed | Demand::Compared(_));
        let count = |question: &Edge| {
            let is_counted = |edge: &Edge| std::ptr::eq(edge, question) || matches!(edge.demand, Demand::Stored { .. });
            let classes = questions.clone().classes(&graph.edges, &is_counted);
            (question.span, BTreeSet::from_iter(questions.cards.iter().map(|&card| classes.least(card))).len())
        };
        let counts = Vec::from_iter(graph.edges.iter().filter(is_question).take(MOST_TRIED).map(count));
        counts.into_iter().rev().max_by_key(|&(_, classes)| classes).filter(|&(_, classes)| classes > 1)
    }

    /// Numbers are of one class if they give one answer. One that gives none keeps to itself.
    fn by<T: Hash + Eq>(numbers: impl Iterator<Item = i64>, mut answer: impl FnMut(i64) -> Option<T>) -> Self {
        let mut least: HashMap<T, i64> = HashMap::new();
        Self(numbers.filter_map(|number| Some((number, *least.entry(answer(number)?).or_insert(number)))).collect())
    }

    fn least(&self, number: i64) -> i64 {
        self.0.get(&number).copied().unwrap_or(number)
    }

    /// The card that the search lays in place of this one.
    pub fn stand_in(&self, card: i32) -> i32 {
        let stand_in = self.least(card.into()).try_into().unwrap_or(card);
        if stand_in != card {
            mark("classes");
        }
        stand_in
    }
}

#[derive(Clone)]
struct Questions<'a> {
    prepared: &'a Prepared<'a>,
    ranges: Ranges<'a>,
    /// The cards in play if they are known, and otherwise a real deck.
    cards: BTreeSet<i64>,
    cells: Vec<Asked>,
}

impl<'a> Questions<'a> {
    fn new(ranges: Ranges<'a>, prepared: &'a Prepared<'a>) -> Self {
        let cards = ranges.cells[CARDS].clone().unwrap_or_else(|| (1..=52).collect());
        Self { prepared, cells: vec![None; ranges.cells.len()], ranges, cards }
    }

    fn classes(mut self, edges: &[Edge], is_counted: &dyn Fn(&Edge) -> bool) -> Classes {
        // What each edge has asked so far, so that it is followed again only if that changes.
        let mut followed: Vec<Option<Asked>> = vec![None; edges.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (edge, followed) in edges.iter().zip(&mut followed).rev().filter(|(edge, _)| is_counted(edge)) {
                let asked = match edge.demand {
                    Demand::Stored { cell, .. } => self.cells[cell].clone(),
                    Demand::Observed | Demand::Compared(_) => Some(Classes::default()),
                    Demand::Ignored => None,
                };
                if followed.as_ref() != Some(&asked) {
                    match &edge.demand {
                        Demand::Compared(other) => self.compare(&edge.term, other),
                        _ => self.ask(&edge.term, &asked),
                    }
                    *followed = Some(asked);
                    has_changed = true;
                }
            }
        }
        let asked = &self.cells[CARDS];
        Classes::by(self.cards.iter().copied(), |card| Some(asked.as_ref().map(|asked| asked.least(card))))
    }

    fn domain(&self, term: &Term) -> BTreeSet<i64> {
        self.ranges.of(term).unwrap_or_else(|| self.cards.clone())
    }

    /// The numbers that the other side can never be are all alike.
    fn compare(&mut self, one: &Term, other: &Term) {
        for (own, other) in [(one, other), (other, one)] {
            let others: Range = self.ranges.of(other);
            let never = |number: i64| others.as_ref().filter(|others| !others.contains(&number)).map(drop);
            self.ask(own, &Some(Classes::by(self.domain(own).into_iter(), never)));
        }
    }

    fn ask(&mut self, term: &Term, asked: &Asked) {
        match (term, asked) {
            (Term::Cell(cell), Some(asked)) => {
                let both = |known: &Classes| {
                    Classes::by(known.0.keys().copied(), |number| Some((known.least(number), *asked.0.get(&number)?)))
                };
                self.cells[*cell] = Some(self.cells[*cell].as_ref().map_or_else(|| asked.clone(), both));
            }
            (Term::Applied(function, arguments), _) => {
                let domains = Vec::from_iter(arguments.iter().map(|argument| self.domain(argument)));
                for (place, argument) in arguments.iter().enumerate() {
                    self.ask(argument, &Some(self.through(function, &domains, place, asked)));
                }
            }
            (Term::Mixture(terms), _) => terms.iter().for_each(|term| self.ask(term, asked)),
            (Term::Cell(_) | Term::Fixed(_) | Term::Other, _) => {}
        }
    }

    /// The classes of one argument: those of its numbers that give alike results, whatever the others are.
    fn through(&self, function: &Function, domains: &[BTreeSet<i64>], place: usize, asked: &Asked) -> Classes {
        let mut cases: Vec<Vec<i64>> = vec![Vec::new()];
        for (own, domain) in domains.iter().enumerate() {
            let numbers = if own == place { &BTreeSet::from([0]) } else { domain };
            cases =
                cases.iter().flat_map(|case| numbers.iter().map(move |&next| [&case[..], &[next]].concat())).collect();
        }
        let result = |case: &mut Vec<i64>, number: i64| {
            case[place] = number;
            let value = function.at(case, self.prepared)?;
            Some(asked.as_ref().map(|asked| value.word().map_or(value, |word| asked.least(word).into())))
        };
        Classes::by(domains[place].iter().copied(), |number| {
            cases.iter_mut().map(|case| result(case, number)).collect::<Option<Vec<Option<Value>>>>()
        })
    }
}
