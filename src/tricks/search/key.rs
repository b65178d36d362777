//! A state as a short run of bytes: one for most cards, and two for a run of like ones.
//! Two states at one place merge only if all their bytes agree.

use super::liveness::Liveness;
use super::slot::{Identity, Slot};
use super::state::{Observation, Riffle, State};
use crate::language::value::Value;
use crate::language::{arithmetic::exactly, tree::Operator};
use num_bigint::BigInt;

/// A slot's first byte is twice one of these codes, plus 1 if it is turned. Lower codes are cards of that value.
const FIRST_POOL: u8 = PLAIN_CARDS;
pub const PLAIN_CARDS: u8 = 112;
const FIRST_GROUP: u8 = 120;
const BLANK: u8 = 125;
/// The slot's whole look follows.
const ANY: u8 = 126;
/// This byte is no slot. The number after it says how many successors the last slot has.
const RUN: u8 = 254;
/// A packet no longer than this is not searched for runs, if all its cards are known.
const SHORT: usize = 16;

/// A variable's first byte. Lower ones are that number.
const UNSET: u8 = 250;
const WORD: u8 = 251;
const BIG: u8 = 252;
const LIST: u8 = 253;
const FALSE: u8 = 254;
const TRUE: u8 = 255;

/// Adds the bytes of a state that is in its normal form for these needs.
pub fn write(state: &State, needs: &Liveness, bytes: &mut Vec<u8>) {
    let mut writer = KeyWriter(bytes);
    for (variable, _) in state.variables.iter().zip(&needs.variables).filter(|(_, is_needed)| **is_needed) {
        match variable {
            Some(value) => writer.value(value),
            None => writer.0.push(UNSET),
        }
    }
    let packets = &state.table.packets;
    let used = packets.iter().rposition(|packet| !packet.is_empty()).map_or(0, |last| last + 1);
    writer.number(used as u64);
    packets[..used].iter().for_each(|packet| writer.slots(packet));
    if state.has_extras() {
        writer.number(state.pending.len() as u64);
        for Observation { place, values } in &state.pending {
            [*place, values.len()].into_iter().for_each(|number| writer.number(number as u64));
            values.iter().for_each(|value| writer.value(value));
        }
        writer.number(state.pools.len() as u64);
        state.pools.iter().for_each(|pool| writer.slots(pool));
        state.riffles.iter().flat_map(|riffle| &riffle.sources).for_each(|source| writer.slots(source));
    }
}

/// The key of a state, if it has one byte for each card and nothing undecided.
pub fn plain(state: &State, needs: &Liveness) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    write(state, needs, &mut bytes);
    (!state.has_extras() && state.table.packets.iter().all(|slots| is_plain(slots))).then_some(bytes)
}

#[inline]
fn is_plain(slots: &[Slot]) -> bool {
    slots.len() <= SHORT && slots.iter().all(|slot| slot.look() < (2 * PLAIN_CARDS).into())
}

/// Makes `state` the one that was written.
pub fn read(bytes: &[u8], needs: &Liveness, state: &mut State) {
    let mut reader = KeyReader(bytes);
    for (variable, &is_needed) in state.variables.iter_mut().zip(&needs.variables) {
        *variable = if is_needed { reader.value() } else { None };
    }
    state.table.clear();
    (0..reader.count()).for_each(|packet| reader.slots(state.table.cards_mut(packet)));
    state.pending.clear();
    for _ in 0..if reader.0.is_empty() { 0 } else { reader.count() } {
        let (place, values) = (reader.count(), reader.count());
        state.pending.push(Observation { place, values: (0..values).filter_map(|_| reader.value()).collect() });
    }
    state.pools.resize_with(if reader.0.is_empty() { 0 } else { reader.count() }, Vec::new);
    state.pools.iter_mut().for_each(|pool| reader.slots(pool));
    state.riffles.clear();
    while !reader.0.is_empty() {
        let mut riffle = Riffle::default();
        riffle.sources.iter_mut().for_each(|source| reader.slots(source));
        state.riffles.push(riffle);
    }
}

struct KeyWriter<'a>(&'a mut Vec<u8>);

