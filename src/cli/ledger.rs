//! `verify`, and the flags for the ranges of claims.

use super::output::{Output, Status};
use crate::arguments::{self, MAX_PACKET, MAX_PILES, within};
use crate::error::{Result, refuse};
use crate::files;
use crate::language::argument;
use crate::ledger::{self as claims, Finding, Ranges};
use crate::report::ledger;
use crate::sweep::Set;
use crate::words::{about, commas, count};
use clap::Args;
use num_bigint::BigUint;
use std::path::PathBuf;

// A flag that was not typed is None, so that `reproduce` can leave each experiment its own default.
#[derive(Args)]
pub(super) struct RangeFlags {
    /// The bases of claims about digits [default: 2..36]
    #[arg(long, value_name = "SET", value_parser = arguments::bases)]
    pub bases: Option<Set>,
    /// The lengths of their numerals [default: 2..4]
    #[arg(long, value_name = "SET", value_parser = arguments::lengths)]
    pub digits: Option<Set>,
    /// The even decks of claims about faros [default: 2..10000]
    #[arg(long, value_name = "SET", value_parser = argument::decks)]
    pub decks: Option<Set>,
    /// The piles in each round of the pile trick, which is played with piles^rounds cards [default: 3]
    #[arg(long, value_name = "N", value_parser = within(2..=MAX_PILES))]
    pub piles: Option<u32>,
    /// The number of its rounds [default: 3]
    #[arg(long, value_name = "N", value_parser = within(1..=100))]
    pub rounds: Option<u32>,
}

impl RangeFlags {
    pub fn ranges(&self) -> Result<Ranges> {
        let usual = Ranges::default();
        let piles = self.piles.unwrap_or(usual.piles as u32);
        let rounds = self.rounds.unwrap_or(usual.rounds as u32);
        let cards = BigUint::from(piles).pow(rounds);
        if cards > MAX_PACKET.into() {
            refuse!(
                "{piles} piles and {} need {} cards; the limit is {}. With those piles, --rounds can be at most {}",
                count(rounds, "round"),
                about(&cards),
                commas(MAX_PACKET),
                MAX_PACKET.ilog(piles)
            );
        }
        Ok(Ranges {
            bases: self.bases.clone().unwrap_or(usual.bases),
            digits: self.digits.clone().unwrap_or(usual.digits),
            decks: self.decks.clone().unwrap_or(usual.decks),
            piles: piles as usize,
            rounds: rounds as usize,
        })
    }
}

#[derive(Args)]
pub struct Verify {
    /// Claims to run, or prefixes such as `faro` [default: all]
    #[arg(value_name = "ID", value_delimiter = ',')]
    ids: Vec<String>,
    /// Write the whole proofs of those claims there, for Coq 8.16 to check
    #[arg(long, value_name = "OUT.v")]
    coq: Option<PathBuf>,
    #[command(flatten)]
    ranges: RangeFlags,
}

impl Verify {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let selection = claims::select(&self.ids)?;
        let ranges = self.ranges.ranges()?;
        let is_aside = self.coq.as_deref().is_some_and(files::is_stdout);
        if is_aside && output.is_json {
            refuse!("--coq and --json cannot share standard output; give --coq a file");
        }
        self.coq.as_deref().map(super::check::admit_script).transpose()?;
        let findings = claims::verify(&selection, &ranges)?;
        let width = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
        let status = Status::of_check(!findings.iter().any(Finding::is_surprise));
        let mut text = ledger::text(&findings, width);
        if let Some(path) = &self.coq {
            let script = claims::coq_script(&selection)?;
            files::write(path, &script.text())?;
            text += &format!("\n{} written to {}.\n", count(script.theorems, "proved theorem"), path.display());
        }
        if is_aside { Ok(status) } else { output.verdict(status, ledger::json(&findings), &text) }
    }
}
