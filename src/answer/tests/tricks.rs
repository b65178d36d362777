use crate::answer::{Checked, ClaimFile, check};
use crate::checker::{Options, Verdict};
use crate::tricks::library::CLASSICS;

#[test]
fn the_library_lists_its_folder() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments/tricks")).unwrap();
    let mut files = Vec::from_iter(folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    let mut listed = Vec::from_iter(CLASSICS.iter().map(|classic| format!("{}.claim", classic.stem)));
    files.sort();
    listed.sort();
    assert_eq!(files, listed);
}

#[test]
#[ignore = "is slow unoptimised"]
fn each_classic_is_explained_and_has_the_verdicts_that_the_library_records() {
    for classic in CLASSICS {
        let file = ClaimFile::read(classic.stem, classic.text).unwrap();
        assert_eq!(file.warnings(), [""; 0]);
        let mut results: Vec<Checked> = Vec::new();
        file.check(&Options { sample: classic.sample.map(|_| 500), ..Options::default() }, &mut results).unwrap();
        for checked in &results {
            let works = if classic.sample.is_some() { Verdict::Sampled } else { Verdict::Holds };
            let [works, fails] = match file.trick(Some(&checked.id)) {
                Ok((_, trick)) if !trick.unknowns.is_empty() => [Verdict::Found, Verdict::Impossible],
                Ok((_, trick)) if !trick.for_all.is_empty() => [Verdict::Proved, Verdict::Refuted],
                _ => [works, Verdict::Refuted],
            };
            let expected = if classic.refuted.contains(&&*checked.id) { fails } else { works };
            assert_eq!(checked.verdict, expected, "{}", checked.id);
            assert!(!checked.comment.is_empty(), "{}", checked.id);
            assert_eq!(checked.stories.is_empty(), expected == Verdict::Impossible, "{}", checked.id);
        }
        assert!(classic.refuted.iter().all(|id| file.ids().any(|known| known == *id)), "{}", classic.stem);
    }
}

#[test]
fn a_dash_is_doubted_only_where_a_range_may_be_meant() {
    let warnings =
        |line: &str| ClaimFile::read("t", &format!("trick t: let n = 5 {line} show n = 5")).unwrap().warnings();
    for doubtful in ["packet deck = [1-52]", "packet deck = [1-n]", "packet deck = [1-5, 1-5]", "choose k in 1-10, 12"]
    {
        assert!(warnings(doubtful)[0].contains("For a range, write `1.."), "{doubtful}");
    }
    assert_eq!(warnings("for each i in [n, 6 - n] end"), [""; 0]);
}

#[test]
fn a_tally_in_a_loop_is_said_to_be_no_chance() {
    let warnings = |lines: &str| ClaimFile::read("t", &format!("trick t: {lines}")).unwrap().warnings().concat();
    assert!(warnings("repeat 3 times choose n in 1..2 tally n end").contains("average number of times"));
    assert_eq!(warnings("repeat 3 times choose n in 1..2 end tally n"), "");
}

fn checked(script: &str) -> Checked {
    check(&format!("trick t:\n{script}")).unwrap_or_else(|fault| panic!("{fault}")).pop().unwrap()
}

fn refusal(script: &str) -> String {
    check(&format!("trick t:\n{script}")).unwrap_err().to_string()
}

fn chance(script: &str) -> String {
    checked(script).chance.unwrap().to_string()
}

#[test]
fn a_script_is_read_as_people_type_it() {
    let typed = r#"packet deck = [1..9]
        deal 2 cards from the deck onto the table
        repeat any number of times:
            turn the table
        end repeat # as often as they like
        while deck[1] < 5 do cut deck at 1 end
        if deck[1] = card("5C"):
            move 1 card from deck onto hand
        else:
            show 1 = 2
        end if
        show hand = [5] and sort(table) = [1, 2]"#;
    assert_eq!(checked(typed).verdict, Verdict::Holds);
    assert_eq!(checked(&typed.replace('\n', "\r\n")).verdict, Verdict::Holds);
}

#[test]
fn a_slip_is_placed_and_shown_how_to_mend() {
    for (slip, place, advice) in [
        ("cut deck", ":3:1:", "this `cut` is not complete"),
        ("weave deck", ":3:1:", "`weave half into deck`"),
        ("turn deck round", ":3:11:", "`turn top 2 of deck`"),
        ("move 5 from deck to bottom of deck", ":3:28:", "`move 5 from deck under deck`"),
        ("choose k in 1 to 5", ":3:15:", "`choose k in 1..10`"),
        ("move all from pile 1 to deck", ":3:15:", "write `pile(1)`"),
        ("shuffel deck", ":3:1:", "the nearest is `shuffle`"),
        ("hand = [1]", ":3:1:", "`packet hand = …`"),
        ("show deck[1] = AS", ":3:16:", "`card(\"AS\")`"),
        ("repeat 3 times\n  repeat 2 times\n    cut deck at 1\nend", ":4:3:", "this `repeat` is never closed"),
        ("if 1 = 1 then turn deck else if 1 = 2 then turn deck end", ":3:1:", "`else if` needs an `end`"),
        ("end", ":3:1:", "one too many"),
    ] {
        let message = refusal(&format!("packet deck = [1..9]\n{slip}\nshow 1 = 1"));
        assert!(message.contains(place) && message.contains(advice), "{message}");
    }
}

