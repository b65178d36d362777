//! `--coq`: the proved theorems of all the files, as one script.

use crate::cli::output::warn;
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
    pub fn open(path: &Path, exports: &[&Path], is_json: bool) -> Result<Self> {
        let is_shared =
            |other: &Path| files::is_same(path, other) || (files::is_stdout(path) && files::is_stdout(other));
        if exports.iter().copied().any(is_shared) || (is_json && files::is_stdout(path)) {
            refuse!("--coq needs a file of its own");
        }
        admit_script(path)?;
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

/// Fails if a script cannot be written there, and warns of a name that `coqc` would refuse.
pub fn admit_script(path: &Path) -> Result<()> {
    files::probe(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let accepted = coq_name(&name);
    if accepted != name && files::replaceable(path).is_some() {
        warn(&format!(
            "Coq will refuse the name {name}; call the file {accepted}. Coq wants a letter, then letters, digits or \
             `_`, and then `.v`"
        ));
    }
    Ok(())
}

/// The nearest name that Coq takes for a module's file.
fn coq_name(name: &str) -> String {
    let legal = |letter: char| if letter.is_alphanumeric() || letter == '\'' { letter } else { '_' };
    let stem: String = name.strip_suffix(".v").unwrap_or(name).chars().map(legal).collect();
    let starts_well = stem.starts_with(|first: char| first.is_alphabetic() || first == '_');
    format!("{}{stem}.v", if starts_well { "" } else { "proofs_" })
}
