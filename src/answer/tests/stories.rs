//! What a story, a crib sheet and a played performance say.

use super::{checked, only};
use crate::answer::{ClaimFile, Performance};
use crate::checker::Options;
use crate::tricks::story::{Step, StepKind};

fn steps(text: &str) -> Vec<Step> {
    only(text).stories.remove(0).steps
}

fn told(script: &str) -> Vec<String> {
    steps(&format!("trick t: {script}")).into_iter().map(|step| step.words).collect()
}

#[test]
fn a_routine_is_one_step_in_its_own_words() {
    let steps = steps(
        "routine drop(packet p, n): deal n from p to table move all from p to table move all from table to p
         routine spell(packet p, card): say \"Spell {card}.\" for each word in spelling(card) do drop(p, word) end
         trick t: packet deck = [1..9] let k = 2
         do drop(deck, k)
         do spell(deck, deck[1])
         take place 2 from deck to hand
         say \"You hold {hand} of {length(deck) + 1}.\" show length(hand) = 1",
    );
    assert_eq!(
        Vec::from_iter(steps[2..6].iter().map(|step| (step.line, step.kind, &*step.words))),
        [
            (4, StepKind::Move, "Do drop(deck, k), where k is 2."),
            (5, StepKind::Move, "Spell 3♣."),
            (6, StepKind::Move, "Take the card at place 2 of deck, and put it on hand."),
            (7, StepKind::Say, "You hold 3♣ of 9."),
        ]
    );
}

#[test]
fn what_is_said_may_hold_quotations() {
    assert_eq!(
        told("say \"Ask “is it {card(\"AS\")}?” # now\" say “It's so.” show 1 = 1")[..2],
        ["Ask “is it A♠?” # now", "It's so."]
    );
}

#[test]
fn a_number_that_is_laid_as_a_card_is_named_as_one() {
    assert_eq!(
        told("choose a in 27..27, n in 2..2 packet hand = [a, 1..n] show n = 2")[0],
        "A free choice: a is A♠ and n is 2."
    );
}

#[test]
fn steps_in_which_nothing_happens_are_left_out() {
    let script = "packet deck = [1..3] move 0 from deck to hand cut deck at 3 repeat 9 times let a = 1 end show a = 1";
    assert_eq!(told("for each i in 1..2 invariant i > 0 end show 1 < 2").len(), 1);
    assert_eq!(told(script), ["Lay 3 cards face down as deck.", "Now a is 1.", "The effect holds: a is 1."]);
}

#[test]
fn an_effect_is_told_by_its_cards() {
    for (effect, words) in [
        ("red(deck[1]) != red(deck[2])", "holds: 10♣ and K♥: one black, one red"),
        ("count(c in deck[2..3], red(c)) = 1", "fails: K♥ and 3♦: both red"),
        ("length(distinct([suit(c) for c in deck])) = 4", "holds: 10♣, K♥, 3♦ and K♠: one of each suit"),
        ("deck[1] = noted", "fails: the top card of deck is 10♣, but noted is K♠"),
        ("position(noted, deck) <= 3", "fails: the place of K♠ in deck is 4, which is more than 3"),
        ("position(noted, deck) >= 3", "holds: the place of K♠ in deck is 4, which is not less than 3"),
        ("rank(deck[2]) = 1", "fails: the rank of K♥ is 13, not 1"),
        ("not (noted in deck)", "fails: K♠ is in deck"),
        (
            "all(i in 1..2, red(deck[2*i - 1]) != red(deck[2*i]))",
            "holds: 10♣ and K♥: one black, one red; and so on, 2 times in all",
        ),
        ("all(i in 1..3, red(deck[i]) != red(deck[i + 1]))", "fails: K♥ and 3♦: both red"),
        ("13 | noted", "holds: noted is 39, which is a multiple of 13"),
        ("2 | noted", "fails: noted is 39, which is not a multiple of 2"),
        ("2 ∤ noted", "holds: noted is 39, which is not a multiple of 2"),
        ("0 | noted", "fails: `0 | noted` is not so, as noted is K♠"),
        ("noted = 1 (mod 5)", "fails: noted is 39; it and 1 leave 4 and 1 on division by 5"),
        ("noted = 2*2 (mod 5)", "holds: noted is 39 and `2*2` is 4, which both leave 4 on division by 5"),
        ("isprime(noted + 1)", "fails: `isprime(noted + 1)` is not so, as noted + 1 is 40"),
    ] {
        let told = told(&format!("packet deck = cards(\"10C KH 3D KS\") let noted = last(deck) show {effect}"));
        assert_eq!(told[2], format!("The effect {words}."));
    }
}

