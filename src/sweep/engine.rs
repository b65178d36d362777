//! An ordered parallel map: chunks are worked on by all threads, and their results are taken in the chunks' order.

use super::host::OutOfTime;
use super::jobs::Jobs;
use super::pool::{Pool, run_on_deep_stack};
use crate::error::Result;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Does work that may recurse deeply.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let mut work = Some(work);
    let mut result = None;
    run_on_deep_stack(&mut || result = work.take().map(|work| work()))?;
    result.expect("the work has run")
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

/// A chunk in flight, and its results that have not been taken.
struct Slot<C, T> {
    chunk: Option<C>,
    results: VecDeque<T>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run<C: Send, T: Send>(
    pool: Option<Pool>,
    is_timed: bool,
    chunks: &mut dyn Iterator<Item = C>,
    work: &(dyn Fn(C, &Outlet<T>) + Sync),
    take: &mut dyn FnMut(T) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    let mut slots: Vec<Mutex<Slot<C, T>>> = Vec::new();
    for _ in 0..pool.map_or(1, Pool::slots) {
        slots.push(Mutex::new(Slot { chunk: None, results: VecDeque::new() }));
    }
    let jobs = Jobs {
        load: &mut |slot| chunks.next().map(|chunk| lock(&slots[slot]).chunk = Some(chunk)).is_some(),
        work: &|slot, announce, unwanted| {
            let Some(chunk) = lock(&slots[slot]).chunk.take() else { return };
            let deliver = |result: T| {
                if !unwanted.load(Relaxed) {
                    lock(&slots[slot]).results.push_back(result);
                    announce();
                }
            };
            work(chunk, &Outlet { deliver: &deliver, unwanted });
        },
        take: &mut |slot| {
            let result = lock(&slots[slot]).results.pop_front();
            result.map_or(ControlFlow::Continue(()), &mut *take)
        },
        is_timed,
    };
    match pool {
        Some(pool) => pool.run(jobs),
        None => jobs.run_alone(),
    }
}

/// Does `work` on the chunks in parallel, and hands all that it sends to `take` in order, until `take` breaks. It
/// gives up if the whole check must stop.
pub fn stream<C: Send, T: Send, B>(
    chunks: impl Iterator<Item = C>,
    work: impl Fn(C, &Outlet<T>) + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> Result<Option<B>, OutOfTime> {
    let mut reason = None;
    let mut take = |result: T| take(result).map_break(|why| reason = Some(why));
    run(Pool::available(), true, &mut chunks.fuse(), &work, &mut take)?;
    Ok(reason)
}

/// The same for work with one result a chunk, which goes on until `take` breaks, whatever the time. The flag that
/// `work` receives is set once its result is no longer wanted.
pub fn in_order<C: Send, T: Send, B>(
    chunks: impl Iterator<Item = C>,
    work: impl Fn(C, &AtomicBool) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    let mut reason = None;
    let mut wanted = 0u64..;
    // Nothing that comes after a result lost to a panic may be taken: a checkpoint would store it as done.
    let mut take_next = |(number, result): (u64, T)| match wanted.next() == Some(number) {
        true => take(result).map_break(|why| reason = Some(why)),
        false => ControlFlow::Break(()),
    };
    let numbered =
        |(number, chunk): (u64, C), outlet: &Outlet<(u64, T)>| outlet.send((number, work(chunk, outlet.unwanted)));
    run(Pool::available(), false, &mut (0..).zip(chunks.fuse()), &numbered, &mut take_next).ok()?;
    reason
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sweep::host::{Context, check_time};
    use std::time::Duration;

    #[test]
    fn many_results_from_each_chunk_come_in_order_until_they_are_not_wanted() {
        let work = |chunk: u32, outlet: &Outlet<u32>| (0..50).for_each(|part| outlet.send(50 * chunk + part));
        for pool in [Pool::available(), None] {
            let mut taken = Vec::new();
            let mut take = |result| {
                taken.push(result);
                if result == 1234 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            assert_eq!(run(pool, true, &mut (0..100), &work, &mut take), Ok(()));
            assert_eq!(taken, Vec::from_iter(0..=1234));
        }
    }

    #[test]
    fn a_stream_gives_up_on_time_even_inside_a_chunk() {
        let _entered = Context::current().limited_to(Some(Duration::from_millis(30))).enter();
        let endless = |_: u32, outlet: &Outlet<()>| while !outlet.unwanted.load(Relaxed) {};
        assert_eq!(stream(0..9, endless, ControlFlow::<(), ()>::Continue), Err(OutOfTime));
    }

    #[test]
    fn workers_inherit_the_deadline_and_then_forget_it() {
        let first_time_check = || in_order(0..1, |_, _| check_time(), ControlFlow::Break);
        let entered = Context::current().limited_to(Some(Duration::ZERO)).enter();
        assert_eq!(first_time_check(), Some(Err(OutOfTime)));
        assert_eq!(on_deep_stack(|| Ok(check_time())).unwrap(), Err(OutOfTime));
        drop(entered);
        assert_eq!(first_time_check(), Some(Ok(())));
    }
}
