//! What the working says.

use super::Line;
use crate::answer::check;
use crate::prover::Outline;

fn outlines(text: &str) -> Vec<Outline> {
    check(text).unwrap().into_iter().map(|checked| checked.outline.expect(&checked.id)).collect()
}

#[test]
fn the_working_is_what_a_teacher_would_write() {
    let definitions = "def dealt(p) = 7 + p/3 def hanoi(1) = 1 def hanoi(n + 1) = 2*hanoi(n) + 1 \
                       theorem ones: for all k: nat by induction on k show 10^k ≡ 1 (mod 9)";
    for (theorem, lines) in [
        (
            "for all b, k: nat by induction on k show b^k ≡ 1 (mod b - 1)",
            &["b^0 = 1", "b^k ≡ 1 (mod b − 1)   [by the induction hypothesis]", "= b·(b^k − 1) + (b − 1)"][..],
        ),
        ("for all a, b show 10*a + b - (a + b) = 9*a", &["= 10·a + b − a − b", "= 9·a"]),
        (
            "for all n: nat by induction on n show sum(i in 1..n, 2*i - 1) = n^2",
            &["= n^2 + (2·(n + 1) − 1)   [by the induction hypothesis]", "(n + 1)^2 = n^2 + 2·n + 1"],
        ),
        (
            "for all n given n >= 1 by induction on n show hanoi(n) = 2^n - 1",
            &["hanoi(n + 1) = 2·hanoi(n) + 1   [by the definition of hanoi]", "= 2·(2^n − 1) + 1"],
        ),
        (
            "for all p given 0 <= p < 21 show dealt(dealt(dealt(p))) = 10",
            &["7 ≤ dealt(p) ≤ 13", "9 ≤ dealt(dealt(p)) ≤ 11"],
        ),
        ("for all a, b show (a + b)^2 >= 4*a*b", &["(a + b)^2 − 4·a·b = (b − a)^2"]),
        ("for all n given n % 2 = 1 show n^2 % 8 = 1", &["(n^2 mod 8) = 0, 1, 4, 1, 0, 1, 4, 1"]),
        (
            "for all x, a show (9*a + x/3)/3 = 3*a + x/9",
            &["= 3·a + ⌊⌊x/3⌋/3⌋   [taking out multiples of 3]", "= 3·a + ⌊x/9⌋   [dividing twice]"],
        ),
        ("show all(j in 1..7, 2^j ≢ 1 (mod 51))", &["2^6 ≢ 1 (mod 51)   [the remainders are 13 and 1]"]),
        ("for all x show abs(x) >= x", &["If x < 0:", "If x ≥ 0:"]),
        ("for all k: nat using ones show 7*10^k ≡ 7 (mod 9)", &["10^k ≡ 1 (mod 9)   [by `ones`]", "= 7·(10^k − 1)"]),
    ] {
        let text = outlines(&format!("{definitions} theorem t: {theorem}"))[1].text("");
        assert!(lines.iter().all(|line| text.contains(line)), "{text}");
    }
}

/// The induction hypothesis gives the goal only once its condition is met, and a range gives it only within its ends.
#[test]
fn a_premise_is_not_given_credit_for_more_than_it_says() {
    let halving = "theorem t: for all h, x, i: nat given 2^i*x ≡ 0 (mod 2*h - 1) by induction on i \
                   show x ≡ 0 (mod 2*h - 1)";
    assert!(outlines(halving)[0].text("").contains("To show: 2^i·x ≡ 0 (mod 2·h − 1)."));
    let one_more = "theorem t: for all d: seq, n given all(i in 1..n, d(i) > 0), d(n + 1) = 5 \
                    show all(i in 1..n + 1, d(i) > 0)";
    assert!(outlines(one_more)[0].text("").contains("If i "));
}

#[test]
#[ignore = "is slow unoptimised"]
fn every_step_about_numerals_has_a_tidy_working() {
    for outline in outlines(include_str!("../../ledger/proofs/numerals.claim")) {
        let text = outline.text("");
        assert!(!["#", "+ 1 − 1", "+ 1 + 1", "$"].iter().any(|litter| text.contains(litter)), "{text}");
        for step in &outline.steps {
            let lines: Vec<&Line> = step.working.lines().iter().flat_map(Line::all).collect();
            assert!(lines.iter().any(|line| line.inner.is_empty()), "{text}");
        }
    }
}
