//! Well-known orders of a full deck, from the top.

use super::names::card;
use super::pasted;

pub struct Stack {
    pub name: &'static str,
    pub cards: fn() -> Vec<u8>,
}

pub const STACKS: &[Stack] = &[
    Stack { name: "new_deck", cards: new_deck },
    Stack { name: "si_stebbins", cards: si_stebbins },
    Stack { name: "mnemonica", cards: mnemonica },
    Stack { name: "aronson", cards: aronson },
    Stack { name: "redford", cards: redford },
    Stack { name: "eight_kings", cards: eight_kings },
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
    pasted::read(order).expect("these are all cards")
}

/// Aronson's memorised deck.
fn aronson() -> Vec<u8> {
    let order = "JS KC 5C 2H 9S AS 3H 6C 8D AC 10S 5H 2D KD 7D 8C 3S AD 7S 5S QD AH 8S 3D 7H QH \
                 5D 7C 4H KH 4D 10D JC JH 10C JD 4S 10H 6H 3C 2S 9H KS 6S 4C 8H 9C QS 6D QC 2C 9D";
    pasted::read(order).expect("these are all cards")
}

/// Redford's memorised deck.
fn redford() -> Vec<u8> {
    let order = "QH 2S 5D 8C JH KS 10H 7C 4D AS 8H 5C 2D QS 9H 6C 3D 10S 7H 4C AD JS 9S 6H 3C KD \
                 QD 10D 7S 4H AC JD 8S 5H 2C 2H QC 9D 6S 3H KC 4S AH JC 8D 5S 3S KH 10C 7D 6D 9C";
    pasted::read(order).expect("these are all cards")
}

/// One run of ranks four times, while the suits go round from clubs.
fn eight_kings() -> Vec<u8> {
    let ranks = [8, 13, 3, 10, 2, 7, 9, 5, 12, 4, 1, 6, 11];
    (0..52).map(|above| card(ranks[usize::from(above % 13)], above % 4 + 1)).collect()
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
        assert_eq!(Ok(si_stebbins()[..5].to_vec()), pasted::read("AC 4H 7S 10D KC"));
        assert_eq!(Ok(new_deck()[24..28].to_vec()), pasted::read("QC KC KD QD"));
        assert_eq!(Ok(eight_kings()[..5].to_vec()), pasted::read("8C KH 3S 10D 2C"));
        assert_eq!([aronson()[0], aronson()[51], redford()[0], redford()[51]], [37, 48, 25, 9]);
    }
}
