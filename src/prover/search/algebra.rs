//! Polynomials that are known to be 0 or at least 0. Most that the search makes lead nowhere, so each only remembers
//! how it was made, and becomes a fact of the kernel when a proof needs it.

use crate::kernel::{
    Atoms, Comparison, Fact, Form, Function, Law, Monomial, Polynomial, Refusal, Rule, Ruled, Symbol, Term, Work,
    excess,
};
use crate::prover::logic::{by, law};
use crate::sweep::Budget;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

/// Says which functions are not unfolded at all, since enough may be known of them already.
pub type Laziness = Box<dyn Fn(&Function) -> bool + Send + Sync>;

/// A polynomial that is 0, or at least 0.
pub type Known = Rc<Knowledge>;

/// Known polynomials, each with the factor by which it is taken.
pub type Multiples = Vec<(Polynomial, Known)>;

pub struct Knowledge {
    pub value: Polynomial,
    pub is_zero: bool,
    /// Greater than that of everything it was made from.
    serial: u64,
    origin: Origin,
    fact: OnceCell<Fact>,
}

enum Origin {
    Fact(Fact),
    /// The sum of the multiples, divided by the scale and rounded down.
    Sum(Multiples, BigInt),
    Product(Known, Known),
    Square(Polynomial),
    /// A polynomial and its negative.
    Squeeze(Known, Known),
}

/// What the searches for one theorem share.
pub struct Algebra {
    pub atoms: Atoms,
    /// The effort that is left for the present search.
    pub work: Work,
    pub budget: Budget,
    /// For each atom met so far, its equation with its normal form. None if it is normal.
    pub normal_forms: HashMap<usize, Option<Known>>,
    /// Values at which searches came to a stop. They may be counterexamples.
    pub suggestions: Vec<Vec<(Symbol, BigInt)>>,
    /// None if plain functions are unfolded at once.
    pub laziness: Option<Laziness>,
    serial: u64,
}

pub fn constant(value: impl Into<BigInt>) -> Polynomial {
    Polynomial::constant(value.into())
}

pub fn atom(number: usize) -> Polynomial {
    Polynomial::of(Monomial(vec![(number, 1)]), BigInt::one())
}

pub fn negative(polynomial: &Polynomial) -> Polynomial {
    polynomial.clone().scaled(&BigInt::from(-1))
}

pub fn difference(left: &Polynomial, right: &Polynomial) -> Polynomial {
    let mut difference = negative(right);
    difference.add(left.clone());
    difference
}

pub fn constant_term(polynomial: &Polynomial) -> BigInt {
    polynomial.0.get(&Monomial::default()).cloned().unwrap_or_default()
}

/// The monomials that are not constant, with their coefficients.
pub fn varying(polynomial: &Polynomial) -> impl DoubleEndedIterator<Item = (&Monomial, &BigInt)> {
    polynomial.0.iter().filter(|(monomial, _)| !monomial.0.is_empty())
}

/// The atoms, with repeats.
pub fn atoms_of(polynomial: &Polynomial) -> impl Iterator<Item = usize> {
    polynomial.0.keys().flat_map(|monomial| monomial.0.iter().map(|(atom, _)| *atom))
}

pub fn degree(monomial: &Monomial) -> u64 {
    monomial.0.iter().map(|(_, exponent)| u64::from(*exponent)).sum()
}

pub fn is_linear(polynomial: &Polynomial) -> bool {
    polynomial.0.keys().all(|monomial| degree(monomial) <= 1)
}

pub fn negated(multiples: Multiples) -> Multiples {
    multiples.into_iter().map(|(factor, known)| (negative(&factor), known)).collect()
}

impl Algebra {
    pub fn new(budget: Budget) -> Self {
        Self {
            atoms: Atoms::default(),
            work: Work(0),
            budget,
            normal_forms: HashMap::new(),
            suggestions: Vec::new(),
            laziness: None,
            serial: 0,
        }
    }

    /// Spends effort, and stops the search if the time is up.
    pub fn spend(&mut self, units: usize) -> Ruled<()> {
        self.budget.check().map_err(|_| Refusal::TooLarge)?;
        self.work.spend(units as u64)
    }

    /// Runs a part of the search on a share of the effort. None if that is not enough.
    pub fn within<T>(&mut self, share: u64, part: impl FnOnce(&mut Self) -> Ruled<T>) -> Ruled<Option<T>> {
        let kept = self.work.0.saturating_sub(share);
        self.work.0 -= kept;
        let result = part(self);
        self.work.0 += kept;
        match result {
            Err(Refusal::TooLarge) if kept > 0 && self.budget.check().is_ok() => Ok(None),
            result => result.map(Some),
        }
    }

