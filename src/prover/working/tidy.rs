//! Terms as a person would leave them. Nothing here changes a term's value.

use crate::kernel::{Comparison, Form, Sort, Term};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// The most products that are written out before like terms are collected.
const MAX_PRODUCTS: usize = 9;

pub fn negated(term: &Term) -> Term {
    match (term.form(), term.parts()) {
        (Form::Integer(value), _) => Term::from(-value),
        (Form::Negate, [inner]) => inner.clone(),
        (Form::Multiply, [first, rest @ ..]) if let Some(value) = first.as_integer() => {
            product([&[Term::from(-value)], rest].concat())
        }
        _ => Term::new(Form::Negate, vec![term.clone()]),
    }
}

pub fn is_negative(term: &Term) -> bool {
    match term.form() {
        Form::Integer(value) => value.is_negative(),
        Form::Multiply => term.parts().first().is_some_and(is_negative),
        form => *form == Form::Negate,
    }
}

/// A sum with no term of 0, which opens with a positive term if it has one.
pub fn sum(mut parts: Vec<Term>) -> Term {
    parts.retain(|part| !part.as_integer().is_some_and(Zero::is_zero));
    if let Some(place) = parts.iter().position(|part| !is_negative(part)) {
        parts[..=place].rotate_right(1);
    }
    let signed = |part: &Term| match part.form() {
        Form::Multiply if is_negative(part) => Term::new(Form::Negate, vec![negated(part)]),
        _ => part.clone(),
    };
    match &parts[..] {
        [] => Term::from(0),
        [only] => only.clone(),
        _ => Term::new(Form::Add, parts.iter().map(signed).collect()),
    }
}

/// A product with its numbers first, no factor of 1, and no product among its factors.
pub fn product(parts: Vec<Term>) -> Term {
    let factors = |part: &Term| if *part.form() == Form::Multiply { part.parts().to_vec() } else { vec![part.clone()] };
    let mut parts: Vec<Term> = parts.iter().flat_map(factors).collect();
    parts.retain(|part| !part.as_integer().is_some_and(One::is_one));
    parts.sort_by_cached_key(|part| part.as_integer().is_none());
    match &parts[..] {
        [] => Term::from(1),
        [only] => only.clone(),
        _ if parts.contains(&Term::from(0)) => Term::from(0),
        [left, right] if left == right => left.join(Form::Power, &Term::from(2)),
        [sign, rest @ ..] if *sign == Term::from(-1) => Term::new(Form::Negate, vec![product(rest.to_vec())]),
        _ => Term::new(Form::Multiply, parts),
    }
}

/// The term without what substitution leaves behind: `n + 1 − 1`, `x + 0`, `1·x` and `x^1`.
pub fn tidy(term: &Term) -> Term {
    let parts: Vec<Term> = term.parts().iter().map(tidy).collect();
    match (term.form(), &parts[..]) {
        (Form::Add, _) => sum(with_one_constant(&parts)),
        (Form::Multiply, _) => product(parts),
        (Form::Negate, [inner]) => negated(inner),
        (Form::Power | Form::Divide, [base, one]) if *one == Term::from(1) => base.clone(),
        (Form::Divide | Form::Remainder, [zero, _]) if *zero == Term::from(0) => zero.clone(),
        _ => Term::new(term.form().clone(), parts),
    }
}

/// A statement tidied, with `a ≥ b` for `not a < b`, and so on.
pub fn positive(statement: &Term) -> Term {
    let (is_denied, comparison) = statement.without_denial();
    let opposite = match comparison.form() {
        Form::Compare(Comparison::Less) if is_denied => Comparison::AtLeast,
        Form::Compare(Comparison::AtMost) if is_denied => Comparison::Greater,
        Form::Compare(Comparison::Greater) if is_denied => Comparison::AtMost,
        Form::Compare(Comparison::AtLeast) if is_denied => Comparison::Less,
        _ => return tidy(statement),
    };
    tidy(&Term::new(Form::Compare(opposite), comparison.parts().to_vec()))
}

/// The same for two terms that differ only in the order of what they add or multiply.
pub fn unordered(term: &Term) -> String {
    let mut parts: Vec<String> = term.parts().iter().map(unordered).collect();
    match term.form() {
        Form::Add | Form::Multiply => parts.sort(),
        Form::Call(function) => return format!("{}({})", function.name(), parts.join(",")),
        _ => {}
    }
    format!("{:?}({})", term.form(), parts.join(","))
}

/// The terms of a sum, with its constants added up. Brackets stay, unless they stand first or only shift a variable.
fn with_one_constant(parts: &[Term]) -> Vec<Term> {
    let mut terms = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        let is_opened =
            *part.form() == Form::Add && (place == 0 || part.parts().iter().all(|own| own.parts().is_empty()));
        terms.extend_from_slice(if is_opened { part.parts() } else { std::slice::from_ref(part) });
    }
    if terms.iter().filter_map(Term::as_integer).count() > 1 {
        let constant: BigInt = terms.iter().filter_map(Term::as_integer).sum();
        terms.retain(|term| term.as_integer().is_none());
        terms.push(constant.into());
    }
    terms
}

/// The products that removing every bracket leaves, before like terms are collected. None if they are many.
pub fn products(term: &Term) -> Option<Vec<Term>> {
    let times = |left: Vec<Term>, right: &Term| {
        let right = products(right)?;
        let pairs: Vec<Term> = left.iter().flat_map(|a| right.iter().map(|b| a.times(b))).collect();
        (pairs.len() <= MAX_PRODUCTS).then_some(pairs)
    };
    let all = match (term.form(), term.parts()) {
        (Form::Add, parts) => parts.iter().map(products).collect::<Option<Vec<_>>>()?.concat(),
        (Form::Negate, [inner]) => products(inner)?.iter().map(negated).collect(),
        (Form::Multiply, parts) => parts.iter().try_fold(vec![Term::from(1)], times)?,
        _ => vec![term.clone()],
    };
    (all.len() <= MAX_PRODUCTS).then_some(all)
}

/// The numbers within a term that use no bound variable, each after those within it.
pub fn numbers(term: &Term) -> Vec<Term> {
    let mut found: Vec<Term> = term.parts().iter().flat_map(numbers).collect();
    found.extend((term.sort() == Sort::Number && term.is_closed()).then(|| term.clone()));
    found
}

/// Whether a term has no variable that the search made up.
pub fn is_named(term: &Term) -> bool {
    term.symbols().iter().all(|symbol| !symbol.name.starts_with('#'))
}
