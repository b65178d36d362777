//! Warnings about a division that rounds where a fraction seems meant. Most divisions are meant to round, or are exact,
//! so it looks for four shapes:
//!
//! | Shape | Such as |
//! |---|---|
//! | The quotient is seldom more than 0 or 1, or is of two numerals and not whole | `1/k`, `k/(k + 1)`, `22/7` |
//! | A mean, or the share of the cases that pass a test | `sum(xs)/length(xs)`, `count(k in 1..n, isprime(k))/n` |
//! | A ratio is compared with another, or with a numeral | `a/b = c/d`, `sigma(n)/n > 2` |
//! | The quotient is multiplied, but not back | `n/2*(n + 1)` |
//!
//! The last three are let pass in a trick, and where the same passage takes a remainder by that divisor.

use crate::language::builtins::Role;
use crate::language::items::{Content, File};
use crate::language::source::{Diagnostic, Span, phrase};
use crate::language::tree::{Clause, Domain, Expr, Folding, Kind, Operation, Operator};
use crate::language::value::Value;
use crate::words::excerpt;
use std::collections::BTreeSet;

/// A numeral above this is more likely shared out, as in `52/piles`, than the top of a fraction.
const GREATEST_NUMERATOR: i64 = 9;

/// An item or a definition.
struct Passage<'a> {
    text: &'a str,
    /// What it takes remainders by, as written.
    moduli: BTreeSet<String>,
    is_trick: bool,
    warnings: &'a mut Vec<Diagnostic>,
}

pub fn of(file: &File, text: &str) -> Vec<Diagnostic> {
    let of_item = |content| (expressions(content), matches!(content, &Content::Trick(_)));
    let mut pending: Vec<(Vec<&Expr>, bool)> = file.items.iter().map(|item| of_item(&item.content)).collect();
    let mut called = BTreeSet::new();
    let mut warnings = Vec::new();
    while let Some((exprs, is_trick)) = pending.pop() {
        let mut passage = Passage { text, moduli: BTreeSet::new(), is_trick, warnings: &mut warnings };
        for expr in &exprs {
            expr.visit(&mut |part| {
                passage.note_moduli(part);
                // Only definitions that are called are read, because a call with a fraction has an exact copy.
                if let Kind::Call(number, _) = part.kind
                    && called.insert(number)
                {
                    pending.push((file.definitions[number].body.parts(), is_trick));
                }
            });
        }
        exprs.iter().for_each(|expr| passage.read(expr));
    }
    warnings.sort_by_cached_key(|warning| warning.span.start());
    warnings.dedup_by_key(|warning| warning.span);
    warnings
}

fn expressions(content: &Content) -> Vec<&Expr> {
    let mut exprs: Vec<&Expr> = content.clauses().iter().flat_map(Clause::parts).collect();
    match content {
        Content::Claim(claim) => {
            let columns = claim.deduction.iter().flat_map(|own| own.clues.iter().chain([&own.hidden]));
            exprs.extend(claim.shown.iter().chain(columns.map(|column| &column.value)));
        }
        Content::Table(table) => exprs.extend(table.columns.iter().map(|column| &column.value)),
        Content::Trick(trick) => {
            let own = trick.namespaces.iter().filter(|names| names.built_in_at.is_none());
            exprs.extend(own.flat_map(|names| &names.operands).map(|operand| &trick.operands[operand.0].0));
        }
        Content::Theorem(theorem) => {
            exprs.extend(theorem.lets.iter().map(|(_, value)| value).chain(&theorem.given).chain(&theorem.shown));
        }
    }
    exprs
}

