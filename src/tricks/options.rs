//! The options of one `choose`: all of them, in order, or one at random in proportion to its weight.

use super::evaluator::Evaluator;
use super::luck::AtRandom;
use super::prepared::Setting;
use super::running_totals::{Circumstances, RunningTotals};
use super::scene::Scene;
use crate::language::script::{Choice, Operand};
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::Kind;
use crate::language::value::Value;
use crate::words::commas;
use num_bigint::BigUint;
use num_traits::Zero;
use std::sync::Arc;
use std::{borrow::Cow, ops::ControlFlow};

/// The most options, passing or not, that are listed for one choice. Working out a range counts as several.
const MAX_LISTED: u64 = 50_000_000;
const COST_OF_A_RANGE: u64 = 16;
/// The most draws that are tried against a condition before the options are listed.
const MOST_REJECTED: usize = 100_000;
/// Running totals are kept for later performances if they took this many options to find.
const WORTH_KEEPING: u64 = 200;
const MOST_TOTALS_KEPT: usize = 3_000_000;

type Listed<T> = Result<T, Diagnostic>;
/// An option, or its start: for each variable, the place of its value in its own range, from 0.
pub type Places = Vec<usize>;

pub struct Options<'o, 'a> {
    pub choice: &'o Choice,
    span: Span,
    setting: &'a Setting<'a>,
    evaluator: &'o mut Evaluator<'a>,
    scene: &'o mut Scene,
    listed: u64,
}

impl<'o, 'a> Options<'o, 'a> {
    pub fn new(
        choice: &'o Choice,
        span: Span,
        setting: &'a Setting<'a>,
        evaluator: &'o mut Evaluator<'a>,
        scene: &'o mut Scene,
    ) -> Self {
        Self { choice, span, setting, evaluator, scene, listed: 0 }
    }

