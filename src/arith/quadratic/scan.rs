//! The sieve over one family of polynomials: each prime adds its logarithm where it divides g, and the places with
//! large totals are divided out.
//!
//! Nearly all the time goes on adding bytes, so that loop has no branch that depends on a root: a prime p hits
//! ⌊places/p⌋ times for certain, and its one doubtful hit goes to a spare byte if it misses.

use super::base::{FactorBase, GROUP, LONGEST};
use super::family::Family;
use super::squares::{FIRST_ODD, MINUS_ONE, SmoothSquare, TWO};
use crate::arith::lanes::Lanes;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A power of two, so that a mask stands in for a check of each index.
const ROOM: usize = (LONGEST + 1).next_power_of_two();
/// A relation may have one prime outside the base, up to this many times the base's largest.
const LARGE_PRIME_FACTOR: u64 = 100;
/// The smallest primes cost most to sieve and add least, so this many are left out.
const UNSIEVED: usize = 16;
/// The bits that are allowed for those primes, and for g being under its bound.
const ALLOWANCE: f64 = 16.0;
/// A total starts so that it reaches this when its place is worth a look.
const FLAG: u8 = 0x80;

/// The relations of the family whose a is the product of the chosen primes.
pub fn relations(
    base: &FactorBase,
    chosen: &[usize],
    lanes: Lanes,
    budget: Budget,
    unwanted: &AtomicBool,
) -> Result<Vec<SmoothSquare>, OutOfTime> {
    let largest_prime = u64::from(base.primes[base.primes.len() - 1]);
    let large_bound = largest_prime * LARGE_PRIME_FACTOR;
    let bound = base.places as f64 * (base.scaled.to_f64().unwrap_or(f64::MAX) / 32.0).sqrt();
    let start = FLAG - ((bound / large_bound as f64).log2() - ALLOWANCE) as u8;
    let mut scanner = Scanner { base, chosen, family: Family::new(base, chosen), large_bound, columns: Vec::new() };
    let mut logs = base.logs.clone();
    chosen.iter().for_each(|&place| logs[place] = 0);
    let mut totals = [0; ROOM];
    let mut found = Vec::new();
    lanes.run(
        #[inline(always)]
        || loop {
            budget.check()?;
            totals[..base.places].fill(start);
            add_logs(base, &scanner.family.roots, &logs, &mut totals);
            let coefficients = [&scanner.family.a, &scanner.family.b, &scanner.family.c()].map(Rough::of);
            for (first, chunk) in (0..).step_by(64).zip(totals[..base.places].as_chunks::<64>().0) {
                if chunk.iter().fold(0, |all, total| all | total) >= FLAG {
                    for (place, total) in (first..).zip(chunk).filter(|&(_, &total)| total >= FLAG) {
                        found.extend(scanner.relation(&coefficients, place, total - start));
                    }
                }
            }
            if unwanted.load(Relaxed) || !scanner.family.advance() {
                return Ok(found);
            }
        },
    )
}

#[inline(never)]
fn add_logs(base: &FactorBase, [firsts, seconds]: &[Vec<u32>; 2], logs: &[u8], totals: &mut [u8; ROOM]) {
    let count = base.primes.len();
    let [firsts, seconds, strides] = [firsts, seconds, &base.strides].map(|column| &column[..count]);
    let logs = &logs[..count];
    for i in UNSIEVED..count {
        let mut add = |place: usize| totals[place % ROOM] = totals[place % ROOM].wrapping_add(logs[i]);
        let prime = base.primes[i] as usize;
        let mut first = firsts[i] as usize;
        let mut second = seconds[i] as usize;
        for _ in 0..strides[i] {
            add(first);
            add(second);
            first += prime;
            second += prime;
        }
        // The spare bytes take turns, so that one addition need not wait for the last.
        let spare = base.places + i % 64;
        add(first.min(spare));
        add(second.min(spare + 64));
    }
}

/// A number known roughly in size and exactly in its low bits. Both survive exact division, and once the size is small
/// the low bits are the number. So g is divided out with no bigint.
#[derive(Clone, Copy)]
struct Rough {
    size: f64,
    low: i128,
}

impl Rough {
    fn of(n: &BigInt) -> Self {
        let low = n.iter_u64_digits().take(2).rev().fold(0, |low, digit| low << 64 | i128::from(digit));
        Self {
            size: n.to_f64().unwrap_or(f64::MAX),
            low: if n.sign() == Sign::Minus { low.wrapping_neg() } else { low },
        }
    }

