//! The threads, and the order in which their results are taken.

use crate::error::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::{cell::RefCell, panic, thread};

/// Chunks in flight for each thread: enough to ride out a slow one, few enough to bound memory.
const CHUNKS_AHEAD: usize = 8;
/// Room for the deepest expression that the language allows, whatever stack the system gives a thread. Only what is
/// used takes memory.
const STACK_BYTES: usize = 64 << 20;

static POOL: OnceLock<ThreadPool> = OnceLock::new();

fn new_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| Error::Input(format!("cannot start {threads} threads: {cause}")))
}

/// None if the system has no thread to give.
fn pool() -> Option<&'static ThreadPool> {
    POOL.get().or_else(|| new_pool(0).ok().map(|pool| POOL.get_or_init(|| pool)))
}

/// Fixes the number of threads for the rest of the process.
pub fn use_threads(threads: usize) -> Result<()> {
    new_pool(threads).map(|pool| drop(POOL.set(pool)))
}

fn is_worker() -> bool {
    POOL.get().is_some_and(|pool| pool.current_thread_index().is_some())
}

/// Does work that may recurse deeply.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    if is_worker() {
        return work();
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.map_err(|cause| Error::Input(format!("cannot start a thread: {cause}")))?;
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// Where the work on one chunk sends its results.
pub struct Outlet<'a, T> {
    deliver: &'a dyn Fn(T),
    /// Set once no more results are wanted.
    pub unwanted: &'a AtomicBool,
}

impl<T> Outlet<'_, T> {
    /// Waits while the chunk's last result has not been taken.
    pub fn send(&self, result: T) {
        (self.deliver)(result);
    }
}

/// Does `work` on the chunks in parallel, and hands all that it sends to `take` in order, until `take` breaks.
pub fn stream<C: Send, T: Send, B>(
    mut chunks: impl Iterator<Item = C>,
    work: impl Fn(C, &Outlet<T>) + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    // A worker that waited for the other workers could wait for ever.
    let Some(pool) = pool().filter(|_| !is_worker()) else { return stream_alone(chunks, work, take) };
    let work = &work;
    let unwanted = &AtomicBool::new(false);
    pool.in_place_scope_fifo(|scope| {
        let mut pending = VecDeque::new();
        loop {
            for chunk in chunks.by_ref().take(CHUNKS_AHEAD * pool.current_num_threads() - pending.len()) {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn_fifo(move |_| {
                    if !unwanted.load(Relaxed) {
                        work(chunk, &Outlet { deliver: &|result| drop(sender.send(result)), unwanted });
                    }
                });
                pending.push_back(receiver);
            }
            // If the work panics, its results stop short, and the scope passes that panic on.
            if let ControlFlow::Break(reason) = pending.pop_front()?.into_iter().try_for_each(&mut take) {
                unwanted.store(true, Relaxed);
                return Some(reason);
            }
        }
    })
}

/// The same on the calling thread.
fn stream_alone<C, T, B>(
    chunks: impl Iterator<Item = C>,
    work: impl Fn(C, &Outlet<T>),
    take: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    let unwanted = &AtomicBool::new(false);
    let take = RefCell::new(take);
    let reason = RefCell::new(None);
    let deliver = |result: T| {
        if !unwanted.load(Relaxed)
            && let ControlFlow::Break(why) = take.borrow_mut()(result)
        {
            reason.replace(Some(why));
            unwanted.store(true, Relaxed);
        }
    };
    chunks
        .take_while(|_| !unwanted.load(Relaxed))
        .for_each(|chunk| work(chunk, &Outlet { deliver: &deliver, unwanted }));
    reason.into_inner()
}

/// The same for work with one result a chunk. The flag that `work` receives is set once that is no longer wanted.
pub fn in_order<C: Send, T: Send, B>(
    chunks: impl Iterator<Item = C>,
    work: impl Fn(C, &AtomicBool) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    // Nothing that comes after a lost result may be taken: a checkpoint would store it as done.
    let mut wanted = 0u64..;
    let take_next = |(number, result): (u64, T)| match wanted.next() == Some(number) {
        true => take(result).map_break(Some),
        false => ControlFlow::Break(None),
    };
    let numbered =
        |(number, chunk): (u64, C), outlet: &Outlet<(u64, T)>| outlet.send((number, work(chunk, outlet.unwanted)));
    stream((0..).zip(chunks), numbered, take_next).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_results_from_each_chunk_come_in_order_until_they_are_not_wanted() {
        let work = |chunk: u32, outlet: &Outlet<u32>| (0..50).for_each(|part| outlet.send(50 * chunk + part));
        for is_alone in [false, true] {
            let mut taken = Vec::new();
            let take = |result| {
                taken.push(result);
                if result == 1234 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
            };
            let reason = if is_alone { stream_alone(0..100, work, take) } else { stream(0..100, work, take) };
            assert_eq!((reason, taken), (Some("enough"), (0..=1234).collect()));
        }
    }
}
