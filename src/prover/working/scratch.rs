//! The algebra behind a working: normal forms, the user's own spelling of each, and the kernel's check of a line.

use super::premises::Scope;
use super::tidy::{numbers, positive, product, sum, tidy};
use crate::kernel::{Comparison, Fact, Form, Monomial, Polynomial, Sort, Term, excess};
use crate::prover::search::{self, Algebra, Effort};
use crate::sweep::Budget;
use num_traits::{One, Signed};
use std::collections::HashMap;

/// The most searches for the working of one step.
const MAX_SEARCHES: usize = 300;
/// The effort for one normal form.
const EFFORT: u64 = 100_000;

pub struct Scratch {
    pub algebra: Algebra,
    normal_forms: HashMap<Term, Option<Polynomial>>,
    /// By its normal form, each call, sum, power or quotient as it was first written.
    spellings: HashMap<Polynomial, Term>,
    searches_left: usize,
}

impl Scratch {
    pub fn new(budget: Budget) -> Self {
        Self {
            algebra: Algebra::new(budget),
            normal_forms: HashMap::new(),
            spellings: HashMap::new(),
            searches_left: MAX_SEARCHES,
        }
    }

    /// The algebra, with effort for one more small job.
    pub fn algebra(&mut self) -> &mut Algebra {
        self.algebra.work.0 = EFFORT;
        &mut self.algebra
    }

    pub fn normal(&mut self, number: &Term) -> Option<Polynomial> {
        if !self.normal_forms.contains_key(number) {
            let normal = self.algebra().normal(number).ok().map(|(polynomial, _)| polynomial);
            self.normal_forms.insert(number.clone(), normal);
        }
        self.normal_forms[number].clone()
    }

    /// Whether two numbers multiply out to the same.
    pub fn are_alike(&mut self, left: &Term, right: &Term) -> bool {
        self.normal(&left.minus(right)).is_some_and(|gap| gap.0.is_empty())
    }

    pub fn prove(&mut self, goal: &Term, scope: &Scope, hints: &[Term], effort: Effort) -> Option<Fact> {
        self.searches_left = self.searches_left.checked_sub(1)?;
        search::prove(&mut self.algebra, goal, &scope.facts(), hints, effort).ok()?
    }

    /// Takes the spellings that a proposition uses.
    pub fn learn(&mut self, proposition: &Term) {
        for number in numbers(&tidy(proposition)).into_iter().filter(is_compound) {
            let is_atom = |normal: &Polynomial| matches!(Vec::from_iter(&normal.0)[..], [(monomial, own)] if monomial.0.len() == 1 && *own == 1.into());
            if let Some(normal) = self.normal(&number).filter(is_atom)
                && (matches!(number.form(), Form::Over(_)) || is_compound(&self.algebra.term(&normal)))
            {
                self.spellings.entry(normal).or_insert(number);
            }
        }
    }

    /// A term of the search's making, in the user's spelling.
    pub fn spelled(&mut self, term: &Term) -> Term {
        if term.sort() == Sort::Number
            && term.is_closed()
            && is_compound(term)
            && let Some(spelling) = self.normal(term).and_then(|normal| self.spellings.get(&normal))
        {
            return spelling.clone();
        }
        tidy(&Term::new(term.form().clone(), term.parts().iter().map(|part| self.spelled(part)).collect()))
    }

    /// A polynomial, with its highest degree first and its factors in the order that they were met.
    pub fn written(&mut self, polynomial: &Polynomial) -> Term {
        let mut monomials = Vec::from_iter(&polynomial.0);
        monomials.sort_by_key(|(monomial, _)| std::cmp::Reverse(search::degree(monomial)));
        let mut terms = Vec::new();
        for (monomial, coefficient) in monomials {
            let mut factors = vec![Term::from(coefficient.clone())];
            for &(atom, exponent) in monomial.0.iter().rev() {
                let base = self.spelled(&self.algebra.atom_term(atom));
                factors.push(if exponent == 1 { base } else { base.join(Form::Power, &exponent.into()) });
            }
            terms.push(product(factors));
        }
        sum(terms)
    }

    /// A number multiplied out.
    pub fn collected(&mut self, number: &Term) -> Option<Term> {
        self.normal(number).map(|normal| self.written(&normal))
    }

    /// A statement of the search's making, as the user would write it.
    pub fn statement(&mut self, statement: &Term) -> Term {
        positive(&self.spelled(statement))
    }

    /// A comparison with 0, with its terms parted between the sides. A quotient, if it has one, is on the left.
    pub fn balanced(&mut self, comparison: &Term) -> Option<Term> {
        let excess = excess(comparison)?;
        let mut terms = self.normal(&excess.term)?;
        let is_quotient = |monomial: &Monomial| matches!(monomial.0[..], [(atom, 1)] if *self.algebra.atom_term(atom).form() == Form::Divide);
        let subject = terms.0.iter().rev().find(|(monomial, own)| is_quotient(monomial) && own.magnitude().is_one());
        let (greater, lesser) = match subject.map(|(monomial, own)| (monomial.clone(), own.is_negative())) {
            Some((monomial, is_taken)) => {
                terms.0.remove(&monomial);
                let quotient = self.written(&Polynomial::of(monomial, 1.into()));
                let rest = self.written(&if is_taken { terms } else { search::negative(&terms) });
                let relation = match (excess.is_zero, is_taken) {
                    (true, _) => Comparison::Equal,
                    (false, true) => Comparison::AtMost,
                    (false, false) => Comparison::AtLeast,
                };
                return Some(quotient.join(Form::Compare(relation), &rest));
            }
            None => terms.0.into_iter().partition(|(_, own)| own.is_positive()),
        };
        let greater = self.written(&Polynomial(greater));
        let lesser = self.written(&search::negative(&Polynomial(lesser)));
        Some(if excess.is_zero { greater.equals(&lesser) } else { lesser.at_most(&greater) })
    }
}

/// Whether a number is more than a variable or a piece of a polynomial.
pub fn is_compound(number: &Term) -> bool {
    match number.form() {
        Form::Integer(_) | Form::Symbol(_) | Form::Bound(_) | Form::Add | Form::Negate | Form::Multiply => false,
        Form::Power => number.parts()[1].as_integer().is_none(),
        _ => true,
    }
}
