//! The report of `digit-scrambles`.

use super::study::{CellTotals, ScrambleTotals};
use crate::arith::word::gcd;
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, Chart, INK, Marker, Marks, PALETTE, Point, VERMILION, layer, sentences};
use crate::render::csv;
use crate::render::text::{table, wrap};
use crate::studies::sheet::{Sheet, spread};
use crate::survey::{shard::Portion, totals::Totals};
use crate::words::{commas, count, list};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub const PAIRS: &str = "pairs.csv";
const MOST_BASES: usize = 300;

pub fn sheet(whole: &Portion<ScrambleTotals>) -> Sheet {
    let totals = &whole.totals;
    let mut all = CellTotals::default();
    let mut by_length: BTreeMap<u32, CellTotals> = BTreeMap::new();
    for (_, length, cell) in totals.cells() {
        all.absorb(cell);
        by_length.entry(length).or_default().absorb(cell);
    }
    let row = |name: String, cell: &CellTotals| {
        let percent = format!("{:.2}%", 100.0 * share(cell));
        [name, commas(cell.pairs), commas(cell.violations), commas(cell.unplayable), percent]
    };
    let rows =
        by_length.iter().map(|(length, cell)| row(length.to_string(), cell)).chain([row("all".to_owned(), &all)]);
    let meanings = format!(
        "Every two numbers with the same digits, in {}. A violation is a difference that is not a multiple of one less \
         than the base. An unplayable difference has only 0s and the highest digit, so nothing may be hidden.",
        count(totals.0.len(), "base")
    );
    let text = wrap(&meanings, "") + &table([">digits", ">pairs", ">violations", ">unplayable", ">share"], rows);
    let lines = totals.cells().map(|(base, length, CellTotals { pairs, violations, unplayable, common_divisor })| {
        [base.into(), length.into(), pairs, violations, unplayable, common_divisor].map(|number| number.to_string())
    });
    let headings = ["base", "digits", "pairs", "violations", "unplayable", "common_divisor"];
    Sheet {
        name: "digit-scrambles",
        flags: whole.flags(),
        summary: json!({
            "pairs": all.pairs.to_string(),
            "violations": all.violations.to_string(),
            "unplayable": all.unplayable.to_string(),
        }),
        tables: vec![(PAIRS, csv::text(headings, lines))],
        charts: vec![moduli(totals), unplayable(totals)],
        ..Sheet::new(all.violations == 0, text)
    }
}

fn share(cell: &CellTotals) -> f64 {
    cell.unplayable as f64 / cell.pairs.max(1) as f64
}

/// The bases that a chart has room for.
struct DrawnBases {
    bases: Vec<u32>,
    axis: Axis,
    /// A sentence for the caption, if some are left out.
    note: String,
}

impl DrawnBases {
    fn of(totals: &ScrambleTotals) -> Self {
        let all: Vec<u32> = totals.0.keys().copied().collect();
        let is_thinned = all.len() > MOST_BASES;
        Self {
            bases: spread(all.len(), MOST_BASES).map(|at| all[at]).collect(),
            axis: Axis::counting("Base", *all.first().unwrap_or(&2), *all.last().unwrap_or(&2)),
            note: if is_thinned { format!("{MOST_BASES} bases, evenly spread, are drawn") } else { String::new() },
        }
    }
}

