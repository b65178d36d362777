//! Making lists and reading them, whether they are values or a trick's packets.

use super::machine::{Evaluated, Machine, at};
use crate::language::builtins::Role;
use crate::language::packets::{PacketId, Side};
use crate::language::source::{Cause, Diagnostic, Span};
use crate::language::tree::{Domain, Expr, Interval, Kind, PacketName, Part};
use crate::language::value::{List, MAX_ENTRIES, Value, too_long};
use crate::words::commas;

/// What positions are read from.
enum Indexed {
    List(Value),
    Packet(PacketId, Side),
}

fn undecided(span: Span) -> Diagnostic {
    Diagnostic { cause: Cause::Undecided, ..span.error("this card is not decided yet") }
}

impl Machine<'_> {
    pub(super) fn list(&mut self, parts: &[Part], span: Span) -> Evaluated {
        let mut list = List::default();
        for part in parts {
            match part {
                Part::One(entry) => list.push(self.eval(entry)?).map_err(at(span))?,
                Part::Range(range) => {
                    let members = self.range(range)?;
                    if members.ranks() > MAX_ENTRIES as u64 {
                        return Err(range.span().error(too_long()));
                    }
                    members.iter().try_for_each(|member| list.push(member)).map_err(at(span))?;
                }
            }
        }
        self.clock.spend(list.len(), span).map(|()| list.into())
    }

    pub(super) fn sequence_entry(&mut self, slot: usize, index: &Expr) -> Evaluated {
        let place = self.number(index)?.word().and_then(|place| usize::try_from(place).ok());
        let entries = self.variables[slot].entries().map_err(at(index.span))?;
        Ok(place.and_then(|place| entries.get(place)).cloned().unwrap_or(Value::Word(0)))
    }

    pub fn packet_id(&mut self, name: &PacketName) -> Evaluated<PacketId> {
        match name {
            PacketName::Named(number) => Ok(PacketId::Named(*number)),
            PacketName::Pile(number) => {
                let found = self.number(number)?;
                found
                    .word()
                    .map(PacketId::Pile)
                    .ok_or_else(|| number.span.error(format!("there is no pile {}", found.brief())))
            }
        }
    }

    /// A list or a packet, and its length.
    fn indexed(&mut self, list: &Expr) -> Evaluated<(Indexed, usize)> {
        if let Kind::Packet(name, side) = &list.kind {
            let packet = self.packet_id(name)?;
            return Ok((Indexed::Packet(packet, *side), self.packets.length(packet)));
        }
        let value = self.eval(list)?;
        let length = value.entries().map_err(at(list.span))?.len();
        Ok((Indexed::List(value), length))
    }

    fn entry(&self, (indexed, length): &(Indexed, usize), position: &Value, span: Span) -> Evaluated {
        let Some(above) =
            position.word().filter(|word| (1..=*length as i64).contains(word)).map(|word| word as usize - 1)
        else {
            let (noun, whole) = if let Indexed::List(_) = indexed { ("entry", "list") } else { ("card", "packet") };
            let reason = match length {
                0 => format!("the {whole} is empty"),
                _ => format!("the {whole} runs from 1 to {}", commas(length)),
            };
            return Err(span.error(format!("there is no {noun} {}: {reason}", position.brief())));
        };
        match indexed {
            Indexed::List(list) => Ok(list.entries().map_err(at(span))?[above].clone()),
            Indexed::Packet(packet, side) => {
                self.packets.read(*packet, above, *side).map(Value::Word).ok_or_else(|| undecided(span))
            }
        }
    }

    fn entries(&mut self, indexed: &(Indexed, usize), positions: impl Iterator<Item = Value>, span: Span) -> Evaluated {
        let entries =
            positions.map(|position| self.entry(indexed, &position, span)).collect::<Evaluated<Vec<Value>>>()?;
        self.clock.spend(entries.len(), span)?;
        Value::list(entries).map_err(at(span))
    }

    pub(super) fn index(&mut self, list: &Expr, position: &Expr) -> Evaluated {
        let indexed = self.indexed(list)?;
        let found = self.number(position)?;
        self.entry(&indexed, &found, position.span)
    }

    pub(super) fn slice(&mut self, list: &Expr, range: &Interval) -> Evaluated {
        let indexed = self.indexed(list)?;
        let positions = self.range(range)?;
        self.entries(&indexed, positions.iter(), range.span())
    }

    pub(super) fn whole(&mut self, packet: &Expr) -> Evaluated {
        let indexed = self.indexed(packet)?;
        self.entries(&indexed, (1..=indexed.1).map(Value::from), packet.span)
    }

    /// Where a value first lies in a packet, or 0.
    fn find(&mut self, card: &Value, name: &PacketName, span: Span) -> Evaluated<usize> {
        let packet = self.packet_id(name)?;
        card.word().map_or(Some(0), |card| self.packets.find(packet, card)).ok_or_else(|| undecided(span))
    }

    pub(super) fn is_member(&mut self, entry: &Expr, domain: &Domain) -> Evaluated<bool> {
        let value = self.eval(entry)?;
        if let Domain::Entries(Expr { kind: Kind::Packet(name, Side::Cards), span }) = domain {
            return Ok(self.find(&value, name, *span)? > 0);
        }
        let members = self.domain(domain)?;
        self.clock.spend(members.ranks() as usize, entry.span)?;
        Ok(members.contains(&value))
    }

    /// The value of a built-in that needs only part of a packet, if this is one.
    pub(super) fn of_packet(&mut self, function: Role, arguments: &[Expr], span: Span) -> Evaluated<Option<Value>> {
        Ok(Some(match (function, arguments) {
            (Role::Length, [packet @ Expr { kind: Kind::Packet(..), .. }]) => self.indexed(packet)?.1.into(),
            (Role::First | Role::Last, [packet @ Expr { kind: Kind::Packet(..), .. }]) => {
                let indexed = self.indexed(packet)?;
                let position = if function == Role::Last { indexed.1.max(1) } else { 1 };
                self.entry(&indexed, &position.into(), span)?
            }
            (Role::Position, [card, Expr { kind: Kind::Packet(name, Side::Cards), .. }]) => {
                let card = self.eval(card)?;
                match self.find(&card, name, span)? {
                    0 => return Err(span.error(format!("{} is not in that packet", card.brief()))),
                    position => position.into(),
                }
            }
            _ => return Ok(None),
        }))
    }
}
