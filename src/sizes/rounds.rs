//! Lemmas that say where a round of moves takes a card. With them the cases of the rounds add up, where they would
//! multiply. The working proposes each lemma; the kernel decides.

use super::discharge::{Prover, calls, relevant};
use super::obligation::Known;
use super::translation::Translation;
use super::translation::terms::{all, between, equal, int, with};
use super::working::{Stage, journey};
use crate::kernel::{Fact, Function, Term};
use crate::prover::Effort;
use crate::sweep::Budget;
use std::collections::HashSet;

struct Lemma {
    /// The translation's term for the card's place after the round.
    place: Term,
    claim: Term,
    proof: Option<Fact>,
}

pub struct Rounds {
    lemmas: Vec<Lemma>,
    /// The translation's definitions, in the order of the script.
    functions: Vec<Function>,
}

fn lemma(stage: &Stage) -> Option<Lemma> {
    let ((_, end), [place, length]) = (stage.end.as_ref()?, stage.end_as_translated.as_ref()?);
    let end = stage.start.as_ref().map_or(end.clone(), |start| with(end, &start.letter, &start.as_translated));
    Some(Lemma { place: place.clone(), claim: all([equal(place, &end), between(&int(1), place, length)]), proof: None })
}

impl Rounds {
    pub fn new(translation: &Translation, budget: Budget) -> Self {
        let script = &translation.script;
        let has_rounds = script.snapshots.iter().any(|snapshot| snapshot.round > Some(1));
        let journeys = if has_rounds { journey::of_sought_cards(script, false, budget) } else { Vec::new() };
        let stages = journeys.iter().filter(|own| own.stages.len() > 1).flat_map(|own| &own.stages);
        Self { lemmas: stages.filter_map(lemma).collect(), functions: translation.functions.clone() }
    }

    /// With the lemmas of the rounds that come before the goal. None if there are none.
    pub fn prove(&mut self, known: &[Known], goal: &Term, prover: &mut Prover, effort: Effort) -> Option<Fact> {
        let latest = |term: &Term| {
            let called = calls(term);
            self.functions.iter().rposition(|function| called.contains(function))
        };
        let hypotheses = relevant(known, goal, false);
        let (mut facts, mut opaque) = (Vec::new(), HashSet::new());
        for lemma in self.lemmas.iter_mut().filter(|lemma| latest(&lemma.place) <= latest(goal)) {
            let earlier =
                lemma.proof.take().filter(|fact| fact.hypotheses().iter().all(|own| hypotheses.contains(own)));
            lemma.proof =
                earlier.or_else(|| prover.attempt(&hypotheses, &facts, &lemma.claim, &opaque, effort.shallow()));
            facts.push(lemma.proof.clone()?);
            opaque.extend(calls(&lemma.place));
        }
        (!facts.is_empty()).then(|| prover.attempt(&hypotheses, &facts, goal, &opaque, effort.shallow()))?
    }
}
