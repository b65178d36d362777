//! Writes a polynomial as a sum of multiples of a modulus and of known equations, with as little left over as it can.
//!
//! It divides by leading terms, and adds consequences of the divisors as Buchberger's algorithm does over the integers.

use super::algebra::{Algebra, Known, Multiples, constant, negative};
use crate::kernel::{Monomial, Polynomial, Ruled, Work};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

const MAX_DIVISORS: usize = 120;

/// `value` is the sum of each cofactor times its generator. For a goal, `scale` times the goal itself is added.
#[derive(Clone)]
struct Combination {
    value: Polynomial,
    cofactors: Vec<Polynomial>,
    scale: BigInt,
}

impl Combination {
    fn new(value: Polynomial, generators: usize) -> Self {
        Self { value, cofactors: vec![Polynomial::default(); generators], scale: BigInt::one() }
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

    /// Takes out multiples of the divisors, from the greatest monomial down. If it may scale the goal, it does so
    /// wherever a leading coefficient would not divide.
    fn reduce(&mut self, divisors: &[Self], may_scale: bool, work: &mut Work) -> Ruled<()> {
        let mut next = self.value.0.keys().next_back().cloned();
        while let Some(monomial) = next {
            for divisor in divisors {
                work.spend(1)?;
                let Some(coefficient) = self.value.0.get(&monomial) else { break };
                let (lead, leading) = divisor.lead();
                let Some(quotient) = quotient(&monomial, lead) else { continue };
                let scale = if may_scale { leading.abs() / leading.gcd(coefficient) } else { BigInt::one() };
                let times = (coefficient * &scale).div_floor(&leading.abs()) * leading.signum();
                if !scale.is_one() {
                    for polynomial in self.cofactors.iter_mut().chain([&mut self.value]) {
                        *polynomial = polynomial.times(&constant(scale.clone()), work)?;
                    }
                    self.scale *= scale;
                }
                if !times.is_zero() {
                    self.add(divisor, quotient, -times, work)?;
                }
            }
            next = self.value.0.range(..monomial).next_back().map(|(lower, _)| lower.clone());
        }
        Ok(())
    }
}

fn exponent_of(monomial: &Monomial, atom: usize) -> u32 {
    monomial.0.iter().find(|(own, _)| *own == atom).map_or(0, |(_, exponent)| *exponent)
}

/// What `other` lacks of `monomial`.
fn surplus(monomial: &Monomial, other: &Monomial) -> Monomial {
    let atoms = monomial.0.iter().map(|(atom, exponent)| (*atom, exponent.saturating_sub(exponent_of(other, *atom))));
    Monomial(atoms.filter(|(_, exponent)| *exponent > 0).collect())
}

pub fn quotient(monomial: &Monomial, divisor: &Monomial) -> Option<Monomial> {
    divisor
        .0
        .iter()
        .all(|(atom, exponent)| exponent_of(monomial, *atom) >= *exponent)
        .then(|| surplus(monomial, divisor))
}

/// The combination of two divisors whose leading terms cancel, and the one whose leading coefficient is their gcd.
fn consequences(f: &Combination, g: &Combination, work: &mut Work) -> Ruled<Vec<Combination>> {
    let (f_lead, a) = f.lead();
    let (g_lead, b) = g.lead();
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

/// `rest` is `scale` times a polynomial, less `quotient` times the modulus, plus the multiples of equations.
pub struct Reduction {
    pub rest: Polynomial,
    pub scale: BigInt,
    pub quotient: Polynomial,
    pub added: Multiples,
}

/// The sums of multiples of a modulus and of some equations.
pub struct Ideal {
    equations: Vec<Known>,
    has_modulus: bool,
    divisors: Vec<Combination>,
    /// How many divisors have been paired with all before them.
    paired: usize,
}

impl Ideal {
    /// A modulus of 0 leaves only the equations.
    pub fn new(algebra: &mut Algebra, modulus: &Polynomial, equations: &[Known]) -> Ruled<Self> {
        let has_modulus = !modulus.0.is_empty();
        let mut ideal = Self { equations: equations.to_vec(), has_modulus, divisors: Vec::new(), paired: 0 };
        let generators = [modulus].into_iter().chain(equations.iter().map(|equation| &equation.value));
        for (number, generator) in generators.enumerate() {
            algebra.spend(equations.len())?;
            let mut divisor = Combination::new(generator.clone(), equations.len() + 1);
            divisor.cofactors[number] = constant(1);
            ideal.admit(algebra, divisor)?;
        }
        Ok(ideal)
    }

    fn admit(&mut self, algebra: &mut Algebra, mut divisor: Combination) -> Ruled<()> {
        divisor.reduce(&self.divisors, false, &mut algebra.work)?;
        self.divisors.extend((!divisor.value.0.is_empty()).then_some(divisor));
        Ok(())
    }

    /// Adds the consequences of one more divisor. False if none is left.
    fn grow(&mut self, algebra: &mut Algebra) -> Ruled<bool> {
        if self.paired == self.divisors.len() || self.divisors.len() > self.equations.len() + MAX_DIVISORS {
            return Ok(false);
        }
        for earlier in 0..self.paired {
            algebra.spend(1)?;
            for new in consequences(&self.divisors[earlier], &self.divisors[self.paired], &mut algebra.work)? {
                self.admit(algebra, new)?;
            }
        }
        self.paired += 1;
        Ok(true)
    }

    /// Adds consequences for as long as the effort lasts.
    pub fn complete(&mut self, algebra: &mut Algebra, effort: u64) -> Ruled<()> {
        let grown = algebra.within(effort, |algebra| {
            while self.grow(algebra)? {}
            Ok(())
        });
        grown.map(drop)
    }

    /// Only without a modulus may the scale be more than 1.
    pub fn reduce(&self, algebra: &mut Algebra, polynomial: &Polynomial) -> Ruled<Reduction> {
        let mut goal = Combination::new(polynomial.clone(), self.equations.len() + 1);
        goal.reduce(&self.divisors, !self.has_modulus, &mut algebra.work)?;
        let quotient = negative(&goal.cofactors.remove(0));
        let added = goal.cofactors.into_iter().zip(self.equations.iter().cloned());
        let added = added.filter(|(cofactor, _)| !cofactor.0.is_empty()).collect();
        Ok(Reduction { rest: goal.value, scale: goal.scale, quotient, added })
    }

    /// Adds consequences until nothing is left of a polynomial.
    pub fn absorb(&mut self, algebra: &mut Algebra, polynomial: &Polynomial) -> Ruled<Option<Reduction>> {
        loop {
            let reduction = self.reduce(algebra, polynomial)?;
            if reduction.rest.0.is_empty() {
                return Ok(Some(reduction));
            }
            let known = self.divisors.len();
            while self.divisors.len() == known {
                if !self.grow(algebra)? {
                    return Ok(None);
                }
            }
        }
    }
}
