//! Finds a state's number from its hash.
//!
//! In a large search nearly every look here misses the cache. A library's table would wait for each in turn, which was a
//! third of the time of Hummer's ten cards. This one lets a caller read ahead, so that many are fetched at once.

use std::hint::select_unpredictable;

/// Open addressing, at most three quarters full. A cell holds a hash above one more than a number, or 0 if it is free.
#[derive(Default)]
pub struct HashIndex {
    cells: Vec<u64>,
    used: usize,
}

const FEWEST_CELLS: usize = 8;

impl HashIndex {
    /// Cells are in the order of their hashes, so that growing writes them from first to last.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.cells.len() as u64) >> 32) as usize
    }

    /// Reads the cell at which a look for this hash starts. Nothing waits for it, unless the result is used.
    #[inline]
    pub fn touch(&self, hash: u32) -> u64 {
        self.cells.get(self.home(hash)).copied().unwrap_or(0)
    }

    /// The first number with this hash that passes a test, or else the free cell where one would go.
    #[inline]
    fn look(&self, hash: u32, is_wanted: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut place = self.home(hash);
        loop {
            let cell = self.cells.get(place).copied().unwrap_or(0);
            let Some(number) = (cell as u32 as usize).checked_sub(1) else { return Err(place) };
            if (cell >> 32) as u32 == hash && is_wanted(number) {
                return Ok(number);
            }
            place = (place + 1) & (self.cells.len() - 1);
        }
    }

    /// The number that probably belongs to the state with this hash, or else 0. It takes no branch that is hard to
    /// foresee, as that would stop the reading ahead.
    #[inline]
    pub fn guess(&self, hash: u32) -> usize {
        let near = self.cells[self.home(hash)..].iter().take(4);
        let number = near.fold(0, |found, &cell| select_unpredictable((cell >> 32) as u32 == hash, cell as u32, found));
        number.saturating_sub(1) as usize
    }

    /// The number of an equal state. If there is none, this one gets the next.
    #[inline]
    pub fn find_or_add(&mut self, hash: u32, is_equal: impl Fn(usize) -> bool) -> Option<usize> {
        if 4 * self.used >= 3 * self.cells.len() {
            self.grow();
        }
        let found = self.look(hash, is_equal);
        if let Err(free) = found {
            self.used += 1;
            self.cells[free] = u64::from(hash) << 32 | self.used as u64;
        }
        found.ok()
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; FEWEST_CELLS.max(2 * self.cells.len())];
        for cell in std::mem::replace(&mut self.cells, larger).into_iter().filter(|&cell| cell != 0) {
            let (Ok(free) | Err(free)) = self.look((cell >> 32) as u32, |_| false);
            self.cells[free] = cell;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_plain_list_even_when_hashes_collide() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut index = HashIndex::default();
        let mut list: Vec<u32> = Vec::new();
        for state in (0..2000).map(|_| random.u32(..500)) {
            let hash = [0, u32::MAX, (state / 4).wrapping_mul(0x9e37_79b9)][(state % 8).min(2) as usize];
            let known = list.iter().position(|&other| other == state);
            assert_eq!(index.find_or_add(hash, |number| list[number] == state), known);
            list.extend(known.is_none().then_some(state));
        }
    }
}
