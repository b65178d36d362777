//! The polynomials g(x) = ax² + bx + c with b² − 4ac = kn, so that y = 2ax + b has y² − kn = 4a·g(x).
//!
//! a is a product of s primes of the base, and b is any sum ±b₁ ± … ± bₛ with bⱼ² ≡ kn modulo the j-th of them and
//! bⱼ ≡ 0 modulo the others. That makes a family of 2ˢ⁻¹ polynomials. Changing one sign moves every root by an amount
//! that is worked out once, so a new polynomial costs one addition a root.

use super::base::FactorBase;
use crate::arith::batch::power_mods;
use crate::arith::divide::{Modulus, remainder};
use crate::arith::word::power_mod;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use std::collections::HashSet;

/// Larger primes in a make smaller families, and smaller ones are missed more by the sieve.
const IDEAL_PRIME: f64 = 2000.0;
/// How many primes on each side of the ideal one are drawn from.
const SPREAD: usize = 24;

/// Different choices of primes for a, as places in the base. Each a is near the size that keeps g smallest.
pub fn choices(base: &FactorBase) -> impl Iterator<Item = Vec<usize>> {
    let primes = &base.primes;
    let ideal = (2.0 * base.scaled.to_f64().unwrap_or(f64::MAX)).sqrt() / base.places as f64;
    let count = ideal.log(IDEAL_PRIME.min(primes[primes.len() / 4].into())).round().max(3.0);
    let place_of = move |size: f64| primes.partition_point(|&prime| f64::from(prime) < size).min(primes.len() - 1);
    let middle = place_of(ideal.powf(1.0 / count));
    let spread = SPREAD.min(middle / 2);
    let mut random = fastrand::Rng::with_seed(52);
    let mut used = HashSet::new();
    let mut attempt = move || {
        let mut chosen = random.choose_multiple(middle - spread..primes.len().min(middle + spread), count as usize - 1);
        chosen.push(place_of(chosen.iter().fold(ideal, |rest, &place| rest / f64::from(primes[place]))));
        chosen.sort_unstable();
        let is_fit = chosen.is_sorted_by(|a, b| a < b) && chosen.iter().all(|&place| base.roots[place] != 0);
        (is_fit && used.insert(chosen.clone())).then_some(chosen)
    };
    std::iter::from_fn(move || (0..1000).find_map(|_| attempt()))
}

/// One polynomial of a family at a time. Place i of the sieve stands for x = i − places/2.
pub struct Family<'a> {
    base: &'a FactorBase,
    pub a: BigInt,
    pub b: BigInt,
    /// For each prime, the first two places where it divides g. They mean nothing for the primes of a.
    pub roots: [Vec<u32>; 2],
    /// Each 2bⱼ with its present sign, and how far the roots go up when it turns negative.
    terms: Vec<(BigInt, Vec<u32>)>,
    number: u32,
}

impl<'a> Family<'a> {
    pub fn new(base: &'a FactorBase, chosen: &[usize]) -> Self {
        let moduli: Vec<Modulus> = base.primes.iter().map(|&prime| Modulus::new(prime)).collect();
        let primes: Vec<u64> = base.primes.iter().map(|&prime| prime.into()).collect();
        let inverting: Vec<u64> = primes.iter().map(|prime| prime - 2).collect();
        let a: BigUint = chosen.iter().map(|&place| primes[place]).product();
        let mut b = BigUint::ZERO;
        let mut terms = Vec::new();
        // 1/2a and b/a, modulo each prime.
        let mut scales: Vec<u64> = primes.iter().map(|&prime| prime.div_ceil(2)).collect();
        let mut ratios = vec![0; primes.len()];
        let mut inverses = vec![0; primes.len()];
        for &place in chosen {
            let prime = primes[place];
            let others = &a / prime;
            let weight = u64::from(base.roots[place]) * power_mod(remainder(&others, prime), prime - 2, prime) % prime;
            power_mods(&vec![prime; primes.len()], &inverting, &primes, &mut inverses);
            let shifts: Vec<u32> = (0..primes.len()).map(|i| moduli[i].reduce(weight * inverses[i])).collect();
            for i in 0..primes.len() {
                scales[i] = moduli[i].reduce(scales[i] * inverses[i]).into();
                ratios[i] += u64::from(shifts[i]);
            }
            b += &others * weight;
            terms.push((BigInt::from(others * (2 * weight)), shifts));
        }
        // An odd b has b² ≡ kn modulo 4 as well.
        let added = u64::from(b.is_even());
        b += &a * added;
        let root = |i: usize, root_of_scaled: u32| {
            let centre = u64::from(moduli[i].reduce(ratios[i] + added)) * (primes[i] / 2) + base.places as u64 / 2;
            moduli[i].reduce(centre + u64::from(root_of_scaled) * scales[i])
        };
        let roots = [
            (0..primes.len()).map(|i| root(i, base.roots[i])).collect(),
            (0..primes.len()).map(|i| root(i, base.primes[i] - base.roots[i])).collect(),
        ];
        Self { base, a: a.into(), b: b.into(), roots, terms, number: 0 }
    }

    pub fn c(&self) -> BigInt {
        (&self.b * &self.b - BigInt::from(self.base.scaled.clone())) / (&self.a << 2u8)
    }

    /// Moves to the next polynomial, if there is one. The signs change in the order of a Gray code.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.number += 1;
        let turned = self.number.trailing_zeros() as usize;
        if turned + 1 == self.terms.len() {
            return false;
        }
        let (term, shifts) = &mut self.terms[turned];
        self.b -= &*term;
        *term = -std::mem::take(term);
        let [first, second] = &mut self.roots;
        for (((first, second), shift), &prime) in first.iter_mut().zip(second).zip(shifts).zip(&self.base.primes) {
            let moved = |root: u32| (root + *shift).min((root + *shift).wrapping_sub(prime));
            *first = moved(*first);
            *second = moved(*second);
            *shift = prime - *shift;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;

    #[test]
    fn each_prime_divides_each_polynomial_at_its_roots() {
        let base = FactorBase::new(&big("(10^15+37)*(10^16+61)"));
        for chosen in choices(&base).take(3) {
            let mut family = Family::new(&base, &chosen);
            let mut seen = HashSet::new();
            while seen.insert(family.b.clone()) {
                assert_eq!(family.b.pow(2) - 4 * &family.a * family.c(), base.scaled.clone().into());
                for (i, side) in (0..base.primes.len()).filter(|i| !chosen.contains(i)).zip([0, 1].into_iter().cycle())
                {
                    let x = i64::from(family.roots[side][i]) - base.places as i64 / 2;
                    assert_eq!(((&family.a * x + &family.b) * x + family.c()) % base.primes[i], BigInt::ZERO);
                }
                family.advance();
            }
            assert_eq!(seen.len(), 1 << (chosen.len() - 1));
        }
    }
}
