//! What the games have in common: the panel that holds one, and the choice of its base or deck.

use crate::digits::numeral::LETTER_BASES;
use crate::report::layout::script;
use crate::sweep::Set;
use maud::{Markup, PreEscaped, html};
use serde_json::Value;
use std::ops::RangeInclusive;

/// A game's controls, with its tables and the script that reads them.
pub fn panel(key: &str, heading: &str, controls: Markup, tables: &Value, code: &str) -> Markup {
    html! {
        section.play #{ "play-" (key) } {
            h2 { (heading) }
            noscript { p { "This game needs JavaScript." } }
            (controls)
            p.why #{ (key) "-why" } {}
            // In JSON, `<` can only be in a string, where this escape keeps it from closing the element.
            script #tables type="application/json" { (PreEscaped(tables.to_string().replace('<', "\\u003c"))) }
            (script(&[include_str!("panel.js"), code].join("\n")))
        }
    }
}

/// The line on which a game speaks.
pub fn says(key: &str) -> Markup {
    html! { p.says #{ (key) "-says" } role="status" {} }
}

/// A menu of the numbers from 1.
pub fn numbers(id: &str, last: usize, chosen: usize) -> Markup {
    html! { select #(id) autocomplete="off" { @for number in 1..=last { option selected[number == chosen] { (number) } } } }
}

/// The usual size if it is among those asked for or none of those fits a game, and otherwise the largest that fits.
pub fn size(asked: &Set, usual: u32, fitting: RangeInclusive<u32>) -> u32 {
    let is_asked = |size: &u32| asked.count_to(&(*size).into()) > asked.count_to(&(size - 1).into());
    [usual].into_iter().chain(fitting.rev()).find(is_asked).unwrap_or(usual)
}

/// The base of the digit games. Base 2 leaves nothing to guess.
pub fn base(bases: &Set) -> u32 {
    size(bases, 10, 3..=LETTER_BASES)
}

/// ` in base 7`, or nothing for base 10.
pub fn in_base(base: u32) -> String {
    if base == 10 { String::new() } else { format!(" in base {base}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_takes_a_base_that_was_asked_for_when_one_fits() {
        let bases = [(2, 36), (7, 7), (2, 8), (30, 99), (2, 2), (40, 50)];
        assert_eq!(bases.map(|(low, high)| base(&Set::range(low, high, 1))), [10, 7, 8, 36, 10, 10]);
    }
}
