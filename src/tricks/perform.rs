//! The plain simulator: one performance, on real packets, straight from the script. It is the oracle for the search.

use super::evaluator::{Evaluator, NoValue, TableView};
use super::prepared::Setting;
use super::spectator::{Card, Spectator};
use super::table::{ResolvedMove, Shortage, Tabletop};
use crate::language::packets::{PacketId, Packets, Side};
use crate::language::script::{Action, Operand, Reported, Statement};
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::words::commas;
use std::{borrow::Cow, mem, ops::ControlFlow};

/// The most turns of all its loops that one performance may take.
pub const MAX_TURNS: u64 = 2_000_000;
/// A loop that has gone round this often may be one that never ends.
pub const MANY_TURNS: u64 = 1000;

/// All that there is at one moment of a performance.
pub struct Scene {
    pub variables: Vec<Option<Value>>,
    pub table: Tabletop<Card>,
}

/// What a statement has just done.
pub enum Event<'a> {
    Made(&'a ResolvedMove),
    Chose(usize),
    CutFreely { packet: usize, count: usize },
    Shuffled(usize),
    Riffled { packets: [usize; 2], pattern: &'a [bool] },
    Named(usize),
    Repeats(bool),
    Shown(Operand),
    Deduced { hidden: &'a Value, clues: &'a [Value] },
    Tallied(&'a Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    NoEffect(Operand),
    Short(Shortage),
    NoOption,
    NothingToCut(usize),
}

/// Why a performance did not reach its last line.
#[derive(Debug)]
pub enum Stop {
    Failed(Span, Failure),
    Diagnostic(Box<Diagnostic>),
    /// The watcher had seen enough.
    Interrupted,
}

impl From<NoValue> for Stop {
    fn from(no_value: NoValue) -> Self {
        match no_value {
            NoValue::Diagnostic(fault) => Self::Diagnostic(fault),
            NoValue::Undecided => unreachable!("real cards are all decided"),
        }
    }
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Self {
        Self::Diagnostic(fault.into())
    }
}

/// Sees each step, and the scene after it. It may end the performance.
pub trait Watcher: FnMut(&Statement, Event, &Scene) -> ControlFlow<()> {}

impl<W: FnMut(&Statement, Event, &Scene) -> ControlFlow<()>> Watcher for W {}

pub struct Simulator<'a> {
    setting: &'a Setting<'a>,
    evaluator: Evaluator<'a>,
    pub scene: Scene,
    turns: u64,
    /// The outermost loop that is running and has taken many turns.
    suspect: Option<Span>,
}

type Performed = Result<(), Stop>;

impl<'a> Simulator<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        let scene = Scene { variables: Vec::new(), table: Tabletop::new(setting.prepared.trick.packets.len()) };
        Self { setting, evaluator: Evaluator::new(setting), scene, turns: 0, suspect: None }
    }

    /// Performs the trick from the start, and shows the watcher each step. The last scene stays.
    pub fn perform(&mut self, spectator: &mut (impl Spectator + ?Sized), watcher: &mut impl Watcher) -> Performed {
        self.scene.variables.clone_from(&self.setting.start);
        self.scene.table.clear();
        self.turns = 0;
        self.suspect = None;
        self.block(&self.setting.prepared.trick.statements, spectator, watcher)
    }

    fn block(
        &mut self,
        block: &[Statement],
        spectator: &mut (impl Spectator + ?Sized),
        watcher: &mut impl Watcher,
    ) -> Performed {
        for statement in block {
            let Scene { variables, table } = &self.scene;
            let mut turn = 0;
            match &statement.action {
                &Action::Let { variable, value } => {
                    if let Some(word) = self.evaluator.number(value, variables, table) {
                        self.scene.variables[variable] = Some(Value::Word(word));
                    } else {
                        let value = self.evaluator.value(value, variables, table)?.into_owned();
                        // Long values make a turn slow, so an endless loop that grows one is stopped sooner.
                        self.turns += value.weight() as u64 / 64;
                        self.scene.variables[variable] = Some(value);
                    }
                    self.tell(watcher, statement, Event::Named(variable))?;
                }
                Action::If { condition, then, otherwise } => {
                    let holds = self.evaluator.truth(*condition, variables, table)?;
                    self.block(if holds { then } else { otherwise }, spectator, watcher)?;
                }
                Action::While { condition, body } => {
                    while self.evaluator.truth(*condition, &self.scene.variables, &self.scene.table)? {
                        self.count_turn(statement, &mut turn)?;
                        self.block(body, spectator, watcher)?;
                    }
                }
                Action::Repeat { times, body } => {
                    for _ in 0..self.evaluator.count(*times, variables, table)? {
                        self.count_turn(statement, &mut turn)?;
                        self.block(body, spectator, watcher)?;
                    }
                }
                Action::ForEach { variable, entries, body } => {
                    for entry in self.list(*entries)?.entries().unwrap_or_default() {
                        self.count_turn(statement, &mut turn)?;
                        self.scene.variables[*variable] = Some(entry.clone());
                        self.block(body, spectator, watcher)?;
                    }
                }
                Action::RepeatFreely(body) => loop {
                    let repeats = spectator.repeats();
                    self.tell(watcher, statement, Event::Repeats(repeats))?;
                    if !repeats {
                        break;
                    }
                    self.count_turn(statement, &mut turn)?;
                    self.block(body, spectator, watcher)?;
                },
                _ => self.simple(statement, spectator, watcher)?,
            }
            if turn >= MANY_TURNS && self.suspect == Some(statement.span) {
                self.suspect = None;
            }
        }
        Ok(())
    }

    fn simple(
        &mut self,
        statement: &Statement,
        spectator: &mut (impl Spectator + ?Sized),
        watcher: &mut impl Watcher,
    ) -> Performed {
        let Scene { variables, table } = &mut self.scene;
        let failed = |failure: Failure| Stop::Failed(statement.span, failure);
        match &statement.action {
            Action::Make(handling) => {
                let resolved = self.evaluator.resolve(handling, statement.span, variables, table)?;
                table.make(&resolved).map_err(|shortage| failed(Failure::Short(shortage)))?;
                self.tell(watcher, statement, Event::Made(&resolved))
            }
            &Action::Choose { variable, options } => {
                let options = self.list(options)?;
                let options = options.entries().unwrap_or_default();
                if options.is_empty() {
                    return Err(failed(Failure::NoOption));
                }
                self.scene.variables[variable] = Some(options[spectator.choose(variable, options)].clone());
                self.tell(watcher, statement, Event::Chose(variable))
            }
            &Action::CutAnywhere(spot) => {
                let packet = self.evaluator.packet(spot, variables, table)?;
                let cards = table.cards_mut(packet);
                if cards.is_empty() {
                    return Err(failed(Failure::NothingToCut(packet)));
                }
                let count = spectator.cut(packet, cards.len());
                cards.rotate_left(count);
                self.tell(watcher, statement, Event::CutFreely { packet, count })
            }
            &Action::Shuffle(spot) => {
                let packet = self.evaluator.packet(spot, variables, table)?;
                spectator.shuffle(packet, table.cards_mut(packet));
                self.tell(watcher, statement, Event::Shuffled(packet))
            }
            &Action::Riffle { from, into } => {
                let packets = self.evaluator.two_packets([from, into], statement.span, variables, table)?;
                let pattern = spectator.riffle(packets, packets.map(|packet| table.cards(packet).len()));
                let [mut first, mut second] = packets.map(|packet| mem::take(table.cards_mut(packet)).into_iter());
                let fall = |&is_first: &bool| if is_first { first.next() } else { second.next() };
                let riffled: Option<Vec<Card>> = pattern.iter().map(fall).collect();
                *table.cards_mut(packets[1]) = riffled.expect("a pattern fits the packets that it was made for");
                self.tell(watcher, statement, Event::Riffled { packets, pattern: &pattern })
            }
            &Action::Show(effect) if self.evaluator.truth(effect, variables, table)? => {
                self.tell(watcher, statement, Event::Shown(effect))
            }
            &Action::Show(effect) => Err(failed(Failure::NoEffect(effect))),
            Action::Deduce { hidden, clues } => {
                let (hidden, clues) = self.evaluator.sighting(hidden, clues, variables, table)?;
                self.tell(watcher, statement, Event::Deduced { hidden: &hidden, clues: &clues })
            }
            Action::Tally(Reported { value, .. }) => {
                let value = self.evaluator.value(*value, variables, table)?;
                self.tell(watcher, statement, Event::Tallied(&value))
            }
            _ => unreachable!("`block` takes the other statements"),
        }
    }

    fn list(&mut self, list: Operand) -> Result<Cow<'a, Value>, NoValue> {
        self.evaluator.list(list, &self.scene.variables, &self.scene.table)
    }

    #[inline]
    fn tell(&self, watcher: &mut impl Watcher, statement: &Statement, event: Event) -> Performed {
        if watcher(statement, event, &self.scene).is_break() { Err(Stop::Interrupted) } else { Ok(()) }
    }

    #[inline]
    fn count_turn(&mut self, statement: &Statement, turn: &mut u64) -> Performed {
        *turn += 1;
        self.turns += 1;
        if *turn == MANY_TURNS {
            // An outer loop gets here while no inner one is running.
            self.suspect.get_or_insert(statement.span);
        }
        if self.turns > MAX_TURNS { Err(endless(self.suspect.unwrap_or(statement.span)).into()) } else { Ok(()) }
    }
}

pub fn endless(endless_loop: Span) -> Diagnostic {
    endless_loop.error(format!(
        "this loop had not ended at the limit of {} turns (fewer, if its values are long). Make sure that each turn \
         brings the end nearer, and that nothing in a `repeat any times` counts up for ever",
        commas(MAX_TURNS)
    ))
}

impl Packets for Tabletop<Card> {
    #[inline]
    fn length(&self, packet: PacketId) -> usize {
        self.cards(self.number(packet)).len()
    }

    #[inline]
    fn read(&self, packet: PacketId, above: usize, side: Side) -> Option<i64> {
        let card = self.cards(self.number(packet)).get(above)?;
        Some(if side == Side::Cards { card.value.into() } else { card.is_face_up.into() })
    }
}

impl TableView for Tabletop<Card> {
    fn cards_in(&self, packet: usize) -> usize {
        self.cards(packet).len()
    }

    fn cards_in_play(&self) -> usize {
        self.packets.iter().map(Vec::len).sum()
    }

    fn is_waiting(&self) -> bool {
        false
    }
}
