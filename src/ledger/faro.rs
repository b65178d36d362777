//! The faro shuffle. Every claim about a shuffle is checked on a real cut and weave.

use super::assertion::{Article, Assertion, Flaw, Provenance, claim, false_claim};
use super::domains::decks::{any_decks, decks, decks_to};
use super::model::Model;
use super::observations;
use super::plan::finite;
use super::witness::{CaseResult, Witness, ensure, witness};
use crate::arith::lanes::Lanes;
use crate::cards::packet::{Faro, Packet};
use crate::cards::{faro, group};
use crate::sweep::Budget;
use crate::words::brief;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

/// The largest deck in which every card is followed until it is home. In larger ones, the second card is.
const MAX_ALL_FOLLOWED: usize = 10_000;
/// The largest deck whose group is computed for the ledger.
const MAX_GROUP: u32 = 64;
/// How many shuffles of each deck are compared with the doubling rule.
const SHUFFLES: usize = 12;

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

/// Whether a test passes for each two entries that lie side by side in these lists. It runs in vector lanes.
#[inline(always)]
fn all_pairs(these: &[u32], those: &[u32], passes: impl Fn(u32, u32) -> bool) -> bool {
    Lanes::widest().run(
        #[inline(always)]
        || these.iter().zip(those).fold(0, |failed, (&this, &that)| failed | u32::from(!passes(this, that))) == 0,
    )
}

/// That some out-faros have left the bottom card alone, and sent each other from index i to 2ᵏ·i modulo n − 1.
/// That is to say: card 1 is on top, and each card lies 2ᵏ places after the one before, counting round.
fn doubled(deck: &[u32], shuffles: usize) -> CaseResult {
    let cards = deck.len();
    let (circle, bottom) = deck.split_at(cards - 1);
    let factor = (1 << shuffles) % circle.len();
    let last = circle.len() as u32;
    let is_next = |card, later| later == if card == last { 1 } else { card + 1 };
    let holds = circle[0] == 1
        && bottom == [cards as u32]
        && all_pairs(circle, &circle[factor..], is_next)
        && all_pairs(&circle[circle.len() - factor..], circle, is_next);
    ensure!(holds, cards, shuffles; "After {shuffles} out-faros of {cards} cards, one is not where doubling puts it.")
}

