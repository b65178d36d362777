//! No script with a size that fails is ever proved. Here the proof is looked for first, so the trial cannot hide a fault.

use super::invention::{EFFECTS, Inventor};
use super::with_trick;
use crate::prover::Effort;
use crate::sizes::discharge::Prover;
use crate::sizes::proof::prove;
use crate::sizes::trial::{Reach, Trial};
use crate::sweep::{self, Budget, Progress};
use std::ops::Range;

/// Whether a script is proved, and whether it is seen to fail or to have no value.
fn outcome(script: &str) -> [bool; 2] {
    with_trick(script, |prepared| {
        let mut prover = Prover::new(Budget::UNLIMITED);
        let is_proved = prove(prepared.trick, prepared.definitions, None, &mut prover, Effort::FAIR).is_ok();
        let mut trial = Trial::new(prepared);
        let fails = trial.small_sizes(Reach::FIRST).is_some() || trial.undefined.is_some();
        assert!(!(is_proved && fails), "{script}");
        [is_proved, fails]
    })
}

/// How many are proved, and how many fail.
fn outcomes(seeds: Range<u64>) -> [usize; 2] {
    let outcomes = sweep::map(seeds, &Progress::hidden(), |seed| {
        let script = Inventor::new(seed, seed % 3 > 0).script(1 + seed as usize % 2);
        outcome(&format!("{script} show {}", EFFECTS[seed as usize / 6 % EFFECTS.len()]))
    });
    [0, 1].map(|kind| outcomes.iter().filter(|outcome| outcome[kind]).count())
}

#[test]
fn no_invented_script_that_fails_is_proved() {
    let [proved, failing] = outcomes(0..100);
    assert!(proved > 8 && failing > 35, "{proved} proved, {failing} failing");
}

#[test]
#[ignore = "takes half a minute"]
fn nor_is_any_of_many_more() {
    assert!(outcomes(100..2500)[0] > 190);
}

#[test]
fn each_need_is_an_obligation() {
    for script in [
        "move n + 1 from deck to hand",
        "move 3 - n from deck to hand",
        "cut deck at -n - 1",
        "move all from deck to hand cut deck anywhere",
        "choose k in 2..n",
        "choose k in 1..n where k % 5 = 3",
        "choose k in 1..n weighted n - 1",
        "let x = deck[n + 1]",
        "let x = deck[0..n]",
        "let x = 1/(n - 3)",
        "let x = 2^(3 - n)",
        "let x = rank(n - 1)",
        "let x = first(i in 1..n, deck[i] = 2)",
        "take 2 from deck to hand",
        "take place 2 from deck to hand",
        "insert deck into hand at 2",
        "weave deck into deck",
        "deal all from deck into 2 piles move 1 from pile(2) to deck",
        "repeat 2 - n times turn deck end",
        "repeat any times invariant deck[1] = n turn deck end",
        "repeat any times invariant deck[1] = 1 turn deck end",
        "for each k in 1..n invariant k <= n turn deck end",
        "repeat n times turn deck end show faces(deck)[1] = 0",
        "repeat n times packet deck = [0 for c in deck] end show deck[1] > 0",
        "let x = 0 repeat n times let x = x + 1 end show x = 0",
        "let x = 0 let y = 0 repeat n times let y = x let x = 1 end show y = 0",
        "while deck[1] != 2 cut deck at 1 end",
        "if n > 2 then given n > 5 end show n > 5",
        "shuffle deck show deck[1] = 1",
        "riffle deck show deck[1] <= 2",
        "overhand deck show position(n, deck) = n",
    ] {
        let script = format!("trick t: for all n given n >= 1 packet deck = [1..n] {script} show n > 0");
        assert_eq!(outcome(&script), [false, true], "{script}");
    }
}
