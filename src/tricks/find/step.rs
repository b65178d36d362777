//! The successor function, as far as nothing is open: runs a state to its next branch.

use super::operands::{Evaluated, Operands};
use super::program::{Instruction, Program};
use super::stacks::Place;
use super::state::{Check, Identity, Piece, State};
use super::terms::{Interner, Term};
use super::unknowns::Row;
use crate::language::script::{Find, Move, Operand, PacketRef};
use crate::language::source::Span;
use crate::language::tree::Expr;
use crate::language::value::Value;
use crate::sweep::{Budget, OutOfTime};
use crate::tricks::perform::{MAX_COUNTED_TURNS, too_long};
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::search::Classes;
use crate::tricks::table::{ResolvedMove, Tabletop};
use hashbrown::HashMap;

/// Where a run stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Ended,
    Failed,
    Branch,
}

pub struct Stepper<'a> {
    pub program: &'a Program<'a>,
    pub operands: Operands<'a>,
    /// Each `find`, by its unknown, with what the performer knows there.
    pub rows: Interner<(usize, Vec<Value>)>,
    /// The top place of the stack that a row makes of some cards.
    pub tops: HashMap<(Row, Term), Place>,
    /// The parts of `show` lines that are checked apart.
    pub conjuncts: Vec<&'a Expr>,
    /// Whether undecided cards can be told apart by their places. Those of two stacks cannot.
    pub has_one_stack: bool,
    /// None if cards must keep their own numbers.
    classes: Option<Classes>,
}

