//! A rearrangement of a packet, apart from any cards.

use num_bigint::BigUint;
use num_integer::Integer;
use std::collections::BTreeSet;

/// For each place in a packet, the place that its card goes to. A place is the number of cards above it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutation(Vec<u32>);

impl Permutation {
    pub fn identity(cards: usize) -> Self {
        Self((0..cards as u32).collect())
    }

    /// The rearrangement that leaves the cards 1 to n in this order, top first. None unless each is there once.
    pub fn from_order(cards: &[u32]) -> Option<Self> {
        const MISSING: u32 = u32::MAX;
        let mut places = vec![MISSING; cards.len()];
        for (place, card) in (0..).zip(cards) {
            *places.get_mut(card.checked_sub(1)? as usize)? = place;
        }
        (!places.contains(&MISSING)).then_some(Self(places))
    }

    /// What a move does to a packet of this size, found by making it on numbered cards.
    pub fn of_move(cards: usize, handle: impl FnOnce(&[u32]) -> Vec<u32>) -> Self {
        let numbered: Vec<u32> = (1..=cards as u32).collect();
        Self::from_order(&handle(&numbered)).expect("a move neither loses nor copies a card")
    }

    pub fn cards(&self) -> usize {
        self.0.len()
    }

    /// Where the card in this place goes.
    pub fn destination(&self, place: usize) -> usize {
        self.0[place] as usize
    }

    /// Rearranges a packet of the same size.
    pub fn apply<T: Clone>(&self, items: &[T]) -> Vec<T> {
        assert_eq!(items.len(), self.cards(), "a permutation fits one size of packet");
        let mut moved = items.to_vec();
        for (item, &place) in items.iter().zip(&self.0) {
            moved[place as usize].clone_from(item);
        }
        moved
    }

    /// This rearrangement, followed by another.
    #[must_use]
    pub fn then(mut self, next: &Self) -> Self {
        self.0.iter_mut().for_each(|place| *place = next.0[*place as usize]);
        self
    }

    #[must_use]
    pub fn inverse(&self) -> Self {
        Self(self.apply(&Self::identity(self.cards()).0))
    }

    /// This rearrangement made any number of times, in time that does not grow with the number.
    #[must_use]
    pub fn repeated(&self, times: &BigUint) -> Self {
        let mut places = vec![0; self.cards()];
        for cycle in self.cycles() {
            let ahead = (times % cycle.len()).iter_u32_digits().next().unwrap_or(0) as usize;
            for (index, &position) in cycle.iter().enumerate() {
                places[position as usize - 1] = cycle[(index + ahead) % cycle.len()] - 1;
            }
        }
        Self(places)
    }

    /// The positions, from 1 at the top, that each card visits as the rearrangement is repeated.
    pub fn cycles(&self) -> Vec<Vec<u32>> {
        let mut cycles = Vec::new();
        self.each_cycle(|cycle| cycles.push(cycle.to_vec()));
        cycles
    }

    fn each_cycle(&self, mut visit: impl FnMut(&[u32])) {
        let mut is_listed = vec![false; self.cards()];
        let mut cycle = Vec::new();
        for start in 0..self.cards() {
            let mut place = start;
            while !std::mem::replace(&mut is_listed[place], true) {
                cycle.push(place as u32 + 1);
                place = self.destination(place);
            }
            if !cycle.is_empty() {
                visit(&cycle);
                cycle.clear();
            }
        }
    }

    /// How often it must be made before every card is home.
    pub fn period(&self) -> BigUint {
        let mut lengths = BTreeSet::new();
        self.each_cycle(|cycle| _ = lengths.insert(cycle.len()));
        lengths.into_iter().fold(1u8.into(), |period: BigUint, length| period.lcm(&length.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn only_a_rearrangement_is_accepted() {
        for cards in [&[0, 1][..], &[1, 1], &[1, 3], &[2], &[u32::MAX]] {
            assert_eq!(Permutation::from_order(cards), None, "{cards:?}");
        }
        assert_eq!(Permutation::from_order(&[]).unwrap().period(), 1u8.into());
        assert_eq!(Permutation::from_order(&[3, 1, 2]).unwrap().apply(&["a", "b", "c"]), ["c", "a", "b"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn periods_and_repeats_match_doing_it_again(
            order in (0..12u32).prop_flat_map(|cards| Just(Vec::from_iter(1..=cards)).prop_shuffle()),
        ) {
            let once = Permutation::from_order(&order).unwrap();
            let home = Vec::from_iter(1..=order.len() as u32);
            let mut packet = order.clone();
            let mut times = 1u32;
            while packet != home {
                prop_assert_eq!(&once.repeated(&times.into()).apply(&home), &packet);
                packet = once.apply(&packet);
                times += 1;
            }
            prop_assert_eq!(once.period(), times.into());
            prop_assert_eq!(once.clone().then(&once.inverse()), Permutation::identity(order.len()));
        }
    }
}
