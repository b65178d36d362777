//! Text into tokens. Every way of writing a sign becomes one spelling here.

use super::exact::{MAX_BITS, too_large};
use super::source::{Fault, Place};
use crate::words::{commas, excerpt};
use num_bigint::BigInt;

const MAX_BITS_IN_ALL: u64 = 1 << 26;

const KEYWORDS: [&str; 14] =
    ["def", "claim", "theorem", "for", "all", "in", "where", "show", "given", "by", "using", "and", "or", "not"];

/// Each sign and its spellings. A sign comes before any that starts it.
const SIGNS: [(&str, &[&str]); 23] = [
    ("..", &["..=", "...", "..", "…"]),
    ("!=", &["!=", "≠", "<>"]),
    ("<=", &["<=", "≤", "⩽"]),
    (">=", &[">=", "≥", "⩾"]),
    ("=", &["==", "="]),
    ("≡", &["≡"]),
    ("≢", &["≢"]),
    ("<", &["<"]),
    (">", &[">"]),
    ("^", &["^", "**", "ˆ"]),
    ("*", &["*", "×", "·", "⋅", "∗", "∙"]),
    ("/", &["/", "÷", "∕"]),
    ("%", &["%"]),
    ("+", &["+"]),
    ("-", &["-", "−", "–", "‐", "‑"]),
    ("!", &["!"]),
    ("(", &["("]),
    (")", &[")"]),
    (",", &[","]),
    (":", &[":"]),
    ("in", &["∈"]),
    ("and", &["&&", "∧"]),
    ("or", &["||", "∨"]),
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(BigInt),
    Name(String),
    /// A sign or a keyword.
    Sign(&'static str),
    End,
}

impl Token {
    pub fn describe(&self) -> String {
        match self {
            Self::Number(number) => format!("`{}`", excerpt(&number.to_string())),
            Self::Name(name) => format!("`{}`", excerpt(name)),
            Self::Sign(sign) => format!("`{sign}`"),
            Self::End => "the end".to_owned(),
        }
    }
}

/// The tokens of some lines, ending in [`Token::End`]. In a list a comma always separates. So it does after `given`
/// and in the brackets of a function. Elsewhere it may group the thousands of a number.
pub fn tokens(lines: &[String], is_list: bool) -> Result<Vec<(Token, Place)>, Fault> {
    let (mut tokens, mut lists, mut end) = (Vec::new(), vec![is_list], Place { line: 1, column: 1 });
    let mut bits = 0;
    for (line, text) in (1..).zip(lines) {
        let (mut rest, mut column) = (text.as_str(), 1);
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let place = Place { line, column };
            let (last, in_list) = (tokens.last().map(|(token, _)| token), lists.last() == Some(&true));
            let mut length = first.len_utf8();
            if matches!(last, Some(Token::Sign("claim" | "theorem" | "using"))) && is_in_id(first) {
                length = span(rest, is_in_id);
                tokens.push((Token::Name(rest[..length].to_owned()), place));
            } else if first.is_ascii_digit() {
                let glued = last == Some(&Token::Sign(",")) && end == place && in_list;
                if first == '0' && glued && rest[1..].starts_with(|next: char| next.is_ascii_digit()) {
                    return Err(place.fault(LEADING_ZERO));
                }
                let value;
                (value, length) = number(rest, !in_list).map_err(|message| place.fault(message))?;
                bits += value.bits();
                if bits > MAX_BITS_IN_ALL {
                    return Err(
                        place.fault(format!("the numbers pass the limit of {} bits in all", commas(MAX_BITS_IN_ALL)))
                    );
                }
                tokens.push((Token::Number(value), place));
            } else if superscript(first).is_some() {
                length = span(rest, |next| superscript(next).is_some());
                if matches!(sign(rest[length..].trim_start()), Some(("^" | "!", _))) {
                    return Err(place.fault("a raised number before `^` or `!` could mean two things; add brackets"));
                }
                let digits: String = rest[..length].chars().filter_map(superscript).collect();
                let (value, _) = number(&digits, false).map_err(|message| place.fault(message))?;
                tokens.extend([(Token::Sign("^"), place), (Token::Number(value), place)]);
            } else if let Some((sign, spelling)) = sign(rest) {
                length = spelling.len();
                match sign {
                    "!=" if spelling == sign && end == place && rest[length..].starts_with(is_blank) => {
                        return Err(place
                            .fault("this could mean two things; write ` != ` for unequal, or `! = ` for a factorial"));
                    }
                    "(" => lists.push(in_list || matches!(last, Some(Token::Name(_)))),
                    ")" if lists.len() > 1 => drop(lists.pop()),
                    _ => {}
                }
                tokens.push((Token::Sign(sign), place));
            } else if first.is_alphabetic() || first == '_' {
                let continues = |next: char| next.is_alphanumeric() && superscript(next).is_none() && next != 'ˆ';
                length = span(rest, |next| continues(next) || next == '_');
                let word = &rest[..length];
                let keyword = KEYWORDS.into_iter().chain(["mod"]).find(|&keyword| keyword == word);
                if let (Some(clause @ ("given" | "show" | "using" | "by")), [in_list]) = (keyword, &mut lists[..]) {
                    *in_list = is_list || clause == "given";
                }
                if let (Some("mod"), Some(Token::Sign("(")), [.., in_list]) = (keyword, last, &mut lists[..]) {
                    *in_list = false;
                }
                tokens.push((keyword.map_or_else(|| Token::Name(word.to_owned()), Token::Sign), place));
            } else if !is_blank(first) {
                return Err(place.fault(format!("`{}` has no meaning here", first.escape_debug())));
            }
            column += rest[..length].chars().count();
            rest = &rest[length..];
            if !is_blank(first) {
                end = Place { line, column };
            }
        }
    }
    tokens.push((Token::End, end));
    Ok(tokens)
}

