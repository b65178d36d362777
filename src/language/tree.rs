//! Expressions and clauses, as a tree. `parser` has the grammar.

pub use super::arithmetic::Operator;

use super::builtins::{Builtin, Role};
use super::packets::Side;
use super::source::Span;
use super::value::Value;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A name, a call by name, or a quotation, as the parser read it. `names` replaces every one.
    Unresolved(Unresolved),
    Constant(Value),
    /// A variable is its slot: the count of variables that came into scope before it.
    Variable(usize),
    /// A theorem's sequence, by its slot, and an index. Evaluation reads a list in that slot from 0, with 0 outside it.
    Entry(usize, Box<Expr>),
    /// Operators that bind equally, applied from left to right. Long sums are flat, so they do not count as nesting.
    /// `-x` is `0 - x`.
    Run(Box<Expr>, Vec<Operation>),
    Builtin(&'static Builtin, Vec<Expr>),
    /// A definition's number in the file, and its arguments.
    Call(usize, Vec<Expr>),
    /// `d | n` is the chain `n ≡ 0 (mod d)`.
    Chain(Box<Expr>, Vec<Link>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    Fold(Box<Fold>),
    List(Vec<Part>),
    /// A list and a position in it.
    Index(Box<[Expr; 2]>),
    Slice(Box<Expr>, Box<Interval>),
    Member(Box<Expr>, Box<Domain>),
    Orbit(Box<Orbit>),
    Packet(PacketName, Side),
}

#[derive(Clone, Debug)]
pub enum Unresolved {
    Name(Arc<str>),
    Call(Box<(Name, Vec<Expr>)>),
    Quotation(Box<str>),
}

/// A name where it is written.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Operation {
    pub operator: Operator,
    /// Where the sign stands.
    pub span: Span,
    pub operand: Expr,
}

/// One relation of a chain, between the expression before it and `right`.
#[derive(Clone, Debug)]
pub struct Link {
    pub relation: Relation,
    /// Where the sign stands.
    pub span: Span,
    pub right: Expr,
    /// Links that are written with one modulus share it.
    pub modulus: Option<Arc<Expr>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folding {
    Sum,
    Product,
    Min,
    Max,
    Count,
    All,
    Exists,
    /// Gives the first variable of the first case in which the term holds.
    First,
    List,
}

/// A term taken over the cases of some clauses, as in `sum(i in 1..n, i^2)` and `[i^2 for i in 1..n]`.
#[derive(Clone, Debug)]
pub struct Fold {
    pub folding: Folding,
    /// The first is a `for`.
    pub clauses: Vec<Clause>,
    pub term: Expr,
}

/// `orbit(x = start, next)`. In `next`, x has the next slot.
#[derive(Clone, Debug)]
pub struct Orbit {
    pub name: Name,
    pub start: Expr,
    pub next: Expr,
}

/// What stands between the commas of a list.
#[derive(Clone, Debug)]
pub enum Part {
    One(Expr),
    Range(Box<Interval>),
}

#[derive(Clone, Debug)]
pub struct Interval {
    pub first: Expr,
    pub last: Expr,
    pub step: Option<Expr>,
}

/// What a variable runs through.
#[derive(Clone, Debug)]
pub enum Domain {
    Range(Box<Interval>),
    /// The entries of a list or, on a `for` line, one number.
    Entries(Expr),
    /// `7, 10, 12..16`, in the order written. Overlaps count once.
    Set(Vec<Domain>),
    /// The entries of `scrambles(xs)` and of `subsets(xs, k)`, made one at a time.
    Scrambles(Expr),
    Subsets(Box<[Expr; 2]>),
}

/// `For` and `Let` each give the next slot to their variable.
#[derive(Clone, Debug)]
pub enum Clause {
    For(Name, Domain),
    Where(Expr),
    Let(Name, Expr),
}

#[derive(Clone, Debug)]
pub enum PacketName {
    Named(usize),
    Pile(Box<Expr>),
}

impl Kind {
    /// A call, with base 10 if it leaves out its base.
    pub fn builtin(builtin: &'static Builtin, mut arguments: Vec<Expr>, span: Span) -> Self {
        if builtin.lacks_base(arguments.len()) {
            arguments.push(Expr::constant(10i64, span));
        }
        Self::Builtin(builtin, arguments)
    }
}

impl Expr {
    pub fn constant(value: impl Into<Value>, span: Span) -> Self {
        Self { kind: Kind::Constant(value.into()), span }
    }

