//! What is proved, and what a rejection says.

use crate::answer::{Checked, ClaimFile, check};
use crate::checker::{Options, Verdict};
use crate::language::source::Cause;
use std::time::Duration;

fn last(text: &str) -> Checked {
    check(text).unwrap().pop().unwrap()
}

#[test]
fn textbook_facts_are_proved() {
    for checked in check(include_str!("../../tests/theorems/textbook.claim")).unwrap() {
        assert_eq!(checked.verdict, Verdict::Proved, "{}", checked.reason.unwrap());
    }
}

#[test]
fn every_form_is_proved() {
    for checked in check(include_str!("../../tests/theorems/forms.claim")).unwrap() {
        assert_eq!(checked.verdict, Verdict::Proved, "{}", checked.reason.unwrap());
    }
}

#[test]
#[ignore = "is slow unoptimised"]
fn a_rejection_says_what_is_wrong_in_the_users_terms() {
    let lemma = "def f(1) = 1 def f(k + 1) = 2*f(k) def g(0) = 1 def g(k + 1) = g(k)/(k - 3) \
                 theorem ones: for all b, k: nat given b = 1 by induction on k show b^k = 1";
    for (theorem, words) in [
        ("for all a, b show 10*a + b - (a + b) = 9*a = 9*b", "the sides are 9 and 0. They differ by `"),
        (
            "for all n show n/2*2 = n",
            "false, for example at n = 1: the sides are 0 and 1. There `n/2` rounds down to 0",
        ),
        ("for all a, b, c given a <= b show a*c <= b*c", "at a = -1, b = 0, c = -1: the sides are 1 and 0"),
        ("for all n show n^341 ≡ n (mod 341)", "at n = 3: the sides leave the remainders 168 and 3"),
        ("for all n given n >= 10^9 show n % 7 != 3", "false, for example at n = 1"),
        ("for all x, y given x + y = 1000 show x = 1000", "false, for example at x = "),
        ("for all d: seq show d(0) = d(1)", "false, for example at d(0) = "),
        ("for all x show x/x = 1", "the divisor `x` might be 0, for example at x = 0. Add `given x != 0`"),
        ("for all k: nat show 2*2^(k - 1) = 2^k", "the exponent `k - 1` might be negative, for example at k = 0"),
        ("for all k: nat show 2^(k - 2) > 0", "Add `given k >= 2`"),
        ("for all n: nat show sum(i in 0..n, 1/i) >= 0", "the divisor `i` might be 0, for example at n = 0\n"),
        ("for all n: nat show g(n) <= 1", "the divisor `k - 3` might be 0 in `g`, for example at n = 4"),
        ("for all k: nat show f(k) > 0", "`f(k)` has no value if `k` is below 1"),
        ("for all k given k >= 1 show 2^f(k) > 0", "Try `by induction on k`, or add `given f(k) >= 0`"),
        ("show sum(i in 1..9000, i) = 5", "false"),
        ("show 1/0 = 0", "the divisor `0` is 0"),
        ("for all k: nat show 10^k ≡ 1 (mod 9)", "no counterexample was found. Try `by induction on k`"),
        ("for all k given k >= 1 show f(k) > 0", "Try `by induction on k`"),
        ("for all k by induction on k show sum(i in 1..k, 2) <= 2*abs(k)", "An induction needs a start"),
        ("for all k given k >= 1 by induction on k show f(k) != 3*k", "the step to `f(k + 1) != 3*(k + 1)`"),
        ("for all b, k: nat given b^2 = 1 using ones show b^k != 5", "`ones` needs `b = 1`"),
        ("for all n show gcd(n, n + 1) = 1", "a theorem cannot use `gcd`"),
    ] {
        let checked = last(&format!("{lemma} theorem t: {theorem}"));
        let reason = checked.reason.unwrap_or_default();
        assert!(checked.verdict == Verdict::Rejected && reason.contains(words), "{theorem}: {reason}");
        assert!(!reason.contains('#'), "{reason}");
    }
    assert_eq!(last("theorem t:\nfor all a, b\nshow 10*a + b - (a + b)\n= 9*a\n= 9*b\n≡ 0 (mod 9)").line, 5);
}

