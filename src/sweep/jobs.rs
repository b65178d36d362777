//! A sweep with its types erased. Each chunk and its results lie in a numbered slot, and only the numbers are passed.

use super::host::{OutOfTime, check_time};
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Works on a slot's chunk. It calls back after each result that it adds, and may stop once the flag is set.
type Work<'a> = dyn Fn(usize, &dyn Fn(), &AtomicBool) + Sync + 'a;

pub struct Jobs<'a> {
    /// Puts the next chunk in a slot, if there is one.
    pub load: &'a mut dyn FnMut(usize) -> bool,
    pub work: &'a Work<'a>,
    /// Takes a slot's oldest result.
    pub take: &'a mut dyn FnMut(usize) -> ControlFlow<()>,
    /// Whether to give up when the check must stop.
    pub is_timed: bool,
}

impl Jobs<'_> {
    /// Runs on the calling thread, in slot 0.
    pub fn run_alone(self) -> Result<(), OutOfTime> {
        let Self { load, work, take, is_timed } = self;
        let unwanted = AtomicBool::new(false);
        let is_late = Cell::new(false);
        let take = RefCell::new(take);
        let deliver = || {
            if !unwanted.load(Relaxed) {
                is_late.set(is_timed && check_time().is_err());
                unwanted.store(is_late.get() || take.borrow_mut()(0).is_break(), Relaxed);
            }
        };
        while !unwanted.load(Relaxed) && load(0) {
            work(0, &deliver, &unwanted);
        }
        if is_late.get() { Err(OutOfTime) } else { Ok(()) }
    }
}
