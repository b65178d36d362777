//! The proof kernel. It decides; everything else only proposes. It imports nothing from the rest of the crate.
//!
//! A [`Theorem`] says that for all values of its variables, if its hypotheses hold then so does its conclusion. Its
//! fields are private, and only these rules make one:
//!
//! | Rule | Gives |
//! |---|---|
//! | [`assume`] | F, on the hypothesis F |
//! | [`combine`] | l ≡ r (mod m), if l − r is a multiple of m plus multiples of known facts, as polynomials |
//! | [`cancel`] | l ≡ r (mod m), from c·l ≡ c·r (mod c·m) for a constant c other than 0 |
//! | [`split_power`] | b^(c·j + d·k + …) = (b^j)^c · (b^k)^d · … |
//! | [`fold_start`], [`fold_step`] | the two equations of a recursion |
//! | [`instantiate`] | a theorem with terms in place of variables |
//! | [`discharge`] | a theorem without a hypothesis that is itself proved |
//! | [`induct`] | P(k), from P(0) and from P(k + 1) on the hypothesis P(k) |
//!
//! There are no axioms and no definitions. A recursion is a term, [`Term::Fold`], that always has a value, so defining
//! one cannot add a contradiction. Its bound variables are numbers, not names, so substitution cannot capture them.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The effort allowed for expanding one term: about one unit for each product of two small monomials.
pub const MAX_WORK: u64 = 4_000_000;

/// An integer, or a sequence with an integer entry for every integer. Two that differ in either field are unrelated.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable {
    pub name: Rc<str>,
    /// Whether the value, or every entry, is at least 0.
    pub is_natural: bool,
}

/// An integer. The order of the variants guides the search, and matters to nothing here.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Integer(BigInt),
    /// Only inside [`combine`]: the q for which l − r = m·q in the premise with this number.
    Quotient(usize),
    /// In the step of a fold: the count so far. 0 is the innermost fold whose step encloses it, 1 the next, and so on.
    Index(usize),
    /// In the step of a fold, numbered likewise: the value so far.
    Previous(usize),
    Variable(Variable),
    /// The entry of a sequence at an index.
    Entry(Variable, Box<Term>),
    /// A base and a natural exponent. 0⁰ is 1.
    Power(Box<[Term; 2]>),
    /// A natural count, a start and a step: the value after applying the step that many times to the start.
    Fold(Box<[Term; 3]>),
    Product(Vec<Term>),
    Sum(Vec<Term>),
}

/// `left − right` is a multiple of `modulus`. An equation is a fact with modulus 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub left: Term,
    pub right: Term,
    pub modulus: Term,
}

#[derive(Clone, Debug)]
pub struct Theorem {
    hypotheses: BTreeSet<Fact>,
    conclusion: Fact,
}

/// Why a rule does not apply.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    /// This exponent, count or replacement might be negative.
    NotNatural(Term),
    /// A bound variable or a quotient is out of its place.
    IllFormed,
    /// The premises are not what the rule needs.
    Mismatch,
}

pub type Ruled<T> = Result<T, Refusal>;

/// What [`instantiate`] puts in place of variables, all at once.
#[derive(Default)]
pub struct Substitution {
    pub integers: BTreeMap<Variable, Term>,
    pub sequences: BTreeMap<Variable, Variable>,
}

// The rules.

pub fn assume(fact: Fact) -> Ruled<Theorem> {
    theorem([fact.clone()].into(), fact)
}

