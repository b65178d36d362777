//! How many shuffles of each kind put a deck back in order?
//!
//! This file uses only the library's public API, so a copy of it builds in any crate that depends on `sleightless`.
//! To study another shuffle, add it to `SHUFFLES`.

use sleightless::{BigUint, Error, Experiment, Flags, Packet, PlotKind, Sheet, Table, parallel_map};
use std::process::ExitCode;

struct Technique {
    name: &'static str,
    /// The name of the chart that shows it.
    chart: &'static str,
    /// The deck's size must be a multiple of this.
    heaps: u32,
    perform: fn(&Packet) -> Result<Packet, Error>,
    /// The period for a size of deck, by number theory alone.
    formula: Option<fn(u32) -> u32>,
}

const SHUFFLES: [Technique; 7] = [
    Technique {
        name: "out-faro",
        chart: "faros",
        heaps: 1,
        perform: |deck| deck.shuffle("outfaro"),
        formula: Some(|cards| order(2, if cards % 2 == 0 { cards - 1 } else { cards })),
    },
    Technique {
        name: "in-faro",
        chart: "faros",
        heaps: 1,
        perform: |deck| deck.shuffle("infaro"),
        formula: Some(|cards| order(2, if cards % 2 == 0 { cards + 1 } else { cards })),
    },
    Technique {
        name: "Monge",
        chart: "monge-and-milk",
        heaps: 1,
        perform: |deck| deck.shuffle("monge"),
        // The last card of an odd deck goes underneath, where it was.
        formula: Some(|cards| order_up_to_sign(2, 2 * (cards - cards % 2) + 1)),
    },
    Technique {
        name: "milk",
        chart: "monge-and-milk",
        heaps: 1,
        perform: |deck| deck.shuffle("milk"),
        formula: Some(|cards| order_up_to_sign(2, 2 * cards - 1)),
    },
    Technique {
        name: "down-under",
        chart: "down-under",
        heaps: 1,
        perform: |deck| deck.shuffle("downunder"),
        formula: None,
    },
    Technique {
        name: "three-way faro",
        chart: "many-way-faros",
        heaps: 3,
        perform: |deck| weave(deck, 3),
        formula: Some(|cards| order(3, cards - 1)),
    },
    Technique {
        name: "four-way faro",
        chart: "many-way-faros",
        heaps: 4,
        perform: |deck| weave(deck, 4),
        formula: Some(|cards| order(4, cards - 1)),
    },
];

/// Each chart's name, title and caption.
const CHARTS: [[&str; 3]; 4] = [
    [
        "faros",
        "How many faros put a deck back in order?",
        "An out-faro keeps the top card on top, and an in-faro moves it to second. The rings cover the dots, as on an \
         odd deck the two take equally long, and on an even deck in-faros take as long as out-faros with two more cards.",
    ],
    [
        "monge-and-milk",
        "How many Monge or milk shuffles put a deck back in order?",
        "Monge passes the cards to the other hand, over and under by turns. Milking draws off the top and bottom cards \
         together.",
    ],
    [
        "down-under",
        "How many down-under deals put a deck back in order?",
        "One card goes down on the table and the next under the deck, until all are down. We know no formula for this one.",
    ],
    [
        "many-way-faros",
        "How many three-way or four-way faros put a deck back in order?",
        "The deck is cut into equal heaps, which are woven a card from each in turn. The top card stays on top.",
    ],
];

/// Cuts the deck into equal heaps, and takes a card from the top of each in turn.
fn weave(deck: &Packet, heaps: usize) -> Result<Packet, Error> {
    let height = deck.cards().len() / heaps;
    Packet::from_order((0..height).flat_map(|depth| deck.cards().chunks(height).map(move |heap| heap[depth])))
}

/// The first power of `base` whose remainder passes a test.
fn first_power(base: u32, modulus: u32, passes: impl Fn(u32) -> bool) -> u32 {
    let remainders = std::iter::successors(Some(base % modulus), |power| Some(power * base % modulus));
    1 + remainders.take(modulus as usize).take_while(|&power| !passes(power)).count() as u32
}

fn order(base: u32, modulus: u32) -> u32 {
    first_power(base, modulus, |power| power == 1 % modulus)
}

fn order_up_to_sign(base: u32, modulus: u32) -> u32 {
    first_power(base, modulus, |power| power == 1 || power == modulus - 1)
}

/// One shuffle of one deck.
struct Trial<'a> {
    shuffle: &'a Technique,
    cards: u32,
    period: BigUint,
    predicted: Option<u32>,
}

