//! Every start of the gopher's game, less its digit sum.

use crate::digits::numeral::{Numeral, count_on, digit_sum};
use crate::error::{Result, refuse};
use crate::sweep::{self, Progress, Set};
use crate::words::{about, commas};
use num_bigint::BigUint;
use std::ops::Range;

const MAX_STARTS: u64 = 100_000_000_000;
const STAIRS_KEPT: u64 = 40;

/// The starts of one base and length.
pub struct Starts {
    pub base: u32,
    pub length: u32,
    pub starts: u64,
    /// Results that are no multiple of base − 1.
    pub violations: u64,
}

/// Consecutive starts with one result.
pub struct Stair {
    pub first: u64,
    pub last: u64,
    pub result: u64,
}

pub struct Gopher {
    pub swept: Vec<Starts>,
    /// The one whose first stairs are kept: the shortest in base 10, if that was swept.
    pub shown: usize,
    pub stairs: Vec<Stair>,
}

fn starts(base: u32, length: u32) -> Range<u64> {
    u64::from(base).pow(length - 1)..u64::from(base).pow(length)
}

/// Each start with its result.
fn results(base: u32, starts: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
    let mut digits = Numeral::of(starts.start, base, 1).digits;
    starts.map(move |start| {
        let sum = digit_sum(&digits);
        count_on(&mut digits, base);
        (start, start - sum)
    })
}

fn try_all(base: u32, length: u32, modulus: u32, progress: &Progress) -> Starts {
    let count = |(slice, steps): (Range<u64>, u64)| {
        let violations = results(base, slice).filter(|(_, result)| !result.is_multiple_of(modulus.into())).count();
        progress.advance(steps);
        (steps, violations as u64)
    };
    let counts = sweep::map(sweep::slices(starts(base, length), 1 << 22), &Progress::hidden(), count);
    Starts {
        base,
        length,
        starts: counts.iter().map(|count| count.0).sum(),
        violations: counts.iter().map(|count| count.1).sum(),
    }
}

pub fn study(bases: &Set, lengths: &Set) -> Result<Gopher> {
    let size = |base: u32, length: u32| BigUint::from(base).pow(length - 1) * (base - 1);
    let all = || bases.small().flat_map(|base| lengths.small().map(move |length| (base, length)));
    let largest = size(bases.small().last().unwrap_or(2), lengths.small().last().unwrap_or(1));
    let total: BigUint =
        if largest > MAX_STARTS.into() { largest } else { all().map(|(base, length)| size(base, length)).sum() };
    let Some(total) = u64::try_from(&total).ok().filter(|&total| total <= MAX_STARTS) else {
        refuse!("that is {} starts or more; the limit is {}", about(&total), commas(MAX_STARTS));
    };
    let progress = Progress::new("starts", total);
    let swept: Vec<Starts> = all().map(|(base, length)| try_all(base, length, base - 1, &progress)).collect();
    let shown = (0..swept.len()).min_by_key(|&at| (swept[at].length == 1, swept[at].base != 10)).unwrap_or(0);
    let Starts { base, length, .. } = swept[shown];
    let mut stairs: Vec<Stair> = Vec::new();
    for (start, result) in results(base, starts(base, length)).take((STAIRS_KEPT * u64::from(base)) as usize) {
        match stairs.last_mut() {
            Some(stair) if stair.result == result => stair.last = start,
            _ => stairs.push(Stair { first: start, last: start, result }),
        }
    }
    Ok(Gopher { swept, shown, stairs })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_right_modulus_has_no_violations() {
        let counts = |modulus| try_all(10, 2, modulus, &Progress::hidden());
        assert_eq!((counts(9).starts, counts(9).violations, counts(8).violations), (90, 0, 80));
    }
}
