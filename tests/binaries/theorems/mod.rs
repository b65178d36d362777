//! Theorems against evaluation. `coq_and_z3` has two other judges.

pub mod invention;

use super::Desk;
use invention::{DEFINITIONS, Invention};
use sleightless::{Verdict, check};

/// A claim that sweeps a theorem must hold, and have a value in every case, if the theorem was proved.
fn sweep_inventions(seeds: u64) {
    let mut proved = 0;
    let mut refuted = 0;
    for seed in 0..seeds {
        let invention = Invention::new(seed);
        let theorem = invention.theorem();
        let swept = check(&format!("{DEFINITIONS}{}", invention.claim())).map(|results| results[0].verdict);
        if check(&format!("{DEFINITIONS}{theorem}")).unwrap()[0].verdict == Verdict::Proved {
            assert!(matches!(swept, Ok(Verdict::Holds | Verdict::Skipped)), "{theorem}{swept:?}");
            proved += 1;
        }
        refuted += usize::from(matches!(swept, Ok(Verdict::Refuted)));
    }
    assert!(proved.min(refuted) > seeds as usize / 5, "{proved} proved, {refuted} refuted");
}

#[test]
fn every_invented_theorem_that_is_proved_also_sweeps_true() {
    sweep_inventions(60);
}

#[test]
#[ignore = "is slow unoptimised"]
fn so_do_many_more() {
    sweep_inventions(1000);
}

#[test]
fn coq_gets_the_proved_theorems_under_their_own_names() {
    let desk = Desk::new();
    let text = "def twice(x) = 2x theorem even: for all n: nat given n > 1 show 2 | twice(n) theorem wrong: show 0 = 1";
    std::fs::write(desk.path("a.claim"), text).unwrap();
    assert!(
        desk.exits(1, "sleightless check a.claim --coq out/a.v").ends_with("1 proved theorem written to out/a.v.\n")
    );
    let script = desk.read("out/a.v");
    assert!(script.contains("Definition twice (x : Z) :=\n  2 * x.\n") && !script.contains("wrong"));
    assert!(script.contains("Theorem even :\n  forall (n : Z),\n  0 <= n ->\n  n > 1 ->\n  (2 | twice n).\n"));
    assert_eq!(desk.exits(1, "sleightless check a.claim --coq -"), script);
    desk.refuses("sleightless check a.claim --coq ./a.claim", "would be replaced");
    desk.refuses("sleightless check a.claim --coq - --json", "a file of its own");
    desk.refuses("sleightless check a.claim --coq out", "directory");
    assert_eq!(desk.read("a.claim"), text);
}
