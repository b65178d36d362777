//! The least modulus in which 2 has a given order k, without factoring 2ᵏ − 1 unless nothing else will do.
//!
//! That modulus is a product of prime powers whose orders divide k and have k as their lcm. So only the least prime
//! power of each such order matters. Each starts as a lower bound, and only those in the least product are looked into
//! further. When that product has no mere bound in it, it is the answer.

use super::batch::power_mods;
use super::factor::Factoring;
use super::gcd::gcd;
use super::primes::is_prime;
use super::split::Activity;
use super::word;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_traits::One;

/// Candidates that are tried together.
const BATCH: u64 = 256;
/// After this many candidates, which take a few seconds, factoring is the better hope.
const MOST_CANDIDATES: f64 = 5e8;
/// 2ᵈ − 1 is not written out for a larger d.
const LONGEST: u64 = 200_000;

/// The least odd m for which the order of 2 modulo m is `order` ≥ 1.
pub fn least_modulus(order: u32, budget: Budget, note: &dyn Fn(Activity)) -> Result<BigUint, OutOfTime> {
    let primes = word::factors(order.into());
    let powers: Vec<&[u64]> = primes.chunk_by(|a, b| a == b).collect();
    let mut divisors = vec![(1, 0)];
    for (bit, same) in powers.iter().enumerate() {
        let times_power = |&(divisor, covers): &(u64, usize), exponent: usize| {
            (divisor * same[0].pow(exponent as u32), covers | usize::from(exponent == same.len()) << bit)
        };
        divisors = divisors.iter().flat_map(|known| (0..=same.len()).map(move |e| times_power(known, e))).collect();
    }
    let useful = divisors.into_iter().filter(|&(_, covers)| covers != 0);
    let mut parts: Vec<LeastPower> = useful.map(|(order, covers)| LeastPower::new(order, covers)).collect();
    loop {
        let (product, chosen) = least_product(&parts, powers.len());
        match chosen.into_iter().filter(|&place| !parts[place].is_exact).min_by_key(|&place| parts[place].tried) {
            Some(place) => parts[place].look_further(budget, note)?,
            None => return Ok(product),
        }
    }
}

/// The least product of parts that between them cover every prime power of k, and the places of those parts.
fn least_product(parts: &[LeastPower], powers: usize) -> (BigUint, Vec<usize>) {
    let mut best: Vec<Option<(BigUint, Vec<usize>)>> = vec![None; 1 << powers];
    best[0] = Some((BigUint::one(), Vec::new()));
    for covered in 0..best.len() - 1 {
        let Some((product, chosen)) = best[covered].clone() else { continue };
        // Some part must cover the first power that is still missing.
        for (place, part) in
            parts.iter().enumerate().filter(|(_, part)| part.covers >> covered.trailing_ones() & 1 == 1)
        {
            let longer = &product * &part.bound;
            let known = &mut best[covered | part.covers];
            if known.as_ref().is_none_or(|(least, _)| &longer < least) {
                *known = Some((longer, [&chosen[..], &[place]].concat()));
            }
        }
    }
    best.pop().flatten().expect("k itself covers every power")
}

/// What is known of the least prime power in which 2 has some order d.
struct LeastPower {
    order: u64,
    /// A bit for each prime power of k that divides d.
    covers: usize,
    /// It is at least this.
    bound: BigUint,
    is_exact: bool,
    /// A prime of order d is 1 modulo d and odd. This many such numbers have been ruled out.
    tried: u64,
    /// The least that is not a prime. It is a power of a prime of d.
    higher_power: Option<u64>,
}

impl LeastPower {
    fn new(order: u64, covers: usize) -> Self {
        let powers = |prime: u64| (2..).map_while(move |exponent| prime.checked_pow(exponent));
        let candidates = word::factors(order).into_iter().filter(|&prime| prime > 2).flat_map(powers);
        let higher_power = candidates.filter(|&power| has_order(power, order)).min();
        Self { order, covers, bound: (order + 1).into(), is_exact: false, tried: 0, higher_power }
    }

