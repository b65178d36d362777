//! Attempts to get a false theorem through a claim file. The kernel's own tests call its rules directly.

use crate::answer::check;
use crate::checker::Verdict;

#[test]
fn every_fallacy_is_rejected() {
    let results = check(include_str!("../../tests/theorems/fallacies.claim")).unwrap();
    assert!(results.len() > 60);
    for checked in results {
        let wanted = if checked.id.starts_with("fallacy") { Verdict::Rejected } else { Verdict::Proved };
        assert_eq!(checked.verdict, wanted, "{}", checked.id);
    }
}

#[test]
fn circular_definitions_and_proofs_prove_nothing() {
    for circle in [
        "def f(x) = f(x) + 1",
        "def f(x) = g(x) def g(x) = f(x) + 1",
        "def f(0) = f(0) + 1 def f(k + 1) = 0",
        "def f(0) = 0 def f(k + 1) = f(k + 1) + 1",
        "def f(0, x) = 0 def f(k + 1, x) = f(k, x + 1)",
        "def f(0) = 0 def f(k + 1) = sum(k in 0..9, f(k))",
        "def f(0) = 0 def f(0) = 1",
        "def f(0) = 0 def f(2) = 0 def f(k + 2) = f(k)",
        "def f(x) = 0 def f(x) = 1",
        "theorem u: using u show 0 = 1",
        "claim c: show 1 = 1 theorem u: using c show 1 = 1",
    ] {
        // A claim may try any recursion, but no theorem may rest on one that need not end.
        let call = if circle.contains("f(0, x)") { "f(1, 1)" } else { "f(1)" };
        let effect = if circle.starts_with("def") { format!("{call} = {call}") } else { "1 = 1".to_owned() };
        let results = check(&format!("{circle} theorem t: show {effect}")).unwrap_or_default();
        assert!(results.iter().all(|checked| checked.verdict != Verdict::Proved), "{circle}");
    }
}
