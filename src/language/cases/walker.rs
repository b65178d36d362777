//! Walks the cases of one chunk. It stays on machine words for as long as cases hold there. A clause that words cannot
//! settle, and every case that fails, goes to the plain evaluator.

use super::batches::{Pacing, Settled};
use super::chunks::Chunk;
use super::harvest::{Failure, Harvest, Mishap};
use super::question::{Cases, MAX_CASES};
use super::shortcuts::{Shortcuts, WordClause};
use crate::language::eval::Machine;
use crate::language::members::Members;
use crate::language::packets::NoPackets;
use crate::language::quick::{Compiled, WordMembers, Words};
use crate::language::source::Fault;
use crate::language::tree::Clause;
use crate::language::types::Type;
use crate::language::value::{Value, too_long};
use crate::words::commas;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{mem, ops::Range};

/// A harvest is handed on once its values weigh this much, so that memory stays bounded.
const FULL_HARVEST: usize = 1 << 16;

type Flow = ControlFlow<()>;

pub struct Walker<'w> {
    cases: &'w Cases<'w>,
    shortcuts: Option<&'w Shortcuts>,
    harvest: Harvest,
    weight: usize,
    hand_on: &'w dyn Fn(Harvest),
    unwanted: &'w AtomicBool,
}

/// The walk on machine words. `slots` counts the variables that have values.
struct OnWords<'a, 'w> {
    walker: &'a mut Walker<'w>,
    shortcuts: &'w Shortcuts,
    words: Words,
    pacings: Vec<Option<Pacing>>,
}

impl<'w> Walker<'w> {
    pub fn new(
        cases: &'w Cases<'w>,
        shortcuts: Option<&'w Shortcuts>,
        hand_on: &'w dyn Fn(Harvest),
        unwanted: &'w AtomicBool,
    ) -> Self {
        Self { cases, shortcuts, harvest: Harvest::default(), weight: 0, hand_on, unwanted }
    }

    /// Gives what has not been handed on by the end of the chunk.
    pub fn walk(mut self, chunk: Chunk) -> Harvest {
        let _ = match chunk {
            Chunk::Whole => self.clauses(0, &mut self.cases.machine(Vec::new())),
            Chunk::Ranks(level, ranks) => {
                self.members(level.clause, &mut self.cases.machine(level.earlier.clone()), &level.members, ranks)
            }
        };
        self.harvest
    }

    #[inline(always)]
    fn goes_on(&self) -> Flow {
        if self.unwanted.load(Relaxed) { Break(()) } else { Continue(()) }
    }

    #[inline(always)]
    fn gained(&mut self, weight: usize) {
        self.weight += weight;
        if self.weight >= FULL_HARVEST {
            self.weight = 0;
            (self.hand_on)(mem::take(&mut self.harvest));
        }
    }

    fn add(&mut self, settled: &Settled, columns: &[Compiled]) {
        self.harvest.cases += settled.cases as u64;
        if !columns.is_empty() {
            for case in 0..settled.cases {
                self.harvest.rows.extend(settled.columns.iter().zip(columns).map(
                    |(strip, column)| match column.kind {
                        Type::Condition => Value::Truth(strip.at(case) != 0),
                        _ => Value::Word(strip.at(case)),
                    },
                ));
            }
            self.gained(settled.cases * columns.len());
        }
    }

    /// The value, or the end of the sweep.
    fn valued<T>(&mut self, found: Result<T, Fault>, machine: &Machine) -> ControlFlow<(), T> {
        found.map_or_else(
            |fault| {
                self.harvest.mishap = Some(Mishap { fault, variables: machine.variables.clone() });
                Break(())
            },
            Continue,
        )
    }

    /// Every case from a clause on.
    fn clauses(&mut self, from: usize, machine: &mut Machine) -> Flow {
        let outer = machine.variables.len();
        let flow = self.unguarded(from, machine);
        machine.variables.truncate(outer);
        flow
    }

