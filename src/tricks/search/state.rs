//! One state of the search: the variables and packets of many performances at once.

use super::liveness::{Liveness, Need};
use crate::language::value::Value;
use crate::tricks::spectator::Choices;
use crate::tricks::table::{CardLike, Tabletop};
use std::mem;

/// The value of a card that nothing will read.
pub const BLANK: i32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Identity {
    Known(i32),
    /// Any card of a pool, each as likely as another. No two slots get the same one.
    Shuffled {
        pool: u16,
    },
    /// Whichever card a riffle left with this many above it.
    Riffled {
        riffle: u16,
        above: u16,
    },
}

/// A place in a packet. It can be moved and turned before anyone knows which card it holds.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub identity: Identity,
    /// For a known card, whether it is face up. For another, whether it has been turned since it was mixed.
    pub is_turned: bool,
    /// A card's serial, or a hole's mark. It means something only while choices are being written down.
    pub mark: u32,
}

impl Slot {
    /// All that a script could see of it.
    pub fn look(&self) -> (Identity, bool) {
        (self.identity, self.is_turned)
    }

    pub fn turned_if(self, is_turned: bool) -> Self {
        Self { is_turned: self.is_turned != is_turned, ..self }
    }
}

impl CardLike for Slot {
    fn laid(value: i32, serial: u32) -> Self {
        Self { identity: Identity::Known(value), is_turned: false, mark: serial }
    }

    fn turn(&mut self) {
        self.is_turned = !self.is_turned;
    }
}

/// Every interleaving of two packets, each as likely as another. They hold no riffled slot themselves.
#[derive(Clone, Debug, Default)]
pub struct Riffle {
    pub sources: [Vec<Slot>; 2],
    /// For the choices that are written down: the riffle that this is a stretch of, and the cards above the stretch.
    pub origin: (usize, usize),
}

#[derive(Debug)]
pub struct State {
    pub variables: Vec<Option<Value>>,
    pub table: Tabletop<Slot>,
    /// Known cards, sorted. A pool has more cards than slots if some of its slots have been forgotten.
    pub pools: Vec<Vec<Slot>>,
    pub riffles: Vec<Riffle>,
    /// Kept only while one performance is traced, to be replayed.
    pub choices: Option<Box<Choices>>,
}

impl State {
    pub fn new(variables: Vec<Option<Value>>, named_packets: usize) -> Self {
        Self { variables, table: Tabletop::new(named_packets), pools: Vec::new(), riffles: Vec::new(), choices: None }
    }

    /// Becomes a copy of another state, in the memory that it has already.
    pub fn copy(&mut self, other: &Self) {
        self.variables.clone_from(&other.variables);
        self.table.clone_from(&other.table);
        if self.has_undecided() || other.has_undecided() {
            self.pools.clone_from(&other.pools);
            self.riffles.clone_from(&other.riffles);
        }
    }

    /// Most states have neither pools nor riffles.
    pub fn has_undecided(&self) -> bool {
        !self.pools.is_empty() || !self.riffles.is_empty()
    }

    pub fn note_pick(&mut self, pick: usize) {
        if let Some(choices) = &mut self.choices {
            choices.picks.push(pick);
        }
    }

    /// Forgets what is not needed, so that states with one future are equal.
    pub fn forget(&mut self, needs: &Liveness) {
        for (variable, _) in self.variables.iter_mut().zip(&needs.variables).filter(|(_, is_needed)| !**is_needed) {
            *variable = None;
        }
        for (number, packet) in self.table.packets.iter_mut().enumerate() {
            forget_cards(packet, needs.packet(number));
        }
        if self.has_undecided() {
            self.renumber();
        }
    }

    /// Numbers the riffles and pools in the order that their slots come, and drops those that have none left.
    fn renumber(&mut self) {
        let mut riffles = Renumbering::of(&mut self.riffles);
        for slot in self.table.packets.iter_mut().flatten() {
            if let Identity::Riffled { riffle, .. } = &mut slot.identity {
                riffles.renumber(riffle, &mut self.riffles);
            }
        }
        let mut pools = Renumbering::of(&mut self.pools);
        let sources = self.riffles.iter_mut().flat_map(|riffle| &mut riffle.sources);
        for slot in self.table.packets.iter_mut().chain(sources).flatten() {
            if let Identity::Shuffled { pool } = &mut slot.identity {
                pools.renumber(pool, &mut self.pools);
            }
        }
    }
}

fn forget_cards(packet: &mut Vec<Slot>, need: Need) {
    if need == Need::NOTHING {
        return packet.clear();
    }
    if !need.has(Need::VALUES) {
        let is_blank = |slot: &&mut Slot| !need.has(Need::FACES) || matches!(slot.identity, Identity::Known(_));
        packet.iter_mut().filter(is_blank).for_each(|slot| slot.identity = Identity::Known(BLANK));
    }
    if !need.has(Need::FACES) {
        packet.iter_mut().for_each(|slot| slot.is_turned = false);
    }
    if !need.has(Need::ORDER) && need.has_contents() {
        packet.sort_by_key(Slot::look);
    }
}

/// Things by their old numbers, each with its new one once it has that.
struct Renumbering<T>(Vec<(T, Option<u16>)>);

impl<T: Default> Renumbering<T> {
    fn of(things: &mut Vec<T>) -> Self {
        Self(things.drain(..).map(|thing| (thing, None)).collect())
    }

    fn renumber(&mut self, number: &mut u16, kept: &mut Vec<T>) {
        let (thing, new_number) = &mut self.0[usize::from(*number)];
        *number = *new_number.get_or_insert_with(|| {
            kept.push(mem::take(thing));
            kept.len() as u16 - 1
        });
    }
}
