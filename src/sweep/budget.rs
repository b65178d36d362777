//! The time allowed for work that might not end.

use super::host::{OutOfTime, check_time, now};
use std::time::Duration;

/// The time allowed for one open-ended computation. A limited one also ends when the whole check must stop.
#[derive(Clone, Copy)]
pub struct Budget {
    /// By the host's clock.
    deadline: Option<Duration>,
}

impl Budget {
    pub const DEFAULT: Duration = Duration::from_secs(30);
    /// It never runs out, even when the check is cancelled, and so is for work that is known to be short.
    pub const UNLIMITED: Self = Self { deadline: None };

    pub fn starting_now(allowed: Duration) -> Self {
        Self { deadline: Some(now().saturating_add(allowed)) }
    }

    pub fn check(self) -> Result<(), OutOfTime> {
        match self.deadline {
            None => Ok(()),
            Some(deadline) if now() >= deadline => Err(OutOfTime),
            Some(_) => check_time(),
        }
    }
}
