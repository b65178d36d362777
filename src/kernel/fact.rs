//! Facts, and the rules that make them.

use super::arithmetic;
use super::laws::Law;
use super::term::{Binder, Form, Refusal, Ruled, Sort, Symbol, Term, require};
use num_bigint::BigInt;
use std::sync::Arc;

/// The most parts that a conclusion may have.
const MAX_SIZE: u64 = 1_000_000;

/// A new fact has all the hypotheses of its premises, but for those that its rule is said to drop.
#[derive(Clone, Debug)]
pub enum Rule {
    /// p, on the hypothesis p.
    Assume(Term),
    /// p, from 1 ≤ 0. It drops the hypothesis that is the opposite of p.
    Contradiction(Term),
    /// p for every x in low..high, from p. It drops low ≤ x and x ≤ high, and nothing else may mention x.
    Generalise { symbol: Symbol, low: Term, high: Term },
    /// A fact that has no hypothesis, with values in place of its symbols.
    Instance(Vec<(Symbol, Term)>),
    /// p(k), from p(start), p(k + 1) and start ≤ k. From the second it drops start ≤ k and p(k). Neither the start nor
    /// any other hypothesis of the second may mention k.
    Induction { symbol: Symbol, start: Term, claim: Term },
    /// A comparison, from others that are multiplied, added and rounded.
    Combine { goal: Term, scale: BigInt, cofactors: Vec<Term> },
    /// `t % m = 0` or its denial, from others with the same m, by trying every remainder.
    Remainders(Term),
    /// That this entry of a natural sequence is at least 0.
    Natural(Term),
    /// What a law gives, from exactly what it needs.
    Law(Law),
}

#[derive(Clone, Debug)]
pub struct Fact(Arc<Derivation>);

#[derive(Debug)]
struct Derivation {
    hypotheses: Vec<Term>,
    conclusion: Term,
    rule: Rule,
    premises: Vec<Fact>,
}

impl Fact {
    /// The only place where a fact is made.
    pub fn by(rule: Rule, premises: Vec<Self>) -> Ruled<Self> {
        let known: Vec<&Term> = premises.iter().map(Self::conclusion).collect();
        let all_hypotheses = || premises.iter().flat_map(Self::hypotheses).cloned().collect();
        let (hypotheses, conclusion): (Vec<Term>, Term) = match (&rule, &premises[..]) {
            (Rule::Assume(proposition), []) => (vec![proposition.clone()], proposition.clone()),
            (Rule::Contradiction(proposition), [premise]) => {
                require(*premise.conclusion() == Term::absurd())?;
                (premise.hypotheses_but(&[proposition.opposite()]), proposition.clone())
            }
            (Rule::Generalise { symbol, low, high }, [premise]) => {
                let others = premise.hypotheses_but(&[low.at_most(&symbol.term()), symbol.term().at_most(high)]);
                require(!others.iter().chain([low, high]).any(|term| term.mentions(symbol)))?;
                (others, Term::over(Binder::Every, symbol, low, high, premise.conclusion()))
            }
            (Rule::Instance(values), [general]) => {
                require(general.hypotheses().is_empty())?;
                require(values.iter().all(|(symbol, value)| value.is_closed() && value.sort().fits(symbol.sort)))?;
                (vec![], general.conclusion().substitute(values))
            }
            (Rule::Induction { symbol, start, claim }, [base, step, has_started]) => {
                let started = start.at_most(&symbol.term());
                let next = symbol.term().plus(&Term::from(1));
                require(known == [&claim.with(symbol, start), &claim.with(symbol, &next), &started])?;
                let others = step.hypotheses_but(&[started, claim.clone()]);
                require(!others.iter().chain([start]).any(|term| term.mentions(symbol)))?;
                ([&others, base.hypotheses(), has_started.hypotheses()].concat(), claim.clone())
            }
            (Rule::Combine { goal, scale, cofactors }, _) => {
                arithmetic::combine(goal, scale, cofactors, &known)?;
                (all_hypotheses(), goal.clone())
            }
            (Rule::Remainders(goal), _) => {
                arithmetic::remainders(goal, &known)?;
                (all_hypotheses(), goal.clone())
            }
            (Rule::Natural(entry), []) => {
                require(*entry.form() == Form::Entry && entry.parts()[0].sort() == Sort::NaturalSequence)?;
                (vec![], Term::from(0).at_most(entry))
            }
            (Rule::Law(law), _) => {
                let (needs, gives) = law.statement().ok_or(Refusal::Mismatch)?;
                require(needs.iter().eq(known))?;
                (all_hypotheses(), gives)
            }
            _ => return Err(Refusal::Mismatch),
        };
        require(conclusion.sort() == Sort::Proposition && conclusion.is_closed())?;
        if conclusion.size() > MAX_SIZE {
            return Err(Refusal::TooLarge);
        }
        let mut distinct = Vec::new();
        for hypothesis in hypotheses {
            if !distinct.contains(&hypothesis) {
                distinct.push(hypothesis);
            }
        }
        Ok(Self(Arc::new(Derivation { hypotheses: distinct, conclusion, rule, premises })))
    }

    fn hypotheses_but(&self, dropped: &[Term]) -> Vec<Term> {
        self.hypotheses().iter().filter(|hypothesis| !dropped.contains(hypothesis)).cloned().collect()
    }

    pub fn hypotheses(&self) -> &[Term] {
        &self.0.hypotheses
    }

    pub fn conclusion(&self) -> &Term {
        &self.0.conclusion
    }

    pub fn rule(&self) -> &Rule {
        &self.0.rule
    }

    pub fn premises(&self) -> &[Self] {
        &self.0.premises
    }

    /// The same for a fact and its clones, and for no other while it lasts.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}
