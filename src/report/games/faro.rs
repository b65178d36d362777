//! Following one card through in- and out-faros.

use super::panel::{numbers, panel, says, size};
use crate::cards::packet::{Faro, Packet};
use crate::sweep::Set;
use crate::words::{count, ordinal};
use maud::{Markup, html};
use serde_json::{Value, json};

/// The largest deck that the plot has room for.
const MAX_CARDS: u32 = 256;

pub fn game(decks: &Set) -> Markup {
    let cards = size(decks, 52, 4..=MAX_CARDS) as usize;
    let moves = |faro: Faro| {
        let woven = Packet::new(cards as u32).faro(faro);
        let landing = |from: usize| {
            let to = woven.position(from as u32).unwrap_or(from);
            json!({ "to": to, "reason": reason(cards, faro, from) })
        };
        (1..=cards).map(landing).collect::<Value>()
    };
    let quarters = (1..=4).map(|quarter| cards * quarter / 4).filter(|&position| position > 1);
    let ticks: Vec<usize> = [1].into_iter().chain(quarters).collect();
    let tables = json!({ "moves": { "out": moves(Faro::Out), "in": moves(Faro::In) }, "ticks": ticks });
    let controls = html! {
        p { "Choose a card by its place from the top, then shuffle as you like and watch where it goes." }
        p.controls {
            label { "Follow the card at position " (numbers("faro-start", cards, if cards > 11 { 11 } else { 2 })) }
        }
        p.controls {
            button.out #faro-out { "● Out-faro" }
            button.in #faro-in { "■ In-faro" }
            button #faro-again { "Start again" }
        }
        (says("faro"))
        svg #faro-chart role="img" aria-label="The card's position after each shuffle, with the latest lowest" {}
        p #faro-path {}
    };
    panel("faro", &format!("Try it with {cards} cards"), controls, &tables, include_str!("faro.js"))
}

/// The rule that predicts where a faro sends the card at a position, worked through.
fn reason(cards: usize, faro: Faro, from: usize) -> String {
    let doubled = |number: usize, modulus: usize| match 2 * number {
        double if double < modulus => format!("2 × {number} = {double}"),
        double => format!("2 × {number} = {double}, and {double} − {modulus} = {}", double - modulus),
    };
    match faro {
        Faro::Out if from == cards => "An out-faro leaves the bottom card at the bottom.".to_owned(),
        Faro::Out => {
            let above = 2 * (from - 1) % (cards - 1);
            format!(
                "An out-faro doubles the number of cards above yours, less {} if it can: {}. With {} above, yours is \
                 {}.",
                cards - 1,
                doubled(from - 1, cards - 1),
                count(above, "card"),
                ordinal(above + 1)
            )
        }
        Faro::In => format!(
            "An in-faro doubles your card's position, less {} if it can: {}. So yours is {}.",
            cards + 1,
            doubled(from, cards + 1),
            ordinal(2 * from % (cards + 1))
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reason_ends_where_a_real_weave_puts_the_card() {
        for cards in [4, 52, 64] {
            for (faro, last) in [(Faro::Out, cards - 1), (Faro::In, cards)] {
                let woven = Packet::new(cards as u32).faro(faro);
                for from in 1..=last {
                    let ending = format!("yours is {}.", ordinal(woven.position(from as u32).unwrap()));
                    assert!(reason(cards, faro, from).ends_with(&ending), "{}", reason(cards, faro, from));
                }
            }
        }
    }
}
