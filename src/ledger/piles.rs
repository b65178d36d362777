//! The 27-card trick, and its general form on piles^rounds cards. Starts, slots and ends count from 0 here.

use super::assertion::{Article, Assertion, Flaw, Provenance, claim, false_claim};
use super::domains::numerals::shaped_numerals;
use super::domains::packets::{Gatherings, Landing, above, landings, round, rule_sequences, targets};
use super::domains::radices::mixed_radices;
use super::model::Model;
use super::observations;
use super::plan::{Plan, finite};
use super::ranges::Ranges;
use super::witness::ensure;
use crate::cards::packet::{Handling, Packet};
use crate::digits::numeral::Numeral;
use crate::words::{count, ordinal};

pub fn article() -> Article {
    Article {
        key: "piles",
        title: "The 27-card trick",
        source: "“A mathematical card trick”, Katie Steckles, Heidelberg Laureate Forum",
        trick: "A spectator thinks of one of 27 cards. Three times over, the performer deals three face-up piles, asks \
                which holds the card, turns each pile face down, and stacks them with that pile on top, in the middle \
                or at the bottom. Those three choices alone decide where the card ends.",
        proofs: concat!(include_str!("proofs/numerals.claim"), include_str!("proofs/piles.claim")),
        notes: &[
            "Dealing one row and then repeating it nine times would use 30 cards; nine rows in all are meant.",
            "The article asks for an age under 27, but exactly 27 works too.",
            "Its advice on why a performance goes wrong is not mathematics.",
        ],
        claims: [middle_claims(), placement_claims(), ternary_claims(), false_claims()].into_iter().flatten().collect(),
    }
}

/// Gives a claim its general wording, unless the packet is the article's own.
fn restated(ranges: &Ranges, plan: Plan, statement: &str) -> Plan {
    let general = format!("With {} cards in {} piles, {statement}", ranges.cards(), ranges.piles);
    Plan { statement: (!ranges.is_classic()).then_some(general), ..plan }
}

/// The sweep of a claim about the deal of a later round, if there is one.
fn after_one_round(ranges: &Ranges, plan: impl FnOnce() -> Plan) -> Plan {
    if ranges.rounds > 1 { plan() } else { Plan::skipped("it needs two rounds or more") }
}

/// The sweep of a claim about the middle slot, if there is one.
fn in_the_middle(ranges: &Ranges, plan: impl FnOnce(usize) -> Plan) -> Plan {
    match ranges.piles {
        piles if piles % 2 == 1 => plan(piles / 2),
        piles => Plan::skipped(&format!("{piles} piles have no middle one")),
    }
}

/// That after some middle pickups, the next deal puts the card among the middle `rows` of its pile.
fn dealt_in_the_middle(ranges: &Ranges, model: Model, pickups: usize, rows: usize) -> Plan {
    let dealt = (model.deal)(&Packet::new(ranges.cards() as u32), ranges.piles);
    let outer_rows = (ranges.cards() / ranges.piles - rows) / 2;
    in_the_middle(ranges, |middle| {
        landings(ranges, model, Gatherings::always(middle, pickups), move |it| {
            let row = dealt.0.iter().find_map(|pile| pile.iter().position(|&card| card as usize == it.end + 1));
            it.ensure(row.is_some_and(|row| (outer_rows..outer_rows + rows).contains(&row)))
        })
    })
}

/// That the slot of one round is one digit of the cards above.
fn decides(ranges: &Ranges, model: Model, round: usize) -> Plan {
    let block = ranges.piles.pow(round as u32);
    let plan = landings(ranges, model, Gatherings::EVERY_PLACEMENT, move |it| {
        it.ensure(it.end / block % it.piles == it.slots[round])
    });
    let statement = format!(
        "the {} pickup decides which block of {} the card ends in, within a block of {}",
        ordinal(round + 1),
        count(block, "card"),
        block * ranges.piles
    );
    restated(ranges, plan, &statement)
}

