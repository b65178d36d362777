//! The names in a theorem.

use super::scope::{Resolved, Role, Scope};
use crate::language::items::{Content, Item, Theorem, Use};
use crate::language::tree::{Expr, Kind, Unresolved};
use crate::words::{excerpt, join};
use std::{collections::HashMap, sync::Arc};

/// The items so far.
#[derive(Default)]
pub struct Earlier {
    pub items: Vec<Item>,
    pub numbers: HashMap<Arc<str>, usize>,
}

impl Scope<'_> {
    pub(super) fn theorem(&mut self, theorem: &mut Theorem, earlier: &Earlier) -> Resolved {
        for variable in &theorem.variables {
            self.declare(&variable.name, if variable.is_sequence { Role::Sequence } else { Role::Value })?;
        }
        if let Some(Expr { kind: Kind::Unresolved(Unresolved::Name(name)), span }) = &theorem.induction
            && self.slot(name).is_none()
        {
            return Err(span.error(format!("`{}` is not in the `for all` line", excerpt(name))));
        }
        self.each(&mut theorem.induction)?;
        for (name, value) in &mut theorem.lets {
            self.expression(value)?;
            self.declare(name, Role::Value)?;
        }
        self.each(&mut theorem.given)?;
        self.each(&mut theorem.cases)?;
        theorem.uses.iter_mut().try_for_each(|used| self.earlier_theorem(used, earlier))?;
        self.each(&mut theorem.shown)
    }

    /// With no arguments, each variable of the earlier theorem stands for the one of the same name.
    fn earlier_theorem(&mut self, used: &mut Use, earlier: &Earlier) -> Resolved {
        let span = used.name.span;
        let name = excerpt(&used.name.text);
        let found = earlier.numbers.get(&used.name.text).map(|&item| (item, &earlier.items[item].content));
        let Some((item, Content::Theorem(lemma))) = found else {
            return Err(span.error(format!("there is no theorem `{name}` above this one")));
        };
        let wanted = || lemma.variables.iter().map(|variable| &variable.name.text);
        used.item = item;
        self.each(&mut used.arguments)?;
        if used.is_bare {
            let slots = wanted().filter_map(|name| self.slot(name));
            used.arguments = slots.map(|slot| Expr { kind: Kind::Variable(slot), span }).collect();
        }
        if used.arguments.len() != lemma.variables.len() {
            return Err(span.error(format!("give a value for each variable: `{name}({})`", join(wanted(), ", "))));
        }
        Ok(())
    }
}
