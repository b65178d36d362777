//! Random testing with shrinking, to tell a false step from an unjustified one. It shares no algebra with the kernel.

use crate::kernel::{Binder, Comparison, Form, Function, Recipe, Sort, Symbol, Term};
use crate::prover::standard::CONGRUENT;
use crate::sweep::Budget;
use crate::words::{brief, join};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::BTreeMap;

pub const TRIALS: u64 = 20_000;
/// The effort for one point, and for all together.
const STEPS_EACH: u64 = 20_000;
const STEPS: u64 = 3_000_000;
const MAX_BITS: u64 = 1 << 14;
/// The most points that are tried to make a counterexample smaller.
const MAX_SHRINKS: usize = 200;

/// A variable, or a sequence and an index.
type Place = (Symbol, Option<BigInt>);

/// Values for variables and sequences, each drawn when it is first needed.
pub struct Assignment {
    random: fastrand::Rng,
    radius: i64,
    is_signed: bool,
    values: BTreeMap<Place, BigInt>,
    steps: u64,
}

impl Assignment {
    /// The assignment of one trial. Early trials draw small values, and the first few none that is negative.
    pub fn new(number: u64) -> Self {
        let radius = if number < TRIALS / 2 { 1 + (number / 16).isqrt() } else { 1 << (number % 12) };
        let is_signed = number > 60 && number.is_multiple_of(3);
        let random = fastrand::Rng::with_seed(number);
        Self { random, radius: radius as i64, is_signed, values: BTreeMap::new(), steps: STEPS_EACH }
    }

    /// A point at which some variables have these values.
    pub fn at(values: Vec<(Symbol, BigInt)>) -> Self {
        Self { values: values.into_iter().map(|(symbol, value)| ((symbol, None), value)).collect(), ..Self::new(0) }
    }

    fn breaks(&mut self, hypotheses: &[Term], goal: &Term) -> bool {
        hypotheses.iter().all(|own| self.test(own, true) == Some(true)) && self.holds(goal) == Some(false)
    }

    /// The point, if the hypotheses hold there and the goal does not.
    pub fn breaking(mut self, hypotheses: &[Term], goal: &Term) -> Option<Self> {
        self.breaks(hypotheses, goal).then_some(Self { steps: STEPS_EACH, ..self })
    }

    /// A counterexample like this one, with values as near to 0 as moving one at a time can bring them.
    pub fn shrunk(mut self, hypotheses: &[Term], goal: &Term) -> Self {
        let mut tries = 0..MAX_SHRINKS;
        loop {
            let nearer = |(place, value): (&Place, &BigInt)| {
                let values = [BigInt::ZERO, BigInt::one(), value.abs(), value / 2, value - value.signum()];
                let is_nearer = |own: &BigInt| (own.abs(), own.is_negative()) < (value.abs(), value.is_negative());
                values.into_iter().filter(is_nearer).map(|value| (place.clone(), value)).collect::<Vec<_>>()
            };
            let moved = |(change, _)| {
                let values = self.values.clone().into_iter().chain([change]).collect();
                Self { values, ..Self::new(0) }.breaking(hypotheses, goal)
            };
            let Some(smaller) = self.values.iter().flat_map(nearer).zip(&mut tries).find_map(moved) else {
                return self;
            };
            self = smaller;
        }
    }

    fn place(&mut self, term: &Term) -> Option<Place> {
        match (term.form(), term.parts()) {
            (Form::Symbol(symbol), _) => Some((symbol.clone(), None)),
            (Form::Entry, [sequence, index]) => Some((self.place(sequence)?.0, Some(self.value(index)?))),
            _ => None,
        }
    }

