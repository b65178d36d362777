//! Turns a trick's script into obligations for the prover, by symbolic execution. **This is trusted code**: the kernel and
//! Coq check that each obligation is true, but only tests check that the obligations say what the script does.
//!
//! | File | Holds |
//! |---|---|
//! | `terms.rs` | Terms, with constants worked out |
//! | `list.rs` | A packet as a length and functions between places and cards |
//! | `context.rs` | What is known at a line, and what must be proved there |
//! | `expressions.rs`, `folds.rs`, `functions.rs` | The value of an expression, and what it needs to have one |
//! | `moves.rs` | What each move does and needs |
//! | `statements.rs`, `loops.rs` | Choices, conditions, effects and loops |
//! | `record.rs` | Notes for the working of a proof, which no obligation depends on |
//!
//! Where it simplifies, as in taking `max(0, n)` for n, it first has the kernel prove that it may.

mod context;
mod expressions;
mod folds;
mod functions;
pub mod list;
mod loops;
mod moves;
mod record;
mod statements;
pub mod terms;

use super::discharge::Prover;
use super::obligation::{BareLoop, Known, Obligation};
use crate::kernel::{Function, Symbol, Term};
use crate::language::items::{Definition, Trick};
use crate::language::source::{Diagnostic, Span};
use list::List;
pub use record::{Origin, Passage, Snapshot};
use std::collections::{HashMap, HashSet};

/// The error says what cannot be translated.
type Translated<T> = Result<T, Diagnostic>;

#[derive(Clone, PartialEq)]
enum Symbolic {
    /// A number or a condition.
    Term(Term),
    List(List),
}

/// The value of each variable, by its slot. None if it may have been given none.
type Scope = [Option<Symbolic>];

#[derive(Clone)]
struct State {
    variables: Vec<Option<Symbolic>>,
    /// The named packets, and then the piles from `pile(0)`. Piles past the end are empty.
    packets: Vec<List>,
}

#[derive(Default)]
pub struct Translation {
    pub variables: Vec<Symbol>,
    pub hypotheses: Vec<Term>,
    pub obligations: Vec<Obligation>,
    /// All that is known after the last line.
    pub known: Vec<Known>,
    /// The definitions that the obligations use, each after those that it calls.
    pub functions: Vec<Function>,
    pub script: Passage,
    /// A turn of each loop that is not written out.
    pub turns: Vec<Passage>,
    /// What each unknown stands for, and the statement that brings it in.
    pub origins: HashMap<Symbol, (Origin, Span)>,
    packet_names: Vec<String>,
}

impl Translation {
    /// `deck` or `pile 2`.
    pub fn packet_name(&self, packet: usize) -> String {
        let named = &self.packet_names;
        named.get(packet).cloned().unwrap_or_else(|| format!("pile {}", packet - named.len()))
    }
}

struct Translator<'a> {
    trick: &'a Trick,
    definitions: &'a [Definition],
    prover: &'a mut Prover,
    state: State,
    made: Translation,
    /// The statement that is being translated.
    statement: Span,
    names: HashSet<String>,
    /// The lengths that packets have had, where they were free of cases.
    plain_lengths: Vec<Term>,
    /// How many runs have been numbered, statements executed, packets laid or discarded, and moves made that turn cards.
    runs: usize,
    steps: usize,
    lays: usize,
    turnings: usize,
    /// How many variables of sums and the like, and how many loops, enclose what is being translated.
    binders: usize,
    loops: usize,
    round: Option<i64>,
    /// The conditions of the `if` statements around it, and the definitions that it stands in.
    guards: Vec<Term>,
    calls: Vec<usize>,
    bare_loop: Option<BareLoop>,
}

/// The obligations of a trick for all values of its `for all` line, or of its `for` line with no fixed upper ends. `rule`
/// is one more hypothesis about them.
pub fn translate(
    trick: &Trick,
    definitions: &[Definition],
    rule: Option<&Term>,
    prover: &mut Prover,
) -> Translated<Translation> {
    let packet_names = trick.packets.iter().map(|name| name.text.to_string()).collect();
    let mut translator = Translator {
        trick,
        definitions,
        prover,
        state: State {
            variables: vec![None; trick.variables.len()],
            packets: vec![List::empty(); trick.packets.len()],
        },
        made: Translation { packet_names, ..Translation::default() },
        statement: Span::default(),
        names: HashSet::new(),
        plain_lengths: vec![terms::int(0)],
        runs: 0,
        steps: 0,
        lays: 0,
        turnings: 0,
        binders: 0,
        loops: 0,
        round: None,
        guards: Vec::new(),
        calls: Vec::new(),
        bare_loop: None,
    };
    translator.opening()?;
    rule.into_iter().for_each(|rule| translator.assume(rule));
    translator.made.hypotheses = translator.made.known.iter().map(|known| known.term.clone()).collect();
    translator.block(&trick.statements)?;
    translator.made.script.known = translator.made.known.clone();
    Ok(translator.made)
}

fn refusal(span: Span, what: &str) -> Diagnostic {
    span.error(format!("a proof for every size cannot use {what}. A `for` line in place of `for all` tries each size"))
}
