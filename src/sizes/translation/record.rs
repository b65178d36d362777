//! What the translation notes on its way, for the working of a proof. No obligation depends on it.

use super::list::List;
use crate::kernel::Term;
use crate::language::source::Span;
use crate::sizes::obligation::Known;

/// The packets after a move.
#[derive(Clone)]
pub struct Snapshot {
    pub span: Span,
    /// The conditions of the `if` statements that it stands in.
    pub guards: Vec<Term>,
    pub packets: Vec<List>,
    /// The turn of the outermost loop, if that is written out.
    pub round: Option<i64>,
    /// How many things are known by then.
    pub known: usize,
}

/// The whole script, or one turn of a loop that is not written out.
#[derive(Default)]
pub struct Passage {
    pub turn_of: Option<Span>,
    pub invariants: Vec<Span>,
    pub snapshots: Vec<Snapshot>,
    /// The cards that it looks for, each with its words for the card.
    pub sought: Vec<(Term, Span)>,
    /// All that is known at its end.
    pub known: Vec<Known>,
}

/// What an unknown stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The script has a name for it.
    Named,
    ChosenPlace,
    CutSize,
    Turn,
    Found,
    /// A value, or a packet's length, cards or faces, at the head of a loop.
    AtHead,
    /// For each place after a shuffle, where its card was.
    Source,
    /// For each place before a shuffle or riffle, where its card goes.
    Target,
    /// For each place of a riffled packet, how many cards down to there came from the first packet.
    Taken,
}

impl Passage {
    pub fn note_packets(&mut self, snapshot: Snapshot) {
        if self.snapshots.last().is_none_or(|last| last.packets != snapshot.packets || last.guards != snapshot.guards) {
            self.snapshots.push(snapshot);
        }
    }

    pub fn note_sought(&mut self, card: &Term, span: Span) {
        if self.sought.iter().all(|(known, _)| known != card) {
            self.sought.push((card.clone(), span));
        }
    }
}
