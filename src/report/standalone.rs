//! The report on one document, held in memory, for a caller of the library.

use super::file_page;
use super::file_report::FileReport;
use super::slugs::Slugs;
use crate::answer::{Checked, Document, Observer};
use crate::checker::{ListingKind, Options};
use crate::error::Result;
use crate::language::value::Value;
use std::fmt;

/// What `sleightless check --out` writes for a [`Document`], in memory.
pub struct Report(FileReport);

impl Document {
    /// Checks the text as [`Document::check_each`] does, and makes its page, tables and charts.
    ///
    /// ```
    /// use sleightless::{Document, Options};
    ///
    /// let document = Document::parse("mine.claim", "table squares: for n in 1..3 list n, n^2 as square")?;
    /// let report = document.report(&Options::default(), &mut |checked| assert_eq!(checked.cases, 3))?;
    /// assert!(report.page().contains(r#"href="squares.csv""#));
    /// assert!(report.files().any(|file| file == ("squares.csv", "n,square\n1,1\n2,4\n3,9\n")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn report(&self, options: &Options, each: &mut (dyn FnMut(&Checked) + Send)) -> Result<Report> {
        let mut tee = Tee { report: FileReport::new(self.file(), &mut Slugs::default(), None), each };
        self.observe(options, &mut tee)?;
        Ok(Report(tee.report))
    }
}

impl Report {
    /// A whole HTML page, with its style and scripts inside it. It links to [`Report::files`] by their names.
    pub fn page(&self) -> String {
        file_page::page(&[&self.0])
    }

    /// The name and text of each CSV and SVG file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.files.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The result for each item.
    pub fn results(&self) -> impl Iterator<Item = &Checked> {
        self.0.checks()
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Report").field(&self.0.name).finish()
    }
}

/// Shows each result to the caller on its way into the report.
struct Tee<'a> {
    report: FileReport,
    each: &'a mut (dyn FnMut(&Checked) + Send),
}

impl Observer for Tee<'_> {
    fn table(&mut self, id: &str, kind: ListingKind, columns: &[String]) -> Result<()> {
        self.report.table(id, kind, columns)
    }

    fn rows(&mut self, cells: &[Value]) -> Result<()> {
        self.report.rows(cells)
    }

    fn checked(&mut self, checked: Checked) -> Result<()> {
        (self.each)(&checked);
        self.report.checked(checked)
    }
}
