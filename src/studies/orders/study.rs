//! The out-faros that restore each deck of a set, summed and binned as the sweep goes.

use crate::arith::Decimal;
use crate::arith::order::Unfinished;
use crate::arith::sieve::{Orders, Segment, Sieve};
use crate::error::Result;
use crate::survey::shard::Parameters;
use crate::survey::{Survey, totals::Totals};
use crate::sweep::Set;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::{iter, ops::Range, time::Duration};

// Checkpoints and shards hold bands and rows by number, so these three are part of their format.
pub const COLUMNS: u32 = 120;
const ROW_BITS: u64 = 7;
const FIRST_KEPT: u64 = 250;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Band {
    /// Decks with cards − 1 prime.
    pub primes: u64,
    /// Decks whose order is cards − 2.
    pub full_cycle: u64,
    /// How many orders fall in each row.
    pub rows: BTreeMap<u8, u64>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OrderTotals {
    pub order_sum: Decimal,
    pub bands: BTreeMap<usize, Band>,
    /// The orders of the first few decks.
    pub first: BTreeMap<Decimal, Decimal>,
    /// What is known of each deck that ran out of time.
    pub unresolved: BTreeMap<Decimal, Leads>,
}

/// What is known of an order that was not found in time.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Leads {
    pub factors: BTreeMap<Decimal, u32>,
    pub cofactor: Decimal,
    pub divisor: Decimal,
}

impl From<&Unfinished> for Leads {
    fn from(unfinished: &Unfinished) -> Self {
        let factors = unfinished.factors.iter().map(|(prime, &exponent)| (Decimal(prime.clone()), exponent)).collect();
        Self { factors, cofactor: Decimal(unfinished.cofactor.clone()), divisor: Decimal(unfinished.divisor.clone()) }
    }
}

impl Band {
    pub fn decks(&self) -> u64 {
        self.rows.values().sum()
    }
}

impl Totals for Band {
    fn absorb(&mut self, later: Self) {
        self.primes += later.primes;
        self.full_cycle += later.full_cycle;
        self.rows.absorb(later.rows);
    }
}

impl Totals for OrderTotals {
    fn absorb(&mut self, later: Self) {
        self.order_sum.0 += later.order_sum.0;
        self.bands.absorb(later.bands);
        self.first.extend(later.first);
        self.unresolved.extend(later.unresolved);
    }
}

/// How a set of decks is binned for the charts: across into bands of decks, and up into rows of orders.
pub struct Grid {
    pub decks: Set,
    /// The rank at which each band ends. The cuts are equal columns, and also steps of a fifth for a logarithmic axis.
    pub ends: Vec<u64>,
    /// An order's row is the order shifted right by this.
    pub shift: u64,
}

impl Grid {
    pub fn new(decks: &Set) -> Self {
        let first = decks.first();
        let last = decks.last();
        let columns = (1..=COLUMNS).map(|column| &first + (&last - &first) * column / COLUMNS);
        let fifths = iter::successors(Some(2u64), |cards| cards.checked_add(cards / 5 + 2)).map(BigUint::from);
        let mut ends: Vec<u64> =
            columns.chain(fifths).map(|cards| decks.count_to(&cards)).filter(|&end| end > 0).collect();
        ends.sort_unstable();
        ends.dedup();
        Self { decks: decks.clone(), ends, shift: last.bits().saturating_sub(ROW_BITS) }
    }

    /// The first deck of a band.
    pub fn first_in(&self, band: usize) -> BigUint {
        self.decks.nth(self.ends[..band.min(self.ends.len() - 1)].last().copied().unwrap_or(0))
    }

    /// The last deck of a band.
    pub fn last_in(&self, band: usize) -> BigUint {
        self.ends.get(band).map_or_else(|| self.decks.last(), |end| self.decks.nth(end - 1))
    }
}

pub struct OrderSurvey {
    grid: Grid,
    sieve: Sieve,
    cases: u64,
}

