//! The report of `pile-orderings`.

use super::charts;
use super::study::{Ends, Orderings, Setup};
use crate::cards::packet::Handling;
use crate::render::csv;
use crate::render::text::{table, wrap};
use crate::studies::sheet::Sheet;
use crate::words::{about, commas, count, join};
use serde_json::json;

pub fn sheet(found: &Orderings) -> Sheet {
    let setup @ Setup { cards, piles, rounds, handling } = found.setup;
    let placements = found.own_ends().len();
    let forcing = found.own_ends().iter().filter(|ends| ends.is_forced()).count();
    let rules = found.forcing_rule_sequences.map_or("too many to sweep".to_owned(), commas);
    let deal = format!("{cards} cards in {piles} piles for {}; {}.", count(rounds, "round"), handling.instructions());
    let counts = table(
        ["", ">all", ">forcing one position"],
        [
            ["placements (a slot for each round)".to_owned(), commas(placements), commas(forcing)],
            ["rule sequences (a slot for each pile named)".to_owned(), about(&found.rule_sequences), rules],
        ],
    );
    let check = format!(
        "Real pickups and the formula disagree on {} of {}.",
        commas(found.disagreements),
        count(found.moves_compared, "move")
    );
    let row = |way: &Handling, placement: usize, ends: &Ends| {
        let slots = join(setup.slots(placement).iter().map(|slot| slot + 1), " ");
        [way.name().to_owned(), slots, ends.first.to_string(), ends.last.to_string(), charts::numeral(setup, placement)]
    };
    let rows = (Handling::ALL.iter().zip(&found.ends))
        .flat_map(|(way, ends)| ends.iter().enumerate().map(move |(placement, ends)| row(way, placement, ends)));
    Sheet {
        name: "pile-orderings",
        flags: format!("--cards {cards} --piles {piles} --rounds {rounds} --handling {}", handling.name()),
        summary: json!({
            "placements": placements,
            "forcing_placements": forcing,
            "rule_sequences": found.rule_sequences.to_string(),
            "forcing_rule_sequences": found.forcing_rule_sequences,
            "moves_compared": found.moves_compared,
            "disagreements": found.disagreements,
        }),
        tables: vec![(
            "placements.csv",
            csv::text(["handling", "slots", "first_position", "last_position", "numeral"], rows),
        )],
        key: "There, `slots` gives the chosen pile's place at each pickup, first to last, counting from 1 at the top. \
              `numeral` gives the same pickups as the charts do: counting from 0, with the first on the right.",
        charts: vec![charts::funnel(found), charts::placements(found), charts::handlings(found)],
        ..Sheet::new(found.disagreements == 0, wrap(&deal, "") + &counts + &check)
    }
}
