//! Finds why a case fails: which `show` is false, what its sides come to, and what may have been misread.

use crate::language::cases::Cases;
use crate::language::eval::{Machine, Rounding};
use crate::language::items::{Body, Definition};
use crate::language::source::{Source, Span};
use crate::language::tree::{Clause, Expr, Kind, Link, Operator, Relation};
use crate::language::value::Value;
use crate::tricks::notation::{Notation, Notations};

pub struct FalseShow {
    pub show: Span,
    /// The smallest part of it, or of a definition that it uses, that is false.
    pub blamed: Span,
    /// If that part is a comparison.
    pub sides: Option<Sides>,
    /// How both sides are written.
    pub notation: Notation,
    /// A division in that part that left a remainder.
    pub rounding: Option<Rounding>,
    /// Failing that, one in a `let`.
    pub rounded_let: Option<Rounding>,
    /// It is `a = b mod m`, and is true as a congruence.
    pub may_mean_congruence: bool,
    /// It is `n!= 1`.
    pub may_mean_factorial: bool,
}

pub enum Sides {
    Values([Value; 2]),
    Congruence(Division),
}

/// The two sides of a congruence, divided by its modulus.
pub struct Division {
    /// None if they are too large to work out.
    pub values: Option<[Value; 2]>,
    pub modulus: Value,
    pub remainders: [Value; 2],
    /// It was written `d | n`, which has no right side of its own.
    pub is_divisibility: bool,
}

/// The smallest part of a condition that can be blamed for its being false.
struct Blame<'a> {
    span: Span,
    /// A false link of a chain, and the expression on its left.
    link: Option<(&'a Expr, &'a Link)>,
}

pub fn false_show(cases: &Cases, variables: &[Value], source: &Source, notations: &Notations) -> Option<FalseShow> {
    let mut machine = cases.machine(variables.to_vec());
    let shown = cases.shown.iter().find(|condition| machine.holds(condition) == Ok(false))?;
    let mut machine = cases.machine(variables.to_vec()).watching();
    let Blame { span, link } = blame(shown, &mut machine, cases.definitions);
    let sides = link.and_then(|(left, link)| sides(left, link, &mut machine));
    let rounding = machine.rounding.take();
    // Inside a definition, the slots are not the claim's.
    let own_link = link.filter(|(_, link)| shown.span.bytes().contains(&link.span.start()));
    let notation = own_link.map(|(left, link)| [notations.of(left), notations.of(&link.right)]);
    Some(FalseShow {
        show: shown.span,
        blamed: span,
        sides,
        notation: notation.and_then(|[left, right]| (left == right).then_some(left)).unwrap_or_default(),
        rounded_let: rounding.is_none().then(|| rounded_let(cases, variables)).flatten(),
        rounding,
        may_mean_congruence: link.is_some_and(|(left, link)| is_congruence_meant(left, link, &mut machine, source)),
        may_mean_factorial: link
            .is_some_and(|(left, link)| source.text(link.span) == "!=" && left.span.end() == link.span.start()),
    })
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

fn sides(left: &Expr, link: &Link, machine: &mut Machine) -> Option<Sides> {
    let modulus = link.modulus.as_ref().and_then(|modulus| machine.value(modulus).ok());
    let values = machine.value(left).ok().zip(machine.value(&link.right).ok()).map(<[Value; 2]>::from);
    let Some(modulus) = modulus.filter(|modulus| *modulus != Value::Word(0)) else { return values.map(Sides::Values) };
    let remainders = [machine.remainder(left, &modulus).ok()?, machine.remainder(&link.right, &modulus).ok()?];
    Some(Sides::Congruence(Division { values, modulus, remainders, is_divisibility: link.right.span == link.span }))
}

fn rounded_let(cases: &Cases, variables: &[Value]) -> Option<Rounding> {
    let declaring = cases.clauses.iter().filter(|clause| clause.variable().is_some());
    declaring.enumerate().find_map(|(slot, clause)| {
        let Clause::Let(_, value) = clause else { return None };
        let mut machine = cases.machine(variables[..slot].to_vec()).watching();
        machine.value(value).ok().and(machine.rounding)
    })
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
