//! The words for a trick's values and moves.

use super::evaluator::plainly;
use super::notation::{Notation, Notations, question};
use super::prepared::Setting;
use super::scene::Scene;
use super::table::ResolvedMove;
use crate::cards::{moves::SHUFFLES, names};
use crate::language::builtins::Role;
use crate::language::packets::{PacketId, Side};
use crate::language::script::{Action, Edge, Move, Operand, Piece, Reported, Statement};
use crate::language::tree::{Clause, Domain, Expr, Folding, Kind, PacketName};
use crate::language::typing::CardTypes;
use crate::language::value::Value;
use crate::words::{count, join, list, ordinal};

/// A riffle of more cards than this is not spelt out.
const LONGEST_PATTERN: usize = 104;

pub struct Wording<'a> {
    pub setting: &'a Setting<'a>,
    notations: Notations<'a>,
    /// False once a card has been laid that no deck has. Then all go by their numbers.
    pub uses_names: bool,
}

impl<'a> Wording<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        let prepared = setting.prepared;
        let cards = CardTypes::with_any_packets(prepared.definitions, prepared.source.whole(), prepared.trick);
        Self { setting, notations: Notations::new(cards, prepared.trick, prepared.definitions), uses_names: true }
    }

    pub fn expr(&self, operand: Operand) -> &'a Expr {
        &self.setting.prepared.formula(operand).expr
    }

    /// As it is written in the script.
    pub fn phrase(&self, expr: &Expr) -> String {
        self.setting.prepared.source.phrase(expr.span)
    }

    /// None if it has none, or reads a variable that has none yet.
    pub fn evaluate(&self, expr: &Expr, scene: &Scene) -> Option<Value> {
        let mut is_set = true;
        expr.visit(&mut |part| {
            is_set &= !matches!(part.kind, Kind::Variable(slot) if scene.variables.get(slot) == Some(&None));
        });
        is_set.then(|| plainly(self.setting, expr, &scene.variables, &scene.table).ok()).flatten()
    }

    pub fn notation(&self, expr: &Expr) -> Notation {
        self.allowed(self.notations.of(expr))
    }

    pub fn variable_notation(&self, variable: usize) -> Notation {
        self.allowed(self.notations.of_variable(variable))
    }

    fn allowed(&self, notation: Notation) -> Notation {
        match notation {
            Notation::Card if !self.uses_names => Notation::Plain,
            Notation::Each(each) => Notation::Each(each.into_iter().map(|one| self.allowed(one)).collect()),
            other => other,
        }
    }

    pub fn card(&self, value: i32) -> Option<u8> {
        names::numbered(value.into()).filter(|_| self.uses_names)
    }

    /// Its value in its own notation.
    pub fn written(&self, expr: &Expr, scene: &Scene) -> String {
        self.evaluate(expr, scene).map_or("?".to_owned(), |value| self.notation(expr).write(&value))
    }

    /// Such as `noted is 9♥`.
    pub fn variable(&self, variable: usize, scene: &Scene) -> String {
        let value = scene.variables[variable].as_ref().map(|value| self.variable_notation(variable).write(value));
        format!("{} is {}", self.setting.prepared.trick.variables[variable].text, value.unwrap_or_default())
    }

    pub fn reported(&self, reported: &Reported, value: &Value, scene: &Scene) -> String {
        let expr = self.expr(reported.value);
        let described = self.description(expr, scene).filter(|_| reported.heading == self.phrase(expr));
        format!("{} is {}", described.as_ref().unwrap_or(&reported.heading), self.notation(expr).write(value))
    }

    /// The prelude says a packet by its name, and a user by its cards.
    pub fn speech(&self, pieces: &[Piece], is_built_in: bool, scene: &Scene) -> String {
        let said = |piece: &Piece| match *piece {
            Piece::Words(ref words) => words.clone(),
            Piece::Value(value) => {
                let packet = self.packet(self.expr(value), Side::Cards, scene).filter(|_| is_built_in);
                packet.unwrap_or_else(|| self.written(self.expr(value), scene))
            }
        };
        pieces.iter().map(said).collect()
    }

    /// The name of the packet that an expression is, if it is this side of one.
    pub fn packet(&self, expr: &Expr, side: Side, scene: &Scene) -> Option<String> {
        let packet = match &expr.kind {
            Kind::Packet(PacketName::Named(number), seen) if *seen == side => PacketId::Named(*number),
            Kind::Packet(PacketName::Pile(pile), seen) if *seen == side => {
                PacketId::Pile(self.evaluate(pile, scene)?.word()?)
            }
            _ => return None,
        };
        Some(self.setting.prepared.packet_name(scene.table.number(packet)))
    }

    /// What a performer would call it, such as `the top card of deck`. None if there are no such words.
    pub fn description(&self, expr: &Expr, scene: &Scene) -> Option<String> {
        let cards = |expr: &Expr| self.packet(expr, Side::Cards, scene);
        Some(match &expr.kind {
            Kind::Index(parts) => {
                let place = usize::try_from(self.evaluate(&parts[1], scene)?.word()?).ok()?;
                let which = if place == 1 { "top".to_owned() } else { ordinal(place) };
                format!(
                    "the {which} card of {}",
                    cards(&parts[0]).or_else(|| self.packet(&parts[0], Side::Faces, scene))?
                )
            }
            Kind::Builtin(builtin, arguments) => match (builtin.role, &arguments[..]) {
                (Role::First, [packet]) => format!("the top card of {}", cards(packet)?),
                (Role::Last, [packet]) => format!("the bottom card of {}", cards(packet)?),
                (Role::Length, [packet]) => format!("the number of cards in {}", cards(packet)?),
                (Role::Sum, [faces]) => {
                    format!("the number of face-up cards in {}", self.packet(faces, Side::Faces, scene)?)
                }
                (Role::Position, [card, packet]) => {
                    let card = self.allowed(Notation::Card).write(&self.evaluate(card, scene)?);
                    format!("the place of {card} in {}", cards(packet)?)
                }
                (Role::Rank, [card]) => format!("the rank of {}", Notation::Card.write(&self.evaluate(card, scene)?)),
                (Role::Suit, [card]) => format!("the suit of {}", Notation::Card.write(&self.evaluate(card, scene)?)),
                (Role::Red, [card]) => format!("the colour of {}", Notation::Card.write(&self.evaluate(card, scene)?)),
                _ => return None,
            },
            Kind::Fold(fold)
                if let (Folding::Count, [Clause::For(_, Domain::Entries(packet))]) =
                    (fold.folding, &fold.clauses[..]) =>
            {
                let (colour, test) =
                    if let Kind::Not(test) = &fold.term.kind { ("black", &**test) } else { ("red", &fold.term) };
                let (Role::Red, card) = question(test)? else { return None };
                let is_own = matches!(card.kind, Kind::Variable(slot) if slot == scene.variables.len());
                format!("the number of {colour} cards in {}", cards(packet).filter(|_| is_own)?)
            }
            _ => return None,
        })
    }

    /// A move that has just been made.
    pub fn made(&self, resolved: &ResolvedMove, statement: &Statement, scene: &Scene) -> String {
        let name = |packet: usize| self.setting.prepared.packet_name(packet);
        let part = |cards: usize, edge: Edge, packet: usize, is_whole: bool| match (cards, edge) {
            _ if is_whole => format!("all of {}", name(packet)),
            (1, Edge::Top) => format!("the top card of {}", name(packet)),
            (1, Edge::Bottom) => format!("the bottom card of {}", name(packet)),
            (_, Edge::Top) => format!("the top {} of {}", count(cards, "card"), name(packet)),
            (_, Edge::Bottom) => format!("the bottom {} of {}", count(cards, "card"), name(packet)),
        };
        let onto = |lands: Edge| if lands == Edge::Top { "onto" } else { "under" };
        match *resolved {
            ResolvedMove::Lay { packet, ref cards } => {
                format!("Lay {} face down as {}.", count(cards.len(), "card"), name(packet))
            }
            ResolvedMove::Block { count, from, leaves, to, lands } => {
                let block = part(count, leaves, from, scene.table.cards(from).is_empty());
                format!("Move {block} {} {}.", onto(lands), if to == from { "the rest".to_owned() } else { name(to) })
            }
            ResolvedMove::Deal { count: cards, from, leaves, ref to, lands, turns_each } => {
                let is_piles = to.len() > 1 && to.iter().copied().eq((scene.table.named + 1..).take(to.len()));
                let onto = match &to[..] {
                    [only] => format!("{} {}", onto(lands), name(*only)),
                    _ if is_piles && lands == Edge::Top => format!("into {}", count(to.len(), "pile")),
                    _ => format!("{} {} in turn", onto(lands), list(to.iter().map(|&packet| name(packet)), "and")),
                };
                let end = if leaves == Edge::Top { "" } else { "the bottom of " };
                let turning = if turns_each { ", turning each over" } else { "" };
                format!("Deal {} from {end}{} {onto}{turning}.", count(cards, "card"), name(from))
            }
            ResolvedMove::Cut { packet, count: cards } => {
                let at =
                    if let Action::Make(Move::Cut { at, .. }) = statement.action { Some(self.expr(at)) } else { None };
                // The number may read the packet, which has changed since.
                if at.is_some_and(|at| self.phrase(at).starts_with(['-', '−'])) {
                    let cards = count(scene.table.cards(packet).len() - cards, "card");
                    return format!("Cut {cards} from the bottom of {} to the top.", name(packet));
                }
                format!("Cut {} from the top of {} to the bottom.", count(cards, "card"), name(packet))
            }
            ResolvedMove::Turn { packet, count, edge } => {
                format!("Turn over {}.", part(count, edge, packet, count == scene.table.cards(packet).len()))
            }
            ResolvedMove::Rearrange { packet, .. } => {
                let Action::Make(Move::Rearrange { by, .. }) = statement.action else {
                    unreachable!("it made this move")
                };
                match self.expr(by).kind {
                    Kind::Builtin(builtin, _) if let Role::Shuffle(which) = builtin.role => {
                        format!("Give {} {}.", name(packet), SHUFFLES[which].words)
                    }
                    Kind::Builtin(builtin, _) if builtin.role == Role::Reverse => {
                        format!("Reverse the order of {}.", name(packet))
                    }
                    _ => format!("Rearrange {} by {}.", name(packet), self.phrase(self.expr(by))),
                }
            }
            ResolvedMove::Weave { from, into } => {
                format!("Weave {0} perfectly into {1}, starting with a card of {0}.", name(from), name(into))
            }
        }
    }
}

/// A sentence, after a space, on how the cards of two packets fell. It is empty if they are too many.
pub fn riffled([first, second]: [&str; 2], pattern: &[bool]) -> String {
    let runs = pattern.chunk_by(|card, next| card == next);
    let runs = runs.map(|run| format!("{} of {}", run.len(), if run[0] { first } else { second }));
    match pattern.len() {
        1..=LONGEST_PATTERN => format!(" From the top, the cards lie: {}.", join(runs, ", ")),
        _ => String::new(),
    }
}
