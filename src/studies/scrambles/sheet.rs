//! The report of `digit-scrambles`.

use super::study::{CellTotals, ScrambleTotals};
use crate::arith::word::gcd;
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, Chart, Marks, PALETTE, Point, Symbol, VERMILION, layer};
use crate::render::text::table;
use crate::studies::sheet::{Sheet, csv, spread};
use crate::sweep::{shard::Portion, totals::Totals};
use crate::words::{commas, count};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub const PAIRS: &str = "pairs.csv";
const MOST_BASES: usize = 300;

pub fn sheet(whole: &Portion<ScrambleTotals>) -> Sheet {
    let (totals, mut all, mut by_length) = (&whole.totals, CellTotals::default(), BTreeMap::<u32, CellTotals>::new());
    for (_, length, cell) in totals.cells() {
        all.absorb(cell);
        by_length.entry(length).or_default().absorb(cell);
    }
    let row = |name: String, cell: &CellTotals| {
        [
            name,
            commas(cell.pairs),
            commas(cell.violations),
            commas(cell.unplayable),
            format!("{:.2}%", 100.0 * share(cell)),
        ]
    };
    let rows =
        by_length.iter().map(|(length, cell)| row(length.to_string(), cell)).chain([row("all".to_owned(), &all)]);
    let line = |(base, length, cell): (u32, u32, CellTotals)| {
        format!("{base},{length},{},{},{},{}", cell.pairs, cell.violations, cell.unplayable, cell.common_divisor)
    };
    Sheet {
        name: "digit-scrambles",
        flags: whole.flags(),
        summary: json!({
            "pairs": all.pairs.to_string(),
            "violations": all.violations.to_string(),
            "unplayable": all.unplayable.to_string(),
        }),
        text: format!(
            "Every scramble pair in {}. A violation is a difference that b − 1 does not divide.\n",
            count(totals.0.len(), "base")
        ) + &table([">digits", ">pairs", ">violations", ">unplayable", ">share"], rows),
        passed: all.violations == 0,
        is_complete: true,
        tables: vec![(PAIRS, csv("base,digits,pairs,violations,unplayable,common_divisor", totals.cells().map(line)))],
        charts: vec![moduli(totals), unplayable(totals, &all)],
    }
}

fn share(cell: &CellTotals) -> f64 {
    cell.unplayable as f64 / cell.pairs.max(1) as f64
}

/// The bases to draw, their axis, and a note if some are left out.
fn drawn(totals: &ScrambleTotals) -> (Vec<u32>, Axis, String) {
    let all: Vec<u32> = totals.0.keys().copied().collect();
    let note =
        if all.len() > MOST_BASES { format!(" {MOST_BASES} bases, evenly spread, are drawn.") } else { String::new() };
    let axis = Axis::counting("Base b", *all.first().unwrap_or(&2), *all.last().unwrap_or(&2));
    (spread(all.len(), MOST_BASES).map(|at| all[at]).collect(), axis, note)
}

fn moduli(totals: &ScrambleTotals) -> Chart {
    let common = |base: u32| totals.0[&base].values().fold(0, |common, cell| gcd(common, cell.common_divisor));
    let ((bases, x, note), mut greatest, mut smaller) = (drawn(totals), Vec::new(), Vec::new());
    for &base in &bases {
        let (common, point) = (common(base), |modulus: u64| (f64::from(base), modulus as f64));
        greatest.push(point(common));
        smaller.extend((1..=common.min(base.into()) / 2).filter(|&modulus| common.is_multiple_of(modulus)).map(point));
    }
    let as_claimed = totals.0.keys().filter(|&&base| common(base) == u64::from(base - 1)).count();
    let (top, radius) =
        (greatest.iter().fold(1.0, |top, point| point.1.max(top)), if bases.len() > 60 { 2 } else { 4 });
    Chart {
        name: "moduli".to_owned(),
        picture: String::new(),
        title: "Which moduli divide every difference of two scrambles?".to_owned(),
        caption: format!(
            "b − 1 and its divisors, and no others, in {} of the {} swept.{note}",
            commas(as_claimed),
            count(totals.0.len(), "base")
        ),
        x,
        y: Axis::counting("Modulus", 1, top),
        layers: vec![
            layer("the greatest that does", VERMILION, Marks::Points(greatest, Symbol::Triangle, radius + 2)),
            layer("smaller ones that do", BLUE, Marks::Points(smaller, Symbol::Dot, radius)),
        ],
    }
}

fn unplayable(totals: &ScrambleTotals, all: &CellTotals) -> Chart {
    let ((bases, x, note), mut layers, mut lowest) = (drawn(totals), Vec::new(), -1.0f64);
    let lengths = Vec::from_iter(totals.cells().map(|(_, length, _)| length).collect::<BTreeSet<u32>>());
    for (number, length) in spread(lengths.len(), PALETTE.len()).map(|at| lengths[at]).enumerate() {
        let cells = bases
            .iter()
            .filter_map(|base| Some((*base, totals.0[base].get(&length).filter(|cell| cell.unplayable > 0)?)));
        let points: Vec<Point> = cells.map(|(base, cell)| (base.into(), share(cell).log10())).collect();
        lowest = points.iter().fold(lowest, |lowest, point| point.1.min(lowest));
        let (shape, radius) = [(Symbol::Dot, 3), (Symbol::Ring, 5), (Symbol::Triangle, 5)][number % 3];
        layers.push(layer("", PALETTE[number], Marks::Lines(vec![points.clone()], 1)));
        layers.push(layer(&format!("{length} digits"), PALETTE[number], Marks::Points(points, shape, radius)));
    }
    let percent = |exponent: i32| format!("{:.*}%", (-2 - exponent).max(0) as usize, 10f64.powi(exponent + 2));
    Chart {
        name: "unplayable".to_owned(),
        picture: String::new(),
        title: "How often does the difference have no digit that may be hidden?".to_owned(),
        caption: format!(
            "{} of the {} leave only the digits 0 and b − 1, which the post bans.{note}",
            commas(all.unplayable),
            count(all.pairs, "pair")
        ),
        x,
        y: Axis::logarithmic("Share of pairs", lowest, 0.0, percent),
        layers,
    }
}
