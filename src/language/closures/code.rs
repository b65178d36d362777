//! Compiled expressions, and the registers that they run on. A condition is 0 or 1.

use crate::language::eval::MAX_STEPS;
use crate::language::packets::Packets;
use crate::language::word_lists::WordLists;
use crate::sweep::Budget;
use std::time::Duration;

/// The steps between looks at the time.
const PACE: u64 = 1024;

type Node = dyn Fn(&mut Words, &dyn Packets) -> Option<i64> + Send + Sync;

pub enum Code {
    Constant(i64),
    Register(usize),
    Node(Box<Node>),
}

impl Code {
    pub(super) fn node(run: impl Fn(&mut Words, &dyn Packets) -> Option<i64> + Send + Sync + 'static) -> Self {
        Self::Node(Box::new(run))
    }

    /// Leaves are most of a tree, and need no call.
    #[inline(always)]
    pub(super) fn word(&self, words: &mut Words, packets: &dyn Packets) -> Option<i64> {
        match self {
            Self::Constant(word) => Some(*word),
            Self::Register(register) => Some(words.registers[*register]),
            Self::Node(node) => node(words, packets),
        }
    }

    /// The value, or None if the plain evaluator must be asked. Lists that it makes stay until they are released.
    #[inline(always)]
    pub fn run(&self, words: &mut Words, packets: &dyn Packets) -> Option<i64> {
        words.steps = 0;
        self.word(words, packets)
    }
}

#[derive(Clone)]
pub struct Words {
    /// The variables come first, by slot.
    pub registers: Vec<i64>,
    pub lists: WordLists,
    /// The entries of lists that are still being made, and the arguments of calls.
    pub(super) pending: Vec<i64>,
    pub(super) steps: u64,
    allowed: Duration,
    budget: Budget,
}

impl Words {
    pub(super) fn new(registers: usize, lists: WordLists, allowed: Duration) -> Self {
        Self { registers: vec![0; registers], lists, pending: Vec::new(), steps: 0, allowed, budget: Budget::UNLIMITED }
    }

    /// Counts what the plain evaluator counts as a step.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Option<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(PACE) { self.look_at_limits() } else { Some(()) }
    }

    #[cold]
    fn look_at_limits(&mut self) -> Option<()> {
        if self.steps == PACE {
            // Only the slow cases can afford to start a clock.
            self.budget = Budget::starting_now(self.allowed);
        }
        (self.steps + PACE <= MAX_STEPS && self.budget.check().is_ok()).then_some(())
    }

    /// Runs something that leaves entries pending, and gives them to `finish`. They are dropped even if it gives up.
    #[inline(always)]
    pub(super) fn gathered(
        &mut self,
        gather: impl FnOnce(&mut Self) -> Option<()>,
        finish: impl FnOnce(&[i64], &mut WordLists) -> Option<i64>,
    ) -> Option<i64> {
        let start = self.pending.len();
        let word = gather(self).and_then(|()| finish(&self.pending[start..], &mut self.lists));
        self.pending.truncate(start);
        word
    }
}
