//! For each rule, a right use and the wrong uses nearest to it.

use super::{compare, entry, int, is_multiple, number, over, plain, recursion, sequence};
use crate::kernel::{Binder, Comparison, Fact, Form, Function, Law, Recipe, Refusal, Rule, Ruled, Sort, Symbol, Term};
use std::panic::catch_unwind;

fn assume(proposition: &Term) -> Fact {
    Fact::by(Rule::Assume(proposition.clone()), vec![]).unwrap()
}

/// A rule, with its premises assumed.
fn from(rule: Rule, premises: &[&Term]) -> Ruled<Fact> {
    Fact::by(rule, premises.iter().copied().map(assume).collect())
}

#[track_caller]
fn refused(fact: Ruled<Fact>) {
    assert_eq!(fact.err(), Some(Refusal::Mismatch));
}

fn combine(goal: Term, scale: i64, multiples: &[(Term, &Term)]) -> Ruled<Fact> {
    let (cofactors, premises): (Vec<Term>, Vec<&Term>) = multiples.iter().cloned().unzip();
    from(Rule::Combine { goal, scale: scale.into(), cofactors }, &premises)
}

fn loose() -> Term {
    Term::new(Form::Bound(0), vec![])
}

#[test]
fn only_a_closed_proposition_can_be_assumed() {
    let p = number("x").below(&int(0));
    assert_eq!(assume(&p).hypotheses(), std::slice::from_ref(&p));
    refused(from(Rule::Assume(number("x")), &[]));
    refused(from(Rule::Assume(loose().below(&int(0))), &[]));
    refused(from(Rule::Assume(p.clone()), &[&p]));
    let [outer, inner] = [1, 0].map(|depth| Term::new(Form::Bound(depth), vec![]));
    for parts in [[&inner, &int(1), &int(1)], [&int(1), &inner, &int(1)], [&int(1), &int(1), &outer]] {
        let sum = Term::new(Form::Over(Binder::Sum), parts.map(Term::clone).into());
        refused(from(Rule::Assume(sum.equals(&int(0))), &[]));
    }
}

#[test]
fn a_contradiction_drops_only_the_opposite_of_its_conclusion() {
    let [p, q] = ["x", "y"].map(|name| number(name).below(&int(0)));
    let absurd = from(Rule::Law(Law::Clash(p.clone())), &[&p, &p.denied()]).unwrap();
    let left = |goal: &Term| Fact::by(Rule::Contradiction(goal.clone()), vec![absurd.clone()]).unwrap();
    assert_eq!(left(&p).hypotheses(), std::slice::from_ref(&p));
    assert_eq!(left(&p.denied()).hypotheses(), [p.denied()]);
    assert_eq!(left(&q).hypotheses(), absurd.hypotheses());
    refused(from(Rule::Contradiction(p.clone()), &[&p.denied()]));
    refused(from(Rule::Contradiction(p), &[]));
}

#[test]
fn a_symbol_is_generalised_only_if_nothing_else_is_known_of_it() {
    let i = number("i");
    let rule = |low: &Term, high: &Term| Rule::Generalise {
        symbol: Symbol::number("i"),
        low: low.clone(),
        high: high.clone(),
    };
    let fact = from(rule(&int(1), &int(9)), &[&int(1).at_most(&i)]).unwrap();
    assert!(fact.hypotheses().is_empty());
    assert_eq!(*fact.conclusion(), over(Binder::Every, &int(1), &int(9), &int(1).at_most(&i)));
    refused(from(rule(&int(0), &int(9)), &[&int(1).at_most(&i)]));
    refused(from(rule(&i, &int(9)), &[&i.at_most(&int(9))]));
    refused(from(rule(&int(1), &i), &[&int(1).at_most(&i)]));
}

