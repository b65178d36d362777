//! Multiplying out. Whatever is not an integer, sum, product or power by a plain natural number is an atom, and two
//! atoms are the same only if they are written the same.

use super::term::{Form, Refusal, Ruled, Term};
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::{BTreeMap, HashMap};

/// The effort allowed for one rule: about one unit for each product of two small monomials.
pub const MAX_WORK: u64 = 4_000_000;

/// The effort that is left. Running out is a refusal, never a verdict.
pub struct Work(pub u64);

impl Work {
    pub fn spend(&mut self, units: u64) -> Ruled<()> {
        self.0 = self.0.checked_sub(units).ok_or(Refusal::TooLarge)?;
        Ok(())
    }
}

/// A product of distinct atoms by their numbers, greatest first, each with an exponent from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Monomial(pub Vec<(usize, u32)>);

/// A sum of monomials, each with a coefficient other than 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(pub BTreeMap<Monomial, BigInt>);

/// Numbers the atoms in the order that they are met.
#[derive(Default)]
pub struct Atoms {
    numbers: HashMap<Term, usize>,
    terms: Vec<Term>,
}

impl Atoms {
    pub fn number(&mut self, atom: &Term) -> usize {
        *self.numbers.entry(atom.clone()).or_insert_with(|| {
            self.terms.push(atom.clone());
            self.terms.len() - 1
        })
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn expand(&mut self, term: &Term, work: &mut Work) -> Ruled<Polynomial> {
        work.spend(1)?;
        let parts = term.parts();
        Ok(match term.form() {
            Form::Integer(value) => Polynomial::constant(value.clone()),
            Form::Negate => self.expand(&parts[0], work)?.scaled(&BigInt::from(-1)),
            Form::Add => {
                let mut sum = Polynomial::default();
                for part in parts {
                    sum.add(self.expand(part, work)?);
                }
                sum
            }
            Form::Multiply => {
                let mut product = Polynomial::constant(BigInt::one());
                for part in parts {
                    product = product.times(&self.expand(part, work)?, work)?;
                }
                product
            }
            Form::Power if let Some(exponent) = parts[1].as_integer().filter(|exponent| !exponent.is_negative()) => {
                self.expand(&parts[0], work)?.raised(exponent.to_u64().ok_or(Refusal::TooLarge)?, work)?
            }
            _ => Polynomial::of(Monomial(vec![(self.number(term), 1)]), BigInt::one()),
        })
    }
}

impl Monomial {
    fn times(&self, other: &Self) -> Ruled<Self> {
        let mut atoms = self.0.clone();
        for &(atom, exponent) in &other.0 {
            match atoms.binary_search_by(|(known, _)| atom.cmp(known)) {
                Ok(place) => atoms[place].1 = atoms[place].1.checked_add(exponent).ok_or(Refusal::TooLarge)?,
                Err(place) => atoms.insert(place, (atom, exponent)),
            }
        }
        Ok(Self(atoms))
    }
}

impl Polynomial {
    pub fn of(monomial: Monomial, coefficient: BigInt) -> Self {
        Self((!coefficient.is_zero()).then_some((monomial, coefficient)).into_iter().collect())
    }

    pub fn constant(value: BigInt) -> Self {
        Self::of(Monomial::default(), value)
    }

    pub fn as_constant(&self) -> Option<BigInt> {
        self.0.keys().all(|monomial| monomial.0.is_empty()).then(|| self.0.values().sum())
    }

    pub fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|(monomial, coefficient)| self.add_one(monomial, coefficient));
    }

    fn add_one(&mut self, monomial: Monomial, coefficient: BigInt) {
        let sum = self.0.remove(&monomial).unwrap_or_default() + coefficient;
        if !sum.is_zero() {
            self.0.insert(monomial, sum);
        }
    }

    pub fn scaled(mut self, factor: &BigInt) -> Self {
        self.0.values_mut().for_each(|coefficient| *coefficient *= factor);
        if factor.is_zero() { Self::default() } else { self }
    }

    pub fn times(&self, other: &Self, work: &mut Work) -> Ruled<Self> {
        let mut product = Self::default();
        for (left, a) in &self.0 {
            for (right, b) in &other.0 {
                let digits = (a.bits() + b.bits()) / 256;
                work.spend(1 + (left.0.len() + right.0.len()) as u64 / 4 + digits * (1 + digits / 16))?;
                product.add_one(left.times(right)?, a * b);
            }
        }
        Ok(product)
    }

    fn raised(&self, exponent: u64, work: &mut Work) -> Ruled<Self> {
        let mut power = Self::constant(BigInt::one());
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = power.times(&power, work)?;
            if exponent >> bit & 1 == 1 {
                power = power.times(self, work)?;
            }
        }
        Ok(power)
    }
}
