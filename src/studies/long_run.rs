//! The flags that let a survey be resumed, split and merged.

use crate::error::{Result, refuse};
use crate::sweep::shard::{Portion, Shard};
use crate::sweep::survey::{self, Options, Survey};
use crate::sweep::{Set, merge};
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
    pub merge: Vec<PathBuf>,
}

impl LongRun {
    /// Sweeps the survey or its shard, or merges stored parts, which must then agree with any sets that were `typed`.
    pub fn part<S: Survey>(
        &self,
        survey: impl FnOnce() -> Result<S>,
        typed: &[(&str, &Option<Set>)],
        rows: Option<&Path>,
        out: &Path,
    ) -> Result<Portion<S::Totals>> {
        if self.merge.is_empty() {
            let part =
                survey::run(&survey()?, Options { shard: self.shard, checkpoint: self.checkpoint.as_deref(), rows })?;
            self.shard.iter().try_for_each(|shard| part.save(&shard.path(out, S::NAME), "shard"))?;
            return Ok(part);
        }
        let whole = merge::merge::<S>(&self.merge)?;
        for (flag, set) in typed.iter().filter_map(|(flag, set)| Some((*flag, set.as_ref()?.to_string()))) {
            if whole.parameters.get(flag) != Some(&set) {
                refuse!("the parts are from another sweep: `{}`, not --{flag} {set}", whole.sweep());
            }
        }
        Ok(whole)
    }
}
