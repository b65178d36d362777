//! Powers, primality and orders for many machine words at once. Each answer is that of the one-word function.
//!
//! The values may come in any order. Once enough of them have fallen in one block of odd numbers to have paid for
//! sieving it, a thread sieves that block and keeps it for a while. So a range costs what the sieve costs, and
//! scattered values cost at most a few times what they would one by one.

use super::eratosthenes::{BLOCK, packed, prime_flags};
use super::kernels::{self, FLOAT_LIMIT, GROUP};
use super::lanes::Lanes;
use super::sieve::dense::{DENSE_FRACTION, Dense};
use super::word;
use std::array::from_fn;
use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Sieving a block, for primes or for orders, costs about as much as this many of its numbers one by one.
const PATIENCE: usize = 2048;
/// Past this, sieving a block takes longer than testing its numbers.
const SIEVED_PRIMES: u64 = 1 << 44;
/// What a thread keeps: 2 MB of primality, and 8 MB of orders for each of a few bases.
const PRIME_BLOCKS: usize = 256;
const ORDER_BLOCKS: usize = 32;
const BASES: usize = 4;

thread_local! {
    static PRIMES: RefCell<RecentBlocks<u64>> = RefCell::new(RecentBlocks::new(PRIME_BLOCKS));
    static ORDERS: RefCell<Vec<BaseOrders>> = const { RefCell::new(Vec::new()) };
}

/// `base^exponent mod modulus` at each place. Every modulus must be at least 1.
pub fn power_mods(bases: &[u64], exponents: &[u64], moduli: &[u64], out: &mut [u64]) {
    power_mods_on(Lanes::widest(), [bases, exponents, moduli], out);
}

fn power_mods_on(lanes: Lanes, columns: [&[u64]; 3], out: &mut [u64]) {
    for (start, out) in (0..).step_by(GROUP).zip(out.chunks_mut(GROUP)) {
        let [mut bases, exponents, moduli] = columns.map(|column| {
            let mut group = [1; GROUP];
            group[..out.len()].copy_from_slice(&column[start..start + out.len()]);
            group
        });
        if lanes != Lanes::PORTABLE && out.len() > 2 && moduli.iter().all(|&modulus| modulus < FLOAT_LIMIT) {
            if bases.iter().any(|&base| base >= FLOAT_LIMIT) {
                bases = from_fn(|i| bases[i] % moduli[i]);
            }
            out.copy_from_slice(&kernels::powers(lanes, &bases, &exponents, &moduli)[..out.len()]);
            continue;
        }
        for (start, out) in (0..).step_by(4).zip(out.chunks_mut(4)) {
            let four = |column: &[u64; GROUP]| -> [u64; 4] { from_fn(|i| column[start + i]) };
            out.copy_from_slice(&word::power_mods(four(&bases), four(&exponents), four(&moduli))[..out.len()]);
        }
    }
}

/// Whether each value is prime.
pub fn are_prime(values: &[u64], out: &mut [bool]) {
    PRIMES.with_borrow_mut(|recent| {
        for (values, out) in values.chunks(256).zip(out.chunks_mut(256)) {
            let differences = values.iter().fold(0, |all, n| all | (n ^ values[0]));
            if block_and_place(differences).0 == 0 {
                are_prime_in_block(recent, values, out);
            } else {
                values.chunks(1).zip(out.chunks_mut(1)).for_each(|(one, out)| are_prime_in_block(recent, one, out));
            }
        }
    });
}

#[inline]
fn are_prime_in_block(recent: &mut RecentBlocks<u64>, values: &[u64], out: &mut [bool]) {
    let (number, _) = block_and_place(values[0]);
    let sieve = || (values[0] < SIEVED_PRIMES).then(|| packed(&prime_flags(number)));
    let Some(bits) = recent.get(number, values.len(), sieve).and_then(<[u64]>::as_array::<{ BLOCK / 64 }>) else {
        return values.iter().zip(out).for_each(|(&n, is_prime)| *is_prime = machine_prime::is_prime(n));
    };
    for (&n, is_prime) in values.iter().zip(out) {
        let (_, place) = block_and_place(n);
        *is_prime = (bits[place / 64] >> (place % 64) & n & 1 == 1) | (n == 2);
    }
}

/// Whether one value is prime, with the help of the blocks that this thread has sieved.
pub fn is_prime(n: u64) -> bool {
    let mut out = [false];
    are_prime(&[n], &mut out);
    out[0]
}

/// The order of `base` modulo each modulus, or 0 where it has none.
pub fn orders(base: u64, moduli: &[u64], out: &mut [u64]) {
    ORDERS.with_borrow_mut(|known| {
        let mut orders = match known.iter().position(|orders| orders.base == base) {
            Some(place) => known.remove(place),
            None => BaseOrders { base, asked: 0, dense: None, recent: RecentBlocks::new(ORDER_BLOCKS) },
        };
        for (&modulus, order) in moduli.iter().zip(out) {
            *order = orders.sieved(modulus).or_else(|| word::order(base, modulus)).unwrap_or(0);
        }
        known.insert(0, orders);
        known.truncate(BASES);
    });
}

/// Where an odd number, or the one after an even number, lies.
fn block_and_place(n: u64) -> (usize, usize) {
    ((n / 2 / BLOCK as u64) as usize, (n / 2 % BLOCK as u64) as usize)
}

struct RecentBlocks<T>(Vec<Wanted<T>>);

#[derive(Clone, Default)]
struct Wanted<T> {
    number: usize,
    times: usize,
    table: Option<Vec<T>>,
}

