//! The report of `pile-orderings`.

use super::study::{Ends, Orderings, Setup};
use crate::cards::packet::Handling;
use crate::cards::piles::slot_name;
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, Chart, INK, Layer, Marks, PALETTE, Point, Symbol, VERMILION, layer};
use crate::render::text::{table, wrap};
use crate::studies::sheet::{Sheet, csv, spread};
use crate::words::{about, commas, count, join, ordinal};
use serde_json::json;
use std::collections::BTreeSet;

const MOST_DRAWN: usize = 256;

pub fn sheet(found: &Orderings) -> Sheet {
    let (setup @ Setup { cards, piles, rounds, handling }, ends) = (found.setup, found.own_ends());
    let forcing = ends.iter().filter(|ends| ends.first == ends.last).count();
    let rules = found.forcing_rule_sequences.map_or("too many to sweep".to_owned(), commas);
    let text = wrap(
        &format!("{cards} cards in {piles} piles for {}; {}.", count(rounds, "round"), handling.instructions()),
        "",
    ) + &table(
        ["", ">all", ">forcing one position"],
        [
            ["placements (a slot for each round)".to_owned(), commas(ends.len()), commas(forcing)],
            ["rule sequences (a slot for each pile named)".to_owned(), about(&found.rule_sequences), rules],
        ],
    );
    let row =
        |(placement, ends): (usize, &Ends)| format!("{},{},{}", slots(setup, placement, " "), ends.first, ends.last);
    let rows = Handling::ALL
        .iter()
        .zip(&found.ends)
        .flat_map(|(way, ends)| ends.iter().enumerate().map(move |each| format!("{},{}", way.name(), row(each))));
    Sheet {
        name: "pile-orderings",
        flags: format!("--cards {cards} --piles {piles} --rounds {rounds} --handling {}", handling.name()),
        summary: json!({
            "placements": ends.len(),
            "forcing_placements": forcing,
            "rule_sequences": found.rule_sequences.to_string(),
            "forcing_rule_sequences": found.forcing_rule_sequences,
        }),
        text,
        passed: true,
        is_complete: true,
        tables: vec![("placements.csv", csv("handling,slots,first_position,last_position", rows))],
        charts: vec![funnel(found), placements(found, forcing), handlings(found)],
    }
}

fn slots(setup: Setup, placement: usize, separator: &str) -> String {
    join(setup.slots(placement).iter().map(|slot| slot + 1), separator)
}

fn funnel(found: &Orderings) -> Chart {
    let Setup { cards, piles, rounds, .. } = found.setup;
    let (mut possible, mut counts) = ((0..cards).collect::<Vec<u32>>(), vec![cards as usize]);
    let (mut lines, mut points) = (Vec::new(), Vec::new());
    for round in 0..=rounds {
        let point = |round: u32, above: u32| (f64::from(round), f64::from(above + 1));
        for above in spread(possible.len(), 100).map(|drawn| possible[drawn]) {
            points.push(point(round, above));
            lines.extend(
                (round < rounds).then(|| vec![point(round, above), point(round + 1, found.middle[above as usize])]),
            );
        }
        if round < rounds {
            possible =
                BTreeSet::from_iter(possible.iter().map(|&above| found.middle[above as usize])).into_iter().collect();
            counts.push(possible.len());
        }
    }
    let ending = if let [above] = possible[..] {
        format!(" Every start ends {}.", ordinal(above as usize + 1))
    } else {
        String::new()
    };
    let thinned = if cards > 100 { " At most 100 are drawn in each round." } else { "" };
    Chart {
        name: "funnel".to_owned(),
        picture: String::new(),
        title: format!(
            "Where can the card be after each pickup into the {} slot?",
            slot_name(piles.div_ceil(2) as usize, piles as usize)
        ),
        caption: format!("The number of possible positions goes {}.{ending}{thinned}", join(counts, " → ")),
        x: Axis { ends: [-0.1, f64::from(rounds) + 0.1], ..Axis::counting("Deals made", 0, rounds) },
        y: Axis::positions("Position from the top", cards),
        layers: vec![
            layer("", PALETTE[5], Marks::Lines(lines, 1)),
            layer("", BLUE, Marks::Points(points, Symbol::Dot, 4)),
        ],
    }
}

