use super::*;
use proptest::prelude::*;
use std::time::Duration;

fn only(text: &str) -> Checked {
    check(text).unwrap().pop().unwrap()
}

fn error(text: &str) -> String {
    check(text).unwrap_err().to_string()
}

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
fn files_read_the_same_however_they_were_saved() {
    let clean = "claim t:\n  for n in 1..9\n  where n >= 2\n  show n*2 - n = n + 9 (mod 9)\n";
    let pasted =
        clean.replace(">=", "≥").replace('*', "×").replace('-', "−").replace(" = ", " ≡ ").replace(' ', "\u{a0}");
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.trim().replace("  ", "\t"),
        pasted,
    ] {
        assert_eq!(only(&text).cases, 8, "{text}");
    }
}

#[test]
fn a_fault_shows_its_place_and_text() {
    assert_eq!(
        error("claim t:\r\nfor n in 0..3\r\nshow 1 / n = 0"),
        "text:3:8: division by zero, at n = 0\n  3 | show 1 / n = 0\n    |        ^"
    );
    let deep = format!("claim t: show {}1{} = 1", "(".repeat(100_000), ")".repeat(100_000));
    let doubling: String = (1..60).map(|n| format!("def f{n}(x) = f{0}(x) + f{0}(x) ", n - 1)).collect();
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
        ("claim t: show 0,500 = 500", "found `,`"),
        ("claim t: for a in 0..100000, b in 1..10^(18*0^a) show b > 0", "limit of 1,000,000,000,000"),
        (&format!("claim t: show {}0 = 0", "1e78000 + ".repeat(300)), "bits in all"),
        (&deep, "limit of 200 deep"),
        (&format!("def f0(x) = x {doubling} claim t: show f59(1) = 0"), "steps"),
    ] {
        assert!(error(text).contains(cause), "{cause}: {}", error(text));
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
    let (long, deep) = (vec!["n"; 20_000].join(" + "), format!("{}n{}", "-(".repeat(98), ")".repeat(98)));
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
