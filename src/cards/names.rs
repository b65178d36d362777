//! Real playing cards, as the numbers 1 to 52: ace to king of clubs, then of hearts, spades and diamonds.

use crate::words::excerpt;

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_WORDS: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
/// Each suit's sign, then the other ways to type it.
const SUITS: [[char; 3]; 4] = [['♣', '♧', 'C'], ['♥', '♡', 'H'], ['♠', '♤', 'S'], ['♦', '♢', 'D']];
const SUIT_WORDS: [&str; 4] = ["clubs", "hearts", "spades", "diamonds"];

/// From 1 for an ace to 13 for a king.
pub fn rank(card: u8) -> u8 {
    (card - 1) % 13 + 1
}

/// From 1 to 4: clubs, hearts, spades, diamonds.
pub fn suit(card: u8) -> u8 {
    (card - 1) / 13 + 1
}

pub fn card(rank: u8, suit: u8) -> u8 {
    13 * (suit - 1) + rank
}

pub fn is_red(card: u8) -> bool {
    suit(card).is_multiple_of(2)
}

/// Such as `10♥`.
pub fn name(card: u8) -> String {
    format!("{}{}", RANKS[usize::from(rank(card) - 1)], SUITS[usize::from(suit(card) - 1)][0])
}

/// The letters in each word of a name such as "queen of hearts".
pub fn spelling(card: u8) -> [u8; 3] {
    [RANK_WORDS[usize::from(rank(card) - 1)], "of", SUIT_WORDS[usize::from(suit(card) - 1)]]
        .map(|word| word.len() as u8)
}

/// The cards that a text such as `AS 10h, T♦` names. `KD..AD` is a run of one suit, up or down.
pub fn read(text: &str) -> Result<Vec<u8>, String> {
    // Phones follow a suit sign with a character that says whether to draw it in colour.
    let text = text.replace(['\u{fe0e}', '\u{fe0f}'], "");
    let mut cards = Vec::new();
    for word in text.split(|sign: char| sign.is_whitespace() || sign == ',').filter(|word| !word.is_empty()) {
        cards.extend(read_run(&word.to_ascii_uppercase()).ok_or_else(|| {
            format!(
                "`{}` is not a card; write a rank (A, 2 to 10, J, Q, K) and then a suit (C, H, S, D), such as AS or \
                 10H, or a run of one suit, such as AS..KS, with spaces or commas between",
                excerpt(word)
            )
        })?);
    }
    Ok(cards)
}

fn read_run(word: &str) -> Option<Vec<u8>> {
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    let first = read_one(first)?;
    let last = read_one(last).filter(|&last| suit(last) == suit(first))?;
    Some(if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() })
}

fn read_one(word: &str) -> Option<u8> {
    let (suit, rank) = (1..).zip(SUITS).find_map(|(suit, signs)| Some((suit, word.strip_suffix(signs)?)))?;
    let rank = RANKS.iter().position(|&known| known == if rank == "T" { "10" } else { rank })?;
    Some(card(rank as u8 + 1, suit))
}

/// Up to 52 cards from a shuffled deck.
pub fn shuffled(cards: usize, random: &mut fastrand::Rng) -> Vec<String> {
    // Spades, hearts, diamonds, clubs: what a seed deals depends on this order.
    let mut deck: Vec<u8> =
        [3, 2, 4, 1].into_iter().flat_map(|suit| (1..=13).map(move |rank| card(rank, suit))).collect();
    random.shuffle(&mut deck);
    deck.into_iter().take(cards).map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_people_type_them() {
        assert_eq!(read(" AS 10h,td\tq♥\u{fe0f} K♧, "), Ok(vec![27, 23, 49, 25, 13]));
        assert_eq!(read("ac..3c KD..QD"), Ok(vec![1, 2, 3, 52, 51]));
        assert!((1..=52).all(|card| read(&name(card)) == Ok(vec![card])));
        for wrong in ["1S", "11H", "S", "AX", "10", "é♠", "ASKD", "AS..KD"] {
            assert!(read(&format!("2C {wrong}")).unwrap_err().starts_with(&format!("`{wrong}` is not a card")));
        }
    }

    #[test]
    fn the_queen_of_hearts() {
        assert_eq!((rank(25), suit(25), is_red(25), spelling(25)), (12, 2, true, [5, 2, 6]));
        assert_eq!([13, 14, 39, 40].map(is_red), [false, true, false, true]);
    }
}
