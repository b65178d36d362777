//! Warnings about expressions that may have been meant otherwise.

use super::*;

fn warnings(text: &str) -> String {
    let file = ClaimFile::read("text", text).unwrap_or_else(|error| panic!("{error}"));
    join(file.file.warnings.iter().map(|warning| &warning.message), "\n")
}

#[test]
fn a_card_is_no_count() {
    let warned = |deck: &str, moves: &str| {
        warnings(&format!("def top(xs) = xs[1] trick t: packet deck = {deck} {moves} show length(deck) > 0"))
    };
    assert!(warned("new_deck", r#"move card("AS") from deck to hand"#).contains("a place: 27"));
    for moves in [
        "choose c in deck move c from deck to hand",
        "cut deck at top(deck)",
        "deal last(sort(deck[1..5])) from deck to hand",
        "let c = first(c in deck, red(c)) take place c from deck to hand",
    ] {
        assert_eq!(warned("new_deck", moves).matches("is a card, but").count(), 1, "{moves}");
    }
    assert!(warned("[1..52]", "given red(deck[1]) cut deck at deck[2]").contains("is a card, but"));
    for (deck, moves) in [
        ("[1..9]", "cut deck at deck[1]"),
        ("new_deck", "cut deck at rank(deck[1])"),
        ("new_deck", r#"cut deck at letters("card") take card("AS") from deck to hand"#),
        ("new_deck", "packet counts = [1..5] choose n in counts cut deck at n"),
    ] {
        assert_eq!(warned(deck, moves), "", "{moves}");
    }
}
