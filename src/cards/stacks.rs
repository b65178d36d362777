//! Well-known orders of a full deck, from the top.

use super::names::{self, card};

pub struct Stack {
    pub name: &'static str,
    pub cards: fn() -> Vec<u8>,
}

pub const STACKS: &[Stack] = &[
    Stack { name: "new_deck", cards: new_deck },
    Stack { name: "si_stebbins", cards: si_stebbins },
    Stack { name: "mnemonica", cards: mnemonica },
];

/// Ace to king of hearts and of clubs, then king to ace of diamonds and of spades.
fn new_deck() -> Vec<u8> {
    let suit = |suit: u8| (1..=13).map(move |rank| card(rank, suit));
    suit(2).chain(suit(1)).chain(suit(4).rev()).chain(suit(3).rev()).collect()
}

/// From the ace of clubs, each card is three ranks higher than the last, in the next suit.
fn si_stebbins() -> Vec<u8> {
    (0..52).map(|above| card(3 * above % 13 + 1, above % 4 + 1)).collect()
}

/// Juan Tamariz's memorised deck.
fn mnemonica() -> Vec<u8> {
    let order = "4C 2H 7D 3C 4H 6D AS 5H 9S 2S QH 3D QC 8H 6S 5S 9H KC 2D JH 3S 8S 6H 10C 5D KD \
                 2C 3H 8D 5C KS JD 8C 10S KH JC 7S 10H AD 4S 7H 4D AC 9C JS QD 7C QS 10D 6C AH 9D";
    names::read(order).expect("these are all cards")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stack_is_one_whole_deck() {
        for stack in STACKS {
            let mut cards = (stack.cards)();
            cards.sort_unstable();
            assert_eq!(cards, Vec::from_iter(1..=52), "{}", stack.name);
        }
        assert_eq!(Ok(si_stebbins()[..5].to_vec()), names::read("AC 4H 7S 10D KC"));
        assert_eq!(Ok(new_deck()[24..28].to_vec()), names::read("QC KC KD QD"));
    }
}
