//! The instructions of each statement.

use super::builder::Builder;
use super::expressions::domain;
use super::rewrite::{Selection, substitute, unnamed};
use super::variables::unordered_variables;
use crate::language::script::{Action, Choice, Find, Operand, PacketRef, Purpose, Sought, Statement};
use crate::language::source::Diagnostic;
use crate::language::tree::{Clause, Expr, Fold, Folding, Kind, PacketName};
use crate::tricks::prepared::Prepared;
use crate::tricks::search::program::{Instruction, Program};
use crate::tricks::search::uses::has;
use std::collections::HashMap;

/// The program, and the trick with the operands and variables that the program adds.
pub fn lower<'a>(prepared: &Prepared<'a>) -> Result<(Program, Prepared<'a>), Diagnostic> {
    let trick = prepared.trick;
    let has_mix = trick.each_statement().any(|statement| {
        use Action::{Overhand, Riffle, RiffleShuffle, Shuffle};
        matches!(statement.action, Shuffle(_) | Riffle { .. } | RiffleShuffle(_) | Overhand(_))
    });
    let lowered = |has_mix: bool| {
        let mut lowering = Lowering {
            builder: Builder::new(prepared, has_mix),
            written: &trick.operands,
            is_unordered: unordered_variables(trick, prepared.definitions),
            held: HashMap::new(),
            depth: 0,
        };
        lowering.block(&trick.hypotheses);
        lowering.block(&trick.statements);
        let mut builder = lowering.builder;
        builder.add(Instruction::Finish);
        builder.find_windows(trick.packets.len());
        builder.finish(prepared)
    };
    // A list of unlike things may have no one type once it is taken apart.
    lowered(has_mix).or_else(|| lowered(false)).ok_or_else(|| trick.statements[0].span.error(UNTYPED))
}

const UNTYPED: &str = "the search cannot follow the values of this trick; try it at random with `--sample 1e6`";

struct Lowering<'a> {
    builder: Builder<'a>,
    /// The script's operands, before any is replaced by its residue.
    written: &'a [(Expr, Purpose)],
    /// For each variable, whether its order is never asked.
    is_unordered: Vec<bool>,
    /// The variable that holds the value of each operand that has been replaced.
    held: HashMap<usize, usize>,
    /// How many loops the present statement is in.
    depth: usize,
}

