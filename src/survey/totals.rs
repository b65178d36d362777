//! Totals that can be added up in any grouping.

use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;

/// What a survey gathers. Absorbing must be exact, so that every way of cutting the cases gives the same totals.
pub trait Totals: Default + Send + Serialize + DeserializeOwned {
    fn absorb(&mut self, later: Self);
}

impl Totals for u64 {
    fn absorb(&mut self, later: Self) {
        *self += later;
    }
}

impl<K: Ord + Send + Serialize + DeserializeOwned, T: Totals> Totals for BTreeMap<K, T> {
    fn absorb(&mut self, later: Self) {
        later.into_iter().for_each(|(key, totals)| self.entry(key).or_default().absorb(totals));
    }
}
