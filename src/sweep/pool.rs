//! The threads. They run jobs whose types are erased, so that this code is compiled once for all the sweeps.

use super::host::{Context, OutOfTime, check_time};
use super::jobs::Jobs;
use crate::error::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{panic, thread, time::Duration};

/// Chunks in flight for each thread: enough to ride out a slow one, few enough to bound memory.
const CHUNKS_AHEAD: usize = 8;
/// Room for the deepest expression that the language allows, whatever stack the system gives a thread. Only what is
/// used takes memory.
const STACK_BYTES: usize = 64 << 20;
/// How often a thread that waits for a result looks at the time.
const POLL_EVERY: Duration = Duration::from_millis(20);

static POOL: OnceLock<ThreadPool> = OnceLock::new();

fn new_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| Error::Input(format!("cannot start {threads} threads: {cause}")))
}

/// Fixes the number of threads for the rest of the process.
pub fn use_threads(threads: usize) -> Result<()> {
    new_pool(threads).map(|pool| drop(POOL.set(pool)))
}

fn is_worker() -> bool {
    POOL.get().is_some_and(|pool| pool.current_thread_index().is_some())
}

pub fn run_on_deep_stack(work: &mut (dyn FnMut() + Send)) -> Result<()> {
    if is_worker() {
        work();
        return Ok(());
    }
    let context = Context::current();
    let in_context = move || {
        let _entered = context.enter();
        work();
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, in_context);
        let thread = thread.map_err(|cause| Error::Input(format!("cannot start a thread: {cause}")))?;
        thread.join().map_err(|cause| panic::resume_unwind(cause))
    })
}

#[derive(Clone, Copy)]
pub struct Pool(&'static ThreadPool);

impl Pool {
    /// None if the system has no thread to give, and on a worker, which could wait for the others for ever.
    pub fn available() -> Option<Self> {
        let pool = POOL.get().or_else(|| new_pool(0).ok().map(|pool| POOL.get_or_init(|| pool)));
        pool.filter(|_| !is_worker()).map(Self)
    }

    pub fn slots(self) -> usize {
        CHUNKS_AHEAD * self.0.current_num_threads()
    }

    pub fn run(self, jobs: Jobs) -> Result<(), OutOfTime> {
        let Jobs { load, work, take, is_timed } = jobs;
        let context = &Context::current();
        let unwanted = &AtomicBool::new(false);
        self.0.in_place_scope_fifo(|scope| {
            let mut pending: VecDeque<(usize, Receiver<()>)> = VecDeque::new();
            let mut next_slot = 0;
            let ending = loop {
                while pending.len() < self.slots() && load(next_slot) {
                    let slot = next_slot;
                    let (sender, receiver) = mpsc::sync_channel(1);
                    scope.spawn_fifo(move |_| {
                        let _entered = context.clone().enter();
                        if !unwanted.load(Relaxed) {
                            work(slot, &|| sender.send(()).unwrap_or_default(), unwanted);
                        }
                    });
                    pending.push_back((slot, receiver));
                    next_slot = (slot + 1) % self.slots();
                }
                let Some((slot, receiver)) = pending.front() else { break Ok(()) };
                if is_timed && check_time().is_err() {
                    break Err(OutOfTime);
                }
                match receiver.recv_timeout(POLL_EVERY) {
                    Ok(()) if take(*slot).is_break() => break Ok(()),
                    Ok(()) | Err(RecvTimeoutError::Timeout) => {}
                    // If the work panics, its results stop short, and the scope passes that panic on.
                    Err(RecvTimeoutError::Disconnected) => drop(pending.pop_front()),
                }
            };
            unwanted.store(true, Relaxed);
            ending
        })
    }
}
