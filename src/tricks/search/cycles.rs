//! A `while` loop that can come back to where it was. Its resting states are an absorbing Markov chain. Once it is known
//! how often each is visited on average, one more step from each, with that weight, is the sum of all later turns.

use super::coverage::mark;
use super::exploration::{Ending, Exploration, Failure};
use super::frontier::Frontier;
use super::markov::{Chain, TooLarge};
use super::worker::{ChunkResults, WorkItem, Worker};
use crate::tricks::natural::Natural;
use crate::tricks::weight::Weight;
use hashbrown::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};

/// Roughly what a node takes beyond its key, and what an edge takes.
const NODE_BYTES: usize = 300;
const EDGE_BYTES: usize = 150;

struct Node {
    place: usize,
    key: Vec<u8>,
    /// Its number in the search's parents.
    number: u32,
    /// Whether a performance can end or leave the loop in one step from here.
    is_exit: bool,
    tallies: bool,
}

impl Node {
    /// Takes each of its branches.
    fn walk(
        &self,
        worker: &mut Worker,
        weight: Option<Weight>,
        each: &mut dyn FnMut(ChunkResults) -> ControlFlow<Ending>,
    ) -> ControlFlow<Ending> {
        let mut frontier =
            Frontier { weights: Vec::from_iter(weight), numbers: vec![self.number], ..Frontier::default() };
        frontier.keys.push(&self.key);
        let mut left = Some(WorkItem { states: 0..1, first_branch: 0 });
        while let Some(item) = left {
            let mut results = worker.walk(&frontier, self.place, item);
            left = results.left_over.take();
            each(results)?;
        }
        Continue(())
    }
}

/// Takes the states at the end of a loop through all its remaining turns.
pub fn solve_loop(
    exploration: &mut Exploration,
    worker: &mut Worker,
    frontier: &Frontier,
    end: usize,
) -> ControlFlow<Ending> {
    let program = &exploration.shared.plan.program;
    let (span, is_weighed) = (program.spans[end], !frontier.weights.is_empty());
    mark("cycle");
    exploration.has_cycle = true;
    let held = exploration.held;
    let (nodes, mut chain) = graph(exploration, worker, frontier, end)?;
    exploration.held = held;

    let can_leave = chain.can_reach(nodes.iter().map(|node| node.is_exit).collect());
    let trapped = || nodes.iter().zip(&can_leave).filter(|(_, can_leave)| !**can_leave).map(|(node, _)| node);
    if let Some(node) = trapped().find(|node| program.is_while_loop(node.place)) {
        if is_weighed && trapped().any(|node| node.tallies) {
            return Break(Ending::Refused(span.error(TALLY_IN_TRAP)));
        }
        mark("trap");
        let failure =
            Failure { link: exploration.parents[node.number as usize], trapped_in: Some(program.spans[node.place]) };
        exploration.failure.get_or_insert(failure);
        exploration.merge(ChunkResults::default(), end, |_| false)?;
    }
    chain.keep(&can_leave);
    let visits = match is_weighed.then(|| chain.expected_visits(&frontier.weights)) {
        Some(Ok(visits)) => visits,
        Some(Err(TooLarge::Work)) => return Break(Ending::OutOfMemory(span)),
        Some(Err(TooLarge::Time)) => return Break(Ending::Refused(span.out_of_time())),
        None => Vec::new(),
    };
    for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| can_leave[index]) {
        node.walk(worker, visits.get(index).cloned(), &mut |results| {
            exploration.merge(results, node.place, |place| !program.is_inside(place, end))
        })?;
    }
    Continue(())
}

/// Every state that can rest inside the loop from now on. Those of the frontier come first.
fn graph(
    exploration: &mut Exploration,
    worker: &mut Worker,
    frontier: &Frontier,
    end: usize,
) -> ControlFlow<Ending, (Vec<Node>, Chain)> {
    let plan = exploration.shared.plan;
    let node =
        |place: usize, key: &[u8], number: u32| Node { place, key: key.into(), number, is_exit: false, tallies: false };
    let waiting = frontier.numbers.iter().enumerate();
    let mut nodes = Vec::from_iter(waiting.map(|(index, &number)| node(end, frontier.keys.get(index), number)));
    let mut known: HashMap<(usize, Vec<u8>), usize> =
        nodes.iter().enumerate().map(|(index, node)| ((end, node.key.clone()), index)).collect();
    let mut chain = Chain::default();
    let certain = (!frontier.weights.is_empty()).then(|| Weight::of(Natural::ONE, Natural::ONE));
    let mut from = 0;
    while let Some(&Node { place, ref key, number, .. }) = nodes.get(from) {
        node(place, key, number).walk(worker, certain.clone(), &mut |mut results| {
            let has_ended = results.finished.is_some() || results.excluded.is_some() || results.failure.is_some();
            nodes[from].is_exit |= has_ended || results.fault.is_some() || results.is_too_large || results.reads_passed;
            nodes[from].tallies |=
                !results.tally.is_empty() || (plan.prepared.tally.is_some() && plan.awaits_given[place]);
            let mut weights = results.weights.drain(..);
            for (index, arrival) in results.arrivals.iter().enumerate() {
                let (key, weight) = (results.keys.get(index), weights.next());
                if !plan.program.is_inside(arrival.place, end) {
                    nodes[from].is_exit = true;
                    continue;
                }
                let to = *known.entry((arrival.place, key.into())).or_insert_with(|| {
                    nodes.push(node(arrival.place, key, exploration.parents.len() as u32));
                    exploration.parents.push(arrival.link);
                    exploration.held += NODE_BYTES + 2 * key.len();
                    nodes.len() - 1
                });
                chain.add(from, to, &weight.unwrap_or_default());
                exploration.held += EDGE_BYTES;
            }
            if exploration.is_out_of_memory() {
                Break(Ending::OutOfMemory(plan.program.spans[end]))
            } else {
                Continue(())
            }
        })?;
        from += 1;
    }
    chain.grow_to(nodes.len());
    Continue((nodes, chain))
}

const TALLY_IN_TRAP: &str = "some performances can never leave this loop, so what they tally has no chance. Make sure \
    that each can end";
