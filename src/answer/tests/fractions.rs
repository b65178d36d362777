//! Exact fractions.

use super::values::value;
use super::*;

#[test]
fn arithmetic_on_a_fraction_is_exact() {
    for (expression, wanted) in [
        ("sum(k in 1..4, fraction(1, k)), fraction(4, 2)/3, 3/fraction(-6, 1), fraction(6, 3)", "25/12 2/3 -1/2 2"),
        ("7/2*fraction(1, 2)/2, fraction(2, 3)^-2, fraction(2, 1)^-3", "3/4 9/4 1/8"),
        ("fraction(1, 2)*7 % 2, fraction(1, 2)*4 % 3, 5*2 % fraction(3, 4), 7 % 4*fraction(1, 2)", "3/2 2 1/4 3/2"),
        ("floor(fraction(-7, 2)), numerator(fraction(6, -4)), denominator(fraction(6, -4)), floor(7/2)", "-4 -3 2 3"),
        (
            "abs(fraction(-1, 3)), max(fraction(1, 2), 1)/2, min([1, fraction(2, 3)]), product([fraction(1, 2), 3])",
            "1/3 1/2 2/3 3/2",
        ),
        ("sort([2^70, fraction(1, 2), -2^70, 0, fraction(2^80, 3)])[2..4]", "[0, 1/2, 1180591620717411303424]"),
        (
            "fraction(4, 2) = 2, fraction(4, 2) in 1..3, fraction(1, 2) in 0..3, position(fraction(2, 1), [1, 2])",
            "true true false 2",
        ),
        ("orbit(x = 2, 1/(1 - x*fraction(1, 1)))", "[2, -1, 1/2]"),
    ] {
        assert_eq!(value("", expression), wanted, "{expression}");
    }
}

#[test]
fn the_type_decides_whether_a_division_rounds() {
    assert_eq!(value("def half(x) = x/2", "half(3), half(fraction(3, 1)), half(half(fraction(3, 1)))"), "1 3/2 3/4");
    assert_eq!(value("def a(0) = 1 def a(n + 1) = a(n)/2 + fraction(1, 3)", "a(0)/2, a(1)"), "1/2 5/6");
    assert_eq!(value("", "(1 + sum(k in 1..0, fraction(1, k)))/2, (if true then 1 else fraction(1, 2))/2"), "1/2 1/2");
    assert_eq!(rows("def two = fraction(4, 2) table t: for n in 1..40 where n/two > 19 list n/two"), "39/2; 20");
    assert_eq!(rows("table t: for n in 1..4 tally fraction(n % 2 + 1, 2)"), "1/2 2; 1 2");
}

#[test]
fn a_trick_may_hold_a_fraction() {
    let text = "trick t: let x = 1 repeat 2 times choose k in 1..2 let x = x/2 + fraction(k, 3) end tally x";
    assert_eq!(rows(text), "3/4 1/4; 11/12 1/4; 13/12 1/4; 5/4 1/4");
}

#[test]
fn a_fraction_is_no_whole_number() {
    for (expression, cause) in [
        ("isprime(fraction(4, 2))", "expected a whole number, found a fraction"),
        ("[1, 2][fraction(1, 1)]", "expected a whole number"),
        ("2^fraction(1, 2)", "expected a whole number"),
        ("3 | fraction(6, 1)", "expected a whole number"),
        ("number([fraction(1, 2)], 10)", "expected whole numbers"),
        ("[fraction(1, 2), [1]]", "mix only with other numbers"),
        ("0.5", "`fraction(1, 2)`"),
        ("fraction(1, 0)", "division by zero"),
        ("fraction(0, 1)^-1", "division by zero"),
        ("fraction(1, 3)^(10^6)", "the limit is"),
    ] {
        assert!(error(&format!("table t: list {expression}")).contains(cause), "{expression}");
    }
}

#[test]
fn people_get_a_decimal() {
    let reason = |text: &str| only(text).reason.unwrap();
    assert!(reason("claim t: for n in 1..9 show sum(k in 1..n, fraction(1, k)) < 2").contains("2.083 (25/12) and 2"));
    assert!(reason("claim t: show fraction(-1, 3^2000) > 0").contains("about -5.721e-955"));
}
