//! Sweeps a claim: nested ranges, each of which may depend on the variables before it.

use super::eval::{Machine, Number};
use super::source::Fault;
use super::syntax::{Claim, Definition, Expr, Range};
use crate::sweep::{self, Budget, Progress, Scan, Tally};
use crate::words::commas;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use std::{iter, ops::ControlFlow, time::Duration};

pub const MAX_CASES: f64 = 1e12;
const LONGEST_CHUNK: f64 = 65536.0;
/// About how many points are tried to estimate a claim's size.
const SAMPLES: f64 = 4096.0;

/// The values at which a claim is false or, with a fault, has no meaning.
pub struct Stop {
    pub values: Vec<BigInt>,
    pub fault: Option<Fault>,
}

/// The cases in which the first variables have these values, and the next is in a range.
struct Chunk {
    fixed: Vec<BigInt>,
    low: BigInt,
    high: BigInt,
}

pub struct Sweep<'a> {
    pub claim: &'a Claim,
    pub definitions: &'a [Definition],
    /// The time for one case.
    pub allowed: Duration,
}

impl Sweep<'_> {
    fn machine(&self, values: &[BigInt]) -> Machine<'_, BigInt> {
        Machine::new(self.definitions, values.to_vec(), self.allowed)
    }

    /// The range of the variable that comes after these values.
    fn bounds(&self, fixed: &[BigInt]) -> Result<(BigInt, BigInt), Fault> {
        bounds(&self.claim.ranges[fixed.len()], &mut self.machine(fixed))
    }

    /// About how many points the sweep visits.
    pub fn size(&self) -> f64 {
        let samples = SAMPLES.powf(1.0 / self.claim.ranges.len().saturating_sub(1).max(1) as f64) as u32;
        self.estimate(&mut Vec::new(), samples, Budget::starting_now(Duration::from_secs(1)))
    }

    /// The points under some values, judged from evenly spread samples of each later variable.
    fn estimate(&self, fixed: &mut Vec<BigInt>, samples: u32, budget: Budget) -> f64 {
        let Some(Ok((low, high))) = (fixed.len() < self.claim.ranges.len()).then(|| self.bounds(fixed)) else {
            return 1.0;
        };
        let length = (high - &low + 1u8).max(BigInt::ZERO);
        let taken = if fixed.len() + 1 == self.claim.ranges.len() { 1 } else { samples };
        let taken = length.to_u32().map_or(taken, |length| length.min(taken));
        let (mut total, mut tried) = (0.0, 0);
        for sample in (0..taken).take_while(|&sample| sample == 0 || budget.check().is_ok()) {
            fixed.push(&low + &length * (2 * sample + 1) / (2 * taken));
            (total, tried) = (total + self.estimate(fixed, samples, budget), tried + 1);
            fixed.pop();
        }
        (total / f64::from(tried.max(1)) * length.to_f64().unwrap_or(f64::MAX)).max(1.0)
    }

    /// Cuts the sweep into chunks of about `target` points, in order. Estimates decide only where the cuts fall.
    fn chunks(&self, whole: Chunk, target: f64) -> impl Iterator<Item = (Chunk, u64)> {
        let mut pending = vec![whole];
        iter::from_fn(move || {
            loop {
                let Chunk { fixed, low, high } = pending.pop()?;
                if low > high {
                    continue;
                }
                let with = |value: &BigInt| [&fixed[..], std::slice::from_ref(value)].concat();
                let under = |value: &BigInt| self.estimate(&mut with(value), 1, Budget::UNLIMITED);
                let each = under(&low);
                let guess = high.clone().min(&low + (target / each) as u64);
                let each = if each > target { each } else { each.max(under(&guess)).min(target) };
                let last = high.clone().min(&low + ((target / each) as u64).saturating_sub(1));
                pending.push(Chunk { fixed: fixed.clone(), low: &last + 1u8, high });
                match (each > target).then(|| self.bounds(&with(&low))) {
                    Some(Ok((inner_low, high))) if !is_too_long(&(&high - &inner_low)) => {
                        pending.push(Chunk { fixed: with(&low), low: inner_low, high })
                    }
                    _ => {
                        let steps = each * (&last - &low + 1u8).to_f64().unwrap_or(1.0);
                        return Some((Chunk { fixed, low, high: last }, steps as u64));
                    }
                }
            }
        })
    }

    pub fn run(&self, label: &str) -> Tally<Stop> {
        let size = self.size();
        let progress = Progress::new(label, size as u64);
        match (!self.claim.ranges.is_empty()).then(|| self.bounds(&[])) {
            Some(Ok((low, high))) => {
                let chunks =
                    self.chunks(Chunk { fixed: Vec::new(), low, high }, (size / 256.0).clamp(1.0, LONGEST_CHUNK));
                sweep::search(chunks, &progress, |Chunk { mut fixed, low, high }, scan| {
                    self.range(&mut fixed, low, high, scan)
                })
            }
            _ => sweep::search(iter::once(((), 1)), &progress, |(), scan| self.under(&mut Vec::new(), scan)),
        }
    }

    /// Every case that starts with these values.
    fn under(&self, fixed: &mut Vec<BigInt>, scan: &mut Scan<Stop>) -> ControlFlow<()> {
        let stop = |fault: Option<Fault>| Err(Stop { values: fixed.clone(), fault });
        if fixed.len() < self.claim.ranges.len() {
            return match self.bounds(fixed) {
                Ok((low, high)) if is_too_long(&(&high - &low)) => {
                    let message = format!("this range passes the limit of {} cases", commas(MAX_CASES));
                    scan.case(stop(Some(self.claim.ranges[fixed.len()].high.place.fault(message))))
                }
                Ok((low, high)) => self.range(fixed, low, high, scan),
                Err(fault) => scan.case(stop(Some(fault))),
            };
        }
        match self.judge(&mut self.machine(fixed)) {
            Ok(None) => scan.skip(),
            Ok(Some(true)) => scan.case(Ok(())),
            Ok(Some(false)) => scan.case(stop(None)),
            Err(fault) => scan.case(stop(Some(fault))),
        }
    }

    fn range(&self, fixed: &mut Vec<BigInt>, mut low: BigInt, high: BigInt, scan: &mut Scan<Stop>) -> ControlFlow<()> {
        let words: Option<Vec<i64>> = fixed.iter().map(BigInt::to_i64).collect();
        if let (Some(words), Some(low), Some(high)) = (words, low.to_i64(), high.to_i64()) {
            return self.word_range(&mut Machine::new(self.definitions, words, self.allowed), low, high, scan);
        }
        while !(&high - &low).is_negative() {
            fixed.push(low.clone());
            self.under(fixed, scan)?;
            fixed.pop();
            low += 1u8;
        }
        scan.skip()
    }

    /// The same on machine words. Whatever they cannot settle as holding goes back to bigints.
    fn word_range(&self, machine: &mut Machine<i64>, low: i64, high: i64, scan: &mut Scan<Stop>) -> ControlFlow<()> {
        let slot = machine.stack.len();
        let inner = self.claim.ranges.get(slot + 1);
        machine.stack.push(0);
        for value in low..=high {
            machine.stack[slot] = value;
            let settled = match inner {
                Some(inner) => bounds(inner, machine)
                    .ok()
                    .filter(|(low, high)| !is_too_long(&high.saturating_sub(*low)))
                    .map(|(low, high)| self.word_range(machine, low, high, scan)),
                None => match self.judge(machine) {
                    Ok(Some(true)) => Some(scan.case(Ok(()))),
                    Ok(None) => Some(scan.skip()),
                    _ => None,
                },
            };
            settled
                .unwrap_or_else(|| self.under(&mut machine.stack.iter().map(|&word| word.into()).collect(), scan))?;
        }
        machine.stack.pop();
        scan.skip()
    }

    /// Whether a case holds, or None if `where` leaves it out.
    #[inline(always)]
    fn judge<N: Number + Zero>(&self, machine: &mut Machine<N>) -> Result<Option<bool>, N::Fault> {
        let mut holds = |condition: &Expr| machine.value(condition).map(|truth| !truth.is_zero());
        if !self.claim.filter.as_ref().map_or(Ok(true), &mut holds)? {
            return Ok(None);
        }
        holds(&self.claim.shown).map(Some)
    }
}

/// The lowest and highest value of a range, which is empty if its guard fails.
fn bounds<N: Number>(Range { guard, low, high, .. }: &Range, machine: &mut Machine<N>) -> Result<(N, N), N::Fault> {
    if guard.as_ref().map(|guard| machine.value(guard)).transpose()? == Some(N::from(0)) {
        return Ok((N::from(1), N::from(0)));
    }
    Ok((machine.value(low)?, machine.value(high)?))
}

/// For an inner range that the estimate's samples missed.
fn is_too_long(length: &impl ToPrimitive) -> bool {
    length.to_f64() > Some(MAX_CASES)
}
