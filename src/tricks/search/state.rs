//! One state of the search: the variables and packets of many performances at once.

use super::liveness::Liveness;
use super::slot::{Identity, Slot};
use super::trace::Trace;
use crate::language::value::Value;
use crate::tricks::table::Tabletop;
use crate::tricks::weight::Weight;

/// Every interleaving of two packets, each as likely as another. They hold no riffled slot themselves.
#[derive(Clone, Debug, Default)]
pub struct Riffle {
    pub sources: [Vec<Slot>; 2],
    /// For the trace: the riffle that this is a stretch of, and the cards above the stretch.
    pub origin: (usize, usize),
}

/// What a `tally` or a `deduce` saw: the tallied value, or what is hidden and then the clues.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Observation {
    pub place: usize,
    pub values: Vec<Value>,
}

/// Where a slot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub holder: Holder,
    pub above: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Packet(usize),
    Source { riffle: usize, side: usize },
}

impl Address {
    pub fn in_packet(packet: usize, above: usize) -> Self {
        Self { holder: Holder::Packet(packet), above }
    }
}

pub struct State {
    pub variables: Vec<Option<Value>>,
    pub table: Tabletop<Slot>,
    /// Decided cards, sorted. A pool has more cards than slots if some of its slots have been forgotten.
    pub pools: Vec<Vec<Slot>>,
    pub riffles: Vec<Riffle>,
    /// These count only if the performance passes every `given` that is still to come.
    pub pending: Vec<Observation>,
    /// None if the trick repeats freely. It is no part of the state's key.
    pub weight: Option<Weight>,
    /// Kept only while one performance is traced, to be replayed.
    pub trace: Option<Box<Trace>>,
}

impl State {
    pub fn new(variables: Vec<Option<Value>>, named_packets: usize) -> Self {
        let table = Tabletop::new(named_packets);
        Self {
            variables,
            table,
            pools: Vec::new(),
            riffles: Vec::new(),
            pending: Vec::new(),
            weight: None,
            trace: None,
        }
    }

    /// Becomes a copy of another state, in the memory that it has already.
    #[inline]
    pub fn copy(&mut self, other: &Self) {
        self.variables.clone_from(&other.variables);
        self.table.clone_from(&other.table);
        self.weight.clone_from(&other.weight);
        if self.has_extras() || other.has_extras() {
            self.pools.clone_from(&other.pools);
            self.riffles.clone_from(&other.riffles);
            self.pending.clone_from(&other.pending);
        }
    }

    /// Many states are only variables and packets.
    #[inline]
    pub fn has_extras(&self) -> bool {
        !self.pools.is_empty() || !self.riffles.is_empty() || !self.pending.is_empty()
    }

    #[inline]
    pub fn weigh(&mut self, change: impl FnOnce(&mut Weight)) {
        if let Some(weight) = &mut self.weight {
            change(weight);
        }
    }

    #[inline]
    pub fn note(&mut self, write: impl FnOnce(&mut Trace)) {
        if let Some(trace) = &mut self.trace {
            write(trace);
        }
    }

    pub fn pool(&self, pool: u16) -> &[Slot] {
        &self.pools[usize::from(pool)]
    }

    pub fn sources(&self, riffle: u16) -> &[Vec<Slot>; 2] {
        &self.riffles[usize::from(riffle)].sources
    }

    pub fn slot(&self, Address { holder, above }: Address) -> Slot {
        match holder {
            Holder::Packet(packet) => self.table.packets[packet][above],
            Holder::Source { riffle, side } => self.riffles[riffle].sources[side][above],
        }
    }

    pub fn slot_mut(&mut self, Address { holder, above }: Address) -> &mut Slot {
        match holder {
            Holder::Packet(packet) => &mut self.table.packets[packet][above],
            Holder::Source { riffle, side } => &mut self.riffles[riffle].sources[side][above],
        }
    }

    /// The slots of the packets, and then those of the riffles' sources.
    pub fn slots_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.table.packets.iter_mut().chain(self.riffles.iter_mut().flat_map(|riffle| &mut riffle.sources)).flatten()
    }

    /// The same, and then the cards of the pools.
    pub fn cards_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        let sources = self.riffles.iter_mut().flat_map(|riffle| &mut riffle.sources);
        self.table.packets.iter_mut().chain(sources).chain(&mut self.pools).flatten()
    }

    /// Each slot of a pool.
    pub fn holes(&self, pool: u16) -> Vec<Address> {
        let packets = self.table.packets.iter().enumerate().map(|(packet, slots)| (Holder::Packet(packet), slots));
        let sources = self.riffles.iter().enumerate().flat_map(|(riffle, Riffle { sources, .. })| {
            [0, 1].map(|side| (Holder::Source { riffle, side }, &sources[side]))
        });
        let mut holes = Vec::new();
        for (holder, slots) in packets.chain(sources) {
            let own = (0..slots.len()).filter(|&above| slots[above].identity() == Identity::Shuffled { pool });
            holes.extend(own.map(|above| Address { holder, above }));
        }
        holes
    }

    /// Whether a slot of a pool lies in a packet whose cards are needed.
    pub fn may_read_pool(&self, pool: u16, needs: &Liveness) -> bool {
        let is_needed = |packet: usize| needs.packet(packet).has_contents();
        let is_read = |hole: Address| match hole.holder {
            Holder::Packet(packet) => is_needed(packet),
            Holder::Source { .. } => self.table.packets.iter().enumerate().any(|(packet, slots)| {
                is_needed(packet) && slots.iter().any(|slot| matches!(slot.identity(), Identity::Riffled { .. }))
            }),
        };
        self.holes(pool).into_iter().any(is_read)
    }

    /// Whether a slot is face up, if that is the same in every performance.
    #[inline]
    pub fn face(&self, slot: Slot) -> Option<bool> {
        match slot.identity() {
            Identity::Known(_) | Identity::Anonymous { .. } | Identity::Blank | Identity::Unguessed => Some(false),
            Identity::Passed => None,
            Identity::Shuffled { pool } => self.common_face(&mut self.pool(pool).iter()),
            Identity::Riffled { riffle, .. } => self.common_face(&mut self.sources(riffle).iter().flatten()),
        }
        .map(|face| face != slot.is_turned())
    }

    fn common_face(&self, slots: &mut dyn Iterator<Item = &Slot>) -> Option<bool> {
        let first = *slots.next()?;
        let face = self.face(first)?;
        slots.filter(|slot| slot.look() != first.look()).all(|&slot| self.face(slot) == Some(face)).then_some(face)
    }

    /// Whether a slot holds this card in any performance.
    pub fn may_hold(&self, slot: Slot, card: i32) -> bool {
        match slot.identity() {
            Identity::Known(value) => value == card,
            Identity::Passed => true,
            Identity::Anonymous { .. } | Identity::Blank | Identity::Unguessed => false,
            Identity::Shuffled { pool } => self.pool(pool).iter().any(|&slot| self.may_hold(slot, card)),
            Identity::Riffled { riffle, .. } => {
                self.sources(riffle).iter().flatten().any(|&slot| self.may_hold(slot, card))
            }
        }
    }
}