impl<T: Clone + Default> RecentBlocks<T> {
    /// `room` must be a power of two.
    fn new(room: usize) -> Self {
        Self(vec![Wanted::default(); room])
    }

    /// A block's table, which is wanted so many more times, if that is often enough and `sieve` agrees to make it.
    #[inline]
    fn get(&mut self, number: usize, times: usize, sieve: impl FnOnce() -> Option<Vec<T>>) -> Option<&[T]> {
        let mask = self.0.len() - 1;
        let wanted = &mut self.0[number & mask];
        if wanted.number != number {
            *wanted = Wanted { number, times: 0, table: None };
        }
        if wanted.table.is_none() {
            wanted.times = wanted.times.saturating_add(times);
            if wanted.times >= PATIENCE {
                wanted.table = sieve();
            }
        }
        wanted.table.as_deref()
    }
}

struct BaseOrders {
    base: u64,
    asked: u64,
    dense: Option<Arc<Dense>>,
    recent: RecentBlocks<u32>,
}

impl BaseOrders {
    /// The order, or 0 if there is none, when the sieve has it.
    #[inline]
    fn sieved(&mut self, modulus: u64) -> Option<u64> {
        let Self { base, asked, dense, recent } = self;
        if modulus == 0 || *base < 2 {
            return None;
        }
        if (*base | modulus).is_multiple_of(2) {
            return Some(0);
        }
        let twos = modulus.trailing_zeros();
        let odd = u32::try_from(modulus >> twos).ok()?;
        let (number, place) = block_and_place(odd.into());
        *asked += 1;
        let sieve = || {
            if !dense.as_ref().is_some_and(|dense| dense.reaches(number)) {
                *dense = Some((*asked >= u64::from(odd) / DENSE_FRACTION).then(|| shared_tables(*base, number))?);
            }
            dense.as_ref().map(|dense| dense.coprime_orders(number))
        };
        let order = u64::from(recent.get(number, 1, sieve)?[place]);
        if twos == 0 || order == 0 {
            return Some(order);
        }
        Some(word::lcm(order, word::order_mod_power_of_two(*base, twos)))
    }
}

/// Tables that reach some way past a block. They are large, so the threads that want them share them.
fn shared_tables(base: u64, number: usize) -> Arc<Dense> {
    static IN_USE: Mutex<Vec<Weak<Dense>>> = Mutex::new(Vec::new());
    let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    in_use.retain(|dense| dense.strong_count() > 0);
    let found = in_use.iter().filter_map(Weak::upgrade).find(|dense| dense.base == base && dense.reaches(number));
    found.unwrap_or_else(|| {
        let last = (4 * number).max(47).min(block_and_place(u32::MAX.into()).0);
        let dense = Arc::new(Dense::new(base, last, Lanes::widest()));
        in_use.push(Arc::downgrade(&dense));
        dense
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use num_bigint::BigUint;
    use proptest::prelude::*;

    #[test]
    fn primality_is_the_same_before_and_after_a_block_is_sieved() {
        for first in [0, 131_072 - 3000, (1 << 32) - 3000, 10u64.pow(12), SIEVED_PRIMES - 3000, u64::MAX - 5999] {
            let values: Vec<u64> = (first..=first + 5999).chain((first..=first + 5999).rev()).collect();
            let mut found = vec![false; values.len()];
            are_prime(&values, &mut found);
            for (&n, found) in values.iter().zip(found) {
                assert_eq!([found, is_prime(n)], [machine_prime::is_prime(n); 2], "{n}");
            }
        }
    }

    #[test]
    #[ignore = "is slow unoptimised"]
    fn orders_are_the_same_before_and_after_a_block_is_sieved() {
        for base in [0, 1, 2, 3, 10, 49, 53 * 1009 * 131_101, u64::MAX] {
            for first in [0, 53 * 131_101 - 4500, (1 << 33) - 100] {
                let moduli: Vec<u64> = (first..first + 9000).chain(first..first + 9000).collect();
                let mut found = vec![0; moduli.len()];
                orders(base, &moduli, &mut found);
                for (&modulus, found) in moduli.iter().zip(found).step_by(3) {
                    assert_eq!(found, word::order(base, modulus).unwrap_or(0), "{base} mod {modulus}");
                }
            }
            assert_eq!(ORDERS.with_borrow(|known| known[0].dense.is_some()), base > 1);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn every_path_gives_the_powers_of_bigints(
            rows in prop::collection::vec((any::<[u64; 3]>(), 0..64u32, 0..64u32, any::<bool>()), 0..70),
            top in prop::sample::select(&[1, 5, 1 << 32, FLOAT_LIMIT - 1, FLOAT_LIMIT + 9, u64::MAX]),
        ) {
            let bases: Vec<u64> = rows.iter().map(|(random, shift, ..)| random[0] >> shift).collect();
            let exponents: Vec<u64> = rows.iter().map(|(random, _, shift, _)| random[1] >> shift >> 1).collect();
            let modulus = |random: u64, is_near_top: bool| top - random % if is_near_top { top.min(9) } else { top };
            let moduli: Vec<u64> = rows.iter().map(|&(random, .., is_near)| modulus(random[2], is_near)).collect();
            for lanes in Lanes::available() {
                let mut found = vec![0; rows.len()];
                power_mods_on(lanes, [&bases, &exponents, &moduli], &mut found);
                for (i, found) in found.into_iter().enumerate() {
                    let expected = BigUint::from(bases[i]).modpow(&exponents[i].into(), &moduli[i].into());
                    prop_assert_eq!(BigUint::from(found), expected);
                    prop_assert_eq!(word::power_mod(bases[i], exponents[i], moduli[i]), found);
                }
            }
        }
    }
}
