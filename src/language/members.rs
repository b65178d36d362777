//! The values that a variable runs through. They are numbered from 0 and made on demand, so that a sweep can be cut
//! anywhere and builds no list.

use super::value::{List, MAX_ENTRIES, Value, too_long};
use crate::digits::scrambles::next_arrangement;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::{iter, ops::Range, sync::Arc};

pub enum Members {
    Range(Progression),
    One(Value),
    Listed(Arc<List>),
    /// The entries to arrange, ascending.
    Scrambles(Vec<Value>),
    Subsets(Arc<List>, usize),
    /// A member of an earlier part keeps its number in a later one, but is passed over there.
    Set(Vec<Members>),
}

pub struct Progression {
    first: BigInt,
    step: BigInt,
    count: BigInt,
}

/// A progression whose members all fit a word.
#[derive(Clone, Copy)]
pub struct WordRange {
    pub first: i64,
    pub step: i64,
    pub count: u64,
}

impl WordRange {
    /// None for a step of 0, and for a range too wide to measure in a word.
    #[inline]
    pub fn new(first: i64, last: i64, step: i64) -> Option<Self> {
        let distance = last.checked_sub(first)?;
        let count = match step {
            0 => return None,
            1 => distance.checked_add(1)?.max(0),
            _ if distance != 0 && (distance < 0) != (step < 0) => 0,
            _ => distance.checked_div(step)?.checked_add(1)?,
        };
        Some(Self { first, step, count: count as u64 })
    }

    #[inline(always)]
    pub fn nth(self, rank: u64) -> i64 {
        self.first + rank as i64 * self.step
    }

    pub fn part(self, ranks: Range<u64>) -> Self {
        let first = if ranks.is_empty() { self.first } else { self.nth(ranks.start) };
        Self { first, step: self.step, count: ranks.end.saturating_sub(ranks.start) }
    }
}

impl Progression {
    pub fn new(first: BigInt, last: &BigInt, step: BigInt) -> Result<Self, String> {
        if step.is_zero() {
            return Err("the step of a range cannot be 0".to_owned());
        }
        let count = ((last - &first).div_floor(&step) + 1u8).max(BigInt::ZERO);
        Ok(Self { first, step, count })
    }

    pub fn words(&self) -> Option<WordRange> {
        let last = &self.first + (&self.count - 1u8) * &self.step;
        WordRange::new(self.first.to_i64()?, last.to_i64()?, self.step.to_i64()?)
    }

    fn contains(&self, number: &BigInt) -> bool {
        let (steps, left_over) = (number - &self.first).div_rem(&self.step);
        left_over.is_zero() && !steps.is_negative() && steps < self.count
    }
}

pub type Stream<'a> = Box<dyn Iterator<Item = Value> + 'a>;

impl Members {
    pub fn scrambles(list: &Value) -> Result<Self, String> {
        let mut sorted = list.entries()?.to_vec();
        sorted.sort();
        Ok(Self::Scrambles(sorted))
    }

    pub fn subsets(list: &Value, size: &Value) -> Result<Self, String> {
        let Value::List(entries) = list else { return Err(format!("expected a list, found {}", list.brief())) };
        match size.integer()? {
            negative if negative.is_negative() => Err(format!("a subset cannot have {} entries", size.brief())),
            size => Ok(Self::Subsets(entries.clone(), size.to_usize().unwrap_or(usize::MAX))),
        }
    }

    /// How many numbers the members take, or `u64::MAX` if more than that.
    pub fn ranks(&self) -> u64 {
        match self {
            Self::Range(range) => range.count.to_u64().unwrap_or(u64::MAX),
            Self::One(_) => 1,
            Self::Listed(list) => list.len() as u64,
            Self::Scrambles(sorted) => arrangements(sorted),
            Self::Subsets(list, size) => choices(list.len(), *size),
            Self::Set(parts) => parts.iter().map(Self::ranks).fold(0, u64::saturating_add),
        }
    }

