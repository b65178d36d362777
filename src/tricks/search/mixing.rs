//! Lazy shuffles: a shuffle or a riffle stays undecided until a script looks.
//!
//! A shuffle puts its cards in a pool, and leaves slots that stand for any of them. A riffle keeps its two packets.
//! `questions` decides them, a little at a time.

use super::questions::Question;
use super::slot::{Identity, Slot, are_alike, kinds};
use super::state::{Address, Holder, Riffle, State};
use crate::language::packets::Side;
use crate::tricks::natural::Natural;
use crate::tricks::spectator::unmixed;
use std::mem;

impl State {
    /// Shuffles a packet. It changes nothing if it must ask first.
    pub fn shuffle(&mut self, packet: usize, is_order_needed: bool) -> Result<(), Question> {
        let size = self.table.cards(packet).len();
        // Slots that look alike are cards of one kind, or come from one pool and so are well shuffled already.
        let mixes = is_order_needed && !are_alike(self.table.cards(packet));
        if mixes {
            let mut cards = self.gathered(packet, &Vec::from_iter(0..size), Side::Faces)?;
            cards.sort_by_key(Slot::look);
            let mut slots = vec![Slot::new(Identity::Shuffled { pool: self.pools.len() as u16 }); size];
            self.note(|trace| {
                trace.shuffled(&cards);
                trace.open_shuffle(&mut slots);
            });
            self.pools.push(cards);
            *self.table.cards_mut(packet) = slots;
            // The pools and riffles that the cards came from must not hold them too.
            self.renumber();
        } else if let Some(trace) = &mut self.trace {
            trace.shuffled(if is_order_needed { self.table.cards(packet) } else { &[] });
        }
        self.weigh(|weight| weight.multiply_ways(|| Natural::factorial(size)));
        Ok(())
    }

    /// The cards in some places of a packet, in any order. They are known once the places hold the whole of each pool
    /// and riffle that they have any of. Their faces are right only if those are asked for.
    pub fn gathered(&self, packet: usize, places: &[usize], side: Side) -> Result<Vec<Slot>, Question> {
        let mut held = self.whole_riffles(packet, places, side)?;
        let is_turned = |(_, slot): &(Address, Slot)| side == Side::Faces && slot.is_turned();
        held.sort_by_key(|each| (each.1.look() >> 1, is_turned(each)));
        let mut cards = Vec::with_capacity(held.len());
        for alike in
            held.chunk_by(|one, next| one.1.identity() == next.1.identity() && is_turned(one) == is_turned(next))
        {
            match alike[0].1.identity() {
                Identity::Shuffled { pool } if alike.len() == self.pool(pool).len() => {
                    cards.extend(self.pool(pool).iter().map(|card| card.turned_if(is_turned(&alike[0]))));
                }
                Identity::Shuffled { pool } => {
                    return Err(Question::Hand { pool, holes: alike.iter().map(|&(address, _)| address).collect() });
                }
                _ => cards.extend(alike.iter().map(|&(_, slot)| slot)),
            }
        }
        Ok(cards)
    }

    /// The slots in some places of a packet, with the sources of each riffle in place of its slots.
    pub fn whole_riffles(&self, packet: usize, places: &[usize], side: Side) -> Result<Vec<(Address, Slot)>, Question> {
        let slots = self.table.cards(packet);
        let mut held = Vec::with_capacity(places.len());
        let mut riffled: Vec<(u16, u16, Address)> = Vec::new();
        for &above in places {
            let address = Address::in_packet(packet, above);
            match slots[above].identity() {
                Identity::Riffled { riffle, above } => riffled.push((riffle, above, address)),
                _ => held.push((address, slots[above])),
            }
        }
        riffled.sort_by_key(|&(riffle, above, _)| (riffle, above));
        let is_turned = |address: Address| side == Side::Faces && self.slot(address).is_turned();
        for own in riffled.chunk_by(|one, next| one.0 == next.0) {
            let (riffle, highest, first) = own[0];
            let sources = self.sources(riffle);
            let in_a_row = own
                .iter()
                .zip(highest..)
                .take_while(|&(&(_, above, address), next)| above == next && is_turned(address) == is_turned(first));
            // To decide a card at the edge of what is held parts the riffle there.
            match in_a_row.count() {
                _ if highest > 0 => return Err(Question::Card(first)),
                count if count < sources[0].len() + sources[1].len() => return Err(Question::Card(own[count - 1].2)),
                _ => {}
            }
            for (side, source) in sources.iter().enumerate() {
                let holder = Holder::Source { riffle: riffle.into(), side };
                let slots = source.iter().map(|slot| slot.turned_if(is_turned(first))).enumerate();
                held.extend(slots.map(|(above, slot)| (Address { holder, above }, slot)));
            }
        }
        Ok(held)
    }

