//! Chooses what the search for a proof of an obligation is told. It proposes; the kernel decides.

use super::obligation::{Basis, Known};
use super::translation::list::{CARD, PACKET, PLACE};
use crate::kernel::{Fact, Form, Function, Symbol, Term};
use crate::prover::{Effort, Solver};
use crate::sweep::Budget;
use std::collections::{BTreeSet, HashSet};

/// The work for all the searches of one prover. So it gives up at the same point on every machine.
const FULL_WORK: u64 = 60_000_000;
const BRIEF_WORK: u64 = 8_000_000;

pub struct Prover {
    pub solver: Solver,
    pub budget: Budget,
}

/// Whether it gives a packet's cards, faces or places.
fn is_of_packet(function: &Function) -> bool {
    function.name() == PACKET && [&PLACE, &CARD].iter().any(|symbol| function.parameters().contains(symbol))
}

impl Prover {
    pub fn new(budget: Budget) -> Self {
        Self { solver: Solver::new(budget, FULL_WORK), budget }
    }

    /// For what no verdict waits on.
    pub fn brief(budget: Budget) -> Self {
        Self { solver: Solver::new(budget, BRIEF_WORK), budget }
    }

    /// For a question about numbers, which seldom depends on the order of any cards.
    pub fn quickly(&mut self, known: &[Known], goal: &Term) -> Option<Fact> {
        self.lightly(&relevant(known, goal, false), goal)
    }

    pub fn lightly(&mut self, hypotheses: &[Term], goal: &Term) -> Option<Fact> {
        self.solver.prove(hypotheses, &[], goal, Box::new(is_of_packet), Effort::LIGHT)
    }

    /// It does not unfold the opaque functions.
    pub fn attempt(
        &mut self,
        hypotheses: &[Term],
        lemmas: &[Fact],
        goal: &Term,
        opaque: &HashSet<Function>,
        effort: Effort,
    ) -> Option<Fact> {
        let opaque = opaque.clone();
        self.solver.prove(hypotheses, lemmas, goal, Box::new(move |function| opaque.contains(function)), effort)
    }

    /// It first takes the packets that earlier effects and invariants speak of to be just as those say, which spares
    /// following the moves that led there.
    pub fn thoroughly(&mut self, known: &[Known], goal: &Term, effort: Effort) -> Option<Fact> {
        let lemmas = known.iter().filter(|known| matches!(known.basis, Basis::Effect | Basis::Invariant));
        let described = HashSet::from_iter(lemmas.flat_map(|lemma| calls(&lemma.term)).filter(is_of_packet));
        let [with_effects, without] = [true, false].map(|has_effects| relevant(known, goal, has_effects));
        let mut attempts = Vec::new();
        attempts.extend((!described.is_empty()).then_some((&with_effects, described, effort.shallow())));
        attempts.push((&without, HashSet::new(), effort));
        attempts.extend((with_effects != without).then_some((&with_effects, HashSet::new(), effort)));
        attempts
            .into_iter()
            .find_map(|(hypotheses, opaque, effort)| self.attempt(hypotheses, &[], goal, &opaque, effort))
    }
}

/// What is known, but for the meanings of shuffles that nothing else mentions.
pub fn relevant(known: &[Known], goal: &Term, has_effects: bool) -> Vec<Term> {
    let known = known.iter().filter(|known| has_effects || known.basis != Basis::Effect);
    let stated = known.clone().filter(|known| !matches!(known.basis, Basis::Meaning(_))).map(|known| &known.term);
    let mentioned: BTreeSet<Symbol> = stated.chain([goal]).flat_map(Term::symbols).collect();
    let is_relevant = |known: &&Known| !matches!(&known.basis, Basis::Meaning(own) if !mentioned.contains(own));
    known.filter(is_relevant).map(|known| known.term.clone()).collect()
}

/// The functions that a term calls itself.
pub fn calls(term: &Term) -> HashSet<Function> {
    let own = if let Form::Call(function) = term.form() { Some(function.clone()) } else { None };
    term.parts().iter().flat_map(calls).chain(own).collect()
}
