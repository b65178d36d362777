//! A claim file, read and checked an item at a time.

use super::outcome::{Checked, Verdict};
use super::run::{Halt, Observer, Options, Run};
use crate::error::{Error, Result};
use crate::language::items::{Content, File, Item};
use crate::language::source::{Cause, Diagnostic, Source};
use crate::language::stages;
use crate::prover::Library;
use crate::sweep;

/// Sweeps the claims, tables and tricks of a claim file's text, and checks its theorems. An item that has no value in
/// some case makes the whole an `Err`.
///
/// ```
/// use sleightless::{Verdict, check};
///
/// let results = check("claim euler: for n in 0..1000 show isprime(n^2 + n + 41)")?;
/// assert_eq!(results[0].verdict, Verdict::Refuted);
/// assert_eq!(results[0].counterexample, Some(vec![("n".into(), "40".into())]));
/// # Ok::<(), sleightless::Error>(())
/// ```
pub fn check(text: &str) -> Result<Vec<Checked>> {
    sweep::on_deep_stack(|| ClaimFile::read("text", text)?.results())
}

/// Reading and checking recurse as deep as the text nests, so a user's file needs [`sweep::on_deep_stack`].
pub struct ClaimFile {
    pub source: Source,
    pub file: File,
}

/// Stops at the first item that has no value.
struct Strict(Vec<Checked>);

impl Observer for Strict {
    fn checked(&mut self, checked: Checked) -> Result<()> {
        match checked.cause {
            Some(Cause::OutOfTime) => Err(Error::Budget(checked.reason.unwrap_or_default())),
            Some(_) => Err(Error::Input(checked.reason.unwrap_or_default())),
            None => self.0.checked(checked),
        }
    }
}

impl ClaimFile {
    pub fn read(name: &str, text: &str) -> Result<Self> {
        let source = Source::new(name, text);
        Ok(Self { file: stages::file(&source).map_err(|fault| source.error(&fault))?, source })
    }

    /// Each place that may have been meant otherwise than it is read.
    pub fn warnings(&self) -> Vec<String> {
        const MOST: usize = 20;
        self.file.warnings.iter().take(MOST).map(|warning| self.source.point(warning)).collect()
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.file.items.iter().map(|item| &*item.id.text)
    }

    /// The result for each item, with no options.
    pub fn results(&self) -> Result<Vec<Checked>> {
        let mut results = Strict(Vec::new());
        self.check(&Options::default(), &mut results).map(|()| results.0)
    }

    pub fn check(&self, options: &Options, observer: &mut dyn Observer) -> Result<()> {
        self.check_keeping_proofs(options, observer).map(drop)
    }

    pub fn check_keeping_proofs(&self, options: &Options, observer: &mut dyn Observer) -> Result<Library<'_>> {
        let mut library = Library::new(&self.file.definitions);
        let is_wanted = |item: &Item| options.only.as_ref().is_none_or(|id| **id == *item.id.text);
        let last_wanted = self.file.items.iter().rposition(is_wanted);
        // A theorem that is asked for alone may rest on those above it.
        let needs_lemmas = last_wanted.is_some_and(|last| matches!(self.file.items[last].content, Content::Theorem(_)));
        for (number, item) in self.file.items.iter().enumerate().take(last_wanted.map_or(0, |last| last + 1)) {
            let mut run =
                Run { source: &self.source, file: &self.file, options, observer, checked: self.unchecked(item) };
            let outcome = match &item.content {
                _ if sweep::check_time().is_err() => Err(item.id.span.out_of_time().into()),
                Content::Theorem(theorem) if needs_lemmas || is_wanted(item) => {
                    run.theorem(number, &item.id, theorem, &mut library)
                }
                Content::Theorem(_) => continue,
                _ if !is_wanted(item) => continue,
                Content::Claim(claim) => run.claim(claim),
                Content::Table(table) => run.table(table),
                Content::Trick(trick) => run.trick(trick, item.id.span),
            };
            // A proof that was cut short was not rejected.
            let is_cut_short = match &outcome {
                Ok(()) => run.checked.verdict == Verdict::Rejected,
                Err(halt) => matches!(halt, Halt::Item(fault) if fault.cause == Cause::OutOfTime),
            };
            let outcome = match is_cut_short && sweep::check_time().is_err() {
                true => {
                    let message = "the time for the whole check ran out before this had an answer".to_owned();
                    Err(Halt::Item(Diagnostic { message, ..item.id.span.out_of_time() }))
                }
                false => outcome,
            };
            let checked = match outcome {
                Ok(()) => run.checked,
                Err(Halt::Run(error)) => return Err(error),
                Err(Halt::Item(fault)) => Checked {
                    verdict: Verdict::Error,
                    cases: run.checked.cases,
                    summary: format!("at line {}", self.source.line(fault.span)),
                    reason: Some(self.source.point(&fault)),
                    cause: Some(fault.cause),
                    ..self.unchecked(item)
                },
            };
            if is_wanted(item) {
                observer.checked(checked)?;
            }
        }
        Ok(library)
    }

    fn unchecked(&self, item: &Item) -> Checked {
        Checked {
            id: item.id.text.to_string(),
            verdict: Verdict::Skipped,
            cases: 0,
            counterexample: None,
            line: self.source.line(item.span),
            reason: None,
            text: self.source.text(item.span).to_owned(),
            comment: self.source.comment_above(item.span),
            summary: String::new(),
            listing: None,
            aside: None,
            chance: None,
            stories: Vec::new(),
            fields: serde_json::Map::new(),
            cause: None,
            outline: None,
            scripts: Vec::new(),
        }
    }
}
