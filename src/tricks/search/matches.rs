//! How many cards of a shuffled packet match their places, as in "no card lies where it started". A loop would have to
//! remember which cards had gone by. If each place is matched by one set of cards, and two sets are equal or share
//! nothing, the counts follow from a rook polynomial by inclusion and exclusion.

use super::coverage::mark;
use super::program::Matches;
use super::slot::{Identity, Slot, kinds};
use super::state::State;
use super::step::Stepper;
use crate::language::tree::Folding;
use crate::language::value::Value;
use crate::tricks::natural::Natural;
use num_bigint::{BigInt, BigUint};
use std::collections::BTreeMap;

/// The table of a larger pool takes too long to fill.
const MOST_CARDS: usize = 600;

/// Which cards of a pool would pass the test at each of some of its slots.
pub struct Board {
    pool: u16,
    /// Each slot, and an answer for each card.
    rows: Vec<(Slot, Vec<bool>)>,
    /// How many places there are in all, and how many of those with known cards pass.
    places: usize,
    known: usize,
    /// The answer that makes a match.
    matching: bool,
}

impl Stepper<'_> {
    /// None unless the places hold known cards and slots of one pool, into which nothing later looks.
    pub(super) fn board(&mut self, state: &mut State, matches: &Matches) -> Option<Board> {
        if self.symmetry.is_some() {
            self.name_all(state);
        }
        let places = self.list(state, matches.places).ok()?;
        let slot = |place: &Value| {
            state.table.cards(matches.packet).get(usize::try_from(place.word()?).ok()?.checked_sub(1)?).copied()
        };
        let slots: Vec<Slot> = places.entries().ok()?.iter().map(slot).collect::<Option<_>>()?;
        let pool = slots.iter().find_map(|slot| slot.pool())?;
        if state.pool(pool).len() > MOST_CARDS || state.may_read_pool(pool, &self.plan.needs[matches.skip_to]) {
            return None;
        }
        let cards = state.pool(pool).to_vec();
        let mut board = Board { pool, rows: Vec::new(), places: slots.len(), known: 0, matching: true };
        for (place, slot) in places.entries().ok()?.iter().zip(slots) {
            state.variables[matches.place] = Some(place.clone());
            let mut passes = |card: Slot| {
                state.variables[matches.card] = Some(Value::Word(card.known()?.into()));
                self.value(state, matches.test).ok()?.truth().ok()
            };
            if slot.identity() == (Identity::Shuffled { pool }) {
                let answers = kinds(&cards).map(|kind| Some(vec![passes(kind[0])?; kind.len()]));
                board.rows.push((slot, answers.collect::<Option<Vec<_>>>()?.concat()));
            } else {
                board.known += usize::from(passes(slot)?);
            }
        }
        board.matching = [true, false].into_iter().find(|&matching| board.blocks(matching).is_some())?;
        Some(board)
    }
}

impl Board {
    /// For each set of matching cards, how many slots have it, and its size. None if two sets overlap.
    fn blocks(&self, matching: bool) -> Option<Vec<[usize; 2]>> {
        let mut sets: BTreeMap<&[bool], usize> = BTreeMap::new();
        self.rows.iter().for_each(|(_, answers)| *sets.entry(answers).or_default() += 1);
        let is_shared = |card: usize| sets.keys().filter(|answers| answers[card] == matching).count() > 1;
        let block =
            |(answers, &slots): (&&[bool], &usize)| [slots, answers.iter().filter(|&&own| own == matching).count()];
        (!(0..self.rows[0].1.len()).any(is_shared)).then(|| sets.iter().map(block).collect())
    }

    /// Each number of matches, with the orders of the pool that have it.
    pub fn counts(&self) -> Vec<(usize, Natural)> {
        let cards = self.rows[0].1.len();
        let mut rooks = vec![BigUint::from(1u8)];
        for [slots, size] in self.blocks(self.matching).unwrap_or_default() {
            let mut product = vec![BigUint::ZERO; rooks.len() + slots.min(size)];
            for own in 0..=slots.min(size) {
                let ways = &(&Natural::binomial(slots, own) * &Natural::binomial(size, own)) * &Natural::factorial(own);
                rooks.iter().zip(&mut product[own..]).for_each(|(earlier, sum)| *sum += earlier * &*ways.big());
            }
            rooks = product;
        }
        // The orders with k chosen matches are the coefficients of a polynomial in x − 1. Those in x are wanted.
        let chosen =
            |(matches, ways): (usize, BigUint)| BigInt::from(ways * &*Natural::factorial(cards - matches).big());
        let mut orders = Vec::from_iter(rooks.into_iter().enumerate().map(chosen));
        for lowest in 0..orders.len() {
            for higher in (lowest + 1..orders.len()).rev() {
                let (lower, rest) = orders.split_at_mut(higher);
                lower[higher - 1] -= &rest[0];
            }
        }
        let counts = orders.into_iter().map(|orders| Natural::from(orders.into_parts().1)).enumerate();
        counts.filter(|(_, orders)| !orders.is_zero()).collect()
    }

    /// Takes the orders with one number of matches, and gives the fold its value.
    pub fn take(&self, state: &mut State, matches: &Matches, (count, orders): &(usize, Natural)) {
        mark("matches");
        let cards = state.pool(self.pool).to_vec();
        state.weigh(|weight| weight.restrict(orders, &Natural::factorial(cards.len())));
        state.note(|trace| {
            self.rows.iter().zip(self.order_with(*count)).for_each(|((slot, _), card)| trace.place(*slot, cards[card]));
        });
        let passing = self.known + if self.matching { *count } else { self.rows.len() - count };
        state.variables[matches.variable] = Some(match matches.folding {
            Folding::All => (passing == self.places).into(),
            Folding::Exists => (passing > 0).into(),
            _ => passing.into(),
        });
    }

    /// One order with this many matches, by local search. There is one, and the odd step away keeps every order in reach.
    fn order_with(&self, wanted: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.rows[0].1.len());
        let mut random = fastrand::Rng::with_seed(1);
        let distance = |order: &[usize]| {
            self.rows
                .iter()
                .zip(order)
                .filter(|((_, answers), card)| answers[**card] == self.matching)
                .count()
                .abs_diff(wanted)
        };
        let (cards, mut away) = (order.len() as u32, distance(&order));
        while away > 0 {
            let [one, other] = [(); 2].map(|()| random.u32(..cards) as usize);
            order.swap(one, other);
            match distance(&order) {
                new if new <= away || random.u32(..20 * cards * cards) == 0 => away = new,
                _ => order.swap(one, other),
            }
        }
        order
    }
}
