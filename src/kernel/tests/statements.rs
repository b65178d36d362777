//! Each law, word for word. Random values show that a law is true, but not that it is as strong as it should be.

use super::{entry, int, number, over, plain, recursion};
use crate::kernel::{Binder, Comparison, Form, Law, Sort, Symbol, Term};

/// With brackets round every operation. A bound variable is `_`.
fn written(term: &Term) -> String {
    let parts: Vec<String> = term.parts().iter().map(written).collect();
    let sign = match term.form() {
        Form::Integer(value) => return value.to_string(),
        Form::Symbol(symbol) => return symbol.name.to_string(),
        Form::Bound(_) => return "_".to_owned(),
        Form::Negate => return format!("-{}", parts[0]),
        Form::Entry => return format!("{}[{}]", parts[0], parts[1]),
        Form::Call(function) => return format!("{}({})", function.name(), parts.join(",")),
        Form::Over(binder) => return format!("{binder:?}({})", parts.join(",")),
        Form::If | Form::Not => return format!("{:?}({})", term.form(), parts.join(",")),
        Form::Add => "+",
        Form::Multiply => "*",
        Form::Divide => "/",
        Form::Remainder => "%",
        Form::Power => "^",
        Form::And => "&",
        Form::Compare(Comparison::Equal) => "=",
        Form::Compare(Comparison::Less) => "<",
        Form::Compare(Comparison::AtMost) => "<=",
        Form::Compare(Comparison::Greater) => ">",
        Form::Compare(Comparison::AtLeast) => ">=",
    };
    format!("({})", parts.join(sign))
}

#[test]
fn each_law_needs_and_gives_just_this() {
    let [a, b, j, k, m, i] = ["a", "b", "j", "k", "m", "i"].map(number);
    let d = entry(Sort::Sequence, &i);
    let [sum, other] = [[&a, &b], [&j, &k]].map(|[low, high]| over(Binder::Sum, low, high, &d));
    let choice = Term::new(Form::If, vec![a.below(&b), j.clone(), k.clone()]);
    let every = over(Binder::Every, &a, &b, &d.below(&m));
    let call = |body: Term| plain(body).call(vec![a.clone(), b.clone()]);
    let [x, y] = ["x", "y"].map(number);
    let hole = Symbol::number("i");
    for (law, statement) in [
        (Law::Clash(a.below(&b)), "(a<b) Not((a<b)) give (1<=0)"),
        (Law::Specialise { every, value: k.clone() }, "Every(a,b,(d[_]<m)) (a<=k) (k<=b) give (d[k]<m)"),
        (Law::Replace { context: d.clone(), hole, from: a.clone(), to: b.clone() }, "(a=b) give (d[a]=d[b])"),
        (Law::Squeeze(a.clone(), b.clone()), "(a<=b) (b<=a) give (a=b)"),
        (Law::Product(a.clone(), b.clone()), "(0<=a) (0<=b) give (0<=(a*b))"),
        (Law::Square(a.clone()), " give (0<=(a*a))"),
        (Law::Division(a.clone(), m.clone()), " give (a=((m*(a/m))+(a%m)))"),
        (Law::PositiveDivisor(a.clone(), m.clone()), "(0<m) give ((0<=(a%m))&((a%m)<m))"),
        (Law::NegativeDivisor(a.clone(), m.clone()), "(m<0) give ((m<(a%m))&((a%m)<=0))"),
        (Law::Multiple(a.clone(), m.clone(), k.clone()), "(a=(m*k)) give ((a%m)=0)"),
        (Law::PowerOfSum(b.clone(), j.clone(), k.clone()), "(0<=j) (0<=k) give ((b^(j+k))=((b^j)*(b^k)))"),
        (Law::PowerOfProduct(b.clone(), j.clone(), k.clone()), "(0<=j) (0<=k) give ((b^(j*k))=((b^j)^k))"),
        (Law::NaturalPower(b.clone(), k.clone()), "(0<=b) (0<=k) give (0<=(b^k))"),
        (Law::PositivePower(b.clone(), k.clone()), "(0<b) (0<=k) give (0<(b^k))"),
        (Law::Then(choice.clone()), "(a<b) give (If((a<b),j,k)=j)"),
        (Law::Else(choice), "Not((a<b)) give (If((a<b),j,k)=k)"),
        (Law::Empty(sum.clone()), "(b<a) give (Sum(a,b,d[_])=0)"),
        (Law::Last(sum.clone()), "(a<=b) give (Sum(a,b,d[_])=(Sum(a,(b+-1),d[_])+d[b]))"),
        (
            Law::Termwise { first: sum, second: other, shift: m.clone() },
            "(j=(a+m)) (k=(b+m)) Every(a,b,(d[_]=d[(_+m)])) give (Sum(a,b,d[_])=Sum(j,k,d[_]))",
        ),
        (Law::Unfold(call(x.minus(&y))), " give (g(a,b)=(a+-b))"),
        (Law::Unfold(call(x.below(&y))), "g(a,b) give (a<b)"),
        (Law::Refold(call(x.below(&y))), "(a<b) give g(a,b)"),
        (Law::Start(recursion(), 1, vec![a.clone()]), " give (f(2,a)=3)"),
        (
            Law::Recur(recursion().call(vec![k.clone(), a.clone()])),
            "(1<=k) give (f((k+2),a)=(((2*f((k+1),a))+-f((k+0),a))+(k*a)))",
        ),
    ] {
        let (needs, gives) = law.statement().unwrap();
        assert_eq!(
            format!("{} give {}", Vec::from_iter(needs.iter().map(written)).join(" "), written(&gives)),
            statement
        );
    }
}

#[test]
fn a_long_integer_counts_by_its_words() {
    let long = Term::from(num_bigint::BigInt::from(1) << 4094);
    assert_eq!([int(0).size(), long.size(), long.plus(&int(7)).size()], [1, 64, 66]);
}
