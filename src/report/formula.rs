//! Sets the prover's printed formulas in type: variables in italics, exponents raised, and limits beside their Σ.

use maud::{Markup, html};

const RELATIONS: [&str; 8] = [" = ", " ≡ ", " ≢ ", " ≠ ", " < ", " ≤ ", " > ", " ≥ "];
const CONNECTIVES: [&str; 7] = [" and ", " or ", " then ", " else ", " for every ", " for some ", " means "];
/// The words round formulas, which stay upright like the names of functions.
const WORDS: &str = "For If all and each else every for from if integers means mod natural not numbers of or sequences some \
                     then to value whether";

/// A formula on a line of its own, with any reason after it. If it must wrap, it breaks between its clauses, or else before a relation.
pub fn displayed(formula: &str, reason: Markup) -> Markup {
    html! {
        p.formula.continued[formula.starts_with('=')] {
            @for clause in cut_before(&CONNECTIVES, formula) {
                span { @for side in cut_before(&RELATIONS, clause) { span { (typeset(side.trim_start())) } " " } } " "
            }
            @if !reason.0.is_empty() { small.aside { (reason) } }
        }
    }
}

/// A formula within a sentence.
pub fn inline(formula: &str) -> Markup {
    html! { span.maths { (typeset(formula)) } }
}

/// The formula cut before each of these signs that no bracket holds.
fn cut_before<'a>(signs: &[&str], formula: &'a str) -> Vec<&'a str> {
    let is_sign = |place: &usize| *place > 0 && signs.iter().any(|sign| formula[*place..].starts_with(sign));
    let mut cuts = vec![0];
    cuts.extend(outside_brackets(formula).filter(is_sign));
    cuts.push(formula.len());
    cuts.windows(2).map(|ends| &formula[ends[0]..ends[1]]).collect()
}

/// The places of the characters after which no bracket is open.
fn outside_brackets(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(place, character)| {
        depth += i32::from(matches!(character, '(' | '⌊')) - i32::from(matches!(character, ')' | '⌋'));
        (depth == 0).then_some(place)
    })
}

fn typeset(mut text: &str) -> Markup {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let after = &text[first.len_utf8()..];
        let piece;
        (piece, text) = match first {
            'Σ' | 'Π' if after.starts_with("_(") => {
                let (low, rest) = group(&after[1..]);
                let (high, rest) = group(rest.trim_start_matches('^'));
                let limits = html! { span.limits { sub { (typeset(low)) } sup { (typeset(high)) } } };
                (html! { span.operator { big { (first) } (limits) } }, rest)
            }
            'Σ' | 'Π' => (html! { (first) }, after),
            '^' => {
                let (exponent, rest) = group(after);
                (html! { sup { (typeset(exponent)) } }, rest)
            }
            _ if text.starts_with("(mod ") => (html! { "(mod\u{a0}" }, &text["(mod ".len()..]),
            _ if first.is_alphabetic() => {
                let (name, rest) = leading_name(text);
                let is_upright = WORDS.split(' ').any(|word| word == name) || rest.starts_with('(');
                (html! { @if name.chars().count() == 1 || !is_upright { var { (name) } } @else { (name) } }, rest)
            }
            _ => (html! { (first) }, after),
        };
        pieces.push(piece);
    }
    html! { @for piece in pieces { (piece) } }
}

/// What a leading bracket holds, or else the leading name or number; and the text after it.
fn group(text: &str) -> (&str, &str) {
    match outside_brackets(text).next() {
        Some(close) if text.starts_with('(') => (&text[1..close], &text[close + 1..]),
        _ => leading_name(text),
    }
}

fn leading_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exponents_are_raised_and_limits_set_beside_their_sign() {
        let set = |formula: &str| typeset(formula).into_string().replace("<var>", "{").replace("</var>", "}");
        assert_eq!(
            set("b^(2^k + 1)·10^12 < digit_sum(n)"),
            "{b}<sup>2<sup>{k}</sup> + 1</sup>·10<sup>12</sup> &lt; digit_sum({n})"
        );
        assert_eq!(set("if above > 0 then cards"), "if {above} &gt; 0 then {cards}");
        assert!(set("Σ_(i = 0)^(f(n) − 1) i").contains("<sub>{i} = 0</sub><sup>{f}({n}) − 1</sup></span></span> {i}"));
    }

    #[test]
    fn a_line_breaks_before_its_own_relations_only() {
        assert_eq!(cut_before(&CONNECTIVES, "(p or q) and r"), ["(p or q)", " and r"]);
        assert_eq!(
            cut_before(&RELATIONS, "0 ≤ Σ_(i = 0)^(n) i ≡ 1 (mod 9)"),
            ["0", " ≤ Σ_(i = 0)^(n) i", " ≡ 1 (mod 9)"]
        );
    }
}
