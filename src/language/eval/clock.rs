//! The limits on the work for one value.

use crate::language::source::{Diagnostic, Span};
use crate::sweep::Budget;
use crate::words::commas;
use std::{cell::OnceCell, time::Duration};

/// The most terms, recursive steps and calls for one value. Each value of a recursion, and each constant, has as many again.
pub const MAX_STEPS: u64 = 10_000_000;
/// The most values in an orbit.
pub const MAX_ORBIT: usize = 1_000_000;
/// The effort between looks at the time, in operations on words.
const PACE: usize = 1 << 14;

pub struct Clock {
    pub allowed: Duration,
    /// Started only once a value turns out not to be instant.
    budget: OnceCell<Budget>,
    pub steps: u64,
    effort: usize,
}

impl Clock {
    pub fn new(allowed: Duration) -> Self {
        Self { allowed, budget: OnceCell::new(), steps: 0, effort: 0 }
    }

    pub fn budget(&self) -> Budget {
        *self.budget.get_or_init(|| Budget::starting_now(self.allowed))
    }

    #[inline]
    pub fn spend(&mut self, effort: usize, span: Span) -> Result<(), Diagnostic> {
        self.effort = self.effort.saturating_add(effort);
        if self.effort < PACE {
            return Ok(());
        }
        self.effort = 0;
        self.budget().check().map_err(|_| span.out_of_time())
    }

    /// Refuses at once if this many more steps would pass the limit.
    pub fn foresee(&self, steps: u64, span: Span) -> Result<(), Diagnostic> {
        if self.steps.saturating_add(steps) > MAX_STEPS {
            return Err(span.error(format!("one case takes more than the limit of {} steps", commas(MAX_STEPS))));
        }
        Ok(())
    }

    pub fn step(&mut self, span: Span) -> Result<(), Diagnostic> {
        self.foresee(1, span)?;
        self.steps += 1;
        self.spend(1, span)
    }
}
