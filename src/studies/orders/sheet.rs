//! The report of `faro-orders`.

use super::study::{Band, COLUMNS, Grid, Known, OrderTotals};
use crate::cards::packet::{Faro, Packet};
use crate::files::Decimal;
use crate::render::axis::{Axis, power_of_ten};
use crate::render::chart::{BLUE, Chart, GREY, INK, Marks, Point, Symbol, VERMILION, layer};
use crate::render::scale::{Scale, log10};
use crate::render::text::{table, wrap};
use crate::studies::sheet::{Sheet, csv};
use crate::sweep::shard::Portion;
use crate::words::{brief, commas, count, join};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use plotters::style::RGBColor;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub const FIRST_ORDERS: &str = "first-orders.csv";
pub const BANDS: &str = "bands.csv";
const ARTIN: f64 = 0.373_955_813_6;

pub fn sheet(whole: &Portion<OrderTotals>, grid: &Grid) -> Sheet {
    let totals = &whole.totals;
    let decks_in = |band: &Band| band.rows.values().sum::<u64>();
    let total = |part: fn(&Band) -> u64| totals.bands.values().map(part).sum::<u64>();
    let [decks, primes, full_cycle] = [decks_in, |band: &Band| band.primes, |band: &Band| band.full_cycle].map(total);
    let rows = [
        ("decks", commas(decks)),
        ("sum of their orders", brief(&totals.order_sum.0)),
        ("decks with cards − 1 prime", commas(primes)),
        ("full cycles (order = cards − 2)", commas(full_cycle)),
    ];
    let mut text =
        table(["Out-faros that restore each even deck", ">"], rows.map(|(name, value)| [name.to_owned(), value]));
    for (Decimal(cards), known) in &totals.unresolved {
        text += &format!("\n{} cards: out of time, and left out of the totals.\n{}", brief(cards), knowledge(known));
    }
    let band_row = |(&number, band): (&usize, &Band)| {
        format!("{},{},{},{}", grid.last_in(number), decks_in(band), band.primes, band.full_cycle)
    };
    let unresolved = totals.unresolved.iter().map(|(cards, known)| json!({ "cards": cards, "known": known }));
    Sheet {
        name: "faro-orders",
        flags: whole.flags(),
        summary: json!({
            "decks": decks.to_string(),
            "order_sum": totals.order_sum,
            "full_cycle": full_cycle.to_string(),
            "prime_moduli": primes.to_string(),
            "unresolved": unresolved.collect::<Value>(),
        }),
        text,
        passed: true,
        is_complete: totals.unresolved.is_empty(),
        tables: vec![
            (
                FIRST_ORDERS,
                csv("cards,order", totals.first.iter().map(|(cards, order)| format!("{},{}", cards.0, order.0))),
            ),
            (BANDS, csv("last_cards,decks,prime_moduli,full_cycle", totals.bands.iter().map(band_row))),
        ],
        charts: vec![first_orders(totals, grid), density(totals, grid, decks), paths(), artin(totals, grid)],
    }
}

/// A product of prime powers.
pub fn factored<'a>(factors: impl Iterator<Item = (&'a BigUint, &'a u32)>) -> String {
    let power = |(prime, &exponent): (&BigUint, &u32)| {
        if exponent == 1 { brief(prime) } else { format!("{}^{exponent}", brief(prime)) }
    };
    join(factors.map(power), " × ")
}

/// What is known of an order that was not found in time.
pub fn knowledge(Known { factors, cofactor, divisor }: &Known) -> String {
    let found = if factors.is_empty() {
        "none".to_owned()
    } else {
        factored(factors.iter().map(|(prime, exponent)| (&prime.0, exponent)))
    };
    let left = if cofactor.0.is_one() {
        "none, but p − 1 resisted for one of those primes p".to_owned()
    } else if cofactor.0.bits() <= 4096 {
        cofactor.0.to_string()
    } else {
        brief(&cofactor.0)
    };
    [
        format!("Factors of the modulus found: {found}"),
        format!("Cofactor left: {left}"),
        format!("The order is a multiple of {}", commas(&divisor.0)),
    ]
    .map(|line| wrap(&line, "  "))
    .concat()
}

