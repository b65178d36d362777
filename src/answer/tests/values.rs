//! What expressions come to.

use super::*;

pub(super) fn value(definitions: &str, expression: &str) -> String {
    rows(&format!("{definitions} table t: list {expression}"))
}

#[test]
fn lists_and_their_functions() {
    for (expression, wanted) in [
        ("[13..1 step -4, 20] + [i^2 for i in 1..9 where isprime(i)]", "[13, 9, 5, 1, 20, 4, 9, 25, 49]"),
        ("[5..1], [1..9][2..4], [[1], [2, 3]][2][1], 3 in [1..4], 3 not in 1..9 step 2", "[] [2, 3, 4] 2 true false"),
        ("sum([]), product([2, 3]), min(i in 3..9, i % 5), max([4, 9, 2])", "0 6 0 9"),
        ("count(i in 1..99, isprime(i)), first(i in 90..99, isprime(i))", "25 97"),
        ("all(i in [], i > 9), exists(d in divisors(28), d = 14)", "true true"),
        (
            "distinct([3, 1, 3, 2, 1]), sort([3, -1, 2^70]), position(7, [9, 7, 7])",
            "[3, 1, 2] [-1, 3, 1180591620717411303424] 2",
        ),
        (
            "digits(0, 10), digits(52, 2), digits(7, 10, 3), number([1, 0, 15], 16)",
            "[0] [1, 1, 0, 1, 0, 0] [0, 0, 7] 271",
        ),
        ("(-12)^19, (-12)^20 / 6^20", "-319479999370622926848 1048576"),
        (
            "binomial(52, 5), binomial(100, 50), binomial(3, 4), binomial(3, -1)",
            "2598960 100891344545564193334812497256 0 0",
        ),
        ("digitsum(10^30 - 1, 10), digitsum(10^30 - 1, 1000)", "270 9990"),
        ("scrambles([2, 1, 1])", "[[1, 1, 2], [1, 2, 1], [2, 1, 1]]"),
        ("subsets([5, 5, 6], 2), subsets([1], 2)", "[[5, 5], [5, 6], [5, 6]] []"),
        ("factors(360), factors(1), divisors(12)", "[2, 2, 2, 3, 3, 5] [] [1, 2, 3, 4, 6, 12]"),
        ("orbit(x = 6, if 2 | x then x/2 else 3x + 1)", "[6, 3, 10, 5, 16, 8, 4, 2, 1]"),
    ] {
        assert_eq!(value("", expression), wanted, "{expression}");
    }
}