fn placement_axis(setup: Setup, placements: usize) -> Axis {
    let name = |placement: usize| slots(setup, placement, if setup.piles > 9 { " " } else { "" });
    let ticks = spread(placements, (780 / (8 * name(placements - 1).len() + 4)).max(2))
        .map(|placement| (placement as f64, name(placement)));
    let label = format!("Slots in the order performed (1 = top, {} = bottom)", setup.piles);
    Axis { ticks: ticks.collect(), ..Axis::counting(&label, 0, placements as u32 - 1) }
}

/// A mark for each placement that forces a position, and a bar over the positions of each that does not.
fn marks(ends: &[Ends], nudge: f64) -> (Vec<Point>, Vec<Vec<Point>>) {
    let (mut points, mut bars) = (Vec::new(), Vec::new());
    for placement in spread(ends.len(), MOST_DRAWN) {
        let (x, Ends { first, last }) = (placement as f64, ends[placement]);
        if first == last {
            points.push((x, first.into()))
        } else {
            bars.push(vec![(x + nudge, first.into()), (x + nudge, last.into())])
        }
    }
    (points, bars)
}

fn placement_chart(found: &Orderings, name: &str, title: &str, caption: String, layers: Vec<Layer>) -> Chart {
    let placements = found.own_ends().len();
    let thinned = if placements > MOST_DRAWN {
        format!(" {MOST_DRAWN} placements, evenly spread, are drawn.")
    } else {
        String::new()
    };
    let (x, y) =
        (placement_axis(found.setup, placements), Axis::positions("Final position from the top", found.setup.cards));
    Chart {
        name: name.to_owned(),
        picture: String::new(),
        title: title.to_owned(),
        caption: caption + &thinned,
        x,
        y,
        layers,
    }
}

fn placements(found: &Orderings, forcing: usize) -> Chart {
    let (ends, (points, bars)) = (found.own_ends(), marks(found.own_ends(), 0.0));
    let targets = BTreeSet::from_iter(ends.iter().filter(|ends| ends.first == ends.last).map(|ends| ends.first)).len();
    let caption = format!(
        "{} of the {} placements force a position whatever the start. They reach {} of the {} positions.",
        commas(forcing),
        commas(ends.len()),
        commas(targets),
        commas(found.setup.cards)
    );
    let [forced, loose] = if bars.is_empty() { ["", ""] } else { ["one position", "depends on the start"] };
    let labelled = points.iter().filter(|_| ends.len() <= 32).map(|&point| (point, point.1.to_string()));
    let layers = vec![
        layer("", BLUE, Marks::Notes(labelled.collect())),
        layer(forced, BLUE, Marks::Points(points, Symbol::Dot, 5)),
        layer(loose, VERMILION, Marks::Lines(bars, 3)),
    ];
    placement_chart(found, "placements", "Where does each placement leave the card?", caption, layers)
}

fn handlings(found: &Orderings) -> Chart {
    let (mut layers, styles) =
        (Vec::new(), [(Symbol::Triangle, 8, PALETTE[5]), (Symbol::Ring, 9, VERMILION), (Symbol::Dot, 3, INK)]);
    for (number, (shape, radius, colour)) in styles.into_iter().enumerate() {
        let (points, bars) = marks(&found.ends[number], (number as f64 - 1.0) * 0.2);
        layers.push(layer(Handling::ALL[number].name(), colour, Marks::Points(points, shape, radius)));
        layers.push(layer("", colour, Marks::Lines(bars, 2)));
    }
    let [first, second, third] = &found.ends;
    let agreeing = (0..first.len()).filter(|&at| first[at] == second[at] && first[at] == third[at]).count();
    let bars = if found.ends.iter().flatten().all(|ends| ends.first == ends.last) {
        ""
    } else {
        " A bar spans the ends where the start matters."
    };
    let caption =
        format!("The three handlings agree on {} of the {} placements.{bars}", commas(agreeing), commas(first.len()));
    placement_chart(found, "handlings", "Does it matter how the piles are turned?", caption, layers)
}
