//! Takes one state from where it rests to where it rests next.
//!
//! A state rests before each choice, before each look at an undecided card, and at the end of each turn of a loop.
//! Equal states merge there. So the one instruction that branches is always the first of a run.

use super::classes::Classes;
use super::lazy::{Inquiry, Question, Reply};
use super::liveness::{self, Liveness};
use super::program::{Instruction, Program};
use super::state::State;
use crate::language::script::Operand;
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use crate::tricks::evaluator::{Evaluator, NoValue};
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::table::ResolvedMove;
use crate::tricks::weight::Odds;
use std::borrow::Cow;

/// All that the search works out from a script before it starts.
pub struct Analysis<'a> {
    pub program: Program<'a>,
    pub needs: Vec<Liveness>,
    kinds: Classes,
}

impl<'a> Analysis<'a> {
    pub fn new(prepared: &'a Prepared) -> Self {
        let program = Program::new(prepared);
        Self { needs: liveness::of(&program, prepared), kinds: Classes::of(prepared), program }
    }
}

/// How a run ends.
pub enum Stop {
    /// At this place, with all that is not needed there forgotten.
    Rests(usize),
    Finished,
    Failed,
    Diagnostic(Box<Diagnostic>),
}

/// What a run passes on its way.
pub enum Sight {
    Tally(Value),
    Deduction { place: usize, hidden: Value, clues: Vec<Value> },
}

/// The ways on from a resting state.
pub struct Fork<'a> {
    /// Where a free loop is left: the first branch, if there is one.
    exit: Option<usize>,
    place: usize,
    options: Offer<'a>,
}

enum Offer<'a> {
    Onward,
    Entries { variable: usize, list: Cow<'a, Value>, passing: Vec<usize> },
    Cuts { packet: usize, cards: usize },
    Replies(Vec<Reply>),
}

impl Fork<'_> {
    pub fn branches(&self) -> usize {
        let options = match &self.options {
            Offer::Onward => 1,
            Offer::Entries { passing, .. } => passing.len(),
            Offer::Cuts { cards, .. } => *cards,
            Offer::Replies(replies) => replies.len(),
        };
        usize::from(self.exit.is_some()) + options
    }
}

/// Why an instruction was not carried out. The state is then as it was.
enum Hold<'a> {
    Choice(Offer<'a>),
    Question(Question),
    Ends(Stop),
}

pub struct Stepper<'a> {
    analysis: &'a Analysis<'a>,
    setting: &'a Setting<'a>,
    evaluator: Evaluator<'a>,
    /// What the last run passed.
    pub sights: Vec<Sight>,
}

impl<'a> Stepper<'a> {
    pub fn new(analysis: &'a Analysis<'a>, setting: &'a Setting<'a>) -> Self {
        Self { analysis, setting, evaluator: Evaluator::new(setting), sights: Vec::new() }
    }

    /// The state before the first instruction.
    pub fn opening(&self) -> State {
        let mut variables = self.setting.start.clone();
        variables.resize(self.analysis.program.variables, None);
        let mut state = State::new(variables, self.setting.prepared.trick.packets.len());
        state.forget(&self.analysis.needs[0]);
        state
    }

