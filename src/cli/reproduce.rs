//! `reproduce`: the ledger, every experiment and the classic tricks, written to a folder.

use super::experiments;
use super::ledger::RangeFlags;
use super::output::{Output, Status};
use crate::error::Result;
use crate::ledger as claims;
use crate::render::text::wrap;
use crate::report::{catalogue::Catalogue, contents::Contents, gallery, ledger, results};
use crate::words::count;
use clap::Args;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct Reproduce {
    /// The folder to fill
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// Write nothing, and exit 1 if the folder's generated files differ
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    ranges: RangeFlags,
}

impl Reproduce {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let Self { out, check, ranges: flags } = &self;
        let ranges = flags.ranges()?;
        let _lock = (!check).then(|| results::prepare(out)).transpose()?;
        let findings = claims::verify(&claims::select(&[])?, &ranges)?;
        let contents = Contents {
            ranges,
            findings,
            sheets: experiments::sheets(flags)?,
            tricks: Catalogue::tricks()?,
            explorations: Catalogue::explorations()?,
        };
        let folder = results::folder(&contents)?;
        let failed = contents.failures();
        let mut text = ledger::digest(&contents.findings) + &wrap(&gallery::headline(&contents.tricks), "");
        text.extend(failed.iter().map(|name| format!("A check that should pass failed: {name}\n")));
        let differences = if *check { folder.differences(out) } else { Vec::new() };
        text += &if !check {
            format!("Wrote {}. Open {}\n", count(folder.write(out)?, "file"), out.join("index.html").display())
        } else if differences.is_empty() {
            format!("The generated files in {} are up to date.\n", out.display())
        } else {
            format!("Missing or different in {}:\n  {}\n", out.display(), differences.join("\n  "))
        };
        let json = json!({
            "claims": ledger::json(&contents.findings)["claims"],
            "tricks": contents.tricks.json(),
            "failed": failed,
            "differences": differences,
        });
        output.verdict(Status::of_check(failed.is_empty() && differences.is_empty()), json, &text)
    }
}