    /// A riffle's sources hold no riffled slots, so those of a packet must be decided before it is riffled again. To
    /// ask where the rarest cards fell leaves stretches of cards that look alike, and those need no deciding.
    pub fn ready_to_riffle(&self, packet: usize) -> Result<(), Question> {
        let riffle_of = |(above, slot): (usize, &Slot)| match slot.identity() {
            Identity::Riffled { riffle, .. } => Some((above, riffle)),
            _ => None,
        };
        let Some((above, riffle)) = self.table.cards(packet).iter().enumerate().find_map(riffle_of) else {
            return Ok(());
        };
        let cards = self.sources(riffle).concat();
        Err(match unusual(&cards)[..] {
            [index, ref others @ ..] if 2 * others.len() < cards.len() => Question::Fall { riffle, index },
            _ => Question::Card(Address::in_packet(packet, above)),
        })
    }

    /// Riffles the first packet into the second. It changes nothing if it must ask first.
    pub fn riffle(&mut self, packets: [usize; 2], is_order_needed: bool) -> Result<(), Question> {
        let mixes = is_order_needed && packets.iter().all(|&packet| !self.table.cards(packet).is_empty());
        packets.iter().filter(|_| mixes).try_for_each(|&packet| self.ready_to_riffle(packet))?;
        let sources = packets.map(|packet| mem::take(self.table.cards_mut(packet)));
        let [first, second] = sources.each_ref().map(Vec::len);
        self.weigh(|weight| weight.multiply_ways(|| Natural::binomial(first + second, first)));
        *self.table.cards_mut(packets[1]) = self.interleaved(sources, mixes);
        Ok(())
    }

    /// The slots of every interleaving of two packets or, unless it `mixes`, of one on the other.
    pub fn interleaved(&mut self, sources: [Vec<Slot>; 2], mixes: bool) -> Vec<Slot> {
        let origin = (self.trace.as_ref().map_or(0, |trace| trace.choices.riffles.len()), 0);
        self.note(|trace| trace.riffled([&sources[0], &sources[1]], unmixed(sources.each_ref().map(Vec::len))));
        let mut slots = if mixes { self.open(Riffle { sources, origin }) } else { sources.concat() };
        if mixes && slots.first().is_some_and(|slot| matches!(slot.identity(), Identity::Riffled { .. })) {
            self.note(|trace| trace.open_riffle(&mut slots));
        }
        slots
    }

    /// The slots of a new riffle. They are its cards themselves if every interleaving looks the same.
    pub fn open(&mut self, riffle: Riffle) -> Vec<Slot> {
        if riffle.is_decided() {
            return riffle.sources.concat();
        }
        let number = self.riffles.len() as u16;
        let size = riffle.sources.iter().map(Vec::len).sum::<usize>() as u16;
        self.riffles.push(riffle);
        (0..size).map(|above| Slot::new(Identity::Riffled { riffle: number, above })).collect()
    }

    /// Puts these, from the top, in place of the slots of a riffle.
    pub fn replace_riffle(&mut self, number: u16, slots: &[Slot]) {
        for slot in self.table.packets.iter_mut().flatten() {
            if let Identity::Riffled { riffle, above } = slot.identity()
                && riffle == number
            {
                let new = slots[usize::from(above)].turned_if(slot.is_turned());
                // A hole of the riffle stays one until its card is known.
                *slot = if let Identity::Riffled { .. } = new.identity() { new.marked(slot.mark()) } else { new };
            }
        }
    }
}

impl Riffle {
    pub fn is_decided(&self) -> bool {
        self.sources.iter().any(Vec::is_empty) || are_alike(self.sources.iter().flatten())
    }
}

/// The places of the slots that do not have the commonest look.
pub fn unusual(slots: &[Slot]) -> Vec<usize> {
    let mut sorted = slots.to_vec();
    sorted.sort_unstable_by_key(Slot::look);
    let usual = kinds(&sorted).max_by_key(|kind| kind.len()).map(|kind| kind[0].look());
    (0..slots.len()).filter(|&above| Some(slots[above].look()) != usual).collect()
}
