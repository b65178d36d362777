//! The table behind every `deduce`, in a claim or a trick: a map from clues to the value that they give away.

use super::value::Value;
use hashbrown::HashMap;

/// For each list of clues, the hidden value and the first witness to it: a case, or a performance.
pub struct Crib<W>(HashMap<Vec<Value>, (Value, W)>);

/// How a sighting compares with those before it.
pub enum Sighting<'a, W> {
    New,
    Repeated,
    /// The same clues were seen with this other value hidden.
    Clash(&'a Value, &'a W),
}

impl<W> Default for Crib<W> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<W> Crib<W> {
    pub fn add(&mut self, clues: &[Value], hidden: &Value, witness: impl FnOnce() -> W) -> Sighting<'_, W> {
        let known = self.0.len();
        let (earlier, _) = self.0.entry_ref(clues).or_insert_with(|| (hidden.clone(), witness()));
        if earlier != hidden {
            let (earlier, witness) = &self.0[clues];
            return Sighting::Clash(earlier, witness);
        }
        if self.0.len() > known { Sighting::New } else { Sighting::Repeated }
    }

    /// Each list of clues, ascending, followed by what it gives away.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        let mut rows: Vec<(&[Value], &Value)> = self.0.iter().map(|(clues, (hidden, _))| (&**clues, hidden)).collect();
        rows.sort_unstable();
        rows.into_iter().map(|(clues, hidden)| clues.iter().chain([hidden]).cloned().collect())
    }
}
