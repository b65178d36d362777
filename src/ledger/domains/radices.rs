//! The sweep of the pile trick with a different number of piles in each round.

use crate::cards::packet::Handling;
use crate::cards::pickups::Pickups;
use crate::ledger::model::Model;
use crate::ledger::plan::Plan;
use crate::ledger::ranges::Ranges;
use crate::ledger::witness::ensure;
use crate::words::{commas, join};
use std::collections::{BTreeMap, BTreeSet};

/// Every packet up to this size is tried.
const ALWAYS_UP_TO: usize = 64;
/// Larger ones are tried up to this size, if they were asked for.
const ASKED_UP_TO: usize = 128;
/// The packet of `--piles` and `--rounds` is dealt in every way up to this size, and past it only in its own piles.
const OWN_UP_TO: usize = 512;

/// The ways to write a number as a product of factors from 2 up, in order.
pub fn ordered_factorisations(number: usize) -> Vec<Vec<usize>> {
    if number == 1 {
        return vec![vec![]];
    }
    let starting_with =
        |first: usize| ordered_factorisations(number / first).into_iter().map(move |rest| [vec![first], rest].concat());
    (2..=number).filter(|&first| number.is_multiple_of(first)).flat_map(starting_with).collect()
}

/// The digits of a number, units first, when each place has its own radix.
pub fn mixed_digits(number: usize, radices: &[usize]) -> Vec<usize> {
    let next_digit = |rest: &mut usize, radix: &usize| Some(std::mem::replace(rest, *rest / radix) % radix);
    radices.iter().scan(number, next_digit).collect()
}

/// That the slots which spell a number leave that many cards above, for every way to deal each packet evenly.
pub fn mixed_radices(ranges: &Ranges, model: Model) -> Plan {
    let asked = ranges.decks.up_to(ASKED_UP_TO as u64);
    let own = ranges.cards();
    let sizes = (2..=ALWAYS_UP_TO).chain(asked.small().map(|cards| cards as usize)).chain([own]);
    let packets = Vec::from_iter(sizes.collect::<BTreeSet<usize>>());
    let mut scope =
        format!("placements × starts, for every choice of piles that fits a packet of up to {ALWAYS_UP_TO} cards");
    if packets.len() >= ALWAYS_UP_TO {
        scope += &format!(", or a size asked for up to {}", commas(packets[packets.len() - 1]));
    }
    let own_piles = vec![ranges.piles; ranges.rounds];
    let shortfall =
        (own > OWN_UP_TO).then(|| format!("{} cards are dealt only in {} piles", commas(own), ranges.piles));
    let plan = Plan::items(&scope, packets.len() as u64, 1 << 18, move |item, scan| {
        let cards = packets[item as usize];
        let ways = if cards > OWN_UP_TO { vec![own_piles.clone()] } else { ordered_factorisations(cards) };
        let divisors = BTreeSet::from_iter(ways.concat()).into_iter();
        let tables: BTreeMap<usize, Pickups> =
            divisors.map(|piles| (piles, model.pickups(cards, piles, Handling::TurnPiles))).collect();
        ways.iter().try_for_each(|radices| {
            let rounds: Vec<&Pickups> = radices.iter().map(|piles| &tables[piles]).collect();
            (0..cards).try_for_each(|target| {
                let slots = mixed_digits(target, radices);
                (0..cards).try_for_each(|start| {
                    let end = rounds.iter().zip(&slots).fold(start, |place, (round, &slot)| round.after(place, slot));
                    scan.case(ensure!(end == target,
                        cards, piles = join(radices, ","), target = target + 1, start = start + 1;
                        "With {cards} cards in {piles} piles, the slots for {target} send {start} to {}.", end + 1))
                })
            })
        })
    });
    Plan { shortfall, ..plan }
}
