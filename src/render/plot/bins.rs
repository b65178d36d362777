//! Counting any number of coordinates, of any size, into a bounded grid. A bin is a power of two wide, so when a coordinate
//! falls outside the grid, pairs of bins merge exactly and nothing is read twice.

use super::transform::{Coordinate, ScaledAxis, Transform};
use crate::render::heatmap::Square;
use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// A drawing takes about a hundred bytes for each.
const MAX_CELLS: usize = 8000;

/// The bins along one axis. They are numbered from the one that holds the first coordinate.
pub struct BinAxis {
    most: i32,
    /// A bin holds the coordinates that agree once this many bits are dropped.
    shift: u64,
    /// What is left of the first coordinate then, and the same as a word if it fits one.
    first: Option<BigInt>,
    small_first: Option<i64>,
    lowest: i32,
    highest: i32,
}

impl BinAxis {
    fn new(most: i32) -> Self {
        Self { most, shift: 0, first: None, small_first: None, lowest: 0, highest: 0 }
    }

    fn start_at(&mut self, first: BigInt) {
        self.small_first = first.to_i64();
        self.first = Some(first);
    }

    /// The bin of a coordinate, or else by how many bits at least the bins must widen to take it in.
    #[inline]
    fn bin(&mut self, coordinate: Coordinate) -> Result<i32, u64> {
        let bin = match (coordinate, self.small_first) {
            (Coordinate::Small(number), Some(first)) => (number >> self.shift.min(63)).saturating_sub(first),
            _ => self.big_bin(coordinate.into())?,
        };
        if bin <= (self.highest - self.most).into() || bin >= (self.lowest + self.most).into() {
            return Err(1);
        }
        self.lowest = self.lowest.min(bin as i32);
        self.highest = self.highest.max(bin as i32);
        Ok(bin as i32)
    }

    fn big_bin(&mut self, coordinate: BigInt) -> Result<i64, u64> {
        let Some(first) = &self.first else {
            self.start_at(coordinate);
            return Ok(0);
        };
        let bin = (coordinate >> self.shift) - first;
        bin.to_i64().ok_or_else(|| bin.bits() - 32)
    }

    /// Widens the bins, and gives each old bin's new number.
    fn widen(&mut self, bits: u64) -> impl Fn(i32) -> i32 + use<> {
        let first = self.first.take().unwrap_or_default();
        let merged = |bin: i32| (((&first + bin) >> bits) - (&first >> bits)).to_i32().unwrap_or(0);
        let old_lowest = self.lowest;
        let numbers: Vec<i32> = (self.lowest..=self.highest).map(merged).collect();
        self.lowest = numbers[0];
        self.highest = numbers[numbers.len() - 1];
        self.shift += bits;
        self.start_at(first >> bits);
        move |bin| numbers[(bin - old_lowest) as usize]
    }

    /// Whether a bin can hold more than one value.
    pub fn is_coarse(&self) -> bool {
        self.shift > 0
    }

    pub fn width(&self) -> BigInt {
        BigInt::from(1) << self.shift
    }

    /// The least coordinate that a bin holds.
    fn start(&self, bin: i32) -> BigInt {
        (self.first.clone().unwrap_or_default() + bin) << self.shift
    }

    /// An axis for all the bins, and the place on it of the edge below each bin and of the one above the last.
    pub fn laid_out(&self, transform: Transform, label: &str) -> (ScaledAxis, impl Fn(i32) -> f64 + use<>) {
        let gauge = transform.axis(label, &self.start(self.lowest), &(self.start(self.highest + 1) - 1));
        let edge = |bin: i32| (gauge.at(&(self.start(bin) - 1)) + gauge.at(&self.start(bin))) / 2.0;
        let edges: Vec<f64> = (self.lowest..=self.highest + 1).map(edge).collect();
        let lowest = self.lowest;
        (gauge, move |bin| edges[(bin - lowest) as usize])
    }
}

pub struct Bins {
    pub columns: BinAxis,
    pub rows: BinAxis,
    /// The weight of each series in each square.
    weights: HashMap<(Square, u8), f64>,
}

impl Bins {
    /// At most this many columns and rows.
    pub fn new(columns: i32, rows: i32) -> Self {
        Self { columns: BinAxis::new(columns), rows: BinAxis::new(rows), weights: HashMap::new() }
    }

    #[inline]
    pub fn add(&mut self, series: usize, x: Coordinate, y: Coordinate, weight: f64) {
        let square = loop {
            match (self.columns.bin(x), self.rows.bin(y)) {
                (Ok(column), Ok(row)) => break (column, row),
                (column, row) => self.widen(column.err().unwrap_or(0), row.err().unwrap_or(0)),
            }
        };
        *self.weights.entry((square, series as u8)).or_default() += weight;
        if self.weights.len() > MAX_CELLS {
            let is_wider = self.columns.highest - self.columns.lowest > self.rows.highest - self.rows.lowest;
            self.widen(is_wider.into(), (!is_wider).into());
        }
    }

    #[cold]
    fn widen(&mut self, column_bits: u64, row_bits: u64) {
        let new_column = self.columns.widen(column_bits);
        let new_row = self.rows.widen(row_bits);
        let old = self.weights();
        self.weights.clear();
        for ((column, row), series, weight) in old {
            *self.weights.entry(((new_column(column), new_row(row)), series as u8)).or_default() += weight;
        }
    }

    /// Each square and series with its weight, ascending, so that sums do not depend on the hash.
    pub fn weights(&self) -> Vec<(Square, usize, f64)> {
        let mut weights: Vec<(Square, usize, f64)> =
            self.weights.iter().map(|(&(square, series), &weight)| (square, series.into(), weight)).collect();
        weights.sort_unstable_by_key(|&(square, series, _)| (square, series));
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn each_bin_counts_the_readings_between_its_edges(
            terms in prop::collection::vec((-99..99i64, 0..3usize), 1..40),
            shifts in prop::array::uniform3(0..90u32),
            offset in prop_oneof![Just(0), any::<i128>()],
        ) {
            let coordinates = Vec::from_iter(terms.iter().map(|&(term, size)| (BigInt::from(term) << shifts[size]) + offset));
            let mut bins = Bins::new(8, 8);
            for coordinate in &coordinates {
                bins.add(0, coordinate.to_i64().map_or(Coordinate::Big(coordinate), Coordinate::Small), Coordinate::Small(0), 1.0);
            }
            let weights = bins.weights();
            prop_assert!(weights.len() <= 8);
            prop_assert_eq!(weights.iter().map(|cell| cell.2).sum::<f64>(), coordinates.len() as f64);
            for ((bin, _), _, weight) in weights {
                let span = bins.columns.start(bin)..bins.columns.start(bin + 1);
                prop_assert_eq!(coordinates.iter().filter(|coordinate| span.contains(coordinate)).count() as f64, weight);
            }
        }
    }
}
