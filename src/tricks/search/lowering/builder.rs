//! A program while it is being written: its instructions, and the operands and variables that they add to the script's.

use super::rewrite::{FIRST_TEMPORARY, renumber};
use crate::language::items::Definition;
use crate::language::script::{Operand, Purpose};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind};
use crate::tricks::prepared::Prepared;
use crate::tricks::search::program::{Instruction, Matches, Program};

pub struct Builder<'a> {
    pub definitions: &'a [Definition],
    pub program: Program,
    /// The script's own, and then the new ones.
    pub operands: Vec<(Expr, Purpose)>,
    /// The number of the script's variables, which is the slot of an outermost fold's.
    pub first_bound: usize,
    temporaries: usize,
    /// Whether any card can be undecided.
    pub has_mix: bool,
    /// The statement that is being lowered.
    pub span: Span,
}

impl<'a> Builder<'a> {
    pub fn new(prepared: &Prepared<'a>, has_mix: bool) -> Self {
        Self {
            definitions: prepared.definitions,
            program: Program::default(),
            operands: prepared.trick.operands.clone(),
            first_bound: prepared.trick.variables.len(),
            temporaries: 0,
            has_mix,
            span: Span::default(),
        }
    }

    pub fn add(&mut self, instruction: Instruction) -> usize {
        self.program.instructions.push(instruction);
        self.program.spans.push(self.span);
        self.here() - 1
    }

    /// The place of the next instruction.
    pub fn here(&self) -> usize {
        self.program.instructions.len()
    }

    /// Points the forward jump at a place to the next instruction.
    pub fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Instruction::Unless { skip_to: target, .. }
        | Instruction::Attempt { skip_to: target, .. }
        | Instruction::Matches(Matches { skip_to: target, .. })
        | Instruction::Skip(target)
        | Instruction::Overhand { exit: target, .. }
        | Instruction::CountDown { exit: target, .. }
        | Instruction::Next { exit: target, .. } = &mut self.program.instructions[jump]
        {
            *target = here;
        }
    }

    /// Ends the loop that starts at one place, and is left by the jump at another.
    pub fn close_loop(&mut self, start: usize, test: usize, is_while: bool) {
        self.add(Instruction::Again { start, is_while });
        self.land(test);
    }

    pub fn temporary(&mut self) -> usize {
        self.temporaries += 1;
        self.first_bound + self.temporaries - 1
    }

    /// Two variables in a row, for a loop.
    pub fn counter(&mut self) -> usize {
        [self.temporary(), self.temporary()][0]
    }

    pub fn expr(&self, kind: Kind) -> Expr {
        Expr { kind, span: self.span }
    }

    /// An expression that reads a variable of the script, or a temporary one.
    pub fn read(&self, variable: usize) -> Expr {
        self.expr(Kind::Variable(self.slot(variable)))
    }

    /// How expressions name a variable until the program is finished.
    pub fn slot(&self, variable: usize) -> usize {
        variable.checked_sub(self.first_bound).map_or(variable, |temporary| FIRST_TEMPORARY + temporary)
    }

    pub fn operand(&mut self, expr: Expr, purpose: Purpose) -> Operand {
        self.operands.push((expr, purpose));
        Operand(self.operands.len() - 1)
    }

    /// A `Let` of an expression as it stands.
    pub fn set(&mut self, variable: usize, value: Expr) {
        let value = self.operand(value, Purpose::Value(variable));
        self.add(Instruction::Let { variable, value });
    }

    /// A jump, still to be landed, that is taken if a condition is false as it stands.
    pub fn unless(&mut self, condition: Expr) -> usize {
        let condition = self.operand(condition, Purpose::Condition);
        self.add(Instruction::Unless { condition, skip_to: 0 })
    }

    /// Starts a loop over a list, and gives the place of its `Next`.
    pub fn open_loop(&mut self, variable: usize, entries: Operand) -> usize {
        let counter = self.counter();
        self.add(Instruction::Begin { counter, entries });
        self.add(Instruction::Next { counter, entries, variable, exit: 0 })
    }

    pub fn finish(mut self, prepared: &Prepared<'a>) -> Option<(Program, Prepared<'a>)> {
        self.operands.iter_mut().for_each(|(expr, _)| renumber(expr, self.first_bound, self.temporaries));
        Some((self.program, prepared.extended(self.operands, self.temporaries)?))
    }
}