#[test]
fn cards_and_shuffles() {
    for (expression, wanted) in [
        ("outfaro([1..6]), infaro([1..6])", "[1, 4, 2, 5, 3, 6] [4, 1, 5, 2, 6, 3]"),
        ("monge([1..6]), milk([1..7])", "[6, 4, 2, 1, 3, 5] [4, 3, 5, 2, 6, 1, 7]"),
        ("downunder([1..6]), cut([1..6], 2)", "[4, 6, 2, 5, 3, 1] [3, 4, 5, 6, 1, 2]"),
        ("period(outfaro([1..52])), period(infaro([1..52])), period(monge([1..52]))", "8 52 12"),
        (r#"cards("as, T♥ kd"), rank(52), suit(27), red(14)"#, "[27, 23, 52] 13 3 true"),
        (r#"spelling(25), letters("mint chip")"#, "[5, 2, 6] 8"),
        ("si_stebbins[1..3], new_deck[26..27], mnemonica[1..3]", "[1, 17, 33] [13, 52] [4, 15, 46]"),
    ] {
        assert_eq!(value("", expression), wanted, "{expression}");
    }
}

#[test]
fn a_remainder_needs_no_huge_number() {
    let powers = "3^(10^30) % 1000, (2^(10^18) + 1)*5 mod 7, 10000! % 10007, powmod(2, -3, 11)";
    assert_eq!(value("", powers), "1 1 6991 7");
}

#[test]
fn recursions_start_anywhere_and_take_linear_time() {
    let fibonacci = "def F(1) = 1 def F(2) = 1 def F(k + 2) = F(k + 1) + F(k)";
    assert_eq!(value(fibonacci, "F(1), F(10), F(93), F(10000) % 1000"), "1 55 12200160415121876738 875");
    assert_eq!(value("def T(0) = 0 def T(n) = T(n - 1) + n", "T(100)"), "5050");
    assert_eq!(value("def D(0) = [1..6] def D(k + 1) = outfaro(D(k))", "D(4)"), "[1, 2, 3, 4, 5, 6]");
    assert!(error(&format!("{fibonacci} table t: list F(0)")).contains("no value below 1"));
}

#[test]
fn new_words_are_still_names() {
    let text = "def count(n) = n + 1 def length(list, table) = list*table def sort = 4
        claim table: for step in 1..3, end in 1..2, if in 1..2, let in 1..2, then in 1..1, true in 5..5
        show count(step) > step and length(end, if) >= let - then and sort + 1 = true";
    assert_eq!((only(text).verdict, only(text).cases), (Verdict::Holds, 24));
}

#[test]
fn every_built_in_has_help_and_is_in_the_manual() {
    let manual = include_str!("../../../docs/claims.md");
    for help in crate::language::builtins::help() {
        assert!(!help.meaning.is_empty() && help.usage.starts_with(help.name), "{help:?}");
        assert!(
            [format!("`{}`", help.name), format!("`{}(", help.name)].iter().any(|word| manual.contains(word)),
            "{help:?}"
        );
    }
}

#[test]
fn implies_binds_loosest_and_to_the_right_and_is_still_a_name() {
    let truths = "true implies false, false ⇒ 1/0 = 0, true or true implies false, false implies true implies false";
    assert_eq!(value("", truths), "false true false true");
    assert_eq!(value("def implies = 3", "2implies, implies > 2 implies implies > 3"), "6 false");
    assert_eq!(only("theorem t: for all n show n > 2 implies n > 1").verdict, Verdict::Proved);
    assert_ne!(only("theorem t: for all n show n > 1 implies n > 2").verdict, Verdict::Proved);
}

#[test]
fn the_base_is_ten_unless_it_is_given() {
    let uses = "digitsum(1234), digitcount(1234), digits(56), number([4, 2]), number([1, 12, -1]), number([])";
    assert_eq!(value("", uses), "10 4 [5, 6] 42 219 0");
    let reversals = "reverse(1230), reverse(0), reverse(6, 2), reverse(2^70), reverse(9223372036854775799)";
    assert_eq!(value("", reversals), "321 0 3 4243031147170261950811 9975774586302733229");
    let either = "def is_palindrome(x) = x = reverse(x) def next(n) = n + reverse(n)";
    assert_eq!(value(either, "is_palindrome(121), is_palindrome([1, 2]), next(next(19))"), "true false 121");
}

#[test]
fn fibonacci_numbers_run_both_ways() {
    assert_eq!(
        value("", "[fibonacci(n) for n in -4..4], fibonacci(93)"),
        "[-3, 2, -1, 1, 0, 1, 1, 2, 3] 12200160415121876738"
    );
    assert!(error("table t: list fibonacci(10^400)").contains("the limit is"));
}

#[test]
fn functions_of_the_prime_factors_agree_with_their_definitions() {
    let text = "claim t: for n in 1..200
        show eulerphi(n) = count(k in 1..n, gcd(k, n) = 1) and sum(d in divisors(n), moebius(d)) = 0^(n - 1)
        show sigma(n) = sum(divisors(n)) and all(k in 0..12, sigma(n, k) = sum(d in divisors(n), d^k))
        show nextprime(n - 9) = first(p in n - 9..999, isprime(p))";
    assert_eq!(only(text).verdict, Verdict::Holds);
    let large = "nextprime(10^30) - 10^30, nextprime(2^63 - 24) - 2^63, sigma(2^64 + 1), eulerphi(2^70)/2^69, moebius(2^64 + 1)";
    assert_eq!(value("", large), "57 29 18446811354131136516 1 1");
}

#[test]
fn a_search_may_have_no_end() {
    let searches =
        "first(k in 1.., isprime(10^20 + k)), first(k in 10^20.., isprime(k)) % 100, exists(k in 5.., k^2 = 49)";
    assert_eq!(value("", searches), "39 39 true");
    assert_eq!(rows("table t: for n in 7..9 list first(k in n.. step 3 where k > 9, 5 | k)"), "10; 20; 15");
    assert_eq!(value("def step = 3", "exists(k in 1..step, k = 4)"), "false");
    for text in ["claim t: for n in 1.. show n > 0", "table t: list sum(k in 1.., k)", "table t: list [1..]"] {
        assert!(error(text).contains("needs an end"), "{text}");
    }
}
