//! The terms of art in an article's claims, explained for a reader who has not met them.

use crate::ledger::Finding;
use maud::{Markup, html};

/// Each term as it starts in a claim, and a sentence on it that starts with the term.
const TERMS: [(&str, &str, &str); 12] = [
    (
        "pickup",
        "A pickup",
        "gathers the piles into one packet, with the named pile on top, in the middle or at the bottom.",
    ),
    (
        "slot",
        "The slot",
        "is where the named pile goes. As a digit it counts the piles above: 0 is top, 1 middle, 2 bottom.",
    ),
    ("placement", "A placement", "is a slot for each round, such as middle, top, bottom."),
    ("numeral", "A numeral", "is a number as it is written in some base. 19 is the numeral 201 in base 3."),
    ("ternary", "Ternary", "is base 3, whose places are worth 1, 3, 9 and so on. Binary is base 2."),
    ("mixed-radix", "Mixed radix", "gives each place a base of its own, as with hours, minutes and seconds."),
    ("index", "A card's index", "is the number of cards above it, one less than its position."),
    (
        "modul",
        "Modulo 9",
        "only the remainder by 9 counts, and 9 is the modulus. So 23 is 5 modulo 9, or 23 mod 9 = 5.",
    ),
    ("congruen", "Congruent", "numbers leave the same remainder, like 23 and 5 modulo 9. The sign is ≡."),
    (
        "order of 2",
        "The order of 2",
        "is how often 1 must be doubled to leave the remainder 1 again. Modulo 7 it is 3.",
    ),
    ("⌊", "⌊x/3⌋", "is x divided by 3 and rounded down."),
    ("natural number", "The natural numbers", "are 0, 1, 2 and so on."),
];

/// The terms that these claims use.
pub fn glossary(findings: &[&Finding]) -> Markup {
    let is_used =
        |term: &str| findings.iter().any(|finding| [&*finding.statement, finding.claim.why].concat().contains(term));
    let mut used = TERMS.iter().filter(|(term, ..)| is_used(term)).peekable();
    html! {
        @if used.peek().is_some() {
            details #words {
                summary { "The words that the claims use" }
                ul { @for (_, name, meaning) in used { li { b { (name) } " " (meaning) } } }
            }
        }
    }
}
