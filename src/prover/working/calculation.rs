//! An equation, congruence or inequality as a chain of equal terms.

use super::combination::{self, Combination};
use super::line::{Line, quoted};
use super::premises::{Premise, Scope, congruence};
use super::rewriting::{Stage, is_law};
use super::scratch::Scratch;
use super::tidy::{product, products, sum, tidy, unordered};
use crate::kernel::{Comparison, Fact, Form, Term};
use crate::prover::notation::printed;
use crate::prover::search::Effort;
use num_traits::{One, Signed};
use std::collections::HashSet;

/// The most parts of a formula that is worth reading.
pub const MAX_PARTS: u64 = 120;
/// The most premises that are listed.
const MAX_PREMISES: usize = 14;

/// Terms, each with the reason that it equals the one before.
type Chain = Vec<(Term, String)>;

/// The goal with other sides.
pub fn restated(goal: &Term, sides: &[Term; 2]) -> Term {
    Term::new(goal.form().clone(), [sides, &goal.parts()[2..]].concat())
}

/// One side through its stages.
fn side(stages: &[Stage], place: usize) -> Chain {
    stages.iter().map(|stage| (stage.sides[place].clone(), stage.reason.clone())).collect()
}

/// The lines of a chain. The kernel confirms each link, so a slip in tidying cannot reach the reader.
fn lines(scratch: &mut Scratch, mut chain: Chain, scope: &Scope) -> Option<Vec<Line>> {
    chain.dedup_by_key(|(term, _)| unordered(term));
    let mut lines = Vec::new();
    for [(before, _), (after, reason)] in chain.array_windows() {
        if after.size() > MAX_PARTS {
            return None;
        }
        if !scratch.are_alike(before, after) {
            scratch.prove(&before.equals(after), scope, &[], Effort::FAIR)?;
        }
        let link = printed(&before.equals(after));
        let continued = printed(&Term::from(0).equals(after)).split_off("0 ".len());
        lines.push(Line::formula(if lines.is_empty() { link } else { continued }, reason));
    }
    Some(lines)
}

/// How each side was rewritten.
pub fn rewritings(scratch: &mut Scratch, stages: &[Stage], scope: &Scope) -> Option<Vec<Line>> {
    Some([lines(scratch, side(stages, 0), scope)?, lines(scratch, side(stages, 1), scope)?].concat())
}

/// The premises with their reasons. Two bounds on one number make one line.
pub fn stated(scratch: &mut Scratch, premises: &[Premise]) -> Vec<Line> {
    let mut seen = HashSet::new();
    let mut lines = Vec::new();
    for premise in premises.iter().filter(|premise| premise.statement().size() <= MAX_PARTS) {
        let statement = scratch.statement(premise.statement());
        let is_idle = matches!(statement.parts(), [left, right] if left == right);
        let is_plain =
            statement.parts().iter().all(|part| part.as_integer().is_some()) && !statement.parts().is_empty();
        if !is_idle && !is_plain && seen.insert(statement.clone()) {
            lines.push((statement, &premise.reason));
        }
    }
    let mut joined: Vec<(Term, &String)> = Vec::new();
    for (statement, reason) in lines {
        let links = |low: &Term, high: &Term| {
            let is_bound = |own: &&Term| matches!(own.form(), Form::Compare(Comparison::Less | Comparison::AtMost));
            [low, high].iter().all(is_bound)
                && low.parts()[1] == high.parts()[0]
                && high.parts()[0].as_integer().is_none()
        };
        let is_partner = |(other, own): &&mut (Term, &String)| {
            *own == reason && (links(other, &statement) || links(&statement, other))
        };
        match joined.iter_mut().find(is_partner) {
            Some((other, _)) if links(other, &statement) => *other = other.and(&statement),
            Some((other, _)) => *other = statement.and(other),
            None => joined.push((statement, reason)),
        }
    }
    let mut lines: Vec<Line> =
        joined.iter().map(|(statement, reason)| Line::formula(printed(statement), *reason)).collect();
    if lines.len() > MAX_PREMISES {
        let left_out = lines.len() - (MAX_PREMISES - 2);
        lines.truncate(MAX_PREMISES - 2);
        lines.push(Line::words(format!("There are {left_out} more such facts.")));
    }
    lines
}

/// From a term to its like terms collected.
fn multiplied_out(scratch: &mut Scratch, term: &Term, is_slow: bool) -> Option<Chain> {
    let collected = scratch.collected(term)?;
    let reason = if term.symbols().is_empty() { "working it out" } else { "multiplying out" };
    let opened =
        products(term).filter(|_| is_slow).and_then(|all| all.iter().map(|one| scratch.collected(one)).collect());
    Some(match opened.map(sum).filter(|opened| ![term, &collected].map(unordered).contains(&unordered(opened))) {
        Some(opened) => vec![(opened, reason.to_owned()), (collected, "collecting terms".to_owned())],
        None => vec![(collected, reason.to_owned())],
    })
}

