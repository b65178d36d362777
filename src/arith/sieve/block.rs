//! The primes in one block of odd numbers under 2³², each with the order of one base.
//!
//! The order modulo p is (p − 1)/index, and a prime power d of p − 1 divides the index exactly when b^((p−1)/d) ≡ 1.
//! The odd number 2i + 1 has p − 1 = 2i, so the sieve that finds the primes also finds those d, up to the one prime
//! past √p that is left over. That makes about four powers a prime, all independent, which suits vector lanes.
//! Loops that collect write every candidate and advance only past the good ones, because a branch there is a coin toss.

use crate::arith::eratosthenes::{BLOCK, packed, prime_flags, primes_to};
use crate::arith::kernels::{GROUP, powers_are_one};
use crate::arith::lanes::Lanes;
use crate::arith::word::Divisor;
use std::sync::LazyLock;

/// Room for the tests of one block: none has more than 12,250 primes, and p − 1 has about three odd prime factors.
const MAX_TESTS: usize = 1 << 16;

static ODD_PRIMES: LazyLock<Vec<Divisor>> = LazyLock::new(|| primes_to(1 << 16).skip(1).map(Divisor::new).collect());

pub struct Block {
    pub places: Vec<u16>,
    /// A prime p that divides the base has no order, and p − 1 stands in.
    pub orders: Vec<u32>,
    /// A bit for each prime, and how many primes come before each word of bits.
    bits: Vec<u64>,
    before: Vec<u16>,
}

/// Whether a power of `factor` divides the index of the prime with this rank.
#[derive(Clone, Copy, Default)]
struct IndexTest {
    rank: u16,
    /// A position in `ODD_PRIMES`.
    factor: u16,
    exponent: u32,
}

impl Block {
    pub fn new(base: u64, number: usize, lanes: Lanes) -> Self {
        let first = (number * BLOCK) as u32;
        let root = (2 * (number as u64 + 1) * BLOCK as u64).isqrt();
        let sieving = &ODD_PRIMES[..ODD_PRIMES.partition_point(|prime| prime.value <= root)];
        // For each sieving prime, the first place whose index it divides.
        let starts: Vec<usize> =
            sieving.iter().map(|p| (first.next_multiple_of(p.value as u32) - first) as usize).collect();

        let is_prime = prime_flags(number);
        let mut block = Self::of_primes(&is_prime);
        let primes: Vec<u32> = block.places.iter().map(|&place| 2 * (first + u32::from(place)) + 1).collect();
        let tests = block.tests(&is_prime, &primes, sieving, &starts);
        block.orders = orders(base, &primes, &tests, lanes);
        block
    }

    fn of_primes(is_prime: &[u8]) -> Self {
        let bits = packed(is_prime);
        let mut places = Vec::with_capacity(BLOCK / 4);
        let mut before = Vec::with_capacity(bits.len());
        for (start, &(mut word)) in (0..=u16::MAX).step_by(64).zip(&bits) {
            before.push(places.len() as u16);
            let count = places.len() + word.count_ones() as usize;
            while places.len() < count {
                places.extend((0..8).map(|_| {
                    let place = start.wrapping_add(word.trailing_zeros() as u16);
                    word &= word.wrapping_sub(1);
                    place
                }));
            }
            places.truncate(count);
        }
        places.shrink_to_fit();
        Self { places, orders: Vec::new(), bits, before }
    }

    /// How many of the block's primes come before a place, which may be the end.
    #[inline(always)]
    pub fn rank(&self, place: usize) -> usize {
        let below = |word: &u64| {
            usize::from(self.before[place / 64]) + (word & ((1 << (place % 64)) - 1)).count_ones() as usize
        };
        self.bits.get(place / 64).map_or(self.places.len(), below)
    }

