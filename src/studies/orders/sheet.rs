//! The report of `faro-orders`.

use super::charts;
use super::recheck::Retrial;
use super::study::{Band, Grid, Leads, OrderTotals};
use crate::arith::Decimal;
use crate::render::csv;
use crate::render::text::{BAD, paint, table, wrap};
use crate::studies::sheet::Sheet;
use crate::survey::shard::Portion;
use crate::words::{brief, commas, count, join, list};
use num_bigint::BigUint;
use num_traits::One;
use serde_json::{Value, json};

pub const FIRST_ORDERS: &str = "first-orders.csv";
pub const BANDS: &str = "bands.csv";

pub fn sheet(whole: &Portion<OrderTotals>, grid: &Grid) -> Sheet {
    let totals = &whole.totals;
    let decks: u64 = totals.bands.values().map(Band::decks).sum();
    let primes: u64 = totals.bands.values().map(|band| band.primes).sum();
    let full_cycle: u64 = totals.bands.values().map(|band| band.full_cycle).sum();
    let rows = [
        ("decks", commas(decks)),
        ("sum of their orders", brief(&totals.order_sum.0)),
        ("decks with cards − 1 prime", commas(primes)),
        ("full cycles (order = cards − 2)", commas(full_cycle)),
    ];
    let mut text =
        table(["Out-faros that restore each even deck", ">"], rows.map(|(name, value)| [name.to_owned(), value]));
    let retrial = Retrial::of(totals);
    let mut faults = Vec::from_iter(retrial.wrong.iter().map(|cards| format!("the order of {} cards", brief(cards))));
    if decks + totals.unresolved.len() as u64 != whole.next - whole.start {
        faults.push("the count of decks".to_owned());
    }
    if totals.bands.values().any(|band| band.full_cycle > band.primes) {
        faults.push("the count of full cycles, each of which needs a prime".to_owned());
    }
    text += &verdict(&retrial, &faults);
    for (Decimal(cards), known) in &totals.unresolved {
        text += &format!("\n{} cards: out of time, and left out of the totals.\n{}", brief(cards), knowledge(known));
    }
    let first_rows = totals.first.iter().map(|(cards, order)| [cards.0.to_string(), order.0.to_string()]);
    let band_rows = totals.bands.iter().map(|(&number, band)| {
        [grid.last_in(number), band.decks().into(), band.primes.into(), band.full_cycle.into()].map(|n| n.to_string())
    });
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
            "rechecked": { "by_weave": retrial.woven, "by_power": retrial.doubled, "faults": faults },
        }),
        is_complete: totals.unresolved.is_empty(),
        tables: vec![
            (FIRST_ORDERS, csv::text(["cards", "order"], first_rows)),
            (BANDS, csv::text(["last_cards", "decks", "prime_moduli", "full_cycle"], band_rows)),
        ],
        charts: vec![
            charts::first_orders(totals, grid),
            charts::density(totals, grid),
            charts::paths(&grid.decks),
            charts::artin(totals, grid),
        ],
        ..Sheet::new(faults.is_empty(), text)
    }
}

fn verdict(retrial: &Retrial, faults: &[String]) -> String {
    let means = [(retrial.woven, "by a real weave"), (retrial.doubled, "by a modular power")];
    let used =
        means.iter().filter(|(decks, _)| *decks > 0).map(|(decks, how)| format!("{} {how}", count(decks, "deck")));
    match list(used, "and") {
        _ if !faults.is_empty() => wrap(&format!("{} {}.", paint(BAD, "A recheck failed on"), list(faults, "and")), ""),
        none if none.is_empty() => none,
        used => format!("Rechecked from the start of the range: {used}.\n"),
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
pub fn knowledge(Leads { factors, cofactor, divisor }: &Leads) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::studies::orders::study::OrderSurvey;
    use crate::survey;
    use crate::sweep::{Budget, Set};

    #[test]
    fn spoilt_totals_fail_the_sheet() {
        let decks = Set::range(2, 60, 2);
        let passes = |spoil: fn(&mut OrderTotals)| {
            let survey = OrderSurvey::new(&decks, Budget::DEFAULT).unwrap();
            let mut whole = survey::run(&survey, Default::default()).unwrap();
            spoil(&mut whole.totals);
            sheet(&whole, &Grid::new(&decks)).passed
        };
        assert!(passes(|_| ()));
        assert!(!passes(|totals| totals.first.values_mut().last().unwrap().0 += 1u8));
        assert!(!passes(|totals| drop(totals.bands.pop_last())));
        assert!(!passes(|totals| totals.bands.values_mut().for_each(|band| band.primes = 0)));
    }
}
