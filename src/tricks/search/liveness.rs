//! What the rest of a script can still find out, at each place. The search forgets everything else, so that states
//! which differ only there become one. To need too much costs time; to need too little would be wrong.

use super::program::{Instruction, Matches, Program};
use super::uses::{Use, visit_packets};
use crate::language::packets::Side;
use crate::language::script::{Amount, Move, PacketRef, Receivers};
use crate::language::tree::{Expr, Kind, PacketName};
use crate::tricks::prepared::Prepared;
use std::{mem, ops::BitOr};

/// What may yet matter about a packet. Each of the others includes `LENGTH`, and `ORDER` never comes alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Need(u8);

impl Need {
    pub const NOTHING: Self = Self(0);
    pub const LENGTH: Self = Self(0b0001);
    pub const VALUES: Self = Self(0b0011);
    pub const FACES: Self = Self(0b0101);
    pub const ORDER: Self = Self(0b1001);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn has_contents(self) -> bool {
        self.has(Self::VALUES) || self.has(Self::FACES)
    }

    /// The need before a move that picks cards by their places.
    fn by_place(self) -> Self {
        self | if self.has_contents() { Self::ORDER } else { Self::LENGTH }
    }

    fn in_any_order(self) -> Self {
        Self(self.0 & !Self::ORDER.0) | Self::LENGTH
    }
}

impl BitOr for Need {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Liveness {
    pub variables: Vec<bool>,
    /// One for each named packet, and a last for all the piles together.
    packets: Vec<Need>,
}

/// The needs just before each instruction, found by working backward until nothing changes.
pub fn of(program: &Program, prepared: &Prepared) -> Vec<Liveness> {
    let packets = vec![Need::NOTHING; prepared.trick.packets.len() + 1];
    let nothing = Liveness { variables: vec![false; prepared.types.len()], packets };
    let mut before = vec![nothing.clone(); program.instructions.len()];
    let mut has_changed = true;
    while mem::take(&mut has_changed) {
        for (place, instruction) in program.instructions.iter().enumerate().rev() {
            let mut needs = nothing.clone();
            for next in program.after(place) {
                let mut later = before[next].clone();
                // A `for each` that is over leaves its variable as it was.
                if let (&Instruction::Next { variable, .. }, true)
                | (
                    &Instruction::Attempt { variable, .. } | &Instruction::Matches(Matches { variable, .. }),
                    false,
                ) = (instruction, next == place + 1)
                {
                    later.variables[variable] = false;
                }
                needs.include(&later);
            }
            needs.undo(instruction, prepared);
            for operand in instruction.operands() {
                let formula = prepared.formula(operand);
                formula.variables.iter().for_each(|&variable| needs.variables[variable] = true);
                needs.look(&formula.expr);
            }
            has_changed |= needs != before[place];
            before[place] = needs;
        }
    }
    before
}

impl Liveness {
    #[inline]
    pub fn packet(&self, number: usize) -> Need {
        self.packets[number.min(self.packets.len() - 1)]
    }

    fn include(&mut self, other: &Self) {
        self.variables.iter_mut().zip(&other.variables).for_each(|(own, other)| *own |= other);
        self.packets.iter_mut().zip(&other.packets).for_each(|(own, &other)| *own = *own | other);
    }

    fn at(&self, spot: PacketRef) -> Need {
        self.packet(if let PacketRef::Named(number) = spot { number } else { usize::MAX })
    }

    fn add(&mut self, spot: PacketRef, need: Need) {
        let number = if let PacketRef::Named(number) = spot { number } else { self.packets.len() - 1 };
        self.packets[number] = self.packets[number] | need;
    }

    /// A pile only adds to its need, which it shares with piles that the move leaves alone.
    fn replace(&mut self, spot: PacketRef, need: Need) {
        match spot {
            PacketRef::Named(number) => self.packets[number] = need,
            PacketRef::Pile(_) => self.add(spot, need),
        }
    }

    /// Turns the needs after an instruction into those before it, apart from its operands.
    fn undo(&mut self, instruction: &Instruction, prepared: &Prepared) {
        match *instruction {
            Instruction::Make(ref handling) => self.undo_move(handling),
            Instruction::Aggregate(ref aggregate) => self.variables[aggregate.variable] = false,
            Instruction::Let { variable, .. }
            | Instruction::Pick { variable, .. }
            | Instruction::Count { counter: variable, .. } => self.variables[variable] = false,
            Instruction::CutAnywhere(packet) | Instruction::RiffleShuffle(packet) => self.add(packet, Need::LENGTH),
            Instruction::Overhand { packet, counter, .. } => {
                self.add(packet, Need::LENGTH);
                self.variables[counter..counter + 2].fill(true);
            }
            Instruction::Shuffle(packet) => self.replace(packet, self.at(packet).in_any_order()),
            Instruction::Riffle([from, into]) => {
                self.add(into, Need::LENGTH);
                self.replace(from, self.at(into));
            }
            Instruction::CountDown { counter, .. } => self.variables[counter] = true,
            Instruction::Begin { counter, .. } => self.variables[counter..counter + 2].fill(false),
            Instruction::Next { counter, entries, .. } => {
                self.variables[counter] = true;
                self.variables[counter + 1] = !prepared.formula(entries).is_steady;
            }
            Instruction::Attempt { .. }
            | Instruction::Matches(_)
            | Instruction::Divide(_)
            | Instruction::Keep(_)
            | Instruction::Multiply(_)
            | Instruction::Show(_)
            | Instruction::Given(_)
            | Instruction::Deduce(_)
            | Instruction::Tally(_)
            | Instruction::Unless { .. }
            | Instruction::Skip(_)
            | Instruction::Again { .. }
            | Instruction::Freely { .. }
            | Instruction::Finish => {}
        }
    }

    fn undo_move(&mut self, handling: &Move) {
        match *handling {
            Move::Lay { packet, .. } => self.replace(packet, Need::NOTHING),
            Move::Block { amount: Amount::All, from, to, .. } | Move::Weave { from, into: to } => {
                self.replace(from, self.at(to));
            }
            Move::Block { from, to, .. } => self.add(from, (self.at(from) | self.at(to)).by_place()),
            Move::Deal { from, to: Receivers::Packets(ref to), .. } => {
                self.add(from, to.iter().fold(self.at(from), |need, &to| need | self.at(to)).by_place());
            }
            Move::Deal { from, to: Receivers::Piles(piles), .. } => {
                self.add(from, (self.at(from) | self.at(PacketRef::Pile(piles))).by_place());
            }
            Move::Turn { amount: Amount::All, .. } => {}
            Move::Turn { packet, .. } if self.at(packet).has(Need::FACES) => self.add(packet, Need::ORDER),
            Move::Turn { packet, .. } | Move::Cut { packet, .. } | Move::Rearrange { packet, .. } => {
                self.add(packet, Need::LENGTH);
            }
        }
    }

    /// Adds what an expression reads of the packets.
    fn look(&mut self, expr: &Expr) {
        visit_packets(expr, Use::Ordered, &mut |packet, used| {
            let Kind::Packet(name, side) = &packet.kind else { return };
            let contents = if *side == Side::Cards { Need::VALUES } else { Need::FACES };
            let need = match used {
                Use::Length => Need::LENGTH,
                Use::Unordered => contents,
                Use::Searched | Use::Ordered => contents | Need::ORDER,
            };
            let number = if let PacketName::Named(number) = *name { number } else { self.packets.len() - 1 };
            self.packets[number] = self.packets[number] | need;
        });
    }
}
