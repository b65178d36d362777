//! The flags that let a survey be resumed, split and merged.

use crate::error::{Result, refuse};
use crate::files;
use crate::survey::merge::Merged;
use crate::survey::shard::{Portion, Shard, rows_beside};
use crate::survey::{self, Conduct, Survey};
use crate::sweep::Set;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct LongRun {
    /// Save progress there twice a second, and carry on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only part I of N, and store it under --out
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Add up the parts under these --out folders, as if from one whole run
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["checkpoint", "shard"])]
    merge: Vec<PathBuf>,
}

/// Where a survey's results go.
#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub out: &'a Path,
    /// The CSV files of its sheet.
    pub tables: &'a [&'a str],
    /// The file for `--csv`.
    pub rows: Option<&'a Path>,
}

impl LongRun {
    /// Sweeps the survey or its shard, or merges stored parts, which must then agree with any sets that were `typed`.
    pub fn portion<S: Survey>(
        &self,
        survey: impl FnOnce() -> Result<S>,
        typed: &[(&str, &Option<Set>)],
        outputs: Outputs,
    ) -> Result<Portion<S::Totals>> {
        self.keep_clear_of_results(S::NAME, outputs)?;
        if self.merge.is_empty() {
            let conduct = Conduct { shard: self.shard, checkpoint: self.checkpoint.as_deref(), rows: outputs.rows };
            return survey::run_and_store(&survey()?, conduct, outputs.out);
        }
        let merged = Merged::<S>::of(&self.merge, outputs.rows.is_some())?;
        for (flag, set) in typed.iter().filter_map(|(flag, set)| Some((*flag, set.as_ref()?.to_string()))) {
            if merged.whole.parameters.get(flag) != Some(&set) {
                refuse!("the parts are from another sweep: `{}`, not --{flag} {set}", merged.whole.sweep());
            }
        }
        outputs.rows.iter().try_for_each(|path| merged.write_rows(path))?;
        Ok(merged.whole)
    }

    /// Refuses a checkpoint or rows that have the name of one of the experiment's own files.
    fn keep_clear_of_results(&self, experiment: &str, outputs: Outputs) -> Result<()> {
        let folder = outputs.out.join(experiment);
        let is_result = |path: &Path| {
            let Some(file) = files::replaceable(path) else { return false };
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let is_part = name.starts_with("part-")
                && (name.ends_with(".json") || name.ends_with(".csv") && name.contains("-of-"));
            let is_of_sheet = name == "summary.json" || name.ends_with(".svg") || outputs.tables.contains(&&*name);
            (is_part || is_of_sheet) && files::is_same(&file, &folder.join(&*name))
        };
        let own_rows = self.shard.map(|shard| rows_beside(&shard.path(outputs.out, experiment)));
        let rows = outputs.rows.filter(|rows| !own_rows.as_ref().is_some_and(|own| files::is_same(rows, own)));
        for (flag, path) in [("--checkpoint", self.checkpoint.as_deref()), ("--csv", rows)] {
            if let Some(path) = path.filter(|path| is_result(path)) {
                refuse!("{flag} {} names a file that {experiment} writes itself; choose another name", path.display());
            }
        }
        Ok(())
    }
}
