//! What the spectator chooses, and what the performer has to find.
//!
//! ```text
//! choose = "choose" range {"," range} ["weighted" sum]
//! find   = "find" (range | "order" "of" packet) [knowing]
//!        | "find" NAME "of" "up" "to" sum "moves" [knowing] block
//! range  = NAME "in" set ["where" expression]          knowing = "knowing" column {"," column}
//! ```

use super::cursor::{Parsed, Parser};
use super::draft::Draft;
use crate::language::script::{Action, Choice, Find, Operand, PacketRef, Purpose, Reported, Sought};
use crate::language::source::{Span, phrase};
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Name, Unresolved};

/// A variable and the values that it may take, as they are written.
#[derive(Clone)]
pub(super) struct Range {
    pub name: Name,
    pub variable: usize,
    pub domain: Domain,
    pub filter: Option<Expr>,
    span: Span,
}

impl Range {
    pub fn list(self) -> Expr {
        match (self.domain, self.filter) {
            (Domain::Entries(entries), None) => entries,
            (domain, filter) => {
                let name = self.name;
                let term = Expr { kind: Kind::Unresolved(Unresolved::Name(name.text.clone())), span: name.span };
                let clauses = [Clause::For(name, domain)].into_iter().chain(filter.map(Clause::Where)).collect();
                Expr { kind: Kind::Fold(Fold { folding: Folding::List, clauses, term }.into()), span: self.span }
            }
        }
    }

    /// The variable, and a list of its values.
    pub fn operand(self, draft: &mut Draft) -> (usize, Operand) {
        let variable = self.variable;
        (variable, draft.operand(self.list(), Purpose::Entries(variable)))
    }
}

impl Parser<'_> {
    pub(super) fn range(&mut self, draft: &mut Draft) -> Parsed<Range> {
        let name = self.name("the name of a variable")?;
        let variable = draft.variable(name.clone())?;
        self.expect("in")?;
        let start = self.next.span;
        let domain = self.set()?;
        let filter = if self.eat("where") { Some(self.expression()?) } else { None };
        Ok(Range { name, variable, domain, filter, span: self.since(start) })
    }

    /// Only the last `where` is the choice's condition. An earlier one thins its own range, as later ranges may need.
    pub(super) fn choose(&mut self, draft: &mut Draft) -> Parsed<Action> {
        const MAX_RANGES: usize = 200;
        let mut ranges = self.separated(",", |parser| parser.range(draft))?;
        if let Some(extra) = ranges.get(MAX_RANGES) {
            return Err(extra.name.span.error(format!("the limit in one `choose` is {MAX_RANGES} variables")));
        }
        let condition = ranges.last_mut().and_then(|last| last.filter.take());
        let ranges = ranges.into_iter().map(|range| range.operand(draft)).collect();
        let condition = condition.map(|condition| draft.operand(condition, Purpose::Condition));
        let weight = if self.eat("weighted") { Some(draft.operand(self.sum()?, Purpose::Number)) } else { None };
        Ok(Action::Choose(Choice { ranges, condition, weight }))
    }

    /// Whether the text goes on `find NAME of up to`.
    pub(super) fn at_route(&self) -> bool {
        let words = self.ahead().skip(2).zip(["of", "up", "to"]);
        self.at("find") && words.filter(|&(lexeme, word)| self.is(lexeme, word)).count() == 3
    }

    /// The first line of a `find` of moves, which has none yet.
    pub(super) fn route(&mut self, draft: &mut Draft) -> Parsed<Action> {
        self.advance();
        let unknown = draft.unknown(self.name("a name for the moves")?)?;
        ["of", "up", "to"].into_iter().try_for_each(|word| self.expect(word))?;
        let most = draft.operand(self.sum()?, Purpose::Number);
        if !self.eat("moves") && !self.eat("move") {
            return Err(self.expected("`moves`"));
        }
        let sought = Sought::Route { most, moves: Vec::new() };
        Ok(Action::Find(Find { unknown, sought, knowing: self.knowing(draft)? }))
    }

    /// What follows the word `find`, if it is a value or an order.
    pub(super) fn find(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let (name, sought) = if self.then_at("of") && self.eat("order") {
            self.advance();
            let start = self.next.span;
            let packet = self.packet(draft)?;
            let text = match packet {
                PacketRef::Named(number) => draft.trick.packets[number].text.clone(),
                PacketRef::Pile(_) => phrase(self.text(self.since(start))).into(),
            };
            (Name { text, span: self.since(start) }, Sought::Order(packet))
        } else {
            let range = self.range(draft)?;
            let name = range.name.clone();
            let (variable, options) = range.operand(draft);
            (name, Sought::Value { variable, options })
        };
        Ok(Action::Find(Find { unknown: draft.unknown(name)?, sought, knowing: self.knowing(draft)? }))
    }

    fn knowing(&mut self, draft: &mut Draft) -> Parsed<Vec<Reported>> {
        let columns = if self.eat("knowing") { self.columns()? } else { Vec::new() };
        Ok(columns.into_iter().map(|column| draft.reported(column)).collect())
    }
}
