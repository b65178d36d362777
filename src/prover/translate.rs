//! Turns a theorem's text into the kernel's terms. It proves nothing. Coq checks that it keeps the meaning, since the
//! statements that Coq reads are written from the text.

use super::error::{ProofError, ProofResult, refused, unjustified};
use super::logic::implication;
use super::standard::{ABS, CONGRUENT, FACTORIAL, MAX, MIN, choice};
use crate::kernel::{Binder, Comparison, Form, Function, Recipe, Sort, Symbol, Term};
use crate::language::builtins::Role;
use crate::language::items::{Body, Declared, Definition, Recursion};
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Folding, Kind, Link, Operation, Operator, Part, Relation};
use crate::language::value::Value;
use crate::words::commas;

/// The most parts that one term may have.
const MAX_PARTS: u64 = 200_000;

pub struct Translator<'a> {
    pub definitions: &'a [Definition],
    /// The definitions met so far, each by its number and after those that it uses. One that is called with a sequence
    /// in one place and a number in another is there twice.
    pub functions: Vec<(usize, Function)>,
}

pub fn symbol(declared: &Declared) -> Symbol {
    let sort = match (declared.is_sequence, declared.is_natural) {
        (false, _) => Sort::Number,
        (true, false) => Sort::Sequence,
        (true, true) => Sort::NaturalSequence,
    };
    Symbol { name: declared.name.text.clone(), sort }
}

fn outside(span: Span, what: &str) -> ProofError {
    unjustified(span, &format!("a theorem cannot use {what}. A `claim` can sweep it"))
}

fn all(propositions: Vec<Term>) -> Term {
    propositions.into_iter().rev().reduce(|later, first| first.and(&later)).expect("a conjunction has a part")
}

fn any(propositions: Vec<Term>) -> Term {
    let either = |later: Term, first: Term| first.denied().and(&later.denied()).denied();
    propositions.into_iter().rev().reduce(either).expect("a disjunction has a part")
}

/// Whether a run is `-x`, which is read as `0 - x`.
pub fn is_negation(first: &Expr, rest: &[Operation]) -> bool {
    matches!((&first.kind, rest), (Kind::Constant(Value::Word(0)), [Operation { operator: Operator::Subtract, .. }]))
}

impl<'a> Translator<'a> {
    pub fn new(definitions: &'a [Definition]) -> Self {
        Self { definitions, functions: Vec::new() }
    }

    /// What a condition asserts, one link of a chain or one part of an `and` at a time, each with its place.
    pub fn steps(&mut self, condition: &Expr, scope: &[Term]) -> ProofResult<Vec<(Term, Span)>> {
        match &condition.kind {
            Kind::All(parts) => {
                Ok(parts.iter().map(|part| self.steps(part, scope)).collect::<ProofResult<Vec<_>>>()?.concat())
            }
            Kind::Chain(first, links) => {
                Ok(self.links(first, links, scope)?.into_iter().zip(links.iter().map(|link| link.span)).collect())
            }
            _ => Ok(vec![(self.condition(condition, scope)?, condition.span)]),
        }
    }

    pub fn condition(&mut self, expr: &Expr, scope: &[Term]) -> ProofResult<Term> {
        let term = self.term(expr, scope)?;
        if term.sort() == Sort::Proposition {
            Ok(term)
        } else {
            Err(ProofError::Invalid(expr.span.error("expected a condition")))
        }
    }

    /// The value of a `let`: a number or a condition.
    pub fn abbreviation(&mut self, expr: &Expr, scope: &[Term]) -> ProofResult<Term> {
        let term = self.term(expr, scope)?;
        if term.sort().fits(Sort::Sequence) {
            Err(outside(expr.span, "a second name for a sequence"))
        } else {
            Ok(term)
        }
    }

    fn number(&mut self, expr: &Expr, scope: &[Term]) -> ProofResult<Term> {
        let term = self.term(expr, scope)?;
        if term.sort() == Sort::Number { Ok(term) } else { Err(outside(expr.span, "anything but a number here")) }
    }

    fn numbers(&mut self, exprs: &[Expr], scope: &[Term]) -> ProofResult<Vec<Term>> {
        exprs.iter().map(|expr| self.number(expr, scope)).collect()
    }

    fn conditions(&mut self, exprs: &[Expr], scope: &[Term]) -> ProofResult<Vec<Term>> {
        exprs.iter().map(|expr| self.condition(expr, scope)).collect()
    }

