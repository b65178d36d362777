//! Changes to expressions that keep their meaning.

use crate::language::builtins::{Role, with_role};
use crate::language::items::{Body, Definition};
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Interval, Kind, Name, Part};
use crate::tricks::search::uses::has;

/// While a script is lowered, temporary variables count up from here, clear of the slots of every fold.
pub const FIRST_TEMPORARY: usize = 1 << 30;
/// The most calls that are written out in one expression.
const MOST_INLINED: usize = 100;

/// Puts another expression in place of each variable for which there is one.
pub fn substitute(expr: &mut Expr, replacement: &dyn Fn(usize) -> Option<Kind>) {
    match expr.kind {
        Kind::Variable(slot) if let Some(kind) = replacement(slot) => return expr.kind = kind,
        Kind::Entry(ref mut slot, _) if let Some(Kind::Variable(new)) = replacement(*slot) => *slot = new,
        _ => {}
    }
    expr.parts_mut().into_iter().for_each(|part| substitute(part, replacement));
}

/// Gives the temporary variables the slots after the script's own.
pub fn renumber(expr: &mut Expr, first_bound: usize, temporaries: usize) {
    substitute(expr, &|slot| match slot.checked_sub(FIRST_TEMPORARY) {
        Some(temporary) => Some(Kind::Variable(first_bound + temporary)),
        None => (slot >= first_bound).then_some(Kind::Variable(slot + temporaries)),
    });
}

/// For each part of an expression, how many more variables are in scope there.
pub fn binders(expr: &Expr) -> Vec<usize> {
    match &expr.kind {
        Kind::Fold(fold) => {
            let (mut each, mut bound) = (Vec::new(), 0);
            for clause in &fold.clauses {
                each.extend(vec![bound; clause.parts().len()]);
                bound += usize::from(clause.variable().is_some());
            }
            each.push(bound);
            each
        }
        Kind::Orbit(_) => vec![0, 1],
        _ => vec![0; expr.parts().len()],
    }
}

pub fn has_binder(expr: &Expr) -> bool {
    has(expr, &|kind| matches!(kind, Kind::Fold(_) | Kind::Orbit(_)))
}

/// Whether it reads the variable of a fold.
pub fn reads_bound(expr: &Expr, first_bound: usize) -> bool {
    has(expr, &|kind| matches!(kind, Kind::Variable(slot) if (first_bound..FIRST_TEMPORARY).contains(slot)))
}

pub fn unnamed(span: Span) -> Name {
    Name { text: "".into(), span }
}

/// A clause that takes up a slot, and has one case.
pub fn placeholder(span: Span) -> Clause {
    let only = Kind::List(vec![Part::One(Expr::constant(0i64, span))]);
    Clause::For(unnamed(span), Domain::Entries(Expr { kind: only, span }))
}

pub fn call(role: Role, argument: Expr) -> Expr {
    Expr { span: argument.span, kind: Kind::Builtin(with_role(role), vec![argument]) }
}

pub fn listed(range: Interval) -> Expr {
    Expr { span: range.span(), kind: Kind::List(vec![Part::Range(range.into())]) }
}

/// Cards that are picked from one packet by their places alone.
pub struct Selection {
    pub packet: Expr,
    /// It has a value exactly if the cards do.
    pub places: Expr,
}

impl Selection {
    pub fn of(list: &Expr) -> Option<Self> {
        let span = list.span;
        match &list.kind {
            Kind::Packet(..) => {
                let last = call(Role::Length, list.clone());
                let places = listed(Interval { first: Expr::constant(1i64, span), last, step: None });
                Some(Self { packet: list.clone(), places })
            }
            Kind::Slice(whole, range) => Self::of(whole).map(|Self { packet, places }| Self {
                packet,
                places: Expr { kind: Kind::Slice(places.into(), range.clone()), span },
            }),
            Kind::Builtin(builtin, arguments) if builtin.role == Role::Reverse => Self::of(&arguments[0])
                .map(|Self { packet, places }| Self { packet, places: call(Role::Reverse, places) }),
            _ => None,
        }
    }

    pub fn card_at(self, place: Expr) -> Expr {
        Expr { span: self.packet.span, kind: Kind::Index([self.packet, place].into()) }
    }
}

/// Writes out the definitions that are called on a packet or a slice of one, so that their folds can be seen.
pub fn inline(expr: &mut Expr, first_bound: usize, definitions: &[Definition]) {
    inline_within(expr, first_bound, definitions, &mut { MOST_INLINED });
}

fn inline_within(expr: &mut Expr, depth: usize, definitions: &[Definition], allowance: &mut usize) {
    while let Kind::Call(definition, arguments) = &expr.kind
        && let Body::Plain(body) = &definitions[*definition].body
        && *allowance > 0
        && arguments.iter().any(|argument| Selection::of(argument).is_some())
        && arguments.iter().enumerate().all(|(slot, argument)| can_wait(argument, slot, body))
    {
        *allowance -= 1;
        let mut written = body.clone();
        substitute(&mut written, &|slot| {
            Some(
                arguments
                    .get(slot)
                    .map_or_else(|| Kind::Variable(slot - arguments.len() + depth), |given| given.kind.clone()),
            )
        });
        *expr = written;
    }
    for (bound, part) in binders(expr).into_iter().zip(expr.parts_mut()) {
        inline_within(part, depth + bound, definitions, allowance);
    }
}

/// Whether an argument may be worked out where it is used: it always has a value, or is the first thing that is used.
fn can_wait(argument: &Expr, slot: usize, body: &Expr) -> bool {
    let is_atom = |expr: &Expr| matches!(expr.kind, Kind::Constant(_) | Kind::Variable(_) | Kind::Packet(..));
    let first = std::iter::successors(Some(body), |expr| expr.parts().first().copied()).last();
    let is_used_first = matches!(first, Some(Expr { kind: Kind::Variable(first), .. }) if *first == slot);
    let is_sequence = has(body, &|kind| matches!(kind, Kind::Entry(..)));
    !is_sequence
        && ((is_atom(argument) && argument.parts().into_iter().all(is_atom))
            || (is_used_first && !has_binder(argument)))
}
