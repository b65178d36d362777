//! The charts of `faro-orders`.

use super::study::{COLUMNS, Grid, OrderTotals};
use crate::arith::Decimal;
use crate::cards::{faro, packet::Faro};
use crate::render::axis::{Axis, power_of_ten};
use crate::render::chart::{BLUE, Chart, GREY, INK, Marker, Marks, Point, RGBColor, VERMILION, layer, sentences};
use crate::render::heatmap::{Square, shaded};
use crate::render::scale::{Scale, log10};
use crate::sweep::Set;
use crate::words::{brief, commas, count, join};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};
use std::collections::BTreeMap;
use std::iter;

const ARTIN: f64 = 0.373_955_813_6;
const CARDS: &str = "Cards in the deck";
const SHUFFLES: &str = "Out-faros to restore it";
const USUAL_DECK: u32 = 52;
/// The largest deck whose every card has its path drawn, and the most shuffles that the paths follow.
const MOST_PATHS: u32 = 128;
const MOST_SHUFFLES: usize = 12;

pub fn first_orders(totals: &OrderTotals, grid: &Grid) -> Chart {
    let last = totals.first.keys().next_back().map_or(grid.decks.first(), |cards| cards.0.clone());
    let x = Scale::new(CARDS, grid.decks.first(), last.clone());
    let y = Scale::new(SHUFFLES, 0, last);
    let point = |(cards, order): (&Decimal, &Decimal)| (x.at(cards.0.clone()), y.at(order.0.clone()));
    let (slowest, others): (Vec<_>, Vec<_>) = totals.first.iter().partition(|(cards, order)| &order.0 + 2u8 == cards.0);
    let mut caption = format!(
        "The first {} of the range. The slowest decks need two shuffles fewer than they have cards, and {} of these do.",
        count(totals.first.len(), "even deck"),
        slowest.len()
    );
    let slowest = Marks::Points(slowest.into_iter().map(point).collect(), Marker::Triangle, 5);
    let others = Marks::Points(others.into_iter().map(point).collect(), Marker::Dot, 3);
    let mut layers = vec![layer("the slowest decks", VERMILION, slowest), layer("other decks", BLUE, others)];
    if let Some(usual @ (_, order)) = totals.first.get_key_value(&Decimal(USUAL_DECK.into())) {
        layers.push(layer("52 cards", INK, Marks::Points(vec![point(usual)], Marker::Ring, 8)));
        caption += &format!(" The usual 52 cards take {}.", order.0);
    }
    Chart {
        name: "orders".to_owned(),
        title: "How many out-faros restore a deck?".to_owned(),
        caption,
        picture:
            "Each deck is a dot, with its size across and its shuffles up. The slowest lie on a line above the rest"
                .to_owned(),
        x: x.axis,
        y: y.axis,
        layers,
    }
}

/// The bands gathered into equal columns, for a chart.
#[derive(Default)]
struct Histogram {
    /// The first and last deck in each column.
    spans: BTreeMap<i32, [BigUint; 2]>,
    counts: BTreeMap<Square, u64>,
}

impl Histogram {
    fn new(totals: &OrderTotals, grid: &Grid) -> Self {
        let first = grid.decks.first();
        let span = (grid.decks.last() - &first).max(BigUint::one());
        let mut histogram = Self::default();
        for (&number, band) in &totals.bands {
            let last = grid.last_in(number);
            // A band lies within one column, which includes its upper end.
            let past = (&last - &first).max(BigUint::one());
            let column = ((past * COLUMNS - 1u8) / &span).to_i32().unwrap_or(0);
            histogram.spans.entry(column).or_insert_with(|| [grid.first_in(number), BigUint::ZERO])[1] = last;
            for (&row, decks) in &band.rows {
                *histogram.counts.entry((column, row.into())).or_default() += decks;
            }
        }
        histogram
    }
}

