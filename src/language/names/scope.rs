//! What has a name at one place in a file.

use crate::language::items::Definition;
use crate::language::memo::Memos;
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{Name, PacketName};
use crate::words::{commas, excerpt};
use std::{collections::HashMap, sync::Arc};

const MAX_VARIABLES: usize = 64;
/// The most levels of an expression's tree, with those of the definitions that it calls. The stages after this one
/// recurse that deep.
const MAX_HEIGHT: usize = 2000;

pub type Resolved<T = ()> = Result<T, Diagnostic>;

/// The definitions so far.
#[derive(Default)]
pub struct Defined {
    pub definitions: Vec<Definition>,
    pub numbers: HashMap<Arc<str>, usize>,
    /// Every function of the file, above this line or not: its number, and how many parameters it has.
    pub announced: HashMap<Arc<str>, (usize, usize)>,
    pub memos: Arc<Memos>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It has a value, so `name(x)` is a call.
    Value,
    /// It is or may be a theorem's sequence, so `name(x)` is an entry.
    Sequence,
}

/// The recursion whose last line is being read.
pub struct Recurring {
    pub name: Arc<str>,
    pub parameters: usize,
    pub starts: i64,
    pub shift: i64,
}

pub struct Scope<'a> {
    pub defined: &'a Defined,
    /// The variables, by slot.
    pub slots: Vec<(Arc<str>, Role)>,
    pub recurring: Option<Recurring>,
    /// Whether it is in a definition, which may call itself and those below it.
    pub may_look_ahead: bool,
    pub looks_ahead: bool,
    /// In a general recursion of several lines, its name, which wins there over any built-in.
    pub own_name: Option<Arc<str>>,
    /// In a trick, the packets that it names.
    pub packets: Option<Vec<(Arc<str>, PacketName)>>,
    /// In a move of the prelude, the user's statement that makes it.
    pub built_in_at: Option<Span>,
    pub depth: usize,
    pub height: usize,
}

impl<'a> Scope<'a> {
    pub fn new(defined: &'a Defined) -> Self {
        Self {
            defined,
            slots: Vec::new(),
            recurring: None,
            may_look_ahead: false,
            looks_ahead: false,
            own_name: None,
            packets: None,
            built_in_at: None,
            depth: 0,
            height: 0,
        }
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.slots.iter().rposition(|(known, _)| &**known == name)
    }

    /// Gives the next slot to a variable whose name is not taken.
    pub fn declare(&mut self, name: &Name, role: Role) -> Resolved {
        if self.slot(&name.text).is_some() {
            return Err(name.span.error(format!("`{}` is named twice", excerpt(&name.text))));
        } else if self.slots.len() >= MAX_VARIABLES {
            return Err(name.span.error(format!("the limit is {MAX_VARIABLES} variables")));
        }
        self.slots.push((name.text.clone(), role));
        Ok(())
    }

    /// The same for the variable of a sum or the like, which may hide an outer one.
    pub fn bind(&mut self, name: &Name) {
        self.slots.push((name.text.clone(), Role::Value));
    }

    /// Takes a slot that no name reaches.
    pub fn reserve(&mut self) {
        self.slots.push(("".into(), Role::Value));
    }

    /// Notes that the tree goes this many levels below the present one.
    pub fn reach(&mut self, levels: usize, span: Span) -> Resolved {
        self.height = self.height.max(self.depth + levels);
        if self.height > MAX_HEIGHT {
            let limit = commas(MAX_HEIGHT);
            return Err(
                span.error(format!("with the definitions that it calls, this passes the limit of {limit} levels"))
            );
        }
        Ok(())
    }
}
