//! The order of one base modulo every odd number in a block under 2³², with no factoring and one lcm a number.
//!
//! If m = s·q for a prime power q coprime to s, its order is the lcm of theirs. So instead of factoring each m, this
//! runs through the products s·q that land in the block and writes the two known orders at each. For a middling q it
//! steps through s, and for a large q it fixes s and steps through the primes, so every table is read in sequence.
//! Only primes up to a third of the top are kept, at 6 bytes each, and only the blocks that some product needs.
//! Numbers with no prime factor past a small floor are never written. They are rare, and are factored one by one.

use super::block::Block;
use crate::arith::eratosthenes::BLOCK;
use crate::arith::kernels::{GROUP, lcms};
use crate::arith::lanes::Lanes;
use crate::arith::word;
use std::sync::OnceLock;

/// The tables pay for themselves on a run of at least this fraction of its top.
pub const DENSE_FRACTION: u64 = 2000;
/// The least floor. A lower one writes more numbers twice, and a higher one leaves more to factor.
const FLOOR: u64 = 48;
/// The floor rises with the top so that the table of all small orders stops here, at 32 MB.
const SMALL_LIMIT: u64 = 1 << 24;

/// A modulus that shares a factor with the base has no order. Some number from 1 to the modulus stands in.
pub struct Dense {
    pub base: u64,
    last: usize,
    lanes: Lanes,
    floor: u64,
    /// The order modulo 2i + 1, as far as the top over the floor.
    small: Vec<u32>,
    /// Squares and higher powers of the primes past the floor, ascending, with their orders.
    powers: Vec<(u64, u32)>,
    blocks: Vec<OnceLock<Block>>,
}

/// The first number past a block.
fn end_of(block: usize) -> u64 {
    2 * (block as u64 + 1) * BLOCK as u64
}

fn order_alone(base: u64, modulus: u64) -> u32 {
    word::order(base, modulus).unwrap_or(1) as u32
}

impl Dense {
    /// Ready for every block up to and including `last`.
    pub fn new(base: u64, last: usize, lanes: Lanes) -> Self {
        let top = end_of(last);
        let floor = FLOOR.max(top / SMALL_LIMIT);
        let small = (1..=end_of(0) / floor + 1).step_by(2).map(|modulus| order_alone(base, modulus)).collect();
        let blocks = (0..=last / 3).map(|_| OnceLock::new()).collect();
        let mut dense = Self { base, last, lanes, floor, small, powers: Vec::new(), blocks };
        let first = dense.block(0);
        let mut powers = Vec::new();
        for (&place, &order) in first.places.iter().zip(&first.orders).skip(first.rank(floor as usize / 2)) {
            let prime = 2 * u64::from(place) + 1;
            let higher = (2..)
                .map(|exponent| prime.pow(exponent))
                .take_while(|&power| power < top && !base.is_multiple_of(prime));
            powers.extend(higher.map(|power| (power, word::lift(base, order.into(), prime, power) as u32)));
        }
        powers.sort_unstable();
        dense.powers = powers;
        for number in 0..(top / floor).div_ceil(end_of(0)) as usize {
            let (orders, _) = dense.orders(number);
            dense.small.truncate(number * BLOCK);
            dense.small.extend(orders);
        }
        dense
    }

    pub fn reaches(&self, number: usize) -> bool {
        number <= self.last
    }

    /// The order modulo each odd number of a block, or 0 where there is none. The base must not be 0.
    pub fn coprime_orders(&self, number: usize) -> Vec<u32> {
        let (mut orders, _) = self.orders(number);
        let start = end_of(number) - end_of(0);
        for prime in word::factors(self.base).into_iter().filter(|&prime| prime > 2 && prime < end_of(number)) {
            let place = (((start / prime + 1) | 1) * prime - start) / 2;
            orders.iter_mut().skip(place as usize).step_by(prime as usize).for_each(|order| *order = 0);
        }
        orders
    }

    fn block(&self, number: usize) -> &Block {
        self.blocks[number].get_or_init(|| Block::new(self.base, number, self.lanes))
    }

