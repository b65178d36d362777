//! The edges that leave a state where the spectator chooses or an unknown is needed, and the state after each.

use super::operands::{Evaluated, Operands};
use super::picks::{self, FEW, Pick};
use super::program::{Instruction, Mixing};
use super::reader::Pending;
use super::stacks::{Cards, MAX_DIFFERENT, Place};
use super::state::{Check, Identity, Piece, State};
use super::step::Stepper;
use super::terms::Term;
use super::unknowns::{Row, Unknown};
use crate::language::script::{Choice, Operand, Reported};
use crate::language::source::Diagnostic;
use crate::language::tree::Expr;
use crate::language::value::Value;
use std::{mem, ptr};

/// The most options of a `choose`, passing or not, that are looked at.
const MOST_TRIED: usize = 2_000_000;

/// What leads from a state to one of those after it.
#[derive(Clone, Debug)]
pub enum Edge {
    Onward,
    Aside(Check),
    Chosen(Pick),
    /// The card at a place is one of these.
    Holds(Place, Cards),
    Is(Unknown, Term),
}

pub enum Branches {
    /// The trick must hold along every edge. With none, the performance has ended well.
    All(Vec<Edge>),
    /// The same for the spectator's picks, of which there may be more than are listed.
    Picks { picks: Vec<Pick>, is_whole: bool },
    /// The unknowns settle which edge is taken. With none, the performance has failed.
    One(Vec<Edge>),
}

impl<'a> Stepper<'a> {
    /// The branches of a state at which a run has stopped. Of a choice with more picks than `room`, it gives a few.
    pub fn branches(&mut self, state: &State, room: usize) -> Result<Branches, Box<Diagnostic>> {
        match self.branches_or_question(state, room) {
            Ok(branches) => Ok(branches.unwrap_or(Branches::All(Vec::new()))),
            Err(Pending::Error(error)) => Err(error),
            Err(Pending::Question(place, table)) => {
                let possible = state.possible(place, &self.operands.stacks);
                let classes = self.operands.memory.tables.classes(table).iter().filter(|&&class| class & possible != 0);
                Ok(Branches::One(classes.map(|&class| Edge::Holds(place, class)).collect()))
            }
        }
    }

    fn branches_or_question(&mut self, state: &State, room: usize) -> Evaluated<Option<Branches>> {
        let one_of = |unknown: Unknown, values: &mut dyn Iterator<Item = Value>| {
            Branches::One(values.map(|value| Edge::Is(unknown.clone(), Term::Known(value))).collect())
        };
        let route = |counter: usize| (Row(state.counter(counter + 1) as u32), state.counter(counter));
        Ok(Some(match self.program.instructions[state.instruction] {
            Instruction::Rest => Branches::All(vec![Edge::Onward]),
            Instruction::Freely { .. } => Branches::Picks { picks: vec![vec![0], vec![1]], is_whole: true },
            Instruction::Choose(choice) => self.options(state, choice, room)?,
            Instruction::Mix(mixing) => {
                let Some(packets) = self.mixed_packets(state, mixing)? else { return Ok(None) };
                let sizes = packets.map(|packet| packet.map_or(0, |packet| state.table.cards(packet).len()));
                if matches!(mixing, Mixing::Cut(_)) && sizes == [0, 0] {
                    return Ok(Some(Branches::One(Vec::new())));
                }
                let (picks, is_whole) = picks::of_mixing(mixing, sizes, room);
                Branches::Picks { picks, is_whole }
            }
            Instruction::Show(condition) if state.check.is_none() => self.conjuncts(state, condition)?,
            Instruction::Deduce { .. } if state.check.is_none() => {
                Branches::All(vec![Edge::Aside(Check::ClueCount), Edge::Aside(Check::Sighting), Edge::Onward])
            }
            Instruction::Deduce { hidden, clues } => self.sighting(state, hidden, clues)?,
            Instruction::FindValue { find, options, .. } => {
                let (row, options) = (self.row(state, find)?, self.operands.value(state, options)?);
                one_of(Unknown::Value(row), &mut options.entries().unwrap_or_default().iter().cloned())
            }
            Instruction::FindOrder { find, packet } => {
                let Some(packet) = self.packet(state, packet)? else { return Ok(None) };
                let row = self.row(state, find)?;
                Branches::One(vec![Edge::Is(Unknown::Contents(row), self.contents(state, row, packet)?)])
            }
            Instruction::Lengthen { counter } => {
                let (row, length) = route(counter);
                let answers = if length < state.counter(counter + 2) { &[false, true][..] } else { &[false] };
                one_of(Unknown::IsLonger(row, length), &mut answers.iter().map(|&answer| answer.into()))
            }
            Instruction::TakeMove { counter, ref starts, .. } => {
                let (row, left) = route(counter);
                one_of(Unknown::Move(row, left), &mut (1..=starts.len()).map(Value::from))
            }
            // Only a question or an error stops a run at any other instruction.
            _ => return self.step(&mut state.clone()).map(|_| None),
        }))
    }

