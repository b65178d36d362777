//! How much of a list an expression can find out, and when two expressions are the same.

use crate::language::builtins::Role;
use crate::language::tree::{Clause, Domain, Expr, Folding, Interval, Kind, Operator, PacketName, Part};
use std::mem::discriminant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Length,
    Unordered,
    /// By `all` or `exists`. They stop early, so the order decides only whether they meet a term with no value.
    Searched,
    /// Anything else, and whatever is not a list.
    Ordered,
}

/// How each of an expression's parts is used, if it is used like this itself.
pub fn of_parts(expr: &Expr, own: Use) -> Vec<Use> {
    let passed_on = own.max(Use::Unordered);
    let mut uses = match &expr.kind {
        Kind::Builtin(builtin, _) => match builtin.role {
            Role::Length => vec![Use::Length],
            Role::Distinct | Role::Reverse => vec![passed_on],
            role if role.ignores_order() => vec![Use::Unordered],
            _ => Vec::new(),
        },
        Kind::Member(_, domain) if matches!(**domain, Domain::Entries(_)) => vec![Use::Ordered, Use::Unordered],
        Kind::Run(_, rest) if rest.iter().all(|next| next.operator == Operator::Add) => vec![passed_on; rest.len() + 1],
        Kind::Fold(fold) => {
            let entries = match fold.folding {
                Folding::Sum | Folding::Product | Folding::Min | Folding::Max | Folding::Count => Use::Unordered,
                Folding::All | Folding::Exists => Use::Searched,
                Folding::List => passed_on,
                Folding::First => Use::Ordered,
            };
            let of_clause = |clause: &Clause| match clause {
                Clause::For(_, Domain::Entries(_)) => vec![entries],
                _ => vec![Use::Ordered; clause.parts().len()],
            };
            fold.clauses.iter().flat_map(of_clause).collect()
        }
        _ => Vec::new(),
    };
    uses.resize(expr.parts().len(), Use::Ordered);
    uses
}

/// Calls `each` on every packet in an expression, with its use.
pub fn visit_packets<'e>(expr: &'e Expr, own: Use, each: &mut dyn FnMut(&'e Expr, Use)) {
    if let Kind::Packet(..) = expr.kind {
        each(expr, own);
    }
    expr.parts().into_iter().zip(of_parts(expr, own)).for_each(|(part, used)| visit_packets(part, used, each));
}

/// Whether it reads more of a packet than its length.
pub fn reads_cards(expr: &Expr) -> bool {
    let mut reads = false;
    visit_packets(expr, Use::Ordered, &mut |_, used| reads |= used != Use::Length);
    reads
}

pub fn has(expr: &Expr, is_wanted: &dyn Fn(&Kind) -> bool) -> bool {
    is_wanted(&expr.kind) || expr.parts().into_iter().any(|part| has(part, is_wanted))
}

/// Whether two expressions are written alike, wherever they stand. It may say no of some that are.
pub fn is_same(one: &Expr, other: &Expr) -> bool {
    let is_alike = match (&one.kind, &other.kind) {
        (Kind::Constant(one), Kind::Constant(other)) => one == other,
        (Kind::Variable(one), Kind::Variable(other)) | (Kind::Call(one, _), Kind::Call(other, _)) => one == other,
        (Kind::Builtin(one, _), Kind::Builtin(other, _)) => std::ptr::eq(*one, *other),
        (Kind::Run(_, one), Kind::Run(_, other)) => pairs(one, other, |one, other| one.operator == other.operator),
        (Kind::Chain(_, one), Kind::Chain(_, other)) => pairs(one, other, |one, other| {
            one.relation == other.relation && one.modulus.is_some() == other.modulus.is_some()
        }),
        (Kind::List(one), Kind::List(other)) => pairs(one, other, |one, other| match (one, other) {
            (Part::Range(one), Part::Range(other)) => is_same_range(one, other),
            _ => discriminant(one) == discriminant(other),
        }),
        (Kind::Fold(one), Kind::Fold(other)) => {
            one.folding == other.folding
                && pairs(&one.clauses, &other.clauses, |one, other| match (one, other) {
                    (Clause::For(_, one), Clause::For(_, other)) => is_same_domain(one, other),
                    _ => discriminant(one) == discriminant(other),
                })
        }
        (Kind::Member(_, one), Kind::Member(_, other)) => is_same_domain(one, other),
        (Kind::Slice(_, one), Kind::Slice(_, other)) => is_same_range(one, other),
        (Kind::Packet(one, side), Kind::Packet(other, other_side)) => {
            let named = |name: &PacketName| if let PacketName::Named(number) = *name { Some(number) } else { None };
            side == other_side && named(one) == named(other)
        }
        (Kind::Not(_) | Kind::All(_) | Kind::Any(_) | Kind::If(_) | Kind::Index(_), _) => {
            discriminant(&one.kind) == discriminant(&other.kind)
        }
        _ => false,
    };
    is_alike && pairs(&one.parts(), &other.parts(), |one, other| is_same(one, other))
}

fn pairs<T>(one: &[T], other: &[T], is_alike: fn(&T, &T) -> bool) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_alike(one, other))
}

fn is_same_range(one: &Interval, other: &Interval) -> bool {
    one.parts().len() == other.parts().len() && one.step.is_some() == other.step.is_some()
}

fn is_same_domain(one: &Domain, other: &Domain) -> bool {
    match (one, other) {
        (Domain::Range(one), Domain::Range(other)) => is_same_range(one, other),
        (Domain::Entries(_), Domain::Entries(_)) => true,
        _ => false,
    }
}
