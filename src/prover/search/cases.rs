//! Chooses what to split into cases on, when nothing more follows without.

use super::algebra::{Algebra, atoms_of, constant_term, degree, is_linear, varying};
use super::branch::Branch;
use super::matching;
use super::remainders::MAX_MODULUS;
use super::saturate::is_due;
use super::unfold::Splitting;
use crate::kernel::{Form, Monomial, Ruled, Term};
use num_bigint::BigInt;
use num_traits::{One, Signed};
use std::collections::BTreeSet;

/// The most values of a bounded variable that are tried one by one.
const MAX_VALUES: u32 = 100;

/// A proposition to suppose, with its generation.
pub fn next_case(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<Option<(Term, u8)>> {
    if let Some(case) = need(algebra, branch, Splitting::Early)? {
        return Ok(Some(case));
    }
    while let Some((choice, generation)) = branch.choices.last().cloned() {
        let sides = choice.conclusion().parts()[0].parts();
        if branch.is_open(algebra, &sides[0])? && branch.is_open(algebra, &sides[1])? {
            return Ok(Some((sides[0].opposite(), generation)));
        }
        branch.choices.pop();
    }
    if let Some(case) = need(algebra, branch, Splitting::Late)? {
        return Ok(Some(case));
    }
    let applications = matching::applications(algebra, branch)?;
    if let Some(case) = matching::coincidence(algebra, branch, &applications)? {
        return Ok(Some((case, 0)));
    }
    if branch.depth == 0 { Ok(None) } else { Ok(sign(algebra, branch)?.map(|case| (case, 0))) }
}

/// Something that a law needs, and that may be true or false.
fn need(algebra: &mut Algebra, branch: &mut Branch, splitting: Splitting) -> Ruled<Option<(Term, u8)>> {
    for place in 0..branch.prospects.len() {
        let prospect = branch.prospects[place].clone();
        if prospect.splitting != splitting || !is_due(branch, &prospect) {
            continue;
        }
        branch.prospects[place].splitting = Splitting::Never;
        let mut open = Vec::new();
        let mut is_hopeless = false;
        for need in &prospect.needs {
            is_hopeless = is_hopeless || branch.show(algebra, &need.opposite())?.is_some();
            if !is_hopeless && branch.show(algebra, need)?.is_none() {
                open.push(need.clone());
            }
        }
        if let Some(all) = open.into_iter().reduce(|all, need| all.and(&need)).filter(|_| !is_hopeless) {
            return Ok(Some((all.opposite(), prospect.generation)));
        }
    }
    Ok(None)
}

/// The atoms that are multiplied by atoms, newest first.
fn factors(branch: &Branch) -> impl Iterator<Item = usize> + use<> {
    let monomials = branch.numbers.rows.iter().flat_map(|row| row.value.0.keys());
    let atoms = monomials.filter(|monomial| degree(monomial) > 1).flat_map(|monomial| &monomial.0);
    atoms.map(|(number, _)| *number).collect::<BTreeSet<_>>().into_iter().rev()
}

/// That a factor is negative or 0, or that a quotient is small.
fn sign(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<Option<Term>> {
    for number in factors(branch) {
        let factor = algebra.atom_term(number);
        let bounds: &[i32] = if *factor.form() == Form::Divide { &[0, 1, 2, -1] } else { &[0, 1] };
        for bound in bounds {
            let case = factor.below(&Term::from(*bound));
            if branch.tried.insert(vec![case.clone()]) && branch.is_open(algebra, &case)? {
                return Ok(Some(case));
            }
        }
    }
    Ok(None)
}

/// A term with few possible values, and a range that holds them, if the linear part has not told all about it.
pub fn next_range(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<Option<(Term, [BigInt; 2])>> {
    let mut ranges = Vec::new();
    let is_curved = branch.numbers.rows.iter().any(|row| !is_linear(&row.value));
    for remainder in branch.remainders(algebra).into_iter().filter(|_| is_curved) {
        let modulus = remainder.parts()[1].as_integer().filter(|m| m.is_positive() && **m <= MAX_MODULUS.into());
        ranges.extend(modulus.map(|modulus| (remainder.clone(), [BigInt::ZERO, modulus - 1])));
    }
    let mut involved: BTreeSet<usize> = factors(branch).collect();
    for (atom, _) in branch.atom_terms(algebra) {
        let inner = match atom.form() {
            Form::Power | Form::Over(_) => &atom.parts()[1],
            Form::Call(_) if !algebra.is_deferred(&atom) => &atom.parts()[0],
            _ => continue,
        };
        involved.extend(atoms_of(&branch.numbers.value(algebra, inner)?.0));
    }
    for number in involved {
        let bound = |sign: i32| {
            let is_on_it = |terms: Vec<(_, &BigInt)>| terms == [(&Monomial(vec![(number, 1)]), &sign.into())];
            let row = branch.numbers.rows.iter().find(|row| is_on_it(varying(&row.value).collect()))?;
            Some(constant_term(&row.value) * -sign)
        };
        if let (Some(low), Some(high)) = (bound(1), bound(-1))
            && &high - &low + BigInt::one() <= MAX_VALUES.into()
        {
            ranges.push((algebra.atom_term(number), [low, high]));
        }
    }
    ranges.sort_by_key(|(_, [low, high])| high - low);
    for (term, range) in ranges {
        if branch.numbers.value(algebra, &term)?.0.as_constant().is_none() && branch.tried.insert(vec![term.clone()]) {
            return Ok(Some((term, range)));
        }
    }
    Ok(None)
}
