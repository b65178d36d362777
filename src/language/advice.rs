//! Adds to the refusal of a trick's line how that line is written, if it has a shape that people often try. The shapes
//! are patterns in `advice.txt`, matched by backtracking. They change what is said, and never what is accepted.

use super::lexer::{Lexer, RaisedLetters, Token};
use super::source::{Diagnostic, Source};
use crate::words::excerpt;

const ADVICE: &str = include_str!("advice.txt");
/// A longer line is not one of these slips.
const MOST_WORDS: usize = 24;
/// What the parser says when it has nothing better.
const GENERAL: [&str; 3] = [". Write it like", "; a statement starts with", "; the nearest is"];

pub fn added(source: &Source, mut fault: Diagnostic) -> Diagnostic {
    let (before, after) = source.whole().split_at(fault.span.start());
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = &source.whole()[start..before.len() + after.find('\n').unwrap_or(after.len())];
    let items = ["trick", "routine", "claim", "table", "theorem", "def"];
    let item = before.lines().rev().filter_map(|line| line.split_whitespace().next()).find(|word| items.contains(word));
    let is_misread = ["expected", "is not a", "no function", "must open", "cannot be both", "belong in"]
        .iter()
        .any(|words| fault.message.contains(words));
    if !is_misread || !matches!(item, Some("trick" | "routine")) {
        return fault;
    }
    let is_about_a_list = fault.message.starts_with("expected a") && fault.message.contains("a list");
    if let Some(advice) = advice(line).or_else(|| choice_of_packets(&before[..start], line).filter(|_| is_about_a_list))
    {
        let kept = GENERAL.iter().filter_map(|general| fault.message.find(general)).min();
        fault.message = format!("{}. {advice}", &fault.message[..kept.unwrap_or(fault.message.len())]);
    }
    fault
}

/// After `choose side in left, right` it is a later line that is refused, for taking `side` as a packet.
fn choice_of_packets(earlier: &str, line: &str) -> Option<String> {
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    earlier.lines().rev().filter(|earlier| earlier.contains("choose")).find_map(|earlier| match words(earlier)?[..] {
        ["choose", name, "in", one, ",", other, ..] if is_name(one) && is_name(other) && line.split(|sign: char| !sign.is_alphanumeric() && sign != '_').any(|word| word == name) => {
            let name = excerpt(name);
            Some(format!("`{name}` is one card or number. To pick a packet, use piles: `choose {name} in 1..2`, and then `pile({name})`"))
        }
        _ => None,
    })
}

fn advice(line: &str) -> Option<String> {
    let words = words(line)?;
    ADVICE.lines().filter_map(|rule| rule.split_once(" => ")).find_map(|(pattern, advice)| {
        let found = matched(&Vec::from_iter(pattern.split(' ')), &words)?;
        let fill =
            |advice: String, (name, words): (&str, String)| advice.replace(&format!("${name}"), &excerpt(&words));
        Some(found.into_iter().fold(advice.to_owned(), fill).replace("piles `", "piles`"))
    })
}

/// A line's words. Tokens that touch are one word, as in `deck[1]`, and so is all that is in brackets.
fn words(line: &str) -> Option<Vec<&str>> {
    let lexer = Lexer { text: line, raised_letters: RaisedLetters::InNames };
    let mut words: Vec<std::ops::Range<usize>> = Vec::new();
    let mut depth = 0;
    loop {
        let next = lexer.token_from(words.last().map_or(0, |last| last.end));
        let stands_alone = |word: &str| [",", "=", ":"].contains(&word);
        match words.last_mut() {
            _ if next.token == Token::End => break,
            Some(last)
                if depth > 0
                    || (last.end == next.span.start()
                        && ![last.clone(), next.span.bytes()].into_iter().any(|word| stands_alone(&line[word]))) =>
            {
                last.end = next.span.end();
            }
            _ => words.push(next.span.bytes()),
        }
        depth += i32::from(matches!(next.token, Token::Sign("(" | "[")))
            - i32::from(matches!(next.token, Token::Sign(")" | "]")));
    }
    let words = Vec::from_iter(words.into_iter().map(|word| &line[word]).filter(|&word| word != "the"));
    (words.len() <= MOST_WORDS).then_some(words)
}

/// What each name in a pattern stands for, if the words fit it.
fn matched<'p>(pattern: &[&'p str], words: &[&str]) -> Option<Vec<(&'p str, String)>> {
    let Some((part, rest)) = pattern.split_first() else { return words.is_empty().then(Vec::new) };
    let is_next =
        |options: &str| words.first().is_some_and(|word| options.split('|').any(|one| one.eq_ignore_ascii_case(word)));
    let (sign, name) = part.split_at(1);
    let mut lengths = match sign {
        "*" => 0..=words.len(),
        "$" => 1..=words.len().min(1),
        "?" => 0..=usize::from(is_next(name)),
        _ => 1..=usize::from(is_next(part)),
    };
    lengths.find_map(|length| {
        let mut found = matched(rest, &words[length..])?;
        found.extend(["*", "$"].contains(&sign).then(|| (name, words[..length].join(" "))));
        Some(found)
    })
}
