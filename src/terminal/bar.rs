//! A progress bar that appears only on a terminal, and only once the work has taken a second.

use crate::sweep::Task;
use console::Term;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle, TermLike, WeakProgressBar};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::{fmt, io, time::Duration};

const DRAWINGS_A_SECOND: u8 = 20;

/// The bars that have reached the terminal.
static SHOWN: Mutex<Vec<WeakProgressBar>> = Mutex::new(Vec::new());

pub struct Bar {
    bar: ProgressBar,
    /// Dropping the sender tells the drawing thread to clear the bar.
    drawing: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Bar {
    /// None if standard error is not a terminal.
    pub fn start(label: &str, steps: Option<u64>) -> Option<Self> {
        if ProgressDrawTarget::stderr().is_hidden() {
            return None;
        }
        let template = match steps {
            Some(_) => "{msg} {elapsed} {wide_bar} {percent:>3}%  {rate}/s  {eta} left",
            None => "{spinner} {elapsed} {wide_msg}",
        };
        let rate = |state: &ProgressState, out: &mut dyn fmt::Write| {
            write!(out, "{}", HumanCount(state.per_sec() as u64)).ok();
        };
        let style = ProgressStyle::with_template(template).expect("the templates are fixed").with_key("rate", rate);
        let bar = ProgressBar::with_draw_target(steps, ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_message(label.to_owned());
        let drawn = bar.clone();
        let (sender, finished) = mpsc::channel();
        let thread = thread::spawn(move || {
            if finished.recv_timeout(Duration::from_secs(1)) == Err(Timeout) {
                show(&drawn);
                while finished.recv_timeout(Duration::from_millis(100)) == Err(Timeout) {
                    drawn.tick();
                }
                drawn.finish_and_clear();
            }
        });
        Some(Self { bar, drawing: Some((sender, thread)) })
    }
}

impl Task for Bar {
    fn advance(&self, steps: u64) {
        self.bar.inc(steps);
    }

    fn relabel(&self, label: &str) {
        self.bar.set_message(label.to_owned());
    }

    fn skip(&self, steps: u64) {
        self.bar.inc(steps);
        self.bar.reset_eta();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.drawing.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

fn show(bar: &ProgressBar) {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    shown.push(bar.downgrade());
    let terminal = Box::new(Narrowed(Term::buffered_stderr()));
    bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(terminal, DRAWINGS_A_SECOND));
}

/// Clears every bar, for a process that a signal is about to end. No bar can appear after it.
pub(super) fn wipe() {
    let shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    shown.iter().filter_map(WeakProgressBar::upgrade).for_each(|bar| bar.finish_and_clear());
    std::mem::forget(shown);
}

/// The terminal less its last columns. A bar is padded to the full width, so the `^C` that the terminal echoes would
/// wrap to a new line, and that line would be cleared in place of the bar.
#[derive(Debug)]
struct Narrowed(Term);

impl TermLike for Narrowed {
    fn width(&self) -> u16 {
        self.0.width().saturating_sub("^C^C ".len() as u16).max(1)
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
