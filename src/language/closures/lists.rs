//! Making lists and reading them, whether they are values or a trick's packets.

use super::code::{Code, Words};
use super::compiler::{Compiled, Compiler};
use super::folds::{WordDomain, WordMembers, word_range};
use crate::language::builtins::Role;
use crate::language::packets::{PacketId, Packets, Side};
use crate::language::tree::{Domain, Expr, Interval, Kind, Operation, Operator, PacketName, Part};
use crate::language::types::Type;
use crate::language::word_lists::{MAX_WORDS, WordLists};

enum PacketCode {
    Named(usize),
    Pile(Code),
}

impl PacketCode {
    #[inline(always)]
    fn id(&self, words: &mut Words, packets: &dyn Packets) -> Option<PacketId> {
        match self {
            Self::Named(number) => Some(PacketId::Named(*number)),
            Self::Pile(number) => number.word(words, packets).map(PacketId::Pile),
        }
    }
}

/// How many entries lie above a position, if there is such a position.
#[inline(always)]
fn above(position: i64, length: usize) -> Option<usize> {
    usize::try_from(position).ok()?.checked_sub(1).filter(|&above| above < length)
}

/// The list of the cards at some positions of a packet.
fn cards_at(
    positions: impl Iterator<Item = i64>,
    packet: PacketId,
    side: Side,
    lists: &mut WordLists,
    packets: &dyn Packets,
) -> Option<i64> {
    let length = packets.length(packet);
    let mark = lists.mark();
    for position in positions {
        lists.push(packets.read(packet, above(position, length)?, side)?);
    }
    lists.since(mark)
}