#[test]
fn an_effect_in_a_loop_is_told_once() {
    let told =
        told("packet deck = si_stebbins repeat 26 times move 2 from deck to two show red(two[1]) != red(two[2]) end");
    assert_eq!(told.len(), 4, "{told:?}");
    assert!(told[3].starts_with("And so on: it holds 25 more times"));
}

#[test]
fn the_chosen_card_and_the_choice_that_broke_it_are_marked() {
    let steps =
        steps("trick t: packet deck = [1..9] choose c in deck\n choose n in 1..9\n cut deck anywhere show n != 4");
    assert_eq!(Vec::from_iter(steps.iter().filter(|step| step.is_culprit).map(|step| step.line)), [2]);
    let marked = Vec::from_iter(steps[3].packets[0].cards.iter().filter(|card| card.is_marked));
    assert_eq!((marked.len(), format!("A free choice: c is {}.", marked[0].label)), (1, steps[1].words.clone()));
    assert!(self::steps("trick t: choose n in 1..9 show n > 9").iter().all(|step| !step.is_culprit));
}

#[test]
fn the_performance_that_is_shown_is_a_typical_one() {
    let text =
        "trick t: for n in 1..19 packet deck = [1..n] repeat any times cut deck anywhere end show length(deck) = n";
    for seed in 0..10 {
        let steps = checked(text, &Options::default().with_seed(seed)).stories.remove(0).steps;
        assert_eq!(steps[0].words, "Lay 10 cards face down as deck.");
        assert!((4..=7).contains(&steps.len()), "{steps:?}");
        let chosen =
            checked("trick t: choose n in 10..99 show n > 0", &Options::default().with_seed(seed)).stories.remove(0);
        assert!(("A free choice: n is 20".."A free choice: n is 90").contains(&&*chosen.steps[0].words));
    }
    assert_eq!(steps("trick t: for n in 1..3 packet deck = [1..n] show n = 3")[0].packets[0].cards.len(), 1);
}

#[test]
fn a_long_story_keeps_its_two_ends() {
    let told = told("packet deck = [1..3] repeat 5000 times cut deck at 1 end show deck[1] = 1");
    assert!(
        told.len() < 400 && told[150].ends_with("more steps go untold here.") && told.last().unwrap().contains("fails")
    );
}

#[test]
fn crib_sheets_and_tallies_name_cards_colours_and_suits() {
    let first_row = |script: &str| {
        let listing =
            only(&format!("trick t: packet deck = cards(\"AS 2D 5C\") cut deck anywhere {script}")).listing.unwrap();
        Vec::from_iter(listing.ends(9).0[0].iter().enumerate().map(|(column, value)| listing.words(column, value)))
    };
    assert_eq!(first_row("deduce deck from [if red(c) then 1 else 0 for c in deck]"), ["black black red", "5♣ A♠ 2♦"]);
    assert_eq!(first_row("let kind = suit(deck[1]) tally [kind, deck[1], length(deck)]")[0], "clubs, 5♣, 3");
    assert_eq!(first_row("tally not red(deck[1])")[0], "red");
    assert_eq!(first_row("tally rank(deck[1])")[0], "1");
}

fn played(text: &str, seed: u64, answers: &[&str]) -> Performance {
    ClaimFile::read("t", text).unwrap().replay(None, seed, answers).unwrap()
}

fn works(performance: Performance) -> bool {
    performance.question.is_none() && performance.ending.unwrap().has_worked
}

#[test]
fn a_performance_goes_as_far_as_its_answers() {
    let text = "trick t: packet deck = [1..5]\n choose c in deck\n riffle deck\n overhand deck\n show deck = [5, 2, 3, 1, 4] and c = 2";
    assert_eq!(played(text, 1, &[]).question.unwrap().options[1], "2♣");
    assert_eq!(played(text, 1, &["9"]).refusal.unwrap(), "`9` is not one of the options");
    assert_eq!(played(text, 1, &["two of clubs"]).question.unwrap().line, 3);
    assert!(works(played(text, 1, &["2♣", "3", "1 1", "2 2"])));
}

#[test]
fn a_trick_for_every_size_is_played_at_a_small_one() {
    let text = "trick t: for all n given n >= 3 packet p = [1..n] show p[3] = 3";
    assert_eq!(played(text, 1, &[]).question.unwrap().words, "Choose n: any of 3 to 52.");
    assert!(works(played(text, 1, &["7"])));
}

/// If each variable were drawn alone, a would be 1 in a ninth of the performances.
#[test]
fn a_choice_that_is_left_to_chance_is_still_one_choice() {
    let text = "trick t: choose a in 1..9, b in 1..9 where a = 1 or b = 1 show a = 1";
    assert!((80..130).contains(&(0..200).filter(|&seed| works(played(text, seed, &["", ""]))).count()));
}