#[test]
fn an_instance_needs_a_fact_with_no_hypothesis_and_values_of_the_right_sort() {
    let natural = from(Rule::Natural(entry(Sort::NaturalSequence, &number("x"))), &[]).unwrap();
    let at = |symbol: Symbol, value: Term| Fact::by(Rule::Instance(vec![(symbol, value)]), vec![natural.clone()]);
    let instance = at(Symbol::number("x"), int(3)).unwrap();
    assert_eq!(*instance.conclusion(), int(0).at_most(&entry(Sort::NaturalSequence, &int(3))));
    refused(at(sequence(Sort::NaturalSequence), sequence(Sort::Sequence).term()));
    refused(at(Symbol::number("x"), loose()));
    refused(at(Symbol::number("x"), Term::absurd()));
    refused(from(Rule::Instance(vec![(Symbol::number("x"), int(1))]), &[&number("x").equals(&int(0))]));
    refused(from(Rule::Natural(entry(Sort::Sequence, &int(3))), &[]));
    refused(from(Rule::Natural(number("x")), &[]));
    assert!(Sort::NaturalSequence.fits(Sort::Sequence));
}

#[test]
fn substitution_captures_nothing() {
    let sum = over(Binder::Sum, &int(1), &number("i"), &number("i").times(&number("x")));
    let swapped = sum.substitute(&[(Symbol::number("x"), number("i")), (Symbol::number("i"), number("x"))]);
    assert_eq!(swapped.parts()[1], number("x"));
    assert_eq!(swapped.at(&int(5)), int(5).times(&number("i")));
    let nested = Term::over(Binder::Sum, &Symbol::number("x"), &int(0), &int(1), &sum);
    assert_eq!(nested.at(&int(7)).at(&int(5)), int(5).times(&int(7)));
}

#[test]
fn an_induction_needs_its_base_its_step_and_its_start() {
    let k = number("k");
    let claim = |value: &Term| int(3).at_most(value);
    let next = claim(&k.plus(&int(1)));
    let step = combine(next.clone(), 1, &[(int(1), &claim(&k))]).unwrap();
    let induct = |start: &Term, base: &Term, step: &Fact, started: &Term| {
        let rule = Rule::Induction { symbol: Symbol::number("k"), start: start.clone(), claim: claim(&k) };
        Fact::by(rule, vec![assume(base), step.clone(), assume(started)])
    };
    let started = int(5).at_most(&k);
    let fact = induct(&int(5), &claim(&int(5)), &step, &started).unwrap();
    assert_eq!((fact.hypotheses(), fact.conclusion()), (&[claim(&int(5)), started.clone()][..], &claim(&k)));
    // It starts late, is used early, stands still, assumes its goal, and starts at its own variable.
    refused(induct(&int(0), &claim(&int(5)), &step, &int(0).at_most(&k)));
    refused(induct(&int(5), &claim(&int(5)), &step, &int(0).at_most(&k)));
    refused(induct(&int(5), &claim(&int(5)), &assume(&claim(&k)), &started));
    refused(induct(&int(5), &claim(&int(5)), &assume(&next), &started));
    refused(induct(&k, &claim(&k), &step, &k.at_most(&k)));
    let aside = int(3).at_most(&number("y"));
    let step = combine(next, 1, &[(int(1), &claim(&k)), (int(0), &aside)]).unwrap();
    assert!(induct(&int(5), &claim(&int(5)), &step, &started).unwrap().hypotheses().contains(&aside));
}

#[test]
fn an_inequality_is_multiplied_only_by_a_natural_number() {
    let [x, y] = ["x", "y"].map(number);
    let positive = |term: &Term| int(0).at_most(term);
    let is_zero = |term: &Term| int(0).equals(term);
    assert!(combine(positive(&int(2).times(&x)), 1, &[(int(2), &positive(&x))]).is_ok());
    assert!(combine(positive(&y.times(&x)), 1, &[(y.clone(), &is_zero(&x))]).is_ok());
    refused(combine(positive(&int(-1).times(&x)), 1, &[(int(-1), &positive(&x))]));
    refused(combine(positive(&y.times(&x)), 1, &[(y.clone(), &positive(&x))]));
    refused(combine(positive(&int(-1).times(&x)), -1, &[(int(1), &positive(&x))]));
    refused(combine(is_zero(&x), 0, &[]));
    refused(combine(is_zero(&x), 1, &[(int(1), &positive(&x))]));
    refused(combine(is_zero(&x.plus(&int(1))), 1, &[(int(1), &is_zero(&x))]));
    refused(combine(is_zero(&x), 1, &[(int(1), &is_zero(&x).denied())]));
    refused(combine(is_zero(&x).denied(), 1, &[(int(1), &is_zero(&x))]));
    refused(combine(positive(&x), 1, &[]));
    refused(combine(is_zero(&int(0)), 1, &[(loose(), &is_zero(&int(0)))]));
    refused(from(Rule::Combine { goal: positive(&int(0)), scale: 1.into(), cofactors: vec![int(1)] }, &[]));
}

