//! The faro shuffle. Every claim about a shuffle is checked on a real cut and weave.

use super::domains::{Outcome, finite};
use super::{Article, Assertion, Model, Origin, Witness, claim, demand, witness};
use crate::cards::packet::{Faro, Packet};
use crate::cards::{faro, group};
use crate::sweep::Budget;
use crate::words::brief;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

/// The largest deck whose count of shuffles is found from a real weave.
const MAX_COUNTED: u32 = 50_000;
/// The largest deck whose group is computed for the ledger.
const MAX_GROUP: u64 = 64;

pub fn article() -> Article {
    Article {
        key: "faro",
        title: "The faro shuffle",
        source: "“Faro Shuffle Position Tracker”",
        trick: "A faro cuts the deck exactly in half and weaves the halves one card at a time. An out-faro keeps the \
                top card on top, and an in-faro makes it second. Every card moves predictably, and eight out-faros \
                bring 52 cards back to their first order.",
        proofs: include_str!("proofs/faro.claim"),
        notes: &[
            "The word “position” is counted from 0 in the formula and from 1 elsewhere.",
            "2⁸ ≡ 1 shows that eight shuffles suffice, not that fewer fail.",
            "How long a faro takes to learn, and the advice on key cards, are not mathematics.",
        ],
        claims: [weave_claims(), full_deck_claims(), count_claims()].into_iter().flatten().collect(),
    }
}

fn woven(model: Model, cards: u32, faro: Faro, shuffles: usize) -> Packet {
    (0..shuffles).fold(Packet::new(cards), |packet, _| (model.faro)(&packet, faro))
}

/// That each card but the bottom one has gone from index i to `factor`·i modulo n − 1.
fn multiplied(packet: &Packet, factor: u32, shuffles: usize) -> Outcome {
    let (cards, mut index) = (packet.cards().len() as u32, 0);
    (1..cards).try_for_each(|card| {
        let (found, predicted) = (packet.cards()[index as usize], index + 1);
        index = (index + factor).min((index + factor).wrapping_sub(cards - 1));
        demand!(found == card, cards, shuffles, card;
            "After {shuffles} out-faros of {cards}, card {card} is not at {predicted}.")
    })
}

fn weave_claims() -> Vec<Assertion> {
    vec![
        claim(
            "faro.weave",
            "After a faro no two neighbours come from the same half",
            "The weave takes one card from each half in turn.",
            |ranges, model| {
                ranges.decks(move |cards| {
                    [Faro::Out, Faro::In].into_iter().try_for_each(|faro| {
                        let alternates = woven(model, cards, faro, 1)
                            .cards()
                            .windows(2)
                            .all(|two| (two[0] > cards / 2) != (two[1] > cards / 2));
                        demand!(alternates, cards, faro;
                            "An {faro}-faro of {cards} cards leaves two of one half together.")
                    })
                })
            },
        ),
        claim(
            "faro.out-ends",
            "An out-faro keeps the top and bottom cards in place",
            "The top half leads the weave, so the bottom half ends it.",
            |ranges, model| {
                ranges.decks(move |cards| {
                    let packet = woven(model, cards, Faro::Out, 1);
                    let ends = [packet.cards()[0], packet.cards()[cards as usize - 1]];
                    demand!(ends == [1, cards], cards;
                        "An out-faro of {cards} cards leaves cards {ends:?} at the ends.")
                })
            },
        ),
        claim(
            "faro.in-ends",
            "An in-faro moves the top and bottom cards one place in",
            "The bottom half leads the weave, so the top half ends it.",
            |ranges, model| {
                ranges.decks(move |cards| {
                    let packet = woven(model, cards, Faro::In, 1);
                    let inside = [packet.cards()[1], packet.cards()[cards as usize - 2]];
                    demand!(inside == [1, cards], cards;
                        "An in-faro of {cards} cards leaves cards {inside:?} one place in.")
                })
            },
        ),
        claim(
            "faro.doubling",
            "An out-faro of n cards sends index i to 2i mod (n − 1), the bottom card aside",
            "A card of the top half gains one card above it for each that it had. One of the bottom half goes to \
             2(i − n/2) + 1.",
            |ranges, model| {
                ranges.decks(move |cards| multiplied(&woven(model, cards, Faro::Out, 1), 2 % (cards - 1), 1))
            },
        ),
        claim(
            "faro.iterated",
            "k doublings send i to 2ᵏ·i modulo n − 1, so 2ᵏ ≡ 1 restores every card",
            "Doubling respects remainders, so they can all be taken at the end.",
            |ranges, model| {
                let check = move |cards: u32| {
                    let mut packet = Packet::new(cards);
                    (1..=12).try_for_each(|shuffles| {
                        packet = (model.faro)(&packet, Faro::Out);
                        multiplied(&packet, (1 << shuffles) % (cards - 1), shuffles)
                    })
                };
                ranges.decks(check).only("through 12 shuffles each")
            },
        )
        .from(Origin::Ours)
        .proved_by(&["doublings", "restored"]),
    ]
}

