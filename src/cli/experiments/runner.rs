//! The `main` of an experiment: flags in, and its sheet out to a folder and the terminal.

use crate::cli::flags::{self, Common};
use crate::cli::output::{self, Status};
use crate::error::Result;
use crate::files::{self, FolderLock};
use crate::studies::{experiment::Experiment, sheet::Sheet, study::Study};
use crate::survey::shard::Shard;
use crate::terminal::interrupt;
use clap::{Args, FromArgMatches, Parser};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = S::NAME, version, after_help = format!("Example: {} {}", S::NAME, S::EXAMPLE))]
pub struct Binary<S: Study> {
    #[command(flatten)]
    pub study: S,
    #[command(flatten)]
    pub shared: SharedFlags,
}

// The flags that every experiment takes.
#[derive(Args)]
pub struct SharedFlags {
    /// Data and charts go to a folder of the experiment's name under this one
    #[arg(long, value_name = "DIR", default_value = "results")]
    pub out: PathBuf,
    #[command(flatten)]
    common: Common,
}

pub fn run<S: Study>() -> ExitCode {
    let Binary::<S> { study, shared } = flags::parse();
    shared.serve(S::NAME, study.shard(), study.rows(), || study.sheet(&shared.out))
}

impl Experiment {
    /// Reads the command line and runs the experiment. Return the result from `main`.
    #[must_use]
    pub fn run(self) -> ExitCode {
        interrupt::watch();
        let defaults = self
            .command
            .get_arguments()
            .map(|flag| format!(" --{} {}", flag.get_id(), flag.get_default_values().join(" ".as_ref()).display()));
        let example = format!("Example: {}{} --out mine", self.name, String::from_iter(defaults));
        let command = SharedFlags::augment_args(self.command.clone()).version(env!("CARGO_PKG_VERSION"));
        let matches = command.after_help(example).get_matches();
        let shared = SharedFlags::from_arg_matches(&matches).unwrap_or_else(|fault| fault.exit());
        shared.serve(self.name, None, None, || self.sheet(&matches))
    }
}

impl SharedFlags {
    /// `shard` is the part that `work` stores for itself, and `rows` is where it streams its rows.
    fn serve(
        &self,
        name: &str,
        shard: Option<Shard>,
        rows: Option<&Path>,
        work: impl FnOnce() -> Result<Sheet> + Send,
    ) -> ExitCode {
        output::serve(&self.common, |output| {
            output.admit_file("--csv", rows)?;
            let folder = self.out.join(name);
            files::probe(&folder.join("summary.json"))?;
            // A shard writes only its own files, so many may share a folder.
            let _parent = shard.is_none().then(|| FolderLock::share(&self.out)).transpose()?;
            let _own = shard.is_none().then(|| FolderLock::take(&folder)).transpose()?;
            let sheet = work()?;
            let written = match shard {
                None => sheet.write(&self.out).map(|()| format!("The data and charts are in {}", folder.display()))?,
                Some(shard) => {
                    let path = shard.path(&self.out, name);
                    format!("That is part {shard} alone, saved for --merge in {}", path.display())
                }
            };
            let status = if sheet.is_complete { Status::of_check(sheet.passed) } else { Status::OutOfTime };
            output.verdict_beside(rows, status, sheet.summary, &format!("{}\n{written}\n", sheet.text))
        })
    }
}
