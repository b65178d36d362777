//! The laws. Each needs some propositions and gives one, for any terms. Each is also a lemma that Coq proves.

use super::term::{Binder, Form, Function, Recipe, Symbol, Term};

#[derive(Clone, Debug)]
pub enum Law {
    /// p and not p give 1 ≤ 0.
    Clash(Term),
    /// p and q give `p and q`.
    Both(Term, Term),
    /// `p and q` gives p.
    Left(Term, Term),
    /// `p and q` gives q.
    Right(Term, Term),
    /// What holds over a range holds at a value in it.
    Specialise { every: Term, value: Term },
    /// a = b gives f(a) = f(b), where f puts its argument in the hole of a context.
    Replace { context: Term, hole: Symbol, from: Term, to: Term },
    /// a ≤ b and b ≤ a give a = b.
    Squeeze(Term, Term),
    /// 0 ≤ a and 0 ≤ b give 0 ≤ a·b.
    Product(Term, Term),
    /// 0 ≤ a·a.
    Square(Term),
    /// a = m·(a / m) + a % m.
    Division(Term, Term),
    /// 0 < m gives 0 ≤ a % m < m.
    PositiveDivisor(Term, Term),
    /// m < 0 gives m < a % m ≤ 0.
    NegativeDivisor(Term, Term),
    /// a = m·q gives a % m = 0.
    Multiple(Term, Term, Term),
    /// 0 ≤ j and 0 ≤ k give b^(j + k) = b^j·b^k.
    PowerOfSum(Term, Term, Term),
    /// 0 ≤ j and 0 ≤ k give b^(j·k) = (b^j)^k.
    PowerOfProduct(Term, Term, Term),
    /// 0 ≤ b and 0 ≤ k give 0 ≤ b^k.
    NaturalPower(Term, Term),
    /// 0 < b and 0 ≤ k give 0 < b^k.
    PositivePower(Term, Term),
    /// The condition of an `if` gives that it has its first value.
    Then(Term),
    /// The denial of that condition gives that it has its second value.
    Else(Term),
    /// high < low gives that a sum is 0, or a product 1.
    Empty(Term),
    /// low ≤ high gives that a sum or product is the same up to high − 1, with its last term.
    Last(Term),
    /// Two sums or products are equal if the second's range is the first's moved along by `shift`, and their terms are
    /// equal in turn.
    Termwise { first: Term, second: Term, shift: Term },
    /// The call of a plain function equals its body or, if it is a proposition, gives its body.
    Unfold(Term),
    /// The body of such a proposition gives the call.
    Refold(Term),
    /// A recursion has the start with this number at `first` + the number. The arguments are those after the count.
    Start(Function, usize, Vec<Term>),
    /// The call of a recursion at k, with `first` ≤ k, gives its value at k + n from the n values before that.
    Recur(Term),
}

