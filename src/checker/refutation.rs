//! Says why a case fails: which `show` is false, what its sides come to, and what may have been misread.

use crate::language::cases::Cases;
use crate::language::eval::{Machine, Rounding};
use crate::language::items::{Body, Definition};
use crate::language::source::{Source, Span};
use crate::language::tree::{Clause, Expr, Kind, Link, Operator, Relation};
use crate::language::value::Value;
use crate::words::excerpt;
use serde_json::json;

pub struct FailedShow {
    pub words: String,
    pub json: serde_json::Value,
}

/// The smallest part of a condition that can be blamed for its being false.
struct Blame<'a> {
    span: Span,
    /// A false link of a chain, and the expression on its left.
    link: Option<(&'a Expr, &'a Link)>,
}

pub fn failed_show(cases: &Cases, variables: &[Value], source: &Source) -> Option<FailedShow> {
    let mut machine = cases.machine(variables.to_vec());
    let shown = cases.shown.iter().find(|condition| machine.holds(condition) == Ok(false))?;
    let mut failed = false_condition(shown, cases.machine(variables.to_vec()), cases.definitions, source);
    if failed.json["rounded"].is_null()
        && let Some(rounding) = rounded_let(cases, variables)
    {
        failed.words += &rounding_words(&rounding, source);
    }
    Some(failed)
}

/// The same for any condition that is false on a machine.
pub fn false_condition(shown: &Expr, mut machine: Machine, definitions: &[Definition], source: &Source) -> FailedShow {
    let blame = blame(shown, &mut machine, definitions);
    let mut words = format!("On line {}, `{}` is false", source.line(blame.span), quoted(blame.span, source));
    let mut json = json!({ "line": source.line(shown.span), "show": source.phrase(shown.span) });
    match blame.link.and_then(|(left, link)| sides(left, link, &mut machine)) {
        Some((sentence, [left, right])) => {
            words += &format!(": {sentence}.");
            json["left"] = left.to_json();
            json["right"] = right.to_json();
        }
        None => words += ".",
    }
    if let Some(rounding) = &machine.rounding {
        words += &rounding_words(rounding, source);
        json["rounded"] = source.phrase(rounding.span).into();
    }
    if blame.link.is_some_and(|(left, link)| is_congruence_meant(left, link, &mut machine, source)) {
        words += "\nHere `mod` takes a remainder, as `%` does. For a congruence, write `a ≡ b (mod m)`.";
    }
    if blame.link.is_some_and(|(left, link)| source.text(link.span) == "!=" && left.span.end() == link.span.start()) {
        words += "\nHere `!=` means “is not equal to”. For a factorial, leave a space: `n! = 1`.";
    }
    FailedShow { words, json }
}

fn quoted(span: Span, source: &Source) -> String {
    excerpt(&source.phrase(span))
}

/// It leaves the machine with the variables that the blamed part sees.
fn blame<'a>(condition: &'a Expr, machine: &mut Machine, definitions: &'a [Definition]) -> Blame<'a> {
    let whole = Blame { span: condition.span, link: None };
    match &condition.kind {
        Kind::All(parts) => match parts.iter().find(|part| is_false(machine, |machine| machine.holds(part).ok())) {
            Some(part) => blame(part, machine, definitions),
            None => whole,
        },
        Kind::Chain(first, links) => {
            let lefts = [&**first].into_iter().chain(links.iter().map(|link| &link.right));
            let mut pairs = lefts.zip(links);
            let link = pairs.find(|(left, link)| is_false(machine, |machine| machine.link_holds(left, link).ok()));
            let own_span = link.filter(|_| links.len() > 1).map(|(left, link)| left.span.to(link.right.span));
            Blame { span: own_span.unwrap_or(condition.span), link }
        }
        Kind::Call(definition, arguments)
            if let Body::Plain(body @ Expr { kind: Kind::All(_) | Kind::Chain(..), .. }) =
                &definitions[*definition].body
                && let Ok(values) = arguments.iter().map(|argument| machine.value(argument)).collect() =>
        {
            machine.variables = values;
            blame(body, machine, definitions)
        }
        _ => {
            machine.holds(condition).ok();
            whole
        }
    }
}

/// A division that was rounded in a test that holds is not to blame, and is forgotten.
fn is_false(machine: &mut Machine, test: impl FnOnce(&mut Machine) -> Option<bool>) -> bool {
    let earlier = machine.rounding.take();
    let is_false = test(machine) == Some(false);
    machine.rounding = earlier.or(machine.rounding.take().filter(|_| is_false));
    is_false
}

/// A sentence about the two sides of a link, and their values or remainders.
fn sides(left: &Expr, link: &Link, machine: &mut Machine) -> Option<(String, [Value; 2])> {
    let modulus = link.modulus.as_ref().and_then(|modulus| machine.value(modulus).ok());
    let values = machine.value(left).ok().zip(machine.value(&link.right).ok()).map(<[Value; 2]>::from);
    let both = |[left, right]: &[Value; 2]| format!("{} and {}", left.brief(), right.brief());
    let Some(modulus) = modulus.filter(|modulus| *modulus != Value::Word(0)) else {
        return values.map(|values| (format!("the sides are {}", both(&values)), values));
    };
    let remainders = [machine.remainder(left, &modulus).ok()?, machine.remainder(&link.right, &modulus).ok()?];
    let on_division = format!("on division by {}", modulus.brief());
    // `d | n` has no right side of its own.
    let is_divisibility = link.right.span == link.span;
    Some(match values {
        Some(values) if is_divisibility => {
            (format!("{} leaves {} {on_division}", values[0].brief(), remainders[0].brief()), values)
        }
        Some(values) => {
            (format!("the sides are {}, which leave {} {on_division}", both(&values), both(&remainders)), values)
        }
        None => (format!("the sides leave {} {on_division}", both(&remainders)), remainders),
    })
}

fn rounded_let(cases: &Cases, variables: &[Value]) -> Option<Rounding> {
    let declaring = cases.clauses.iter().filter(|clause| clause.variable().is_some());
    declaring.enumerate().find_map(|(slot, clause)| {
        let Clause::Let(_, value) = clause else { return None };
        let mut machine = cases.machine(variables[..slot].to_vec());
        machine.value(value).ok().and(machine.rounding)
    })
}

fn rounding_words(rounding: &Rounding, source: &Source) -> String {
    format!("\nOn line {}, {rounding}. To keep a fraction, multiply first and divide last.", source.line(rounding.span))
}

/// Whether a false `a = b mod m` is true as a congruence.
fn is_congruence_meant(left: &Expr, link: &Link, machine: &mut Machine, source: &Source) -> bool {
    let mut last = &link.right;
    while let Kind::Run(_, rest) = &last.kind
        && let Some(operation) = rest.last()
    {
        if operation.operator == Operator::Remainder && source.text(operation.span) == "mod" {
            let congruence = Link { modulus: Some(operation.operand.clone().into()), ..link.clone() };
            return link.relation == Relation::Equal && machine.link_holds(left, &congruence) == Ok(true);
        }
        last = &operation.operand;
    }
    false
}
