//! What stands in for `pool` where there are no threads.

use super::host::OutOfTime;
use super::jobs::Jobs;
use crate::error::Result;

/// The caller's stack must be deep enough: 16 MB is.
pub fn run_on_deep_stack(work: &mut (dyn FnMut() + Send)) -> Result<()> {
    work();
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Pool {}

impl Pool {
    pub fn available() -> Option<Self> {
        None
    }

    pub fn slots(self) -> usize {
        match self {}
    }

    pub fn run(self, _: Jobs) -> Result<(), OutOfTime> {
        match self {}
    }
}
