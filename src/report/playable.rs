//! The four tricks on the page. The models here work out tables, and the page's script only looks things up in them.

use crate::cards::names;
use crate::cards::packet::{Faro, Handling, Packet, stacking};
use crate::cards::piles::{Trick, slot_name};
use crate::digits::board::Board;
use crate::digits::mind_reader::candidates;
use crate::digits::numeral::Numeral;
use maud::{Markup, html};
use serde_json::{Value, json};

pub fn tables() -> Value {
    let (dealt, mut random) = (Packet::new(27).deal(3), fastrand::Rng::with_seed(27));
    let gathered = |slot: usize| {
        (0..3).map(|named| dealt.pick_up(&stacking(3, named, slot), Handling::TurnPiles).0).collect::<Vec<_>>()
    };
    let guess = |digits: Vec<u32>| candidates(&Numeral { base: 10, digits });
    // The mind reader's state is a single digit that leads to the same guess as all the digits heard so far.
    let after = |state: u32, digit: u32| (0..9).find(|&other| guess(vec![other]) == guess(vec![state, digit]));
    let board = |_| {
        let board = Board::new(10, 9, &mut random);
        json!({ "symbols": String::from_iter(board.symbols), "answer": board.answer })
    };
    let moves = |faro: Faro| Packet::new(52).faro(faro).destinations();
    json!({
        "piles": {
            "names": names::shuffled(27, &mut fastrand::Rng::with_seed(27)),
            "dealt": dealt.0,
            "gathered": ([1, 2, 3].map(gathered)),
            "slots": ([1, 2, 3].map(|slot| slot_name(slot, 3))),
            "plans": Trick::classic().plans(),
        },
        "digits": {
            "after": (0..9).map(|state| (0..10).map(|digit| after(state, digit)).collect::<Value>()).collect::<Value>(),
            "guesses": (0..9).map(|state| guess(vec![state])).collect::<Value>(),
        },
        "faro": { "out": moves(Faro::Out), "in": moves(Faro::In) },
        "gopher": (0..12).map(board).collect::<Value>(),
    })
}

pub fn controls(key: &str) -> Markup {
    let numbers = |id: &str, last: u32, chosen: u32| {
        html! { select #(id) { @for number in 1..=last { option selected[number == chosen] { (number) } } } }
    };
    html! {
        div.play #{ "play-" (key) } {
            h3 { "Try it" }
            noscript {
                p { "This needs JavaScript. In a terminal, run " code { "sleightless help" } " for the same tricks." }
            }
            @match key {
                "piles" => {
                    p {
                        label { "Your favourite number " (numbers("piles-target", 27, 14)) } " "
                        button #piles-again { "Start again" }
                    }
                    div #piles-table { @for _ in 0..3 { button.pile {} } }
                }
                "digits" => {
                    p {
                        "Think of a number, scramble it and subtract. "
                        "Keep back one digit of the result that is not 0 or 9."
                    }
                    form #digits-form {
                        label { "The other digits " input #digits-heard inputmode="numeric" autocomplete="off"; } " "
                        button { "Read my mind" }
                    }
                }
                "faro" => {
                    p {
                        label { "Follow the card at position " (numbers("faro-start", 52, 11)) } " "
                        button #faro-out { "Out-faro" } " " button #faro-in { "In-faro" } " "
                        button #faro-again { "Start again" }
                    }
                    svg #faro-chart viewBox="0 0 540 170" role="img"
                        aria-label="The card's path: the top of the deck is at the left, the latest shuffle lowest" {}
                }
                _ => {
                    p {
                        "Think of a two-digit number, take away the sum of its digits, "
                        "and find the symbol beside the result."
                    }
                    div #gopher-board {}
                    p { button #gopher-reveal { "Name my symbol" } " " button #gopher-again { "New board" } }
                }
            }
            p.says #{ (key) "-says" } role="status" {}
        }
    }
}
