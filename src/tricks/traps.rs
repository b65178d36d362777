//! Whether a performance is caught in a loop that no luck can end. The search finds that out for all performances at
//! once; this is for one alone, as in a sample. It is a depth-first search of the scenes at the head of the loop.

use super::options::{Options, Places};
use super::perform::Simulator;
use super::prepared::Setting;
use super::scene::{Card, Scene};
use super::spectator::{Spectator, runs, unmixed};
use crate::language::script::{Action, Operand, Statement};
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use std::{collections::HashSet, ops::ControlFlow};

/// The events that may be spent for each turn that the loop has taken.
const EVENTS_PER_TURN: u64 = 2;

/// A simulator on which such a performance fails, and does not run on to the limit on turns.
pub fn simulator<'a>(setting: &'a Setting<'a>) -> Simulator<'a> {
    Simulator::new(setting).with_trap_test(is_trapped)
}

/// True only if every scene that can follow has been seen, and the loop goes on from each. A loop with no choice in it
/// is not trapped by luck, but is a mistake.
fn is_trapped(setting: &Setting, condition: Operand, body: &[Statement], scene: &Scene, turns: u64) -> bool {
    let mut has_choice = false;
    Statement::visit(body, &mut |statement| has_choice |= is_choice(&statement.action));
    if !has_choice {
        return false;
    }
    let mut simulator = Simulator::new(setting);
    let mut events_left = EVENTS_PER_TURN * turns;
    let mut seen = HashSet::from([key(scene)]);
    let mut pending = vec![scene.clone()];
    while let Some(scene) = pending.pop() {
        let mut odometer = Odometer::default();
        loop {
            simulator.scene.clone_from(&scene);
            let goes_on = simulator.one_turn(condition, body, &mut odometer, &mut |_, _, _| {
                events_left.checked_sub(1).map_or(ControlFlow::Break(()), |left| {
                    events_left = left;
                    ControlFlow::Continue(())
                })
            });
            if !matches!(goes_on, Ok(true)) {
                return false;
            } else if seen.insert(key(&simulator.scene)) {
                pending.push(simulator.scene.clone());
            }
            if !odometer.advance() {
                break;
            }
        }
    }
    true
}

fn is_choice(action: &Action) -> bool {
    use Action::{Choose, CutAnywhere, Overhand, RepeatFreely, Riffle, RiffleShuffle, Shuffle};
    matches!(
        action,
        Choose(_) | CutAnywhere(_) | Shuffle(_) | Riffle { .. } | RiffleShuffle(_) | Overhand(_) | RepeatFreely(_)
    )
}

/// A scene without the serials of its cards.
type Key = (Vec<Option<Value>>, Vec<Vec<(i32, bool)>>);

fn key(scene: &Scene) -> Key {
    let packet = |cards: &Vec<Card>| cards.iter().map(|card| (card.value, card.is_face_up)).collect();
    (scene.variables.clone(), scene.table.packets.iter().map(packet).collect())
}

/// Makes every sequence of choices in turn, by counting through them.
#[derive(Default)]
struct Odometer {
    /// Each pick, and how many options it had.
    digits: Vec<(usize, usize)>,
    made: usize,
}

impl Odometer {
    fn pick(&mut self, options: usize) -> usize {
        if self.made == self.digits.len() {
            self.digits.push((0, options));
        }
        self.made += 1;
        self.digits[self.made - 1].0
    }

    fn tosses(&mut self, coins: usize) -> Vec<bool> {
        (0..coins).map(|_| self.pick(2) == 1).collect()
    }

    /// False once every sequence has been made.
    fn advance(&mut self) -> bool {
        self.made = 0;
        while self.digits.pop_if(|&mut (pick, options)| pick + 1 == options).is_some() {}
        self.digits.last_mut().map(|(pick, _)| *pick += 1).is_some()
    }
}

impl Spectator for Odometer {
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        let mut chosen = Places::new();
        for _ in &options.choice.ranges {
            let next = options.next_values(&chosen)?;
            if next.is_empty() {
                return Ok(None);
            }
            chosen.push(next[self.pick(next.len())].0);
        }
        Ok(Some(chosen))
    }

    fn cut(&mut self, _: usize, cards: usize) -> usize {
        self.pick(cards)
    }

    fn repeats(&mut self) -> bool {
        self.pick(2) == 1
    }

    fn shuffle(&mut self, _: usize, cards: &mut [Card]) {
        (1..cards.len()).for_each(|last| cards.swap(last, self.pick(last + 1)));
    }

    fn riffle(&mut self, _: [usize; 2], mut left: [usize; 2]) -> Vec<bool> {
        let mut pattern = Vec::new();
        while !left.contains(&0) {
            let packet = self.pick(2);
            left[packet] -= 1;
            pattern.push(packet == 0);
        }
        [pattern, unmixed(left)].concat()
    }

    fn riffle_shuffle(&mut self, _: usize, cards: usize) -> Vec<bool> {
        self.tosses(cards)
    }

    fn overhand(&mut self, _: usize, cards: usize) -> Vec<usize> {
        runs(self.tosses(cards))
    }
}
