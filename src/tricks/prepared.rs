//! A trick with its expressions compiled, ready to be performed many times.

use super::running_totals::TotalsCache;
use crate::language::closures::{Compiled, Compiler, Words};
use crate::language::items::{Definition, Trick};
use crate::language::script::{Action, Operand, Purpose, Statement};
use crate::language::source::Source;
use crate::language::tree::{Expr, Kind};
use crate::language::types::Type;
use crate::language::typing::Typing;
use crate::language::value::Value;
use std::{sync::OnceLock, time::Duration};

pub struct Formula {
    pub expr: Expr,
    /// None if only the plain evaluator can take it.
    pub compiled: Option<Compiled>,
    /// It reads no packet and no variable that can change, so it is worked out once.
    pub is_steady: bool,
    /// The variables that it reads, unless it is steady.
    pub variables: Vec<usize>,
}

pub struct Prepared<'a> {
    pub trick: &'a Trick,
    pub definitions: &'a [Definition],
    pub source: &'a Source,
    /// The time for one value.
    pub allowed: Duration,
    pub types: Vec<Type>,
    pub words: Words,
    formulas: Vec<Formula>,
    pub repeats_freely: bool,
    pub first_deduce: Option<&'a Statement>,
    pub tally: Option<&'a Statement>,
}

impl<'a> Prepared<'a> {
    pub fn new(trick: &'a Trick, definitions: &'a [Definition], source: &'a Source, allowed: Duration) -> Self {
        let types = Typing::new(definitions).trick(trick).expect("the types were checked when the file was read");
        Self::compiled(trick, &trick.operands, types, definitions, source, allowed)
    }

    /// The same trick with other operands, which have more variables after its own. None if their types do not fit.
    pub fn extended(&self, operands: Vec<(Expr, Purpose)>, more_variables: usize) -> Option<Self> {
        let Self { trick, definitions, source, allowed, .. } = *self;
        let mut variables = trick.variables.clone();
        variables.extend(vec![trick.variables[trick.spare()].clone(); more_variables]);
        let typed = Trick { operands, variables, ..trick.clone() };
        let types = Typing::new(definitions).trick(&typed).ok()?;
        Some(Self::compiled(trick, &typed.operands, types, definitions, source, allowed))
    }

    fn compiled(
        trick: &'a Trick,
        operands: &[(Expr, Purpose)],
        types: Vec<Type>,
        definitions: &'a [Definition],
        source: &'a Source,
        allowed: Duration,
    ) -> Self {
        let mut compiler = Compiler::new(definitions, types.len(), allowed);
        let changes = |slot: usize| {
            let sets =
                |(_, purpose): &(Expr, Purpose)| [Purpose::Value(slot), Purpose::Entries(slot)].contains(purpose);
            slot >= trick.spare() || operands.iter().any(sets)
        };
        let changes: Vec<bool> = (0..types.len()).map(changes).collect();
        let formula = |(expr, purpose): &(Expr, Purpose)| {
            // A rearrangement finds a list in the spare variable, where others find a number.
            let compiled = (*purpose != Purpose::Rearrangement).then(|| compiler.compile(expr, &types)).flatten();
            Formula::new(expr.clone(), compiled, &changes)
        };
        let formulas = operands.iter().map(formula).collect();
        let first = |is_wanted: fn(&Action) -> bool| trick.each_statement().find(|each| is_wanted(&each.action));
        Self {
            trick,
            definitions,
            source,
            allowed,
            types,
            words: compiler.words(),
            formulas,
            repeats_freely: first(|action| matches!(action, Action::RepeatFreely(_))).is_some(),
            first_deduce: first(|action| matches!(action, Action::Deduce { .. })),
            tally: first(|action| matches!(action, Action::Tally(_))),
        }
    }

    /// The same trick with every expression left to the plain evaluator.
    #[cfg(test)]
    pub fn uncompiled(mut self) -> Self {
        self.formulas.iter_mut().for_each(|formula| formula.compiled = None);
        self
    }

    #[inline]
    pub fn formula(&self, operand: Operand) -> &Formula {
        &self.formulas[operand.0]
    }

    pub fn has_chance(&self) -> bool {
        !self.repeats_freely && self.first_deduce.is_none()
    }

    /// `deck` or `pile 2`.
    pub fn packet_name(&self, packet: usize) -> String {
        let named = &self.trick.packets;
        named.get(packet).map_or_else(|| format!("pile {}", packet - named.len()), |name| name.text.to_string())
    }
}

impl Formula {
    pub fn is_empty_list(&self) -> bool {
        matches!(&self.expr.kind, Kind::List(entries) if entries.is_empty())
    }

    fn new(expr: Expr, compiled: Option<Compiled>, changes: &[bool]) -> Self {
        let mut variables = Vec::new();
        let mut reads_packets = false;
        expr.visit(&mut |part| match part.kind {
            Kind::Variable(slot) if slot < changes.len() => variables.push(slot),
            Kind::Packet(..) => reads_packets = true,
            _ => {}
        });
        variables.sort_unstable();
        variables.dedup();
        let is_steady = !reads_packets && !variables.iter().any(|&slot| changes[slot]);
        variables.retain(|_| !is_steady);
        Self { expr, compiled, is_steady, variables }
    }
}

/// A trick in one case of its `for` line.
pub struct Setting<'a> {
    pub prepared: &'a Prepared<'a>,
    /// The variables before the first statement.
    pub start: Vec<Option<Value>>,
    /// For each steady formula, its value once it is known.
    pub steady: Vec<OnceLock<Value>>,
    pub running_totals: TotalsCache,
}

impl<'a> Setting<'a> {
    pub fn new(prepared: &'a Prepared<'a>, given: &[Value]) -> Self {
        let start = (0..prepared.types.len()).map(|slot| given.get(slot).cloned()).collect();
        Self {
            prepared,
            start,
            steady: vec![OnceLock::new(); prepared.formulas.len()],
            running_totals: TotalsCache::default(),
        }
    }

    #[inline]
    pub fn steady(&self, operand: Operand) -> Option<&Value> {
        self.steady[operand.0].get()
    }
}
