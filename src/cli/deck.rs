//! `deck`: a deck after any fixed moves.

use super::deck_moves;
use super::output::{Output, Status, warn};
use crate::cards::stacks::STACKS;
use crate::cards::{names, pasted};
use crate::error::{Result, refuse};
use crate::language::argument;
use crate::render::text::{BAD, BOLD, paint, wrap};
use crate::tricks::scene::Card;
use crate::words::{brief, count, join, list};
use clap::Args;
use num_bigint::BigUint;
use serde_json::json;

const MAX_CARDS: u32 = 1_000_000;
const CARDS_IN_A_ROW: usize = 13;

#[derive(Args)]
pub struct Deck {
    /// Moves with `;` between: any fixed move of a trick on the packet `deck`, or a short one: out, in, a shuffle's name
    /// (monge, milk, …), cut 9, cut -4, reverse 26, or out 18 to weave the top 18 into the rest. Add x4 to make a short
    /// move four times
    #[arg(value_name = "MOVES")]
    moves: String,
    /// The deck to start with: a size, a stack (new_deck, mnemonica, aronson, …), or pasted cards such as "A-KS 10H"
    #[arg(long, value_name = "DECK", allow_hyphen_values = true, default_value = "52")]
    from: String,
}

impl Deck {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let start = read_deck(&self.from)?;
        let has_jokers = argument::natural(&self.from).is_err();
        let real = |card: u32| names::numbered(card.into()).filter(|&card| has_jokers || card <= 52);
        let real_start: Option<Vec<u8>> = start.iter().copied().map(real).collect();
        real_start.and_then(|cards| pasted::repeats(&cards)).iter().for_each(|warning| warn(warning));

        let deck_moves::Handled { deck, has_looked } = deck_moves::after(&self.moves, &start)?;
        let handling = deck_moves::permutation(&deck);
        let (cards, period, cycles) = (handling.apply(&start), handling.period(), handling.cycles());
        let names: Option<Vec<String>> = cards.iter().map(|&card| real(card).map(names::name)).collect();
        let labels = names.clone().unwrap_or_else(|| cards.iter().map(u32::to_string).collect());
        let shown = |(label, card): (String, &Card)| if card.is_face_up { format!("[{label}]") } else { label };
        let labels = Vec::from_iter(labels.into_iter().zip(&deck).map(shown));
        let mut text =
            format!("{} from the top:\n{}{}", count(cards.len(), "card"), spread(&labels), returns(&period, &cycles));
        let mut json = json!({ "cards": cards, "names": names, "period": period.to_string(), "cycles": cycles });
        if deck.iter().any(|card| card.is_face_up) {
            text += "The cards in brackets are face up. The period is that of their order alone.\n";
            json["faces"] = deck.iter().map(|card| u8::from(card.is_face_up)).collect();
        }
        if has_looked {
            text += "These moves look at the cards, so a second run may not move the same places.\n";
        }
        output.answer(json, &text)
    }
}

fn read_deck(text: &str) -> Result<Vec<u32>> {
    let name = text.trim().to_lowercase().replace([' ', '-'], "_");
    let named = STACKS.iter().find(|stack| stack.name == name).map(|stack| (stack.cards)());
    match named.map_or_else(|| pasted::read(text), Ok) {
        Ok(cards) if !cards.is_empty() => Ok(cards.into_iter().map(u32::from).collect()),
        _ if argument::natural(text).is_ok() => Ok((1..=argument::small(text, 1..=MAX_CARDS)?).collect()),
        unread => refuse!(
            "--from takes a number of cards, a stack ({}) or card names{}",
            list(STACKS.iter().map(|stack| stack.name), "or"),
            unread.err().map_or(String::new(), |cause| format!(", and {cause}"))
        ),
    }
}

/// A card's name, in red if the card is.
pub fn painted(name: &str) -> String {
    paint(if name.contains(['♥', '♦']) { BAD } else { BOLD }, name)
}

