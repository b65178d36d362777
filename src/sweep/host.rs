//! All that the core asks of its surroundings: the time, whether to stop, and somewhere to show progress.
//!
//! A host is entered for a thread, and the engine's workers inherit it with their work. So code deep in a check, such
//! as factoring, can read the clock without every caller passing it down.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

/// The surroundings of a check. Its methods are called often, and from any thread. By default it has the system's
/// clock, never cancels, and shows nothing.
///
/// ```
/// use sleightless::Host;
/// use std::sync::atomic::{AtomicBool, Ordering};
///
/// struct StopButton(AtomicBool);
///
/// impl Host for StopButton {
///     fn is_cancelled(&self) -> bool {
///         self.0.load(Ordering::Relaxed)
///     }
/// }
/// ```
pub trait Host: Send + Sync {
    /// The time since any fixed moment. Without the `native` feature the default clock stands still, and so no
    /// limit on time is ever reached.
    fn now(&self) -> Duration {
        system_time()
    }

    /// Whether the check should stop as soon as it can. Once true, it must stay true.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Some work has begun, of `steps` steps if their number is known. It ends when the [`Task`] is dropped.
    fn start_task(&self, _label: &str, _steps: Option<u64>) -> Option<Box<dyn Task>> {
        None
    }
}

/// Where a [`Host`] shows the progress of one piece of work.
pub trait Task: Send + Sync {
    /// This many more steps are done.
    fn advance(&self, steps: u64);

    /// Replaces the label, as with `kruskal: 1,204,000 states, 85 MB`.
    fn relabel(&self, label: &str);

    /// This many steps were done by an earlier run, and so say nothing of the speed.
    fn skip(&self, steps: u64) {
        self.advance(steps);
    }
}

#[cfg(feature = "native")]
fn system_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

#[cfg(not(feature = "native"))]
fn system_time() -> Duration {
    Duration::ZERO
}

struct DefaultHost;

impl Host for DefaultHost {}

/// The work passed a limit on time, or was cancelled.
#[derive(Debug, PartialEq, Eq)]
pub struct OutOfTime;

/// A thread's host, and the time by its clock at which all work must stop.
#[derive(Clone, Default)]
pub struct Context {
    host: Option<Arc<dyn Host>>,
    deadline: Option<Duration>,
}

thread_local! {
    static CURRENT: RefCell<Context> = const { RefCell::new(Context { host: None, deadline: None }) };
}

/// Puts the thread's earlier context back when it is dropped.
#[must_use]
pub struct Entered(Context);

impl Context {
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    pub fn of(host: Arc<dyn Host>) -> Self {
        Self { host: Some(host), deadline: None }
    }

    /// The same, stopping after `allowed` from now at the latest.
    pub fn limited_to(mut self, allowed: Option<Duration>) -> Self {
        let deadline = allowed.and_then(|allowed| self.host().now().checked_add(allowed));
        self.deadline = self.deadline.into_iter().chain(deadline).min();
        self
    }

    pub fn enter(self) -> Entered {
        Entered(CURRENT.replace(self))
    }

    pub fn host(&self) -> &dyn Host {
        self.host.as_deref().unwrap_or(&DefaultHost)
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        CURRENT.set(std::mem::take(&mut self.0));
    }
}

pub(super) fn now() -> Duration {
    CURRENT.with_borrow(|context| context.host().now())
}

/// Fails once the whole check is cancelled or out of time. Any long loop calls it every millisecond or so.
pub fn check_time() -> Result<(), OutOfTime> {
    CURRENT.with_borrow(|context| {
        let is_late = context.deadline.is_some_and(|deadline| context.host().now() >= deadline);
        if is_late || context.host().is_cancelled() { Err(OutOfTime) } else { Ok(()) }
    })
}
