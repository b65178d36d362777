//! The lemma of `rules.v` for each of the kernel's laws.

use super::terms::Terms;
use crate::kernel::{Binder, Form, Law, Recipe, Term};
use crate::prover::standard::{ABS, MAX, MIN};

/// A proof of what a law gives, from the proofs of what it needs, each after a space.
pub fn proof(terms: &mut Terms, law: &Law, gives: &Term, needs: &str) -> String {
    let mut at = |lemma: &str, arguments: &[&Term]| format!("{lemma} {}", terms.each(arguments.iter().copied(), " "));
    let lemma = match law {
        Law::Clash(_) => "clash".to_owned(),
        Law::Both(..) => "both".to_owned(),
        Law::Left(..) => "first_part".to_owned(),
        Law::Right(..) => "second_part".to_owned(),
        Law::Squeeze(a, b) => at("squeeze", &[a, b]),
        Law::Product(a, b) => at("product", &[a, b]),
        Law::Square(a) => at("square", &[a]),
        Law::Division(a, m) => at("division", &[a, m]),
        Law::PositiveDivisor(a, m) => at("positive_divisor", &[a, m]),
        Law::NegativeDivisor(a, m) => at("negative_divisor", &[a, m]),
        Law::Multiple(a, m, q) => at("multiple", &[a, m, q]),
        Law::PowerOfSum(b, j, k) => at("power_of_sum", &[b, j, k]),
        Law::PowerOfProduct(b, j, k) => at("power_of_product", &[b, j, k]),
        Law::NaturalPower(b, k) => at("natural_power", &[b, k]),
        Law::PositivePower(b, k) => at("positive_power", &[b, k]),
        Law::Then(choice) => format!("if_so {}", terms.each(choice.parts(), " ")),
        Law::Else(choice) => format!("if_not {}", terms.each(choice.parts(), " ")),
        Law::Specialise { every, value } => {
            format!("specialise {} {}", terms.range_and_body(every, 0), terms.write(value))
        }
        Law::Replace { context, hole, from, to } => {
            format!(
                "substitute {} {}",
                terms.function(std::slice::from_ref(hole), context),
                terms.each([from, to], " ")
            )
        }
        Law::Empty(whole) => format!("empty {}", series(terms, whole)),
        Law::Last(whole) => format!("last {}", series(terms, whole)),
        Law::Termwise { first, second, shift } => {
            format!("termwise {} {} {}", series(terms, first), terms.range_and_body(second, 0), terms.write(shift))
        }
        Law::Unfold(call) if let Some(lemma) = standard_lemma(call) => {
            format!("{lemma} {}", terms.each(call.parts(), " "))
        }
        // For these, Coq opens the definition itself.
        Law::Unfold(_) | Law::Refold(_) if !needs.is_empty() => return format!("({needs} : {})", terms.claim(gives)),
        Law::Unfold(_) | Law::Refold(_) | Law::Start(..) => {
            return format!("(Z.eqb_refl {} : {})", terms.write(&gives.parts()[1]), terms.claim(gives));
        }
        Law::Recur(call) => return format!("({}{needs} : {})", recur(terms, call), terms.claim(gives)),
    };
    format!("(Rules.{lemma}{needs})")
}

/// The statements use Coq's own `abs`, `min` and `max`, which are not defined as the kernel's are.
fn standard_lemma(call: &Term) -> Option<&str> {
    let Form::Call(function) = call.form() else { return None };
    [&ABS, &MIN, &MAX].iter().any(|standard| ***standard == *function).then(|| function.name())
}

fn series(terms: &mut Terms, series: &Term) -> String {
    let operation = if *series.form() == Form::Over(Binder::Sum) { "Z.add 0" } else { "Z.mul 1" };
    format!("{operation} {}", terms.range_and_body(series, 0))
}

fn recur(terms: &mut Terms, call: &Term) -> String {
    let Form::Call(function) = call.form() else { unreachable!("the kernel took it as a call") };
    let Recipe::Recursive { first, starts, earlier, step } = function.recipe() else {
        unreachable!("the kernel took it as a recursion")
    };
    let parameters = function.parameters();
    format!(
        "(fun{} => Rules.recur ({first}) {} [{}] {} {}) {}",
        terms.parameters(parameters),
        terms.write(&starts[0]),
        terms.each(&starts[1..], "; "),
        terms.function(&[&parameters[..1], earlier].concat(), step),
        terms.symbol(&parameters[0]),
        terms.each(call.parts(), " ")
    )
}
