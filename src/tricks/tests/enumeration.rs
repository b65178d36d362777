//! Every performance, one after another, on the plain simulator.

use crate::language::likelihood::Chance;
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use crate::tricks::options::{Options, Places};
use crate::tricks::perform::{Event, Simulator, Stop};
use crate::tricks::prepared::Setting;
use crate::tricks::scene::Card;
use crate::tricks::spectator::{Spectator, runs};
use num_bigint::BigUint;
use num_integer::{Integer, binomial};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::{cell::RefCell, ops::ControlFlow};

const MOST_PERFORMANCES: u64 = 1500;
const MOST_CHOICES: usize = 150;

/// A chance, as a fraction that is never reduced by more than its denominators have in common.
#[derive(Clone)]
pub struct Sum(pub BigUint, pub BigUint);

impl Default for Sum {
    fn default() -> Self {
        Self(0u8.into(), 1u8.into())
    }
}

impl Sum {
    pub fn add(&mut self, Self(numerator, denominator): &Self) {
        let common = self.1.lcm(denominator);
        *self = Self(&self.0 * (&common / &self.1) + numerator * (&common / denominator), common);
    }

    pub fn share_of(&self, whole: &Self) -> Chance {
        Chance::new(&(&self.0 * &whole.1), &(&self.1 * &whole.0))
    }
}

#[derive(Default)]
pub struct Census {
    /// Those that count: no `given` was false in them.
    pub performances: u64,
    pub counted: Sum,
    pub worked: Sum,
    /// Those that were given up, for making too many choices.
    pub unfinished: Sum,
    pub tally: BTreeMap<Value, Sum>,
    pub deductions: BTreeMap<(usize, Vec<Value>), Value>,
    pub has_failure: bool,
    pub has_fault: bool,
    pub is_ambiguous: bool,
}

/// Each choice of the present performance: the option taken, and how many there are.
#[derive(Default)]
struct Odometer {
    dials: Vec<(usize, usize)>,
    used: usize,
    /// For each weighted choice so far, how much more likely its option is than the average one.
    biases: Vec<Sum>,
}

impl Odometer {
    fn pick(&mut self, options: usize) -> usize {
        if self.used == self.dials.len() {
            self.dials.push((0, options));
        }
        self.used += 1;
        self.dials[self.used - 1].0
    }

    fn chance(&self) -> Sum {
        let one_in = Sum(1u8.into(), self.dials.iter().map(|&(_, options)| options).product());
        self.biases.iter().fold(one_in, |chance, bias| Sum(chance.0 * &bias.0, chance.1 * &bias.1))
    }

    /// False after the last performance.
    fn advance(&mut self) -> bool {
        self.used = 0;
        self.biases.clear();
        while self.dials.pop_if(|(taken, options)| *taken + 1 == *options).is_some() {}
        self.dials.last_mut().map(|(taken, _)| *taken += 1).is_some()
    }
}

impl Spectator for &RefCell<Odometer> {
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        let mut all = options.all()?;
        let (count, total) = (all.len(), all.iter().map(|(_, weight)| weight).sum());
        let Some((places, weight)) = (count > 0).then(|| all.swap_remove(self.borrow_mut().pick(count))) else {
            return Ok(None);
        };
        self.borrow_mut().biases.push(Sum(weight * count, total));
        Ok(Some(places))
    }

    fn riffle_shuffle(&mut self, _: usize, cards: usize) -> Vec<bool> {
        (0..cards).map(|_| self.borrow_mut().pick(2) == 1).collect()
    }

    fn overhand(&mut self, _: usize, cards: usize) -> Vec<usize> {
        runs((1..=cards).map(|place| place < cards && self.borrow_mut().pick(2) == 1).collect())
    }

    fn cut(&mut self, _: usize, cards: usize) -> usize {
        self.borrow_mut().pick(cards)
    }

    fn repeats(&mut self) -> bool {
        self.borrow_mut().pick(2) == 1
    }

    fn shuffle(&mut self, _: usize, cards: &mut [Card]) {
        (0..cards.len()).for_each(|place| cards.swap(place, place + self.borrow_mut().pick(cards.len() - place)));
    }

    fn riffle(&mut self, _: [usize; 2], [first, second]: [usize; 2]) -> Vec<bool> {
        let mut rank = self.borrow_mut().pick(binomial(first + second, first));
        let mut firsts_left = first;
        let falls_first = |beneath: usize| {
            let with_second = binomial(beneath, firsts_left);
            let is_first = rank >= with_second;
            if is_first {
                rank -= with_second;
                firsts_left -= 1;
            }
            is_first
        };
        (0..first + second).rev().map(falls_first).collect()
    }
}

/// A performance is dropped when a free loop comes to a scene that other choices led to before. So no free loop may be
/// inside a `repeat N times` or a `for each`, whose progress is not in the scene. One is given up after `most_choices`.
pub fn enumerate(setting: &Setting, most_choices: Option<usize>) -> Option<Census> {
    let odometer = RefCell::new(Odometer::default());
    let mut performer = Simulator::new(setting);
    let mut census = Census::default();
    let mut first_ways_to = HashMap::new();
    for _ in 0..MOST_PERFORMANCES {
        let (mut tallied, mut deduced) = (Vec::new(), Vec::new());
        let performed = performer.perform(&mut &odometer, &mut |statement, event, scene| {
            let Odometer { dials, used, .. } = &*odometer.borrow();
            match event {
                Event::Tallied(value) => tallied.push(value.clone()),
                Event::Deduced { hidden, clues } => {
                    deduced.push(((statement.span.start(), clues.to_vec()), hidden.clone()))
                }
                Event::Repeats(repeats) => {
                    let look =
                        |packet: &Vec<Card>| Vec::from_iter(packet.iter().map(|card| (card.value, card.is_face_up)));
                    let packets =
                        scene.table.packets.iter().map(look).enumerate().filter(|(_, cards)| !cards.is_empty());
                    let seen = BTreeSet::from_iter(
                        tallied
                            .iter()
                            .map(|value| (None, value.clone()))
                            .chain(deduced.iter().map(|(clues, hidden)| (Some(clues.clone()), hidden.clone()))),
                    );
                    let situation =
                        (statement.span.start(), repeats, scene.variables.clone(), Vec::from_iter(packets), seen);
                    if *first_ways_to.entry(situation).or_insert_with(|| dials[..*used].to_vec()) != dials[..*used] {
                        return ControlFlow::Break(());
                    }
                }
                _ => {}
            }
            if *used > most_choices.unwrap_or(MOST_CHOICES) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let chance = odometer.borrow().chance();
        if !matches!(performed, Err(Stop::Excluded | Stop::Interrupted)) {
            census.performances += 1;
            census.counted.add(&chance);
            tallied.into_iter().for_each(|value| census.tally.entry(value).or_default().add(&chance));
            for (clues, hidden) in deduced {
                census.is_ambiguous |= *census.deductions.entry(clues).or_insert_with(|| hidden.clone()) != hidden;
            }
        }
        match performed {
            Ok(()) => census.worked.add(&chance),
            Err(Stop::Failed(..)) => census.has_failure = true,
            Err(Stop::Diagnostic(_)) => census.has_fault = true,
            Err(Stop::Interrupted) => census.unfinished.add(&chance),
            Err(Stop::Excluded) => {}
        }
        if odometer.borrow().used > MOST_CHOICES {
            break;
        } else if !odometer.borrow_mut().advance() {
            return Some(census);
        }
    }
    None
}
