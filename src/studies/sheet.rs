//! What one run of an experiment has to show, and the files that hold it.

use crate::error::Result;
use crate::files;
use crate::render::chart::Chart;
use serde_json::Value;
use std::path::Path;

/// All that one run of an experiment has to show.
pub struct Sheet {
    pub name: &'static str,
    /// The flags that reproduce it.
    pub flags: String,
    pub summary: Value,
    /// What it found, in words.
    pub text: String,
    /// Whether every check in it passed.
    pub passed: bool,
    /// False if some case ran out of time.
    pub is_complete: bool,
    /// Each CSV file's name and contents.
    pub tables: Vec<(&'static str, String)>,
    pub charts: Vec<Chart>,
}

impl Sheet {
    pub fn command(&self) -> String {
        format!("{} {}", self.name, self.flags)
    }

    /// Each file's path under the output folder, and its contents.
    pub fn files(&self) -> Vec<(String, String)> {
        let mut summary = self.summary.clone();
        summary["command"] = self.command().into();
        let files = self.tables.iter().map(|(file, rows)| (file.to_string(), rows.clone()));
        let files =
            files.chain(self.charts.iter().flat_map(Chart::drawings).map(|drawing| (drawing.file, drawing.svg)));
        let files = files.chain([("summary.json".to_owned(), files::versioned(self.name, summary))]);
        files.map(|(file, contents)| (format!("{}/{file}", self.name), contents)).collect()
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        self.files().iter().try_for_each(|(file, contents)| files::write(&out.join(file), contents))
    }
}

/// No field that the experiments write holds a comma, a quote or a user's text.
pub fn csv(header: &str, rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter().fold(format!("{header}\n"), |text, row| text + &row + "\n")
}

/// At most `most` of the numbers under `count`, evenly spread, with both ends.
pub fn spread(count: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    (0..count.min(most)).map(move |taken| if count <= most { taken } else { taken * (count - 1) / (most - 1) })
}