#[test]
fn rounding_goes_only_to_the_next_integer() {
    let x = number("x");
    for least in -7..=7_i64 {
        let premise = int(least).at_most(&int(3).times(&x));
        for bound in -4..=4 {
            let is_accepted = combine(int(bound).at_most(&x), 3, &[(int(1), &premise)]).is_ok();
            assert_eq!(is_accepted, 3 * (bound - 1) < least, "{least} {bound}");
        }
    }
}

#[test]
fn each_comparison_of_numbers_is_accepted_exactly_when_it_is_true() {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less};
    for a in -1..=1 {
        for (comparison, holds) in
            [(Equal, a == 0), (Less, a < 0), (AtMost, a <= 0), (Greater, a > 0), (AtLeast, a >= 0)]
        {
            let goal = compare(&int(a), comparison, &int(0));
            assert_eq!(combine(goal.denied(), 1, &[]).is_ok(), !holds && comparison != Equal);
            assert_eq!(combine(goal, 1, &[]).is_ok(), holds);
        }
    }
}

#[test]
fn remainders_are_all_tried_with_one_positive_modulus() {
    let [x, y] = ["x", "y"].map(number);
    let tried = |goal: Term, premises: &[&Term]| from(Rule::Remainders(goal), premises);
    assert!(tried(is_multiple(&x.times(&x).plus(&x), 2), &[]).is_ok());
    // Each fails at one remainder alone: the first, and the last.
    refused(tried(is_multiple(&x, 5).denied(), &[]));
    refused(tried(is_multiple(&x.plus(&int(1)), 5).denied(), &[&is_multiple(&y.plus(&int(1)), 5)]));
    refused(tried(is_multiple(&x, 4), &[&is_multiple(&x, 2)]));
    refused(tried(is_multiple(&x, 4), &[&is_multiple(&x.times(&x), 4)]));
    for modulus in [0, -1, 1 << 32] {
        refused(tried(is_multiple(&int(0), modulus), &[]));
    }
    refused(tried(int(0).join(Form::Remainder, &int(2)).equals(&int(1)), &[]));
    refused(tried(int(0).join(Form::Remainder, &int(2)).below(&int(0)), &[]));
    refused(tried(int(2).join(Form::Divide, &int(2)).equals(&int(0)), &[]));
    // An exponent does not go by its remainder.
    refused(tried(is_multiple(&int(2).join(Form::Power, &x).minus(&int(1)), 3), &[&is_multiple(&x, 3)]));
}

#[test]
fn a_law_takes_exactly_what_it_needs() {
    let [x, y] = ["x", "y"].map(number);
    let [p, q] = [&x, &y].map(|term| int(0).at_most(term));
    let product = || Rule::Law(Law::Product(x.clone(), y.clone()));
    assert_eq!(from(product(), &[&p, &q]).unwrap().hypotheses(), [p.clone(), q.clone()]);
    for premises in [&[&p][..], &[&q, &p], &[&p, &p], &[&p, &q, &q]] {
        refused(from(product(), premises));
    }
    let [sum, product] = [Binder::Sum, Binder::Product].map(|binder| over(binder, &x, &y, &int(1)));
    let every = over(Binder::Every, &x, &y, &p);
    for law in [
        Law::Specialise { every: sum.clone(), value: int(0) },
        Law::Then(x.clone()),
        Law::Else(sum.clone()),
        Law::Empty(every.clone()),
        Law::Last(every),
        Law::Termwise { first: sum, second: product, shift: int(0) },
        Law::Unfold(recursion().call(vec![x.clone(), y.clone()])),
        Law::Refold(p),
        Law::Start(recursion(), 2, vec![x.clone()]),
        Law::Start(plain(int(0)), 0, vec![x.clone()]),
        Law::Recur(plain(int(0)).call(vec![x, y])),
    ] {
        assert!(law.statement().is_none(), "{law:?}");
        refused(from(Rule::Law(law), &[]));
    }
}

