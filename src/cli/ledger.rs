//! `verify` and `explain`.

use super::flags;
use super::output::{Output, Status};
use crate::error::{Result, refuse};
use crate::language::typed;
use crate::ledger::{self as claims, Finding, Ranges};
use crate::report::ledger;
use crate::sweep::Set;
use crate::words::{excerpt, join};
use clap::Args;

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
