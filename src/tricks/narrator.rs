//! Turns the events of a performance into the steps of a story. A routine is one step, and a move that changes nothing
//! is none.

use super::effect;
use super::notation::Notation;
use super::perform::{Event, Failure, Stop};
use super::prepared::Setting;
use super::scene::{Card, Scene};
use super::story::{Face, HOLDS, Spread, Step, StepKind, told_once};
use super::table::{ResolvedMove, Shortage};
use super::wording::{Wording, riffled};
use crate::cards::names;
use crate::language::script::{Action, Statement};
use crate::language::source::Span;
use crate::language::value::Value;
use crate::words::{commas, count, list};
use std::mem;

/// The most sentences that are told of one routine, and the most of its choices.
const MOST_SENTENCES: usize = 12;
/// If a trick notes more cards than this at once, a mark would single out none.
const MOST_MARKED: usize = 3;

pub struct Narrator<'a> {
    pub wording: Wording<'a>,
    /// Once it has this many steps, it only counts them, until the event with the number `resumes_at`.
    room: usize,
    pub resumes_at: usize,
    /// The choice to mark, by its number among the choices.
    pub culprit: Option<usize>,
    /// The steps before a gap, and those since.
    earlier: Vec<Step>,
    steps: Vec<Step>,
    /// The steps that have only been counted, and the line of the last.
    untold: Option<(usize, Span)>,
    events: usize,
    choices: usize,
    is_culprit_untold: bool,
    /// The routines that are running, outermost first.
    routines: Vec<Routine>,
    /// The variables that hold a card which was chosen or noted.
    noted: Vec<usize>,
    /// The packets and variables as they were last told.
    before: Vec<Vec<Card>>,
    known: Vec<Option<Value>>,
}

/// What a routine has done since it was last told of.
#[derive(Default)]
struct Routine {
    call: Span,
    is_built_in: bool,
    is_partly_told: bool,
    /// Such as `k is 5`.
    arguments: Vec<String>,
    said: Vec<String>,
    /// What the routines that it has done said.
    heard: Vec<String>,
    choices: Vec<String>,
}

impl<'a> Narrator<'a> {
    pub fn new(setting: &'a Setting<'a>, room: usize) -> Self {
        let wording = Wording::new(setting);
        let mut noted = Vec::new();
        for statement in setting.prepared.trick.each_statement() {
            match &statement.action {
                Action::Choose(choice) => noted.extend(choice.ranges.iter().map(|&(variable, _)| variable)),
                Action::Let { variable, .. } => noted.push(*variable),
                _ => {}
            }
        }
        let own = &setting.prepared.trick.namespaces[0].variables;
        noted.retain(|&slot| {
            own.iter().any(|(_, own)| *own == slot) && wording.variable_notation(slot) == Notation::Card
        });
        Self {
            wording,
            room,
            resumes_at: usize::MAX,
            culprit: None,
            earlier: Vec::new(),
            steps: Vec::new(),
            untold: None,
            events: 0,
            choices: 0,
            is_culprit_untold: false,
            routines: Vec::new(),
            noted,
            before: Vec::new(),
            known: setting.start.clone(),
        }
    }

    pub fn see(&mut self, statement: &Statement, event: &Event, scene: &Scene) {
        self.events += 1;
        if event.is_choice() {
            self.is_culprit_untold |= self.culprit == Some(self.choices);
            self.choices += 1;
        }
        let span = statement.span;
        match *event {
            Event::Made(ResolvedMove::Lay { cards, .. }) => {
                self.wording.uses_names &= cards.iter().all(|&card| names::numbered(card.into()).is_some());
            }
            Event::Entered => {
                let is_built_in = matches!(statement.action, Action::Do { is_built_in: true, .. });
                return self.routines.push(Routine { call: span, is_built_in, ..Routine::default() });
            }
            Event::Left => return self.leave(scene),
            _ => {}
        }
        let is_effect = matches!(event, Event::Shown(_) | Event::Deduced { .. } | Event::Tallied(_));
        if is_effect {
            self.catch_up(scene);
        } else if !self.routines.is_empty() {
            return self.note(statement, event, scene);
        }
        let kind = match *event {
            Event::Made(_) if !self.has_moved(scene) => return,
            Event::Named(variable) if !self.is_news(variable, scene) => return,
            Event::Repeats(true) => return,
            Event::Made(_) => StepKind::Move,
            Event::Named(_) => StepKind::Note,
            Event::Said(_) => StepKind::Say,
            _ if is_effect => StepKind::Effect,
            _ => StepKind::Choice,
        };
        if self.has_room(span, scene) {
            self.tell(span, kind, self.words(statement, event, scene), scene);
        }
    }

