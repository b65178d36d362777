//! A progress bar that appears only on a terminal, and only once the work has taken a second.

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout, Sender};
use std::thread::{self, JoinHandle};
use std::{fmt, time::Duration};

pub struct Progress {
    bar: ProgressBar,
    /// Dropping the sender tells the drawing thread to clear the bar.
    drawing: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn new(label: &str, steps: u64) -> Self {
        Self::start(label, steps, "{msg} {elapsed} {wide_bar} {percent:>3}%  {rate}/s  {eta} left")
    }

    /// For work of unknown length.
    pub fn spinner(label: &str) -> Self {
        Self::start(label, 0, "{spinner} {elapsed} {wide_msg}")
    }

    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), drawing: None }
    }

    fn start(label: &str, steps: u64, template: &str) -> Self {
        let rate = |state: &ProgressState, out: &mut dyn fmt::Write| {
            write!(out, "{}", HumanCount(state.per_sec() as u64)).ok();
        };
        let style = ProgressStyle::with_template(template).expect("the templates are fixed").with_key("rate", rate);
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_message(label.to_owned());
        let drawing = stderr().is_terminal().then(|| {
            let (bar, (sender, finished)) = (bar.clone(), mpsc::channel());
            let thread = thread::spawn(move || {
                if finished.recv_timeout(Duration::from_secs(1)) == Err(Timeout) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while finished.recv_timeout(Duration::from_millis(100)) == Err(Timeout) {
                        bar.tick();
                    }
                    bar.finish_and_clear();
                }
            });
            (sender, thread)
        });
        Self { bar, drawing }
    }

    pub fn advance(&self, steps: u64) {
        self.bar.inc(steps);
    }

    /// Counts steps that an earlier run took, without letting them inflate the rate.
    pub fn resume_at(&self, steps: u64) {
        self.bar.set_position(steps);
        self.bar.reset_eta();
    }

    pub fn relabel(&self, label: &str) {
        self.bar.set_message(label.to_owned());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.drawing.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}
