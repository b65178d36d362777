//! What the runner needs of an experiment: its flags, and the work that they ask for.

use super::sheet::Sheet;
use crate::error::Result;
use clap::Args;
use std::path::Path;

pub trait Study: Args {
    const NAME: &str;
    const EXAMPLE: &str;

    /// Does the work. `out` is where a shard stores its part.
    fn sheet(&self, out: &Path) -> Result<Sheet>;
}
