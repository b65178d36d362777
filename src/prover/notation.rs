//! The kernel's terms written out for people: as they would type them, or as a book would print them.

use super::standard::{CONGRUENT, FACTORIAL};
use crate::kernel::{Binder, Comparison, Form, Function, Recipe, Symbol, Term};
use crate::words::join;
use num_traits::Signed;
use std::collections::HashSet;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Lowest,
    Or,
    And,
    Relation,
    Sum,
    Product,
    Power,
    Atom,
}

/// In the claim language.
pub fn typed(term: &Term) -> String {
    Writer::new(term, false).write(term, Precedence::Lowest)
}

/// With mathematical signs. What follows `^` is raised: one name or number, or a bracket. `_(…)` is lowered.
pub fn printed(term: &Term) -> String {
    Writer::new(term, true).write(term, Precedence::Lowest)
}

/// The equations of a definition, printed.
pub fn equations(function: &Function) -> Vec<String> {
    let arguments: Vec<Term> = function.parameters().iter().map(Symbol::term).collect();
    let at = |count: Term| function.call([&[count], &arguments[1..]].concat());
    let equation = |call: Term, body: &Term| format!("{} = {}", printed(&call), printed(body));
    match function.recipe() {
        Recipe::Plain(body) if body.sort() == Term::absurd().sort() => {
            vec![format!("{} means {}", printed(&function.call(arguments.clone())), printed(body))]
        }
        Recipe::Plain(body) => vec![equation(function.call(arguments.clone()), body)],
        Recipe::Recursive { first, starts, earlier, step } => {
            let later =
                |places: usize| at(if places == 0 { arguments[0].clone() } else { arguments[0].plus(&places.into()) });
            let values: Vec<(Symbol, Term)> = earlier.iter().cloned().zip((0..).map(later)).collect();
            let starts = starts.iter().enumerate().map(|(place, start)| equation(at((first + place).into()), start));
            starts.chain([equation(later(earlier.len()), &step.substitute(&values))]).collect()
        }
    }
}

/// Whether a term is a quotient or a remainder, or a product whose first factor is.
fn opens_with_division(term: &Term) -> bool {
    match term.form() {
        Form::Multiply => term.parts().first().is_some_and(opens_with_division),
        form => matches!(form, Form::Divide | Form::Remainder),
    }
}

struct Writer {
    is_printed: bool,
    /// The names of the term's own variables and functions, and then those that enclosing binders have taken.
    names: Vec<String>,
}

impl Writer {
    fn new(term: &Term, is_printed: bool) -> Self {
        let mut names = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![term];
        while let Some(part) = pending.pop() {
            match part.form() {
                Form::Symbol(symbol) => names.push(symbol.name.to_string()),
                Form::Call(function) => names.push(function.name().to_owned()),
                _ => {}
            }
            pending.extend(part.parts().iter().filter(|inner| seen.insert(*inner)));
        }
        Self { is_printed, names }
    }