fn weave_claims() -> Vec<Assertion> {
    vec![
        claim(
            "faro.weave",
            "After a faro no two neighbours come from the same half",
            "The weave takes one card from each half in turn.",
            |ranges, model| {
                decks(ranges, move |new| {
                    let cards = new.len() as u32;
                    [Faro::Out, Faro::In].into_iter().try_for_each(|faro| {
                        let deck = model.faro(new, faro);
                        let from_two_halves = |card, next| (card > cards / 2) != (next > cards / 2);
                        let alternates = all_pairs(deck.cards(), &deck.cards()[1..], from_two_halves);
                        ensure!(alternates, cards, faro;
                            "An {faro}-faro of {cards} cards leaves two of one half together.")
                    })
                })
            },
        )
        .proved_by(&[observations::OUT_NEIGHBOURS, observations::IN_NEIGHBOURS]),
        claim(
            "faro.out-ends",
            "An out-faro keeps the top and bottom cards in place",
            "The top half leads the weave, so the bottom half ends it.",
            |ranges, model| {
                decks(ranges, move |new| {
                    let cards = new.len() as u32;
                    let packet = model.faro(new, Faro::Out);
                    let ends = [packet.cards()[0], packet.cards()[cards as usize - 1]];
                    ensure!(ends == [1, cards], cards;
                        "An out-faro of {cards} cards leaves cards {ends:?} at the ends.")
                })
            },
        )
        .proved_by(&[observations::OUT_ENDS]),
        claim(
            "faro.in-ends",
            "An in-faro moves the top and bottom cards one place in",
            "The bottom half leads the weave, so the top half ends it.",
            |ranges, model| {
                decks(ranges, move |new| {
                    let cards = new.len() as u32;
                    let packet = model.faro(new, Faro::In);
                    let inside = [packet.cards()[1], packet.cards()[cards as usize - 2]];
                    ensure!(inside == [1, cards], cards;
                        "An in-faro of {cards} cards leaves cards {inside:?} one place in.")
                })
            },
        )
        .proved_by(&[observations::IN_ENDS]),
        claim(
            "faro.doubling",
            "An out-faro of n cards doubles the number of cards above each card, modulo n − 1, the bottom card aside",
            "A card of the top half gains one card above it for each that it had: 10 above become 20. In a deck of \
             52, a card with 30 above it has 4 of them in its own half, and ends with 9 above. That is 60 less 51.",
            |ranges, model| decks(ranges, move |new| doubled(model.faro(new, Faro::Out).cards(), 1)),
        )
        .proved_by(&[observations::DOUBLING])
        .performed_by("one_faro"),
        claim(
            "faro.iterated",
            "k out-faros keep the bottom card in place and multiply the cards above each other card by 2ᵏ, modulo \
             n − 1, so they restore the deck exactly when 2ᵏ leaves 1",
            "It makes no difference whether remainders are taken after each doubling or all at the end. With 52 \
             cards, eight doublings multiply by 256, which leaves 1 on division by 51, so every card is home. The \
             second card is home only then.",
            |ranges, model| {
                let check = move |new: &[u32]| {
                    let cards = new.len();
                    let mut table = new.repeat(2);
                    let (mut deck, mut spare) = table.split_at_mut(cards);
                    (1..=SHUFFLES).try_for_each(|shuffles| {
                        model.faro_over(deck, Faro::Out, spare);
                        std::mem::swap(&mut deck, &mut spare);
                        doubled(deck, shuffles)?;
                        ensure!((deck == new) == ((1usize << shuffles) - 1).is_multiple_of(cards - 1), cards, shuffles;
                            "2^{shuffles} does not tell whether {shuffles} out-faros restore {cards} cards.")
                    })
                };
                decks(ranges, check).scoped(&format!("through {SHUFFLES} shuffles each"))
            },
        )
        .from(Provenance::Ours)
        .proved_by(&[
            observations::DOUBLINGS,
            observations::BOTTOM_STAYS,
            observations::RESTORED,
            observations::RESTORED_ONLY_THEN,
        ])
        .performed_by("many_faros"),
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
                    let position = model.woven(52, Faro::Out, shuffles).position(11).unwrap_or(0);
                    ensure!(position == named, shuffles, position;
                        "After {shuffles} out-faros the card is at {position}.")
                })
            },
        ),
        claim(
            "faro.two-to-the-eighth",
            "2⁸ = 256 = 5·51 + 1",
            "Doubling 1, once for each shuffle that restores the deck, gives 256, and 5·51 is 255.",
            |_, model| {
                finite("the one sum", [1], move |_| {
                    let shuffles = model.woven(52, Faro::Out, 1).period().to_u32().unwrap_or(0);
                    let power = BigUint::from(2u8).pow(shuffles);
                    let divided = (&power / 51u8, &power % 51u8);
                    ensure!(power == 256u32.into() && divided == (5u8.into(), 1u8.into()), shuffles;
                        "{shuffles} doublings give {}.", brief(&power))
                })
            },
        ),
        claim(
            "faro.eight",
            "Eight out-faros restore 52 cards, and no fewer do",
            "An out-faro doubles the number of cards above each card, and takes 51 away if that passes 50: the deck \
             has 52 cards, but the bottom one never moves. So the second card, with 1 above it, gets 2, 4, 8, 16, 32, \
             13, 26 and at last 1 above it again, and is not home sooner. Eight doublings multiply by 256, which is \
             5·51 + 1, so every other card is home then too.",
            |_, model| {
                finite("1 to 8 shuffles", [8], move |[earlier]| {
                    let restored = model.woven(52, Faro::Out, earlier + 1) == Packet::new(52);
                    ensure!(restored == (earlier == 7), shuffles = earlier + 1, restored;
                        "It fails at {shuffles} out-faros.")
                })
            },
        )
        .proved_by(&[observations::EIGHT_FAROS])
        .performed_by("many_faros"),
        claim(
            "faro.bottom-fixed",
            "Position 52 stays put through any number of out-faros; the doubling rule covers it as a congruence",
            "The bottom half ends the weave. Doubling index 51 gives 0 modulo 51, which is right as a congruence \
             though the card does not go to the top; for every other card the remainder is the index itself. The deck \
             repeats after eight shuffles, so those are all the cases.",
            |_, model| {
                finite("the 8 arrangements that out-faros reach × 52 cards", [8, 52], move |[earlier, start]| {
                    let shuffles = earlier + 1;
                    let deck = model.woven(52, Faro::Out, shuffles);
                    let index = deck.position(start as u32 + 1).unwrap_or(1) - 1;
                    let remainder = (start << shuffles) % 51;
                    let is_bottom = start == 51;
                    let holds =
                        index % 51 == remainder && (index == 51) == is_bottom && (shuffles < 8 || index == start);
                    ensure!(holds, shuffles, position = start + 1;
                        "After {shuffles} out-faros the card from position {position} has index {index}.")
                })
            },
        ),
        claim(
            "faro.in-differs",
            "An in-faro of 52 cards sends position p to 2p mod 53 and takes 52 shuffles, not 8",
            "It is an out-faro of 54 cards with the two fixed ends removed, and 2 has order 52 modulo 53.",
            |_, model| {
                finite("the numbers 1 to 52, each as a position and as a count of shuffles", [52], move |[above]| {
                    let n = above + 1;
                    let once = model.woven(52, Faro::In, 1);
                    let restored = model.woven(52, Faro::In, n) == Packet::new(52);
                    ensure!(once.position(n as u32) == Some(2 * n % 53) && restored == (n == 52), n;
                        "It fails for position {n}, or {n} shuffles.")
                })
            },
        ),
    ]
}