/// Each premise lᵢ ≡ rᵢ (mod mᵢ) makes lᵢ − rᵢ − mᵢ·qᵢ zero for some integer qᵢ. So if l − r equals
/// multiple·m + Σ cofactorᵢ·(lᵢ − rᵢ − mᵢ·qᵢ) whatever the qᵢ are, then l − r is multiple·m.
pub fn combine(goal: Fact, multiple: &Term, premises: &[(Term, Theorem)]) -> Ruled<Theorem> {
    let mut parts = vec![goal.excess(multiple.clone()).negated()];
    for (number, (cofactor, premise)) in premises.iter().enumerate() {
        parts.push(Term::Product(vec![cofactor.clone(), premise.conclusion.excess(Term::Quotient(number))]));
    }
    let identity = Term::Sum(parts);
    require(identity.is_closed(0, true), Refusal::IllFormed)?;
    require(identity.expand()?.0.is_empty(), Refusal::Mismatch)?;
    theorem(premises.iter().flat_map(|(_, premise)| premise.hypotheses.clone()).collect(), goal)
}

/// c·(l − r) = c·m·q gives l − r = m·q. The modulus is cancelled too.
pub fn cancel(goal: Fact, factor: &BigInt, scaled: &Theorem) -> Ruled<Theorem> {
    require(!factor.is_zero() && scaled.conclusion == goal.scaled(factor), Refusal::Mismatch)?;
    theorem(scaled.hypotheses.clone(), goal)
}

/// The exponent is natural, so each of its monomials and coefficients is, and the laws of exponents apply.
pub fn split_power(base: Term, exponent: Term) -> Ruled<Theorem> {
    let factor = |(monomial, times): (Monomial, BigInt)| {
        base.clone().power(monomial.term(BigInt::one())).power(Term::Integer(times))
    };
    let product = Term::Product(exponent.natural(&mut Work(MAX_WORK))?.0.into_iter().map(factor).collect());
    theorem(BTreeSet::new(), Fact::equation(base.power(exponent), product))
}

pub fn fold_start(start: Term, step: Term) -> Ruled<Theorem> {
    theorem(BTreeSet::new(), Fact::equation(Term::Fold([Term::from(0), start.clone(), step].into()), start))
}

/// The fold of `count + 1` steps is one step from the fold of `count`.
pub fn fold_step(count: Term, start: Term, step: Term) -> Ruled<Theorem> {
    let fold = |count: Term| Term::Fold([count, start.clone(), step.clone()].into());
    let previous = fold(count.clone());
    previous.check()?;
    let stepped = step.replace(0, &|term, depth| match term {
        Term::Index(own) if *own == depth => Some(count.clone()),
        Term::Previous(own) if *own == depth => Some(previous.clone()),
        _ => None,
    });
    theorem(BTreeSet::new(), Fact::equation(fold(Term::Sum(vec![count, Term::from(1)])), stepped))
}

/// The hypotheses are instantiated with the conclusion.
pub fn instantiate(general: &Theorem, substitution: &Substitution) -> Ruled<Theorem> {
    for (variable, term) in &substitution.integers {
        term.check()?;
        if variable.is_natural {
            term.natural(&mut Work(MAX_WORK))?;
        }
    }
    for (sequence, other) in &substitution.sequences {
        require(other.is_natural || !sequence.is_natural, Refusal::NotNatural(Term::Variable(other.clone())))?;
    }
    let hypotheses = general.hypotheses.iter().map(|fact| fact.substitute(substitution)).collect();
    theorem(hypotheses, general.conclusion.substitute(substitution))
}

pub fn discharge(conditional: &Theorem, proof: &Theorem) -> Ruled<Theorem> {
    let mut hypotheses = conditional.hypotheses.clone();
    require(hypotheses.remove(&proof.conclusion), Refusal::Mismatch)?;
    hypotheses.extend(proof.hypotheses.clone());
    theorem(hypotheses, conditional.conclusion.clone())
}

