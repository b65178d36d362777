//! Claims: their verdicts, counts and counterexamples.

use super::*;
use proptest::prelude::*;

#[test]
fn claims_that_hold() {
    for (claim, cases) in [
        ("for b in 2..16, n in 0..b^3 - 1 show n = digitsum(n, b) (mod b - 1)", 18495),
        (
            "show 0^0 = 1 and -7 / 2 = -4 and -7 % 2 = 1 and 7 % -2 = -1 and 7 / -2 = -4 and -2^2 = -4 and 2^3^2 = 512",
            1,
        ),
        ("show order(10, 71) = 35 and order(2, 1) = 1 and digitcount(1000, 10) = 4 and digitcount(0, 2) = 1", 1),
        ("show reverse(12, 10, 3) = 210 and digit(2^70, 2, 70) = 1 and powmod(-2, 3, 5) = 2 and max(1, 5, 3) = 5", 1),
        ("for p in 1..27 show deal(27, 3, 2, deal(27, 3, 2, deal(27, 3, 2, p))) = 14", 27),
        ("for p in 1..52 show faro_in(52, p) ≡ 2*p (mod 53) show faro_out(52, p) - 1 ≡ 2*(p - 1) (mod 51)", 52),
        ("for k in 60..70 show 2^k * 2^k / 2^k = 2^k", 11),
        ("for n in 2^63 - 3..2^63 + 3, m in n..n + 1 show 0 < m - n + 1 <= 2", 14),
        ("for n in 1..10 where sum(i in 1..n, i) = 6 for m in 1..6 show n = 3", 6),
        ("for a in 0..3 where a>0 for b in 1..6/a where b!=7 show b > 0", 11),
        ("for a in 0..3 where a = 2 for b in 1..10^6 show a = 2.0", 1_000_000),
        ("for digit in 0..9 show digit(digit, 10, 0) = digit", 10),
        ("for n in -3..3 where n != 0 show n = 0 or not 6 / n = 0", 6),
        ("for n in 1..10,000 show n ≢ n + 1 (mod 1,000) and n ≡ n (mod 0)", 10000),
        ("for n in 0..20 show 1 + min(n*n + 1, sum(i in 1..n, sum(j in 1..2, i) - 1)) = n² + 1", 21),
    ] {
        let checked = only(&format!("claim t: {claim}"));
        assert_eq!((checked.verdict, checked.cases), (Verdict::Holds, cases), "{claim}");
    }
    let recursion = "def f(0, x) = 1 def f(k + 1, x) = (k + 1)*x*f(k, x) def odd(n) = n % 2 = 1";
    assert_eq!(only(&format!("{recursion} claim t: for n in 0..30 where odd(n) show f(n, 2) = n! * 2^n")).cases, 15);
    assert_eq!(only("claim t: for n in 1..9 where n > 9 show n = 0").verdict, Verdict::Skipped);
}

#[test]
fn a_refutation_shows_the_sides_of_the_show_that_failed() {
    for (claim, reason) in [
        (
            "for n in 1..200 show n > 0\nshow n^2 < 10007",
            "On line 2, `n^2 < 10007` is false: the sides are 10,201 and 10,007.",
        ),
        ("for n in 1..9 show 0 < n < 9 and n > 0", "`n < 9` is false: the sides are 9 and 9."),
        ("show 52 ≡ 1 (mod 7)", "the sides are 52 and 1, which leave 3 and 1 on division by 7."),
        ("show 9 | 46", "46 leaves 1 on division by 9."),
        ("for x in 1..9 show 1/2*(10*x - 6) = 5*x - 3", "the division 1/2 was rounded down to 0."),
        ("for x in 1..9 let half = x/2 show 2*half = x", "the division 1/2 was rounded down to 0."),
        ("for n in 1..3 show n!=n*(n - 1)!", "For a factorial, leave a space"),
        ("show 10 = 1 mod 9", "For a congruence, write `a ≡ b (mod m)`."),
    ] {
        let found = only(&format!("claim t: {claim}")).reason.unwrap();
        assert!(found.contains(reason), "{found}");
    }
    assert!(!only("claim t: show 7/2 = 3 and 1 = 2").reason.unwrap().contains("rounded"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]
    #[test]
    fn the_counterexample_is_the_first_of_plain_loops(top in 0..40i64, width in 0..9i64, modulus in 1..900i64) {
        let all = (-5..=top).flat_map(|a| (a..=a * width).flat_map(move |b| (0..=b % 3).map(move |c| [a, b, c])));
        let cases: Vec<_> = all.filter(|[a, b, _]| (a + b) % 4 != 0).collect();
        let first = cases.iter().position(|[a, b, c]| (a * b + c) % modulus == modulus - 1);
        let checked = only(&format!(
            "claim t: for a in -5..{top}, b in a..a*{width} where (a + b) % 4 != 0 \
             for c in 0..b - 3*(abs(b) / 3)*(b / max(1, abs(b))) show a*b + c + 1 ≢ 0 (mod {modulus}) or a*b + c < 0"
        ));
        prop_assert_eq!(checked.cases as usize, first.map_or(cases.len(), |first| first + 1));
        let values = checked
            .counterexample
            .map(|values| values.into_iter().map(|(_, value)| value.parse().unwrap()).collect::<Vec<i64>>());
        prop_assert_eq!(values, first.map(|first| cases[first].to_vec()));
    }
}
