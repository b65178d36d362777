//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C and SIGTERM into a request to stop. Should that fail, they still end the process.
pub(super) fn catch_interrupts() {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)).ok();
}

pub(super) fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
