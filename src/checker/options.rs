//! What a caller may choose about a check.

use crate::sweep::{Budget, Context, Host};
use std::{fmt, sync::Arc, time::Duration};

/// How to check a [`Document`](crate::Document). Each method stands for the flag of `sleightless check` that it names.
///
/// ```
/// use sleightless::Options;
/// use std::time::Duration;
///
/// let options = Options::default().with_sample(100_000).with_seed(7).with_time(Duration::from_secs(60));
/// ```
#[derive(Clone)]
pub struct Options {
    /// The time for one value, or for one proof.
    pub(crate) allowed: Duration,
    /// The time for the whole check.
    pub(crate) time: Option<Duration>,
    /// None keeps the host of the calling thread.
    pub(crate) host: Option<Arc<dyn Host>>,
    /// Whether a claim goes on past its first counterexample.
    pub(crate) finds_all: bool,
    /// The one item to check.
    pub(crate) only: Option<String>,
    pub(crate) wants_scripts: bool,
    /// The weight up to which a result keeps every row of its table.
    pub(crate) room_for_rows: usize,
    /// The most states at once for which the search of a `find` follows every pick of the spectator.
    pub(crate) room_for_picks: usize,
    /// How often each trick is performed at random, in place of its search.
    pub(crate) sample: Option<u64>,
    pub(crate) seed: u64,
    /// The megabytes that the states of one trick may take.
    pub(crate) memory: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            allowed: Budget::DEFAULT,
            time: None,
            host: None,
            finds_all: false,
            only: None,
            wants_scripts: false,
            room_for_rows: 0,
            room_for_picks: 200_000,
            sample: None,
            seed: 1,
            memory: 512,
        }
    }
}

impl Options {
    pub(crate) const MAX_SAMPLE: u64 = 1_000_000_000_000;
    /// The search numbers its states with 32 bits, and each takes more than 8 bytes.
    pub(crate) const MAX_MEGABYTES: u32 = 32_000;

    /// `--only`: checks just the item of this name.
    #[must_use]
    pub fn with_only(self, id: &str) -> Self {
        Self { only: Some(id.to_owned()), ..self }
    }

    /// `--all`: goes on past the first counterexample, and lists every case that fails. For a trick with `find`
    /// lines, it lists every solution.
    #[must_use]
    pub fn with_all(self) -> Self {
        Self { finds_all: true, ..self }
    }

    /// `--sample`: performs each trick this often at random, in place of its search. The number is brought within 1
    /// to 10¹².
    #[must_use]
    pub fn with_sample(self, performances: u64) -> Self {
        Self { sample: Some(performances.clamp(1, Self::MAX_SAMPLE)), ..self }
    }

    /// `--seed`: which random performances are given. The default is 1.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// `--memory`: what the search of one trick may use, brought within 1 to 32,000. The default is 512.
    #[must_use]
    pub fn with_memory(self, megabytes: u32) -> Self {
        Self { memory: megabytes.clamp(1, Self::MAX_MEGABYTES), ..self }
    }

    /// `--budget`: the time for one hard number, one proof, or one trick's `find` lines. The default is 30 seconds.
    #[must_use]
    pub fn with_budget(self, allowed: Duration) -> Self {
        Self { allowed, ..self }
    }

    /// `--time`: the time for the whole check. Each item that is not done by then has the verdict `Error`.
    #[must_use]
    pub fn with_time(self, allowed: Duration) -> Self {
        Self { time: Some(allowed), ..self }
    }

    /// Lets a host give the time, cancel the check, and show its progress.
    #[must_use]
    pub fn with_host(self, host: Arc<dyn Host>) -> Self {
        Self { host: Some(host), ..self }
    }

    /// The context of a check that starts now.
    pub(super) fn context(&self) -> Context {
        self.host.clone().map_or_else(Context::current, Context::of).limited_to(self.time)
    }

    pub(crate) fn wants(&self, id: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only == id)
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").field("only", &self.only).field("sample", &self.sample).finish_non_exhaustive()
    }
}
