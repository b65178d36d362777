//! `--coq`: the proved theorems of all the files, as one script.

use crate::error::{Result, refuse};
use crate::files;
use crate::prover::{Library, coq::Script};
use crate::words::count;
use std::path::{Path, PathBuf};

pub struct CoqFile {
    path: PathBuf,
    script: Script,
}

impl CoqFile {
    /// Fails now, not after the work, if the script has nowhere to go. `exports` are where the rows go.
    pub fn open(path: &Path, inputs: &[PathBuf], exports: &[&Path], is_json: bool) -> Result<Self> {
        let is_shared =
            |other: &Path| files::is_same(path, other) || (files::is_stdout(path) && files::is_stdout(other));
        if inputs.iter().any(|input| files::is_same(path, input)) {
            refuse!(
                "{} is a claim file that is being checked, and would be replaced; choose another name",
                path.display()
            );
        } else if exports.iter().copied().any(is_shared) || (is_json && files::is_stdout(path)) {
            refuse!("--coq needs a file of its own");
        }
        files::probe(path)?;
        Ok(Self { path: path.to_owned(), script: Script::default() })
    }

    pub fn add(&mut self, input: &Path, library: &Library, only: Option<&str>) {
        let name = input.file_stem().unwrap_or_default().to_string_lossy();
        self.script.add(&name, library, |id| only.is_none_or(|only| only == id));
    }

    /// Writes the script, and says what it did.
    pub fn write(self) -> Result<String> {
        files::write(&self.path, &self.script.text())?;
        Ok(format!("; {} written to {}", count(self.script.theorems, "proved theorem"), self.path.display()))
    }
}