    /// Every option and its weight, in order.
    #[cfg(test)]
    pub fn all(&mut self) -> Listed<Vec<(Places, BigUint)>> {
        let mut all = Vec::new();
        _ = self.walk(&[], &mut Vec::new(), &mut |places, _, weight| {
            let mut natural = BigUint::ZERO;
            add(&mut natural, weight);
            all.push((places.to_vec(), natural));
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// The first option that starts with these places.
    pub fn first(&mut self, start: &[usize]) -> Listed<Option<Places>> {
        self.at_weight(start, &BigUint::ZERO)
    }

    /// After these places, the values of the next variable that lead to an option, with their places.
    pub fn next_values(&mut self, start: &[usize]) -> Listed<Vec<(usize, Value)>> {
        let mut next: Vec<(usize, Value)> = Vec::new();
        _ = self.walk(start, &mut Vec::new(), &mut |places, values, _| {
            if next.last().is_none_or(|(last, _)| *last != places[start.len()]) {
                next.push((places[start.len()], values().swap_remove(start.len())));
            }
            ControlFlow::Continue(())
        })?;
        Ok(next)
    }

    /// Gives the variables the values of an option.
    pub(super) fn take(&mut self, places: &[usize]) -> Listed<()> {
        for (&(variable, range), &place) in self.choice.ranges.iter().zip(places) {
            self.scene.variables[variable] = self.list(range)?.entries().unwrap_or_default().get(place).cloned();
        }
        Ok(())
    }

    /// An option at random. None if there is none.
    pub fn draw(&mut self, luck: &mut AtRandom) -> Listed<Option<Places>> {
        if let Some(places) = self.draw_by_rejection(luck)? {
            return Ok(Some(places));
        }
        let running = self.running_totals()?;
        let Some(total) = running.totals.last() else { return Ok(None) };
        let drawn = luck.below_big(total);
        let group = running.totals.partition_point(|total| *total <= drawn);
        let passed = group.checked_sub(1).map_or(BigUint::ZERO, |before| running.totals[before].clone());
        let width = self.choice.ranges.len() - 1;
        self.at_weight(&running.starts[group * width..][..width], &(drawn - passed))
    }

    /// The same, among the options that start with these places.
    pub fn draw_after(&mut self, start: &[usize], luck: &mut AtRandom) -> Listed<Option<Places>> {
        if start.is_empty() {
            return self.draw(luck);
        }
        let mut total = BigUint::ZERO;
        _ = self.walk(start, &mut Vec::new(), &mut |_, _, weight| {
            add(&mut total, weight);
            ControlFlow::Continue(())
        })?;
        if total.is_zero() { Ok(None) } else { self.at_weight(start, &luck.below_big(&total)) }
    }

    /// Among the options that start with these places, the one at which their weights first add up to more than `drawn`.
    fn at_weight(&mut self, start: &[usize], drawn: &BigUint) -> Listed<Option<Places>> {
        let mut passed = BigUint::ZERO;
        let mut found = None;
        _ = self.walk(start, &mut Vec::new(), &mut |places, _, weight| {
            add(&mut passed, weight);
            if passed <= *drawn {
                return ControlFlow::Continue(());
            }
            found = Some(places.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// If there are no weights and no range depends on another, each variable can be drawn alone, until they pass.
    fn draw_by_rejection(&mut self, luck: &mut AtRandom) -> Listed<Option<Places>> {
        let Choice { ranges, condition, weight } = self.choice;
        let reads_earlier = |(place, &(_, range)): (usize, &(usize, Operand))| {
            let read = &self.setting.prepared.formula(range).variables;
            ranges[..place].iter().any(|(earlier, _)| read.contains(earlier))
        };
        if weight.is_some() || ranges.iter().enumerate().any(reads_earlier) {
            return Ok(None);
        }
        let mut sizes = Vec::with_capacity(ranges.len());
        for &(_, range) in ranges {
            match self.list(range)?.entries().map_or(0, <[Value]>::len) {
                0 => return Ok(None),
                size => sizes.push(size),
            }
        }
        let tries = sizes.iter().fold(1, |product: usize, &size| product.saturating_mul(size));
        for _ in 0..tries.min(MOST_REJECTED) {
            let places = Vec::from_iter(sizes.iter().map(|&size| luck.below(size)));
            if condition.is_none() || self.first(&places)?.is_some() {
                return Ok(Some(places));
            }
        }
        Ok(None)
    }

    fn running_totals(&mut self) -> Listed<Arc<RunningTotals>> {
        let cache = || self.setting.running_totals.0.lock().expect("nothing panics while it is locked");
        let circumstances = (self.choice.ranges.len() > 1).then(|| self.circumstances());
        if let Some(known) = circumstances.as_ref().and_then(|circumstances| cache().0.get(circumstances).cloned()) {
            return Ok(known);
        }
        let mut running = RunningTotals::default();
        let listed_before = self.listed;
        _ = self.walk(&[], &mut Vec::new(), &mut |places, _, weight| {
            let start = &places[..places.len() - 1];
            if running.totals.is_empty() || !running.starts.ends_with(start) {
                running.starts.extend(start);
                running.totals.push(running.totals.last().cloned().unwrap_or_default());
            }
            running.totals.last_mut().into_iter().for_each(|total| add(total, weight));
            ControlFlow::Continue(())
        })?;
        let running = Arc::new(running);
        if let Some(circumstances) = circumstances.filter(|_| self.listed - listed_before >= WORTH_KEEPING) {
            let (kept, entries) =
                &mut *self.setting.running_totals.0.lock().expect("nothing panics while it is locked");
            if *entries < MOST_TOTALS_KEPT {
                *entries += running.totals.len() + circumstances.2.iter().map(Vec::len).sum::<usize>();
                kept.insert(circumstances, running.clone());
            }
        }
        Ok(running)
    }

    fn circumstances(&self) -> Circumstances {
        let Choice { ranges, condition, weight } = self.choice;
        let (mut variables, mut reads_packets) = (Vec::new(), false);
        let operands = ranges.iter().map(|&(_, range)| range).chain(*condition).chain(*weight);
        for (place, formula) in operands.map(|operand| self.setting.prepared.formula(operand)).enumerate() {
            let is_outer = |slot: &&usize| ranges.iter().take(place).all(|(own, _)| own != *slot);
            variables.extend(formula.variables.iter().filter(is_outer).map(|&slot| self.scene.variables[slot].clone()));
            formula.expr.visit(&mut |part| reads_packets |= matches!(part.kind, Kind::Packet(..)));
        }
        (ranges[0].1, variables, if reads_packets { self.scene.table.packets.clone() } else { Vec::new() })
    }

    /// Visits each option that starts with `start`, with its places, a way to get its values, and its weight. It leaves
    /// the variables as they were.
    fn walk(&mut self, start: &[usize], places: &mut Places, visit: &mut Visitor) -> Listed<ControlFlow<()>> {
        let Some(&(variable, range)) = self.choice.ranges.get(places.len()) else {
            let weight = self.weight()?;
            let value = |&(variable, _): &(usize, Operand)| self.scene.variables[variable].clone();
            let values = || self.choice.ranges.iter().filter_map(value).collect();
            return Ok(if weight == Value::Word(0) {
                ControlFlow::Continue(())
            } else {
                visit(places, &values, &weight)
            });
        };
        let list = self.list(range)?;
        let (skipped, taken) = start.get(places.len()).map_or((0, usize::MAX), |&place| (place, 1));
        let entries = list.entries().unwrap_or_default().iter().enumerate().skip(skipped).take(taken);
        self.listed += COST_OF_A_RANGE + entries.len() as u64;
        if self.listed > MAX_LISTED {
            return Err(self.span.error(format!(
                "this choice has too many options to list; the limit is about {}. Separate `choose` lines have none",
                commas(MAX_LISTED)
            )));
        }
        let old = self.scene.variables[variable].take();
        let mut flow = Ok(ControlFlow::Continue(()));
        for (place, value) in entries {
            self.scene.variables[variable] = Some(value.clone());
            places.push(place);
            flow = self.walk(start, places, visit);
            places.pop();
            if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                break;
            }
        }
        self.scene.variables[variable] = old;
        flow
    }

    fn list(&mut self, range: Operand) -> Listed<Cow<'a, Value>> {
        Ok(self.evaluator.list(range, &self.scene.variables, &self.scene.table)?)
    }

    /// The weight of the present values, which is 0 if they do not pass.
    fn weight(&mut self) -> Listed<Value> {
        let Scene { variables, table } = &*self.scene;
        if let Some(condition) = self.choice.condition
            && !self.evaluator.truth(condition, variables, table)?
        {
            return Ok(Value::Word(0));
        }
        Ok(self.choice.weight.map_or(Ok(Value::Word(1)), |weight| self.evaluator.natural(weight, variables, table))?)
    }
}

type Visitor<'v> = dyn FnMut(&[usize], &dyn Fn() -> Vec<Value>, &Value) -> ControlFlow<()> + 'v;

fn add(sum: &mut BigUint, weight: &Value) {
    match weight.word() {
        Some(word) => *sum += word.unsigned_abs(),
        None => *sum += weight.integer().unwrap_or_default().magnitude(),
    }
}
