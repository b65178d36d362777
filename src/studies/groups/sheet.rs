//! The report of `shuffle-groups`.

use super::study::Group;
use crate::cards::group::symmetric_arrangements;
use crate::render::axis::{Axis, power_of_ten};
use crate::render::chart::{BLUE, Chart, GREY, INK, Marker, Marks, Point, VERMILION, layer};
use crate::render::text::{BAD, GOOD, paint, table};
use crate::render::{csv, scale::log10};
use crate::studies::sheet::Sheet;
use crate::sweep::Set;
use crate::words::{brief, count, list};
use serde_json::{Value, json};

pub fn sheet(groups: &[Group], decks: &Set) -> Sheet {
    let entry = |Group { cards, order, case, agrees }: &Group| -> Value {
        json!({ "id": cards, "order": order.to_string(), "case": case, "agrees": agrees })
    };
    let row = |group: &Group| {
        let verdict = if group.agrees { paint(GOOD, "agrees") } else { paint(BAD, "differs") };
        [group.cards.to_string(), group.case.to_owned(), verdict, brief(&group.order)]
    };
    let line = |Group { cards, order, case, agrees }: &Group| {
        [cards.to_string(), order.to_string(), case.to_string(), agrees.to_string()]
    };
    let text = "What faros reach with 2n or 2^k cards, beside Diaconis, Graham and Kantor's theorem.\n".to_owned()
        + &table([">cards", "case", "theorem", "arrangements"], groups.iter().map(row));
    Sheet {
        name: "shuffle-groups",
        flags: format!("--decks {decks}"),
        summary: json!({ "groups": groups.iter().map(entry).collect::<Value>() }),
        tables: vec![("groups.csv", csv::text(["cards", "order", "case", "agrees"], groups.iter().map(line)))],
        charts: vec![sizes(groups)],
        ..Sheet::new(groups.iter().all(|group| group.agrees), text)
    }
}

fn sizes(groups: &[Group]) -> Chart {
    let point = |group: &&Group| (f64::from(group.cards), log10(&group.order));
    let ceiling: Vec<Point> =
        groups.iter().map(|group| (group.cards.into(), log10(&symmetric_arrangements(group.cards)))).collect();
    let (small, usual): (Vec<&Group>, Vec<&Group>) =
        groups.iter().partition(|group| &group.order * 4u8 < symmetric_arrangements(group.cards));
    let (last_cards, highest) = ceiling[ceiling.len() - 1];
    // Of two names that would collide, the larger deck keeps its own.
    let notes = small.iter().rev().map(|group| (point(group), group.cards.to_string()));
    let exceptions = match list(small.iter().map(|group| group.cards), "and") {
        none if none.is_empty() => none,
        decks => format!(", except at {decks} cards"),
    };
    Chart {
        name: "sizes".to_owned(),
        title: "How many arrangements can in- and out-faros reach?".to_owned(),
        caption: format!(
            "Two cards that start equally far from the top and the bottom always stay so. Faros reach at least a \
             quarter of the arrangements that this allows in {} of the {} here.",
            usual.len(),
            count(groups.len(), "deck")
        ),
        picture: format!("The dots keep close to a rising line, the most that is allowed{exceptions}"),
        x: Axis::counting("Cards in the deck", groups[0].cards, last_cards),
        y: Axis::logarithmic("Arrangements reached", 0.0, highest, power_of_ten),
        layers: vec![
            layer("the most allowed", GREY, Marks::Lines(vec![ceiling], 1)),
            layer("a quarter or more", BLUE, Marks::Points(usual.iter().map(point).collect(), Marker::Dot, 4)),
            layer("fewer", VERMILION, Marks::Points(small.iter().map(point).collect(), Marker::Triangle, 7)),
            layer("", INK, Marks::Notes(notes.collect())),
        ],
    }
}