    pub fn iter(&self) -> Stream<'_> {
        self.part(0..self.ranks())
    }

    /// The members with these numbers, in order.
    pub fn part(&self, ranks: Range<u64>) -> Stream<'_> {
        if ranks.is_empty() {
            return Box::new(iter::empty());
        }
        let count = usize::try_from(ranks.end - ranks.start).unwrap_or(usize::MAX);
        match self {
            Self::Range(range) => match range.words() {
                Some(words) => Box::new(ranks.map(move |rank| Value::Word(words.nth(rank)))),
                None if range.step.is_one() => Box::new(ranks.map(|rank| (&range.first + rank).into())),
                None => Box::new(ranks.map(|rank| (&range.first + &range.step * rank).into())),
            },
            Self::One(value) => Box::new(iter::once(value.clone())),
            Self::Listed(list) => Box::new(list[ranks.start as usize..ranks.end as usize].iter().cloned()),
            Self::Scrambles(sorted) => {
                let mut order = nth_arrangement(sorted, ranks.start);
                Box::new((0..count).map(move |_| {
                    let member = rearranged(order.iter());
                    next_arrangement(&mut order);
                    member
                }))
            }
            Self::Subsets(list, size) => {
                let mut places = nth_choice(list.len(), *size, ranks.start);
                Box::new((0..count).map(move |_| {
                    let member = rearranged(places.iter().map(|&place| &list[place]));
                    next_choice(&mut places, list.len());
                    member
                }))
            }
            Self::Set(parts) => Box::new(set_part(parts, ranks)),
        }
    }

    pub fn contains(&self, value: &Value) -> bool {
        match self {
            Self::Range(range) => value.integer().is_ok_and(|number| range.contains(&number)),
            Self::One(only) => only == value,
            Self::Listed(list) => list.contains(value),
            Self::Scrambles(sorted) => value.entries().is_ok_and(|entries| {
                let mut entries = entries.to_vec();
                entries.sort();
                entries == *sorted
            }),
            Self::Subsets(list, size) => value.entries().is_ok_and(|entries| {
                let mut rest = list.iter();
                entries.len() == *size && entries.iter().all(|entry| rest.any(|next| next == entry))
            }),
            Self::Set(parts) => parts.iter().any(|part| part.contains(value)),
        }
    }

    /// All of them in a list, which is refused at once if it would be too long.
    pub fn listed(&self) -> Result<Value, String> {
        let each = match self {
            Self::Scrambles(sorted) => sorted.len() + 1,
            Self::Subsets(_, size) => size.saturating_add(1),
            _ => 1,
        };
        if self.ranks().saturating_mul(each as u64) > MAX_ENTRIES as u64 {
            return Err(too_long());
        }
        Value::list(self.iter())
    }
}

fn rearranged<'a>(entries: impl Iterator<Item = &'a Value>) -> Value {
    Value::list(entries.cloned()).expect("some of a list's entries are within the limits")
}

fn set_part(parts: &[Members], ranks: Range<u64>) -> impl Iterator<Item = Value> {
    let mut before = 0u64;
    parts.iter().enumerate().flat_map(move |(place, part)| {
        let own = ranks.start.saturating_sub(before)..ranks.end.saturating_sub(before).min(part.ranks());
        before = before.saturating_add(part.ranks());
        part.part(own).filter(move |member| !parts[..place].iter().any(|earlier| earlier.contains(member)))
    })
}

/// `count × times / over`, which must be whole, or `u64::MAX` from the moment that the count passes it.
fn scaled(count: u64, times: usize, over: usize) -> u64 {
    let exact = u128::from(count) * times as u128 / over as u128;
    if count == u64::MAX { count } else { exact.try_into().unwrap_or(u64::MAX) }
}

fn arrangements(sorted: &[Value]) -> u64 {
    let repeats = sorted.chunk_by(Value::eq).flat_map(|alike| 1..=alike.len());
    repeats.zip(1..).fold(1, |count, (repeat, placed)| scaled(count, placed, repeat))
}

