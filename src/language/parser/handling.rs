//! The statements of a trick that handle cards. None of their words is reserved, so a packet may be called `top`.
//!
//! ```text
//! handling = "packet" packet "=" expression
//!          | "move" amount source ("to" | "under") packet
//!          | "deal" amount ["each"] source (("to" | "under") packet {"," packet} | "into" sum "piles") ["face" "up"]
//!          | "take" ["place"] sum "from" packet "to" packet | "insert" packet "into" packet ("at" sum | "anywhere")
//!          | "gather" sum "piles" "into" packet ["in" "any" "order"]
//!          | "cut" packet ("at" sum | "anywhere") | "turn" [edge amount "of" | "place" sum "of"] packet
//!          | "shuffle" packet ["by" NAME] | "weave" packet "into" packet | "riffle" packet ["into" packet]
//!          | "overhand" packet
//! source   = "from" [edge "of"] packet
//! packet   = ["the"] NAME | "pile" "(" expression ")"      amount = "all" | sum      edge = "top" | "bottom"
//! ```
//!
//! `onto` may stand for `to`.

use super::cursor::{Parsed, Parser};
use super::draft::Draft;
use super::routine::Argument;
use crate::language::lexer::Token;
use crate::language::script::{Action, Amount, Edge, Move, PacketRef, Purpose, Receivers};
use crate::language::tree::{Expr, Kind, Operation, Operator, Unresolved};
use crate::words::excerpt;

