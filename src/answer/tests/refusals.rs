//! Bad input, and the limits.

use super::*;
use proptest::prelude::*;
use std::time::Duration;

#[test]
fn a_fault_shows_its_place_and_text() {
    assert_eq!(
        error("claim t:\r\nfor n in 0..3\r\nshow 1 / n = 0"),
        "text:3:8: division by zero, at n = 0\n  3 | show 1 / n = 0\n    |        ^"
    );
    let deep = format!("claim t: show {}1{} = 1", "(".repeat(100_000), ")".repeat(100_000));
    for (text, cause) in [
        ("# nothing", "no claim or theorem"),
        ("claim t: show m = 0", "`m` is not"),
        ("claim t: for n in 1..2 show 9 n = 0", "write `*`"),
        ("claim t: for n in 1..2 show n ≡ 1", "(mod m)"),
        ("claim t: for n in 1..2 show n", "expected a condition"),
        ("claim t: show isprime(2) = 1", "expected a number"),
        ("claim t: show digitsun(1, 2) = 1", "nearest is `digitsum`"),
        ("claim t: show gcd(1) = 1", "write `gcd(a, b)`"),
        ("claim t: show abs(1,000) = 1", "leading zero"),
        ("claim t: show 1 = 1 claim t: show 1 = 1", "earlier item"),
        ("claim t: for n in 0..1 show 2^(n - 1) = 1", "negative, at n = 0"),
        ("claim t: show order(2, 4) = 1", "share a factor"),
        ("claim t: show 9^9^9 = 1", "the limit is 262,144"),
        ("claim t: for a in 1..10^9, b in 1..a show a = b", "about 5.0e17 cases"),
        ("theorem t: show 9^9^9^9 = 0", "kernel's limit"),
        ("def d(i) = 0 theorem t: for all d: seq show d(1) = 0", "rename one"),
        ("def d(i) = 0 def first(d) = d(0) theorem t: for all e: seq show first(e) = 0", "rename one"),
        ("theorem l: for all d: seq show d(0) = d(0) theorem t: using l(1) show 1 = 1", "needs a sequence"),
        ("claim t: show 3!= 7", "two things"),
        ("claim t: show 2²^3 = 256", "two things"),
        ("claim t: show sum(1..10) = 55", "only in square brackets"),
        ("claim t: for n in 1..9 show isprime(n) => n > 1", "Write `implies`"),
        ("claim t: show 0,500 = 500", "found `,`"),
        ("claim t: for a in 0..100000, b in 1..10^(18*0^a) show b > 0", "limit of 1,000,000,000,000"),
        (&format!("claim t: show {}0 = 0", "1e78000 + ".repeat(300)), "bits in all"),
        (&deep, "limit of 200 deep"),
    ] {
        assert!(error(text).contains(cause), "{cause}: {}", error(text));
    }
}

#[test]
#[ignore = "is slow unoptimised"]
fn work_that_doubles_with_each_definition_meets_the_limit_on_steps() {
    let doubling: String = (1..60).map(|n| format!("def f{n}(x) = f{0}(x) + f{0}(x) ", n - 1)).collect();
    assert!(error(&format!("def f0(x) = x {doubling} claim t: show f59(1) = 0")).contains("steps"));
}

#[test]
fn types_are_checked_before_any_case_is_tried() {
    for (shown, wanted) in [
        ("[n] < 2", "expected a number, found a list of numbers"),
        ("sort(n) = [n]", "in `sort(xs)`, expected a list, found a number"),
        ("n[1] = 1", "expected a list"),
        ("(if n > 0 then 1 else [1]) = 1", "found a list"),
        ("[n > 0] = []", "not conditions"),
        ("length(orbit(x = 1, [x])) = 1", "found a list"),
        ("count(i in 1..n, i) = 1", "expected a condition"),
    ] {
        let found = error(&format!("claim t: for n in 1..0 show {shown}"));
        assert!(found.contains(wanted), "{shown}: {found}");
    }
}

#[test]
fn every_list_orbit_and_recursion_has_a_limit() {
    for (value, cause) in [
        ("[1..10^12]", "limit of 10,000,000 entries"),
        ("scrambles([1..12])", "limit of 10,000,000 entries"),
        ("subsets([1..52], 13)", "limit of 10,000,000 entries"),
        ("digits(1, 10, 10^15)", "limit of 10,000,000 entries"),
        ("divisors(100!)", "limit of 10,000,000 entries"),
        ("orbit(x = 2, x^2)", "the limit is 262,144"),
        ("count_up(10^12)", "limit of 10,000,000 steps"),
        ("[1, 2][3]", "there is no entry 3"),
    ] {
        let found = error(&format!("def count_up(0) = 0 def count_up(k + 1) = count_up(k) + 1 table t: list {value}"));
        assert!(found.contains(cause), "{value}: {found}");
    }
}

#[test]
fn a_slow_case_stops_at_the_budget_even_on_words() {
    let file =
        ClaimFile::read("text", "claim t: for n in 1..1 show sum(i in 1..9e6, order(2, 2^62 + 2*i + 1) % 2) > 0")
            .unwrap();
    let mut results = Vec::new();
    file.check(&Options { allowed: Duration::from_millis(20), ..Options::default() }, &mut results).unwrap();
    assert_eq!(
        (results[0].verdict, results[0].cause),
        (Verdict::Error, Some(crate::language::source::Cause::OutOfTime))
    );
}

#[test]
fn long_and_deep_files_within_the_limits_work() {
    let long = vec!["n"; 20_000].join(" + ");
    let deep = format!("{}n{}", "-(".repeat(98), ")".repeat(98));
    for kind in ["claim t: for n in 1..3", "theorem t: for all n"] {
        for equation in [format!("{long} = 20000*n"), format!("{deep} = n")] {
            assert!(matches!(only(&format!("{kind} show {equation}")).verdict, Verdict::Holds | Verdict::Proved));
        }
    }
}

const WORDS: &[&str] = &[
    "claim t:",
    "theorem u:",
    "def f(x) =",
    "for",
    "all",
    "n",
    "in",
    "0..3",
    "where",
    "show",
    "given",
    "using",
    "f(",
    "sum(",
    "by induction on",
    ": nat",
    "(",
    ")",
    "(mod",
    ",",
    "=",
    "≡",
    "<",
    "+",
    "-",
    "^",
    "/",
    "!",
    "2",
    "0",
    "and",
    "not",
    "\n",
];

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]
    #[test]
    fn any_text_gets_an_answer_or_an_error(
        noise in "\\PC{0,30}",
        words in prop::collection::vec(prop::sample::select(WORDS), 0..12),
    ) {
        let soup = words.join(" ");
        for text in [
            noise.clone(),
            format!("claim t: for n in 0..2 show {soup}"),
            format!("theorem t: for all n show n {soup}{noise}"),
            soup,
        ] {
            prop_assert!(
                check(&text).map_or_else(|fault| fault.to_string().starts_with("text:"), |results| !results.is_empty())
            );
        }
    }
}
