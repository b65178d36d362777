//! One moment of a performance, in which some cards may be undecided, and its packed form.

use super::stacks::{Cards, Place, Stacks};
use super::terms::{Interner, Term};
use crate::language::packets::{PacketId, Packets, Side};
use crate::language::value::Value;
use crate::tricks::evaluator::TableView;
use crate::tricks::table::{CardLike, Tabletop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    Known(i32),
    /// Whichever card an unknown stack has at this place.
    At(Place),
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub identity: Identity,
    pub is_face_up: bool,
}

impl CardLike for Piece {
    fn laid(value: i32, _: u32) -> Self {
        Self { identity: Identity::Known(value), is_face_up: false }
    }

    fn turn(&mut self) {
        self.is_face_up = !self.is_face_up;
    }
}

/// One check that a state makes in place of going on. The performance itself goes on beside it, so that what comes
/// later does not wait for the cards that the check needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// One conjunct of a `show`, by its number, with the variables of the `all(…)` around it.
    Conjunct(u32, Vec<Term>),
    /// That a `deduce` has clues enough for the values that it hides.
    ClueCount,
    Sighting,
}

/// For some places, the cards that the answers so far leave.
pub type Answers = Vec<(Place, Cards)>;

#[derive(Clone)]
pub struct State {
    /// Its case of the `for` line.
    pub case: usize,
    pub instruction: usize,
    /// A variable whose value is symbolic is None here, and stands in `symbolic`, which is ascending.
    pub variables: Vec<Option<Value>>,
    pub symbolic: Vec<(usize, Term)>,
    pub table: Tabletop<Piece>,
    /// What the present instruction has asked. It is dropped after that, so that states can merge.
    pub answers: Answers,
    pub check: Option<Check>,
}

impl State {
    pub fn get(&self, slot: usize) -> Option<Term> {
        let symbolic = || self.symbolic.iter().find(|(own, _)| *own == slot).map(|(_, term)| term.clone());
        self.variables[slot].clone().map(Term::Known).or_else(symbolic)
    }

    pub fn set(&mut self, slot: usize, term: Term) {
        self.symbolic.retain(|(own, _)| *own != slot);
        self.variables[slot] = term.known().cloned();
        if term.known().is_none() {
            self.symbolic.insert(self.symbolic.partition_point(|(own, _)| *own < slot), (slot, term));
        }
    }

    /// One of the program's own counters.
    pub fn counter(&self, slot: usize) -> usize {
        self.variables[slot].as_ref().and_then(Value::word).map_or(0, |word| word as usize)
    }

    pub fn set_counter(&mut self, slot: usize, count: usize) {
        self.variables[slot] = Some(count.into());
    }

    /// The cards that the answers so far leave for a place.
    pub fn possible(&self, place: Place, stacks: &Stacks) -> Cards {
        let own = self.answers.iter().filter(|(asked, _)| *asked == place);
        own.fold(stacks.of(place).all_cards(), |left, (_, cards)| left & cards)
    }

    pub fn go_to(&mut self, instruction: usize) {
        self.instruction = instruction;
        self.answers.clear();
    }
}

/// Writes states as short runs of bytes, which are equal exactly if the states are.
#[derive(Default)]
pub struct Packer {
    terms: Interner<Term>,
    sets: Interner<Cards>,
    checks: Interner<Check>,
    /// Roughly what the terms take in memory.
    pub bytes: usize,
}

