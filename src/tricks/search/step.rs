//! Carries out the instructions that do not branch, until a state must rest.

use super::analysis::{Cards, Plan};
use super::coverage::mark;
use super::liveness::Need;
use super::outcome::{Hold, Sight, Stop};
use super::program::Instruction;
use super::questions::Question;
use super::slot::are_alike;
use super::state::{Observation, State};
use super::sweeper::Sweeper;
use super::symmetry::Symmetry;
use super::view::{Unread, View};
use crate::language::script::{Operand, PacketRef};
use crate::language::value::Value;
use crate::tricks::evaluator::{Evaluator, NoValue};
use crate::tricks::natural::Natural;
use crate::tricks::perform::{MAX_COUNTED_TURNS, too_long};
use crate::tricks::prepared::Setting;
use crate::tricks::table::ResolvedMove;
use std::borrow::Cow;

pub struct Stepper<'a> {
    pub(super) plan: &'a Plan<'a>,
    cards: &'a Cards,
    setting: &'a Setting<'a>,
    evaluator: Evaluator<'a>,
    pub(super) symmetry: Option<Symmetry<'a>>,
    sweeper: Sweeper<'a>,
    /// Whether anonymous cards have been given names.
    pub(super) has_named: bool,
    /// What runs have passed, until it is taken away.
    pub sights: Vec<Sight>,
}

impl<'a> Stepper<'a> {
    pub fn new(plan: &'a Plan<'a>, cards: &'a Cards, setting: &'a Setting<'a>, speculates: bool) -> Self {
        Self {
            plan,
            cards,
            setting,
            evaluator: Evaluator::new(setting),
            symmetry: cards.groups.as_ref().map(Symmetry::new),
            sweeper: Sweeper::new(&plan.program, setting, speculates),
            has_named: false,
            sights: Vec::new(),
        }
    }

    /// The state before the first instruction.
    pub fn opening(&self) -> State {
        let mut state = State::new(self.setting.start.clone(), self.setting.prepared.trick.packets.len());
        state.normalise(&self.plan.needs[0], None);
        state
    }

    /// Goes as far as a state can without branching, and gives the place and the reason. A mix is left for a state in
    /// its normal form, which this one is if it `has_rested` here.
    #[inline]
    pub(super) fn advance(&mut self, state: &mut State, mut place: usize, mut has_rested: bool) -> (usize, Hold) {
        loop {
            match self.carry_out(state, place, has_rested) {
                Ok(next) => (place, has_rested) = (next, false),
                Err(hold) => return (place, hold),
            }
        }
    }

    #[inline]
    pub fn run(&mut self, state: &mut State, place: usize) -> Stop {
        let (place, hold) = self.advance(state, place, false);
        self.stop(state, place, hold)
    }

    #[inline]
    pub(super) fn stop(&mut self, state: &mut State, place: usize, hold: Hold) -> Stop {
        let Hold::Ends(stop) = hold else {
            self.count_pending(state, place);
            self.sweeper.forget_passed(state, place, &mut self.evaluator);
            let symmetry = self.symmetry.as_mut().filter(|symmetry| symmetry.groups.holds_at[place]);
            state.normalise(&self.plan.needs[place], symmetry);
            return Stop::Rests(place);
        };
        if let Stop::Finished | Stop::Failed = stop {
            self.count_pending(state, self.plan.program.instructions.len() - 1);
        }
        stop
    }

    /// What was seen earlier counts once no `given` can come.
    #[inline]
    fn count_pending(&mut self, state: &mut State, place: usize) {
        if !state.pending.is_empty() && !self.plan.awaits_given[place] {
            self.sights
                .extend(state.pending.drain(..).map(|observation| Sight { observation, weight: state.weight.clone() }));
        }
    }

