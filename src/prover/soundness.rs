//! Attempts to get a false theorem through, in claim files and by calling the kernel's rules directly.

use super::trial::Point;
use crate::checker::{Verdict, check};
use crate::kernel::{self, Fact, Refusal, Substitution, Term, Theorem, Variable};
use proptest::prelude::*;

#[test]
fn classic_fallacies_are_rejected() {
    let lemma = "theorem all: for all x, n: nat by induction on n show sum(i in 0..n - 1, x) = n*x \
                 theorem even: for all x given x ≡ 0 (mod 2) show x^2 ≡ 0 (mod 4) \
                 theorem split: for all b, k: nat, s: nat seq show b^(k + s(0) + 1) = b*b^k*b^s(0)";
    for fallacy in [
        "for all x, y given 3*x ≡ 3*y (mod 9) show x ≡ y (mod 9)",
        "for all a, x, y given a*x = a*y show x = y",
        "for all x show x / x = 1",
        "for all k: nat by induction on k show 10^k ≡ 0 (mod 9)",
        "for all k: nat given k = 0 by induction on k show 2^k = 1",
        "for all k: nat given k ≡ 0 (mod 2) by induction on k show k = 0",
        "for all k by induction on k show k^2 + k ≡ 0 (mod 2)",
        "for all j: nat, k: nat given j ≡ k (mod 5) show 2^j ≡ 2^k (mod 5)",
        "for all k: nat show 0^k = 0",
        "for all k: nat show 2*2^(k - 1) = 2^k",
        "for all k show 2^k * 2^(-k) = 1",
        "for all n show sum(i in 1..n + 1, 1) = sum(i in 1..n, 1) + 1",
        "for all x, y, m given x ≡ y (mod m) show x = y",
        "for all x given x ≡ 1 (mod 3) show x ≡ 1 (mod 9)",
        "for all i, n: nat using all(i, n) show sum(i in 0..n - 1, i) = n*i",
        "for all n: nat show sum(i in 1..n, sum(j in 1..n, i)) = sum(i in 1..n, sum(j in 1..n, 1))",
        "for all x using even show x^2 ≡ 0 (mod 4)",
        "for all s: nat seq using split(0, -1, s) show 1 = 0",
        "for all d: seq using split(0, 0, d) show 1 = 0",
        "for all x show x < x + 1",
        "for all a, b, c given a = 1,100*b = c show a = c",
    ] {
        let results = check(&format!("{lemma} theorem t: {fallacy}")).unwrap();
        assert_eq!(
            results.iter().map(|result| result.verdict == Verdict::Proved).collect::<Vec<_>>(),
            [true, true, true, false],
            "{fallacy}"
        );
    }
    let after_failure = check("theorem no: show 0 = 1 theorem t: using no show 0 = 1").unwrap();
    assert_eq!(after_failure[1].verdict, Verdict::Rejected);
}

#[test]
fn circular_definitions_and_proofs_cannot_be_written() {
    for circle in [
        "def f(x) = f(x) + 1",
        "def f(x) = g(x) def g(x) = f(x) + 1",
        "def f(0) = f(0) + 1 def f(k + 1) = 0",
        "def f(0) = 0 def f(k + 1) = f(k + 1) + 1",
        "def f(0, x) = 0 def f(k + 1, x) = f(k, x + 1)",
        "def f(0) = 0 def f(k + 1) = sum(k in 0..9, f(k))",
        "def f(0) = 0 def f(0) = 1",
        "def f(x) = 0 def f(x) = 1",
        "theorem u: using u show 0 = 1",
        "claim c: show 1 = 1 theorem u: using c show 1 = 1",
    ] {
        assert!(check(&format!("{circle} theorem t: show 1 = 1")).is_err(), "{circle}");
    }
}

fn variable(name: &str) -> Variable {
    Variable { name: name.into(), is_natural: name >= "j" }
}

fn named(name: &str) -> Term {
    Term::Variable(variable(name))
}

#[test]
fn the_rules_refuse_misuse_by_a_hostile_search() {
    let (k, zero) = (variable("k"), Term::from(0));
    let is_zero = |term: Term| Fact::equation(term, Term::from(0));
    let assume = |term: Term| kernel::assume(is_zero(term)).unwrap();
    let (base, next) = (kernel::combine(is_zero(zero.clone()), &zero, &[]).unwrap(), assume(named("k").successor()));
    assert_eq!(kernel::induct(is_zero(named("k")), &k, &base, &next).unwrap_err(), Refusal::Mismatch);
    assert_eq!(kernel::induct(is_zero(named("k")), &k, &base, &base).unwrap_err(), Refusal::Mismatch);
    assert_eq!(kernel::discharge(&next, &base).unwrap_err(), Refusal::Mismatch);
    assert_eq!(kernel::combine(is_zero(Term::from(1)), &Term::from(1), &[]).unwrap_err(), Refusal::Mismatch);
    let nothing = kernel::combine(is_zero(named("k")).scaled(&0.into()), &zero, &[]).unwrap();
    assert_eq!(kernel::cancel(is_zero(named("k")), &0.into(), &nothing).unwrap_err(), Refusal::Mismatch);
    assert_eq!(kernel::cancel(is_zero(named("k")), &1.into(), &nothing).unwrap_err(), Refusal::Mismatch);
    for loose in [Term::Quotient(0), Term::Index(0), Term::Previous(0)] {
        assert_eq!(kernel::assume(is_zero(loose.clone())).unwrap_err(), Refusal::IllFormed);
        assert_eq!(kernel::instantiate(&next, &Substitution::of(&k, loose.clone())).unwrap_err(), Refusal::IllFormed);
        assert_eq!(kernel::fold_step(loose, zero.clone(), zero.clone()).unwrap_err(), Refusal::IllFormed);
    }
    assert!(kernel::instantiate(&next, &Substitution::of(&k, named("a"))).is_err());
    assert!(kernel::fold_step(Term::from(-1), zero, Term::Previous(0).successor()).is_err());
}

