//! Term rewriting: the two sides of a goal, changed by one definition, law or known equation at a time.

use super::line::quoted;
use super::premises::{Premise, Scope, by_definition};
use super::scratch::{Scratch, is_compound};
use super::tidy::{numbers, tidy};
use crate::kernel::{Comparison, Form, Law, Polynomial, Recipe, Sort, Term};
use crate::prover::search::Effort;
use crate::prover::standard::is_standard;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use std::cmp::Reverse;
use std::collections::HashSet;

/// The most rewritings of one goal, and the most parts that a side may grow to.
const MAX_REWRITINGS: usize = 120;
const MAX_PARTS: u64 = 400;

#[derive(Clone)]
pub struct Stage {
    pub sides: [Term; 2],
    /// Why they equal the sides before.
    pub reason: String,
}

/// The sides as they stand, and after each rewriting. Rewritings in a row that have one reason make one stage.
/// With a scope, quotients are simplified too.
pub fn stages(scratch: &mut Scratch, sides: [Term; 2], premises: &[Premise], scope: Option<&Scope>) -> Vec<Stage> {
    let mut stages = vec![Stage { sides, reason: String::new() }];
    let equations = premises.iter().filter(|own| *own.statement().form() == Form::Compare(Comparison::Equal));
    let (mut laws, mut equations): (Vec<&Premise>, Vec<&Premise>) = equations.partition(|own| is_law(own));
    equations.retain(|own| !matches!(own.law(), Some(Law::Division(..) | Law::Replace { .. })));
    // The outermost match is taken first, since rewriting within it would spoil it.
    equations.extend(laws.extract_if(.., |law| matches!(law.law(), Some(Law::Then(_) | Law::Else(_)))));
    equations.sort_by_cached_key(|equation| {
        let left = scratch.normal(&equation.statement().parts()[0]);
        Reverse(left.map(|left| scratch.algebra.term(&left).size()))
    });
    // The laws speak of a variable by its own name, so its value is put in last.
    let is_of_a_variable = |equation: &mut &Premise| equation.statement().parts()[0].parts().is_empty();
    let mut values: Vec<&Premise> = equations.extract_if(.., is_of_a_variable).collect();
    // What a hypothesis or a lemma speaks of is better left as it is.
    let spoken_of = premises.iter().filter(|own| own.is_cited()).flat_map(|own| numbers(own.statement()));
    let kept: HashSet<Term> = spoken_of.map(|number| tidy(&number)).collect();
    laws.retain(|law| {
        let left = scratch.spelled(&law.statement().parts()[0]);
        !kept.contains(&left) || !matches!(law.law(), Some(Law::Recur(_) | Law::PowerOfSum(..)))
    });
    for _ in 0..MAX_REWRITINGS {
        let sides = stages[stages.len() - 1].sides.clone();
        if scratch.are_alike(&sides[0], &sides[1]) && stages.len() > 1 {
            break;
        }
        let next = by_equation(scratch, &sides, &mut equations, 0)
            .or_else(|| laws.iter().find_map(|law| rewritten(scratch, &sides, law, 0)))
            .or_else(|| unfolded(&sides, &kept))
            .or_else(|| by_equation(scratch, &sides, &mut values, 0))
            .or_else(|| by_equation(scratch, &sides, &mut equations, 1))
            .or_else(|| divided(scratch, &sides, &kept, scope?));
        let Some(next) = next.filter(|next| next.sides.iter().all(|side| side.size() <= MAX_PARTS)) else { break };
        stages.pop_if(|last| last.reason == next.reason);
        stages.push(next);
    }
    stages
}

/// Whether a premise is a law that says what a term is, in the search's spelling.
pub fn is_law(premise: &Premise) -> bool {
    use Law::{Else, Empty, Last, PowerOfProduct, PowerOfSum, Recur, Start, Then};
    let law = premise.law();
    matches!(
        law,
        Some(Then(_) | Else(_) | Empty(_) | Last(_) | Start(..) | Recur(_) | PowerOfSum(..) | PowerOfProduct(..))
    )
}

/// Uses up the first equation whose side in this place is in the goal.
fn by_equation(scratch: &mut Scratch, sides: &[Term; 2], equations: &mut Vec<&Premise>, from: usize) -> Option<Stage> {
    let fits = |(place, equation): (usize, &&Premise)| {
        let is_worth_trying = from == 0 || (!is_law(equation) && is_compound(&equation.statement().parts()[from]));
        Some((place, is_worth_trying.then(|| rewritten(scratch, sides, equation, from))??))
    };
    let (place, stage) = equations.iter().enumerate().find_map(fits)?;
    equations.remove(place);
    Some(stage)
}