#[test]
#[ignore = "is slow unoptimised"]
fn induction_is_suggested_only_if_it_would_work() {
    for (theorem, hint) in [
        ("for all j: nat, k: nat given j <= 0 show 10^k + 0*2^j ≡ 1 (mod 9)", Some("k")),
        ("for all n: nat show sum(i in 1..n, i^3) = sum(i in 1..n, i)^2", None),
        ("for all k show sum(i in 1..k, 2) <= 2*abs(k)", None),
    ] {
        let reason = last(&format!("theorem t: {theorem}")).reason.unwrap();
        let suggested = reason.split_once("`by induction on ").map(|(_, rest)| &rest[..1]);
        assert_eq!(suggested, hint, "{reason}");
        if let Some(variable) = hint {
            assert_eq!(last(&format!("theorem t: {theorem} by induction on {variable}")).verdict, Verdict::Proved);
        }
    }
}

#[test]
fn a_proved_theorem_names_its_hypotheses() {
    for (theorem, summary) in [
        ("for all n show n = n", "for all values"),
        ("for all n show n > 0 given n = 1", "for all values with `n = 1`"),
        ("for all a, b given a = 1,100*b = a show 1 = 2", "`a = 1` and `100*b = a` contradict each other"),
        ("for all n given n = n + 1 show 1 = 2", "`n = n + 1` is a contradiction"),
        ("for all n: nat given n < 0 show n = n", "is a contradiction"),
    ] {
        let checked = last(&format!("theorem t: {theorem}"));
        assert!(checked.verdict == Verdict::Proved && checked.summary.ends_with(summary), "{}", checked.summary);
    }
}

#[test]
fn a_hypothesis_is_repeated_with_its_meaning() {
    for hypothesis in [
        "-(x/2) = 0",
        "(-x)/2 = 0",
        "-(x % 3) = -1",
        "-(x/2*3) + 1 = 4",
        "-(3*x/2) = 3",
        "1 - x/2 - x % 3 = 0",
        "sum(j in 1..2, i*j) = x",
    ] {
        let checked = last(&format!("def i = 3 theorem t: for all x given {hypothesis} show x = x"));
        assert_eq!(checked.summary, format!("for all values with `{hypothesis}`"));
    }
}

#[test]
fn a_search_that_runs_out_of_time_gives_no_verdict() {
    let text = "theorem t: for all x, y, z given x > 0, y > 0, z > 0 show x^3 + y^3 != z^3";
    let options = Options { allowed: Duration::from_nanos(1), ..Options::default() };
    let mut results: Vec<Checked> = Vec::new();
    ClaimFile::read("text", text).unwrap().check(&options, &mut results).unwrap();
    assert!(results[0].verdict == Verdict::Error && results[0].cause == Some(Cause::OutOfTime));
}

#[test]
#[ignore = "is slow unoptimised"]
fn a_true_hypothesis_or_step_breaks_no_proof() {
    let textbook = include_str!("../../tests/theorems/textbook.claim");
    let crowded = textbook
        .replace("for all ", "for all u, v, ")
        .replace(" show ", " given u^2 + v = 3*u*v, u ≡ v (mod 7) show u*v = v*u and u % 5 < 5 show ")
        .replace("theorem numbers:", "theorem numbers: for all u, v")
        .replace("theorem gauss:", "theorem gauss: for all u, v")
        .replace("theorem tenth:", "theorem tenth: for all u, v");
    for checked in check(&crowded).unwrap() {
        assert_eq!(checked.verdict, Verdict::Proved, "{}", checked.reason.unwrap());
    }
}
