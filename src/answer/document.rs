//! The library's way to check a text.

use super::checked::Checked;
use super::diagnostic::Diagnostic;
use super::file::{ClaimFile, Observer};
use crate::checker::Options;
use crate::error::{Result, refuse};
use crate::language::source::{Source, Span};
use crate::language::stages;
use crate::sweep;
use crate::words::excerpt;
use std::fmt;

/// The most numbers that are kept of one table.
const MAX_CELLS: usize = 5_000_000;

/// Sweeps the claims, tables and tricks of a claim file's text, and checks its theorems. An item that has no value in
/// some case makes the whole an `Err`. For options, warnings and the places of errors, use a [`Document`].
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

/// The text of a claim file, read and ready to check.
///
/// ```
/// use sleightless::{Document, Options};
///
/// let text = "trick dice: choose a in 1..6, b in 1..6 tally max(a, b) show a + b = 7";
/// let document = Document::parse("dice.claim", text)?;
///
/// let exact = &document.check(&Options::default())?[0];
/// assert_eq!(exact.chance().unwrap().to_string(), "1/6");
/// assert_eq!(exact.table().unwrap().rows()[5], ["6", "11/36"]);
///
/// let sampled = &document.check(&Options::default().with_sample(10_000))?[0];
/// assert!((sampled.estimate().unwrap() - 1.0 / 6.0).abs() < 0.02);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Document(ClaimFile);

impl Document {
    /// `name` stands for the file in messages. The error is the first mistake in the text.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let source = Source::new(name, text);
        let parsed = sweep::on_deep_stack(|| Ok(stages::file(&source)));
        match parsed.unwrap_or_else(|error| Err(Span::default().error(error.to_string()))) {
            Ok(file) => Ok(Self(ClaimFile { source, file })),
            Err(error) => Err(Diagnostic::new(&source, &error)),
        }
    }

    /// The text that spans point into: as it was given, but with `\n` to end each line and no byte order mark.
    pub fn text(&self) -> &str {
        self.0.source.whole()
    }

    /// The first 20 places that may have been meant otherwise than they are read.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.0.lints().map(|warning| Diagnostic::new(&self.0.source, warning)).collect()
    }

    /// The result for each item. One that has no value in some case, or passes a limit, has the verdict `Error` and a
    /// [`Checked::diagnostic`], and the others still run. The whole is an `Err` only if the options name no item of
    /// this text, or the system has no thread to give.
    pub fn check(&self, options: &Options) -> Result<Vec<Checked>> {
        let mut results = Vec::new();
        self.check_each(options, &mut |checked| results.push(checked)).map(|()| results)
    }

    /// The same, handing on each result as soon as it is known.
    ///
    /// ```
    /// use sleightless::{Document, Options};
    ///
    /// let document = Document::parse("mine.claim", "claim a: show 1 < 2\nclaim b: show 1/0 = 1")?;
    /// let mut lines = Vec::new();
    /// document.check_each(&Options::default(), &mut |checked| {
    ///     lines.push((checked.verdict.to_string(), checked.diagnostic().map(|error| error.line)));
    /// })?;
    /// assert_eq!(lines, [("holds".into(), None), ("error".into(), Some(2))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_each(&self, options: &Options, each: &mut (dyn FnMut(Checked) + Send)) -> Result<()> {
        self.observe(options, &mut Callback(each))
    }

    pub(crate) fn file(&self) -> &ClaimFile {
        &self.0
    }

    pub(crate) fn observe(&self, options: &Options, observer: &mut (dyn Observer + Send)) -> Result<()> {
        if let Some(id) = options.only.as_deref().filter(|&id| self.0.ids().all(|known| known != id)) {
            refuse!("there is no item `{}`", excerpt(id));
        }
        let options = Options { room_for_rows: MAX_CELLS, ..options.clone() };
        sweep::on_deep_stack(|| self.0.check(&options, observer))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Document").field(&self.0.source.name).finish()
    }
}

struct Callback<'a>(&'a mut (dyn FnMut(Checked) + Send));

impl Observer for Callback<'_> {
    fn checked(&mut self, checked: Checked) -> Result<()> {
        self.0(checked);
        Ok(())
    }
}
