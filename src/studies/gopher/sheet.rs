//! The report of `magic-gopher`.

use super::study::{Gopher, Stair, Starts};
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, Chart, Marker, Marks, Point, SKY, layer};
use crate::render::{csv, text::wrap};
use crate::studies::sheet::Sheet;
use crate::sweep::Set;
use crate::words::{commas, count};
use serde_json::json;

const MOST_DOTS: u64 = 150;
const MOST_NAMED_RESULTS: usize = 20;

pub fn sheet(found: &Gopher, bases: &Set, lengths: &Set) -> Sheet {
    let starts: u64 = found.swept.iter().map(|swept| swept.starts).sum();
    let violations: u64 = found.swept.iter().map(|swept| swept.violations).sum();
    let shown = &found.swept[found.shown];
    let text = format!(
        "{} in {}, each less its digit sum: {}, meaning results that are not a multiple of one less than the base.",
        count(starts, "starting number"),
        count(bases.len(), "base"),
        count(violations, "violation")
    );
    let swept_rows = found.swept.iter().map(|&Starts { base, length, starts, violations }| {
        [base.into(), length.into(), starts, violations].map(|number| number.to_string())
    });
    let stair_rows = found.stairs.iter().map(|&Stair { first, last, result }| {
        [shown.base.into(), first, last, result].map(|number| number.to_string())
    });
    Sheet {
        name: "magic-gopher",
        flags: format!("--bases {bases} --digits {lengths}"),
        summary: json!({ "starts": starts, "violations": violations }),
        tables: vec![
            ("starts.csv", csv::text(["base", "digits", "starts", "violations"], swept_rows)),
            ("stairs.csv", csv::text(["base", "first_start", "last_start", "result"], stair_rows)),
        ],
        charts: vec![staircase(shown, &found.stairs)],
        ..Sheet::new(violations == 0, wrap(&text, ""))
    }
}

fn staircase(shown: &Starts, stairs: &[Stair]) -> Chart {
    let lowest = &stairs[0];
    let highest = &stairs[stairs.len() - 1];
    let drawn = highest.last - lowest.first + 1;
    let point = |start: u64, stair: &Stair| (start as f64, stair.result as f64);
    let treads: Vec<Vec<Point>> =
        stairs.iter().map(|stair| vec![point(stair.first, stair), point(stair.last, stair)]).collect();
    let dots = stairs.iter().flat_map(|stair| (stair.first..=stair.last).map(move |start| point(start, stair)));
    let outline = layer("", SKY, Marks::Lines(vec![treads.concat()], 1));
    let marks =
        if drawn <= MOST_DOTS { Marks::Points(dots.collect(), Marker::Dot, 3) } else { Marks::Lines(treads, 4) };
    let decimal = if shown.base == 10 { "" } else { ", written in base 10" };
    let mut y = Axis::counting(&format!("What is left{decimal}"), lowest.result as f64, highest.result as f64);
    if stairs.len() <= MOST_NAMED_RESULTS {
        y.ticks = stairs.iter().map(|stair| (stair.result as f64, commas(stair.result))).collect();
    }
    let multiples = stairs.iter().filter(|stair| stair.result.is_multiple_of(u64::from(shown.base - 1))).count();
    Chart {
        name: "staircase".to_owned(),
        title: format!("What is left when a base-{} number loses its digit sum?", shown.base),
        caption: format!(
            "The {}{} of {} leave only {}, and {} divides {}.",
            if drawn < shown.starts { "first " } else { "" },
            count(drawn, "number"),
            count(shown.length, "digit"),
            count(stairs.len(), "different result"),
            commas(shown.base - 1),
            if multiples == stairs.len() { "every one".to_owned() } else { format!("{multiples} of them") }
        ),
        picture: format!(
            "A staircase rises from {} to {}. Numbers that differ only in their last digit share a step",
            commas(lowest.result),
            commas(highest.result)
        ),
        x: Axis::counting(&format!("The number thought of{decimal}"), lowest.first as f64, highest.last as f64),
        y,
        layers: vec![outline, layer("", BLUE, marks)],
    }
}
