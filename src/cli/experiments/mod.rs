//! Running the experiments. Their binaries and `reproduce` both come through here.

use super::flags::{self, Common};
use super::output::{self, Status};
use crate::error::Result;
use crate::files;
use crate::studies::{sheet::Sheet, study::Study};
use clap::Parser;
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
        let folder = out.join(E::NAME);
        files::probe(&folder.join("summary.json"))?;
        let sheet = experiment.sheet(&out)?;
        let written = match sheet.shard {
            None => sheet.write(&out).map(|()| format!("The data and charts are in {}", folder.display()))?,
            Some(shard) => {
                format!("That is part {shard} alone, saved for --merge in {}", shard.path(&out, E::NAME).display())
            }
        };
        let status = if sheet.is_complete { Status::of_check(sheet.passed) } else { Status::OutOfTime };
        output.verdict(status, sheet.summary, &format!("{}\n{written}\n", sheet.text))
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