impl Passage<'_> {
    fn written(&self, span: Span) -> String {
        self.text[span.bytes()].chars().filter(|next| !next.is_whitespace() && !"()*".contains(*next)).collect()
    }

    fn note_moduli(&mut self, expr: &Expr) {
        let moduli: Vec<&Expr> = match &expr.kind {
            Kind::Run(_, rest) => {
                rest.iter().filter(|next| next.operator == Operator::Remainder).map(|next| &next.operand).collect()
            }
            Kind::Chain(_, links) => links.iter().filter_map(|link| link.modulus.as_deref()).collect(),
            _ => Vec::new(),
        };
        for modulus in moduli {
            self.moduli.insert(self.written(modulus.span));
        }
    }

    fn knows_remainder(&self, division: &Operation) -> bool {
        self.is_trick || self.moduli.contains(&self.written(division.operand.span))
    }

    fn read(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Builtin(builtin, _) if builtin.role == Role::Floor => return,
            Kind::Run(first, rest) => self.run(first, rest),
            Kind::Chain(first, links) => {
                let lefts = [&**first].into_iter().chain(links.iter().map(|link| &link.right));
                for (left, link) in lefts.zip(links).filter(|(_, link)| link.modulus.is_none()) {
                    self.comparison(left, &link.right);
                    self.comparison(&link.right, left);
                }
            }
            _ => {}
        }
        expr.parts().into_iter().for_each(|part| self.read(part));
    }

    fn run(&mut self, first: &Expr, rest: &[Operation]) {
        let Some(place) = rest.iter().position(|next| next.operator != Operator::Multiply) else { return };
        let division = &rest[place];
        if division.operator != Operator::Divide {
            return;
        }
        let is_scaled = rest.get(place + 1).is_some_and(|next| {
            next.operator == Operator::Multiply
                && numeral(&division.operand).is_some()
                && numeral(&next.operand).is_none()
                && numeral(first).is_none()
        });
        let mut factors = [first].into_iter().chain(rest[..place].iter().map(|factor| &factor.operand));
        let is_mean = factors.any(|factor| self.is_mean(factor, &division.operand));
        if (place == 0 && is_small(first, &division.operand))
            || ((is_scaled || is_mean) && !self.knows_remainder(division))
        {
            self.warn(first, division);
        }
    }

    /// Whether a total or a count is divided by a length, a count, or the end of the range that it runs over.
    fn is_mean(&self, above: &Expr, below: &Expr) -> bool {
        let is_count = |expr: &Expr| match &expr.kind {
            Kind::Builtin(builtin, _) => builtin.role == Role::Length,
            Kind::Fold(fold) => fold.folding == Folding::Count,
            _ => false,
        };
        match &above.kind {
            Kind::Builtin(builtin, _) => builtin.role == Role::Sum && is_count(below),
            Kind::Fold(fold) if matches!(fold.folding, Folding::Sum | Folding::Count) => {
                is_count(below)
                    || matches!(&fold.clauses[..], [Clause::For(_, Domain::Range(range))]
                        if self.written(range.last.span) == self.written(below.span))
            }
            _ => false,
        }
    }

    fn comparison(&mut self, side: &Expr, other: &Expr) {
        let Some((first, division)) = ratio(side).filter(|(_, division)| !self.knows_remainder(division)) else {
            return;
        };
        let is_other_ratio = ratio(other).is_some_and(|(_, own)| {
            side.span.start() < other.span.start()
                && self.written(own.operand.span) != self.written(division.operand.span)
        });
        // `n/b^k = 0` says that n has no more digits.
        let is_numeral = numeral(other).is_some_and(|word| word != 0) && !has(&division.operand, Operator::Power);
        if is_other_ratio || is_numeral {
            self.warn(first, division);
        }
    }

    fn warn(&mut self, first: &Expr, division: &Operation) {
        let span = first.span.to(division.operand.span);
        let above = Span::new(span.start()..division.span.start());
        let [whole, above, below] =
            [span, above, division.operand.span].map(|span| excerpt(&phrase(&self.text[span.bytes()])));
        self.warnings.push(span.error(format!(
            "`{whole}` is rounded down to a whole number. For an exact fraction write `fraction({above}, {below})`, or in \
             a theorem multiply it out. If you mean to round, write `floor({whole})`"
        )));
    }
}

fn numeral(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        Kind::Constant(Value::Word(word)) => Some(*word),
        Kind::Run(zero, rest) if rest.len() == 1 && zero.span == rest[0].span => numeral(&rest[0].operand),
        _ => None,
    }
}

fn has(expr: &Expr, operator: Operator) -> bool {
    let mut is_found = false;
    expr.visit(&mut |part| {
        is_found |= matches!(&part.kind, Kind::Run(_, rest) if rest.iter().any(|next| next.operator == operator));
    });
    is_found
}

/// The start and the division of a product that is divided once, at its end, and not by a numeral.
fn ratio(expr: &Expr) -> Option<(&Expr, &Operation)> {
    let Kind::Run(first, rest) = &expr.kind else { return None };
    let (division, factors) = rest.split_last()?;
    let is_ratio = division.operator == Operator::Divide
        && factors.iter().all(|factor| factor.operator == Operator::Multiply)
        && !has(first, Operator::Divide)
        && !variables(&division.operand).is_empty();
    is_ratio.then_some((first, division))
}

fn variables(expr: &Expr) -> BTreeSet<usize> {
    let mut slots = BTreeSet::new();
    expr.visit(&mut |part| slots.extend(if let Kind::Variable(slot) = part.kind { Some(slot) } else { None }));
    slots
}

fn is_small(above: &Expr, below: &Expr) -> bool {
    let is_sign =
        matches!(&above.kind, Kind::Run(base, rest) if rest[0].operator == Operator::Power && numeral(base) == Some(1));
    match (numeral(above), numeral(below)) {
        (Some(above), Some(below)) => above.checked_rem(below).is_some_and(|left_over| left_over != 0),
        (Some(above), None) => (1..=GREATEST_NUMERATOR).contains(&above),
        _ if is_sign => true,
        _ => {
            let own = variables(above);
            let grows_no_faster =
                degree(above).zip(degree(below)).is_some_and(|(above, below)| above <= below && above < u32::MAX);
            own.len() == 1 && own == variables(below) && grows_no_faster
        }
    }
}

/// How fast it grows: a polynomial's degree, or the most there is for a factorial or an exponential.
fn degree(expr: &Expr) -> Option<u32> {
    match &expr.kind {
        Kind::Constant(_) => Some(0),
        Kind::Variable(_) => Some(1),
        Kind::Builtin(builtin, _) if builtin.role == Role::Factorial => Some(u32::MAX),
        Kind::Run(first, rest) => rest.iter().try_fold(degree(first)?, |left, next| match next.operator {
            Operator::Add | Operator::Subtract => Some(left.max(degree(&next.operand)?)),
            Operator::Multiply => Some(left.saturating_add(degree(&next.operand)?)),
            Operator::Power => Some(numeral(&next.operand).map_or(u32::MAX, |power| left.saturating_mul(power as u32))),
            Operator::Divide | Operator::Remainder => None,
        }),
        _ => None,
    }
}
