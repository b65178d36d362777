//! The order of 2 modulo a window of odd numbers of any size. A sieve takes out the small primes, whose orders are
//! tabled, and what is left of each number is factored on its own.

use super::block::Block;
use crate::arith::divide::remainder;
use crate::arith::eratosthenes::BLOCK;
use crate::arith::factor::remove;
use crate::arith::lanes::Lanes;
use crate::arith::order::{Unfinished, order};
use crate::arith::{primes, word};
use crate::sweep::Budget;
use num_bigint::BigUint;
use num_integer::Integer;
use std::sync::OnceLock;
use std::time::Duration;

/// The odd primes with their orders, as far as is worth sieving `count` numbers, and at most to 2²⁰.
fn sieving_primes(count: usize) -> impl Iterator<Item = (u64, u64)> {
    static BLOCKS: [OnceLock<Block>; 8] = [const { OnceLock::new() }; 8];
    let primes = BLOCKS.iter().enumerate().flat_map(|(number, block)| {
        let block = block.get_or_init(|| Block::new(2, number, Lanes::widest()));
        let prime = move |place: u16| 2 * (number * BLOCK + usize::from(place)) as u64 + 1;
        block.places.iter().zip(&block.orders).map(move |(&place, &order)| (prime(place), order.into()))
    });
    primes.take(count * 8)
}

/// The places in a window that hold multiples of a prime, given the remainder of its first number.
fn multiples(prime: u64, remainder: u64, count: usize) -> impl Iterator<Item = usize> {
    let gap = if remainder == 0 { 0 } else { prime - remainder };
    (((gap + gap % 2 * prime) / 2) as usize..count).step_by(prime as usize)
}

/// The orders modulo `count` odd numbers from `first`, all under 2⁶⁴, and whether each number is prime.
pub fn words(first: u64, count: usize) -> (Vec<u64>, Vec<bool>) {
    let modulus = |place: usize| first + 2 * place as u64;
    let mut rests: Vec<u64> = (0..count).map(modulus).collect();
    let mut orders = vec![1; count];
    let mut sieved_to = 1;
    for (prime, order) in sieving_primes(count).take_while(|&(prime, _)| prime * prime <= modulus(count - 1)) {
        for place in multiples(prime, first % prime, count) {
            let mut power = 1;
            while rests[place].is_multiple_of(prime) {
                rests[place] /= prime;
                power *= prime;
            }
            orders[place] = word::lcm(orders[place], word::lift(2, order, prime, power));
        }
        sieved_to = prime;
    }
    let mut is_prime = vec![false; count];
    for (place, &rest) in rests.iter().enumerate() {
        let rest_is_prime = rest > 1 && (rest / sieved_to < sieved_to || machine_prime::is_prime(rest));
        let order = if rest_is_prime { word::order_mod_prime(2, rest) } else { word::order_of_two(rest) };
        orders[place] = word::lcm(orders[place], order);
        is_prime[place] =
            if rest == 1 { machine_prime::is_prime(modulus(place)) } else { rest_is_prime && rest == modulus(place) };
    }
    (orders, is_prime)
}

/// The same for numbers past 2⁶⁴. Each has its own time allowance, and may be left unfinished.
pub fn bigs(first: &BigUint, count: usize, allowed: Duration) -> (Vec<Result<BigUint, Unfinished>>, Vec<bool>) {
    let mut small: Vec<Vec<(u64, u64)>> = vec![Vec::new(); count];
    // Sieving saves nothing on a lone number.
    for (prime, order) in sieving_primes(if count > 1 { count * 16 } else { 0 }) {
        multiples(prime, remainder(first, prime), count).for_each(|place| small[place].push((prime, order)));
    }
    let solve = |(place, small): (usize, Vec<(u64, u64)>)| {
        let budget = Budget::starting_now(allowed);
        let modulus = first + 2 * place;
        // Repeated primes are rare, and go back to the general search.
        let mut rest = modulus.clone();
        let mut known = BigUint::from(1u8);
        let mut taken = Vec::new();
        for (prime, order) in small {
            let mut without = rest.clone();
            if remove(&mut without, &prime.into()) == 1 {
                rest = without;
                known = known.lcm(&order.into());
                taken.push((prime.into(), 1));
            }
        }
        let found = order(&2u8.into(), &rest, budget, &|_| ()).map(|order| order.value().lcm(&known));
        let is_prime = found.is_ok() && taken.is_empty() && primes::is_prime(&modulus, Budget::UNLIMITED) == Ok(true);
        let complete = |mut unfinished: Unfinished| {
            unfinished.factors.extend(taken);
            Unfinished { divisor: unfinished.divisor.lcm(&known), ..unfinished }
        };
        (found.map_err(complete), is_prime)
    };
    small.into_iter().enumerate().map(solve).unzip()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;

    fn alone(modulus: BigUint) -> (BigUint, bool) {
        let order = order(&big("2"), &modulus, Budget::UNLIMITED, &|_| ()).unwrap().value();
        (order, primes::is_prime(&modulus, Budget::UNLIMITED).unwrap())
    }

    #[test]
    fn windows_of_words_match_one_number_at_a_time() {
        for first in [1, 1093 * 1093 - 100, (1 << 32) - 301, 2007193456621 - 20, 15073u64.pow(3) - 20, u64::MAX - 598] {
            for count in [1, 300] {
                let (orders, is_prime) = words(first, count);
                for place in 0..count {
                    assert_eq!((orders[place].into(), is_prime[place]), alone(BigUint::from(first) + 2 * place));
                }
            }
        }
    }

    #[test]
    fn windows_of_bigints_match_one_number_at_a_time() {
        for first in [big("2^64+1"), big("2^128-5")] {
            let (orders, is_prime) = bigs(&first, 7, Budget::DEFAULT);
            for (place, order) in orders.into_iter().enumerate() {
                assert_eq!((order.unwrap(), is_prime[place]), alone(&first + 2 * place));
            }
        }
    }
}