impl KeyWriter<'_> {
    /// Seven bits a byte, lowest first. The eighth says that more follow.
    #[inline]
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn coded(&mut self, code: u8, numbers: &[u64]) {
        self.0.push(code);
        numbers.iter().for_each(|&number| self.number(number));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Word(word) if (0..UNSET.into()).contains(word) => self.0.push(*word as u8),
            Value::Word(word) => self.coded(WORD, &[*word as u64]),
            Value::Truth(truth) => self.0.push(if *truth { TRUE } else { FALSE }),
            Value::Chance(_) => unreachable!("no variable holds a chance"),
            Value::Big(number) => {
                let bytes = number.to_signed_bytes_le();
                self.coded(BIG, &[bytes.len() as u64]);
                self.0.extend(bytes);
            }
            Value::Fraction(fraction) => {
                // No other big number has no bytes.
                self.coded(BIG, &[0]);
                [fraction.numerator(), fraction.denominator()]
                    .into_iter()
                    .for_each(|part| self.value(&part.clone().into()));
            }
            Value::List(list) => {
                self.coded(LIST, &[list.len() as u64]);
                list.iter().for_each(|entry| self.value(entry));
            }
        }
    }

    fn slots(&mut self, slots: &[Slot]) {
        self.number(slots.len() as u64);
        if is_plain(slots) {
            return self.0.extend(slots.iter().map(|slot| slot.look() as u8));
        }
        let mut rest = slots;
        while let [slot, later @ ..] = rest {
            self.slot(*slot);
            let step = slot.successor().look() - slot.look();
            let mut look = slot.look();
            let is_successor = |next: &&Slot| {
                look += step;
                next.look() == look
            };
            let run = later.iter().take_while(is_successor).count();
            if run > 1 {
                self.coded(RUN, &[run as u64]);
            }
            rest = &later[if run > 1 { run } else { 0 }..];
        }
    }

    #[inline]
    fn slot(&mut self, slot: Slot) {
        let code = match slot.identity() {
            Identity::Known(value) if (0..FIRST_POOL.into()).contains(&value) => value as u8,
            Identity::Shuffled { pool } if pool < (FIRST_GROUP - FIRST_POOL).into() => FIRST_POOL + pool as u8,
            Identity::Anonymous { group } if group < (BLANK - FIRST_GROUP).into() => FIRST_GROUP + group as u8,
            Identity::Blank => BLANK,
            _ => return self.coded(2 * ANY, &[slot.look()]),
        };
        self.0.push(2 * code + u8::from(slot.is_turned()));
    }
}

struct KeyReader<'a>(&'a [u8]);

impl KeyReader<'_> {
    #[inline]
    fn byte(&mut self) -> u8 {
        *self.0.split_off_first().expect("a key is read as it was written")
    }

    #[inline]
    fn number(&mut self) -> u64 {
        let mut number = 0;
        for shift in (0..).step_by(7) {
            let byte = self.byte();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        number
    }

    fn count(&mut self) -> usize {
        self.number() as usize
    }

    fn value(&mut self) -> Option<Value> {
        Some(match self.byte() {
            UNSET => return None,
            WORD => Value::Word(self.number() as i64),
            BIG if self.0.first() == Some(&0) => {
                self.count();
                exactly(Operator::Divide, &self.value()?, &self.value()?).ok()?
            }
            BIG => {
                let length = self.count();
                BigInt::from_signed_bytes_le(self.0.split_off(..length)?).into()
            }
            LIST => {
                let entries = (0..self.count()).map(|_| self.value().expect("an entry has a value"));
                Value::list(entries).expect("it was within the limits when it was written")
            }
            truth @ (FALSE | TRUE) => Value::Truth(truth == TRUE),
            small => small.into(),
        })
    }

    fn slots(&mut self, slots: &mut Vec<Slot>) {
        slots.clear();
        let count = self.count();
        if self.0.get(..count).is_some_and(|bytes| bytes.iter().all(|&byte| byte < 2 * FIRST_POOL)) {
            let bytes = self.0.split_off(..count).unwrap_or_default();
            return slots.extend(bytes.iter().map(|&byte| Slot::looking(byte.into())));
        }
        let mut slot = Slot::looking(0);
        while slots.len() < count {
            let first = self.byte();
            if first == RUN {
                let (look, step) = (slot.look(), slot.successor().look() - slot.look());
                slots.extend((1..self.number() + 1).map(|later| Slot::looking(look + later * step)));
                continue;
            }
            let turned = |identity: Identity| Slot::new(identity).turned_if(first % 2 == 1);
            slot = match first / 2 {
                ..FIRST_POOL => Slot::looking(first.into()),
                code @ FIRST_POOL..FIRST_GROUP => turned(Identity::Shuffled { pool: (code - FIRST_POOL).into() }),
                code @ FIRST_GROUP..BLANK => turned(Identity::Anonymous { group: (code - FIRST_GROUP).into() }),
                BLANK => turned(Identity::Blank),
                _ => Slot::looking(self.number()),
            };
            slots.push(slot);
        }
    }
}
