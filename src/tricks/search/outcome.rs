//! How one instruction, or a run of them, comes to an end.

use super::questions::Question;
use super::state::Observation;
use crate::language::source::Diagnostic;
use crate::tricks::weight::Weight;

/// How a run ends.
#[derive(Clone)]
pub enum Stop {
    /// At this place, in its normal form.
    Rests(usize),
    Finished,
    Failed,
    /// A `given` was false.
    Excluded,
    /// What was picked is no option, or the guess was wrong, so this is no performance at all.
    NoOption,
    /// A question has more replies than could ever be kept.
    TooLarge,
    /// A card was forgotten too soon.
    ReadsPassed,
    Diagnostic(Box<Diagnostic>),
}

/// Why an instruction was not carried out. The state is then as it was, but for the names of its cards.
pub enum Hold {
    /// It is a choice, or a place where states should merge.
    Choice,
    Question(Question),
    Ends(Stop),
}

/// An observation that counts, with the weight of the performances that made it.
pub struct Sight {
    pub observation: Observation,
    pub weight: Option<Weight>,
}
