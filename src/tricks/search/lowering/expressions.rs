//! Runs a fold over the places of a packet as a loop. States then merge after each turn, and forget the places passed.

use super::builder::Builder;
use super::hands::Unordered;
use super::rewrite::{Selection, call, has_binder, inline, listed, placeholder, reads_bound, substitute, unnamed};
use crate::language::builtins::Role;
use crate::language::packets::Side;
use crate::language::script::Purpose;
use crate::language::tree::{
    Clause, Domain, Expr, Fold, Folding, Interval, Kind, Operation, Operator, PacketName, Part,
};
use crate::tricks::search::program::{Instruction, Matches};
use crate::tricks::search::uses::{Use, has, is_same};
use std::{collections::BTreeSet, mem};

/// A range that is written with a larger number is not listed, since its fold may stop long before its end.
const LARGEST_LISTED: i64 = 100_000;
/// A loop over a range with no end has no value if it goes this far.
const LONGEST_OPEN: i64 = 1000;

impl Builder<'_> {
    /// Adds the instructions that an expression needs first, and gives what is left of it.
    pub fn residue(&mut self, written: &Expr) -> Expr {
        if !self.has_mix {
            return written.clone();
        }
        let mut expr = written.clone();
        inline(&mut expr, self.first_bound, self.definitions);
        let has_loop = self.has_loop(&expr);
        if !has_loop && Unordered::of(&expr, Use::Ordered, self.first_bound).hands.is_empty() {
            return expr;
        }
        let variable = self.temporary();
        let attempt = has_loop.then(|| {
            let value = self.operand(expr.clone(), Purpose::Value(variable));
            self.add(Instruction::Attempt { variable, value, skip_to: 0 })
        });
        self.assign(variable, expr);
        attempt.into_iter().for_each(|attempt| self.land(attempt));
        self.read(variable)
    }

    /// Sets a variable whose order is never asked, if that lets a hand stay unordered.
    pub fn set_unordered(&mut self, variable: usize, written: &Expr) -> bool {
        let mut expr = written.clone();
        inline(&mut expr, self.first_bound, self.definitions);
        let has_hand = !Unordered::of(&expr, Use::Unordered, self.first_bound).hands.is_empty();
        let is_set = self.has_mix && has_hand && !self.has_loop(&expr);
        if is_set {
            self.aggregate(variable, expr, Use::Unordered);
        }
        is_set
    }

    /// Whether some fold in it goes from place to place, once its hands are taken out.
    fn has_loop(&self, expr: &Expr) -> bool {
        self.goes_through_places(&Unordered::of(expr, Use::Ordered, self.first_bound).expr)
    }

    fn goes_through_places(&self, expr: &Expr) -> bool {
        let is_moving_read = |kind: &Kind| match kind {
            Kind::Index(parts) => is_packet(&parts[0]) && reads_bound(&parts[1], self.first_bound),
            Kind::Slice(list, range) => {
                is_packet(list) && range.parts().into_iter().any(|end| reads_bound(end, self.first_bound))
            }
            Kind::Fold(fold) => fold
                .clauses
                .iter()
                .any(|clause| matches!(clause, Clause::For(_, Domain::Entries(list)) if Selection::of(list).is_some())),
            _ => false,
        };
        match &expr.kind {
            Kind::Fold(fold) => fold.folding != Folding::List && entries(fold).is_some() && has(expr, &is_moving_read),
            Kind::Orbit(_) => false,
            _ => expr.parts().into_iter().any(|part| self.goes_through_places(part)),
        }
    }

    fn assign(&mut self, variable: usize, mut expr: Expr) {
        if !self.has_loop(&expr) {
            return self.aggregate(variable, expr, Use::Ordered);
        }
        match expr.kind {
            Kind::Fold(fold) if let Some(list) = entries(&fold) => self.run_as_loop(variable, *fold, list),
            Kind::If(parts) => {
                let [condition, chosen, other] = *parts;
                let test = self.test(condition);
                self.assign(variable, chosen);
                let exit = self.add(Instruction::Skip(0));
                self.land(test);
                self.assign(variable, other);
                self.land(exit);
            }
            Kind::All(parts) => self.until(variable, parts, false),
            Kind::Any(parts) => self.until(variable, parts, true),
            _ => {
                // The later links of a chain, and what a congruence compares, are not always worked out in full.
                let strict = match &expr.kind {
                    Kind::Chain(_, links) if links[0].modulus.is_none() => 2,
                    Kind::Chain(..) | Kind::Fold(_) => 0,
                    _ => usize::MAX,
                };
                for part in expr.parts_mut().into_iter().take(strict) {
                    if self.has_loop(part) {
                        let own = self.temporary();
                        self.assign(own, mem::replace(part, self.read(own)));
                    }
                }
                self.aggregate(variable, expr, Use::Ordered);
            }
        }
    }

    /// A jump, still to be landed, that is taken if a condition is false.
    fn test(&mut self, condition: Expr) -> usize {
        let holds = self.temporary();
        self.assign(holds, condition);
        self.unless(self.read(holds))
    }

    /// A jump, still to be landed, that is taken if a variable has this truth.
    fn jump_if(&mut self, variable: usize, truth: bool) -> usize {
        let read = self.read(variable);
        self.unless(if truth { self.expr(Kind::Not(read.into())) } else { read })
    }

    fn until(&mut self, variable: usize, conditions: Vec<Expr>, settling: bool) {
        let mut exits = Vec::new();
        for condition in conditions {
            self.assign(variable, condition);
            exits.push(self.jump_if(variable, settling));
        }
        exits.into_iter().for_each(|exit| self.land(exit));
    }

    /// Each turn is the fold itself, over one entry.
    fn run_as_loop(&mut self, result: usize, mut fold: Fold, list: Expr) {
        let (folding, span) = (fold.folding, self.span);
        let empty = self.expr(Kind::List(Vec::new()));
        let shortcuts = self.matches(result, &fold, &list);
        let so_far = self.temporary();
        self.set(
            so_far,
            match folding {
                Folding::Sum | Folding::Count => Expr::constant(0i64, span),
                Folding::Product => Expr::constant(1i64, span),
                Folding::All | Folding::Exists | Folding::First => Expr::constant(folding == Folding::All, span),
                Folding::Min | Folding::Max | Folding::List => empty.clone(),
            },
        );
        let entry = self.temporary();
        let start = self.for_each(entry, list, true);

        let is_open = matches!(&fold.clauses[0], Clause::For(_, Domain::Range(range)) if range.is_open());
        fold.clauses[0] = placeholder(span);
        fold.folding = match folding {
            Folding::First => Folding::Exists,
            Folding::Min | Folding::Max => Folding::List,
            _ => folding,
        };
        let mut turn = self.expr(Kind::Fold(fold.into()));
        substitute(&mut turn, &|slot| (slot == self.first_bound).then(|| self.read(entry).kind));
        let mut settled = None;
        if let Folding::All | Folding::Exists | Folding::First = folding {
            self.aggregate(so_far, turn, Use::Ordered);
            settled = Some(self.jump_if(so_far, folding != Folding::All));
        } else {
            let part = self.temporary();
            self.aggregate(part, turn, Use::Ordered);
            let operator = if folding == Folding::Product { Operator::Multiply } else { Operator::Add };
            let operation = Operation { operator, span, operand: self.read(part) };
            self.set(so_far, self.expr(Kind::Run(self.read(so_far).into(), vec![operation])));
        }
        let extreme = match folding {
            Folding::Min => Some(call(Role::Least, self.read(so_far))),
            Folding::Max => Some(call(Role::Greatest, self.read(so_far))),
            _ => None,
        };
        if let Some(extreme) = &extreme {
            // The list keeps only its extreme, if it has any entry.
            let cases = Fold { folding: Folding::List, clauses: vec![self.over(so_far)], term: extreme.clone() };
            self.set(so_far, call(Role::Distinct, self.expr(Kind::Fold(cases.into()))));
        }
        self.close_loop(start, start, false);
        if folding == Folding::First || is_open {
            // Nothing passed, so this has no value.
            self.set(entry, call(Role::First, empty));
        }
        settled.into_iter().for_each(|settled| self.land(settled));
        self.set(result, extreme.unwrap_or_else(|| self.read(if folding == Folding::First { entry } else { so_far })));
        shortcuts.into_iter().for_each(|shortcut| self.land(shortcut));
    }

    /// Adds a `Matches` for each packet that a fold reads only at its own variable, and gives their places.
    fn matches(&mut self, variable: usize, fold: &Fold, list: &Expr) -> Vec<usize> {
        let (Folding::Count | Folding::All | Folding::Exists, [Clause::For(_, Domain::Range(range))]) =
            (fold.folding, &fold.clauses[..])
        else {
            return Vec::new();
        };
        let mut packets = BTreeSet::new();
        fold.term.visit(&mut |part| {
            if let Kind::Packet(PacketName::Named(packet), Side::Cards) = part.kind {
                packets.insert(packet);
            }
        });
        let mut added = Vec::new();
        for packet in packets.into_iter().filter(|_| !range.is_open() && !has_binder(&fold.term)) {
            let (mut test, place, card) = (fold.term.clone(), self.temporary(), self.temporary());
            if self.with_card(&mut test, packet, card) {
                substitute(&mut test, &|slot| (slot == self.first_bound).then(|| self.read(place).kind));
                // This operand is never worked out. It gives the variable its type.
                self.operand(Expr::constant(0i64, self.span), Purpose::Value(card));
                let places = self.operand(list.clone(), Purpose::Entries(place));
                let (folding, test) = (fold.folding, self.operand(test, Purpose::Condition));
                let matches = Matches { variable, folding, packet, places, place, card, test, skip_to: 0 };
                added.push(self.add(Instruction::Matches(matches)));
            }
        }
        added
    }

    /// Reads from a variable the card of a packet at a fold's own place. False if the packet is read otherwise too.
    fn with_card(&self, expr: &mut Expr, packet: usize, card: usize) -> bool {
        let is_own =
            |list: &Expr| matches!(list.kind, Kind::Packet(PacketName::Named(own), Side::Cards) if own == packet);
        match &expr.kind {
            Kind::Index(parts)
                if is_own(&parts[0]) && is_same(&parts[1], &self.expr(Kind::Variable(self.first_bound))) =>
            {
                *expr = self.read(card);
                true
            }
            Kind::Builtin(builtin, parts) if builtin.role == Role::Length && is_own(&parts[0]) => true,
            _ => !is_own(expr) && expr.parts_mut().into_iter().all(|part| self.with_card(part, packet, card)),
        }
    }

    fn over(&self, list: usize) -> Clause {
        Clause::For(unnamed(self.span), Domain::Entries(self.read(list)))
    }

    /// Starts a loop over a list, and gives its first place. If the list is from a packet that `stays` as it is, each
    /// card is read only in its own turn.
    pub fn for_each(&mut self, variable: usize, list: Expr, stays: bool) -> usize {
        let Some(selection) = Selection::of(&list).filter(|_| stays && self.has_mix) else {
            let entries = self.residue(&list);
            let entries = self.operand(entries, Purpose::Entries(variable));
            return self.open_loop(variable, entries);
        };
        let place = self.temporary();
        let places = self.operand(selection.places.clone(), Purpose::Entries(place));
        let start = self.open_loop(place, places);
        self.set(variable, selection.card_at(self.read(place)));
        start
    }
}

