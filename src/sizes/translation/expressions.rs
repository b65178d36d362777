//! The value of an expression. Whatever it needs to have one, such as a place that is in the packet, is an obligation.

use super::list::List;
use super::terms::{
    add, all, any, as_truth, as_word, at_most, between, divide, equal, int, less, multiply, not, power, remainder,
    shifted, subtract, truth,
};
use super::{Scope, Symbolic, Translated, Translator, refusal};
use crate::kernel::{Sort, Term};
use crate::language::packets::Side;
use crate::language::source::Span;
use crate::language::tree::{Domain, Expr, Interval, Kind, Link, Operation, Operator, PacketName, Part, Relation};
use crate::language::value::Value;
use crate::sizes::obligation::Need;
use crate::words::commas;

/// The most parts that a term may have, and entries that a list may have if they are given one by one.
const MAX_PARTS: u64 = 20_000;
pub const MAX_LISTED: usize = 200;

impl Translator<'_> {
    pub(super) fn number(&mut self, expr: &Expr, scope: &Scope) -> Translated<Term> {
        match self.value(expr, scope)? {
            Symbolic::Term(term) if term.sort() == Sort::Number => Ok(term),
            _ => Err(refusal(expr.span, "anything but a number here")),
        }
    }

    pub(super) fn condition(&mut self, expr: &Expr, scope: &Scope) -> Translated<Term> {
        match self.value(expr, scope)? {
            Symbolic::Term(term) if term.sort() == Sort::Proposition => Ok(term),
            _ => Err(refusal(expr.span, "anything but a condition here")),
        }
    }

    pub(super) fn list(&mut self, expr: &Expr, scope: &Scope) -> Translated<List> {
        match self.value(expr, scope)? {
            Symbolic::List(list) => Ok(list),
            Symbolic::Term(_) => Err(refusal(expr.span, "anything but a list here")),
        }
    }

    pub(super) fn value(&mut self, expr: &Expr, scope: &Scope) -> Translated<Symbolic> {
        self.count_step(expr.span)?;
        let value = match &expr.kind {
            Kind::Constant(value) => self.constant(value, expr.span)?,
            Kind::Variable(slot) => {
                let unset = || refusal(expr.span, "a name that only a loop or one side of an `if` has given a value");
                scope[*slot].clone().ok_or_else(unset)?
            }
            Kind::Run(first, rest) => match self.value(first, scope)? {
                Symbolic::Term(first) if first.sort() == Sort::Number => {
                    Symbolic::Term(self.arithmetic(first, rest, scope)?)
                }
                Symbolic::List(first) => Symbolic::List(self.joined(first, rest, scope)?),
                Symbolic::Term(_) => return Err(refusal(first.span, "anything but a number here")),
            },
            Kind::Builtin(builtin, arguments) => self.builtin(builtin, arguments, scope, expr.span)?,
            Kind::Call(definition, arguments) => self.call(*definition, arguments, scope, expr.span)?,
            Kind::Chain(first, links) => Symbolic::Term(self.chain(first, links, scope)?),
            Kind::Not(inner) => Symbolic::Term(not(&self.condition(inner, scope)?)),
            Kind::All(parts) => Symbolic::Term(self.each_until(false, parts, scope)?),
            Kind::Any(parts) => Symbolic::Term(not(&self.each_until(true, parts, scope)?)),
            Kind::If(parts) => self.branch(parts, scope)?,
            Kind::Fold(fold) => self.fold(fold, scope, expr.span)?,
            Kind::List(parts) => Symbolic::List(self.listed(parts, scope, expr.span)?),
            Kind::Index(parts) => {
                let (list, place) = (self.list(&parts[0], scope)?, self.number(&parts[1], scope)?);
                Symbolic::Term(self.entry(&list, &place, expr.span))
            }
            Kind::Slice(list, range) => Symbolic::List(self.slice(list, range, scope)?),
            Kind::Member(entry, domain) => Symbolic::Term(self.member(entry, domain, scope)?),
            Kind::Packet(name, side) => {
                let cards = match name {
                    PacketName::Named(packet) => self.state.packets[*packet].clone(),
                    PacketName::Pile(number) => {
                        let pile = self.number(number, scope).and_then(|pile| self.pile(&pile, number.span))?;
                        self.cards_of(&pile)
                    }
                };
                Symbolic::List(if *side == Side::Faces { cards.faces() } else { List { face: int(0), ..cards } })
            }
            _ => return Err(refusal(expr.span, "this kind of expression")),
        };
        let size = match &value {
            Symbolic::Term(term) => term.size(),
            Symbolic::List(list) => list.card.size(),
        };
        if size > MAX_PARTS {
            return Err(refusal(expr.span, &format!("an expression of more than {} parts", commas(MAX_PARTS))));
        }
        Ok(value)
    }

    pub(super) fn constant(&mut self, value: &Value, span: Span) -> Translated<Symbolic> {
        if let Ok(holds) = value.truth() {
            return Ok(Symbolic::Term(truth(holds)));
        } else if let Ok(integer) = value.integer() {
            return Ok(Symbolic::Term(integer.into_owned().into()));
        }
        let entries = value.entries().ok().filter(|entries| entries.len() <= MAX_LISTED);
        let words: Option<Vec<i64>> = entries.and_then(|entries| entries.iter().map(Value::word).collect());
        let words = words.ok_or_else(|| refusal(span, "fractions, lists of lists, or so long a list of constants"))?;
        let runs = words.chunk_by(|a, b| a.checked_add(1) == Some(*b));
        let runs = Vec::from_iter(runs.map(|run| self.new_run(&int(run[0]), 1, &run.len().into())));
        Ok(Symbolic::List(self.stacked(&runs)))
    }

    /// Lists one on another, the first on top.
    pub(super) fn stacked(&mut self, lists: &[List]) -> List {
        match lists {
            [] => List::empty(),
            [only] => only.clone(),
            _ => {
                let (upper, lower) = lists.split_at(lists.len() / 2);
                self.stacked(upper).on(&self.stacked(lower))
            }
        }
    }

    fn joined(&mut self, mut list: List, rest: &[Operation], scope: &Scope) -> Translated<List> {
        for Operation { operator, operand, span } in rest {
            if *operator != Operator::Add {
                return Err(refusal(*span, "this operation on a list"));
            }
            let lower = self.list(operand, scope).map(|lower| self.copied(lower))?;
            list = self.named_list("list", &list.on(&lower));
        }
        Ok(list)
    }

    fn arithmetic(&mut self, mut value: Term, rest: &[Operation], scope: &Scope) -> Translated<Term> {
        for Operation { operator, operand, span } in rest {
            let right = self.number(operand, scope)?;
            if matches!(operator, Operator::Divide | Operator::Remainder) {
                self.require(&not(&equal(&right, &int(0))), *span, Need::Value("the divisor is not 0"));
            } else if *operator == Operator::Power {
                self.require(&at_most(&int(0), &right), *span, Need::Value("the exponent is not negative"));
            }
            value = match operator {
                Operator::Add => add(&value, &right),
                Operator::Subtract => subtract(&value, &right),
                Operator::Multiply => multiply(&value, &right),
                Operator::Divide => divide(&value, &right),
                Operator::Remainder => remainder(&value, &right),
                Operator::Power => power(&value, &right),
            };
        }
        Ok(value)
    }

    fn chain(&mut self, first: &Expr, links: &[Link], scope: &Scope) -> Translated<Term> {
        let mut left = self.value(first, scope)?;
        let mut holds = truth(true);
        for link in links {
            let next = self.under(&holds, &mut |this| {
                let right = this.value(&link.right, scope)?;
                let related = this.related(&left, link, &right, scope);
                left = right;
                related
            })?;
            holds = all([holds, next]);
        }
        Ok(holds)
    }

    fn related(&mut self, left: &Symbolic, link: &Link, right: &Symbolic, scope: &Scope) -> Translated<Term> {
        let are_equal = match (left, right, &link.modulus) {
            (Symbolic::Term(a), Symbolic::Term(b), _) if a.sort() != b.sort() => {
                return Err(refusal(link.span, "this comparison"));
            }
            (Symbolic::Term(a), Symbolic::Term(b), None) if a.sort() == Sort::Proposition => {
                any([all([a.clone(), b.clone()]), all([not(a), not(b)])])
            }
            // In the kernel `x % 0` is x, so a modulus of 0 asks for equality, as it does in a claim.
            (Symbolic::Term(a), Symbolic::Term(b), Some(modulus)) if a.sort() == Sort::Number => {
                equal(&remainder(&subtract(a, b), &self.number(modulus, scope)?), &int(0))
            }
            (Symbolic::Term(a), Symbolic::Term(b), None) => match link.relation {
                Relation::Equal | Relation::Unequal => equal(a, b),
                Relation::Less => return Ok(less(a, b)),
                Relation::AtMost => return Ok(at_most(a, b)),
                Relation::Greater => return Ok(less(b, a)),
                Relation::AtLeast => return Ok(at_most(b, a)),
            },
            (Symbolic::List(a), Symbolic::List(b), None) => {
                let agree = List::of_formula(&a.length, subtract(&a.card, &b.card));
                all([equal(&a.length, &b.length), self.for_each_entry(&agree, &|gap| equal(gap, &int(0)))])
            }
            _ => return Err(refusal(link.span, "this comparison")),
        };
        match link.relation {
            Relation::Equal => Ok(are_equal),
            Relation::Unequal => Ok(not(&are_equal)),
            _ => Err(refusal(link.span, "this comparison")),
        }
    }

    /// That none of the conditions comes to `stop`. One is not worked out after another has.
    fn each_until(&mut self, stop: bool, conditions: &[Expr], scope: &Scope) -> Translated<Term> {
        let mut goes_on = truth(true);
        for condition in conditions {
            if as_truth(&goes_on) != Some(false) {
                let holds = self.under(&goes_on, &mut |this| this.condition(condition, scope))?;
                goes_on = all([goes_on, if stop { not(&holds) } else { holds }]);
            }
        }
        Ok(goes_on)
    }

    fn branch(&mut self, [condition, then, otherwise]: &[Expr; 3], scope: &Scope) -> Translated<Symbolic> {
        let holds = self.condition(condition, scope)?;
        if let Some(holds) = as_truth(&holds) {
            return self.value(if holds { then } else { otherwise }, scope);
        }
        let then = self.under(&holds, &mut |this| this.value(then, scope))?;
        let otherwise = self.under(&not(&holds), &mut |this| this.value(otherwise, scope))?;
        self.either("list", &holds, &then, &otherwise).ok_or_else(|| refusal(condition.span, "this choice"))
    }

    fn listed(&mut self, parts: &[Part], scope: &Scope, span: Span) -> Translated<List> {
        if parts.len() > MAX_LISTED {
            return Err(refusal(span, &format!("a list of more than {MAX_LISTED} parts")));
        }
        let mut lists = Vec::new();
        for part in parts {
            lists.push(match part {
                Part::One(entry) => self.number(entry, scope).map(|entry| self.new_run(&entry, 1, &int(1)))?,
                Part::Range(range) => self.range(range, scope)?,
            });
        }
        Ok(self.stacked(&lists))
    }

    pub(super) fn range(&mut self, range: &Interval, scope: &Scope) -> Translated<List> {
        let [first, last] = [self.number(&range.first, scope)?, self.number(&range.last, scope)?];
        let step = range.step.as_ref().map_or(Ok(int(1)), |step| self.number(step, scope))?;
        let step = as_word(&step).filter(|step| (1..=1 << 30).contains(&step.unsigned_abs()));
        let step = step.ok_or_else(|| refusal(range.span(), "a step that is not a fixed number"))?;
        let distance = multiply(&subtract(&last, &first), &int(step.signum()));
        let length = shifted(&divide(&distance, &int(step.abs())), 1);
        let length = self.decided(&at_most(&int(0), &length), &length, &int(0));
        Ok(self.new_run(&first, step, &length))
    }

    pub(super) fn entry(&mut self, list: &List, place: &Term, span: Span) -> Term {
        self.require(&between(&int(1), place, &list.length), span, Need::Value("there is a card at this place"));
        list.at(place)
    }

    fn slice(&mut self, list: &Expr, range: &Interval, scope: &Scope) -> Translated<List> {
        let (list, order) = (self.list(list, scope)?, self.range(range, scope)?);
        self.under(&less(&int(0), &order.length), &mut |this| {
            Ok([int(1), order.length.clone()].map(|end| this.entry(&list, &order.at(&end), range.span())))
        })?;
        Ok(self.named_list("list", &list.select(&order)))
    }

    fn member(&mut self, entry: &Expr, domain: &Domain, scope: &Scope) -> Translated<Term> {
        let (span, entry) = (entry.span, self.number(entry, scope)?);
        let list = self.domain(domain, scope)?;
        if matches!(domain, Domain::Entries(Expr { kind: Kind::Packet(..), .. })) {
            self.note_sought(&entry, span);
        }
        Ok(self.holds(&list, &entry))
    }

    /// That a card is in a list.
    pub(super) fn holds(&mut self, list: &List, card: &Term) -> Term {
        match list.places_of(card) {
            Some(places) => any(places.iter().map(|place| less(&int(0), place))),
            None => not(&self.for_each_entry(list, &|own| not(&equal(own, card)))),
        }
    }

    pub(super) fn note_sought(&mut self, card: &Term, span: Span) {
        if self.binders == 0 {
            self.made.script.note_sought(card, span);
        }
    }
}
