//! The statements of a trick that handle cards. None of their words is reserved, so a packet may be called `top`.
//!
//! ```text
//! handling = "packet" packet "=" expression
//!          | "move" amount "from" [edge "of"] packet ("to" | "under") packet
//!          | "deal" amount "from" packet ("to" packet {"," packet} | "into" sum "piles") ["face" "up"]
//!          | "cut" packet ("at" sum | "anywhere") | "turn" [edge amount "of"] packet
//!          | "shuffle" packet ["by" NAME] | ("weave" | "riffle") packet "into" packet
//! packet   = ["the"] NAME | "pile" "(" expression ")"      amount = "all" | sum      edge = "top" | "bottom"
//! ```
//!
//! `onto` may stand for `to`.

use super::cursor::{Parsed, Parser};
use crate::language::items::Trick;
use crate::language::lexer::Token;
use crate::language::script::{Action, Amount, Edge, Move, Operand, PacketRef, Purpose, Receivers};
use crate::language::source::Span;
use crate::language::tree::{Clause, Expr, Kind, Name, Unresolved};
use crate::words::excerpt;

/// The most variables in a trick, and the most named packets.
const MAX_NAMES: usize = 200;

/// A trick as far as it has been read.
pub(super) struct Draft {
    pub trick: Trick,
    pub statements: usize,
    pub has_tally: bool,
    pub has_else_if: bool,
    /// The first block whose `end` is indented as if it belonged to an outer one.
    pub misclosed: Option<Span>,
}

impl Draft {
    pub fn new(clauses: Vec<Clause>) -> Self {
        let spare = Name { text: "".into(), span: Span::default() };
        let variables = clauses.iter().filter_map(Clause::variable).cloned().chain([spare]).collect();
        let trick = Trick { clauses, variables, packets: Vec::new(), operands: Vec::new(), statements: Vec::new() };
        Self { trick, statements: 0, has_tally: false, has_else_if: false, misclosed: None }
    }

    pub fn operand(&mut self, expr: Expr, purpose: Purpose) -> Operand {
        self.trick.operands.push((expr, purpose));
        Operand(self.trick.operands.len() - 1)
    }

    pub fn variable(&mut self, name: Name) -> Parsed<usize> {
        number(name, &mut self.trick.variables, &self.trick.packets)
    }
}

/// A name's place among those of its own kind, where it is added if it is new.
fn number(name: Name, own_kind: &mut Vec<Name>, other_kind: &[Name]) -> Parsed<usize> {
    if let Some(number) = own_kind.iter().position(|known| known.text == name.text) {
        return Ok(number);
    } else if other_kind.iter().any(|known| known.text == name.text) {
        return Err(name.span.error(format!(
            "`{}` cannot be both a packet and a variable. `packet` lays cards on the table, and `let` names a value",
            excerpt(&name.text)
        )));
    } else if own_kind.len() >= MAX_NAMES {
        return Err(name.span.error(format!("the limit in one trick is {MAX_NAMES} variables and as many packets")));
    }
    own_kind.push(name);
    Ok(own_kind.len() - 1)
}