    /// `scope` holds the term for each slot.
    pub fn term(&mut self, expr: &Expr, scope: &[Term]) -> ProofResult<Term> {
        let term = match &expr.kind {
            Kind::Constant(value) if let Ok(integer) = value.integer() => Term::from(integer.into_owned()),
            Kind::Variable(slot) => scope[*slot].clone(),
            Kind::Entry(slot, index) if scope[*slot].sort().fits(Sort::Sequence) => {
                scope[*slot].join(Form::Entry, &self.number(index, scope)?)
            }
            Kind::Run(first, rest) => self.run(first, rest, scope)?,
            Kind::Builtin(builtin, arguments) => {
                let function = match builtin.role {
                    Role::Floor => return self.number(&arguments[0], scope),
                    Role::Endless => return Err(outside(expr.span, "a range with no end")),
                    Role::Abs => &ABS,
                    Role::Min => &MIN,
                    Role::Max => &MAX,
                    Role::Factorial => &FACTORIAL,
                    _ => return Err(outside(expr.span, &format!("`{}`", builtin.name))),
                };
                let arguments = self.numbers(arguments, scope)?;
                match function.parameters() {
                    [_] => function.call(arguments),
                    _ => arguments.into_iter().reduce(|a, b| function.call(vec![a, b])).expect("it takes two or more"),
                }
            }
            Kind::Call(definition, arguments) => self.call(*definition, arguments, scope, expr.span)?,
            Kind::Chain(first, links) => all(self.links(first, links, scope)?),
            Kind::Not(inner) => self.condition(inner, scope)?.denied(),
            Kind::All(parts) => all(self.conditions(parts, scope)?),
            Kind::Any(parts) => any(self.conditions(parts, scope)?),
            Kind::If(parts) => {
                let condition = self.condition(&parts[0], scope)?;
                let then = self.term(&parts[1], scope)?;
                if then.sort() == Sort::Proposition {
                    implication(&condition, &then)
                        .and(&implication(&condition.denied(), &self.condition(&parts[2], scope)?))
                } else if then.sort() == Sort::Number {
                    choice(condition, then, self.number(&parts[2], scope)?)
                } else {
                    return Err(outside(expr.span, "a choice between sequences"));
                }
            }
            Kind::Fold(fold) => self.fold(fold.folding, &fold.clauses, &fold.term, scope)?,
            Kind::Member(entry, domain) => self.member(entry, domain, scope)?,
            Kind::Constant(value) if value.truth().is_ok() => return Err(outside(expr.span, "`true` or `false`")),
            _ => return Err(outside(expr.span, "lists")),
        };
        if term.size() > MAX_PARTS {
            let limit = format!("written out in full, this passes the limit of {} parts", commas(MAX_PARTS));
            return Err(ProofError::Invalid(expr.span.error(limit)));
        }
        Ok(term)
    }

    fn run(&mut self, first: &Expr, rest: &[Operation], scope: &[Term]) -> ProofResult<Term> {
        let negated = |term: Term| Term::new(Form::Negate, vec![term]);
        if is_negation(first, rest) {
            return self.number(&rest[0].operand, scope).map(negated);
        }
        // The operators of one run bind equally, so it is all a sum or all a product. Either stays flat.
        let is_sum = matches!(rest[0].operator, Operator::Add | Operator::Subtract);
        let form = if is_sum { Form::Add } else { Form::Multiply };
        let joined =
            |mut parts: Vec<Term>| if parts.len() == 1 { parts.remove(0) } else { Term::new(form.clone(), parts) };
        let mut parts = vec![self.number(first, scope)?];
        for Operation { operator, operand, .. } in rest {
            let operand = self.number(operand, scope)?;
            match operator {
                Operator::Add | Operator::Multiply => parts.push(operand),
                Operator::Subtract => parts.push(negated(operand)),
                Operator::Divide => parts = vec![joined(parts).join(Form::Divide, &operand)],
                Operator::Remainder => parts = vec![joined(parts).join(Form::Remainder, &operand)],
                Operator::Power => parts = vec![joined(parts).join(Form::Power, &operand)],
            }
        }
        Ok(joined(parts))
    }

    fn links(&mut self, first: &Expr, links: &[Link], scope: &[Term]) -> ProofResult<Vec<Term>> {
        let mut left = self.number(first, scope)?;
        let mut propositions = Vec::new();
        for link in links {
            let right = self.number(&link.right, scope)?;
            let comparison = match link.relation {
                Relation::Equal | Relation::Unequal => Comparison::Equal,
                Relation::Less => Comparison::Less,
                Relation::AtMost => Comparison::AtMost,
                Relation::Greater => Comparison::Greater,
                Relation::AtLeast => Comparison::AtLeast,
            };
            let proposition = match &link.modulus {
                Some(modulus) => CONGRUENT.call(vec![left, right.clone(), self.number(modulus, scope)?]),
                None => left.join(Form::Compare(comparison), &right),
            };
            propositions.push(if link.relation == Relation::Unequal { proposition.denied() } else { proposition });
            left = right;
        }
        Ok(propositions)
    }

    fn range(&mut self, domain: &Domain, scope: &[Term]) -> ProofResult<[Term; 2]> {
        match domain {
            Domain::Range(range) if range.step.is_none() => {
                Ok([self.number(&range.first, scope)?, self.number(&range.last, scope)?])
            }
            Domain::Range(_) => Err(outside(domain.span(), "a range with a step")),
            _ => Err(outside(domain.span(), "lists")),
        }
    }

