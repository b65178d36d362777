//! The flags of `check`, and the run over its files.

use super::coq::CoqFile;
use super::export::{Export, ExportFlags, has_rows};
use super::scripts::Scripts;
use super::terminal;
use super::tricks::TrickFlags;
use crate::answer::{Checked, ClaimFile, Observer};
use crate::arguments::seconds;
use crate::checker::{ListingKind, Options, Verdict};
use crate::cli::flags::Allowance;
use crate::cli::output::{Output, Status, warn};
use crate::cli::{story, working};
use crate::error::{Result, refuse};
use crate::files;
use crate::language::source::Cause;
use crate::language::value::Value;
use crate::report::{file_report::FileReport, user::Report};
use crate::sweep::Context;
use crate::words::{commas, count, excerpt, list, similar};
use clap::Args;
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most numbers in the rows of one table in JSON, which is built in memory.
const MAX_CELLS_IN_JSON: usize = 5_000_000;

#[derive(Args)]
pub struct Check {
    /// Claim files, in UTF-8; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Check only the claim, table, trick or theorem of this name
    #[arg(long, value_name = "ID")]
    only: Option<String>,
    /// Go on past a claim's first counterexample, and list every case that fails; list every solution of a `find`
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    export: ExportFlags,
    /// Write a report there: index.html, and a CSV and a chart for each table
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    tricks: TrickFlags,
    /// Write each proof obligation there as SMT-LIB 2, for a solver to confirm
    #[arg(long, value_name = "DIR")]
    smt: Option<PathBuf>,
    /// Write the proved theorems there with their whole proofs, for Coq 8.16 to check
    #[arg(long, value_name = "OUT.v")]
    coq: Option<PathBuf>,
    #[command(flatten)]
    allowance: Allowance,
    /// Seconds for the whole check. What is done by then is kept, and the exit status is 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
}

/// Where the results go as they come.
struct Recipients<'a> {
    output: &'a mut Output,
    /// Standard output holds rows, so words go to standard error.
    is_aside: bool,
    export: Option<Export>,
    scripts: Option<Scripts>,
    coq: Option<CoqFile>,
    report: Option<Report>,
    /// How many files have been checked.
    files_done: usize,
    tricks: &'a TrickFlags,
    file: String,
    /// Printed before the file's first result.
    heading: String,
    results: Vec<serde_json::Value>,
    items: usize,
    status: Status,
}

impl Check {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let _limit = Context::current().limited_to(self.time).enter();
        let parsed: Vec<ClaimFile> = self.files.iter().map(|path| read(path)).collect::<Result<_>>()?;
        if let Some(id) = &self.only {
            refuse_unknown(id, &parsed)?;
        }
        let options = Options {
            allowed: self.allowance.budget,
            finds_all: self.all,
            only: self.only.clone(),
            wants_scripts: self.smt.is_some(),
            room_for_rows: if output.is_json { MAX_CELLS_IN_JSON } else { 0 },
            ..self.tricks.options()
        };
        let exports: Vec<&Path> = self.export.paths().collect();
        if let Some(path) = exports.iter().copied().chain(self.coq.as_deref()).find(|path| holds_claims(path)) {
            return Err(files::would_replace_claims(path));
        }
        let open_report = |out| Report::open(out, &parsed, |item| has_rows(item, &options), &exports);
        let open_coq = |path| CoqFile::open(path, &exports, output.is_json);
        let mut recipients = Recipients {
            coq: self.coq.as_deref().map(open_coq).transpose()?,
            report: self.out.as_deref().map(open_report).transpose()?,
            files_done: 0,
            is_aside: self.export.takes_stdout() || self.coq.as_deref().is_some_and(files::is_stdout),
            export: self.export.open(&parsed, &options, output.is_json)?,
            scripts: self.smt.as_deref().map(Scripts::new).transpose()?,
            tricks: &self.tricks,
            output,
            file: String::new(),
            heading: String::new(),
            results: Vec::new(),
            items: 0,
            status: Status::Done,
        };
        let mut warnings = Vec::new();
        for (path, file) in self.files.iter().zip(&parsed) {
            for warning in file.warnings() {
                warn(&warning);
                warnings.push(warning);
            }
            recipients.file = path.to_string_lossy().into_owned();
            recipients.heading = if parsed.len() > 1 { format!("{}\n", path.display()) } else { String::new() };
            let library = file.check_keeping_proofs(&options, &mut recipients)?;
            recipients.coq.iter_mut().for_each(|coq| coq.add(path, &library, self.only.as_deref()));
            recipients.files_done += 1;
        }
        recipients.finish(warnings)
    }
}

