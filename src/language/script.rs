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
    /// A number of cards, or a place in a packet.
    Count,
    Condition,
    Cards,
    /// A fixed shuffle, called on the list in the spare variable.
    Rearrangement,
    /// It becomes the value of this variable.
    Value(usize),
    /// Its entries become the values of this variable.
    Entries(usize),
    Reported,
    /// Only a story reads it, so it has no part in a verdict.
    Said,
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

#[derive(Clone, Debug)]
pub enum Receivers {
    Packets(Vec<PacketRef>),
    /// This many piles, from the first.
    Piles(Operand),
}

/// A move in which nothing is left to chance. A `Deal` takes all its cards off before it lays the first, and a `Cut` at
/// a negative number brings cards from the bottom to the top.
#[derive(Clone, Debug)]
pub enum Move {
    Lay { packet: PacketRef, cards: Operand },
    Block { amount: Amount, from: PacketRef, leaves: Edge, to: PacketRef, lands: Edge },
    Deal { amount: Amount, from: PacketRef, leaves: Edge, to: Receivers, lands: Edge, turns_each: bool },
    Cut { packet: PacketRef, at: Operand },
    Turn { packet: PacketRef, amount: Amount, edge: Edge },
    Rearrange { packet: PacketRef, by: Operand },
    Weave { from: PacketRef, into: PacketRef },
}

/// One choice, among all the values of its variables that pass the condition.
#[derive(Clone, Debug)]
pub struct Choice {
    /// Each variable and its list. A list sees the new values of the variables before it, and the old ones of the rest.
    pub ranges: Vec<(usize, Operand)>,
    pub condition: Option<Operand>,
    /// An option of weight 0 is no option.
    pub weight: Option<Operand>,
}

/// Something that the performer settles before any performance: once for each value of what is known by then.
#[derive(Clone, Debug)]
pub struct Find {
    /// Its place among the trick's unknowns.
    pub unknown: usize,
    pub knowing: Vec<Reported>,
    pub sought: Sought,
}

#[derive(Clone, Debug)]
pub enum Sought {
    Value { variable: usize, options: Operand },
    Order(PacketRef),
    Route { most: Operand, moves: Vec<Vec<Statement>> },
}

/// Part of what is said.
#[derive(Clone, Debug)]
pub enum Piece {
    Words(String),
    Value(Operand),
}

#[derive(Clone, Debug)]
pub enum Action {
    Make(Move),
    Choose(Choice),
    CutAnywhere(PacketRef),
    Shuffle(PacketRef),
    Riffle {
        from: PacketRef,
        into: PacketRef,
    },
    /// The Gilbert–Shannon–Reeds shuffle: a binomial cut, and a riffle.
    RiffleShuffle(PacketRef),
    Overhand(PacketRef),
    Let {
        variable: usize,
        value: Operand,
    },
    Repeat {
        times: Operand,
        body: Vec<Statement>,
    },
    RepeatFreely(Vec<Statement>),
    While {
        condition: Operand,
        body: Vec<Statement>,
    },
    ForEach {
        variable: usize,
        entries: Operand,
        body: Vec<Statement>,
    },
    If {
        condition: Operand,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// A routine, written out in place: a `Let` for each argument, its statements, and a `Lay` that empties each packet
    /// of its own. A move of the prelude is built in, and its statements all have the span of the user's line.
    Do {
        is_built_in: bool,
        body: Vec<Statement>,
    },
    Show(Operand),
    /// What a built-in move needs. It fails as a `Show` does, but is no effect.
    Require {
        condition: Operand,
        reason: Vec<Piece>,
    },
    /// It fails as a `Show` does. Invariants open a loop's body, and a copy of each stands after the loop, at its exit.
    Invariant {
        condition: Operand,
        is_at_exit: bool,
    },
    Given(Operand),
    Say(Vec<Piece>),
    Deduce {
        hidden: Reported,
        clues: Vec<Reported>,
    },
    Tally(Reported),
    Find(Find),
}

/// A value that a trick reports, and its heading.
#[derive(Clone, Debug)]
pub struct Reported {
    pub heading: String,
    pub value: Operand,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// Its text, without any statements that it holds.
    pub span: Span,
    pub action: Action,
}

/// All that one statement is made of.
#[derive(Default)]
pub struct Parts<'a> {
    /// With the numbers of its piles, but without what is only said.
    pub operands: Vec<Operand>,
    /// The packets that it handles, other than the piles of a deal `into` piles.
    pub packets: Vec<PacketRef>,
    pub blocks: Vec<&'a [Statement]>,
}

impl Statement {
    /// Calls `each` on every statement of a block and of the blocks in it, in the order written.
    pub fn visit<'a>(block: &'a [Self], each: &mut dyn FnMut(&'a Self)) {
        for statement in block {
            each(statement);
            statement.action.parts().blocks.into_iter().for_each(|inner| Self::visit(inner, each));
        }
    }
}

