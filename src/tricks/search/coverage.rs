//! Coverage marks, by which the tests demand that each mechanism is really exercised. They cost nothing otherwise.

#[cfg(test)]
use std::{cell::RefCell, collections::BTreeSet};

#[cfg(test)]
thread_local! {
    static MARKS: RefCell<BTreeSet<&'static str>> = RefCell::default();
}

#[inline(always)]
pub fn mark(_mechanism: &'static str) {
    #[cfg(test)]
    MARKS.with_borrow_mut(|marks| marks.insert(_mechanism));
}

/// The marks that this thread has passed since it last asked.
#[cfg(test)]
pub fn take() -> BTreeSet<&'static str> {
    MARKS.take()
}