    fn mixed_packets(&mut self, state: &State, mixing: Mixing) -> Evaluated<Option<[Option<usize>; 2]>> {
        match mixing {
            Mixing::Riffle(packets) => {
                let (span, operands) = (self.span(state), &self.program.operands[state.instruction]);
                let both = self.operands.ordinarily(state, operands, &|evaluator, variables, view| {
                    evaluator.two_packets(packets, span, variables, view)
                });
                Ok(both?.map(|both| both.map(Some)))
            }
            Mixing::Cut(packet)
            | Mixing::Shuffle(packet)
            | Mixing::RiffleShuffle(packet)
            | Mixing::Overhand(packet) => Ok(self.packet(state, packet)?.map(|packet| [None, Some(packet)])),
        }
    }

    /// An option whose condition is undecided is listed, and the next instruction asks about it.
    fn options(&mut self, state: &State, choice: &Choice, room: usize) -> Evaluated<Branches> {
        let mut listing = Listing { choice, state: state.clone(), pick: Vec::new(), picks: Vec::new(), tries: 0, room };
        let is_whole = listing.walk(&mut self.operands)?;
        let mut picks = listing.picks;
        if !is_whole {
            picks.truncate(FEW);
        }
        Ok(if is_whole && picks.is_empty() { Branches::One(Vec::new()) } else { Branches::Picks { picks, is_whole } })
    }

    fn conjuncts(&mut self, state: &State, condition: Operand) -> Evaluated<Branches> {
        self.operands.concrete(state, condition)?;
        let (condition, mut conjuncts) = (&self.operands.prepared.formula(condition).expr, Vec::new());
        self.operands.reader(state).conjuncts(condition, &mut conjuncts);
        let mut aside = |(conjunct, locals): (&'a Expr, Vec<Term>)| {
            let number =
                self.conjuncts.iter().position(|known| ptr::eq(*known, conjunct)).unwrap_or(self.conjuncts.len());
            self.conjuncts.extend((number == self.conjuncts.len()).then_some(conjunct));
            Edge::Aside(Check::Conjunct(number as u32, locals))
        };
        Ok(Branches::All(conjuncts.into_iter().map(&mut aside).chain([Edge::Onward]).collect()))
    }

    /// What is hidden behind some clues is an unknown too: one that each performance settles for itself.
    fn sighting(&mut self, state: &State, hidden: &Reported, clues: &[Reported]) -> Evaluated<Branches> {
        let operands = &mut self.operands;
        let clues: Vec<Term> = if state.check == Some(Check::Sighting) {
            operands.values(state, clues)?.into_iter().map(Term::Known).collect()
        } else {
            // Counting is only worth it if it takes no question, and leaves something undecided.
            let shape =
                |clue: &Reported| operands.term(state, clue.value).ok().map(|term| term.shape(&operands.stacks));
            match clues.iter().map(shape).collect::<Option<Vec<Term>>>() {
                Some(shapes) if shapes.iter().any(|shape| shape.known().is_none()) => shapes,
                _ => return Ok(Branches::All(Vec::new())),
            }
        };
        let hidden = if self.has_one_stack {
            let hidden = operands.term(state, hidden.value)?;
            operands.reader(state).comparable(&hidden)?
        } else {
            Term::Known(operands.value(state, hidden.value)?)
        };
        let (deduce, form) = (self.program.spans[state.instruction].start(), hidden.form(&operands.stacks));
        Ok(Branches::One(vec![Edge::Is(Unknown::Hidden((state.case, deduce, clues, form).into()), hidden)]))
    }

    /// The cards of a packet, ascending. It makes the row's stack of them, if that is new.
    fn contents(&mut self, state: &State, row: Row, packet: usize) -> Evaluated<Term> {
        let (span, pieces) = (self.span(state), state.table.cards(packet));
        if pieces.iter().any(|piece| piece.is_face_up != pieces[0].is_face_up) {
            return Err(span.error("these cards must all face the same way; turn some over after the `find`").into());
        }
        let mut reader = self.operands.reader(state);
        let mut cards = Vec::new();
        for &piece in pieces {
            let term = reader.piece(piece);
            cards.extend(reader.value(&term)?.word().map(|card| card as i32));
        }
        cards.sort_unstable();
        let contents =
            Term::Known(Value::list(cards.iter().map(|&card| i64::from(card))).map_err(|error| span.error(error))?);
        if !self.tops.contains_key(&(row, contents.clone())) {
            let too_many = || span.error(format!("the limit for `find order` is {MAX_DIFFERENT} different cards"));
            self.tops.insert((row, contents.clone()), self.operands.stacks.add(&cards).ok_or_else(too_many)?);
        }
        Ok(contents)
    }