const LEADING_ZERO: &str = "this item has a leading zero. Here a comma always separates items, so write a large number \
                            as 1000000, 1_000_000 or 1e6";

/// An item's name is never part of an expression, so it may be `1089`, `all` or `faro.out-ends`.
fn is_in_id(character: char) -> bool {
    character.is_alphanumeric() || "_-.".contains(character)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

fn superscript(character: char) -> Option<char> {
    SUPERSCRIPTS.chars().zip('0'..).find(|&(raised, _)| raised == character).map(|(_, digit)| digit)
}

fn span(text: &str, continues: impl Fn(char) -> bool) -> usize {
    text.find(|next| !continues(next)).unwrap_or(text.len())
}

fn sign(text: &str) -> Option<(&'static str, &'static str)> {
    let mut spellings =
        SIGNS.iter().flat_map(|&(sign, spellings)| spellings.iter().map(move |&spelling| (sign, spelling)));
    spellings.find(|(_, spelling)| text.starts_with(spelling))
}

/// The number that starts a text, and its length: `52`, `1_000`, `1,000`, `1e6` or `2.5e9`.
fn number(text: &str, grouping: bool) -> Result<(BigInt, usize), String> {
    let digits_at = |start: usize| span(&text[start..], |next| next.is_ascii_digit());
    let after = |end: usize, mark: &str| text[end..].starts_with(mark).then(|| digits_at(end + mark.len()));
    let mut end = digits_at(0);
    let grouping = grouping && end <= 3 && !text.starts_with('0');
    loop {
        let mut marks = [",", "\u{202f}", "\u{2009}", "\u{a0}"].into_iter().filter(|_| grouping);
        match (after(end, "_"), marks.find(|mark| after(end, mark) == Some(3))) {
            (Some(digits @ 1..), _) => end += 1 + digits,
            (_, Some(mark)) => end += mark.len() + 3,
            _ => break,
        }
    }
    let decimals = after(end, ".").unwrap_or(0);
    end += decimals + usize::from(decimals > 0);
    let digits: String = text[..end].chars().filter(char::is_ascii_digit).collect();
    let mut zeros = 0;
    if let Some(mark) = ["e", "E", "e+", "E+"].into_iter().find(|mark| after(end, mark) > Some(0)) {
        let start = end + mark.len();
        end = start + digits_at(start);
        zeros = text[start..end].parse().unwrap_or(u32::MAX) as usize;
    }
    if zeros == 0 && decimals == 1 && digits.ends_with('0') {
        // `52.0` is 52, but `1.000` may be a thousand.
        return number(&digits[..digits.len() - 1], false).map(|(value, _)| (value, end));
    }
    let Some(zeros) = zeros.checked_sub(decimals) else {
        return Err(format!("`{}` is not a whole number", excerpt(&text[..end])));
    };
    let bits = (digits.len() + zeros - 1) as f64 * std::f64::consts::LOG2_10;
    if bits > MAX_BITS as f64 {
        return Err(too_large(bits));
    }
    let digits: BigInt = digits.parse().map_err(|_| "expected digits")?;
    Ok((digits * BigInt::from(10).pow(zeros as u32), end))
}
