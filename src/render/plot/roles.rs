//! Which columns name a series, which goes across, and which go up.

use super::datum::{CellKind, Datum};
use super::transform::{Coordinate, Transform};
use crate::render::chart::PALETTE;
use crate::words::{excerpt, list};
use std::collections::HashSet;
use std::ops::Range;

/// Enough for every base up to 36.
pub const MAX_SERIES: usize = 40;

/// What a table's rows are, which decides how they are charted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlotKind {
    /// Values, drawn as lines or points.
    List,
    /// Counts or chances in the last column, drawn as bars.
    Tally,
    /// Values that each beat the last, drawn as steps.
    Records,
}

pub struct Roles {
    pub kind: PlotKind,
    pub headings: Vec<String>,
    contents: Vec<CellKind>,
    /// The columns whose values name a series.
    pub series: Range<usize>,
    /// None if the rows are only numbered.
    pub x: Option<usize>,
    pub ys: Vec<usize>,
    pub x_transform: Transform,
    pub y_transform: Transform,
}

fn distinct(rows: &[Vec<Datum>], columns: Range<usize>) -> usize {
    rows.iter().map(|row| &row[columns.clone()]).collect::<HashSet<_>>().len()
}

impl Roles {
    /// Judges by the first rows of a table that has at least one column.
    pub fn new(kind: PlotKind, headings: &[String], rows: &[Vec<Datum>]) -> Self {
        let content = |column: usize| rows.iter().map(|row| row[column].content()).min().unwrap_or(CellKind::Numbers);
        let mut roles = Self {
            kind,
            headings: headings.to_vec(),
            contents: (0..headings.len()).map(content).collect(),
            series: 0..0,
            x: None,
            ys: vec![headings.len() - 1],
            x_transform: Transform::Plain,
            y_transform: Transform::Plain,
        };
        match headings.len().checked_sub(2) {
            None => {}
            Some(key) if kind == PlotKind::Tally => {
                roles.series = 0..key;
                roles.x = roles.is_measured(key).then_some(key);
            }
            Some(next_to_last) => {
                // The leading columns that tell the rows apart are what was varied, and the rest are what was found.
                let names = usize::from(roles.contents[0] == CellKind::Texts);
                let key = (names..next_to_last).find(|&key| distinct(rows, 0..key + 1) == rows.len());
                roles.choose_across(key.unwrap_or(next_to_last), rows);
                roles.choose_up(key.unwrap_or(next_to_last) + 1);
            }
        }
        roles.x_transform = roles.x.map_or(Transform::Plain, |x| Transform::fitting(rows.iter().map(|row| row[x])));
        roles.y_transform = Transform::fitting(rows.iter().flat_map(|row| roles.ys.iter().map(|&y| row[y])));
        roles
    }

    fn is_measured(&self, column: usize) -> bool {
        self.contents[column] <= CellKind::Truths
    }

    fn choose_across(&mut self, key: usize, rows: &[Vec<Datum>]) {
        let are_few = |columns: Range<usize>| distinct(rows, columns) <= MAX_SERIES;
        if self.is_measured(key) && are_few(0..key) {
            self.series = 0..key;
            self.x = Some(key);
        } else if self.is_measured(0) {
            self.series = if self.is_measured(key) && are_few(1..key + 1) { 1..key + 1 } else { 0..0 };
            self.x = Some(0);
        }
    }

    fn choose_up(&mut self, first_found: usize) {
        let found = first_found..self.contents.len();
        let best = self.contents[found.clone()].iter().min().copied().unwrap_or(CellKind::Texts);
        let most = if self.kind == PlotKind::List && self.series.is_empty() { PALETTE.len() } else { 1 };
        let alike: Vec<usize> = found.filter(|&column| self.contents[column] == best).collect();
        self.ys = alike[alike.len().saturating_sub(most)..].to_vec();
        if best == CellKind::Texts
            && let Some(x) = self.x.take()
        {
            self.ys = vec![x];
        }
    }

    /// Where a row lies across the chart. Rows are numbered from 1.
    #[inline]
    pub fn across<'a>(&self, row: &[Datum<'a>], number: u64) -> Option<Coordinate<'a>> {
        self.x.map_or(Some(Coordinate::Small(number as i64)), |x| self.x_transform.read(row[x]))
    }

    pub fn label(&self, column: usize) -> String {
        let measure = if self.contents[column] == CellKind::Lists { "length of " } else { "" };
        format!("{measure}{}", excerpt(&self.headings[column]))
    }

    pub fn x_label(&self) -> String {
        self.x.map_or("row".to_owned(), |x| self.label(x))
    }

    pub fn y_label(&self) -> String {
        list(self.ys.iter().map(|&y| self.label(y)), "and")
    }

    /// The headings of some columns, as a phrase.
    pub fn names(&self, columns: Range<usize>) -> String {
        list(self.headings[columns].iter().map(|heading| excerpt(heading)), "and")
    }
}
