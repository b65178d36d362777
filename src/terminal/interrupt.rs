//! Ctrl-C and SIGTERM. A run with a checkpoint saves it and stops; any other tidies up and dies of the signal.
//! SIGHUP is left as it was found, so that `nohup` works.

use super::bar;
use crate::files;
use signal_hook::consts::SIGINT;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static STOPS_ITSELF: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// For the start of a program. Should a handler fail to go in, its signal still ends the process.
pub fn watch() {
    // This declines a Ctrl-C that is being ignored, as it is in a script's background job.
    ctrlc::try_set_handler(|| answer(SIGINT)).ok();
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(answer));
    }
}

fn answer(signal: i32) {
    if STOPS_ITSELF.load(Relaxed) {
        INTERRUPTED.store(true, Relaxed);
    } else {
        bar::wipe();
        files::discard_drafts();
        signal_hook::low_level::emulate_default_handler(signal).ok();
    }
}

/// Turns both signals into a request to stop, which loses nothing and so is heard even in a background job.
pub fn catch_interrupts() {
    STOPS_ITSELF.store(true, Relaxed);
    ctrlc::set_handler(|| answer(SIGINT)).ok();
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
