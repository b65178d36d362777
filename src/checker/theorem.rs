//! Takes a theorem to the prover.

use super::outcome::{Details, TheoremResult};
use super::run::{CheckError, Run};
use crate::language::items::Theorem;
use crate::language::tree::Name;
use crate::prover::{Library, ProofError};

impl<'a> Run<'_, '_> {
    pub(super) fn theorem(
        &mut self,
        number: usize,
        id: &'a Name,
        theorem: &'a Theorem,
        library: &mut Library<'a>,
    ) -> Result<Details, CheckError> {
        let proof = match library.prove(number, id, theorem, self.options.allowed) {
            Ok(outline) => Ok(Box::new(outline)),
            Err(ProofError::Rejected(step)) => Err(step),
            Err(ProofError::Invalid(error)) => return Err(error.into()),
        };
        let scripts = if self.options.wants_scripts { library.scripts(self.source) } else { Vec::new() };
        Ok(Details::Theorem(TheoremResult { proof, scripts }))
    }
}
