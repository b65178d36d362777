//! `deck`: a deck after any fixed moves.

use super::output::{Output, Status};
use crate::cards::moves::{self, SHUFFLES};
use crate::cards::permutation::Permutation;
use crate::cards::stacks::STACKS;
use crate::cards::{names, pasted};
use crate::error::{Error, Result, refuse};
use crate::language::argument;
use crate::render::text::{BAD, BOLD, paint, wrap};
use crate::words::{brief, count, excerpt, join, list};
use clap::Args;
use num_bigint::BigUint;
use serde_json::json;

const MAX_CARDS: u32 = 1_000_000;
const CARDS_IN_A_ROW: usize = 13;

#[derive(Args)]
pub struct Deck {
    /// Moves with `;` between: out, in, a shuffle's name (monge, milk, …), cut 9, reverse 26, or out 18 to weave the
    /// top 18 into the rest. Add x4 to make a move four times
    #[arg(value_name = "MOVES")]
    moves: String,
    /// The deck to start with: a size, a stack (new_deck, si_stebbins, mnemonica), or cards such as "AS..KS 10H"
    #[arg(long, value_name = "DECK", default_value = "52")]
    from: String,
}

impl Deck {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let start = read_deck(&self.from)?;
        let handling = read_moves(&self.moves, start.len())?;
        let cards = handling.apply(&start);
        let period = handling.period();
        let cycles = handling.cycles();
        let names: Option<Vec<String>> =
            cards.iter().map(|&card| (card <= 52).then(|| names::name(card as u8))).collect();
        let labels = names.clone().unwrap_or_else(|| cards.iter().map(u32::to_string).collect());
        let text =
            format!("{} from the top:\n{}{}", count(cards.len(), "card"), spread(&labels), returns(&period, &cycles));
        output.answer(json!({ "cards": cards, "names": names, "period": period.to_string(), "cycles": cycles }), &text)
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

fn read_moves(text: &str, cards: usize) -> Result<Permutation> {
    let mut handling = Permutation::identity(cards);
    for written in text.split([';', '\n']).map(str::trim).filter(|written| !written.is_empty()) {
        let in_this_move = |fault: Error| Error::Input(format!("in the move `{}`: {fault}", excerpt(written)));
        handling = handling.then(&read_move(&written.to_lowercase(), cards).map_err(in_this_move)?);
    }
    Ok(handling)
}

/// A name, perhaps a number of cards, and perhaps `x` and a number of times.
fn read_move(text: &str, cards: usize) -> Result<Permutation> {
    let starts_times = |&(at, sign): &(usize, &str)| {
        text[at + sign.len()..].trim_start().starts_with(|next: char| next.is_ascii_digit())
    };
    let (once, times) = match text.match_indices(['x', '×']).find(starts_times) {
        Some((at, sign)) => (&text[..at], &text[at + sign.len()..]),
        None => (text, "1"),
    };
    let (name, number) = once.split_at(once.find(|sign: char| sign.is_ascii_digit()).unwrap_or(once.len()));
    if name.contains(',') || [number, times].iter().any(|part| part.contains(", ")) {
        refuse!("put `;` between moves, not a comma");
    }
    if name.ends_with(['-', '−']) {
        refuse!("a number of cards or times cannot be negative");
    }
    let top = (!number.is_empty()).then(|| argument::small(number, 0..=cards as u32)).transpose()?;
    let name = name.replace([' ', '-', '_'], "");
    Ok(permutation(&name, top.map(|top| top as usize), cards)?.repeated(&argument::natural(times)?))
}

fn permutation(name: &str, top: Option<usize>, cards: usize) -> Result<Permutation> {
    let shuffle = moves::shuffle_named(name).or_else(|| moves::shuffle_named(&format!("{name}faro")));
    Ok(match (shuffle.map_or(name, |shuffle| shuffle.name), top, shuffle) {
        (_, None, Some(shuffle)) => (shuffle.permutation)(cards),
        ("outfaro", Some(top), _) => Permutation::of_move(cards, |deck| moves::weave(&deck[..top], &deck[top..])),
        ("infaro", Some(top), _) => Permutation::of_move(cards, |deck| moves::weave(&deck[top..], &deck[..top])),
        (_, Some(top), Some(_)) => refuse!("`{name}` handles the whole deck; to repeat it, write `{name} x{top}`"),
        ("cut", Some(top), _) => Permutation::of_move(cards, |deck| moves::cut(deck, top)),
        ("cut", None, _) => refuse!("say how many cards to cut, such as `cut {}`", cards / 2),
        ("reverse", top, _) => Permutation::of_move(cards, |deck| {
            let mut deck = deck.to_vec();
            deck[..top.unwrap_or(cards)].reverse();
            deck
        }),
        _ => {
            let known = ["out", "in", "cut", "reverse"].into_iter().chain(SHUFFLES.iter().map(|shuffle| shuffle.name));
            refuse!("there is no such move; use {}, with `;` between moves", list(known, "or"))
        }
    })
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
        Ok(read_moves(moves, start.len())?.apply(&start))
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
    fn a_bad_move_or_deck_is_named() {
        for (moves, from, cause) in [
            ("out; cut 53", "52", "in the move `cut 53`"),
            ("cut", "52", "such as `cut 26`"),
            ("cut -3", "52", "negative"),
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
