//! Takes a trick that opens with `for all` to its outcome.

use super::discharge::Prover;
use super::obligation::{BareLoop, Basis, Need, Obligation};
use super::rounds::Rounds;
use super::translation::{Translation, terms, translate};
use super::trial::{Reach, Trial};
use crate::kernel::{Symbol, Term};
use crate::language::items::{Definition, Trick};
use crate::language::source::{Cause, Diagnostic, Span};
use crate::language::value::Value;
use crate::prover::{Effort, ProvedObligations};
use crate::sweep::Budget;
use crate::tricks::prepared::Prepared;
use num_bigint::BigInt;
use std::mem;

pub enum Outcome {
    Proved(Box<Proof>),
    /// It fails at these values of its variables.
    Refuted(Vec<Value>),
    Rejected(Rejection),
    /// No values were found that meet its hypotheses, or no performance can pass its other `given` lines.
    Vacuous,
}

/// Why a trick was not proved.
#[derive(Clone, Debug)]
pub enum Rejection {
    /// The script uses something that cannot be translated.
    Untranslatable(Diagnostic),
    /// At these values, something in it has no value.
    Undefined(Vec<Value>, Diagnostic),
    Unjustified {
        span: Span,
        need: Need,
        bare_loop: Option<BareLoop>,
        /// Whether all that is known there of some loop is its invariant.
        has_invariant: bool,
        /// The values at which the search for a proof came to a stop, if they are too large to try.
        suspect: Option<Vec<Value>>,
    },
}

/// Each obligation of a translation has its proof.
pub struct Proof {
    pub translation: Translation,
    /// Small values of the variables at which the trick was performed.
    pub example: Option<Vec<Value>>,
}

impl Proof {
    /// The proof for another checker.
    pub fn exported(&self, id: &str, line: &dyn Fn(Span) -> usize) -> ProvedObligations {
        let fact = |own: &Obligation| {
            let place =
                if own.need == Need::Simplification { String::new() } else { format!("Line {}: ", line(own.span)) };
            (place + own.need.words(), own.proof.clone().expect("each obligation of a proof is proved"))
        };
        let Translation { functions, obligations, .. } = &self.translation;
        ProvedObligations {
            id: id.to_owned(),
            functions: functions.clone(),
            facts: obligations.iter().map(fact).collect(),
        }
    }
}

/// Tries small sizes, then a proof, and if there is none, more sizes. The error is that the time ran out.
pub fn check(prepared: &Prepared) -> Result<Outcome, Diagnostic> {
    let trick = prepared.trick;
    let mut trial = Trial::new(prepared);
    if let Some(failing) = trial.small_sizes(Reach::FIRST) {
        return Ok(Outcome::Refuted(failing));
    }
    let mut prover = Prover::new(Budget::starting_now(prepared.allowed));
    let mut rejection = match prove(trick, prepared.definitions, None, &mut prover, Effort::LONG) {
        Ok(translation) if trial.example.is_none() && is_vacuous(&translation, &mut prover) => {
            return Ok(Outcome::Vacuous);
        }
        Ok(translation) => return Ok(Outcome::Proved(Proof { translation, example: trial.example }.into())),
        Err(rejection) => rejection,
    };
    let is_out_of_time = prover.budget.check().is_err();
    if let Some(failing) = trial.small_sizes(Reach::SECOND) {
        return Ok(Outcome::Refuted(failing));
    }
    let undefined = trial.undefined.take();
    if let Rejection::Unjustified { suspect, .. } = &mut rejection
        && let Some(values) = suspect.take()
    {
        match trial.works_at(&values, Reach::SECOND) {
            Some(false) => return Ok(Outcome::Refuted(values)),
            Some(true) => {}
            None => *suspect = Some(values),
        }
    }
    match (undefined, rejection) {
        (_, Rejection::Untranslatable(error)) if error.cause == Cause::OutOfTime => Err(error),
        (Some((values, error)), Rejection::Unjustified { .. }) => {
            Ok(Outcome::Rejected(Rejection::Undefined(values, error)))
        }
        (_, Rejection::Unjustified { span, .. }) if is_out_of_time => Err(span.out_of_time()),
        (_, rejection) => Ok(Outcome::Rejected(rejection)),
    }
}

/// Translates a trick and proves every obligation, in the order of its lines.
pub fn prove(
    trick: &Trick,
    definitions: &[Definition],
    rule: Option<&Term>,
    prover: &mut Prover,
    effort: Effort,
) -> Result<Translation, Rejection> {
    let mut translation = translate(trick, definitions, rule, prover).map_err(Rejection::Untranslatable)?;
    let mut obligations = mem::take(&mut translation.obligations);
    let mut rounds = None;
    for obligation in obligations.iter_mut().filter(|obligation| obligation.proof.is_none()) {
        let (known, goals) = (&obligation.known, || obligation.restated.iter().chain([&obligation.goal]));
        let mut proof = prover.quickly(known, &obligation.goal);
        proof = proof.or_else(|| {
            let rounds = rounds.get_or_insert_with(|| Rounds::new(&translation, prover.budget));
            goals().find_map(|goal| rounds.prove(known, goal, prover, effort))
        });
        proof = proof.or_else(|| goals().find_map(|goal| prover.thoroughly(known, goal, Effort::LIGHT)));
        obligation.proof = proof.or_else(|| goals().find_map(|goal| prover.thoroughly(known, goal, effort)));
        if obligation.proof.is_none() {
            let value = |point: &[(Symbol, BigInt)], variable: &Symbol| {
                point.iter().find(|(own, _)| own == variable).map(|(_, value)| Value::from(value.clone()))
            };
            let point = prover.solver.sticking_point();
            return Err(Rejection::Unjustified {
                span: obligation.span,
                need: obligation.need,
                bare_loop: obligation.bare_loop.clone(),
                has_invariant: obligation.known.iter().any(|known| known.basis == Basis::Invariant),
                suspect: point
                    .and_then(|point| translation.variables.iter().map(|variable| value(&point, variable)).collect()),
            });
        }
    }
    translation.obligations = obligations;
    Ok(translation)
}

/// For a trick that has not been seen to work at any size.
fn is_vacuous(translation: &Translation, prover: &mut Prover) -> bool {
    !prover.solver.can_meet(&translation.hypotheses)
        || prover.thoroughly(&translation.known, &terms::truth(false), Effort::FAIR).is_some()
}
