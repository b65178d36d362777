//! If a script will read only one card after its riffles, the search guesses which, and follows that card alone. A wrong
//! guess is dropped when the card is read. Each performance is counted under exactly one guess, so no chance changes.

use super::mixing::unusual;
use super::program::{Instruction, Program};
use super::slot::{Identity, Slot};
use super::state::{Address, State};
use super::uses::{is_same, reads_cards};
use crate::language::builtins::Role;
use crate::language::packets::Side;
use crate::language::script::Move;
use crate::language::tree::{Expr, Kind};
use crate::tricks::prepared::Prepared;

/// With more cards than this, guesses cost more than they are likely to save.
const MOST_GUESSES: usize = 256;

/// For each place, whether every performance from there that counts reads exactly one card, and reports nothing first.
pub fn guessing_places(program: &Program, prepared: &Prepared) -> Vec<bool> {
    let count = program.instructions.len();
    let exprs =
        |place: usize| program.instructions[place].operands().into_iter().map(|own| &prepared.formula(own).expr);
    let is_reader = |place: usize| exprs(place).any(reads_cards);
    let Some(reader) = (0..count).rfind(|&place| is_reader(place)) else { return vec![false; count] };
    let mut cards: Vec<&Expr> = Vec::new();
    let is_one_card = exprs(reader).all(|expr| list_cards(expr, &mut cards))
        && cards.iter().all(|card| is_same(card, cards[0]))
        && exprs(reader).any(always_reads);
    if !is_one_card || (reader..count).any(|end| program.is_inside(reader, end)) {
        return vec![false; count];
    }
    // Without the reader's own way on, these are met before it or in place of it.
    let mut spoils = Vec::from_iter((0..count).map(|place| match program.instructions[place] {
        _ if place == reader => false,
        Instruction::Make(Move::Lay { cards, .. }) => !prepared.formula(cards).is_empty_list(),
        Instruction::Given(_) | Instruction::Tally(_) | Instruction::Deduce(_) | Instruction::Finish => true,
        _ => is_reader(place),
    }));
    while let Some(place) = (0..count)
        .rfind(|&place| place != reader && !spoils[place] && program.after(place).iter().any(|&next| spoils[next]))
    {
        spoils[place] = true;
    }
    (0..count).map(|place| place < reader && !spoils[place]).collect()
}

fn is_card(expr: &Expr) -> bool {
    let is_packet = |list: &Expr| matches!(list.kind, Kind::Packet(_, Side::Cards));
    let picks_one = match &expr.kind {
        Kind::Builtin(builtin, _) => matches!(builtin.role, Role::First | Role::Last),
        kind => matches!(kind, Kind::Index(_)),
    };
    let parts = expr.parts();
    picks_one && is_packet(parts[0]) && !parts[0].parts().into_iter().chain(parts[1..].to_vec()).any(reads_cards)
}

/// False if it reads cards otherwise than one at a time, outside any fold.
fn list_cards<'e>(expr: &'e Expr, cards: &mut Vec<&'e Expr>) -> bool {
    match expr.kind {
        _ if !reads_cards(expr) => true,
        _ if is_card(expr) => {
            cards.push(expr);
            true
        }
        Kind::Packet(..) | Kind::Fold(_) | Kind::Orbit(_) => false,
        _ => expr.parts().into_iter().all(|part| list_cards(part, cards)),
    }
}

fn always_reads(expr: &Expr) -> bool {
    let always_worked_out = match expr.kind {
        Kind::If(_) | Kind::All(_) | Kind::Any(_) => 1,
        Kind::Chain(..) => 2,
        _ => usize::MAX,
    };
    is_card(expr) || expr.parts().into_iter().take(always_worked_out).any(always_reads)
}

impl State {
    /// Each card that could be the one that is read. None if there is no need to guess.
    pub fn candidates(&self) -> Option<Vec<Address>> {
        let mut candidates = Vec::new();
        for (packet, slots) in self.table.packets.iter().enumerate() {
            for (above, slot) in slots.iter().enumerate() {
                match slot.identity() {
                    Identity::Known(_) | Identity::Anonymous { .. } => {
                        candidates.push(Address::in_packet(packet, above))
                    }
                    Identity::Blank => {}
                    _ => return None,
                }
            }
        }
        let cards: Vec<Slot> = candidates.iter().map(|&address| self.slot(address)).collect();
        (self.pending.is_empty() && cards.len() <= MOST_GUESSES && unusual(&cards).len() > 1).then_some(candidates)
    }

    pub fn guess(&mut self, guessed: Address) {
        let card = self.slot(guessed);
        let others = self.table.packets.iter_mut().flatten().filter(|slot| slot.identity() != Identity::Blank);
        others.for_each(|slot| *slot = slot.blank(false).holding(Identity::Unguessed));
        *self.slot_mut(guessed) = card;
    }
}
