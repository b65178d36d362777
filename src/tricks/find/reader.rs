//! Operations on terms, in one state: each gives a term, or the question that must be answered first.
//!
//! An operation on one card is tabulated for every card that it may be. Where two cards meet, or a value is needed, the
//! question is which class of a table a card is in.

use super::stacks::{Cards, Place, Stacks, each_of};
use super::state::{Identity, Piece, State, View};
use super::terms::{Table, Tables, Term};
use crate::language::builtins::{Builtin, Role};
use crate::language::eval::Machine;
use crate::language::source::Diagnostic;
use crate::language::tree::{Expr, Kind};
use crate::language::value::{Value, too_long};
use crate::sweep::Budget;
use crate::tricks::prepared::Prepared;
use hashbrown::HashMap;
use std::{cell::Cell, ptr, rc::Rc};

/// Why there is no term yet.
#[derive(Debug)]
pub enum Pending {
    /// It needs to know which class of this table holds the card at this place.
    Question(Place, Table),
    Error(Box<Diagnostic>),
}

impl From<Diagnostic> for Pending {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error.into())
    }
}

/// A question, or None if the plain evaluator must take over.
pub type Partial<T = Term> = Result<T, Option<(Place, Table)>>;

/// What evaluations share. An operation goes by the address of its node.
#[derive(Default)]
pub struct Memory {
    pub tables: Tables,
    /// Each operation, with variables in place of its parts.
    shells: HashMap<*const Expr, Rc<Expr>>,
    /// What an operation makes of arguments of one shape.
    results: HashMap<(*const Expr, Vec<Term>), Option<Term>>,
}

pub struct Reader<'r> {
    pub prepared: &'r Prepared<'r>,
    stacks: &'r Stacks,
    memory: &'r mut Memory,
    pub state: &'r State,
    /// Those in scope, by slot.
    pub variables: Vec<Term>,
    pub steps: usize,
    pub depth: usize,
}

impl<'r> Reader<'r> {
    pub fn new(prepared: &'r Prepared<'r>, stacks: &'r Stacks, memory: &'r mut Memory, state: &'r State) -> Self {
        let variable = |slot: usize| state.get(slot).unwrap_or(Term::Known(Value::Word(0)));
        let variables = (0..prepared.types.len()).map(variable).collect();
        Self { prepared, stacks, memory, state, variables, steps: 0, depth: 0 }
    }

    /// The value of a term, once the answers settle it.
    pub fn value(&mut self, term: &Term) -> Result<Value, Pending> {
        self.force(term).map_err(|question| match question {
            Some((place, table)) => Pending::Question(place, table),
            None => self.prepared.trick.unknowns[0].span.error(too_long()).into(),
        })
    }

    pub fn piece(&mut self, piece: Piece) -> Term {
        match piece.identity {
            Identity::Known(card) => Term::Known(i64::from(card).into()),
            Identity::At(place) => Term::Card(place, self.memory.tables.identity(self.stacks.of(place))),
        }
    }

    /// The place of a stack that a term is the card of, if it is just that.
    pub fn bare_card(&mut self, term: &Term) -> Option<Place> {
        let &Term::Card(place, table) = term else { return None };
        (table == self.memory.tables.identity(self.stacks.of(place))).then_some(place)
    }

    fn possible(&self, place: Place) -> Cards {
        self.state.possible(place, self.stacks)
    }

    pub fn plainly(&mut self, expr: &Expr) -> Result<Value, Pending> {
        let mut values = vec![Value::Word(0); self.variables.len()];
        for slot in self.variables_of(expr) {
            values[slot] = self.value(&self.variables[slot].clone())?;
        }
        let undecided = Cell::new(None);
        let card = |place: Place| {
            let possible = self.possible(place);
            undecided.set(undecided.get().or(Some(place).filter(|_| !possible.is_power_of_two())));
            each_of(possible)
                .next()
                .filter(|_| possible.is_power_of_two())
                .map(|card| self.stacks.of(place).different[card])
        };
        let value = self.machine(values).with_packets(&View { table: &self.state.table, card: &card }).value(expr);
        match undecided.get() {
            Some(place) => Err(Pending::Question(place, self.memory.tables.identity(self.stacks.of(place)))),
            None => Ok(value?),
        }
    }

    fn variables_of(&self, expr: &Expr) -> Vec<usize> {
        let mut slots = Vec::new();
        expr.visit(&mut |part| match part.kind {
            Kind::Variable(slot) if slot < self.variables.len() => slots.push(slot),
            _ => {}
        });
        slots
    }

