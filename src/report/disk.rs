//! A report's files on disk: writing them, comparing them, and knowing them from other people's.

use super::file_report::CsvFile;
use super::folder::Folder;
use super::layout::Author;
use crate::error::{Error, Result};
use crate::files::{self, Sink};
use std::{fs, path::Path};

impl Folder {
    /// Writes every file, and says how many there are.
    pub fn write(&self, out: &Path) -> Result<usize> {
        self.0.iter().try_for_each(|(file, text)| files::write(&out.join(file), text))?;
        Ok(self.0.len())
    }

    /// The files that are missing from a folder, or differ there.
    pub fn differences(&self, out: &Path) -> Vec<&str> {
        let differs =
            |(file, text): &&(String, String)| fs::read(out.join(file)).ok().as_deref() != Some(text.as_bytes());
        self.0.iter().filter(differs).map(|(file, _)| file.as_str()).collect()
    }
}

/// Whether a page opens with this author's notice.
pub fn is_by(author: Author, page: &Path) -> bool {
    files::read(page).is_ok_and(|text| text.lines().take(2).any(|line| line.contains(&author.notice())))
}

pub fn not_ours(author: Author, file: &Path) -> Error {
    let command = author.command();
    Error::Input(format!(
        "{} was not written by `{command}`, and would be replaced; choose another --out",
        file.display()
    ))
}

pub fn open_csv(path: &Path) -> Result<Box<dyn CsvFile>> {
    Ok(Box::new(Sink::create(path)?))
}

impl CsvFile for Sink {
    fn finish(self: Box<Self>) -> Result<()> {
        Sink::finish(*self)
    }
}