    /// A test for each power of a sieving prime that divides some p − 1.
    fn tests(&self, is_prime: &[u8], primes: &[u32], sieving: &[Divisor], starts: &[usize]) -> Vec<IndexTest> {
        let mut ranks = vec![0u16; BLOCK];
        (0..).zip(&self.places).for_each(|(rank, &place)| ranks[usize::from(place)] = rank);
        let mut hits = vec![[0u16; 2]; MAX_TESTS];
        let mut found = 0;
        for (factor, (prime, &(mut place))) in (0..).zip(sieving.iter().zip(starts)) {
            while place < BLOCK {
                hits[found] = [place as u16, factor];
                found += usize::from(is_prime[place]);
                place += prime.value as usize;
            }
        }
        let mut tests = Vec::with_capacity(MAX_TESTS);
        tests.extend(hits[..found].iter().map(|&[place, factor]| {
            let rank = ranks[usize::from(place)];
            let (exponent, _) = sieving[usize::from(factor)].divide(u64::from(primes[usize::from(rank)] - 1));
            IndexTest { rank, factor, exponent: exponent as u32 }
        }));
        tests.resize(found + found / 2 + GROUP, IndexTest::default());
        let mut next = 0;
        while next < found {
            let (exponent, exact) = sieving[usize::from(tests[next].factor)].divide(tests[next].exponent.into());
            tests[found] = IndexTest { exponent: exponent as u32, ..tests[next] };
            found += usize::from(exact);
            next += 1;
        }
        tests.truncate(found);
        tests
    }
}

fn orders(base: u64, primes: &[u32], tests: &[IndexTest], lanes: Lanes) -> Vec<u32> {
    // 2 is a square modulo p exactly when p is 1 or 7 modulo 8, which settles the first factor of 2 in its index.
    let is_known_square = |prime: u32| (base == 2) & matches!(prime % 8, 1 | 7);
    let mut index: Vec<u32> = primes.iter().map(|&prime| if is_known_square(prime) { 2 } else { 1 }).collect();
    let mut sieved: Vec<u32> = primes.iter().map(|prime| 1 << (prime - 1).trailing_zeros()).collect();
    let factors = ODD_PRIMES.as_slice();
    let power = |test: &IndexTest| (primes[usize::from(test.rank)], test.exponent);
    run(lanes, base, tests, power, |test, is_one| {
        let rank = usize::from(test.rank);
        let factor = factors[usize::from(test.factor)].value as u32;
        sieved[rank] *= factor;
        index[rank] *= 1 + (factor - 1) * u32::from(is_one);
    });

    // Further factors of 2 can divide the index of 2 only if p is 1 modulo 8.
    let mut halvings: Vec<(u16, u32)> = vec![(0, 0); primes.len() * 3 + GROUP];
    let mut found = 0;
    for (rank, prime) in (0..).zip(primes) {
        halvings[found] = (rank, if base == 2 { prime / 4 } else { prime / 2 });
        found += usize::from((base != 2) | (prime % 8 == 1));
    }
    let mut next = 0;
    while next < found {
        let (rank, exponent) = halvings[next];
        halvings[found] = (rank, exponent / 2);
        found += usize::from(exponent % 2 == 0);
        next += 1;
    }
    let power = |&(rank, exponent): &(u16, u32)| (primes[usize::from(rank)], exponent);
    run(lanes, base, &halvings[..found], power, |&(rank, _), is_one| index[usize::from(rank)] <<= u32::from(is_one));

    // What the sieve left of p − 1 is 1 or a prime.
    let ranks: Vec<usize> = (0..primes.len()).collect();
    let power = |&rank: &usize| (primes[rank], if sieved[rank] == primes[rank] - 1 { 1 } else { sieved[rank] });
    run(lanes, base, &ranks, power, |&rank, is_one| {
        if is_one {
            index[rank] *= (primes[rank] - 1) / sieved[rank];
        }
    });
    primes.iter().zip(index).map(|(prime, index)| (prime - 1) / index).collect()
}

/// Finds for each task whether base^exponent ≡ 1, where `power` gives its modulus and exponent.
fn run<T>(lanes: Lanes, base: u64, tasks: &[T], power: impl Fn(&T) -> (u32, u32), mut record: impl FnMut(&T, bool)) {
    for tasks in tasks.chunks(GROUP) {
        let mut moduli = [3; GROUP];
        let mut exponents = [0; GROUP];
        for (i, task) in tasks.iter().enumerate() {
            (moduli[i], exponents[i]) = power(task);
        }
        tasks
            .iter()
            .zip(powers_are_one(lanes, base, &moduli, &exponents))
            .for_each(|(task, is_one)| record(task, is_one));
    }
}