    fn times_plus(self, x: i32, addend: Self) -> Self {
        Self {
            size: self.size * f64::from(x) + addend.size,
            low: self.low.wrapping_mul(x.into()).wrapping_add(addend.low),
        }
    }
}

struct Scanner<'a> {
    base: &'a FactorBase,
    chosen: &'a [usize],
    family: Family<'a>,
    large_bound: u64,
    /// The primes found at the place that is being examined.
    columns: Vec<usize>,
}

impl Scanner<'_> {
    /// The relation at a place, if g there is a product of primes of the base and at most one large prime.
    #[inline(always)]
    fn relation(&mut self, &[a, b, c]: &[Rough; 3], place: u32, sieved_bits: u8) -> Option<SmoothSquare> {
        let base = self.base;
        let x = place as i32 - base.places as i32 / 2;
        let value = a.times_plus(x, b).times_plus(x, c);
        let twos = Some(value.low.trailing_zeros()).filter(|&twos| twos < 64)?;
        let size = value.size.abs() / (1u64 << twos) as f64;
        let product = |places: &[usize]| places.iter().map(|&i| f64::from(base.primes[i])).product::<f64>();

        self.columns.clear();
        self.find_primes(place, 0..GROUP);
        let unsieved = &self.columns[..self.columns.partition_point(|&i| i < UNSIEVED)];
        if size > product(unsieved) * (1u128 << sieved_bits.min(127)) as f64 * (8 * self.large_bound) as f64 {
            return None;
        }
        self.find_primes(place, GROUP..base.primes.len());
        if size > product(&self.columns) * (1u64 << 62) as f64 {
            return None;
        }

        let signed =
            self.columns.iter().fold((value.low >> twos) as u64, |rest, &i| base.divisors[i].divide(rest).0) as i64;
        let mut rest = Some(signed.unsigned_abs()).filter(|&rest| rest > 0)?;
        self.columns.extend(self.chosen);
        for known in 0..self.columns.len() {
            let i = self.columns[known];
            while let (quotient, true) = base.divisors[i].divide(rest) {
                rest = quotient;
                self.columns.push(i);
            }
        }
        (rest <= self.large_bound).then(|| {
            let odd = self.columns.iter().map(|&i| FIRST_ODD + i as u16);
            let columns = odd.chain((0..twos + 2).map(|_| TWO)).chain((signed < 0).then_some(MINUS_ONE)).collect();
            let root = (&self.family.a * (2 * x) + &self.family.b).into_parts().1;
            SmoothSquare { root, columns, large: rest }
        })
    }

    /// Notes the primes, other than those of a, that have a root at a place.
    #[inline(always)]
    fn find_primes(&mut self, place: u32, among: Range<usize>) {
        let FactorBase { primes, inverses, largest_quotients, .. } = self.base;
        let [firsts, seconds] = &self.family.roots;
        let [primes, inverses, largest_quotients, firsts, seconds] =
            [primes, inverses, largest_quotients, firsts, seconds].map(|column| column.as_chunks::<GROUP>().0);
        for group in among.start / GROUP..among.end / GROUP {
            let [primes, inverses, largest, firsts, seconds] =
                [&primes[group], &inverses[group], &largest_quotients[group], &firsts[group], &seconds[group]];
            let mut hits = 0u32;
            for i in 0..GROUP {
                let quotient = |root: u32| (place + primes[i] - root).wrapping_mul(inverses[i]);
                hits |= u32::from(quotient(firsts[i]).min(quotient(seconds[i])) <= largest[i]) << i;
            }
            while hits != 0 {
                let i = group * GROUP + hits.trailing_zeros() as usize;
                hits &= hits - 1;
                if !self.chosen.contains(&i) {
                    self.columns.push(i);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::family::choices;
    use super::*;
    use crate::testing::big;

    #[test]
    fn every_relation_multiplies_back() {
        for n in ["(10^15+37)*(10^16+61)", "(10^25+13)*(10^26+67)"] {
            let base = FactorBase::new(&big(n));
            let chosen = choices(&base).next().unwrap();
            let found = relations(&base, &chosen, Lanes::widest(), Budget::UNLIMITED, &AtomicBool::new(false)).unwrap();
            assert!(found.len() > 10);
            for SmoothSquare { root, columns, large } in found {
                let factors = columns.iter().map(|&column| match column {
                    MINUS_ONE => -1,
                    TWO => 2,
                    _ => i64::from(base.primes[usize::from(column - FIRST_ODD)]),
                });
                let difference = BigInt::from(root.pow(2)) - BigInt::from(base.scaled.clone());
                assert_eq!(factors.product::<BigInt>() * large, difference);
            }
        }
    }
}
