//! Formulas for the faro shuffle, for decks of any size. Positions count from 1.

use super::packet::Faro;
use crate::arith::factor::{Factoring, remove};
use crate::arith::least::least_modulus;
use crate::arith::{self, Activity, order::Order, order::Unfinished, power};
use crate::error::{Error, Result, refuse};
use crate::sweep::{Budget, OutOfTime};
use crate::words::{about, brief, commas};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

const MAX_ORDER_LISTED: u32 = 100_000;
const MAX_DECKS_LISTED: u32 = 1_000_000;

/// Where one shuffle sends a position. The half that leads the weave takes the odd positions.
pub fn step<T: Integer + Clone>(cards: T, position: T, faro: Faro) -> T {
    let half = cards.clone() / (T::one() + T::one());
    let top_half = if faro == Faro::Out { cards - half } else { half };
    let (depth, leads) =
        if position <= top_half { (position, faro == Faro::Out) } else { (position - top_half, faro == Faro::In) };
    depth.clone() + if leads { depth - T::one() } else { depth }
}

/// A faro doubles something modulo this number: the cards above for an out-faro, the position for an in-faro.
pub fn modulus(cards: &BigUint, faro: Faro) -> BigUint {
    match faro {
        _ if cards.is_odd() => cards.clone(),
        Faro::Out => cards - 1u8,
        Faro::In => cards + 1u8,
    }
}

/// Where any number of like shuffles send a position.
pub fn track(
    cards: &BigUint,
    position: &BigUint,
    faro: Faro,
    shuffles: &BigUint,
    budget: Budget,
) -> Result<BigUint, OutOfTime> {
    let modulus = modulus(cards, faro);
    if position == cards && cards.is_even() == (faro == Faro::Out) {
        return Ok(position.clone());
    }
    let doubling = power(&2u8.into(), shuffles, &modulus, budget)?;
    Ok(if faro == Faro::Out { (position - 1u8) * doubling % modulus + 1u8 } else { position * doubling % modulus })
}

/// The shuffles that first restore a deck.
pub fn order(cards: &BigUint, faro: Faro, budget: Budget, note: &dyn Fn(Activity)) -> Result<Order, Unfinished> {
    arith::order::order(&2u8.into(), &modulus(cards, faro), budget, note)
}

/// How many like faros first restore a deck of any size. It gives up after 30 seconds of factoring.
///
/// ```
/// use sleightless::{BigUint, Faro, faro_order};
/// assert_eq!(faro_order(&BigUint::from(52u8), Faro::Out)?, BigUint::from(8u8));
/// # Ok::<(), sleightless::Error>(())
/// ```
pub fn faro_order(cards: &BigUint, faro: Faro) -> Result<BigUint> {
    if cards.bits() == 0 {
        refuse!("a deck has at least one card");
    }
    let order = order(cards, faro, Budget::starting_now(Budget::DEFAULT), &|_| ());
    order
        .map(|order| order.value())
        .map_err(|_| Error::Budget(format!("gave up on the order of {} cards", brief(cards))))
}

/// A shortest run of shuffles between two positions.
///
/// With p and q cards above, r shuffles give 2ʳp + s − Nt = q for some r-bit numbers s and t. The bits of t say when
/// the card was in the lower half. So the least r that has such an s is the answer. In an odd deck the bits of s are
/// the in-faros; in an even deck the lower half swaps the two shuffles' roles, so they are the bits of s XOR t.
pub fn route(cards: &BigUint, from: &BigUint, to: &BigUint) -> Vec<Faro> {
    let above = from - 1u8;
    let target = to - 1u8;
    let mut doubled = above.clone();
    let mut length = 0;
    loop {
        let s = (cards + &target - &doubled) % cards;
        if s.bits() <= length {
            let t = ((&above << length) + &s - &target) / cards;
            let ins = if cards.is_even() { s ^ t } else { s };
            return (0..length).rev().map(|bit| if ins.bit(bit) { Faro::In } else { Faro::Out }).collect();
        }
        (doubled, length) = ((doubled << 1u8) % cards, length + 1);
    }
}