fn first_orders(totals: &OrderTotals, grid: &Grid) -> Chart {
    let (first, last) =
        (grid.decks.first(), totals.first.keys().next_back().map_or(grid.decks.first(), |cards| cards.0.clone()));
    let (x, y) = (
        Scale::new("Cards in the deck", first.clone(), last.clone()),
        Scale::new("Out-faros to restore it", 0, last.clone()),
    );
    let point = |(cards, order): (&Decimal, &Decimal)| (x.at(cards.0.clone()), y.at(order.0.clone()));
    let (full, other): (Vec<_>, Vec<_>) = totals.first.iter().partition(|(cards, order)| &order.0 + 2u8 == cards.0);
    let mut caption = format!(
        "The first {} of the range, including {} with the longest order possible, cards − 2.",
        count(totals.first.len(), "even deck"),
        full.len()
    );
    let mut layers = vec![
        layer(
            "cards − 2 shuffles",
            VERMILION,
            Marks::Points(full.into_iter().map(point).collect(), Symbol::Triangle, 5),
        ),
        layer("other decks", BLUE, Marks::Points(other.into_iter().map(point).collect(), Symbol::Dot, 3)),
    ];
    if let Some(standard @ (_, order)) = totals.first.get_key_value(&Decimal(52u8.into())) {
        layers.push(layer(
            &format!("52 cards: {} shuffles", order.0),
            INK,
            Marks::Points(vec![point(standard)], Symbol::Ring, 8),
        ));
        caption += &format!(" The usual 52 cards take {}.", order.0);
    }
    Chart {
        name: "orders".to_owned(),
        picture: String::new(),
        title: "How many out-faros restore a deck?".to_owned(),
        caption,
        x: x.axis,
        y: y.axis,
        layers,
    }
}

fn density(totals: &OrderTotals, grid: &Grid, decks: u64) -> Chart {
    let (first, last) = (grid.decks.first(), grid.decks.last());
    let top = ((&last >> grid.shift) + 1u8) << grid.shift;
    let (x, y) =
        (Scale::new("Cards in the deck", first.clone(), last.clone()), Scale::new("Out-faros to restore it", 0, top));
    let mut cells: BTreeMap<(u32, u8), u64> = BTreeMap::new();
    for (&number, band) in &totals.bands {
        let past = (grid.last_in(number) - &first).max(BigUint::one()) * COLUMNS - 1u8;
        let column = (past / (&last - &first).max(BigUint::one())).to_u32().unwrap_or(0).min(COLUMNS - 1);
        band.rows.iter().for_each(|(&row, count)| *cells.entry((column, row)).or_default() += count);
    }
    let (left, width) = (x.at(first.clone()), (x.at(last.clone()) - x.at(first.clone())) / f64::from(COLUMNS));
    let corner = |column: u32, row: u32| (left + width * f64::from(column), y.at(BigUint::from(row) << grid.shift));
    // Shades go up in equal powers of two, five at most.
    let stride = (cells.values().max().map_or(0, |most| most.ilog2()) / 5 + 1).max(1);
    let mut shades: BTreeMap<u32, Vec<[Point; 2]>> = BTreeMap::new();
    for (&(column, row), count) in &cells {
        let (shade, [low, high]) = (
            shades.entry(count.ilog2() / stride).or_default(),
            [0, 1].map(|step| corner(column + step, u32::from(row) + step)),
        );
        match shade.last_mut() {
            Some([_, above]) if *above == (high.0, low.1) => *above = high,
            _ => shade.push([low, high]),
        }
    }
    let blues = [(198, 219, 239), (140, 190, 222), (76, 152, 202), (28, 105, 175), (8, 48, 107)]
        .map(|(r, g, b)| RGBColor(r, g, b));
    let lightest = blues.len() - 1 - shades.keys().next_back().map_or(0, |&darkest| darkest as usize);
    let shaded = |(shade, cells): (u32, Vec<[Point; 2]>)| {
        layer(
            &format!("{} or more", commas(1u64 << (shade * stride))),
            blues[lightest + shade as usize],
            Marks::Cells(cells),
        )
    };
    Chart {
        name: "density".to_owned(),
        picture: String::new(),
        title: "Where do the orders fall across the whole range?".to_owned(),
        caption: format!(
            "{}, shaded by how many share a cell. No order reaches the size of its deck.",
            count(decks, "deck")
        ),
        x: x.axis,
        y: y.axis,
        layers: shades.into_iter().map(shaded).collect(),
    }
}

