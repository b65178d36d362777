//! Which values of an item are playing cards, as against counts, places and other numbers.

use super::expressions::Typing;
use crate::language::items::{Definition, Trick};
use crate::language::script::Purpose;
use crate::language::tree::{Clause, Expr, Kind};
use crate::language::types::Type;
use std::cell::RefCell;

/// A card comes from `card("…")`, `cards("…")`, a stack or a packet, and stays one through variables, lists and
/// definitions. Arithmetic makes it a plain number.
pub struct CardTypes<'a>(RefCell<Typing<'a>>);

impl<'a> CardTypes<'a> {
    /// `text` is the whole file, whose types have been checked.
    ///
    /// Packets hold cards if all are laid with named cards, or if none is and the trick asks for a rank, suit or colour.
    pub fn of_trick(definitions: &'a [Definition], text: &'a str, trick: &Trick) -> Self {
        let mut plain = typing(definitions, text, Type::Number);
        _ = plain.trick(trick);
        let plain = Self(plain.into());
        let dealt = Self::with_any_packets(definitions, text, trick);
        let laid = || trick.operands.iter().filter(|(_, purpose)| *purpose == Purpose::Cards).map(|(cards, _)| cards);
        let are_cards = if laid().any(|cards| plain.holds_cards(cards)) {
            laid().all(|cards| matches!(dealt.type_of(cards).innermost(), Type::Card | Type::Unknown))
        } else {
            trick.operands.iter().any(|(operand, _)| asks_of_card(operand))
        };
        if are_cards { dealt } else { plain }
    }

    /// The same, but even a packet of `[1..27]` holds cards.
    pub fn with_any_packets(definitions: &'a [Definition], text: &'a str, trick: &Trick) -> Self {
        let mut typing = typing(definitions, text, Type::Card);
        _ = typing.trick(trick);
        Self(typing.into())
    }

    /// For a claim or a table.
    pub fn of_clauses(definitions: &'a [Definition], text: &'a str, clauses: &[Clause]) -> Self {
        let mut typing = typing(definitions, text, Type::Number);
        _ = typing.item_clauses(clauses);
        Self(typing.into())
    }

    /// `expr` sees the item's own variables.
    pub fn type_of(&self, expr: &Expr) -> Type {
        self.0.borrow_mut().of(expr).unwrap_or(Type::Unknown)
    }

    /// Whether it is a card, a list of cards, or a list of such lists.
    pub fn holds_cards(&self, expr: &Expr) -> bool {
        *self.type_of(expr).innermost() == Type::Card
    }
}

fn typing<'a>(definitions: &'a [Definition], text: &'a str, in_packets: Type) -> Typing<'a> {
    let mut typing = Typing::new(definitions);
    typing.text = Some(text);
    typing.in_packets = in_packets;
    typing
}

fn asks_of_card(expr: &Expr) -> bool {
    let mut is_found = false;
    expr.visit(&mut |part| is_found |= matches!(part.kind, Kind::Builtin(builtin, _) if builtin.role.asks_of_card()));
    is_found
}
