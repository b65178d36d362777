//! What must be proved of a trick.

use crate::kernel::{Fact, Symbol, Term};
use crate::language::source::Span;

/// Why something must be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Effect,
    /// A move has the cards that it takes.
    Cards,
    /// A choice has an option.
    Option,
    /// An expression has a value. The words say what that takes.
    Value(&'static str),
    InvariantAtStart,
    InvariantAfterTurn,
    /// A `while` loop comes to an end.
    Ending,
    /// The translation has relied on it.
    Simplification,
}

/// Where a piece of knowledge comes from.
#[derive(Clone, PartialEq)]
pub enum Basis {
    /// A hypothesis, a choice's range or a condition on the way here.
    Path,
    Effect,
    Invariant,
    /// It says what this unknown shuffle or riffle can be.
    Meaning(Symbol),
}

#[derive(Clone)]
pub struct Known {
    pub term: Term,
    pub basis: Basis,
}

/// A loop that changes something, and has no fixed length and no invariant.
#[derive(Clone, Debug)]
pub struct BareLoop {
    pub span: Span,
    /// Those that it changes.
    pub packets: Vec<usize>,
}

pub struct Obligation {
    pub span: Span,
    pub need: Need,
    pub known: Vec<Known>,
    pub goal: Term,
    /// The same in other terms, of which a proof will do as well.
    pub restated: Option<Term>,
    /// The last such loop before it or around it.
    pub bare_loop: Option<BareLoop>,
    pub proof: Option<Fact>,
}

impl Need {
    /// Whether the script itself says it. It is then an obligation even if it is plainly true.
    pub fn is_stated(self) -> bool {
        matches!(self, Self::Effect | Self::InvariantAtStart | Self::InvariantAfterTurn)
    }

    /// What the obligation says, as a clause.
    pub fn words(self) -> &'static str {
        match self {
            Self::Effect => "the effect holds",
            Self::Cards => "the move has the cards that it needs",
            Self::Option => "the choice has an option",
            Self::Value(words) => words,
            Self::InvariantAtStart => "the invariant holds at the start of the loop",
            Self::InvariantAfterTurn => "each turn of the loop keeps the invariant",
            Self::Ending => "the loop comes to an end",
            Self::Simplification => "a fact that the translation has used",
        }
    }
}