/// Rows of cards, each led by the position of its first.
fn spread(labels: &[String]) -> String {
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let margin = labels.len().to_string().len() + 2;
    let row = |(number, labels): (usize, &[String])| {
        let cells = labels.iter().map(|label| painted(&format!("{label:>width$}")));
        format!("{:>margin$}: {}\n", number * CARDS_IN_A_ROW + 1, join(cells, " "))
    };
    labels.chunks(CARDS_IN_A_ROW).enumerate().map(row).collect()
}

fn returns(period: &BigUint, cycles: &[Vec<u32>]) -> String {
    let (still, moving): (Vec<&Vec<u32>>, Vec<&Vec<u32>>) = cycles.iter().partition(|cycle| cycle.len() == 1);
    if moving.is_empty() {
        return "Every card is where it started, so the period is 1.\n".to_owned();
    }
    let mut text = wrap(
        &format!(
            "The period is {}: that many runs of these moves first restore the deck. Cards travel in {} of positions:",
            brief(period),
            count(moving.len(), "cycle")
        ),
        "",
    );
    text.extend(moving.iter().map(|cycle| wrap(&format!("length {}: {}", cycle.len(), join(*cycle, " → ")), "  ")));
    if !still.is_empty() {
        text += &wrap(&format!("unmoved: {}", join(still.iter().map(|cycle| cycle[0]), ", ")), "  ");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str, from: &str) -> Result<Vec<u32>> {
        let start = read_deck(from)?;
        Ok(deck_moves::permutation(&deck_moves::after(moves, &start)?.deck).apply(&start))
    }

    #[test]
    fn the_recipe_for_mnemonica() {
        let stacked = after("out x4; reverse 26; out 18; cut 9", "AS..KS AH..KH KD..AD KC..AC").unwrap();
        assert_eq!(stacked, read_deck("Mnemonica").unwrap());
    }

    #[test]
    fn moves_are_read_as_people_type_them() {
        for same in ["Out-Faro ×2;cut3;", "outx2\ncut 1 x 3", "out x8e30; outfaro; out 26; cut 3"] {
            assert_eq!(after(same, "52").unwrap(), after("out; out; cut 3", "52").unwrap(), "{same}");
        }
        assert_eq!(after("in 2; down under x0", "5").unwrap(), [3, 1, 4, 2, 5]);
        assert_eq!(after("reverse", "2c, 10C").unwrap(), [10, 2]);
    }

    #[test]
    fn the_moves_of_a_trick_mix_with_the_short_ones() {
        assert_eq!(after("cut -2", "5").unwrap(), [4, 5, 1, 2, 3]);
        assert_eq!(
            after("deal 2 from deck to hand; reverse; insert hand into deck at 2", "5").unwrap(),
            [5, 2, 1, 4, 3]
        );
        assert_eq!(after("repeat 3 times; out; end; cut 1 x2", "9").unwrap(), after("out x3; cut 2", "9").unwrap());
        assert_eq!(after("take card(\"2H\") from deck to deck", "1. 4C 2. Joker 3. 2H").unwrap(), [15, 4, 53]);
    }

    #[test]
    fn moves_that_look_at_the_cards_are_told_apart() {
        let has_looked = |moves| deck_moves::after(moves, &[1, 2, 3]).unwrap().has_looked;
        assert!(has_looked("take 2 from deck to deck") && !has_looked("take place 2 from deck to deck"));
    }

    #[test]
    fn a_bad_move_or_deck_is_named() {
        for (moves, from, cause) in [
            ("out; cut 53", "52", "in the move `cut 53`"),
            ("cut", "52", "such as `cut 26`"),
            ("out -3", "52", "negative"),
            ("out; riffle deck", "52", "in the move `riffle deck`: `deck` only makes fixed moves"),
            ("deal 3 from deck to hand", "52", "`move all from hand to deck`"),
            ("take place 9 from deck to deck", "5", "deck has no place 9"),
            ("flip deck", "5", "`turn deck`"),
            ("monge 3", "52", "`monge x3`"),
            ("out, in", "52", "not a comma"),
            ("riffle", "52", "no such move"),
            ("out", "mnemonika", "si_stebbins, mnemonica"),
            ("out", "AS 1H", "`1H` is not a card"),
            ("out", "1e7", "1,000,000"),
        ] {
            let message = after(moves, from).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
