//! Workings that go through values: the bounds of each quotient, a short range, and the remainders of each power.

use super::line::{Line, quoted};
use super::premises::{Premise, Scope, congruence};
use super::scratch::{Scratch, is_compound};
use super::tidy::numbers;
use crate::kernel::{Binder, Fact, Form, Law, Rule, Term, excess, multiple};
use crate::prover::counterexample::Assignment;
use crate::prover::notation::printed;
use crate::prover::proof::derivation;
use crate::prover::search::{Effort, is_linear};
use crate::words::{join, list};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};
use std::collections::{BTreeSet, HashSet};

/// The greatest modulus whose remainders are written out.
const MAX_MODULUS: u64 = 13;
/// The most remainders that a reader is asked to try.
const MAX_PERIOD: u64 = 1000;
/// The most values of a range that are written out.
const MAX_VALUES: usize = 16;

type Range = [BigInt; 2];

/// A goal that interval arithmetic settles, from the bounds on its variables.
pub fn ranges(scratch: &mut Scratch, goal: &Term, scope: &Scope) -> Option<Vec<Line>> {
    let is_quotient = |number: &Term| *number.form() == Form::Divide;
    let gap = excess(goal)?;
    let normal = scratch.normal(&gap.term)?;
    numbers(&scratch.algebra.term(&normal)).iter().find(|number| is_quotient(number))?;
    let [low, high] = range(scratch, &gap.term, scope)?;
    if low.is_negative() || (gap.is_zero && high.is_positive()) || goal.symbols().is_empty() {
        return None;
    }
    let mut seen = HashSet::new();
    let mut lines = Vec::new();
    for number in numbers(goal).iter().filter(|number| !number.symbols().is_empty() && seen.insert(*number)) {
        let reason = match number.form() {
            Form::Symbol(_) => "given",
            _ if is_compound(number) => "working out both ends",
            _ => continue,
        };
        let [low, high] = range(scratch, number, scope)?.map(Term::from);
        let bounds = if low == high { number.equals(&low) } else { low.at_most(number).and(&number.at_most(&high)) };
        scratch.prove(&bounds, scope, &[], Effort::FAIR)?;
        lines.push(Line::formula(printed(&bounds), reason));
    }
    Some(lines)
}

fn range(scratch: &mut Scratch, number: &Term, scope: &Scope) -> Option<Range> {
    let mut parts = number.parts().iter().map(|part| range(scratch, part, scope));
    Some(match number.form() {
        Form::Integer(value) => [value.clone(), value.clone()],
        Form::Add => parts.try_fold(Range::default(), |[a, b], part| part.map(|[c, d]| [a + c, b + d]))?,
        Form::Negate => parts.next()?.map(|[low, high]| [-high, -low])?,
        Form::Multiply => parts.try_fold([BigInt::one(), BigInt::one()], |[a, b], part| {
            let corners = part.map(|[c, d]| [&a * &c, a * &d, &b * c, b * d])?;
            Some([corners.iter().min()?.clone(), corners.iter().max()?.clone()])
        })?,
        Form::Divide => {
            let divisor = number.parts()[1].as_integer().filter(|divisor| divisor.is_positive())?;
            parts.next()??.map(|end| end.div_floor(divisor))
        }
        Form::Call(_) => range(scratch, &Law::Unfold(number.clone()).statement()?.1.parts()[1], scope)?,
        Form::Symbol(_) => {
            let excesses = || scope.0.iter().filter_map(|premise| excess(premise.statement()));
            let low = excesses().filter_map(|own| scratch.normal(&number.minus(&own.term))?.as_constant()).max()?;
            let high = excesses().filter_map(|own| scratch.normal(&number.plus(&own.term))?.as_constant()).min()?;
            [low, high]
        }
        _ => return None,
    })
}

/// A comparison or congruence of plain numbers, at each value of a short range.
pub fn values(every: &Term) -> Option<Vec<Line>> {
    let (Form::Over(Binder::Every), [low, high, _]) = (every.form(), every.parts()) else { return None };
    let [low, high] = [low, high].map(|end| i32::try_from(end.as_integer()?).ok());
    let range = Some(low?..=high?).filter(|range| (1..=MAX_VALUES).contains(&range.clone().count()))?;
    let line = |value: i32| {
        let statement = every.at(&value.into());
        let at = |number: &Term| Assignment::at(Vec::new()).value(number);
        let (_, relation) = statement.without_denial();
        let (noun, [left, right]) = match (congruence(relation), relation.form(), relation.parts()) {
            (Some([a, b, modulus]), ..) => ("remainders", [a, b].map(|side| at(&side.join(Form::Remainder, modulus)))),
            (None, Form::Compare(_), [a, b]) => ("sides", [a, b].map(at)),
            _ => return None,
        };
        Some(Line::formula(printed(&statement), format!("the {noun} are {} and {}", left?, right?)))
    };
    every.symbols().is_empty().then(|| range.map(line).collect())?
}