/// Every even deck that exactly `shuffles` out-faros first restore, ascending: one more than each divisor of 2ᵏ − 1
/// that divides no smaller number of that form.
pub fn decks_of_order(shuffles: u32, budget: Budget, note: &dyn Fn(Activity)) -> Result<Vec<BigUint>> {
    if shuffles > MAX_ORDER_LISTED {
        refuse!(
            "the decks of order {} cannot all be listed; give at most {}, or ask for the --smallest",
            commas(shuffles),
            commas(MAX_ORDER_LISTED)
        );
    }
    let mersenne = |k: u32| (BigUint::one() << k) - 1u8;
    let gave_up = |k: u32| {
        move |_: OutOfTime| {
            Error::Budget(format!("gave up factoring 2^{k} − 1, which the whole list needs; --smallest may not"))
        }
    };
    // Each prime power of 2ᵏ − 1 with the order of 2 modulo it, which is the first exponent whose number it divides.
    let mut powers: Vec<(BigUint, Vec<u32>)> = Vec::new();
    for k in (2..=shuffles).filter(|k| shuffles.is_multiple_of(*k)) {
        let mut rest = mersenne(k);
        for (prime, orders) in &mut powers {
            let exponent = remove(&mut rest, prime) as usize;
            orders.resize(exponent.max(orders.len()), k);
        }
        let fresh = Factoring::new(&rest).finish(budget, note).map_err(gave_up(k))?;
        powers.extend(fresh.into_iter().map(|(prime, exponent)| (prime, vec![k; exponent as usize])));
        let divisors: BigUint = powers.iter().map(|(_, orders)| BigUint::from(orders.len() + 1)).product();
        if divisors > MAX_DECKS_LISTED.into() {
            refuse!(
                "2^{shuffles} − 1 has {} divisors or more to list; the limit is {}, so ask for the --smallest",
                about(&divisors),
                commas(MAX_DECKS_LISTED)
            );
        }
    }
    let mut divisors = vec![(BigUint::one(), 1u32)];
    for (prime, orders) in &powers {
        let earlier = divisors.len();
        for (exponent, order) in (1..).zip(orders) {
            let power = prime.pow(exponent);
            (0..earlier).for_each(|i| divisors.push((&divisors[i].0 * &power, divisors[i].1.lcm(order))));
        }
    }
    let mut decks: Vec<BigUint> =
        divisors.into_iter().filter(|(_, order)| *order == shuffles).map(|(n, _)| n + 1u8).collect();
    decks.sort();
    Ok(decks)
}

/// The first of those decks.
pub fn smallest_deck(shuffles: u32, budget: Budget, note: &dyn Fn(Activity)) -> Result<BigUint> {
    let gave_up = |_: OutOfTime| {
        Error::Budget(format!(
            "gave up looking for the least factors of 2^{shuffles} − 1; a larger --budget may finish"
        ))
    };
    Ok(least_modulus(shuffles, budget, note).map_err(gave_up)? + 1u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::packet::Packet;
    use crate::testing::big;

    #[test]
    fn formulas_match_real_weaves() {
        for (cards, faro) in (1..70u32).flat_map(|cards| [(cards, Faro::Out), (cards, Faro::In)]) {
            let mut packet = Packet::new(cards);
            for shuffles in 0..5u32 {
                for (card, position) in (1..).zip(packet.destinations()) {
                    assert_eq!(
                        track(&cards.into(), &card.into(), faro, &shuffles.into(), Budget::UNLIMITED),
                        Ok(position.into())
                    );
                    assert!(shuffles != 1 || step(cards, card, faro) == position);
                }
                packet = packet.faro(faro);
            }
            assert_eq!(faro_order(&cards.into(), faro).unwrap(), Packet::new(cards).faro(faro).period());
        }
    }

    #[test]
    fn routes_match_breadth_first_search() {
        for cards in 1..=64u32 {
            let moves = [Faro::Out, Faro::In].map(|faro| Packet::new(cards).faro(faro).destinations());
            for from in 1..=cards {
                let mut distances = std::collections::BTreeMap::from([(from, 0)]);
                let mut queue = std::collections::VecDeque::from([from]);
                while let Some(position) = queue.pop_front() {
                    for next in moves.iter().map(|moves| moves[position as usize - 1]) {
                        let distance = distances[&position] + 1;
                        distances.entry(next).or_insert_with(|| (queue.push_back(next), distance).1);
                    }
                }
                for to in 1..=cards {
                    let route = route(&cards.into(), &from.into(), &to.into());
                    let end = route.iter().fold(from, |position, &faro| moves[faro as usize][position as usize - 1]);
                    assert_eq!((end, route.len()), (to, distances[&to]), "{from} to {to} of {cards}");
                }
            }
        }
    }

    #[test]
    fn routes_cross_bigint_decks() {
        let cards = big("10^50");
        let from = big("10^49+7");
        let to = big("3^100");
        let route = route(&cards, &from, &to);
        assert_eq!(route.iter().fold(from, |position, &faro| step(cards.clone(), position, faro)), to);
    }

    #[test]
    #[ignore = "is slow unoptimised"]
    fn decks_of_an_order_match_a_search() {
        for shuffles in 1..=18 {
            let searched =
                (2..=1u64 << shuffles).step_by(2).filter(|cards| arith::word::order_of_two(cards - 1) == shuffles);
            assert_eq!(
                decks_of_order(shuffles as u32, Budget::UNLIMITED, &|_| ()).unwrap(),
                searched.map(BigUint::from).collect::<Vec<_>>()
            );
        }
    }

    #[test]
    fn the_smallest_deck_is_the_first_of_the_list() {
        for shuffles in (1..=71).chain([98, 121, 125, 134]) {
            let list = decks_of_order(shuffles, Budget::UNLIMITED, &|_| ()).unwrap();
            assert_eq!(smallest_deck(shuffles, Budget::UNLIMITED, &|_| ()).unwrap(), list[0], "{shuffles}");
        }
    }
}
