//! The claim files that `reproduce` checks beside the ledger: the classic tricks, and the explorations.

use super::dossier::Dossier;
use super::stems::Stems;
use crate::checker::{Checked, ClaimFile, Options, Verdict};
use crate::error::Result;
use crate::tricks::library::{CLASSICS, Classic};
use serde_json::Value;

const TRICKS_FOLDER: &str = "tricks";
const EXPLORATIONS_FOLDER: &str = "claims";

/// A folder of `experiments/`. The results have a folder of the same name, with a page for each file.
pub struct Shelf {
    pub folder: &'static str,
    pub volumes: Vec<Volume>,
}

/// A file that ships with the program, and what its check found.
pub struct Volume {
    pub stem: &'static str,
    /// How often its tricks were performed at random, if they were not searched.
    pub sample: Option<u64>,
    pub dossier: Dossier,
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
    exploration!("mind-reader", ["zero_allowed"]),
];

/// Each file and table that is also written as an OEIS b-file, and that b-file's name.
const B_FILES: [(&str, &str, &str); 1] = [("primitive-root-2", "primes", "b001122.txt")];

/// The page of every file, known before any is checked.
pub fn pages() -> impl Iterator<Item = String> {
    let shelves = [(TRICKS_FOLDER, CLASSICS), (EXPLORATIONS_FOLDER, EXPLORATIONS)];
    shelves.into_iter().flat_map(|(folder, files)| files.iter().map(move |file| page_file(folder, file.stem)))
}

fn page_file(folder: &str, stem: &str) -> String {
    format!("{folder}/{stem}.html")
}

impl Shelf {
    pub fn tricks() -> Result<Self> {
        Self::check(TRICKS_FOLDER, CLASSICS)
    }

    pub fn explorations() -> Result<Self> {
        Self::check(EXPLORATIONS_FOLDER, EXPLORATIONS)
    }

    fn check(folder: &'static str, files: &'static [Classic]) -> Result<Self> {
        let volume = |&Classic { stem, text, sample, refuted }: &Classic| {
            let file = ClaimFile::read(&format!("experiments/{folder}/{stem}.claim"), text)?;
            let mut dossier = Dossier::new(&file, &mut Stems::default(), None);
            file.check(&Options { sample, room_for_rows: usize::MAX, ..Options::default() }, &mut dossier)?;
            for (_, id, name) in B_FILES.iter().filter(|(file, ..)| *file == stem) {
                dossier.add_b_file(id, name);
            }
            Ok(Volume { stem, sample, dossier, refuted })
        };
        Ok(Self { folder, volumes: files.iter().map(volume).collect::<Result<_>>()? })
    }

    /// A file's page, from the top of the results folder.
    pub fn page(&self, volume: &Volume) -> String {
        page_file(self.folder, volume.stem)
    }

    pub fn sampled(&self) -> impl Iterator<Item = (&Volume, u64)> {
        self.volumes.iter().filter_map(|volume| Some((volume, volume.sample?)))
    }

    /// Each item's result as `check --json` gives it.
    pub fn json(&self) -> Value {
        let result = |file: &str, checked: &Checked| {
            let mut result = checked.to_json();
            result["file"] = file.into();
            result
        };
        let dossiers = self.volumes.iter().map(|volume| &volume.dossier);
        dossiers.flat_map(|dossier| dossier.checks().map(|checked| result(&dossier.name, checked))).collect()
    }

    /// The files with an item whose verdict is not the one recorded for it.
    pub fn surprises(&self) -> impl Iterator<Item = &str> {
        self.volumes.iter().filter(|volume| volume.has_surprise()).map(|volume| &*volume.dossier.name)
    }
}

impl Volume {
    /// The command that checks it again, in the program's folder.
    pub fn command(&self) -> String {
        let sample = self.sample.map_or(String::new(), |times| format!(" --sample {times}"));
        format!("sleightless check {}{sample}", self.dossier.name)
    }

    fn has_surprise(&self) -> bool {
        self.dossier.checks().any(|checked| match checked.verdict {
            Verdict::Refuted => !self.refuted.contains(&&*checked.id),
            Verdict::Error | Verdict::Rejected | Verdict::Skipped => true,
            _ => self.refuted.contains(&&*checked.id),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let shelf = Shelf::check("x", files).unwrap();
        assert!(shelf.surprises().eq(["a", "b", "c"].map(|stem| format!("experiments/x/{stem}.claim"))));
    }
}
