//! Takes a trick that opens with `for all` to the proof for every size.

use super::outcome::Details;
use super::run::{CheckError, Run};
use super::sizes_result::{SizesResult, Status};
use crate::language::assignment::Assignment;
use crate::language::items::Trick;
use crate::language::value::Value;
use crate::prover::Library;
use crate::sizes::{self, Outcome};
use crate::tricks::prepared::Prepared;

impl<'a> Run<'a, '_> {
    pub(super) fn every_size(&mut self, trick: &'a Trick, library: &mut Library) -> Result<Details, CheckError> {
        let prepared = Prepared::new(trick, &self.file.definitions, self.source, self.options.allowed);
        let variables = Vec::from_iter(trick.for_all.iter().map(|declared| declared.name.text.to_string()));
        let case = |values: &[Value]| Assignment::from_iter(variables.iter().cloned().zip(values.iter().cloned()));
        let status = match sizes::check(&prepared)? {
            Outcome::Proved(proof) => {
                library.tricks.push(proof.exported(&self.id.text, &|span| self.source.line(span)));
                let example = proof.example.as_ref().and_then(|values| self.one_case(&prepared, case(values)).ok());
                let working = sizes::working::parts(&prepared, &proof.translation);
                Status::Proved(proof, working, example)
            }
            Outcome::Refuted(values) => Status::Refuted(self.one_case(&prepared, case(&values))?),
            Outcome::Rejected(rejection) => {
                let invariant = sizes::suggest_invariant(&prepared, &self.id.text, &rejection);
                Status::Rejected(rejection, invariant)
            }
            Outcome::Vacuous => Status::Vacuous,
        };
        let hypotheses = trick.hypotheses.iter().flat_map(|given| given.action.parts().operands);
        let hypotheses = hypotheses.map(|condition| trick.operands[condition.0].0.span).collect();
        Ok(Details::Sizes(SizesResult { variables, hypotheses, status }))
    }
}
