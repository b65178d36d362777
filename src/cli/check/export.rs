//! `--csv` and `--bfile`: one item's rows, streamed to a file.

use crate::answer::{Checked, ClaimFile};
use crate::checker::{Options, Verdict};
use crate::cli::output::warn;
use crate::error::{Result, refuse};
use crate::files::{self, Sink};
use crate::language::items::{Content, Item};
use crate::language::script::Purpose;
use crate::language::value::Value;
use crate::render::csv::Csv;
use crate::words::{excerpt, list};
use clap::Args;
use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ExportFlags {
    /// Write the rows of one table there; `-` is standard output
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Write its last column there as an OEIS b-file, with lines of `n value`
    #[arg(long, value_name = "OUT")]
    bfile: Option<PathBuf>,
    /// The first n of the b-file
    #[arg(long, value_name = "N", default_value = "1", requires = "bfile")]
    offset: i64,
}

pub struct Export {
    id: String,
    csv: Option<(PathBuf, Csv<Sink>)>,
    bfile: Option<(PathBuf, Sink)>,
    /// The n of the b-file's first line.
    offset: i64,
    /// How many lines the b-file has so far.
    lines: i128,
    /// The first column's value in the first row, for as long as that column counts up by one.
    counts_from: Option<i64>,
    /// The header for a claim that turns out to have no failures to list.
    variables: Vec<String>,
    /// One row's cells. They are kept so that a row allocates nothing.
    cells: Vec<String>,
}

impl ExportFlags {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.csv.iter().chain(&self.bfile).map(PathBuf::as_path)
    }

    pub fn takes_stdout(&self) -> bool {
        self.paths().any(files::is_stdout)
    }

    /// Fails now, not after the work, if the rows have nowhere to go or no one table to come from.
    pub fn open(&self, parsed: &[ClaimFile], options: &Options, is_json: bool) -> Result<Option<Export>> {
        if self.paths().next().is_none() {
            return Ok(None);
        } else if is_json && self.takes_stdout() {
            refuse!("--json and the rows cannot share standard output; write the rows to a file");
        } else if let [csv, bfile] = self.paths().collect::<Vec<_>>()[..]
            && (files::is_same(csv, bfile) || (files::is_stdout(csv) && files::is_stdout(bfile)))
        {
            refuse!("--csv and --bfile each need a file of their own");
        }
        let item = only_item(parsed, options)?;
        let variables = item.content.clauses().iter().filter_map(|clause| clause.variable());
        let open = |path: &PathBuf| Sink::create(path).map(|sink| (path.clone(), sink));
        Ok(Some(Export {
            id: item.id.text.to_string(),
            csv: self.csv.as_ref().map(open).transpose()?.map(|(path, sink)| (path, Csv::new(sink))),
            bfile: self.bfile.as_ref().map(open).transpose()?,
            offset: self.offset,
            lines: 0,
            counts_from: None,
            variables: variables.map(|name| name.text.to_string()).collect(),
            cells: Vec::new(),
        }))
    }
}

/// Whether the check of an item may give a table.
pub fn has_rows(item: &Item, options: &Options) -> bool {
    match &item.content {
        Content::Claim(claim) => options.finds_all || claim.deduction.is_some(),
        Content::Trick(trick) => {
            let is_reported = |(_, purpose): &(_, Purpose)| *purpose == Purpose::Reported;
            !trick.clauses.is_empty() || trick.operands.iter().any(is_reported)
        }
        Content::Table(_) => true,
        Content::Theorem(_) => false,
    }
}

/// The one item that is being checked, which must have rows.
fn only_item<'a>(parsed: &'a [ClaimFile], options: &Options) -> Result<&'a Item> {
    let items = parsed.iter().flat_map(|file| &file.file.items);
    let items: Vec<&Item> = items.filter(|item| options.only.as_ref().is_none_or(|id| **id == *item.id.text)).collect();
    let has_rows = |item: &Item| has_rows(item, options);
    let tables =
        items.iter().filter(|item| has_rows(item)).take(12).map(|item| format!("`--only {}`", excerpt(&item.id.text)));
    match items[..] {
        [item] if has_rows(item) => Ok(item),
        _ if !items.iter().any(|item| has_rows(item)) => {
            refuse!(
                "there are no rows to write: they come from a table, a `deduce`, a trick's `for` line or `tally`, or a claim with --all"
            )
        }
        _ if options.only.is_some() => refuse!("several files have an item of that name; check one file at a time"),
        _ => refuse!("a file holds the rows of one table; choose it with {}", list(tables, "or")),
    }
}

impl Export {
    pub fn start(&mut self, columns: &[String]) -> Result<()> {
        self.cells = columns.to_vec();
        self.csv.iter_mut().try_for_each(|(path, csv)| csv.row(columns).map_err(files::at(path)))
    }

    pub fn rows(&mut self, values: &[Value]) -> Result<()> {
        for row in values.chunks(self.cells.len().max(1)) {
            if let Some((path, csv)) = &mut self.csv {
                for (cell, value) in self.cells.iter_mut().zip(row) {
                    cell.clear();
                    write!(cell, "{value}").expect("writing to a string cannot fail");
                }
                csv.row(&self.cells).map_err(files::at(path))?;
            }
            if let (Some((path, sink)), Some(last)) = (&mut self.bfile, row.last()) {
                if !last.is_number() {
                    refuse!("a b-file holds numbers, but the last column of `{}` has {}", self.id, last.brief());
                }
                writeln!(sink, "{} {last}", i128::from(self.offset) + self.lines).map_err(files::at(path))?;
                let first_column = row[0].word().filter(|_| row.len() > 1);
                let start = first_column.and_then(|n| (i128::from(n) - self.lines).try_into().ok());
                self.counts_from = start.filter(|_| self.lines == 0 || start == self.counts_from);
                self.lines += 1;
            }
        }
        Ok(())
    }

    /// Says where the rows went. An item that ended in an error leaves the files as they were.
    pub fn finish(mut self, checked: &Checked) -> Result<String> {
        let is_refuted_crib = checked.verdict == Verdict::Refuted && checked.listing.is_none();
        if checked.verdict == Verdict::Error || is_refuted_crib {
            return Ok(String::new());
        } else if checked.listing.is_none() {
            self.start(&self.variables.clone())?;
        }
        if let Some(start) = self.counts_from.filter(|&start| start != self.offset) {
            warn(&format!(
                "the b-file counts from {}, but the table's first column from {start}; to match it, add `--offset {start}`",
                self.offset
            ));
        }
        let csv = self.csv.map(|(path, csv)| csv.finish().map_err(files::at(&path)).map(|sink| (path.clone(), sink)));
        let mut words = String::new();
        for (path, sink) in csv.transpose()?.into_iter().chain(self.bfile) {
            sink.finish()?;
            words.extend((!files::is_stdout(&path)).then(|| format!("  The rows are in {}\n", path.display())));
        }
        Ok(words)
    }
}