impl OrderSurvey {
    /// `allowed` is the time for each deck past 2⁶⁴.
    pub fn new(decks: &Set, allowed: Duration) -> Result<Self> {
        let cases = Self::within_limit(decks.len())?;
        Ok(Self { grid: Grid::new(decks), sieve: Sieve::new(decks, allowed), cases })
    }

    /// Adds up orders that fit a word, for decks from `first`.
    fn words<T: Copy + Into<u64>>(&self, first: &BigUint, orders: &[T]) -> BandShare {
        let longest = (first - 2u8).to_u64().unwrap_or(0);
        let shift = self.grid.shift.min(64) as u32;
        let mut sum = 0u128;
        let mut rows = [0; 256];
        let mut full_cycle = 0;
        for (place, order) in (0..).zip(orders.iter().map(|&order| order.into())) {
            sum += u128::from(order);
            rows[usize::from(order.unbounded_shr(shift) as u8)] += 1;
            full_cycle += u64::from(order == longest + 2 * place);
        }
        BandShare { sum: sum.into(), rows, full_cycle }
    }

    /// The same for orders of any size. The decks that ran out of time go into `totals`.
    fn bigs(&self, first: &BigUint, orders: &[Result<BigUint, Unfinished>], totals: &mut OrderTotals) -> BandShare {
        let mut counted = BandShare { sum: BigUint::ZERO, rows: [0; 256], full_cycle: 0 };
        for (cards, order) in (0usize..).map(|place| first + 2 * place).zip(orders) {
            match order {
                Ok(order) => {
                    counted.sum += order;
                    counted.rows[(order >> self.grid.shift).to_usize().unwrap_or(0)] += 1;
                    counted.full_cycle += u64::from(order + 2u8 == cards);
                }
                Err(unfinished) => drop(totals.unresolved.insert(Decimal(cards), unfinished.into())),
            }
        }
        counted
    }
}

/// The orders of some decks of one band.
struct BandShare {
    sum: BigUint,
    /// How many fall in each row. Any byte is an index, which saves a test in the inner loop.
    rows: [u64; 256],
    full_cycle: u64,
}

fn write_rows(first: &BigUint, orders: &Orders, text: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    let start = first.to_u128().unwrap_or(0);
    let mut row = |place: usize, order: u64| {
        text.extend(digits.format(start + 2 * place as u128).bytes().chain([b',']));
        text.extend(digits.format(order).bytes().chain([b'\n']));
    };
    match orders {
        Orders::Dense(orders) => orders.iter().enumerate().for_each(|(place, &order)| row(place, order.into())),
        Orders::Words(orders) => orders.iter().enumerate().for_each(|(place, &order)| row(place, order)),
        Orders::Big(orders) => {
            for (place, order) in orders.iter().enumerate() {
                let order = order.as_ref().map_or("unknown".to_owned(), BigUint::to_string);
                text.extend(format!("{},{order}\n", first + 2 * place).bytes());
            }
        }
    }
}

impl Survey for OrderSurvey {
    const NAME: &str = "faro-orders";
    const CASES: &str = "decks";
    const LIMIT: u64 = 10u64.pow(12);
    const HEADER: &str = "cards,order\n";
    type Totals = OrderTotals;

    fn parameters(&self) -> Parameters {
        [("decks".to_owned(), self.grid.decks.to_string())].into()
    }

    fn cases(&self) -> u64 {
        self.cases
    }

    fn chunk_end(&self, start: u64) -> u64 {
        self.sieve.segment_end(start)
    }

    fn boundary(&self, done: u64, parts: u64) -> u64 {
        self.sieve.boundary(done, parts)
    }

