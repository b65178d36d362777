//! A script as a flat list of instructions, with the variables that are live at each.

use crate::language::script::{Action, Choice, Find, Move, Operand, PacketRef, Reported, Sought, Statement};
use crate::language::source::Span;
use crate::tricks::prepared::Prepared;
use std::mem;

/// The counters that each depth of loop or route has. A loop keeps its turns, and then its list. A route keeps the
/// moves that it has left, the row of its crib sheet, and its most moves.
const COUNTERS: usize = 3;

/// A choice that only rearranges cards.
#[derive(Clone, Copy)]
pub enum Mixing {
    Cut(PacketRef),
    Shuffle(PacketRef),
    Riffle([PacketRef; 2]),
    RiffleShuffle(PacketRef),
    Overhand(PacketRef),
}

pub enum Instruction<'a> {
    Make(&'a Move),
    Let {
        variable: usize,
        value: Operand,
    },
    Choose(&'a Choice),
    Mix(Mixing),
    Show(Operand),
    /// What follows may rely on it, so unlike a `Show` it is settled before the performance goes on.
    Require(Operand),
    Given(Operand),
    /// A performance in which this weight is 0 was never an option.
    Weighted(Operand),
    Deduce {
        hidden: &'a Reported,
        clues: &'a [Reported],
    },
    Unless {
        condition: Operand,
        exit: usize,
    },
    Jump(usize),
    /// The head of a `while`. States are kept here, so that a loop that comes round again is noticed.
    Rest,
    /// The head of a `repeat any times`.
    Freely {
        exit: usize,
    },
    Count {
        counter: usize,
        times: Operand,
    },
    CountDown {
        counter: usize,
        exit: usize,
    },
    Begin {
        counter: usize,
        entries: Operand,
    },
    Next {
        counter: usize,
        variable: usize,
        exit: usize,
    },
    FindValue {
        find: &'a Find,
        variable: usize,
        options: Operand,
    },
    FindOrder {
        find: &'a Find,
        packet: PacketRef,
    },
    /// A route first settles its length, one move at a time, and then takes its moves.
    StartRoute {
        find: &'a Find,
        counter: usize,
        most: Operand,
    },
    Lengthen {
        counter: usize,
    },
    TakeMove {
        counter: usize,
        starts: Vec<usize>,
        exit: usize,
    },
    Finish,
}

#[derive(Default)]
pub struct Program<'a> {
    pub instructions: Vec<Instruction<'a>>,
    /// For each instruction, the statement that it comes from.
    pub spans: Vec<Span>,
    /// For each instruction, whether each variable or counter may yet be read.
    pub liveness: Vec<Vec<bool>>,
    /// The script's variables, and then the counters.
    pub slots: usize,
    /// For each instruction, the expressions that it works out.
    pub operands: Vec<Vec<Operand>>,
}

impl<'a> Program<'a> {
    pub fn new(prepared: &'a Prepared) -> Self {
        let mut program = Self { slots: prepared.types.len(), ..Self::default() };
        program.block(&prepared.trick.statements, program.slots);
        program.add(Instruction::Finish, Span::default(), Vec::new());
        program.find_liveness(prepared);
        program
    }

    fn add(&mut self, instruction: Instruction<'a>, span: Span, operands: Vec<Operand>) -> usize {
        self.instructions.push(instruction);
        self.spans.push(span);
        self.operands.push(operands);
        self.instructions.len() - 1
    }

    /// Points a forward jump to the next instruction that will be added.
    fn land(&mut self, jump: usize) {
        let here = self.instructions.len();
        if let Instruction::Unless { exit, .. }
        | Instruction::Jump(exit)
        | Instruction::Freely { exit }
        | Instruction::CountDown { exit, .. }
        | Instruction::Next { exit, .. }
        | Instruction::TakeMove { exit, .. } = &mut self.instructions[jump]
        {
            *exit = here;
        }
    }

    /// `counter` is the first slot that no loop around the block has taken.
    fn block(&mut self, block: &'a [Statement], counter: usize) {
        block.iter().for_each(|statement| self.statement(statement, counter));
    }

    /// A loop's body, which goes back to `head`.
    fn turn(&mut self, body: &'a [Statement], head: usize, counter: usize) {
        self.block(body, counter + COUNTERS);
        self.add(Instruction::Jump(head), self.spans[head], Vec::new());
    }

