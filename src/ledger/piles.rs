//! The 27-card trick. Here starts, slots and positions count from 0, and witnesses show them from 1.

use super::domains::{Audit, Outcome, Ranges, finite};
use super::{Article, Assertion, Model, Origin, claim, demand};
use crate::cards::packet::{Handling, Packet, stacking};
use crate::cards::piles::slot_name;
use crate::digits::numeral::Numeral;
use crate::sweep::Set;
use crate::words::{join, ordinal};

const MIDDLE: usize = 1;

pub fn article() -> Article {
    Article {
        key: "piles",
        title: "The 27-card trick",
        source: "“A mathematical card trick”, Katie Steckles, Heidelberg Laureate Forum",
        trick: "A spectator thinks of one of 27 cards. Three times over, the performer deals three face-up piles, asks \
                which holds the card, and gathers them with that pile on top, in the middle or at the bottom. Those \
                three choices alone decide where the card ends.",
        proofs: "",
        notes: &[
            "Dealing one row and then repeating it nine times would use 30 cards; nine rows in all are meant.",
            "The article asks for an age under 27, but exactly 27 works too.",
            "Its advice on why a performance goes wrong is not mathematics.",
        ],
        claims: [middle_claims(), placement_claims(), ternary_claims()].into_iter().flatten().collect(),
    }
}

/// One round with the card's pile in `slot`. `swapped` reverses the order of the other two piles.
fn round(model: Model, packet: &Packet, start: usize, slot: usize, swapped: bool, handling: Handling) -> Packet {
    let dealt = (model.deal)(packet, 3);
    let mut stack = stacking(3, dealt.holding(start as u32 + 1).unwrap_or(0), slot + 1);
    if swapped {
        stack.swap(usize::from(slot == 0), 2 - usize::from(slot == 2));
    }
    (model.pick_up)(&dealt, &stack, handling)
}

/// The packet after some rounds. Bit i of `swaps` reverses the other piles in round i.
fn packet_after(model: Model, start: usize, slots: &[usize], swaps: usize, handling: Handling) -> Packet {
    let play = |packet: Packet, (number, &slot): (usize, &usize)| {
        round(model, &packet, start, slot, swaps >> number & 1 == 1, handling)
    };
    slots.iter().enumerate().fold(Packet::new(27), play)
}

pub fn above(packet: &Packet, start: usize) -> usize {
    packet.cards().iter().take_while(|&&card| card as usize != start + 1).count()
}

/// The cards above the chosen one after some rounds with the usual handling.
fn end(model: Model, start: usize, slots: &[usize]) -> usize {
    above(&packet_after(model, start, slots, 0, Handling::TurnPiles), start)
}

fn names(slots: &[usize]) -> String {
    join(slots.iter().map(|slot| slot_name(slot + 1, 3)), ", ")
}

fn lands(start: usize, slots: &[usize], end: usize, holds: bool) -> Outcome {
    demand!(holds, start = start + 1, slots = names(slots), position = end + 1;
        "The card that starts {} ends {} after {slots}.", ordinal(start), ordinal(position))
}

/// The slots that the article's table gives for a number of cards above, in the order performed.
fn encode(above: usize) -> Vec<usize> {
    Numeral::of(above, 3, 3).digits.iter().rev().map(|&digit| digit as usize).collect()
}

/// How deep the card lies in its pile, in the deal that follows some middle pickups.
fn depth(model: Model, start: usize, rounds: usize, swaps: usize) -> usize {
    let dealt = (model.deal)(&packet_after(model, start, &vec![MIDDLE; rounds], swaps, Handling::TurnPiles), 3);
    dealt.0.iter().find_map(|pile| pile.iter().position(|&card| card as usize == start + 1)).unwrap_or(0)
}

