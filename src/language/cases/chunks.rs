//! Judges the size of a sweep, and cuts it into chunks of about equal size. Estimates decide only where the cuts fall.

use super::query::{Cases, MAX_CASES};
use crate::language::eval::Machine;
use crate::language::members::Members;
use crate::language::tree::Clause;
use crate::language::value::Value;
use crate::sweep::Budget;
use std::{iter, ops::Range, sync::Arc, time::Duration};

/// About how many points are tried to judge a whole sweep.
const SAMPLES: f64 = 4096.0;
const TIME_FOR_ONE_VALUE: Duration = Duration::from_millis(100);
const TIME_FOR_ALL_SAMPLES: Duration = Duration::from_secs(1);

/// One `for` clause, with values for the variables before it.
pub struct Level {
    pub clause: usize,
    pub earlier: Vec<Value>,
    pub members: Members,
}

pub enum Chunk {
    /// The whole sweep, which has no loop to cut.
    Whole,
    /// The cases in which a variable takes the members with these numbers.
    Ranks(Arc<Level>, Range<u64>),
}

impl Cases<'_> {
    /// The first loop from a clause on. None if there is none, if a `where` shuts it out, or if it cannot be found
    /// quickly.
    fn next_level(&self, from: usize, variables: Vec<Value>) -> Option<Level> {
        let clause = from + self.clauses[from..].iter().position(|clause| matches!(clause, Clause::For(..)))?;
        // The first loop is worth the wait, since without it nothing can be shared out.
        let allowed = if from == 0 { self.allowed } else { self.allowed.min(TIME_FOR_ONE_VALUE) };
        let mut machine = Machine::new(self.definitions, variables, allowed);
        for next in &self.clauses[from..=clause] {
            match next {
                Clause::Where(condition) => machine.holds(condition).ok()?.then_some(())?,
                Clause::Let(_, value) => machine.value(value).map(|value| machine.variables.push(value)).ok()?,
                Clause::For(_, domain) => {
                    let members = machine.members(domain).ok()?;
                    return Some(Level { clause, earlier: machine.variables, members });
                }
            }
        }
        None
    }

    pub(super) fn outermost(&self) -> Option<Level> {
        self.next_level(0, Vec::new())
    }

    fn loops_after(&self, level: &Level) -> usize {
        self.clauses[level.clause + 1..].iter().filter(|clause| matches!(clause, Clause::For(..))).count()
    }

    /// The loop inside one member of a level.
    fn level_under(&self, level: &Level, rank: u64) -> Option<Level> {
        let member = (self.loops_after(level) > 0).then(|| level.members.part(rank..rank + 1).next())??;
        self.next_level(level.clause + 1, level.earlier.iter().cloned().chain([member]).collect())
    }

    /// About how many points the sweep of a level visits.
    pub(super) fn size(&self, level: &Level) -> f64 {
        let samples = SAMPLES.powf(1.0 / self.loops_after(level).max(1) as f64) as u64;
        self.estimate(level, samples, Budget::starting_now(TIME_FOR_ALL_SAMPLES))
    }

    /// The same, judged from this many evenly spread members of each loop.
    fn estimate(&self, level: &Level, samples: u64, budget: Budget) -> f64 {
        let count = level.members.ranks();
        if count > MAX_CASES || self.loops_after(level) == 0 {
            return (count as f64).max(1.0);
        }
        let samples_here = samples.min(count);
        let sizes: Vec<f64> = (0..samples_here)
            .take_while(|&sample| sample == 0 || budget.check().is_ok())
            .map(|sample| self.size_under(level, count * (2 * sample + 1) / (2 * samples_here), samples, budget))
            .collect();
        (sizes.iter().sum::<f64>() / sizes.len().max(1) as f64 * count as f64).max(1.0)
    }

    fn size_under(&self, level: &Level, rank: u64, samples: u64, budget: Budget) -> f64 {
        self.level_under(level, rank).map_or(1.0, |inner| self.estimate(&inner, samples, budget))
    }

    /// Chunks of about `target` points, in order, each with the points that it is thought to have.
    pub(super) fn chunks(&self, outermost: Level, target: f64) -> impl Iterator<Item = (Chunk, u64)> {
        // The loops that are partly cut, innermost last, each with its first member that is still to do.
        let mut open: Vec<(Arc<Level>, u64)> = vec![(outermost.into(), 0)];
        iter::from_fn(move || {
            loop {
                let (level, first) = open.pop()?;
                let left = level.members.ranks() - first;
                if left == 0 {
                    continue;
                }
                let (members, points) = self.stretch(&level, first..first + left, target);
                open.push((level.clone(), first + members));
                let is_too_large = members == 1 && points > target;
                let inner = is_too_large.then(|| self.level_under(&level, first)).flatten();
                match inner.filter(|inner| inner.members.ranks() <= MAX_CASES) {
                    Some(inner) => open.push((inner.into(), 0)),
                    None => return Some((Chunk::Ranks(level, first..first + members), points as u64)),
                }
            }
        })
    }

    /// How many of some members make about `target` points, and how many points that is. It takes at least one.
    fn stretch(&self, level: &Level, ranks: Range<u64>, target: f64) -> (u64, f64) {
        let size_at = |rank: u64| self.size_under(level, rank, 1, Budget::UNLIMITED);
        let fitting = |each: f64| ((target / each) as u64).clamp(1, ranks.end - ranks.start);
        let at_first = size_at(ranks.start);
        if at_first > target {
            return (1, at_first);
        }
        // Inner loops often grow, so look at the far end too.
        let each = at_first.max(size_at(ranks.start + fitting(at_first) - 1)).min(target);
        (fitting(each), each * fitting(each) as f64)
    }
}