/// No hypothesis but the step's P(k) may mention k.
pub fn induct(goal: Fact, k: &Variable, base: &Theorem, step: &Theorem) -> Ruled<Theorem> {
    let variable = Term::Variable(k.clone());
    require(k.is_natural, Refusal::NotNatural(variable.clone()))?;
    require(base.conclusion == goal.substitute(&Substitution::of(k, Term::from(0))), Refusal::Mismatch)?;
    require(step.conclusion == goal.substitute(&Substitution::of(k, variable.successor())), Refusal::Mismatch)?;
    let others = step.hypotheses.iter().filter(|&fact| fact != &goal);
    let hypotheses: BTreeSet<Fact> = others.chain(&base.hypotheses).cloned().collect();
    require(!hypotheses.iter().any(|fact| fact.mentions(k)), Refusal::Mismatch)?;
    theorem(hypotheses, goal)
}

/// The only place where a theorem is made. Every term of its conclusion has a value.
fn theorem(hypotheses: BTreeSet<Fact>, conclusion: Fact) -> Ruled<Theorem> {
    conclusion.terms().into_iter().try_for_each(Term::check)?;
    Ok(Theorem { hypotheses, conclusion })
}

fn require(holds: bool, otherwise: Refusal) -> Ruled<()> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Theorem {
    pub fn hypotheses(&self) -> &BTreeSet<Fact> {
        &self.hypotheses
    }

    pub fn conclusion(&self) -> &Fact {
        &self.conclusion
    }
}

// Facts and terms.

impl Substitution {
    pub fn of(variable: &Variable, term: Term) -> Self {
        Self { integers: [(variable.clone(), term)].into(), sequences: BTreeMap::new() }
    }
}

impl Fact {
    pub fn equation(left: Term, right: Term) -> Self {
        Self { left, right, modulus: Term::from(0) }
    }

    pub fn terms(&self) -> [&Term; 3] {
        [&self.left, &self.right, &self.modulus]
    }

    /// left − right − modulus·quotient.
    pub fn excess(&self, quotient: Term) -> Term {
        let multiple = Term::Product(vec![self.modulus.clone(), quotient]);
        Term::Sum(vec![self.left.clone(), self.right.clone().negated(), multiple.negated()])
    }

    pub fn scaled(&self, factor: &BigInt) -> Self {
        let [left, right, modulus] =
            self.terms().map(|term| Term::Product(vec![Term::Integer(factor.clone()), term.clone()]));
        Self { left, right, modulus }
    }

    pub fn substitute(&self, substitution: &Substitution) -> Self {
        let [left, right, modulus] = self.terms().map(|term| term.substitute(substitution));
        Self { left, right, modulus }
    }

    pub fn mentions(&self, variable: &Variable) -> bool {
        &self.substitute(&Substitution::of(variable, Term::from(0))) != self
    }
}

impl From<i32> for Term {
    fn from(value: i32) -> Self {
        Self::Integer(value.into())
    }
}

impl Term {
    pub fn negated(self) -> Self {
        Self::Product(vec![Self::from(-1), self])
    }

    pub fn successor(self) -> Self {
        Self::Sum(vec![self, Self::from(1)])
    }

