//! The spectator's choices as lists of numbers: all those of a mixing, a few at random, or those of one performance.

use super::program::Mixing;
use crate::language::source::{Diagnostic, Span};
use crate::tricks::luck::AtRandom;
use crate::tricks::options::{Options, Places};
use crate::tricks::perform::Simulator;
use crate::tricks::prepared::Setting;
use crate::tricks::scene::Card;
use crate::tricks::spectator::{Rehearsed, Spectator, runs};
use std::ops::ControlFlow;

/// For a `choose`, the place of each value in its range. For a `repeat any times`, 1 to go on or 0. For a mixing, the
/// old place of each card from the top, where the cards of a second packet follow those of the first.
pub type Pick = Vec<usize>;

/// How many picks stand for a choice that has too many to follow.
pub const FEW: usize = 4;
/// The most ways of a riffle or a shuffle that are all followed.
const MOST_WAYS: usize = 1024;

/// The picks of a mixing of packets of these sizes, and whether they are all that it has.
pub fn of_mixing(mixing: Mixing, [first, second]: [usize; 2], room: usize) -> (Vec<Pick>, bool) {
    let cards = first + second;
    let tosses = |coins: usize| {
        (0..1usize << coins).map(move |bits| Vec::from_iter((0..coins).map(|coin| bits >> coin & 1 == 1)))
    };
    let fits = |ways: Option<usize>| ways.is_some_and(|ways| ways <= room.min(MOST_WAYS));
    let coins_fit = fits(1usize.checked_shl(cards as u32));
    let mut luck = AtRandom::new(0, 0);
    let mut few = |pick: &dyn Fn(&mut AtRandom) -> Pick| ((0..FEW).map(|_| pick(&mut luck)).collect(), false);
    match mixing {
        Mixing::Cut(_) if cards <= room => ((0..cards).map(|count| cut(cards, count)).collect(), true),
        Mixing::Cut(_) => few(&|luck| cut(cards, luck.below(cards))),
        Mixing::Shuffle(_) if fits((1..=cards).try_fold(1, usize::checked_mul)) => (permutations(cards), true),
        Mixing::Shuffle(_) => few(&|luck| {
            let mut order = cut(cards, 0);
            (1..cards).for_each(|last| order.swap(last, luck.below(last + 1)));
            order
        }),
        Mixing::Riffle(_) if coins_fit => {
            let is_possible = |pattern: &Vec<bool>| pattern.iter().filter(|&&is_first| is_first).count() == first;
            (tosses(cards).filter(is_possible).map(|pattern| riffle(&pattern)).collect(), true)
        }
        Mixing::Riffle(_) => few(&|luck| riffle(&luck.riffle([0; 2], [first, second]))),
        Mixing::RiffleShuffle(_) if coins_fit => (tosses(cards).map(|pattern| riffle(&pattern)).collect(), true),
        Mixing::RiffleShuffle(_) => few(&|luck| riffle(&luck.riffle_shuffle(0, cards))),
        Mixing::Overhand(_) if coins_fit => (tosses(cards).map(|ends| overhand(&runs(ends))).collect(), true),
        Mixing::Overhand(_) => few(&|luck| overhand(&luck.overhand(0, cards))),
    }
}

fn cut(cards: usize, count: usize) -> Pick {
    (count..cards).chain(0..count).collect()
}

fn permutations(cards: usize) -> Vec<Pick> {
    let with = |card: usize, order: &Pick, place: usize| [&order[..place], &[card], &order[place..]].concat();
    (0..cards).fold(vec![Vec::new()], |orders, card| {
        orders.iter().flat_map(|order| (0..=card).map(move |place| with(card, order, place))).collect()
    })
}

/// The pattern says of each place whether its card comes from the first part.
fn riffle(pattern: &[bool]) -> Pick {
    let mut next = [pattern.iter().filter(|&&is_first| is_first).count(), 0];
    let mut fall = |is_first: bool| {
        next[usize::from(is_first)] += 1;
        next[usize::from(is_first)] - 1
    };
    pattern.iter().map(|&is_first| fall(is_first)).collect()
}

fn overhand(runs: &[usize]) -> Pick {
    let mut order = Vec::new();
    for run in runs {
        order.splice(0..0, order.len()..order.len() + run);
    }
    order
}

/// The picks of a performance, in the order made.
pub fn of_performance(setting: &Setting, rehearsed: &Rehearsed) -> Vec<Pick> {
    let mut recorder = Recorder { spectator: rehearsed.spectator(), picks: Vec::new() };
    _ = Simulator::new(setting).perform(&mut recorder, &mut |_, _, _| ControlFlow::Continue(()));
    recorder.picks
}

struct Recorder {
    spectator: Box<dyn Spectator>,
    picks: Vec<Pick>,
}

impl Spectator for Recorder {
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        self.spectator.choose(options).inspect(|places| self.picks.extend(places.clone()))
    }

    fn cut(&mut self, packet: usize, cards: usize) -> usize {
        let count = self.spectator.cut(packet, cards);
        self.picks.push(cut(cards, count));
        count
    }

    fn repeats(&mut self) -> bool {
        let repeats = self.spectator.repeats();
        self.picks.push(vec![repeats.into()]);
        repeats
    }

    fn shuffle(&mut self, packet: usize, cards: &mut [Card]) {
        let before = cards.to_vec();
        self.spectator.shuffle(packet, cards);
        self.picks.push(cards.iter().filter_map(|card| before.iter().position(|old| old == card)).collect());
    }

    fn riffle(&mut self, packets: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        let pattern = self.spectator.riffle(packets, sizes);
        self.picks.push(riffle(&pattern));
        pattern
    }

    fn riffle_shuffle(&mut self, packet: usize, cards: usize) -> Vec<bool> {
        let pattern = self.spectator.riffle_shuffle(packet, cards);
        self.picks.push(riffle(&pattern));
        pattern
    }

    fn overhand(&mut self, packet: usize, cards: usize) -> Vec<usize> {
        let runs = self.spectator.overhand(packet, cards);
        self.picks.push(overhand(&runs));
        runs
    }

    fn is_trapped_in(&self, looped: Span) -> bool {
        self.spectator.is_trapped_in(looped)
    }
}
