//! Finds the places of a packet that a loop reads, as expressions of its variables.

use super::builder::Builder;
use super::rewrite::{call, placeholder, unnamed};
use crate::language::builtins::Role;
use crate::language::script::{PacketRef, Purpose};
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, PacketName, Part};
use crate::tricks::search::program::{Cursor, Instruction, Window};

impl Builder<'_> {
    pub fn find_windows(&mut self, packets: usize) {
        for end in (0..self.here()).filter(|_| self.has_mix).collect::<Vec<usize>>() {
            for packet in 0..packets {
                let Some(lists) = self.places_read(end, packet) else { continue };
                let places = lists.into_iter().map(|list| self.operand(list, Purpose::Reported)).collect();
                match self.program.is_while_loop(end) {
                    true => self.program.cursors.push(Cursor { end, packet, places }),
                    false => self.program.windows.push(Window { end, packet, places }),
                }
            }
        }
    }

    /// None unless a `while` loop or one over a list ends here, leaves the packet alone, and reads it only by places.
    /// Those of a loop over a list must be known before the turn.
    fn places_read(&self, end: usize, packet: usize) -> Option<Vec<Expr>> {
        let start = self.program.loop_start(end).filter(|_| !self.program.is_free_loop(end))?;
        let (body, unknown) = match &self.program.instructions[start..end] {
            body if self.program.is_while_loop(end) => {
                let temporaries =
                    body.iter().filter_map(Instruction::sets).filter(|&variable| variable >= self.first_bound);
                (body, temporaries.map(|variable| self.slot(variable)).collect())
            }
            [Instruction::Next { .. }, body @ ..] => {
                (body, body.iter().filter_map(Instruction::sets).map(|variable| self.slot(variable)).collect())
            }
            _ => return None,
        };
        if body.iter().any(|instruction| instruction.packets().contains(&PacketRef::Named(packet))) {
            return None;
        }
        let mut reads = Reads { packet, first_bound: self.first_bound, unknown, scope: Vec::new(), lists: Vec::new() };
        body.iter()
            .flat_map(Instruction::operands)
            .try_for_each(|operand| reads.within(&self.operands[operand.0].0))?;
        Some(reads.lists).filter(|lists| !lists.is_empty())
    }
}

struct Reads {
    packet: usize,
    first_bound: usize,
    /// The variables whose values cannot be told before the turn.
    unknown: Vec<usize>,
    /// One clause for each variable of the enclosing folds.
    scope: Vec<Clause>,
    lists: Vec<Expr>,
}

impl Reads {
    fn is_own(&self, list: &Expr) -> bool {
        matches!(list.kind, Kind::Packet(PacketName::Named(number), _) if number == self.packet)
    }

    fn can_be_told(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Builtin(builtin, arguments) if builtin.role == Role::Length && self.is_own(&arguments[0]) => true,
            Kind::Packet(..) | Kind::Entry(..) => false,
            Kind::Variable(slot) => !self.unknown.contains(slot),
            _ => expr.parts().into_iter().all(|part| self.can_be_told(part)),
        }
    }

    fn within(&mut self, expr: &Expr) -> Option<()> {
        match &expr.kind {
            Kind::Packet(..) if self.is_own(expr) => None,
            Kind::Index(parts) if self.is_own(&parts[0]) => self.note(None, parts[1].clone()),
            Kind::Slice(list, range) if self.is_own(list) => {
                let place = Expr { kind: Kind::Variable(self.first_bound + self.scope.len()), span: expr.span };
                self.note(Some(Clause::For(unnamed(expr.span), Domain::Range(range.clone()))), place)
            }
            Kind::Builtin(builtin, arguments) if arguments.first().is_some_and(|list| self.is_own(list)) => {
                match builtin.role {
                    Role::Length => Some(()),
                    Role::First => self.note(None, Expr::constant(1i64, expr.span)),
                    Role::Last => self.note(None, call(Role::Length, arguments[0].clone())),
                    _ => None,
                }
            }
            Kind::Fold(fold) => {
                let (scope, unknown) = (self.scope.len(), self.unknown.len());
                for clause in &fold.clauses {
                    clause.parts().into_iter().try_for_each(|part| self.within(part))?;
                    if clause.variable().is_some() {
                        self.enter(clause, expr);
                    }
                }
                self.within(&fold.term)?;
                self.scope.truncate(scope);
                self.unknown.truncate(unknown);
                Some(())
            }
            Kind::Orbit(_) if !self.can_be_told(expr) => None,
            _ => expr.parts().into_iter().try_for_each(|part| self.within(part)),
        }
    }

    fn enter(&mut self, clause: &Clause, fold: &Expr) {
        if clause.parts().into_iter().all(|part| self.can_be_told(part)) {
            self.scope.push(clause.clone());
        } else {
            self.unknown.push(self.first_bound + self.scope.len());
            self.scope.push(placeholder(fold.span));
        }
    }

    /// Adds a place, for each case of the enclosing folds and of one more clause.
    fn note(&mut self, innermost: Option<Clause>, place: Expr) -> Option<()> {
        let mut parts = innermost.iter().flat_map(Clause::parts).chain([&place]);
        parts.all(|part| self.can_be_told(part)).then_some(())?;
        drop(parts);
        let (span, clauses) = (place.span, Vec::from_iter(self.scope.iter().cloned().chain(innermost)));
        let kind = match clauses.is_empty() {
            true => Kind::List(vec![Part::One(place)]),
            false => Kind::Fold(Fold { folding: Folding::List, clauses, term: place }.into()),
        };
        self.lists.push(Expr { kind, span });
        Some(())
    }
}