    /// Works something out from a state.
    #[inline]
    pub(super) fn evaluate<T>(
        &mut self,
        state: &mut State,
        work: impl Fn(&mut Evaluator<'a>, &[Option<Value>], &View) -> Result<T, NoValue>,
    ) -> Result<T, Hold> {
        loop {
            let view = View::new(state);
            match work(&mut self.evaluator, &state.variables, &view) {
                Ok(value) => return Ok(value),
                Err(NoValue::Diagnostic(fault)) => return Err(Hold::Ends(Stop::Diagnostic(fault))),
                Err(NoValue::Undecided) => match view.unread() {
                    Unread::Undecided(question) => return Err(Hold::Question(question)),
                    Unread::Unguessed => return Err(Hold::Ends(Stop::NoOption)),
                    Unread::Passed => return Err(Hold::Ends(Stop::ReadsPassed)),
                    Unread::Anonymous => self.name_all(state),
                },
            }
        }
    }

    pub(super) fn name_all(&mut self, state: &mut State) {
        self.symmetry.as_mut().expect("only a symmetry leaves cards anonymous").name_all(state);
        self.has_named = true;
    }

    #[inline]
    pub(super) fn value(&mut self, state: &mut State, value: Operand) -> Result<Value, Hold> {
        self.evaluate(state, |evaluator, variables, view| match evaluator.number(value, variables, view) {
            Some(word) => Ok(Value::Word(word)),
            None => evaluator.value(value, variables, view).map(Cow::into_owned),
        })
    }

    pub(super) fn list(&mut self, state: &mut State, list: Operand) -> Result<Cow<'a, Value>, Hold> {
        self.evaluate(state, |evaluator, variables, view| evaluator.list(list, variables, view))
    }

    pub(super) fn packet(&mut self, state: &mut State, packet: PacketRef) -> Result<usize, Hold> {
        self.evaluate(state, |evaluator, variables, view| evaluator.packet(packet, variables, view))
    }

    #[inline]
    fn truth(&mut self, state: &mut State, condition: Operand) -> Result<bool, Hold> {
        self.evaluate(state, |evaluator, variables, view| evaluator.truth(condition, variables, view))
    }

    #[inline]
    fn demand(&mut self, state: &mut State, condition: Operand, otherwise: Stop) -> Result<(), Hold> {
        if self.truth(state, condition)? { Ok(()) } else { Err(Hold::Ends(otherwise)) }
    }

    /// The weight of some options. If it is 0, there are none.
    fn weight(&mut self, state: &mut State, weight: Operand, otherwise: Stop) -> Result<Natural, Hold> {
        let weight = self.evaluate(state, |evaluator, variables, view| evaluator.natural(weight, variables, view))?;
        let weight = match weight.word() {
            Some(word) => Natural::from(u128::from(word.unsigned_abs())),
            None => weight.integer().unwrap_or_default().magnitude().clone().into(),
        };
        if weight.is_zero() { Err(Hold::Ends(otherwise)) } else { Ok(weight) }
    }

    fn observe(&mut self, state: &mut State, place: usize, operands: &[Operand]) -> Result<(), Hold> {
        let values = operands.iter().map(|&operand| self.value(state, operand)).collect::<Result<_, Hold>>()?;
        let observation = Observation { place, values };
        // Only a tally with chances cares how often it is met.
        let is_tally = matches!(self.plan.program.instructions[place], Instruction::Tally(_));
        if (is_tally && !self.plan.prepared.repeats_freely) || !state.pending.contains(&observation) {
            state.pending.push(observation);
        }
        self.count_pending(state, place);
        state.pending.first().inspect(|_| mark("pending"));
        Ok(())
    }

    /// Whether a mix of a packet, just before this place, could make any difference.
    fn can_be_told(&self, state: &State, packet: usize, place: usize) -> bool {
        self.plan.needs[place].packet(packet).has(Need::ORDER) && !are_alike(state.table.cards(packet))
    }

