//! The branches of a Gilbert–Shannon–Reeds riffle, and of an overhand shuffle.

use super::coverage::mark;
use super::placings::{self, Placing};
use super::slot::Slot;
use super::state::State;
use crate::language::value::Value;
use crate::tricks::natural::Natural;
use std::mem;

impl State {
    /// Takes all the riffles of a packet at once, since nothing can tell them apart.
    pub fn riffle_unseen(&mut self, packet: usize) {
        let cards = mem::take(self.table.cards_mut(packet));
        self.weigh(|weight| weight.multiply_ways(|| Natural::power_of_two(cards.len())));
        *self.table.cards_mut(packet) = self.interleaved([cards, Vec::new()], false);
    }

    /// Takes all the riffles that start with one cut.
    pub fn riffle_at(&mut self, packet: usize, cut: usize) {
        mark("riffle cuts");
        let mut upper = mem::take(self.table.cards_mut(packet));
        self.take_riffles(&Natural::binomial(upper.len(), cut), upper.len());
        let lower = upper.split_off(cut);
        *self.table.cards_mut(packet) = self.interleaved([upper, lower], true);
    }

    /// Takes all the riffles that bring the followed cards to some places.
    pub fn riffle_to(&mut self, packet: usize, followed: &[usize], &(to, riffles): &Placing) {
        mark("placings");
        let size = self.table.cards(packet).len();
        self.take_riffles(&riffles.into(), size);
        let cards = self.table.cards_mut(packet);
        if let Some(trace) = &mut self.trace {
            let pattern = placings::pattern(size, followed, &to[..followed.len()]);
            let (upper, lower) = cards.split_at(pattern.iter().filter(|&&is_upper| is_upper).count());
            let mut parts = [lower.iter(), upper.iter()];
            let fallen: Vec<Slot> =
                pattern.iter().filter_map(|&is_upper| parts[usize::from(is_upper)].next()).copied().collect();
            trace.riffled([upper, lower], pattern);
            *cards = fallen;
        } else {
            cards.swap(followed[0], to[0]);
            if let [first, second] = *followed {
                cards.swap(if second == to[0] { first } else { second }, to[1]);
            }
        }
    }

    fn take_riffles(&mut self, riffles: &Natural, cards: usize) {
        self.weigh(|weight| {
            weight.multiply_ways(|| riffles.clone());
            weight.multiply_chance(riffles);
            weight.divide_chance(&Natural::power_of_two(cards));
        });
    }

    /// The cards that have fallen, and those of the last run.
    pub fn overhand_progress(&self, counter: usize) -> [usize; 2] {
        [counter, counter + 1]
            .map(|variable| self.variables[variable].as_ref().and_then(Value::word).unwrap_or(0) as usize)
    }

    fn set_overhand_progress(&mut self, counter: usize, [fallen, run]: [usize; 2]) {
        self.variables[counter] = Some(fallen.into());
        self.variables[counter + 1] = Some(run.into());
    }

    /// The first card starts a run. If no one can tell, the rest follow it, and that stands for every way.
    pub fn begin_overhand(&mut self, packet: usize, counter: usize, can_be_told: bool) {
        let size = self.table.cards(packet).len();
        let fallen = if can_be_told { 1 } else { size };
        self.weigh(|weight| weight.multiply_ways(|| Natural::power_of_two(fallen.saturating_sub(1))));
        self.note(|trace| trace.choices.overhands.push(Vec::from_iter((size > 0).then_some(fallen))));
        self.set_overhand_progress(counter, [fallen; 2]);
    }

    /// The next card falls under the last run, or starts a new one on top.
    pub fn drop_overhand(&mut self, packet: usize, counter: usize, starts_run: bool) {
        mark("overhand");
        let [fallen, run] = self.overhand_progress(counter);
        let above = if starts_run { 0 } else { run };
        self.table.cards_mut(packet)[above..=fallen].rotate_right(1);
        self.set_overhand_progress(counter, [fallen + 1, above + 1]);
        self.weigh(|weight| weight.divide_chance(&2usize.into()));
        if let Some(runs) = self.trace.as_mut().and_then(|trace| trace.choices.overhands.last_mut()) {
            runs.pop_if(|_| !starts_run);
            runs.push(above + 1);
        }
    }
}