    /// The expressions directly inside this one.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Unresolved(Unresolved::Call(call)) => call.1.iter().collect(),
            Kind::Unresolved(_) | Kind::Constant(_) | Kind::Variable(_) | Kind::Packet(PacketName::Named(_), _) => {
                Vec::new()
            }
            Kind::Entry(_, inner) | Kind::Not(inner) | Kind::Packet(PacketName::Pile(inner), _) => vec![inner],
            Kind::Run(first, rest) => [&**first].into_iter().chain(rest.iter().map(|next| &next.operand)).collect(),
            Kind::Builtin(_, parts) | Kind::Call(_, parts) | Kind::All(parts) | Kind::Any(parts) => {
                parts.iter().collect()
            }
            Kind::Chain(first, links) => {
                let later = links.iter().flat_map(|link| [&link.right].into_iter().chain(link.modulus.as_deref()));
                [&**first].into_iter().chain(later).collect()
            }
            Kind::If(parts) => parts.iter().collect(),
            Kind::Index(parts) => parts.iter().collect(),
            Kind::Fold(fold) => fold.clauses.iter().flat_map(Clause::parts).chain([&fold.term]).collect(),
            Kind::List(parts) => parts.iter().flat_map(Part::parts).collect(),
            Kind::Slice(list, range) => [vec![&**list], range.parts()].concat(),
            Kind::Member(entry, domain) => [vec![&**entry], domain.parts()].concat(),
            Kind::Orbit(orbit) => vec![&orbit.start, &orbit.next],
        }
    }

    /// The same, to be changed. Links that shared a modulus get one each.
    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            Kind::Unresolved(Unresolved::Call(call)) => call.1.iter_mut().collect(),
            Kind::Unresolved(_) | Kind::Constant(_) | Kind::Variable(_) | Kind::Packet(PacketName::Named(_), _) => {
                Vec::new()
            }
            Kind::Entry(_, inner) | Kind::Not(inner) | Kind::Packet(PacketName::Pile(inner), _) => vec![inner],
            Kind::Run(first, rest) => {
                [&mut **first].into_iter().chain(rest.iter_mut().map(|next| &mut next.operand)).collect()
            }
            Kind::Builtin(_, parts) | Kind::Call(_, parts) | Kind::All(parts) | Kind::Any(parts) => {
                parts.iter_mut().collect()
            }
            Kind::Chain(first, links) => {
                let later = links
                    .iter_mut()
                    .flat_map(|link| [&mut link.right].into_iter().chain(link.modulus.as_mut().map(Arc::make_mut)));
                [&mut **first].into_iter().chain(later).collect()
            }
            Kind::If(parts) => parts.iter_mut().collect(),
            Kind::Index(parts) => parts.iter_mut().collect(),
            Kind::Fold(fold) => fold.clauses.iter_mut().flat_map(Clause::parts_mut).chain([&mut fold.term]).collect(),
            Kind::List(parts) => parts.iter_mut().flat_map(Part::parts_mut).collect(),
            Kind::Slice(list, range) => [&mut **list].into_iter().chain(range.parts_mut()).collect(),
            Kind::Member(entry, domain) => [&mut **entry].into_iter().chain(domain.parts_mut()).collect(),
            Kind::Orbit(orbit) => vec![&mut orbit.start, &mut orbit.next],
        }
    }

    /// Calls `each` on this expression and on all inside it, outermost first. It does not enter definitions.
    pub fn visit<'a>(&'a self, each: &mut impl FnMut(&'a Self)) {
        each(self);
        self.parts().into_iter().for_each(|part| part.visit(each));
    }
}

impl Interval {
    /// Whether it was written with no end, as `1..`.
    pub fn is_open(&self) -> bool {
        matches!(self.last.kind, Kind::Builtin(builtin, _) if builtin.role == Role::Endless)
    }

    pub fn span(&self) -> Span {
        self.first.span.to(self.step.as_ref().unwrap_or(&self.last).span)
    }

    pub fn parts(&self) -> Vec<&Expr> {
        [&self.first, &self.last].into_iter().chain(&self.step).collect()
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        [&mut self.first, &mut self.last].into_iter().chain(&mut self.step).collect()
    }
}

impl Part {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::One(entry) => vec![entry],
            Self::Range(range) => range.parts(),
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::One(entry) => vec![entry],
            Self::Range(range) => range.parts_mut(),
        }
    }
}

impl Domain {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Range(range) => range.parts(),
            Self::Entries(list) | Self::Scrambles(list) => vec![list],
            Self::Set(domains) => domains.iter().flat_map(Self::parts).collect(),
            Self::Subsets(parts) => parts.iter().collect(),
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Range(range) => range.parts_mut(),
            Self::Entries(list) | Self::Scrambles(list) => vec![list],
            Self::Set(domains) => domains.iter_mut().flat_map(Self::parts_mut).collect(),
            Self::Subsets(parts) => parts.iter_mut().collect(),
        }
    }

    pub fn span(&self) -> Span {
        self.parts().into_iter().map(|part| part.span).reduce(Span::to).unwrap_or_default()
    }
}

impl Clause {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::For(_, domain) => domain.parts(),
            Self::Where(expr) | Self::Let(_, expr) => vec![expr],
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::For(_, domain) => domain.parts_mut(),
            Self::Where(expr) | Self::Let(_, expr) => vec![expr],
        }
    }

    /// The variable that it brings into scope.
    pub fn variable(&self) -> Option<&Name> {
        match self {
            Self::For(name, _) | Self::Let(name, _) => Some(name),
            Self::Where(_) => None,
        }
    }
}

impl Operation {
    /// Operations that start `* b * c % m`, as the multiplications, the remainder and the rest.
    pub fn split_at_remainder(run: &[Self]) -> Option<(&[Self], &Self, &[Self])> {
        let (factors, later) = run.split_at(run.iter().position(|next| next.operator != Operator::Multiply)?);
        (later[0].operator == Operator::Remainder).then(|| (factors, &later[0], &later[1..]))
    }
}
