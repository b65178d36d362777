//! Functions of cards and shuffles.

use super::entry::Takes::{List, Number, Numbers};
use super::entry::{Arguments, Builtin, Gives, function, naturals};
use super::role::Role;
use crate::cards::moves::{self, SHUFFLES, Shuffle};
use crate::cards::packet::{Faro, Handling};
use crate::cards::{faro, names, pasted, permutation::Permutation, piles};
use crate::language::value::Value;
use num_traits::ToPrimitive;

pub fn functions() -> Vec<Builtin> {
    let mut functions = vec![
        function("rank", &[("card", Number)], Gives::Number, |given| Ok(names::rank(card(given)?).into()))
            .with_help("1 for an ace, up to 13 for a king")
            .with_role(Role::Rank)
            .with_words(|words, _| Some(names::rank(word_card(words[0])?).into())),
        function("suit", &[("card", Number)], Gives::Number, |given| Ok(names::suit(card(given)?).into()))
            .with_help("1 for clubs, 2 for hearts, 3 for spades and 4 for diamonds")
            .with_role(Role::Suit)
            .with_words(|words, _| Some(names::suit(word_card(words[0])?).into())),
        function("red", &[("card", Number)], Gives::Condition, |given| Ok(names::is_red(card(given)?).into()))
            .with_help("Whether a card is a heart or a diamond")
            .with_role(Role::Red)
            .with_words(|words, _| Some(names::is_red(word_card(words[0])?).into())),
        function("spelling", &[("card", Number)], Gives::Numbers, |given| {
            Ok(Value::list(names::spelling(card(given)?))?)
        })
        .with_help("The letters in each word of a card's name")
        .with_words(|words, lists| lists.add(names::spelling(word_card(words[0])?).map(i64::from))),
        function("cut", &[("xs", List), ("count", Number)], Gives::Same, |given| {
            let cards = given.entries(0)?;
            let count =
                given.values[1].word().and_then(|count| moves::cut_size(count, cards.len())).ok_or_else(|| {
                    format!(
                        "the number of cards to cut must be from -{0} to {0}, not {1}",
                        cards.len(),
                        given.values[1].brief()
                    )
                })?;
            Ok(Value::list(moves::cut(cards, count))?)
        })
        .with_help("A list with that many entries moved from the top to the bottom, or the other way if it is negative")
        .with_role(Role::Cut)
        .with_words(|words, lists| {
            let count = moves::cut_size(words[1], lists.get(words[0]).len())?;
            lists.changed(words[0], |cards| cards.rotate_left(count))
        }),
        function("period", &[("xs", Numbers)], Gives::Number, |given| {
            let order = given.entries(0)?.iter().map(Value::word);
            let unfit = || format!("{} is not a rearrangement of [1..n], so it has no period", given.values[0].brief());
            Ok(rearrangement(order).ok_or_else(unfit)?.period().into())
        })
        .with_help("How many times a rearrangement of [1..n] is made before it is restored")
        .with_words(|words, lists| rearrangement(lists.get(words[0]).iter().copied().map(Some))?.period().to_i64()),
        faro_step("faro_out", Faro::Out),
        faro_step("faro_in", Faro::In),
        function(
            "deal",
            &[("cards", Number), ("piles", Number), ("slot", Number), ("position", Number)],
            Gives::Number,
            |given| {
                let cards = given.at_least(0, 1, "the number of cards")?;
                let piles = given.at_least(1, 1, "the number of piles")?;
                let slot = given.between(2, 1, &piles, "the slot")?;
                let position = given.between(3, 1, &cards, "the position")?;
                Ok(piles::step(cards, piles, slot, position, Handling::TurnPiles).into())
            },
        )
        .with_help("A card's position after one round of dealing into piles")
        .with_words(|words, _| {
            let [cards, piles, slot @ (1..), position @ (1..)] = naturals(words)? else { return None };
            let is_real = slot <= piles && position <= cards;
            is_real.then(|| piles::step(cards, piles, slot, position, Handling::TurnPiles) as i64)
        }),
    ];
    functions.extend(SHUFFLES.iter().enumerate().map(shuffle));
    functions
}

fn shuffle((number, shuffle): (usize, &'static Shuffle)) -> Builtin {
    function(shuffle.name, &[("xs", List)], Gives::Same, |given| {
        let cards = given.entries(0)?;
        Ok(Value::list((shuffle.permutation)(cards.len()).apply(cards))?)
    })
    .with_help(format!("A list after {}", shuffle.words))
    .with_role(Role::Shuffle(number))
    .with_words(|words, lists| {
        let cards = lists.get(words[0]);
        lists.add((shuffle.permutation)(cards.len()).apply(cards))
    })
}

fn faro_step(name: &'static str, faro: Faro) -> Builtin {
    function(name, &[("cards", Number), ("position", Number)], Gives::Number, move |given| {
        let cards = given.at_least(0, 1, "the number of cards")?;
        let position = given.between(1, 1, &cards, "the position")?;
        Ok(faro::step(cards, position, faro).into())
    })
    .with_role(Role::FaroStep(faro))
    .with_help(format!("A card's position after one {faro}-faro"))
    .with_words(move |words, _| {
        let [cards, position @ (1..)] = naturals(words)? else { return None };
        (position <= cards).then(|| faro::step(cards, position, faro) as i64)
    })
}

fn word_card(number: i64) -> Option<u8> {
    (1..=52).contains(&number).then_some(number as u8)
}

fn card(given: Arguments) -> Result<u8, String> {
    let value = &given.values[0];
    let is_joker = value.word().and_then(names::numbered).is_some();
    let hint =
        if is_joker { ". A joker has no rank, suit or colour, so first test for it with `card > 52`" } else { "" };
    value
        .word()
        .and_then(word_card)
        .ok_or_else(|| format!("a card is a number from 1 to 52, not {}{hint}", value.brief()))
}

fn rearrangement(order: impl Iterator<Item = Option<i64>>) -> Option<Permutation> {
    Permutation::from_order(&order.map(|card| card?.try_into().ok()).collect::<Option<Vec<u32>>>()?)
}

/// The value of `card("…")`, `cards("…")` or `letters("…")`. None for any other function.
pub fn of_quotation(function: &str, words: &str) -> Option<Result<Value, String>> {
    match function {
        "cards" => Some(pasted::read(words).and_then(Value::list)),
        "card" => Some(pasted::read(words).and_then(|cards| match cards[..] {
            [card] => Ok(card.into()),
            _ => Err("`card` takes the name of one card; for several, write `cards`".to_owned()),
        })),
        "letters" => Some(Ok(words.chars().filter(|letter| letter.is_alphabetic()).count().into())),
        _ => None,
    }
}
