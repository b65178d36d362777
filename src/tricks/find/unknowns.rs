//! The theory behind the solver: what its literals say of the unknowns, and which of them cannot be true together.

use super::sat::{Literal, Solver};
use super::stacks::{Cards, Place, Stacks};
use super::terms::{Interner, Tables, Term};
use hashbrown::HashMap;
use std::rc::Rc;

/// One `find`, with one value of what the performer knows there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row(pub u32);

/// Something that has one value in all performances. Its values are met as the search goes, so it lists none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    Value(Row),
    /// The cards that a stack is an order of.
    Contents(Row),
    /// Whether a route has more moves than this.
    IsLonger(Row, usize),
    /// A route's move, counted from its end. What is learnt of the last moves then serves routes of every length.
    Move(Row, usize),
    /// What a `deduce` hides: by the case, the statement, the clues, and the form of the hidden term. If the clues are
    /// only shapes, it may have as many values as they can, which is the pigeonhole principle.
    Hidden(Rc<(usize, usize, Vec<Term>, Term)>),
}

#[derive(Clone, Copy)]
pub enum Meaning {
    /// A performance comes to the state with this number.
    Reached(u32),
    /// The card at a place is in the set with this number.
    Holds(Place, u32),
    /// An unknown has a value, each by its number. `is_move` if that adds one to the moves in all.
    Is {
        unknown: u32,
        value: u32,
        is_move: bool,
    },
    /// The routes have no more moves in all than are allowed at present.
    Allowance,
    Nothing,
}

/// The values of one unknown.
struct Values {
    most: usize,
    true_ones: Vec<Literal>,
}

pub struct Theory {
    /// By variable.
    meanings: Vec<Meaning>,
    sets: Vec<Cards>,
    holds: HashMap<(Place, Cards), Literal>,
    unknowns: Interner<Unknown>,
    terms: Interner<Term>,
    /// By unknown.
    values: Vec<Values>,
    is: HashMap<(u32, u32), Literal>,
    /// The start of the solver's trail, as far as it has been taken in.
    seen: Vec<Literal>,
    moves: Vec<Literal>,
    /// The solver assumes this first. Each time that it is refuted, another takes its place and allows more moves.
    pub allowance: Literal,
    pub moves_allowed: usize,
}

impl Theory {
    pub fn new(solver: &mut Solver) -> Self {
        let mut theory = Self {
            meanings: vec![Meaning::Nothing],
            sets: Vec::new(),
            holds: HashMap::new(),
            unknowns: Interner::default(),
            terms: Interner::default(),
            values: Vec::new(),
            is: HashMap::new(),
            seen: Vec::new(),
            moves: Vec::new(),
            allowance: Literal::TRUE,
            moves_allowed: 0,
        };
        theory.allowance = theory.literal(Meaning::Allowance, solver);
        theory
    }

    pub fn literal(&mut self, meaning: Meaning, solver: &mut Solver) -> Literal {
        self.meanings.push(meaning);
        solver.new_variable()
    }

    pub fn meaning(&self, literal: Literal) -> Meaning {
        self.meanings[literal.variable()]
    }

    /// Call it with no decision made, when the moves that are counted are all certain.
    pub fn allow_more_moves(&mut self, solver: &mut Solver) {
        self.moves_allowed = self.moves.len().max(self.moves_allowed + 1);
        self.allowance = self.literal(Meaning::Allowance, solver);
    }

    /// A set and its complement share a variable.
    pub fn holds(&mut self, place: Place, cards: Cards, stacks: &Stacks, solver: &mut Solver) -> Literal {
        if cards & 1 == 0 {
            return !self.holds(place, stacks.of(place).all_cards() & !cards, stacks, solver);
        } else if cards == stacks.of(place).all_cards() {
            return Literal::TRUE;
        } else if let Some(&known) = self.holds.get(&(place, cards)) {
            return known;
        }
        let literal = self.literal(Meaning::Holds(place, self.sets.len() as u32), solver);
        self.sets.push(cards);
        self.holds.insert((place, cards), literal);
        literal
    }

