//! The type of an expression.

use crate::language::builtins::Role;
use crate::language::items::Definition;
use crate::language::packets::Side;
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{
    Clause, Domain, Expr, Fold, Folding, Interval, Kind, Link, Operation, Operator, Part, Relation,
};
use crate::language::types::Type;
use crate::language::value::{MAX_LIST_DEPTH, NO_CONDITIONS, Value, too_deep};
use crate::words::commas;
use std::collections::HashMap;

/// `names` bounds the height of a tree, but cannot follow a call of a definition below it.
const MAX_LEVELS: usize = 2500;

pub type Typed<T = Type> = Result<T, Diagnostic>;

pub struct Typing<'a> {
    pub(super) definitions: &'a [Definition],
    /// The types of the variables in scope.
    pub slots: Vec<Type>,
    pub(super) instances: HashMap<(usize, Vec<Type>), Type>,
    /// While the type of a general recursion is being found: the round, from 1, and whether any type widened in it.
    pub(super) round: usize,
    pub(super) has_widened: bool,
    /// The types that are assumed meanwhile, each with the last round that checked it.
    pub(super) assumed: HashMap<(usize, Vec<Type>), (Type, usize)>,
    levels: usize,
    /// The file's text, if cards are to be told from other numbers.
    pub(super) text: Option<&'a str>,
    /// The type of what packets hold.
    pub(super) in_packets: Type,
    /// Whether it has met an operation whose meaning depends on its types.
    pub needs_lowering: bool,
}

impl<'a> Typing<'a> {
    pub fn new(definitions: &'a [Definition]) -> Self {
        Self {
            definitions,
            slots: Vec::new(),
            instances: HashMap::new(),
            round: 0,
            has_widened: false,
            assumed: HashMap::new(),
            levels: 0,
            text: None,
            in_packets: Type::Number,
            needs_lowering: false,
        }
    }

    pub fn clause(&mut self, clause: &Clause, allows_number: bool) -> Typed<()> {
        let variable = match clause {
            Clause::For(_, domain) => self.member(domain, allows_number)?,
            Clause::Let(_, value) => self.of(value)?,
            Clause::Where(condition) => return self.condition(condition),
        };
        self.slots.push(variable);
        Ok(())
    }

    /// The type of a domain's members.
    pub fn member(&mut self, domain: &Domain, allows_number: bool) -> Typed {
        match domain {
            Domain::Range(range) => self.interval(range).map(|()| Type::Number),
            Domain::Entries(list) => match self.of(list)? {
                one if allows_number && one.is_number() => Ok(one),
                found => found.entry().ok_or_else(|| mismatch(list.span, "a list, or a range such as `1..10`", &found)),
            },
            Domain::Set(domains) => domains
                .iter()
                .try_fold(Type::Unknown, |all, domain| mixed(all, self.member(domain, true)?, domain.span())),
            Domain::Scrambles(list) => self.entry(list).map(Type::list_of),
            Domain::Subsets(parts) => self.number(&parts[1]).and(self.entry(&parts[0])).map(Type::list_of),
        }
    }

    pub fn want(&mut self, expr: &Expr, wanted: &Type) -> Typed {
        let found = self.of(expr)?;
        if found.is_within(wanted) { Ok(found) } else { Err(unlike(expr.span, wanted, &found)) }
    }

    /// The type that holds both an expression and another type.
    pub(super) fn widened(&mut self, expr: &Expr, known: &Type) -> Typed {
        let found = self.of(expr)?;
        found.join(known).ok_or_else(|| unlike(expr.span, known, &found))?;
        mixed(found, known.clone(), expr.span)
    }

    /// A whole number or a fraction, as arithmetic leaves it.
    pub(super) fn rational(&mut self, expr: &Expr) -> Typed {
        self.want(expr, &Type::Fraction).map(|found| found.arithmetic(&Type::Number))
    }

    pub fn number(&mut self, expr: &Expr) -> Typed<()> {
        self.want(expr, &Type::Number).map(drop)
    }

    pub fn condition(&mut self, expr: &Expr) -> Typed<()> {
        self.want(expr, &Type::Condition).map(drop)
    }

    pub(super) fn conditions(&mut self, exprs: &[Expr]) -> Typed<()> {
        exprs.iter().try_for_each(|expr| self.condition(expr))
    }

    fn interval(&mut self, range: &Interval) -> Typed<()> {
        range.parts().into_iter().try_for_each(|part| self.number(part))
    }

    /// The type of the entries of what must be a list.
    fn entry(&mut self, list: &Expr) -> Typed {
        let found = self.of(list)?;
        found.entry().ok_or_else(|| mismatch(list.span, "a list", &found))
    }

    /// The type of something that goes into a list.
    fn listed(&mut self, entry: &Expr) -> Typed {
        match self.of(entry)? {
            Type::Condition => Err(entry.span.error(NO_CONDITIONS)),
            Type::Sequence => Err(unlike(entry.span, &Type::Number, &Type::Sequence)),
            found => Ok(found),
        }
    }