pub fn density(totals: &OrderTotals, grid: &Grid) -> Chart {
    let Histogram { spans, counts } = Histogram::new(totals, grid);
    let x = Scale::new(CARDS, grid.decks.first(), grid.decks.last());
    let y = Scale::new(SHUFFLES, 0, ((grid.decks.last() >> grid.shift) + 1u8) << grid.shift);
    // A cell reaches halfway to the next even deck, and halfway to the next order.
    let sides = |[first, last]: &[BigUint; 2]| [x.at(first - 1u8), x.at(last + 1u8)];
    let floor = |row: i32| {
        let least = BigInt::from(row) << grid.shift;
        (y.at(&least - 1) + y.at(least)) / 2.0
    };
    let corners = |(column, row): Square| {
        let [left, right] = sides(&spans[&column]);
        [(left, floor(row)), (right, floor(row + 1))]
    };
    let layers = shaded(&counts, corners);
    let [left, right] = sides(&[grid.decks.first(), grid.decks.last()]);
    let decks: u64 = counts.values().sum();
    let slowest: u64 = totals.bands.values().map(|band| band.full_cycle).sum();
    let finding = format!(
        "Over {}, the average number of shuffles is {}. The slowest need two shuffles fewer than they have cards, and {} of these \
         do",
        count(decks, "deck"),
        brief((&totals.order_sum.0 + decks / 2) / decks.max(1)),
        commas(slowest)
    );
    Chart {
        name: "density".to_owned(),
        title: "How many out-faros restore the decks of the whole range?".to_owned(),
        caption: sentences([
            &finding,
            "Decks with nearly the same size and count share a cell, and its shade says how many they are",
        ]),
        picture: "Shaded cells have the deck's size across and its shuffles up".to_owned(),
        x: Axis { ends: [x.axis.ends[0].min(left), x.axis.ends[1].max(right)], ..x.axis },
        y: y.axis,
        layers,
    }
}

/// The range's largest deck if all its cards can be drawn. Otherwise the usual deck, another small one, or its first.
fn deck_to_follow(decks: &Set) -> BigUint {
    let small = decks.up_to(MOST_PATHS.into());
    if small.is_empty() {
        decks.first()
    } else if small != *decks && small.small().any(|cards| cards == USUAL_DECK) {
        USUAL_DECK.into()
    } else {
        small.last()
    }
}

pub fn paths(decks: &Set) -> Chart {
    let cards = deck_to_follow(decks);
    let stops =
        |start: BigUint| iter::successors(Some(start), |at| Some(faro::step(cards.clone(), at.clone(), Faro::Out)));
    // When the second card is home, so is every other.
    let second = BigUint::from(2u8);
    let order = stops(second.clone()).skip(1).take(MOST_SHUFFLES).position(|at| at == second).map(|before| before + 1);
    let shuffles = order.unwrap_or(MOST_SHUFFLES);
    let y = Scale::new("Position from the top", 1, cards.clone());
    let path = |start: BigUint| -> Vec<Point> {
        (0u32..).map(f64::from).zip(stops(start).take(shuffles + 1).map(|at| y.at(at))).collect()
    };
    // With 52 cards this is the article's card 11.
    let followed = (&cards / 5u8 + 1u8).max(second);
    let drawn = cards.to_u32().filter(|&cards| cards <= MOST_PATHS);
    let others = (2..drawn.unwrap_or(0)).map(|card| path(card.into()));
    let name = format!("the card that starts at {}", brief(&followed));
    let layers = vec![
        layer("other cards", RGBColor(205, 205, 205), Marks::Lines(others.collect(), 1)),
        layer("top and bottom", BLUE, Marks::Lines(vec![path(BigUint::one()), path(cards.clone())], 2)),
        layer(&name, VERMILION, Marks::Lines(vec![path(followed.clone())], 4)),
        layer("", VERMILION, Marks::Points(path(followed.clone()), Marker::Dot, 5)),
    ];
    let ending = match order {
        Some(order) => format!("After {}, every card is back where it began", count(order, "shuffle")),
        None => format!("This deck needs more than {MOST_SHUFFLES} to be back in order"),
    };
    let route = join(stops(followed).take(shuffles + 1).map(commas), " → ");
    let journey = if cards < 100_000u32.into() { format!("One card goes {route}") } else { String::new() };
    Chart {
        name: "paths".to_owned(),
        title: format!("Where do {} go during {}?", count(&cards, "card"), count(shuffles, "out-faro")),
        caption: sentences([&ending, &journey]),
        picture: "A line follows a card from shuffle to shuffle. Those of the top and bottom cards stay level"
            .to_owned(),
        x: Axis { ends: [-0.1, shuffles as f64 + 0.1], ..Axis::counting("Out-faros made", 0, shuffles as u32) },
        y: match drawn {
            Some(cards) => Axis::positions(&y.axis.label, cards),
            None => Axis { ends: [y.axis.ends[1], y.axis.ends[0]], ..y.axis },
        },
        layers,
    }
}

