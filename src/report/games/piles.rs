//! The pile trick: its game, and the crib table that the game follows.

use super::panel::{numbers, panel, says};
use crate::cards::names;
use crate::cards::packet::{Handling, Packet, stacking};
use crate::cards::piles::{Trick, slot_name};
use crate::digits::numeral::Numeral;
use crate::words::{count, join, list, ordinal};
use maud::{Markup, html};
use serde_json::{Value, json};

/// The largest packet, and the most piles, that a page has room for.
const MAX_CARDS: usize = 256;
const MAX_PILES: usize = 16;
const REAL_CARDS: usize = 52;

/// The game and its crib table for piles^rounds cards, or for 27 if those are too many to show.
pub fn game(piles: usize, rounds: u32) -> Markup {
    match piles.checked_pow(rounds).filter(|&cards| cards <= MAX_CARDS && piles <= MAX_PILES) {
        Some(cards) => {
            let trick = Trick { cards, piles: vec![piles], handling: Handling::TurnPiles };
            let plans: Vec<Vec<usize>> = trick.plans().into_values().collect();
            html! { (play(piles, &plans)) (crib(piles, &plans)) }
        }
        None => html! {
            p.aside { "A page has room for " (MAX_CARDS) " cards in " (MAX_PILES) " piles, so 27 are used here." }
            (game(3, 3))
        },
    }
}

/// `plans` has the slots that bring the card to each position, from the top down.
fn play(piles: usize, plans: &[Vec<usize>]) -> Markup {
    let cards = plans.len();
    let dealt = Packet::new(cards as u32).deal(piles);
    let gather = |slot: usize, named: usize| dealt.pick_up(&stacking(piles, named, slot), Handling::TurnPiles);
    let gathered = |slot: usize| (0..piles).map(|named| json!(gather(slot, named).cards())).collect::<Value>();
    let target = |(slots, position): (&Vec<usize>, usize)| json!({ "slots": slots, "ordinal": ordinal(position), "reason": reason(piles, slots, position) });
    let deck: Vec<String> = if cards <= REAL_CARDS {
        names::shuffled(REAL_CARDS, &mut fastrand::Rng::with_seed(27))
    } else {
        (1..=cards).map(|card| card.to_string()).collect()
    };
    let tables = json!({
        "deck": deck,
        "dealt": dealt.0,
        "gathered": (1..=piles).map(gathered).collect::<Value>(),
        "targets": plans.iter().zip(1..).map(target).collect::<Value>(),
    });
    let controls = html! {
        p { "Choose a number, and think of a card. I shall find your card, at that very place in the packet." }
        p.controls {
            label { "Your number " (numbers("piles-target", cards, cards.div_ceil(2))) }
            button #piles-again { "Start again" }
        }
        (says("piles"))
        div #piles-table {}
        p.controls { button.main #piles-gather {} }
    };
    panel("piles", &format!("Try it with {cards} cards"), controls, &tables, include_str!("piles.js"))
}

/// Why these slots bring a card to this position.
fn reason(piles: usize, slots: &[usize], position: usize) -> String {
    let terms = slots.iter().zip(0..).map(|(slot, round)| format!("{} × {}", slot - 1, piles.pow(round)));
    let pickups = slots.iter().map(|&slot| format!("{} ({})", slot_name(slot, piles), slot - 1));
    format!(
        "To come {}, a card needs {} above it, and {} = {}. So I put your pile {}: each time with that many piles \
         above it.",
        ordinal(position),
        count(position - 1, "card"),
        position - 1,
        join(terms, " + "),
        list(pickups, "and then")
    )
}

fn crib(piles: usize, plans: &[Vec<usize>]) -> Markup {
    let rounds = plans[0].len();
    let code = (1..=piles).map(|slot| format!("{} for {}", slot - 1, slot_name(slot, piles)));
    html! {
        section #crib {
            h2 { "The crib table" }
            p {
                "Find the place where the card should end, and put its pile where the row says at each pickup. Turn \
                 each pile face down before you stack them. To do without the table, write the number of cards above \
                 in base " (piles) " and read its digits from right to left, with " (list(code, "and")) "."
            }
            div.crib {
                @for (part, first) in plans.chunks(plans.len().div_ceil(2)).zip([0, plans.len().div_ceil(2)]) {
                    table {
                        thead { tr {
                            @for heading in ["Place", "Cards above", &format!("Base\u{a0}{piles}")] {
                                th.number scope="col" { (heading) }
                            }
                            th scope="col" { "Pickups, first to last" }
                        } }
                        tbody {
                            @for (slots, above) in part.iter().zip(first..) {
                                tr {
                                    th.number scope="row" { (ordinal(above + 1)) }
                                    td.number { (above) }
                                    td.number { (Numeral::of(above, piles as u32, rounds)) }
                                    td { (join(slots.iter().map(|&slot| slot_name(slot, piles)), ", ")) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crib_table_gives_the_pickups_in_the_order_performed() {
        let page = game(3, 3).into_string();
        assert!(
            page.contains(r#"20th</th><td class="number">19</td><td class="number">201</td><td>middle, top, bottom"#)
        );
        assert!(
            page.contains("19 = 1 × 1 + 0 × 3 + 2 × 9. So I put your pile middle (1), top (0) and then bottom (2)")
        );
    }

    #[test]
    fn a_packet_too_large_to_show_gives_way_to_27_cards() {
        assert!(game(4, 3).into_string().contains("Try it with 64 cards"));
        assert!(game(10, 30).into_string().contains("so 27 are used here"));
    }
}