    pub fn of(&mut self, expr: &Expr) -> Typed {
        let outer = self.slots.len();
        if self.levels == MAX_LEVELS {
            return Err(expr.span.error(format!(
                "with the definitions that it calls, this passes the limit of {} levels",
                commas(MAX_LEVELS)
            )));
        }
        self.levels += 1;
        let found = self.inside(expr);
        self.levels -= 1;
        let found = found?;
        self.slots.truncate(outer);
        self.needs_lowering |= found == Type::Fraction;
        if found.depth() > MAX_LIST_DEPTH { Err(expr.span.error(too_deep())) } else { Ok(found) }
    }

    fn inside(&mut self, expr: &Expr) -> Typed {
        match &expr.kind {
            Kind::Unresolved(_) => Ok(Type::Unknown),
            Kind::Constant(value) => Ok(self.constant(value, expr.span)),
            Kind::Variable(slot) => Ok(self.slots[*slot].clone()),
            Kind::Entry(slot, index) if self.slots[*slot].fits(&Type::Sequence) => {
                self.number(index).map(|()| Type::Number)
            }
            Kind::Entry(slot, _) => Err(expr.span.error(format!(
                "this parameter is {}, not a function. To multiply, write `*`; for an entry of a list, use `[…]`; to \
                 call a function of the same name, rename the parameter",
                self.slots[*slot]
            ))),
            Kind::Run(first, rest) => self.run(first, rest),
            Kind::Builtin(builtin, arguments) => {
                let found = arguments.iter().map(|argument| self.of(argument)).collect::<Typed<Vec<Type>>>()?;
                match (builtin.role, &found[..]) {
                    (Role::Reverse, [Type::Unknown]) => return Ok(Type::Unknown),
                    (Role::Reverse, [number]) if number.is_number() => {
                        self.needs_lowering = true;
                        let is_whole = number.is_within(&Type::Number);
                        return is_whole
                            .then_some(Type::Number)
                            .ok_or_else(|| unlike(arguments[0].span, &Type::Number, number));
                    }
                    _ => {}
                }
                builtin.gives(&found).map_err(|(place, wanted)| {
                    let fault = unlike(arguments[place].span, &wanted, &found[place]);
                    fault.span.error(format!("in `{}`, {}", builtin.usage(), fault.message))
                })
            }
            Kind::Call(definition, arguments) => {
                let found = arguments.iter().map(|argument| self.of(argument)).collect::<Typed<_>>()?;
                self.call(*definition, found, expr.span)
            }
            Kind::Chain(first, links) => self.chain(first, links).map(|()| Type::Condition),
            Kind::Not(inner) => self.condition(inner).map(|()| Type::Condition),
            Kind::All(parts) | Kind::Any(parts) => self.conditions(parts).map(|()| Type::Condition),
            Kind::If(parts) => {
                self.condition(&parts[0])?;
                let chosen = self.of(&parts[1])?;
                let other = self.of(&parts[2])?;
                chosen.join(&other).ok_or_else(|| {
                    let advice =
                        if other == Type::Condition { ". To compare the whole `if`, put it in brackets" } else { "" };
                    parts[2].span.error(format!("expected {chosen}, as after `then`, found {other}{advice}"))
                })?;
                mixed(chosen, other, expr.span)
            }
            Kind::Fold(fold) => self.fold(fold),
            Kind::List(parts) => {
                let entry = parts.iter().try_fold(Type::Unknown, |all, part| match part {
                    Part::One(entry) => mixed(all, self.listed(entry)?, entry.span),
                    Part::Range(range) => self.interval(range).and(mixed(all, Type::Number, range.span())),
                });
                entry.map(Type::list_of)
            }
            Kind::Index(parts) => self.number(&parts[1]).and(self.entry(&parts[0])),
            Kind::Slice(list, range) => self.interval(range).and(self.entry(list)).map(Type::list_of),
            Kind::Member(entry, domain) => {
                let member = self.member(domain, false)?;
                let found = self.of(entry)?;
                if found.fits(&member) { Ok(Type::Condition) } else { Err(unlike(entry.span, &member, &found)) }
            }
            Kind::Orbit(orbit) => {
                let start = self.listed(&orbit.start)?;
                self.settled(start, 1, &orbit.next).map(Type::list_of)
            }
            Kind::Packet(_, side) => {
                expr.parts().into_iter().try_for_each(|pile| self.number(pile))?;
                Ok(Type::list_of(if *side == Side::Cards { self.in_packets.clone() } else { Type::Number }))
            }
        }
    }

    fn constant(&self, value: &Value, span: Span) -> Type {
        match (self.text, value) {
            // The only lists that are constants are the stacks and `cards("…")`.
            (Some(_), Value::List(_)) => Type::list_of(Type::Card),
            (Some(text), Value::Word(_)) if is_named_card(&text[span.bytes()]) => Type::Card,
            _ => Type::of(value),
        }
    }

