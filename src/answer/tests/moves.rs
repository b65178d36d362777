//! Single-card moves, routines and pasted stacks, and what is said of slips in them.

use super::{checked, error, only};
use crate::answer::ClaimFile;
use crate::checker::{Options, Verdict};

const DROP: &str =
    "routine drop(packet p, n):\n deal n from p to table\n move all from p to table\n move all from table to p\n";

fn holds(text: &str) {
    let checked = only(text);
    assert_eq!(checked.verdict, Verdict::Holds, "{text}: {:?}", checked.reason);
}

fn warnings(text: &str) -> String {
    ClaimFile::read("t", text).unwrap().warnings().concat()
}

#[test]
fn each_move_leaves_six_cards_as_hands_would() {
    for (moves, order) in [
        ("take 4 from deck to deck", "4, 1, 2, 3, 5, 6"),
        ("take place 6 from deck to deck", "6, 1, 2, 3, 4, 5"),
        ("take place 2 from deck to hand insert hand into deck at 6", "1, 3, 4, 5, 6, 2"),
        ("move 2 from deck to hand insert hand into deck at 3", "3, 4, 1, 2, 5, 6"),
        ("deal 3 from bottom of deck to hand move all from hand to deck", "4, 5, 6, 1, 2, 3"),
        ("deal 8 from deck under deck", "3, 4, 5, 6, 1, 2"),
        ("deal 3 from deck under hand move all from hand under deck", "4, 5, 6, 1, 2, 3"),
        ("deal 2 each from deck to a, b move all from a to deck move all from b to deck", "4, 2, 3, 1, 5, 6"),
        ("deal 1 each from deck into 2 piles gather 2 piles into deck", "1, 2, 3, 4, 5, 6"),
        ("deal all from deck into 3 piles gather 3 piles into deck", "4, 1, 5, 2, 6, 3"),
        (
            "deal all from deck into 3 piles gather 3 piles into pile(1) move all from pile(1) to deck",
            "4, 1, 5, 2, 6, 3",
        ),
        ("cut deck at -2", "5, 6, 1, 2, 3, 4"),
        ("packet deck = cut(deck, -1)", "6, 1, 2, 3, 4, 5"),
        ("turn place 3 of deck show faces(deck) = [0, 0, 1, 0, 0, 0]", "1..6"),
    ] {
        holds(&format!("trick t: packet deck = [1..6] {moves} show deck = [{order}]"));
    }
}

#[test]
fn a_move_that_lacks_its_card_or_place_fails() {
    for moves in
        ["take 7 from deck to hand", "take place 0 from deck to hand", "turn place 7 of deck", "cut deck at -7"]
    {
        assert_eq!(only(&format!("trick t: packet deck = [1..6] {moves} show 1 = 1")).verdict, Verdict::Refuted);
    }
}

#[test]
fn insert_and_gather_have_every_option_once() {
    let chance = |moves: &str| only(&format!("trick t: packet deck = [1..6] {moves}")).chance.unwrap().to_string();
    assert_eq!(chance("move 1 from deck to hand insert hand into deck anywhere show last(deck) = 1"), "1/6");
    let gathered = "deal all from deck into 3 piles gather 3 piles into deck in any order";
    assert_eq!(chance(&format!("{gathered} show deck = [5, 2, 4, 1, 6, 3]")), "1/6");
}

#[test]
fn a_routine_has_its_own_names() {
    holds(&format!(
        "{DROP} routine burn(packet p): let n = 2 show length(table) = 0 move n from p to table do drop(p, n)
         trick t: packet deck = [1..7] packet table = [9] let n = 7 do burn(deck) do burn(deck)
         show table = [9] and n = 7 and deck = [3, 4, 7]"
    ));
}

#[test]
fn routines_cannot_recur_or_grow_without_limit() {
    assert!(error("routine a(packet p): do a(p) trick t: show 1 = 1").contains("cannot do itself"));
    assert!(error("routine a: do b routine b: do a trick t: do b").contains("no routine `b` stands above"));
    let doubling = String::from_iter((1..40).map(|level| format!("routine r{level}: do r{0} do r{0}\n", level - 1)));
    assert!(error(&format!("routine r0: let x = 1\n{doubling} trick t: do r39")).contains("10,000 statements"));
}

