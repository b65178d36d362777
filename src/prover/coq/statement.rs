//! Definitions and statements in Coq's language, written from the parsed text. This file knows nothing of the kernel.
//!
//! It takes only what a proved theorem can hold. A condition is a proposition in a statement, and a boolean in a
//! definition or wherever a number depends on it.

use super::names::free_name;
use crate::language::builtins::Role;
use crate::language::items::{Body, Definition, Recursion, Theorem};
use crate::language::tree::{Clause, Domain, Expr, Folding, Kind, Link, Operation, Operator, Part, Relation};
use crate::language::value::Value;
use crate::words::join;
use std::collections::HashMap;

/// Coq's levels of precedence. The lower holds together the more tightly.
const WHOLE: u8 = 0;
const CALL: u8 = 10;
const POWER: u8 = 30;
const PRODUCT: u8 = 40;
const SUM: u8 = 50;
const RELATION: u8 = 70;
const NOT: u8 = 75;
const AND: u8 = 80;
const OR: u8 = 85;
const ARROW: u8 = 99;
const LOOSE: u8 = 200;

#[derive(Clone)]
struct Phrase(String, u8);

impl Phrase {
    /// Its text, in a place that takes this level.
    fn at(&self, level: u8) -> String {
        if self.1 > level { format!("({})", self.0) } else { self.0.clone() }
    }

    fn call(function: &str, arguments: &[Self]) -> Self {
        let arguments = join(arguments.iter().map(|argument| format!(" {}", argument.at(WHOLE))), "");
        Self(format!("{function}{arguments}"), if arguments.is_empty() { WHOLE } else { CALL })
    }

    fn number(value: impl ToString) -> Self {
        let text = value.to_string();
        let level = if text.starts_with('-') { SUM } else { WHOLE };
        Self(text, level)
    }

    fn choice(condition: &Self, then: &Self, otherwise: &Self) -> Self {
        Self(format!("if {} then {} else {}", condition.at(ARROW), then.at(ARROW), otherwise.0), LOOSE)
    }
}

/// How a condition is written. A number is the same in both.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Proposition,
    Boolean,
}

use Mode::{Boolean, Proposition};

impl Mode {
    fn not(self, p: &Phrase) -> Phrase {
        match self {
            Proposition => Phrase(format!("~ {}", p.at(CALL)), NOT),
            Boolean => Phrase::call("negb", std::slice::from_ref(p)),
        }
    }

    fn and(self, p: Phrase, q: Phrase) -> Phrase {
        match self {
            Proposition => Phrase(format!("{} /\\ {}", p.at(NOT), q.at(AND)), AND),
            Boolean => Phrase(format!("{} && {}", p.at(CALL), q.at(CALL)), PRODUCT),
        }
    }

    fn or(self, p: Phrase, q: Phrase) -> Phrase {
        match self {
            Proposition => Phrase(format!("{} \\/ {}", p.at(NOT), q.at(OR)), OR),
            Boolean => Phrase::call("Claim.either", &[p, q]),
        }
    }

    fn implies(self, p: Phrase, q: Phrase) -> Phrase {
        match self {
            Proposition => Phrase(format!("{} -> {}", p.at(OR), q.at(ARROW)), ARROW),
            Boolean => Phrase::call("Claim.implies", &[p, q]),
        }
    }

    fn all(self, parts: Vec<Phrase>) -> Phrase {
        parts.into_iter().rev().reduce(|later, first| self.and(first, later)).expect("a conjunction has a part")
    }

    fn any(self, parts: Vec<Phrase>) -> Phrase {
        parts.into_iter().rev().reduce(|later, first| self.or(first, later)).expect("a disjunction has a part")
    }

    fn compare(self, left: &Phrase, relation: Relation, right: &Phrase) -> Phrase {
        let sign = match relation {
            Relation::Unequal if self == Boolean => return self.not(&self.compare(left, Relation::Equal, right)),
            Relation::Unequal => "<>",
            Relation::Equal => "=",
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Greater => ">",
            Relation::AtLeast => ">=",
        };
        let query = if self == Boolean { "?" } else { "" };
        Phrase(format!("{} {sign}{query} {}", left.at(SUM), right.at(SUM)), RELATION)
    }

