//! Running the experiments. Their binaries and `reproduce` both come through here.

use super::flags::{self, Common};
use super::output::{self, Status};
use crate::error::{Result, refuse};
use crate::files::{self, FolderLock};
use crate::studies::{sheet::Sheet, study::Study};
use clap::Parser;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use crate::studies::gopher::flags::MagicGopher;
pub use crate::studies::groups::flags::ShuffleGroups;
pub use crate::studies::orders::flags::FaroOrders;
pub use crate::studies::piles::flags::PileOrderings;
pub use crate::studies::scrambles::flags::DigitScrambles;

const OUT: &str = "results";

#[derive(Parser)]
#[command(name = E::NAME, version, after_help = format!("Example: {} {}", E::NAME, E::EXAMPLE))]
struct Binary<E: Study> {
    #[command(flatten)]
    experiment: E,
    /// Data and charts go to a folder of the experiment's name under this one
    #[arg(long, value_name = "DIR", default_value = OUT)]
    out: PathBuf,
    #[command(flatten)]
    common: Common,
}

pub fn run<E: Study>() -> ExitCode {
    let Binary::<E> { experiment, out, common } = flags::parse();
    output::serve(&common, |output| {
        if output.is_json && experiment.rows().is_some_and(files::is_dash) {
            refuse!("--json and `--csv -` both want standard output; give --csv a file");
        }
        let folder = out.join(E::NAME);
        files::probe(&folder.join("summary.json"))?;
        let (sheet, written) = match experiment.shard() {
            Some(shard) => {
                let path = shard.path(&out, E::NAME);
                (
                    experiment.sheet(&out)?,
                    format!("That is part {shard} alone, saved for --merge in {}", path.display()),
                )
            }
            None => {
                let _shared = FolderLock::share(&out)?;
                let _own = FolderLock::take(&folder)?;
                let sheet = experiment.sheet(&out)?;
                sheet.write(&out)?;
                (sheet, format!("The data and charts are in {}", folder.display()))
            }
        };
        let status = if sheet.is_complete { Status::of_check(sheet.passed) } else { Status::OutOfTime };
        let text = format!("{}\n{written}\n", sheet.text);
        if !output.is_json && experiment.rows().is_some_and(files::is_stdout) {
            anstream::stderr().write_all(text.as_bytes()).ok();
            return Ok(status);
        }
        output.verdict(status, sheet.summary, &text)
    })
}

/// Every experiment's sheet with no flags, beside the key of its article.
pub(super) fn with_default_flags() -> Result<Vec<(&'static str, Sheet)>> {
    fn sheet<E: Study>() -> Result<Sheet> {
        Binary::<E>::parse_from([E::NAME]).experiment.sheet(Path::new(OUT))
    }
    Ok(vec![
        ("piles", sheet::<PileOrderings>()?),
        ("digits", sheet::<DigitScrambles>()?),
        ("faro", sheet::<FaroOrders>()?),
        ("faro", sheet::<ShuffleGroups>()?),
        ("gopher", sheet::<MagicGopher>()?),
    ])
}