fn full_deck_claims() -> Vec<Assertion> {
    vec![
        claim(
            "faro.example",
            "Position 11 of 52 goes to 21, then 41, and is home after eight",
            "Ten cards above become 20 and then 40, and 256·10 leaves 10 modulo 51.",
            |_, model| {
                finite("the three stops named", [3], move |[stop]| {
                    let (shuffles, named) = [(1, 21), (2, 41), (8, 11)][stop];
                    let position = woven(model, 52, Faro::Out, shuffles).position(11).unwrap_or(0);
                    demand!(position == named, shuffles, position;
                        "After {shuffles} out-faros the card is at {position}.")
                })
            },
        ),
        claim(
            "faro.two-to-the-eighth",
            "2⁸ = 256 = 5·51 + 1",
            "Doubling 1, once for each shuffle that restores the deck, gives 256, and 5·51 is 255.",
            |_, model| {
                finite("one sum", [1], move |_| {
                    let shuffles = woven(model, 52, Faro::Out, 1).period().to_u32().unwrap_or(0);
                    let power = BigUint::from(2u8).pow(shuffles);
                    let divided = (&power / 51u8, &power % 51u8);
                    demand!(power == 256u32.into() && divided == (5u8.into(), 1u8.into()), shuffles;
                        "{shuffles} doublings give {}.", brief(&power))
                })
            },
        ),
        claim(
            "faro.eight",
            "Eight out-faros restore 52 cards, and no fewer do",
            "The powers of 2 modulo 51 run 2, 4, 8, 16, 32, 13, 26, 1.",
            |_, model| {
                finite("1 to 8 shuffles", [8], move |[earlier]| {
                    let restored = woven(model, 52, Faro::Out, earlier + 1) == Packet::new(52);
                    demand!(restored == (earlier == 7), shuffles = earlier + 1, restored;
                        "It fails at {shuffles} out-faros.")
                })
            },
        ),
        claim(
            "faro.bottom-fixed",
            "Position 52 stays put through any number of out-faros; the doubling rule covers it as a congruence",
            "Index 51 is 0 modulo 51, and so is any multiple of it. The deck repeats after eight shuffles, so those \
             are all the cases.",
            |_, model| {
                finite("the 8 arrangements that out-faros reach", [8], move |[earlier]| {
                    let index = woven(model, 52, Faro::Out, earlier + 1).position(52).unwrap_or(1) - 1;
                    demand!(index == 51 && index % 51 == (51 << (earlier + 1)) % 51, shuffles = earlier + 1;
                        "After {shuffles} out-faros the bottom card has index {index}.")
                })
            },
        ),
        claim(
            "faro.in-differs",
            "An in-faro of 52 cards sends position p to 2p mod 53 and takes 52 shuffles, not 8",
            "It is an out-faro of 54 cards with the two fixed ends removed, and 2 has order 52 modulo 53.",
            |_, model| {
                finite("52 positions, and 1 to 52 shuffles", [52], move |[above]| {
                    let (n, once) = (above + 1, woven(model, 52, Faro::In, 1));
                    let restored = woven(model, 52, Faro::In, n) == Packet::new(52);
                    demand!(once.position(n as u32) == Some(2 * n % 53) && restored == (n == 52), n;
                        "It fails for position {n}, or {n} shuffles.")
                })
            },
        ),
    ]
}