    fn congruent(self, left: Phrase, right: Phrase, modulus: Phrase) -> Phrase {
        match self {
            Proposition if right.0 == "0" => Phrase(format!("({} | {})", modulus.at(SUM), left.at(SUM)), WHOLE),
            Proposition => Phrase(format!("({} | {} - {})", modulus.at(SUM), left.at(SUM), right.at(PRODUCT)), WHOLE),
            Boolean => Phrase::call("Claim.congruent", &[left, right, modulus]),
        }
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    is_sequence: bool,
    /// Whether it is a `let` for a condition, which is a boolean.
    is_condition: bool,
}

fn declared(variables: &[Variable]) -> String {
    let declare = |own: &Variable| format!(" ({} : {})", own.name, if own.is_sequence { "Z -> Z" } else { "Z" });
    join(variables.iter().map(declare), "")
}

pub struct Statements<'a> {
    definitions: &'a [Definition],
    /// Coq's name for each definition.
    names: &'a [String],
    /// The names of those written so far, each by its number and which of its parameters are sequences.
    written: HashMap<(usize, Vec<bool>), String>,
    /// Those definitions, each after the ones that it uses.
    pub text: String,
}

impl<'a> Statements<'a> {
    pub fn new(definitions: &'a [Definition], names: &'a [String]) -> Self {
        Self { definitions, names, written: HashMap::new(), text: String::new() }
    }

    /// Its variables; each `let`; that each `nat` is at least 0, and then each entry of a `nat seq`; each `given`; each `show`.
    pub fn theorem(&mut self, theorem: &Theorem) -> String {
        let mut scope =
            theorem.variables.iter().fold(vec![], |scope, own| self.with(&scope, &own.name.text, own.is_sequence));
        let mut lines: Vec<String> = Vec::new();
        if !scope.is_empty() {
            lines.push(format!("forall{},", declared(&scope)));
        }
        for (name, value) in &theorem.lets {
            let written = self.phrase(value, &scope, Boolean).0;
            let variable =
                Variable { is_condition: self.is_condition(value, &scope), ..self.variable(&scope, &name.text) };
            lines.push(format!("let {} := {written} in", variable.name));
            scope.push(variable);
        }
        let naturals = || scope.iter().zip(&theorem.variables).filter(|(_, own)| own.is_natural).map(|(own, _)| own);
        lines.extend(naturals().filter(|own| !own.is_sequence).map(|own| format!("0 <= {} ->", own.name)));
        let every_entry = |own: &Variable| format!("(forall i'0, 0 <= {} i'0) ->", own.name);
        lines.extend(naturals().filter(|own| own.is_sequence).map(every_entry));
        lines.extend(self.each(&theorem.given, &scope, Proposition).iter().map(|given| given.at(OR) + " ->"));
        let shown = self.each(&theorem.shown, &scope, Proposition);
        let level = if shown.len() == 1 { OR } else { NOT };
        lines.push(join(shown.iter().map(|show| show.at(level)), " /\\\n  "));
        join(lines, "\n  ")
    }

    /// The name of a definition, which is written out the first time that it is asked for.
    pub fn definition(&mut self, number: usize, sequences: Vec<bool>) -> String {
        let key = (number, sequences);
        if let Some(name) = self.written.get(&key) {
            return name.clone();
        }
        let definition = &self.definitions[number];
        let name = match self.written.keys().filter(|(own, _)| *own == number).count() {
            0 => self.names[number].clone(),
            earlier => format!("{}'kind{}", self.names[number], earlier + 1),
        };
        let parameters = definition.parameters.iter().zip(&key.1);
        let scope = parameters.fold(vec![], |scope, (own, is_sequence)| self.with(&scope, own, *is_sequence));
        let body = match &definition.body {
            Body::Plain(body) => self.phrase(body, &scope, Boolean),
            Body::Recursion(recursion) => self.recursion(&name, recursion, &scope),
            Body::General(_) => unreachable!("no theorem that calls a general recursion is proved"),
        };
        self.text += &format!("Definition {name}{} :=\n  {}.\n\n", declared(&scope), body.0);
        self.written.insert(key, name.clone());
        name
    }

    fn recursion(&mut self, name: &str, recursion: &Recursion, parameters: &[Variable]) -> Phrase {
        let starts = join(self.each(&recursion.starts, parameters, Boolean).iter().map(|start| start.at(SUM)), "; ");
        let back =
            |places: usize| Variable { name: format!("{name}'back{places}"), is_sequence: false, is_condition: false };
        let earlier: Vec<Variable> = (1..=recursion.starts.len()).rev().map(back).collect();
        let step = self.phrase(&recursion.step, &[parameters, &earlier].concat(), Boolean).0;
        let count = &parameters[0].name;
        // `Claim.recursion` counts from the oldest value that the step uses. The text may count from another.
        let renumbering = match earlier.len() as i64 - recursion.shift {
            0 => String::new(),
            ahead => format!("let {count} := {count} + {} in ", Phrase::number(ahead).at(WHOLE)),
        };
        let first = Phrase::number(recursion.first).at(WHOLE);
        let earlier = join(earlier.iter().map(|value| &value.name), " ");
        Phrase(
            format!("Claim.recursion {first} [{starts}] (fun {count} {earlier} => {renumbering}{step}) {count}"),
            CALL,
        )
    }

