//! What the results folder reports on.

use super::catalogue::Catalogue;
use crate::ledger::{Finding, Ranges};
use crate::studies::sheet::Sheet;

pub struct Contents {
    pub ranges: Ranges,
    pub findings: Vec<Finding>,
    /// Each experiment's sheet, with the key of the article or page that it belongs to.
    pub sheets: Vec<(&'static str, Sheet)>,
    pub tricks: Catalogue,
    pub explorations: Catalogue,
}

impl Contents {
    pub fn sheets_of(&self, article: &str) -> impl Iterator<Item = &Sheet> {
        self.sheets.iter().filter(move |(key, _)| *key == article).map(|(_, sheet)| sheet)
    }

    /// The claims, experiments and files in which a check that should pass did not.
    pub fn failures(&self) -> Vec<&str> {
        let claims = self.findings.iter().filter(|finding| finding.is_surprise()).map(|finding| finding.claim.id);
        let experiments = self.sheets.iter().filter(|(_, sheet)| !sheet.passed).map(|(_, sheet)| sheet.name);
        claims.chain(experiments).chain(self.tricks.surprises()).chain(self.explorations.surprises()).collect()
    }

    pub fn finding(&self, id: &str) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.claim.id == id)
    }

    /// A command of `sleightless`, with the ranges of this report.
    pub fn command(&self, words: &str) -> String {
        format!("sleightless {words}{}", self.ranges.flags())
    }
}
