//! `--smt`: a folder that holds the proof obligations of one run, and of no earlier run.

use crate::answer::Checked;
use crate::error::Result;
use crate::files::{self, FolderLock};
use crate::words::count;
use std::fs;
use std::path::{Path, PathBuf};

/// How every script of ours starts, whichever release wrote it.
const MARK: &str = "; sleightless-obligation";

pub struct Scripts {
    folder: PathBuf,
    _lock: FolderLock,
    /// Each file's name and text.
    scripts: Vec<(String, String)>,
}

impl Scripts {
    pub fn new(folder: &Path) -> Result<Self> {
        files::probe(&folder.join("obligation.smt2"))?;
        Ok(Self { folder: folder.to_owned(), _lock: FolderLock::take(folder)?, scripts: Vec::new() })
    }

    pub fn add(&mut self, checked: &Checked) {
        for script in &checked.scripts {
            self.scripts.push((format!("{:03}-{:.40}.smt2", self.scripts.len() + 1, checked.id), script.clone()));
        }
    }

    /// Writes the scripts, removes ours that are left from earlier runs, and says what it did.
    pub fn write(self) -> Result<String> {
        self.scripts.iter().try_for_each(|(name, script)| files::write(&self.folder.join(name), script))?;
        for entry in fs::read_dir(&self.folder).map_err(files::at(&self.folder))? {
            let path = entry.map_err(files::at(&self.folder))?.path();
            if self.is_stale(&path) {
                fs::remove_file(&path).map_err(files::at(&path))?;
            }
        }
        Ok(format!("; {} written to {}", count(self.scripts.len(), "obligation"), self.folder.display()))
    }

    fn is_stale(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_numbered = name.split_once('-').is_some_and(|(number, _)| number.parse::<u64>().is_ok());
        is_numbered
            && name.ends_with(".smt2")
            && !self.scripts.iter().any(|(written, _)| *written == name)
            && path.is_file()
            && files::read(path).is_ok_and(|text| text.starts_with(MARK))
    }
}
