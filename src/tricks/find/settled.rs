//! Writes a solution into its script, which then has no `find` and is a trick like any other.
//!
//! A crib sheet becomes a tree of `if` statements. All that a `find` promises becomes a requirement: that the sheet
//! has a row for what is known, that a value is among the options, that a stack has the packet's cards, and that a
//! route is short enough. So the ordinary check takes nothing from the search on trust.

use super::solution::Solution;
use crate::language::builtins::{self, Role};
use crate::language::items::Trick;
use crate::language::packets::Side;
use crate::language::script::{
    Action, Amount, Edge, Find, Move, Operand, PacketRef, Piece, Purpose, Reported, Sought, Statement,
};
use crate::language::source::Span;
use crate::language::tree::{Domain, Expr, Kind, Link, PacketName, Relation};
use crate::language::value::Value;
use std::mem;

type Row<'s> = (&'s Vec<Value>, &'s Value);

pub fn settled(trick: &Trick, solution: &Solution) -> Trick {
    let mut trick = Trick { unknowns: Vec::new(), ..trick.clone() };
    let statements = mem::take(&mut trick.statements);
    let mut writer = Writer { trick, solution, span: Span::default() };
    let statements = writer.block(statements);
    Trick { statements, ..writer.trick }
}

struct Writer<'s> {
    trick: Trick,
    solution: &'s Solution,
    /// The `find` that is being written out.
    span: Span,
}

