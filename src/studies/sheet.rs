//! What one run of an experiment has to show, and the files that hold it.

use crate::error::Result;
use crate::files;
use crate::render::{chart::Chart, table::Table};
use serde_json::{Value, json};
use std::fmt::Display;
use std::path::Path;

/// All that one run of an [`Experiment`](crate::Experiment) has to show: a verdict, words, figures, tables and charts.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sheet {
    pub(crate) name: &'static str,
    /// The flags that reproduce it.
    pub(crate) flags: String,
    pub(crate) summary: Value,
    /// What it found, in words.
    pub(crate) text: String,
    /// Whether every check in it passed.
    pub(crate) passed: bool,
    /// False if some case ran out of time.
    pub(crate) is_complete: bool,
    /// Each CSV file's name and contents.
    pub(crate) tables: Vec<(&'static str, String)>,
    /// How to read the tables' columns, where their headings do not say enough.
    pub(crate) key: &'static str,
    pub(crate) charts: Vec<Chart>,
}

impl Sheet {
    /// Starts with whether every check passed, which decides the exit status, and the text for the terminal.
    pub fn new(passed: bool, text: impl Display) -> Self {
        Self {
            name: "",
            flags: String::new(),
            summary: json!({}),
            text: format!("{}\n", text.to_string().trim_end()),
            passed,
            is_complete: true,
            tables: Vec::new(),
            key: "",
            charts: Vec::new(),
        }
    }

    /// Adds a field to `--json` and `summary.json`. It is a string there, as JSON readers round large numbers.
    pub fn with_figure(mut self, name: &str, value: impl Display) -> Self {
        self.summary[name] = value.to_string().into();
        self
    }

    /// Adds a CSV file with a name such as `periods.csv`.
    pub fn with_table(mut self, file: &'static str, table: &Table) -> Self {
        self.tables.push((file, table.csv()));
        self
    }

    /// Adds a chart. It is drawn twice: as `NAME.svg`, and for phones as `NAME.narrow.svg`.
    pub fn with_chart(mut self, chart: Chart) -> Self {
        self.charts.push(chart);
        self
    }

    pub(crate) fn command(&self) -> String {
        format!("{} {}", self.name, self.flags).trim_end().to_owned()
    }

    /// Each file's path under the output folder, and its contents.
    pub(crate) fn files(&self) -> Vec<(String, String)> {
        let mut summary = self.summary.clone();
        summary["command"] = self.command().into();
        let tables = self.tables.iter().map(|(file, rows)| (file.to_string(), rows.clone()));
        let drawings = self.charts.iter().flat_map(Chart::drawings).map(|drawing| (drawing.file, drawing.svg));
        let files = tables.chain(drawings).chain([("summary.json".to_owned(), files::versioned(self.name, summary))]);
        files.map(|(file, contents)| (format!("{}/{file}", self.name), contents)).collect()
    }

    pub(crate) fn write(&self, out: &Path) -> Result<()> {
        self.files().iter().try_for_each(|(file, contents)| files::write(&out.join(file), contents))
    }
}

/// At most `most` of the numbers under `count`, evenly spread, with both ends.
pub fn spread(count: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    (0..count.min(most)).map(move |taken| if count <= most { taken } else { taken * (count - 1) / (most - 1) })
}
