//! A script as a flat list of instructions, so that a place in it is one number.
//!
//! Every loop ends in `Again` or `Freely`, and nothing else jumps backward. So if the states at the lowest place go
//! first, all that will reach a place in one turn of a loop have met there before any of them moves on.

use crate::language::script::{Action, Choice, Move, Operand, PacketRef, Reported, Statement};
use crate::language::source::Span;
use crate::tricks::prepared::Prepared;

#[derive(Clone, Copy)]
pub enum Instruction<'a> {
    Make(&'a Move),
    Let {
        variable: usize,
        value: Operand,
    },
    Choose {
        variable: usize,
        options: Operand,
        condition: Option<Operand>,
    },
    CutAnywhere(PacketRef),
    Shuffle(PacketRef),
    Riffle([PacketRef; 2]),
    Show(Operand),
    Deduce {
        hidden: &'a Reported,
        clues: &'a [Reported],
    },
    Tally(Operand),
    Unless {
        condition: Operand,
        skip_to: usize,
    },
    Skip(usize),
    /// Sets a counter to a number of turns.
    Count {
        counter: usize,
        times: Operand,
    },
    CountDown {
        counter: usize,
        exit: usize,
    },
    /// Sets a counter to the length of a list, and keeps the list in the next variable unless it is steady.
    Begin {
        counter: usize,
        entries: Operand,
    },
    Next {
        counter: usize,
        entries: Operand,
        variable: usize,
        exit: usize,
    },
    /// The end of a loop's turn.
    Again {
        start: usize,
    },
    /// Where a `repeat any times` either takes a turn or goes on.
    Freely {
        start: usize,
        is_outermost: bool,
    },
    Finish,
}

pub struct Program<'a> {
    pub instructions: Vec<Instruction<'a>>,
    /// For each instruction, the statement that it comes from.
    pub spans: Vec<Span>,
    /// The script's variables, and after them two for each depth of loop.
    pub variables: usize,
    /// The first statement that the search cannot follow.
    pub unsupported: Option<Span>,
}

impl<'a> Program<'a> {
    pub fn new(prepared: &'a Prepared) -> Self {
        let variables = prepared.trick.variables.len();
        let mut program = Self { instructions: Vec::new(), spans: Vec::new(), variables, unsupported: None };
        program.block(&prepared.trick.statements, variables, prepared);
        program.add(Instruction::Finish, Span::default());
        program
    }

    /// The places that can come next.
    pub fn after(&self, place: usize) -> Vec<usize> {
        match self.instructions[place] {
            Instruction::Unless { skip_to: other, .. }
            | Instruction::CountDown { exit: other, .. }
            | Instruction::Next { exit: other, .. }
            | Instruction::Freely { start: other, .. } => vec![place + 1, other],
            Instruction::Skip(only) | Instruction::Again { start: only } => vec![only],
            Instruction::Finish => Vec::new(),
            _ => vec![place + 1],
        }
    }

    /// The first place of the loop that ends here, if one does.
    pub fn loop_start(&self, place: usize) -> Option<usize> {
        match self.instructions[place] {
            Instruction::Again { start } | Instruction::Freely { start, .. } => Some(start),
            _ => None,
        }
    }

    pub fn is_free_loop(&self, place: usize) -> bool {
        matches!(self.instructions[place], Instruction::Freely { .. })
    }

    pub fn is_outermost_free_loop(&self, place: usize) -> bool {
        matches!(self.instructions[place], Instruction::Freely { is_outermost: true, .. })
    }

    fn add(&mut self, instruction: Instruction<'a>, span: Span) -> usize {
        self.instructions.push(instruction);
        self.spans.push(span);
        self.instructions.len() - 1
    }

    /// Points the forward jump at a place to the next instruction that will be added.
    fn land(&mut self, jump: usize) {
        let here = self.instructions.len();
        if let Instruction::Unless { skip_to: target, .. }
        | Instruction::Skip(target)
        | Instruction::CountDown { exit: target, .. }
        | Instruction::Next { exit: target, .. } = &mut self.instructions[jump]
        {
            *target = here;
        }
    }

