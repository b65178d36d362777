//! Whatever repeats: the members of a domain, sums and their kin, and orbits.

use super::clock::{MAX_ORBIT, MAX_STEPS};
use super::machine::{Evaluated, Machine, at};
use super::operators::timed;
use crate::language::members::{Members, Progression};
use crate::language::register::Register;
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Interval, Operator, Orbit};
use crate::language::value::{List, Value};
use crate::words::commas;
use num_bigint::BigInt;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

type Visit<'v, 'a> = dyn FnMut(&mut Machine<'a>) -> Evaluated<ControlFlow<()>> + 'v;

impl<'a> Machine<'a> {
    pub fn members(&mut self, domain: &Domain) -> Evaluated<Members> {
        self.afresh(|machine| machine.domain(domain))
    }

    pub(super) fn domain(&mut self, domain: &Domain) -> Evaluated<Members> {
        match domain {
            Domain::Range(range) => self.range(range),
            Domain::Entries(entries) => Ok(match self.eval(entries)? {
                Value::List(list) => Members::Listed(list),
                one => Members::One(one),
            }),
            Domain::Set(parts) => {
                parts.iter().map(|part| self.domain(part)).collect::<Evaluated<_>>().map(Members::Set)
            }
            Domain::Scrambles(list) => Members::scrambles(&self.eval(list)?).map_err(at(list.span)),
            Domain::Subsets(parts) => {
                Members::subsets(&self.eval(&parts[0])?, &self.eval(&parts[1])?).map_err(at(domain.span()))
            }
        }
    }

    fn integer(&mut self, expr: &Expr) -> Evaluated<BigInt> {
        Ok(self.eval(expr)?.integer().map_err(at(expr.span))?.into_owned())
    }

    pub(super) fn range(&mut self, range: &Interval) -> Evaluated<Members> {
        let first = self.integer(&range.first)?;
        let last = (!range.is_open()).then(|| self.integer(&range.last)).transpose()?;
        let step = range.step.as_ref().map_or(Ok(1.into()), |step| self.integer(step))?;
        // The limit on steps is passed before this end is.
        let last = last.unwrap_or_else(|| &first + &step * MAX_STEPS);
        Progression::new(first, &last, step).map(Members::Range).map_err(at(range.span()))
    }

    /// Visits each case of some clauses, with its variables in scope, until the visit breaks.
    pub(super) fn each_case(
        &mut self,
        clauses: &[Clause],
        span: Span,
        visit: &mut Visit<'_, 'a>,
    ) -> Evaluated<ControlFlow<()>> {
        let Some((clause, later)) = clauses.split_first() else { return visit(self) };
        let members = match clause {
            Clause::Where(condition) if self.truth(condition)? => return self.each_case(later, span, visit),
            Clause::Where(_) => return Ok(Continue(())),
            Clause::Let(_, value) => Members::One(self.eval(value)?),
            Clause::For(_, domain) => self.domain(domain)?,
        };
        for member in members.iter() {
            self.clock.step(span)?;
            self.clock.spend(member.weight(), span)?;
            self.variables.push(member);
            let flow = self.each_case(later, span, visit)?;
            self.variables.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }

    /// A sum or product, from its value when it has no terms.
    fn total(&mut self, fold: &Fold, operator: Operator, empty: i64, span: Span) -> Evaluated {
        self.in_register(|machine, total| {
            total.set(empty.into());
            let mut add = |machine: &mut Self, term: &mut Register| {
                machine.load(&fold.term, term)?;
                term.get().number().map_err(at(fold.term.span))?;
                timed(&mut machine.clock, total, operator, term.get(), span).map(Continue)
            };
            machine.each_case(&fold.clauses, span, &mut |machine| machine.with_register(&mut add)).map(drop)
        })
    }

    pub(super) fn fold(&mut self, fold: &Fold, span: Span) -> Evaluated {
        let Fold { folding, clauses, term } = fold;
        let first_slot = self.variables.len();
        let mut list = List::default();
        let mut result = match folding {
            Folding::Sum => return self.total(fold, Operator::Add, 0, span),
            Folding::Product => return self.total(fold, Operator::Multiply, 1, span),
            Folding::Count => Some(Value::Word(0)),
            Folding::All | Folding::Exists => Some(Value::Truth(*folding == Folding::All)),
            Folding::Min | Folding::Max | Folding::First | Folding::List => None,
        };
        let _ = self.each_case(clauses, span, &mut |machine| {
            result = match (folding, result.take()) {
                (Folding::Count, Some(Value::Word(count))) => {
                    Some(Value::Word(count + i64::from(machine.truth(term)?)))
                }
                (Folding::Min, least) => [machine.number(term)?].into_iter().chain(least).min(),
                (Folding::Max, greatest) => [machine.number(term)?].into_iter().chain(greatest).max(),
                (Folding::All | Folding::Exists, _) => Some(Value::Truth(machine.truth(term)?)),
                (Folding::First, _) => machine.truth(term)?.then(|| machine.variables[first_slot].clone()),
                _ => list.push(machine.eval(term)?).map(|()| None).map_err(at(span))?,
            };
            let is_settled = match folding {
                Folding::All => result == Some(Value::Truth(false)),
                Folding::Exists => result == Some(Value::Truth(true)),
                Folding::First => result.is_some(),
                _ => false,
            };
            Ok(if is_settled { Break(()) } else { Continue(()) })
        })?;
        match folding {
            Folding::List => Ok(list.into()),
            Folding::First => result.ok_or_else(|| span.error("nothing passes this test, so there is no first")),
            _ => result.ok_or_else(|| span.error("there is nothing to compare, so this has no value")),
        }
    }

    pub(super) fn orbit(&mut self, orbit: &Orbit, span: Span) -> Evaluated {
        let mut list = List::default();
        let mut seen = HashSet::new();
        let mut value = self.eval(&orbit.start)?;
        while seen.insert(value.clone()) {
            if list.len() == MAX_ORBIT {
                let limit = commas(MAX_ORBIT);
                return Err(
                    span.error(format!("this orbit passes the limit of {limit} values, and none has come again"))
                );
            }
            self.clock.step(span)?;
            self.clock.spend(value.weight(), span)?;
            list.push(value.clone()).map_err(at(span))?;
            self.variables.push(value);
            value = self.eval(&orbit.next)?;
            self.variables.pop();
        }
        Ok(list.into())
    }
}