    pub fn power(self, exponent: Self) -> Self {
        Self::Power([self, exponent].into())
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Integer(_) | Self::Quotient(_) | Self::Index(_) | Self::Previous(_) | Self::Variable(_) => &[],
            Self::Entry(_, index) => std::slice::from_ref(index),
            Self::Power(parts) => &parts[..],
            Self::Fold(parts) => &parts[..],
            Self::Product(parts) | Self::Sum(parts) => parts,
        }
    }

    /// Replaces each outermost part for which `new` has a term. `depth` counts the steps of folds around a part.
    pub fn replace(&self, depth: usize, new: &impl Fn(&Self, usize) -> Option<Self>) -> Self {
        let inner = |term: &Self| term.replace(depth, new);
        new(self, depth).unwrap_or_else(|| match self {
            Self::Integer(_) | Self::Quotient(_) | Self::Index(_) | Self::Previous(_) | Self::Variable(_) => {
                self.clone()
            }
            Self::Entry(sequence, index) => Self::Entry(sequence.clone(), inner(index).into()),
            Self::Power(parts) => inner(&parts[0]).power(inner(&parts[1])),
            Self::Fold(parts) => {
                Self::Fold([inner(&parts[0]), inner(&parts[1]), parts[2].replace(depth + 1, new)].into())
            }
            Self::Product(parts) => Self::Product(parts.iter().map(inner).collect()),
            Self::Sum(parts) => Self::Sum(parts.iter().map(inner).collect()),
        })
    }

    fn substitute(&self, substitution: &Substitution) -> Self {
        self.replace(0, &|term, _| match term {
            Self::Variable(variable) => substitution.integers.get(variable).cloned(),
            Self::Entry(sequence, index) => {
                let other = substitution.sequences.get(sequence)?;
                Some(Self::Entry(other.clone(), index.substitute(substitution).into()))
            }
            _ => None,
        })
    }

    /// Whether every bound variable is inside its fold, given `depth` steps of folds around the term.
    fn is_closed(&self, depth: usize, quotients_allowed: bool) -> bool {
        let closed = |term: &Self| term.is_closed(depth, quotients_allowed);
        match self {
            Self::Quotient(_) => quotients_allowed,
            Self::Index(fold) | Self::Previous(fold) => *fold < depth,
            Self::Fold(parts) => parts[..2].iter().all(closed) && parts[2].is_closed(depth + 1, quotients_allowed),
            _ => self.parts().iter().all(closed),
        }
    }

    /// Refuses a term that might have no value.
    pub fn check(&self) -> Ruled<()> {
        require(self.is_closed(0, false), Refusal::IllFormed)?;
        self.expand().map(drop)
    }

    pub fn expand(&self) -> Ruled<Polynomial> {
        self.polynomial(&mut Work(MAX_WORK))
    }

    /// The term multiplied out. What cannot be is an atom, whose parts are multiplied out in turn.
    pub fn polynomial(&self, work: &mut Work) -> Ruled<Polynomial> {
        work.spend(1)?;
        let atom = |term: Self| Polynomial::of(Monomial(vec![(Rc::new(term), 1)]), BigInt::one());
        Ok(match self {
            Self::Integer(value) => Polynomial::constant(value.clone()),
            Self::Quotient(_) | Self::Index(_) | Self::Previous(_) | Self::Variable(_) => atom(self.clone()),
            Self::Entry(sequence, index) => {
                atom(Self::Entry(sequence.clone(), index.polynomial(work)?.weighed(work)?.into()))
            }
            Self::Power(parts) => {
                let (base, exponent) = (parts[0].polynomial(work)?, parts[1].natural(work)?);
                match exponent.as_constant() {
                    Some(exponent) => base.raised(&exponent, work)?,
                    None => atom(base.weighed(work)?.power(exponent.weighed(work)?)),
                }
            }
            Self::Fold(parts) => {
                let (count, start, step) =
                    (parts[0].natural(work)?, parts[1].polynomial(work)?, parts[2].polynomial(work)?);
                atom(Self::Fold([count.weighed(work)?, start.weighed(work)?, step.weighed(work)?].into()))
            }
            Self::Product(parts) => {
                let mut product = Polynomial::constant(BigInt::one());
                for part in parts {
                    product = product.times(&part.polynomial(work)?, work)?;
                }
                product
            }
            Self::Sum(parts) => {
                let mut sum = Polynomial::default();
                for part in parts {
                    sum.add(part.polynomial(work)?);
                }
                sum
            }
        })
    }

    /// The term multiplied out, if every monomial then is plainly at least 0.
    fn natural(&self, work: &mut Work) -> Ruled<Polynomial> {
        let polynomial = self.polynomial(work)?;
        require(polynomial.term().is_natural(), Refusal::NotNatural(self.clone()))?;
        Ok(polynomial)
    }

    fn is_natural(&self) -> bool {
        match self {
            Self::Integer(value) => !value.is_negative(),
            Self::Index(_) => true,
            Self::Variable(variable) | Self::Entry(variable, _) => variable.is_natural,
            Self::Power(parts) => parts[0].is_natural(),
            Self::Product(parts) | Self::Sum(parts) => parts.iter().all(Self::is_natural),
            Self::Quotient(_) | Self::Previous(_) | Self::Fold(_) => false,
        }
    }

    pub fn size(&self) -> u64 {
        let own = if let Self::Integer(value) = self { 1 + value.bits() / 64 } else { 1 };
        own + self.parts().iter().map(Self::size).sum::<u64>()
    }
}