impl Parser<'_> {
    pub(super) fn handling(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let rest = match self.text(self.next.span) {
            "packet" => Self::lay,
            "move" => Self::block_move,
            "deal" => Self::deal,
            "cut" => Self::cut,
            "turn" => Self::turn,
            "shuffle" => Self::shuffle,
            "weave" | "riffle" => Self::interleave,
            _ => return Err(self.expected("a statement")),
        };
        self.advance();
        rest(self, draft)
    }

    fn lay(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let packet = self.packet(draft)?;
        self.expect("=")?;
        let cards = draft.operand(self.expression()?, Purpose::Cards);
        if self.at("..") {
            return Err(self.next.span.error("put the cards in square brackets, as in `[1..52]`"));
        }
        Ok(Action::Make(Move::Lay { packet, cards }))
    }

    fn block_move(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let amount = self.amount(draft, "from")?;
        let leaves = self.edge().filter(|_| self.then_at("of"));
        if leaves.is_some() {
            self.advance();
            self.advance();
        }
        let from = self.packet(draft)?;
        let lands = if self.eat("onto") || self.either("to", "under")? { Edge::Top } else { Edge::Bottom };
        let to = self.packet(draft)?;
        Ok(Action::Make(Move::Block { amount, from, leaves: leaves.unwrap_or(Edge::Top), to, lands }))
    }

    fn deal(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let amount = self.amount(draft, "from")?;
        let from = self.packet(draft)?;
        let to = if self.eat("onto") || self.either("to", "into")? {
            Receivers::Packets(self.separated(",", |parser| parser.packet(draft))?)
        } else {
            let piles = draft.operand(self.sum()?, Purpose::Number);
            if !self.eat("piles") && !self.eat("pile") {
                return Err(self.expected("`piles`"));
            }
            Receivers::Piles(piles)
        };
        let turns_each = self.eat("face");
        if turns_each && !self.eat("up") {
            return Err(self.expected("`up` (without `face up`, the cards are dealt as they lie)"));
        }
        Ok(Action::Make(Move::Deal { amount, from, to, turns_each }))
    }

    fn cut(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let packet = self.packet(draft)?;
        Ok(if self.either("at", "anywhere")? {
            Action::Make(Move::Cut { packet, at: draft.operand(self.sum()?, Purpose::Number) })
        } else {
            Action::CutAnywhere(packet)
        })
    }

    fn turn(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let edge = self.edge().filter(|_| self.amount_follows());
        let amount = if edge.is_some() {
            self.advance();
            self.amount(draft, "of")?
        } else {
            Amount::All
        };
        Ok(Action::Make(Move::Turn { amount, edge: edge.unwrap_or(Edge::Top), packet: self.packet(draft)? }))
    }

    /// Tells `turn top k of deck` from the turn of a packet that is called `top`.
    fn amount_follows(&mut self) -> bool {
        let place = (self.last, self.next);
        self.advance();
        let follows = self.next.token == Token::Digits || self.at("all") || (self.sum().is_ok() && self.at("of"));
        (self.last, self.next) = place;
        follows
    }

    fn shuffle(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let packet = self.packet(draft)?;
        if !self.eat("by") {
            return Ok(Action::Shuffle(packet));
        }
        let name = self.name("the name of a shuffle, such as `outfaro`")?;
        let span = name.span;
        let cards = Expr { kind: Kind::Variable(draft.trick.spare()), span };
        let call = Expr { kind: Kind::Unresolved(Unresolved::Call((name, vec![cards]).into())), span };
        Ok(Action::Make(Move::Rearrange { packet, by: draft.operand(call, Purpose::Rearrangement) }))
    }

    fn interleave(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let is_perfect = self.is(self.last, "weave");
        let from = self.packet(draft)?;
        self.expect("into")?;
        let into = self.packet(draft)?;
        Ok(if is_perfect { Action::Make(Move::Weave { from, into }) } else { Action::Riffle { from, into } })
    }

    /// Takes one of two words, and says whether it was the first.
    fn either(&mut self, first: &str, second: &str) -> Parsed<bool> {
        let is_first = self.eat(first);
        if is_first || self.eat(second) {
            Ok(is_first)
        } else {
            Err(self.expected(&format!("`{first}` or `{second}`")))
        }
    }

    fn edge(&self) -> Option<Edge> {
        [("top", Edge::Top), ("bottom", Edge::Bottom)].into_iter().find(|(word, _)| self.at(word)).map(|(_, edge)| edge)
    }

    /// An amount and the word after it. `card` or `cards` may stand between.
    fn amount(&mut self, draft: &mut Draft, next: &str) -> Parsed<Amount> {
        let amount =
            if self.eat("all") { Amount::All } else { Amount::Cards(draft.operand(self.sum()?, Purpose::Number)) };
        if self.at("card") || self.at("cards") {
            self.advance();
        }
        self.expect(next).map(|()| amount)
    }

    fn packet(&mut self, draft: &mut Draft) -> Parsed<PacketRef> {
        let mut name = self.name("the name of a packet")?;
        if &*name.text == "the" {
            name = self.name("the name of a packet")?;
        }
        if &*name.text == "pile" && self.next.token == Token::Digits {
            return Err(name
                .span
                .to(self.next.span)
                .error(format!("write `pile({})`", excerpt(self.text(self.next.span)))));
        }
        if &*name.text != "pile" || !self.eat("(") {
            return number(name, &mut draft.trick.packets, &draft.trick.variables).map(PacketRef::Named);
        }
        let pile = draft.operand(self.nested(Self::expression)?, Purpose::Number);
        self.expect(")").map(|()| PacketRef::Pile(pile))
    }
}
