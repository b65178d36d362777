//! A check for the workbench: the report of `check --out`, sent an item at a time.

use super::event::{Event, Heading, Mark};
use crate::answer::{Checked, ClaimFile, Diagnostic, Observer};
use crate::checker::{ListingKind, Options};
use crate::error::{Error, Result, refuse};
use crate::language::items::Content;
use crate::language::source::Source;
use crate::language::value::Value;
use crate::language::{argument, stages};
use crate::prover::coq::Script;
use crate::report::{file_page, file_report::FileReport, slugs::Slugs};
use crate::words::commas;
use serde::Deserialize;
use std::{path::Path, time::Duration};

/// The most numbers in all the tables of one check, whose CSV files the page holds in memory.
const MAX_CELLS: usize = 10_000_000;
/// The JSON of a longer table has no rows. Its CSV has them all.
const MAX_CELLS_IN_JSON: usize = 100_000;
/// A search may briefly take twice this, and the engine has 2 GB in all.
const MAX_MEGABYTES: u64 = 1000;

#[derive(Deserialize)]
pub struct Request {
    name: String,
    text: String,
    settings: Settings,
}

/// The flags of `check`, as they were typed. An empty one is not given.
#[derive(Deserialize)]
struct Settings {
    sample: String,
    seed: String,
    memory: String,
    budget: String,
    all: bool,
}

impl Settings {
    fn options(&self) -> Result<Options> {
        let sample = whole_number("the number of performances", &self.sample, 1, Options::MAX_SAMPLE)?;
        let seed = whole_number("the seed", &self.seed, 0, u64::MAX)?;
        let memory = whole_number("the memory", &self.memory, 1, MAX_MEGABYTES)?;
        let budget = whole_number("the number of seconds", &self.budget, 1, u32::MAX.into())?;
        let usual = Options::default();
        Ok(Options {
            sample,
            seed: seed.unwrap_or(usual.seed),
            memory: memory.map_or(usual.memory, |megabytes| megabytes as u32),
            allowed: budget.map_or(usual.allowed, Duration::from_secs),
            room_for_rows: MAX_CELLS_IN_JSON,
            finds_all: self.all,
            ..usual
        })
    }
}

fn whole_number(what: &str, typed: &str, least: u64, most: u64) -> Result<Option<u64>> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let number = argument::natural(typed).map_err(|cause| Error::Input(format!("{what} cannot be read: {cause}")))?;
    match u64::try_from(number) {
        Ok(number) if (least..=most).contains(&number) => Ok(Some(number)),
        _ => refuse!("{what} must be from {least} to {}", commas(most)),
    }
}

/// Sends the text's first mistake, or else its items and warnings.
pub fn read(name: &str, text: &str, send: &mut dyn FnMut(Event)) -> Option<ClaimFile> {
    let source = Source::new(name, text);
    let mark = |found| Mark::new(source.whole(), &Diagnostic::new(&source, found));
    let file = match stages::file(&source) {
        Ok(file) => ClaimFile { source, file },
        Err(mistake) => {
            send(Event::Mistake { mark: mark(&mistake) });
            return None;
        }
    };
    let items = file.file.items.iter();
    let mark = |found| Mark::new(file.source.whole(), &Diagnostic::new(&file.source, found));
    send(Event::Read {
        items: items
            .map(|item| Heading { id: &item.id.text, is_trick: matches!(item.content, Content::Trick(_)) })
            .collect(),
        warnings: file.lints().map(mark).collect(),
    });
    Some(file)
}

pub fn check(request: &Request, send: &mut dyn FnMut(Event)) -> Result<()> {
    let Some(file) = read(&request.name, &request.text, send) else { return Ok(()) };
    let report = FileReport::new(&file, &mut Slugs::default(), None);
    let mut sender = Sender { report, cells: 0, send };
    let library = file.check_keeping_proofs(&request.settings.options()?, &mut sender)?;

    let mut script = Script::default();
    script.add(&Path::new(&request.name).file_stem().unwrap_or_default().to_string_lossy(), &library, |_| true);
    let html = file_page::section(&sender.report, "").into_string();
    send(Event::Report { html, coq: (script.theorems > 0).then(|| script.text()) });
    Ok(())
}

/// Sends each item's part of the report as soon as it is made.
struct Sender<'a> {
    report: FileReport,
    cells: usize,
    send: &'a mut dyn FnMut(Event),
}

impl Observer for Sender<'_> {
    fn table(&mut self, id: &str, kind: ListingKind, columns: &[String]) -> Result<()> {
        self.report.table(id, kind, columns)
    }

    fn rows(&mut self, cells: &[Value]) -> Result<()> {
        self.cells += cells.len();
        if self.cells > MAX_CELLS {
            refuse!(
                "the tables pass the workbench's limit of {} numbers; shorten a range, or use the command line, \
                 which has no such limit",
                commas(MAX_CELLS)
            );
        }
        self.report.rows(cells)
    }

    fn checked(&mut self, checked: Checked) -> Result<()> {
        let earlier_files = self.report.files.0.len();
        self.report.checked(checked)?;
        let item = self.report.items.last().expect("the report has just taken an item");
        let checked = &item.checked;
        (self.send)(Event::Checked {
            verdict: checked.shown_verdict().to_string(),
            wants_sample: checked.cause.is_some() && checked.reason.iter().any(|advice| advice.contains("--sample")),
            summary: format!("{}: {} {}", checked.id, checked.shown_verdict(), checked.summary()),
            html: file_page::article(item, &self.report, "").into_string(),
            files: &self.report.files.0[earlier_files..],
            json: checked.json(),
            mark: checked.diagnostic().map(|found| Mark::new(&self.report.text, found)),
        });
        Ok(())
    }
}
