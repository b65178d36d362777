//! Testing a survey's totals by means that share nothing with the sieve.

use super::study::OrderTotals;
use crate::arith::Decimal;
use crate::cards::packet::{Faro, Packet};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

// Past these, the first decks would cost more to test than many surveys do.
const MOST_CARDS_WOVEN: u32 = 10_000;
const MOST_BITS_DOUBLED: u64 = 256;

/// How the first decks of a survey fared.
#[derive(Debug, Default, PartialEq)]
pub struct Retrial {
    /// Decks whose order was found again from a real weave.
    pub woven: u64,
    /// Larger decks, where a modular power shows that so many shuffles restore them, but not that no fewer do.
    pub doubled: u64,
    pub wrong: Vec<BigUint>,
}

impl Retrial {
    pub fn of(totals: &OrderTotals) -> Self {
        let mut retrial = Self::default();
        for (Decimal(cards), Decimal(order)) in &totals.first {
            let is_right = match cards.to_u32().filter(|&cards| cards <= MOST_CARDS_WOVEN) {
                Some(cards) => {
                    retrial.woven += 1;
                    Packet::new(cards).faro(Faro::Out).period() == *order
                }
                None if cards.bits() <= MOST_BITS_DOUBLED => {
                    retrial.doubled += 1;
                    order.bits() > 0 && order < cards && BigUint::from(2u8).modpow(order, &(cards - 1u8)) == 1u8.into()
                }
                None => continue,
            };
            retrial.wrong.extend((!is_right).then(|| cards.clone()));
        }
        retrial
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_order_is_caught_by_either_means() {
        let retrial = |orders: [u32; 2]| {
            let pairs = [52u32, 1 << 20].into_iter().zip(orders);
            let first = pairs.map(|(cards, order)| (Decimal(cards.into()), Decimal(order.into()))).collect();
            Retrial::of(&OrderTotals { first, ..OrderTotals::default() })
        };
        assert_eq!(retrial([8, 20]), Retrial { woven: 1, doubled: 1, wrong: Vec::new() });
        assert_eq!(retrial([16, 21]).wrong, [52u32, 1 << 20].map(BigUint::from));
    }
}