#[test]
fn a_trick_may_name_200_variables() {
    let lets = |last: u8| String::from_iter((1..=last).map(|number| format!("let v{number} = {number}\n")));
    holds(&format!("trick t: {} show v200 = 200", lets(200)));
    assert!(error(&format!("trick t: {} show v1 = 1", lets(201))).contains("200 variables"));
}

#[test]
fn a_repeat_that_is_too_long_is_not_called_endless() {
    let text = "trick t: packet deck = [1..5] repeat 10^12 times cut deck at 1 end show deck[1] = 1";
    let refusal = checked(text, &Options::default().with_sample(1)).reason.unwrap();
    assert!(refusal.contains("too long"), "{refusal}");
}

#[test]
fn a_stack_is_pasted_into_cards() {
    for stack in ["\"1) 4C\n2) 2H\n\"", "\"4C\", \"2H\"", "“'4C', '2H'” # a comment\n", "\n\"Four of Clubs,\nH2\"\n"]
    {
        holds(&format!("trick t: packet deck = cards({stack}) say \"({{deck}})\" show deck = [4, 15]"));
    }
    assert!(error("claim c: show cards(\"AS)\n= cards(\"KD\")").contains("not closed"));
}

#[test]
fn a_slip_that_still_has_a_meaning_is_warned_of() {
    let warned = |lines: &str| warnings(&format!("trick t: packet deck = new_deck\n{lines}\nshow deck[1] > 0"));
    for (lines, warning) in [
        ("deal 2 from deck to small move all from small to Deck", "was `deck` meant?"),
        ("deal 2 from deck to table deal 1 from deck to tabel move all from table to deck", "was `table` meant?"),
        ("move 1 from deck to dek", "was `deck` meant?"),
        ("shuffle dekc", "no cards are ever put in `dekc`"),
        ("packet deck = cards(\"A-KC A-KH\") + cards(\"A-10S JD QS KS A-KD\")", "J♦ at places 37 and 50, and no J♠"),
        ("deal 4 from deck to a, b choose side in a, b", "not a packet"),
        ("packet hand = deck[1..5] show hand != []", "`move`"),
        ("take 3 from deck to hand", "the 3♣"),
    ] {
        assert!(warned(lines).contains(warning), "{lines}: {}", warned(lines));
    }
    for lines in
        ["deal 2 from deck to discards", "deal 4 from deck to hand1, hand2, hand_a, hand_b show hand1 != hand_a"]
    {
        assert_eq!(warned(lines), "");
    }
    let lost =
        "routine burn(packet p): move 1 from p to table trick t: packet deck = [1..3] do burn(deck) do burn(deck)";
    assert_eq!(warnings(&format!("{lost} packet table = [] show table = []")).matches("go out of play").count(), 1);
}

#[test]
fn a_refused_line_is_shown_as_it_is_written() {
    for (line, advice) in [
        ("put the hand on top of the deck", "`move all from hand to deck`"),
        ("take the top card of deck to hand", "`move 1 from deck to hand`"),
        ("move top n + 1 from deck to hand", "`move 5 from deck to hand`"),
        ("deal deck into 3 piles", "`deal all from deck into 3 piles`"),
        ("cut pile(1 + 1) at 4 from bottom", "`cut pile(1 + 1) at -4`"),
        ("turn top card of deck", "`turn top 1 of deck`"),
        ("repeat until length(deck) = 1\nend", "`while not (length(deck) = 1)`"),
        ("if deck[1] is red then turn deck end", "`red(deck[1])`"),
        ("if 1 = 1 then turn deck\nelif 2 = 2 then\nturn deck end", "`else if 2 = 2 then`"),
        ("show suit(deck[1]) = hearts", "2 for hearts"),
        ("choose side in heads, tails", "`choose side in 1..2`"),
        ("drop(deck, 3)", "`do drop(p, n)`"),
        ("choose side in deck, hand\ncut side at 1", "`pile(side)`"),
        ("choose side in deck, hand\nshow side = hand", "`pile(side)`"),
    ] {
        let message = error(&format!("{DROP}trick t:\npacket deck = [1..9]\npacket hand = [10]\n{line}\nshow 1 = 1"));
        assert!(message.contains(advice), "{message}");
    }
}