    fn statement(&mut self, statement: &'a Statement, counter: usize) {
        self.slots = self.slots.max(counter + COUNTERS);
        let add = |program: &mut Self, instruction| {
            program.add(instruction, statement.span, statement.action.parts().operands)
        };
        let add_bare = |program: &mut Self, instruction| program.add(instruction, statement.span, Vec::new());
        let simple = match statement.action {
            Action::Make(ref handling @ Move::Rearrange { packet, .. }) => {
                // The shuffle itself is called on numbered cards, and reads nothing of the performance.
                self.add(Instruction::Make(handling), statement.span, packet.operand().into_iter().collect());
                return;
            }
            Action::Make(ref handling) => Instruction::Make(handling),
            Action::Let { variable, value } => Instruction::Let { variable, value },
            Action::CutAnywhere(packet) => Instruction::Mix(Mixing::Cut(packet)),
            Action::Shuffle(packet) => Instruction::Mix(Mixing::Shuffle(packet)),
            Action::Riffle { from, into } => Instruction::Mix(Mixing::Riffle([from, into])),
            Action::RiffleShuffle(packet) => Instruction::Mix(Mixing::RiffleShuffle(packet)),
            Action::Overhand(packet) => Instruction::Mix(Mixing::Overhand(packet)),
            Action::Show(condition) | Action::Invariant { condition, .. } => Instruction::Show(condition),
            Action::Require { condition, .. } => Instruction::Require(condition),
            Action::Given(condition) => Instruction::Given(condition),
            Action::Deduce { ref hidden, ref clues } => Instruction::Deduce { hidden, clues },
            Action::Say(_) | Action::Tally(_) => return,
            Action::Do { ref body, .. } => return self.block(body, counter),
            Action::Choose(ref choice) => {
                add(self, Instruction::Choose(choice));
                for (operand, test) in
                    [(choice.condition, Instruction::Given as fn(_) -> _), (choice.weight, Instruction::Weighted)]
                {
                    operand.into_iter().for_each(|operand| _ = self.add(test(operand), statement.span, vec![operand]));
                }
                return;
            }
            Action::If { condition, ref then, ref otherwise } => {
                let test = add(self, Instruction::Unless { condition, exit: 0 });
                self.block(then, counter);
                let skip = add_bare(self, Instruction::Jump(0));
                self.land(test);
                self.block(otherwise, counter);
                return self.land(skip);
            }
            Action::While { condition, ref body } => {
                let head = add_bare(self, Instruction::Rest);
                let test = add(self, Instruction::Unless { condition, exit: 0 });
                self.turn(body, head, counter);
                return self.land(test);
            }
            Action::RepeatFreely(ref body) => {
                let head = add_bare(self, Instruction::Freely { exit: 0 });
                self.turn(body, head, counter);
                return self.land(head);
            }
            Action::Repeat { times, ref body } => {
                add(self, Instruction::Count { counter, times });
                let head = add_bare(self, Instruction::CountDown { counter, exit: 0 });
                self.turn(body, head, counter);
                return self.land(head);
            }
            Action::ForEach { variable, entries, ref body } => {
                add(self, Instruction::Begin { counter, entries });
                let head = add_bare(self, Instruction::Next { counter, variable, exit: 0 });
                self.turn(body, head, counter);
                return self.land(head);
            }
            Action::Find(ref find) => match find.sought {
                Sought::Value { variable, options } => Instruction::FindValue { find, variable, options },
                Sought::Order(packet) => Instruction::FindOrder { find, packet },
                Sought::Route { most, ref moves } => {
                    add(self, Instruction::StartRoute { find, counter, most });
                    add_bare(self, Instruction::Lengthen { counter });
                    let head = add_bare(self, Instruction::Finish);
                    let mut starts = Vec::new();
                    for body in moves {
                        starts.push(self.instructions.len());
                        self.turn(body, head, counter);
                    }
                    self.instructions[head] = Instruction::TakeMove { counter, starts, exit: 0 };
                    return self.land(head);
                }
            },
        };
        add(self, simple);
    }

    /// Works backward until nothing changes.
    fn find_liveness(&mut self, prepared: &Prepared) {
        self.liveness = vec![vec![false; self.slots]; self.instructions.len()];
        let mut has_changed = true;
        while mem::take(&mut has_changed) {
            for place in (0..self.instructions.len()).rev() {
                let mut is_live = vec![false; self.slots];
                for (next, set) in self.successors(place) {
                    for (slot, &is_live_there) in self.liveness[next].iter().enumerate() {
                        is_live[slot] |= is_live_there && !set.contains(&slot);
                    }
                }
                let read = self.operands[place].iter().flat_map(|&operand| &prepared.formula(operand).variables);
                read.copied().chain(self.counters_read(place)).for_each(|slot| is_live[slot] = true);
                has_changed |= is_live != self.liveness[place];
                self.liveness[place] = is_live;
            }
        }
    }

    /// The instructions that can come next, each with the slots that are set on the way there.
    fn successors(&self, place: usize) -> Vec<(usize, Vec<usize>)> {
        let next = place + 1;
        match self.instructions[place] {
            Instruction::Finish => Vec::new(),
            Instruction::Jump(only) => vec![(only, Vec::new())],
            Instruction::Unless { exit, .. } | Instruction::Freely { exit } | Instruction::CountDown { exit, .. } => {
                vec![(next, Vec::new()), (exit, Vec::new())]
            }
            Instruction::Next { variable, exit, .. } => vec![(next, vec![variable]), (exit, Vec::new())],
            Instruction::TakeMove { ref starts, exit, .. } => {
                starts.iter().chain([&exit]).map(|&start| (start, Vec::new())).collect()
            }
            Instruction::Let { variable, .. } | Instruction::FindValue { variable, .. } => vec![(next, vec![variable])],
            Instruction::Choose(choice) => vec![(next, choice.ranges.iter().map(|&(variable, _)| variable).collect())],
            Instruction::Count { counter, .. }
            | Instruction::Begin { counter, .. }
            | Instruction::StartRoute { counter, .. } => vec![(next, (counter..counter + COUNTERS).collect())],
            _ => vec![(next, Vec::new())],
        }
    }

    fn counters_read(&self, place: usize) -> std::ops::Range<usize> {
        match self.instructions[place] {
            Instruction::CountDown { counter, .. } => counter..counter + 1,
            Instruction::Next { counter, .. } | Instruction::TakeMove { counter, .. } => counter..counter + 2,
            Instruction::Lengthen { counter } => counter..counter + 3,
            _ => 0..0,
        }
    }
}