    fn run(&mut self, first: &Expr, rest: &[Operation]) -> Typed {
        let mut left = self.of(first)?;
        let mut span = first.span;
        for Operation { operator, operand, .. } in rest {
            if *operator == Operator::Add && left.entry().is_some() {
                let right = self.of(operand)?;
                left = match (left.entry(), right.entry()) {
                    (_, None) if left.depth() == 0 && right.is_number() => left.arithmetic(&right),
                    (_, None) if left.depth() == 0 => return Err(unlike(operand.span, &Type::Number, &right)),
                    _ if left.depth() == 0 && right.depth() == 0 => left.mix(right),
                    (Some(before), Some(after)) => Type::list_of(mixed(before, after, operand.span)?),
                    _ => return Err(mismatch(operand.span, "a list to join, such as `[x]`", &right)),
                };
            } else if left.fits(&Type::Number) {
                let wanted = if *operator == Operator::Power { Type::Number } else { Type::Fraction };
                left = left.arithmetic(&self.want(operand, &wanted)?);
            } else {
                return Err(unlike(span, &Type::Number, &left));
            }
            span = span.to(operand.span);
        }
        Ok(left)
    }

    fn chain(&mut self, first: &Expr, links: &[Link]) -> Typed<()> {
        let mut left = self.of(first)?;
        let mut span = first.span;
        for link in links {
            let right = self.of(&link.right)?;
            let needs_numbers = link.modulus.is_some() || !matches!(link.relation, Relation::Equal | Relation::Unequal);
            let is_plain = left != Type::Sequence && (left != Type::Condition || !right.is_number());
            if (needs_numbers || !is_plain) && !left.fits(&Type::Number) {
                return Err(unlike(span, &Type::Number, &left));
            }
            let wanted = if needs_numbers { &Type::Number } else { &left };
            if !right.fits(wanted) {
                return Err(unlike(link.right.span, wanted, &right));
            }
            if link.modulus.is_some() && (left.has_fractions() || right.has_fractions()) {
                return Err(unlike(
                    if left.has_fractions() { span } else { link.right.span },
                    &Type::Number,
                    &Type::Fraction,
                ));
            }
            link.modulus.iter().try_for_each(|modulus| self.number(modulus))?;
            left = right;
            span = link.right.span;
        }
        Ok(())
    }

    fn fold(&mut self, fold: &Fold) -> Typed {
        let first = self.slots.len();
        fold.clauses.iter().try_for_each(|clause| self.clause(clause, false))?;
        match fold.folding {
            Folding::Sum | Folding::Product | Folding::Min | Folding::Max => self.rational(&fold.term),
            Folding::Count => self.condition(&fold.term).map(|()| Type::Number),
            Folding::All | Folding::Exists => self.condition(&fold.term).map(|()| Type::Condition),
            Folding::First => self.condition(&fold.term).map(|()| self.slots[first].clone()),
            Folding::List => self.listed(&fold.term).map(Type::list_of),
        }
    }

    /// The type of values that `next` makes from earlier ones, which it finds in the next `earlier` slots.
    pub(super) fn settled(&mut self, mut known: Type, earlier: usize, next: &Expr) -> Typed {
        let outer = self.slots.len();
        loop {
            self.slots.resize(outer + earlier, known.clone());
            let wider = self.widened(next, &known)?;
            self.slots.truncate(outer);
            if wider == known {
                return Ok(known);
            }
            known = wider;
        }
    }
}

/// Whether a constant was written `card("…")`, and not with digits or as `letters("…")`.
fn is_named_card(written: &str) -> bool {
    written.trim_start_matches(|next: char| !next.is_alphanumeric()).starts_with("card")
}

/// The type of what is one thing or another. It must still tell whether `/` is exact.
fn mixed(first: Type, second: Type, span: Span) -> Typed {
    let has_fractions = first.has_fractions() || second.has_fractions();
    match first.mix(second) {
        both if has_fractions && !both.has_fractions() => {
            Err(span.error("fractions mix only with other numbers, not with lists"))
        }
        both => Ok(both),
    }
}

fn mismatch(span: Span, wanted: &str, found: &Type) -> Diagnostic {
    span.error(format!("expected {wanted}, found {found}"))
}

fn unlike(span: Span, wanted: &Type, found: &Type) -> Diagnostic {
    match (wanted, found) {
        (_, Type::Sequence) => span.error("a sequence needs an index, as in `d(i)`"),
        (Type::Condition, _) => mismatch(span, "a condition such as `a = b`", found),
        _ if found.fits(wanted) && found.has_fractions() => {
            let whole = if wanted.depth() == 0 { "a whole number" } else { "whole numbers" };
            span.error(format!(
                "expected {whole}, found {found}; `floor`, `numerator` and `denominator` give whole numbers"
            ))
        }
        (Type::Fraction, _) => mismatch(span, "a number", found),
        _ if wanted.has_fractions() && wanted.depth() == 1 => mismatch(span, "a list of numbers", found),
        _ => mismatch(span, &wanted.to_string(), found),
    }
}
