//! What the check of every kind of item shares.

use super::listing::{Listing, ListingKind};
use super::outcome::{Assignment, Checked, case_words};
use crate::error::{Error, Result};
use crate::language::cases::{CaseError, Cases, ChunkResults};
use crate::language::items::File;
use crate::language::source::{Diagnostic, Source};
use crate::language::tree::Clause;
use crate::language::value::Value;
use crate::sweep::Budget;
use std::{ops::ControlFlow, time::Duration};

#[derive(Clone)]
pub struct Options {
    /// The time for one value, or for one proof.
    pub allowed: Duration,
    /// Whether a claim goes on past its first counterexample.
    pub finds_all: bool,
    /// The one item to check.
    pub only: Option<String>,
    pub wants_scripts: bool,
    /// The weight up to which a result keeps every row of its table.
    pub room_for_rows: usize,
    /// How often each trick is performed at random, in place of its search.
    pub sample: Option<u64>,
    pub seed: u64,
    /// The megabytes that the states of one trick may take.
    pub memory: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            allowed: Budget::DEFAULT,
            finds_all: false,
            only: None,
            wants_scripts: false,
            room_for_rows: 0,
            sample: None,
            seed: 1,
            memory: 512,
        }
    }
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

/// Why an item has no verdict.
pub enum Halt {
    /// The item is at fault, and the others still run.
    Item(Diagnostic),
    /// Nothing more can be done.
    Run(Error),
}

impl From<Diagnostic> for Halt {
    fn from(fault: Diagnostic) -> Self {
        Self::Item(fault)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Run(error)
    }
}

/// The check of one item.
pub struct Run<'a, 'o> {
    pub source: &'a Source,
    pub file: &'a File,
    pub options: &'a Options,
    pub observer: &'o mut dyn Observer,
    pub checked: Checked,
}

impl<'a> Run<'a, '_> {
    pub fn cases(&self, clauses: &'a [Clause]) -> Cases<'a> {
        Cases::new(&self.file.definitions, clauses, self.options.allowed)
    }

    pub fn start_table(&mut self, kind: ListingKind, columns: Vec<String>) -> Result<()> {
        self.observer.table(&self.checked.id, kind, &columns)?;
        self.checked.listing = Some(Listing::new(kind, columns, self.options.room_for_rows));
        Ok(())
    }

    pub fn add_rows(&mut self, cells: &[Value]) -> Result<()> {
        self.checked.listing.iter_mut().for_each(|listing| listing.extend(cells));
        self.observer.rows(cells)
    }
}

pub fn assignment(cases: &Cases, values: &[Value]) -> Assignment {
    cases.variables().map(str::to_owned).zip(values.iter().cloned()).collect()
}

/// Sweeps until `take` halts. A value that does not exist halts it too, and is told with the variables' values.
pub fn sweep<T: Send>(
    cases: &Cases,
    label: &str,
    digest: impl Fn(ChunkResults) -> T + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>, Halt>,
) -> Result<(), Halt> {
    let mut halted = Ok(());
    let swept = cases.sweep(label, digest, |digested| {
        take(digested).unwrap_or_else(|halt| {
            halted = Err(halt);
            ControlFlow::Break(())
        })
    });
    halted?;
    swept.map_err(|CaseError { mut fault, variables }| {
        if !variables.is_empty() {
            fault.message += &format!(", at {}", case_words(&assignment(cases, &variables)));
        }
        Halt::Item(fault)
    })
}