    fn unguarded(&mut self, from: usize, machine: &mut Machine) -> Flow {
        for (place, clause) in self.cases.clauses.iter().enumerate().skip(from) {
            match clause {
                Clause::Where(condition) => {
                    if !self.valued(machine.holds(condition), machine)? {
                        return Continue(());
                    }
                }
                Clause::Let(_, value) => {
                    let value = self.valued(machine.value(value), machine)?;
                    machine.variables.push(value);
                }
                Clause::For(_, domain) => {
                    let members = machine.members(domain).and_then(|members| match members.ranks() {
                        ..=MAX_CASES => Ok(members),
                        _ => Err(domain
                            .span()
                            .fault(format!("this range passes the limit of {} cases", commas(MAX_CASES)))),
                    });
                    let members = self.valued(members, machine)?;
                    return self.members(place, machine, &members, 0..members.ranks());
                }
            }
        }
        self.judge(machine)
    }

    fn judge(&mut self, machine: &mut Machine) -> Flow {
        for condition in self.cases.shown {
            if !self.valued(machine.holds(condition), machine)? {
                self.harvest.cases += 1;
                self.harvest.failures.push(Failure { case: self.harvest.cases, variables: machine.variables.clone() });
                if !self.cases.goes_on {
                    return Break(());
                }
                self.gained(4 + machine.variables.iter().map(Value::weight).sum::<usize>());
                return Continue(());
            }
        }
        let row: Result<Vec<Value>, Fault> = self.cases.columns.iter().map(|column| machine.value(column)).collect();
        let row = self.valued(row, machine)?;
        let weight = row.iter().map(Value::weight).sum();
        self.harvest.cases += 1;
        self.harvest.rows.extend(row);
        self.gained(weight);
        Continue(())
    }

    /// Every case in which the variable of a `for` clause takes the members with these numbers.
    fn members(&mut self, clause: usize, machine: &mut Machine, members: &Members, ranks: Range<u64>) -> Flow {
        if let Some(shortcuts) = self.shortcuts
            && let Some(words) = loaded(shortcuts, &machine.variables)
        {
            return OnWords { walker: self, shortcuts, words, pacings: shortcuts.pacings.clone() }
                .members(clause, machine, members, ranks);
        }
        members.part(ranks).try_for_each(|member| self.member(clause, machine, member))
    }

    fn member(&mut self, clause: usize, machine: &mut Machine, member: Value) -> Flow {
        self.goes_on()?;
        machine.variables.push(member);
        self.clauses(clause + 1, machine)?;
        machine.variables.pop();
        Continue(())
    }
}

/// Registers that hold these variables, if they fit.
fn loaded(shortcuts: &Shortcuts, variables: &[Value]) -> Option<Words> {
    let mut words = shortcuts.words.clone();
    for (slot, (value, kind)) in variables.iter().zip(&shortcuts.kinds).enumerate() {
        words.registers[slot] = words.lists.load(value, kind)?;
    }
    Some(words)
}

impl OnWords<'_, '_> {
    fn members(&mut self, clause: usize, machine: &mut Machine, members: &Members, ranks: Range<u64>) -> Flow {
        let slot = machine.variables.len();
        if let Members::Range(range) = members
            && let Some(range) = range.words()
        {
            return self.each(clause, slot, WordMembers::Range(range.part(ranks)));
        }
        let mark = self.words.lists.mark();
        members.part(ranks).try_for_each(|member| {
            self.words.lists.release(mark);
            let Some(word) = self.words.lists.load(&member, &self.shortcuts.kinds[slot]) else {
                return self.walker.member(clause, machine, member);
            };
            self.walker.goes_on()?;
            self.words.registers[slot] = word;
            self.clauses(clause + 1, slot + 1)
        })
    }

