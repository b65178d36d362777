//! Looks for a contradiction among the known inequalities, their products, and squares.

use super::algebra::{Algebra, Known, atom, constant, degree, difference, is_linear, negative, varying};
use super::branch::Branch;
use super::ideal::{Ideal, Reduction, quotient};
use super::linear::{self, FEW_SPLITS, Solved};
use super::multiples::BASIS_EFFORT;
use super::simplex;
use crate::kernel::{Fact, Monomial, Polynomial, Ruled};
use num_bigint::BigInt;
use num_traits::{One, Signed};
use std::collections::{BTreeSet, HashSet};

/// The most products at depth 0. Each depth doubles it.
const MAX_PRODUCTS: usize = 400;
/// So few inequalities are all multiplied together, once the search has gone deeper.
const FEW: usize = 16;
/// The most squares that are taken out of one polynomial.
const MAX_SQUARES: usize = 6;

pub fn refute_by_products(algebra: &mut Algebra, branch: &Branch) -> Ruled<Option<Fact>> {
    let rows = &branch.numbers.rows;
    let monomials = rows.iter().flat_map(|row| row.value.0.keys());
    let wanted: BTreeSet<Monomial> = monomials.filter(|monomial| degree(monomial) > 1).cloned().collect();
    if wanted.is_empty() {
        return Ok(None);
    }
    let mut factors = branch.numbers.bounds();
    for root in roots(algebra, branch, &wanted)? {
        factors.push(algebra.square(&root).and_then(|square| algebra.tightened(&square))?);
    }
    let mut ideal = Ideal::new(algebra, &Polynomial::default(), &branch.numbers.equations())?;
    ideal.complete(algebra, BASIS_EFFORT)?;
    let mut candidates = Vec::new();
    for known in with_products(algebra, factors, &wanted, branch.depth)? {
        let Reduction { rest, scale, mut added, .. } = ideal.reduce(algebra, &known.value)?;
        added.push((constant(scale), known));
        let reduced = algebra.summed(rest, added);
        candidates.push(algebra.tightened(&reduced)?);
    }
    let Some(few) = simplex::contradictory(algebra, candidates)? else { return Ok(None) };
    Ok(if let Solved::Absurd(absurd) = linear::solve(algebra, &few, FEW_SPLITS)? { Some(absurd) } else { None })
}

fn highest_degree(polynomial: &Polynomial) -> u64 {
    polynomial.0.keys().map(degree).max().unwrap_or(0)
}

/// The factors, and those of their products that have a part of a wanted monomial.
fn with_products(
    algebra: &mut Algebra,
    factors: Vec<Known>,
    wanted: &BTreeSet<Monomial>,
    depth: u8,
) -> Ruled<Vec<Known>> {
    let top = wanted.iter().map(degree).max().unwrap_or(0) + u64::from(depth > 0);
    let mut seen = HashSet::new();
    let mut all: Vec<Known> = factors.into_iter().filter(|factor| seen.insert(factor.value.clone())).collect();
    all.sort_by_key(|factor| (highest_degree(&factor.value), factor.value.0.len()));
    let count = all.len();
    let is_exhaustive = depth > 0 && count <= FEW;
    // For each entry, the last factor that it may still be multiplied by. That makes each product once.
    let mut last: Vec<usize> = (0..count).collect();
    let mut next = 0;
    while next < all.len() && all.len() < count + (MAX_PRODUCTS << depth) {
        let left = all[next].clone();
        let lacking =
            varying(&left.value).flat_map(|(own, _)| wanted.iter().filter_map(move |whole| quotient(whole, own)));
        let lacking: BTreeSet<Monomial> = lacking.collect();
        algebra.spend(1 + (left.value.0.len() * wanted.len() + lacking.len() * last[next]) / 8)?;
        for place in 0..=last[next] {
            let right = all[place].clone();
            let supplies = |own: &Monomial| lacking.iter().any(|whole| quotient(whole, own).is_some());
            let is_low = highest_degree(&left.value) + highest_degree(&right.value) <= top;
            if (is_exhaustive && next < count) || (is_low && varying(&right.value).any(|(own, _)| supplies(own))) {
                all.push(algebra.product(&left, &right)?);
                last.push(place);
            }
        }
        next += 1;
    }
    Ok(all)
}

/// Polynomials whose squares may help.
fn roots(algebra: &mut Algebra, branch: &Branch, wanted: &BTreeSet<Monomial>) -> Ruled<Vec<Polynomial>> {
    let mut roots = Vec::new();
    for term in &branch.squared {
        roots.push(branch.numbers.value(algebra, term)?.0);
    }
    let is_squared = |number: usize| wanted.iter().flat_map(|whole| &whole.0).any(|&(own, n)| own == number && n > 1);
    for monomial in wanted {
        roots.push(Polynomial::of(half(monomial), BigInt::one()));
        if let [(x, _), (y, _)] = monomial.0[..]
            && is_squared(x)
            && is_squared(y)
        {
            roots.extend([atom(y), negative(&atom(y))].map(|other| difference(&atom(x), &other)));
        }
    }
    for row in branch.numbers.rows.iter().filter(|row| !is_linear(&row.value)) {
        complete_squares(algebra, row.value.clone(), &mut roots)?;
        if row.is_zero {
            complete_squares(algebra, negative(&row.value), &mut roots)?;
        }
    }
    roots.retain(|root| root.as_constant().is_none());
    Ok(roots)
}

/// While the polynomial is −a·x² + b·x + c for a constant a > 0 and a monomial x, takes out the square of 2·a·x − b.
fn complete_squares(algebra: &mut Algebra, mut rest: Polynomial, roots: &mut Vec<Polynomial>) -> Ruled<()> {
    let mut done = Vec::new();
    loop {
        let is_square = |monomial: &Monomial| monomial.0.iter().all(|(_, exponent)| exponent % 2 == 0);
        let squares = varying(&rest).rev().filter(|(monomial, own)| own.is_negative() && is_square(monomial));
        let mut squares = squares.map(|(monomial, own)| (half(monomial), -own)).filter(|(x, _)| !done.contains(x));
        let Some((x, a)) = squares.next().filter(|_| done.len() < MAX_SQUARES) else { return Ok(()) };
        drop(squares);
        let mut root = Polynomial::of(x.clone(), &a * 2);
        for (monomial, coefficient) in &rest.0 {
            if let Some(others) = quotient(monomial, &x).filter(|others| quotient(others, &x).is_none()) {
                root.add(Polynomial::of(others, -coefficient));
            }
        }
        rest = rest.scaled(&(a * 4));
        rest.add(algebra.times(&root, &root)?);
        roots.push(root);
        done.push(x);
    }
}

/// The greatest monomial whose square divides this one.
fn half(monomial: &Monomial) -> Monomial {
    Monomial(
        monomial.0.iter().map(|&(number, exponent)| (number, exponent / 2)).filter(|(_, half)| *half > 0).collect(),
    )
}