fn middle_claims() -> Vec<Assertion> {
    vec![
        claim(
            "piles.deal-size",
            "27 cards deal into three piles of nine",
            "Each row of the deal adds one card to every pile, and 27 cards make nine rows.",
            |ranges, model| {
                let dealt = (model.deal)(&Packet::new(ranges.cards() as u32), ranges.piles);
                let rows = ranges.cards() / ranges.piles;
                let plan = finite(&format!("the {} piles", ranges.piles), [ranges.piles], move |[pile]| {
                    let cards = dealt.0[pile].len();
                    ensure!(cards == rows, pile = pile + 1; "Pile {pile} has {cards} cards.")
                });
                restated(ranges, plan, &format!("each pile gets {rows}"))
            },
        ),
        claim(
            "piles.fourteenth",
            "Three middle pickups leave the card 14th, whatever the start, pile order or handling",
            "The places where the card may be shrink to the middle nine, the middle three and the middle one. Each \
             of those blocks looks the same upside down, so the handling cannot matter.",
            |ranges, model| {
                in_the_middle(ranges, |middle| {
                    let half = ranges.cards() / 2;
                    let gatherings =
                        Gatherings { handlings: &Handling::ALL, ..Gatherings::always(middle, ranges.rounds) };
                    let plan = landings(ranges, model, gatherings, move |it| it.ensure(it.end == half));
                    restated(ranges, plan, &format!("middle pickups always leave the card {}", ordinal(half + 1)))
                })
            },
        ),
        claim(
            "piles.middle-nine",
            "After one middle pickup the card is in neither the first nine nor the last nine",
            "A pile of nine lies above its pile, and another below.",
            |ranges, model| {
                in_the_middle(ranges, |middle| {
                    let rows = ranges.cards() / ranges.piles;
                    let plan = landings(ranges, model, Gatherings::always(middle, 1), move |it| {
                        it.ensure(it.end / rows == middle)
                    });
                    restated(ranges, plan, &format!("one middle pickup leaves the card among the middle {rows}"))
                })
            },
        ),
        claim(
            "piles.middle-three",
            "In the second deal it is in neither the top three nor the bottom three of its pile",
            "The first nine cards fill three rows of the deal, and the last nine fill three more.",
            |ranges, model| {
                after_one_round(ranges, || {
                    let rows = ranges.cards() / ranges.piles.pow(2);
                    let statement = format!("the second deal puts it in the middle {} of its pile", count(rows, "row"));
                    restated(ranges, dealt_in_the_middle(ranges, model, 1, rows), &statement)
                })
            },
        ),
        claim(
            "piles.pile-middles",
            "In the third deal the three candidates left are the middle cards of the three piles",
            "After two middle pickups the candidates lie 13th, 14th and 15th, and those cards make the fifth row of \
             nine.",
            |ranges, model| {
                after_one_round(ranges, || {
                    let plan = dealt_in_the_middle(ranges, model, ranges.rounds - 1, 1);
                    restated(ranges, plan, "the candidates left in the last deal are the middle cards of the piles")
                })
            },
        ),
    ]
}

