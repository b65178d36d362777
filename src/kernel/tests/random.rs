//! Whatever the rules make of random terms must be true when it is evaluated.

use super::meaning::{assert_true, is_broken};
use super::{compare, entry, int, is_multiple, number, over, plain, recursion};
use crate::kernel::{Atoms, Binder, Comparison, Fact, Form, Law, MAX_WORK, Rule, Sort, Symbol, Term, Work, excess};
use fastrand::Rng;

const NAMES: [&str; 4] = ["x", "y", "i", "#0"];
const COMPARISONS: [Comparison; 5] =
    [Comparison::Equal, Comparison::Less, Comparison::AtMost, Comparison::Greater, Comparison::AtLeast];

fn symbol(random: &mut Rng) -> Symbol {
    Symbol::number(NAMES[random.usize(..NAMES.len())])
}

fn polynomial(random: &mut Rng, depth: u8) -> Term {
    let parts = |random: &mut Rng| (0..random.u8(0..4)).map(|_| polynomial(random, depth - 1)).collect();
    match random.u8(..if depth == 0 { 2 } else { 6 }) {
        0 => int(random.i64(-2..=3)),
        1 => number(NAMES[random.usize(..2)]),
        2 => Term::new(Form::Add, parts(random)),
        3 => Term::new(Form::Multiply, parts(random)),
        4 => Term::new(Form::Negate, vec![polynomial(random, depth - 1)]),
        _ => polynomial(random, depth - 1).join(Form::Power, &int(random.i64(-1..=5))),
    }
}

fn term(random: &mut Rng, depth: u8) -> Term {
    if depth == 0 {
        return if random.bool() { symbol(random).term() } else { int(random.i64(-2..=3)) };
    }
    let [a, b] = [(); 2].map(|()| term(random, depth - 1));
    match random.u8(..10) {
        0 => a.join([Form::Divide, Form::Remainder, Form::Power][random.usize(..3)].clone(), &b),
        1 => a.times(&b),
        2 => a.minus(&b),
        3 => Term::new(Form::If, vec![proposition(random, depth - 1), a, b]),
        4 => series(random, depth - 1),
        5 => entry(if random.bool() { Sort::Sequence } else { Sort::NaturalSequence }, &a),
        6 => recursion().call(vec![a, b]),
        7 => polynomial(random, depth),
        _ => a,
    }
}

fn series(random: &mut Rng, depth: u8) -> Term {
    let [low, high, body] = [0, 0, depth].map(|depth| term(random, depth));
    Term::over(if random.bool() { Binder::Sum } else { Binder::Product }, &symbol(random), &low, &high, &body)
}

fn comparison(random: &mut Rng, left: &Term, right: &Term) -> Term {
    let comparison = compare(left, COMPARISONS[random.usize(..COMPARISONS.len())], right);
    if random.u8(..3) == 0 { comparison.denied() } else { comparison }
}

fn proposition(random: &mut Rng, depth: u8) -> Term {
    let [a, b] = [(); 2].map(|()| term(random, depth));
    match random.u8(..if depth == 0 { 1 } else { 5 }) {
        1 => proposition(random, depth - 1).and(&proposition(random, depth - 1)),
        2 => proposition(random, depth - 1).denied(),
        3 => over(Binder::Every, &a, &b, &proposition(random, depth - 1)),
        _ => comparison(random, &a, &b),
    }
}

fn assume(proposition: &Term) -> Fact {
    Fact::by(Rule::Assume(proposition.clone()), vec![]).unwrap()
}

