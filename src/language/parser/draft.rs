//! A trick as far as it has been read, and the names that its present line can reach.

use super::cursor::Parsed;
use crate::language::items::{Column, Declared, Namespace, Trick};
use crate::language::lexer::Lexeme;
use crate::language::script::{Operand, PacketRef, Purpose, Reported};
use crate::language::source::Span;
use crate::language::tree::{Clause, Expr, Name};
use crate::words::{commas, excerpt, join};
use std::{collections::BTreeMap, sync::Arc};

/// The most variables that a trick or a routine may name, and the most packets.
const MAX_NAMES: usize = 200;
const MAX_STATEMENTS: usize = 10_000;

pub(super) type Routines = BTreeMap<Arc<str>, Routine>;

pub(super) struct Routine {
    pub name: Name,
    /// Each name, and whether it is a packet's.
    pub parameters: Vec<(Name, bool)>,
    /// The parser's last and next tokens before its first statement.
    pub start: (Lexeme, Lexeme),
}

impl Routine {
    /// Such as `do drop(p, n)`.
    pub fn usage(&self) -> String {
        let parameters = join(self.parameters.iter().map(|(name, _)| &name.text), ", ");
        excerpt(&format!("do {}({parameters})", self.name.text))
    }
}

pub(super) struct Draft<'r> {
    pub trick: Trick,
    /// The routines above it.
    pub routines: &'r Routines,
    /// The routine whose own text this is, if it is not a trick's.
    pub defining: Option<Arc<str>>,
    /// The trick's own names or, while a routine is being written out, that routine's.
    pub names: Namespace,
    /// Each packet of a routine's own, by where its name is first written. No routine runs inside itself, so all its
    /// uses can share them.
    own_packets: Vec<((bool, Span), usize)>,
    statements: usize,
    pub has_tally: bool,
    pub has_else_if: bool,
    /// The first block whose `end` is indented as if it belonged to an outer one.
    pub misclosed: Option<Span>,
}

impl<'r> Draft<'r> {
    pub fn new(clauses: Vec<Clause>, for_all: Vec<Declared>, routines: &'r Routines) -> Self {
        let declared = for_all.iter().map(|variable| &variable.name);
        let variables = Vec::from_iter(clauses.iter().filter_map(Clause::variable).chain(declared).cloned());
        let names = Namespace { variables: variables.iter().cloned().zip(0..).collect(), ..Namespace::default() };
        let trick = Trick { clauses, for_all, variables, ..Trick::default() };
        let mut draft = Self {
            trick,
            routines,
            defining: None,
            names,
            own_packets: Vec::new(),
            statements: 0,
            has_tally: false,
            has_else_if: false,
            misclosed: None,
        };
        draft.nameless_variable(Span::default());
        draft
    }

    pub fn finish(mut self) -> Trick {
        self.trick.namespaces.insert(0, self.names);
        self.trick
    }

    /// Where a part of the text is reported to be. The prelude is not in the user's file, so its parts are all at the
    /// line that makes the move.
    pub fn placed(&self, span: Span) -> Span {
        self.names.built_in_at.unwrap_or(span)
    }

    pub fn count_statement(&mut self, span: Span) -> Parsed<()> {
        self.statements += usize::from(self.names.built_in_at.is_none());
        if self.statements > MAX_STATEMENTS {
            let limit = commas(MAX_STATEMENTS);
            return Err(span.error(format!("the limit is {limit} statements, with those of each `do` written out")));
        }
        Ok(())
    }

    pub fn operand(&mut self, expr: Expr, purpose: Purpose) -> Operand {
        let operand = Operand(self.trick.operands.len());
        self.trick.operands.push((expr, purpose));
        self.names.operands.push(operand);
        operand
    }

    pub fn reported(&mut self, column: Column) -> Reported {
        Reported { heading: column.heading, value: self.operand(column.value, Purpose::Reported) }
    }

    /// A slot that no name reaches yet.
    pub fn fresh_variable(&mut self, name: Name) -> usize {
        self.trick.variables.push(name);
        self.trick.variables.len() - 1
    }

    pub fn nameless_variable(&mut self, span: Span) -> usize {
        self.fresh_variable(Name { text: "".into(), span })
    }

    /// The slot of a variable, which is added if it is new.
    pub fn variable(&mut self, name: Name) -> Parsed<usize> {
        if let Some(slot) = known(&name, &self.names.variables, &self.names.packets)? {
            return Ok(slot);
        }
        let slot = self.fresh_variable(Name { span: self.placed(name.span), ..name.clone() });
        self.names.variables.push((name, slot));
        Ok(slot)
    }

    /// The same for a packet.
    pub fn packet(&mut self, name: Name) -> Parsed<PacketRef> {
        if let Some(packet) = known(&name, &self.names.packets, &self.names.variables)? {
            return Ok(packet);
        }
        let written_at = (self.names.built_in_at.is_some(), name.span);
        let shared = self.own_packets.iter().find(|(known, _)| *known == written_at).map(|&(_, number)| number);
        let number = shared.unwrap_or(self.trick.packets.len());
        if shared.is_none() {
            self.trick.packets.push(Name { span: self.placed(name.span), ..name.clone() });
            self.own_packets.push((written_at, number));
        }
        self.names.packets.push((name, PacketRef::Named(number)));
        Ok(PacketRef::Named(number))
    }

    /// The place of a `find` among the trick's unknowns. One that is written out twice is one unknown.
    pub fn unknown(&mut self, name: Name) -> Parsed<usize> {
        let unknowns = &mut self.trick.unknowns;
        match unknowns.iter().position(|known| known.text == name.text) {
            Some(place) if unknowns[place].span == name.span => Ok(place),
            Some(_) => Err(name.span.error(format!(
                "an earlier `find` looks for `{}`; give each its own name, or put one in a loop",
                excerpt(&name.text)
            ))),
            None => {
                unknowns.push(name);
                Ok(unknowns.len() - 1)
            }
        }
    }
}

/// What a name stands for among those of its own kind. None if it is new, and there is room for it.
fn known<T: Copy, U>(name: &Name, own_kind: &[(Name, T)], other_kind: &[(Name, U)]) -> Parsed<Option<T>> {
    if let Some(&(_, meaning)) = own_kind.iter().find(|(known, _)| known.text == name.text) {
        Ok(Some(meaning))
    } else if other_kind.iter().any(|(known, _)| known.text == name.text) {
        Err(name.span.error(format!(
            "`{0}` cannot be both a packet and a variable. `packet` lays cards on the table, and `let` names a value. \
             To move a card that has a name, `take` it. To pick a packet, use piles: `choose {0} in 1..2`, and then `pile({0})`",
            excerpt(&name.text)
        )))
    } else if own_kind.len() >= MAX_NAMES {
        Err(name.span.error(format!("the limit in one trick is {MAX_NAMES} variables and as many packets")))
    } else {
        Ok(None)
    }
}