/// Any term, well formed or not. `j` and `k` are natural.
fn term() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        4 => (-2..4).prop_map(Term::from),
        6 => prop::sample::select(&["a", "b", "j", "k"]).prop_map(named),
        1 => (0..2usize).prop_map(Term::Index),
        1 => (0..2usize).prop_map(Term::Previous),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            3 => prop::collection::vec(inner.clone(), 0..3).prop_map(Term::Sum),
            2 => prop::collection::vec(inner.clone(), 0..3).prop_map(Term::Product),
            2 => [inner.clone(), inner.clone()].prop_map(|parts| Term::Power(parts.into())),
            2 => [inner.clone(), inner.clone(), inner.clone()].prop_map(|parts| Term::Fold(parts.into())),
            1 => (prop::sample::select(&["d", "s"]), inner)
                .prop_map(|(name, index)| Term::Entry(variable(name), index.into())),
        ]
    })
}

fn is_true_at_random_points(theorem: &Theorem) -> bool {
    (0..10).map(|number| Point::new(number * 55)).all(|mut point| {
        let allowed = theorem.hypotheses().iter().all(|fact| matches!(point.test(fact), Some((true, _))));
        !(allowed && matches!(point.test(theorem.conclusion()), Some((false, _))))
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(1500))]
    #[test]
    fn whatever_the_rules_make_is_true(
        a in term(),
        b in term(),
        c in term(),
        name in prop::sample::select(&["a", "k"]),
    ) {
        let expanded = Fact::equation(a.clone(), a.expand().map_or(b.clone(), |polynomial| polynomial.term()));
        let premise = kernel::assume(Fact { left: a.clone(), right: b.clone(), modulus: c.clone() });
        let squares = Fact { left: a.clone().power(2.into()), right: b.clone().power(2.into()), modulus: c.clone() };
        let sum = Term::Sum(vec![a.clone(), b.clone()]);
        let made = [
            kernel::combine(expanded, &b, &[]),
            premise.and_then(|premise| {
                kernel::combine(squares, &Term::Product(vec![sum.clone(), Term::Quotient(0)]), &[(sum, premise)])
            }),
            kernel::split_power(a.clone(), b.clone()),
            kernel::fold_start(a.clone(), b.clone()),
            kernel::fold_step(a.clone(), b, c.clone()),
        ];
        for theorem in made.iter().flatten() {
            let instance = kernel::instantiate(theorem, &Substitution::of(&variable(name), c.clone()));
            prop_assert!(instance.iter().chain([theorem]).all(is_true_at_random_points), "{:?}", theorem);
        }
    }
}

#[test]
fn every_random_theorem_that_is_proved_also_sweeps_true() {
    let mut random = fastrand::Rng::with_seed(52);
    let parts = [
        "0",
        "1",
        "3",
        "x",
        "k",
        "2*x",
        "x^2",
        "k^2",
        "x^k",
        "4^k",
        "2^(2*k)",
        "(-1)^k",
        "x^(k + 1)",
        "sum(i in 1..k, 2*i)",
        "sum(i in 0..k, x^i)",
    ];
    let mut fact = || {
        let [a, b, c] = [(); 3].map(|()| parts[random.usize(..parts.len())]);
        format!("{a} + {b} ≡ {c} (mod {})", ["0", "2", "3", "4", "x", "x - 1"][random.usize(..6)])
    };
    let mut proved = 0;
    for _ in 0..1000 {
        let (given, shown) = (fact(), fact());
        let theorem = format!("theorem t: for all x, k: nat given {given} by induction on k show {shown}");
        let results =
            check(&format!("{theorem} claim c: for x in -6..6, k in 0..6 where {given} show {shown}")).unwrap();
        proved += usize::from(results[0].verdict == Verdict::Proved);
        assert!(results[0].verdict != Verdict::Proved || results[1].verdict != Verdict::Refuted, "{theorem}");
    }
    assert!(proved > 20, "only {proved} were proved");
}
