//! One formula for all the cases of a round, and terms as a person would write them.

use super::cases::{Case, Splitter, compared, summands};
use crate::kernel::{Comparison, Form, Sort, Term};
use crate::sizes::translation::terms::{
    add, as_word, at_most, build, divide, equal, int, less, multiply, not, remainder, shifted, subtract,
};

/// One place for all the cases, each given with its own. It is the same in each, or it rises evenly
/// with a term on which they part.
pub fn common_place(splitter: &mut Splitter, cases: &[(&Case, &Term)]) -> Option<Term> {
    let fits = |splitter: &mut Splitter, place: &Term| {
        cases.iter().all(|(case, own)| splitter.proves(case, &equal(place, own)))
    };
    let mut places = Vec::from_iter(cases.iter().map(|(_, place)| *place));
    places.sort_by_key(|place| place.size());
    places.dedup();
    if let Some(place) = [&int(1)].into_iter().chain(places).find(|place| fits(splitter, place)) {
        return Some(place.clone());
    }
    let (case, first) = cases[0];
    let letters = case.conditions.iter().flat_map(Term::symbols).filter(|symbol| symbol.sort == Sort::Number);
    let terms = case.conditions.iter().filter_map(compared).chain(letters.map(|letter| letter.term()));
    for term in &Vec::from_iter(terms) {
        let Some(value) = splitter.value_in(case, term) else { continue };
        let slope = cases.iter().find_map(|(case, place)| {
            let rise = splitter.value_in(case, term)? - value;
            (rise.abs() == 1).then(|| multiply(&subtract(place, first), &int(rise)))
        });
        let place = slope.map(|slope| add(&multiply(&slope, &shifted(term, -value)), first));
        if let Some(place) = place.filter(|place| fits(splitter, place)) {
            return Some(place);
        }
    }
    None
}

fn sum<'t>(terms: impl IntoIterator<Item = &'t Term>) -> Term {
    terms.into_iter().fold(int(0), |sum, term| add(&sum, term))
}

/// With ⌊(9a + ⌊x/3⌋)/3⌋ as 3a + ⌊x/9⌋, and without a quotient that is sure to be 0.
pub fn flattened(splitter: &mut Splitter, term: &Term) -> Term {
    if matches!(term.form(), Form::Over(_)) || term.parts().is_empty() {
        return term.clone();
    }
    let term = build(term.form().clone(), term.parts().iter().map(|part| flattened(splitter, part)).collect());
    let (Form::Divide, [dividend, divisor]) = (term.form(), term.parts()) else { return term };
    if as_word(divisor).is_none_or(|divisor| divisor < 1) {
        return term;
    }
    let (whole, rest): (Vec<_>, Vec<_>) = summands(dividend).iter().partition(|own| remainder(own, divisor) == int(0));
    let is_quotient = |own: &&&Term| *own.form() == Form::Divide && as_word(&own.parts()[1]).is_some_and(|by| by > 0);
    let quotient = match rest.iter().find(is_quotient).map(|inner| (*inner, inner.parts())) {
        Some((inner, [top, by])) => {
            divide(&add(top, &multiply(by, &subtract(&sum(rest), inner))), &multiply(by, divisor))
        }
        _ => divide(&sum(rest), divisor),
    };
    let quotient = if splitter.proves(&Case::default(), &equal(&quotient, &int(0))) { int(0) } else { quotient };
    add(&divide(&sum(whole), divisor), &quotient)
}

/// A comparison with no denial of an inequality and no minus sign: `0 < k − x + 1` is `x ≤ k`.
pub fn balanced(condition: &Term) -> Term {
    let (is_denied, asserted) = condition.without_denial();
    let (Form::Compare(comparison), [left, right]) = (asserted.form(), asserted.parts()) else {
        return condition.clone();
    };
    let gap = subtract(right, left);
    // It is at least 0, or in an equation just 0.
    let gap = match (comparison, is_denied) {
        (Comparison::Less, false) => shifted(&gap, -1),
        (Comparison::Less, true) => subtract(&int(0), &gap),
        (Comparison::AtMost, true) => subtract(&int(-1), &gap),
        _ => gap,
    };
    let is_negative = |own: &&Term| *own.form() == Form::Negate || as_word(own).is_some_and(|own| own < 0);
    let (taken, added): (Vec<_>, Vec<_>) = summands(&gap).iter().partition(is_negative);
    let is_strict = taken.iter().any(|own| add(own, &int(1)) == int(0));
    let [low, high] = [subtract(&int(0), &sum(taken)), sum(added)];
    let is_reversed = as_word(&low).is_some();
    match comparison {
        Comparison::Equal => {
            let equation = if is_reversed { equal(&high, &low) } else { equal(&low, &high) };
            if is_denied { not(&equation) } else { equation }
        }
        _ if is_reversed => high.join(Form::Compare(Comparison::AtLeast), &low),
        _ if is_strict => less(&shifted(&low, -1), &high),
        _ => at_most(&low, &high),
    }
}
