//! Small numbers for the letters of a journey, and where the card then goes.

use super::cases::{Case, Splitter};
use super::journey::Journey;
use crate::kernel::{Form, Sort, Symbol, Term};
use crate::sizes::obligation::{Basis, Known};
use crate::sizes::translation::terms::{all, as_truth, as_word, between, holds_any, int, rebuilt};
use crate::sweep::Budget;

/// Tried first, since 0 and 1 make poor examples.
const TELLING_VALUES: [i64; 12] = [8, 5, 3, 7, 4, 6, 9, 10, 11, 12, 2, 1];
const MAX_VALUE: i64 = 120;
const MAX_TRIES: usize = 20_000;

pub struct Example {
    /// For the letters that are free.
    pub values: Vec<(Symbol, i64)>,
    /// For each stage: the number of the route that is taken, and the place after each of its steps.
    pub routes: Vec<(usize, Vec<i64>)>,
}

type Values = Vec<(Symbol, Term)>;

struct Search {
    /// Each with its symbols.
    facts: Vec<(Term, Vec<Symbol>)>,
    splitter: Splitter,
    tries: usize,
}

/// None if no small numbers were found that fit what is known.
pub fn of(journey: &Journey, variables: &[Symbol], known: &[Known], budget: Budget) -> Option<Example> {
    let is_plain = |term: &Term| {
        term.symbols().iter().all(|own| own.sort == Sort::Number)
            && !holds_any(term, |form| matches!(form, Form::Over(_)))
    };
    let facts = known.iter().filter(|known| known.basis != Basis::Effect).map(|known| known.term.clone());
    let starts = || journey.stages.iter().flat_map(|stage| &stage.start);
    let ranges = starts().filter(|own| !own.follows).map(|own| between(&int(1), &own.letter.term(), &own.length));
    let facts = facts.chain(ranges).filter(is_plain).map(|fact| (fact.clone(), Vec::from_iter(fact.symbols())));
    let mut search = Search { facts: facts.collect(), splitter: Splitter::new(&[], budget), tries: 0 };
    let mut letters = variables.to_vec();
    for symbol in search.facts.iter().flat_map(|(_, symbols)| symbols) {
        letters.extend((!letters.contains(symbol)).then(|| symbol.clone()));
    }
    let mut values = search.extend(Vec::new(), &letters)?;
    let free = values.iter().map(|(letter, value)| Some((letter.clone(), as_word(value)?))).collect::<Option<_>>()?;
    let mut routes: Vec<(usize, Vec<i64>)> = Vec::new();
    let mut place = None;
    for stage in &journey.stages {
        if let Some(start) = &stage.start {
            let own = values.iter().find(|(letter, _)| *letter == start.letter);
            place = if start.follows { place } else { as_word(&own?.1) };
            values.push((start.letter.clone(), int(place?)));
        }
        let at = |term: &Term| rebuilt(&term.substitute(&values));
        let taken = stage.routes.iter().position(|own| as_truth(&at(&all(own.conditions.clone()))) == Some(true))?;
        let places: Vec<i64> =
            stage.routes[taken].steps.iter().map(|step| as_word(&at(&step.place))).collect::<Option<_>>()?;
        place = places.last().copied().or(place);
        routes.push((taken, places));
    }
    Some(Example { values: free, routes })
}

impl Search {
    /// By backtracking, with values that have not been used before those that have.
    fn extend(&mut self, values: Values, letters: &[Symbol]) -> Option<Values> {
        let Some((letter, later)) = letters.split_first() else { return Some(values) };
        let mut options = Vec::from_iter(TELLING_VALUES.into_iter().chain(13..=MAX_VALUE).chain([0]).map(int));
        options[..TELLING_VALUES.len()].sort_by_cached_key(|option| values.iter().any(|(_, used)| used == option));
        let is_due = |symbols: &[Symbol]| symbols.contains(letter) && !symbols.iter().any(|own| later.contains(own));
        let due =
            Vec::from_iter(self.facts.iter().filter(|(_, symbols)| is_due(symbols)).map(|(fact, _)| fact.clone()));
        for option in options {
            self.tries += 1;
            if self.tries > MAX_TRIES {
                break;
            }
            let values = [&values[..], &[(letter.clone(), option)]].concat();
            let holds = |fact: &Term| self.splitter.holds(&mut Case::default(), &fact.substitute(&values)) == Ok(true);
            if due.iter().all(holds)
                && let Some(values) = self.extend(values, later)
            {
                return Some(values);
            }
        }
        None
    }
}
