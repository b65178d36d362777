//! The normal form of a state. It holds nothing that the rest of the script cannot find out, so that as many states as
//! possible are equal.

use super::liveness::{Liveness, Need};
use super::slot::{Identity, Slot, are_alike};
use super::state::State;
use super::symmetry::Symmetry;
use std::mem;

impl State {
    pub fn normalise(&mut self, needs: &Liveness, symmetry: Option<&mut Symmetry>) {
        self.settle();
        self.forget(needs);
        self.renumber();
        if symmetry.is_some_and(|symmetry| symmetry.rename(self, needs)) {
            self.sort_pools();
            self.settle();
            self.forget(needs);
            self.renumber();
        }
        self.pending.sort_unstable();
    }

    #[inline]
    fn forget(&mut self, needs: &Liveness) {
        for (variable, _) in self.variables.iter_mut().zip(&needs.variables).filter(|(_, is_needed)| !**is_needed) {
            *variable = None;
        }
        for number in 0..self.table.packets.len() {
            let need = needs.packet(number);
            if need == Need::NOTHING {
                self.table.packets[number].clear();
                continue;
            }
            if !need.has_contents() {
                self.table.packets[number].iter_mut().for_each(|slot| *slot = slot.blank(false));
            } else if !need.has(Need::FACES) {
                self.table.packets[number].iter_mut().for_each(|slot| *slot = slot.turned_if(slot.is_turned()));
            } else if !need.has(Need::VALUES) {
                let mut slots = mem::take(&mut self.table.packets[number]);
                slots.iter_mut().for_each(|slot| *slot = self.face(*slot).map_or(*slot, |face| slot.blank(face)));
                self.table.packets[number] = slots;
            }
            if !need.has(Need::ORDER) {
                self.table.packets[number].sort_unstable_by_key(Slot::look);
            }
        }
    }

    pub fn sort_pools(&mut self) {
        self.pools.iter_mut().for_each(|cards| cards.sort_unstable_by_key(Slot::look));
    }

    /// Decides each pool and riffle that can turn out in only one way.
    #[inline]
    fn settle(&mut self) {
        for pool in 0..self.pools.len() {
            if let (Some(&card), Some(last)) = (self.pools[pool].first(), self.pools[pool].last())
                && are_alike([&card, last])
            {
                let own = self.slots_mut().filter(|slot| slot.identity() == Identity::Shuffled { pool: pool as u16 });
                own.for_each(|slot| *slot = slot.holding(card.identity()).turned_if(card.is_turned()));
            }
        }
        for number in 0..self.riffles.len() {
            if self.riffles[number].is_decided() {
                let slots = mem::take(&mut self.riffles[number]).sources.concat();
                self.replace_riffle(number as u16, &slots);
            }
        }
    }

    /// Numbers the riffles and the pools in the order of their first slots, and drops those that have none.
    #[inline]
    pub fn renumber(&mut self) {
        if !self.riffles.is_empty() {
            let mut old: Vec<u16> = Vec::new();
            for slot in self.table.packets.iter_mut().flatten() {
                if let Identity::Riffled { riffle, above } = slot.identity() {
                    *slot = slot.holding(Identity::Riffled { riffle: new_number(&mut old, riffle), above });
                }
            }
            self.riffles = old.iter().map(|&riffle| mem::take(&mut self.riffles[usize::from(riffle)])).collect();
        }
        if self.pools.len() == 1 && self.slots_mut().any(|slot| slot.identity() == Identity::Shuffled { pool: 0 }) {
            return;
        }
        if !self.pools.is_empty() {
            let mut old: Vec<u16> = Vec::new();
            for slot in self.slots_mut() {
                if let Identity::Shuffled { pool } = slot.identity() {
                    *slot = slot.holding(Identity::Shuffled { pool: new_number(&mut old, pool) });
                }
            }
            self.pools = old.iter().map(|&pool| mem::take(&mut self.pools[usize::from(pool)])).collect();
        }
    }
}

fn new_number(old: &mut Vec<u16>, number: u16) -> u16 {
    let known = old.iter().rposition(|&other| other == number);
    old.extend(known.is_none().then_some(number));
    known.unwrap_or(old.len() - 1) as u16
}
