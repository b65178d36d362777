//! `check --out`: the report on a user's own files.

use super::disk::{is_by, not_ours, open_csv};
use super::file_page;
use super::file_report::FileReport;
use super::folder::Folder;
use super::layout::{Author, FRONT_PAGE};
use super::slugs::Slugs;
use crate::answer::ClaimFile;
use crate::error::{Result, refuse};
use crate::files::{self, FolderLock};
use crate::language::items::Item;
use serde::Deserialize;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MANIFEST: &str = ".sleightless-report.json";
const MANIFEST_FORMAT: &str = "report";

/// The tables and charts that reports have put in a folder, and so may replace.
#[derive(Default, Deserialize)]
struct Manifest {
    files: BTreeSet<String>,
}

pub struct Report {
    out: PathBuf,
    /// One for each file, to observe its check.
    pub file_reports: Vec<FileReport>,
    _lock: FolderLock,
}

impl Report {
    /// Locks the folder for this run. Fails before any work if the report would replace a file that is someone
    /// else's, or one of the run's `other_outputs`.
    pub fn open(
        out: &Path,
        parsed: &[ClaimFile],
        has_rows: impl Fn(&Item) -> bool,
        other_outputs: &[&Path],
    ) -> Result<Self> {
        if files::is_stdout(out) {
            refuse!("--out takes a folder; for rows on standard output, use `--csv -`");
        }
        let page = out.join(FRONT_PAGE);
        files::probe(&page)?;
        let lock = FolderLock::take(out)?;
        let mut slugs = Slugs::default();
        let file_reports: Vec<FileReport> =
            parsed.iter().map(|file| FileReport::new(file, &mut slugs, Some((out, open_csv)))).collect();
        let planned = planned_files(parsed, &file_reports, has_rows);

        let own_paths = || planned.iter().map(|file| out.join(file)).chain([page.clone(), out.join(MANIFEST)]);
        if let Some(other) = other_outputs.iter().find(|other| own_paths().any(|own| files::is_same(other, &own))) {
            refuse!("--out also writes {}; choose another name for it", other.display());
        }
        if page.exists() && !is_by(Author::Check, &page) {
            return Err(not_ours(Author::Check, &page));
        }
        claim_files(out, planned)?;
        Ok(Self { out: out.to_owned(), file_reports, _lock: lock })
    }

    /// Writes the charts and the page, and gives the page's path.
    pub fn finish(self) -> Result<PathBuf> {
        let shown: Vec<&FileReport> = self.file_reports.iter().filter(|report| !report.items.is_empty()).collect();
        let mut folder = Folder::default();
        self.file_reports.iter().for_each(|report| folder.include("", &report.files));
        folder.add(FRONT_PAGE, file_page::page(&shown));
        folder.write(&self.out)?;
        Ok(self.out.join(FRONT_PAGE))
    }
}

/// The files of every item that may turn out to have a table.
fn planned_files(parsed: &[ClaimFile], file_reports: &[FileReport], has_rows: impl Fn(&Item) -> bool) -> Vec<String> {
    let mut planned = Vec::new();
    for (file, report) in parsed.iter().zip(file_reports) {
        for item in file.file.items.iter().filter(|item| has_rows(item)) {
            let slug = report.slug(&item.id.text);
            planned.extend(["csv", "svg", "narrow.svg"].map(|ending| format!("{slug}.{ending}")));
        }
    }
    planned
}

/// Records files as the report's before any is written, so that a run that is cut short leaves none unaccounted for.
fn claim_files(out: &Path, planned: Vec<String>) -> Result<()> {
    let path = out.join(MANIFEST);
    let mut manifest: Manifest = if path.exists() { files::open(&path, MANIFEST_FORMAT)? } else { Manifest::default() };
    let fresh: Vec<String> = planned.into_iter().filter(|file| !manifest.files.contains(file)).collect();
    if let Some(theirs) = fresh.iter().map(|file| out.join(file)).find(|file| file.exists()) {
        return Err(not_ours(Author::Check, &theirs));
    }
    if fresh.is_empty() {
        return Ok(());
    }
    manifest.files.extend(fresh);
    files::write(&path, &files::versioned(MANIFEST_FORMAT, json!({ "files": manifest.files })))
}
