//! Warnings about the packets of a trick. Any new name is an empty packet, so a slip in one is no error.

use crate::cards::names;
use crate::language::items::{Namespace, Trick};
use crate::language::script::{Action, Move, PacketRef, Receivers, Statement};
use crate::language::source::Diagnostic;
use crate::language::tree::{Clause, Domain, Expr, Kind, Name, PacketName};
use crate::words::{excerpt, list, similar};

pub fn of(trick: &Trick, text: &str) -> Vec<Diagnostic> {
    let uses = Uses::of(trick);
    let mut warnings = Vec::new();
    for names in trick.namespaces.iter().filter(|names| names.built_in_at.is_none()) {
        for (name, packet) in &names.packets {
            // A routine's parameter is warned of under the name that its caller has for it.
            if matches!(*packet, PacketRef::Named(number) if trick.packets[number].span == name.span) {
                warnings
                    .extend(uses.doubt(name, *packet, names, &trick.namespaces[0]).map(|doubt| name.span.error(doubt)));
            }
        }
    }
    for statement in trick.each_statement() {
        warnings.extend(choice_of_packets(statement, trick, text));
        warnings.extend(count_taken(statement, trick, text));
        warnings.extend(copied(statement, trick));
    }
    warnings
}

/// The packets that get cards, and those whose cards are looked at or moved on.
#[derive(Default)]
struct Uses {
    filled: Vec<PacketRef>,
    read: Vec<PacketRef>,
}

impl Uses {
    fn of(trick: &Trick) -> Self {
        let mut uses = Self::default();
        for statement in trick.each_statement() {
            match statement.action {
                // The statement that empties a routine's packet has no text of its own.
                Action::Make(Move::Lay { packet, cards }) if trick.operands[cards.0].0.span != statement.span => {
                    uses.filled.push(packet);
                }
                Action::Make(Move::Block { from, to, .. } | Move::Weave { from, into: to })
                | Action::Riffle { from, into: to } => {
                    uses.read.push(from);
                    uses.filled.push(to);
                }
                Action::Make(Move::Deal { from, ref to, .. }) => {
                    uses.read.push(from);
                    uses.filled.extend(if let Receivers::Packets(to) = to { &to[..] } else { &[] });
                }
                _ => {}
            }
        }
        for (expr, _) in &trick.operands {
            expr.visit(&mut |part| uses.read.extend(named_packet(part).map(PacketRef::Named)));
        }
        uses
    }

    /// `shuffle dekc` would leave the deck in order, and `move all from hand to dekc` would lose the hand.
    fn doubt(&self, name: &Name, packet: PacketRef, names: &Namespace, outermost: &Namespace) -> Option<String> {
        let shown = excerpt(&name.text);
        let is_shadowed = outermost
            .packets
            .iter()
            .any(|(outer, other)| outer.text == name.text && *other != packet && self.read.contains(other));
        let own = format!(
            "a routine has its own `{shown}`. To use the trick's, pass it in, as in `routine drop(packet {shown}):`"
        );
        let others = |used: &[PacketRef]| {
            let others = names.packets.iter().filter(|(_, other)| *other != packet && used.contains(other));
            Vec::from_iter(others.map(|(other, _)| &*other.text))
        };
        if !self.filled.contains(&packet) {
            let hint = match similar(&name.text, others(&self.filled)) {
                Some(near) => format!("; the nearest packet that gets some is `{near}`"),
                None if outermost.packets.iter().any(|(outer, other)| outer.text == name.text && *other != packet) => {
                    format!(": {own}")
                }
                None => String::new(),
            };
            Some(format!("no cards are ever put in `{shown}`, so it is empty{hint}"))
        } else if self.read.contains(&packet) {
            None
        } else if is_shadowed {
            Some(format!("the cards put in `{shown}` go out of play, as {own}"))
        } else {
            let near = others(&self.filled).into_iter().find(|other| is_slip(&name.text, other))?;
            Some(format!("the cards put in `{shown}` are never used again; was `{}` meant?", excerpt(near)))
        }
    }
}