    /// The steps since it was last asked, with what any routine that is running has done so far.
    pub fn take_steps(&mut self, scene: &Scene) -> Vec<Step> {
        self.catch_up(scene);
        self.close_gap(scene);
        let mut steps = mem::take(&mut self.earlier);
        steps.extend(told_once(mem::take(&mut self.steps)));
        steps
    }

    /// Tells why a performance stopped, if it failed or could not go on.
    pub fn stop(&mut self, stop: &Stop, scene: &Scene) {
        let (span, words) = match stop {
            &Stop::Failed(statement, failure) => (statement, self.failure(statement, failure, scene)),
            Stop::Diagnostic(fault) => (fault.span, format!("It cannot go on: {}.", fault.message)),
            Stop::Excluded | Stop::Interrupted => return,
        };
        self.catch_up(scene);
        self.routines.clear();
        self.close_gap(scene);
        self.tell(span, StepKind::Failure, words, scene);
    }

    /// Whether a variable has a name, and a value other than the one last told.
    fn is_news(&mut self, variable: usize, scene: &Scene) -> bool {
        let before = mem::replace(&mut self.known[variable], scene.variables[variable].clone());
        before != scene.variables[variable] && !self.wording.setting.prepared.trick.variables[variable].text.is_empty()
    }

    fn has_moved(&self, scene: &Scene) -> bool {
        let was = |packet: usize| self.before.get(packet).map_or(&[][..], Vec::as_slice);
        self.untold.is_some() || scene.table.packets.iter().enumerate().any(|(packet, cards)| was(packet) != cards)
    }

    fn is_counting(&self) -> bool {
        self.steps.len() >= self.room && self.events < self.resumes_at && !self.is_culprit_untold
    }

    /// Whether the next step is to be told. If not, it is counted.
    fn has_room(&mut self, statement: Span, scene: &Scene) -> bool {
        if self.is_counting() {
            self.untold = Some((self.untold.map_or(1, |(steps, _)| steps + 1), statement));
            return false;
        }
        self.close_gap(scene);
        true
    }

    fn close_gap(&mut self, scene: &Scene) {
        if let Some((steps, last)) = self.untold.take() {
            let mut gap =
                self.step(last, StepKind::Note, format!("{} go untold here.", count(steps, "more step")), scene);
            // The scene is the one after the next step, so the cards are left to that.
            gap.packets.clear();
            self.before.clear();
            self.earlier.extend(told_once(mem::take(&mut self.steps)).into_iter().chain([gap]));
        }
    }

    /// Keeps the words of an event inside a routine.
    fn note(&mut self, statement: &Statement, event: &Event, scene: &Scene) {
        let Some(mut routine) = self.routines.pop() else { return };
        let words = || self.words(statement, event, scene);
        match *event {
            _ if self.is_counting() => {}
            Event::Said(pieces) => add(&mut routine.said, || self.wording.speech(pieces, routine.is_built_in, scene)),
            Event::Named(variable)
                if statement.span == routine.call && !routine.is_built_in && self.routines.is_empty() =>
            {
                let prepared = self.wording.setting.prepared;
                let written = prepared.source.phrase(prepared.trick.variables[variable].span);
                let value = scene.variables[variable]
                    .as_ref()
                    .map(|value| self.wording.variable_notation(variable).write(value));
                routine
                    .arguments
                    .extend(value.filter(|value| *value != written).map(|value| format!("{written} is {value}")));
            }
            Event::Repeats(true) => {}
            _ if event.is_choice() => add(&mut routine.choices, words),
            _ => {}
        }
        self.routines.push(routine);
    }

    /// A routine has ended: it is told, or else its words join those of the routine that did it.
    fn leave(&mut self, scene: &Scene) {
        if self.routines.len() == 1 {
            self.catch_up(scene);
        } else {
            self.pass_outward(self.routines.len() - 1);
        }
        self.routines.pop();
    }

