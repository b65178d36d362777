//! The report of `magic-gopher`.

use super::study::{Cell, Gopher, Stair};
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, Chart, Marks, PALETTE, Symbol, layer};
use crate::render::text::wrap;
use crate::studies::sheet::{Sheet, csv};
use crate::sweep::Set;
use crate::words::{commas, count};
use serde_json::json;

pub fn sheet(found: &Gopher, bases: &Set, lengths: &Set) -> Sheet {
    let [starts, violations] = found
        .cells
        .iter()
        .fold([0, 0], |[starts, violations], cell| [starts + cell.starts, violations + cell.violations]);
    let cell_row = |Cell { base, length, starts, violations }: &Cell| format!("{base},{length},{starts},{violations}");
    let stair_row =
        |Stair { first, last, result }: &Stair| format!("{},{first},{last},{result}", found.cells[found.shown].base);
    let text = format!(
        "{} in {}, each less its digit sum: {}, meaning results that are no multiple of b − 1.",
        count(starts, "start"),
        count(bases.len(), "base"),
        count(violations, "violation")
    );
    Sheet {
        name: "magic-gopher",
        flags: format!("--bases {bases} --digits {lengths}"),
        summary: json!({ "starts": starts, "violations": violations }),
        text: wrap(&text, ""),
        passed: violations == 0,
        is_complete: true,
        tables: vec![
            ("starts.csv", csv("base,digits,starts,violations", found.cells.iter().map(cell_row))),
            ("stairs.csv", csv("base,first_start,last_start,result", found.stairs.iter().map(stair_row))),
        ],
        charts: vec![staircase(&found.cells[found.shown], &found.stairs)],
    }
}

fn staircase(cell: &Cell, stairs: &[Stair]) -> Chart {
    let (first, last) = (&stairs[0], &stairs[stairs.len() - 1]);
    let treads: Vec<_> = stairs
        .iter()
        .map(|stair| [stair.first, stair.last].map(|start| (start as f64, stair.result as f64)).to_vec())
        .collect();
    let (drawn, mut y) =
        (last.last - first.first + 1, Axis::counting("n less its digit sum", first.result as f64, last.result as f64));
    if stairs.len() <= 20 {
        y.ticks = stairs.iter().map(|stair| (stair.result as f64, commas(stair.result))).collect();
    }
    let starts =
        stairs.iter().flat_map(|stair| (stair.first..=stair.last).map(|start| (start as f64, stair.result as f64)));
    let multiples = stairs.iter().filter(|stair| stair.result.is_multiple_of(u64::from(cell.base - 1))).count();
    let mut x = Axis::counting("Start n, written in decimal", first.first as f64, last.last as f64);
    x.ticks = x.ticks.into_iter().step_by(if last.last > 99_999_999 { 2 } else { 1 }).collect();
    Chart {
        name: "staircase".to_owned(),
        picture: String::new(),
        title: format!("What is left when a base-{} number loses its digit sum?", cell.base),
        caption: format!(
            "From the {}{} of {}: {}, with {multiples} divisible by {}.",
            if drawn < cell.starts { "first " } else { "" },
            count(drawn, "start"),
            count(cell.length, "digit"),
            count(stairs.len(), "different result"),
            cell.base - 1
        ),
        x,
        y,
        layers: vec![
            layer("", PALETTE[5], Marks::Lines(vec![treads.concat()], 1)),
            layer(
                "",
                BLUE,
                if drawn <= 150 { Marks::Points(starts.collect(), Symbol::Dot, 3) } else { Marks::Lines(treads, 4) },
            ),
        ],
    }
}
