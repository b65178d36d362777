//! The last few long values of a function. The next case of a sweep mostly wants a neighbour of one of them, which a
//! multiplication by a word reaches. They change how soon a value is found, and never what it is.

use super::value::Value;
use num_bigint::BigInt;
use std::{cell::RefCell, collections::VecDeque, sync::Arc};

const KEPT: usize = 12;

pub type Arguments = [i64; 2];

/// One thread's, newest first.
pub struct Recent(RefCell<VecDeque<(Arguments, Arc<BigInt>)>>);

impl Recent {
    pub const fn new() -> Self {
        Self(RefCell::new(VecDeque::new()))
    }

    /// The entry at the least distance, of those that have one.
    pub fn nearest(&self, distance: impl Fn(Arguments) -> Option<u64>) -> Option<(Arguments, Arc<BigInt>)> {
        let entries = self.0.borrow();
        let measured = entries.iter().filter_map(|entry| Some((distance(entry.0)?, entry)));
        measured.min_by_key(|&(distance, _)| distance).map(|(_, entry)| entry.clone())
    }

    pub fn get(&self, wanted: Arguments) -> Option<Arc<BigInt>> {
        self.0.borrow().iter().find(|(arguments, _)| *arguments == wanted).map(|(_, value)| value.clone())
    }

    /// The value that is kept for these arguments, or else the one that `find` gives.
    pub fn or_find<E>(&self, arguments: Arguments, find: impl FnOnce() -> Result<BigInt, E>) -> Result<Value, E> {
        if let Some(known) = self.get(arguments) {
            return Ok(Value::Big(known));
        }
        let value = Value::from(find()?);
        if let Value::Big(number) = &value {
            let mut entries = self.0.borrow_mut();
            entries.truncate(KEPT - 1);
            entries.push_front((arguments, number.clone()));
        }
        Ok(value)
    }
}