    fn member(&mut self, entry: &Expr, domain: &Domain, scope: &[Term]) -> ProofResult<Term> {
        let entry = self.number(entry, scope)?;
        let Domain::Entries(Expr { kind: Kind::List(parts), span }) = domain else {
            let [low, high] = self.range(domain, scope)?;
            return Ok(low.at_most(&entry).and(&entry.at_most(&high)));
        };
        if parts.is_empty() {
            // It is false, but keeps the entry, whose side conditions still count.
            return Ok(entry.below(&entry));
        }
        let equation = |part: &Part| match part {
            Part::One(value) => Ok(entry.equals(&self.number(value, scope)?)),
            Part::Range(_) => Err(outside(*span, "a range inside a list")),
        };
        parts.iter().map(equation).collect::<ProofResult<_>>().map(any)
    }

    fn fold(&mut self, folding: Folding, clauses: &[Clause], term: &Expr, scope: &[Term]) -> ProofResult<Term> {
        let binder = match folding {
            Folding::Sum | Folding::Count => Binder::Sum,
            Folding::Product => Binder::Product,
            Folding::All | Folding::Exists => Binder::Every,
            Folding::List => return Err(outside(term.span, "lists")),
            _ => return Err(outside(term.span, "`min`, `max` or `first` over a range")),
        };
        let Some((clause, later)) = clauses.split_first() else {
            return match folding {
                Folding::Count => Ok(choice(self.condition(term, scope)?, Term::from(1), Term::from(0))),
                Folding::All | Folding::Exists => self.condition(term, scope),
                _ => self.number(term, scope),
            };
        };
        match clause {
            Clause::For(_, domain) => {
                let [low, high] = self.range(domain, scope)?;
                let index = Symbol::number(&format!("#{}", scope.len()));
                let body = self.fold(folding, later, term, &[scope, &[index.term()]].concat())?;
                let over = |body: &Term| Term::over(binder, &index, &low, &high, body);
                Ok(if folding == Folding::Exists { over(&body.denied()).denied() } else { over(&body) })
            }
            Clause::Let(_, value) => {
                let value = self.number(value, scope)?;
                self.fold(folding, later, term, &[scope, &[value]].concat())
            }
            Clause::Where(condition) => {
                let condition = self.condition(condition, scope)?;
                let body = self.fold(folding, later, term, scope)?;
                Ok(match folding {
                    Folding::All => implication(&condition, &body),
                    Folding::Exists => condition.and(&body),
                    _ => choice(condition, body, Term::from(u8::from(binder == Binder::Product))),
                })
            }
        }
    }

    fn call(&mut self, number: usize, arguments: &[Expr], scope: &[Term], span: Span) -> ProofResult<Term> {
        let arguments: Vec<Term> =
            arguments.iter().map(|argument| self.term(argument, scope)).collect::<ProofResult<_>>()?;
        let definition = &self.definitions[number];
        let mut parameters = Vec::new();
        for (name, argument) in definition.parameters.iter().zip(&arguments) {
            let sort = [Sort::Number, Sort::Sequence].into_iter().find(|sort| argument.sort().fits(*sort));
            let sort = sort.ok_or_else(|| outside(span, "a condition as an argument"))?;
            parameters.push(Symbol { name: name.as_str().into(), sort });
        }
        let known = self.functions.iter().find(|(own, function)| *own == number && function.parameters() == parameters);
        if let Some((_, function)) = known {
            return Ok(function.call(arguments));
        }
        let recipe = match &definition.body {
            Body::Plain(body) => {
                Recipe::Plain(self.term(body, &parameters.iter().map(Symbol::term).collect::<Vec<_>>())?)
            }
            Body::Recursion(recursion) if parameters[0].sort == Sort::Number => {
                self.recursion(recursion, &parameters)?
            }
            Body::General(_) => return Err(outside(span, "a recursion that looks back further than its starts")),
            Body::Recursion(_) => return Err(ProofError::Invalid(span.error("a recursion counts with a number"))),
        };
        let function = Function::new(&definition.name, parameters, recipe).map_err(refused(span))?;
        self.functions.push((number, function.clone()));
        Ok(function.call(arguments))
    }

    fn recursion(&mut self, recursion: &Recursion, parameters: &[Symbol]) -> ProofResult<Recipe> {
        let mut scope: Vec<Term> = parameters.iter().map(Symbol::term).collect();
        let starts = self.numbers(&recursion.starts, &scope)?;
        // The kernel's step gives the value at k + n. The text's gives the one at its own k + shift.
        let ahead = starts.len() as i64 - recursion.shift;
        if ahead != 0 {
            scope[0] = scope[0].plus(&Term::from(ahead));
        }
        let earlier: Vec<Symbol> = (0..starts.len()).map(|place| Symbol::number(&format!("#earlier{place}"))).collect();
        scope.extend(earlier.iter().map(Symbol::term));
        Ok(Recipe::Recursive {
            first: recursion.first.into(),
            starts,
            earlier,
            step: self.number(&recursion.step, &scope)?,
        })
    }
}
