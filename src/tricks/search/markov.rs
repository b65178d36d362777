//! The expected visits to each state of an absorbing Markov chain, exactly. States are eliminated one at a time, those
//! with the fewest neighbours first, and their visits are then found in the opposite order.

use crate::sweep;
use crate::tricks::weight::Weight;
use std::collections::{BTreeMap, BTreeSet};
use std::mem;

/// The most bytes of fractions that are multiplied: some minutes of work.
const MOST_WORK: usize = 4_000_000_000;

#[derive(Debug)]
pub enum TooLarge {
    Work,
    Time,
}

#[derive(Default)]
pub struct Chain {
    /// For each state, the chance of a step to each other.
    steps: Vec<BTreeMap<usize, Weight>>,
    sources: Vec<BTreeSet<usize>>,
}

impl Chain {
    pub fn grow_to(&mut self, states: usize) {
        self.steps.resize_with(states.max(self.steps.len()), BTreeMap::new);
        self.sources.resize_with(self.steps.len(), BTreeSet::new);
    }

    pub fn add(&mut self, from: usize, to: usize, chance: &Weight) {
        self.grow_to(from.max(to) + 1);
        self.steps[from].entry(to).or_default().add(chance);
        self.sources[to].insert(from);
    }

    /// For each state, whether it is one of these or leads to one.
    pub fn can_reach(&self, mut reaches: Vec<bool>) -> Vec<bool> {
        let mut waiting = Vec::from_iter((0..reaches.len()).filter(|&state| reaches[state]));
        while let Some(state) = waiting.pop() {
            waiting.extend(self.sources[state].iter().filter(|&&source| !mem::replace(&mut reaches[source], true)));
        }
        reaches
    }

    /// Drops every step from or to any other state.
    pub fn keep(&mut self, is_kept: &[bool]) {
        for (state, (steps, sources)) in self.steps.iter_mut().zip(&mut self.sources).enumerate() {
            steps.retain(|&to, _| is_kept[state] && is_kept[to]);
            sources.retain(|&from| is_kept[state] && is_kept[from]);
        }
    }

    fn cost(&self, state: usize) -> (usize, usize) {
        (self.steps[state].len() * self.sources[state].len(), state)
    }

    /// `starts` has the chance of starting at each of the first states. The chain must be left in the end.
    pub fn expected_visits(mut self, starts: &[Weight]) -> Result<Vec<Weight>, TooLarge> {
        let mut visits = starts.to_vec();
        visits.resize_with(self.steps.len(), Weight::default);
        let mut waiting = BTreeSet::from_iter((0..self.steps.len()).map(|state| self.cost(state)));
        // Each state, with the visits to it that follow from one to each state that was still there.
        let mut eliminated: Vec<(usize, Vec<(usize, Weight)>)> = Vec::new();
        let mut work = 0;
        while let Some((_, state)) = waiting.pop_first() {
            let neighbours = BTreeSet::from_iter(self.sources[state].iter().chain(self.steps[state].keys()).copied());
            neighbours.iter().for_each(|&neighbour| _ = waiting.remove(&self.cost(neighbour)));
            let mut onward = mem::take(&mut self.steps[state]);
            let returns = onward.remove(&state).unwrap_or_default().geometric_sum().expect("every state can be left");
            visits[state] = visits[state].times(&returns);
            for (&to, chance) in &onward {
                let passed_on = visits[state].times(chance);
                visits[to].add(&passed_on);
                self.sources[to].remove(&state);
            }
            let mut inward = Vec::new();
            for from in mem::take(&mut self.sources[state]).into_iter().filter(|&from| from != state) {
                let share = self.steps[from].remove(&state).unwrap_or_default().times(&returns);
                onward.iter().for_each(|(&to, chance)| self.add(from, to, &share.times(chance)));
                work += onward.len() * share.bytes();
                sweep::check_time().map_err(|_| TooLarge::Time)?;
                (work <= MOST_WORK).then_some(()).ok_or(TooLarge::Work)?;
                inward.push((from, share));
            }
            waiting.extend(
                neighbours.into_iter().filter(|&neighbour| neighbour != state).map(|neighbour| self.cost(neighbour)),
            );
            eliminated.push((state, inward));
        }
        for (state, inward) in eliminated.into_iter().rev() {
            for (from, share) in inward {
                let passed_on = visits[from].times(&share);
                visits[state].add(&passed_on);
            }
        }
        Ok(visits)
    }
}
