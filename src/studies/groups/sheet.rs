//! The report of `shuffle-groups`.

use super::study::Group;
use crate::cards::group::symmetric_arrangements;
use crate::render::axis::{Axis, power_of_ten};
use crate::render::chart::{BLUE, Chart, GREY, Marks, Point, Symbol, VERMILION, layer};
use crate::render::scale::log10;
use crate::render::text::{BAD, GOOD, paint, table};
use crate::studies::sheet::{Sheet, csv};
use crate::sweep::Set;
use crate::words::{brief, count};
use serde_json::{Value, json};

pub fn sheet(groups: &[Group], decks: &Set) -> Sheet {
    let entry = |Group { cards, order, case, agrees }: &Group| -> Value {
        json!({ "id": cards, "order": order.to_string(), "case": case, "agrees": agrees })
    };
    let row = |group: &Group| {
        let verdict = if group.agrees { paint(GOOD, "agrees") } else { paint(BAD, "differs") };
        [group.cards.to_string(), group.case.to_owned(), verdict, brief(&group.order)]
    };
    let line = |group: &Group| format!("{},{},{},{}", group.cards, group.order, group.case, group.agrees);
    Sheet {
        name: "shuffle-groups",
        flags: format!("--decks {decks}"),
        summary: json!({ "groups": groups.iter().map(entry).collect::<Value>() }),
        text: "What faros reach with 2n or 2^k cards, beside Diaconis, Graham and Kantor's theorem.\n".to_owned()
            + &table([">cards", "case", "theorem", "arrangements"], groups.iter().map(row)),
        passed: groups.iter().all(|group| group.agrees),
        is_complete: true,
        tables: vec![("groups.csv", csv("cards,order,case,agrees", groups.iter().map(line)))],
        charts: vec![sizes(groups)],
    }
}

fn sizes(groups: &[Group]) -> Chart {
    let point = |group: &&Group| (f64::from(group.cards), log10(&group.order));
    let ceiling: Vec<Point> =
        groups.iter().map(|group| (group.cards.into(), log10(&symmetric_arrangements(group.cards)))).collect();
    let (small, usual): (Vec<&Group>, Vec<&Group>) =
        groups.iter().partition(|group| &group.order * 4u8 < symmetric_arrangements(group.cards));
    let (first, last) = (ceiling[0], ceiling[ceiling.len() - 1]);
    let notes = small
        .iter()
        .filter(|group| f64::from(group.cards) * 8.0 > last.0)
        .map(|group| (point(group), group.cards.to_string()));
    Chart {
        name: "sizes".to_owned(),
        picture: String::new(),
        title: "How many arrangements can in- and out-faros reach?".to_owned(),
        caption: format!(
            "Two cards that start equally far from the two ends always will be, which allows n!·2ⁿ arrangements of 2n \
             cards. Faros reach at least a quarter of those in {} of the {} here.",
            usual.len(),
            count(groups.len(), "deck")
        ),
        x: Axis::counting("Cards in the deck", first.0, last.0),
        y: Axis::logarithmic("Arrangements", 0.0, last.1, power_of_ten),
        layers: vec![
            layer("n!·2ⁿ", GREY, Marks::Lines(vec![ceiling], 1)),
            layer("a quarter or more", BLUE, Marks::Points(usual.iter().map(point).collect(), Symbol::Dot, 4)),
            layer("exceptions", VERMILION, Marks::Points(small.iter().map(point).collect(), Symbol::Triangle, 7)),
            layer("", VERMILION, Marks::Notes(notes.collect())),
        ],
    }
}