    /// Finds the ways on from a state, by trying its first instruction on a copy.
    pub fn fork(&mut self, state: &State, resting: usize, copy: &mut State) -> Fork<'a> {
        let (exit, place) = match self.analysis.program.instructions[resting] {
            Instruction::Again { start } => return Fork { exit: None, place: start, options: Offer::Onward },
            Instruction::Freely { start, .. } => (Some(resting + 1), start),
            _ => (None, resting),
        };
        let options = match self.analysis.program.instructions[place] {
            Instruction::Choose { .. } | Instruction::CutAnywhere(_) => self.offer(state, place),
            // Most turns of a free loop start with no question, and one that does can rest first.
            _ if exit.is_some() => Hold::Choice(Offer::Onward),
            _ => {
                copy.copy(state);
                self.carry_out(copy, place).err().unwrap_or(Hold::Choice(Offer::Onward))
            }
        };
        let options = match options {
            Hold::Choice(options) => options,
            Hold::Question(question) => Offer::Replies(state.replies(question)),
            Hold::Ends(_) => Offer::Onward,
        };
        Fork { exit, place, options }
    }

    /// Takes one branch, on the state that the fork was found for or a copy of it, and runs on.
    pub fn take(&mut self, state: &mut State, fork: &Fork, branch: usize) -> (Odds, Stop) {
        self.sights.clear();
        if let Some(exit) = fork.exit {
            state.note_pick(branch.min(1));
            if branch == 0 {
                return (Odds::Certain, self.run(state, exit));
            }
        }
        let option = branch - usize::from(fork.exit.is_some());
        let (odds, next) = match &fork.options {
            Offer::Entries { variable, list, passing } => {
                let option = passing[option];
                let entries = list.entries().unwrap_or_default();
                state.note_pick(option);
                state.variables[*variable] = Some(entries[option].clone());
                (Odds::OneOf(passing.len()), fork.place + 1)
            }
            Offer::Cuts { packet, cards } => {
                state.note_pick(option);
                state.table.cards_mut(*packet).rotate_left(option);
                (Odds::OneOf(*cards), fork.place + 1)
            }
            Offer::Replies(replies) => (state.decide(replies[option]), fork.place),
            Offer::Onward => match self.carry_out(state, fork.place) {
                Ok(carried_out) => carried_out,
                Err(hold) => return (Odds::Certain, self.stop(state, fork.place, hold)),
            },
        };
        (odds, self.run(state, next))
    }

    fn run(&mut self, state: &mut State, mut place: usize) -> Stop {
        loop {
            if let Instruction::Choose { .. }
            | Instruction::CutAnywhere(_)
            | Instruction::Shuffle(_)
            | Instruction::Riffle(_) = self.analysis.program.instructions[place]
            {
                return self.rest(state, place);
            }
            match self.carry_out(state, place) {
                Ok((_, next)) => place = next,
                Err(hold) => return self.stop(state, place, hold),
            }
        }
    }

    fn stop(&self, state: &mut State, place: usize, hold: Hold) -> Stop {
        match hold {
            Hold::Ends(stop) => stop,
            Hold::Choice(_) | Hold::Question(_) => self.rest(state, place),
        }
    }

    fn rest(&self, state: &mut State, place: usize) -> Stop {
        state.forget(&self.analysis.needs[place]);
        Stop::Rests(place)
    }

    /// Works something out from a state.
    #[inline]
    fn reckon<T>(
        &mut self,
        state: &State,
        work: impl FnOnce(&mut Evaluator<'a>, &[Option<Value>], &Inquiry) -> Result<T, NoValue>,
    ) -> Result<T, Hold<'a>> {
        let inquiry = Inquiry::new(state);
        work(&mut self.evaluator, &state.variables, &inquiry).map_err(|pause| match pause {
            NoValue::Diagnostic(fault) => Hold::Ends(Stop::Diagnostic(fault)),
            NoValue::Undecided => {
                Hold::Question(inquiry.question.get().expect("only a question leaves a value undecided"))
            }
        })
    }

    /// The options of a `choose` or a free cut, or why there are none.
    fn offer(&mut self, state: &State, place: usize) -> Hold<'a> {
        let options = match self.analysis.program.instructions[place] {
            Instruction::Choose { variable, options, condition } => {
                self.reckon(state, |evaluator, variables, packets| {
                    let list = evaluator.list(options, variables, packets)?;
                    let (mut passing, mut variables) = (Vec::new(), variables.to_vec());
                    for (place, entry) in list.entries().unwrap_or_default().iter().enumerate() {
                        variables[variable] = Some(entry.clone());
                        if condition.map_or(Ok(true), |condition| evaluator.truth(condition, &variables, packets))? {
                            passing.push(place);
                        }
                    }
                    Ok(Offer::Entries { variable, list, passing })
                })
            }
            Instruction::CutAnywhere(spot) => self
                .reckon(state, |evaluator, variables, packets| evaluator.packet(spot, variables, packets))
                .map(|packet| Offer::Cuts { packet, cards: state.table.cards(packet).len() }),
            _ => unreachable!("nothing else offers a choice"),
        };
        match options {
            Ok(Offer::Cuts { cards: 0, .. }) => Hold::Ends(Stop::Failed),
            Ok(Offer::Entries { passing, .. }) if passing.is_empty() => Hold::Ends(Stop::Failed),
            Ok(options) => Hold::Choice(options),
            Err(hold) => hold,
        }
    }

    /// Carries out one instruction, and gives its odds and the next place.
    #[inline(always)]
    fn carry_out(&mut self, state: &mut State, place: usize) -> Result<(Odds, usize), Hold<'a>> {
        let Analysis { program, needs, kinds } = self.analysis;
        let span = program.spans[place];
        let mut next = place + 1;
        let mut odds = Odds::Certain;
        match program.instructions[place] {
            Instruction::Make(handling) => {
                let mut resolved = self.reckon(state, |evaluator, variables, packets| {
                    evaluator.resolve(handling, span, variables, packets)
                })?;
                if let ResolvedMove::Lay { cards, .. } = &mut resolved {
                    cards.iter_mut().for_each(|card| *card = kinds.stand_in(*card));
                }
                state.table.make(&resolved).map_err(|_| Hold::Ends(Stop::Failed))?;
            }
            Instruction::Let { variable, value } => state.variables[variable] = Some(self.value(state, value)?),
            Instruction::Choose { .. } | Instruction::CutAnywhere(_) => return Err(self.offer(state, place)),
            Instruction::Shuffle(spot) => {
                let packet =
                    self.reckon(state, |evaluator, variables, packets| evaluator.packet(spot, variables, packets))?;
                odds = state.shuffle(packet, needs[next].packet(packet)).map_err(Hold::Question)?;
            }
            Instruction::Riffle(spots) => {
                let packets = self.reckon(state, |evaluator, variables, packets| {
                    evaluator.two_packets(spots, span, variables, packets)
                })?;
                odds = state.riffle(packets, needs[next].packet(packets[1])).map_err(Hold::Question)?;
            }
            Instruction::Show(effect) if self.truth(state, effect)? => {}
            Instruction::Show(_) => return Err(Hold::Ends(Stop::Failed)),
            Instruction::Deduce { hidden, clues } => {
                let (hidden, clues) = self.reckon(state, |evaluator, variables, packets| {
                    evaluator.sighting(hidden, clues, variables, packets)
                })?;
                self.sights.push(Sight::Deduction { place, hidden, clues });
            }
            Instruction::Tally(value) => {
                let value = self.value(state, value)?;
                self.sights.push(Sight::Tally(value));
            }
            Instruction::Unless { condition, .. } if self.truth(state, condition)? => {}
            Instruction::Unless { skip_to, .. } | Instruction::Skip(skip_to) => next = skip_to,
            Instruction::Count { counter, times } => {
                let times =
                    self.reckon(state, |evaluator, variables, packets| evaluator.count(times, variables, packets))?;
                state.variables[counter] = Some(times.into());
            }
            Instruction::CountDown { counter, exit } => next = count_down(state, counter).map_or(exit, |_| next),
            Instruction::Begin { counter, entries } => {
                let list =
                    self.reckon(state, |evaluator, variables, packets| evaluator.list(entries, variables, packets))?;
                state.variables[counter] = Some(list.entries().map_or(0, <[Value]>::len).into());
                state.variables[counter + 1] = if let Cow::Owned(list) = list { Some(list) } else { None };
            }
            Instruction::Next { counter, entries, variable, exit } => match count_down(state, counter) {
                None => next = exit,
                Some(left) => {
                    let list = self.setting.steady(entries).or(state.variables[counter + 1].as_ref());
                    let entry = list.and_then(|list| list.entries().ok()?.iter().nth_back(left));
                    state.variables[variable] = Some(entry.expect("`Begin` found the list").clone());
                }
            },
            Instruction::Again { .. } | Instruction::Freely { .. } => return Err(Hold::Choice(Offer::Onward)),
            Instruction::Finish => return Err(Hold::Ends(Stop::Finished)),
        }
        Ok((odds, next))
    }

    fn value(&mut self, state: &State, value: Operand) -> Result<Value, Hold<'a>> {
        self.reckon(state, |evaluator, variables, packets| evaluator.value(value, variables, packets))
            .map(Cow::into_owned)
    }

    #[inline]
    fn truth(&mut self, state: &State, condition: Operand) -> Result<bool, Hold<'a>> {
        self.reckon(state, |evaluator, variables, packets| evaluator.truth(condition, variables, packets))
    }
}

/// Takes one from a counter and gives what is left, unless it is at 0.
fn count_down(state: &mut State, counter: usize) -> Option<usize> {
    let Some(Value::Word(turns @ 1..)) = &mut state.variables[counter] else { return None };
    *turns -= 1;
    Some(*turns as usize)
}
