//! VSIDS with phase saving: the variables of recent conflicts are decided first, each as it last was.

use std::collections::BinaryHeap;

/// Each conflict counts this much more than the one before.
const GROWTH: f64 = 1.05;
const RESCALE_AT: f64 = 1e100;

#[derive(Clone, Copy, Default)]
struct Entry {
    activity: f64,
    /// The activity with which it stands in the heap, or 0.
    queued: f64,
    was_true: bool,
}

pub struct Activity {
    /// By variable. None for one that is never decided by its activity.
    entries: Vec<Option<Entry>>,
    /// The bits of a positive float are in the order of its value. An entry that is out of date is skipped.
    heap: BinaryHeap<(u64, usize)>,
    tracked: Vec<usize>,
    increment: f64,
}

impl Default for Activity {
    fn default() -> Self {
        Self { entries: Vec::new(), heap: BinaryHeap::new(), tracked: Vec::new(), increment: 1.0 }
    }
}

impl Activity {
    pub fn add_variable(&mut self, is_tracked: bool) {
        self.tracked.extend(is_tracked.then_some(self.entries.len()));
        self.entries.push(is_tracked.then(Entry::default));
    }

    /// The variable is assigned, and has a part in the present conflict.
    pub fn bump(&mut self, variable: usize) {
        self.entries[variable].iter_mut().for_each(|entry| entry.activity += self.increment);
    }

    pub fn end_conflict(&mut self) {
        self.increment *= GROWTH;
        if self.increment < RESCALE_AT {
            return;
        }
        self.increment /= RESCALE_AT;
        self.heap.clear();
        for &variable in &self.tracked {
            let Some(entry) = &mut self.entries[variable] else { continue };
            entry.activity /= RESCALE_AT;
            entry.queued /= RESCALE_AT;
            self.heap.extend((entry.queued > 0.0).then_some((entry.queued.to_bits(), variable)));
        }
    }

    pub fn unassign(&mut self, variable: usize, was_true: bool) {
        let Some(entry) = &mut self.entries[variable] else { return };
        entry.was_true = was_true;
        if entry.activity > entry.queued {
            entry.queued = entry.activity;
            self.heap.push((entry.activity.to_bits(), variable));
        }
    }

    pub fn was_true(&self, variable: usize) -> bool {
        self.entries[variable].is_some_and(|entry| entry.was_true)
    }

    /// Takes out the most active variable, which may be assigned. It comes back when it is next unassigned.
    pub fn pop(&mut self) -> Option<usize> {
        loop {
            let (bits, variable) = self.heap.pop()?;
            if let Some(entry) = self.entries[variable].as_mut().filter(|entry| entry.queued.to_bits() == bits) {
                entry.queued = 0.0;
                return Some(variable);
            }
        }
    }
}