// Polynomials.

/// The effort that is left. Running out is a refusal, never a verdict.
pub struct Work(pub u64);

impl Work {
    pub fn spend(&mut self, units: u64) -> Ruled<()> {
        self.0 = self.0.checked_sub(units).ok_or(Refusal::TooLarge)?;
        Ok(())
    }
}

/// A product of distinct atoms, greatest first, each with an exponent from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Monomial(pub Vec<(Rc<Term>, u32)>);

/// A sum of monomials, each with a coefficient other than 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polynomial(pub BTreeMap<Monomial, BigInt>);

impl Monomial {
    fn times(&self, other: &Self) -> Ruled<Self> {
        let mut atoms = self.0.clone();
        for (atom, exponent) in &other.0 {
            match atoms.binary_search_by(|(known, _)| atom.cmp(known)) {
                Ok(place) => atoms[place].1 = atoms[place].1.checked_add(*exponent).ok_or(Refusal::TooLarge)?,
                Err(place) => atoms.insert(place, (atom.clone(), *exponent)),
            }
        }
        Ok(Self(atoms))
    }

    fn term(&self, coefficient: BigInt) -> Term {
        let factor = |(atom, exponent): &(Rc<Term>, u32)| match exponent {
            1 => Term::clone(atom),
            _ => Term::clone(atom).power(Term::Integer((*exponent).into())),
        };
        let coefficient = (self.0.is_empty() || !coefficient.is_one()).then_some(Term::Integer(coefficient));
        single(coefficient.into_iter().chain(self.0.iter().rev().map(factor)).collect(), Term::Product)
    }

    fn size(&self) -> u64 {
        self.0.iter().map(|(atom, _)| atom.size()).sum()
    }
}

fn single(mut parts: Vec<Term>, join: fn(Vec<Term>) -> Term) -> Term {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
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
        for (monomial, coefficient) in other.0 {
            let sum = self.0.remove(&monomial).unwrap_or_default() + coefficient;
            if !sum.is_zero() {
                self.0.insert(monomial, sum);
            }
        }
    }

    pub fn times(&self, other: &Self, work: &mut Work) -> Ruled<Self> {
        let mut product = Self::default();
        for (left, a) in &self.0 {
            for (right, b) in &other.0 {
                let digits = (a.bits() + b.bits()) / 256;
                work.spend(1 + (left.size() + right.size()) / 4 + digits * (1 + digits / 16))?;
                product.add(Self::of(left.times(right)?, a * b));
            }
        }
        Ok(product)
    }

    fn raised(&self, exponent: &BigInt, work: &mut Work) -> Ruled<Self> {
        let (exponent, mut power) = (exponent.to_u64().ok_or(Refusal::TooLarge)?, Self::constant(BigInt::one()));
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = power.times(&power, work)?;
            if exponent >> bit & 1 == 1 {
                power = power.times(self, work)?;
            }
        }
        Ok(power)
    }

    /// The polynomial as a term. Equal polynomials give the same term.
    pub fn term(&self) -> Term {
        let monomials = self.0.iter().rev().map(|(monomial, coefficient)| monomial.term(coefficient.clone()));
        if self.0.is_empty() { Term::from(0) } else { single(monomials.collect(), Term::Sum) }
    }

    /// The same, paying first for the copies of its atoms.
    fn weighed(&self, work: &mut Work) -> Ruled<Term> {
        work.spend(self.0.keys().map(Monomial::size).sum())?;
        Ok(self.term())
    }
}