fn nth_arrangement(sorted: &[Value], mut rank: u64) -> Vec<Value> {
    let mut order = Vec::with_capacity(sorted.len());
    let mut groups: Vec<&[Value]> = sorted.chunk_by(Value::eq).collect();
    let mut count = arrangements(sorted);
    while rank > 0 {
        for group in &mut groups {
            let starting_so = scaled(count, group.len(), sorted.len() - order.len());
            if rank < starting_so {
                order.extend(group.split_off_first().cloned());
                count = starting_so;
                break;
            }
            rank -= starting_so;
        }
    }
    order.extend(groups.concat());
    order
}

fn choices(entries: usize, size: usize) -> u64 {
    let Some(others) = entries.checked_sub(size) else { return 0 };
    (1..=size.min(others)).fold(1, |count, taken| scaled(count, entries + 1 - taken, taken))
}

fn nth_choice(entries: usize, size: usize, mut rank: u64) -> Vec<usize> {
    let mut places = Vec::with_capacity(size);
    for place in 0..entries {
        let Some(later) = size.checked_sub(places.len() + 1) else { break };
        let with_it = if rank == 0 { 1 } else { choices(entries - place - 1, later) };
        if rank < with_it {
            places.push(place);
        } else {
            rank -= with_it;
        }
    }
    places
}

fn next_choice(places: &mut [usize], entries: usize) {
    let spare = entries - places.len();
    if let Some(movable) = (0..places.len()).rfind(|&taken| places[taken] < spare + taken) {
        let next = places[movable] + 1;
        places[movable..].iter_mut().zip(next..).for_each(|(place, new)| *place = new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    fn list(entries: &[i64]) -> Arc<List> {
        let Ok(Value::List(list)) = Value::list(entries.iter().copied()) else { unreachable!() };
        list
    }

    fn range(first: i64, last: i64, step: i64) -> Members {
        Members::Range(Progression::new(first.into(), &last.into(), step.into()).unwrap())
    }

    fn agrees(members: Members, wanted: Vec<Value>, cut: u64) {
        let cut = cut % (members.ranks() + 1);
        assert_eq!(members.part(0..cut).chain(members.part(cut..members.ranks())).collect::<Vec<_>>(), wanted);
        assert!(wanted.iter().all(|member| members.contains(member)));
        assert!(!members.contains(&Value::Word(99)) && !members.contains(&Value::List(list(&[99]))));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn scrambles_and_subsets_can_be_cut_anywhere(mut entries in prop::collection::vec(0..3i64, 0..6), size in 0..7usize, cut: u64) {
            let length = entries.len();
            let subsets: BTreeSet<Vec<usize>> = (0..1u32 << length)
                .map(|bits| (0..length).filter(|place| bits >> place & 1 == 1).collect::<Vec<_>>())
                .filter(|places| places.len() == size)
                .collect();
            let chosen = |places: &Vec<usize>| Value::list(places.iter().map(|&place| entries[place])).unwrap();
            agrees(Members::Subsets(list(&entries), size), subsets.iter().map(chosen).collect(), cut);

            entries.sort();
            let words = (0..3i64.pow(length as u32)).map(|n| (0..length as u32).rev().map(|place| n / 3i64.pow(place) % 3).collect::<Vec<_>>());
            let scrambles = words.filter(|word| (0..3).all(|digit| {
                word.iter().filter(|&&d| d == digit).count() == entries.iter().filter(|&&d| d == digit).count()
            }));
            agrees(Members::Scrambles(list(&entries).to_vec()), scrambles.map(|word| Value::list(word).unwrap()).collect(), cut);
        }

        #[test]
        fn a_set_has_each_member_once(parts in prop::collection::vec((-9..9i64, -9..9i64, -3..3i64), 1..4), cut: u64) {
            let mut wanted = Vec::new();
            let mut ranges = Vec::new();
            for (first, last, step) in parts {
                let step = if step == 0 { 3 } else { step };
                let members = iter::successors(Some(first), |n| Some(n + step)).take_while(|n| (last - n) * step >= 0);
                prop_assert_eq!(WordRange::new(first, last, step).unwrap().count, members.clone().count() as u64);
                wanted.extend(members.map(Value::Word).filter(|n| !wanted.contains(n)).collect::<Vec<_>>());
                ranges.push(range(first, last, step));
            }
            agrees(Members::Set(ranges), wanted, cut);
        }
    }
}