/// The remainders that the kernel tried for a fact, if it tried any, with those of each polynomial in one variable.
pub fn remainders(scratch: &mut Scratch, fact: &Fact, premises: &[Premise]) -> Option<Vec<Line>> {
    let given = premises.iter().filter(|premise| premise.is_cited()).map(Premise::statement);
    let statements: Vec<&Term> = [fact.conclusion()].into_iter().chain(given).collect();
    let mut polynomials = Vec::new();
    statements.iter().for_each(|own| collect_polynomials(scratch, own, &mut polynomials));
    let period =
        statements.iter().try_fold(1, |all: u64, own| Some(all.lcm(&period(own)?)).filter(|all| *all <= MAX_PERIOD));
    let moduli: BTreeSet<u64> = match period.filter(|_| !polynomials.is_empty()) {
        Some(period) if period <= MAX_MODULUS => [period].into(),
        _ => {
            let tried = derivation(fact).into_iter().filter(|own| matches!(own.rule(), Rule::Remainders(_)));
            let tried: Vec<_> = tried.filter_map(|own| multiple(own.conclusion())).collect();
            // The search may have tried the remainders of a quotient, which the reader never sees.
            let is_plain = tried.iter().all(|(term, ..)| !numbers(term).iter().any(is_compound));
            if is_plain { tried.iter().map(|(_, modulus, _)| *modulus).collect() } else { [period?].into() }
        }
    };
    moduli.first()?;
    let mut lines = Vec::new();
    for &modulus in moduli.iter().filter(|modulus| **modulus <= MAX_MODULUS) {
        for polynomial in &polynomials {
            let variable = polynomial.symbols().pop_first()?;
            let remainder = polynomial.join(Form::Remainder, &modulus.into());
            let at = |value: u64| Assignment::at(vec![(variable.clone(), value.into())]).value(&remainder);
            let values: Vec<BigInt> = (0..modulus).map(at).collect::<Option<_>>()?;
            let cases = format!(
                "as {} is {}",
                quoted(&variable.term().join(Form::Remainder, &modulus.into())),
                join(0..modulus, ", ")
            );
            lines.push(Line::formula(format!("{} = {}", printed(&remainder), join(values, ", ")), cases));
        }
    }
    let words = format!("It is enough to try every remainder on division by {}.", list(&moduli, "and"));
    lines.insert(0, Line::words(words));
    Some(lines)
}

/// A number that can be added to any variable without changing whether a statement holds.
fn period(statement: &Term) -> Option<u64> {
    let modulo = |polynomials: &[Term], modulus: &Term| {
        let is_plain = !polynomials.iter().flat_map(numbers).any(|number| is_compound(&number));
        u64::try_from(modulus.as_integer()?).ok().filter(|modulus| is_plain && (1..=MAX_PERIOD).contains(modulus))
    };
    match (congruence(statement), statement.form(), statement.parts()) {
        (Some([sides @ .., modulus]), ..) => modulo(sides, modulus),
        (_, Form::Remainder, [dividend @ .., modulus]) => modulo(dividend, modulus),
        (_, Form::Integer(_), _) => Some(1),
        (_, Form::Not | Form::And | Form::Compare(_), parts) => {
            parts.iter().try_fold(1, |all: u64, part| Some(all.lcm(&period(part)?)).filter(|all| *all <= MAX_PERIOD))
        }
        _ => None,
    }
}

/// The largest parts of a term that are polynomials in one variable, and not linear.
fn collect_polynomials(scratch: &mut Scratch, term: &Term, found: &mut Vec<Term>) {
    let within = numbers(term);
    if within.last() == Some(term) && term.symbols().len() == 1 && !within.iter().any(is_compound) {
        let is_curved = scratch.normal(term).is_some_and(|normal| !is_linear(&normal));
        found.extend((is_curved && !found.contains(term)).then(|| term.clone()));
    } else {
        term.parts().iter().for_each(|part| collect_polynomials(scratch, part, found));
    }
}