    /// The state just after an edge. None if nothing follows it, or if it is a pick that the state does not have.
    pub fn follow(&mut self, state: &State, edge: &Edge) -> Option<State> {
        let mut after = state.clone();
        let mut next = state.instruction + 1;
        match (edge, &self.program.instructions[state.instruction]) {
            (Edge::Aside(check), _) => return Some(State { check: Some(check.clone()), ..after }),
            (&Edge::Holds(place, cards), _) => {
                after.answers.push((place, cards));
                return Some(after);
            }
            (Edge::Onward, _) => {}
            (Edge::Chosen(pick), &Instruction::Freely { exit }) => next = if pick[..] == [1] { next } else { exit },
            (Edge::Chosen(pick), Instruction::Choose(choice)) if pick.len() == choice.ranges.len() => {
                for (&(variable, range), &place) in choice.ranges.iter().zip(pick) {
                    let entry = self.operands.list(&after, range).ok()?.entry(place)?;
                    after.set(variable, entry);
                }
            }
            (Edge::Chosen(pick), &Instruction::Mix(mixing)) => {
                let packets = self.mixed_packets(state, mixing).ok()??;
                let cards = Vec::from_iter(
                    packets.iter().flatten().flat_map(|&packet| mem::take(after.table.cards_mut(packet))),
                );
                let mixed = pick.iter().map(|&place| cards.get(place).copied()).collect::<Option<Vec<Piece>>>();
                *after.table.cards_mut(packets[1]?) = mixed.filter(|mixed| mixed.len() == cards.len())?;
            }
            (Edge::Is(_, value), &Instruction::FindValue { variable, .. }) => after.set(variable, value.clone()),
            (Edge::Is(Unknown::Contents(row), contents), &Instruction::FindOrder { packet, .. }) => {
                let (top, packet) = (self.tops[&(*row, contents.clone())], self.packet(state, packet).ok()??);
                for (piece, place) in after.table.cards_mut(packet).iter_mut().zip(top.0..) {
                    // A stack of one kind of card has only one order.
                    if self.operands.stacks.of(top).different.len() > 1 {
                        piece.identity = Identity::At(Place(place));
                    }
                }
            }
            (Edge::Is(_, is_longer), &Instruction::Lengthen { counter }) => {
                if *is_longer == Term::Known(true.into()) {
                    after.set_counter(counter, state.counter(counter) + 1);
                    next = state.instruction;
                }
            }
            (Edge::Is(_, number), &Instruction::TakeMove { counter, ref starts, .. }) => {
                after.set_counter(counter, state.counter(counter) - 1);
                next = starts[number.known()?.word()? as usize - 1];
            }
            (Edge::Is(..) | Edge::Chosen(_), _) => return None,
        }
        after.go_to(next);
        Some(after)
    }
}

/// The options of a `choose`, as far as they have been listed.
struct Listing<'c> {
    choice: &'c Choice,
    state: State,
    pick: Pick,
    picks: Vec<Pick>,
    tries: usize,
    room: usize,
}

impl Listing<'_> {
    /// Lists the options that start with `pick`. False if it had to stop short.
    fn walk(&mut self, operands: &mut Operands) -> Evaluated<bool> {
        let Some(&(variable, range)) = self.choice.ranges.get(self.pick.len()) else {
            let mut is = |test: Option<Operand>, value: Value| {
                test.is_some_and(|test| operands.concrete(&self.state, test).is_ok_and(|found| found == Some(value)))
            };
            if !is(self.choice.condition, false.into()) && !is(self.choice.weight, Value::Word(0)) {
                self.picks.push(self.pick.clone());
            }
            return Ok(self.picks.len() <= self.room.max(FEW));
        };
        let (entries, before) = (operands.list(&self.state, range)?, self.state.clone());
        for (place, entry) in (0..).map_while(|place| Some((place, entries.entry(place)?))) {
            self.tries += 1;
            self.state.set(variable, entry);
            self.pick.push(place);
            if self.tries > MOST_TRIED || !self.walk(operands)? {
                return Ok(false);
            }
            self.pick.pop();
        }
        self.state = before;
        Ok(true)
    }
}
