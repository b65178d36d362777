//! Sets of natural numbers of any size, held as ranges.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use std::{fmt, iter};

/// Evenly spaced members, `first` and `last` among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpacedRun {
    pub first: BigUint,
    pub last: BigUint,
    /// How many members of the set come before this run.
    pub before: BigUint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    step: u32,
    runs: Vec<SpacedRun>,
    len: BigUint,
}

impl Set {
    /// The multiples of `step` in some inclusive ranges. Overlaps count once.
    pub fn new(ranges: impl IntoIterator<Item = (BigUint, BigUint)>, step: u32) -> Self {
        let inward = |(low, high): (BigUint, BigUint)| ((low + step - 1u8) / step * step, high / step * step);
        let mut ranges: Vec<_> = ranges.into_iter().map(inward).filter(|(first, last)| first <= last).collect();
        ranges.sort();
        let mut runs: Vec<SpacedRun> = Vec::new();
        for (first, last) in ranges {
            match runs.last_mut() {
                Some(run) if first <= &run.last + step => run.last = last.max(run.last.clone()),
                _ => runs.push(SpacedRun { first, last, before: BigUint::ZERO }),
            }
        }
        let mut len = BigUint::ZERO;
        for run in &mut runs {
            run.before = len.clone();
            len += (&run.last - &run.first) / step + 1u8;
        }
        Self { step, runs, len }
    }

    pub fn range(low: u64, high: u64, step: u32) -> Self {
        Self::new([(low.into(), high.into())], step)
    }

    pub fn runs(&self) -> &[SpacedRun] {
        &self.runs
    }

    pub fn len(&self) -> &BigUint {
        &self.len
    }

    /// The smallest member, or 0 if there is none.
    pub fn first(&self) -> BigUint {
        self.runs.first().map_or(BigUint::ZERO, |run| run.first.clone())
    }

    /// The largest member, or 0 if there is none.
    pub fn last(&self) -> BigUint {
        self.runs.last().map_or(BigUint::ZERO, |run| run.last.clone())
    }

    /// The run that holds the member with this many before it.
    pub fn run_at(&self, rank: u64) -> &SpacedRun {
        let rank = BigUint::from(rank);
        &self.runs[self.runs.partition_point(|run| run.before <= rank) - 1]
    }

    /// The member with this many before it.
    pub fn nth(&self, rank: u64) -> BigUint {
        let run = self.run_at(rank);
        &run.first + (rank - &run.before) * self.step
    }

    /// How many members are at most `bound`, or `u64::MAX` if more than that.
    pub fn count_to(&self, bound: &BigUint) -> u64 {
        let earlier = &self.runs[..self.runs.partition_point(|run| &run.first <= bound)];
        let count = earlier.last().map(|run| &run.before + (bound.min(&run.last) - &run.first) / self.step + 1u8);
        count.unwrap_or_default().to_u64().unwrap_or(u64::MAX)
    }

    /// The members that are at most `bound`.
    pub fn up_to(&self, bound: u64) -> Self {
        Self::new(self.runs.iter().map(|run| (run.first.clone(), run.last.clone().min(bound.into()))), self.step)
    }

    pub fn is_empty(&self) -> bool {
        self.len.is_zero()
    }

    /// The members that fit 32 bits, ascending.
    pub fn small(&self) -> impl Iterator<Item = u32> + use<'_> {
        self.runs.iter().flat_map(|run| {
            let last = run.last.to_u32().unwrap_or(u32::MAX);
            iter::successors(run.first.to_u32(), |n| n.checked_add(self.step)).take_while(move |&n| n <= last)
        })
    }
}

/// The set as it could be typed.
impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |SpacedRun { first, last, .. }: &SpacedRun| {
            if first == last { first.to_string() } else { format!("{first}..{last}") }
        };
        f.write_str(&crate::words::join(self.runs.iter().map(spell), ","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn a_set_is_its_members(ranges in prop::collection::vec((0..60u32, 0..60u32), 0..5), step in 1..3u32) {
            let members: Vec<u32> = (0..60)
                .filter(|n| n % step == 0 && ranges.iter().any(|(low, high)| (low..=high).contains(&n)))
                .collect();
            let set = Set::new(ranges.iter().map(|&(low, high)| (low.into(), high.into())), step);
            prop_assert_eq!(set.small().collect::<Vec<_>>(), members.clone());
            prop_assert_eq!(set.len(), &members.len().into());
            for (rank, &member) in (0..).zip(&members) {
                prop_assert_eq!(set.nth(rank), member.into());
                prop_assert_eq!(set.count_to(&member.into()), rank + 1);
            }
        }
    }
}
