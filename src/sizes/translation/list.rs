//! A packet, or any list of numbers, of any length: its length, the card at each place, and the place of each card.

use super::terms::{add, at_most, choice, divide, equal, int, less, multiply, remainder, shifted, subtract, with};
use crate::kernel::{Symbol, Term};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The most runs of which a list knows the places.
const MAX_RUNS: usize = 8;

/// The name of the functions that a move defines.
pub const PACKET: &str = "#packet";
pub static PLACE: LazyLock<Symbol> = LazyLock::new(|| Symbol::number("#place"));
pub static CARD: LazyLock<Symbol> = LazyLock::new(|| Symbol::number("#card"));

/// A run is a range such as `1..n`, in which no card comes twice. For each run that a list was made from, by its number:
/// where [`CARD`] of that run lies, or 0 if it is not in the list.
pub type Places = BTreeMap<usize, Term>;

#[derive(Clone, PartialEq)]
pub struct List {
    pub length: Term,
    /// The card at [`PLACE`], which counts from 1 at the top.
    pub card: Term,
    /// 1 if that card is face up, and otherwise 0.
    pub face: Term,
    /// None unless every card is from a run.
    pub places: Option<Places>,
}

impl List {
    pub fn empty() -> Self {
        Self { length: int(0), card: int(0), face: int(0), places: Some(Places::new()) }
    }

    /// A list of which only the card at each place is known.
    pub fn of_formula(length: &Term, card: Term) -> Self {
        Self { length: length.clone(), card, face: int(0), places: None }
    }

    /// The run of this number. Its step is not 0.
    pub fn run(number: usize, first: &Term, step: i64, length: &Term) -> Self {
        let card = add(first, &multiply(&int(step), &shifted(&PLACE.term(), -1)));
        // Counted upward and from 0, the card and the first must leave the same remainder.
        let [own, start] = [&CARD.term(), first].map(|card| shifted(&multiply(card, &int(step.signum())), -1));
        let stride = int(step.abs());
        let is_in_step = equal(&remainder(&own, &stride), &remainder(&start, &stride));
        let place = shifted(&subtract(&divide(&own, &stride), &divide(&start, &stride)), 1);
        let place = choice(&at_most(&int(1), &place), &choice(&at_most(&place, length), &place, &int(0)), &int(0));
        let places = Places::from([(number, choice(&is_in_step, &place, &int(0)))]);
        Self { places: Some(places), ..Self::of_formula(length, card) }.tidied()
    }

    pub fn is_empty(&self) -> bool {
        self.length == int(0)
    }

    fn tidied(self) -> Self {
        if self.is_empty() { Self::empty() } else { self }
    }

    pub fn at(&self, place: &Term) -> Term {
        with(&self.card, &PLACE, place)
    }

    /// Where a card lies, or 0, for each run that could hold it.
    pub fn places_of(&self, card: &Term) -> Option<Vec<Term>> {
        Some(self.places.as_ref()?.values().map(|place| with(place, &CARD, card)).collect())
    }

    pub fn faces(&self) -> Self {
        Self::of_formula(&self.length, self.face.clone())
    }

    /// The cards at some of its places, of which none may come twice.
    pub fn select(&self, order: &Self) -> Self {
        let moved = |place: &Term| Some(order.places_of(place)?.iter().fold(int(0), |sum, own| add(&sum, own)));
        let moved_all = |places: &Places| places.iter().map(|(run, place)| Some((*run, moved(place)?))).collect();
        Self {
            length: order.length.clone(),
            card: self.at(&order.card),
            face: with(&self.face, &PLACE, &order.card),
            places: self.places.as_ref().and_then(moved_all),
        }
        .tidied()
    }

    /// So many cards from a place on, at every `step`th place.
    pub fn stride(&self, first: &Term, step: i64, length: &Term) -> Self {
        let is_whole = step == 1 && *first == int(1) && subtract(length, &self.length) == int(0);
        if is_whole { self.clone() } else { self.select(&Self::run(0, first, step, length)) }
    }

    /// The top cards, and the rest.
    pub fn split(&self, count: &Term) -> [Self; 2] {
        [self.stride(&int(1), 1, count), self.stride(&shifted(count, 1), 1, &subtract(&self.length, count))]
    }

    pub fn reversed(&self) -> Self {
        if self.length == int(1) { self.clone() } else { self.stride(&self.length, -1, &self.length) }
    }

    /// With each card turned where it lies.
    pub fn flipped(&self) -> Self {
        Self { face: subtract(&int(1), &self.face), ..self.clone() }.tidied()
    }

    pub fn cut(&self, count: &Term) -> Self {
        let [top, rest] = self.split(count);
        Self { length: self.length.clone(), ..rest.on(&top) }
    }

    /// This list on top of another.
    pub fn on(&self, lower: &Self) -> Self {
        if self.is_empty() || lower.is_empty() {
            return if self.is_empty() { lower.clone() } else { self.clone() };
        }
        let place = PLACE.term();
        let sources = [place.clone(), subtract(&place, &self.length)];
        self.merge(lower, &at_most(&place, &self.length), sources, [&Term::clone, &|own| add(own, &self.length)])
    }

    /// A card from each in turn, starting with this one, which has as many cards as the other or one more.
    pub fn woven(&self, other: &Self) -> Self {
        let [place, two] = [PLACE.term(), int(2)];
        let sources = [divide(&shifted(&place, 1), &two), divide(&place, &two)];
        let is_odd = equal(&remainder(&place, &two), &int(1));
        self.merge(other, &is_odd, sources, [&|own| shifted(&multiply(&two, own), -1), &|own| multiply(&two, own)])
    }

    /// The cards of two lists in one. [`PLACE`] has a card of this one if `is_own`. `sources` are the places that it then
    /// comes from in each, and `targets` give the places to which the cards of each go.
    pub fn merge(&self, other: &Self, is_own: &Term, sources: [Term; 2], targets: [&dyn Fn(&Term) -> Term; 2]) -> Self {
        let either = |own: &Term, others: &Term| {
            choice(is_own, &with(own, &PLACE, &sources[0]), &with(others, &PLACE, &sources[1]))
        };
        let or_else =
            |side: usize, place: &Term, absent: &Term| choice(&less(&int(0), place), &targets[side](place), absent);
        Self {
            length: add(&self.length, &other.length),
            card: either(&self.card, &other.card),
            face: either(&self.face, &other.face),
            places: self.places_with(other, &|own, others| or_else(0, own, &or_else(1, others, &int(0)))),
        }
    }

    /// This list if a condition holds, and the other if not.
    pub fn or(&self, condition: &Term, other: &Self) -> Self {
        // What an empty list says of its cards does not matter.
        let shown = [if self.is_empty() { other } else { self }, if other.is_empty() { self } else { other }];
        Self {
            length: choice(condition, &self.length, &other.length),
            card: choice(condition, &shown[0].card, &shown[1].card),
            face: choice(condition, &shown[0].face, &shown[1].face),
            places: self.places_with(other, &|own, others| choice(condition, own, others)),
        }
        .tidied()
    }

    fn places_with(&self, other: &Self, join: &dyn Fn(&Term, &Term) -> Term) -> Option<Places> {
        let [own, others] = [self.places.as_ref()?, other.places.as_ref()?];
        let absent = int(0);
        let joined = |run: &usize| (*run, join(own.get(run).unwrap_or(&absent), others.get(run).unwrap_or(&absent)));
        Some(own.keys().chain(others.keys()).map(joined).collect()).filter(|places: &Places| places.len() <= MAX_RUNS)
    }
}
