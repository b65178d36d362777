//! Polynomial congruences modulo constants. The kernel tries the remainders, for one power of a prime at a time.

use super::algebra::{Algebra, Known, atoms_of, constant, difference, is_linear};
use super::branch::Branch;
use super::saturate::rule_out;
use crate::kernel::{Fact, Form, Law, Polynomial, Rule, Ruled, Term};
use crate::prover::logic::law;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use std::collections::BTreeSet;

/// The greatest modulus whose remainders are tried.
pub const MAX_MODULUS: u32 = 1000;
/// Moduli that often show an equation to have no solution.
const TELLING_MODULI: [(u32, u32); 4] = [(3, 3), (2, 8), (5, 5), (7, 7)];

/// Each prime that divides a number, with its greatest power that does, as far as these are small.
fn prime_powers(number: &BigInt) -> Vec<(u32, u32)> {
    let mut rest = number.abs();
    let mut powers = Vec::new();
    for prime in 2..=MAX_MODULUS {
        if rest < BigInt::from(prime) {
            break;
        }
        let mut power = 1;
        while (&rest % prime).is_zero() && power <= MAX_MODULUS {
            rest /= prime;
            power *= prime;
        }
        powers.extend((2..=MAX_MODULUS).contains(&power).then_some((prime, power)));
    }
    powers
}

fn modulo(polynomial: &Polynomial, modulus: u32) -> Polynomial {
    let terms = polynomial.0.iter().map(|(monomial, own)| (monomial.clone(), own.mod_floor(&modulus.into())));
    Polynomial(terms.filter(|(_, own)| !own.is_zero()).collect())
}

fn is_multiple(algebra: &Algebra, polynomial: &Polynomial, modulus: u32) -> Term {
    algebra.term(polynomial).join(Form::Remainder, &modulus.into()).equals(&Term::from(0))
}

/// Adds that a dividend, or the gap between two things said to differ, is a multiple of a power of a prime.
pub fn try_remainders(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<()> {
    let mut moduli = BTreeSet::new();
    let mut targets = Vec::new();
    for remainder in branch.remainders(algebra) {
        let Some(divisor) = branch.numbers.value(algebra, &remainder.parts()[1])?.0.as_constant() else { continue };
        let powers = prime_powers(&divisor);
        moduli.extend(powers.clone());
        if branch.numbers.value(algebra, &remainder)?.0.as_constant().is_none() {
            targets.push((branch.numbers.value(algebra, &remainder.parts()[0])?.0, powers));
        }
    }
    let mut gaps = Vec::new();
    for unequal in &branch.unequal {
        let sides = unequal.conclusion().parts()[0].parts();
        gaps.push(branch.numbers.value(algebra, &sides[0].minus(&sides[1]))?.0);
    }
    targets.extend(gaps.iter().map(|gap| (gap.clone(), moduli.iter().copied().collect())));
    let telling = TELLING_MODULI.iter().filter(|_| branch.depth > 0);
    targets.push((constant(1), moduli.iter().chain(telling).copied().collect()));
    for (target, powers) in targets {
        for (prime, power) in powers {
            // What is known modulo a higher power of the prime may be needed.
            let higher = moduli.iter().filter(|(own, higher)| *own == prime && *higher > power);
            for modulus in [power].into_iter().chain(higher.map(|(_, higher)| *higher)) {
                let scaled = modulo(&target.clone().scaled(&(modulus / power).into()), modulus);
                if branch.is_closed() || scaled.0.is_empty() || try_one(algebra, branch, &scaled, modulus, &gaps)? {
                    break;
                }
            }
        }
    }
    Ok(())
}

/// Whether the target was shown to be a multiple of the modulus.
fn try_one(
    algebra: &mut Algebra,
    branch: &mut Branch,
    target: &Polynomial,
    modulus: u32,
    gaps: &[Polynomial],
) -> Ruled<bool> {
    let equations = branch.numbers.equations().into_iter().map(|known| (modulo(&known.value, modulus), Some(known)));
    let denials = gaps.iter().filter(|_| branch.depth > 0).map(|gap| (modulo(gap, modulus), None));
    let mut others: Vec<(Polynomial, Option<Known>)> = equations.chain(denials).collect();
    let mut atoms: BTreeSet<usize> = atoms_of(target).collect();
    let mut related = Vec::new();
    // The nearest are taken first, for as long as there are few enough remainders to try.
    loop {
        let new_atoms =
            |other: &Polynomial| atoms_of(other).filter(|atom| !atoms.contains(atom)).collect::<BTreeSet<_>>().len();
        let is_near =
            |other: &Polynomial| atoms_of(other).any(|atom| atoms.contains(&atom) || target.as_constant().is_some());
        let near = others.iter().enumerate().filter(|(_, (other, _))| is_near(other));
        let Some((new, place)) = near.map(|(place, (other, _))| (new_atoms(other), place)).min() else { break };
        if f64::from(modulus).powi((atoms.len() + new) as i32) > 1e5 && new > 0 {
            break;
        }
        atoms.extend(atoms_of(&others[place].0));
        related.push(others.remove(place));
    }
    if is_linear(target) && related.iter().all(|(other, _)| is_linear(other)) {
        return Ok(false);
    }
    let goal = is_multiple(algebra, target, modulus);
    let statements = related.iter().map(|(other, _)| is_multiple(algebra, other, modulus));
    if !branch.tried.insert([goal.denied()].into_iter().chain(statements).collect()) {
        return Ok(false);
    }
    let mut premises = Vec::new();
    for (other, equation) in &related {
        premises.extend(match equation {
            Some(equation) => Some(equation_modulo(algebra, equation, other, modulus)?),
            None => rule_out(algebra, branch, &is_multiple(algebra, other, modulus))?,
        });
    }
    algebra.spend(100)?;
    let Ok(fact) = Fact::by(Rule::Remainders(goal), premises) else { return Ok(false) };
    branch.add(algebra, &fact, 0).map(|()| true)
}

/// That what is left of an equation modulo a constant is a multiple of it.
fn equation_modulo(algebra: &mut Algebra, equation: &Known, rest: &Polynomial, modulus: u32) -> Ruled<Fact> {
    let mut quotient = difference(rest, &equation.value);
    quotient.0.values_mut().for_each(|coefficient| *coefficient /= modulus);
    let [rest, quotient] = [rest, &quotient].map(|polynomial| algebra.term(polynomial));
    let exact =
        algebra.combine(rest.equals(&Term::from(modulus).times(&quotient)), vec![(constant(-1), equation.clone())])?;
    law(Law::Multiple(rest, modulus.into(), quotient), &[&exact])
}