fn paths() -> Chart {
    let packets: Vec<Packet> =
        std::iter::successors(Some(Packet::new(52)), |packet| Some(packet.faro(Faro::Out))).take(9).collect();
    let stops = |card: u32| packets.iter().map(move |packet| packet.position(card).unwrap_or(0));
    let path = |card: u32| {
        (0..)
            .zip(stops(card))
            .map(|(shuffles, position)| (f64::from(shuffles), position as f64))
            .collect::<Vec<Point>>()
    };
    let home = (1..=52).filter(|&card| stops(card).next_back() == Some(card as usize)).count();
    Chart {
        name: "paths".to_owned(),
        picture: String::new(),
        title: "Where do 52 cards go during eight out-faros?".to_owned(),
        caption: format!("After the eighth, {home} cards are home. Card 11 goes {}.", join(stops(11), " → ")),
        x: Axis { ends: [-0.1, 8.1], ..Axis::counting("Out-faros made", 0, 8) },
        y: Axis::positions("Position from the top", 52),
        layers: vec![
            layer("other cards", RGBColor(205, 205, 205), Marks::Lines((2..52).map(path).collect(), 1)),
            layer("top and bottom", BLUE, Marks::Lines(vec![path(1), path(52)], 2)),
            layer("card 11", VERMILION, Marks::Lines(vec![path(11)], 4)),
            layer("", VERMILION, Marks::Points(path(11), Symbol::Dot, 5)),
        ],
    }
}

fn artin(totals: &OrderTotals, grid: &Grid) -> Chart {
    let (first, last) = (grid.decks.first(), grid.decks.last());
    let (scale, is_wide) = (Scale::new("Cards in the deck", first.clone(), last.clone()), last > &first * 100u8);
    let (mut primes, mut full, mut points) = (0, 0, Vec::new());
    for (&number, band) in &totals.bands {
        (primes, full) = (primes + band.primes, full + band.full_cycle);
        let at = if is_wide { log10(&grid.last_in(number)) } else { scale.at(grid.last_in(number)) };
        points.extend((primes > 0).then_some((at, full as f64 / primes as f64)));
    }
    let x = if is_wide {
        Axis::logarithmic("Cards in the deck", log10(&first), log10(&last), power_of_ten)
    } else {
        scale.axis
    };
    let caption = match points.last() {
        Some((_, share)) => format!(
            "{} of the {} with n − 1 prime do, a share of {share:.5}. Artin conjectured a limit of 0.37395….",
            commas(full),
            count(primes, "deck")
        ),
        None => "No deck in this range has n − 1 prime, so there is no share to draw.".to_owned(),
    };
    let (lowest, highest) =
        points.iter().fold((0.3f64, 0.45f64), |(low, high), point| (low.min(point.1), high.max(point.1)));
    Chart {
        name: "artin".to_owned(),
        picture: String::new(),
        title: "When n − 1 is prime, how often do n cards take n − 2 shuffles?".to_owned(),
        caption,
        layers: vec![
            layer("Artin's constant", GREY, Marks::Lines(vec![x.ends.map(|at| (at, ARTIN)).to_vec()], 2)),
            layer("share up to this size", BLUE, Marks::Lines(vec![points.clone()], 2)),
            layer("", BLUE, Marks::Points(points.last().copied().into_iter().collect(), Symbol::Dot, 4)),
        ],
        x,
        y: Axis::linear("Share of those decks", lowest, highest, 0.01),
    }
}
