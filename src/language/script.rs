//! The statements of a trick. They refer to their expressions by number, so each later stage can keep its own form of
//! those beside one script.

use super::source::Span;
use super::types::Type;

/// An expression's number among those of its trick, in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand(pub usize);

/// What a statement does with an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Number,
    Condition,
    Cards,
    /// A fixed shuffle, called on the list in the spare variable.
    Rearrangement,
    /// It becomes the value of this variable.
    Value(usize),
    /// Its entries become the values of this variable.
    Entries(usize),
    Reported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PacketRef {
    Named(usize),
    Pile(Operand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Top,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    All,
    Cards(Operand),
}

#[derive(Debug)]
pub enum Receivers {
    Packets(Vec<PacketRef>),
    /// This many piles, from the first.
    Piles(Operand),
}

/// A move in which nothing is left to chance.
#[derive(Debug)]
pub enum Move {
    Lay { packet: PacketRef, cards: Operand },
    Block { amount: Amount, from: PacketRef, leaves: Edge, to: PacketRef, lands: Edge },
    Deal { amount: Amount, from: PacketRef, to: Receivers, turns_each: bool },
    Cut { packet: PacketRef, at: Operand },
    Turn { packet: PacketRef, amount: Amount, edge: Edge },
    Rearrange { packet: PacketRef, by: Operand },
    Weave { from: PacketRef, into: PacketRef },
}

#[derive(Debug)]
pub enum Action {
    Make(Move),
    Choose { variable: usize, options: Operand },
    CutAnywhere(PacketRef),
    Shuffle(PacketRef),
    Riffle { from: PacketRef, into: PacketRef },
    Let { variable: usize, value: Operand },
    Repeat { times: Operand, body: Vec<Statement> },
    RepeatFreely(Vec<Statement>),
    While { condition: Operand, body: Vec<Statement> },
    ForEach { variable: usize, entries: Operand, body: Vec<Statement> },
    If { condition: Operand, then: Vec<Statement>, otherwise: Vec<Statement> },
    Show(Operand),
    Deduce { hidden: Reported, clues: Vec<Reported> },
    Tally(Reported),
}

/// A value that a trick reports, and its heading.
#[derive(Debug)]
pub struct Reported {
    pub heading: String,
    pub value: Operand,
}

#[derive(Debug)]
pub struct Statement {
    /// Its text, without any statements that it holds.
    pub span: Span,
    pub action: Action,
}

impl Statement {
    /// Calls `each` on every statement of a block and of the blocks in it, in the order written.
    pub fn visit<'a>(block: &'a [Self], each: &mut impl FnMut(&'a Self)) {
        for statement in block {
            each(statement);
            match &statement.action {
                Action::Repeat { body, .. }
                | Action::RepeatFreely(body)
                | Action::While { body, .. }
                | Action::ForEach { body, .. } => Self::visit(body, each),
                Action::If { then, otherwise, .. } => {
                    Self::visit(then, each);
                    Self::visit(otherwise, each);
                }
                _ => {}
            }
        }
    }
}

impl Purpose {
    /// The type that it needs, whatever the variables are.
    pub fn wants(self) -> Type {
        match self {
            Self::Number => Type::Number,
            Self::Condition => Type::Condition,
            Self::Cards | Self::Rearrangement => Type::numbers(),
            Self::Value(_) | Self::Entries(_) | Self::Reported => Type::Unknown,
        }
    }
}

impl PacketRef {
    pub fn operand(self) -> Option<Operand> {
        if let Self::Pile(number) = self { Some(number) } else { None }
    }
}

impl Amount {
    pub fn operand(self) -> Option<Operand> {
        if let Self::Cards(count) = self { Some(count) } else { None }
    }
}

impl Move {
    pub fn operands(&self) -> Vec<Operand> {
        let operands = match self {
            Self::Lay { packet, cards: other }
            | Self::Cut { packet, at: other }
            | Self::Rearrange { packet, by: other } => {
                vec![packet.operand(), Some(*other)]
            }
            Self::Block { amount, from, to, .. } => vec![amount.operand(), from.operand(), to.operand()],
            Self::Deal { amount, from, to: Receivers::Piles(piles), .. } => {
                vec![amount.operand(), from.operand(), Some(*piles)]
            }
            Self::Deal { amount, from, to: Receivers::Packets(to), .. } => {
                to.iter().chain([from]).map(|packet| packet.operand()).chain([amount.operand()]).collect()
            }
            Self::Turn { packet, amount, .. } => vec![packet.operand(), amount.operand()],
            Self::Weave { from, into } => vec![from.operand(), into.operand()],
        };
        operands.into_iter().flatten().collect()
    }
}
