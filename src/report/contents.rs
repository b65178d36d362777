//! What the results folder reports on.

use crate::ledger::{Finding, Ranges};
use crate::studies::sheet::Sheet;

pub struct Contents {
    pub ranges: Ranges,
    pub findings: Vec<Finding>,
    /// Each experiment's sheet, with the key of the article that it belongs to.
    pub sheets: Vec<(&'static str, Sheet)>,
}

impl Contents {
    pub fn sheets_of(&self, article: &str) -> impl Iterator<Item = &Sheet> {
        self.sheets.iter().filter(move |(key, _)| *key == article).map(|(_, sheet)| sheet)
    }

    pub fn finding(&self, id: &str) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.claim.id == id)
    }

    /// A command of `sleightless`, with the ranges of this report.
    pub fn command(&self, words: &str) -> String {
        format!("sleightless {words}{}", self.ranges.flags())
    }
}
