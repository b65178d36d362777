//! What a player may type for each kind of choice in a script.

use super::scene::Card;
use super::spectator::unmixed;
use crate::cards::pasted;
use crate::error::{Result, refuse};
use crate::language::value::Value;
use crate::words::{count, excerpt};

/// Numbers and card names, with any spaces, commas or brackets between.
fn numbers(answer: &str) -> Option<Vec<Value>> {
    let words = answer.split(|sign: char| sign.is_whitespace() || ",[]".contains(sign)).filter(|word| !word.is_empty());
    let read = |word: &str| match word.parse::<num_bigint::BigInt>() {
        Ok(number) => Some(vec![number.into()]),
        Err(_) => Some(pasted::read(word).ok()?.into_iter().map(Value::from).collect()),
    };
    let in_words = || Some(pasted::read(answer).ok()?.into_iter().map(Value::from).collect());
    words.map(read).collect::<Option<Vec<_>>>().map(|runs| runs.concat()).or_else(in_words)
}

fn flattened(value: &Value) -> Vec<Value> {
    value.entries().map_or_else(|_| vec![value.clone()], |entries| entries.iter().flat_map(flattened).collect())
}

/// The place of the option that was typed.
pub fn option(answer: &str, options: &[Value]) -> Result<usize> {
    // The second reading is for a comma between thousands.
    let readings = [numbers(answer), numbers(&answer.replace(',', ""))];
    let place = |typed: &Vec<Value>| options.iter().position(|option| flattened(option) == *typed);
    match readings.iter().flatten().find_map(place) {
        Some(place) => Ok(place),
        None if readings == [None, None] => refuse!("write a number, or a card as `3C` or `10H`"),
        None => refuse!("`{}` is not one of the options", excerpt(answer)),
    }
}

pub fn yes_or_no(answer: &str) -> Result<bool> {
    match answer {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => refuse!("answer y or n"),
    }
}

/// The places that the cards which were typed have in a packet.
pub fn top_cards(answer: &str, cards: &[Card]) -> Result<Vec<usize>> {
    let Some(typed) = numbers(answer) else { refuse!("write cards as names or numbers, such as `AS 10H` or `27 23`") };
    let mut places = Vec::new();
    for card in typed {
        let is_free = |place: &usize| card.word() == Some(cards[*place].value.into()) && !places.contains(place);
        match (0..cards.len()).find(is_free) {
            Some(place) => places.push(place),
            None => refuse!("card {} is not in the packet, or not so often", card.brief()),
        }
    }
    Ok(places)
}

fn runs(answer: &str) -> Result<Vec<usize>> {
    let size = |run: &Value| usize::try_from(run.word()?).ok();
    match numbers(answer).and_then(|runs| runs.iter().map(size).collect()) {
        Some(runs) => Ok(runs),
        None => refuse!("write numbers of cards, such as `2 1 1 3`"),
    }
}

/// The runs of an overhand shuffle. What is left is the last.
pub fn overhand(answer: &str, cards: usize) -> Result<Vec<usize>> {
    let runs = runs(answer)?;
    match runs.iter().try_fold(cards, |left, &run| left.checked_sub(run)) {
        Some(left) => Ok(runs.into_iter().chain([left]).filter(|&run| run > 0).collect()),
        None => refuse!("those runs come to more than the {} that there are", count(cards, "card")),
    }
}

/// A riffle, from the sizes of its runs. They start at the top with the first packet, and what is left goes beneath.
pub fn riffle(answer: &str, sizes: [usize; 2]) -> Result<Vec<bool>> {
    let mut left = sizes;
    let mut pattern = Vec::new();
    for (run, packet) in runs(answer)?.into_iter().zip([0, 1].into_iter().cycle()) {
        if run > left[packet] {
            refuse!("a run of {run} comes when that packet has {} left", count(left[packet], "card"));
        }
        left[packet] -= run;
        pattern.extend(vec![packet == 0; run]);
    }
    Ok([pattern, unmixed(left)].concat())
}
