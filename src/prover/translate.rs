//! Turns a theorem's text into the kernel's terms, with definitions written out in place. This is trusted to keep
//! the meaning, as the parser is; it proves nothing.

use crate::kernel::{Fact, Term, Variable};
use crate::language::source::{Fault, Span};
use crate::language::tree::{Body, Clause, Definition, Domain, Expr, Folding, Kind, Operation, Operator, Relation};
use crate::words::commas;

/// The most parts that one theorem's terms may have, with definitions written out.
const MAX_PARTS: u64 = 200_000;
const MAX_HEIGHT: usize = 1000;

/// What a slot stands for.
#[derive(Clone)]
pub enum Meaning {
    Integer(Term),
    Sequence(Variable),
}

pub enum Obstacle {
    /// The theorem is rejected.
    Unproved(Fault),
    /// The file is bad input.
    Bad(Fault),
}

pub struct Translator<'a> {
    definitions: &'a [Definition],
    parts: u64,
    bound: u32,
}

fn outside(place: Span, what: &str) -> Obstacle {
    Obstacle::Unproved(
        place.fault(format!("not justified: the kernel has no rules for {what}. A `claim` can sweep it")),
    )
}

fn height(term: &Term) -> usize {
    1 + term.parts().iter().map(height).max().unwrap_or(0)
}

impl<'a> Translator<'a> {
    pub fn new(definitions: &'a [Definition]) -> Self {
        Self { definitions, parts: 0, bound: 0 }
    }

    /// The equations and congruences that a condition asserts, each with the place of its sign.
    pub fn facts(&mut self, condition: &Expr, scope: &[Meaning]) -> Result<Vec<(Fact, Span)>, Obstacle> {
        let mut facts = Vec::new();
        match &condition.kind {
            Kind::All(parts) => {
                for part in parts {
                    facts.extend(self.facts(part, scope)?);
                }
            }
            Kind::Call(definition, arguments) => {
                let inner = self.arguments(arguments, scope)?;
                let Body::Plain(body) = &self.definitions[*definition].body else {
                    return Err(outside(condition.span, "a recursion of conditions"));
                };
                let asserted = self.facts(body, &inner)?;
                facts.extend(asserted.into_iter().map(|(fact, _)| (fact, condition.span)));
            }
            Kind::Chain(first, links) => {
                let mut left = self.term(first, scope)?;
                for link in links {
                    if link.relation != Relation::Equal {
                        return Err(outside(link.span, "inequalities"));
                    }
                    let right = self.term(&link.right, scope)?;
                    let modulus =
                        link.modulus.as_ref().map_or(Ok(Term::from(0)), |modulus| self.term(modulus, scope))?;
                    facts.push((Fact { left, right: right.clone(), modulus }, link.span));
                    left = right;
                }
            }
            _ => return Err(outside(condition.span, "`or`, `not` or `isprime`")),
        }
        Ok(facts)
    }

    pub fn arguments(&mut self, arguments: &[Expr], scope: &[Meaning]) -> Result<Vec<Meaning>, Obstacle> {
        let meaning = |argument: &Expr| match argument.kind {
            Kind::Variable(slot) if matches!(scope[slot], Meaning::Sequence(_)) => Ok(scope[slot].clone()),
            _ => self.term(argument, scope).map(Meaning::Integer),
        };
        arguments.iter().map(meaning).collect()
    }

    fn grow(&mut self, parts: u64, height: usize, place: Span) -> Result<(), Obstacle> {
        self.parts += parts;
        if self.parts > MAX_PARTS || height > MAX_HEIGHT {
            let limits = format!("{} parts or {} levels", commas(MAX_PARTS), commas(MAX_HEIGHT));
            return Err(Obstacle::Bad(
                place.fault(format!("written out in full, this theorem passes the limit of {limits}")),
            ));
        }
        Ok(())
    }

