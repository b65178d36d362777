//! Random draws that a seed fixes on every machine.

use num_bigint::BigUint;

/// As a spectator, it makes every option of a choice as likely as any other of its weight.
#[derive(Clone)]
pub struct AtRandom(fastrand::Rng);

impl AtRandom {
    /// The spectator of one performance in a series. Each has a stream of its own, so any can be performed again alone.
    pub fn new(seed: u64, performance: u64) -> Self {
        let scrambled = |number: u64| fastrand::Rng::with_seed(number).u64(..);
        Self(fastrand::Rng::with_seed(scrambled(scrambled(seed).wrapping_add(performance))))
    }

    /// Drawn as a `u32`, so that a seed gives the same on every machine.
    #[inline]
    pub fn below(&mut self, options: usize) -> usize {
        self.0.u32(..options as u32) as usize
    }

    /// By rejection, from as many random bits as the bound has.
    pub fn below_big(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(32);
        loop {
            let drawn = BigUint::new((0..words).map(|_| self.0.u32(..)).collect()) >> (32 * words - bound.bits());
            if drawn < *bound {
                return drawn;
            }
        }
    }

    pub fn tosses(&mut self, coins: usize) -> Vec<bool> {
        (0..coins).map(|_| self.0.bool()).collect()
    }

    pub fn mix<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
