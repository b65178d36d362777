//! Pollard's rho with Brent's cycle finding: a prime factor p appears after about √p steps of x → x² + c.

use super::ring::{Ring, Word};

/// Steps whose differences are multiplied together before one gcd is taken.
const BATCH: u64 = 256;

/// A proper factor of the modulus, if one appears before the walk's stride passes `longest`.
pub fn find(ring: &Word, c: u64, longest: u64) -> Option<u64> {
    let c = ring.residue(c);
    let step = |x: u64| ring.add(&ring.mul(&x, &x), &c);
    let mut hare = step(step(c));
    let mut stride = 32;
    while stride <= longest {
        let tortoise = hare;
        for _ in 0..stride.div_ceil(BATCH) {
            let mut again = hare;
            let mut product = c;
            for _ in 0..stride.min(BATCH) {
                hare = step(hare);
                product = ring.mul(&product, &ring.sub(&hare, &tortoise));
            }
            let mut factor = ring.gcd(&product);
            if &factor == ring.modulus() {
                // Every prime appeared in this batch. Going through it step by step may part them.
                for _ in 0..BATCH {
                    again = step(again);
                    factor = ring.gcd(&ring.sub(&again, &tortoise));
                    if factor != 1 {
                        break;
                    }
                }
            }
            if factor != 1 {
                return (&factor != ring.modulus()).then_some(factor);
            }
        }
        stride *= 2;
    }
    None
}
