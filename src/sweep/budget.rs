//! The time allowed for work that might not end.

use super::interrupt::interrupted;
use std::time::{Duration, Instant};

#[derive(Debug, PartialEq, Eq)]
pub struct OutOfTime;

/// The time allowed for one open-ended computation.
#[derive(Clone, Copy)]
pub struct Budget {
    deadline: Option<Instant>,
}

impl Budget {
    pub const DEFAULT: Duration = Duration::from_secs(30);
    pub const UNLIMITED: Self = Self { deadline: None };

    pub fn starting_now(allowed: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(allowed) }
    }

    pub fn check(self) -> Result<(), OutOfTime> {
        match self.deadline {
            Some(deadline) if interrupted() || Instant::now() >= deadline => Err(OutOfTime),
            _ => Ok(()),
        }
    }
}
