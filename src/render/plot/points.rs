//! The chart of a list or of records: lines, points or steps, and shaded cells when the rows are many.

use super::bins::Bins;
use super::datum::Datum;
use super::figure::Figure;
use super::roles::{PlotKind, Roles};
use super::series::Series;
use super::transform::Transform;
use crate::render::chart::{INK, Layer, Marker, Marks, Point, layer};
use crate::render::heatmap::{Square, covering, shaded};
use crate::words::list;
use num_bigint::BigInt;
use num_traits::One;
use std::collections::BTreeMap;

/// Past this many points in all, a line goes without its dots.
const MOST_DOTS_ON_LINES: usize = 150;
const MARKERS: [(Marker, i32); 3] = [(Marker::Dot, 0), (Marker::Ring, 2), (Marker::Triangle, 2)];

struct DataPoint<'a> {
    series: usize,
    x: BigInt,
    y: BigInt,
    value: Datum<'a>,
}

/// Every row as a mark of its own. None if no row has anything to measure.
pub fn exact(rows: &[Vec<Datum>], roles: &Roles) -> Option<Figure> {
    let mut series = Series::new(roles);
    let mut points: Vec<DataPoint> = Vec::new();
    for (number, row) in (1..).zip(rows) {
        for (series, &column) in (series.of(row, roles)..).zip(&roles.ys) {
            let coordinates = roles.across(row, number).zip(roles.y_transform.read(row[column]));
            points.extend(coordinates.map(|(x, y)| DataPoint { series, x: x.into(), y: y.into(), value: row[column] }));
        }
    }
    let lowest = points.iter().min_by_key(|point| &point.y)?;
    let highest = points.iter().max_by_key(|point| &point.y)?;
    let xs = points.iter().map(|point| &point.x);
    let x = roles.x_transform.axis(&roles.x_label(), xs.clone().min()?, xs.max()?);
    let y = roles.y_transform.axis(&roles.y_label(), &lowest.y, &highest.y);
    let position = |point: &DataPoint| (x.at(&point.x), y.at(&point.y));
    let mut paths: Vec<Vec<Point>> = vec![Vec::new(); series.names().len()];
    points.iter().for_each(|point| paths[point.series].push(position(point)));

    let is_whole = |point: &DataPoint| matches!(point.value, Datum::Chance(_, below) if below.is_one());
    let can_join = |path: &Vec<Point>| match roles.y_transform {
        Transform::Truth => false,
        Transform::Chance if points.iter().all(is_whole) => false,
        // A line across a case that was not tried would give it a chance.
        Transform::Chance if path.windows(2).any(|two| (two[1].0 - two[0].0).abs() != 1.0) => false,
        _ => is_smooth(path),
    };
    let is_joined = roles.kind == PlotKind::Records || (points.len() > paths.len() && paths.iter().all(can_join));
    let layers_of = |(number, path)| marks(path, number, &series, roles.kind, is_joined, points.len());
    let mut layers: Vec<Layer> = paths.into_iter().enumerate().flat_map(layers_of).collect();
    if roles.y_transform == Transform::Chance && points.len() <= 30 {
        // On a level line, only the last point has room beside it.
        let next_is_level = |at: usize| {
            is_joined
                && points.get(at + 1).is_some_and(|next| next.series == points[at].series && next.y == points[at].y)
        };
        // The axis already names 0 and 1.
        let named = points.iter().enumerate().filter(|&(at, point)| !next_is_level(at) && !is_whole(point));
        let fractions = named.map(|(_, point)| (position(point), point.value.to_string()));
        layers.push(layer("", INK, Marks::Notes(fractions.collect())));
    }
    let look = match roles.kind {
        PlotKind::Records => "Steps",
        _ if is_joined => "Lines",
        _ => "Points",
    };
    let [least, most] = [lowest.value, highest.value].map(|value| match value {
        Datum::List(length, _) => length.to_string(),
        _ => value.to_string(),
    });
    let span = if lowest.y == highest.y {
        format!("Every value is {least}")
    } else {
        format!("The values run from {least} to {most}")
    };
    let picture = format!("{look} show {}. {span}.", subject(roles, &series));
    Some(Figure { advice: String::new(), picture, x: x.axis(), y: y.axis(), layers })
}