impl<'a> Trial<'a> {
    /// The period comes from the cycles of a real shuffle.
    fn run(shuffle: &'a Technique, cards: u32) -> Result<Self, Error> {
        let period = (shuffle.perform)(&Packet::new(cards))?.period();
        Ok(Self { shuffle, cards, period, predicted: shuffle.formula.map(|formula| formula(cards)) })
    }

    fn differs(&self) -> bool {
        self.predicted.is_some_and(|predicted| self.period != predicted.into())
    }
}

/// A row for each shuffle: its longest period, and how its formula fared.
fn overview(trials: &[Trial]) -> Table {
    let mut table = Table::new(["shuffle", "decks", "longest period", "at cards", "formula"]);
    for own in trials.chunk_by(|one, next| one.shuffle.name == next.shuffle.name) {
        let longest =
            own.iter().fold(&own[0], |longest, next| if next.period > longest.period { next } else { longest });
        let verdict = match own.iter().find(|trial| trial.differs()) {
            Some(trial) => format!("differs at {} cards", trial.cards),
            None if longest.predicted.is_some() => "agrees".to_owned(),
            None => "none known".to_owned(),
        };
        table.row(&[&longest.shuffle.name, &own.len(), &longest.period, &longest.cards, &verdict]);
    }
    table
}

fn atlas(flags: &Flags) -> Result<Sheet, Error> {
    let sizes = |shuffle: &'static Technique| flags.set("cards").filter(|cards| cards % shuffle.heaps == 0);
    let cases = SHUFFLES.iter().flat_map(|shuffle| sizes(shuffle).map(move |cards| (shuffle, cards)));
    let trials = parallel_map(cases, |(shuffle, cards)| Trial::run(shuffle, cards));
    let trials: Vec<Trial> = trials.into_iter().collect::<Result<_, _>>()?;

    let mut periods = Table::new(["shuffle", "cards", "period", "formula"]);
    for Trial { shuffle, cards, period, predicted } in &trials {
        periods.row(&[&shuffle.name, cards, period, &predicted.map_or(String::new(), |period| period.to_string())]);
    }
    let differences = trials.iter().filter(|trial| trial.differs()).count();
    let text = format!("A shuffle's period is how many put the deck back in order.\n{}", overview(&trials));
    let mut sheet = Sheet::new(differences == 0, text)
        .with_figure("periods", trials.len())
        .with_figure("checked", trials.iter().filter(|trial| trial.predicted.is_some()).count())
        .with_figure("differences", differences)
        .with_table("periods.csv", &periods);
    for [name, title, caption] in CHARTS {
        let mut shown = Table::new(["Shuffle", "Cards in the deck", "Shuffles to restore it"]);
        for Trial { shuffle, cards, period, .. } in trials.iter().filter(|trial| trial.shuffle.chart == name) {
            shown.row(&[&shuffle.name, cards, period]);
        }
        sheet = sheet.with_chart(shown.chart(PlotKind::List, name, title, caption));
    }
    Ok(sheet)
}

/// `sleightless reproduce` runs this too.
pub fn experiment() -> Experiment {
    let about = "Finds how many shuffles of seven kinds restore each deck, and checks the formulas that predict it";
    Experiment::new("shuffle-atlas", about, atlas).with_set("cards", "The sizes of deck", "2..500", 1..=20_000)
}

fn main() -> ExitCode {
    experiment().run()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fifty_two_cards_have_the_published_periods() {
        let periods = SHUFFLES[..5].iter().map(|shuffle| Trial::run(shuffle, 52).unwrap().period);
        assert_eq!(Vec::from_iter(periods), [8u32, 52, 12, 51, 510].map(BigUint::from));
        assert_eq!(weave(&Packet::new(6), 3).unwrap().cards(), [1, 3, 5, 2, 4, 6]);
    }

    #[test]
    fn each_formula_fits_its_own_shuffle_and_no_other() {
        for shuffle in &SHUFFLES {
            for other in SHUFFLES.iter().filter(|other| other.formula.is_some()) {
                let paired = Technique { formula: other.formula, ..*shuffle };
                let mut sizes = (1..=60).filter(|cards| cards % shuffle.heaps == 0 && cards % other.heaps == 0);
                assert_eq!(
                    sizes.any(|cards| Trial::run(&paired, cards).unwrap().differs()),
                    shuffle.name != other.name
                );
            }
        }
    }
}
