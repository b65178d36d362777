//! The sieve of Eratosthenes, a block of odd numbers at a time.

use std::sync::OnceLock;

/// Odd numbers in a block. The number 2i + 1 has index i, and its place in its block fits 16 bits.
pub const BLOCK: usize = 1 << 16;
/// The primes of this many blocks, which is those under 2²⁴, are kept once they have been listed.
const KEPT_BLOCKS: usize = 128;

/// The primes up to a bound, ascending.
pub fn primes_to(bound: u64) -> impl Iterator<Item = u64> {
    static KEPT: [OnceLock<Vec<u32>>; KEPT_BLOCKS] = [const { OnceLock::new() }; KEPT_BLOCKS];
    let list = |number: usize| {
        let odd = (2 * (number * BLOCK) as u32 + 1..).step_by(2);
        odd.zip(prime_flags(number)).filter(|&(_, flag)| flag == 1).map(|(prime, _)| prime).collect()
    };
    let needed = KEPT.iter().enumerate().take((bound / 2 / BLOCK as u64 + 1) as usize);
    let kept = needed.flat_map(move |(number, primes)| primes.get_or_init(|| list(number)));
    let later = (2 * (KEPT_BLOCKS * BLOCK) as u64..=bound).filter(|&n| machine_prime::is_prime(n));
    [2].into_iter().chain(kept.map(|&prime| prime.into())).chain(later).take_while(move |&prime| prime <= bound)
}

/// For each odd number of a block, 1 if it is prime and 0 if not.
pub fn prime_flags(number: usize) -> Vec<u8> {
    let mut flags = vec![1u8; BLOCK];
    let mut cross_out = |mut place: usize, step: usize| {
        while place < BLOCK {
            flags[place] = 0;
            place += step;
        }
    };
    let first = number as u64 * BLOCK as u64;
    let root = (2 * (first + BLOCK as u64)).isqrt();
    if number == 0 {
        cross_out(0, BLOCK);
        for prime in (3..=root).filter(|&n| machine_prime::is_prime(n)) {
            cross_out((prime * prime / 2) as usize, prime as usize);
        }
    } else {
        // The odd multiples of p have the indices that leave (p − 1)/2.
        for prime in primes_to(root).skip(1) {
            cross_out((prime - 1 - (first + prime / 2) % prime) as usize, prime as usize);
        }
    }
    flags
}

/// Packs flags of 0 and 1 into words, lowest bit first.
pub fn packed(flags: &[u8]) -> Vec<u64> {
    // The multiplication gathers the low bits of eight bytes into the top byte.
    let byte = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let word = |flags: &[u8]| flags.as_chunks().0.iter().rev().fold(0, |word, flags| word << 8 | byte(flags));
    flags.chunks_exact(64).map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_match_a_test_of_each_number() {
        for bound in [0, 1, 2, 3, 131_071, 131_072, 300_000] {
            assert!(primes_to(bound).eq((0..=bound).filter(|&n| machine_prime::is_prime(n))), "{bound}");
        }
        assert_eq!(primes_to(17_000_000).count(), 1_091_314);
    }
}
