//! Why a theorem was not proved.

use crate::kernel::{MAX_WORK, Refusal};
use crate::language::source::{Fault, Span};
use crate::words::commas;

pub enum Obstacle {
    /// The theorem is rejected.
    Unproved(Fault),
    /// The file is bad input, or the time ran out.
    Bad(Fault),
}

pub fn unjustified(span: Span, why: &str) -> Obstacle {
    Obstacle::Unproved(span.fault(format!("not justified: {why}")))
}

pub fn refused(span: Span) -> impl Fn(Refusal) -> Obstacle {
    move |refusal| match refusal {
        Refusal::TooLarge => Obstacle::Bad(span.fault(format!(
            "multiplying this out passes the kernel's limit of {} products of terms",
            commas(MAX_WORK)
        ))),
        Refusal::Mismatch => unjustified(span, "the kernel refused this step"),
    }
}
