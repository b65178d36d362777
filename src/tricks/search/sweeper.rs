//! Forgets the places of a packet that a loop has passed.

use super::coverage::mark;
use super::program::{Cursor, Instruction, Program, Window};
use super::slot::Identity;
use super::state::State;
use super::view::View;
use crate::language::script::Operand;
use crate::language::value::Value;
use crate::tricks::evaluator::Evaluator;
use crate::tricks::prepared::Setting;

/// The places that one window had ahead of it last time. Most states of a round have the same.
#[derive(Clone, Default)]
struct Ahead {
    /// The variables that they depend on.
    variables: Vec<usize>,
    values: Vec<Option<Value>>,
    /// For each place. None if they could not be worked out.
    is_read: Option<Vec<bool>>,
}

pub struct Sweeper<'a> {
    program: &'a Program,
    setting: &'a Setting<'a>,
    ahead: Vec<Ahead>,
    cursors: &'a [Cursor],
}

impl<'a> Sweeper<'a> {
    pub fn new(program: &'a Program, setting: &'a Setting<'a>, speculates: bool) -> Self {
        let ahead = |window: &Window| {
            let (counter, _, own) = opening(program, window);
            let read = window.places.iter().flat_map(|&places| &setting.prepared.formula(places).variables);
            let variables = read.copied().filter(|&variable| variable != own).chain([counter, counter + 1]).collect();
            Ahead { variables, ..Ahead::default() }
        };
        let cursors = if speculates { &program.cursors[..] } else { &[] };
        Self { program, setting, cursors, ahead: program.windows.iter().map(ahead).collect() }
    }

    /// Blanks each slot that the rest of the loop that ends here will not read, or seems to have gone past.
    #[inline]
    pub fn forget_passed(&mut self, state: &mut State, end: usize, evaluator: &mut Evaluator<'a>) {
        for (window, ahead) in self.program.windows.iter().zip(&mut self.ahead).filter(|(window, _)| window.end == end)
        {
            let values = ahead.variables.iter().map(|&variable| &state.variables[variable]);
            let length = state.table.cards(window.packet).len();
            if !values.clone().eq(&ahead.values) || ahead.is_read.as_ref().is_none_or(|is_read| is_read.len() != length)
            {
                ahead.values = values.cloned().collect();
                ahead.is_read = places_ahead(self.program, self.setting, window, state, evaluator);
            }
            mark("passed places");
            let slots = state.table.cards_mut(window.packet).iter_mut().zip(ahead.is_read.iter().flatten());
            slots.filter(|(_, is_read)| !**is_read).for_each(|(slot, _)| *slot = slot.blank(false));
        }
        for cursor in self.cursors.iter().filter(|cursor| cursor.end == end) {
            let highest = |&places: &Operand| {
                let variables = &self.setting.prepared.formula(places).variables;
                variables.iter().all(|&variable| state.variables[variable].is_some()).then_some(())?;
                let places = evaluator.list(places, &state.variables, &View::new(state)).ok()?;
                places.entries().ok()?.iter().filter_map(Value::word).min()
            };
            let passed = cursor.places.iter().filter_map(highest).min().map_or(0, |place| place.max(1) as usize - 1);
            for slot in state.table.cards_mut(cursor.packet).iter_mut().take(passed) {
                mark("passed by a while loop");
                *slot = slot.blank(false).holding(Identity::Passed);
            }
        }
    }
}

/// The counter, the list and the variable of a window's loop.
fn opening(program: &Program, window: &Window) -> (usize, Operand, usize) {
    match program.loop_start(window.end).map(|start| &program.instructions[start]) {
        Some(&Instruction::Next { counter, entries, variable, .. }) => (counter, entries, variable),
        _ => unreachable!("only a loop over a list has a window"),
    }
}

fn places_ahead(
    program: &Program,
    setting: &Setting,
    window: &Window,
    state: &State,
    evaluator: &mut Evaluator,
) -> Option<Vec<bool>> {
    let (counter, entries, variable) = opening(program, window);
    let left = state.variables[counter].as_ref()?.word()? as usize;
    let entries = setting.steady(entries).or(state.variables[counter + 1].as_ref())?.entries().ok()?;
    let mut variables = state.variables.clone();
    let mut is_read = vec![false; state.table.cards(window.packet).len()];
    for entry in &entries[entries.len() - left..] {
        variables[variable] = Some(entry.clone());
        for &places in &window.places {
            let places = evaluator.list(places, &variables, &View::new(state)).ok()?;
            let above =
                places.entries().ok()?.iter().filter_map(|place| usize::try_from(place.word()?.checked_sub(1)?).ok());
            above.for_each(|above| is_read.get_mut(above).into_iter().for_each(|is_read| *is_read = true));
        }
    }
    Some(is_read)
}
