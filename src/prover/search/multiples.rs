//! Reasoning about multiples of a divisor that may be any polynomial, and with equations that solve for no atom.

use super::algebra::{Algebra, Known, Multiples, constant, degree, difference, is_linear, negated, negative, varying};
use super::branch::Branch;
use super::ideal::{Ideal, Reduction};
use crate::kernel::{Comparison, Fact, Form, Law, Polynomial, Ruled, Term};
use crate::prover::logic::{assume, deny, law};
use crate::prover::standard::CONGRUENT;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

/// The effort for the consequences of the equations, when no particular one is sought.
pub const BASIS_EFFORT: u64 = 10_000;
/// The least degree of a congruence that is tried before any atom is taken out of it.
const HIGH_DEGREE: u64 = 12;

/// Adds each `a % m = 0`, and the opposite of each `a ≠ b`, that follows from multiples of the equations.
pub fn find_multiples(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<()> {
    let effort = 20_000 << (3 * branch.depth);
    for remainder in branch.remainders(algebra) {
        let [dividend, divisor] = [0, 1].map(|place| &remainder.parts()[place]);
        if !branch.is_closed()
            && !branch.numbers.value(algebra, &remainder)?.0.0.is_empty()
            && let Some(Some((quotient, exact))) =
                algebra.within(effort, |algebra| divide(algebra, branch, dividend, divisor))?
        {
            branch.add(algebra, &law(Law::Multiple(dividend.clone(), divisor.clone(), quotient), &[&exact])?, 0)?;
        }
    }
    for unequal in branch.unequal.clone() {
        let equation = unequal.conclusion().opposite();
        let gap = equation.parts()[0].minus(&equation.parts()[1]);
        if !branch.is_closed()
            && let Some(Some((_, zero))) =
                algebra.within(effort, |algebra| divide(algebra, branch, &gap, &Term::from(0)))?
        {
            branch.add(algebra, &zero, 0)?;
        }
    }
    Ok(())
}

/// A congruence of high degree, from known congruences and equations as they stand. A branch would put m·q + y in
/// place of an x that is congruent to y, and a high power of that is too long.
pub fn high_congruence(algebra: &mut Algebra, goal: &Term, known: &[Fact]) -> Ruled<Option<Fact>> {
    let Some([gap, modulus]) = gap_and_modulus(goal) else { return Ok(None) };
    if algebra.normal(&gap)?.0.0.keys().all(|monomial| degree(monomial) < HIGH_DEGREE) {
        return Ok(None);
    }
    let mut branch = Branch::default();
    for fact in known {
        let equation = match gap_and_modulus(fact.conclusion()) {
            Some([gap, modulus]) => {
                let exact = law(Law::Unfold(fact.conclusion().clone()), &[fact])?;
                let division = law(Law::Division(gap, modulus), &[])?;
                let both = vec![(constant(1), algebra.known(&exact)?), (constant(1), algebra.known(&division)?)];
                algebra.sum(both)?
            }
            None if *fact.conclusion().form() == Form::Compare(Comparison::Equal) => algebra.known(fact)?,
            None => continue,
        };
        let equation = branch.numbers.reduced(algebra, &equation)?;
        branch.numbers.rows.extend((!equation.value.0.is_empty()).then_some(equation));
    }
    let Some((quotient, exact)) = divide(algebra, &branch, &gap, &modulus)? else { return Ok(None) };
    law(Law::Refold(goal.clone()), &[&law(Law::Multiple(gap, modulus, quotient), &[&exact])?]).map(Some)
}

/// a − b and m, of a ≡ b (mod m).
fn gap_and_modulus(proposition: &Term) -> Option<[Term; 2]> {
    let (Form::Call(function), [a, b, m]) = (proposition.form(), proposition.parts()) else { return None };
    (*function == *CONGRUENT).then(|| [a.minus(b), m.clone()])
}

fn multiplied(algebra: &mut Algebra, multiples: &Multiples, factor: &Polynomial) -> Ruled<Multiples> {
    multiples.iter().map(|(own, known)| Ok((algebra.times(own, factor)?, known.clone()))).collect()
}

/// A quotient q, and that the dividend is the divisor times q. Linear arithmetic is left to do what it can.
fn divide(algebra: &mut Algebra, branch: &Branch, dividend: &Term, divisor: &Term) -> Ruled<Option<(Term, Fact)>> {
    let (whole, added_to_whole) = branch.numbers.value(algebra, dividend)?;
    let (modulus, added_to_modulus) = branch.numbers.value(algebra, divisor)?;
    let equations = branch.numbers.equations();
    let is_all_linear = is_linear(&whole) && equations.iter().all(|equation| is_linear(&equation.value));
    if modulus.as_constant().is_some() && (is_all_linear || equations.is_empty()) {
        return Ok(None);
    }
    // A multiple of the goal may follow where the goal does not, as x = y from 3·x = 3·y.
    let leading = equations.iter().filter_map(|equation| equation.value.0.values().next_back());
    let common = leading.fold(BigInt::one(), |common, coefficient| common.lcm(coefficient));
    let is_worth_scaling = !common.is_one() && !modulus.0.is_empty() && branch.depth > 0;
    for factor in [BigInt::one()].into_iter().chain(is_worth_scaling.then_some(common)) {
        let mut ideal = Ideal::new(algebra, &modulus.clone().scaled(&factor), &equations)?;
        let Some(Reduction { scale, quotient, mut added, .. }) =
            ideal.absorb(algebra, &whole.clone().scaled(&factor))?
        else {
            continue;
        };
        let scale = scale * factor;
        added.extend(multiplied(algebra, &added_to_whole, &constant(scale.clone()))?);
        added.extend(negated(multiplied(algebra, &added_to_modulus, &quotient.clone().scaled(&scale))?));
        let quotient = algebra.term(&quotient);
        let exact = algebra.combine_scaled(dividend.equals(&divisor.times(&quotient)), added, scale)?;
        return Ok(Some((quotient, exact)));
    }
    Ok(None)
}

/// Rounds by divisors that are not constants: if m·x + c is at least 0 and c is below m, then x is at least 0.
pub fn round(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<()> {
    let mut done = Vec::new();
    for remainder in branch.remainders(algebra) {
        let (divisor, _) = branch.numbers.value(algebra, &remainder.parts()[1])?;
        if divisor.as_constant().is_some() || done.contains(&divisor) {
            continue;
        }
        for modulus in [divisor.clone(), negative(&divisor)] {
            if let Some(positive) = branch.numbers.at_least_zero(algebra, &difference(&modulus, &constant(1)))? {
                round_by(algebra, branch, &modulus, &positive)?;
                break;
            }
        }
        done.push(divisor);
    }
    Ok(())
}

/// Rounds each bound, and each sum of two, that is a multiple of the modulus but for a constant.
fn round_by(algebra: &mut Algebra, branch: &mut Branch, modulus: &Polynomial, positive: &Known) -> Ruled<()> {
    let mut ideal = Ideal::new(algebra, modulus, &branch.numbers.equations())?;
    ideal.complete(algebra, BASIS_EFFORT)?;
    let mut bounds = Vec::new();
    for bound in branch.numbers.bounds() {
        let Reduction { rest, quotient, mut added, .. } = ideal.reduce(algebra, &bound.value)?;
        added.push((constant(1), bound));
        bounds.push((rest, quotient, added));
    }
    algebra.spend(bounds.len().pow(2) / 4)?;
    for (place, (rest, quotient, parts)) in bounds.iter().enumerate() {
        let Some((lead, own)) = varying(rest).next_back() else {
            cut(algebra, branch, positive, rest, quotient, parts.clone())?;
            continue;
        };
        for (other_rest, other_quotient, other_parts) in &bounds[..place] {
            let Some(other) = other_rest.0.get(lead).filter(|other| other.sign() != own.sign()) else { continue };
            let [a, b] = [other, own].map(|coefficient| coefficient.abs() / own.gcd(other));
            let weighted = |left: &Polynomial, right: &Polynomial| {
                difference(&left.clone().scaled(&a), &right.clone().scaled(&-&b))
            };
            let rest = weighted(rest, other_rest);
            if rest.as_constant().is_some() {
                let mut sum = multiplied(algebra, parts, &constant(a.clone()))?;
                sum.extend(multiplied(algebra, other_parts, &constant(b.clone()))?);
                cut(algebra, branch, positive, &rest, &weighted(quotient, other_quotient), sum)?;
            }
        }
    }
    Ok(())
}

/// The sum is m·x + c, and `positive` is m − 1.
fn cut(
    algebra: &mut Algebra,
    branch: &mut Branch,
    positive: &Known,
    c: &Polynomial,
    x: &Polynomial,
    mut sum: Multiples,
) -> Ruled<()> {
    let is_short = c.as_constant().is_some_and(|c| c.is_negative());
    let too_low = algebra.term(x).below(&Term::from(u8::from(is_short)));
    if branch.is_closed() || x.as_constant().is_some() || branch.show(algebra, &too_low.denied())?.is_some() {
        return Ok(());
    }
    if !is_short {
        let Some(room) = branch.numbers.at_least_zero(algebra, &difference(&positive.value, c))? else { return Ok(()) };
        sum.push((constant(1), room));
    }
    let low = algebra.known(&assume(&too_low)?)?;
    sum.extend([(constant(1), algebra.product(positive, &low)?), (constant(1), low)]);
    let absurd = algebra.combine(Term::absurd(), sum)?;
    branch.add(algebra, &deny(&too_low, &absurd)?, 0)
}
