//! The host of this package's programs: progress bars on standard error, and signals.

mod bar;
pub mod interrupt;

use crate::sweep::{Host, Task};

pub struct Terminal;

impl Host for Terminal {
    fn is_cancelled(&self) -> bool {
        interrupt::interrupted()
    }

    fn start_task(&self, label: &str, steps: Option<u64>) -> Option<Box<dyn Task>> {
        Some(Box::new(bar::Bar::start(label, steps)?))
    }
}