    fn pass_outward(&mut self, depth: usize) {
        let [outer, inner] = &mut self.routines[depth - 1..=depth] else { return };
        let (said, heard, choices) =
            (mem::take(&mut inner.said), mem::take(&mut inner.heard), mem::take(&mut inner.choices));
        // A built-in move is worth a word only for its choices, which its own words tell.
        let (heard, choices) = match inner.is_built_in {
            true => (Vec::new(), if choices.is_empty() { choices } else { said }),
            false => (if said.is_empty() { heard } else { said }, choices),
        };
        heard.into_iter().for_each(|sentence| add(&mut outer.heard, || sentence));
        choices.into_iter().for_each(|sentence| add(&mut outer.choices, || sentence));
    }

    /// Tells as one step what the routines that are running have done so far.
    fn catch_up(&mut self, scene: &Scene) {
        (1..self.routines.len()).rev().for_each(|depth| self.pass_outward(depth));
        let has_moved = !self.routines.is_empty() && self.has_moved(scene);
        let Some(routine) = self.routines.first_mut() else { return };
        let (said, heard, choices) =
            (mem::take(&mut routine.said), mem::take(&mut routine.heard), mem::take(&mut routine.choices));
        let mut sentences = if said.is_empty() { heard } else { said };
        let kind = match (choices.is_empty(), has_moved) {
            (false, _) => StepKind::Choice,
            (true, true) => StepKind::Move,
            (true, false) if sentences.is_empty() || routine.is_built_in => return,
            (true, false) => StepKind::Say,
        };
        if sentences.is_empty() && !routine.is_built_in {
            let call = self.wording.setting.prepared.source.phrase(routine.call);
            let opening = if routine.is_partly_told { "Go on with" } else { "Do" };
            let arguments = list(mem::take(&mut routine.arguments), "and");
            let values = if arguments.is_empty() { arguments } else { format!(", where {arguments}") };
            sentences.push(format!("{opening}{}{values}.", call.trim_start_matches("do")));
        }
        sentences.extend(choices.into_iter().filter(|_| !routine.is_built_in));
        routine.is_partly_told = true;
        let call = routine.call;
        if self.has_room(call, scene) {
            self.tell(call, kind, sentences.join(" "), scene);
        }
    }

    fn words(&self, statement: &Statement, event: &Event, scene: &Scene) -> String {
        let wording = &self.wording;
        let name = |packet: usize| wording.setting.prepared.packet_name(packet);
        match (event, &statement.action) {
            (Event::Made(resolved), _) => wording.made(resolved, statement, scene),
            (Event::Chose(choice), _) => {
                let chosen = choice.ranges.iter().map(|&(variable, _)| wording.variable(variable, scene));
                format!("A free choice: {}.", list(chosen, "and"))
            }
            (&Event::CutFreely { packet, count: cards }, _) => {
                format!("A free cut of {}: {} from the top to the bottom.", name(packet), count(cards, "card"))
            }
            (&Event::Shuffled(packet), _) => format!("Shuffle {} freely.", name(packet)),
            (&Event::Riffled { packets, pattern }, _) => {
                let [from, into] = packets.map(name);
                format!("Riffle {from} into {into}.{}", riffled([&from, &into], pattern))
            }
            (&Event::RiffleShuffled { packet, pattern }, _) => {
                let upper = pattern.iter().filter(|&&is_upper| is_upper).count();
                format!("Cut {} off {}, and riffle the two parts together.", count(upper, "card"), name(packet))
            }
            (&Event::Overhand { packet, runs }, _) => match runs.len() {
                2..=52 => format!("Shuffle {} overhand, in runs of {}.", name(packet), list(runs, "and")),
                _ => format!("Shuffle {} overhand, in {}.", name(packet), count(runs.len(), "run")),
            },
            (Event::Said(pieces), _) => wording.speech(pieces, false, scene),
            (&Event::Named(variable), action) => {
                // A value that reads its own variable can no longer be worked out.
                let is_fresh = |value| !wording.setting.prepared.formula(value).variables.contains(&variable);
                let source = match *action {
                    Action::Let { value, .. } if is_fresh(value) => wording.description(wording.expr(value), scene),
                    _ => None,
                };
                format!(
                    "Now {}{}.",
                    wording.variable(variable, scene),
                    source.map_or(String::new(), |source| format!(", {source}"))
                )
            }
            (Event::Repeats(_), _) => "The spectator stops.".to_owned(),
            (&Event::Shown(effect), _) => {
                format!("{HOLDS}{}.", effect::facts(wording, wording.expr(effect), true, scene))
            }
            (&Event::Deduced { hidden: value, clues: values }, Action::Deduce { hidden, clues }) => {
                let told =
                    list(clues.iter().zip(values).map(|(clue, value)| wording.reported(clue, value, scene)), "and");
                format!("The performer learns that {told}. In secret, {}.", wording.reported(hidden, value, scene))
            }
            (Event::Tallied(value), Action::Tally(tallied)) => {
                format!("For the tally, {}.", wording.reported(tallied, value, scene))
            }
            (Event::Deduced { .. } | Event::Tallied(_) | Event::Entered | Event::Left, _) => {
                unreachable!("an event comes from its own kind of statement, and a routine's have no words")
            }
        }
    }

