//! Searches a trick at small values of its variables, so that a false one is refuted with a performance.

use crate::language::eval::Machine;
use crate::language::script::{Action, Statement};
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use crate::sweep::{self, Progress};
use crate::tricks::findings::{Aborted, Violation};
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::search::{Analysis, search};
use crate::tricks::telling;

/// The greatest value that is tried, and the most points that are looked at to find those that meet the hypotheses.
const MAX_VALUE: u64 = 120;
const MAX_POINTS: usize = 400_000;
/// The least value that is tried, once the natural ones have been.
const LEAST_VALUE: i64 = -3;

/// How far a trial goes. It counts no time, so it finds the same on every machine.
#[derive(Clone, Copy)]
pub struct Reach {
    sizes: usize,
    /// For all the sizes together.
    states: u64,
    /// For one size.
    bytes: usize,
}

impl Reach {
    /// For a guess at an invariant.
    pub const GLANCE: Self = Self { sizes: 8, states: 1_000, bytes: 1 << 20 };
    /// Before a proof is looked for, and when none was found.
    pub const FIRST: Self = Self { sizes: 30, states: 3_000, bytes: 1 << 20 };
    pub const SECOND: Self = Self { sizes: 600, states: 100_000, bytes: 16 << 20 };
}

pub struct Trial<'a> {
    prepared: &'a Prepared<'a>,
    analysis: Analysis<'a>,
    /// The natural values that are still to be tried, and those with a negative one.
    untried: [Box<dyn Iterator<Item = Vec<i64>>>; 2],
    states: u64,
    /// The largest of the first few values at which the trick works.
    pub example: Option<Vec<Value>>,
    /// The first values at which something in it has no value.
    pub undefined: Option<(Vec<Value>, Diagnostic)>,
}

/// Every point with so many natural coordinates, by the greatest of them.
fn points(dimensions: u32) -> impl Iterator<Item = Vec<i64>> {
    let cube = move |side: u64| (0..side.saturating_pow(dimensions)).map(move |number| (side, number));
    let on_shell = move |(side, number): (u64, u64)| {
        let coordinates = (0..dimensions).rev().map(|place| number / side.saturating_pow(place) % side);
        coordinates.clone().any(|own| own + 1 == side).then(|| coordinates.map(|own| own as i64).collect())
    };
    (1..=MAX_VALUE + 1).flat_map(cube).take(MAX_POINTS).filter_map(on_shell)
}

/// Whether values make a good example: they are small, and no two are the same.
fn is_telling(values: &[Value]) -> bool {
    values.iter().enumerate().all(|(place, own)| *own <= Value::Word(7) && !values[..place].contains(own))
}

impl<'a> Trial<'a> {
    pub fn new(prepared: &'a Prepared<'a>) -> Self {
        let dimensions = prepared.trick.for_all.len() as u32;
        let lowered =
            points(dimensions).take(2000).map(|point| Vec::from_iter(point.iter().map(|own| own + LEAST_VALUE)));
        let signed = lowered.filter(|point| point.iter().any(|own| *own < 0));
        let untried: [Box<dyn Iterator<Item = Vec<i64>>>; 2] = [Box::new(points(dimensions)), Box::new(signed)];
        Self { prepared, analysis: Analysis::new(prepared), untried, states: 0, example: None, undefined: None }
    }

    /// Goes on through the values that meet the hypotheses, and gives the first at which the trick fails.
    pub fn small_sizes(&mut self, reach: Reach) -> Option<Vec<Value>> {
        for kind in 0..self.untried.len() {
            let (mut tried, most_states) = (0, self.states + reach.states);
            while tried < reach.sizes && self.states < most_states && sweep::check_time().is_ok() {
                let Some(point) = self.untried[kind].next() else { break };
                let values = Vec::from_iter(point.into_iter().map(Value::from));
                if !self.is_allowed(&values) {
                    continue;
                }
                tried += 1;
                match self.works_at(&values, reach) {
                    Some(false) => return Some(values),
                    Some(true) if kind == 0 && (self.example.is_none() || is_telling(&values)) => {
                        self.example = Some(values)
                    }
                    _ => {}
                }
            }
        }
        None
    }

    fn is_allowed(&self, values: &[Value]) -> bool {
        let trick = self.prepared.trick;
        let variables = (0..trick.variables.len()).map(|slot| values.get(slot).cloned().unwrap_or(Value::Word(0)));
        let mut machine = Machine::new(self.prepared.definitions, variables.collect(), self.prepared.allowed);
        let holds = |hypothesis: &Statement| match hypothesis.action {
            Action::Given(condition) => machine.holds(&trick.operands[condition.0].0).unwrap_or(false),
            _ => true,
        };
        let has_sign = trick.for_all.iter().zip(values).all(|(own, value)| !own.is_natural || *value >= Value::Word(0));
        has_sign && trick.hypotheses.iter().all(holds)
    }

    /// None if that cannot be told, or if no performance counts.
    pub fn works_at(&mut self, values: &[Value], reach: Reach) -> Option<bool> {
        let setting = Setting::new(self.prepared, values);
        let error = match search(&self.analysis, &setting, reach.bytes, &Progress::hidden()) {
            Ok(findings) => {
                self.states += findings.states;
                match &findings.violation {
                    None => return (!findings.is_vacuous).then_some(true),
                    Some(violation @ Violation::Diagnostic(_)) => {
                        telling::confirm(&setting, violation, Default::default()).err()?
                    }
                    Some(_) => return Some(false),
                }
            }
            Err(Aborted::Memory(_)) => {
                self.states += reach.states / 2;
                return None;
            }
            Err(Aborted::Other(error)) => error,
        };
        self.states += reach.states / 8;
        self.undefined.get_or_insert((values.to_vec(), error));
        None
    }
}
