//! Long sweeps that outlive a process: checkpoints, shards, their merging, and streamed rows.

pub mod merge;
mod rows;
mod run;
pub mod shard;
pub mod totals;

#[cfg(test)]
pub use run::run;
pub use run::{Conduct, Survey, run_and_store};