    pub fn expand(&mut self, term: &Term) -> Ruled<Polynomial> {
        self.atoms.expand(term, &mut self.work)
    }

    pub fn times(&mut self, left: &Polynomial, right: &Polynomial) -> Ruled<Polynomial> {
        left.times(right, &mut self.work)
    }

    pub fn atom_term(&self, number: usize) -> Term {
        self.atoms.terms()[number].clone()
    }

    /// The polynomial as a term. Equal polynomials give the same term.
    pub fn term(&self, polynomial: &Polynomial) -> Term {
        let joined = |form: Form, mut parts: Vec<Term>| {
            if parts.len() == 1 { parts.remove(0) } else { Term::new(form, parts) }
        };
        let factor = |&(atom, exponent): &(usize, u32)| match exponent {
            1 => self.atom_term(atom),
            _ => self.atom_term(atom).join(Form::Power, &Term::from(exponent)),
        };
        let monomial = |(monomial, coefficient): (&Monomial, &BigInt)| {
            let coefficient = (monomial.0.is_empty() || !coefficient.is_one()).then(|| Term::from(coefficient.clone()));
            joined(Form::Multiply, coefficient.into_iter().chain(monomial.0.iter().map(factor)).collect())
        };
        if polynomial.0.is_empty() {
            return Term::from(0);
        }
        joined(Form::Add, polynomial.0.iter().rev().map(monomial).collect())
    }

    fn make(&mut self, value: Polynomial, is_zero: bool, origin: Origin) -> Known {
        self.serial += 1;
        Rc::new(Knowledge { value, is_zero, serial: self.serial, origin, fact: OnceCell::new() })
    }

    /// What a proved comparison says.
    pub fn known(&mut self, fact: &Fact) -> Ruled<Known> {
        let excess = excess(fact.conclusion()).ok_or(Refusal::Mismatch)?;
        let value = self.expand(&excess.term)?;
        Ok(self.make(value, excess.is_zero, Origin::Fact(fact.clone())))
    }

    /// The sum of multiples whose value the caller has worked out.
    pub fn summed(&mut self, value: Polynomial, multiples: Multiples) -> Known {
        let is_zero = multiples.iter().all(|(_, known)| known.is_zero);
        self.make(value, is_zero, Origin::Sum(multiples, BigInt::one()))
    }

    pub fn sum(&mut self, multiples: Multiples) -> Ruled<Known> {
        let mut value = Polynomial::default();
        for (factor, known) in &multiples {
            value.add(self.times(factor, &known.value)?);
        }
        Ok(self.summed(value, multiples))
    }

    /// Divides by the common factor of the coefficients, and rounds. An equation that cannot be divided exactly has no
    /// solution, and gives a negative constant.
    pub fn tightened(&mut self, known: &Known) -> Ruled<Known> {
        let factor = varying(&known.value).fold(BigInt::zero(), |factor, (_, coefficient)| factor.gcd(coefficient));
        if factor <= BigInt::one() {
            return Ok(known.clone());
        }
        if known.is_zero && !constant_term(&known.value).is_multiple_of(&factor) {
            let [above, below] = [1, -1].map(|sign| (constant(1), self.divided(known, sign, &factor, false)));
            return self.sum(vec![above, below]);
        }
        Ok(self.divided(known, 1, &factor, known.is_zero))
    }

    fn divided(&mut self, known: &Known, sign: i32, factor: &BigInt, is_zero: bool) -> Known {
        let mut value = Polynomial::default();
        for (monomial, coefficient) in &known.value.0 {
            value.add(Polynomial::of(monomial.clone(), (coefficient * sign).div_floor(factor)));
        }
        self.make(value, is_zero, Origin::Sum(vec![(constant(sign), known.clone())], factor.clone()))
    }

    pub fn product(&mut self, left: &Known, right: &Known) -> Ruled<Known> {
        let value = self.times(&left.value, &right.value)?;
        Ok(self.make(value, false, Origin::Product(left.clone(), right.clone())))
    }

    pub fn square(&mut self, root: &Polynomial) -> Ruled<Known> {
        let value = self.times(root, root)?;
        Ok(self.make(value, false, Origin::Square(root.clone())))
    }

    /// That a polynomial is 0, since it and its negative are at least 0.
    pub fn squeezed(&mut self, above: &Known, below: &Known) -> Known {
        self.make(above.value.clone(), true, Origin::Squeeze(above.clone(), below.clone()))
    }

