//! Which card lies at each place of a packet, after each move that changes it.

use super::cases::{Case, Splitter, has_call};
use super::formula::balanced;
use crate::kernel::{Symbol, Term};
use crate::language::source::Span;
use crate::sizes::translation::Passage;
use crate::sizes::translation::terms::{between, int};
use crate::sweep::Budget;

/// The most moves that are told, and cases of one packet.
const MAX_MOVES: usize = 16;
const MAX_CASES: usize = 6;

pub struct Layout {
    pub span: Span,
    pub packet: usize,
    pub place: Symbol,
    /// For each case: its conditions, the packet's length, and the card at that place.
    pub cases: Vec<(Vec<Term>, [Term; 2])>,
}

/// It ends before the first packet that has too many cases.
pub fn of(passage: &Passage, budget: Budget) -> Option<Vec<Layout>> {
    let mut splitter = Splitter::new(&passage.known, budget);
    let place = splitter.letter(["i", "j", "t"]);
    let mut layouts = Vec::new();
    for (number, snapshot) in passage.snapshots.iter().enumerate().take(MAX_MOVES) {
        for (packet, cards) in snapshot.packets.iter().enumerate() {
            let earlier = passage.snapshots[..number].last().and_then(|earlier| earlier.packets.get(packet));
            if cards.is_empty() || earlier == Some(cards) {
                continue;
            }
            let supposed = [&snapshot.guards[..], &[between(&int(1), &place.term(), &cards.length)]].concat();
            let outer = splitter.known.len();
            supposed.into_iter().for_each(|fact| splitter.suppose(fact));
            let cases = splitter.split(&Case::default(), &|splitter, case| {
                Ok([splitter.reduce(case, &cards.length)?, splitter.reduce(case, &cards.at(&place.term()))?])
            })?;
            let mut told = |case: &Case| Vec::from_iter(splitter.fewest(case).iter().map(balanced));
            let cases = Vec::from_iter(cases.into_iter().map(|(case, found)| (told(&case), found)));
            let mut terms = cases.iter().flat_map(|(conditions, found)| conditions.iter().chain(found));
            if cases.len() > MAX_CASES || terms.any(has_call) {
                return Some(layouts);
            }
            splitter.known.truncate(outer);
            layouts.push(Layout { span: snapshot.span, packet, place: place.clone(), cases });
        }
    }
    Some(layouts)
}