/// An equation whose sides, once rewritten, multiply out to the same.
pub fn identity(scratch: &mut Scratch, stages: &[Stage], scope: &Scope) -> Option<Vec<Line>> {
    let [left, right] = &stages.last()?.sides;
    let mut chains = [side(stages, 0), side(stages, 1)];
    if unordered(left) != unordered(right) {
        for (chain, end) in chains.iter_mut().zip([left, right]) {
            chain.extend(multiplied_out(scratch, end, stages.len() == 1)?);
        }
    }
    let [left, right] = chains.map(|chain| lines(scratch, chain, scope));
    Some([left?, right?].concat())
}

/// A goal whose gap, once rewritten, is a combination of the premises.
pub fn combined(
    scratch: &mut Scratch,
    goal: &Term,
    stages: &[Stage],
    premises: &[Premise],
    scope: &Scope,
) -> Option<Vec<Line>> {
    let is_rising = matches!(goal.form(), Form::Compare(Comparison::Less | Comparison::AtMost));
    let gap = |[left, right]: &[Term; 2]| tidy(&if is_rising { right.minus(left) } else { left.minus(right) });
    let sides = &stages.last()?.sides;
    let modulus = congruence(goal).map(|[.., modulus]| modulus);
    let is_exact = modulus.is_some() || *goal.form() == Form::Compare(Comparison::Equal);
    let combination = if is_exact {
        let cited: Vec<Premise> = premises.iter().filter(|premise| !is_law(premise)).cloned().collect();
        [&cited, premises].iter().find_map(|premises| combination::exact(scratch, &gap(sides), modulus, premises))?
    } else {
        let rewritten = restated(goal, sides);
        let few = Scope(premises.to_vec());
        let fact = scratch.prove(&rewritten, &few, &[], Effort::FAIR)?;
        let allowed = Scope([&scope.0[..], premises].concat());
        combination::bounded(scratch, &rewritten, &gap(sides), &fact, &allowed)?
    };
    let scaled = |term: Term| product(vec![combination.scale.clone().into(), term]);
    let mut chain: Chain = stages.iter().map(|stage| (scaled(gap(&stage.sides)), stage.reason.clone())).collect();
    let known = stated(scratch, &combination.premises);
    let written = combination.written(scratch);
    let is_identity = scratch.are_alike(&chain[chain.len() - 1].0, &written);
    // Nothing is gained by regrouping a goal that only restates one premise.
    let is_strict = matches!(goal.form(), Form::Compare(Comparison::Less | Comparison::Greater));
    let is_single =
        matches!(&combination.terms[..], [(factor, _)] if factor.as_constant().is_some_and(|own| own.abs().is_one()));
    let is_cited = matches!(&combination.premises[..], [only] if only.is_cited() || only.is_routine());
    let is_unscaled = combination.scale.is_one() && combination.constant == u8::from(is_strict).into();
    if is_identity && is_single && is_cited && is_unscaled && (!is_exact || stages.len() == 1) {
        return Some([rewritings(scratch, stages, scope)?, known].concat());
    }
    let reason = match (is_identity, written.as_integer()) {
        (false, _) => "by the facts above",
        (true, Some(_)) => "working it out",
        (true, None) => "regrouping",
    };
    chain.push((written, reason.to_owned()));
    let calculation = lines(scratch, chain, scope)?;
    let then = (!known.is_empty() && !calculation.is_empty()).then(|| Line::words("Now"));
    let ending = ending(goal, modulus, &combination).map(Line::words);
    Some(known.into_iter().chain(then).chain(calculation).chain(ending).collect())
}

/// Premises that cannot all hold, since multiples of them add up to a negative number.
pub fn contradiction(scratch: &mut Scratch, absurd: &Fact, scope: &Scope) -> Option<Vec<Line>> {
    let mut combination = combination::bounded(scratch, &Term::absurd(), &Term::from(-1), absurd, scope)?;
    let total = Term::from(-&combination.scale - std::mem::take(&mut combination.constant));
    let written = combination.written(scratch);
    let mut lines = stated(scratch, &combination.premises);
    if combination.terms.len() > 2 && written.size() <= MAX_PARTS {
        lines.push(Line::words("Then this sum has no negative term, yet"));
        lines.push(Line::formula(printed(&written.equals(&total)), ""));
    }
    lines.push(Line::words("That cannot be."));
    Some(lines)
}

/// Why the combination settles the goal.
fn ending(goal: &Term, modulus: Option<&Term>, combination: &Combination) -> Option<String> {
    let Combination { scale, terms, constant, .. } = combination;
    let subject = if terms.len() > 1 { "Each term" } else { "That" };
    Some(match modulus {
        _ if terms.is_empty() && (scale.is_one() || *constant == 0.into()) => return None,
        Some(modulus) => format!("{subject} is a multiple of {}.", quoted(&tidy(modulus))),
        None if *goal.form() == Form::Compare(Comparison::Equal) => format!("{subject} is 0."),
        None if constant.is_negative() => {
            format!(
                "That is at least {}, and a multiple of {scale}, so it is not negative.",
                quoted(&constant.clone().into())
            )
        }
        None if constant.is_positive() => format!("That is at least {constant}, so it is positive."),
        None if terms.len() > 1 => "No term is negative.".to_owned(),
        None => "That is not negative.".to_owned(),
    })
}