fn placement_claims() -> Vec<Assertion> {
    vec![
        claim(
            "piles.all-top",
            "Three top pickups leave the card on top",
            "Each top pickup divides the cards above it by three, rounding down, and three such divisions take 26 \
             to 0.",
            |ranges, model| {
                let plan = landings(ranges, model, Gatherings::always(0, ranges.rounds), |it| it.ensure(it.end == 0));
                restated(ranges, plan, "a top pickup in every round leaves the card on top")
            },
        ),
        claim(
            "piles.all-bottom",
            "Three bottom pickups leave the card at the bottom",
            "Each bottom pickup divides the cards below it by three, rounding down.",
            |ranges, model| {
                let bottom = ranges.cards() - 1;
                let gatherings = Gatherings::always(ranges.piles - 1, ranges.rounds);
                let plan = landings(ranges, model, gatherings, move |it| it.ensure(it.end == bottom));
                restated(ranges, plan, "a bottom pickup in every round leaves the card at the bottom")
            },
        ),
        claim(
            "piles.third-deal",
            "The third pickup decides which third of the packet the card ends in",
            "The last pickup puts 0, 9 or 18 cards above the card's pile, and nothing moves afterwards.",
            |ranges, model| decides(ranges, model, ranges.rounds - 1),
        ),
        claim(
            "piles.second-deal",
            "The second pickup decides which third of that third",
            "Its 0, 9 or 18 cards are dealt once more, which leaves 0, 3 or 6 of them in the card's pile.",
            |ranges, model| after_one_round(ranges, || decides(ranges, model, ranges.rounds - 2)),
        ),
        claim(
            "piles.first-deal",
            "The first pickup decides which of those three cards",
            "Its 0, 9 or 18 cards are dealt twice more, which leaves 0, 1 or 2 of them in the card's pile.",
            |ranges, model| decides(ranges, model, 0),
        ),
        claim(
            "piles.ternary-table",
            "If a top, middle or bottom pickup counts 0, 1 or 2 (the piles put above), the cards above number the \
             first pickup + 3 × the second + 9 × the third, with each pile turned face down before they are stacked",
            "A deal leaves a third of the cards above the chosen one in its pile, rounding down, and the pickup adds \
             9 for each pile that goes above. In base 3, that drops the last digit and writes the pickup in front, so \
             the first pickup ends as the units digit. Middle, top, bottom leaves 1 + 3·0 + 9·2 = 19 cards above.",
            |ranges, model| {
                let gatherings = Gatherings { reorders: true, ..Gatherings::EVERY_PLACEMENT };
                let plan = landings(ranges, model, gatherings, |it| it.ensure(it.end == it.spelled));
                let base = ranges.piles;
                let handling = "with each pile turned face down before they are stacked";
                restated(
                    ranges,
                    plan,
                    &format!("the pickups spell the cards above in base {base}, units first, {handling}"),
                )
            },
        )
        .proved_by(&[observations::TWENTY_SEVEN_CARDS, observations::GERGONNE])
        .performed_by("three_deals"),
        claim(
            "piles.any-target",
            "Each target is hit by exactly one placement, the same for every start",
            "A placement is a slot for each of the three rounds. The 27 placements spell the 27 three-digit numerals \
             of base 3, so of the 27 × 27 × 27 triples of start, placement and target, 729 hit.",
            |ranges, model| {
                let plan = targets(ranges, model, |spelled, target, is_hit| is_hit == (spelled == target));
                restated(ranges, plan, "each target is hit by exactly one placement, the same for every start")
            },
        ),
        claim(
            "piles.pickup-rules",
            "Of the rules that choose a slot by the pile named, only the 27 constant ones force a position",
            "The slots used are the digits of the end, and every sequence of piles is named by some start. So a \
             rule that varies in any round sends two starts to different ends. One constant rule forces the 14th.",
            |ranges, model| {
                let statement =
                    "of the rules that choose a slot by the pile named, only constant ones force a position";
                restated(ranges, rule_sequences(ranges, model), statement)
            },
        )
        .from(Provenance::Ours),
    ]
}

/// That counting on shows every numeral once, in bases 2 and 3 and the base of the piles.
fn one_numeral_each(ranges: &Ranges, model: Model) -> Plan {
    let longest = ranges.longest().max(ranges.rounds as u32).max(10);
    let mut shapes: Vec<_> =
        [2, 3].into_iter().flat_map(|base| (1..=longest).map(move |length| (base, length))).collect();
    let mut scope = format!("numerals of 1 to {longest} digits in bases 2 and 3");
    if ranges.piles > 3 {
        shapes.extend((1..=ranges.rounds as u32).map(|length| (ranges.piles as u32, length)));
        scope += &format!(", and of up to {} in base {}", ranges.rounds, ranges.piles);
    }
    shaped_numerals(&scope, shapes, model, |_| {
        |it| {
            let values = it.values();
            let left = it.left_by_dividing(values);
            it.judge(|line| values[line] == it.number(line) && left[line] == 0)
        }
    })
}

