//! The search for cofactors: writes a polynomial as a sum of multiples of others. It proposes; the kernel decides.
//!
//! It divides by leading terms. While something is left over it adds consequences of the divisors, as Buchberger's
//! algorithm does over the integers, until its effort runs out.

use crate::kernel::{Monomial, Polynomial, Ruled, Term, Work};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

const MAX_DIVISORS: usize = 120;

/// `value` is the sum of each cofactor times its generator. For a goal, the goal itself is added.
#[derive(Clone)]
pub struct Combination {
    pub value: Polynomial,
    pub cofactors: Vec<Polynomial>,
}

impl Combination {
    fn new(value: Polynomial, generators: usize) -> Self {
        Self { value, cofactors: vec![Polynomial::default(); generators] }
    }

    fn lead(&self) -> (&Monomial, &BigInt) {
        self.value.0.last_key_value().expect("a divisor is not zero")
    }

    fn add(&mut self, other: &Self, monomial: Monomial, coefficient: BigInt, work: &mut Work) -> Ruled<()> {
        let factor = Polynomial::of(monomial, coefficient);
        self.value.add(factor.times(&other.value, work)?);
        for (own, cofactor) in self.cofactors.iter_mut().zip(&other.cofactors) {
            own.add(factor.times(cofactor, work)?);
        }
        Ok(())
    }

    /// Takes out multiples of the divisors, from the greatest monomial down.
    fn reduce(&mut self, divisors: &[Self], work: &mut Work) -> Ruled<()> {
        let mut next = self.value.0.keys().next_back().cloned();
        while let Some(monomial) = next {
            for divisor in divisors {
                work.spend(1)?;
                let (Some(coefficient), (lead, leading)) = (self.value.0.get(&monomial), divisor.lead()) else { break };
                if let Some(quotient) = quotient(&monomial, lead) {
                    let times = coefficient.div_floor(&leading.abs()) * leading.signum();
                    if !times.is_zero() {
                        self.add(divisor, quotient, -times, work)?;
                    }
                }
            }
            next = self.value.0.range(..monomial).next_back().map(|(lower, _)| lower.clone());
        }
        Ok(())
    }
}

fn exponent_of(monomial: &Monomial, atom: &Term) -> u32 {
    monomial.0.iter().find(|(own, _)| **own == *atom).map_or(0, |(_, exponent)| *exponent)
}

/// What `other` lacks of `monomial`.
fn surplus(monomial: &Monomial, other: &Monomial) -> Monomial {
    let atoms =
        monomial.0.iter().map(|(atom, exponent)| (atom.clone(), exponent.saturating_sub(exponent_of(other, atom))));
    Monomial(atoms.filter(|(_, exponent)| *exponent > 0).collect())
}

fn quotient(monomial: &Monomial, divisor: &Monomial) -> Option<Monomial> {
    divisor
        .0
        .iter()
        .all(|(atom, exponent)| exponent_of(monomial, atom) >= *exponent)
        .then(|| surplus(monomial, divisor))
}

/// The combination of two divisors whose leading terms cancel, and the one whose leading coefficient is their gcd.
fn consequences(f: &Combination, g: &Combination, work: &mut Work) -> Ruled<Vec<Combination>> {
    let ((f_lead, a), (g_lead, b)) = (f.lead(), g.lead());
    let bezout = a.extended_gcd(b);
    let coprime = &surplus(f_lead, g_lead) == f_lead && bezout.gcd.is_one();
    let cancelling = (!coprime).then(|| (b / &bezout.gcd, -a / &bezout.gcd));
    let smaller = (bezout.gcd != a.abs() && bezout.gcd != b.abs()).then_some((bezout.x, bezout.y));
    let combine = |(x, y): (BigInt, BigInt)| {
        let mut sum = Combination::new(Polynomial::default(), f.cofactors.len());
        sum.add(f, surplus(g_lead, f_lead), x, work)?;
        sum.add(g, surplus(f_lead, g_lead), y, work).map(|()| sum)
    };
    smaller.into_iter().chain(cancelling).map(combine).collect()
}

/// The goal plus multiples of the generators, as small as it can be made. If that is 0, the search has succeeded.
pub fn reduce(goal: Polynomial, generators: &[Polynomial], work: &mut Work) -> Combination {
    let mut best = Combination::new(goal, generators.len());
    // Running out of effort leaves the last whole result.
    improve(&mut best, generators, work).ok();
    best
}

fn improve(best: &mut Combination, generators: &[Polynomial], work: &mut Work) -> Ruled<()> {
    let mut pending: Vec<Combination> = Vec::new();
    for (number, generator) in generators.iter().enumerate() {
        work.spend(generators.len() as u64)?;
        pending.push(Combination::new(generator.clone(), generators.len()));
        pending[number].cofactors[number] = Polynomial::constant(BigInt::one());
    }
    let (mut divisors, mut paired) = (Vec::new(), 0);
    while !best.value.0.is_empty() && divisors.len() < generators.len() + MAX_DIVISORS {
        let known = divisors.len();
        for mut candidate in pending.drain(..) {
            candidate.reduce(&divisors, work)?;
            divisors.extend((!candidate.value.0.is_empty()).then_some(candidate));
        }
        if divisors.len() > known {
            let mut attempt = best.clone();
            attempt.reduce(&divisors, work)?;
            *best = attempt;
        }
        let Some(newest) = divisors.get(paired).filter(|_| !best.value.0.is_empty()) else { break };
        for earlier in &divisors[..paired] {
            pending.extend(consequences(earlier, newest, work)?);
        }
        paired += 1;
    }
    Ok(())
}