    fn term(&mut self, expr: &Expr, scope: &[Meaning]) -> Result<Term, Obstacle> {
        let bad = |message: &str| Obstacle::Bad(expr.span.fault(message));
        self.grow(1, 0, expr.span)?;
        Ok(match &expr.kind {
            Kind::Constant(value) if let Ok(value) = value.integer() => {
                self.grow(value.bits() / 64, 0, expr.span).map(|()| Term::Integer(value.into_owned()))?
            }
            Kind::Variable(slot) => match &scope[*slot] {
                Meaning::Integer(term) => self.grow(term.size(), height(term), expr.span).map(|()| term.clone())?,
                Meaning::Sequence(_) => return Err(bad("a sequence needs an index, as in `d(i)`")),
            },
            Kind::Entry(slot, index) => match &scope[*slot] {
                Meaning::Sequence(sequence) => Term::Entry(sequence.clone(), self.term(index, scope)?.into()),
                Meaning::Integer(_) => {
                    return Err(bad("this is a number. To multiply, write `*`; for a sequence, add `: seq`"));
                }
            },
            Kind::Run(first, rest) => {
                // The operators of one run bind equally, so the first tells what kind of run it is.
                let mut parts = vec![self.term(first, scope)?];
                for Operation { operator, span: place, operand } in rest {
                    parts.push(match operator {
                        Operator::Divide | Operator::Remainder => return Err(outside(*place, "division")),
                        Operator::Subtract => self.term(operand, scope)?.negated(),
                        Operator::Add | Operator::Multiply | Operator::Power => self.term(operand, scope)?,
                    });
                }
                match rest[0].operator {
                    Operator::Power => parts.remove(0).power(parts.remove(0)),
                    Operator::Multiply => Term::Product(parts),
                    _ => Term::Sum(parts),
                }
            }
            Kind::Fold(fold)
                if let (Folding::Sum, [Clause::For(_, Domain::Range(range))]) = (fold.folding, &fold.clauses[..])
                    && range.step.is_none() =>
            {
                let low = self.term(&range.first, scope)?;
                let high = self.term(&range.last, scope)?;
                let count = Term::Sum(vec![high, low.clone().negated(), Term::from(1)]);
                self.fold(count, Term::from(0), |translator, index, previous| {
                    let inner = [scope, &[Meaning::Integer(Term::Sum(vec![low, index]))]].concat();
                    Ok(Term::Sum(vec![previous, translator.term(&fold.term, &inner)?]))
                })?
            }
            Kind::Call(definition, arguments) => {
                let mut inner = self.arguments(arguments, scope)?;
                let (start, step) = match &self.definitions[*definition].body {
                    Body::Plain(body) => return self.term(body, &inner),
                    Body::Recursion(from) if (from.first, from.shift, from.starts.len()) == (0, 1, 1) => {
                        (self.term(&from.starts[0], &inner)?, &from.step)
                    }
                    Body::Recursion(_) => return Err(outside(expr.span, "this recursion")),
                };
                let Meaning::Integer(count) = inner[0].clone() else {
                    return Err(bad("a recursion counts with a number"));
                };
                self.fold(count, start, |translator, index, previous| {
                    inner[0] = Meaning::Integer(index);
                    inner.push(Meaning::Integer(previous));
                    translator.term(step, &inner)
                })?
            }
            _ => return Err(outside(expr.span, "this function")),
        })
    }

    /// Builds the step with two variables that no text can name, and then binds them.
    fn fold(
        &mut self,
        count: Term,
        start: Term,
        step: impl FnOnce(&mut Self, Term, Term) -> Result<Term, Obstacle>,
    ) -> Result<Term, Obstacle> {
        self.bound += 1;
        let fresh =
            |role: &str| Term::Variable(Variable { name: format!("#{role}{}", self.bound).into(), is_natural: false });
        let (index, previous) = (fresh("index"), fresh("previous"));
        let step = step(self, index.clone(), previous.clone())?.replace(0, &|term, depth| {
            (term == &index).then_some(Term::Index(depth)).or((term == &previous).then_some(Term::Previous(depth)))
        });
        Ok(Term::Fold([count, start, step].into()))
    }
}
