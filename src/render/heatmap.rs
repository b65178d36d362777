//! Heatmaps: dense data as a grid of shaded cells.

use super::chart::{Layer, Marks, Point, RGBColor, layer};
use crate::words::commas;
use std::collections::BTreeMap;

const BLUES: [RGBColor; 5] = [
    RGBColor(176, 208, 234),
    RGBColor(124, 180, 219),
    RGBColor(70, 146, 200),
    RGBColor(28, 105, 175),
    RGBColor(8, 48, 107),
];

/// A column and a row.
pub type Square = (i32, i32);

/// The rectangles that cover some squares, given in ascending order. Neighbours in a column become one rectangle.
/// `corners` gives a square's lower left and upper right.
pub fn covering(squares: impl IntoIterator<Item = Square>, corners: impl Fn(Square) -> [Point; 2]) -> Marks {
    let mut runs: Vec<[Square; 2]> = Vec::new();
    for (column, row) in squares {
        match runs.last_mut() {
            Some([_, top]) if *top == (column, row - 1) => *top = (column, row),
            _ => runs.push([(column, row); 2]),
        }
    }
    Marks::Cells(runs.into_iter().map(|[bottom, top]| [corners(bottom)[0], corners(top)[1]]).collect())
}

/// A layer for each shade of blue. The shades go up in equal powers of two, and the fullest squares are the darkest.
pub fn shaded(counts: &BTreeMap<Square, u64>, corners: impl Fn(Square) -> [Point; 2]) -> Vec<Layer> {
    let doublings = counts.values().max().map_or(0, |most| most.ilog2());
    let doublings_in_a_shade = doublings / BLUES.len() as u32 + 1;
    let darkest = doublings / doublings_in_a_shade;
    let layer_of = |shade: u32| {
        let is_of_shade = |(_, count): &(&Square, &u64)| count.ilog2() / doublings_in_a_shade == shade;
        let squares = counts.iter().filter(is_of_shade).map(|(&square, _)| square);
        let least = commas(1u64 << (shade * doublings_in_a_shade));
        let name = if doublings == 0 { least } else { format!("{least} or more") };
        layer(&name, BLUES[BLUES.len() - 1 - (darkest - shade) as usize], covering(squares, &corners))
    };
    (0..=darkest).map(layer_of).collect()
}