    /// The absurdity of a constant that is known to be what it is not.
    pub fn absurdity(&mut self, known: &Known) -> Ruled<Option<Fact>> {
        match known.value.as_constant() {
            Some(value) if value.is_negative() || (known.is_zero && value.is_positive()) => {
                self.combine(Term::absurd(), vec![(constant(-value.signum()), known.clone())]).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// A comparison whose excess is the sum of the multiples, or more by a constant.
    pub fn combine(&mut self, goal: Term, multiples: Multiples) -> Ruled<Fact> {
        self.combine_scaled(goal, multiples, BigInt::one())
    }

    /// The same, for a multiple of the excess. Sums of sums are flattened, to make one step of the kernel.
    pub fn combine_scaled(&mut self, goal: Term, multiples: Multiples, scale: BigInt) -> Ruled<Fact> {
        let mut pending: BTreeMap<u64, (Polynomial, Known)> = BTreeMap::new();
        let note = |pending: &mut BTreeMap<_, (Polynomial, _)>, factor: Polynomial, known: &Known| {
            pending.entry(known.serial).or_insert_with(|| (Polynomial::default(), known.clone())).0.add(factor);
        };
        multiples.into_iter().for_each(|(factor, known)| note(&mut pending, factor, &known));
        let mut cofactors = Vec::new();
        let mut premises = Vec::new();
        while let Some((_, (factor, known))) = pending.pop_last() {
            match &known.origin {
                _ if factor.0.is_empty() => {}
                Origin::Sum(parts, own_scale) if own_scale.is_one() && known.fact.get().is_none() => {
                    for (inner, part) in parts {
                        note(&mut pending, self.times(&factor, inner)?, part);
                    }
                }
                _ => {
                    cofactors.push(self.term(&factor));
                    premises.push(self.fact(&known)?);
                }
            }
        }
        by(Rule::Combine { goal, scale, cofactors }, &premises.iter().collect::<Vec<_>>())
    }

    /// A fact whose excess is the known polynomial.
    fn fact(&mut self, known: &Known) -> Ruled<Fact> {
        if let Some(fact) = known.fact.get() {
            return Ok(fact.clone());
        }
        let zero = Term::from(0);
        let fact = match &known.origin {
            Origin::Fact(fact) => fact.clone(),
            Origin::Sum(multiples, scale) => {
                let relation = if known.is_zero { Comparison::Equal } else { Comparison::AtMost };
                let goal = zero.join(Form::Compare(relation), &self.term(&known.value));
                self.combine_scaled(goal, multiples.clone(), scale.clone())?
            }
            Origin::Product(left, right) => {
                let [a, b] = [left, right].map(|factor| self.term(&factor.value));
                let premises = [self.restated(zero.at_most(&a), left)?, self.restated(zero.at_most(&b), right)?];
                law(Law::Product(a, b), &premises.each_ref())?
            }
            Origin::Square(root) => law(Law::Square(self.term(root)), &[])?,
            Origin::Squeeze(above, below) => {
                let term = self.term(&known.value);
                let premises = [self.restated(zero.at_most(&term), above)?, self.restated(term.at_most(&zero), below)?];
                law(Law::Squeeze(zero, term), &premises.each_ref())?
            }
        };
        Ok(known.fact.get_or_init(|| fact).clone())
    }

    fn restated(&mut self, goal: Term, known: &Known) -> Ruled<Fact> {
        match &known.origin {
            Origin::Fact(fact) if *fact.conclusion() == goal => Ok(fact.clone()),
            _ => self.combine(goal, vec![(constant(1), known.clone())]),
        }
    }

    /// Takes an atom out of a polynomial by an equation in which it stands alone, with coefficient 1. The multiple of
    /// the equation that was added is noted.
    pub fn eliminate(
        &mut self,
        polynomial: &mut Polynomial,
        number: usize,
        equation: &Known,
        added: &mut Multiples,
    ) -> Ruled<()> {
        let mut factor = Polynomial::default();
        loop {
            let exponent = |monomial: &Monomial| monomial.0.iter().find(|(own, _)| *own == number).map(|(_, n)| *n);
            let Some(highest) = polynomial.0.keys().filter_map(exponent).max() else { break };
            self.work.spend(polynomial.0.len() as u64 / 4)?;
            let mut part = Polynomial::default();
            for (monomial, coefficient) in polynomial.0.iter().filter(|(own, _)| exponent(own) == Some(highest)) {
                let lowered = monomial.0.iter().map(|&(own, exponent)| (own, exponent - u32::from(own == number)));
                part.0.insert(Monomial(lowered.filter(|(_, exponent)| *exponent > 0).collect()), -coefficient);
            }
            polynomial.add(self.times(&part, &equation.value)?);
            factor.add(part);
        }
        added.push((factor, equation.clone()));
        Ok(())
    }
}
