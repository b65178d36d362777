use super::model::Model;
use super::run::sweep_on;
use super::*;
use crate::words::join;
use crate::{checker::Verdict, language::argument};

fn ranges(bases: &str, digits: &str, decks: &str) -> Ranges {
    let small = |text| argument::small_set(text, 1..=100_000).unwrap();
    Ranges { bases: small(bases), digits: small(digits), decks: argument::decks(decks).unwrap(), ..Ranges::default() }
}

fn finding(id: &str, ranges: &Ranges) -> Finding {
    sweep_on(Model::REAL, &select(&[id.to_owned()]).unwrap(), ranges).unwrap().remove(0)
}

fn assignments(values: &[(String, String)]) -> String {
    join(values.iter().map(|(name, value)| format!("{name} = {value}")), ", ")
}

fn refuted_by(model: Model) -> Vec<&'static str> {
    let findings = sweep_on(model, &select(&[]).unwrap(), &ranges("7,10", "2..3", "2..14")).unwrap();
    findings.iter().filter(|finding| finding.is_surprise()).map(|finding| finding.claim.id).collect()
}

#[test]
fn every_verdict_is_the_recorded_one() {
    let findings = verify(&select(&[]).unwrap(), &ranges("2..12", "1..4", "2..200")).unwrap();
    for Finding { claim, verdict, .. } in &findings {
        assert_eq!(*verdict, if claim.flaw.is_some() { Verdict::Refuted } else { Verdict::Holds }, "{}", claim.id);
        let repair = claim.flaw.and_then(|flaw| flaw.repair);
        assert!(
            repair
                .is_none_or(|id| findings.iter().any(|other| other.claim.id == id && other.verdict == Verdict::Holds))
        );
    }
    let with = |evidence| findings.iter().filter(|finding| finding.evidence == evidence).count();
    assert_eq!(
        [Evidence::Exhaustive, Evidence::Proved, Evidence::Bounded, Evidence::Witness].map(with),
        [23, 31, 1, 6]
    );
    let is_bounded = |finding: &&Finding| finding.evidence == Evidence::Bounded;
    assert_eq!(findings.iter().find(is_bounded).unwrap().claim.id, "faro.shuffle-group");
    assert!(findings.iter().all(|finding| !finding.is_surprise()));
}

#[test]
fn counts_and_witnesses() {
    let ten = ranges("10", "4", "10^20..10^20+20");
    let counts = [("piles.ternary-table", 5832), ("piles.any-target", 19683), ("piles.pickup-rules", 531441)];
    for (id, cases) in counts.into_iter().chain([
        ("digits.difference", 82935),
        ("digits.recovery", 82935 - 5571),
        ("faro.order-of-two", 11),
    ]) {
        assert_eq!(finding(id, &ten).cases, cases, "{id}");
    }
    for (id, values) in [
        ("piles.reading-order", "target = 2, numeral = 001, start = 1, position = 10"),
        ("piles.any-handling", "handling = turn-packet, slots = top, top, top, start = 1, position = 27"),
        ("digits.always-playable", "base = 10, larger = 10, smaller = 1"),
        ("faro.counts-differ", "cards = 110"),
        ("gopher.top-index", "base = 10, number = 10, digits = 2"),
    ] {
        assert_eq!(assignments(&finding(id, &Ranges::default()).witness.unwrap().values), values);
    }
    assert_eq!(
        assignments(&finding("faro.counts-differ", &ranges("2", "2", "112..200")).witness.unwrap().values),
        "cards = 158"
    );
}

#[test]
fn a_narrow_range_is_never_more_than_it_is() {
    let narrow = finding("faro.counts-differ", &ranges("2", "2", "2..108"));
    assert_eq!((narrow.verdict, narrow.evidence, narrow.caveat().is_some()), (Verdict::Holds, Evidence::Bounded, true));
    for (id, digits) in [
        ("digits.recovery", "2"),
        ("digits.only-modulus", "2"),
        ("digits.base-seven", "2"),
        ("digits.difference", "1"),
        ("faro.weave", "2"),
    ] {
        let empty = finding(id, &ranges("2", digits, "10^20"));
        assert_eq!((empty.verdict, empty.evidence, empty.cases), (Verdict::Skipped, Evidence::None, 0), "{id}");
    }
}

fn slipping_weave(leading: &[u32], following: &[u32], woven: &mut [u32]) {
    (Model::REAL.weave)(leading, following, woven);
    let cards = woven.len();
    woven.swap(cards.min(21) - 1, 0);
    woven.swap(cards - 1, cards - 2);
}