impl Purpose {
    /// The type that it needs, whatever the variables are.
    pub fn wants(self) -> Type {
        match self {
            Self::Number | Self::Count => Type::Number,
            Self::Condition => Type::Condition,
            Self::Cards | Self::Rearrangement => Type::numbers(),
            Self::Value(_) | Self::Entries(_) | Self::Reported | Self::Said => Type::Unknown,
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
    pub fn parts(&self) -> Parts<'static> {
        match *self {
            Self::Lay { packet, cards: other }
            | Self::Cut { packet, at: other }
            | Self::Rearrange { packet, by: other } => Parts::of(&[Some(other)], &[packet]),
            Self::Block { amount, from, to, .. } => Parts::of(&[amount.operand()], &[from, to]),
            Self::Deal { amount, from, to: Receivers::Piles(piles), .. } => {
                Parts::of(&[amount.operand(), Some(piles)], &[from])
            }
            Self::Deal { amount, from, to: Receivers::Packets(ref to), .. } => {
                Parts::of(&[amount.operand()], &[&[from], &to[..]].concat())
            }
            Self::Turn { packet, amount, .. } => Parts::of(&[amount.operand()], &[packet]),
            Self::Weave { from, into } => Parts::of(&[], &[from, into]),
        }
    }

    pub fn operands(&self) -> Vec<Operand> {
        self.parts().operands
    }
}

impl Action {
    pub fn parts(&self) -> Parts<'_> {
        let reading = |operand: Operand| Parts::of(&[Some(operand)], &[]);
        match *self {
            Self::Make(ref handling) => handling.parts(),
            Self::Choose(Choice { ref ranges, condition, weight }) => {
                let lists = ranges.iter().map(|&(_, list)| list);
                Parts { operands: lists.chain(condition).chain(weight).collect(), ..Parts::default() }
            }
            Self::CutAnywhere(packet)
            | Self::Shuffle(packet)
            | Self::RiffleShuffle(packet)
            | Self::Overhand(packet) => Parts::of(&[], &[packet]),
            Self::Riffle { from, into } => Parts::of(&[], &[from, into]),
            Self::Let { value, .. } => reading(value),
            Self::Repeat { times: operand, ref body }
            | Self::ForEach { entries: operand, ref body, .. }
            | Self::While { condition: operand, ref body } => Parts { blocks: vec![body], ..reading(operand) },
            Self::RepeatFreely(ref body) | Self::Do { ref body, .. } => {
                Parts { blocks: vec![body], ..Parts::default() }
            }
            Self::If { condition, ref then, ref otherwise } => {
                Parts { blocks: vec![then, otherwise], ..reading(condition) }
            }
            Self::Show(operand)
            | Self::Require { condition: operand, .. }
            | Self::Invariant { condition: operand, .. }
            | Self::Given(operand)
            | Self::Tally(Reported { value: operand, .. }) => reading(operand),
            Self::Say(_) => Parts::default(),
            Self::Deduce { ref hidden, ref clues } => Parts {
                operands: [hidden].into_iter().chain(clues).map(|each| each.value).collect(),
                ..Parts::default()
            },
            Self::Find(Find { ref knowing, ref sought, .. }) => {
                let mut parts = match *sought {
                    Sought::Value { options, .. } => reading(options),
                    Sought::Order(packet) => Parts::of(&[], &[packet]),
                    Sought::Route { most, ref moves } => {
                        Parts { blocks: moves.iter().map(Vec::as_slice).collect(), ..reading(most) }
                    }
                };
                parts.operands.extend(knowing.iter().map(|known| known.value));
                parts
            }
        }
    }

    /// The blocks of its parts, to be changed.
    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Statement>> {
        match self {
            Self::Repeat { body, .. }
            | Self::RepeatFreely(body)
            | Self::While { body, .. }
            | Self::ForEach { body, .. }
            | Self::Do { body, .. } => vec![body],
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Find(Find { sought: Sought::Route { moves, .. }, .. }) => moves.iter_mut().collect(),
            Self::Find(Find { sought: Sought::Value { .. } | Sought::Order(_), .. })
            | Self::Make(_)
            | Self::Choose(_)
            | Self::CutAnywhere(_)
            | Self::Shuffle(_)
            | Self::Riffle { .. }
            | Self::RiffleShuffle(_)
            | Self::Overhand(_)
            | Self::Let { .. }
            | Self::Show(_)
            | Self::Require { .. }
            | Self::Invariant { .. }
            | Self::Given(_)
            | Self::Say(_)
            | Self::Deduce { .. }
            | Self::Tally(_) => Vec::new(),
        }
    }
}

impl Parts<'_> {
    fn of(operands: &[Option<Operand>], packets: &[PacketRef]) -> Self {
        let piles = packets.iter().map(|packet| packet.operand());
        let operands = operands.iter().copied().chain(piles).flatten().collect();
        Self { operands, packets: packets.to_vec(), ..Self::default() }
    }
}