    /// A number whose name hides no other variable and no definition.
    fn variable(&self, scope: &[Variable], name: &str) -> Variable {
        let is_taken = |name: &str| scope.iter().map(|own| &own.name).chain(self.names).any(|own| own == name);
        Variable { name: free_name(name, is_taken), is_sequence: false, is_condition: false }
    }

    /// A scope with one more variable.
    fn with(&self, scope: &[Variable], name: &str, is_sequence: bool) -> Vec<Variable> {
        [scope, &[Variable { is_sequence, ..self.variable(scope, name) }]].concat()
    }

    fn is_condition(&self, expr: &Expr, scope: &[Variable]) -> bool {
        match &expr.kind {
            Kind::Variable(slot) => scope.get(*slot).is_some_and(|own| own.is_condition),
            Kind::Chain(..) | Kind::Not(_) | Kind::All(_) | Kind::Any(_) | Kind::Member(..) => true,
            Kind::Fold(fold) => matches!(fold.folding, Folding::All | Folding::Exists),
            Kind::If(parts) => self.is_condition(&parts[1], scope),
            Kind::Call(number, _) => {
                matches!(&self.definitions[*number].body, Body::Plain(body) if self.is_condition(body, &[]))
            }
            _ => false,
        }
    }

    fn each(&mut self, exprs: &[Expr], scope: &[Variable], mode: Mode) -> Vec<Phrase> {
        exprs.iter().map(|expr| self.phrase(expr, scope, mode)).collect()
    }

