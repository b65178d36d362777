//! A table that is all in memory, for the library's users.

use super::chart::Chart;
use super::plot::{Plot, PlotKind};
use super::{csv, text};
use std::fmt::{self, Display};

/// Rows under headings, to print in columns, save as CSV or chart.
///
/// ```
/// use sleightless::{PlotKind, Table};
///
/// let mut table = Table::new(["n", "square"]);
/// for n in 9..=10 {
///     table.row(&[&n, &(n * n)]);
/// }
/// assert_eq!(table.to_string(), "   n  square\n   9      81\n  10     100\n");
/// assert_eq!(table.csv(), "n,square\n9,81\n10,100\n");
/// assert!(table.chart(PlotKind::List, "squares", "How fast do squares grow?", "").svg().starts_with("<svg"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(headings: impl IntoIterator<Item: Display>) -> Self {
        Self { headings: headings.into_iter().map(|heading| heading.to_string()).collect(), rows: Vec::new() }
    }

    /// Adds a row. A chart measures cells that print as whole numbers of any size, as chances such as `9/11`, or as
    /// `true` and `false`. Any other cell is a name.
    ///
    /// # Panics
    /// If there is not one cell for each heading.
    pub fn row(&mut self, cells: &[&dyn Display]) {
        assert_eq!(cells.len(), self.headings.len(), "a row needs one cell for each heading");
        self.rows.push(cells.iter().map(ToString::to_string).collect());
    }

    /// The headings, in order.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// Each row's cells, as they are printed.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// The text of a CSV file, with the headings first.
    pub fn csv(&self) -> String {
        csv::text(&self.headings, &self.rows)
    }

    /// The chart that fits the rows. With three columns, the first names a series, the second goes across and the
    /// third goes up; but if the first has a different number in every row, it goes across and both others go up. `name` is for its
    /// files, and an empty title or caption gets a plain one.
    pub fn chart(&self, kind: PlotKind, name: &str, title: &str, caption: &str) -> Chart {
        let mut plot = Plot::new(kind, &self.headings);
        self.rows.iter().for_each(|row| plot.text_row(row));
        plot.chart(name, title, caption)
    }
}

/// In columns, with numbers to the right.
impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_number = |cell: &str| cell.chars().all(|character| matches!(character, '0'..='9' | '-' | '.' | ','));
        let aligned = |(column, heading): (usize, &String)| {
            let side = if self.rows.iter().all(|row| is_number(&row[column])) { ">" } else { "" };
            format!("{side}{heading}")
        };
        let painted = text::table(self.headings.iter().enumerate().map(aligned), self.rows.iter().cloned());
        anstream::adapter::strip_str(&painted).fmt(f)
    }
}
