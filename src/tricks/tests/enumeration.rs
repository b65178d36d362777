//! Every performance, one after another, on the plain simulator.

use crate::language::likelihood::Chance;
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use crate::tricks::options::{Options, Places};
use crate::tricks::perform::{Event, Simulator, Stop};
use crate::tricks::prepared::Setting;
use crate::tricks::spectator::{Card, Spectator, runs};
use num_bigint::BigUint;
use num_integer::binomial;
use std::collections::{BTreeMap, HashMap};
use std::{cell::RefCell, ops::ControlFlow};

const MOST_PERFORMANCES: u64 = 1500;

/// How many performances there were of each chance, by its denominator.
#[derive(Default)]
pub struct Sum(BTreeMap<BigUint, u64>);

impl Sum {
    fn add(&mut self, one_in: &BigUint) {
        *self.0.entry(one_in.clone()).or_default() += 1;
    }

    pub fn chance(&self) -> Chance {
        let denominator: BigUint = self.0.keys().product();
        Chance::new(&self.0.iter().map(|(one_in, count)| &denominator / one_in * count).sum(), &denominator)
    }
}

#[derive(Default)]
pub struct Census {
    pub performances: u64,
    pub worked: Sum,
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
}

impl Odometer {
    fn pick(&mut self, options: usize) -> usize {
        if self.used == self.dials.len() {
            self.dials.push((0, options));
        }
        self.used += 1;
        self.dials[self.used - 1].0
    }

    /// False after the last performance.
    fn advance(&mut self) -> bool {
        self.used = 0;
        while self.dials.pop_if(|(taken, options)| *taken + 1 == *options).is_some() {}
        self.dials.last_mut().map(|(taken, _)| *taken += 1).is_some()
    }
}

impl Spectator for &RefCell<Odometer> {
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        let mut all = options.all()?;
        assert!(all.iter().all(|option| option.weight == 1u8.into()), "the odometer knows no weights");
        Ok((!all.is_empty()).then(|| all.swap_remove(self.borrow_mut().pick(all.len())).places))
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
/// inside a `repeat N times` or a `for each`, whose progress is not in the scene.
pub fn enumerate(setting: &Setting) -> Option<Census> {
    let odometer = RefCell::new(Odometer::default());
    let mut performer = Simulator::new(setting);
    let mut census = Census::default();
    let mut first_ways_to = HashMap::new();
    while census.performances < MOST_PERFORMANCES {
        let mut tallied = Vec::new();
        let performed = performer.perform(&mut &odometer, &mut |statement, event, scene| {
            match event {
                Event::Tallied(value) => tallied.push(value.clone()),
                Event::Deduced { hidden, clues } => {
                    let known = census.deductions.entry((statement.span.start(), clues.to_vec()));
                    census.is_ambiguous |= known.or_insert_with(|| hidden.clone()) != hidden;
                }
                Event::Repeats(repeats) => {
                    let look =
                        |packet: &Vec<Card>| Vec::from_iter(packet.iter().map(|card| (card.value, card.is_face_up)));
                    let packets =
                        scene.table.packets.iter().map(look).enumerate().filter(|(_, cards)| !cards.is_empty());
                    let situation = (statement.span.start(), repeats, scene.variables.clone(), Vec::from_iter(packets));
                    let Odometer { dials, used } = &*odometer.borrow();
                    if *first_ways_to.entry(situation).or_insert_with(|| dials[..*used].to_vec()) != dials[..*used] {
                        return ControlFlow::Break(());
                    }
                }
                _ => {}
            }
            ControlFlow::Continue(())
        });
        let one_in = odometer.borrow().dials.iter().map(|&(_, options)| options).product();
        census.performances += 1;
        tallied.into_iter().for_each(|value| census.tally.entry(value).or_default().add(&one_in));
        match performed {
            Ok(()) => census.worked.add(&one_in),
            Err(Stop::Failed(..)) => census.has_failure = true,
            Err(Stop::Diagnostic(_)) => census.has_fault = true,
            Err(Stop::Interrupted | Stop::Excluded) => {}
        }
        if !odometer.borrow_mut().advance() {
            return Some(census);
        } else if odometer.borrow().dials.len() > 150 {
            break;
        }
    }
    None
}
