//! The kernel's terms, built with constants worked out and sums collected, so that n − k + k is n.

use crate::kernel::{Atoms, Binder, Comparison, Form, Monomial, Polynomial, Symbol, Term, Work};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// The effort for multiplying one term out. A term that needs more stays as it is.
const MAX_WORK: u64 = 20_000;

pub fn int(value: i64) -> Term {
    Term::from(value)
}

pub fn as_word(term: &Term) -> Option<i64> {
    term.as_integer()?.to_i64()
}

pub fn truth(holds: bool) -> Term {
    if holds { int(0).at_most(&int(0)) } else { Term::absurd() }
}

pub fn as_truth(term: &Term) -> Option<bool> {
    [true, false].into_iter().find(|&holds| *term == truth(holds))
}

pub fn add(a: &Term, b: &Term) -> Term {
    collected(a.plus(b))
}

pub fn subtract(a: &Term, b: &Term) -> Term {
    collected(a.minus(b))
}

pub fn multiply(a: &Term, b: &Term) -> Term {
    collected(a.times(b))
}

/// The term and a constant, added.
pub fn shifted(term: &Term, by: i64) -> Term {
    add(term, &int(by))
}

pub fn divide(a: &Term, b: &Term) -> Term {
    build(Form::Divide, vec![a.clone(), b.clone()])
}

pub fn remainder(a: &Term, b: &Term) -> Term {
    build(Form::Remainder, vec![a.clone(), b.clone()])
}

pub fn power(base: &Term, exponent: &Term) -> Term {
    build(Form::Power, vec![base.clone(), exponent.clone()])
}

pub fn equal(a: &Term, b: &Term) -> Term {
    build(Form::Compare(Comparison::Equal), vec![a.clone(), b.clone()])
}

pub fn less(a: &Term, b: &Term) -> Term {
    build(Form::Compare(Comparison::Less), vec![a.clone(), b.clone()])
}

pub fn at_most(a: &Term, b: &Term) -> Term {
    build(Form::Compare(Comparison::AtMost), vec![a.clone(), b.clone()])
}

pub fn between(low: &Term, value: &Term, high: &Term) -> Term {
    all([at_most(low, value), at_most(value, high)])
}

pub fn not(proposition: &Term) -> Term {
    as_truth(proposition).map_or_else(|| proposition.opposite(), |holds| truth(!holds))
}

pub fn all(propositions: impl IntoIterator<Item = Term>) -> Term {
    propositions.into_iter().fold(truth(true), |earlier, next| build(Form::And, vec![earlier, next]))
}

pub fn any(propositions: impl IntoIterator<Item = Term>) -> Term {
    not(&all(propositions.into_iter().map(|proposition| not(&proposition))))
}

pub fn implies(premise: &Term, conclusion: &Term) -> Term {
    any([not(premise), conclusion.clone()])
}

pub fn every(variable: &Symbol, low: &Term, high: &Term, body: &Term) -> Term {
    if as_truth(body) == Some(true) { truth(true) } else { Term::over(Binder::Every, variable, low, high, body) }
}

/// A choice between two numbers.
pub fn choice(condition: &Term, then: &Term, otherwise: &Term) -> Term {
    build(Form::If, vec![condition.clone(), then.clone(), otherwise.clone()])
}

/// The term with a value in place of a symbol.
pub fn with(term: &Term, symbol: &Symbol, value: &Term) -> Term {
    rebuilt(&term.with(symbol, value))
}

pub fn rebuilt(term: &Term) -> Term {
    match term.parts() {
        [] => term.clone(),
        parts => build(term.form().clone(), parts.iter().map(rebuilt).collect()),
    }
}

/// Whether the term or any part of it has such a form.
pub fn holds_any(term: &Term, is_wanted: fn(&Form) -> bool) -> bool {
    is_wanted(term.form()) || term.parts().iter().any(|part| holds_any(part, is_wanted))
}

pub fn build(form: Form, parts: Vec<Term>) -> Term {
    match (&form, &parts[..]) {
        (Form::Add | Form::Negate | Form::Multiply | Form::Power, _) => collected(Term::new(form, parts)),
        (Form::Divide | Form::Remainder, [dividend, divisor]) if let Some(both) = exact_division(dividend, divisor) => {
            both[usize::from(form == Form::Remainder)].clone()
        }
        (Form::Compare(comparison), [a, b]) if let Some(gap) = subtract(a, b).as_integer() => truth(match comparison {
            Comparison::Equal => gap.is_zero(),
            Comparison::Less => gap.is_negative(),
            Comparison::AtMost => !gap.is_positive(),
            Comparison::Greater => gap.is_positive(),
            Comparison::AtLeast => !gap.is_negative(),
        }),
        (Form::Not, [inner]) => not(inner),
        (Form::And, [a, b]) if let Some(holds) = as_truth(a) => (if holds { b } else { a }).clone(),
        (Form::And, [a, b]) if let Some(holds) = as_truth(b) => (if holds { a } else { b }).clone(),
        (Form::If, [condition, a, b]) if let Some(holds) = as_truth(condition) => (if holds { a } else { b }).clone(),
        (Form::If, [_, a, b]) if a == b => a.clone(),
        _ => Term::new(form, parts),
    }
}

/// The quotient and remainder by a positive constant, if it divides all of the dividend but its constant term.
fn exact_division(dividend: &Term, divisor: &Term) -> Option<[Term; 2]> {
    let divisor = divisor.as_integer().filter(|divisor| divisor.is_positive())?;
    let mut atoms = Atoms::default();
    let mut quotient = Polynomial::default();
    let mut left_over = BigInt::ZERO;
    for (monomial, coefficient) in atoms.expand(dividend, &mut Work(MAX_WORK)).ok()?.0 {
        let (whole, rest) = coefficient.div_mod_floor(divisor);
        if !rest.is_zero() && !monomial.0.is_empty() {
            return None;
        }
        left_over += rest;
        quotient.add(Polynomial::of(monomial, whole));
    }
    Some([written(&quotient, &atoms), left_over.into()])
}

fn collected(number: Term) -> Term {
    let mut atoms = Atoms::default();
    atoms.expand(&number, &mut Work(MAX_WORK)).map_or(number, |polynomial| written(&polynomial, &atoms))
}

/// A polynomial as people write one: what is added, and then what is taken away, each with its constant last.
fn written(polynomial: &Polynomial, atoms: &Atoms) -> Term {
    let joined =
        |form: Form, mut parts: Vec<Term>| if parts.len() == 1 { parts.remove(0) } else { Term::new(form, parts) };
    let factor = |&(atom, exponent): &(usize, u32)| match exponent {
        1 => atoms.terms()[atom].clone(),
        _ => atoms.terms()[atom].join(Form::Power, &exponent.into()),
    };
    let part = |(monomial, coefficient): (&Monomial, &BigInt)| {
        let size = (monomial.0.is_empty() || !coefficient.abs().is_one()).then(|| Term::from(coefficient.abs()));
        let size = joined(Form::Multiply, size.into_iter().chain(monomial.0.iter().rev().map(factor)).collect());
        if coefficient.is_negative() { Term::new(Form::Negate, vec![size]) } else { size }
    };
    let mut monomials = Vec::from_iter(&polynomial.0);
    monomials.sort_by_key(|(monomial, coefficient)| (coefficient.is_negative(), monomial.0.is_empty()));
    polynomial.as_constant().map_or_else(|| joined(Form::Add, monomials.into_iter().map(part).collect()), Term::from)
}