impl Writer<'_> {
    fn block(&mut self, block: Vec<Statement>) -> Vec<Statement> {
        let mut written: Vec<Statement> = Vec::new();
        for mut statement in block {
            for inner in statement.action.blocks_mut() {
                *inner = self.block(mem::take(inner));
            }
            let Action::Find(find) = &statement.action else {
                written.push(statement);
                continue;
            };
            self.span = statement.span;
            let rows = Vec::from_iter(&self.solution.0[find.unknown]);
            // A packet that is laid only to be stacked is laid once, in its order.
            if let (Sought::Order(PacketRef::Named(stacked)), [], [(_, order)]) =
                (&find.sought, &find.knowing[..], &rows[..])
                && let Some(Action::Make(Move::Lay { packet, cards })) = written.last().map(|last| last.action.clone())
                && packet == PacketRef::Named(*stacked)
            {
                written.pop();
                written.extend([self.require_cards(self.expr_of(cards), order), self.lay(packet, (*order).clone())]);
            } else {
                written.extend(self.look_up(find, &find.knowing, &rows));
            }
        }
        written
    }

    /// Picks among some rows, which agree in all but these last columns, by halving.
    fn look_up(&mut self, find: &Find, columns: &[Reported], rows: &[Row]) -> Vec<Statement> {
        let missing = "nothing was found for what the performer knows here";
        let (column, later) = match (columns, rows) {
            (_, []) => return vec![self.require(self.constant(false.into()), missing)],
            ([], [(_, value), ..]) => return self.settle(&find.sought, value),
            ([column, later @ ..], _) => (column, later),
        };
        let cell = |row: &Row| row.0[find.knowing.len() - columns.len()].clone();
        let mut values = Vec::from_iter(rows.iter().map(cell));
        values.dedup();
        values.truncate(values.len().div_ceil(2));
        let highest = &values[values.len() - 1];
        let (lower, upper) = rows.split_at(rows.partition_point(|row| cell(row) <= *highest));
        let known = self.expr_of(column.value);
        let test = match highest {
            Value::Truth(true) => known,
            Value::Truth(false) => self.expr(Kind::Not(known.into())),
            _ if upper.is_empty() => self.compare(known, Relation::Equal, highest.clone()),
            _ if highest.is_number() => self.compare(known, Relation::AtMost, highest.clone()),
            _ => self.member(known, self.constant(list(values.clone()))),
        };
        if upper.is_empty() {
            return [vec![self.require(test, missing)], self.look_up(find, later, rows)].concat();
        }
        let condition = self.operand(test, Purpose::Condition);
        let [then, otherwise] = [lower, upper].map(|rows| self.look_up(find, columns, rows));
        vec![self.statement(Action::If { condition, then, otherwise })]
    }

    fn settle(&mut self, sought: &Sought, value: &Value) -> Vec<Statement> {
        let entries = value.entries().unwrap_or_default();
        match *sought {
            Sought::Value { variable, options } => {
                let is_option = self.member(self.constant(value.clone()), self.expr_of(options));
                let value = self.operand(self.constant(value.clone()), Purpose::Value(variable));
                vec![
                    self.require(is_option, "what was found is no option here"),
                    self.statement(Action::Let { variable, value }),
                ]
            }
            Sought::Route { most, ref moves } => {
                let is_short = self.compare(self.expr_of(most), Relation::AtLeast, entries.len().into());
                let taken =
                    entries.iter().filter_map(Value::word).flat_map(|number| moves[number as usize - 1].clone());
                [self.require(is_short, "the route that was found is too long here")].into_iter().chain(taken).collect()
            }
            Sought::Order(packet) => {
                let name = match packet {
                    PacketRef::Named(number) => PacketName::Named(number),
                    PacketRef::Pile(number) => PacketName::Pile(self.expr_of(number).into()),
                };
                let [cards, faces] = [Side::Cards, Side::Faces].map(|side| self.expr(Kind::Packet(name.clone(), side)));
                let condition = self.operand(self.member(self.constant(Value::Word(1)), faces), Purpose::Condition);
                let turn = self.statement(Action::Make(Move::Turn { packet, amount: Amount::All, edge: Edge::Top }));
                let then = vec![self.lay(packet, list(entries.iter().rev().cloned().collect())), turn];
                let otherwise = vec![self.lay(packet, value.clone())];
                vec![self.require_cards(cards, value), self.statement(Action::If { condition, then, otherwise })]
            }
        }
    }

    fn lay(&mut self, packet: PacketRef, cards: Value) -> Statement {
        let cards = self.operand(self.constant(cards), Purpose::Cards);
        self.statement(Action::Make(Move::Lay { packet, cards }))
    }

    fn require_cards(&mut self, cards: Expr, order: &Value) -> Statement {
        let mut ascending = order.entries().unwrap_or_default().to_vec();
        ascending.sort();
        let sorted = self.expr(Kind::Builtin(builtins::with_role(Role::Sort), vec![cards]));
        self.require(self.compare(sorted, Relation::Equal, list(ascending)), "the stack that was found has other cards")
    }

    fn require(&mut self, condition: Expr, reason: &str) -> Statement {
        let condition = self.operand(condition, Purpose::Condition);
        self.statement(Action::Require { condition, reason: vec![Piece::Words(reason.to_owned())] })
    }

    fn statement(&self, action: Action) -> Statement {
        Statement { span: self.span, action }
    }

    fn operand(&mut self, expr: Expr, purpose: Purpose) -> Operand {
        self.trick.operands.push((expr, purpose));
        Operand(self.trick.operands.len() - 1)
    }

    fn expr_of(&self, operand: Operand) -> Expr {
        self.trick.operands[operand.0].0.clone()
    }

    fn expr(&self, kind: Kind) -> Expr {
        Expr { kind, span: self.span }
    }

    fn constant(&self, value: Value) -> Expr {
        Expr::constant(value, self.span)
    }

    fn compare(&self, left: Expr, relation: Relation, right: Value) -> Expr {
        let link = Link { relation, span: self.span, right: self.constant(right), modulus: None };
        self.expr(Kind::Chain(left.into(), vec![link]))
    }

    fn member(&self, entry: Expr, entries: Expr) -> Expr {
        self.expr(Kind::Member(entry.into(), Domain::Entries(entries).into()))
    }
}

fn list(entries: Vec<Value>) -> Value {
    Value::list(entries).expect("the search holds less than a list may")
}