impl Compiler<'_> {
    fn packet(&mut self, name: &PacketName) -> Option<PacketCode> {
        match name {
            PacketName::Named(number) => Some(PacketCode::Named(*number)),
            PacketName::Pile(number) => self.number(number).map(PacketCode::Pile),
        }
    }

    pub(super) fn list(&mut self, parts: &[Part]) -> Option<Compiled> {
        let mut entry = Type::Unknown;
        let mut domains = Vec::new();
        for part in parts {
            let (domain, kind) = match part {
                Part::One(one) => self.expression(one).map(|one| (WordDomain::One(one.code), one.kind))?,
                Part::Range(range) => (WordDomain::Range(self.range(range)?), Type::Number),
            };
            entry = entry.join(&kind).filter(|_| kind != Type::Condition)?;
            domains.push(domain);
        }
        let code = Code::node(move |words, packets| {
            let gather = |words: &mut Words| {
                for domain in &domains {
                    let WordMembers::Range(range) = domain.within(words, packets)? else { return None };
                    if range.count + words.pending.len() as u64 > MAX_WORDS as u64 {
                        return None;
                    }
                    words.pending.extend((0..range.count).map(|rank| range.nth(rank)));
                }
                Some(())
            };
            words.gathered(gather, |entries, lists| lists.add(entries.iter().copied()))
        });
        Some(Compiled { code, kind: Type::list_of(entry) })
    }

    pub(super) fn joined(&mut self, first: Compiled, rest: &[Operation]) -> Option<Compiled> {
        let mut kind = first.kind;
        let mut lists = vec![first.code];
        for Operation { operator, operand, .. } in rest {
            let next = self.expression(operand).filter(|next| *operator == Operator::Add && next.kind.depth() > 0)?;
            kind = kind.join(&next.kind)?;
            lists.push(next.code);
        }
        let code = Code::node(move |words, packets| {
            let gather = |words: &mut Words| {
                lists.iter().try_for_each(|list| list.word(words, packets).map(|list| words.pending.push(list)))
            };
            words.gathered(gather, |parts, lists| {
                let mark = lists.mark();
                parts.iter().try_fold(0, |_, &part| {
                    lists.push_list(part);
                    lists.since(mark)
                })
            })
        });
        Some(Compiled { code, kind })
    }

    pub(super) fn index(&mut self, list: &Expr, position: &Expr) -> Option<Compiled> {
        if let &Kind::Packet(ref name, side) = &list.kind {
            let packet = self.packet(name)?;
            let position = self.number(position)?;
            return Some(Compiled::number(Code::node(move |words, packets| {
                let packet = packet.id(words, packets)?;
                packets.read(packet, above(position.word(words, packets)?, usize::MAX)?, side)
            })));
        }
        let Compiled { code: list, kind } = self.expression(list)?;
        let position = self.number(position)?;
        let code = Code::node(move |words, packets| {
            let list = list.word(words, packets)?;
            let position = position.word(words, packets)?;
            let entries = words.lists.get(list);
            Some(entries[above(position, entries.len())?])
        });
        Some(Compiled { code, kind: kind.entry()? })
    }

    pub(super) fn slice(&mut self, list: &Expr, range: &Interval) -> Option<Compiled> {
        let ends = self.range(range)?;
        if let &Kind::Packet(ref name, side) = &list.kind {
            let packet = self.packet(name)?;
            let code = Code::node(move |words, packets| {
                let packet = packet.id(words, packets)?;
                let range = word_range(&ends, words, packets)?;
                cards_at((0..range.count).map(|rank| range.nth(rank)), packet, side, &mut words.lists, packets)
            });
            return Some(Compiled { code, kind: Type::numbers() });
        }
        let Compiled { code: list, kind } = self.expression(list).filter(|list| list.kind.depth() > 0)?;
        let code = Code::node(move |words, packets| {
            let list = list.word(words, packets)?;
            let range = word_range(&ends, words, packets)?;
            if range.step == 1 && range.count > 0 {
                let length = words.lists.get(list).len();
                return Some(WordLists::part(
                    list,
                    above(range.first, length)?..above(range.nth(range.count - 1), length)? + 1,
                ));
            }
            let mark = words.lists.mark();
            for rank in 0..range.count {
                let entries = words.lists.get(list);
                words.lists.push(entries[above(range.nth(rank), entries.len())?]);
            }
            words.lists.since(mark)
        });
        Some(Compiled { code, kind })
    }

    pub(super) fn whole(&mut self, name: &PacketName, side: Side) -> Option<Compiled> {
        let packet = self.packet(name)?;
        let code = Code::node(move |words, packets| {
            let packet = packet.id(words, packets)?;
            cards_at(1..=packets.length(packet) as i64, packet, side, &mut words.lists, packets)
        });
        Some(Compiled { code, kind: Type::numbers() })
    }

    /// Where a card first lies in a packet, or 0, put through `finish`.
    fn find(&mut self, card: &Expr, name: &PacketName, finish: fn(usize) -> Option<i64>) -> Option<Code> {
        let card = self.number(card)?;
        let packet = self.packet(name)?;
        Some(Code::node(move |words, packets| {
            let card = card.word(words, packets)?;
            finish(packets.find(packet.id(words, packets)?, card)?)
        }))
    }

    pub(super) fn member(&mut self, entry: &Expr, domain: &Domain) -> Option<Code> {
        if let Domain::Entries(Expr { kind: Kind::Packet(name, Side::Cards), .. }) = domain {
            return self.find(entry, name, |position| Some((position > 0).into()));
        }
        let entry = self.number(entry)?;
        let (domain, _) = self.domain(domain).filter(|(_, member)| member.fits(&Type::Number))?;
        Some(Code::node(move |words, packets| {
            let entry = entry.word(words, packets)?;
            let is_member = match domain.within(words, packets)? {
                WordMembers::Entries(list) => words.lists.get(list).contains(&entry),
                WordMembers::Range(range) => {
                    let distance = entry.checked_sub(range.first)?;
                    let rank = u64::try_from(distance.checked_div(range.step)?);
                    distance % range.step == 0 && rank.is_ok_and(|rank| rank < range.count)
                }
            };
            Some(is_member.into())
        }))
    }

    /// If this is a built-in that needs only part of a packet, the outcome of compiling it.
    pub(super) fn of_packet(&mut self, function: Role, arguments: &[Expr]) -> Option<Option<Code>> {
        let &Kind::Packet(ref name, side) = &arguments.last()?.kind else { return None };
        Some(match function {
            Role::Length => self.packet(name).map(|packet| {
                Code::node(move |words, packets| Some(packets.length(packet.id(words, packets)?) as i64))
            }),
            Role::First | Role::Last => self.packet(name).map(|packet| {
                let is_last = function == Role::Last;
                Code::node(move |words, packets| {
                    let packet = packet.id(words, packets)?;
                    let bottom = packets.length(packet).checked_sub(1)?;
                    packets.read(packet, if is_last { bottom } else { 0 }, side)
                })
            }),
            Role::Position if side == Side::Cards => {
                self.find(&arguments[0], name, |position| (position > 0).then_some(position as i64))
            }
            _ => return None,
        })
    }
}