pub fn read(path: &Path) -> Result<ClaimFile> {
    let name = if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
    ClaimFile::read(&name, &files::read(path)?)
}

/// Whether a file is a claim file, whatever its name.
fn holds_claims(path: &Path) -> bool {
    files::replaceable(path).is_some() && read(path).is_ok_and(|file| file.ids().next().is_some())
}

pub fn status(checked: &Checked) -> Status {
    match checked.cause {
        Some(Cause::OutOfTime) => Status::OutOfTime,
        Some(_) => Status::Refused,
        None => Status::of_check(!checked.verdict.is_failure()),
    }
}

pub fn refuse_unknown(id: &str, files: &[ClaimFile]) -> Result<()> {
    const NAMED: usize = 12;
    let ids = || files.iter().flat_map(ClaimFile::ids);
    if ids().any(|known| known == id) {
        return Ok(());
    }
    let known = ids().take(NAMED).map(|known| format!("`{}`", excerpt(known)));
    match similar(id, ids()) {
        Some(near) => refuse!("there is no item `{}`; the nearest is `{near}`", excerpt(id)),
        None if ids().count() > NAMED => refuse!("there is no item `{}`", excerpt(id)),
        None => refuse!("there is no item `{}`; give {}", excerpt(id), list(known, "or")),
    }
}

impl Observer for Recipients<'_> {
    fn table(&mut self, id: &str, kind: ListingKind, columns: &[String]) -> Result<()> {
        self.file_report().map_or(Ok(()), |report| report.table(id, kind, columns))?;
        self.export.iter_mut().try_for_each(|export| export.start(columns))
    }

    fn rows(&mut self, cells: &[Value]) -> Result<()> {
        self.file_report().map_or(Ok(()), |report| report.rows(cells))?;
        self.export.iter_mut().try_for_each(|export| export.rows(cells))
    }

    fn checked(&mut self, checked: Checked) -> Result<()> {
        self.items += 1;
        self.status = self.status.worse(status(&checked));
        self.scripts.iter_mut().for_each(|scripts| scripts.add(&checked));
        let exported = self.export.take().map(|export| export.finish(&checked)).transpose()?;
        let mut words = std::mem::take(&mut self.heading) + &terminal::described(&checked, exported.as_deref());
        if self.tricks.tells(&checked) {
            words += &working::told(&checked.trick_working);
            words += &story::told(&checked.stories);
        }
        words.extend(checked.outline.iter().filter(|_| self.tricks.story).map(|outline| outline.text("    ")));
        // A reader that has left does not change the verdict; any other fault comes back at the end.
        if self.is_aside || checked.verdict == Verdict::Error {
            write!(anstream::stderr(), "{words}").ok();
        } else if !self.output.is_json {
            write!(self.output.stream, "{words}").ok();
        }
        if self.output.is_json {
            self.add_json(&checked, exported.is_some());
        }
        self.file_report().map_or(Ok(()), |report| report.checked(checked))
    }
}

impl Recipients<'_> {
    /// The report's record of the file that is being checked.
    fn file_report(&mut self) -> Option<&mut FileReport> {
        self.report.as_mut().map(|report| &mut report.file_reports[self.files_done])
    }

    fn add_json(&mut self, checked: &Checked, is_exported: bool) {
        if !is_exported && checked.listing.as_ref().is_some_and(|listing| !listing.is_whole()) {
            let advice = format!(
                "the rows of `{0}` pass the limit of {1} numbers for --json, and are left out; \
                 write them with `--only {0} --csv FILE`",
                checked.id,
                commas(MAX_CELLS_IN_JSON)
            );
            warn(&advice);
        }
        let mut result = checked.to_json();
        if self.tricks.tells(checked) {
            result["stories"] = json!(checked.stories);
        }
        result["file"] = self.file.clone().into();
        self.results.push(result);
    }

    fn finish(self, warnings: Vec<String>) -> Result<Status> {
        let mut text = format!("{} checked", count(self.items, "statement"));
        text.extend(self.scripts.map(Scripts::write).transpose()?);
        text.extend(self.coq.map(CoqFile::write).transpose()?);
        text.extend(
            self.report.map(Report::finish).transpose()?.map(|page| format!("; the report is {}", page.display())),
        );
        if self.is_aside || (self.items == 1 && self.status > Status::Failed && !self.output.is_json) {
            return Ok(self.status);
        }
        self.output.verdict(self.status, json!({ "results": self.results, "warnings": warnings }), &(text + ".\n"))
    }
}
