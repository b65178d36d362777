//! What a claim file holds: definitions, claims, tables, tricks and theorems.

use super::memo::Memos;
use super::script::{Operand, PacketRef, Purpose, Statement};
use super::source::{Diagnostic, Span};
use super::tree::{Clause, Expr, Name};
use super::value::Value;
use std::sync::{Arc, OnceLock};

/// One line that starts with `def`. A recursion has several.
#[derive(Clone, Debug)]
pub struct Equation {
    pub name: Name,
    /// Names or, in a recursion, something like `0` or `k + 1`.
    pub parameters: Vec<Expr>,
    pub body: Expr,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    /// In a recursion, as its last line names them.
    pub parameters: Vec<String>,
    /// All of its lines.
    pub span: Span,
    pub body: Body,
    /// The levels of its tree, with those of the definitions that it calls.
    pub height: usize,
    /// The value of a definition with no parameters, once it has been worked out.
    pub constant: OnceLock<Value>,
    /// The values of recursions, which all of a file's definitions share.
    pub memos: Arc<Memos>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Plain(Expr),
    /// One that looks back a fixed number of steps, and so is known to end. Theorems take only this kind.
    Recursion(Recursion),
    /// Any other recursion. The first line that fits the arguments gives the value. A line may call any definition, so a
    /// walk of the tree that enters one must know where it has been.
    General(Vec<Line>),
}

/// A line of a general recursion. Each parameter has a slot, even one that is a number.
#[derive(Clone, Debug)]
pub struct Line {
    pub patterns: Vec<Pattern>,
    pub value: Expr,
}

/// What a line asks of an argument, from the most particular to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Equal(i64),
    /// `times*k + plus` for a k from 0 up, which goes in the slot.
    Linear {
        times: i64,
        plus: i64,
    },
    Any,
}

impl Body {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Plain(value) => vec![value],
            Self::Recursion(recursion) => recursion.starts.iter().chain([&recursion.step]).collect(),
            Self::General(lines) => lines.iter().map(|line| &line.value).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Recursion {
    pub first: i64,
    /// The values at `first`, `first + 1` and so on. Slot 0 is not used in them.
    pub starts: Vec<Expr>,
    pub shift: i64,
    /// Each later value, as the one at k + `shift`. Slot 0 holds k, and the slots after the parameters hold the values
    /// just before it, oldest first, as many as there are starts.
    pub step: Expr,
}

/// A value in a row, and its heading.
#[derive(Clone, Debug)]
pub struct Column {
    pub heading: String,
    pub value: Expr,
}

/// `deduce hidden from clues`.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub hidden: Column,
    pub clues: Vec<Column>,
}

#[derive(Debug)]
pub struct Claim {
    pub clauses: Vec<Clause>,
    pub shown: Vec<Expr>,
    pub deduction: Option<Deduction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowRule {
    List,
    Tally,
    Records,
}

#[derive(Debug)]
pub struct Tabulation {
    pub clauses: Vec<Clause>,
    pub rule: RowRule,
    pub columns: Vec<Column>,
}

/// A trick. `script` has its statements.
#[derive(Clone, Debug, Default)]
pub struct Trick {
    /// Its `for` line.
    pub clauses: Vec<Clause>,
    /// Or else the variables of its `for all`, and the `given` lines that follow it.
    pub for_all: Vec<Declared>,
    pub hypotheses: Vec<Statement>,
    /// By slot: those of its opening line, a spare one that has no name, and then those of its statements and routines.
    pub variables: Vec<Name>,
    /// Its own, and those of its routines.
    pub packets: Vec<Name>,
    /// What each `find` looks for.
    pub unknowns: Vec<Name>,
    pub operands: Vec<(Expr, Purpose)>,
    pub statements: Vec<Statement>,
    /// Its own names first, and then those of each use of a routine.
    pub namespaces: Vec<Namespace>,
}

/// The names that some of a trick's operands can reach.
#[derive(Clone, Debug, Default)]
pub struct Namespace {
    pub variables: Vec<(Name, usize)>,
    pub packets: Vec<(Name, PacketRef)>,
    pub operands: Vec<Operand>,
    /// For a move of the prelude, the user's statement that makes it.
    pub built_in_at: Option<Span>,
}

/// A variable of a theorem.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Name,
    pub is_natural: bool,
    pub is_sequence: bool,
}

/// `using NAME(ARGUMENTS)`.
#[derive(Debug)]
pub struct Use {
    pub name: Name,
    /// The earlier theorem's number among the file's items, which `names` finds.
    pub item: usize,
    /// Whether the arguments were left out. `names` then supplies the variables of the same names.
    pub is_bare: bool,
    pub arguments: Vec<Expr>,
}

/// A theorem as it is written.
#[derive(Debug, Default)]
pub struct Theorem {
    pub variables: Vec<Declared>,
    /// Each `let`. Their slots follow those of the variables.
    pub lets: Vec<(Name, Expr)>,
    pub given: Vec<Expr>,
    /// The variable of `by induction on`.
    pub induction: Option<Expr>,
    /// Each `by cases on`: a condition, or a remainder.
    pub cases: Vec<Expr>,
    pub uses: Vec<Use>,
    pub shown: Vec<Expr>,
}

#[derive(Debug)]
pub enum Content {
    Claim(Claim),
    Table(Tabulation),
    Trick(Trick),
    Theorem(Theorem),
}

#[derive(Debug)]
pub struct Item {
    pub id: Name,
    /// All of its text.
    pub span: Span,
    pub content: Content,
}

/// What the parser finds at the top level of a file.
pub enum Passage {
    Equation(Equation),
    /// A routine, as a trick of its own. Each `do` has been written out, so this is only checked.
    Routine(Trick),
    Item(Item),
}

#[derive(Default)]
pub struct File {
    /// Those that are written, and then any copies that `lowering` makes.
    pub definitions: Vec<Definition>,
    pub items: Vec<Item>,
    /// Places that may have been meant otherwise than they are read.
    pub warnings: Vec<Diagnostic>,
}

impl Trick {
    /// The slot of the spare variable.
    pub fn spare(&self) -> usize {
        self.clauses.iter().filter_map(Clause::variable).count() + self.for_all.len()
    }

    /// Every statement, with those inside blocks, in the order written.
    pub fn each_statement(&self) -> impl Iterator<Item = &Statement> {
        let mut all = Vec::new();
        Statement::visit(&self.statements, &mut |statement| all.push(statement));
        all.into_iter()
    }
}

impl Content {
    /// The `for`, `where` and `let` clauses that it is swept over.
    pub fn clauses(&self) -> &[Clause] {
        match self {
            Self::Claim(Claim { clauses, .. })
            | Self::Table(Tabulation { clauses, .. })
            | Self::Trick(Trick { clauses, .. }) => clauses,
            Self::Theorem(_) => &[],
        }
    }
}
