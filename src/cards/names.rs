//! Real playing cards, as the numbers 1 to 52: ace to king of clubs, then of hearts, spades and diamonds. Two
//! jokers follow.

pub(super) const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
pub const RANK_WORDS: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
/// Each suit's sign, then the other ways to type it.
pub(super) const SUITS: [[char; 3]; 4] = [['♣', '♧', 'C'], ['♥', '♡', 'H'], ['♠', '♤', 'S'], ['♦', '♢', 'D']];
pub const SUIT_WORDS: [&str; 4] = ["clubs", "hearts", "spades", "diamonds"];
pub const JOKERS: [u8; 2] = [53, 54];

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
    match JOKERS.iter().position(|&joker| joker == card) {
        Some(which) => ["Joker", "Joker2"][which].to_owned(),
        None => format!("{}{}", RANKS[usize::from(rank(card) - 1)], SUITS[usize::from(suit(card) - 1)][0]),
    }
}

/// The card that a number stands for, if it is one of a deck with its jokers.
pub fn numbered(number: i64) -> Option<u8> {
    u8::try_from(number).ok().filter(|card| (1..=JOKERS[1]).contains(card))
}

/// The letters in each word of a name such as "queen of hearts".
pub fn spelling(card: u8) -> [u8; 3] {
    [RANK_WORDS[usize::from(rank(card) - 1)], "of", SUIT_WORDS[usize::from(suit(card) - 1)]]
        .map(|word| word.len() as u8)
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
    fn the_queen_of_hearts() {
        assert_eq!((rank(25), suit(25), is_red(25), spelling(25)), (12, 2, true, [5, 2, 6]));
        assert_eq!([13, 14, 39, 40].map(is_red), [false, true, false, true]);
    }
}
