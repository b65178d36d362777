//! Takes a theorem to the prover.

use super::outcome::Verdict;
use super::run::{Halt, Run};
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
    ) -> Result<(), Halt> {
        match library.prove(number, id, theorem, self.options.allowed) {
            Ok(outline) => {
                self.checked.verdict = Verdict::Proved;
                self.checked.summary = outline.summary();
                self.checked.fields.insert("hypotheses".to_owned(), outline.typed_hypotheses.clone().into());
                self.checked.fields.insert("contradictory".to_owned(), outline.is_contradictory.into());
                self.checked.outline = Some(outline);
            }
            Err(ProofError::Rejected(fault)) => {
                self.checked.verdict = Verdict::Rejected;
                self.checked.line = self.source.line(fault.span);
                self.checked.summary = format!("at line {}", self.checked.line);
                self.checked.reason = Some(self.source.point(&fault));
            }
            Err(ProofError::Invalid(fault)) => return Err(fault.into()),
        }
        if self.options.wants_scripts {
            self.checked.scripts = library.scripts(self.source);
        }
        Ok(())
    }
}
