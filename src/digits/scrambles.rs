//! Every pair of different arrangements of the same digits, numbered so that a sweep can start at any pair.
//!
//! The order is by base, length, the digits sorted, the larger arrangement, and the smaller.

use crate::arith::word::gcd;
use num_bigint::BigUint;
use std::ops::{ControlFlow, Range};

/// The pairs of one base and length, and their numbers.
#[derive(Clone, Debug)]
pub struct Cell {
    pub base: u32,
    pub length: u32,
    pub pairs: Range<u64>,
}

pub struct Pairs {
    pub cells: Vec<Cell>,
    /// `same[k][n]` counts ordered pairs of n-digit numerals, over k digit values, that have the same digits.
    same: Vec<Vec<u128>>,
}

fn choose(n: u32, k: u32) -> u128 {
    (0..k).fold(1, |ways, i| ways * u128::from(n - i) / u128::from(i + 1))
}

impl Pairs {
    /// The error is the number of pairs, or a lower bound on it, when that is past 10¹⁸.
    pub fn new(bases: &[u32], lengths: &[u32]) -> Result<Self, BigUint> {
        let top_base = bases.iter().copied().max().unwrap_or(0);
        let top_length = lengths.iter().copied().max().unwrap_or(0);
        let numerals = BigUint::from(top_base).pow(top_length);
        if numerals.bits() > 62 {
            // Every numeral that is not one repeated digit has at least length − 1 partners.
            return Err((numerals - top_base) * (top_length - 1) / 2u8);
        }
        let mut same: Vec<Vec<u128>> = vec![(0..=top_length).map(|n| u128::from(n == 0)).collect()];
        for k in 0..top_base as usize {
            let with_one_more =
                |n: u32| (0..=n).map(|uses| choose(n, uses).pow(2) * same[k][(n - uses) as usize]).sum();
            same.push((0..=top_length).map(with_one_more).collect());
        }
        let mut pairs = Self { cells: Vec::new(), same };
        let mut total = 0;
        for (&base, &length) in bases.iter().flat_map(|base| lengths.iter().map(move |length| (base, length))) {
            let start = total;
            total += pairs.completions(1, base, length);
            pairs.cells.extend((total > start).then_some(Cell { base, length, pairs: start as u64..total as u64 }));
        }
        if total > 10u128.pow(18) { Err(total.into()) } else { Ok(pairs) }
    }

    /// The pairs among all ways to fill `places` more places from `values` more digit values, when the digits
    /// already chosen can be placed in `ways` ways.
    fn completions(&self, ways: u128, values: u32, places: u32) -> u128 {
        (ways * ways * self.same[values as usize][places as usize] - ways * u128::from(values).pow(places)) / 2
    }

    pub fn total(&self) -> u64 {
        self.cells.last().map_or(0, |cell| cell.pairs.end)
    }

    pub fn cell(&self, pair: u64) -> &Cell {
        &self.cells[self.cells.partition_point(|cell| cell.pairs.end <= pair)]
    }

    /// The sorted digits of a pair, and its number among the pairs of those digits.
    fn locate(&self, pair: u64) -> (Vec<u32>, u64) {
        let Cell { base, length, pairs } = self.cell(pair);
        let mut digits = Vec::new();
        let mut rank = u128::from(pair - pairs.start);
        let mut ways = 1;
        for digit in 0..*base {
            let places = length - digits.len() as u32;
            for uses in (0..=places).rev() {
                let pairs = self.completions(ways * choose(places, uses), base - digit - 1, places - uses);
                if rank < pairs {
                    digits.extend((0..uses).map(|_| digit));
                    ways *= choose(places, uses);
                    break;
                }
                rank -= pairs;
            }
        }
        (digits, rank as u64)
    }

    /// Visits a range of pairs within one cell, one choice of digits at a time.
    pub fn visit(&self, pairs: Range<u64>, mut visit: impl FnMut(&Scrambles) -> ControlFlow<()>) -> ControlFlow<()> {
        let base = self.cell(pairs.start).base;
        let (mut sorted, mut skip) = self.locate(pairs.start);
        let mut left = pairs.end - pairs.start;
        loop {
            let arrangements = arrangements(&sorted);
            let all = arrangements * (arrangements - 1) / 2;
            let taken = left.min(all - skip);
            if taken > 0 {
                let pairs = skip..skip + taken;
                // Short numerals have so few pairs that the square roots would cost more than testing them.
                let larger =
                    if taken == all { 1..arrangements } else { larger(pairs.start)..larger(pairs.end - 1) + 1 };
                visit(&Scrambles { sorted: &sorted, pairs, larger })?;
            }
            left -= taken;
            skip = 0;
            let Some(place) = sorted.iter().rposition(|&digit| digit < base - 1).filter(|_| left > 0) else {
                return ControlFlow::Continue(());
            };
            let raised = sorted[place] + 1;
            sorted[place..].fill(raised);
        }
    }
}

