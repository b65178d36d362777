//! The charts of `pile-orderings`. They write a placement as the article does: a numeral with a digit for each deal,
//! 0 for the top, and the first deal on the right.

use super::study::{Ends, Orderings, Setup};
use crate::cards::packet::Handling;
use crate::cards::piles::slot_name;
use crate::digits::numeral::Numeral;
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, Chart, INK, Marker, Marks, Point, SKY, VERMILION, layer, sentences};
use crate::studies::sheet::spread;
use crate::words::{commas, count, join, ordinal};
use std::collections::BTreeSet;

const MOST_STARTS_DRAWN: usize = 100;
const MOST_PLACEMENTS_DRAWN: usize = 256;
const MOST_ROUNDS_IN_WORDS: u32 = 6;
const MOST_NUMERALS: usize = 16;
/// Up to this many placements have full-sized marks, and each has its position beside it.
const FEW_PLACEMENTS: usize = 32;

pub fn funnel(found: &Orderings) -> Chart {
    let Setup { cards, piles, rounds, .. } = found.setup;
    let point = |round: u32, above: usize| (f64::from(round), above as f64 + 1.0);
    let mut possible: Vec<usize> = (0..cards as usize).collect();
    let mut counts = vec![possible.len()];
    let mut points = Vec::from_iter(spread(possible.len(), MOST_STARTS_DRAWN).map(|above| point(0, above)));
    let mut lines = Vec::new();
    for round in 1..=rounds {
        for above in spread(possible.len(), MOST_STARTS_DRAWN).map(|drawn| possible[drawn]) {
            lines.push(vec![point(round - 1, above), point(round, found.middle[above])]);
        }
        possible = Vec::from_iter(BTreeSet::from_iter(possible.iter().map(|&above| found.middle[above])));
        counts.push(possible.len());
        points.extend(spread(possible.len(), MOST_STARTS_DRAWN).map(|drawn| point(round, possible[drawn])));
    }
    // Once the count stops falling, further rounds say nothing new.
    counts.dedup();
    let narrowing = format!("The number of places where it might be goes {}", join(counts.iter().map(commas), " → "));
    let ending = match possible[..] {
        [above] => format!("Wherever it starts, it ends {}", ordinal(above + 1)),
        _ => "Where it ends still depends on where it starts".to_owned(),
    };
    let thinned = if cards as usize > MOST_STARTS_DRAWN { "At most 100 are drawn at each deal" } else { "" };
    let slot = match piles {
        2 => "on top".to_owned(),
        3 => "in the middle".to_owned(),
        _ => format!("{} from the top", ordinal(piles.div_ceil(2) as usize)),
    };
    Chart {
        name: "funnel".to_owned(),
        title: format!("Where can the card be if its pile always goes {slot}?"),
        caption: sentences([&narrowing, &ending, thinned]),
        picture: "Lines from every starting position, on the left, run together a deal at a time".to_owned(),
        x: Axis { ends: [-0.1, f64::from(rounds) + 0.1], ..Axis::counting("Deals made", 0, rounds) },
        y: Axis::positions("Position from the top", cards),
        layers: vec![
            layer("", SKY, Marks::Lines(lines, 1)),
            layer("", BLUE, Marks::Points(points, Marker::Dot, if cards > 40 { 3 } else { 4 })),
        ],
    }
}

pub fn numeral(setup: Setup, placement: usize) -> String {
    Numeral::of(placement, setup.piles, setup.rounds as usize).to_string()
}

/// Its ticks are the round numerals.
fn placement_axis(setup: Setup, placements: usize) -> Axis {
    let piles = setup.piles as usize;
    let label = match piles {
        2 => "Where the chosen pile goes: 0 is top and 1 is bottom, with the first deal on the right",
        3 => "Where the chosen pile goes: 0 is top, 1 middle and 2 bottom, with the first deal on the right",
        _ => "Piles put above the chosen one: a digit for each deal, with the first deal on the right",
    };
    let most = MOST_NUMERALS.max(piles);
    let stride = (0..).map(|places| piles.pow(places)).find(|stride| placements / stride <= most).unwrap_or(1);
    let ticks = (0..placements).step_by(stride).map(|placement| (placement as f64, numeral(setup, placement)));
    Axis { ticks: ticks.collect(), ..Axis::counting(label, 0, placements as u32 - 1) }
}

/// A mark for each placement that forces a position, and a bar over the positions of each that does not.
fn marks(ends: &[Ends], nudge: f64) -> (Vec<Point>, Vec<Vec<Point>>) {
    let mut points = Vec::new();
    let mut bars = Vec::new();
    for placement in spread(ends.len(), MOST_PLACEMENTS_DRAWN) {
        let x = placement as f64;
        let Ends { first, last } = ends[placement];
        if first == last {
            points.push((x, first.into()));
        } else {
            bars.push(vec![(x + nudge, first.into()), (x + nudge, last.into())]);
        }
    }
    (points, bars)
}

/// How many of a whole: `none`, `all` or the number.
fn portion(part: usize, whole: usize) -> String {
    match part {
        0 => "none".to_owned(),
        _ if part == whole => "all".to_owned(),
        _ => commas(part),
    }
}