#[test]
fn the_pile_claims_take_any_packet_or_say_why_not() {
    let middles = ["piles.fourteenth", "piles.middle-nine", "piles.middle-three", "piles.pile-middles"];
    let later_rounds = ["piles.middle-three", "piles.pile-middles", "piles.second-deal"];
    let mut claims = select(&["piles".to_owned()]).unwrap();
    claims.retain(|(_, claim)| !["piles.mixed-radix", "piles.ternary-examples"].contains(&claim.id));
    for (piles, rounds, skipped) in
        [(2, 4, &middles[..]), (4, 2, &middles), (3, 2, &[]), (5, 1, &later_rounds), (11, 2, &["piles.pickup-rules"])]
    {
        for finding in sweep_on(Model::REAL, &claims, &Ranges { piles, rounds, ..Ranges::default() }).unwrap() {
            let id = finding.claim.id;
            let expected = match finding.claim.flaw {
                _ if skipped.contains(&id) => Verdict::Skipped,
                Some(_) if rounds > 1 || id == "piles.any-handling" => Verdict::Refuted,
                _ => Verdict::Holds,
            };
            assert_eq!(finding.verdict, expected, "{id} with {piles} piles and {rounds} rounds");
            assert!(expected != Verdict::Skipped || finding.caveat().is_some());
        }
    }
    let packet = |piles, rounds| Ranges { piles, rounds, ..Ranges::default() };
    assert_eq!(finding("piles.favourite-number", &packet(4, 3)).cases, 64 * 64);
    assert_eq!(finding("piles.ternary-table", &packet(4, 2)).cases, 24 * 24 * 16);
    assert_eq!(finding("piles.ternary-examples", &packet(4, 2)).verdict, Verdict::Skipped);
    assert!(finding("piles.fourteenth", &packet(5, 2)).statement.ends_with("leave the card 13th"));
    let mixed =
        |piles| finding("piles.mixed-radix", &Ranges { decks: argument::decks("2").unwrap(), ..packet(piles, 2) });
    assert_eq!(mixed(13).cases - mixed(3).cases, 2 * 169 * 169);
    assert_eq!(mixed(23).caveat().unwrap(), "529 cards are dealt only in 23 piles");
    let one_order = finding("piles.all-top", &packet(11, 2));
    assert!(one_order.evidence == Evidence::Bounded && one_order.caveat().unwrap().contains("left to right only"));
}

/// The articles' own statements are read with the handling that the trick is told with.
#[test]
fn a_proved_claim_that_needs_one_handling_names_it() {
    use crate::cards::packet::Handling;
    let unturned = Model { pick_up: |piles, stacking, _| piles.pick_up(stacking, Handling::NoTurn), ..Model::REAL };
    let findings = sweep_on(unturned, &select(&["piles".to_owned()]).unwrap(), &ranges("2", "2", "2")).unwrap();
    let needy = findings.iter().filter(|finding| finding.is_surprise() && !finding.claim.cross_checks.is_empty());
    assert_eq!(needy.map(|finding| finding.statement.contains("turned face down")).collect::<Vec<_>>(), [true; 2]);
    assert!(findings[0].article.trick.contains("turns each pile face down"));
}

#[test]
fn a_large_deck_is_woven_as_far_as_it_fits_and_the_rest_are_marked() {
    let claims = select(&["faro.order-of-two".to_owned()]).unwrap();
    let large = ranges("10", "2", "50002..50010,10^20");
    let real = sweep_on(Model::REAL, &claims, &large).unwrap().remove(0);
    assert_eq!((real.verdict, real.cases), (Verdict::Holds, 6));
    assert_eq!(real.caveat().unwrap(), "woven up to 50,010 cards; 1 deck past that checked by modular powers alone");
    let broken = sweep_on(Model { weave: slipping_weave, ..Model::REAL }, &claims, &large).unwrap().remove(0);
    assert_eq!((broken.verdict, broken.cases), (Verdict::Refuted, 1));
}