    /// `counter` is the first variable after the script's own, and two for each enclosing loop.
    fn block(&mut self, block: &'a [Statement], counter: usize, prepared: &'a Prepared) {
        for &Statement { span, ref action } in block {
            let mut looped = |opening: Option<Instruction<'a>>, test: Instruction<'a>, body: &'a [Statement]| {
                self.variables = self.variables.max(counter + 2);
                opening.into_iter().for_each(|opening| _ = self.add(opening, span));
                let start = self.add(test, span);
                self.block(body, counter + 2, prepared);
                self.add(Instruction::Again { start }, span);
                self.land(start);
            };
            match *action {
                Action::Repeat { times, ref body } => {
                    looped(
                        Some(Instruction::Count { counter, times }),
                        Instruction::CountDown { counter, exit: 0 },
                        body,
                    );
                }
                Action::While { condition, ref body } => {
                    looped(None, Instruction::Unless { condition, skip_to: 0 }, body)
                }
                Action::ForEach { variable, entries, ref body } => {
                    let next = Instruction::Next { counter, entries, variable, exit: 0 };
                    looped(Some(Instruction::Begin { counter, entries }), next, body);
                }
                Action::RepeatFreely(ref body) => {
                    let entry = self.add(Instruction::Skip(0), span);
                    self.block(body, counter + 2, prepared);
                    self.land(entry);
                    let is_outermost = counter == prepared.trick.variables.len();
                    self.add(Instruction::Freely { start: entry + 1, is_outermost }, span);
                }
                Action::If { condition, ref then, ref otherwise } => {
                    let test = self.add(Instruction::Unless { condition, skip_to: 0 }, span);
                    self.block(then, counter, prepared);
                    let exit = self.add(Instruction::Skip(0), span);
                    self.land(test);
                    self.block(otherwise, counter, prepared);
                    self.land(exit);
                }
                Action::Choose(Choice { ref ranges, condition, weight }) => {
                    let reads_another = |&(own, range): &(usize, Operand)| {
                        let read = &prepared.formula(range).variables;
                        ranges.iter().any(|(other, _)| *other != own && read.contains(other))
                    };
                    if weight.is_some() || (ranges.len() > 1 && condition.is_some()) || ranges.iter().any(reads_another)
                    {
                        self.unsupported.get_or_insert(span);
                    }
                    for &(variable, options) in ranges {
                        match prepared.formula(options).by_position.filter(|_| condition.is_none()) {
                            Some([options, card]) => {
                                self.add(
                                    Instruction::Choose { variable: prepared.trick.spare(), options, condition },
                                    span,
                                );
                                self.add(Instruction::Let { variable, value: card }, span);
                            }
                            None => _ = self.add(Instruction::Choose { variable, options, condition }, span),
                        }
                    }
                }
                Action::RiffleShuffle(_) | Action::Overhand(_) | Action::Given(_) | Action::Find(_) => {
                    self.unsupported.get_or_insert(span);
                }
                Action::Do { ref body, .. } => self.block(body, counter, prepared),
                Action::Say(_) => {}
                Action::Make(ref handling) => _ = self.add(Instruction::Make(handling), span),
                Action::CutAnywhere(packet) => _ = self.add(Instruction::CutAnywhere(packet), span),
                Action::Shuffle(packet) => _ = self.add(Instruction::Shuffle(packet), span),
                Action::Riffle { from, into } => _ = self.add(Instruction::Riffle([from, into]), span),
                Action::Let { variable, value } => _ = self.add(Instruction::Let { variable, value }, span),
                Action::Show(effect)
                | Action::Require { condition: effect, .. }
                | Action::Invariant { condition: effect, .. } => _ = self.add(Instruction::Show(effect), span),
                Action::Deduce { ref hidden, ref clues } => _ = self.add(Instruction::Deduce { hidden, clues }, span),
                Action::Tally(Reported { value, .. }) => _ = self.add(Instruction::Tally(value), span),
            }
        }
    }
}
