//! Definitions that call themselves.

use super::values::value;
use super::*;
use crate::language::{eval::Machine, items::Content};
use std::{thread, time::Duration};

#[test]
fn a_recursion_may_take_any_shape() {
    for (definitions, calls, wanted) in [
        ("def c(n) = if n = 1 then 0 else 1 + c(if 2 | n then n/2 else 3n + 1)", "c(27), c(63728127)", "111 949"),
        ("def C(0) = 1 def C(n + 1) = sum(i in 0..n, C(i)*C(n - i))", "C(5), C(90) = binomial(180, 90)/91", "42 true"),
        (
            "def s(0) = 0 def s(1) = 1 def s(2n) = s(n) def s(2n + 1) = s(n) + s(n + 1)",
            "s(11), s((2^200 - 1)/3) = fibonacci(200)",
            "5 true",
        ),
        ("def A(0, n) = n + 1 def A(m + 1, 0) = A(m, 1) def A(m + 1, n + 1) = A(m, A(m + 1, n))", "A(3, 6)", "509"),
        (
            "def F(n) = if n = 0 then 1 else n - M(F(n - 1)) def M(n) = if n = 0 then 0 else n - F(M(n - 1))",
            "[F(n) for n in 0..8], [M(n) for n in 0..8]",
            "[1, 1, 2, 2, 3, 3, 4, 5, 5] [0, 0, 1, 2, 2, 3, 4, 4, 5]",
        ),
        ("def f(n) = n*f(n - 1) def f(0) = 1", "f(5)", "120"),
        ("def back(xs) = if xs = [] then [] else back(xs[2..length(xs)]) + [xs[1]]", "back([1..4])", "[4, 3, 2, 1]"),
        ("def is_even(n) = n = 0 or not is_even(n - 1)", "is_even(501)", "false"),
        (
            "def B(n) = if n = 0 then 1 else -sum(k in 0..n - 1, binomial(n + 1, k)*B(k))*fraction(1, n + 1)",
            "B(0)/2, B(12)",
            "1/2 -691/2730",
        ),
    ] {
        assert_eq!(value(definitions, calls), wanted, "{definitions}");
    }
}

#[test]
fn a_deep_recursion_needs_no_deep_stack() {
    let text = "def T(n) = if n = 0 then 0 else n + T(n - 1) table t: list T(50000)";
    let file = ClaimFile::read("text", text).unwrap().file;
    let Content::Table(table) = &file.items[0].content else { unreachable!() };
    let total = || Machine::new(&file.definitions, Vec::new(), Duration::MAX).value(&table.columns[0].value);
    let total =
        thread::scope(|scope| thread::Builder::new().stack_size(1 << 20).spawn_scoped(scope, total).unwrap().join());
    assert_eq!(total.unwrap(), Ok(1_250_025_000i64.into()));
}

#[test]
fn a_recursion_that_does_not_end_is_named() {
    for (text, cause) in [
        ("def f(n) = f((n + 1) % 1000) table t: list f(1)", "`f(1)` does not end"),
        ("def f(n, xs) = f(n + 1, xs) table t: list f(1, [1..20000])", "does not end"),
        ("def f(n) = g(n) def K = f(3) def g(n) = K table t: list K", "`f(3)` does not end"),
        ("def f(1) = 1 def f(2n + 2) = f(n + 1) table t: list f(12)", "gives a value to `f(3)`"),
        ("def f(n) = if n = 0 then 1/n else f(n - 1) table t: list f(999)", "division by zero"),
        ("def f(n) = if n = 0 then 1 else [f(n - 1)] table t: list f(1)", "expected a number"),
        ("def f(n) = f(n, 1) table t: list f(1)", "takes 1 argument, not 2"),
        ("def f(n) = 1 def f(k) = 2 table t: list f(1)", "already defined"),
        ("def f(n + 1) = f(n) table t: list f(1)", "needs a start"),
    ] {
        assert!(error(text).contains(cause), "{text}: {}", error(text));
    }
    let theorem = only("def f(n) = if n < 1 then 0 else f(n - 1) theorem t: for all n show f(n) = 0");
    assert_eq!(theorem.verdict, Verdict::Rejected);
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_limit_on_depth_counts_the_calls_that_are_remembered() {
    let definition = "def f(n, xs) = if n = 0 then 0 else f(n - 1, xs) def long = [1..16000]";
    assert_eq!(only(&format!("{definition} claim t: show f(990, long) = 0")).verdict, Verdict::Holds);
    assert!(error(&format!("{definition} claim t: show f(990, long) = f(1010, long)")).contains("`f(1010, "));
}

#[test]
fn its_own_name_means_a_built_in_only_as_stored_files_have_it() {
    assert_eq!(
        value("def gcd(a, b) = gcd(a, b) + 1 def digitsum(n) = digitsum(n, 2)", "gcd(12, 18), digitsum(7)"),
        "7 3"
    );
    assert_eq!(value("def f(n) = abs(n) def abs(n) = 0", "f(-2)"), "2");
    assert_eq!(
        value("def fibonacci(n) = if n < 2 then 1 else fibonacci(n - 1) + fibonacci(n - 2)", "fibonacci(5)"),
        "8"
    );
    assert_eq!(value("def digitsum(n) = if n < 2 then n else n % 2 + digitsum(n/2)", "digitsum(255)"), "8");
    assert_eq!(value("def gcd(a, 0) = -a def gcd(a, b) = gcd(b, a % b)", "gcd(12, 18)"), "-6");
}

#[test]
fn a_recursion_goes_on_from_the_last_case_in_any_order() {
    let text = "def F(0) = 0 def F(1) = 1 def F(k + 2) = F(k + 1) + F(k) def P(0, x) = 1 def P(k + 1, x) = x*P(k, x)
        claim t: for x in 2..3, n in 0..150, m in [n, n/2, n + 1, 150 - n] show F(m) = fibonacci(m) show P(m, x) = x^m
        show P(m % 9, x + n % 2) = (x + n % 2)^(m % 9)";
    assert_eq!((only(text).verdict, only(text).cases), (Verdict::Holds, 1208));
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_explorations_that_recur_give_the_known_values() {
    let riffles = check(include_str!("../../../experiments/claims/riffle-distances.claim")).unwrap();
    assert_eq!([riffles[1].verdict, riffles[2].verdict], [Verdict::Holds; 2]);
    let lychrel = check(include_str!("../../../experiments/claims/lychrel.claim")).unwrap();
    assert!(row_words(&lychrel[0]).starts_with("196; 295; 394; 493; 592; 689; 691; 788; 790; 879; "));
    assert!(row_words(&lychrel[1]).ends_with("89 24; 10548 30; 10677 53; 10833 54; 10911 55"));
    assert_eq!((lychrel[0].cases, lychrel[2].verdict), (249, Verdict::Holds));
}
