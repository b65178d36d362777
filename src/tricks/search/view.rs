//! A state as an expression sees it.

use super::questions::Question;
use super::slot::Identity;
use super::state::{Address, State};
use crate::language::packets::{PacketId, Packets, Side};
use crate::tricks::evaluator::TableView;
use std::cell::Cell;

/// It remembers the slot that stopped the expression.
pub struct View<'a> {
    state: &'a State,
    unread: Cell<Option<(Address, Option<i32>)>>,
}

/// Why a slot could not be read.
pub enum Unread {
    Undecided(Question),
    /// The card needs a name first.
    Anonymous,
    Unguessed,
    Passed,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(state: &'a State) -> Self {
        Self { state, unread: Cell::new(None) }
    }

    #[cold]
    fn stop<T>(&self, packet: usize, above: usize, sought: Option<i32>) -> Option<T> {
        self.unread.set(Some((Address::in_packet(packet, above), sought)));
        None
    }

    #[inline(never)]
    fn read_unknown(&self, packet: usize, above: usize, side: Side) -> Option<i64> {
        let slot = self.state.table.cards(packet)[above];
        let face = if side == Side::Faces { self.state.face(slot) } else { None };
        face.map(i64::from).or_else(|| self.stop(packet, above, None))
    }

    pub fn unread(&self) -> Unread {
        let (address, sought) = self.unread.get().expect("only a slot leaves a value undecided");
        match (self.state.slot(address).identity(), sought) {
            (Identity::Anonymous { .. }, _) => Unread::Anonymous,
            (Identity::Blank, _) => unreachable!("liveness keeps every card that is read"),
            (Identity::Unguessed, _) => Unread::Unguessed,
            (Identity::Passed, _) => Unread::Passed,
            (_, Some(card)) => Unread::Undecided(self.state.question_of_finding(address, card)),
            (_, None) => Unread::Undecided(Question::Card(address)),
        }
    }
}

impl Packets for View<'_> {
    #[inline]
    fn length(&self, packet: PacketId) -> usize {
        self.cards_in(self.state.table.number(packet))
    }

    #[inline]
    fn read(&self, packet: PacketId, above: usize, side: Side) -> Option<i64> {
        let packet = self.state.table.number(packet);
        let slot = *self.state.table.cards(packet).get(above)?;
        match slot.known() {
            Some(value) => Some(if side == Side::Cards { value.into() } else { slot.is_turned().into() }),
            None => self.read_unknown(packet, above, side),
        }
    }

    fn find(&self, packet: PacketId, card: i64) -> Option<usize> {
        let packet = self.state.table.number(packet);
        let slots = self.state.table.cards(packet);
        let Ok(card) = i32::try_from(card) else { return Some(0) };
        match slots.iter().position(|&slot| self.state.may_hold(slot, card)) {
            None => Some(0),
            Some(above) if slots[above].identity() == Identity::Known(card) => Some(above + 1),
            Some(above) => self.stop(packet, above, Some(card)),
        }
    }
}

impl TableView for View<'_> {
    #[inline]
    fn cards_in(&self, packet: usize) -> usize {
        self.state.table.cards(packet).len()
    }

    fn cards_in_play(&self) -> usize {
        self.state.table.packets.iter().map(Vec::len).sum()
    }

    #[inline]
    fn is_waiting(&self) -> bool {
        self.unread.get().is_some()
    }
}
