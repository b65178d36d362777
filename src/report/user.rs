//! `check --out`: the report on a user's own files.

use super::dossier::Dossier;
use super::exhibits;
use super::folder::{Folder, is_by, not_ours};
use super::frame::{Author, FRONT_PAGE, lone_page};
use super::stems::Stems;
use crate::checker::ClaimFile;
use crate::error::{Result, refuse};
use crate::files::{self, FolderLock};
use crate::language::items::Item;
use crate::words::list;
use maud::html;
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
    pub dossiers: Vec<Dossier>,
    _lock: FolderLock,
}

impl Report {
    /// Takes the folder for this run. Fails before any work if the report would replace a file that is someone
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
        let mut stems = Stems::default();
        let dossiers: Vec<Dossier> = parsed.iter().map(|file| Dossier::new(file, &mut stems, Some(out))).collect();
        let planned = planned_files(parsed, &dossiers, has_rows);

        let own_paths = || planned.iter().map(|file| out.join(file)).chain([page.clone(), out.join(MANIFEST)]);
        if let Some(other) = other_outputs.iter().find(|other| own_paths().any(|own| files::is_same(other, &own))) {
            refuse!("--out also writes {}; choose another name for it", other.display());
        }
        if page.exists() && !is_by(Author::Check, &page) {
            return Err(not_ours(Author::Check, &page));
        }
        claim_files(out, planned)?;
        Ok(Self { out: out.to_owned(), dossiers, _lock: lock })
    }

    /// Writes the charts and the page, and gives the page's path.
    pub fn finish(self) -> Result<PathBuf> {
        let shown: Vec<&Dossier> = self.dossiers.iter().filter(|dossier| !dossier.exhibits.is_empty()).collect();
        let title = list(shown.iter().map(|dossier| dossier.title()), "and");
        let page = lone_page(&title, html! { @for dossier in shown { (exhibits::section(dossier, "")) } });
        let mut folder = Folder::default();
        self.dossiers.iter().for_each(|dossier| folder.include("", &dossier.files));
        folder.add(FRONT_PAGE, page);
        folder.write(&self.out)?;
        Ok(self.out.join(FRONT_PAGE))
    }
}

/// The files of every item that may turn out to have a table.
fn planned_files(parsed: &[ClaimFile], dossiers: &[Dossier], has_rows: impl Fn(&Item) -> bool) -> Vec<String> {
    let mut planned = Vec::new();
    for (file, dossier) in parsed.iter().zip(dossiers) {
        for item in file.file.items.iter().filter(|item| has_rows(item)) {
            let stem = dossier.stem(&item.id.text);
            planned.extend(["csv", "svg", "narrow.svg"].map(|ending| format!("{stem}.{ending}")));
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