fn ternary_claims() -> Vec<Assertion> {
    vec![
        claim(
            "piles.ternary-unique",
            "Every natural number has one binary and one ternary numeral; three ternary digits give 0 to 26",
            "Dividing again and again by the base gives the digits from the right, and no other digits will do: 19 \
             gives 1, 0 and 2, so it is 201 in base 3. The largest numeral of three digits, 222, is 26.",
            one_numeral_each,
        )
        .proved_by(&[
            observations::WRITTEN_OUT,
            observations::HAS_NUMERAL,
            observations::READ_BACK,
            observations::NUMERAL_RANGE,
        ]),
        claim(
            "piles.ternary-examples",
            "In base 3, 7 is 021, 12 is 110, 111 is 13 (the 14th card) and 201 is 19 (the 20th)",
            "From the right, the digits count ones, threes and nines. Performed from the right, they put that many \
             cards above.",
            |ranges, model| {
                if !ranges.is_classic() {
                    return Plan::skipped("the examples are of 27 cards in 3 piles");
                }
                finite("4 examples × 27 starts", [4, 27], move |[example, start]| {
                    let (digits, spelled) =
                        [([0, 2, 1], 7), ([1, 1, 0], 12), ([1, 1, 1], 13), ([2, 0, 1], 19)][example];
                    let slots = [2, 1, 0].map(|place| digits[place] as usize);
                    let handling = Handling::TurnPiles;
                    let play = |packet, &slot: &usize| round(model, &packet, start, slot, &[0, 1], handling);
                    let end = above(&slots.iter().fold(Packet::new(27), play), start);
                    let landing = Landing { piles: 3, handling, slots: &slots, spelled, start, end };
                    landing.ensure(model.value(&digits, 3) == spelled as u64 && end == spelled)
                })
            },
        ),
        claim(
            "piles.favourite-number",
            "Any N from 1 to 27 can be the count, by encoding N − 1",
            "The N-th card has N − 1 above it, and three ternary digits can spell any number from 0 to 26.",
            |ranges, model| {
                let plan = landings(ranges, model, Gatherings::EVERY_PLACEMENT, |it| it.ensure(it.end == it.spelled));
                restated(
                    ranges,
                    plan,
                    &format!("any N from 1 to {} can be the count, by encoding N − 1", ranges.cards()),
                )
            },
        ),
        claim(
            "piles.mixed-radix",
            "The piles may differ from round to round: if they multiply to the number of cards, and each pile is \
             turned face down before they are stacked, the pickups still spell the place",
            "A round with k piles divides the cards above by k, and the pickup adds some whole piles. When the \
             numbers of piles multiply to the number of cards, nothing of the start is left. Deal 52 cards into 4 \
             piles and put 1 pile above the named one, then into 13 and put 7 above: the card has 1 + 4·7 = 29 above \
             it.",
            mixed_radices,
        )
        .from(Provenance::Ours)
        .proved_by(&[observations::GERGONNE]),
    ]
}

fn false_claims() -> Vec<Assertion> {
    vec![
        false_claim(
            "piles.reading-order",
            "Performing the digits in the order they are printed reaches the target",
            Flaw {
                kind: "unstated order",
                title: "The three pickups must be made from right to left",
                asks: "To bring the chosen card to the 20th place, you need 19 cards above it. The article writes 19 \
                       in base 3 as 201 (two nines, no threes and a one), and reads 0, 1 and 2 as putting the named \
                       pile on top, in the middle and at the bottom: “bottom, top, middle”.",
                wrong: "It never says which pickup comes first. Made in the printed order, bottom, top, middle leaves \
                        the card 12th and not 20th. Only the nine numerals that read the same both ways, such as 111, \
                        work as printed.",
                advice: "Read the digits from right to left. For the 20th card, pick up middle, top, bottom.",
                repair: Some("piles.ternary-table"),
            },
            |ranges, model| {
                landings(ranges, model, Gatherings { is_backwards: true, ..Gatherings::EVERY_PLACEMENT }, |it| {
                    let numeral = Numeral::of(it.spelled, it.piles as u32, it.slots.len());
                    ensure!(it.end == it.spelled,
                        target = it.spelled + 1, numeral, start = it.start + 1, position = it.end + 1;
                        "The {} place has {} above it, which is {numeral} in base {}. Picking up in that order ({}) \
                         leaves the card {}.",
                        ordinal(target), count(it.spelled, "card"), it.piles, it.slot_names(), ordinal(position))
                })
            },
        ),
        false_claim(
            "piles.any-handling",
            "The pickups lead to the same place however the piles are turned face down",
            Flaw {
                kind: "unstated assumption",
                title: "It matters how the piles are turned over",
                asks: "The cards are dealt face up and gathered three times, and the article says that putting the \
                       named pile on top every time brings the chosen card to the top.",
                wrong: "It never says how the piles get face down again. Stack them face up and turn the whole packet \
                        over, and the card ends 27th, at the bottom. Turn nothing, and it ends 7th. The simple trick, \
                        with the named pile always in the middle, works whichever you do.",
                advice: "Turn each pile face down first, and then stack the piles.",
                repair: Some("piles.ternary-table"),
            },
            |ranges, model| {
                landings(ranges, model, Gatherings { handlings: &Handling::ALL, ..Gatherings::EVERY_PLACEMENT }, |it| {
                    ensure!(it.end == it.spelled,
                        handling = it.handling.name(), slots = it.slot_names(), start = it.start + 1, position = it.end + 1;
                        "If you {}, then {slots} leaves the card {} and not {}.",
                        it.handling.instructions(), ordinal(position), ordinal(it.spelled + 1))
                })
            },
        ),
    ]
}
