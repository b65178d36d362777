//! Works out an expression from hands whose order is not decided, or from only their total.

use super::coverage::mark;
use super::outcome::{Hold, Stop};
use super::program::{Aggregate, Hand, Instruction, Total};
use super::slot::{Identity, Slot, kinds};
use super::state::{Address, State};
use super::step::Stepper;
use super::totals::Contributions;
use crate::language::packets::Side;
use crate::language::value::Value;
use crate::tricks::natural::Natural;
use std::collections::BTreeMap;

/// Each total that some slots of a pool can make.
pub struct Totals {
    pool: u16,
    holes: Vec<Address>,
    contributions: Contributions,
    /// What each kind of card in the pool adds.
    amounts: Vec<i64>,
    /// Each total, and the hands that have it.
    pub hands: Vec<(i64, Natural)>,
    all_hands: Natural,
}

impl Stepper<'_> {
    pub(super) fn aggregate(&mut self, state: &mut State, aggregate: &Aggregate) -> Result<Value, Hold> {
        match self.value(state, aggregate.exact) {
            Err(Hold::Question(_)) => {}
            settled => return settled,
        }
        let mut unordered = || {
            for hand in &aggregate.hands {
                state.variables[hand.variable] = Some(self.hand(state, hand)?);
            }
            self.value(state, aggregate.unordered)
        };
        match unordered() {
            Err(Hold::Ends(Stop::Diagnostic(_))) => self.value(state, aggregate.exact),
            other => other,
        }
    }

    /// A hand's packet, and how many cards lie above each of its own.
    fn places(&mut self, state: &mut State, hand: &Hand) -> Result<(usize, Vec<usize>), Hold> {
        let (packet, places) = (self.packet(state, hand.packet)?, self.list(state, hand.places)?);
        let above = places.entries().unwrap_or_default().iter().filter_map(|place| Some(place.word()? as usize - 1));
        Ok((packet, above.collect()))
    }

    fn hand(&mut self, state: &mut State, hand: &Hand) -> Result<Value, Hold> {
        let (packet, places) = self.places(state, hand)?;
        loop {
            let cards = state.gathered(packet, &places, hand.side).map_err(Hold::Question)?;
            match list(&cards, hand.side) {
                Some(list) => return Ok(list),
                None if cards.iter().any(|card| card.identity() == Identity::Passed) => {
                    return Err(Hold::Ends(Stop::ReadsPassed));
                }
                None => self.name_all(state),
            }
        }
    }

    /// None unless the instruction here wants only a total, of known cards and some slots of one pool, and nothing later
    /// looks into that pool.
    pub(super) fn totals(&mut self, state: &mut State, place: usize) -> Option<Totals> {
        let Instruction::Aggregate(aggregate) = &self.plan.program.instructions[place] else { return None };
        let (total, hand) = (aggregate.total.as_ref()?, &aggregate.hands[0]);
        let (packet, places) = self.places(state, hand).ok()?;
        let held = state.whole_riffles(packet, &places, hand.side).ok()?;
        let pool = held.iter().find_map(|(_, slot)| slot.pool())?;
        let (holes, known): (Vec<_>, Vec<_>) = held.into_iter().partition(|(_, slot)| slot.pool() == Some(pool));
        let is_turned = holes[0].1.is_turned();
        if state.may_read_pool(pool, &self.plan.needs[place + 1])
            || (hand.side == Side::Faces && holes.iter().any(|(_, slot)| slot.is_turned() != is_turned))
        {
            return None;
        }
        let sizes = Vec::from_iter(kinds(state.pool(pool)).map(|kind| (kind[0].turned_if(is_turned), kind.len())));
        let combination = total.combination;
        let mut contributions =
            Contributions { combination, kinds: BTreeMap::new(), size: holes.len(), start: combination.start() };
        let mut amounts = Vec::new();
        for (card, cards) in sizes {
            amounts.push(self.amount(state, card, hand, total)?);
            *contributions.kinds.entry(amounts[amounts.len() - 1]).or_default() += cards;
        }
        for (_, card) in known {
            contributions.start = combination.with(contributions.start, self.amount(state, card, hand, total)?, 1)?;
        }
        let (hands, all_hands) = (contributions.totals()?, Natural::binomial(state.pool(pool).len(), holes.len()));
        Some(Totals {
            pool,
            holes: holes.into_iter().map(|(hole, _)| hole).collect(),
            contributions,
            amounts,
            hands,
            all_hands,
        })
    }

    /// The total of a hand of one card.
    fn amount(&mut self, state: &mut State, card: Slot, hand: &Hand, total: &Total) -> Option<i64> {
        state.variables[hand.variable] = Some(list(&[card], hand.side)?);
        self.value(state, total.of_hand).ok()?.word()
    }

    /// Gives the hand one of its totals, and carries out the instruction.
    pub(super) fn take_total(
        &mut self,
        state: &mut State,
        place: usize,
        totals: &Totals,
        option: usize,
    ) -> Result<(), Hold> {
        let Instruction::Aggregate(aggregate) = &self.plan.program.instructions[place] else { unreachable!() };
        let total = aggregate.total.as_ref().expect("it offered totals");
        mark("totals");
        let (value, hands) = &totals.hands[option];
        state.weigh(|weight| weight.restrict(hands, &totals.all_hands));
        if state.trace.is_some() {
            let mut wanted = totals.contributions.hand_with(*value);
            let take = |(kind, amount): (&[Slot], &i64)| {
                let wanted = wanted.entry(*amount).or_default();
                let taken = kind.len().min(*wanted);
                *wanted -= taken;
                taken
            };
            let taken = Vec::from_iter(kinds(state.pool(totals.pool)).zip(&totals.amounts).map(take));
            state.part_pool(totals.pool, &totals.holes, &taken);
        }
        state.variables[total.variable] = Some(Value::Word(*value));
        state.variables[aggregate.variable] = Some(self.value(state, total.rest)?);
        Ok(())
    }
}

/// None if one of the cards is not known.
fn list(cards: &[Slot], side: Side) -> Option<Value> {
    let number = |card: &Slot| match (card.identity(), side) {
        (Identity::Known(value), Side::Cards) => Some(i64::from(value)),
        (Identity::Known(_) | Identity::Anonymous { .. } | Identity::Blank, Side::Faces) => {
            Some(card.is_turned().into())
        }
        (Identity::Blank, Side::Cards) => unreachable!("liveness keeps every card that is read"),
        _ => None,
    };
    Value::list(cards.iter().map(number).collect::<Option<Vec<i64>>>()?).ok()
}
