//! Samples of weights, real shuffles and `given`, against chances that are found by counting.

use super::checked;
use crate::checker::{Options, Verdict};

const PERFORMANCES: u64 = 4000;

fn sampled(script: &str) -> crate::Checked {
    checked(&format!("trick t: {script}"), &Options::default().with_sample(PERFORMANCES))
}

#[test]
fn each_kind_of_choice_is_drawn_with_its_own_chances() {
    for (script, chance) in [
        ("choose k in 0..4 weighted k show k > 2", 0.7),
        ("choose k in 1..3 weighted k*10^30 show k = 3", 0.5),
        ("choose a in 0..1, b in 0..1 where a + b >= 1 show a + b = 2", 1.0 / 3.0),
        ("choose a in 1..3, b in a..3 show a = 1", 0.5),
        ("choose a in 1..20, b in a + 1..20, c in b + 1..20 show c = 20", 0.15),
        ("packet deck = [1..3] riffle deck show deck = [1..3]", 0.5),
        ("packet deck = [1..4] overhand deck show deck[4] = 1", 0.5),
        ("choose a in 1..6, b in 1..6 given a + b > 7 show a = 6", 1.0 / 3.0),
        ("let n = 1 while n > 0 choose m in 0..2 let n = if n = 2 then 2 else m end show n = 0", 0.5),
        ("choose k in 1..4 packet p = [1..3] while p[1] != k overhand p end show k < 4", 0.75),
        ("let n = 1 while 0 < n < 4 choose win in 0..1 let n = n + 2*win - 1 end show n = 4", 0.25),
    ] {
        let estimate = sampled(script).estimate().unwrap();
        assert!((estimate - chance).abs() < 0.035, "{script}: {estimate}");
    }
}

#[test]
fn the_story_of_a_sample_is_one_of_its_own_performances() {
    let one = |seed| {
        checked(
            "trick t: packet p = [1..9] cut p anywhere show p[1] < 3",
            &Options::default().with_sample(1).with_seed(seed),
        )
    };
    let verdicts = Vec::from_iter((0..40).map(|seed| one(seed).verdict));
    assert!(verdicts.contains(&Verdict::Sampled) && !verdicts.contains(&Verdict::Error));
}

#[test]
fn a_loop_that_is_only_slow_to_end_is_no_trap() {
    let script = "trick t: let n = 1 while n != 0 choose n in 0..2 weighted 1 + 200*n end show n = 0";
    assert_eq!(checked(script, &Options::default().with_sample(50)).verdict, Verdict::Sampled);
}

#[test]
fn a_performance_that_does_not_count_tallies_and_deduces_nothing() {
    let tallied = sampled("choose a in 1..6 tally a given a > 4");
    assert_eq!(tallied.listing.unwrap().total, 2);
    assert!(tallied.summary.contains("that pass each `given`") && !tallied.summary.contains("leaves out"));
    assert_eq!(sampled("choose a in 1..4 deduce a from a % 2 given a > 2").verdict, Verdict::Sampled);
    assert_eq!(sampled("choose a in 1..6 given a > 6 show a = 1").verdict, Verdict::Skipped);
}

/// No draw is of a `usize`, so these are the figures on 32 bits too.
#[test]
fn a_seed_gives_the_same_sample_on_every_machine() {
    let script = "packet deck = [1..9] shuffle deck riffle deck overhand deck cut deck anywhere
        choose k in 1..8 weighted k move k from deck to hand riffle hand into deck show deck[1] < deck[2]";
    assert_eq!(sampled(script).estimate(), Some(0.4925));
}