    fn candidate(&self, number: u64) -> Option<u64> {
        (number + 1).checked_mul(word::lcm(self.order, 2))?.checked_add(1)
    }

    fn settle(&mut self, prime: Option<BigUint>) {
        self.bound = prime.into_iter().chain(self.higher_power.map(BigUint::from)).min().unwrap_or_default();
        self.is_exact = true;
    }

    /// Tries as many candidates again, or turns to 2ᵈ − 1 once they have cost as much as that will.
    fn look_further(&mut self, budget: Budget, note: &dyn Fn(Activity)) -> Result<(), OutOfTime> {
        let before = self.tried;
        while self.tried <= 2 * before {
            budget.check()?;
            let numbers = self.tried..self.tried + BATCH;
            let candidates: Vec<u64> =
                numbers.map(|number| self.candidate(number)).collect::<Option<_>>().ok_or(OutOfTime)?;
            let mut powers = [0; BATCH as usize];
            power_mods(&[2; BATCH as usize], &[self.order; BATCH as usize], &candidates, &mut powers);
            let mut divisors = candidates.iter().zip(powers).filter(|&(_, power)| power == 1).map(|(&n, _)| n);
            let prime = divisors.find(|&n| machine_prime::is_prime(n) && has_order(n, self.order));
            let last = candidates[candidates.len() - 1];
            if prime.is_some() || self.higher_power.is_some_and(|power| power <= last) {
                self.settle(prime.map(BigUint::from));
                return Ok(());
            }
            self.bound = last.into();
            self.tried += BATCH;
        }
        if self.order > LONGEST {
            return Ok(());
        }
        let bits =
            distinct_primes(self.order).iter().fold(self.order, |count, prime| count / prime * (prime - 1)) as f64;
        let has_just_cost = |candidates: f64| (before as f64..self.tried as f64).contains(&candidates);
        if has_just_cost(2f64.powf(bits / 10.0 + 7.0).min(MOST_CANDIDATES)) {
            let primes = Factoring::new(&primitive_part(self.order)).finish(budget, note)?;
            self.settle(primes.into_keys().next());
        } else if has_just_cost(bits.powi(3) / 20_000.0) {
            let part = primitive_part(self.order);
            if is_prime(&part, budget)? {
                self.settle(Some(part));
            }
        }
        Ok(())
    }
}

fn has_order(modulus: u64, order: u64) -> bool {
    word::power_mod(2, order, modulus) == 1 && word::order_of_two(modulus) == order
}

fn distinct_primes(n: u64) -> Vec<u64> {
    let mut primes = word::factors(n);
    primes.dedup();
    primes
}

/// 2ᵈ − 1 without the primes that divide a smaller number of that form.
fn primitive_part(order: u64) -> BigUint {
    let mersenne = |exponent: u64| (BigUint::one() << exponent) - 1u8;
    let mut part = mersenne(order);
    for prime in distinct_primes(order) {
        let mut common = gcd(&part, &mersenne(order / prime));
        while !common.is_one() {
            part /= &common;
            common = gcd(&part, &common);
        }
    }
    part
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;
    use std::collections::BTreeMap;

    fn least(order: u32) -> BigUint {
        least_modulus(order, Budget::UNLIMITED, &|_| ()).unwrap()
    }

    #[test]
    fn it_is_the_first_modulus_that_a_search_meets() {
        let mut first = BTreeMap::new();
        for modulus in (1..8000).step_by(2) {
            first.entry(word::order_of_two(modulus)).or_insert(modulus);
        }
        for (order, modulus) in first {
            assert_eq!(least(order as u32), modulus.into(), "{order}");
        }
    }

    #[test]
    fn a_search_would_never_meet_these() {
        for (order, modulus) in [(61, "2^61-1"), (101, "7432339208719"), (122, "(2^61+1)/3"), (521, "2^521-1")] {
            assert_eq!(least(order), big(modulus));
        }
    }
}