    pub fn machine(&self, variables: Vec<Value>) -> Machine<'r> {
        Machine::new(self.prepared.definitions, variables, self.prepared.allowed)
    }

    pub fn apply(&mut self, expr: &Expr, parts: Vec<Term>) -> Partial {
        let shell = self.memory.shells.entry(ptr::from_ref(expr)).or_insert_with(|| {
            let mut shell = expr.clone();
            shell.parts_mut().into_iter().enumerate().for_each(|(slot, part)| part.kind = Kind::Variable(slot));
            shell.into()
        });
        let (shell, prepared) = (shell.clone(), self.prepared);
        self.tabulate(expr, parts, &|values| {
            Machine::new(prepared.definitions, values, prepared.allowed).value(&shell).ok()
        })
    }

    /// Asks about every card in the arguments but the last, and gives the result as a function of that one.
    fn tabulate(
        &mut self,
        key: *const Expr,
        arguments: Vec<Term>,
        function: &dyn Fn(Vec<Value>) -> Option<Value>,
    ) -> Partial {
        let Some(&kept) = places_of(&arguments).last() else {
            let values = arguments.iter().filter_map(Term::known).cloned().collect();
            return function(values).map(Term::Known).ok_or(None);
        };
        let arguments = arguments.iter().map(|term| self.forced(term, &mut |_, place, _| place != kept));
        let shapes =
            Vec::from_iter(arguments.collect::<Partial<Vec<Term>>>()?.iter().map(|term| term.shape(self.stacks)));
        let key = (key, shapes);
        if !self.memory.results.contains_key(&key) {
            let tables = &self.memory.tables;
            let at =
                |card: usize| function(key.1.iter().map(|term| term.value(tables, &|_| card)).collect::<Option<_>>()?);
            let values: Option<Vec<Value>> = (0..self.stacks.of(kept).different.len()).map(at).collect();
            let result = values.map(|values| self.memory.tables.term(kept, values));
            self.memory.results.insert(key.clone(), result);
        }
        match self.memory.results[&key].clone().ok_or(None)? {
            Term::Card(_, table) => Ok(Term::Card(kept, table)),
            known => Ok(known),
        }
    }

    /// A built-in that only picks or moves entries is applied to their positions.
    pub fn by_places(&mut self, builtin: &Builtin, entries: &[Term], rest: &[Term]) -> Partial {
        let mut values = vec![Value::list(1..=entries.len()).map_err(|_| None)?];
        for term in rest {
            values.push(self.force(term)?);
        }
        match builtin.apply(&values, &|| Budget::UNLIMITED).map_err(|_| None)? {
            length if builtin.role == Role::Length => Ok(Term::Known(length)),
            Value::List(positions) => {
                list(positions.iter().map(|each| entry(entries, each).cloned()).collect::<Partial<_>>()?)
            }
            position => entry(entries, &position).cloned(),
        }
    }

    /// Compares lists entry by entry, and cards of one stack by their places. None if neither rule applies.
    pub fn are_equal(&mut self, left: &Term, right: &Term) -> Partial<Option<bool>> {
        if left == right {
            return Ok(Some(true));
        } else if matches!(left, Term::List(_)) || matches!(right, Term::List(_)) {
            let [left, right] = [self.entries(left)?, self.entries(right)?];
            let mut are_equal = left.len() == right.len();
            for (left, right) in left.iter().zip(&right) {
                are_equal = are_equal && self.decide_equal(left, right)?;
            }
            return Ok(Some(are_equal));
        }
        let [left, right] = [left, right].map(|term| self.bare_card(term).map(|place| self.stacks.of(place)));
        Ok(left.zip(right).filter(|(left, right)| left.top == right.top && left.has_no_twins()).map(|_| false))
    }

    fn decide_equal(&mut self, left: &Term, right: &Term) -> Partial<bool> {
        if let Some(are_equal) = self.are_equal(left, right)? {
            return Ok(are_equal);
        }
        let equality = |values: Vec<Value>| Some((values[0] == values[1]).into());
        let condition = self.tabulate(ptr::null(), vec![left.clone(), right.clone()], &equality)?;
        self.truth(&condition)
    }

    pub fn position(&mut self, sought: &Term, entries: &[Term]) -> Partial<Option<usize>> {
        for (above, entry) in entries.iter().enumerate() {
            if self.decide_equal(sought, entry)? {
                return Ok(Some(above + 1));
            }
        }
        Ok(None)
    }

    pub fn entries(&mut self, term: &Term) -> Partial<Vec<Term>> {
        match term {
            Term::List(entries) => Ok(entries.to_vec()),
            _ => Ok(self.force(term)?.entries().map_err(|_| None)?.iter().cloned().map(Term::Known).collect()),
        }
    }

    pub fn truth(&mut self, condition: &Term) -> Partial<bool> {
        self.force(condition)?.truth().map_err(|_| None)
    }

    pub fn force(&mut self, term: &Term) -> Partial<Value> {
        self.forced(term, &mut |_, _, _| true)?.known().cloned().ok_or(None)
    }

    /// The term with a value in place of each card that `is_needed`.
    fn forced(&mut self, term: &Term, is_needed: &mut dyn FnMut(&mut Self, Place, Table) -> bool) -> Partial {
        match term {
            &Term::Card(place, table) if is_needed(self, place, table) => {
                let value = self.memory.tables.common_value(table, self.possible(place));
                value.cloned().map(Term::Known).ok_or(Some((place, table)))
            }
            Term::List(entries) => {
                list(entries.iter().map(|entry| self.forced(entry, is_needed)).collect::<Partial<_>>()?)
            }
            _ => Ok(term.clone()),
        }
    }

    /// The term with nothing undecided but bare cards of stacks that have no twins. Two such terms of one shape are
    /// equal in value only if they are the same term.
    pub fn comparable(&mut self, term: &Term) -> Result<Term, Pending> {
        let mut is_needed = |reader: &mut Self, place: Place, table: Table| {
            reader.bare_card(&Term::Card(place, table)).is_none() || !reader.stacks.of(place).has_no_twins()
        };
        match self.forced(term, &mut is_needed) {
            Err(Some((place, table))) => Err(Pending::Question(place, table)),
            Err(None) => self.value(term).map(Term::Known),
            Ok(term) => Ok(term),
        }
    }
}

pub fn list(entries: Vec<Term>) -> Partial {
    Term::list(entries).ok_or(None)
}

pub fn entry<'e, T>(entries: &'e [T], position: &Value) -> Partial<&'e T> {
    position.word().and_then(|word| entries.get(usize::try_from(word).ok()?.checked_sub(1)?)).ok_or(None)
}

/// The places that some terms depend on. One may come again, but not twice running.
pub fn places_of(terms: &[Term]) -> Vec<Place> {
    let mut places = Vec::new();
    terms.iter().for_each(|term| term.visit_cards(&mut |place, _| places.push(place)));
    places.dedup();
    places
}
