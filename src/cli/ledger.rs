//! `reproduce`, `verify` and `explain`.

use super::output::{Output, Status};
use super::{experiments, flags};
use crate::error::{Result, refuse};
use crate::language::typed;
use crate::ledger::{self as claims, Finding, Ranges};
use crate::report::{folder::Folder, ledger};
use crate::sweep::Set;
use crate::words::{count, excerpt, join};
use clap::Args;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
struct RangeFlags {
    /// The bases of claims about digits
    #[arg(long, value_name = "SET", default_value = Ranges::default().bases.to_string(), value_parser = flags::bases)]
    bases: Set,
    /// The lengths of their numerals
    #[arg(long, value_name = "SET", value_parser = flags::lengths)]
    #[arg(default_value = Ranges::default().digits.to_string())]
    digits: Set,
    /// The even decks of claims about faros
    #[arg(long, value_name = "SET", default_value = Ranges::default().decks.to_string(), value_parser = typed::decks)]
    decks: Set,
}

impl From<RangeFlags> for Ranges {
    fn from(RangeFlags { bases, digits, decks }: RangeFlags) -> Self {
        Self { bases, digits, decks }
    }
}

#[derive(Args)]
pub struct Verify {
    /// Claims to run, or prefixes such as `faro` [default: all]
    #[arg(value_name = "ID", value_delimiter = ',')]
    ids: Vec<String>,
    #[command(flatten)]
    ranges: RangeFlags,
}

impl Verify {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let findings = claims::verify(&claims::select(&self.ids)?, &self.ranges.into())?;
        let width = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
        let status = Status::of_check(!findings.iter().any(Finding::is_surprise));
        output.verdict(status, ledger::json(&findings), &ledger::text(&findings, width))
    }
}

#[derive(Args)]
pub struct Explain {
    /// A claim that `verify` lists
    id: String,
    #[command(flatten)]
    ranges: RangeFlags,
}

impl Explain {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let selection = claims::select(std::slice::from_ref(&self.id))?;
        if selection.len() > 1 {
            let ids = join(selection.iter().map(|(_, claim)| claim.id), "\n  ");
            refuse!("`{}` starts {} claims; name one:\n  {ids}", excerpt(&self.id), selection.len());
        }
        let finding = &claims::verify(&selection, &self.ranges.into())?[0];
        let mut json = ledger::finding_json(finding);
        json["why"] = finding.claim.why.into();
        json["proof"] = finding.theorems.iter().map(|theorem| theorem.text.as_str()).collect();
        output.verdict(Status::of_check(!finding.is_surprise()), json, &ledger::explanation(finding))
    }
}

#[derive(Args)]
pub struct Reproduce {
    /// The folder to fill
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// Write nothing, and exit 1 if the folder's generated files differ
    #[arg(long)]
    check: bool,
}

impl Reproduce {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let Self { out, check } = &self;
        if !check {
            Folder::prepare(out)?;
        }
        let findings = claims::verify(&claims::select(&[])?, &Ranges::default())?;
        let sheets = experiments::with_default_flags()?;
        let folder = Folder::new(&findings, &sheets);
        let surprises = findings.iter().filter(|finding| finding.is_surprise()).map(|finding| finding.claim.id);
        let failed: Vec<&str> =
            surprises.chain(sheets.iter().filter(|(_, sheet)| !sheet.passed).map(|(_, sheet)| sheet.name)).collect();
        let mut text = ledger::digest(&findings);
        text.extend(failed.iter().map(|name| format!("A check that should pass failed: {name}\n")));
        let differences = if *check { folder.differences(out) } else { Vec::new() };
        text += &if !check {
            format!("Wrote {}. Open {}\n", count(folder.write(out)?, "file"), out.join("index.html").display())
        } else if differences.is_empty() {
            format!("The generated files in {} are up to date.\n", out.display())
        } else {
            format!("Missing or different in {}:\n  {}\n", out.display(), differences.join("\n  "))
        };
        let json = json!({ "claims": ledger::json(&findings)["claims"], "failed": failed, "differences": differences });
        output.verdict(Status::of_check(failed.is_empty() && differences.is_empty()), json, &text)
    }
}