    /// None if the term has no value, or a costly one.
    pub fn value(&mut self, term: &Term) -> Option<BigInt> {
        let parts = term.parts();
        let value = match term.form() {
            Form::Integer(value) => value.clone(),
            Form::Symbol(_) | Form::Entry => {
                let place = self.place(term)?;
                let least = if self.is_signed && place.0.sort != Sort::NaturalSequence { -self.radius } else { 0 };
                self.values.entry(place).or_insert_with(|| self.random.i64(least..=self.radius).into()).clone()
            }
            Form::Add => parts.iter().map(|part| self.value(part)).sum::<Option<BigInt>>()?,
            Form::Negate => -self.value(&parts[0])?,
            Form::Multiply => {
                parts.iter().try_fold(BigInt::one(), |product, part| small(product * self.value(part)?))?
            }
            Form::Divide | Form::Remainder => {
                let dividend = self.value(&parts[0])?;
                let (quotient, remainder) = dividend.div_mod_floor(&self.value(&parts[1]).filter(|m| !m.is_zero())?);
                if *term.form() == Form::Divide { quotient } else { remainder }
            }
            Form::Power => {
                let base = self.value(&parts[0])?;
                let exponent = self.value(&parts[1])?.to_u32()?;
                (base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_BITS).then(|| base.pow(exponent))?
            }
            Form::If => self.holds(&parts[0]).and_then(|holds| self.value(&parts[if holds { 1 } else { 2 }]))?,
            Form::Call(function) => self.call(function, parts)?,
            Form::Over(binder) => {
                let mut total = BigInt::from(u8::from(*binder == Binder::Product));
                for body in self.bodies(term)? {
                    let value = self.value(&body)?;
                    total = if *binder == Binder::Product { small(total * value)? } else { total + value };
                }
                total
            }
            Form::Bound(_) | Form::Compare(_) | Form::Not | Form::And => return None,
        };
        self.steps = self.steps.checked_sub(1 + (value.bits() / 512).pow(2))?;
        Some(value)
    }