/// The shuffles that restore a deck, from a real weave, if the deck is small enough.
fn counted(model: Model, cards: &BigUint, faro: Faro) -> Option<BigUint> {
    cards.to_u32().filter(|&cards| cards <= MAX_COUNTED).map(|cards| woven(model, cards, faro, 1).period())
}

/// The order of 2 for a deck, and whether plain modular powers confirm it.
fn order(cards: &BigUint, faro: Faro) -> Result<(BigUint, bool), Witness> {
    let gave_up = |_| Witness { undecided: true, ..witness!(cards; "gave up factoring for {} cards", brief(cards)) };
    let order = faro::order(cards, faro, Budget::starting_now(Budget::DEFAULT), &|_| ()).map_err(gave_up)?;
    let (count, modulus) = (order.value(), faro::modulus(cards, faro));
    let is_one = |exponent: &BigUint| BigUint::from(2u8).modpow(exponent, &modulus) == BigUint::one() % &modulus;
    let confirmed = is_one(&count) && order.factors.keys().all(|prime| !is_one(&(&count / prime)));
    Ok((count, confirmed))
}

fn count_claims() -> Vec<Assertion> {
    vec![
        claim(
            "faro.order-of-two",
            "The out-faros that restore n cards number the order of 2 modulo n − 1",
            "The card with one above it is home exactly when 2ᵏ ≡ 1, and then so is every card.",
            |ranges, model| {
                let check = move |cards: &BigUint| {
                    let (order, confirmed) = order(cards, Faro::Out)?;
                    let agrees = counted(model, cards, Faro::Out).is_none_or(|count| count == order);
                    demand!(confirmed && agrees, cards, order;
                        "{order} out-faros do not first restore {cards} cards.")
                };
                ranges.any_decks(1000, check).only("woven up to 50,000 and by modular powers beyond")
            },
        ),
        claim(
            "faro.counts-differ",
            "The in and out counts differ for every even deck",
            "The article says only that they differ for 52 cards, which is right. In general they are the orders of \
             2 modulo n + 1 and n − 1, and nothing stops those from meeting. The next such deck has 158 cards.",
            |ranges, model| {
                ranges.any_decks(1000, move |cards| {
                    let count = |faro| {
                        counted(model, cards, faro).map_or_else(|| order(cards, faro).map(|(count, _)| count), Ok)
                    };
                    let shuffles = count(Faro::Out)?;
                    demand!(shuffles != count(Faro::In)?, cards;
                        "{cards} cards are restored by {shuffles} out-faros and by {shuffles} in-faros.")
                })
            },
        )
        .from(Origin::Ours)
        .faulty("false generalisation"),
        claim(
            "faro.shuffle-group",
            "In- and out-faros reach as many arrangements as Diaconis, Graham and Kantor (1983) proved",
            "For 2n cards the first matching case gives the count: k·2ᵏ for 2ᵏ cards; 7,680 for 12; 194,641,920 for \
             24; n!·2ⁿ⁻¹ for odd n; n!·2ⁿ for n ≡ 2 mod 4; and otherwise n!·2ⁿ⁻². The proof is in “The mathematics \
             of perfect shuffles”. Here it is compared with Schreier–Sims on real weaves; `shuffle-groups` does the \
             same for larger decks.",
            |ranges, model| {
                ranges.decks_to(MAX_GROUP, move |cards| {
                    let order = group::order(&[Faro::Out, Faro::In].map(|faro| woven(model, cards, faro, 1)));
                    demand!(order == group::predicted(cards).0, cards, order;
                        "The faros of {cards} cards reach {order} arrangements.")
                })
            },
        )
        .from(Origin::Literature),
    ]
}