fn rewritten(scratch: &mut Scratch, sides: &[Term; 2], equation: &Premise, from: usize) -> Option<Stage> {
    let sought = scratch.normal(&equation.statement().parts()[from]).filter(|own| own.as_constant().is_none())?;
    let next = sides.each_ref().map(|side| tidy(&replaced(scratch, side, &sought, equation, from)));
    let reason = match (equation.law(), equation.fact.premises()) {
        (Some(Law::Then(_) | Law::Else(_)), [condition]) => {
            format!("as {}", quoted(&scratch.statement(condition.conclusion())))
        }
        _ => equation.reason.clone(),
    };
    (next != *sides).then_some(Stage { sides: next, reason })
}

fn replaced(scratch: &mut Scratch, term: &Term, sought: &Polynomial, equation: &Premise, from: usize) -> Term {
    if term.sort() == Sort::Number && term.is_closed() && scratch.normal(term).as_ref() == Some(sought) {
        if !is_law(equation) {
            return equation.statement().parts()[1 - from].clone();
        } else if is_compound(term) {
            return scratch.spelled(&by_law(term, equation));
        }
    }
    let parts = term.parts().iter().map(|part| replaced(scratch, part, sought, equation, from));
    Term::new(term.form().clone(), parts.collect())
}

/// What a law makes of the term as the user wrote it. The search applied it to the term's normal form.
fn by_law(term: &Term, equation: &Premise) -> Term {
    let law = match (equation.law(), term.form()) {
        (Some(Law::Last(_) | Law::Then(_) | Law::Else(_)), Form::Call(_)) if let Some(body) = body(term) => {
            return by_law(&body, equation);
        }
        (Some(Law::Last(_)), Form::Over(_)) => Some(Law::Last(term.clone())),
        (Some(Law::Then(_)), Form::If) => Some(Law::Then(term.clone())),
        (Some(Law::Else(_)), Form::If) => Some(Law::Else(term.clone())),
        _ => None,
    };
    let own = law.and_then(|law| law.statement()).map(|(_, gives)| gives);
    own.as_ref().unwrap_or(equation.statement()).parts()[1].clone()
}

fn body(call: &Term) -> Option<Term> {
    let Form::Call(function) = call.form() else { return None };
    let Recipe::Plain(body) = function.recipe() else { return None };
    call.is_closed().then(|| body.substitute(&function.values(call.parts())))
}

/// Writes out the calls of one of the user's definitions, unless they stand for a sum or a choice.
fn unfolded(sides: &[Term; 2], kept: &HashSet<Term>) -> Option<Stage> {
    let is_wanted = |call: &Term| {
        let is_own = matches!(call.form(), Form::Call(function) if !is_standard(function));
        is_own
            && !kept.contains(call)
            && body(call).is_some_and(|body| !matches!(body.form(), Form::Over(_) | Form::If))
    };
    let call = sides.iter().flat_map(numbers).find(is_wanted)?;
    let Form::Call(function) = call.form() else { return None };
    let body = body(&call)?;
    let sides = sides.each_ref().map(|side| tidy(&with(side, &call, &body)));
    Some(Stage { sides, reason: by_definition(function.name()) })
}

/// Simplifies one quotient by a constant, as is done at school.
fn divided(scratch: &mut Scratch, sides: &[Term; 2], kept: &HashSet<Term>, scope: &Scope) -> Option<Stage> {
    let mut simpler = |quotient: &Term| {
        let (Form::Divide, [dividend, divisor]) = (quotient.form(), quotient.parts()) else { return None };
        let size = divisor.as_integer().filter(|size| size.is_positive() && !kept.contains(quotient))?;
        let terms = scratch.normal(dividend)?.0;
        let parted = |part: fn(&BigInt, &BigInt) -> BigInt| {
            let parts = terms.iter().map(|(monomial, own)| (monomial.clone(), part(own, size)));
            Polynomial(parts.filter(|(_, own)| !own.is_zero()).collect())
        };
        let [whole, rest] = [parted(|own, size| own / size), parted(|own, size| own % size)];
        if !whole.0.is_empty() {
            let value = scratch.written(&whole).plus(&scratch.written(&rest).join(Form::Divide, divisor));
            return Some((value, format!("taking out multiples of {size}")));
        } else if let (Form::Divide, [inner, first]) = (dividend.form(), dividend.parts()) {
            let both = first.as_integer().filter(|first| first.is_positive())? * size;
            return Some((inner.join(Form::Divide, &both.into()), "dividing twice".to_owned()));
        }
        let is_small = Term::from(0).at_most(dividend).and(&dividend.below(divisor));
        scratch.prove(&is_small, scope, &[], Effort::LIGHT)?;
        Some((Term::from(0), format!("as {}", quoted(&is_small))))
    };
    let (quotient, (value, reason)) =
        sides.iter().flat_map(numbers).find_map(|own| simpler(&own).map(|new| (own, new)))?;
    Some(Stage { sides: sides.each_ref().map(|side| tidy(&with(side, &quotient, &value))), reason })
}

fn with(term: &Term, old: &Term, new: &Term) -> Term {
    if term == old {
        return new.clone();
    }
    Term::new(term.form().clone(), term.parts().iter().map(|part| with(part, old, new)).collect())
}