impl Parser<'_> {
    /// What follows the first word of a move.
    pub(super) fn handling(&mut self, draft: &mut Draft) -> Parsed<Action> {
        match self.text(self.last.span) {
            "packet" => self.lay(draft),
            "move" => self.block_move(draft),
            "deal" => self.deal(draft),
            "take" => self.take_card(draft),
            "insert" => self.insert(draft),
            "gather" => self.gather(draft),
            "cut" => self.cut(draft),
            "turn" => self.turn(draft),
            "shuffle" => self.shuffle(draft),
            "weave" | "riffle" => self.interleave(draft),
            "overhand" => self.packet(draft).map(Action::Overhand),
            _ => Err(self.expected("a statement")),
        }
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
        let amount = counted(self.amount()?, draft);
        let (from, leaves) = self.source(draft)?;
        let lands = if self.eat("onto") || self.either("to", "under")? { Edge::Top } else { Edge::Bottom };
        Ok(Action::Make(Move::Block { amount, from, leaves, to: self.packet(draft)?, lands }))
    }

    fn deal(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let start = self.last.span;
        let mut number = self.amount()?;
        let is_each = number.is_some() && self.eat("each");
        let (from, leaves) = self.source(draft)?;
        let lands = if self.eat("under") { Edge::Bottom } else { Edge::Top };
        let (to, receivers) = if lands == Edge::Bottom || self.eat("onto") || self.either("to", "into")? {
            let packets = self.separated(",", |parser| parser.packet(draft))?;
            let receivers = Expr::constant(packets.len(), self.last.span);
            (Receivers::Packets(packets), receivers)
        } else {
            let piles = self.piles()?;
            (Receivers::Piles(draft.operand(piles.clone(), Purpose::Number)), piles)
        };
        let turns_each = self.eat("face");
        if turns_each && !self.eat("up") {
            return Err(self.expected("`up` (without `face up`, the cards are dealt as they lie)"));
        }
        let comes_round = (leaves, lands, turns_each) == (Edge::Top, Edge::Bottom, false)
            && matches!(&to, Receivers::Packets(packets) if packets[..] == [from]);
        if let Some(number) = number.take_if(|_| comes_round) {
            return self.built_in("deal_under", vec![Argument::Count(number), Argument::Packet(from)], start, draft);
        } else if let Some(each) = number.as_mut().filter(|_| is_each) {
            let times = Operation { operator: Operator::Multiply, span: each.span, operand: receivers };
            each.kind = Kind::Run(each.clone().into(), vec![times]);
        }
        Ok(Action::Make(Move::Deal { amount: counted(number, draft), from, leaves, to, lands, turns_each }))
    }

    fn take_card(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let start = self.last.span;
        let is_place = self.at("place") && self.number_follows("from") && self.eat("place");
        let which = self.sum()?;
        if self.at("card") || self.at("cards") {
            return Err(self
                .next
                .span
                .error("`take` is for one named card; for a number of cards, write `move` or `deal`"));
        }
        self.expect("from")?;
        let from = Argument::Packet(self.packet(draft)?);
        if self.eat("onto") { Ok(()) } else { self.expect("to") }?;
        let to = Argument::Packet(self.packet(draft)?);
        let (name, which) =
            if is_place { ("take_place", Argument::Count(which)) } else { ("take", Argument::Value(which)) };
        self.built_in(name, vec![which, from, to], start, draft)
    }

    fn insert(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let start = self.last.span;
        let block = self.packet(draft)?;
        self.expect("into")?;
        let into = self.packet(draft)?;
        if block == into {
            let advice = "a packet cannot go into itself; first `take` or `move` some of its cards to another";
            return Err(self.since(start).error(advice));
        }
        let mut arguments = vec![Argument::Packet(block), Argument::Packet(into)];
        if !self.either("at", "anywhere")? {
            return self.built_in("insert_anywhere", arguments, start, draft);
        }
        _ = self.at("place") && self.is_number_on_this_line() && self.eat("place");
        arguments.push(Argument::Count(self.sum()?));
        self.built_in("insert", arguments, start, draft)
    }

    /// Whether a number or a name that opens no statement comes after the next word.
    fn is_number_on_this_line(&self) -> bool {
        let is_value = |token: Token| matches!(token, Token::Digits | Token::Word);
        self.ahead().nth(1).is_some_and(|lexeme| is_value(lexeme.token) && !self.opens_statement(lexeme))
    }

    fn gather(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let start = self.last.span;
        let piles = Argument::Count(self.piles()?);
        if self.eat("onto") { Ok(()) } else { self.expect("into") }?;
        let onto = Argument::Packet(self.packet(draft)?);
        let is_free = self.eat("in");
        if is_free {
            self.expect("any")?;
            self.expect("order")?;
        }
        self.built_in(if is_free { "gather_in_any_order" } else { "gather" }, vec![piles, onto], start, draft)
    }

    fn piles(&mut self) -> Parsed<Expr> {
        let piles = self.sum()?;
        if self.eat("piles") || self.eat("pile") { Ok(piles) } else { Err(self.expected("`piles`")) }
    }

    fn cut(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let packet = self.packet(draft)?;
        Ok(if self.either("at", "anywhere")? {
            Action::Make(Move::Cut { packet, at: draft.operand(self.sum()?, Purpose::Count) })
        } else {
            Action::CutAnywhere(packet)
        })
    }

    fn turn(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let start = self.last.span;
        if self.at("place") && self.number_follows("of") && self.eat("place") {
            let place = Argument::Count(self.sum()?);
            self.expect("of")?;
            let packet = Argument::Packet(self.packet(draft)?);
            return self.built_in("turn_place", vec![place, packet], start, draft);
        }
        let edge = self.edge().filter(|_| self.number_follows("of"));
        let mut amount = Amount::All;
        if edge.is_some() {
            self.advance();
            amount = counted(self.amount()?, draft);
            self.expect("of")?;
        }
        Ok(Action::Make(Move::Turn { amount, edge: edge.unwrap_or(Edge::Top), packet: self.packet(draft)? }))
    }

    /// Whether a number and then this word come after the next word. It tells `turn top k of deck` from the turn of a
    /// packet that is called `top`.
    fn number_follows(&mut self, word: &str) -> bool {
        let (place, warnings) = ((self.last, self.next), self.warnings.len());
        self.advance();
        let follows = self.next.token == Token::Digits || self.at("all") || (self.sum().is_ok() && self.at(word));
        (self.last, self.next) = place;
        self.warnings.truncate(warnings);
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
        if !is_perfect && !self.at("into") {
            return Ok(Action::RiffleShuffle(from));
        }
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

    /// A number of cards, or None for `all`. The word `card` or `cards` may follow.
    fn amount(&mut self) -> Parsed<Option<Expr>> {
        let number = if self.eat("all") { None } else { Some(self.sum()?) };
        _ = self.eat("card") || self.eat("cards");
        Ok(number)
    }

    /// The packet that cards come from, and which end of it.
    fn source(&mut self, draft: &mut Draft) -> Parsed<(PacketRef, Edge)> {
        self.expect("from")?;
        let edge = self.edge().filter(|_| self.then_at("of"));
        if edge.is_some() {
            self.advance();
            self.advance();
        }
        Ok((self.packet(draft)?, edge.unwrap_or(Edge::Top)))
    }

    pub(super) fn packet(&mut self, draft: &mut Draft) -> Parsed<PacketRef> {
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
            return draft.packet(name);
        }
        let pile = draft.operand(self.nested(Self::expression)?, Purpose::Number);
        self.expect(")").map(|()| PacketRef::Pile(pile))
    }
}

fn counted(number: Option<Expr>, draft: &mut Draft) -> Amount {
    number.map_or(Amount::All, |number| Amount::Cards(draft.operand(number, Purpose::Count)))
}
