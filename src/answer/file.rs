//! A claim file, read and checked an item at a time.

use super::checked::Checked;
use super::describe::describe;
use crate::checker::{ListingKind, Options, Outcome, Sink, check_items};
use crate::error::{Error, Result};
use crate::language::items::{File, Item};
use crate::language::source::{Cause, Diagnostic, Source};
use crate::language::stages;
use crate::language::value::Value;
use crate::prover::Library;

const MOST_WARNINGS: usize = 20;

/// Reading and checking recurse as deep as the text nests, so a user's file needs [`crate::sweep::on_deep_stack`].
pub struct ClaimFile {
    pub source: Source,
    pub file: File,
}

/// Hears of a file's rows and results as they come. An error from it stops the whole check.
pub trait Observer {
    /// The item that is being checked has a table, whose rows follow.
    fn table(&mut self, _id: &str, _kind: ListingKind, _columns: &[String]) -> Result<()> {
        Ok(())
    }

    /// Some more rows, one after another.
    fn rows(&mut self, _cells: &[Value]) -> Result<()> {
        Ok(())
    }

    /// The item is done. If its verdict is `Error`, any table of it was cut short.
    fn checked(&mut self, checked: Checked) -> Result<()>;
}

impl Observer for Vec<Checked> {
    fn checked(&mut self, checked: Checked) -> Result<()> {
        self.push(checked);
        Ok(())
    }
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

/// Puts each outcome into words on its way to an observer.
struct Describer<'a> {
    source: &'a Source,
    observer: &'a mut dyn Observer,
}

impl Sink for Describer<'_> {
    fn table(&mut self, id: &str, kind: ListingKind, columns: &[String]) -> Result<()> {
        self.observer.table(id, kind, columns)
    }

    fn rows(&mut self, cells: &[Value]) -> Result<()> {
        self.observer.rows(cells)
    }

    fn outcome(&mut self, item: &Item, outcome: Outcome) -> Result<()> {
        self.observer.checked(describe(self.source, item, outcome))
    }
}

impl ClaimFile {
    pub fn read(name: &str, text: &str) -> Result<Self> {
        let source = Source::new(name, text);
        Ok(Self { file: stages::file(&source).map_err(|error| source.error(&error))?, source })
    }

    /// Each place that may have been meant otherwise than it is read.
    pub fn lints(&self) -> impl Iterator<Item = &Diagnostic> {
        self.file.warnings.iter().take(MOST_WARNINGS)
    }

    /// The same, each with its line quoted.
    pub fn warnings(&self) -> Vec<String> {
        self.lints().map(|warning| self.source.point(warning)).collect()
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
        check_items(&self.source, &self.file, options, &mut Describer { source: &self.source, observer })
    }
}
