//! `check`: a user's own claim files.

use super::flags::Allowance;
use super::output::{Output, Status};
use crate::checker::{Checked, ClaimFile, Verdict};
use crate::error::Result;
use crate::files;
use crate::report::ledger::{painted, values_json};
use crate::words::{assignments, brief, count};
use clap::Args;
use serde_json::json;
use std::{io::Write, path::PathBuf};

#[derive(Args)]
pub struct Check {
    /// Claim files, in UTF-8
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write each proof obligation there as SMT-LIB 2, for a solver to confirm
    #[arg(long, value_name = "DIR")]
    smt: Option<PathBuf>,
    #[command(flatten)]
    allowance: Allowance,
}

impl Check {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let read = |path: &PathBuf| ClaimFile::read(&path.to_string_lossy(), &files::read(path)?);
        let parsed: Vec<ClaimFile> = self.files.iter().map(read).collect::<Result<_>>()?;
        self.smt.iter().try_for_each(|folder| files::probe(&folder.join("obligation.smt2")))?;
        let (mut results, mut passed, mut scripts) = (Vec::new(), true, 0);
        for (path, file) in self.files.iter().zip(&parsed) {
            let mut heading = if parsed.len() > 1 { format!("{}\n", path.display()) } else { String::new() };
            for checked in file.check(self.allowance.budget, self.smt.is_some()) {
                let checked = checked?;
                passed &= !matches!(checked.verdict, Verdict::Refuted | Verdict::Rejected);
                for (folder, script) in self.smt.iter().cycle().zip(&checked.scripts) {
                    scripts += 1;
                    files::write(&folder.join(format!("{scripts:03}-{:.40}.smt2", checked.id)), script)?;
                }
                if !output.is_json {
                    // A reader that has left does not change the verdict; any other fault comes back below.
                    write!(output.stream, "{}{}", std::mem::take(&mut heading), described(&checked)).ok();
                }
                results.push(json!({
                    "id": checked.id,
                    "verdict": checked.verdict.to_string(),
                    "cases": checked.cases,
                    "counterexample": values_json(checked.counterexample.as_ref()),
                    "line": checked.line,
                    "reason": checked.reason,
                    "file": path.to_string_lossy(),
                }));
            }
        }
        let mut text = format!("{} checked", count(results.len(), "statement"));
        text.extend(
            self.smt.map(|folder| format!("; {} written to {}", count(scripts, "obligation"), folder.display())),
        );
        output.verdict(Status::of_check(passed), json!({ "results": results }), &(text + ".\n"))
    }
}

fn described(checked: &Checked) -> String {
    let values = checked.counterexample.iter().flatten().map(|(name, value)| (name.clone(), brief(value)));
    let detail = match checked.verdict {
        Verdict::Holds => format!("in {}", count(checked.cases, "case")),
        Verdict::Refuted if checked.counterexample == Some(Vec::new()) => "as it stands".to_owned(),
        Verdict::Refuted => format!("at {} (case {})", assignments(&values.collect::<Vec<_>>()), brief(checked.cases)),
        Verdict::Skipped => "as it has no case: a range is empty, or nothing passes `where`".to_owned(),
        Verdict::Proved => "for all values".to_owned(),
        Verdict::Rejected => format!("at line {}", checked.line),
    };
    let reason = checked.reason.as_ref().map_or(String::new(), |reason| textwrap::indent(reason, "    ") + "\n");
    format!("{}: {} {detail}\n{reason}", checked.id, painted(checked.verdict))
}
