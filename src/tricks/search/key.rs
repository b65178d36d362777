//! A state as a short run of bytes: one for most cards. Two states at one place merge only if all their bytes agree.

use super::liveness::Liveness;
use super::state::{Identity, Riffle, Slot, State};
use crate::language::value::Value;
use crate::language::{arithmetic::exactly, tree::Operator};
use num_bigint::BigInt;

/// A slot's first byte is twice one of these codes, plus 1 if it is turned. Lower codes are cards of that value.
const FIRST_POOL: u8 = 112;
const ANY_CARD: u8 = 125;
const ANY_POOL: u8 = 126;
const RIFFLED: u8 = 127;

/// A variable's first byte. Lower ones are that number.
const UNSET: u8 = 250;
const WORD: u8 = 251;
const BIG: u8 = 252;
const LIST: u8 = 253;
const FALSE: u8 = 254;
const TRUE: u8 = 255;

/// Adds the bytes of a state that has just forgotten all but these needs.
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
    if state.has_undecided() {
        writer.number(state.pools.len() as u64);
        state.pools.iter().for_each(|pool| writer.slots(pool));
        state.riffles.iter().flat_map(|riffle| &riffle.sources).for_each(|source| writer.slots(source));
    }
}

/// Makes `state` the one that was written.
pub fn read(bytes: &[u8], needs: &Liveness, state: &mut State) {
    let mut reader = KeyReader(bytes);
    for (variable, &is_needed) in state.variables.iter_mut().zip(&needs.variables) {
        *variable = if is_needed { reader.value() } else { None };
    }
    state.table.clear();
    (0..reader.count()).for_each(|packet| reader.slots(state.table.cards_mut(packet)));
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
        // Most packets are of low cards that are known, which can be written in one sweep.
        let byte = |slot: &Slot| match slot.identity {
            Identity::Known(value) if (0..FIRST_POOL.into()).contains(&value) => {
                2 * value as u8 + u8::from(slot.is_turned)
            }
            _ => u8::MAX,
        };
        let start = self.0.len();
        let mut highest = 0;
        self.0.extend(slots.iter().map(byte).inspect(|&byte| highest = highest.max(byte)));
        if highest < u8::MAX {
            return;
        }
        self.0.truncate(start);
        for slot in slots {
            let first = |code: u8| 2 * code + u8::from(slot.is_turned);
            match slot.identity {
                Identity::Known(value) if (0..FIRST_POOL.into()).contains(&value) => self.0.push(first(value as u8)),
                Identity::Known(value) => self.coded(first(ANY_CARD), &[(value as u32).into()]),
                Identity::Shuffled { pool } if pool < (ANY_CARD - FIRST_POOL).into() => {
                    self.0.push(first(FIRST_POOL + pool as u8));
                }
                Identity::Shuffled { pool } => self.coded(first(ANY_POOL), &[pool.into()]),
                Identity::Riffled { riffle, above } => self.coded(first(RIFFLED), &[riffle.into(), above.into()]),
            }
        }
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
        if self.0[..count].iter().all(|&byte| byte / 2 < FIRST_POOL) {
            let known =
                |&byte: &u8| Slot { identity: Identity::Known((byte / 2).into()), is_turned: byte % 2 == 1, mark: 0 };
            return slots.extend(self.0.split_off(..count).unwrap_or_default().iter().map(known));
        }
        slots.extend((0..count).map(|_| {
            let first = self.byte();
            let identity = match first / 2 {
                value @ ..FIRST_POOL => Identity::Known(value.into()),
                code @ FIRST_POOL..ANY_CARD => Identity::Shuffled { pool: (code - FIRST_POOL).into() },
                ANY_CARD => Identity::Known(self.number() as i32),
                ANY_POOL => Identity::Shuffled { pool: self.number() as u16 },
                _ => Identity::Riffled { riffle: self.number() as u16, above: self.number() as u16 },
            };
            Slot { identity, is_turned: first % 2 == 1, mark: 0 }
        }));
    }
}