impl<'a> Stepper<'a> {
    pub fn new(program: &'a Program<'a>, prepared: &'a Prepared<'a>, settings: &'a [Setting<'a>]) -> Self {
        // A stack or a value that is found among the cards must name real ones.
        let names_cards = program.instructions.iter().any(|instruction| match *instruction {
            Instruction::FindValue { options, .. } => !prepared.formula(options).is_steady,
            Instruction::FindOrder { .. } => true,
            _ => false,
        });
        let orders = Vec::from_iter(program.instructions.iter().filter_map(|instruction| match instruction {
            Instruction::FindOrder { find, .. } => Some(find),
            _ => None,
        }));
        Self {
            program,
            has_one_stack: orders.iter().all(|find| find.knowing.is_empty() && find.unknown == orders[0].unknown),
            operands: Operands::new(prepared, settings),
            rows: Interner::default(),
            tops: HashMap::new(),
            conjuncts: Vec::new(),
            classes: (!names_cards).then(|| Classes::of(prepared)),
        }
    }

    pub fn start(&self, case: usize, setting: &Setting) -> State {
        let mut variables = setting.start.clone();
        variables.resize(self.program.slots, None);
        let table = Tabletop::new(setting.prepared.trick.packets.len());
        State { case, instruction: 0, variables, symbolic: Vec::new(), table, answers: Vec::new(), check: None }
    }

    pub fn span(&self, state: &State) -> Span {
        self.program.spans[state.instruction]
    }

    /// A question or an error counts as a branch, and `branches` then says which it is.
    pub fn run(&mut self, state: &mut State, budget: Budget) -> Result<Stop, OutOfTime> {
        for steps in 1u64.. {
            match self.step(state) {
                Ok(None) if steps.is_multiple_of(1024) => budget.check()?,
                Ok(None) => {}
                Ok(Some(stop)) => return Ok(stop),
                Err(_) => break,
            }
        }
        Ok(Stop::Branch)
    }

    /// Carries out one instruction, or else changes nothing and says why the run stops.
    pub fn step(&mut self, state: &mut State) -> Evaluated<Option<Stop>> {
        let operands = &mut self.operands;
        let mut next = state.instruction + 1;
        match self.program.instructions[state.instruction] {
            Instruction::Make(handling) => {
                if let Some(stop) = self.make(state, handling)? {
                    return Ok(Some(stop));
                }
            }
            Instruction::Let { variable, value } => {
                let term = operands.term(state, value)?;
                state.set(variable, term);
            }
            Instruction::Show(_) if let Some(Check::Conjunct(number, locals)) = &state.check => {
                let mut reader = operands.reader(state);
                let term = reader.term(self.conjuncts[*number as usize], locals)?;
                return Ok(Some(if reader.value(&term)? == Value::Truth(true) { Stop::Ended } else { Stop::Failed }));
            }
            Instruction::Show(condition) => match operands.concrete(state, condition)? {
                Some(Value::Truth(true)) => {}
                Some(_) => return Ok(Some(Stop::Failed)),
                None => return Ok(Some(Stop::Branch)),
            },
            Instruction::Require(condition) if !operands.holds(state, condition)? => return Ok(Some(Stop::Failed)),
            Instruction::Given(condition) if !operands.holds(state, condition)? => return Ok(Some(Stop::Ended)),
            Instruction::Weighted(weight) if operands.value(state, weight)? == Value::Word(0) => {
                return Ok(Some(Stop::Ended));
            }
            Instruction::Unless { condition, exit } if !operands.holds(state, condition)? => next = exit,
            Instruction::Require(_) | Instruction::Given(_) | Instruction::Weighted(_) | Instruction::Unless { .. } => {
            }
            Instruction::Jump(target) => next = target,
            Instruction::Count { counter, times } => {
                let Some(times) = self.count(state, times)? else { return Ok(Some(Stop::Ended)) };
                if times as u64 > MAX_COUNTED_TURNS {
                    return Err(too_long(self.span(state)).into());
                }
                state.set_counter(counter, times);
            }
            Instruction::CountDown { counter, exit } => match state.counter(counter) {
                0 => next = exit,
                left => state.set_counter(counter, left - 1),
            },
            Instruction::Begin { counter, entries } => {
                let entries = operands.list(state, entries)?;
                state.set(counter + 1, entries);
                state.set_counter(counter, 0);
            }
            Instruction::Next { counter, variable, exit } => {
                let turns = state.counter(counter);
                match state.get(counter + 1).and_then(|entries| entries.entry(turns)) {
                    Some(entry) => state.set(variable, entry),
                    None => next = exit,
                }
                state.set_counter(counter, turns + 1);
            }
            Instruction::StartRoute { find, counter, most } => {
                let Some(most) = self.count(state, most)? else { return Ok(Some(Stop::Ended)) };
                let row = self.row(state, find)?;
                state.set_counter(counter, 0);
                state.set_counter(counter + 1, row.0 as usize);
                state.set_counter(counter + 2, most);
            }
            Instruction::TakeMove { counter, exit, .. } if state.counter(counter) == 0 => next = exit,
            Instruction::Finish => return Ok(Some(Stop::Ended)),
            Instruction::Choose(_)
            | Instruction::Mix(_)
            | Instruction::Deduce { .. }
            | Instruction::Rest
            | Instruction::Freely { .. }
            | Instruction::FindValue { .. }
            | Instruction::FindOrder { .. }
            | Instruction::Lengthen { .. }
            | Instruction::TakeMove { .. } => return Ok(Some(Stop::Branch)),
        }
        state.go_to(next);
        Ok(None)
    }

    /// None, here and below, if no order of the stacks fits the state's answers, so that no performance is in it.
    fn count(&mut self, state: &State, number: Operand) -> Evaluated<Option<usize>> {
        self.operands
            .ordinarily(state, &[number], &|evaluator, variables, view| evaluator.count(number, variables, view))
    }

    pub fn packet(&mut self, state: &State, packet: PacketRef) -> Evaluated<Option<usize>> {
        let number = packet.operand();
        self.operands.ordinarily(state, number.as_slice(), &|evaluator, variables, view| {
            evaluator.packet(packet, variables, view)
        })
    }

    pub fn row(&mut self, state: &State, find: &Find) -> Evaluated<Row> {
        let known = self.operands.values(state, &find.knowing)?;
        Ok(Row(self.rows.number((find.unknown, known))))
    }

    fn make(&mut self, state: &mut State, handling: &Move) -> Evaluated<Option<Stop>> {
        if let Move::Lay { packet, cards } = *handling
            && let Some(pieces) = self.undecided_pieces(state, cards)?
        {
            let Some(packet) = self.packet(state, packet)? else { return Ok(Some(Stop::Ended)) };
            *state.table.cards_mut(packet) = pieces;
            return Ok(None);
        }
        let (span, operands) = (self.span(state), &self.program.operands[state.instruction]);
        let resolved = self.operands.ordinarily(state, operands, &|evaluator, variables, view| {
            evaluator.resolve(handling, span, variables, view)
        });
        let Some(mut resolved) = resolved? else { return Ok(Some(Stop::Ended)) };
        if let (ResolvedMove::Lay { cards, .. }, Some(classes)) = (&mut resolved, &self.classes) {
            cards.iter_mut().for_each(|card| *card = classes.stand_in(*card));
        }
        Ok(state.table.make(&resolved).is_err().then_some(Stop::Failed))
    }

    /// A list to be laid, if it has cards of a stack in it, and nothing else but numbers.
    fn undecided_pieces(&mut self, state: &State, cards: Operand) -> Evaluated<Option<Vec<Piece>>> {
        let Term::List(entries) = self.operands.term(state, cards)? else { return Ok(None) };
        let mut reader = self.operands.reader(state);
        let mut identity = |entry: &Term| match entry {
            Term::Known(value) => value.word()?.try_into().ok().map(Identity::Known),
            _ => reader.bare_card(entry).map(Identity::At),
        };
        Ok(entries.iter().map(|entry| Some(Piece { identity: identity(entry)?, is_face_up: false })).collect())
    }
}
