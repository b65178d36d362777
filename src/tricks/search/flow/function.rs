//! A pure expression of a few numbers. It is known by its table of values, so its spelling does not matter.

use crate::language::eval::Machine;
use crate::language::source::Cause;
use crate::language::tree::{Expr, Kind};
use crate::language::value::Value;
use crate::tricks::prepared::Prepared;
use crate::tricks::search::uses::has;
use hashbrown::HashMap;
use std::cell::{Cell, RefCell};

/// A definition may take long to have no value, so it is not tried again after this many such cases.
const MOST_FAULTS: usize = 4;

pub struct Function {
    /// Its arguments are the first slots.
    expr: Expr,
    known: RefCell<HashMap<Vec<i64>, Option<Value>>>,
    faults_left: Cell<usize>,
}

impl Function {
    pub fn new(expr: Expr) -> Self {
        let may_be_slow = has(&expr, &|kind| matches!(kind, Kind::Call(..)));
        Self {
            expr,
            known: RefCell::default(),
            faults_left: Cell::new(if may_be_slow { MOST_FAULTS } else { usize::MAX }),
        }
    }

    /// None if it has no value there, or has been given up.
    pub fn at(&self, arguments: &[i64], prepared: &Prepared) -> Option<Value> {
        let work_out = || {
            let faults_left = self.faults_left.get().checked_sub(1)?;
            let variables = arguments.iter().map(|&word| word.into()).collect();
            let value = Machine::new(prepared.definitions, variables, prepared.allowed).value(&self.expr);
            value
                .map_err(|fault| self.faults_left.set(if fault.cause == Cause::OutOfTime { 0 } else { faults_left }))
                .ok()
        };
        self.known.borrow_mut().entry_ref(arguments).or_insert_with(work_out).clone()
    }
}