fn is_packet(list: &Expr) -> bool {
    matches!(list.kind, Kind::Packet(..))
}

/// The list that a fold's first variable runs through.
fn entries(fold: &Fold) -> Option<Expr> {
    let is_large = |kind: &Kind| match kind {
        Kind::Constant(number) => number.word().is_none_or(|word| word.unsigned_abs() > LARGEST_LISTED.unsigned_abs()),
        Kind::Run(_, rest) => rest.iter().any(|next| next.operator == Operator::Power),
        _ => false,
    };
    match &fold.clauses[0] {
        Clause::For(_, Domain::Entries(list)) => Some(list.clone()),
        Clause::For(_, Domain::Range(range)) if !range.parts().into_iter().any(|end| has(end, &is_large)) => {
            let mut range = Interval::clone(range);
            if range.is_open() {
                let span = range.last.span;
                let further = Operation { operator: Operator::Add, span, operand: Expr::constant(LONGEST_OPEN, span) };
                range.last.kind = Kind::Run(range.first.clone().into(), vec![further]);
            }
            Some(listed(range))
        }
        _ => None,
    }
}

/// A list as what a variable runs through.
pub fn domain(list: Expr) -> Domain {
    match &list.kind {
        Kind::List(parts) if let [Part::Range(range)] = &parts[..] => Domain::Range(range.clone()),
        _ => Domain::Entries(list),
    }
}