/// The different orders of some sorted digits.
#[inline]
fn arrangements(sorted: &[u32]) -> u64 {
    let mut arrangements = 1;
    let mut repeats = 1;
    for (digits, neighbours) in (2..).zip(sorted.windows(2)) {
        repeats = if neighbours[0] == neighbours[1] { repeats + 1 } else { 1 };
        arrangements *= digits;
        if repeats > 1 {
            arrangements /= repeats;
        }
    }
    arrangements
}

/// The larger arrangement of a pair, from its number among the pairs of its digits.
fn larger(pair: u64) -> u64 {
    (8 * pair + 1).isqrt().div_ceil(2)
}

/// Some of the pairs of one choice of digits. Arrangements i > j, counted in ascending order, are pair i(i − 1)/2 + j.
pub struct Scrambles<'a> {
    sorted: &'a [u32],
    pairs: Range<u64>,
    /// The arrangements that are the larger in one of the pairs.
    larger: Range<u64>,
}

impl Scrambles<'_> {
    /// Writes out, in ascending order, the arrangements that these pairs use.
    #[inline]
    pub fn arrange(&self, mut each: impl FnMut(&[u32])) {
        let mut paper = [0; 64];
        let digits = &mut paper[..self.sorted.len()];
        digits.copy_from_slice(self.sorted);
        for _ in 0..self.larger.end {
            each(digits);
            next_arrangement(digits);
        }
    }

    /// The greatest divisor of `common` and of the differences from the least arrangement, given the arrangements'
    /// values. Every other difference is one of those less another, so over a whole cell this divides them all.
    pub fn common_divisor<T: Copy + Into<u64>>(&self, values: &[T], common: u64) -> u64 {
        let differences = self
            .rows()
            .filter(|(_, smaller)| smaller.start == 0)
            .map(|(larger, _)| values[larger].into() - values[0].into());
        differences.fold(
            common,
            |common, difference| if difference.is_multiple_of(common) { common } else { gcd(common, difference) },
        )
    }

    /// Each larger arrangement, with the smaller ones that it is paired with.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.larger.clone().map(|larger| {
            let first = larger * (larger - 1) / 2;
            (
                larger as usize,
                self.pairs.start.saturating_sub(first) as usize..larger.min(self.pairs.end - first) as usize,
            )
        })
    }
}

/// Moves to the next arrangement in ascending order. False if this is the last.
#[inline]
pub fn next_arrangement<T: Ord>(items: &mut [T]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let successor = items.iter().rposition(|item| *item > items[pivot]).unwrap_or(pivot);
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digits::numeral::{Numeral, value};
    use proptest::prelude::*;

    #[test]
    fn counts() {
        assert_eq!(
            [1, 3, 4, 7].map(|length| Pairs::new(&[10], &[length]).unwrap().total()),
            [0, 2070, 82935, 8_388_065_700]
        );
        assert!(Pairs::new(&[36], &[40]).is_err() && Pairs::new(&[2], &[60]).is_err());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(40))]
        #[test]
        fn any_cut_visits_the_pairs_of_a_plain_double_loop(base in 2..6u32, length in 2..5u32, width in 1..300usize) {
            let sorted = |n: u64| {
                let mut digits = Numeral::of(n, base, length as usize).digits;
                digits.sort();
                digits
            };
            let all: Vec<_> = (0..u64::from(base).pow(length)).map(sorted).collect();
            let mut expected: Vec<_> =
                (0..all.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| all[a] == all[b]).collect();
            expected.sort_by_key(|&(larger, _)| &all[larger]);

            let pairs = Pairs::new(&[base], &[length]).unwrap();
            let mut visited = Vec::new();
            for start in (0..pairs.total()).step_by(width) {
                let _ = pairs.visit(start..pairs.total().min(start + width as u64), |scrambles| {
                    let mut values = Vec::new();
                    scrambles.arrange(|digits| values.push(value(digits, base) as usize));
                    visited.extend(
                        scrambles
                            .rows()
                            .flat_map(|(i, js)| js.map(move |j| (i, j)))
                            .map(|(i, j)| (values[i], values[j])),
                    );
                    ControlFlow::Continue(())
                });
            }
            prop_assert_eq!(visited, expected);
        }
    }
}
