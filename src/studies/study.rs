//! What the runner needs of an experiment: its flags, and the work that they ask for.

use super::sheet::Sheet;
use crate::error::Result;
use crate::survey::shard::Shard;
use clap::Args;
use std::path::Path;

pub trait Study: Args + Sync {
    const NAME: &str;
    const EXAMPLE: &str;

    /// Does the work. `out` is where a shard stores its part.
    fn sheet(&self, out: &Path) -> Result<Sheet>;

    /// The part that the flags ask for, if it is not the whole sweep.
    fn shard(&self) -> Option<Shard> {
        None
    }

    /// Where the flags send a row for each case.
    fn rows(&self) -> Option<&Path> {
        None
    }
}
