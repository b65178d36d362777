//! What a claim file says, as a tree. `parser` has the grammar.

use super::builtin::Builtin;
use super::source::Place;
use num_bigint::BigInt;
use std::{ops::RangeInclusive, sync::Arc};

/// The deepest that brackets, operators and definitions may nest.
pub const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub place: Place,
}

/// A number or a condition. A variable is its slot: the count of variables that came into scope before it.
#[derive(Clone, Debug)]
pub enum Kind {
    /// The value, and the same as a machine word if it fits.
    Number(BigInt, Option<i64>),
    Variable(usize),
    /// A sequence's slot, and an index.
    Entry(usize, Box<Expr>),
    /// Operators applied from left to right. Long sums are flat, so they do not count as nesting.
    Run(Box<Expr>, Vec<(Operator, Place, Expr)>),
    Builtin(Builtin, Vec<Expr>),
    /// A definition's number in the file, and its arguments.
    Call(usize, Vec<Expr>),
    /// The lowest index, the highest, and the summand, in which the index has the next slot.
    Sum(Box<[Expr; 3]>),
    Chain(Box<Expr>, Vec<Link>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

/// One relation of a chain, between the expression before it and `right`.
#[derive(Clone, Debug)]
pub struct Link {
    pub relation: Relation,
    pub place: Place,
    pub right: Expr,
    pub modulus: Option<Arc<Expr>>,
}

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub parameters: usize,
    /// The body, or in a recursion the value at 0.
    pub body: Expr,
    /// The value at k + 1. Slot 0 holds k, and the slot after the parameters holds the value at k.
    pub step: Option<Expr>,
    pub is_condition: bool,
    pub depth: usize,
}

pub struct Claim {
    pub ranges: Vec<Range>,
    /// The `where` after the last range.
    pub filter: Option<Expr>,
    pub shown: Expr,
}

pub struct Range {
    /// The `where` just before this range. It is tested before this variable has a slot.
    pub guard: Option<Expr>,
    pub name: String,
    pub low: Expr,
    pub high: Expr,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub is_natural: bool,
    pub is_sequence: bool,
}

/// `using NAME(ARGUMENTS)`.
pub struct Use {
    /// The earlier theorem's number among the file's items.
    pub item: usize,
    pub place: Place,
    pub arguments: Vec<Expr>,
}

#[derive(Default)]
pub struct Theorem {
    pub variables: Vec<Variable>,
    pub given: Vec<Expr>,
    pub induction: Option<(usize, Place)>,
    pub uses: Vec<Use>,
    pub shown: Vec<Expr>,
}

pub enum Body {
    Claim(Box<Claim>),
    Theorem(Theorem),
}

pub struct Item {
    pub id: String,
    pub place: Place,
    pub lines: RangeInclusive<usize>,
    pub body: Body,
}

#[derive(Default)]
pub struct File {
    pub definitions: Vec<Definition>,
    pub items: Vec<Item>,
}

impl Expr {
    pub fn number(value: BigInt, place: Place) -> Self {
        let word = i64::try_from(&value).ok();
        Self { kind: Kind::Number(value, word), place }
    }

    pub fn is_condition(&self, definitions: &[Definition]) -> bool {
        match self.kind {
            Kind::Chain(..) | Kind::Not(_) | Kind::All(_) | Kind::Any(_) | Kind::Builtin(Builtin::IsPrime, _) => true,
            Kind::Call(definition, _) => definitions[definition].is_condition,
            _ => false,
        }
    }
}
