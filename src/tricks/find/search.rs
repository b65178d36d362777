//! The loop of the search: propagate, expand the states that are reached, and decide what one of them asks.
//!
//! Each state has a literal, that some performance reaches it. An edge is the clause "if this state is reached and the
//! condition holds, so is that one", and a state that asks has the clause "if it is reached, one condition holds". A
//! clause that is learnt may so speak of states as well as of unknowns, and one dead end is never explored twice.

use super::branches::{Branches, Edge};
use super::graph::{Graph, Kind, Link, Node};
use super::picks::{self, Pick};
use super::program::Program;
use super::proposal::Proposal;
use super::sat::{Literal, Solver};
use super::solution::Solution;
use super::state::State;
use super::step::{Stepper, Stop};
use super::unknowns::{Meaning, Theory};
use crate::language::source::{Cause, Diagnostic};
use crate::sweep::{Budget, OutOfTime, Progress};
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::spectator::Rehearsed;
use hashbrown::HashSet;
use std::iter;

/// While no more than one part in this many of the room is taken, a choice that is too large starts with a few of its
/// picks, which spares many ordinary checks.
const PARTS_OF_ROOM: usize = 200;

/// Why the search cannot go on.
#[derive(Debug)]
pub enum GaveUp {
    OutOfTime,
    OutOfMemory,
}

impl From<OutOfTime> for GaveUp {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

pub struct Limits<'l> {
    pub budget: Budget,
    pub bytes: usize,
    /// A choice is followed along all its picks unless more states than this would then be reached. The ordinary check
    /// supplies those that matter of the rest.
    pub room: usize,
    pub progress: &'l Progress,
}

pub struct Search<'a> {
    stepper: Stepper<'a>,
    graph: Graph<'a>,
    solver: Solver,
    theory: Theory,
    limits: Limits<'a>,
    /// The literal of the first state of each case.
    roots: Vec<Literal>,
    /// How much of the trail has been looked through for states.
    scanned: usize,
    /// The states that are reached, each after its place on the trail.
    reached: Vec<(usize, u32)>,
    /// How many of those, from the first, have a link to take.
    settled: usize,
    /// What `settled` was at each decision.
    settled_before: Vec<usize>,
    proposal: Proposal,
    /// Whether a solution has been accepted, so that no more moves may be allowed.
    has_solution: bool,
    rounds: u64,
    /// The first thing that had no value. The candidates that met it were passed over, but not ruled out.
    pub error: Option<Diagnostic>,
}

