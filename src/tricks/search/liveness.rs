//! What the rest of a script can still find out, at each place. The search forgets everything else, so that states
//! which differ only there become one. To need too much costs time; to need too little would be wrong.

use super::program::{Instruction, Program};
use crate::language::packets::Side;
use crate::language::script::{Amount, Move, Operand, PacketRef, Receivers};
use crate::language::tree::{Clause, Domain, Expr, Folding, Kind, PacketName};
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
    let nothing = Liveness { variables: vec![false; program.variables], packets };
    let mut before = vec![nothing.clone(); program.instructions.len()];
    let mut has_changed = true;
    while mem::take(&mut has_changed) {
        for (place, instruction) in program.instructions.iter().enumerate().rev() {
            let mut needs = nothing.clone();
            for next in program.after(place) {
                let mut later = before[next].clone();
                // A `for each` that is over leaves its variable as it was.
                if let (&Instruction::Next { variable, .. }, true) = (instruction, next == place + 1) {
                    later.variables[variable] = false;
                }
                needs.include(&later);
            }
            for operand in needs.undo(instruction, prepared) {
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

    /// Turns the needs after an instruction into those before it, apart from its operands, which it returns.
    fn undo(&mut self, instruction: &Instruction, prepared: &Prepared) -> Vec<Operand> {
        match *instruction {
            Instruction::Make(handling) => {
                self.undo_move(handling);
                handling.operands()
            }
            Instruction::Let { variable, value: operand }
            | Instruction::Count { counter: variable, times: operand } => {
                self.variables[variable] = false;
                vec![operand]
            }
            Instruction::Choose { variable, options, condition } => {
                self.variables[variable] = false;
                [options].into_iter().chain(condition).collect()
            }
            Instruction::CutAnywhere(packet) => {
                self.add(packet, Need::LENGTH);
                packet.operand().into_iter().collect()
            }
            Instruction::Shuffle(packet) => {
                self.replace(packet, self.at(packet).in_any_order());
                packet.operand().into_iter().collect()
            }
            Instruction::Riffle([from, into]) => {
                self.add(into, Need::LENGTH);
                self.replace(from, self.at(into));
                from.operand().into_iter().chain(into.operand()).collect()
            }
            Instruction::Show(operand)
            | Instruction::Tally(operand)
            | Instruction::Unless { condition: operand, .. } => {
                vec![operand]
            }
            Instruction::Deduce { hidden, clues } => clues.iter().chain([hidden]).map(|each| each.value).collect(),
            Instruction::CountDown { counter, .. } => {
                self.variables[counter] = true;
                Vec::new()
            }
            Instruction::Begin { counter, entries } => {
                self.variables[counter..counter + 2].fill(false);
                vec![entries]
            }
            Instruction::Next { counter, entries, .. } => {
                self.variables[counter] = true;
                self.variables[counter + 1] = !prepared.formula(entries).is_steady;
                Vec::new()
            }
            Instruction::Skip(_) | Instruction::Again { .. } | Instruction::Freely { .. } | Instruction::Finish => {
                Vec::new()
            }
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
        let (blind, sees_cards): (Vec<&Expr>, bool) = match &expr.kind {
            Kind::Packet(..) => return self.look_at(expr, true, Need::ORDER),
            Kind::Builtin(builtin, arguments) => match (builtin.name, &arguments[..]) {
                ("length", [Expr { kind: Kind::Builtin(inner, list), .. }]) if inner.name == "distinct" => {
                    return self.look_at(&list[0], true, Need::LENGTH);
                }
                ("length", [list]) => (vec![list], false),
                ("sum" | "min" | "max" | "sort", [list]) => (vec![list], true),
                _ => (Vec::new(), true),
            },
            Kind::Member(_, domain) => (entries_of(domain).into_iter().collect(), true),
            // Not `all` or `exists`: they stop early, so the order decides whether they meet a term with no value.
            Kind::Fold(fold) if matches!(fold.folding, Folding::Count | Folding::Sum | Folding::Min | Folding::Max) => {
                let lists = fold.clauses.iter().filter_map(|clause| match clause {
                    Clause::For(_, domain) => entries_of(domain),
                    _ => None,
                });
                (lists.collect(), true)
            }
            _ => (Vec::new(), true),
        };
        for part in expr.parts() {
            if blind.iter().any(|list| std::ptr::eq(*list, part)) {
                self.look_at(part, sees_cards, Need::LENGTH);
            } else {
                self.look(part);
            }
        }
    }

    /// The same for a list that may be a whole packet. If it is, this says how much of it is seen.
    fn look_at(&mut self, list: &Expr, sees_cards: bool, order: Need) {
        let Kind::Packet(name, side) = &list.kind else { return self.look(list) };
        let number = match name {
            PacketName::Named(number) => *number,
            PacketName::Pile(pile) => {
                self.look(pile);
                self.packets.len() - 1
            }
        };
        let contents = match side {
            _ if !sees_cards => Need::LENGTH,
            Side::Cards => Need::VALUES,
            Side::Faces => Need::FACES,
        };
        self.packets[number] = self.packets[number] | contents | order;
    }
}

fn entries_of(domain: &Domain) -> Option<&Expr> {
    if let Domain::Entries(list) = domain { Some(list) } else { None }
}
