//! What the check of every kind of item shares.

use super::listing::{Listing, ListingKind};
use super::options::Options;
use super::outcome::Outcome;
use crate::error::{Error, Result};
use crate::language::assignment::{Assignment, case_words};
use crate::language::cases::{CaseError, Cases, ChunkResults};
use crate::language::items::{File, Item};
use crate::language::source::{Diagnostic, Source};
use crate::language::tree::{Clause, Name};
use crate::language::value::Value;
use crate::tricks::notation::{Notation, Notations};
use std::ops::ControlFlow;

/// Receives a file's rows and outcomes as they come. An error from it stops the whole check.
pub trait Sink {
    /// The item that is being checked has a table, whose rows follow.
    fn table(&mut self, id: &str, kind: ListingKind, columns: &[String]) -> Result<()>;

    /// Some more rows, one after another.
    fn rows(&mut self, cells: &[Value]) -> Result<()>;

    /// The item is done. If its verdict is `Error`, any table of it was cut short.
    fn outcome(&mut self, item: &Item, outcome: Outcome) -> Result<()>;
}

/// Why an item has no verdict.
pub enum CheckError {
    /// The item is at fault, and the others still run.
    Item(Diagnostic),
    /// The sink failed, so nothing more can be done.
    Sink(Error),
}

impl From<Diagnostic> for CheckError {
    fn from(error: Diagnostic) -> Self {
        Self::Item(error)
    }
}

impl From<Error> for CheckError {
    fn from(error: Error) -> Self {
        Self::Sink(error)
    }
}

/// The check of one item.
pub struct Run<'a, 's> {
    pub source: &'a Source,
    pub file: &'a File,
    pub options: &'a Options,
    pub sink: &'s mut dyn Sink,
    pub id: &'a Name,
    /// The cases evaluated so far. An item that ends in an error still reports them.
    pub cases: u64,
    pub listing: Option<Listing>,
}

impl<'a> Run<'a, '_> {
    pub fn cases_of(&self, clauses: &'a [Clause]) -> Cases<'a> {
        Cases::new(&self.file.definitions, clauses, self.options.allowed)
    }

    pub fn start_table(&mut self, kind: ListingKind, columns: Vec<String>) -> Result<()> {
        self.sink.table(&self.id.text, kind, &columns)?;
        self.listing = Some(Listing::new(kind, columns, self.options.room_for_rows));
        Ok(())
    }

    pub fn notations(&self, clauses: &[Clause]) -> Notations<'a> {
        Notations::of_clauses(&self.file.definitions, self.source.whole(), clauses)
    }

    /// Says how the first columns of the table are written for people.
    pub fn write_in(&mut self, notations: Vec<Notation>) {
        if let Some(listing) = &mut self.listing {
            listing.notations = notations;
        }
    }

    pub fn add_rows(&mut self, cells: &[Value]) -> Result<()> {
        self.listing.iter_mut().for_each(|listing| listing.extend(cells));
        self.sink.rows(cells)
    }
}

pub fn assignment(cases: &Cases, values: &[Value]) -> Assignment {
    cases.variables().map(str::to_owned).zip(values.iter().cloned()).collect()
}

/// Sweeps until `take` breaks or fails. A case that has no value fails too, and its variables join the message.
pub fn sweep<T: Send, E: From<Diagnostic>>(
    cases: &Cases,
    label: &str,
    digest: &(dyn Fn(ChunkResults) -> T + Sync),
    take: &mut dyn FnMut(T) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    let mut taken = Ok(());
    let take: &mut dyn FnMut(T) -> ControlFlow<()> = &mut |digested| {
        take(digested).unwrap_or_else(|error| {
            taken = Err(error);
            ControlFlow::Break(())
        })
    };
    let swept = cases.sweep(label, digest, take);
    taken?;
    swept.map_err(|CaseError { mut fault, variables }| {
        if !variables.is_empty() {
            fault.message += &format!(", at {}", case_words(&assignment(cases, &variables)));
        }
        fault.into()
    })
}
