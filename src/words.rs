//! Numbers and lists as people write them.

use num_bigint::BigUint;
use std::fmt::Display;

/// `1234567` as `1,234,567`. Past 21 digits commas stop helping, and are left out.
pub fn commas(number: impl Display) -> String {
    let mut text = number.to_string();
    let sign = usize::from(text.starts_with('-'));
    if text.len() <= 21 + sign {
        for place in (sign + 1..text.len().saturating_sub(2)).rev().step_by(3) {
            text.insert(place, ',');
        }
    }
    text
}

/// A number in full when it fits a line, and otherwise its two ends and its length.
pub fn brief(number: impl Display) -> String {
    let text = number.to_string();
    match text.len() {
        0..=70 => commas(text),
        length => format!("{}…{} ({} digits)", &text[..12], &text[length - 12..], commas(length)),
    }
}

/// A size for a refusal: exact when short, and otherwise like `about 1.7e62`.
pub fn about(size: &BigUint) -> String {
    let text = size.to_string();
    match text.len() {
        0..=18 => commas(text),
        length => format!("about {}.{}e{}", &text[..1], &text[1..2], length - 1),
    }
}

/// `1 deck`, `2,000 decks`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = brief(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `1st`, `12th`, `23rd`.
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `a, b and c`, with the given last word.
pub fn list(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, most)) if !most.is_empty() => format!("{} {last_word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A user's text for quoting in a message: cut short, and with no control characters.
pub fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(60).map(printable).collect();
    if text.chars().nth(60).is_some() { shown + "…" } else { shown }
}

pub fn printable(character: char) -> char {
    if character.is_control() { ' ' } else { character }
}

/// The known name that is closest in spelling.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = excerpt(name);
    known.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(&name, candidate))
}

/// The known name that was surely meant, if there is one: it differs only in case, or by a slip in three letters.
pub fn similar<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(name).to_lowercase();
    let slips = |candidate: &str| strsim::damerau_levenshtein(&typed, &excerpt(candidate).to_lowercase());
    known.into_iter().min_by_key(|candidate| slips(candidate)).filter(|near| 3 * slips(near) < typed.chars().count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([0, 999, 1000, -123456, 1234567].map(commas), ["0", "999", "1,000", "-123,456", "1,234,567"]);
        assert_eq!([1, 2, 11, 23, 112].map(ordinal), ["1st", "2nd", "11th", "23rd", "112th"]);
        assert_eq!(about(&BigUint::from(36u8).pow(40)), "about 1.7e62");
        assert_eq!(list([1, 2, 3], "or"), "1, 2 or 3");
        assert_eq!(count(1, "deck"), "1 deck");
    }
}
