//! Tricks that open with `for all`.

use super::*;
use crate::answer::working::Block;

const COAT: &str = "routine drop(packet p, n):
      deal n from p to table
      move all from p to table
      move all from table to p\n";

/// Why a trick on a deck of n cards is rejected, and the line. The script starts on line 2.
fn rejection(script: &str) -> (usize, String) {
    let checked = only(&format!("trick t: for all n given n >= 2 packet deck = [1..n]\n{script}"));
    assert_eq!(checked.verdict, Verdict::Rejected, "{script}");
    (checked.line, checked.reason.unwrap())
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_classics_are_proved_as_people_write_them() {
    for checked in check(include_str!("../../../tests/sizes/variations.claim")).unwrap() {
        assert_eq!(checked.verdict, Verdict::Proved, "{}: {:?}", checked.id, checked.reason);
        assert!(checked.stories[0].has_worked);
    }
}

#[test]
fn a_false_trick_is_refuted_at_its_least_size_with_a_performance() {
    let checked = only(&format!(
        "{COAT} trick t: for all n, k given 1 <= k <= n <= 2*k + 1
         packet deck = [1..n] repeat 3 times do drop(deck, k) end show deck[1] = n"
    ));
    assert_eq!(checked.verdict, Verdict::Refuted);
    assert_eq!(checked.counterexample.unwrap(), [("n".into(), "3".into()), ("k".into(), "1".into())]);
    assert!(!checked.stories[0].has_worked);
}

#[test]
fn a_trick_that_no_size_fits_is_skipped() {
    assert_eq!(
        only("trick t: for all n given 2*n = 7 packet deck = [1..n] show deck[1] = 9").verdict,
        Verdict::Skipped
    );
}

#[test]
#[ignore = "is slow unoptimised"]
fn a_rejection_names_its_line_and_what_is_missing() {
    for (script, line, words) in [
        ("cut deck at 1\nshow n != 1000003", 3, "that the effect holds. It may fail at n = 1,000,003"),
        ("move n + n/100000 from deck to hand\nshow n > 0", 2, "that the move has the cards that it needs"),
        ("choose k in 1..n where n < 100000\nshow k > 0", 2, "that the choice has an option"),
        ("repeat any times\ninvariant n < 100000 cut deck anywhere end show n > 0", 3, "at the start of the loop"),
        (
            "repeat any times\ninvariant deck[2] = deck[1] % n + 1 cut deck anywhere end show n > 0",
            3,
            "that each turn of the loop keeps the invariant",
        ),
        ("shuffle deck\nshow sort(deck)[1] = 1", 3, "cannot use `sort`"),
        ("cut deck anywhere\ntally deck[1]", 3, "cannot use `deduce`, `tally` or `find`"),
        ("show deck[3] = 3", 2, "with n = 2, "),
    ] {
        let (found, reason) = rejection(script);
        assert!(found == line && reason.contains(words), "{script}\n{reason}");
    }
}

#[test]
#[ignore = "is slow unoptimised"]
fn a_loop_without_an_invariant_is_offered_one_that_proves_the_trick() {
    let (_, reason) = rejection("repeat any times cut deck anywhere end show deck[1] ≡ last(deck) + 1 (mod n)");
    assert!(reason.contains("`invariant all(i in 1..length(deck), deck[i] - i ≡ deck[1] - 1 (mod length(deck)))`"));
}

#[test]
fn the_rule_of_a_trick_that_works_at_some_sizes_is_found_and_proved() {
    let checked = only(&format!(
        "{COAT} trick t: for cards in 1..20, scoop in 1..cards
         packet deck = [1..cards] repeat 3 times do drop(deck, scoop) end show deck[1] = cards"
    ));
    let rule = serde_json::json!({ "works_when": "cards ≤ 2·scoop or cards = 3·scoop + 1", "proved": true });
    assert_eq!(checked.to_json()["rule"], rule);
}

#[test]
fn a_rule_that_fails_beyond_the_range_is_only_seen() {
    let checked = only("trick t: for n in 1..20 packet deck = [1..n] show last(deck) % 2 = 0 and n < 50");
    assert_eq!(checked.to_json()["rule"], serde_json::json!({ "works_when": "n is even", "proved": false }));
}

/// Its paragraphs, and the last two cells of each row.
fn working(script: &str) -> String {
    let block = |block: &Block| match block {
        Block::Heading(words) | Block::Paragraph(words) | Block::Folded(words, _) => words.clone(),
        Block::Table(moves) => {
            let rows = moves.rows.iter().map(|row| row[row.len() - 2..].join(" | "));
            join(moves.caption.iter().cloned().chain(rows), "\n")
        }
    };
    join(only(script).trick_working.iter().map(block), "\n")
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_working_of_the_27_card_trick_has_a_formula_for_each_round() {
    let working = working(
        "trick t: for all x, a, b, c given 0 <= x < 27 and 0 <= a <= 2 and 0 <= b <= 2 and 0 <= c <= 2
         packet deck = [0..26]
         for each above in [a, b, c]
           deal all from deck into 3 piles face up
           let named = first(i in 1..3, x in pile(i))
           for each i in [(named + j - above - 1) % 3 + 1 for j in 0..2]
             turn pile(i)
             move all from pile(i) under deck
           end
         end
         show deck[9*c + 3*b + a + 1] = x",
    );
    let rounds = "becomes 9·a + ⌊x/3⌋ + 1, then 9·b + 3·a + ⌊x/9⌋ + 1, then 9·c + 3·b + a + 1.";
    assert!(working.contains(rounds), "{working}");
}

#[test]
fn the_working_follows_a_card_case_by_case_beside_an_example() {
    for (script, lines) in [
        (
            "shuffle deck by outfaro show deck[1] = 1 or h = 0",
            &["The example has h = 8 and x = 5.", "If x ≤ h:\ndeck, place 2·x − 1 | 9", "If h < x:"][..],
        ),
        ("shuffle deck let key = last(deck) cut deck at 1 show deck[2*h - 1] = key", &["deck, place 2·h − 1 | 15"]),
        (
            "repeat any times invariant length(faces(deck)) > 0 turn deck end show h > 0",
            &["One turn of the loop on line 1", "deck, place 2·h + 1 − x, turned over | 12"],
        ),
        (
            "deal h from deck to hand riffle hand into deck show deck[1] >= h",
            &["h + 1 − taken(i) | taken(i − 1) < taken(i)"],
        ),
    ] {
        let working = working(&format!("trick t: for all h given h >= 1 packet deck = [1..2*h] {script}"));
        assert!(lines.iter().all(|line| working.contains(line)), "{working}");
    }
}
