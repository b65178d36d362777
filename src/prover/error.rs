//! Why a theorem was not proved.

use crate::kernel::{MAX_WORK, Refusal};
use crate::language::source::{Diagnostic, Span};
use crate::words::commas;

pub enum ProofError {
    /// The theorem is rejected.
    Rejected(Diagnostic),
    /// The file is bad input, or the time ran out.
    Invalid(Diagnostic),
}

pub type ProofResult<T> = Result<T, ProofError>;

pub fn unjustified(span: Span, why: &str) -> ProofError {
    ProofError::Rejected(span.error(format!("not justified: {why}")))
}

pub fn refused(span: Span) -> impl Fn(Refusal) -> ProofError {
    move |refusal| match refusal {
        Refusal::TooLarge => ProofError::Invalid(span.error(format!(
            "multiplying this out passes the kernel's limit of {} products of terms",
            commas(MAX_WORK)
        ))),
        Refusal::Mismatch => unjustified(span, "the kernel refused this step"),
    }
}