    fn tally(&self, ranks: Range<u64>, rows: Option<&mut Vec<u8>>) -> OrderTotals {
        let Segment { orders, is_prime } = self.sieve.segment(ranks.clone());
        let Grid { decks, ends, .. } = &self.grid;
        let mut totals = OrderTotals::default();
        let mut start = ranks.start;
        while start < ranks.end {
            let band = ends.partition_point(|&end| end <= start);
            let first = decks.nth(start);
            let end = ends[band].min(ranks.end);
            let places = (start - ranks.start) as usize..(end - ranks.start) as usize;
            let BandShare { sum, rows: counts, full_cycle } = match &orders {
                Orders::Dense(orders) => self.words(&first, &orders[places.clone()]),
                Orders::Words(orders) => self.words(&first, &orders[places.clone()]),
                Orders::Big(orders) => self.bigs(&first, &orders[places.clone()], &mut totals),
            };
            let primes = is_prime[places].iter().map(|&is_prime| u32::from(is_prime)).sum::<u32>().into();
            let rows = (0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0).collect();
            totals.bands.insert(band, Band { primes, full_cycle, rows });
            totals.order_sum.0 += sum;
            start = end;
        }
        for (place, rank) in (ranks.start..ranks.end.min(FIRST_KEPT)).enumerate() {
            let order = match &orders {
                Orders::Dense(orders) => Some(orders[place].into()),
                Orders::Words(orders) => Some(orders[place].into()),
                Orders::Big(orders) => orders[place].as_ref().ok().cloned(),
            };
            totals.first.extend(order.map(|order| (Decimal(decks.nth(rank)), Decimal(order))));
        }
        if let Some(text) = rows {
            write_rows(&decks.nth(ranks.start), &orders, text);
        }
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{faro::faro_order, packet::Faro};
    use crate::language::argument;
    use crate::studies::scrambles::study::ScrambleSurvey;
    use crate::survey::shard::Shard;
    use crate::survey::{Conduct, run};
    use crate::sweep::Budget;
    use proptest::prelude::*;

    fn survey(decks: &str) -> OrderSurvey {
        OrderSurvey::new(&argument::decks(decks).unwrap(), Budget::DEFAULT).unwrap()
    }

    fn in_parts<S: Survey>(survey: &S, count: u64) -> S::Totals {
        let mut totals = S::Totals::default();
        for index in (1..=count).rev() {
            totals.absorb(
                run(survey, Conduct { shard: Some(Shard { index, count }), ..Conduct::default() }).unwrap().totals,
            );
        }
        totals
    }

    #[test]
    fn totals_match_one_deck_at_a_time_across_every_change_of_method() {
        for decks in ["2", "2..300,131000..140000", "2^32-300..2^32+300", "52,2^64-60..2^64+60", "2^128-4..2^128+4"] {
            let survey = survey(decks);
            let cards = (0..survey.cases).map(|rank| survey.grid.decks.nth(rank));
            let orders: Vec<_> = cards.map(|cards| (faro_order(&cards, Faro::Out).unwrap(), cards)).collect();
            let totals = in_parts(&survey, 1);
            assert_eq!(totals.order_sum.0, orders.iter().map(|(order, _)| order).sum(), "{decks}");
            let full_cycle = orders.iter().filter(|(order, cards)| &(order + 2u8) == cards).count() as u64;
            assert_eq!(totals.bands.values().map(|band| band.full_cycle).sum::<u64>(), full_cycle, "{decks}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(10))]
        #[test]
        fn any_split_merges_to_the_whole(
            low in 1..200_000u64,
            width in prop_oneof![1..20u64, 1..200_000u64],
            base in 2..12u64,
            count in 2..12u64,
        ) {
            let orders = survey(&format!("{low}..{},2^64-4..2^64+4", low + width));
            prop_assert_eq!(in_parts(&orders, count), in_parts(&orders, 1));
            let scrambles = ScrambleSurvey::new(&Set::range(2, base, 1), &Set::range(1, 2 + width % 3, 1)).unwrap();
            prop_assert_eq!(in_parts(&scrambles, count), in_parts(&scrambles, 1));
        }
    }
}