/// The fault lies in the last base, after other claims have found their witnesses in the first.
#[test]
fn a_claim_finds_the_same_in_the_shared_walk_as_alone() {
    let late_fault = Model { modulus: |base| if base == 12 { 10 } else { base - 1 }, ..Model::REAL };
    let ranges = ranges("9..12", "2..3", "2");
    let outcome = |finding: &Finding| (finding.cases, finding.witness.as_ref().map(|witness| witness.story.clone()));
    let mut claims = select(&["digits".to_owned()]).unwrap();
    claims.retain(|(_, claim)| (claim.plan)(&ranges, late_fault).pair_test().is_some());
    let together = sweep_on(late_fault, &claims, &ranges).unwrap();
    assert_eq!(together.len(), 8);
    for (claim, shared) in claims.iter().zip(&together) {
        assert_eq!(outcome(&sweep_on(late_fault, &vec![*claim], &ranges).unwrap()[0]), outcome(shared));
    }
    let earlier_pairs = finding("digits.difference", &self::ranges("9..11", "2..3", "2")).cases;
    let story = "In base 12, 10 − 01 = b, which is no multiple of 10.".to_owned();
    assert_eq!(outcome(&together[1]), (earlier_pairs + 1, Some(story)));
}

#[test]
fn a_claim_about_one_length_does_not_make_a_short_run_long() {
    let short = finding("gopher.two-digits", &ranges("10,100000", "1", "2"));
    assert_eq!(short.cases, 100);
    assert_eq!(short.caveat().unwrap(), "it stops at base 1,000 unless --digits reaches 2");
}

#[test]
fn scopes_say_what_was_swept_and_where_it_stopped() {
    let seven = ranges("7", "2..3", "2..200");
    for (id, sentence) in [
        ("digits.base-seven", "672 cases: pairs of scrambles of 2 to 3 digits in base 7."),
        ("piles.all-top", "216 cases: 8 orders of the other piles × 27 starts."),
        (
            "piles.reading-order",
            "The search of 27 placements of the named pile × 27 starts stopped at case 28, the first that fails.",
        ),
    ] {
        assert_eq!(finding(id, &seven).scope_sentence(), sentence);
    }
    assert!(finding("digits.difference", &seven).statement.ends_with("9 (in base 7, read 6 for 9 and 7 for 10)"));
    assert!(finding("digits.example", &seven).statement.ends_with("9, 9, 7 reveals 2"));
    assert_eq!(finding("digits.base-seven", &ranges("8", "2", "2")).scope, "7 is not among the bases asked for");
}

/// The examples that the faults are told with, which no sweep reaches first.
#[test]
fn the_everyday_examples_are_right() {
    use crate::cards::piles::Trick;
    use crate::digits::{mind_reader::hideable, numeral::Numeral};
    assert_eq!([[3, 1, 2], [2, 1, 3]].map(|slots| Trick::classic().perform(&slots)), [[12], [20]]);
    assert!([54 - 45, 221 - 122].iter().all(|&difference: &u32| hideable(&Numeral::of(difference, 10, 1)).is_empty()));
}

#[test]
fn every_check_fails_on_some_broken_model() {
    let wrong_modulus = refuted_by(Model { modulus: |base| base - 2, ..Model::REAL });
    let misread = refuted_by(Model { radix: |base| base + 1, ..Model::REAL });
    let faulty_weave = refuted_by(Model { weave: slipping_weave, ..Model::REAL });
    let wrong_pickup = refuted_by(Model {
        pick_up: |piles, _, handling| piles.pick_up(&Vec::from_iter(0..piles.0.len()), handling),
        ..Model::REAL
    });
    let short_deal = refuted_by(Model {
        deal: |packet, piles| {
            let mut dealt = packet.deal(piles);
            let stray = dealt.0[0].pop();
            dealt.0[1].extend(stray);
            dealt
        },
        ..Model::REAL
    });
    for (caught, prefixes, expected) in [
        (&wrong_modulus, &["digits", "gopher"][..], ["digits.difference", "digits.recovery", "gopher.board"]),
        (&faulty_weave, &["faro"], ["faro.weave", "faro.doubling", "faro.order-of-two"]),
        (&wrong_pickup, &["piles"], ["piles.fourteenth", "piles.ternary-table", "piles.pickup-rules"]),
    ] {
        assert!(expected.iter().all(|id| caught.contains(id)), "{caught:?}");
        assert!(caught.iter().all(|id| prefixes.iter().any(|prefix| id.starts_with(prefix))), "{caught:?}");
    }
    let caught = [wrong_modulus, misread, faulty_weave, wrong_pickup, short_deal].concat();
    let unfailing: Vec<_> = select(&[])
        .unwrap()
        .iter()
        .filter(|(_, claim)| claim.flaw.is_none() && !caught.contains(&claim.id))
        .map(|(_, claim)| claim.id)
        .collect();
    assert_eq!(unfailing, [""; 0]);
}
