//! Finds the hands that an expression reads without asking for their order, and whether it only wants one total.

use super::builder::Builder;
use super::rewrite::{Selection, binders, has_binder, reads_bound, substitute};
use crate::language::builtins::Role;
use crate::language::script::{PacketRef, Purpose};
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Link, PacketName, Relation};
use crate::tricks::search::program::{Aggregate, Combination, Hand, Instruction, Total};
use crate::tricks::search::uses::{self, Use, has, is_same, reads_cards};
use std::mem;

/// Until they have variables of their own, the hands of an expression count down from this slot.
const FIRST_HAND: usize = usize::MAX;

/// An expression with its hands taken out. Where it has a value, the original has the same.
pub struct Unordered {
    pub expr: Expr,
    pub hands: Vec<Expr>,
    first_bound: usize,
}

impl Unordered {
    pub fn of(expr: &Expr, own: Use, first_bound: usize) -> Self {
        let mut unordered = Self { expr: Expr::constant(0i64, expr.span), hands: Vec::new(), first_bound };
        let mut expr = expr.clone();
        unordered.take_out(&mut expr, own, first_bound);
        Self { expr, ..unordered }
    }

    fn take_out(&mut self, expr: &mut Expr, own: Use, depth: usize) {
        let is_length = own == Use::Length && matches!(expr.kind, Kind::Packet(..));
        if own != Use::Ordered && !is_length && self.is_hand(expr) {
            let known = self.hands.iter().position(|hand| is_same(hand, expr));
            let number = known.unwrap_or(self.hands.len());
            self.hands.extend(known.is_none().then(|| expr.clone()));
            expr.kind = Kind::Variable(FIRST_HAND - number);
            return;
        }
        if let Kind::Fold(fold) = &mut expr.kind
            && fold.folding != Folding::First
            && (fold.folding != Folding::List || own != Use::Ordered)
            && let Some(sliced) = over_slice(fold, depth)
            && matches!(&sliced.clauses[0], Clause::For(_, Domain::Entries(slice)) if self.is_hand(slice))
        {
            **fold = sliced;
        }
        // One card is better followed than drawn with all the rest of its packet.
        let seeks_card = matches!(&expr.kind, Kind::Member(_, domain)
            if matches!(**domain, Domain::Entries(Expr { kind: Kind::Packet(..), .. })));
        let contexts = Vec::from_iter(uses::of_parts(expr, own).into_iter().zip(binders(expr)));
        for ((used, bound), part) in contexts.into_iter().zip(expr.parts_mut()) {
            self.take_out(part, if seeks_card { Use::Ordered } else { used }, depth + bound);
        }
        if let Kind::Fold(fold) = &mut expr.kind
            && matches!(fold.folding, Folding::All | Folding::Exists)
            && fold.clauses.iter().flat_map(Clause::parts).any(|part| has(part, &is_hand_variable))
        {
            *expr = counted(mem::replace(expr, Expr::constant(0i64, expr.span)));
        }
    }

    /// Every second card of a riffle cannot be drawn as a hand. A loop does better.
    fn is_hand(&self, list: &Expr) -> bool {
        Selection::of(list).is_some()
            && !has_binder(list)
            && !reads_bound(list, self.first_bound)
            && !matches!(&list.kind, Kind::Slice(_, range) if range.step.is_some())
    }
}

fn is_hand_variable(kind: &Kind) -> bool {
    matches!(kind, Kind::Variable(slot) if *slot > FIRST_HAND / 2)
}

/// `sum(i in 1..5, rank(deck[i]))` as `sum(c in deck[1..5], rank(c))`. The fold's variable has this slot.
fn over_slice(fold: &Fold, slot: usize) -> Option<Fold> {
    fn replace(expr: &mut Expr, slot: usize, packet: &mut Option<Expr>) -> bool {
        let is_own = |expr: &Expr| matches!(expr.kind, Kind::Variable(own) if own == slot);
        match &expr.kind {
            Kind::Index(parts) if matches!(parts[0].kind, Kind::Packet(..)) && is_own(&parts[1]) => {
                let is_the_one = is_same(packet.get_or_insert_with(|| parts[0].clone()), &parts[0]);
                expr.kind = Kind::Variable(slot);
                is_the_one
            }
            _ => !is_own(expr) && expr.parts_mut().into_iter().all(|part| replace(part, slot, packet)),
        }
    }
    let Clause::For(name, Domain::Range(range)) = &fold.clauses[0] else { return None };
    (!range.is_open()).then_some(())?;
    let (mut sliced, mut packet) = (fold.clone(), None);
    let mut later = sliced.clauses[1..].iter_mut().flat_map(Clause::parts_mut).chain([&mut sliced.term]);
    later.all(|part| replace(part, slot, &mut packet)).then_some(())?;
    drop(later);
    let slice = Expr { kind: Kind::Slice(packet?.into(), range.clone()), span: range.span() };
    sliced.clauses[0] = Clause::For(name.clone(), Domain::Entries(slice));
    Some(sliced)
}