impl Packer {
    /// It leaves out the variables that are not live.
    pub fn pack(&mut self, state: &State, is_live: &[bool], bytes: &mut Vec<u8>) {
        let mut put = |number: u64| write(number, bytes);
        put(state.case as u64);
        put(state.instruction as u64);
        put(state.check.clone().map_or(0, |check| u64::from(self.checks.number(check)) + 1));
        put(state.answers.len() as u64);
        for &(place, cards) in &state.answers {
            put(place.0.into());
            put(self.sets.number(cards).into());
        }
        for slot in (0..is_live.len()).filter(|&slot| is_live[slot]) {
            put(match state.get(slot) {
                None => 0,
                Some(Term::Known(Value::Word(word @ 0..))) => 2 * word as u64 + 1,
                Some(term) => {
                    let (weight, fresh) = (term.weight(), self.terms.count());
                    let number = self.terms.number(term);
                    self.bytes += if number == fresh { size_of::<Term>() * (weight + 4) } else { 0 };
                    2 * u64::from(number) + 2
                }
            });
        }
        let packets = &state.table.packets;
        for packet in &packets[..packets.iter().rposition(|cards| !cards.is_empty()).map_or(0, |last| last + 1)] {
            put(packet.len() as u64);
            for piece in packet {
                let identity = match piece.identity {
                    Identity::Known(card) => 2 * u64::from(card as u32),
                    Identity::At(place) => 2 * u64::from(place.0) + 1,
                };
                put(2 * identity + u64::from(piece.is_face_up));
            }
        }
    }

    /// `liveness` has the live variables at each instruction, and `named` counts the trick's named packets.
    pub fn unpack(&self, mut bytes: &[u8], liveness: &[Vec<bool>], named: usize) -> State {
        let bytes = &mut bytes;
        let (case, instruction) = (read(bytes) as usize, read(bytes) as usize);
        let check = (read(bytes) as u32).checked_sub(1).map(|number| self.checks.get(number).clone());
        let answers =
            (0..read(bytes)).map(|_| (Place(read(bytes) as u32), *self.sets.get(read(bytes) as u32))).collect();
        let is_live = &liveness[instruction];
        let (variables, table) = (vec![None; is_live.len()], Tabletop::new(named));
        let mut state = State { case, instruction, variables, symbolic: Vec::new(), table, answers, check };
        for slot in (0..is_live.len()).filter(|&slot| is_live[slot]) {
            match read(bytes) {
                0 => {}
                code if code % 2 == 1 => state.variables[slot] = Some(Value::Word((code / 2) as i64)),
                code => state.set(slot, self.terms.get((code / 2 - 1) as u32).clone()),
            }
        }
        let piece = |code: u64| {
            let number = (code / 4) as u32;
            let identity = if code & 2 == 0 { Identity::Known(number as i32) } else { Identity::At(Place(number)) };
            Piece { identity, is_face_up: code & 1 == 1 }
        };
        let mut packet = 0;
        while !bytes.is_empty() {
            *state.table.cards_mut(packet) = (0..read(bytes)).map(|_| piece(read(bytes))).collect();
            packet += 1;
        }
        state
    }
}

/// In LEB128: seven bits a byte, from the lowest.
fn write(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read(bytes: &mut &[u8]) -> u64 {
    let (own, rest) = bytes.split_at(bytes.iter().take_while(|&&byte| byte >= 0x80).count() + 1);
    *bytes = rest;
    own.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f))
}

/// The table as the ordinary evaluators see it. `card` gives what lies at a place of a stack, if that may be read.
pub struct View<'a> {
    pub table: &'a Tabletop<Piece>,
    pub card: &'a dyn Fn(Place) -> Option<i32>,
}

impl Packets for View<'_> {
    fn length(&self, packet: PacketId) -> usize {
        self.table.cards(self.table.number(packet)).len()
    }

    fn read(&self, packet: PacketId, above: usize, side: Side) -> Option<i64> {
        let piece = self.table.cards(self.table.number(packet)).get(above)?;
        match (side, piece.identity) {
            (Side::Faces, _) => Some(piece.is_face_up.into()),
            (Side::Cards, Identity::Known(card)) => Some(card.into()),
            (Side::Cards, Identity::At(place)) => (self.card)(place).map(i64::from),
        }
    }
}

impl TableView for View<'_> {
    fn cards_in(&self, packet: usize) -> usize {
        self.table.cards(packet).len()
    }

    fn cards_in_play(&self) -> usize {
        self.table.packets.iter().map(Vec::len).sum()
    }

    fn is_waiting(&self) -> bool {
        false
    }
}