    fn phrase(&mut self, expr: &Expr, scope: &[Variable], mode: Mode) -> Phrase {
        match &expr.kind {
            Kind::Constant(value) if let Ok(integer) = value.integer() => Phrase::number(integer),
            Kind::Variable(slot) if mode == Proposition && scope[*slot].is_condition => {
                Phrase(format!("{} = true", scope[*slot].name), RELATION)
            }
            Kind::Variable(slot) => Phrase::call(&scope[*slot].name, &[]),
            Kind::Entry(slot, index) => Phrase::call(&scope[*slot].name, &[self.phrase(index, scope, mode)]),
            Kind::Run(first, rest) => self.run(first, rest, scope),
            Kind::Builtin(builtin, arguments) if builtin.role == Role::Floor => self.phrase(&arguments[0], scope, mode),
            Kind::Builtin(builtin, arguments) => {
                let arguments = self.each(arguments, scope, mode);
                let function =
                    if builtin.role == Role::Factorial { "Claim.factorial" } else { &format!("Z.{}", builtin.name) };
                let first = Phrase::call(function, &arguments[..arguments.len().min(2)]);
                arguments.into_iter().skip(2).fold(first, |so_far, next| Phrase::call(function, &[so_far, next]))
            }
            Kind::Call(number, arguments) => {
                let is_sequence = |own: &Expr| matches!(own.kind, Kind::Variable(slot) if scope[slot].is_sequence);
                let name = self.definition(*number, arguments.iter().map(is_sequence).collect());
                let call = Phrase::call(&name, &self.each(arguments, scope, mode));
                if mode == Proposition && self.is_condition(expr, scope) {
                    Phrase(call.0 + " = true", RELATION)
                } else {
                    call
                }
            }
            Kind::Chain(first, links) => self.chain(first, links, scope, mode),
            Kind::Not(inner) => mode.not(&self.phrase(inner, scope, mode)),
            Kind::All(parts) => mode.all(self.each(parts, scope, mode)),
            Kind::Any(parts) => mode.any(self.each(parts, scope, mode)),
            Kind::If(parts) if self.is_condition(expr, scope) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.phrase(part, scope, mode));
                let denial = mode.not(&condition);
                mode.and(mode.implies(condition, then), mode.implies(denial, otherwise))
            }
            Kind::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.phrase(part, scope, Boolean));
                Phrase::choice(&condition, &then, &otherwise)
            }
            Kind::Fold(fold) => {
                let mode = if self.is_condition(expr, scope) { mode } else { Boolean };
                self.fold(fold.folding, &fold.clauses, &fold.term, scope, mode)
            }
            Kind::Member(entry, domain) => self.member(entry, domain, scope, mode),
            _ => unreachable!("no theorem with this in it is proved"),
        }
    }

    fn run(&mut self, first: &Expr, rest: &[Operation], scope: &[Variable]) -> Phrase {
        if let (Kind::Constant(Value::Word(0)), [Operation { operator: Operator::Subtract, operand, .. }]) =
            (&first.kind, rest)
        {
            return Phrase(format!("- {}", self.phrase(operand, scope, Boolean).at(CALL)), SUM);
        }
        let mut so_far = self.phrase(first, scope, Boolean);
        for Operation { operator, operand, .. } in rest {
            let (sign, level) = match operator {
                Operator::Add => ("+", SUM),
                Operator::Subtract => ("-", SUM),
                Operator::Multiply => ("*", PRODUCT),
                Operator::Divide => ("/", PRODUCT),
                Operator::Remainder => ("mod", PRODUCT),
                Operator::Power => ("^", POWER),
            };
            let left = so_far.at(if level == POWER { CALL } else { level });
            so_far = Phrase(format!("{left} {sign} {}", self.phrase(operand, scope, Boolean).at(level - 1)), level);
        }
        so_far
    }

    fn chain(&mut self, first: &Expr, links: &[Link], scope: &[Variable], mode: Mode) -> Phrase {
        let mut left = self.phrase(first, scope, mode);
        let mut parts = Vec::new();
        for link in links {
            let right = self.phrase(&link.right, scope, mode);
            parts.push(match &link.modulus {
                None => mode.compare(&left, link.relation, &right),
                Some(modulus) => {
                    let congruence = mode.congruent(left, right.clone(), self.phrase(modulus, scope, mode));
                    if link.relation == Relation::Unequal { mode.not(&congruence) } else { congruence }
                }
            });
            left = right;
        }
        mode.all(parts)
    }

    fn range(&mut self, domain: &Domain, scope: &[Variable]) -> [Phrase; 2] {
        let Domain::Range(range) = domain else { unreachable!("a theorem has only ranges") };
        [&range.first, &range.last].map(|end| self.phrase(end, scope, Boolean))
    }

    fn member(&mut self, entry: &Expr, domain: &Domain, scope: &[Variable], mode: Mode) -> Phrase {
        let entry = self.phrase(entry, scope, mode);
        let Domain::Entries(Expr { kind: Kind::List(parts), .. }) = domain else {
            let [low, high] = self.range(domain, scope);
            return mode
                .and(mode.compare(&low, Relation::AtMost, &entry), mode.compare(&entry, Relation::AtMost, &high));
        };
        if parts.is_empty() {
            return mode.compare(&entry, Relation::Less, &entry);
        }
        let values = parts.iter().flat_map(Part::parts);
        mode.any(values.map(|value| mode.compare(&entry, Relation::Equal, &self.phrase(value, scope, mode))).collect())
    }

    fn fold(&mut self, folding: Folding, clauses: &[Clause], term: &Expr, scope: &[Variable], mode: Mode) -> Phrase {
        let Some((clause, later)) = clauses.split_first() else {
            let term = self.phrase(term, scope, mode);
            let is_count = folding == Folding::Count;
            return if is_count { Phrase::choice(&term, &Phrase::number(1), &Phrase::number(0)) } else { term };
        };
        let inner = clause.variable().map_or_else(|| scope.to_vec(), |name| self.with(scope, &name.text, false));
        let body = self.fold(folding, later, term, &inner, mode);
        match clause {
            Clause::For(_, domain) => over(folding, &inner[scope.len()].name, self.range(domain, scope), &body, mode),
            Clause::Let(_, value) => {
                let value = self.phrase(value, scope, mode);
                Phrase(format!("let {} := {} in {}", inner[scope.len()].name, value.0, body.0), LOOSE)
            }
            Clause::Where(condition) => {
                let condition = self.phrase(condition, scope, mode);
                match folding {
                    Folding::All => mode.implies(condition, body),
                    Folding::Exists => mode.and(condition, body),
                    _ => Phrase::choice(&condition, &body, &Phrase::number(u8::from(folding == Folding::Product))),
                }
            }
        }
    }
}

fn over(folding: Folding, index: &str, [low, high]: [Phrase; 2], body: &Phrase, mode: Mode) -> Phrase {
    let inside = format!("{} <= {index} <= {}", low.at(SUM), high.at(SUM));
    let function = match (folding, mode) {
        (Folding::All, Proposition) => return Phrase(format!("forall {index}, {inside} -> {}", body.at(ARROW)), LOOSE),
        (Folding::Exists, Proposition) => {
            return Phrase(format!("exists {index}, {inside} /\\ {}", body.at(AND)), LOOSE);
        }
        (Folding::All, Boolean) => "Claim.every",
        (Folding::Exists, Boolean) => "Claim.some",
        (Folding::Product, _) => "Claim.product",
        _ => "Claim.sum",
    };
    Phrase::call(function, &[low, high, Phrase(format!("fun {index} => {}", body.0), LOOSE)])
}