/// Whether a line through the points would help: it goes one way across, and seldom turns between up and down.
fn is_smooth(path: &[Point]) -> bool {
    let is_one_way = path.is_sorted_by(|one, next| one.0 < next.0) || path.is_sorted_by(|one, next| one.0 > next.0);
    let mut rises = Vec::from_iter(path.windows(2).filter(|two| two[0].1 != two[1].1).map(|two| two[0].1 < two[1].1));
    rises.dedup();
    let turns = rises.len().saturating_sub(1);
    // Points at uneven steps are less likely to be stages of one curve.
    let is_even = path.windows(3).all(|three| (three[0].0 + three[2].0 - 2.0 * three[1].0).abs() < 1e-6);
    is_one_way && turns <= (path.len() / 8).max(if is_even { 6 } else { 0 })
}

/// The layers of one series, in a chart of `points` points in all.
fn marks(
    path: Vec<Point>,
    number: usize,
    series: &Series,
    kind: PlotKind,
    is_joined: bool,
    points: usize,
) -> Vec<Layer> {
    let radius = match points {
        0..=60 => 4,
        61..=600 => 3,
        _ => 2,
    };
    let (marker, extra) = MARKERS[if series.names().len() <= 2 * MARKERS.len() { number % MARKERS.len() } else { 0 }];
    let dots = Marks::Points(path.clone(), marker, radius + extra);
    let line = match kind {
        PlotKind::Records => {
            let treads = path.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1)]);
            treads.chain(path.last().copied()).collect()
        }
        _ => path,
    };
    let has_dots = points <= MOST_DOTS_ON_LINES || line.len() == 1;
    let line = Marks::Lines(vec![line], 2);
    match (is_joined, has_dots) {
        (false, _) => vec![series.layer(number, dots)],
        (true, false) => vec![series.layer(number, line)],
        (true, true) => vec![layer("", series.colour(number), line), series.layer(number, dots)],
    }
}

fn subject(roles: &Roles, series: &Series) -> String {
    let each = match series.names() {
        _ if roles.series.is_empty() => String::new(),
        [first, .., last] if series.names().len() > 6 => format!(", for each from {first} to {last}"),
        names => format!(", for {}", list(names, "and")),
    };
    format!("{} against {}{each}", roles.y_label(), roles.x_label())
}

/// The rows as they were counted into a grid.
pub fn binned(bins: &Bins, series: &Series, roles: &Roles) -> Figure {
    let (x, left) = bins.columns.laid_out(roles.x_transform, &roles.x_label());
    let (y, bottom) = bins.rows.laid_out(roles.y_transform, &roles.y_label());
    // A gap keeps the band of one value from running into that of the next.
    let gap = if bins.rows.is_coarse() || roles.y_transform != Transform::Truth { 0.0 } else { 0.3 };
    let corners =
        |(column, row): Square| [(left(column), bottom(row) + gap), (left(column + 1), bottom(row + 1) - gap)];
    let mut fullest: BTreeMap<Square, (usize, f64)> = BTreeMap::new();
    for (square, number, weight) in bins.weights() {
        let leader = fullest.entry(square).or_insert((number, weight));
        if weight > leader.1 {
            *leader = (number, weight);
        }
    }
    let layer_of = |number: usize| {
        let squares = fullest.iter().filter(|(_, leader)| leader.0 == number).map(|(&square, _)| square);
        series.layer(number, covering(squares, corners))
    };
    let (meaning, layers) = if series.names().len() == 1 {
        let counts = fullest.iter().map(|(&square, &(_, weight))| (square, weight as u64)).collect();
        ("its shade says how many", shaded(&counts, corners))
    } else {
        ("its colour says which kind is commonest there", (0..series.names().len()).map(layer_of).collect())
    };
    Figure {
        advice: format!("Rows that lie close together share a cell, and {meaning}."),
        picture: format!("Shaded cells show {}.", subject(roles, series)),
        x: x.axis(),
        y: y.axis(),
        layers,
    }
}
