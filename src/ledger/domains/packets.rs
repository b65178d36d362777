//! Sweeps of the pile trick on piles^rounds cards. Starts, slots and ends count from 0, and witnesses show them from 1.

use crate::cards::packet::{Handling, Packet};
use crate::cards::piles::slot_name;
use crate::digits::numeral::{Numeral, count_on};
use crate::digits::scrambles::next_arrangement;
use crate::ledger::model::Model;
use crate::ledger::plan::Plan;
use crate::ledger::ranges::Ranges;
use crate::ledger::witness::{CaseResult, ensure};
use crate::words::{about, commas, count, join, ordinal};
use num_bigint::BigUint;
use std::ops::ControlFlow;
use std::sync::LazyLock;

/// A claim that would move more cards than this is skipped, so that the others can still be run on a large packet.
const MAX_MOVED: u64 = 5_000_000_000;
/// The most cards moved to try every order of the piles that do not hold the card.
const MAX_MOVED_REORDERING: u64 = 300_000_000;

/// The performances that a claim speaks of. Each is tried from every start.
#[derive(Clone)]
pub struct Gatherings {
    pub handlings: &'static [Handling],
    /// The slot of each round, or None for every placement.
    pub slots: Option<Vec<usize>>,
    /// Whether the other piles take every order, and not only left to right.
    pub reorders: bool,
    /// Whether a numeral is performed as it is printed, with the units digit last.
    pub is_backwards: bool,
}

impl Gatherings {
    pub const EVERY_PLACEMENT: Self =
        Self { handlings: &[Handling::TurnPiles], slots: None, reorders: false, is_backwards: false };

    /// One slot in each of some rounds, with the other piles in any order.
    pub fn always(slot: usize, rounds: usize) -> Self {
        Self { slots: Some(vec![slot; rounds]), reorders: true, ..Self::EVERY_PLACEMENT }
    }
}

/// One performance, and where it leaves the card.
pub struct Landing<'a> {
    pub piles: usize,
    pub handling: Handling,
    /// In the order performed.
    pub slots: &'a [usize],
    /// The number that the slots spell.
    pub spelled: usize,
    pub start: usize,
    pub end: usize,
}

impl Landing<'_> {
    pub fn slot_names(&self) -> String {
        join(self.slots.iter().map(|slot| slot_name(slot + 1, self.piles)), ", ")
    }

    pub fn ensure(&self, holds: bool) -> CaseResult {
        ensure!(holds, start = self.start + 1, slots = self.slot_names(), position = self.end + 1;
            "The card that starts {} ends {} after {slots}.", ordinal(start), ordinal(position))
    }
}

/// The digits of a number in some base, units first.
pub fn encode(number: usize, base: usize, length: usize) -> Vec<usize> {
    Numeral::of(number, base as u32, length).digits.iter().rev().map(|&digit| digit as usize).collect()
}

/// One real deal and pickup, with the pile of the card that began at `start` in `slot`. The other piles are stacked
/// in the order that `others` gives, by their ranks from the left.
pub fn round(model: Model, packet: &Packet, start: usize, slot: usize, others: &[usize], handling: Handling) -> Packet {
    let dealt = (model.deal)(packet, others.len() + 1);
    let named = dealt.holding(start as u32 + 1).unwrap_or(0);
    let mut stacking: Vec<usize> = others.iter().map(|&other| other + usize::from(other >= named)).collect();
    stacking.insert(slot, named);
    (model.pick_up)(&dealt, &stacking, handling)
}

/// The cards above the one that began at `start`.
pub fn above(packet: &Packet, start: usize) -> usize {
    packet.cards().iter().take_while(|&&card| card as usize != start + 1).count()
}

fn orders(piles: usize) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..piles).collect();
    let mut orders = vec![order.clone()];
    while next_arrangement(&mut order) {
        orders.push(order.clone());
    }
    orders
}

fn within_reach(plan: Plan) -> Plan {
    if plan.steps <= MAX_MOVED.into() { Plan { is_finite: true, ..plan } } else { out_of_reach(&plan.steps) }
}

fn out_of_reach(moved: &BigUint) -> Plan {
    Plan::skipped(&format!("it would move {} cards, and this check stops at {}", about(moved), commas(MAX_MOVED)))
}