impl Law {
    /// What the law needs and gives. None if a term is not of the form that it speaks of.
    pub fn statement(&self) -> Option<(Vec<Term>, Term)> {
        let zero = Term::from(0);
        let power = |base: &Term, exponent: &Term| base.join(Form::Power, exponent);
        let remainder = |a: &Term, m: &Term| a.join(Form::Remainder, m);
        Some(match self {
            Self::Clash(p) => (vec![p.clone(), p.denied()], Term::absurd()),
            Self::Both(p, q) => (vec![p.clone(), q.clone()], p.and(q)),
            Self::Left(p, q) => (vec![p.and(q)], p.clone()),
            Self::Right(p, q) => (vec![p.and(q)], q.clone()),
            Self::Specialise { every, value } => {
                let (Form::Over(Binder::Every), [low, high, _]) = (every.form(), every.parts()) else { return None };
                (vec![every.clone(), low.at_most(value), value.at_most(high)], every.at(value))
            }
            Self::Replace { context, hole, from, to } => {
                (vec![from.equals(to)], context.with(hole, from).equals(&context.with(hole, to)))
            }
            Self::Squeeze(a, b) => (vec![a.at_most(b), b.at_most(a)], a.equals(b)),
            Self::Product(a, b) => (vec![zero.at_most(a), zero.at_most(b)], zero.at_most(&a.times(b))),
            Self::Square(a) => (vec![], zero.at_most(&a.times(a))),
            Self::Division(a, m) => (vec![], a.equals(&m.times(&a.join(Form::Divide, m)).plus(&remainder(a, m)))),
            Self::PositiveDivisor(a, m) => {
                (vec![zero.below(m)], zero.at_most(&remainder(a, m)).and(&remainder(a, m).below(m)))
            }
            Self::NegativeDivisor(a, m) => {
                (vec![m.below(&zero)], m.below(&remainder(a, m)).and(&remainder(a, m).at_most(&zero)))
            }
            Self::Multiple(a, m, q) => (vec![a.equals(&m.times(q))], remainder(a, m).equals(&zero)),
            Self::PowerOfSum(b, j, k) => {
                (vec![zero.at_most(j), zero.at_most(k)], power(b, &j.plus(k)).equals(&power(b, j).times(&power(b, k))))
            }
            Self::PowerOfProduct(b, j, k) => {
                (vec![zero.at_most(j), zero.at_most(k)], power(b, &j.times(k)).equals(&power(&power(b, j), k)))
            }
            Self::NaturalPower(b, k) => (vec![zero.at_most(b), zero.at_most(k)], zero.at_most(&power(b, k))),
            Self::PositivePower(b, k) => (vec![zero.below(b), zero.at_most(k)], zero.below(&power(b, k))),
            Self::Then(choice) => {
                let (Form::If, [condition, value, _]) = (choice.form(), choice.parts()) else { return None };
                (vec![condition.clone()], choice.equals(value))
            }
            Self::Else(choice) => {
                let (Form::If, [condition, _, value]) = (choice.form(), choice.parts()) else { return None };
                (vec![condition.denied()], choice.equals(value))
            }
            Self::Empty(series) => {
                let (_, unit, [low, high, _]) = as_series(series)?;
                (vec![high.below(low)], series.equals(&unit))
            }
            Self::Last(series) => {
                let (operation, _, [low, high, body]) = as_series(series)?;
                let shorter = vec![low.clone(), high.minus(&Term::from(1)), body.clone()];
                let shorter = Term::new(series.form().clone(), shorter);
                (vec![low.at_most(high)], series.equals(&shorter.join(operation, &series.at(high))))
            }
            Self::Termwise { first, second, shift } => termwise(first, second, shift)?,
            Self::Unfold(call) if call.sort() == zero.sort() => (vec![], call.equals(&body(call)?)),
            Self::Unfold(call) => (vec![call.clone()], body(call)?),
            Self::Refold(call) => (vec![body(call)?], call.clone()),
            Self::Start(function, number, others) => {
                let Recipe::Recursive { first, starts, .. } = function.recipe() else { return None };
                let call = function.call([&[Term::from(first + number)], &others[..]].concat());
                (vec![], call.equals(&starts.get(*number)?.substitute(&function.values(call.parts()))))
            }
            Self::Recur(call) => recur(call)?,
        })
    }
}

/// The operation of a sum or product, its value when empty, and its parts.
fn as_series(series: &Term) -> Option<(Form, Term, &[Term; 3])> {
    let parts = series.parts().try_into().ok()?;
    match series.form() {
        Form::Over(Binder::Sum) => Some((Form::Add, Term::from(0), parts)),
        Form::Over(Binder::Product) => Some((Form::Multiply, Term::from(1), parts)),
        _ => None,
    }
}

fn termwise(first: &Term, second: &Term, shift: &Term) -> Option<(Vec<Term>, Term)> {
    let (_, _, [low, high, _]) = as_series(first)?;
    let (_, _, [other_low, other_high, _]) = as_series(second).filter(|_| first.form() == second.form())?;
    let mut names = (0..).map(|number| Symbol::number(&format!("#{number}")));
    let index = names.find(|name| ![first, second, shift].iter().any(|term| term.mentions(name)))?;
    let terms_agree = first.at(&index.term()).equals(&second.at(&index.term().plus(shift)));
    let all_agree = Term::over(Binder::Every, &index, low, high, &terms_agree);
    Some((
        vec![other_low.equals(&low.plus(shift)), other_high.equals(&high.plus(shift)), all_agree],
        first.equals(second),
    ))
}

fn body(call: &Term) -> Option<Term> {
    let Form::Call(function) = call.form() else { return None };
    let Recipe::Plain(body) = function.recipe() else { return None };
    Some(body.substitute(&function.values(call.parts())))
}

fn recur(call: &Term) -> Option<(Vec<Term>, Term)> {
    let Form::Call(function) = call.form() else { return None };
    let Recipe::Recursive { first, earlier, step, .. } = function.recipe() else { return None };
    let (count, others) = call.parts().split_first()?;
    let later = |places: usize| function.call([&[count.plus(&Term::from(places))], others].concat());
    let mut values = function.values(call.parts());
    values.extend(earlier.iter().cloned().zip((0..).map(later)));
    Some((vec![Term::from(first.clone()).at_most(count)], later(earlier.len()).equals(&step.substitute(&values))))
}
