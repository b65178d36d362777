//! The kernel must stand up to a hostile search. These tests call its rules directly.

mod meaning;
mod random;
mod refusals;
mod statements;

use super::{Binder, Comparison, Form, Function, Recipe, Sort, Symbol, Term};

fn number(name: &str) -> Term {
    Symbol::number(name).term()
}

fn int(value: i64) -> Term {
    Term::from(value)
}

fn sequence(sort: Sort) -> Symbol {
    Symbol { name: "d".into(), sort }
}

fn entry(sort: Sort, index: &Term) -> Term {
    sequence(sort).term().join(Form::Entry, index)
}

fn compare(left: &Term, comparison: Comparison, right: &Term) -> Term {
    left.join(Form::Compare(comparison), right)
}

/// A binder of i.
fn over(binder: Binder, low: &Term, high: &Term, body: &Term) -> Term {
    Term::over(binder, &Symbol::number("i"), low, high, body)
}

fn is_multiple(term: &Term, modulus: i64) -> Term {
    term.join(Form::Remainder, &int(modulus)).equals(&int(0))
}

/// f(1, x) = x, f(2, x) = 3, and f(k + 2, x) = 2·f(k + 1, x) − f(k, x) + k·x.
fn recursion() -> Function {
    let [k, x, older, newer] = ["k", "x", "older", "newer"].map(Symbol::number);
    let step = int(2).times(&newer.term()).minus(&older.term()).plus(&k.term().times(&x.term()));
    let recipe =
        Recipe::Recursive { first: 1.into(), starts: vec![x.term(), int(3)], earlier: vec![older, newer], step };
    Function::new("f", vec![k, x], recipe).unwrap()
}

/// A function of x and y.
fn plain(body: Term) -> Function {
    Function::new("g", vec![Symbol::number("x"), Symbol::number("y")], Recipe::Plain(body)).unwrap()
}