    pub fn is(&mut self, unknown: &Unknown, value: &Term, tables: &Tables, solver: &mut Solver) -> Literal {
        let numbers = (self.unknowns.number(unknown.clone()), self.terms.number(value.clone()));
        if numbers.0 as usize == self.values.len() {
            let mut most: usize = 1;
            if let Unknown::Hidden(hidden) = unknown {
                let mut count = |_, table| most = most.saturating_mul(tables.classes(table).len());
                hidden.2.iter().for_each(|clue| clue.visit_cards(&mut count));
            }
            self.values.push(Values { most, true_ones: Vec::new() });
        }
        if let Some(&known) = self.is.get(&numbers) {
            return known;
        }
        let is_move = matches!(unknown, Unknown::IsLonger(..)) && *value == Term::Known(true.into());
        let literal = self.literal(Meaning::Is { unknown: numbers.0, value: numbers.1, is_move }, solver);
        self.is.insert(numbers, literal);
        literal
    }

    /// The unknown and the value that a literal speaks of, unless it speaks of a card.
    pub fn value_of(&self, literal: Literal) -> Option<(Unknown, Term)> {
        let Meaning::Is { unknown, value, .. } = self.meaning(literal) else { return None };
        Some((self.unknowns.get(unknown).clone(), self.terms.get(value).clone()))
    }

    /// Whether a literal can be made true with no conflict here. Of a stack, only the matching's own cards are offered.
    pub fn is_open(&self, literal: Literal, stacks: &Stacks) -> bool {
        match self.meaning(literal) {
            Meaning::Holds(place, set) => self.cards(literal, set) >> stacks.of(place).matched(place) & 1 == 1,
            Meaning::Is { unknown, .. } => self.values[unknown as usize].true_ones.is_empty(),
            _ => true,
        }
    }

    /// Takes in the rest of the trail. It stops at a conflict, with a clause whose literals are all false.
    pub fn catch_up(&mut self, solver: &Solver, stacks: &mut Stacks) -> Result<(), Vec<Literal>> {
        while let Some(&literal) = solver.trail().get(self.seen.len()) {
            self.seen.push(literal);
            self.take_in(literal, solver, stacks)
                .map_err(|causes| Vec::from_iter(causes.iter().map(|&cause| !cause)))?;
        }
        Ok(())
    }

    /// Forgets all but the start of the trail.
    pub fn keep(&mut self, kept: usize, stacks: &mut Stacks) {
        while self.seen.len() > kept
            && let Some(literal) = self.seen.pop()
        {
            match self.meaning(literal) {
                Meaning::Holds(place, _) => stacks.of_mut(place).release(place),
                Meaning::Is { unknown, is_move, .. } if literal.is_positive() => {
                    self.values[unknown as usize].true_ones.pop();
                    self.moves.pop_if(|_| is_move);
                }
                _ => {}
            }
        }
    }

    fn cards(&self, literal: Literal, set: u32) -> Cards {
        if literal.is_positive() { self.sets[set as usize] } else { !self.sets[set as usize] }
    }

    fn take_in(&mut self, literal: Literal, solver: &Solver, stacks: &mut Stacks) -> Result<(), Vec<Literal>> {
        match self.meaning(literal) {
            Meaning::Holds(place, set) => {
                return stacks.of_mut(place).confine(place, self.cards(literal, set), literal);
            }
            Meaning::Is { unknown, is_move, .. } if literal.is_positive() => {
                let Values { most, true_ones } = &mut self.values[unknown as usize];
                true_ones.push(literal);
                self.moves.extend(is_move.then_some(literal));
                if true_ones.len() > *most {
                    return Err(true_ones.clone());
                }
            }
            Meaning::Allowance => {}
            _ => return Ok(()),
        }
        if self.moves.len() > self.moves_allowed && solver.is_true(self.allowance) {
            return Err(self.moves.iter().copied().chain([self.allowance]).collect());
        }
        Ok(())
    }
}
