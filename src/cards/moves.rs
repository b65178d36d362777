//! What hands do to a packet, whatever is printed on its cards. Packets are listed from the top. No formula for a
//! position appears here.

use super::permutation::Permutation;
use std::collections::VecDeque;

/// A fixed shuffle, which claim files, trick scripts, `deck` and the library all know by its name.
pub struct Shuffle {
    pub name: &'static str,
    pub kind: ShuffleKind,
    /// What a performer would call it, with its article.
    pub words: &'static str,
    pub permutation: fn(cards: usize) -> Permutation,
}

#[derive(Clone, Copy)]
pub enum ShuffleKind {
    OutFaro,
    InFaro,
    Monge,
    Milk,
    DownUnder,
}

pub const SHUFFLES: &[Shuffle] = &[
    Shuffle {
        name: "outfaro",
        kind: ShuffleKind::OutFaro,
        words: "an out-faro",
        permutation: |cards| Permutation::of_move(cards, out_faro),
    },
    Shuffle {
        name: "infaro",
        kind: ShuffleKind::InFaro,
        words: "an in-faro",
        permutation: |cards| Permutation::of_move(cards, in_faro),
    },
    Shuffle {
        name: "monge",
        kind: ShuffleKind::Monge,
        words: "a Monge shuffle",
        permutation: |cards| Permutation::of_move(cards, monge),
    },
    Shuffle {
        name: "milk",
        kind: ShuffleKind::Milk,
        words: "a milk shuffle",
        permutation: |cards| Permutation::of_move(cards, milk),
    },
    Shuffle {
        name: "downunder",
        kind: ShuffleKind::DownUnder,
        words: "a down-under deal",
        permutation: |cards| Permutation::of_move(cards, down_under),
    },
];

pub fn shuffle_named(name: &str) -> Option<&'static Shuffle> {
    SHUFFLES.iter().find(|shuffle| shuffle.name == name)
}

/// A perfect weave from the top, starting with a card of `leading`. What is left of the longer packet lies beneath.
pub fn weave<T: Clone>(leading: &[T], following: &[T]) -> Vec<T> {
    let mut woven = [leading, following].concat();
    weave_over(leading, following, &mut woven);
    woven
}

/// The same, written over a packet of the right size. It is inlined so that a caller's vector instructions apply.
#[inline(always)]
pub fn weave_over<T: Clone>(leading: &[T], following: &[T], woven: &mut [T]) {
    let pairs = leading.len().min(following.len());
    let (alternating, beneath) = woven.split_at_mut(2 * pairs);
    for ((pair, first), second) in alternating.as_chunks_mut::<2>().0.iter_mut().zip(leading).zip(following) {
        *pair = [first.clone(), second.clone()];
    }
    beneath.clone_from_slice(if leading.len() > pairs { &leading[pairs..] } else { &following[pairs..] });
}

/// Moves the top `count` cards, of which there must be enough, to the bottom.
pub fn cut<T: Clone>(cards: &[T], count: usize) -> Vec<T> {
    [&cards[count..], &cards[..count]].concat()
}

/// How many cards a cut moves from the top, if there are enough. A negative cut counts from the bottom.
pub fn cut_size(at: i64, cards: usize) -> Option<usize> {
    let count = usize::try_from(at.unsigned_abs()).ok().filter(|&count| count <= cards)?;
    Some(if at < 0 { cards - count } else { count })
}

/// Deals one card at a time from left to right. Each pile is listed from the table upward.
pub fn deal<T: Clone>(cards: &[T], piles: usize) -> Vec<Vec<T>> {
    let mut dealt = vec![Vec::new(); piles];
    for row in cards.chunks(piles) {
        dealt.iter_mut().zip(row).for_each(|(pile, card)| pile.push(card.clone()));
    }
    dealt
}

/// The top card stays on top. An odd packet is cut with the larger half on top.
pub fn out_faro<T: Clone>(cards: &[T]) -> Vec<T> {
    let (top, bottom) = cards.split_at(cards.len().div_ceil(2));
    weave(top, bottom)
}

/// The top card becomes second. An odd packet is cut with the smaller half on top.
pub fn in_faro<T: Clone>(cards: &[T]) -> Vec<T> {
    let (top, bottom) = cards.split_at(cards.len() / 2);
    weave(bottom, top)
}

/// Passes the cards to the other hand one at a time: the second over the first, the third under, and so on.
fn monge(cards: &[u32]) -> Vec<u32> {
    let mut hand = VecDeque::with_capacity(cards.len());
    for (passed, &card) in cards.iter().enumerate() {
        if passed % 2 == 1 {
            hand.push_front(card);
        } else {
            hand.push_back(card);
        }
    }
    hand.into()
}

/// Draws off the top and bottom cards together, and drops each pair on the table. An odd card goes on last.
fn milk(mut cards: &[u32]) -> Vec<u32> {
    let mut table = VecDeque::with_capacity(cards.len());
    while let [top, rest @ .., bottom] = cards {
        table.push_front(*bottom);
        table.push_front(*top);
        cards = rest;
    }
    cards.iter().copied().chain(table).collect()
}

/// One card down on the table and the next under the packet, until all are down.
fn down_under(cards: &[u32]) -> Vec<u32> {
    let mut hand = VecDeque::from(cards.to_vec());
    let mut table = VecDeque::with_capacity(cards.len());
    while let Some(card) = hand.pop_front() {
        table.push_front(card);
        hand.rotate_left(hand.len().min(1));
    }
    table.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn periods(name: &str, sizes: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let period = |cards| (shuffle_named(name).unwrap().permutation)(cards).period().try_into().unwrap();
        sizes.into_iter().map(period).collect()
    }

    #[test]
    fn six_cards_after_each_shuffle() {
        let after = |shuffle: &Shuffle| (shuffle.permutation)(6).apply(&[1, 2, 3, 4, 5, 6]);
        assert_eq!(
            Vec::from_iter(SHUFFLES.iter().map(after)),
            [[1, 4, 2, 5, 3, 6], [4, 1, 5, 2, 6, 3], [6, 4, 2, 1, 3, 5], [3, 4, 2, 5, 1, 6], [4, 6, 2, 5, 3, 1]]
        );
        assert_eq!(milk(&[1, 2, 3, 4, 5]), [3, 2, 4, 1, 5]);
        assert_eq!(weave(&[1], &[2, 3, 4]), [1, 2, 3, 4]);
        assert_eq!(weave(&[1, 2, 3], &[4]), [1, 4, 2, 3]);
        assert!(SHUFFLES.iter().all(|shuffle| (shuffle.permutation)(0).cards() == 0));
    }

    /// OEIS A019567, A003558 and A289386.
    #[test]
    fn periods_are_the_published_ones() {
        assert_eq!(periods("monge", (2..=16).step_by(2).chain([52])), [2, 3, 6, 4, 6, 10, 14, 5, 12]);
        assert_eq!(periods("milk", (1..=8).chain([52])), [1, 1, 2, 3, 3, 5, 6, 4, 51]);
        assert_eq!(periods("downunder", (1..=8).chain([52])), [1, 2, 3, 2, 5, 6, 5, 4, 510]);
    }
}
