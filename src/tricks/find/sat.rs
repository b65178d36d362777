//! The core of a SAT solver: conflict-driven clause learning, with two watched literals and first-UIP clauses.
//!
//! It has no loop of its own. Its caller makes the decisions, and may add variables, clauses and conflicts at any
//! point of the search. It keeps no activities, since what it learns is mostly about states, which are not decided.

use std::{mem, ops::Not};

/// Learnt clauses this short are never forgotten.
const ALWAYS_KEPT: usize = 4;
const FIRST_LEARNT_LIMIT: usize = 10_000;
const NO_REASON: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

impl Literal {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Clone, Copy)]
struct Origin {
    level: u32,
    reason: u32,
}

#[derive(Default)]
pub struct Solver {
    /// The first two literals of each are watched. One that has been forgotten is empty.
    clauses: Vec<Box<[Literal]>>,
    /// The clauses that may be forgotten, oldest first.
    learnt: Vec<u32>,
    learnt_limit: usize,
    /// By literal.
    is_true: Vec<bool>,
    watches: Vec<Vec<Watch>>,
    /// By variable.
    origins: Vec<Origin>,
    is_marked: Vec<bool>,
    trail: Vec<Literal>,
    /// Where each decision stands on the trail.
    decisions: Vec<usize>,
    propagated: usize,
    /// The lowest level to which it has gone back since `take_backtrack`, and the length of the trail there.
    backtrack: Option<(usize, usize)>,
    literals: usize,
    pub is_unsatisfiable: bool,
}

impl Solver {
    pub fn new() -> Self {
        let mut solver = Self { learnt_limit: FIRST_LEARNT_LIMIT, ..Self::default() };
        let truth = solver.new_variable();
        solver.assign(truth, NO_REASON);
        solver
    }

    pub fn new_variable(&mut self) -> Literal {
        self.origins.push(Origin { level: 0, reason: NO_REASON });
        self.is_marked.push(false);
        self.is_true.extend([false; 2]);
        self.watches.extend([Vec::new(), Vec::new()]);
        Literal(self.is_true.len() as u32 - 2)
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    /// Whether it follows from the clauses alone.
    pub fn is_certain(&self, literal: Literal) -> bool {
        self.is_true(literal) && self.level_of(literal) == 0
    }

    /// The true literals, in the order in which they became so.
    pub fn trail(&self) -> &[Literal] {
        &self.trail
    }

    /// Roughly what it takes in memory.
    pub fn bytes(&self) -> usize {
        4 * self.literals + 56 * self.clauses.len() + 96 * self.origins.len()
    }

    /// The lowest level to which it has gone back since the last call, and how much of the trail has stood since.
    pub fn take_backtrack(&mut self) -> Option<(usize, usize)> {
        self.backtrack.take()
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.trail.len());
        self.assign(literal, NO_REASON);
    }

    pub fn backtrack_to(&mut self, level: usize) {
        let Some(&kept) = self.decisions.get(level) else { return };
        for literal in self.trail.drain(kept..) {
            self.is_true[literal.index()] = false;
        }
        self.decisions.truncate(level);
        self.propagated = self.propagated.min(kept);
        self.backtrack = Some(self.backtrack.map_or((level, kept), |earlier| earlier.min((level, kept))));
    }

    /// Adds a clause for good. If it is unit or false, the solver goes back to where it became so.
    pub fn add_clause(&mut self, mut clause: Vec<Literal>) {
        if clause.iter().any(|&literal| self.is_certain(literal)) {
            return;
        }
        clause.retain(|&literal| !self.is_certain(!literal));
        let rank = |literal: Literal| if self.is_false(literal) { self.level_of(literal) } else { usize::MAX };
        clause.sort_unstable_by_key(|&literal| (std::cmp::Reverse(rank(literal)), literal));
        clause.dedup();
        match clause[..] {
            [] => self.is_unsatisfiable = true,
            [_, second, ..] if !self.is_false(second) => _ = self.attach(clause),
            [first, second, ..] if self.is_true(first) && self.level_of(first) <= self.level_of(second) => {
                self.attach(clause);
            }
            [first, second, ..] if self.is_false(first) && self.level_of(first) == self.level_of(second) => {
                self.attach(clause.clone());
                self.learn_from(clause);
            }
            _ => _ = self.assert(clause),
        }
    }

    /// Unit propagation. It learns from each conflict, and goes on until there is none or no solution is left.
    pub fn propagate(&mut self) {
        while !self.is_unsatisfiable && self.propagated < self.trail.len() {
            let falsified = !self.trail[self.propagated];
            self.propagated += 1;
            if let Some(conflict) = self.visit_watches(falsified) {
                self.learn_from(self.clauses[conflict as usize].to_vec());
            }
        }
    }

    /// Resolves a clause whose literals are all false back to its first unique implication point, and jumps back.
    pub fn learn_from(&mut self, conflict: Vec<Literal>) {
        let level = conflict.iter().map(|&literal| self.level_of(literal)).max().unwrap_or(0);
        if level == 0 {
            self.is_unsatisfiable = true;
            return;
        }
        let mut earlier = Vec::new();
        let mut unresolved = self.mark(&conflict, level, &mut earlier);
        let mut place = self.trail.len();
        let implication_point = loop {
            place -= 1;
            let literal = self.trail[place];
            if !mem::take(&mut self.is_marked[literal.variable()]) {
                continue;
            } else if unresolved == 1 {
                break literal;
            }
            let reason = self.origins[literal.variable()].reason as usize;
            let clause = mem::take(&mut self.clauses[reason]);
            unresolved = unresolved - 1 + self.mark(&clause[1..], level, &mut earlier);
            self.clauses[reason] = clause;
        };
        let mut learnt = vec![!implication_point];
        learnt.extend(earlier.iter().filter(|&&literal| !self.is_redundant(literal)));
        earlier.iter().for_each(|literal| self.is_marked[literal.variable()] = false);
        if let Some(latest) = (1..learnt.len()).max_by_key(|&place| self.level_of(learnt[place])) {
            learnt.swap(1, latest);
        }
        let is_long = learnt.len() > ALWAYS_KEPT;
        let number = self.assert(learnt);
        if is_long {
            self.learnt.push(number);
            self.forget_if_many();
        }
    }

    fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].level as usize
    }

    fn assign(&mut self, literal: Literal, reason: u32) {
        self.is_true[literal.index()] = true;
        self.origins[literal.variable()] = Origin { level: self.decisions.len() as u32, reason };
        self.trail.push(literal);
    }

    fn attach(&mut self, clause: Vec<Literal>) -> u32 {
        let number = self.clauses.len() as u32;
        self.watches[clause[0].index()].push(Watch { clause: number, blocker: clause[1] });
        self.watches[clause[1].index()].push(Watch { clause: number, blocker: clause[0] });
        self.literals += clause.len();
        self.clauses.push(clause.into());
        number
    }

    /// Makes a clause's first literal true at the level of its second, which is the last of the others to be false.
    fn assert(&mut self, clause: Vec<Literal>) -> u32 {
        let first = clause[0];
        self.backtrack_to(clause.get(1).map_or(0, |&second| self.level_of(second)));
        let reason = if clause.len() > 1 { self.attach(clause) } else { NO_REASON };
        self.assign(first, reason);
        reason
    }

    /// Gives the clause that has become false, if there is one. Clauses that are true for good lose their watch.
    fn visit_watches(&mut self, falsified: Literal) -> Option<u32> {
        let mut watches = mem::take(&mut self.watches[falsified.index()]);
        let mut conflict = None;
        watches.retain_mut(|watch| {
            if conflict.is_some() {
                return true;
            } else if self.is_true(watch.blocker) {
                return self.level_of(watch.blocker) > 0;
            }
            let clause = &mut self.clauses[watch.clause as usize];
            if clause.is_empty() {
                return false;
            } else if clause[0] == falsified {
                clause.swap(0, 1);
            }
            watch.blocker = clause[0];
            if self.is_true[clause[0].index()] {
                return true;
            }
            if let Some(other) = (2..clause.len()).find(|&place| !self.is_true[(!clause[place]).index()]) {
                clause.swap(1, other);
                self.watches[clause[1].index()].push(*watch);
                return false;
            }
            if self.is_false(watch.blocker) {
                conflict = Some(watch.clause);
            } else {
                self.assign(watch.blocker, watch.clause);
            }
            true
        });
        self.watches[falsified.index()] = watches;
        conflict
    }

    /// Marks the literals that are new to a conflict. It counts those of this level, and lists those of earlier ones.
    fn mark(&mut self, literals: &[Literal], level: usize, earlier: &mut Vec<Literal>) -> usize {
        let mut of_this_level = 0;
        for &literal in literals {
            if self.level_of(literal) == 0 || mem::replace(&mut self.is_marked[literal.variable()], true) {
                continue;
            }
            if self.level_of(literal) == level {
                of_this_level += 1;
            } else {
                earlier.push(literal);
            }
        }
        of_this_level
    }

    /// Whether the other marked literals imply this one.
    fn is_redundant(&self, literal: Literal) -> bool {
        let is_implied = |&other: &Literal| self.is_marked[other.variable()] || self.level_of(other) == 0;
        let reason = self.clauses.get(self.origins[literal.variable()].reason as usize);
        reason.is_some_and(|reason| reason[1..].iter().all(is_implied))
    }

    /// Forgets the older half of the long learnt clauses, apart from those that are reasons.
    fn forget_if_many(&mut self) {
        if self.learnt.len() < self.learnt_limit {
            return;
        }
        self.learnt_limit += self.learnt_limit / 20;
        let newer = self.learnt.split_off(self.learnt.len() / 2);
        for number in mem::replace(&mut self.learnt, newer) {
            let first = self.clauses[number as usize][0];
            if self.is_true(first) && self.origins[first.variable()].reason == number {
                self.learnt.push(number);
            } else {
                self.literals -= mem::take(&mut self.clauses[number as usize]).len();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const VARIABLES: usize = 9;

    /// Each clause is added only once a whole assignment breaks it, as the search's own are.
    fn is_satisfiable(clauses: &[Vec<(usize, bool)>]) -> bool {
        let mut solver = Solver::new();
        let variables = [(); VARIABLES].map(|()| solver.new_variable());
        let literal = |&(variable, sign): &(usize, bool)| if sign { variables[variable] } else { !variables[variable] };
        loop {
            solver.propagate();
            let is_broken = |clause: &&Vec<_>| clause.iter().all(|each| solver.is_false(literal(each)));
            if solver.is_unsatisfiable {
                return false;
            } else if let Some(&open) = variables.iter().find(|&&each| !solver.is_true(each) && !solver.is_false(each))
            {
                solver.decide(open);
            } else if let Some(broken) = clauses.iter().find(is_broken) {
                solver.add_clause(broken.iter().map(literal).collect());
            } else {
                return true;
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn it_agrees_with_a_truth_table(
            clauses in prop::collection::vec(prop::collection::vec((0..VARIABLES, any::<bool>()), 2..5), 20..60),
        ) {
            let satisfies = |bits: u32| {
                clauses.iter().all(|clause| clause.iter().any(|&(variable, sign)| (bits >> variable & 1 == 1) == sign))
            };
            prop_assert_eq!(is_satisfiable(&clauses), (0..1 << VARIABLES).any(satisfies));
        }
    }
}
