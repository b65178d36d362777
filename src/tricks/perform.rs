//! The plain simulator: one performance, on real packets, straight from the script. It is the oracle for the search.

use super::evaluator::{Evaluator, NoValue, TableView};
use super::options::Options;
use super::prepared::Setting;
use super::scene::{Card, Scene};
use super::spectator::Spectator;
use super::table::{ResolvedMove, Shortage, Tabletop};
use crate::language::packets::{PacketId, Packets, Side};
use crate::language::script::{Action, Choice, Operand, Piece, Reported, Statement};
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::sweep;
use crate::words::commas;
use std::{mem, ops::ControlFlow};

/// The most turns in one performance of the loops that need not end: `while` and `repeat any times`.
pub const MAX_TURNS: u64 = 2_000_000;
/// The most turns in one performance of the loops whose length is known at their start.
pub const MAX_COUNTED_TURNS: u64 = 100_000_000;
/// A loop that has gone round this often may be one that never ends.
pub const MANY_TURNS: u64 = 1000;

const FIRST_TRAP_TEST: u64 = 32;

/// What a statement has just done.
pub enum Event<'a> {
    Made(&'a ResolvedMove),
    Chose(&'a Choice),
    CutFreely {
        packet: usize,
        count: usize,
    },
    Shuffled(usize),
    Riffled {
        packets: [usize; 2],
        pattern: &'a [bool],
    },
    RiffleShuffled {
        packet: usize,
        pattern: &'a [bool],
    },
    Overhand {
        packet: usize,
        runs: &'a [usize],
    },
    Said(&'a [Piece]),
    /// A routine is about to start, or has ended.
    Entered,
    Left,
    Named(usize),
    Repeats(bool),
    Shown(Operand),
    Deduced {
        hidden: &'a Value,
        clues: &'a [Value],
    },
    Tallied(&'a Value),
}

impl Event<'_> {
    /// Whether the spectator was asked for it.
    pub fn is_choice(&self) -> bool {
        match self {
            Self::Chose(_)
            | Self::CutFreely { .. }
            | Self::Shuffled(_)
            | Self::Riffled { .. }
            | Self::RiffleShuffled { .. }
            | Self::Overhand { .. }
            | Self::Repeats(_) => true,
            Self::Made(_)
            | Self::Said(_)
            | Self::Entered
            | Self::Left
            | Self::Named(_)
            | Self::Shown(_)
            | Self::Deduced { .. }
            | Self::Tallied(_) => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    NoEffect(Operand),
    BrokenInvariant(Operand),
    /// The condition of a `Require`.
    Unmet(Operand),
    /// A `while` loop can never end.
    Trapped,
    Short(Shortage),
    NoOption,
    NothingToCut(usize),
}

/// Why a performance did not reach its last line.
#[derive(Debug)]
pub enum Stop {
    Failed(Span, Failure),
    Diagnostic(Box<Diagnostic>),
    /// A `given` was false, so the performance does not count.
    Excluded,
    /// The watcher had seen enough.
    Interrupted,
}

impl From<NoValue> for Stop {
    fn from(no_value: NoValue) -> Self {
        Diagnostic::from(no_value).into()
    }
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Self {
        Self::Diagnostic(fault.into())
    }
}

/// Sees each step, and the scene after it. It may end the performance.
pub type Watcher<'w> = dyn FnMut(&Statement, Event, &Scene) -> ControlFlow<()> + 'w;

/// Whether a `while` loop with this condition and body, which has taken this many turns, can never end from this scene.
pub type TrapTest = fn(&Setting, Operand, &[Statement], &Scene, u64) -> bool;

pub struct Simulator<'a> {
    setting: &'a Setting<'a>,
    evaluator: Evaluator<'a>,
    pub scene: Scene,
    trap_test: TrapTest,
    /// The turns so far of the loops that need not end, and of those that must.
    turns: u64,
    counted_turns: u64,
    /// All its turns, for a look at the clock now and then.
    ticks: u32,
    /// The loops that need not end and are running, outermost first, each with its turns so far.
    open_loops: Vec<(Span, u64)>,
}

type Performed = Result<(), Stop>;

impl<'a> Simulator<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        let scene = Scene { variables: Vec::new(), table: Tabletop::new(setting.prepared.trick.packets.len()) };
        Self {
            setting,
            evaluator: Evaluator::new(setting),
            scene,
            trap_test: |_, _, _, _, _| false,
            turns: 0,
            counted_turns: 0,
            ticks: 0,
            open_loops: Vec::new(),
        }
    }

    pub fn with_trap_test(self, trap_test: TrapTest) -> Self {
        Self { trap_test, ..self }
    }

    /// Performs the trick from the start, and shows the watcher each step. The last scene stays.
    pub fn perform(&mut self, spectator: &mut dyn Spectator, watcher: &mut Watcher) -> Performed {
        self.start();
        self.go_on(spectator, watcher)
    }

    /// Clears the table for a new performance.
    pub fn start(&mut self) {
        self.scene.variables.clone_from(&self.setting.start);
        self.scene.table.clear();
        (self.turns, self.counted_turns) = (0, 0);
        self.open_loops.clear();
    }

    /// Performs the trick on the scene as it stands.
    pub fn go_on(&mut self, spectator: &mut dyn Spectator, watcher: &mut Watcher) -> Performed {
        let trick = self.setting.prepared.trick;
        self.block(&trick.hypotheses, spectator, watcher)?;
        self.block(&trick.statements, spectator, watcher)
    }

    /// Performs the body of a `while` loop on the scene as it stands, and says whether the loop then goes on.
    pub fn one_turn(
        &mut self,
        condition: Operand,
        body: &[Statement],
        spectator: &mut dyn Spectator,
        watcher: &mut Watcher,
    ) -> Result<bool, Stop> {
        self.block(body, spectator, watcher)?;
        Ok(self.evaluator.truth(condition, &self.scene.variables, &self.scene.table)?)
    }

    fn block(&mut self, block: &[Statement], spectator: &mut dyn Spectator, watcher: &mut Watcher) -> Performed {
        block.iter().try_for_each(|statement| self.statement(statement, spectator, watcher))
    }

    fn statement(&mut self, statement: &Statement, spectator: &mut dyn Spectator, watcher: &mut Watcher) -> Performed {
        let span = statement.span;
        let Scene { variables, table } = &mut self.scene;
        let failed = |failure: Failure| Stop::Failed(span, failure);
        let mut tell = |event: Event, scene: &Scene| match watcher(statement, event, scene) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Interrupted),
        };
        spectator.comes_to(span);
        match statement.action {
            Action::Make(ref handling) => {
                let resolved = self.evaluator.resolve(handling, span, variables, table)?;
                table.make(&resolved).map_err(|shortage| failed(Failure::Short(shortage)))?;
                tell(Event::Made(&resolved), &self.scene)
            }
            Action::Choose(ref choice) => {
                let mut options = Options::new(choice, span, self.setting, &mut self.evaluator, &mut self.scene);
                let places = spectator.choose(&mut options)?.ok_or_else(|| failed(Failure::NoOption))?;
                options.take(&places)?;
                tell(Event::Chose(choice), &self.scene)
            }
            Action::CutAnywhere(packet) => {
                let packet = self.evaluator.packet(packet, variables, table)?;
                let cards = table.cards_mut(packet);
                if cards.is_empty() {
                    return Err(failed(Failure::NothingToCut(packet)));
                }
                let count = spectator.cut(packet, cards.len());
                cards.rotate_left(count);
                tell(Event::CutFreely { packet, count }, &self.scene)
            }
            Action::Shuffle(packet) => {
                let packet = self.evaluator.packet(packet, variables, table)?;
                spectator.shuffle(packet, table.cards_mut(packet));
                tell(Event::Shuffled(packet), &self.scene)
            }
            Action::Riffle { from, into } => {
                let packets = self.evaluator.two_packets([from, into], span, variables, table)?;
                let pattern = spectator.riffle(packets, packets.map(|packet| table.cards(packet).len()));
                let [first, second] = packets.map(|packet| mem::take(table.cards_mut(packet)));
                *table.cards_mut(packets[1]) = interleaved(&first, &second, &pattern);
                tell(Event::Riffled { packets, pattern: &pattern }, &self.scene)
            }
            Action::RiffleShuffle(packet) => {
                let packet = self.evaluator.packet(packet, variables, table)?;
                let cards = table.cards_mut(packet);
                let pattern = spectator.riffle_shuffle(packet, cards.len());
                let (upper, lower) = cards.split_at(pattern.iter().filter(|&&is_upper| is_upper).count());
                *cards = interleaved(upper, lower, &pattern);
                tell(Event::RiffleShuffled { packet, pattern: &pattern }, &self.scene)
            }
            Action::Overhand(packet) => {
                let packet = self.evaluator.packet(packet, variables, table)?;
                let cards = table.cards_mut(packet);
                let runs = spectator.overhand(packet, cards.len());
                let mut hand = mem::take(cards).into_iter();
                runs.iter().for_each(|&run| drop(cards.splice(0..0, hand.by_ref().take(run))));
                tell(Event::Overhand { packet, runs: &runs }, &self.scene)
            }
            Action::Let { variable, value } => {
                variables[variable] = Some(match self.evaluator.number(value, variables, table) {
                    Some(word) => Value::Word(word),
                    None => {
                        let value = self.evaluator.value(value, variables, table)?.into_owned();
                        // Long values make a turn slow, so a loop that grows one is stopped sooner.
                        self.turns += value.weight() as u64 / 64;
                        self.counted_turns += value.weight() as u64 / 8;
                        value
                    }
                });
                tell(Event::Named(variable), &self.scene)
            }
            Action::Repeat { times, ref body } => {
                let times = self.evaluator.count(times, variables, table)?;
                self.count_turns(span, times)?;
                (0..times)
                    .try_for_each(|_| self.count_turns(span, 0).and_then(|()| self.block(body, spectator, watcher)))
            }
            Action::ForEach { variable, entries, ref body } => {
                for entry in self.evaluator.list(entries, variables, table)?.entries().unwrap_or_default() {
                    self.count_turns(span, 1)?;
                    self.scene.variables[variable] = Some(entry.clone());
                    self.block(body, spectator, watcher)?;
                }
                Ok(())
            }
            Action::While { condition, ref body } => {
                self.open_loop(span);
                while self.evaluator.truth(condition, &self.scene.variables, &self.scene.table)? {
                    // The test costs in proportion to the turns, so it is made each time that they have doubled.
                    let turns = self.open_loops.last().map_or(0, |&(_, turns)| turns);
                    let is_due = turns >= FIRST_TRAP_TEST && turns.is_power_of_two();
                    if spectator.is_trapped_in(span)
                        || (is_due && (self.trap_test)(self.setting, condition, body, &self.scene, turns))
                    {
                        return Err(failed(Failure::Trapped));
                    }
                    self.take_open_turn(span)?;
                    self.block(body, spectator, watcher)?;
                }
                self.open_loops.pop();
                Ok(())
            }
            Action::RepeatFreely(ref body) => {
                self.open_loop(span);
                loop {
                    spectator.comes_to(span);
                    let repeats = spectator.repeats();
                    self.tell(watcher, statement, Event::Repeats(repeats))?;
                    if !repeats {
                        self.open_loops.pop();
                        return Ok(());
                    }
                    self.take_open_turn(span)?;
                    self.block(body, spectator, watcher)?;
                }
            }
            Action::If { condition, ref then, ref otherwise } => {
                let holds = self.evaluator.truth(condition, variables, table)?;
                self.block(if holds { then } else { otherwise }, spectator, watcher)
            }
            Action::Do { ref body, .. } => {
                tell(Event::Entered, &self.scene)?;
                self.block(body, spectator, watcher)?;
                self.tell(watcher, statement, Event::Left)
            }
            Action::Show(effect) => match self.evaluator.truth(effect, variables, table)? {
                true => tell(Event::Shown(effect), &self.scene),
                false => Err(failed(Failure::NoEffect(effect))),
            },
            Action::Require { condition, .. } => self.demand(condition, failed(Failure::Unmet(condition))),
            Action::Invariant { condition, .. } => self.demand(condition, failed(Failure::BrokenInvariant(condition))),
            Action::Given(condition) => self.demand(condition, Stop::Excluded),
            Action::Say(ref pieces) => tell(Event::Said(pieces), &self.scene),
            Action::Deduce { ref hidden, ref clues } => {
                let (hidden, clues) = self.evaluator.sighting(hidden, clues, variables, table)?;
                tell(Event::Deduced { hidden: &hidden, clues: &clues }, &self.scene)
            }
            Action::Tally(Reported { value, .. }) => {
                let value = self.evaluator.value(value, variables, table)?;
                tell(Event::Tallied(&value), &self.scene)
            }
            Action::Find(_) => Err(span.error("this `find` must be settled before the trick can be performed").into()),
        }
    }

    fn demand(&mut self, condition: Operand, otherwise: Stop) -> Performed {
        if self.evaluator.truth(condition, &self.scene.variables, &self.scene.table)? { Ok(()) } else { Err(otherwise) }
    }

    fn tell(&self, watcher: &mut Watcher, statement: &Statement, event: Event) -> Performed {
        if watcher(statement, event, &self.scene).is_break() { Err(Stop::Interrupted) } else { Ok(()) }
    }

    fn tick(&mut self, looped: Span) -> Performed {
        self.ticks = self.ticks.wrapping_add(1);
        let is_late = self.ticks.is_multiple_of(4096) && sweep::check_time().is_err();
        if is_late { Err(looped.out_of_time().into()) } else { Ok(()) }
    }

    /// Adds turns of a loop that is sure to end.
    fn count_turns(&mut self, looped: Span, turns: usize) -> Performed {
        self.tick(looped)?;
        self.counted_turns = self.counted_turns.saturating_add(turns as u64);
        if self.counted_turns <= MAX_COUNTED_TURNS {
            return Ok(());
        }
        Err(self.suspect().map_or_else(|| too_long(looped), endless).into())
    }

    /// Starts a loop that need not end. Those that have ended no longer count, unless they are inside one.
    fn open_loop(&mut self, looped: Span) {
        if self.open_loops.is_empty() {
            self.counted_turns += mem::take(&mut self.turns);
        }
        self.open_loops.push((looped, 0));
    }

    fn take_open_turn(&mut self, looped: Span) -> Performed {
        self.tick(looped)?;
        self.turns += 1;
        self.open_loops.last_mut().into_iter().for_each(|(_, turns)| *turns += 1);
        if self.turns > MAX_TURNS { Err(endless(self.suspect().unwrap_or(looped)).into()) } else { Ok(()) }
    }

    /// The outermost loop that is running, need not end, and has taken many turns.
    fn suspect(&self) -> Option<Span> {
        self.open_loops.iter().find(|(_, turns)| *turns >= MANY_TURNS).map(|&(looped, _)| looped)
    }
}

/// Two packets as one. The pattern says of each place whether its card comes from the first.
fn interleaved(first: &[Card], second: &[Card], pattern: &[bool]) -> Vec<Card> {
    let (mut first, mut second) = (first.iter(), second.iter());
    let fall = |&is_first: &bool| if is_first { first.next() } else { second.next() }.copied();
    pattern.iter().map(fall).collect::<Option<_>>().expect("a pattern fits the packets that it was made for")
}

pub fn endless(endless_loop: Span) -> Diagnostic {
    endless_loop.error(format!(
        "this loop had not ended at the limit of {} turns (fewer, if its values are long). Make sure that each turn \
         brings the end nearer, and that nothing in a `repeat any times` counts up for ever",
        commas(MAX_TURNS)
    ))
}

/// A loop that would end, but not soon enough.
pub fn too_long(long_loop: Span) -> Diagnostic {
    long_loop.error(format!(
        "this loop is too long: the limit for one performance is {} turns of all its loops (fewer, if its values are long)",
        commas(MAX_COUNTED_TURNS)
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