fn every_law(random: &mut Rng) -> Vec<Law> {
    let terms = [0, 0, 1].map(|depth| term(random, depth));
    let [a, b, c] = [0, 1, 2].map(|place| {
        let term = &terms[place];
        || term.clone()
    });
    let [p, q] = [(); 2].map(|()| proposition(random, 1));
    let choice = Term::new(Form::If, vec![p.clone(), a(), b()]);
    let body = over(Binder::Sum, &number("x"), &int(2), &number("y").minus(&number("i")));
    let call = plain(if random.bool() { body } else { body.below(&number("x")) }).call(vec![c(), a()]);
    let first = series(random, 1);
    let [low, high] = [0, 1].map(|end| first.parts()[end].plus(&a()));
    let Form::Over(binder) = *first.form() else { unreachable!() };
    let moved = first.at(&number("j").minus(&a()));
    let body = if random.bool() { moved } else { c() };
    let second = Term::over(if random.bool() { binder } else { Binder::Sum }, &Symbol::number("j"), &low, &high, &body);
    vec![
        Law::Clash(p.clone()),
        Law::Both(p.clone(), q.clone()),
        Law::Left(p.clone(), q.clone()),
        Law::Right(p.clone(), q),
        Law::Specialise { every: over(Binder::Every, &a(), &b(), &p), value: c() },
        Law::Replace { context: term(random, 2), hole: symbol(random), from: a(), to: b() },
        Law::Squeeze(a(), c()),
        Law::Product(a(), c()),
        Law::Square(c()),
        Law::Division(c(), a()),
        Law::PositiveDivisor(c(), a()),
        Law::NegativeDivisor(c(), a()),
        Law::Multiple(c(), a(), b()),
        Law::PowerOfSum(c(), a(), b()),
        Law::PowerOfProduct(c(), a(), b()),
        Law::NaturalPower(c(), a()),
        Law::PositivePower(c(), a()),
        Law::Then(choice.clone()),
        Law::Else(choice),
        Law::Empty(first.clone()),
        Law::Last(first.clone()),
        Law::Termwise { first, second, shift: a() },
        Law::Unfold(call.clone()),
        Law::Start(recursion(), random.usize(..2), vec![c()]),
        Law::Recur(recursion().call(vec![a(), c()])),
        Law::Refold(plain(number("x").below(&number("y"))).call(vec![c(), a()])),
    ]
}

#[test]
fn every_law_is_true() {
    let mut random = Rng::with_seed(52);
    for _ in 0..150 {
        for law in every_law(&mut random) {
            match law.statement() {
                Some((needs, _)) => {
                    assert_true(&Fact::by(Rule::Law(law), needs.iter().map(assume).collect()).unwrap(), &mut random);
                }
                None => assert!(matches!(law, Law::Termwise { .. })),
            }
        }
    }
}

/// This shows that evaluation can tell a false law.
#[test]
fn a_law_that_needs_something_is_false_without_it() {
    let mut random = Rng::with_seed(52);
    let mut is_needed = vec![false; every_law(&mut random).len()];
    for _ in 0..40 {
        for (place, law) in every_law(&mut random).iter().enumerate().filter(|(_, law)| law.statement().is_some()) {
            let (needs, gives) = law.statement().unwrap();
            is_needed[place] |= needs.is_empty() || is_broken(&[], &gives, &mut random);
        }
    }
    assert!(is_needed.iter().all(|is_needed| *is_needed), "{is_needed:?}");
}

#[test]
fn multiplying_out_keeps_the_value() {
    let mut random = Rng::with_seed(52);
    for _ in 0..500 {
        let whole = polynomial(&mut random, 3).plus(&term(&mut random, 1));
        let mut atoms = Atoms::default();
        let expanded = atoms.expand(&whole, &mut Work(MAX_WORK)).unwrap();
        let tripled = atoms.expand(&int(3).times(&whole), &mut Work(MAX_WORK)).unwrap();
        assert_eq!(expanded.clone().scaled(&3.into()), tripled);
        let mut sum = int(0);
        for (monomial, coefficient) in expanded.0 {
            assert!(coefficient != 0.into() && monomial.0.is_sorted_by(|left, right| left.0 > right.0));
            let powers = monomial.0.iter().map(|&(atom, times)| atoms.terms()[atom].join(Form::Power, &times.into()));
            sum = sum.plus(&powers.fold(Term::from(coefficient), |product, power| product.times(&power)));
        }
        assert!(!is_broken(&[], &whole.equals(&sum), &mut random), "{whole:?}");
    }
}