    /// Carries out one instruction, and gives the next place.
    #[inline(always)]
    fn carry_out(&mut self, state: &mut State, place: usize, has_rested: bool) -> Result<usize, Hold> {
        let Plan { program, needs, .. } = self.plan;
        let (span, next) = (program.spans[place], place + 1);
        match program.instructions[place] {
            Instruction::Make(ref handling) => {
                let mut resolved = self
                    .evaluate(state, |evaluator, variables, view| evaluator.resolve(handling, span, variables, view))?;
                if let ResolvedMove::Lay { cards, .. } = &mut resolved {
                    cards.iter_mut().for_each(|card| *card = self.cards.classes.stand_in(*card));
                }
                state.table.make(&resolved).map_err(|_| Hold::Ends(Stop::Failed))?;
            }
            Instruction::Let { variable, value } => state.variables[variable] = Some(self.value(state, value)?),
            Instruction::Attempt { variable, value, skip_to } => match self.value(state, value) {
                Ok(value) => {
                    state.variables[variable] = Some(value);
                    return Ok(skip_to);
                }
                Err(Hold::Question(_)) => mark("fold as loop"),
                Err(hold) => return Err(hold),
            },
            Instruction::Aggregate(ref aggregate) => {
                state.variables[aggregate.variable] = Some(self.aggregate(state, aggregate)?);
            }
            Instruction::Matches(ref matches) if self.board(state, matches).is_some() => return Err(Hold::Choice),
            Instruction::Matches(_) => {}
            Instruction::Divide(total) => {
                let total = self.weight(state, total, Stop::Failed)?;
                self.count_pending(state, place);
                state.weigh(|weight| weight.divide_chance(&total));
            }
            Instruction::Keep(condition) => self.demand(state, condition, Stop::NoOption)?,
            Instruction::Multiply(own) => {
                mark("weights");
                let own = self.weight(state, own, Stop::NoOption)?;
                state.weigh(|weight| weight.multiply_chance(&own));
            }
            Instruction::Riffle(_) | Instruction::RiffleShuffle(_) | Instruction::Overhand { .. }
                if self.plan.may_guess[place]
                    && let Some(candidates) = state.candidates() =>
            {
                return Err(Hold::Question(Question::Guess(candidates)));
            }
            Instruction::Shuffle(_) | Instruction::Riffle(_) if !has_rested => return Err(Hold::Choice),
            Instruction::Shuffle(packet) => {
                let packet = self.packet(state, packet)?;
                state.shuffle(packet, needs[next].packet(packet).has(Need::ORDER)).map_err(Hold::Question)?;
            }
            Instruction::Riffle(both) => {
                let both = self
                    .evaluate(state, |evaluator, variables, view| evaluator.two_packets(both, span, variables, view))?;
                state.riffle(both, needs[next].packet(both[1]).has(Need::ORDER)).map_err(Hold::Question)?;
            }
            Instruction::RiffleShuffle(packet) => {
                let packet = self.packet(state, packet)?;
                if self.can_be_told(state, packet, next) {
                    return Err(state.ready_to_riffle(packet).map_or_else(Hold::Question, |()| Hold::Choice));
                }
                state.riffle_unseen(packet);
            }
            Instruction::Overhand { packet, counter, exit } => {
                let packet = self.packet(state, packet)?;
                if state.overhand_progress(counter)[0] == 0 {
                    let can_be_told = self.can_be_told(state, packet, exit);
                    state.begin_overhand(packet, counter, can_be_told);
                }
                let is_over = state.overhand_progress(counter)[0] == state.table.cards(packet).len();
                return if is_over { Ok(exit) } else { Err(Hold::Choice) };
            }
            Instruction::Show(effect) => self.demand(state, effect, Stop::Failed)?,
            Instruction::Given(condition) => self.demand(state, condition, Stop::Excluded)?,
            Instruction::Deduce(ref values) => self.observe(state, place, values)?,
            Instruction::Tally(value) => self.observe(state, place, &[value])?,
            Instruction::Unless { condition, .. } if self.truth(state, condition)? => {}
            Instruction::Unless { skip_to, .. } | Instruction::Skip(skip_to) => return Ok(skip_to),
            Instruction::Count { counter, times } => {
                let times =
                    self.evaluate(state, |evaluator, variables, view| evaluator.count(times, variables, view))?;
                if times as u64 > MAX_COUNTED_TURNS {
                    return Err(Hold::Ends(Stop::Diagnostic(too_long(span).into())));
                }
                state.variables[counter] = Some(times.into());
            }
            Instruction::CountDown { counter, exit } => return Ok(count_down(state, counter).map_or(exit, |_| next)),
            Instruction::Begin { counter, entries } => {
                let list = self.list(state, entries)?;
                state.variables[counter] = Some(list.entries().map_or(0, <[Value]>::len).into());
                state.variables[counter + 1] = if let Cow::Owned(list) = list { Some(list) } else { None };
            }
            Instruction::Next { counter, entries, variable, exit } => {
                let Some(left) = count_down(state, counter) else { return Ok(exit) };
                let list = self.setting.steady(entries).or(state.variables[counter + 1].as_ref());
                let entry = list.and_then(|list| list.entries().ok()?.iter().nth_back(left));
                state.variables[variable] = Some(entry.expect("`Begin` found the list").clone());
            }
            Instruction::Pick { .. }
            | Instruction::CutAnywhere(_)
            | Instruction::Again { .. }
            | Instruction::Freely { .. } => return Err(Hold::Choice),
            Instruction::Finish => return Err(Hold::Ends(Stop::Finished)),
        }
        Ok(next)
    }
}

/// Takes one from a counter and gives what is left, unless it is at 0.
fn count_down(state: &mut State, counter: usize) -> Option<usize> {
    let Some(Value::Word(turns @ 1..)) = &mut state.variables[counter] else { return None };
    *turns -= 1;
    Some(*turns as usize)
}
