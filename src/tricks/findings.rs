//! What the search or the sampler finds for one trick, or for one case of its `for` line.

use super::spectator::Rehearsed;
use crate::language::crib::{Crib, Sighting};
use crate::language::likelihood::Likelihood;
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use num_bigint::BigUint;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub struct Findings {
    pub success: Likelihood,
    /// How many performances there are, if all work and the number is known.
    pub ways: Option<BigUint>,
    /// Ascending.
    pub tally: Vec<(Value, Likelihood)>,
    /// If nothing went wrong, the clues that the first `deduce` met and then what they give away. Ascending.
    pub crib: Vec<Vec<Value>>,
    /// The states that the search kept apart.
    pub states: u64,
    /// A `given` left out every performance.
    pub is_vacuous: bool,
    pub violation: Option<Violation>,
}

/// What went wrong, with the performances that should show it.
pub enum Violation<P = Rehearsed> {
    Failure(P),
    /// Something in it has no value.
    Diagnostic(P),
    /// Two performances meet a `deduce` with the same clues, and with these two values of what is hidden.
    Ambiguous {
        deduce: Span,
        clues: Vec<Value>,
        cases: [(Value, P); 2],
    },
}

impl<P> Violation<P> {
    pub fn map(self, mut rehearse: impl FnMut(P) -> Rehearsed) -> Violation {
        match self {
            Self::Failure(performance) => Violation::Failure(rehearse(performance)),
            Self::Diagnostic(performance) => Violation::Diagnostic(rehearse(performance)),
            Self::Ambiguous { deduce, clues, cases } => {
                Violation::Ambiguous { deduce, clues, cases: cases.map(|(hidden, case)| (hidden, rehearse(case))) }
            }
        }
    }
}

/// Why there are no findings.
#[derive(Debug)]
pub enum Aborted {
    /// The states or the values seen outgrew their memory at this statement.
    Memory(Span),
    Other(Diagnostic),
}

/// A crib sheet for each `deduce` of a trick, by the start of its span. A witness is a performance.
pub struct CribSheets<P> {
    cribs: BTreeMap<usize, Crib<P>>,
    pub bytes: usize,
}

impl<P> Default for CribSheets<P> {
    fn default() -> Self {
        Self { cribs: BTreeMap::new(), bytes: 0 }
    }
}

impl<P: Copy> CribSheets<P> {
    /// Breaks if the same clues have been seen with something else hidden.
    pub fn note(
        &mut self,
        deduce: Span,
        clues: Vec<Value>,
        hidden: Value,
        performance: P,
    ) -> ControlFlow<Violation<P>> {
        match self.cribs.entry(deduce.start()).or_default().add(&clues, &hidden, || performance) {
            Sighting::New => self.bytes += memory_of(clues.iter().chain([&hidden])),
            Sighting::Repeated => {}
            Sighting::Clash(other, &earlier) => {
                let cases = [(other.clone(), earlier), (hidden, performance)];
                return ControlFlow::Break(Violation::Ambiguous { deduce, clues, cases });
            }
        }
        ControlFlow::Continue(())
    }

    /// The crib sheet of one `deduce`.
    pub fn rows(self, deduce: Option<Span>) -> Vec<Vec<Value>> {
        deduce.and_then(|deduce| self.cribs.get(&deduce.start())).into_iter().flat_map(Crib::rows).collect()
    }
}

/// Roughly what one entry of a tally or a crib takes, with these values in it.
pub fn memory_of<'a>(values: impl IntoIterator<Item = &'a Value>) -> usize {
    const MAP_ENTRY: usize = 128;
    const LIST: usize = 80;
    let bytes = |value: &Value| size_of::<Value>() * value.weight() + if value.weight() > 1 { LIST } else { 0 };
    MAP_ENTRY + values.into_iter().map(bytes).sum::<usize>()
}
