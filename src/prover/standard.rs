//! The functions that any theorem may use. To the kernel they are definitions like a user's.

use crate::kernel::{Form, Function, Recipe, Symbol, Term};
use std::sync::LazyLock;

fn plain<const N: usize>(name: &str, parameters: [&str; N], body: impl Fn([Term; N]) -> Term) -> Function {
    let parameters = parameters.map(Symbol::number);
    let recipe = Recipe::Plain(body(parameters.each_ref().map(Symbol::term)));
    Function::new(name, parameters.into(), recipe).expect("the body uses only its parameters")
}

pub fn choice(condition: Term, then: Term, otherwise: Term) -> Term {
    Term::new(Form::If, vec![condition, then, otherwise])
}

/// a ≡ b (mod m). Since `x % 0` is x, a modulus of 0 asks for equality.
pub static CONGRUENT: LazyLock<Function> = LazyLock::new(|| {
    plain("congruent", ["a", "b", "m"], |[a, b, m]| a.minus(&b).join(Form::Remainder, &m).equals(&Term::from(0)))
});

pub static ABS: LazyLock<Function> = LazyLock::new(|| {
    plain("abs", ["x"], |[x]| choice(x.below(&Term::from(0)), Term::new(Form::Negate, vec![x.clone()]), x))
});

pub static MIN: LazyLock<Function> = LazyLock::new(|| plain("min", ["a", "b"], |[a, b]| choice(a.at_most(&b), a, b)));

pub static MAX: LazyLock<Function> = LazyLock::new(|| plain("max", ["a", "b"], |[a, b]| choice(a.at_most(&b), b, a)));

pub static FACTORIAL: LazyLock<Function> = LazyLock::new(|| {
    let [k, before] = ["k", "before"].map(Symbol::number);
    let step = k.term().plus(&Term::from(1)).times(&before.term());
    let recipe = Recipe::Recursive { first: 0.into(), starts: vec![Term::from(1)], earlier: vec![before], step };
    Function::new("factorial", vec![k], recipe).expect("the step uses only its own symbols")
});

pub fn is_standard(function: &Function) -> bool {
    [&CONGRUENT, &ABS, &MIN, &MAX, &FACTORIAL].iter().any(|standard| ***standard == *function)
}