/// The shuffles that restore a deck, from a real weave. In a large deck only the second card is followed until it is
/// home, once the weave is seen to move each of the others in step with it.
fn counted(model: Model, new: &[u32]) -> Result<BigUint, Witness> {
    let deck = model.faro(new, Faro::Out);
    if new.len() <= MAX_ALL_FOLLOWED {
        return Ok(deck.period());
    }
    doubled(deck.cards(), 1)?;
    let came_from = |&position: &u32| Some(deck.cards()[position as usize - 1]).filter(|&earlier| earlier != 2);
    Ok(std::iter::successors(Some(2), came_from).count().into())
}

/// The order of 2 for a deck, and whether plain modular powers confirm it.
fn order(cards: &BigUint, faro: Faro) -> Result<(BigUint, bool), Witness> {
    let gave_up = |_| Witness { is_undecided: true, ..witness!(cards; "gave up factoring for {} cards", brief(cards)) };
    let order = faro::order(cards, faro, Budget::starting_now(Budget::DEFAULT), &|_| ()).map_err(gave_up)?;
    let count = order.value();
    let modulus = faro::modulus(cards, faro);
    let is_one = |exponent: &BigUint| BigUint::from(2u8).modpow(exponent, &modulus) == BigUint::one() % &modulus;
    let confirmed = is_one(&count) && order.factors.keys().all(|prime| !is_one(&(&count / prime)));
    Ok((count, confirmed))
}

fn count_claims() -> Vec<Assertion> {
    vec![
        claim(
            "faro.order-of-two",
            "The out-faros that restore n cards number the order of 2 modulo n − 1",
            "That order is the number of doublings that first take 1 back to 1, when only the remainder on division \
             by n − 1 is kept. For 52 cards they run 2, 4, 8, 16, 32, 13, 26, 1. This is the path of the second card, \
             and once it is home so is every card. It must come home: there are only n − 1 remainders, so two powers \
             of 2 share one, and since n − 1 is odd, dividing one by the other gives a power that leaves 1.",
            |ranges, model| {
                any_decks(ranges, move |cards, woven| {
                    let (order, is_confirmed) = order(cards, Faro::Out)?;
                    let count = woven.map(|new| counted(model, new)).transpose()?;
                    ensure!(is_confirmed && count.is_none_or(|count| count == order), cards, order;
                        "{order} out-faros do not first restore {cards} cards.")
                })
            },
        )
        .proved_by(&[observations::ORDER_OF_TWO, observations::COUNT_IS_THE_ORDER, observations::COMES_BACK])
        .performed_by("many_faros"),
        false_claim(
            "faro.counts-differ",
            "The in and out counts differ for every even deck",
            Flaw {
                kind: "false generalisation",
                title: "In- and out-faros can take equally long",
                asks: "52 cards come back into order after 8 out-faros but only after 52 in-faros. The article rightly \
                       says that these two counts differ. We guessed that they differ for every even deck.",
                wrong: "Our guess was wrong: 110 cards come back after 36 shuffles of either kind, and the next such \
                        deck has 158. This is a fault of ours and not of the article.",
                advice: "Work the two counts out for your own deck, as with `sleightless faro order 110 --in`.",
                repair: None,
            },
            |ranges, model| {
                any_decks(ranges, move |cards, woven| {
                    let count = |faro| match woven {
                        Some(new) => Ok(model.faro(new, faro).period()),
                        None => order(cards, faro).map(|(count, _)| count),
                    };
                    let shuffles = count(Faro::Out)?;
                    ensure!(shuffles != count(Faro::In)?, cards;
                        "{cards} cards are restored by {shuffles} out-faros and by {shuffles} in-faros.")
                })
            },
        )
        .from(Provenance::Ours),
        claim(
            "faro.shuffle-group",
            "In- and out-faros reach as many arrangements as Diaconis, Graham and Kantor (1983) proved",
            "For 2n cards the first matching case gives the count: k·2ᵏ for 2ᵏ cards; 7,680 for 12; 194,641,920 for \
             24; n!·2ⁿ⁻¹ for odd n; n!·2ⁿ for n ≡ 2 mod 4; and otherwise n!·2ⁿ⁻². The proof is in “The mathematics \
             of perfect shuffles”. Here the arrangements that real weaves reach are counted, without listing them; \
             `shuffle-groups` does the same for larger decks.",
            |ranges, model| {
                decks_to(MAX_GROUP, ranges, move |new| {
                    let cards = new.len() as u32;
                    let order = group::order(&[Faro::Out, Faro::In].map(|faro| model.faro(new, faro)));
                    ensure!(order == group::predicted(cards).0, cards, order;
                        "The faros of {cards} cards reach {order} arrangements.")
                })
            },
        )
        .from(Provenance::Literature),
    ]
}