    fn bodies<'t>(&mut self, term: &'t Term) -> Option<impl Iterator<Item = Term> + use<'t>> {
        let low = self.value(&term.parts()[0])?;
        let count = (self.value(&term.parts()[1])? - &low + BigInt::one()).max(BigInt::ZERO).to_u64()?;
        self.steps = self.steps.checked_sub(count.checked_mul(term.size())?)?;
        Some((0..count).map(move |place| term.at(&(&low + place).into())))
    }

    /// Each parameter with the value of its argument.
    fn arguments(&mut self, function: &Function, arguments: &[Term]) -> Option<Vec<(Symbol, Term)>> {
        let value = |part: &Term| {
            if part.sort() == Sort::Number { self.value(part).map(Term::from) } else { Some(part.clone()) }
        };
        Some(function.values(&arguments.iter().map(value).collect::<Option<Vec<_>>>()?))
    }

    fn substituted(&mut self, term: &Term, values: &[(Symbol, Term)]) -> Option<Term> {
        self.steps = self.steps.checked_sub(term.size())?;
        Some(term.substitute(values))
    }

    fn call(&mut self, function: &Function, arguments: &[Term]) -> Option<BigInt> {
        let mut values = self.arguments(function, arguments)?;
        let (first, starts, earlier, step) = match function.recipe() {
            Recipe::Plain(body) => return self.substituted(body, &values).and_then(|body| self.value(&body)),
            Recipe::Recursive { first, starts, earlier, step } => (first, starts, earlier, step),
        };
        let wanted = (values[0].1.as_integer()? - first).to_usize()?;
        let mut found: Vec<BigInt> = Vec::new();
        for place in 0..=wanted {
            let term = starts.get(place).unwrap_or(step);
            if let Some(oldest) = place.checked_sub(starts.len()) {
                values.truncate(arguments.len());
                values[0].1 = Term::from(first + oldest);
                values.extend(earlier.iter().cloned().zip(found[oldest..].iter().cloned().map(Term::from)));
            }
            found.push(self.substituted(term, &values).and_then(|term| self.value(&term)).and_then(small)?);
        }
        found.pop()
    }

    pub fn holds(&mut self, proposition: &Term) -> Option<bool> {
        self.test(proposition, false)
    }

    /// With `is_wanted`, a variable that has no value yet is drawn so as to satisfy the comparison that it stands in.
    fn test(&mut self, proposition: &Term, is_wanted: bool) -> Option<bool> {
        let parts = proposition.parts();
        match proposition.form() {
            Form::Not => self.holds(&parts[0]).map(|holds| !holds),
            Form::And => Some(self.test(&parts[0], is_wanted)? && self.test(&parts[1], is_wanted)?),
            Form::Over(_) => self
                .bodies(proposition)?
                .map(|body| self.test(&body, is_wanted))
                .find(|holds| *holds != Some(true))
                .unwrap_or(Some(true)),
            Form::Call(function) if *function == *CONGRUENT => {
                let [left, right, modulus] = [self.value(&parts[0])?, self.value(&parts[1])?, self.value(&parts[2])?];
                Some(if modulus.is_zero() { left == right } else { (left - right).is_multiple_of(&modulus) })
            }
            Form::Call(function) if let Recipe::Plain(body) = function.recipe() => {
                let values = self.arguments(function, parts)?;
                self.substituted(body, &values).and_then(|body| self.test(&body, is_wanted))
            }
            Form::Compare(comparison) => {
                if is_wanted {
                    self.steer(*comparison, parts)?;
                }
                let order = self.value(&parts[0])?.cmp(&self.value(&parts[1])?);
                Some(match comparison {
                    Comparison::Equal => order.is_eq(),
                    Comparison::Less => order.is_lt(),
                    Comparison::AtMost => order.is_le(),
                    Comparison::Greater => order.is_gt(),
                    Comparison::AtLeast => order.is_ge(),
                })
            }
            _ => None,
        }
    }

    fn steer(&mut self, comparison: Comparison, sides: &[Term]) -> Option<()> {
        for (own, other, direction) in [(&sides[0], &sides[1], 1), (&sides[1], &sides[0], -1)] {
            let Some(place) = self.place(own).filter(|place| !self.values.contains_key(place)) else { continue };
            let room = self.random.i64(0..=self.radius);
            let gap = match comparison {
                Comparison::Equal => 0,
                Comparison::Less => -1 - room,
                Comparison::AtMost => -room,
                Comparison::Greater => 1 + room,
                Comparison::AtLeast => room,
            };
            let value = self.value(other)? + gap * direction;
            let is_allowed = place.0.sort != Sort::NaturalSequence || value >= BigInt::ZERO;
            // Some points are left to chance, for bounds that are far from the values that matter.
            if is_allowed && (gap == 0 || self.random.bool()) {
                self.values.entry(place).or_insert(value);
            }
        }
        Some(())
    }

    /// The values that were drawn, as in `a = 1, d(0) = 2`.
    pub fn describe(&self, variables: &[Symbol]) -> String {
        let in_order =
            variables.iter().flat_map(|variable| self.values.iter().filter(move |((own, _), _)| own == variable));
        let values = in_order.map(|((symbol, index), value)| match index {
            Some(index) => format!("{}({}) = {}", symbol.name, brief(index), brief(value)),
            None => format!("{} = {}", symbol.name, brief(value)),
        });
        join(values, ", ")
    }
}

fn small(value: BigInt) -> Option<BigInt> {
    (value.bits() <= MAX_BITS).then_some(value)
}

/// The first of so many points at which the hypotheses hold and the goal does not.
pub fn find(hypotheses: &[Term], goal: &Term, points: u64, budget: Budget) -> Option<Assignment> {
    let mut steps = STEPS / TRIALS * points;
    if hypotheses.iter().chain([goal]).all(|proposition| proposition.symbols().is_empty()) {
        // There is only one point, so it gets all the effort.
        return Assignment { steps, ..Assignment::new(0) }.breaking(hypotheses, goal);
    }
    for number in 0..points {
        let mut point = Assignment::new(number);
        if point.breaks(hypotheses, goal) {
            return Some(Assignment { steps: STEPS_EACH, ..point });
        }
        steps = steps.checked_sub(STEPS_EACH - point.steps).filter(|_| budget.check().is_ok())?;
    }
    None
}