/// Every performance of some kind.
pub fn landings(
    ranges: &Ranges,
    model: Model,
    gatherings: Gatherings,
    check: impl Fn(&Landing) -> CaseResult + Sync + 'static,
) -> Plan {
    let Gatherings { handlings, slots: fixed, reorders, is_backwards } = gatherings;
    let piles = ranges.piles;
    let cards = ranges.cards();
    let rounds = fixed.as_ref().map_or(ranges.rounds, Vec::len);
    let placements = if fixed.is_some() { 1 } else { cards };
    let all_orders = (1..piles).product::<BigUint>().pow(rounds as u32);
    let can_reorder =
        &all_orders * (handlings.len() * placements * cards * cards * rounds) <= MAX_MOVED_REORDERING.into();
    let orders = if reorders && can_reorder { orders(piles - 1) } else { vec![(0..piles - 1).collect()] };
    let reorderings = orders.len().pow(rounds as u32);

    let factors = [
        (handlings.len(), "ways to turn the piles"),
        (placements, "placements of the named pile"),
        (reorderings, "orders of the other piles"),
        (cards, "starts"),
    ];
    let factors = factors.iter().filter(|(number, _)| *number > 1);
    let scope = join(factors.map(|(number, things)| format!("{} {things}", commas(number))), " × ");

    let tables = LazyLock::new(move || Vec::from_iter(handlings.iter().map(|&way| model.pickups(cards, piles, way))));
    let weight = cards * rounds * if reorderings > 1 { cards } else { 1 };
    let items = handlings.len() * placements * reorderings;
    let plan = within_reach(Plan::items(&scope, items as u64, weight as u64, move |item, scan| {
        let item = item as usize;
        let way = item / reorderings / placements;
        let handling = handlings[way];
        let mut slots = fixed.clone().unwrap_or_else(|| encode(item / reorderings % placements, piles, rounds));
        let spelled = slots.iter().rev().fold(0, |number, slot| number * piles + slot);
        if is_backwards {
            slots.reverse();
        }
        let others = (reorderings > 1).then(|| encode(item % reorderings, orders.len(), rounds));
        (0..cards).try_for_each(|start| {
            let end = match &others {
                None => slots.iter().fold(start, |place, &slot| tables[way].after(place, slot)),
                Some(others) => {
                    let play = |packet, (&slot, &order): (&usize, &usize)| {
                        round(model, &packet, start, slot, &orders[order], handling)
                    };
                    above(&slots.iter().zip(others).fold(Packet::new(cards as u32), play), start)
                }
            };
            scan.case(check(&Landing { piles, handling, slots: &slots, spelled, start, end }))
        })
    }));
    if reorders && all_orders > reorderings.into() {
        let shortfall = format!("the other piles go from left to right only: they have {} orders", about(&all_orders));
        return Plan { is_finite: false, shortfall: Some(shortfall), ..plan };
    }
    plan
}

/// Every start and placement is really dealt, and then each card of the packet is turned over in turn, as the target.
/// `holds` is given the number that the slots spell, the cards above the target, and whether it is the chosen card.
pub fn targets(ranges: &Ranges, model: Model, holds: fn(usize, usize, bool) -> bool) -> Plan {
    let Ranges { piles, rounds, .. } = *ranges;
    let cards = ranges.cards();
    let scope = format!(
        "{} dealt ({cards} starts × {cards} placements of the named pile), and all {cards} cards of each turned over",
        count(cards * cards, "packet")
    );
    let others: Vec<usize> = (0..piles - 1).collect();
    within_reach(Plan::items(&scope, (cards * cards) as u64, (cards * (rounds + 1)) as u64, move |item, scan| {
        let start = item as usize / cards;
        let spelled = item as usize % cards;
        let slots = encode(spelled, piles, rounds);
        let handling = Handling::TurnPiles;
        let play = |packet, &slot: &usize| round(model, &packet, start, slot, &others, handling);
        let packet = slots.iter().fold(Packet::new(cards as u32), play);
        let landing = Landing { piles, handling, slots: &slots, spelled, start, end: above(&packet, start) };
        packet.cards().iter().enumerate().try_for_each(|(target, &card)| {
            scan.case(landing.ensure(holds(spelled, target, card as usize == start + 1)))
        })
    }))
}

/// Every sequence of rules from every start. A rule gives a slot for each pile that may be named. Each start must end
/// where the slots that it met spell; and once all have been followed, they must end together exactly if every rule is
/// constant.
pub fn rule_sequences(ranges: &Ranges, model: Model) -> Plan {
    let Ranges { piles, rounds, .. } = *ranges;
    let cards = ranges.cards();
    let sequences = BigUint::from(cards).pow(piles as u32);
    if &sequences * cards > MAX_MOVED.into() {
        return out_of_reach(&(sequences * cards));
    }
    let scope = format!("{} sequences of rules × {cards} starts", commas(&sequences));
    let rules = piles.pow(piles as u32);
    let is_constant = |rule: &[u32]| rule.iter().all(|&slot| slot == rule[0]);
    let table = LazyLock::new(move || model.pickups(cards, piles, Handling::TurnPiles));
    // An item is a choice of rules for all the rounds but the last.
    within_reach(Plan::items(&scope, rules.pow(rounds as u32 - 1) as u64, (rules * cards) as u64, move |item, scan| {
        let table = &*table;
        let mut slots = Numeral::of(item * rules as u64, piles as u32, piles * rounds).digits;
        let (earlier, last) = slots.split_at_mut(piles * (rounds - 1));
        let follow = |start: usize| {
            let play = |(place, spelled), (round, rule): (u32, &[u32])| {
                let slot = rule[table.pile(place)] as usize;
                (table.after(place, slot), spelled + slot * piles.pow(round))
            };
            (0..).zip(earlier.chunks(piles)).fold((start, 0), play)
        };
        let before_last: Vec<(usize, usize)> = (0..cards).map(follow).collect();
        let last_worth = cards / piles;
        for _ in 0..rules {
            let are_constant = is_constant(last) && earlier.chunks(piles).all(is_constant);
            let mut first_end = None;
            let mut end_together = true;
            for (start, &(place, spelled)) in before_last.iter().enumerate() {
                let slot = last[table.pile(place)] as usize;
                let end = table.after(place, slot);
                end_together &= end == *first_end.get_or_insert(end);
                let holds = end == spelled + slot * last_worth && (start + 1 < cards || end_together == are_constant);
                scan.case(ensure!(holds, rules = join(earlier.iter().chain(&*last).map(|slot| slot + 1), " "),
                    start = start + 1, position = end + 1;
                    "Under the rules {rules}, the card that starts {} ends {}.", ordinal(start), ordinal(position)))?;
            }
            count_on(last, piles as u32);
        }
        ControlFlow::Continue(())
    }))
}
