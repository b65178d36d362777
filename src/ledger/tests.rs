use super::run::verify_on;
use super::*;
use crate::words::assignments;
use crate::{checker::Verdict, language::typed};

fn ranges(bases: &str, digits: &str, decks: &str) -> Ranges {
    let small = |text| typed::small_set(text, 1..=1000).unwrap();
    Ranges { bases: small(bases), digits: small(digits), decks: typed::decks(decks).unwrap() }
}

fn finding(id: &str, ranges: &Ranges) -> Finding {
    verify(&select(&[id.to_owned()]).unwrap(), ranges).unwrap().remove(0)
}

fn refuted_by(model: Model) -> Vec<&'static str> {
    let findings = verify_on(model, &select(&[]).unwrap(), &ranges("7,10", "2..3", "2..14")).unwrap();
    findings.iter().filter(|finding| finding.is_surprise()).map(|finding| finding.claim.id).collect()
}

#[test]
fn every_verdict_is_the_recorded_one() {
    let findings = verify(&select(&[]).unwrap(), &ranges("2..12", "1..4", "2..200")).unwrap();
    for Finding { claim, verdict, evidence, .. } in &findings {
        assert_eq!(*verdict, if claim.flaw.is_some() { Verdict::Refuted } else { Verdict::Holds }, "{}", claim.id);
        assert_eq!(*evidence == Evidence::Proved, !claim.theorems.is_empty(), "{}", claim.id);
        let repair = claim.repair().map(|repair| repair.id);
        assert!(
            repair
                .is_none_or(|id| findings.iter().any(|other| other.claim.id == id && other.verdict == Verdict::Holds))
        );
    }
    let with = |evidence| findings.iter().filter(|finding| finding.evidence == evidence).count();
    assert_eq!(
        [Evidence::Exhaustive, Evidence::Proved, Evidence::Bounded, Evidence::Witness].map(with),
        [23, 14, 18, 6]
    );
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

#[test]
fn every_check_fails_on_some_broken_model() {
    let wrong_modulus = refuted_by(Model { modulus: |base| base - 2, ..Model::REAL });
    let misread = refuted_by(Model { value: |digits, base| (Model::REAL.value)(digits, base + 1), ..Model::REAL });
    let faulty_weave = refuted_by(Model {
        faro: |packet, faro| {
            let mut woven = packet.faro(faro);
            let cards = woven.0.len();
            woven.0.swap(cards.min(21) - 1, 0);
            woven.0.swap(cards - 1, cards - 2);
            woven
        },
        ..Model::REAL
    });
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

/// Every line of a proof that ends in a step is spoilt in turn, so the first, the middle and the last all are.
#[test]
fn every_corrupted_step_is_rejected_at_its_line() {
    let mut corrupted = 0;
    for article in ARTICLES.iter().filter(|article| !article.proofs.is_empty()) {
        let lines: Vec<&str> = article.proofs.lines().collect();
        let is_step = |line: &str| {
            ["show", "=", "≡"].iter().any(|start| line.trim().starts_with(start)) && line.contains(['=', '≡'])
        };
        for (number, line) in lines.iter().enumerate().filter(|(_, line)| is_step(line)) {
            let spoilt = line.replacen("= ", "= 1 + ", 1).replacen("≡ ", "≡ 1 + ", 1);
            let text = [&lines[..number], &[&spoilt], &lines[number + 1..]].concat().join("\n");
            let first =
                crate::check(&text).unwrap().into_iter().find(|theorem| theorem.verdict != Verdict::Proved).unwrap();
            assert_eq!((first.verdict, first.line), (Verdict::Rejected, number + 1), "{spoilt}");
            assert!(first.reason.unwrap().contains("false, for example at"), "{spoilt}");
            corrupted += 1;
        }
        let used = |id: &str| article.claims.iter().any(|claim| claim.theorems.contains(&id));
        assert!(crate::check(article.proofs).unwrap().iter().all(|theorem| used(&theorem.id)));
    }
    assert!(corrupted > 40);
}