    fn failure(&self, statement: Span, failure: Failure, scene: &Scene) -> String {
        let prepared = self.wording.setting.prepared;
        let facts = |condition| effect::facts(&self.wording, self.wording.expr(condition), false, scene);
        let reason = match failure {
            Failure::NoEffect(effect) => return format!("The effect fails: {}.", facts(effect)),
            Failure::BrokenInvariant(condition) => return format!("The invariant fails: {}.", facts(condition)),
            Failure::Trapped => return "From here, no luck could ever end this loop.".to_owned(),
            Failure::Unmet(unmet) => {
                String::from_iter(prepared.trick.each_statement().find_map(|each| match &each.action {
                    Action::Require { condition, reason } if *condition == unmet => {
                        Some(self.wording.speech(reason, true, scene))
                    }
                    _ => None,
                }))
            }
            Failure::Short(Shortage { packet, needed }) => {
                let held = commas(scene.table.cards(packet).len());
                format!("it needs {}, and {} has {held}", count(needed, "card"), prepared.packet_name(packet))
            }
            Failure::NoOption => "there is nothing to choose from".to_owned(),
            Failure::NothingToCut(packet) => format!("{} has no cards", prepared.packet_name(packet)),
        };
        format!("`{}` cannot be done: {reason}.", prepared.source.phrase(statement))
    }

    fn tell(&mut self, statement: Span, kind: StepKind, words: String, scene: &Scene) {
        let is_culprit = kind == StepKind::Choice && mem::take(&mut self.is_culprit_untold);
        self.steps.push(Step { is_culprit, ..self.step(statement, kind, words, scene) });
        self.before.clone_from(&scene.table.packets);
    }

    /// A step with these words, and the packets as they now lie.
    fn step(&self, statement: Span, kind: StepKind, words: String, scene: &Scene) -> Step {
        let prepared = self.wording.setting.prepared;
        let values = self.noted.iter().filter_map(|&variable| scene.variables.get(variable)?.as_ref());
        let cards = values.flat_map(|value| value.entries().unwrap_or(std::slice::from_ref(value)));
        let mut marked = Vec::from_iter(cards.filter_map(Value::word));
        marked.sort_unstable();
        marked.dedup();
        let face = |card: &Card| Face {
            label: self.wording.card(card.value).map_or_else(|| card.value.to_string(), names::name),
            is_red: self.wording.card(card.value).is_some_and(names::is_red),
            is_face_up: card.is_face_up,
            is_marked: marked.len() <= MOST_MARKED && marked.contains(&card.value.into()),
        };
        let spread = |(packet, cards): (usize, &Vec<Card>)| Spread {
            name: prepared.packet_name(packet),
            has_changed: self.before.get(packet) != Some(cards),
            cards: cards.iter().map(face).collect(),
        };
        let packets =
            scene.table.packets.iter().enumerate().filter(|(_, cards)| !cards.is_empty()).map(spread).collect();
        Step { line: prepared.source.line(statement), kind, words, is_culprit: false, packets }
    }
}

/// Adds a sentence, unless there are enough.
fn add(sentences: &mut Vec<String>, sentence: impl FnOnce() -> String) {
    match sentences.len() {
        ..MOST_SENTENCES => sentences.push(sentence()),
        MOST_SENTENCES => sentences.push("And so on.".to_owned()),
        _ => {}
    }
}