fn moduli(totals: &ScrambleTotals) -> Chart {
    let common = |base: u32| totals.0[&base].values().fold(0, |common, cell| gcd(common, cell.common_divisor));
    let DrawnBases { bases, axis, note } = DrawnBases::of(totals);
    let mut greatest = Vec::new();
    let mut smaller = Vec::new();
    for &base in &bases {
        let common = common(base);
        let point = |divisor: u64| (f64::from(base), divisor as f64);
        greatest.push(point(common));
        smaller.extend((1..=common.min(base.into()) / 2).filter(|&divisor| common.is_multiple_of(divisor)).map(point));
    }
    let as_claimed = totals.0.keys().filter(|&&base| common(base) == u64::from(base - 1)).count();
    let extent = match totals.0.len() {
        tried if tried == as_claimed => "every base".to_owned(),
        tried => format!("{} of the {}", commas(as_claimed), count(tried, "base")),
    };
    let finding = format!("One less than the base does, with its own divisors and nothing else, in {extent} tried");
    let example = bases.iter().min_by_key(|&&base| base != 10);
    let example = example.map(|&base| format!("In base {} the greatest is {}", commas(base), commas(common(base))));
    let top = greatest.iter().fold(1.0, |top, point| point.1.max(top));
    let radius = if bases.len() > 60 { 2 } else { 4 };
    Chart {
        name: "moduli".to_owned(),
        title: "Which numbers always divide the difference between a number and its scramble?".to_owned(),
        caption: sentences([&finding, &example.unwrap_or_default(), &note]),
        picture: "Over each base, a triangle marks the greatest such number and dots mark the smaller ones".to_owned(),
        x: axis,
        y: Axis::counting("Divides every difference", 1, top),
        layers: vec![
            layer("the greatest that does", VERMILION, Marks::Points(greatest, Marker::Triangle, radius + 2)),
            layer("smaller ones that do", BLUE, Marks::Points(smaller, Marker::Dot, radius)),
        ],
    }
}

fn unplayable(totals: &ScrambleTotals) -> Chart {
    let DrawnBases { bases, axis, note } = DrawnBases::of(totals);
    let lengths = Vec::from_iter(totals.cells().map(|(_, length, _)| length).collect::<BTreeSet<u32>>());
    let mut layers = Vec::new();
    let mut lowest = -1.0f64;
    for (number, length) in spread(lengths.len(), PALETTE.len()).map(|at| lengths[at]).enumerate() {
        let point = |&base: &u32| {
            let cell = totals.0[&base].get(&length).filter(|cell| cell.unplayable > 0)?;
            Some((base.into(), share(cell).log10()))
        };
        let points: Vec<Point> = bases.iter().filter_map(point).collect();
        lowest = points.iter().fold(lowest, |lowest, point| point.1.min(lowest));
        let (marker, radius) = [(Marker::Dot, 3), (Marker::Ring, 5), (Marker::Triangle, 5)][number % 3];
        if let [lone @ (_, logarithm)] = points[..] {
            layers.push(layer("", INK, Marks::Notes(vec![(lone, format!("{:.2}%", 10f64.powf(logarithm + 2.0)))])));
        }
        layers.push(layer("", PALETTE[number], Marks::Lines(vec![points.clone()], 1)));
        layers.push(layer(&format!("{length} digits"), PALETTE[number], Marks::Points(points, marker, radius)));
    }
    let percent = |exponent: i32| format!("{:.*}%", (-2 - exponent).max(0) as usize, 10f64.powi(exponent + 2));
    let ban =
        "The article bans hiding a 0 or the highest digit, which in base 10 is 9, and 54 − 45 leaves nothing else";
    let example = totals.0.iter().min_by_key(|(base, _)| **base != 10);
    let finding = example.map(|(base, cells)| odds_in_base(*base, cells)).unwrap_or_default();
    Chart {
        name: "unplayable".to_owned(),
        title: "How often does the difference have no digit that may be hidden?".to_owned(),
        caption: sentences([ban, &finding, &note]),
        picture: "For each length of number, a curve gives the share of such pairs in each base".to_owned(),
        x: axis,
        y: Axis::logarithmic("Share of pairs", lowest, 0.0, percent),
        layers,
    }
}

/// How often one base's pairs are unplayable, for its shortest few lengths.
fn odds_in_base(base: u32, cells: &BTreeMap<u32, CellTotals>) -> String {
    let odds = |(length, cell): (&u32, &CellTotals)| match cell.unplayable {
        0 => format!("no pair with {length} digits"),
        unplayable => {
            let about = if cell.pairs.is_multiple_of(unplayable) { "" } else { "about " };
            format!("{about}1 pair in {} with {length} digits", commas((cell.pairs + unplayable / 2) / unplayable))
        }
    };
    format!("In base {} that happens to {}", commas(base), list(cells.iter().take(3).map(odds), "and"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_are_given_for_one_base() {
        let cell = |pairs, unplayable| CellTotals { pairs, unplayable, ..CellTotals::default() };
        assert_eq!(
            odds_in_base(10, &[(2, cell(45, 9)), (3, cell(2070, 270))].into()),
            "In base 10 that happens to 1 pair in 5 with 2 digits and about 1 pair in 8 with 3 digits"
        );
    }
}
