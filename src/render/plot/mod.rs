//! The chart that fits any table, from rows that arrive one at a time.
//!
//! The first rows are kept, and decide what each column is for. A table that ends among them is drawn row by row.
//! A longer one is counted into bins that widen as it goes, so every row shows and the memory stays the same.

mod bars;
mod bins;
mod builder;
mod datum;
mod figure;
mod grid;
mod points;
mod ranking;
mod roles;
mod series;
#[cfg(test)]
mod tests;
mod transform;

pub use builder::Plot;
pub use datum::Datum;
pub use roles::PlotKind;
