//! A report's files, and writing them to a folder or comparing them with it.

use super::layout::Author;
use crate::error::{Error, Result};
use crate::files;
use std::{fs, path::Path};

/// Each file's path under the folder, and its text.
#[derive(Default)]
pub struct Folder(Vec<(String, String)>);

impl Folder {
    pub fn add(&mut self, file: &str, text: String) {
        self.0.push((file.to_owned(), text));
    }

    /// Adds the files of another folder, with `prefix` before each path.
    pub fn include(&mut self, prefix: &str, other: &Self) {
        self.0.extend(other.0.iter().map(|(file, text)| (format!("{prefix}{file}"), text.clone())));
    }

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
