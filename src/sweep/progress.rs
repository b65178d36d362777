//! The progress of one piece of work, for the host to show if it will.

use super::host::{Context, OutOfTime, Task, check_time};
use crate::words::commas;

pub struct Progress {
    label: String,
    task: Option<Box<dyn Task>>,
}

impl Progress {
    pub fn new(label: &str, steps: u64) -> Self {
        Self::start(label, Some(steps))
    }

    /// For work of unknown length.
    pub fn spinner(label: &str) -> Self {
        Self::start(label, None)
    }

    pub fn hidden() -> Self {
        Self { label: String::new(), task: None }
    }

    fn start(label: &str, steps: Option<u64>) -> Self {
        Self { label: label.to_owned(), task: Context::current().host().start_task(label, steps) }
    }

    pub fn advance(&self, steps: u64) {
        self.task.iter().for_each(|task| task.advance(steps));
    }

    /// Counts steps that an earlier run took, without letting them inflate the rate.
    pub fn resume_at(&self, steps: u64) {
        self.task.iter().for_each(|task| task.skip(steps));
    }

    pub fn relabel(&self, label: &str) {
        self.task.iter().for_each(|task| task.relabel(label));
    }

    /// Shows a detail after the first label.
    pub fn note(&self, detail: &str) {
        self.relabel(&format!("{}: {detail}", self.label));
    }

    /// Shows the size of a search so far, and fails if the check must stop.
    pub fn searching(&self, states: u64, bytes: usize) -> Result<(), OutOfTime> {
        if self.task.is_some() {
            self.note(&format!("{} states, {} MB", commas(states), commas(bytes.div_ceil(1 << 20))));
        }
        check_time()
    }
}