/// An `all` or an `exists` as a count, which meets every term whatever their order.
fn counted(mut search: Expr) -> Expr {
    let span = search.span;
    let Kind::Fold(fold) = &mut search.kind else { return search };
    let is_all = mem::replace(&mut fold.folding, Folding::Count) == Folding::All;
    if is_all {
        fold.term.kind = Kind::Not(fold.term.clone().into());
    }
    let relation = if is_all { Relation::Equal } else { Relation::Greater };
    let link = Link { relation, span, right: Expr::constant(0i64, span), modulus: None };
    Expr { kind: Kind::Chain(search.into(), vec![link]), span }
}

/// How an expression combines what each card of a hand gives alone, if it does.
fn combination(total: &Expr) -> Option<Combination> {
    let is_over_hand = |fold: &Fold| {
        let mut later = fold.clauses[1..].iter().flat_map(Clause::parts).chain([&fold.term]);
        matches!(&fold.clauses[0], Clause::For(_, Domain::Entries(list)) if is_hand_variable(&list.kind))
            && !later.any(|part| has(part, &is_hand_variable))
    };
    match &total.kind {
        Kind::Fold(fold) if is_over_hand(fold) => match fold.folding {
            Folding::Sum | Folding::Count => Some(Combination::Sum),
            Folding::Min => Some(Combination::Least),
            Folding::Max => Some(Combination::Greatest),
            _ => None,
        },
        Kind::Builtin(builtin, arguments)
            if let [Expr { kind, .. }] = &arguments[..]
                && (is_hand_variable(kind)
                    || matches!(kind, Kind::Fold(fold) if fold.folding == Folding::List && is_over_hand(fold))) =>
        {
            match builtin.role {
                Role::Sum | Role::Length => Some(Combination::Sum),
                Role::Least => Some(Combination::Least),
                Role::Greatest => Some(Combination::Greatest),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Puts a variable in place of each copy of the first total that is in no fold.
fn take_out_total(expr: &mut Expr, slot: usize, total: &mut Option<Expr>) {
    if combination(expr).is_some() && is_same(total.get_or_insert_with(|| expr.clone()), expr) {
        expr.kind = Kind::Variable(slot);
    } else if !matches!(expr.kind, Kind::Fold(_) | Kind::Orbit(_)) {
        expr.parts_mut().into_iter().for_each(|part| take_out_total(part, slot, total));
    }
}

impl Builder<'_> {
    /// Sets a variable to an expression that needs no loop. `own` says how much of the variable is ever found out.
    pub fn aggregate(&mut self, variable: usize, exact: Expr, own: Use) {
        let unordered = Unordered::of(&exact, own, self.first_bound);
        if unordered.hands.is_empty() {
            return self.set(variable, exact);
        }
        let hands = Vec::from_iter(unordered.hands.iter().map(|cards| self.hand(cards)));
        let total = if hands.len() == 1 { self.total(variable, &unordered.expr, &hands) } else { None };
        let unordered = self.with_hands(unordered.expr, &hands);
        let [exact, unordered] = [exact, unordered].map(|value| self.operand(value, Purpose::Value(variable)));
        self.add(Instruction::Aggregate(Aggregate { variable, exact, hands, unordered, total }.into()));
    }

    fn hand(&mut self, cards: &Expr) -> Hand {
        let Some(Selection { packet: Expr { kind: Kind::Packet(name, side), .. }, places }) = Selection::of(cards)
        else {
            unreachable!("a hand is a selection from a packet")
        };
        let packet = match name {
            PacketName::Named(number) => PacketRef::Named(number),
            PacketName::Pile(number) => PacketRef::Pile(self.operand(*number, Purpose::Number)),
        };
        let variable = self.temporary();
        // This operand is never worked out. It gives the variable its type.
        self.operand(cards.clone(), Purpose::Value(variable));
        Hand { variable, packet, side, places: self.operand(places, Purpose::Reported) }
    }

    fn with_hands(&self, mut expr: Expr, hands: &[Hand]) -> Expr {
        let variable = |slot: usize| hands.get(FIRST_HAND - slot).map(|hand| self.read(hand.variable).kind);
        substitute(&mut expr, &variable);
        expr
    }

    fn total(&mut self, result: usize, unordered: &Expr, hands: &[Hand]) -> Option<Total> {
        let (mut rest, mut total, variable) = (unordered.clone(), None, self.temporary());
        take_out_total(&mut rest, self.slot(variable), &mut total);
        let total = total.filter(|_| !reads_cards(unordered) && !has(&rest, &is_hand_variable))?;
        let combination = combination(&total)?;
        let of_hand = self.operand(self.with_hands(total, hands), Purpose::Value(variable));
        Some(Total { combination, of_hand, variable, rest: self.operand(rest, Purpose::Value(result)) })
    }
}