pub fn artin(totals: &OrderTotals, grid: &Grid) -> Chart {
    let first = grid.decks.first();
    let last = grid.decks.last();
    let is_wide = last > &first * 100u8;
    let scale = Scale::new(CARDS, first.clone(), last.clone());
    let mut primes = 0;
    let mut slowest = 0;
    let mut points = Vec::new();
    for (&number, band) in &totals.bands {
        primes += band.primes;
        slowest += band.full_cycle;
        let at = if is_wide { log10(&grid.last_in(number)) } else { scale.at(grid.last_in(number)) };
        points.extend((primes > 0).then_some((at, slowest as f64 / primes as f64)));
    }
    let x = if is_wide { Axis::logarithmic(CARDS, log10(&first), log10(&last), power_of_ten) } else { scale.axis };
    let finding = match points.last() {
        Some((_, share)) => format!(
            "Here that is {} out of {}, a share of {share:.5}. Artin conjectured that the share tends to 0.37395…",
            commas(slowest),
            count(primes, "such deck")
        ),
        None => "This range has no such deck, so there is no share to draw".to_owned(),
    };
    let condition = "Only a deck with one card more than a prime can need two shuffles fewer than it has cards";
    let lowest = points.iter().fold(0.3, |lowest, point| point.1.min(lowest));
    let highest = points.iter().fold(0.45, |highest, point| point.1.max(highest));
    Chart {
        name: "artin".to_owned(),
        title: "How often is a deck as slow to restore as it could be?".to_owned(),
        caption: sentences([condition, &finding]),
        picture: "A line follows the share as larger decks are counted in, beside a level one at Artin's number"
            .to_owned(),
        layers: vec![
            layer("Artin's number", GREY, Marks::Lines(vec![x.ends.map(|at| (at, ARTIN)).to_vec()], 2)),
            layer("share up to this size", BLUE, Marks::Lines(vec![points.clone()], 2)),
            layer("", BLUE, Marks::Points(points.last().copied().into_iter().collect(), Marker::Dot, 4)),
        ],
        x,
        y: Axis::linear("Share of those decks", lowest, highest, 0.01),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::argument;
    use crate::studies::orders::study::OrderSurvey;
    use crate::survey;
    use crate::sweep::Budget;

    #[test]
    fn the_paths_follow_a_deck_of_the_range() {
        for (decks, title) in [
            ("2..1e7", "52 cards go during 8 out-faros"),
            ("2..64", "64 cards go during 6 out-faros"),
            ("2", "2 cards go during 1 out-faro"),
            ("60..1000", "128 cards go during 7 out-faros"),
            ("10^6..10^7", "1,000,000 cards go during 12 out-faros"),
        ] {
            assert_eq!(paths(&argument::decks(decks).unwrap()).title, format!("Where do {title}?"));
        }
        let usual = paths(&argument::decks("52").unwrap());
        assert!(usual.caption.ends_with("11 → 21 → 41 → 30 → 8 → 15 → 29 → 6 → 11."));
    }

    #[test]
    fn each_small_deck_is_shaded_at_its_size_and_order() {
        let decks = argument::decks("2,4,8").unwrap();
        let whole = survey::run(&OrderSurvey::new(&decks, Budget::DEFAULT).unwrap(), Default::default()).unwrap();
        let Marks::Cells(cells) = &density(&whole.totals, &Grid::new(&decks)).layers[0].marks else { panic!() };
        let centres = cells.iter().map(|[low, high]| ((low.0 + high.0) / 2.0, (low.1 + high.1) / 2.0));
        let caption = density(&whole.totals, &Grid::new(&decks)).caption;
        assert!(
            caption.starts_with("Over 3 decks, the average number of shuffles is 2.")
                && caption.contains("1 of these do")
        );
        assert_eq!(Vec::from_iter(centres), [(2.0, 1.0), (4.0, 2.0), (8.0, 3.0)]);
    }
}