impl Lowering<'_> {
    fn block(&mut self, block: &[Statement]) {
        let outer = self.builder.span;
        for statement in block {
            self.builder.span = statement.span;
            self.statement(&statement.action);
        }
        self.builder.span = outer;
    }

    fn turn(&mut self, body: &[Statement]) {
        self.depth += 1;
        self.block(body);
        self.depth -= 1;
    }

    /// A new operand, for what is left of one of the script's after the instructions that it needs first.
    fn operand(&mut self, Operand(number): Operand) -> Operand {
        let (written, purpose) = &self.written[number];
        let residue = self.builder.residue(written);
        self.builder.operand(residue, *purpose)
    }

    /// The same for the operands of a move, which keep their numbers. Other statements may share them.
    fn handling(&mut self, instruction: Instruction) -> Instruction {
        for Operand(number) in instruction.operands() {
            let start = self.builder.here();
            let residue = self.builder.residue(&self.written[number].0);
            if self.builder.here() > start {
                let variable = *self.held.entry(number).or_insert_with(|| self.builder.temporary());
                self.builder.set(variable, residue);
                self.builder.operands[number].0 = self.builder.read(variable);
            }
        }
        instruction
    }

    fn statement(&mut self, action: &Action) {
        let instruction = match *action {
            Action::Make(ref handling) => self.handling(Instruction::Make(handling.clone())),
            Action::Choose(ref choice) => return self.choose(choice),
            Action::CutAnywhere(packet) => self.handling(Instruction::CutAnywhere(packet)),
            Action::Shuffle(packet) => self.handling(Instruction::Shuffle(packet)),
            Action::Riffle { from, into } => self.handling(Instruction::Riffle([from, into])),
            Action::RiffleShuffle(packet) => self.handling(Instruction::RiffleShuffle(packet)),
            Action::Overhand(packet) => return self.overhand(packet),
            Action::Let { variable, value }
                if self.is_unordered[variable] && self.builder.set_unordered(variable, &self.written[value.0].0) =>
            {
                return;
            }
            Action::Let { variable, value } => Instruction::Let { variable, value: self.operand(value) },
            Action::Repeat { times, ref body } => {
                let (times, counter) = (self.operand(times), self.builder.temporary());
                self.builder.add(Instruction::Count { counter, times });
                let start = self.builder.add(Instruction::CountDown { counter, exit: 0 });
                self.turn(body);
                return self.builder.close_loop(start, start, false);
            }
            Action::While { condition, ref body } => {
                let (start, condition) = (self.builder.here(), self.operand(condition));
                let test = self.builder.add(Instruction::Unless { condition, skip_to: 0 });
                self.turn(body);
                return self.builder.close_loop(start, test, true);
            }
            Action::ForEach { variable, entries, ref body } => {
                let list = self.written[entries.0].0.clone();
                let stays = Selection::of(&list).is_some_and(|selection| leaves_alone(body, &selection.packet));
                let start = self.builder.for_each(variable, list, stays);
                self.turn(body);
                return self.builder.close_loop(start, start, false);
            }
            Action::RepeatFreely(ref body) => {
                let entry = self.builder.add(Instruction::Skip(0));
                self.turn(body);
                self.builder.land(entry);
                Instruction::Freely { start: entry + 1, is_outermost: self.depth == 0 }
            }
            Action::If { condition, ref then, ref otherwise } => {
                let condition = self.operand(condition);
                let test = self.builder.add(Instruction::Unless { condition, skip_to: 0 });
                self.block(then);
                let exit = self.builder.add(Instruction::Skip(0));
                self.builder.land(test);
                self.block(otherwise);
                return self.builder.land(exit);
            }
            Action::Do { ref body, .. } => return self.block(body),
            Action::Show(condition) | Action::Require { condition, .. } | Action::Invariant { condition, .. } => {
                Instruction::Show(self.operand(condition))
            }
            Action::Given(condition) => Instruction::Given(self.operand(condition)),
            Action::Deduce { ref hidden, ref clues } => {
                Instruction::Deduce([hidden].into_iter().chain(clues).map(|each| self.operand(each.value)).collect())
            }
            Action::Tally(ref tallied) => Instruction::Tally(self.operand(tallied.value)),
            Action::Find(ref find) => return self.find(find),
            Action::Say(_) => return,
        };
        self.builder.add(instruction);
    }

    /// An unknown, as if it were a choice. That serves to analyse a script, but not to search it.
    fn find(&mut self, Find { knowing, sought, .. }: &Find) {
        let known = knowing.iter().map(|known| self.operand(known.value)).collect();
        self.builder.add(Instruction::Deduce(known));
        match *sought {
            Sought::Value { variable, options } => {
                self.choose(&Choice { ranges: vec![(variable, options)], condition: None, weight: None });
            }
            Sought::Order(packet) => self.statement(&Action::Shuffle(packet)),
            Sought::Route { most, ref moves } => self.statement(&Action::Repeat { times: most, body: moves.concat() }),
        }
    }

    fn overhand(&mut self, mut packet: PacketRef) {
        let builder = &mut self.builder;
        if let PacketRef::Pile(Operand(number)) = packet {
            let pile = builder.temporary();
            builder.set(pile, self.written[number].0.clone());
            packet = PacketRef::Pile(builder.operand(builder.read(pile), Purpose::Number));
        }
        let counter = builder.counter();
        [counter, counter + 1].into_iter().for_each(|each| builder.set(each, Expr::constant(0i64, builder.span)));
        let start = builder.add(Instruction::Overhand { packet, counter, exit: 0 });
        builder.close_loop(start, start, false);
    }

    /// Variables that do not depend on each other are chosen one by one. Otherwise the weight of all the options is
    /// found first, so that each can be picked with its own share.
    fn choose(&mut self, choice: &Choice) {
        let Choice { ref ranges, condition, weight } = *choice;
        let reads_earlier = |(place, &(_, range)): (usize, &(usize, Operand))| {
            let is_earlier = |kind: &Kind| matches!(kind, Kind::Variable(slot) if ranges[..place].iter().any(|(own, _)| own == slot));
            has(&self.written[range.0].0, &is_earlier)
        };
        let is_whole_choice = condition.or(weight).is_none() && !ranges.iter().enumerate().any(reads_earlier);
        if !is_whole_choice {
            let total = self.builder.residue(&self.total_weight(choice));
            let total = self.builder.operand(total, Purpose::Number);
            self.builder.add(Instruction::Divide(total));
        }
        for &(variable, range) in ranges {
            // To choose a place first looks at one card, not at all of them.
            if let Some(selection) = Selection::of(&self.written[range.0].0) {
                let place = self.builder.temporary();
                let options = self.builder.operand(selection.places.clone(), Purpose::Entries(place));
                self.builder.add(Instruction::Pick { variable: place, options, is_whole_choice });
                self.builder.set(variable, selection.card_at(self.builder.read(place)));
            } else {
                let options = self.operand(range);
                self.builder.add(Instruction::Pick { variable, options, is_whole_choice });
            }
        }
        if let Some(condition) = condition.map(|condition| self.operand(condition)) {
            self.builder.add(Instruction::Keep(condition));
        }
        if let Some(weight) = weight.map(|weight| self.operand(weight)) {
            self.builder.add(Instruction::Multiply(weight));
        }
    }

    /// `sum(a in R, b in S where C, W)`.
    fn total_weight(&self, Choice { ranges, condition, weight }: &Choice) -> Expr {
        let Builder { first_bound, span, .. } = self.builder;
        let within = |Operand(number): Operand, chosen: usize| {
            let mut expr = self.written[number].0.clone();
            substitute(&mut expr, &|slot| match ranges[..chosen].iter().rposition(|&(own, _)| own == slot) {
                Some(place) => Some(Kind::Variable(first_bound + place)),
                None => (slot >= first_bound).then_some(Kind::Variable(slot + chosen)),
            });
            expr
        };
        let each = ranges.iter().enumerate();
        let mut clauses =
            Vec::from_iter(each.map(|(place, &(_, range))| Clause::For(unnamed(span), domain(within(range, place)))));
        clauses.extend(condition.map(|condition| Clause::Where(within(condition, ranges.len()))));
        let term = weight.map_or_else(|| Expr::constant(1i64, span), |weight| within(weight, ranges.len()));
        self.builder.expr(Kind::Fold(Fold { folding: Folding::Sum, clauses, term }.into()))
    }
}

/// Whether a block surely does nothing to a packet.
fn leaves_alone(block: &[Statement], packet: &Expr) -> bool {
    let Kind::Packet(PacketName::Named(number), _) = packet.kind else { return false };
    let mut is_handled = false;
    Statement::visit(block, &mut |statement| {
        is_handled |= statement.action.parts().packets.contains(&PacketRef::Named(number));
    });
    !is_handled
}