fn thinned(placements: usize) -> String {
    let is_thinned = placements > MOST_PLACEMENTS_DRAWN;
    if is_thinned { format!("{MOST_PLACEMENTS_DRAWN} ways, evenly spread, are drawn") } else { String::new() }
}

/// One placement in words. With 27 cards it is the article's 201.
fn example(found: &Orderings) -> String {
    let setup = found.setup;
    if setup.rounds > MOST_ROUNDS_IN_WORDS {
        return String::new();
    }
    let placement = found.own_ends().len() * 19 / 27;
    let Ends { first, last } = found.own_ends()[placement];
    let in_words = |slot: u32| match setup.piles {
        ..=3 => slot_name(slot as usize + 1, setup.piles as usize),
        _ => format!("{} above", count(slot, "pile")),
    };
    let slots = setup.slots(placement).into_iter().map(in_words);
    let [first, last] = [first, last].map(|position| ordinal(position as usize));
    let end = if first == last { first } else { format!("between {first} and {last}") };
    format!(
        "For example, {} read from the right means {}, and leaves it {end}",
        numeral(setup, placement),
        join(slots, ", then ")
    )
}

pub fn placements(found: &Orderings) -> Chart {
    let ends = found.own_ends();
    let forced = Vec::from_iter(ends.iter().filter(|ends| ends.is_forced()).map(|ends| ends.first));
    let reached = BTreeSet::from_iter(&forced).len();
    let finding = format!(
        "Of the {} to pick up, {} send the card to one position wherever it starts. They reach {} of the {}",
        count(ends.len(), "way"),
        portion(forced.len(), ends.len()),
        portion(reached, found.setup.cards as usize),
        count(found.setup.cards, "position")
    );
    let (points, bars) = marks(ends, 0.0);
    let is_staircase = (1..).zip(ends).all(|(position, ends)| [ends.first, ends.last] == [position; 2]);
    let picture = match (is_staircase, bars.is_empty()) {
        (true, _) => "The dots fall in a straight line: each next numeral leaves the card one place lower",
        (false, true) => "Each way to pick up has a dot at the position where the card ends",
        (false, false) => "A dot marks a sure position, and an upright bar spans the positions where it may end",
    };
    let [sure, loose] = if bars.is_empty() { ["", ""] } else { ["one position", "depends on the start"] };
    let are_few = ends.len() <= FEW_PLACEMENTS;
    let positions = points.iter().filter(|_| are_few && is_staircase).map(|&point| (point, point.1.to_string()));
    Chart {
        name: "placements".to_owned(),
        title: "Where does each way of picking up the piles leave the card?".to_owned(),
        caption: sentences([&finding, &thinned(ends.len()), &example(found)]),
        picture: picture.to_owned(),
        x: placement_axis(found.setup, ends.len()),
        y: Axis::positions("Final position from the top", found.setup.cards),
        layers: vec![
            layer("", INK, Marks::Notes(positions.collect())),
            layer(sure, BLUE, Marks::Points(points, Marker::Dot, if are_few { 5 } else { 3 })),
            layer(loose, VERMILION, Marks::Lines(bars, if are_few { 3 } else { 2 })),
        ],
    }
}

pub fn handlings(found: &Orderings) -> Chart {
    let [first, second, third] = &found.ends;
    let shrink = if first.len() <= FEW_PLACEMENTS { 0 } else { 3 };
    let mut layers = Vec::new();
    for (&handling, ends) in Handling::ALL.iter().zip(&found.ends) {
        let (name, colour, marker, radius, nudge) = match handling {
            Handling::TurnPiles => ("turn each pile over", SKY, Marker::Triangle, 8 - shrink, -0.2),
            Handling::TurnPacket => ("turn the whole packet over", VERMILION, Marker::Ring, 8 - shrink, 0.0),
            Handling::NoTurn => ("turn nothing over", INK, Marker::Dot, 3, 0.2),
        };
        let (points, bars) = marks(ends, nudge);
        layers.push(layer(if points.is_empty() { name } else { "" }, colour, Marks::Lines(bars, 2)));
        layers.push(layer(name, colour, Marks::Points(points, marker, radius)));
    }
    let agreeing = (0..first.len()).filter(|&at| first[at] == second[at] && first[at] == third[at]).count();
    let finding = format!(
        "{}. The three handlings leave the card in the same place for {} of the {} to pick up",
        if agreeing == first.len() { "No" } else { "Yes" },
        portion(agreeing, first.len()),
        count(first.len(), "way")
    );
    let has_bars = !found.ends.iter().flatten().all(Ends::is_forced);
    let advice = if has_bars {
        "A bar spans the places where it may end, if that depends on its start"
    } else if agreeing < first.len() {
        "Each still brings it to a sure place, but a table of pickups holds only for the handling that it was made for"
    } else {
        ""
    };
    Chart {
        name: "handlings".to_owned(),
        title: "Does it matter how the piles are turned?".to_owned(),
        caption: sentences([&finding, &thinned(first.len()), advice]),
        picture: "Triangles, rings and dots mark where the card ends under the three handlings".to_owned(),
        x: placement_axis(found.setup, first.len()),
        y: Axis::positions("Final position from the top", found.setup.cards),
        layers,
    }
}