    /// In batches where they work, and otherwise in turn.
    fn each(&mut self, clause: usize, slot: usize, members: WordMembers) -> Flow {
        let (WordMembers::Range(mut range), Some(columns)) = (members, &self.shortcuts.columns) else {
            return self.in_turn(clause, slot, members);
        };
        while range.count > 0 {
            self.walker.goes_on()?;
            let earlier = self.words.registers[..slot].iter().zip(&self.shortcuts.kinds);
            let earlier = earlier.map(|(&word, kind)| (kind.depth() == 0).then_some(word));
            let pacing = self.pacings[clause].as_mut().expect("every `for` clause has a pacing");
            let done = match pacing.batch(self.walker.cases, clause, earlier, range) {
                Ok((done, settled)) => {
                    self.walker.add(&settled, columns);
                    done
                }
                Err(next) => {
                    self.in_turn(clause, slot, WordMembers::Range(range.part(0..next))).map_continue(|()| next)?
                }
            };
            range = range.part(done..range.count);
        }
        Continue(())
    }

    fn in_turn(&mut self, clause: usize, slot: usize, members: WordMembers) -> Flow {
        let mark = self.words.lists.mark();
        for rank in 0..members.count(&self.words) {
            self.walker.goes_on()?;
            self.words.registers[slot] = members.nth(rank, &self.words);
            self.clauses(clause + 1, slot + 1)?;
            self.words.lists.release(mark);
        }
        Continue(())
    }

    #[inline(always)]
    fn clauses(&mut self, from: usize, mut slots: usize) -> Flow {
        for (place, clause) in self.shortcuts.clauses.iter().enumerate().skip(from) {
            match clause {
                Some(WordClause::Where(condition)) if let Some(truth) = condition.run(&mut self.words, &NoPackets) => {
                    if truth == 0 {
                        return Continue(());
                    }
                }
                Some(WordClause::Let(value)) if let Some(word) = value.run(&mut self.words, &NoPackets) => {
                    self.words.registers[slots] = word;
                    slots += 1;
                }
                Some(WordClause::For(domain))
                    if let Some(members) = domain.members(&mut self.words, &NoPackets)
                        && members.count(&self.words) <= MAX_CASES =>
                {
                    return self.each(place, slots, members);
                }
                _ => return self.plainly(place, slots),
            }
        }
        let rows = self.walker.harvest.rows.len();
        let Some(weight) = self.judge() else {
            self.walker.harvest.rows.truncate(rows);
            return self.plainly(self.shortcuts.clauses.len(), slots);
        };
        self.walker.harvest.cases += 1;
        self.walker.gained(weight);
        Continue(())
    }

    /// If the case holds, adds its row and gives that row's weight.
    #[inline(always)]
    fn judge(&mut self) -> Option<usize> {
        for condition in self.shortcuts.shown.as_ref()? {
            condition.run(&mut self.words, &NoPackets).filter(|&truth| truth != 0)?;
        }
        let mut weight = 0;
        for column in self.shortcuts.columns.as_ref()? {
            let word = column.code.run(&mut self.words, &NoPackets)?;
            let value = self.words.lists.value(word, &column.kind)?;
            weight += value.weight();
            self.walker.harvest.rows.push(value);
        }
        Some(weight)
    }

    /// Has the plain evaluator go on from a clause.
    #[inline(never)]
    fn plainly(&mut self, clause: usize, slots: usize) -> Flow {
        let words = self.words.registers[..slots].iter().zip(&self.shortcuts.kinds);
        let variables: Option<Vec<Value>> = words.map(|(&word, kind)| self.words.lists.value(word, kind)).collect();
        let cases = self.walker.cases;
        let too_long = || cases.clauses[clause - 1].parts()[0].span.fault(too_long());
        let variables = self.walker.valued(variables.ok_or_else(too_long), &cases.machine(Vec::new()))?;
        self.walker.clauses(clause, &mut cases.machine(variables))
    }
}