#[test]
fn a_for_line_is_summed_up_in_words() {
    for (line, words) in [
        ("for cards in 1..14 show cards in [4..8, 13]", "It works for 4 to 8 cards, and 13"),
        ("for cards in 1..14 show cards in [3, 5, 9]", "It works for 3, 5 and 9 cards"),
        ("for cards in 1..14 show cards % 2 = 0", "It works for 2 to 14 cards in steps of 2"),
        ("for cards in 1..14 show cards = 1", "It works for cards = 1"),
        ("for n in 1..14 show n in [4..8, 13]", "It works for n = 4 to 8, and 13"),
        ("for k in 1..2, n in 1..9 show n > 3k", "It works with k = 1 for n = 4 to 9; and with k = 2 for n = 7 to 9"),
        ("for k in 1..2, n in 1..9 show n > 0", "It works in them all"),
        ("for n in 1..3 show n > 3", "There is none in which it always works"),
    ] {
        let summary = checked(line).summary;
        assert!(summary.split(". As a rule").next().unwrap().ends_with(words), "{summary}");
    }
}

#[test]
#[ignore = "is slow unoptimised"]
fn a_script_that_never_ends_is_stopped_at_its_loop() {
    for (script, advice) in [
        ("packet deck = [1..3]\nwhile length(deck) > 0 cut deck at 1 end", "comes back to where it was"),
        ("packet deck = [1..3]\nrepeat 10^12 times cut deck at 1 end show deck[1] = 1", "this loop is too long"),
        ("let n = 0\nrepeat any times let n = n + 1 end show n >= 0", "had not ended at the limit"),
    ] {
        let message = refusal(script);
        assert!(message.contains(":3:1:") && message.contains(advice), "{message}");
    }
}

#[test]
fn a_search_that_outgrows_its_memory_is_stopped_with_advice() {
    let file = ClaimFile::read("t", "trick t: packet deck = [1..52] shuffle deck\nshow deck != sort(deck)").unwrap();
    let mut results: Vec<Checked> = Vec::new();
    file.check(&Options { memory: 1, ..Options::default() }, &mut results).unwrap();
    let reason = results[0].reason.as_ref().unwrap();
    assert!(reason.contains("t:2:1:") && reason.contains("1 MB") && reason.contains("--sample"), "{reason}");
    assert!(reason.contains("tells 52 kinds of card apart"), "{reason}");
}

/// None of these could be searched with 52 kinds of card. The chances are by counting.
#[test]
fn a_fixed_question_sorts_a_real_deck_into_few_kinds() {
    let shuffled = |rest: &str| chance(&format!("packet deck = new_deck shuffle deck {rest}"));
    assert_eq!(shuffled("deal 13 from deck to hand show count(c in hand, rank(c) = 1) = 4"), "11/4165");
    assert_eq!(shuffled("while rank(deck[1]) != 1 move 1 from deck to done end show rank(last(deck)) = 1"), "1/13");
    assert_eq!(shuffled("move 26 from deck to hand show count(c in hand, c <= 26) = 26"), "1/495918532948104");
    let riffles = "repeat 3 times move 26 from deck to half riffle half into deck end";
    assert_eq!(chance(&format!("packet deck = [1..52] {riffles} show position(1, deck) <= 52")), "1");
}

#[test]
fn many_packets_can_be_shuffled_at_once() {
    let lay = |pile| format!("packet pile({pile}) = [1, 2] shuffle pile({pile}) ");
    assert_eq!(chance(&format!("{} show pile(15)[1] = pile(1)[2]", String::from_iter((1..=15).map(lay)))), "1/2");
}

#[test]
fn a_rule_about_one_card_still_serves_other_numbers() {
    let rule = "def worth(c) = if c > 52 then 50 else min(rank(c), 10)";
    let from = |first: u8| check(&format!("{rule} trick t: choose c in {first}..54 show worth(c) in [10, 50]"));
    assert_eq!(from(1).unwrap()[0].chance.as_ref().unwrap().to_string(), "1/3");
    assert!(from(0).is_err());
}

#[test]
fn too_many_cards_in_play_are_refused() {
    let message = refusal("packet a = [1..6000] choose x in 1..2 packet b = [1..6000] show a = b");
    assert!(message.contains("limit of 10,000 in play"), "{message}");
}
