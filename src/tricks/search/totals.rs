//! The totals of the hands that can be drawn from a pool, by dynamic programming. It draws a kind of card at a time,
//! and hands with the same size and the same running total merge, so no hand is ever listed.

use super::program::Combination;
use crate::sweep;
use crate::tricks::natural::Natural;
use hashbrown::{HashMap, HashSet};
use num_bigint::BigUint;
use std::collections::BTreeMap;

/// The most words for the counts of all the running totals.
const MOST_WORDS: usize = 20_000_000;

/// What a pool's cards add to a total.
pub struct Contributions {
    pub combination: Combination,
    /// Each amount, and how many cards have it.
    pub kinds: BTreeMap<i64, usize>,
    /// The cards in a hand.
    pub size: usize,
    /// What the cards that are not drawn come to.
    pub start: i64,
}

/// The number of hands with each running total. The numbers lie end to end, so that adding to one allocates nothing.
#[derive(Default)]
struct Counts {
    totals: Vec<i64>,
    words: Vec<u64>,
    places: HashMap<i64, usize>,
}

impl Counts {
    #[inline]
    fn of(&mut self, total: i64, width: usize) -> &mut [u64] {
        let place = *self.places.entry(total).or_insert_with(|| {
            self.totals.push(total);
            self.words.resize(self.words.len() + width, 0);
            self.totals.len() - 1
        });
        &mut self.words[place * width..][..width]
    }
}

/// Schoolbook multiplication, lowest word first. The sum is known to fit.
#[inline]
fn add_product(sum: &mut [u64], first: &[u64], second: &[u64]) {
    for (shift, &factor) in second.iter().enumerate() {
        let mut carry = 0;
        for (word, &other) in sum[shift..].iter_mut().zip(first) {
            (*word, carry) = other.carrying_mul_add(factor, *word, carry);
        }
    }
}

impl Contributions {
    /// Each total, ascending, with its number of hands. None if there are too many, or one is no machine word.
    pub fn totals(&self) -> Option<Vec<(i64, Natural)>> {
        let mut left: usize = self.kinds.values().sum();
        // Each hand so far is the start of a whole one, so no count passes the number of whole hands.
        let width = Natural::binomial(left, self.size).big().bits().div_ceil(64) as usize;
        let mut by_size = Vec::from_iter((0..=self.size).map(|_| Counts::default()));
        by_size[0].of(self.start, width)[0] = 1;
        for (&amount, &cards) in &self.kinds {
            left -= cards;
            let ways = (0..=cards.min(self.size)).map(|taken| Natural::binomial(cards, taken).big().to_u64_digits());
            let ways = Vec::from_iter(ways);
            let mut next = Vec::from_iter((0..=self.size).map(|_| Counts::default()));
            let mut words = 0;
            for (size, counts) in next.iter_mut().enumerate().skip(self.size.saturating_sub(left)) {
                for (taken, ways) in ways.iter().enumerate().take(size + 1) {
                    let earlier = &by_size[size - taken];
                    for (&total, hands) in earlier.totals.iter().zip(earlier.words.chunks_exact(width)) {
                        add_product(counts.of(self.combination.with(total, amount, taken)?, width), hands, ways);
                    }
                }
                words += counts.words.len();
                (words <= MOST_WORDS && sweep::check_time().is_ok()).then_some(())?;
            }
            by_size = next;
        }
        let number =
            |words: &[u64]| BigUint::from_bytes_le(&Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())));
        let Counts { totals, words, .. } = by_size.pop()?;
        let mut all =
            Vec::from_iter(totals.into_iter().zip(words.chunks_exact(width).map(|words| number(words).into())));
        all.sort_unstable_by_key(|&(total, _)| total);
        Some(all)
    }

    /// One hand with this total: how many cards it has of each amount.
    pub fn hand_with(&self, wanted: i64) -> BTreeMap<i64, usize> {
        let kinds = Vec::from_iter(self.kinds.iter().map(|(&amount, &cards)| (amount, cards)));
        let step = |&(size, total): &(usize, i64), amount: i64, taken: usize| {
            Some((size + taken, self.combination.with(total, amount, taken)?)).filter(|&(size, _)| size <= self.size)
        };
        let mut reached: Vec<HashSet<(usize, i64)>> = vec![HashSet::from([(0, self.start)])];
        for (index, &(amount, cards)) in kinds.iter().enumerate() {
            let onward = |from| (0..=cards).filter_map(move |taken| step(from, amount, taken));
            let next = reached[index].iter().flat_map(onward).collect();
            reached.push(next);
        }
        let mut end = (self.size, wanted);
        let mut hand = BTreeMap::new();
        for (&(amount, cards), earlier) in kinds.iter().zip(&reached).rev() {
            let leads_there = |from: &&(usize, i64)| {
                end.0.checked_sub(from.0).is_some_and(|taken| taken <= cards && step(from, amount, taken) == Some(end))
            };
            let from = *earlier.iter().filter(leads_there).min().expect("some hand has each total");
            hand.insert(amount, end.0 - from.0);
            end = from;
        }
        hand
    }
}