    /// The order modulo each odd number of a block, and whether the number is prime.
    pub fn orders(&self, number: usize) -> (Vec<u32>, Vec<bool>) {
        let start = end_of(number) - end_of(0);
        let end = end_of(number);
        let mut pairs = vec![[1u32; 2]; BLOCK];
        // Past the square root a prime cannot divide its cofactor. Each cofactor costs more cache misses than each
        // middling prime, so the benchmark's 2..1e9 is quickest with the cut at four times that. This is its index.
        let large_from = (2 * end.isqrt() as usize).min(BLOCK);
        self.write_middling(start, large_from, &mut pairs);
        self.lanes.run(
            #[inline(always)]
            || self.write_large(start, large_from, &mut pairs),
        );

        let unkept = (number >= self.blocks.len()).then(|| Block::new(self.base, number, self.lanes));
        let own = unkept.as_ref().unwrap_or_else(|| self.block(number));
        let mut is_prime = vec![false; BLOCK];
        for (&place, &order) in own.places.iter().zip(&own.orders) {
            pairs[usize::from(place)] = [1, order];
            is_prime[usize::from(place)] = true;
        }

        let mut orders = Vec::with_capacity(BLOCK);
        for pairs in pairs.as_chunks::<{ 2 * GROUP }>().0 {
            let mut group = lcms(self.lanes, pairs);
            if group.contains(&1) {
                let moduli = (start + 2 * orders.len() as u64 + 1..).step_by(2);
                for (order, modulus) in group.iter_mut().zip(moduli).filter(|(order, _)| **order == 1) {
                    *order = order_alone(self.base, modulus);
                }
            }
            orders.extend(group);
        }
        (orders, is_prime)
    }

    /// Where q² divides m the pair written for q is wrong, but the highest power of q comes later and replaces it.
    fn write_middling(&self, start: u64, large_from: usize, pairs: &mut [[u32; 2]]) {
        let first = self.block(0);
        let ranks = first.rank(self.floor as usize / 2)..first.rank(large_from);
        let primes = ranks.map(|rank| (2 * u64::from(first.places[rank]) + 1, first.orders[rank]));
        let powers = self.powers.iter().copied().take_while(|&(power, _)| power < start + end_of(0));
        primes.chain(powers).for_each(|(power, order)| {
            let cofactor = u64::from(start as u32 / power as u32 + 1) | 1;
            let mut place = ((cofactor * power - start) / 2) as usize;
            let mut small = self.small[(cofactor as usize / 2).min(self.small.len())..].iter();
            while let (Some(pair), Some(&small)) = (pairs.get_mut(place), small.next()) {
                *pair = [small, order];
                place += power as usize;
            }
        });
    }

    #[inline(always)]
    fn write_large(&self, start: u64, large_from: usize, pairs: &mut [[u32; 2]]) {
        // The index of the first odd number whose product with the cofactor is past a bound.
        let first_past = |bound: u64, cofactor: usize| (bound as u32 / cofactor as u32).div_ceil(2) as usize;
        for (half, &small) in self.small.iter().enumerate().skip(1) {
            let cofactor = 2 * half + 1;
            let low = first_past(start, cofactor).max(large_from);
            let high = first_past(start + end_of(0) - 1, cofactor);
            if high <= large_from {
                break;
            }
            for number in low / BLOCK..high.div_ceil(BLOCK) {
                let block = self.block(number);
                let first = number * BLOCK;
                let ranks = block.rank(low.saturating_sub(first))..block.rank(high - first);
                let origin = (first * cofactor + half).wrapping_sub(start as usize / 2);
                for (&place, &order) in block.places[ranks.clone()].iter().zip(&block.orders[ranks]) {
                    pairs[origin.wrapping_add(usize::from(place) * cofactor)] = [small, order];
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare_coprime_orders(base: u64, last: usize) {
        let orders = Dense::new(base, last, Lanes::widest()).coprime_orders(last);
        for (modulus, order) in (end_of(last) - end_of(0) + 1..).step_by(2).zip(orders) {
            assert_eq!(u64::from(order), word::order(base, modulus).unwrap_or(0), "{base} mod {modulus}");
        }
    }

    fn compare_orders_of_two(lanes: Lanes, blocks: &[usize]) {
        let dense = Dense::new(2, blocks[blocks.len() - 1], lanes);
        for &number in blocks {
            let (orders, is_prime) = dense.orders(number);
            for (place, modulus) in (end_of(number) - end_of(0) + 1..end_of(number)).step_by(2).enumerate() {
                let expected = (word::order_of_two(modulus), machine_prime::is_prime(modulus));
                assert_eq!((orders[place].into(), is_prime[place]), expected, "{modulus} on {lanes:?}");
            }
        }
    }

    #[test]
    #[ignore = "is slow unoptimised"]
    fn other_bases_match_one_number_at_a_time() {
        for (base, last) in [(3, 0), (10, 20), (53 * 59 * 131_101, 53), (u64::MAX, 9)] {
            compare_coprime_orders(base, last);
        }
    }

    #[test]
    fn every_path_matches_one_number_at_a_time() {
        // Block 9 holds 1093².
        Lanes::available().for_each(|lanes| compare_orders_of_two(lanes, &[0, 9]));
        compare_orders_of_two(Lanes::widest(), &[0]);
    }

    #[test]
    #[ignore = "is slow unoptimised"]
    fn so_do_later_blocks() {
        // Block 94 holds 3511², and the last ends at 2³².
        Lanes::available().for_each(|lanes| compare_orders_of_two(lanes, &[1, 94]));
        compare_coprime_orders(7, 32767);
        compare_orders_of_two(Lanes::widest(), &[0, 1, 9, 32767]);
    }
}
