//! Pollard's rho with Brent's cycle finding: a prime factor p appears after about √p steps of x → x² + c.

use super::ring::Ring;
use crate::sweep::{Budget, OutOfTime};
use num_traits::One;

/// Steps whose differences are multiplied together before one gcd is taken.
const BATCH: u64 = 256;

/// A proper factor of the modulus, if one appears before the walk's stride passes `longest`.
pub fn find<R: Ring>(ring: &R, c: u64, longest: u64, budget: Budget) -> Result<Option<R::Int>, OutOfTime> {
    let c = ring.residue(c);
    let step = |x: &R::Residue| ring.add(&ring.mul(x, x), &c);
    let mut hare = step(&step(&c));
    let mut stride = 32;
    while stride <= longest {
        let tortoise = hare.clone();
        for _ in 0..stride.div_ceil(BATCH) {
            budget.check()?;
            let mut again = hare.clone();
            let mut product = c.clone();
            for _ in 0..stride.min(BATCH) {
                ring.pace(budget)?;
                hare = step(&hare);
                product = ring.mul(&product, &ring.sub(&hare, &tortoise));
            }
            let mut factor = ring.gcd(&product);
            if &factor == ring.modulus() {
                // Every prime appeared in this batch. Going through it step by step may part them.
                for _ in 0..BATCH {
                    budget.check()?;
                    again = step(&again);
                    factor = ring.gcd(&ring.sub(&again, &tortoise));
                    if !factor.is_one() {
                        break;
                    }
                }
            }
            if !factor.is_one() {
                return Ok((&factor != ring.modulus()).then_some(factor));
            }
        }
        stride *= 2;
    }
    Ok(None)
}
