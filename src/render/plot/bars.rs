//! The chart of a tally of numbers: upright bars, side by side for a few series and in strips for many.

use super::bins::Bins;
use super::datum::{Datum, share};
use super::figure::Figure;
use super::roles::Roles;
use super::series::Series;
use super::transform::Transform;
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, INK, Layer, Marks, Point, layer};
use crate::words::{brief, count};
use num_traits::ToPrimitive;

const MOST_SIDE_BY_SIDE: usize = 3;
const MOST_GROUPED_BARS: usize = 60;
/// The share of its place that a bar fills.
const FILL: f64 = 0.84;

/// The count or chance that ends a tally's row.
#[inline]
pub fn weight(cell: Datum) -> f64 {
    match cell {
        Datum::Word(count) => count.max(0) as f64,
        Datum::Big(count) => count.to_f64().unwrap_or(0.0).clamp(0.0, i64::MAX as f64),
        Datum::Chance(above, below) => share(above, below),
        Datum::Fraction(..) | Datum::Truth(_) | Datum::List(..) | Datum::Text(_) => 0.0,
    }
}

struct Bar {
    series: usize,
    left: f64,
    right: f64,
    height: f64,
}

impl Bar {
    /// Its rectangle, in one of several places side by side, between two heights.
    fn corners(&self, place: usize, places: usize, bottom: f64, top: f64) -> [Point; 2] {
        let width = (self.right - self.left) * FILL / places as f64;
        let left = (self.left + self.right) / 2.0 + width * (place as f64 - places as f64 / 2.0);
        [(left, bottom), (left + width, top)]
    }
}

/// `rows` is the whole tally if it is short, and otherwise empty.
pub fn vertical(bins: &Bins, series: &Series, roles: &Roles, rows: &[Vec<Datum>]) -> Figure {
    let (x, edge) = bins.columns.laid_out(roles.x_transform, &roles.x_label());
    let bar = |((column, _), series, height)| Bar { series, left: edge(column), right: edge(column + 1), height };
    let bars: Vec<Bar> = bins.weights().into_iter().map(bar).collect();
    let mut advice = match roles.x_transform {
        _ if !bins.columns.is_coarse() => String::new(),
        Transform::Plain => format!("Each bar adds up {} values in a row. ", brief(bins.columns.width())),
        _ => "Each bar adds up the values that it stands over. ".to_owned(),
    };
    let mut picture = format!("{} show the {} of each {}", count(bars.len(), "bar"), roles.y_label(), roles.x_label());
    let places = series.names().len();
    let (y, mut layers) = if places == 1 || (places <= MOST_SIDE_BY_SIDE && bars.len() <= MOST_GROUPED_BARS) {
        side_by_side(&bars, series, roles)
    } else {
        advice += "Each strip is scaled to its own tallest bar.";
        strips(&bars, series, roles)
    };
    if !roles.series.is_empty() {
        picture += &format!(", for each {}", roles.names(roles.series.clone()));
    }
    if let (Some(key), [_], false) = (roles.x, series.names(), bins.columns.is_coarse()) {
        let top = |row: &Vec<Datum>| {
            let at = x.at(&roles.x_transform.read(row[key])?.into());
            Some(((at, weight(row[key + 1])), row[key + 1].to_string()))
        };
        layers.push(layer("", INK, Marks::Captions(rows.iter().filter_map(top).collect())));
        if let Some(row) =
            rows.iter().rev().max_by(|one, other| weight(one[key + 1]).total_cmp(&weight(other[key + 1])))
        {
            picture += &format!(". The tallest is {}, at {}", row[key + 1], row[key]);
        }
    }
    let mut x = x.axis();
    for bar in &bars {
        x.ends = [x.ends[0].min(bar.left), x.ends[1].max(bar.right)];
    }
    Figure { advice: advice.trim_end().to_owned(), picture, x, y, layers }
}

fn tallest<'a>(bars: impl IntoIterator<Item = &'a Bar>) -> f64 {
    bars.into_iter().fold(0.0, |tallest, bar| bar.height.max(tallest))
}

fn side_by_side(bars: &[Bar], series: &Series, roles: &Roles) -> (Axis, Vec<Layer>) {
    let top = tallest(bars);
    let mut axis = match roles.y_transform {
        Transform::Chance if top < 2.0 => Axis::chances(&roles.y_label(), top),
        _ => Axis::counting(&roles.y_label(), 0.0, top.max(1.0)),
    };
    axis.ends = [0.0, axis.ends[1].max(top * 1.06)];
    let places = series.names().len();
    let layer_of = |number: usize| {
        let own = bars.iter().filter(|bar| bar.series == number && bar.height > 0.0);
        series.layer(number, Marks::Cells(own.map(|bar| bar.corners(number, places, 0.0, bar.height)).collect()))
    };
    (axis, (0..places).map(layer_of).collect())
}

/// The first series is the top strip.
fn strips(bars: &[Bar], series: &Series, roles: &Roles) -> (Axis, Vec<Layer>) {
    let count = series.names().len();
    let mut cells = Vec::new();
    for number in 0..count {
        let own = bars.iter().filter(|bar| bar.series == number && bar.height > 0.0);
        let base = (count - 1 - number) as f64;
        let top = tallest(own.clone());
        cells.extend(own.map(|bar| bar.corners(0, 1, base, base + FILL * bar.height / top)));
    }
    let axis =
        Axis { ends: [0.0, count as f64], ..Axis::named(&roles.y_label(), series.names().iter().rev().cloned()) };
    (axis, vec![layer("", BLUE, Marks::Cells(cells))])
}
