//! The factor base: the small primes that can divide y² − kn, and the sizes of sieve that suit n.

use crate::arith::batch::power_mods;
use crate::arith::divide::{Divisor, inverse, remainder};
use crate::arith::eratosthenes::primes_to;
use crate::arith::word::{factors, power_mod};
use num_bigint::BigUint;
use std::iter::successors;

/// Primes that are tested together. The base is a whole number of such groups.
pub const GROUP: usize = 32;
/// The most places that one polynomial is sieved over.
pub const LONGEST: usize = 96 << 10;

/// For a length of n in bits: the primes in the base, and the places sieved in 1,024s. Lengths between rows get sizes
/// between theirs. The rows to 200 bits were tuned on products of two like primes, and the others carry on.
const SIZES: [[usize; 3]; 9] = [
    [80, 96, 8],
    [100, 160, 16],
    [130, 448, 32],
    [160, 1200, 32],
    [180, 2200, 32],
    [200, 4000, 32],
    [220, 7000, 64],
    [240, 12_000, 96],
    [300, 36_000, 96],
];

/// The odd primes modulo which kn is a square, with a column for each thing that is known of them.
pub struct FactorBase {
    /// kn, which is 1 modulo 8.
    pub scaled: BigUint,
    pub places: usize,
    pub primes: Vec<u32>,
    /// A square root of kn modulo each.
    pub roots: Vec<u32>,
    /// How many whole times each prime fits the places.
    pub strides: Vec<u32>,
    pub logs: Vec<u8>,
    pub divisors: Vec<Divisor>,
    /// As in `Divisor`, but for 32 bits, where a vector holds twice as many.
    pub inverses: Vec<u32>,
    pub largest_quotients: Vec<u32>,
}

impl FactorBase {
    pub fn new(n: &BigUint) -> Self {
        let bits = n.bits() as usize;
        let row = SIZES.partition_point(|row| row[0] < bits).clamp(1, SIZES.len() - 1);
        let [below, above] = [SIZES[row - 1], SIZES[row]];
        let between = |i: usize| below[i] + (above[i] - below[i]) * (bits - below[0]) / (above[0] - below[0]);
        let count = between(1).next_multiple_of(GROUP);
        let places = between(2) << 10;

        let scaled = n * multiplier(n);
        let with_root = |prime: u64| Some((prime as u32, square_root(remainder(&scaled, prime), prime)? as u32));
        let (primes, roots): (Vec<u32>, Vec<u32>) =
            primes_to(u32::MAX.into()).skip(1).filter_map(with_root).take(count).unzip();
        Self {
            strides: primes.iter().map(|prime| places as u32 / prime).collect(),
            logs: primes.iter().map(|&prime| (prime as f32).log2().round() as u8).collect(),
            divisors: primes.iter().map(|&prime| Divisor::new(prime.into())).collect(),
            inverses: primes.iter().map(|&prime| inverse(prime.into()) as u32).collect(),
            largest_quotients: primes.iter().map(|prime| u32::MAX / prime).collect(),
            scaled,
            places,
            primes,
            roots,
        }
    }
}

/// Knuth and Schroeppel's choice of k: the one for which small primes are expected to take most out of y² − kn, less
/// what k adds to its size. Only those with kn ≡ 1 (mod 8) are tried, as they halve the polynomials' values.
fn multiplier(n: &BigUint) -> u64 {
    let primes: Vec<u64> = primes_to(311).skip(1).collect();
    let halves: Vec<u64> = primes.iter().map(|prime| prime / 2).collect();
    let residues: Vec<u64> = primes.iter().map(|&prime| remainder(n, prime)).collect();
    let logs: Vec<f64> = primes.iter().map(|&prime| (prime as f64).ln()).collect();
    let merit = |k: u64| {
        let scaled: Vec<u64> = residues.iter().map(|residue| residue * k).collect();
        let mut symbols = vec![0; primes.len()];
        power_mods(&scaled, &halves, &primes, &mut symbols);
        let share = |i: usize| match symbols[i] {
            0 => logs[i] / primes[i] as f64,
            1 => logs[i] / halves[i] as f64,
            _ => 0.0,
        };
        (0..primes.len()).map(share).sum::<f64>() - (k as f64).ln() / 2.0
    };
    let is_square_free = |k: &u64| factors(*k).windows(2).all(|pair| pair[0] != pair[1]);
    let candidates = (remainder(n, 8)..200).step_by(8).filter(is_square_free).map(|k| (k, merit(k)));
    candidates.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(k, _)| k)
}

/// A square root modulo an odd prime under 2³², by Tonelli and Shanks's method.
fn square_root(square: u64, prime: u64) -> Option<u64> {
    if square == 0 {
        return Some(0);
    }
    let times = |a: u64, b: u64| a * b % prime;
    let squarings_to_one =
        |power: u64| successors(Some(power), |&a| Some(times(a, a))).take_while(|&a| a != 1).count() as u32;
    let twos = (prime - 1).trailing_zeros();
    let odd = (prime - 1) >> twos;
    let almost = power_mod(square, odd / 2, prime);
    // root² = square · error, and each turn halves the order of the error.
    let mut root = times(almost, square);
    let mut error = times(almost, root);
    let mut generator = None;
    while error != 1 {
        let depth = Some(squarings_to_one(error)).filter(|&depth| depth < twos)?;
        let mut candidates = (2..prime).map(|base| power_mod(base, odd, prime));
        generator = generator.or_else(|| candidates.find(|&power| squarings_to_one(power) == twos));
        let correction = (depth + 1..twos).fold(generator?, |power, _| times(power, power));
        root = times(root, correction);
        error = times(error, times(correction, correction));
    }
    Some(root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_squares_have_roots() {
        for prime in primes_to(260).skip(1) {
            for square in 0..prime {
                let is_square = (0..prime).any(|root| root * root % prime == square);
                assert_eq!(square_root(square, prime).map(|root| root * root % prime), is_square.then_some(square));
            }
        }
    }
}