    fn sign(&self, typed: &'static str, printed: &'static str) -> &'static str {
        if self.is_printed { printed } else { typed }
    }

    fn write(&mut self, term: &Term, needed: Precedence) -> String {
        let (text, precedence) = self.phrase(term);
        if precedence < needed { format!("({text})") } else { text }
    }

    fn list(&mut self, terms: &[Term]) -> String {
        join(terms.iter().map(|term| self.write(term, Precedence::Lowest)), ", ")
    }

    fn phrase(&mut self, term: &Term) -> (String, Precedence) {
        let parts = term.parts();
        let minus = self.sign("-", "−");
        match term.form() {
            Form::Integer(value) if value.is_negative() => (format!("{minus}{}", value.abs()), Precedence::Sum),
            Form::Integer(value) => (value.to_string(), Precedence::Atom),
            Form::Symbol(symbol) => (symbol.name.to_string(), Precedence::Atom),
            Form::Bound(depth) => (self.names.iter().nth_back(*depth).cloned().unwrap_or_default(), Precedence::Atom),
            Form::Entry => {
                (format!("{}({})", self.write(&parts[0], Precedence::Atom), self.list(&parts[1..])), Precedence::Atom)
            }
            Form::Add => (self.sum(parts), Precedence::Sum),
            Form::Negate => {
                // `-x/2` is read as `(-x)/2`, which rounds the other way.
                let precedence = if !self.is_printed && opens_with_division(&parts[0]) {
                    Precedence::Power
                } else {
                    Precedence::Product
                };
                (format!("{minus}{}", self.write(&parts[0], precedence)), Precedence::Sum)
            }
            Form::Multiply => self.product(parts),
            Form::Divide | Form::Remainder => {
                let sign = if *term.form() == Form::Divide { "/" } else { self.sign(" % ", " mod ") };
                let text = format!(
                    "{}{sign}{}",
                    self.write(&parts[0], Precedence::Product),
                    self.write(&parts[1], Precedence::Power)
                );
                match term.form() {
                    _ if !self.is_printed => (text, Precedence::Product),
                    Form::Divide => (format!("⌊{text}⌋"), Precedence::Atom),
                    _ => (format!("({text})"), Precedence::Atom),
                }
            }
            Form::Power => {
                let exponent = self.write(&parts[1], Precedence::Lowest);
                let is_plain = exponent.chars().all(char::is_alphanumeric);
                let exponent = if is_plain { exponent } else { format!("({exponent})") };
                (format!("{}^{exponent}", self.write(&parts[0], Precedence::Atom)), Precedence::Power)
            }
            Form::If => {
                let [condition, then, otherwise] = [0, 1, 2].map(|place| self.write(&parts[place], Precedence::Or));
                (format!("if {condition} then {then} else {otherwise}"), Precedence::Lowest)
            }
            Form::Call(function) if *function == *CONGRUENT => (self.congruence(parts, "≡"), Precedence::Relation),
            Form::Call(function) if *function == *FACTORIAL => {
                (format!("{}!", self.write(&parts[0], Precedence::Atom)), Precedence::Power)
            }
            Form::Call(function) if parts.is_empty() => (function.name().to_owned(), Precedence::Atom),
            Form::Call(function) => (format!("{}({})", function.name(), self.list(parts)), Precedence::Atom),
            Form::Over(binder) => self.over(*binder, parts, false),
            Form::Compare(_) => {
                (format!("{}{}", self.write(&parts[0], Precedence::Sum), self.link(term)), Precedence::Relation)
            }
            Form::And => {
                let is_comparison = |part: &Term| matches!(part.form(), Form::Compare(_));
                if parts.iter().all(is_comparison) && parts[0].parts()[1] == parts[1].parts()[0] {
                    return (
                        format!("{}{}", self.write(&parts[0], Precedence::Relation), self.link(&parts[1])),
                        Precedence::Relation,
                    );
                }
                (
                    format!(
                        "{} and {}",
                        self.write(&parts[0], Precedence::And),
                        self.write(&parts[1], Precedence::And)
                    ),
                    Precedence::And,
                )
            }
            Form::Not => self.denial(&parts[0]),
        }
    }

    fn sum(&mut self, parts: &[Term]) -> String {
        let minus = self.sign("-", "−");
        let mut text = String::new();
        for part in parts {
            if *part.form() == Form::Negate && !text.is_empty() {
                text += &format!(" {minus} {}", self.write(&part.parts()[0], Precedence::Product));
                continue;
            }
            let own = self.write(part, Precedence::Sum);
            text += &match own.strip_prefix(minus) {
                _ if text.is_empty() => own,
                _ if *part.form() == Form::Add => format!(" + ({own})"),
                Some(size) => format!(" {minus} {size}"),
                None => format!(" + {own}"),
            };
        }
        text
    }

    fn product(&mut self, parts: &[Term]) -> (String, Precedence) {
        let coefficient = parts[0].as_integer().filter(|coefficient| coefficient.is_negative());
        let first = match coefficient {
            Some(_) => self.write(&parts[0], Precedence::Sum),
            None => self.write(&parts[0], Precedence::Product),
        };
        let times = self.sign("*", "·");
        let rest = join(parts[1..].iter().map(|part| self.write(part, Precedence::Power)), times);
        match coefficient {
            Some(coefficient) if *coefficient == (-1).into() => {
                (format!("{}{rest}", self.sign("-", "−")), Precedence::Sum)
            }
            Some(_) => (format!("{first}{times}{rest}"), Precedence::Sum),
            None => (format!("{first}{times}{rest}"), Precedence::Product),
        }
    }

    /// The sign and right side of a comparison.
    fn link(&mut self, comparison: &Term) -> String {
        let sign = match comparison.form() {
            Form::Compare(Comparison::Less) => "<",
            Form::Compare(Comparison::AtMost) => self.sign("<=", "≤"),
            Form::Compare(Comparison::Greater) => ">",
            Form::Compare(Comparison::AtLeast) => self.sign(">=", "≥"),
            _ => "=",
        };
        format!(" {sign} {}", self.write(&comparison.parts()[1], Precedence::Sum))
    }

    fn congruence(&mut self, parts: &[Term], sign: &str) -> String {
        let [left, right, modulus] = [0, 1, 2].map(|place| self.write(&parts[place], Precedence::Sum));
        format!("{left} {sign} {right} (mod {modulus})")
    }

    fn denial(&mut self, denied: &Term) -> (String, Precedence) {
        let is_denial = |part: &Term| *part.form() == Form::Not;
        match (denied.form(), denied.parts()) {
            (Form::Compare(Comparison::Equal), [left, right]) => {
                let sign = self.sign("!=", "≠");
                (
                    format!("{} {sign} {}", self.write(left, Precedence::Sum), self.write(right, Precedence::Sum)),
                    Precedence::Relation,
                )
            }
            (Form::Call(function), parts) if *function == *CONGRUENT => {
                (self.congruence(parts, "≢"), Precedence::Relation)
            }
            (Form::And, [left, right]) if is_denial(left) && is_denial(right) => {
                let [left, right] = [left, right].map(|side| self.write(&side.opposite(), Precedence::Or));
                (format!("{left} or {right}"), Precedence::Or)
            }
            (Form::And, [left, right]) if is_denial(right) && self.is_printed => (
                format!(
                    "if {}, then {}",
                    self.write(left, Precedence::Or),
                    self.write(&right.opposite(), Precedence::Or)
                ),
                Precedence::Lowest,
            ),
            (Form::Over(Binder::Every), [low, high, body]) if is_denial(body) => {
                self.over(Binder::Every, &[low.clone(), high.clone(), body.opposite()], true)
            }
            _ => (format!("not {}", self.write(denied, Precedence::Atom)), Precedence::Relation),
        }
    }

    fn over(&mut self, binder: Binder, parts: &[Term], is_existence: bool) -> (String, Precedence) {
        let [low, high] = [0, 1].map(|place| self.write(&parts[place], Precedence::Sum));
        let names = ["i", "j", "l"].map(str::to_owned).into_iter().chain((1..).map(|number| format!("i{number}")));
        let name = names.into_iter().find(|name| !self.names.contains(name)).unwrap_or_default();
        self.names.push(name.clone());
        let precedence = if binder == Binder::Every { Precedence::And } else { Precedence::Product };
        let body = self.write(&parts[2], if self.is_printed { precedence } else { Precedence::Lowest });
        self.names.pop();
        let word = match binder {
            Binder::Sum => self.sign("sum", "Σ"),
            Binder::Product => self.sign("product", "Π"),
            Binder::Every if is_existence => self.sign("exists", "some"),
            Binder::Every => self.sign("all", "every"),
        };
        match binder {
            _ if !self.is_printed => (format!("{word}({name} in {low}..{high}, {body})"), Precedence::Atom),
            Binder::Every => (format!("{body} for {word} {name} from {low} to {high}"), Precedence::Lowest),
            _ => (format!("{word}_({name} = {low})^({high}) {body}"), Precedence::Sum),
        }
    }
}
