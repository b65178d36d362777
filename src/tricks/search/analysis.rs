//! All that the search works out from a script before it starts.

use super::flow::{Classes, Graph, Groups};
use super::guess::guessing_places;
use super::liveness::{self, Liveness, Need};
use super::lowering::lower;
use super::program::{Instruction, Program, Window};
use super::uses::reads_cards;
use crate::language::script::{Action, Move};
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::tricks::prepared::{Prepared, Setting};
use std::sync::Arc;

/// What holds in every case of a trick's `for` line.
pub struct Analysis<'a>(pub(super) Result<Plan<'a>, Diagnostic>);

pub struct Plan<'a> {
    pub program: Program,
    /// The trick with the program's operands and variables.
    pub prepared: Prepared<'a>,
    pub needs: Vec<Liveness>,
    /// For each place, whether a `given` can still come.
    pub awaits_given: Vec<bool>,
    /// For each place, whether only one card is read from there on.
    pub may_guess: Vec<bool>,
    /// For each place, whether it is in a loop whose turns can be compiled.
    pub is_compiled: Vec<bool>,
    /// None if each case of the `for` line is worth an analysis of its own.
    cards: Option<Arc<Cards>>,
}

/// What a script can tell of its cards.
#[derive(Default)]
pub struct Cards {
    pub classes: Classes,
    pub groups: Option<Groups>,
}

impl<'a> Analysis<'a> {
    pub fn new(prepared: &Prepared<'a>) -> Self {
        Self(match prepared.trick.each_statement().find(|statement| matches!(statement.action, Action::Find(_))) {
            Some(find) => Err(find.span.error("this `find` must be settled before the trick can be performed")),
            None => lower(prepared).map(|(program, prepared)| Plan::new(program, prepared)),
        })
    }

    /// The expression that tells the most kinds of card apart in one case, and how many.
    pub fn finest_question(&self, case: &Setting) -> Option<(Span, usize)> {
        let Plan { program, prepared, .. } = self.0.as_ref().ok()?;
        Classes::finest_question(&Graph::new(program, prepared, &case.start, None), prepared)
    }
}

impl Classes {
    /// Those that hold in every case of a trick, however its unknowns are settled.
    pub fn of(prepared: &Prepared) -> Self {
        let Ok((program, prepared)) = lower(prepared) else { return Self::default() };
        Self::new(&Graph::new(&program, &prepared, &[], None), &program, &prepared, &[], false)
    }
}

impl<'a> Plan<'a> {
    fn new(mut program: Program, prepared: Prepared<'a>) -> Self {
        let needs = liveness::of(&program, &prepared);
        let windows = std::mem::take(&mut program.windows);
        program.windows = windows.into_iter().filter(|window| is_read_only_inside(window, &program, &needs)).collect();
        let awaits_given = program.leads_to(&|place| matches!(program.instructions[place], Instruction::Given(_)));
        let may_guess = guessing_places(&program, &prepared);
        let mut plan = Self { program, prepared, needs, awaits_given, may_guess, is_compiled: Vec::new(), cards: None };
        plan.is_compiled = compiled_places(&plan);
        if !plan.has(Instruction::is_choice) {
            plan.cards = Some(Arc::default());
        } else if !plan.has(Instruction::is_mix) && !plan.prepared.repeats_freely {
            plan.cards = Some(plan.cards(&[]));
        }
        plan
    }

    fn has(&self, is_wanted: fn(&Instruction) -> bool) -> bool {
        self.program.instructions.iter().any(is_wanted)
    }

    /// The same case, with the program's operands.
    pub fn setting(&'a self, case: &Setting) -> Setting<'a> {
        Setting::new(&self.prepared, &Vec::from_iter(case.start.iter().map_while(Clone::clone)))
    }

    pub fn cards(&self, given: &[Option<Value>]) -> Arc<Cards> {
        let Self { program, prepared, .. } = self;
        self.cards.clone().unwrap_or_else(|| {
            let graph = Graph::new(program, prepared, given, None);
            let classes = Classes::new(&graph, program, prepared, given, self.has(Instruction::is_mix));
            Arc::new(Cards { groups: Groups::new(&graph, program, prepared, &classes), classes })
        })
    }
}

/// Whether nothing reads a window's packet once its loop is left.
fn is_read_only_inside(&Window { end, packet, .. }: &Window, program: &Program, needs: &[Liveness]) -> bool {
    let inside = (0..=end).filter(|&place| program.is_inside(place, end));
    let mut exits = inside.flat_map(|place| program.after(place)).filter(|&next| !program.is_inside(next, end));
    exits.all(|exit| !needs[exit].packet(packet).has_contents())
}

/// For each place, whether it is in a `repeat any times` that only moves cards, and keeps their values and order.
fn compiled_places(plan: &Plan) -> Vec<bool> {
    let Plan { program, prepared, needs, .. } = plan;
    let only_moves = |place: usize| {
        let instruction = &program.instructions[place];
        let keeps = |packet: usize| {
            let need = needs[place].packet(packet);
            need == Need::NOTHING || need.has(Need::VALUES | Need::ORDER)
        };
        let lays_cards = matches!(*instruction, Instruction::Make(Move::Lay { cards, .. }) if !prepared.formula(cards).is_empty_list());
        let reports = matches!(instruction, Instruction::Tally(_) | Instruction::Deduce(_));
        let reads = instruction.operands().into_iter().any(|operand| reads_cards(&prepared.formula(operand).expr));
        !(lays_cards || instruction.is_mix() || reports || reads) && (0..=prepared.trick.packets.len()).all(keeps)
    };
    let mut is_compiled = vec![false; needs.len()];
    for end in (0..needs.len()).filter(|&end| program.is_free_loop(end)) {
        let places = program.loop_start(end).unwrap_or(end)..=end;
        if places.clone().all(only_moves) {
            is_compiled[places].fill(true);
        }
    }
    is_compiled
}
