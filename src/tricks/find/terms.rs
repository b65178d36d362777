//! Symbolic values: what an expression comes to while some cards of a stack are undecided.

use super::stacks::{Cards, Place, Stack, Stacks, each_of};
use crate::language::value::Value;
use hashbrown::HashMap;
use std::{hash::Hash, rc::Rc};

/// Numbers things in the order first met.
pub struct Interner<T> {
    numbers: HashMap<T, u32>,
    all: Vec<T>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { numbers: HashMap::new(), all: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.all.push(item.clone());
            self.all.len() as u32 - 1
        })
    }

    pub fn count(&self) -> u32 {
        self.all.len() as u32
    }

    pub fn get(&self, number: u32) -> &T {
        &self.all[number as usize]
    }
}

/// A function of one card, by its number among the [`Tables`]. It has a value for each different card of a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Known(Value),
    /// A function of the card at one place, which is not the same for every card.
    Card(Place, Table),
    /// Not all of its entries are known.
    List(Rc<[Term]>),
}

impl Term {
    /// None if the list would pass a limit.
    pub fn list(entries: Vec<Self>) -> Option<Self> {
        match entries.iter().map(|entry| entry.known().cloned()).collect::<Option<Vec<Value>>>() {
            Some(values) => Value::list(values).ok().map(Self::Known),
            None => Some(Self::List(entries.into())),
        }
    }

    pub fn known(&self) -> Option<&Value> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    /// The entry of a list with this many before it.
    pub fn entry(&self, before: usize) -> Option<Self> {
        match self {
            Self::Known(list) => list.entries().ok()?.get(before).cloned().map(Self::Known),
            Self::List(entries) => entries.get(before).cloned(),
            Self::Card(..) => None,
        }
    }

    /// Its value if each place holds the card that `card` gives. None if that would be too long a list.
    pub fn value(&self, tables: &Tables, card: &dyn Fn(Place) -> usize) -> Option<Value> {
        match self {
            Self::Known(value) => Some(value.clone()),
            &Self::Card(place, table) => Some(tables.values(table)[card(place)].clone()),
            Self::List(entries) => {
                Value::list(entries.iter().map(|entry| entry.value(tables, card)).collect::<Option<Vec<Value>>>()?).ok()
            }
        }
    }

    /// Calls `each` on every part that depends on a card, in order.
    pub fn visit_cards(&self, each: &mut dyn FnMut(Place, Table)) {
        match self {
            Self::Known(_) => {}
            &Self::Card(place, table) => each(place, table),
            Self::List(entries) => entries.iter().for_each(|entry| entry.visit_cards(each)),
        }
    }

    /// The same term with each card taken from the top of its stack. Terms of one shape have one range of values.
    pub fn shape(&self, stacks: &Stacks) -> Self {
        match self {
            Self::Known(_) => self.clone(),
            &Self::Card(place, table) => Self::Card(stacks.of(place).top, table),
            Self::List(entries) => Self::List(entries.iter().map(|entry| entry.shape(stacks)).collect()),
        }
    }

    /// Its shape, with 0 for all that is known.
    pub fn form(&self, stacks: &Stacks) -> Self {
        match self {
            Self::Known(_) => Self::Known(Value::Word(0)),
            Self::Card(..) => self.shape(stacks),
            Self::List(entries) => Self::List(entries.iter().map(|entry| entry.form(stacks)).collect()),
        }
    }

    /// The room that it takes, counted in entries of a list.
    pub fn weight(&self) -> usize {
        match self {
            Self::Known(value) => value.weight(),
            Self::Card(..) => 1,
            Self::List(entries) => 1 + entries.iter().map(Self::weight).sum::<usize>(),
        }
    }
}

#[derive(Default)]
pub struct Tables {
    values: Interner<Rc<[Value]>>,
    /// For each table, the classes of cards that have one value, by their lowest card.
    classes: Vec<Vec<Cards>>,
    /// The table of the card itself, by the top place of its stack.
    identities: HashMap<Place, Table>,
}

impl Tables {
    /// The term that has these values for the different cards that a place may hold.
    pub fn term(&mut self, place: Place, values: Vec<Value>) -> Term {
        match &values[..] {
            [first, rest @ ..] if rest.iter().all(|value| value == first) => Term::Known(first.clone()),
            _ => Term::Card(place, self.table(values)),
        }
    }

    pub fn identity(&mut self, stack: &Stack) -> Table {
        if let Some(&known) = self.identities.get(&stack.top) {
            return known;
        }
        let table = self.table(stack.different.iter().map(|&card| i64::from(card).into()).collect());
        self.identities.insert(stack.top, table);
        table
    }

    pub fn values(&self, table: Table) -> &[Value] {
        self.values.get(table.0)
    }

    pub fn classes(&self, table: Table) -> &[Cards] {
        &self.classes[table.0 as usize]
    }

    /// The value that all of these cards have, if they have one.
    pub fn common_value(&self, table: Table, cards: Cards) -> Option<&Value> {
        let is_one_class = self.classes(table).iter().any(|class| cards & !class == 0);
        each_of(cards).next().filter(|_| is_one_class).map(|card| &self.values(table)[card])
    }

    fn table(&mut self, values: Vec<Value>) -> Table {
        let table = Table(self.values.number(values.into()));
        if table.0 as usize == self.classes.len() {
            let values = self.values(table);
            let class =
                |value: &Value| (0..values.len()).filter(|&card| values[card] == *value).map(|card| 1 << card).sum();
            let firsts = (0..values.len()).filter(|&card| !values[..card].contains(&values[card]));
            self.classes.push(firsts.map(|card| class(&values[card])).collect());
        }
        table
    }
}
