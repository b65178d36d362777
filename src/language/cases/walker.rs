//! Walks the cases of one chunk. It stays on machine words for as long as cases hold there. A clause that words cannot
//! settle, and every case that fails, goes to the plain evaluator.

use super::batches::{Pacing, Settled};
use super::chunks::Chunk;
use super::compiled::{CompiledCases, WordClause};
use super::query::{Cases, MAX_CASES};
use super::results::{CaseError, ChunkResults, Failure};
use crate::language::closures::{Compiled, WordMembers, Words};
use crate::language::eval::Machine;
use crate::language::members::Members;
use crate::language::packets::NoPackets;
use crate::language::source::Diagnostic;
use crate::language::tree::Clause;
use crate::language::types::Type;
use crate::language::value::{Value, too_long};
use crate::words::commas;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{mem, ops::Range};

/// Results are handed on once their values weigh this much, so that memory stays bounded.
const FULL_RESULTS: usize = 1 << 16;

type Flow = ControlFlow<()>;

pub struct Walker<'w> {
    cases: &'w Cases<'w>,
    compiled: Option<&'w CompiledCases>,
    results: ChunkResults,
    weight: usize,
    hand_on: &'w dyn Fn(ChunkResults),
    unwanted: &'w AtomicBool,
}

/// The walk on machine words. `slots` counts the variables that have values.
struct OnWords<'a, 'w> {
    walker: &'a mut Walker<'w>,
    compiled: &'w CompiledCases,
    words: Words,
    pacings: Vec<Option<Pacing>>,
    /// For the cases that words cannot settle.
    plain: Machine<'w>,
}

impl<'w> Walker<'w> {
    pub fn new(
        cases: &'w Cases<'w>,
        compiled: Option<&'w CompiledCases>,
        hand_on: &'w dyn Fn(ChunkResults),
        unwanted: &'w AtomicBool,
    ) -> Self {
        Self { cases, compiled, results: ChunkResults::default(), weight: 0, hand_on, unwanted }
    }

    /// Gives what has not been handed on by the end of the chunk.
    pub fn walk(mut self, chunk: Chunk) -> ChunkResults {
        let _ = match chunk {
            Chunk::Whole => self.clauses(0, &mut self.cases.machine(Vec::new())),
            Chunk::Ranks(level, ranks) => {
                self.members(level.clause, &mut self.cases.machine(level.earlier.clone()), &level.members, ranks)
            }
        };
        self.results
    }

    #[inline(always)]
    fn goes_on(&self) -> Flow {
        if self.unwanted.load(Relaxed) { Break(()) } else { Continue(()) }
    }

    #[inline(always)]
    fn gained(&mut self, weight: usize) {
        self.weight += weight;
        if self.weight >= FULL_RESULTS {
            self.weight = 0;
            (self.hand_on)(mem::take(&mut self.results));
        }
    }

    fn add(&mut self, settled: &Settled, columns: &[Compiled]) {
        self.results.cases += settled.cases as u64;
        if !columns.is_empty() {
            for case in 0..settled.cases {
                self.results.rows.extend(settled.columns.iter().zip(columns).map(
                    |(words, column)| match column.kind {
                        Type::Condition => Value::Truth(words.at(case) != 0),
                        _ => Value::Word(words.at(case)),
                    },
                ));
            }
            self.gained(settled.cases * columns.len());
        }
    }

    /// The value, or the end of the sweep.
    fn valued<T>(&mut self, found: Result<T, Diagnostic>, machine: &Machine) -> ControlFlow<(), T> {
        found.map_or_else(
            |fault| {
                self.results.error = Some(CaseError { fault, variables: machine.variables.clone() });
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
                            .error(format!("this range passes the limit of {} cases", commas(MAX_CASES)))),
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
                self.results.cases += 1;
                self.results.failures.push(Failure { case: self.results.cases, variables: machine.variables.clone() });
                if !self.cases.goes_on {
                    return Break(());
                }
                self.gained(4 + machine.variables.iter().map(Value::weight).sum::<usize>());
                return Continue(());
            }
        }
        let row: Result<Vec<Value>, Diagnostic> =
            self.cases.columns.iter().map(|column| machine.value(column)).collect();
        let row = self.valued(row, machine)?;
        let weight = row.iter().map(Value::weight).sum();
        self.results.cases += 1;
        self.results.rows.extend(row);
        self.gained(weight);
        Continue(())
    }

    /// Every case in which the variable of a `for` clause takes the members with these numbers.
    fn members(&mut self, clause: usize, machine: &mut Machine, members: &Members, ranks: Range<u64>) -> Flow {
        if let Some(compiled) = self.compiled
            && let Some(words) = loaded(compiled, &machine.variables)
        {
            let plain = self.cases.machine(Vec::new());
            return OnWords { walker: self, compiled, words, plain, pacings: compiled.pacings.clone() }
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
fn loaded(compiled: &CompiledCases, variables: &[Value]) -> Option<Words> {
    let mut words = compiled.words.clone();
    for (slot, (value, kind)) in variables.iter().zip(&compiled.kinds).enumerate() {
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
            let Some(word) = self.words.lists.load(&member, &self.compiled.kinds[slot]) else {
                return self.walker.member(clause, machine, member);
            };
            self.walker.goes_on()?;
            self.words.registers[slot] = word;
            self.clauses(clause + 1, slot + 1)
        })
    }

    /// In batches where they work, and otherwise in turn.
    fn each(&mut self, clause: usize, slot: usize, members: WordMembers) -> Flow {
        let (WordMembers::Range(mut range), Some(columns)) = (members, &self.compiled.columns) else {
            return self.in_turn(clause, slot, members);
        };
        while range.count > 0 {
            self.walker.goes_on()?;
            let earlier = self.words.registers[..slot].iter().zip(&self.compiled.kinds);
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
        for (place, clause) in self.compiled.clauses.iter().enumerate().skip(from) {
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
        let rows = self.walker.results.rows.len();
        let Some(weight) = self.judge() else {
            self.walker.results.rows.truncate(rows);
            return self.plainly(self.compiled.clauses.len(), slots);
        };
        self.walker.results.cases += 1;
        self.walker.gained(weight);
        Continue(())
    }

    /// If the case holds, adds its row and gives that row's weight.
    #[inline(always)]
    fn judge(&mut self) -> Option<usize> {
        for condition in self.compiled.shown.as_ref()? {
            condition.run(&mut self.words, &NoPackets).filter(|&truth| truth != 0)?;
        }
        let mut weight = 0;
        for column in self.compiled.columns.as_ref()? {
            let word = column.code.run(&mut self.words, &NoPackets)?;
            let value = self.words.lists.value(word, &column.kind)?;
            weight += value.weight();
            self.walker.results.rows.push(value);
        }
        Some(weight)
    }

    /// Has the plain evaluator go on from a clause.
    #[inline(never)]
    fn plainly(&mut self, clause: usize, slots: usize) -> Flow {
        self.plain.variables.clear();
        for (&word, kind) in self.words.registers[..slots].iter().zip(&self.compiled.kinds) {
            let too_long = || self.walker.cases.clauses[clause - 1].parts()[0].span.error(too_long());
            let value = self.words.lists.value(word, kind).ok_or_else(too_long);
            let value = self.walker.valued(value, &self.plain)?;
            self.plain.variables.push(value);
        }
        self.walker.clauses(clause, &mut self.plain)
    }
}
