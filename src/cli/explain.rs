//! `explain`: a claim of the ledger, a classic, or the tricks and theorems of a user's file.

use super::ledger::RangeFlags;
use super::output::{Output, Status};
use super::{check, story, working};
use crate::answer::{Checked, ClaimFile};
use crate::checker::Options;
use crate::error::{Result, refuse};
use crate::ledger::{self as claims, Selection};
use crate::render::text::{BOLD, paint, wrap};
use crate::report::ledger;
use crate::tricks::library::CLASSICS;
use crate::words::{excerpt, join};
use clap::Args;
use serde_json::json;
use std::path::Path;

#[derive(Args)]
pub struct Explain {
    /// A claim that `verify` lists, a classic such as `gilbreath`, or a claim file
    #[arg(value_name = "ID|FILE")]
    id: String,
    /// Of a classic or a file, explain only the trick or theorem of this name
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    #[command(flatten)]
    ranges: RangeFlags,
}

impl Explain {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let path = Path::new(&self.id);
        let stem = self.id.strip_suffix(".claim");
        let classic = CLASSICS.iter().find(|classic| classic.stem == stem.unwrap_or(&self.id));
        match (claims::select(std::slice::from_ref(&self.id)), classic) {
            (Ok(selection), _) if selection.len() == 1 && self.only.is_none() => self.claim(&selection, output),
            _ if path.is_file() || self.id == "-" => self.file(&check::read(path)?, None, output),
            (Ok(selection), _) if selection.len() == 1 => refuse!("--only is for a classic or a file, not for a claim"),
            (Ok(selection), _) if self.only.is_none() || classic.is_none() => {
                let ids = join(selection.iter().map(|(_, claim)| claim.id), "\n  ");
                let trick =
                    classic.map_or(String::new(), |own| format!("\nFor the classic, name `{}.claim`.", own.stem));
                refuse!("`{}` starts {} claims; name one:\n  {ids}{trick}", excerpt(&self.id), selection.len())
            }
            (_, Some(classic)) => self.file(&ClaimFile::read(classic.stem, classic.text)?, classic.sample, output),
            _ if stem.is_some() || path.components().count() > 1 => self.file(&check::read(path)?, None, output),
            (selection, None) => self.claim(&selection?, output),
        }
    }

    fn claim(&self, selection: &Selection, output: &mut Output) -> Result<Status> {
        let finding = &claims::verify(selection, &self.ranges.ranges()?)?[0];
        let mut json = ledger::finding_json(finding);
        json["why"] = finding.claim.why.into();
        json["definitions"] = finding.definitions.clone().into();
        json["tie"] = finding.tie.clone().into();
        json["proof"] = finding.theorems.iter().map(|theorem| theorem.text.as_str()).collect();
        let text = ledger::explanation(finding, &|script| working::told(&script.trick_working));
        output.verdict(Status::of_check(!finding.is_surprise()), json, &text)
    }

    /// A trick that fails is explained too, so that is no failure of the command.
    fn file(&self, file: &ClaimFile, sample: Option<u64>, output: &mut Output) -> Result<Status> {
        self.only.iter().try_for_each(|id| check::refuse_unknown(id, std::slice::from_ref(file)))?;
        let mut results: Vec<Checked> = Vec::new();
        file.check(&Options { only: self.only.clone(), sample, ..Options::default() }, &mut results)?;
        let opening = file.source.opening_comment();
        let mut passages = Vec::from_iter((!opening.is_empty() && self.only.is_none()).then(|| opening.clone() + "\n"));
        passages.extend(results.iter().map(|checked| explained(checked, &opening)));
        let result = |checked: &Checked| {
            let mut json = checked.to_json();
            json["working"] = console::strip_ansi_codes(&reasoning(checked)).into();
            json
        };
        let status =
            results.iter().filter(|own| own.cause.is_some()).map(check::status).fold(Status::Done, Status::worse);
        output.verdict(status, json!({ "results": Vec::from_iter(results.iter().map(result)) }), &passages.join("\n"))
    }
}

/// An item's comment, its text, its verdict and the reasoning.
fn explained(checked: &Checked, opening: &str) -> String {
    let comment =
        if checked.comment == opening { String::new() } else { wrap(&checked.comment.replace('\n', " "), "") };
    let script = textwrap::indent(&checked.text, "    ");
    let verdict = check::described(checked, None);
    format!("{}\n{}\n\n{script}\n\n{verdict}{}", paint(BOLD, &checked.id), comment.trim_end(), reasoning(checked))
        .replace("\n\n\n", "\n\n")
}

/// The working of a proof, or else a performance.
fn reasoning(checked: &Checked) -> String {
    match &checked.outline {
        Some(outline) => outline.text("    "),
        None if checked.trick_working.is_empty() => story::told(&checked.stories),
        None => working::told(&checked.trick_working),
    }
}
