//! The facts of a derivation that a reader needs to be told, each with its reason. The rest is bookkeeping.

use super::tidy::is_named;
use crate::kernel::{Fact, Form, Law, Rule, Term};
use crate::prover::logic::assume;
use crate::prover::proof::derivation;
use crate::prover::standard::CONGRUENT;
use std::collections::{HashMap, HashSet};

const REMAINDER: &str = "the range of a remainder";

#[derive(Clone)]
pub struct Premise {
    pub fact: Fact,
    pub reason: String,
}

impl Premise {
    pub fn statement(&self) -> &Term {
        self.fact.conclusion()
    }

    /// Whether it is, or is a part of, a hypothesis or a lemma.
    pub fn is_cited(&self) -> bool {
        match self.law() {
            Some(Law::Left(..) | Law::Right(..)) => self.reason != REMAINDER,
            law => matches!(law, None | Some(Law::Unfold(_) | Law::Specialise { .. })),
        }
    }

    /// Whether it only says what a quotient and a remainder are.
    pub fn is_routine(&self) -> bool {
        self.reason == REMAINDER || matches!(self.law(), Some(Law::Division(..)))
    }

    pub fn law(&self) -> Option<&Law> {
        if let Rule::Law(law) = self.fact.rule() { Some(law) } else { None }
    }
}

/// What may be used at some point of a proof: hypotheses, suppositions, earlier steps and theorems.
#[derive(Clone, Default)]
pub struct Scope(pub Vec<Premise>);

impl Scope {
    pub fn supposing(&self, proposition: &Term, reason: &str) -> Option<Self> {
        let supposed = Premise { fact: assume(proposition).ok()?, reason: reason.to_owned() };
        Some(Self([&self.0[..], &[supposed]].concat()))
    }

    pub fn facts(&self) -> Vec<Fact> {
        self.0.iter().map(|premise| premise.fact.clone()).collect()
    }

    pub fn assumes(&self, proposition: &Term) -> bool {
        self.0.iter().any(|premise| premise.fact.hypotheses().contains(proposition))
    }

    /// Whether a fact holds here, with no further supposition.
    pub fn admits(&self, fact: &Fact) -> bool {
        fact.hypotheses().iter().all(|hypothesis| self.assumes(hypothesis))
    }
}

/// The reason for each proposition that can be stated without working.
pub struct Reasons {
    of_statements: HashMap<Term, String>,
    /// By their identities, facts that hold only where the search had supposed something.
    of_facts: HashMap<usize, String>,
}

impl Reasons {
    pub fn of(fact: &Fact, scope: &Scope) -> Self {
        let mut reasons = Self { of_statements: HashMap::new(), of_facts: HashMap::new() };
        scope.0.iter().rev().for_each(|premise| reasons.note(premise.statement(), &premise.reason));
        for fact in derivation(fact) {
            let reason = match fact.rule() {
                Rule::Law(Law::Specialise { .. } | Law::Left(..) | Law::Right(..)) => {
                    reasons.premise(&fact.premises()[0]).map(|whole| whole.reason)
                }
                Rule::Law(law) => law_in_words(law),
                Rule::Natural(_) => Some("a natural number".to_owned()),
                _ => None,
            };
            match reason {
                Some(reason) if scope.admits(fact) => reasons.note(fact.conclusion(), &reason),
                Some(reason) => _ = reasons.of_facts.insert(fact.identity(), reason),
                None => {}
            }
        }
        reasons
    }

    /// Notes a proposition and what it plainly says.
    fn note(&mut self, proposition: &Term, reason: &str) {
        if self.of_statements.contains_key(proposition) {
            return;
        }
        self.of_statements.insert(proposition.clone(), reason.to_owned());
        let (is_denied, asserted) = proposition.without_denial();
        let parts = match (asserted.form(), is_denied) {
            (Form::And, false) | (Form::Not, _) => asserted.parts().to_vec(),
            _ => meaning(proposition).into_iter().collect(),
        };
        parts.iter().for_each(|part| self.note(part, reason));
    }

    pub fn premise(&self, fact: &Fact) -> Option<Premise> {
        let reason = self.of_statements.get(fact.conclusion()).or_else(|| self.of_facts.get(&fact.identity()))?;
        Some(Premise { fact: fact.clone(), reason: reason.clone() })
    }

    /// The premises from which a fact was worked out, in the order of the derivation.
    pub fn premises(&self, fact: &Fact) -> Vec<Premise> {
        let mut seen = HashSet::new();
        let mut found: Vec<Premise> = Vec::new();
        let mut pending = vec![fact];
        while let Some(fact) = pending.pop() {
            if !seen.insert(fact.identity()) {
                continue;
            }
            let premise = self.premise(fact);
            if premise.is_none() || matches!(fact.rule(), Rule::Law(Law::Product(..))) {
                pending.extend(fact.premises().iter().rev());
            }
            found.extend(premise);
        }
        let mut stated = HashSet::new();
        found.retain(|premise| is_named(premise.statement()) && stated.insert(premise.statement().clone()));
        found
    }
}

/// What a user's named condition, or its denial, says by its definition.
pub fn meaning(proposition: &Term) -> Option<Term> {
    let (is_denied, call) = proposition.without_denial();
    if congruence(call).is_some() || !matches!(call.form(), Form::Call(_)) {
        return None;
    }
    let (_, body) = Law::Unfold(call.clone()).statement()?;
    Some(if is_denied { body.opposite() } else { body })
}

/// The a, b and m of a ≡ b (mod m).
pub fn congruence(proposition: &Term) -> Option<&[Term; 3]> {
    let is_congruence = matches!(proposition.form(), Form::Call(function) if *function == *CONGRUENT);
    proposition.parts().try_into().ok().filter(|_| is_congruence)
}

pub fn by_definition(name: &str) -> String {
    format!("by the definition of ${name}$")
}

/// None for a law of logic, which goes without saying.
fn law_in_words(law: &Law) -> Option<String> {
    let words = match law {
        Law::Product(..) => "neither factor is negative",
        Law::Square(_) => "a square",
        Law::Division(..) => "quotient and remainder",
        Law::PositiveDivisor(..) | Law::NegativeDivisor(..) => REMAINDER,
        Law::PowerOfSum(..) | Law::PowerOfProduct(..) => "by the laws of powers",
        Law::NaturalPower(..) => "a power of a natural number",
        Law::PositivePower(..) => "a power of a positive number",
        Law::Then(_) | Law::Else(_) => "by the condition",
        Law::Empty(_) => "there are no terms",
        Law::Last(_) => "taking out the last term",
        Law::Start(function, ..) => return Some(by_definition(function.name())),
        Law::Recur(call) if let Form::Call(function) = call.form() => return Some(by_definition(function.name())),
        _ => return None,
    };
    Some(words.to_owned())
}