impl<'a> Search<'a> {
    /// There is a setting for each case of the trick's `for` line.
    pub fn new(
        program: &'a Program<'a>,
        prepared: &'a Prepared<'a>,
        settings: &'a [Setting<'a>],
        limits: Limits<'a>,
    ) -> Result<Self, GaveUp> {
        let mut solver = Solver::new();
        let mut search = Self {
            stepper: Stepper::new(program, prepared, settings),
            graph: Graph::new(program, prepared.trick.packets.len()),
            theory: Theory::new(&mut solver),
            solver,
            limits,
            roots: Vec::new(),
            scanned: 0,
            reached: Vec::new(),
            settled: 0,
            settled_before: Vec::new(),
            proposal: Proposal::default(),
            has_solution: false,
            rounds: 0,
            error: None,
        };
        for (case, setting) in settings.iter().enumerate() {
            let root = search.target(Some(search.stepper.start(case, setting)))?;
            search.roots.push(root);
            search.solver.add_clause(vec![root]);
        }
        Ok(search)
    }

    pub fn states(&self) -> u64 {
        self.graph.nodes.len() as u64
    }

    /// The next candidate that passes every performance in the graph, with the fewest moves. None if none is left.
    /// Before the next call, it must be accepted or rejected.
    pub fn propose(&mut self) -> Result<Option<Solution>, GaveUp> {
        loop {
            self.check_limits()?;
            self.solver.propagate();
            if self.solver.is_unsatisfiable {
                return Ok(None);
            }
            self.follow_backtrack();
            if let Err(conflict) = self.theory.catch_up(&self.solver, &mut self.stepper.operands.stacks) {
                self.solver.learn_from(conflict);
            } else if let Some(number) = self.next_unexpanded() {
                self.expand(number)?;
            } else if self.solver.is_false(self.theory.allowance) {
                if self.has_solution {
                    return Ok(None);
                }
                self.theory.allow_more_moves(&mut self.solver);
            } else if let Some(literal) = self.next_decision() {
                self.decide(literal);
            } else if let Some(solution) = self.complete_proposal() {
                return Ok(Some(solution));
            }
        }
    }

    /// The last proposal is a solution. Those that follow are the others with as few moves.
    pub fn accept(&mut self) {
        self.has_solution = true;
        self.pass_over();
    }

    /// Leaves out the last proposal, and no other.
    pub fn pass_over(&mut self) {
        let Proposal { conditions, cards, .. } = &self.proposal;
        self.solver.add_clause(conditions.iter().chain(cards).map(|&literal| !literal).collect());
    }

    /// The last proposal fails by the course that its performances take, as when none counts or one never ends. So
    /// does any other that gives the same answers.
    pub fn reject_course(&mut self) {
        if !self.proposal.is_sampled {
            self.proposal.cards.clear();
        }
        self.pass_over();
    }

    /// Adds performances on which the last proposal fails, in one case of the settled script. False if the graph had
    /// them already.
    pub fn learn(&mut self, case: usize, settled: &Setting, performances: &[&Rehearsed]) -> Result<bool, GaveUp> {
        let mut links = Vec::new();
        for performance in performances {
            self.trace(case, picks::of_performance(settled, performance), &mut links)?;
        }
        if !links.is_empty() {
            self.solver.backtrack_to(0);
        }
        links.iter().for_each(|&(number, link)| self.add_link(number, link));
        Ok(!links.is_empty())
    }

    /// Follows some picks through the graph by the present candidate, and notes the links that are missing.
    fn trace(&mut self, case: usize, picks: Vec<Pick>, missing: &mut Vec<(u32, Link)>) -> Result<(), GaveUp> {
        let mut picks = picks.into_iter();
        let mut reached = self.roots[case];
        // Without a pick in between, a state that comes again is in a loop that never ends.
        let mut since_pick = HashSet::new();
        while let Meaning::Reached(number) = self.theory.meaning(reached)
            && since_pick.insert(number)
        {
            self.check_limits()?;
            let state = self.graph.state(number);
            let edge = match self.stepper.branches(&state, 0) {
                Ok(Branches::Picks { .. }) => picks.next().map(Edge::Chosen),
                Ok(Branches::All(mut edges)) => edges.pop(),
                Ok(Branches::One(edges)) => edges.into_iter().find(|edge| {
                    let condition = self.condition(edge);
                    self.solver.is_true(condition) || self.theory.is_open(condition, &self.stepper.operands.stacks)
                }),
                Err(_) => None,
            };
            let Some(edge) = edge else { break };
            let after = self.stepper.follow(&state, &edge);
            reached = self.target(after)?;
            if let Edge::Chosen(_) = edge {
                since_pick.clear();
                let link = Link { condition: Literal::TRUE, target: reached };
                if reached != Literal::TRUE && !self.graph.nodes[number as usize].links.contains(&link) {
                    missing.push((number, link));
                }
            }
        }
        Ok(())
    }

    fn check_limits(&mut self) -> Result<(), GaveUp> {
        self.rounds += 1;
        if !self.rounds.is_multiple_of(256) {
            return Ok(());
        }
        let bytes = self.graph.bytes() + self.solver.bytes();
        if self.rounds.is_multiple_of(1 << 16) {
            self.limits.progress.searching(self.states(), bytes)?;
        }
        self.limits.budget.check()?;
        if bytes > self.limits.bytes { Err(GaveUp::OutOfMemory) } else { Ok(()) }
    }

    fn follow_backtrack(&mut self) {
        if let Some((level, kept)) = self.solver.take_backtrack() {
            self.theory.keep(kept, &mut self.stepper.operands.stacks);
            self.scanned = self.scanned.min(kept);
            self.reached.truncate(self.reached.partition_point(|&(place, _)| place < kept));
            self.settled = self.settled_before[level];
            self.settled_before.truncate(level);
        }
    }

    fn decide(&mut self, literal: Literal) {
        self.settled_before.push(self.settled);
        self.solver.decide(literal);
    }

    /// The state that a literal of the trail says is reached.
    fn state_of(&self, literal: Literal) -> Option<u32> {
        match self.theory.meaning(literal) {
            Meaning::Reached(number) if literal.is_positive() => Some(number),
            _ => None,
        }
    }

    fn next_unexpanded(&mut self) -> Option<u32> {
        while let Some(&literal) = self.solver.trail().get(self.scanned) {
            self.scanned += 1;
            let Some(number) = self.state_of(literal) else { continue };
            self.reached.push((self.scanned - 1, number));
            if self.graph.nodes[number as usize].kind == Kind::Unexpanded {
                return Some(number);
            }
        }
        None
    }

    /// The first open condition of the earliest state that has no link to take, or else a card
    /// that no performance has asked about.
    fn next_decision(&mut self) -> Option<Literal> {
        let Self { solver, theory, graph, .. } = self;
        let stacks = &self.stepper.operands.stacks;
        let node = loop {
            let Some(&(_, number)) = self.reached.get(self.settled) else { break None };
            let node = &graph.nodes[number as usize];
            if node.kind == Kind::One && !node.links.iter().any(|link| solver.is_true(link.condition)) {
                break Some(node);
            }
            self.settled += 1;
        };
        if !solver.is_true(theory.allowance) {
            return Some(theory.allowance);
        }
        let Some(Node { links, .. }) = node else {
            return iter::from_fn(|| self.proposal.undecided.pop())
                .find(|&card| !solver.is_true(card) && !solver.is_false(card) && theory.is_open(card, stacks));
        };
        let left = || links.iter().map(|link| link.condition).filter(|&each| !solver.is_false(each));
        left().find(|&each| theory.is_open(each, stacks)).or_else(|| left().next())
    }

    fn expand(&mut self, number: u32) -> Result<(), GaveUp> {
        let state = self.graph.state(number);
        let (kind, edges) = match self.stepper.branches(&state, self.limits.room.saturating_sub(self.reached.len())) {
            Ok(Branches::All(edges)) => (Kind::All, edges),
            Ok(Branches::One(edges)) => (Kind::One, edges),
            Ok(Branches::Picks { is_whole: false, .. }) if self.reached.len() > self.limits.room / PARTS_OF_ROOM => {
                (Kind::Some, Vec::new())
            }
            Ok(Branches::Picks { picks, is_whole }) => {
                (if is_whole { Kind::All } else { Kind::Some }, picks.into_iter().map(Edge::Chosen).collect())
            }
            Err(error) if error.cause == Cause::OutOfTime => return Err(GaveUp::OutOfTime),
            Err(error) => {
                self.error.get_or_insert(*error);
                (Kind::One, Vec::new())
            }
        };
        self.graph.nodes[number as usize].kind = kind;
        let mut clause = vec![!self.graph.nodes[number as usize].reached];
        for edge in edges {
            self.check_limits()?;
            let condition = self.condition(&edge);
            if self.solver.is_certain(!condition) {
                continue;
            }
            let after = self.stepper.follow(&state, &edge);
            let link = Link { condition, target: self.target(after)? };
            // Conditions exclude each other, so one that leads to failure need only be left out.
            if kind != Kind::One || !self.solver.is_certain(!link.target) {
                clause.push(condition);
                self.add_link(number, link);
            }
        }
        if kind == Kind::One {
            self.solver.add_clause(clause);
        }
        Ok(())
    }

    fn add_link(&mut self, number: u32, link: Link) {
        let node = &mut self.graph.nodes[number as usize];
        node.links.push(link);
        if link.target != node.reached {
            self.solver.add_clause(vec![!node.reached, !link.condition, link.target]);
        }
    }

    fn condition(&mut self, edge: &Edge) -> Literal {
        let operands = &self.stepper.operands;
        match edge {
            &Edge::Holds(place, cards) => self.theory.holds(place, cards, &operands.stacks, &mut self.solver),
            Edge::Is(unknown, value) => self.theory.is(unknown, value, &operands.memory.tables, &mut self.solver),
            Edge::Onward | Edge::Aside(_) | Edge::Chosen(_) => Literal::TRUE,
        }
    }

    /// Runs a state to its next branch, and gives the literal that this is reached.
    fn target(&mut self, state: Option<State>) -> Result<Literal, GaveUp> {
        let Some(mut state) = state else { return Ok(Literal::TRUE) };
        Ok(match self.stepper.run(&mut state, self.limits.budget)? {
            Stop::Ended => Literal::TRUE,
            Stop::Failed => Literal::FALSE,
            Stop::Branch => self
                .graph
                .reached(&state, &mut |number| self.theory.literal(Meaning::Reached(number), &mut self.solver)),
        })
    }

    /// The candidate, now that every state has a link to take. None if its stacks first had to be given their cards.
    fn complete_proposal(&mut self) -> Option<Solution> {
        self.proposal = Proposal::new(&self.roots, &self.graph, &self.theory, &self.solver);
        let stacks = &self.stepper.operands.stacks;
        for place in self.proposal.places(&self.stepper) {
            let card = self.theory.holds(place, 1 << stacks.of(place).matched(place), stacks, &mut self.solver);
            self.proposal.cards.push(card);
        }
        self.proposal.undecided =
            self.proposal.cards.iter().copied().filter(|&card| !self.solver.is_true(card)).collect();
        self.proposal.undecided.is_empty().then(|| self.proposal.solution(&self.stepper))
    }
}