#[test]
fn a_definition_uses_only_its_own_symbols_and_equals_no_other() {
    let [k, x, before] = ["k", "x", "before"].map(Symbol::number);
    let is_taken = |parameters: &[&Symbol], recipe| {
        Function::new("f", parameters.iter().copied().cloned().collect(), recipe).is_ok()
    };
    assert!(is_taken(&[&x], Recipe::Plain(x.term())));
    assert!(!is_taken(&[&k], Recipe::Plain(x.term())));
    assert!(!is_taken(&[&x, &x], Recipe::Plain(x.term())));
    assert!(!is_taken(&[&x], Recipe::Plain(loose())));
    let d = sequence(Sort::Sequence);
    assert!(!is_taken(&[&d], Recipe::Plain(d.term())));
    let recursive = |starts: &[Term], earlier: &[&Symbol], step: Term| Recipe::Recursive {
        first: 0.into(),
        starts: starts.into(),
        earlier: earlier.iter().copied().cloned().collect(),
        step,
    };
    assert!(is_taken(&[&k, &x], recursive(&[x.term()], &[&before], before.term().plus(&k.term()))));
    assert!(!is_taken(&[&d], recursive(&[int(0)], &[&before], int(0))));
    for recipe in [
        recursive(&[], &[], int(0)),
        recursive(&[int(0)], &[], int(0)),
        recursive(&[k.term()], &[&before], int(0)),
        recursive(&[before.term()], &[&before], int(0)),
        recursive(&[Term::absurd()], &[&before], int(0)),
        recursive(&[int(0)], &[&before], x.term()),
        recursive(&[int(0)], &[&before], Term::absurd()),
        recursive(&[int(0)], &[&k], int(0)),
        recursive(&[int(0)], &[&d], int(0)),
    ] {
        assert!(!is_taken(&[&k], recipe));
    }
    let [zero, one] = [0, 1].map(|value| plain(int(value)).call(vec![int(0), int(0)]));
    refused(combine(zero.equals(&one), 1, &[]));
}

#[test]
fn a_term_of_the_wrong_sorts_cannot_be_built() {
    let builders: [fn() -> Term; 6] = [
        || int(1).plus(&Term::absurd()),
        || Term::new(Form::Divide, vec![int(1)]),
        || number("x").with(&Symbol::number("x"), &loose()),
        || number("x").with(&Symbol::number("x"), &Term::absurd()),
        || over(Binder::Sum, &int(0), &int(1), &loose()),
        || over(Binder::Sum, &int(0), &int(1), &number("i")).at(&loose()),
    ];
    assert!(builders.into_iter().all(|build| catch_unwind(build).is_err()));
}

#[test]
fn work_past_a_limit_is_refused_and_never_accepted() {
    let [x, y] = ["x", "y"].map(number);
    let power = |base: &Term, exponent: i64| base.join(Form::Power, &int(exponent));
    let doubled = (0..20).fold(x.clone(), |term, _| term.plus(&term));
    for fact in [
        from(Rule::Assume(doubled.equals(&y)), &[]),
        combine(power(&int(9), 1 << 40).equals(&int(0)), 1, &[]),
        combine(power(&x, 1 << 32).equals(&int(1)), 1, &[]),
        from(Rule::Remainders(is_multiple(&x.times(&y).times(&int(5000)), 5000)), &[]),
    ] {
        assert_eq!(fact.err(), Some(Refusal::TooLarge));
    }
}
