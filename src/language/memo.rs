//! The values of recursions, kept from case to case in bounded memory.
//!
//! A memo has two generations. When the young one is full the old one is dropped, so what has not been used lately is
//! forgotten. An evaluator borrows a whole memo, so threads share nothing while they work.

use super::value::Value;
use hashbrown::HashMap;
use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::{fmt, mem};

/// What all of a file's memos may weigh together, in entries of a list: about 256 MB.
const MAX_WEIGHT: usize = 1 << 24;
/// However many threads there are, a generation may weigh this much.
const LEAST_GENERATION: usize = 1 << 19;
/// What the bookkeeping for one value weighs.
const OVERHEAD: usize = 8;

/// The arguments of a call, and then its definition's number.
pub type Call = Box<[Value]>;

#[derive(Clone)]
pub struct Known {
    pub value: Value,
    /// How deep the call goes if nothing is remembered, so that no verdict depends on what is.
    pub depth: usize,
}

/// Consecutive values of a recursion that looks back a fixed number of steps.
#[derive(Default)]
pub struct Window {
    /// How many values come before these.
    pub dropped: u64,
    pub values: VecDeque<Value>,
    weight: usize,
}

#[derive(Default)]
struct Generation {
    calls: HashMap<Call, Known>,
    windows: HashMap<Call, Window>,
    weight: usize,
}

#[derive(Default)]
pub struct Memo {
    young: Generation,
    old: Generation,
    /// The most that a generation may weigh.
    room: usize,
}

/// A file's memos that are not lent out, and how many there are in all.
#[derive(Default)]
pub struct Memos(Mutex<(Vec<Memo>, usize)>);

/// A memo, and where it goes back to.
pub struct Loan<'a> {
    pub memo: Memo,
    lender: Option<&'a Memos>,
}

pub fn weight(values: &[Value]) -> usize {
    values.iter().map(held_weight).sum()
}

/// Anything but a word has a header and an allocation of its own.
fn held_weight(value: &Value) -> usize {
    if value.word().is_some() { 1 } else { value.weight() + 5 }
}

impl Window {
    pub fn get(&self, rank: u64) -> Option<&Value> {
        self.values.get(rank.checked_sub(self.dropped)?.try_into().ok()?)
    }

    /// The rank of the value that comes next.
    pub fn end(&self) -> u64 {
        self.dropped + self.values.len() as u64
    }

    /// Adds a value, and drops the oldest while it weighs more than `room` and has more than `needed`.
    pub fn push(&mut self, value: Value, room: usize, needed: usize) {
        self.weight += held_weight(&value);
        self.values.push_back(value);
        while self.weight > room && self.values.len() > needed {
            self.weight -= self.values.pop_front().as_ref().map_or(0, held_weight);
            self.dropped += 1;
        }
    }
}

impl Memo {
    pub fn get(&mut self, call: &[Value]) -> Option<Known> {
        if let Some(known) = self.young.calls.get(call) {
            return Some(known.clone());
        }
        let (call, known) = self.old.calls.remove_entry(call)?;
        self.insert(call, known.clone());
        Some(known)
    }

    pub fn insert(&mut self, call: Call, known: Known) {
        self.make_room(weight(&call) + held_weight(&known.value));
        self.young.calls.insert(call, known);
    }

    /// The most that one window may weigh.
    pub fn window_room(&self) -> usize {
        self.room / 4
    }

    pub fn window(&self, call: &[Value]) -> Option<&Window> {
        self.young.windows.get(call)
    }

    /// An empty one, if none is kept.
    pub fn take_window(&mut self, call: &[Value]) -> Window {
        let Some(window) = self.young.windows.remove(call) else {
            return self.old.windows.remove(call).unwrap_or_default();
        };
        self.young.weight -= OVERHEAD + weight(call) + OVERHEAD + window.weight;
        window
    }

    pub fn insert_window(&mut self, call: Call, window: Window) {
        self.make_room(weight(&call) + OVERHEAD + window.weight);
        self.young.windows.insert(call, window);
    }

    fn make_room(&mut self, weight: usize) {
        if self.young.weight + weight > self.room {
            self.old = mem::take(&mut self.young);
        }
        self.young.weight += OVERHEAD + weight;
    }
}

impl Memos {
    pub fn lend(&self) -> Loan<'_> {
        let (idle, made) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *made += usize::from(idle.is_empty());
        let room = (MAX_WEIGHT / 2 / *made).max(LEAST_GENERATION);
        Loan { memo: Memo { room, ..idle.pop().unwrap_or_default() }, lender: Some(self) }
    }
}

impl Loan<'_> {
    /// An empty memo that nothing else will see.
    pub fn private() -> Self {
        Self { memo: Memo { room: MAX_WEIGHT / 2, ..Memo::default() }, lender: None }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        if let Some(Memos(lender)) = self.lender {
            lender.lock().unwrap_or_else(PoisonError::into_inner).0.push(mem::take(&mut self.memo));
        }
    }
}

impl fmt::Debug for Memos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memos")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memo_forgets_what_was_not_used_lately() {
        let mut memo = Memo { room: 1000, ..Memo::default() };
        for number in 0..10_000 {
            memo.insert([Value::Word(number)].into(), Known { value: Value::Word(-number), depth: 1 });
            assert!(memo.get(&[Value::Word(0)]).is_some());
            assert!(memo.young.calls.len() + memo.old.calls.len() <= 202);
        }
        assert!(memo.get(&[Value::Word(1)]).is_none());
        assert_eq!(memo.get(&[Value::Word(9950)]).unwrap().value, Value::Word(-9950));
    }
}