fn always(model: Model, slot: usize, target: usize) -> Audit {
    finite("27 starts × 8 orders of the other piles", [27, 8], move |[start, swaps]| {
        let end = above(&packet_after(model, start, &[slot; 3], swaps, Handling::TurnPiles), start);
        lands(start, &[slot; 3], end, end == target)
    })
}

/// That the slot of one round is one ternary digit of the cards above.
fn decides(model: Model, round: usize) -> Audit {
    finite("27 placements × 27 starts", [3, 3, 3, 27], move |[first, second, third, start]| {
        let slots = [first, second, third];
        let end = end(model, start, &slots);
        lands(start, &slots, end, end / 3usize.pow(round as u32) % 3 == slots[round])
    })
}

fn middle_claims() -> Vec<Assertion> {
    vec![
        claim(
            "piles.deal-size",
            "27 cards deal into three piles of nine",
            "Each row of the deal adds one card to every pile, and 27 cards make nine rows.",
            |_, model| {
                finite("the three piles", [3], move |[pile]| {
                    let cards = (model.deal)(&Packet::new(27), 3).0[pile].len();
                    demand!(cards == 9, pile = pile + 1; "Pile {pile} has {cards} cards.")
                })
            },
        ),
        claim(
            "piles.fourteenth",
            "Three middle pickups leave the card 14th, whatever the start, pile order or handling",
            "The places where the card may be shrink to the middle nine, the middle three and the middle one. Each \
             of those blocks looks the same upside down, so the handling cannot matter.",
            |_, model| {
                finite(
                    "3 handlings × 27 starts × 8 orders of the other piles",
                    [3, 27, 8],
                    move |[handling, start, swaps]| {
                        let end =
                            above(&packet_after(model, start, &[MIDDLE; 3], swaps, Handling::ALL[handling]), start);
                        lands(start, &[MIDDLE; 3], end, end == 13)
                    },
                )
            },
        ),
        claim(
            "piles.middle-nine",
            "After one middle pickup the card is in neither the first nine nor the last nine",
            "A pile of nine lies above its pile, and another below.",
            |_, model| {
                finite("27 starts × 2 orders of the other piles", [27, 2], move |[start, swaps]| {
                    let end = above(&packet_after(model, start, &[MIDDLE], swaps, Handling::TurnPiles), start);
                    lands(start, &[MIDDLE], end, (9..18).contains(&end))
                })
            },
        ),
        claim(
            "piles.middle-three",
            "In the second deal it is in neither the top three nor the bottom three of its pile",
            "The first nine cards fill three rows of the deal, and the last nine fill three more.",
            |_, model| {
                finite("27 starts × 2 orders of the other piles", [27, 2], move |[start, swaps]| {
                    let row = depth(model, start, 1, swaps) + 1;
                    demand!((4..=6).contains(&row), start = start + 1;
                        "The card that starts at {start} is dealt in row {row}.")
                })
            },
        ),
        claim(
            "piles.pile-middles",
            "In the third deal the three candidates left are the middle cards of the three piles",
            "After two middle pickups the candidates lie 13th, 14th and 15th, and those cards make the fifth row of \
             nine.",
            |_, model| {
                finite("27 starts × 4 orders of the other piles", [27, 4], move |[start, swaps]| {
                    let row = depth(model, start, 2, swaps) + 1;
                    demand!(row == 5, start = start + 1;
                        "The card that starts at {start} is dealt in row {row}.")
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
            |_, model| always(model, 0, 0),
        ),
        claim(
            "piles.all-bottom",
            "Three bottom pickups leave the card at the bottom",
            "Each bottom pickup divides the cards below it by three, rounding down.",
            |_, model| always(model, 2, 26),
        ),
        claim(
            "piles.third-deal",
            "The third pickup decides which third of the packet the card ends in",
            "The last pickup puts 0, 9 or 18 cards above the card's pile, and nothing moves afterwards.",
            |_, model| decides(model, 2),
        ),
        claim(
            "piles.second-deal",
            "The second pickup decides which third of that third",
            "Its 0, 9 or 18 cards are dealt once more, which leaves 0, 3 or 6 of them in the card's pile.",
            |_, model| decides(model, 1),
        ),
        claim(
            "piles.first-deal",
            "The first pickup decides which of those three cards",
            "Its 0, 9 or 18 cards are dealt twice more, which leaves 0, 1 or 2 of them in the card's pile.",
            |_, model| decides(model, 0),
        ),
        claim(
            "piles.ternary-table",
            "With top, middle, bottom as 0, 1, 2, the cards above number first + 3·second + 9·third",
            "A round turns x cards above into ⌊x/3⌋ + 9·slot: it drops the last ternary digit and writes the slot \
             in front. So the first pickup is the units digit. Each pile is turned face down before the piles are \
             stacked.",
            |_, model| {
                finite(
                    "6³ full pickup orders × 27 starts",
                    [3, 3, 3, 8, 27],
                    move |[first, second, third, swaps, start]| {
                        let slots = [first, second, third];
                        let end = above(&packet_after(model, start, &slots, swaps, Handling::TurnPiles), start);
                        lands(start, &slots, end, end == first + 3 * second + 9 * third)
                    },
                )
            },
        ),
        claim(
            "piles.any-target",
            "Each target is hit by exactly one placement, the same for every start",
            "The 27 placements spell the 27 ternary numerals, so 27 × 27 = 729 of the triples hit.",
            |_, model| {
                finite(
                    "27³ triples of start, placement and target",
                    [27, 27, 27],
                    move |[start, placement, target]| {
                        let end = end(model, start, &encode(placement));
                        lands(start, &encode(placement), end, (end == target) == (placement == target))
                    },
                )
            },
        ),
        claim(
            "piles.pickup-rules",
            "Of the rules that choose a slot by the pile named, only the 27 constant ones force a position",
            "The slots used are the digits of the end, and every sequence of piles is named by some start. So a \
             rule that varies in any round sends two starts to different ends. One constant rule forces the 14th.",
            |_, model| Audit { is_finite: true, ..pickup_rules(model) },
        )
        .from(Origin::Ours),
    ]
}

fn pickup_rules(model: Model) -> Audit {
    Audit::items("27³ sequences of rules × 27 starts", 19_683, 27 * 27, move |sequence, scan| {
        let slots = Numeral::of(sequence, 3, 9);
        let rules: Vec<&[u32]> = slots.digits.chunks(3).collect();
        let play = |start: usize| {
            let packet = rules.iter().fold(Packet::new(27), |packet, rule| {
                let dealt = (model.deal)(&packet, 3);
                let named = dealt.holding(start as u32 + 1).unwrap_or(0);
                (model.pick_up)(&dealt, &stacking(3, named, rule[named] as usize + 1), Handling::TurnPiles)
            });
            above(&packet, start)
        };
        let ends: Vec<usize> = (0..27).map(play).collect();
        let forced = Some(ends[0]).filter(|first| ends.iter().all(|end| end == first));
        let is_constant = rules.iter().all(|rule| rule[0] == rule[1] && rule[1] == rule[2]);
        let holds =
            forced.is_some() == is_constant && (forced == Some(13)) == slots.digits.iter().all(|&slot| slot == 1);
        (0..27).try_for_each(|_| {
            scan.case(demand!(holds, rules = &slots;
                "The rules {rules} end at {}.", join(ends.iter().map(|end| end + 1), ", ")))
        })
    })
}

fn ternary_claims() -> Vec<Assertion> {
    vec![
        claim(
            "piles.ternary-unique",
            "Every natural number has one binary and one ternary numeral; three ternary digits give 0 to 26",
            "Counting on steps through every numeral of a length once, and the n-th that it shows has the value n.",
            |ranges, model| {
                let ranges = Ranges { bases: Set::range(2, 3, 1), ..ranges.with_digits(1, ranges.longest().max(10)) };
                ranges.numerals(move |it| {
                    let (base, number) = (it.base, it.number);
                    let agree = (model.value)(it.digits, base) == number
                        && Numeral::of(number, base, it.digits.len()).digits == it.digits;
                    Some(demand!(agree, base, number;
                        "In base {base}, {number} does not match the numeral {:?}.", it.digits))
                })
            },
        ),
        claim(
            "piles.ternary-examples",
            "7 is 021, 12 is 110, 111 is 13 (the 14th card) and 201 is 19 (the 20th)",
            "From the right, the digits count ones, threes and nines. Performed from the right, they put that many \
             cards above.",
            |_, model| {
                finite("4 examples × 27 starts", [4, 27], move |[example, start]| {
                    let (digits, number) = [([0, 2, 1], 7), ([1, 1, 0], 12), ([1, 1, 1], 13), ([2, 0, 1], 19)][example];
                    let slots = [2, 1, 0].map(|place| digits[place] as usize);
                    let end = end(model, start, &slots);
                    lands(start, &slots, end, (model.value)(&digits, 3) == number && end as u64 == number)
                })
            },
        ),
        claim(
            "piles.favourite-number",
            "Any N from 1 to 27 can be the count, by encoding N − 1",
            "The N-th card has N − 1 above it, and three ternary digits can spell any number from 0 to 26.",
            |_, model| {
                finite("27 numbers × 27 starts", [27, 27], move |[above, start]| {
                    let end = end(model, start, &encode(above));
                    lands(start, &encode(above), end, end == above)
                })
            },
        ),
        claim(
            "piles.mixed-radix",
            "With k₁·k₂·…·kᵣ cards and kᵢ piles in round i, the slots are the mixed-radix digits of the cards above",
            "A round with k piles divides the cards above by k and adds the slot times the size of a pile. When the \
             piles multiply to the number of cards, nothing of the start is left.",
            super::mixed_radix::plan,
        )
        .from(Origin::Ours),
        claim(
            "piles.reading-order",
            "Performing the digits in the order they are printed reaches the target",
            "The first pickup is the last digit, so a numeral must be performed from right to left. The article's \
             own 201, performed as “bottom, top, middle”, gives the 12th card and not the 20th. Only the nine \
             palindromes work both ways.",
            |_, model| {
                finite("27 targets × 27 starts", [27, 27], move |[above, start]| {
                    let slots: Vec<usize> = encode(above).into_iter().rev().collect();
                    let end = end(model, start, &slots);
                    let numeral = Numeral::of(above, 3, 3);
                    demand!(end == above, target = above + 1, numeral, start = start + 1, position = end + 1;
                        "The {} card has the numeral {numeral}. Performed as printed ({}), it leaves the card {}.",
                        ordinal(target), names(&slots), ordinal(position))
                })
            },
        )
        .faulty("unstated order")
        .repaired_by(
            "piles.ternary-table",
            "Perform the digits from right to left, so that the first pickup is the units digit.",
        ),
        claim(
            "piles.any-handling",
            "The table holds however the piles are turned",
            "The table needs each pile turned face down before stacking. Three top pickups end 27th if the whole \
             stack is turned over instead, and 7th if nothing is turned.",
            |_, model| {
                finite("3 handlings × 27 placements × 27 starts", [3, 27, 27], move |[way, target, start]| {
                    let (slots, way) = (encode(target), Handling::ALL[way]);
                    let end = above(&packet_after(model, start, &slots, 0, way), start);
                    let handling = way.name();
                    demand!(end == target, handling, slots = names(&slots), start = start + 1, position = end + 1;
                        "If you {}, then {slots} leaves the card {}, where the table says {}.",
                        way.instructions(), ordinal(position), ordinal(target + 1))
                })
            },
        )
        .faulty("unstated assumption")
        .repaired_by("piles.ternary-table", "Turn each pile face down before stacking the piles."),
    ]
}