/// Whether two names are nearly the same, and not two of a series such as `hand1` and `hand2`.
fn is_slip(name: &str, other: &str) -> bool {
    let series = |name: &str| {
        let stem = name.trim_end_matches(|last: char| last.is_numeric());
        let (before, last) = stem.split_at(stem.char_indices().next_back().map_or(0, |(byte, _)| byte));
        let is_lettered =
            before.ends_with('_') || (before.ends_with(char::is_lowercase) && last.starts_with(char::is_uppercase));
        if is_lettered { before } else { stem }.to_owned()
    };
    series(name) != series(other) && (similar(name, [other]).is_some() || similar(other, [name]).is_some())
}

fn named_packet(expr: &Expr) -> Option<usize> {
    if let Kind::Packet(PacketName::Named(number), _) = expr.kind { Some(number) } else { None }
}

/// `choose side in left, right` picks a card.
fn choice_of_packets(statement: &Statement, trick: &Trick, text: &str) -> Option<Diagnostic> {
    let Action::Choose(choice) = &statement.action else { return None };
    choice.ranges.iter().find_map(|&(variable, range)| {
        let Kind::Fold(fold) = &trick.operands[range.0].0.kind else { return None };
        let Clause::For(_, set @ Domain::Set(parts)) = &fold.clauses[0] else { return None };
        let written = |part: &Domain| match part {
            Domain::Entries(packet @ Expr { kind: Kind::Packet(..), .. }) => Some(&text[packet.span.bytes()]),
            _ => None,
        };
        let packets: Vec<&str> = parts.iter().map(written).collect::<Option<_>>()?;
        Some(set.span().error(format!(
            "`{0}` is one of the cards of {1}, not a packet. For a card, write `{2}`. To pick a packet, use piles: \
             `choose {0} in 1..{3}`, and then `pile({0})`",
            excerpt(&trick.variables[variable].text),
            excerpt(&list(&packets, "and")),
            excerpt(&packets.join(" + ")),
            packets.len()
        )))
    })
}

/// `packet hand = deck[1..5]` leaves those cards in the deck too, unless another line lays that again.
fn copied(statement: &Statement, trick: &Trick) -> Option<Diagnostic> {
    let Action::Make(Move::Lay { cards, .. }) = statement.action else { return None };
    let Kind::Slice(whole, _) = &trick.operands[cards.0].0.kind else { return None };
    let source = named_packet(whole)?;
    let lays_source = |other: &&Statement| matches!(other.action, Action::Make(Move::Lay { packet, .. }) if packet == PacketRef::Named(source));
    let is_laid_again =
        trick.each_statement().filter(lays_source).any(|other| other.span.start() >= statement.span.start());
    let name = excerpt(&trick.packets[source].text);
    (!is_laid_again).then(|| {
        statement
            .span
            .error(format!("this lays copies, and the cards stay in `{name}` too; to take them out, `move` them"))
    })
}

/// `take 3 from deck` takes the 3♣. Where cards are laid by name, a bare number is more likely a count.
fn count_taken(statement: &Statement, trick: &Trick, text: &str) -> Option<Diagnostic> {
    let Action::Do { is_built_in: true, .. } = statement.action else { return None };
    let ["take", number, "from"] = text[statement.span.bytes()].split_whitespace().take(3).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let card = names::numbered(number.parse().ok()?).map(names::name)?;
    let is_by_name = |statement: &Statement| matches!(statement.action, Action::Make(Move::Lay { cards, .. }) if matches!(trick.operands[cards.0].0.kind, Kind::Constant(_)));
    trick.each_statement().any(is_by_name).then(|| {
        statement.span.error(format!(
            "this takes card {number}, the {card}. For a number of cards, write `move {number}`; for the card at a place, \
             `take place {number}`; and for that card, `take card(\"{card}\")`"
        ))
    })
}