/// Each goal is near a sum of multiples of the premises, whatever the signs of the factors.
#[test]
fn whatever_is_combined_is_true() {
    let mut random = Rng::with_seed(52);
    let mut made = 0;
    for _ in 0..4000 {
        let scale = random.i64(-1..=3);
        let mut premises = Vec::new();
        let mut cofactors = Vec::new();
        let mut sum = int(random.i64(-1..=1));
        for _ in 0..random.u8(..3) {
            let side = polynomial(&mut random, 1);
            let offset = int(random.i64(-3..=3));
            let premise = comparison(&mut random, &int(scale).times(&side), &offset);
            let cofactor = if random.bool() { int(random.i64(-1..=2)) } else { polynomial(&mut random, 0) };
            let is_falling = Atoms::default()
                .expand(
                    &excess(&premise).map_or(int(0), |own| own.term).minus(&int(scale).times(&side)),
                    &mut Work(999),
                )
                .is_ok_and(|rest| rest.as_constant().is_none());
            sum = if is_falling { sum.minus(&cofactor.times(&side)) } else { sum.plus(&cofactor.times(&side)) };
            premises.push(assume(&premise));
            cofactors.push(cofactor);
        }
        let sides = if random.bool() { [int(0), sum] } else { [sum, int(0)] };
        let goal = comparison(&mut random, &sides[0], &sides[1]);
        if let Ok(fact) = Fact::by(Rule::Combine { goal, scale: scale.into(), cofactors }, premises) {
            assert_true(&fact, &mut random);
            made += usize::from(!fact.premises().is_empty());
        }
    }
    assert!(made > 100, "{made}");
}

#[test]
fn remainders_are_accepted_exactly_when_evaluation_agrees() {
    let mut random = Rng::with_seed(52);
    let mut verdicts = [0, 0];
    for _ in 0..600 {
        let modulus = random.i64(1..=6);
        let count = random.usize(1..=3);
        let mut divisibility = || {
            let whole = polynomial(&mut random, 1).join(Form::Power, &int(random.i64(0..=6))).plus(&number("y"));
            let proposition = is_multiple(&whole, modulus);
            if random.bool() { proposition.denied() } else { proposition }
        };
        let claims: Vec<Term> = (0..count).map(|_| divisibility()).collect();
        let fact = Fact::by(Rule::Remainders(claims[0].clone()), claims[1..].iter().map(assume).collect());
        let mut atoms = Atoms::default();
        for claim in &claims {
            atoms.expand(&claim.without_denial().1.parts()[0].parts()[0], &mut Work(MAX_WORK)).unwrap();
        }
        let is_false = (0..10).any(|_| is_broken(&claims[1..], &claims[0], &mut random));
        // An atom that is no variable may not take every remainder.
        if atoms.terms().iter().all(|atom| atom.parts().is_empty()) || fact.is_ok() {
            assert_eq!(fact.is_err(), is_false, "{claims:?}");
            verdicts[usize::from(is_false)] += 1;
        }
    }
    assert!(verdicts.iter().all(|count| *count > 100), "{verdicts:?}");
}

/// The facts are about few symbols, so a rule that forgot a condition on its symbol would soon make a false one.
#[test]
fn whatever_is_made_by_dropping_hypotheses_is_true() {
    let mut random = Rng::with_seed(52);
    let mut made = [0; 3];
    for _ in 0..1500 {
        let symbol = symbol(&mut random);
        let [low, high] = [(); 2].map(|()| term(&mut random, 0));
        let [claim, other] = [(); 2].map(|()| proposition(&mut random, 0));
        let conditions = [low.at_most(&symbol.term()), symbol.term().at_most(&high), claim.clone(), other];
        let [p, q] = [(); 2].map(|()| conditions[random.usize(..4)].clone());
        let both = Fact::by(Rule::Law(Law::Both(p.clone(), q.clone())), vec![assume(&p), assume(&q)]).unwrap();
        let general = Rule::Generalise { symbol: symbol.clone(), low: low.clone(), high };

        let next = claim.with(&symbol, &symbol.term().plus(&int(1)));
        let step =
            |cofactor: i64| Rule::Combine { goal: next.clone(), scale: 1.into(), cofactors: vec![int(cofactor)] };
        let step = Fact::by(step(1), vec![assume(&p)]).unwrap_or_else(|_| assume(&next));
        let premises = vec![assume(&claim.with(&symbol, &low)), step, assume(&conditions[0])];
        let induction = Rule::Induction { symbol: symbol.clone(), start: low, claim };

        let absurd = Fact::by(Rule::Law(Law::Clash(p.clone())), vec![assume(&p), assume(&p.denied())]).unwrap();
        let contradiction = Rule::Contradiction(if random.bool() { q } else { q.denied() });
        let tries = [(general, vec![both]), (induction, premises), (contradiction, vec![absurd])];
        for (place, (rule, premises)) in tries.into_iter().enumerate() {
            if let Ok(fact) = Fact::by(rule, premises) {
                assert_true(&fact, &mut random);
                made[place] += 1;
            }
        }
    }
    assert!(made.iter().all(|count| *count > 100), "{made:?}");
}
