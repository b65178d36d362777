//! The calls of general recursions that are under way.
//!
//! A browser gives under a megabyte of stack, so only a few dozen calls nest in Rust. Past that they are all abandoned
//! and go onto a stack on the heap. Each is tried again from its start, innermost first, and then finds in the memo the
//! value that it was waiting for.

use crate::language::memo::{Call, Known, Loan, weight};
use crate::language::value::Value;
use hashbrown::HashMap;

/// The most calls that may wait on one another.
pub const MAX_DEPTH: usize = 1_000_000;
/// A call counts as one more for each time that its arguments weigh this much.
const WEIGHT_OF_A_CALL: usize = 16;

pub struct Nesting<'a> {
    pub loan: Loan<'a>,
    /// The values that waiting calls have asked for, which must not be forgotten.
    pub awaited: HashMap<Call, Known>,
    /// The levels of expression that the calls now take on Rust's stack. 0 if there is no call.
    pub levels: usize,
    /// The depth of the running call, with those that wait for it.
    pub depth: usize,
    /// The greatest depth of the calls that it has made so far.
    pub below: usize,
    /// Why an error is on its way to the outermost call, if it is not a real one.
    pub unwinding: Option<Unwinding>,
}

pub enum Unwinding {
    /// The calls so far abandoned, innermost first.
    Abandoned(Vec<Call>),
    TooDeep,
}

/// A call on the heap.
pub struct Frame {
    pub call: Call,
    /// The depth of the call that waits for it.
    pub above: usize,
    /// Its share of `Nesting::awaited`.
    pub awaited: Vec<Call>,
}

impl<'a> Nesting<'a> {
    pub fn new(loan: Loan<'a>) -> Self {
        Self { loan, awaited: HashMap::new(), levels: 0, depth: 0, below: 0, unwinding: None }
    }

    pub fn known(&mut self, call: &[Value]) -> Option<Known> {
        self.loan.memo.get(call).or_else(|| self.awaited.get(call).cloned())
    }
}

/// What one call adds to the depth.
pub fn own_depth(call: &[Value]) -> usize {
    1 + weight(call) / WEIGHT_OF_A_CALL
}

/// Whether a call that is about to go on the stack is there already. It looks only at the frame whose place is the last
/// power of two, which finds any cycle within a few rounds (Brent).
pub fn is_repeat(stack: &[Frame], call: &Call) -> bool {
    stack.len().checked_ilog2().is_some_and(|power| stack[(1 << power) - 1].call == *call)
}
