//! Tricks with `find` lines. `finds_by_force` has the comparison with brute force.

use super::*;
use crate::language::source::Cause;
use crate::language::value::Value;
use crate::tricks::library::CLASSICS;
use serde_json::{Value as Json, json};
use std::collections::HashSet;
use std::time::Duration;

const FAROS: &str = "shuffle deck by outfaro\nshuffle deck by infaro\nend";

fn found(text: &str) -> Json {
    only(text).to_json()["found"].take()
}

fn shipped(stem: &str, id: &str) -> Checked {
    let classic = CLASSICS.iter().find(|classic| classic.stem == stem).unwrap();
    checked(classic.text, &Options::default().with_only(id))
}

fn numbers(list: &Json) -> Vec<usize> {
    list.as_array().unwrap().iter().map(|number| number.as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn the_rules_of_the_deal_give_the_digits_of_the_target_in_base_3() {
    let result = shipped("invent-27-cards", "three_rounds");
    let rows = Vec::from_iter(result.to_json()["found"]["above"].as_array().unwrap().iter().map(numbers));
    let digits = |target: usize| (0..3).map(move |round| vec![target, round + 1, (target - 1) / [1, 3, 9][round] % 3]);
    assert_eq!(rows, Vec::from_iter((1..=27).flat_map(digits)));
    assert_eq!(result.instructions[0].columns, ["target", "round 1", "round 2", "round 3"]);
    assert_eq!(result.instructions[0].rows[19], ["20", "1", "0", "2"]);
}

#[test]
fn the_fewest_faros_are_the_digits_of_the_place_in_binary() {
    let rows = shipped("invent-faros", "to_any_place").to_json()["found"]["faros"].take();
    assert_eq!(rows.as_array().unwrap().len(), 52);
    for (above, row) in rows.as_array().unwrap().iter().enumerate() {
        let digits = join(numbers(&row[1]).iter().map(|faro| faro - 1), "");
        assert_eq!(digits, format!("{above:b}").trim_start_matches('0'));
    }
}

#[test]
fn moves_and_stacks_are_said_in_words() {
    let hummer = shipped("invent-baby-hummer", "opening_and_closing");
    assert_eq!(hummer.to_json()["found"], json!({"opening": ["1", "2"], "closing": ["2", "1", "1", "2"]}));
    assert_eq!(hummer.instructions[0].moves[1], "Turn over the top card of deck.");
    assert_eq!(numbers(&shipped("invent-poker", "four_aces").to_json()["found"]["mixes"]), [3, 2, 3, 1, 1]);
    let stack = shipped("invent-speller", "ace_to_king").instructions[0].cards.join(" ");
    assert_eq!(stack, "3♣ 8♣ 7♣ A♣ Q♣ 6♣ 4♣ 2♣ J♣ K♣ 10♣ 9♣ 5♣");
    let own = "routine duck(packet p): say \"Duck two.\" cut p at 1 cut p at 1
               trick t: packet p = [1..7] find r of up to 3 moves do duck(p) repeat 3 times cut p at 1 end end show p[1] = 6";
    assert_eq!(only(own).instructions[0].moves, ["Duck two.", "`repeat 3 times cut p at 1`"]);
}

#[test]
fn no_six_colours_of_the_whole_deck_come_twice() {
    let result = shipped("invent-six-colours", "six_colours");
    assert_eq!(result.listing.as_ref().unwrap().words(1, &Value::list([1i64, 14]).unwrap()), "A♣ A♥");
    let mut deck = numbers(&result.to_json()["found"]["deck"]);
    let colours = Vec::from_iter(deck.iter().chain(&deck).map(|card| (card - 1) / 13 % 2));
    assert_eq!(colours.windows(6).collect::<HashSet<_>>().len(), 52);
    deck.sort_unstable();
    assert_eq!(deck, Vec::from_iter(1..=52));
}

#[test]
fn all_counts_the_rotations_of_both_de_bruijn_cycles_of_eight() {
    let text = "trick t: packet p = [0, 0, 0, 0, 1, 1, 1, 1] find order of p choose k in 0..7 cut p at k deduce k from p[1..3]";
    let result = checked(text, &Options::default().with_all());
    assert_eq!(result.to_json()["solutions"], 16);
    assert!(row_words(&result).starts_with("[0, 0, 0, 1, 0, 1, 1, 1]; [0, 0, 0, 1, 1, 1, 0, 1]; "));
}

#[test]
fn routes_that_leave_the_cards_alike_are_followed_once() {
    let text =
        format!("trick t: packet deck = [1..12] find r of up to 60 moves\n{FAROS} show deck[1] = 1 and deck[12] = 2");
    assert_eq!(only(&text).verdict, Verdict::Impossible);
}

#[test]
fn the_check_supplies_the_riffles_that_are_too_many_to_follow() {
    let text = "trick t: packet deck = cards(\"A-10C A-10H\") find order of deck
                choose k in 0..20 deal k from deck to hand riffle hand into deck
                repeat 10 times show count(c in deck[1..2], red(c)) = 1 move 2 from deck to table end";
    let deck = numbers(&found(text)["deck"]);
    assert!(deck.len() == 20 && deck.windows(2).all(|pair| (pair[0] > 13) != (pair[1] > 13)), "{deck:?}");
}

#[test]
fn a_stack_may_depend_on_the_cards_that_it_is_made_of() {
    let code = "trick t: choose a in 1..6, b in a + 1..6, c in b + 1..6 packet hand = [a, b, c]
                find order of hand knowing a, b, c deduce hand[3] from hand[1..2]";
    let sheet = found(code)["hand"].take();
    let shown = sheet.as_array().unwrap().iter().map(|row| numbers(&row[3])[..2].to_vec());
    assert_eq!(shown.collect::<HashSet<_>>().len(), 20);
    let unknown = "trick t: choose a in 1..2 packet hand = [a, 3] find order of hand show length(hand) = 2";
    assert_eq!(only(unknown).verdict, Verdict::Impossible);
}

#[test]
fn a_stack_keeps_the_way_that_its_cards_face() {
    let text = |turn: &str| {
        format!("trick t: packet p = [1..3] {turn} find order of p show p = [2, 3, 1] and sum(faces(p)) = 3")
    };
    assert_eq!(found(&text("turn p")), json!({"p": ["2", "3", "1"]}));
    assert!(error(&text("turn top 1 of p")).contains("must all face the same way"));
}

#[test]
fn cases_share_an_unknown_unless_they_are_known() {
    let text = |knowing: &str| format!("trick t: for n in 1..2 find x in 1..3 {knowing} show x > n and x < n + 2");
    assert_eq!(only(&text("")).verdict, Verdict::Impossible);
    assert_eq!(found(&text("knowing n")), json!({"x": [["1", "2"], ["2", "3"]]}));
    assert_eq!(found(&text("knowing n > 1, [n]"))["x"], json!([[false, ["1"], "2"], [true, ["2"], "3"]]));
    assert_eq!(found("trick t: if 1 > 2 then find x in 1..2 end show 1 = 1"), json!({"x": null}));
    assert!(error("trick t: for all n find x in 1..2 show x = 1").contains("needs sizes to try"));
}

#[test]
fn a_candidate_with_no_value_is_passed_over_but_not_ruled_out() {
    let text = |guard: &str, card: u8| format!("trick t: packet p = [1..3] find k in 0..4 {guard} show p[k] = {card}");
    assert_eq!(found(&text("", 3)), json!({"k": "3"}));
    assert!(error(&text("", 9)).contains("there is no card 0"));
    assert_eq!(only(&text("show 1 <= k <= 3", 9)).verdict, Verdict::Impossible);
}

#[test]
fn a_candidate_must_have_a_performance_that_counts_and_none_that_never_ends() {
    assert_eq!(found("trick t: find k in 1..3 choose a in 1..2 given a < k - 1 show a = 1"), json!({"k": "3"}));
    assert_eq!(found("trick t: packet p = [1..6] find k in 2..5 while p[1] != 2 cut p at k end"), json!({"k": "5"}));
    let red_on_top = found("trick t: packet p = [1..52] find order of p given red(p[1]) show p[2] = 1");
    assert_eq!((numbers(&red_on_top["p"])[0] - 1) / 13 % 2, 1);
}

#[test]
#[ignore = "is slow unoptimised"]
fn a_search_that_is_cut_short_has_no_verdict() {
    let text = "trick t: packet p = [1..52] find order of p show sum(p[1..20]) = 1";
    let late = checked(text, &Options::default().with_budget(Duration::ZERO));
    assert_eq!((late.verdict, late.cause), (Verdict::Error, Some(Cause::OutOfTime)));
    let large = checked(text, &Options::default().with_memory(1));
    assert!(large.verdict == Verdict::Error && large.reason.unwrap().contains("limit of 1 MB"));
    assert!(error("trick t: packet p = [1..129] find order of p show p[1] = 2").contains("128 different cards"));
}

#[test]
fn play_performs_what_was_found() {
    let play = |target: u8| {
        let text = format!("trick t: packet p = [1..5] find k in 0..3 cut p at k show p[1] = {target}");
        ClaimFile::read("t", &text).unwrap().replay(None, 1, &[])
    };
    assert_eq!(play(3).unwrap().ending.map(|ending| ending.has_worked), Some(true));
    assert!(play(5).is_err_and(|error| error.to_string().contains("every candidate")));
}
