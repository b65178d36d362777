//! Stopping early: a time allowance, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C and SIGTERM into a request to stop. Should that fail, they still end the process.
pub(super) fn catch_interrupts() {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)).ok();
}

pub(super) fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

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
