//! The results folder: every file that `reproduce` makes, and writing or checking them.

use super::contents::{NOTICE, Sheets};
use super::{ledger, markdown, page};
use crate::error::{Result, refuse};
use crate::files;
use crate::ledger::Finding;
use std::{fs, path::Path};

pub struct Folder(Vec<(String, String)>);

impl Folder {
    pub fn new(findings: &[Finding], sheets: &Sheets) -> Self {
        let mut files = vec![("ledger.json".to_owned(), files::versioned("ledger", ledger::json(findings)))];
        files.push(("README.md".to_owned(), markdown::readme(findings, sheets)));
        files.push(("index.html".to_owned(), page::page(findings, sheets)));
        files.extend(sheets.iter().flat_map(|(_, sheet)| sheet.files()));
        Self(files)
    }

    /// Fails before any work if the folder cannot be written, or if its README or page is someone else's.
    pub fn prepare(out: &Path) -> Result<()> {
        let is_ours = |file: &str| files::read(&out.join(file)).is_ok_and(|text| text.contains(NOTICE));
        let has_ledger = files::open::<serde_json::Value>(&out.join("ledger.json"), "ledger").is_ok();
        let own_files = ["README.md", "index.html", "ledger.json"];
        if let Some(file) = own_files
            .iter()
            .find(|file| out.join(file).exists())
            .filter(|_| !has_ledger && !own_files.into_iter().any(is_ours))
        {
            refuse!(
                "{} was not written by `reproduce`, and would be replaced; choose another --out",
                out.join(file).display()
            );
        }
        files::probe(&out.join("ledger.json"))
    }

    pub fn write(&self, out: &Path) -> Result<usize> {
        self.0.iter().try_for_each(|(file, contents)| files::write(&out.join(file), contents)).map(|()| self.0.len())
    }

    /// The files that are missing from a folder, or differ there.
    pub fn differences(&self, out: &Path) -> Vec<&str> {
        let differs = |(file, contents): &&(String, String)| {
            fs::read(out.join(file)).ok().as_deref() != Some(contents.as_bytes())
        };
        self.0.iter().filter(differs).map(|(file, _)| file.as_str()).collect()
    }
}
