//! Small patterns of reasoning, each made of the kernel's rules.

use crate::kernel::{Fact, Form, Law, Refusal, Rule, Ruled, Symbol, Term};
use num_bigint::BigInt;
use std::collections::HashMap;

/// Applies a rule that the caller knows to apply.
pub fn by(rule: Rule, premises: &[&Fact]) -> Ruled<Fact> {
    let fact = Fact::by(rule, premises.iter().copied().cloned().collect());
    assert!(
        !(cfg!(test) && matches!(fact, Err(Refusal::Mismatch))),
        "the search proposed a step that the kernel refused"
    );
    fact
}

pub fn law(law: Law, premises: &[&Fact]) -> Ruled<Fact> {
    by(Rule::Law(law), premises)
}

pub fn assume(proposition: &Term) -> Ruled<Fact> {
    by(Rule::Assume(proposition.clone()), &[])
}

/// A comparison, from the sum of some others.
pub fn add_up(goal: Term, premises: &[&Fact]) -> Ruled<Fact> {
    by(Rule::Combine { goal, scale: BigInt::from(1), cofactors: vec![Term::from(1); premises.len()] }, premises)
}

/// The absurdity of two facts, one of which denies the other.
pub fn clash(one: &Fact, other: &Fact) -> Ruled<Fact> {
    let is_in_order = other.conclusion().without_denial() == (true, one.conclusion());
    let [asserted, denied] = if is_in_order { [one, other] } else { [other, one] };
    law(Law::Clash(asserted.conclusion().clone()), &[asserted, denied])
}

/// A proposition, from the absurdity of its opposite.
pub fn conclude(proposition: &Term, absurd: &Fact) -> Ruled<Fact> {
    by(Rule::Contradiction(proposition.clone()), &[absurd])
}

/// The denial of a proposition that led to absurdity.
pub fn deny(proposition: &Term, absurd: &Fact) -> Ruled<Fact> {
    conclude(&proposition.denied(), absurd)
}

pub fn both(left: &Fact, right: &Fact) -> Ruled<Fact> {
    law(Law::Both(left.conclusion().clone(), right.conclusion().clone()), &[left, right])
}

/// The two sides of a fact `p and q`.
pub fn sides(fact: &Fact) -> Ruled<[Fact; 2]> {
    let [p, q] = fact.conclusion().parts() else { return Err(Refusal::Mismatch) };
    Ok([law(Law::Left(p.clone(), q.clone()), &[fact])?, law(Law::Right(p.clone(), q.clone()), &[fact])?])
}

/// A fact and all that it joins with `and`, by what each says.
pub fn parts(fact: &Fact) -> Ruled<HashMap<Term, Fact>> {
    let mut parts = HashMap::new();
    let mut pending = vec![fact.clone()];
    while let Some(part) = pending.pop() {
        if *part.conclusion().form() == Form::And {
            pending.extend(sides(&part)?);
        }
        parts.entry(part.conclusion().clone()).or_insert(part);
    }
    Ok(parts)
}

/// From `not (p and q)` and the side in this place, the denial of the other side.
pub fn deny_other(choice: &Fact, place: usize, side: &Fact) -> Ruled<Fact> {
    let other = assume(&choice.conclusion().parts()[0].parts()[1 - place])?;
    let together = if place == 0 { both(side, &other) } else { both(&other, side) }?;
    deny(other.conclusion(), &clash(&together, choice)?)
}

/// The conjunction of some propositions, or `0 ≤ 0` of none.
pub fn conjunction(propositions: &[Term]) -> Term {
    match propositions {
        [] => Term::from(0).at_most(&Term::from(0)),
        [only] => only.clone(),
        // Halving keeps a long list shallow.
        _ => {
            let (left, right) = propositions.split_at(propositions.len() / 2);
            conjunction(left).and(&conjunction(right))
        }
    }
}

/// The [`conjunction`] of some facts.
pub fn conjoin(facts: &[Fact]) -> Ruled<Fact> {
    match facts {
        [] => add_up(conjunction(&[]), &[]),
        [only] => Ok(only.clone()),
        _ => {
            let (left, right) = facts.split_at(facts.len() / 2);
            both(&conjoin(left)?, &conjoin(right)?)
        }
    }
}

/// What a proposition joins with `and`.
pub fn conjuncts(proposition: &Term) -> Vec<Term> {
    match proposition.form() {
        Form::And => proposition.parts().iter().flat_map(conjuncts).collect(),
        _ => vec![proposition.clone()],
    }
}

/// `not (p and not q)`.
pub fn implication(p: &Term, q: &Term) -> Term {
    p.and(&q.denied()).denied()
}

/// The [`implication`] from the conjunction of some hypotheses to a fact, which no longer rests on them.
pub fn imply(hypotheses: &[Term], fact: &Fact) -> Ruled<Fact> {
    let exception = assume(&conjunction(hypotheses).and(&fact.conclusion().denied()))?;
    let [all, denial] = sides(&exception)?;
    let mut absurd = clash(fact, &denial)?;
    let mut pending = vec![all];
    while let Some(part) = pending.pop() {
        if absurd.hypotheses().contains(part.conclusion()) {
            absurd = clash(&part, &deny(part.conclusion(), &absurd)?)?;
        }
        if *part.conclusion().form() == Form::And {
            pending.extend(sides(&part)?);
        }
    }
    deny(exception.conclusion(), &absurd)
}

/// q, from an [`implication`] and its p.
pub fn follow(implication: &Fact, p: &Fact) -> Ruled<Fact> {
    undeny(&deny_other(implication, 0, p)?)
}

/// p, from `not not p`.
pub fn undeny(fact: &Fact) -> Ruled<Fact> {
    let p = &fact.conclusion().parts()[0].parts()[0];
    let opposite = assume(&p.opposite())?;
    let denial = if *p.form() == Form::Not { deny(p, &clash(&opposite, &assume(p)?)?)? } else { opposite };
    conclude(p, &clash(&denial, fact)?)
}

/// A symbol that no text can name, and that none of these terms mentions.
pub fn fresh(terms: &[&Term]) -> Symbol {
    let mut names = (0..).map(|number| Symbol::number(&format!("#{number}")));
    names.find(|name| !terms.iter().any(|term| term.mentions(name))).expect("the names never run out")
}
