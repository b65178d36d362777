//! The gopher's board, and the working for each number that a player may have thought of.

use super::panel::{in_base, panel, says};
use crate::digits::board::{Board, SYMBOLS};
use crate::digits::numeral::{Numeral, digit_sum, spell};
use maud::{Markup, html};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn game(base: u32) -> Markup {
    let top = base - 1;
    let written = |number: u32| Numeral::of(number, base, 1);
    let result = |start: u32| start - digit_sum(&written(start).digits) as u32;
    let subtraction = |start: u32| {
        format!(
            "{} − ({} + {}) = {}",
            written(start),
            spell(start / base, base),
            spell(start % base, base),
            written(result(start))
        )
    };
    let working = |start: u32| {
        let product = format!("{} × {}", spell(start / base, base), written(top));
        let words = format!("{}, which is {product}: your first digit times {}.", subtraction(start), written(top));
        json!({ "result": result(start), "words": words })
    };
    let starts = base..base * base;
    let highest = starts.clone().map(result).max().unwrap_or(top);
    let tables = json!({
        "boards": boards(base),
        "numerals": (0..base * base).map(|number| written(number).to_string()).collect::<Value>(),
        "workings": starts.clone().map(working).collect::<Value>(),
        "principle": format!(
            "Whatever you start from, you reach a multiple of {0} from {0} to {1}. Those squares, now marked, all \
             carry one symbol. Higher multiples cannot be reached, so they need not match.",
            written(top),
            written(highest)
        ),
    });
    let controls = html! {
        ol {
            li { "Think of a two-digit number" (in_base(base)) ", such as " (written(2 * base + 1)) "." }
            li { "Take away the sum of its digits: " span.sum { (subtraction(2 * base + 1)) } "." }
            li { "Find your result on the board, and remember the symbol with it." }
        }
        div #gopher-board style={ "--columns: " (base.min(10)) } {}
        p.controls { button.main #gopher-reveal { "Name my symbol" } button #gopher-again { "New board" } }
        (says("gopher"))
        p.controls #gopher-asks hidden {
            label {
                "To see why, tell me your first number "
                select #gopher-start autocomplete="off" {
                    option value="" { "choose" }
                    @for (start, index) in starts.zip(0..) { option value=(index) { (written(start)) } }
                }
            }
        }
    };
    panel("gopher", &format!("Try it{}", in_base(base)), controls, &tables, include_str!("gopher.js"))
}

/// One board for each symbol that the gopher can name.
fn boards(base: u32) -> Value {
    let mut random = fastrand::Rng::with_seed(base.into());
    let mut boards = BTreeMap::new();
    while boards.len() < SYMBOLS.len() {
        let board = Board::new(base, base - 1, &mut random);
        boards.insert(board.answer, String::from_iter(board.symbols));
    }
    boards.into_iter().map(|(answer, symbols)| json!({ "answer": answer, "symbols": symbols })).collect()
}
