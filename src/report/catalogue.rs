//! The claim files that `reproduce` checks beside the ledger: the classic tricks, and the explorations.

use super::file_report::FileReport;
use super::layout::Workbench;
use super::slugs::Slugs;
use crate::answer::{Checked, ClaimFile};
use crate::checker::{Options, Verdict};
use crate::error::Result;
use crate::tricks::library::{CLASSICS, Classic};
use serde_json::Value;

const TRICKS_FOLDER: &str = "tricks";
const EXPLORATIONS_FOLDER: &str = "claims";

/// A folder of `experiments/`. The results have a folder of the same name, with a page for each file.
pub struct Catalogue {
    pub folder: &'static str,
    pub entries: Vec<Entry>,
}

/// A file that ships with the program, and what its check found.
pub struct Entry {
    pub stem: &'static str,
    /// How often its tricks were performed at random, if they were not searched.
    pub sample: Option<u64>,
    pub report: FileReport,
    /// The items that are there to show a failure.
    refuted: &'static [&'static str],
}

macro_rules! exploration {
    ($stem:literal, $refuted:expr) => {
        Classic {
            stem: $stem,
            text: include_str!(concat!("../../experiments/claims/", $stem, ".claim")),
            sample: None,
            refuted: &$refuted,
        }
    };
}

const EXPLORATIONS: &[Classic] = &[
    exploration!("kaprekar", []),
    exploration!("primitive-root-2", []),
    exploration!("faro-records", []),
    exploration!("shuffling", []),
    exploration!("riffle-distances", []),
    exploration!("lychrel", []),
    exploration!("mind-reader", ["zero_allowed"]),
];

/// Each file and table that is also written as an OEIS b-file, and that b-file's name.
const B_FILES: [(&str, &str, &str); 1] = [("primitive-root-2", "primes", "b001122.txt")];

/// The page of every file, known before any is checked.
pub fn pages() -> impl Iterator<Item = String> {
    let catalogues = [(TRICKS_FOLDER, CLASSICS), (EXPLORATIONS_FOLDER, EXPLORATIONS)];
    catalogues.into_iter().flat_map(|(folder, files)| files.iter().map(move |file| page_file(folder, file.stem)))
}

fn page_file(folder: &str, stem: &str) -> String {
    format!("{folder}/{stem}.html")
}

impl Catalogue {
    pub fn tricks() -> Result<Self> {
        Self::check(TRICKS_FOLDER, CLASSICS)
    }

    pub fn explorations() -> Result<Self> {
        Self::check(EXPLORATIONS_FOLDER, EXPLORATIONS)
    }

    fn check(folder: &'static str, files: &'static [Classic]) -> Result<Self> {
        let entry = |&Classic { stem, text, sample, refuted }: &Classic| {
            let file = ClaimFile::read(&format!("experiments/{folder}/{stem}.claim"), text)?;
            let mut report = FileReport::new(&file, &mut Slugs::default(), None);
            report.workbench = Some(Workbench { root: "../", sample });
            file.check(&Options { sample, room_for_rows: usize::MAX, ..Options::default() }, &mut report)?;
            for (_, id, name) in B_FILES.iter().filter(|(file, ..)| *file == stem) {
                report.add_b_file(id, name);
            }
            Ok(Entry { stem, sample, report, refuted })
        };
        Ok(Self { folder, entries: files.iter().map(entry).collect::<Result<_>>()? })
    }

    /// A file's page, from the top of the results folder.
    pub fn page(&self, entry: &Entry) -> String {
        page_file(self.folder, entry.stem)
    }

    pub fn sampled(&self) -> impl Iterator<Item = (&Entry, u64)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.sample?)))
    }

    /// Each item's result as `check --json` gives it.
    pub fn json(&self) -> Value {
        let result = |file: &str, checked: &Checked| {
            let mut result = checked.to_json();
            result["file"] = file.into();
            result
        };
        let file_reports = self.entries.iter().map(|entry| &entry.report);
        file_reports.flat_map(|report| report.checks().map(|checked| result(&report.name, checked))).collect()
    }

    /// The files with an item whose verdict is not the one recorded for it.
    pub fn surprises(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| entry.has_surprise()).map(|entry| &*entry.report.name)
    }
}

impl Entry {
    /// The command that checks it again, in the program's folder.
    pub fn command(&self) -> String {
        let sample = self.sample.map_or(String::new(), |times| format!(" --sample {times}"));
        format!("sleightless check {}{sample}", self.report.name)
    }

    fn has_surprise(&self) -> bool {
        self.report.checks().any(|checked| match checked.verdict {
            Verdict::Refuted | Verdict::Impossible => !self.refuted.contains(&&*checked.id),
            Verdict::Error | Verdict::Rejected | Verdict::Skipped => true,
            _ => self.refuted.contains(&&*checked.id),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_can_be_checked_by_itself() {
        let text = "# Title\n\n# Twice\ndef twice(n) = 2*n\n\nclaim c: for n in 1..3 show n > 1\n\n\
                    routine under(packet p):\n  cut p at twice(1)\n\n\
                    # Third\ntrick t: packet p = [1..3] do under(p) show p[1] = 3\n";
        let files = vec![Classic { stem: "a", text, sample: None, refuted: &["c"] }].leak();
        let report = &Catalogue::check("x", files).unwrap().entries[0].report;
        for checked in report.checks() {
            let alone = ClaimFile::read("b", &report.script(checked)).unwrap().results().unwrap();
            assert_eq!((alone.len(), alone[0].verdict, &alone[0].comment), (1, checked.verdict, &checked.comment));
        }
    }

    #[test]
    fn a_verdict_other_than_the_recorded_one_is_a_surprise() {
        const TRUE: &str = "claim c: for n in 1..3 show n > 0";
        const FALSE: &str = "claim c: for n in 1..3 show n > 1";
        let files = &[
            Classic { stem: "holds", text: TRUE, sample: None, refuted: &[] },
            Classic { stem: "fails", text: FALSE, sample: None, refuted: &["c"] },
            Classic { stem: "a", text: TRUE, sample: None, refuted: &["c"] },
            Classic { stem: "b", text: FALSE, sample: None, refuted: &[] },
            Classic { stem: "c", text: "claim c: for n in 0..3 show 1/n > 0", sample: None, refuted: &[] },
        ];
        let catalogue = Catalogue::check("x", files).unwrap();
        assert!(catalogue.surprises().eq(["a", "b", "c"].map(|stem| format!("experiments/x/{stem}.claim"))));
    }
}
