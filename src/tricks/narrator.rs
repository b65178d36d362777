//! Puts the steps of a performance into words.

use super::evaluator::plainly;
use super::perform::{Event, Failure, Scene};
use super::prepared::Setting;
use super::spectator::Card;
use super::story::{Face, Spread, Step, StepKind};
use super::table::{ResolvedMove, Shortage};
use crate::cards::{moves, names};
use crate::language::packets::Side;
use crate::language::script::{Action, Edge, Move, Operand, Piece, Purpose, Reported, Statement};
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Folding, Kind};
use crate::language::value::Value;
use crate::words::{commas, count, join, list};

/// Cards go by their names unless one in play is above this, which leaves room for two jokers.
const HIGHEST_NAMED: i32 = 54;
/// A riffle of more cards than this is not spelt out.
const LONGEST_PATTERN: usize = 104;

pub struct Narrator<'a> {
    setting: &'a Setting<'a>,
    /// Which variables hold a card, or a list of cards.
    card_variables: Vec<bool>,
    /// The packets as they were last told.
    before: Vec<Vec<Card>>,
    uses_names: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        let card_variables = vec![false; setting.start.len()];
        let mut narrator = Self { setting, card_variables, before: Vec::new(), uses_names: true };
        for (expr, purpose) in &setting.prepared.trick.operands {
            if let Purpose::Value(variable) | Purpose::Entries(variable) = *purpose {
                narrator.card_variables[variable] |= narrator.is_cards(expr);
            }
        }
        narrator
    }

    pub fn step(&mut self, statement: &Statement, event: &Event, scene: &Scene) -> Option<Step> {
        self.uses_names &= scene.table.packets.iter().flatten().all(|card| card.value <= HIGHEST_NAMED);
        let name = |packet: usize| self.setting.prepared.packet_name(packet);
        let (kind, words) = match *event {
            Event::Made(resolved) => (StepKind::Move, self.made(resolved, statement, scene)),
            Event::Chose(choice) => {
                let chosen = choice.ranges.iter().map(|&(variable, _)| self.variable(variable, scene));
                (StepKind::Choice, format!("A free choice: {}.", list(chosen, "and")))
            }
            Event::RiffleShuffled { packet, .. } => (StepKind::Choice, format!("Cut {} and riffle it.", name(packet))),
            Event::Overhand { packet, runs } => {
                (StepKind::Choice, format!("Shuffle {} overhand, in runs of {}.", name(packet), list(runs, "and")))
            }
            Event::Said(pieces) => (StepKind::Note, self.speech(pieces, scene)),
            Event::Entered | Event::Left => return None,
            Event::CutFreely { packet, count: cards } => {
                let cards = count(cards, "card");
                (StepKind::Choice, format!("A free cut of {}: {cards} from the top to the bottom.", name(packet)))
            }
            Event::Shuffled(packet) => (StepKind::Choice, format!("Shuffle {} freely.", name(packet))),
            Event::Riffled { packets, pattern } => (StepKind::Choice, riffle(packets.map(name), pattern)),
            Event::Named(variable) => (StepKind::Note, format!("Now {}.", self.variable(variable, scene))),
            Event::Repeats(true) => (StepKind::Choice, "The spectator goes on.".to_owned()),
            Event::Repeats(false) => (StepKind::Choice, "The spectator stops.".to_owned()),
            Event::Shown(effect) => {
                let effect = self.expr(effect);
                (StepKind::Effect, format!("The effect holds: {}{}.", self.phrase(effect), self.sides(effect, scene)))
            }
            Event::Deduced { hidden: value, clues: values } => {
                let Action::Deduce { hidden, clues } = &statement.action else { unreachable!("only `deduce` deduces") };
                let told = list(clues.iter().zip(values).map(|(clue, value)| self.reported(clue, value)), "and");
                (
                    StepKind::Effect,
                    format!("The performer learns that {told}. In secret, {}.", self.reported(hidden, value)),
                )
            }
            Event::Tallied(value) => {
                let Action::Tally(tallied) = &statement.action else { unreachable!("only `tally` tallies") };
                (StepKind::Effect, format!("For the tally, {}.", self.reported(tallied, value)))
            }
        };
        Some(self.told(statement.span, kind, words, scene))
    }

    fn speech(&self, pieces: &[Piece], scene: &Scene) -> String {
        let said = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            &Piece::Value(value) => plainly(self.setting, self.expr(value), &scene.variables, &scene.table)
                .map_or("?".to_owned(), |found| self.value(&found, self.is_cards(self.expr(value)))),
        };
        pieces.iter().map(said).collect()
    }

    pub fn failure(&mut self, statement: Span, failure: Failure, scene: &Scene) -> Step {
        let prepared = self.setting.prepared;
        let written = prepared.source.phrase(statement);
        let words = match failure {
            Failure::Unmet(_) => format!("`{written}` cannot be done."),
            Failure::Trapped => "This loop can never end.".to_owned(),
            Failure::NoEffect(effect) | Failure::BrokenInvariant(effect) => {
                let effect = self.false_part(self.expr(effect), scene);
                format!("The effect fails: `{}` is not so{}.", self.phrase(effect), self.sides(effect, scene))
            }
            Failure::Short(Shortage { packet, needed }) => format!(
                "`{written}` cannot be done: it needs {}, and {} has {}.",
                count(needed, "card"),
                prepared.packet_name(packet),
                commas(scene.table.cards(packet).len())
            ),
            Failure::NoOption => format!("`{written}` cannot be done: there is nothing to choose from."),
            Failure::NothingToCut(packet) => {
                format!("`{written}` cannot be done: {} has no cards.", prepared.packet_name(packet))
            }
        };
        self.told(statement, StepKind::Failure, words, scene)
    }

    /// A step with these words, and the packets as they now lie.
    pub fn told(&mut self, statement: Span, kind: StepKind, words: String, scene: &Scene) -> Step {
        let spread = |(packet, cards): (usize, &Vec<Card>)| Spread {
            name: self.setting.prepared.packet_name(packet),
            has_changed: self.before.get(packet) != Some(cards),
            cards: cards.iter().map(|card| self.face(card)).collect(),
        };
        let packets =
            scene.table.packets.iter().enumerate().filter(|(_, cards)| !cards.is_empty()).map(spread).collect();
        self.before.clone_from(&scene.table.packets);
        Step { line: self.setting.prepared.source.line(statement), kind, words, packets }
    }

    fn real_card(&self, value: i64) -> Option<u8> {
        (self.uses_names && (1..=52).contains(&value)).then_some(value as u8)
    }

    fn face(&self, card: &Card) -> Face {
        let real = self.real_card(card.value.into());
        let label = real.map_or_else(|| card.value.to_string(), names::name);
        Face { label, is_red: real.is_some_and(names::is_red), is_face_up: card.is_face_up }
    }

    fn made(&self, resolved: &ResolvedMove, statement: &Statement, scene: &Scene) -> String {
        let name = |packet: usize| self.setting.prepared.packet_name(packet);
        let part = |cards: usize, edge: Edge, packet: usize, is_whole: bool| match (cards, edge) {
            (0, _) => format!("no cards of {}", name(packet)),
            _ if is_whole => format!("all of {}", name(packet)),
            (1, Edge::Top) => format!("the top card of {}", name(packet)),
            (1, Edge::Bottom) => format!("the bottom card of {}", name(packet)),
            (_, Edge::Top) => format!("the top {} of {}", count(cards, "card"), name(packet)),
            (_, Edge::Bottom) => format!("the bottom {} of {}", count(cards, "card"), name(packet)),
        };
        match *resolved {
            ResolvedMove::Lay { packet, ref cards } => {
                format!("Lay {} face down as {}.", count(cards.len(), "card"), name(packet))
            }
            ResolvedMove::Block { count, from, leaves, to, lands } => {
                let block = part(count, leaves, from, scene.table.cards(from).is_empty());
                let onto = if lands == Edge::Top { "onto" } else { "under" };
                format!("Move {block} {onto} {}.", if to == from { "the rest".to_owned() } else { name(to) })
            }
            ResolvedMove::Deal { count: cards, from, ref to, turns_each, .. } => {
                let is_piles = to.len() > 1 && to.iter().copied().eq((scene.table.named + 1..).take(to.len()));
                let onto = match &to[..] {
                    [only] => format!("onto {}", name(*only)),
                    _ if is_piles => format!("into {}", count(to.len(), "pile")),
                    _ => format!("onto {} in turn", list(to.iter().map(|&packet| name(packet)), "and")),
                };
                let turning = if turns_each { ", turning each over" } else { "" };
                format!("Deal {} from {} {onto}{turning}.", count(cards, "card"), name(from))
            }
            ResolvedMove::Cut { packet, count: cards } => {
                format!("Cut {} from the top of {} to the bottom.", count(cards, "card"), name(packet))
            }
            ResolvedMove::Turn { packet, count, edge } => {
                format!("Turn over {}.", part(count, edge, packet, count == scene.table.cards(packet).len()))
            }
            ResolvedMove::Rearrange { packet, .. } => {
                let Action::Make(Move::Rearrange { by, .. }) = statement.action else {
                    unreachable!("it made this move")
                };
                let shuffle = self.phrase(self.expr(by));
                match moves::shuffle_named(&shuffle).filter(|_| matches!(self.expr(by).kind, Kind::Builtin(..))) {
                    Some(known) => format!("Give {} {}.", name(packet), known.words),
                    None => format!("Rearrange {} by {shuffle}.", name(packet)),
                }
            }
            ResolvedMove::Weave { from, into } => {
                format!("Weave {0} perfectly into {1}, starting with a card of {0}.", name(from), name(into))
            }
        }
    }

    fn expr(&self, operand: Operand) -> &'a Expr {
        &self.setting.prepared.formula(operand).expr
    }

    fn phrase(&self, expr: &Expr) -> String {
        self.setting.prepared.source.phrase(expr.span)
    }

    /// A value that a variable may take, as a name alone if the variable holds cards.
    pub fn option(&self, variable: usize, value: &Value) -> String {
        let name = value.word().filter(|_| self.card_variables[variable]).and_then(|card| self.real_card(card));
        name.map_or_else(|| self.value(value, self.card_variables[variable]), names::name)
    }

    fn variable(&self, variable: usize, scene: &Scene) -> String {
        let value = scene.variables[variable].as_ref().map(|value| self.value(value, self.card_variables[variable]));
        format!("{} is {}", self.setting.prepared.trick.variables[variable].text, value.unwrap_or_default())
    }

    pub fn reported(&self, reported: &Reported, value: &Value) -> String {
        format!("{} is {}", reported.heading, self.value(value, self.is_cards(self.expr(reported.value))))
    }

    fn value(&self, value: &Value, is_cards: bool) -> String {
        let name = |value: &Value| self.real_card(value.word().filter(|_| is_cards)?).map(names::name);
        let names = |entries: &[Value]| entries.iter().map(name).collect::<Option<Vec<String>>>();
        match (name(value), value.entries().ok().filter(|entries| (1..=52).contains(&entries.len())).and_then(names)) {
            (Some(name), _) => format!("{name} (card {value})"),
            (_, Some(names)) => names.join(" "),
            _ => value.brief(),
        }
    }

    /// Whether an expression is plainly a card from a packet, or a list of them.
    fn is_cards(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Packet(_, side) => *side == Side::Cards,
            Kind::Variable(slot) => self.card_variables.get(*slot) == Some(&true),
            Kind::Index(_) | Kind::Slice(..) => self.is_cards(expr.parts()[0]),
            Kind::Builtin(builtin, list) => {
                ["first", "last", "sort", "reverse", "distinct"].contains(&builtin.name) && self.is_cards(&list[0])
            }
            Kind::Fold(fold) => {
                let keeps_entries = fold.folding == Folding::First
                    || matches!((fold.folding, &fold.term.kind), (Folding::List, &Kind::Variable(slot)) if slot == self.card_variables.len());
                keeps_entries
                    && matches!(&fold.clauses[0], Clause::For(_, Domain::Entries(list)) if self.is_cards(list))
            }
            _ => false,
        }
    }

    /// Of conditions that are joined by `and`, the first that is false.
    fn false_part(&self, effect: &'a Expr, scene: &Scene) -> &'a Expr {
        let Kind::All(parts) = &effect.kind else { return effect };
        let is_false = |part: &&Expr| plainly(self.setting, part, &scene.variables, &scene.table) == Ok(false.into());
        parts.iter().find(is_false).map_or(effect, |part| self.false_part(part, scene))
    }

    /// What the things that a condition compares come to.
    fn sides(&self, condition: &Expr, scene: &Scene) -> String {
        let mut sides: Vec<String> = Vec::new();
        let mut pending = vec![condition];
        while let Some(part) = pending.pop() {
            let is_compound =
                matches!(part.kind, Kind::Chain(..) | Kind::Not(_) | Kind::All(_) | Kind::Any(_) | Kind::Member(..));
            match plainly(self.setting, part, &scene.variables, &scene.table) {
                Ok(Value::Truth(_)) if is_compound || matches!(part.kind, Kind::Builtin(..) | Kind::Call(..)) => {
                    pending.extend(part.parts().into_iter().rev());
                }
                Ok(value) if !std::ptr::eq(part, condition) && self.phrase(part) != value.to_string() => {
                    let side = format!("{} is {}", self.phrase(part), self.value(&value, self.is_cards(part)));
                    sides.extend((!sides.contains(&side)).then_some(side));
                }
                _ => {}
            }
        }
        if sides.is_empty() { String::new() } else { format!(", as {}", list(sides, "and")) }
    }
}

fn riffle([from, into]: [String; 2], pattern: &[bool]) -> String {
    let runs = pattern.chunk_by(|card, next| card == next);
    let runs = runs.map(|run| format!("{} of {}", run.len(), if run[0] { &from } else { &into }));
    match pattern.len() {
        1..=LONGEST_PATTERN => format!("Riffle {from} into {into}. From the top, the cards lie: {}.", join(runs, ", ")),
        _ => format!("Riffle {from} into {into}."),
    }
}
