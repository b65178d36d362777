//! The search against plain enumeration, on scripts that are made up at random.

mod enumeration;
mod invention;
mod reach;

use super::findings::{Findings, Violation};
use super::prepared::{Prepared, Setting};
use super::search::{Analysis, coverage, search};
use super::telling::confirm;
use crate::language::items::Content;
use crate::language::likelihood::Likelihood;
use crate::language::source::Source;
use crate::language::stages;
use crate::sweep::{Budget, Progress};
use enumeration::{Census, Sum, enumerate};
use proptest::prelude::*;
use std::collections::BTreeMap;

/// How a script came out, or None if it has too many performances to try one by one.
fn compare(script: &str) -> Option<&'static str> {
    let source = Source::new("script", script);
    let file = stages::file(&source).unwrap_or_else(|fault| panic!("{}\n{script}", source.point(&fault)));
    let Content::Trick(trick) = &file.items[0].content else { panic!("{script}") };
    let prepare = || Prepared::new(trick, &file.definitions, &source, Budget::DEFAULT);
    let census = enumerate(&Setting::new(&prepare().uncompiled(), &[]), None)?;

    let prepared = prepare();
    let setting = Setting::new(&prepared, &[]);
    let found = search(&Analysis::new(&prepared), &setting, 1 << 28, &Progress::hidden()).expect(script);
    if let Some(violation) = &found.violation {
        let fault = confirm(&setting, violation, file.items[0].span).err();
        assert!(!fault.as_ref().is_some_and(|fault| fault.message.contains("disagree")), "{script}");
        // With no chance to find, the search stops at whichever goes wrong first.
        assert!(fault.is_some() == census.has_fault || (!prepared.has_chance() && census.has_fault), "{script}");
    }
    let (outcome, is_in_census) = match found.violation {
        None => ("holds", !census.has_fault && !census.has_failure && !census.is_ambiguous),
        Some(Violation::Diagnostic(_)) => ("error", census.has_fault),
        Some(Violation::Failure(_)) => ("fails", census.has_failure),
        Some(Violation::Ambiguous { .. }) => ("ambiguous", census.is_ambiguous),
    };
    assert!(is_in_census, "the search says: {outcome}\n{script}");
    if outcome == "holds" || (outcome == "fails" && prepared.has_chance()) {
        compare_figures(&found, &census, &prepared, script);
    }
    Some(outcome)
}

fn compare_figures(found: &Findings, census: &Census, prepared: &Prepared, script: &str) {
    let weighed = |is_known: bool, sum: &Sum| {
        if is_known && census.performances > 0 {
            Likelihood::Exact(sum.share_of(&census.counted))
        } else {
            Likelihood::Unknown
        }
    };
    assert_eq!(found.success, weighed(prepared.has_chance(), &census.worked), "{script}");
    assert_eq!(found.is_vacuous, census.performances == 0, "{script}");
    let ways = (found.violation.is_none() && !prepared.repeats_freely).then(|| census.performances.into());
    assert_eq!(found.ways, ways, "{script}");
    let tally = census.tally.iter().map(|(value, sum)| (value.clone(), weighed(!prepared.repeats_freely, sum)));
    assert_eq!(found.tally, Vec::from_iter(tally), "{script}");
    if found.violation.is_none() {
        let first = prepared.first_deduce.map(|deduce| deduce.span.start());
        let own = census.deductions.clone().into_iter().filter(|((deduce, _), _)| Some(*deduce) == first);
        assert_eq!(
            found.crib,
            Vec::from_iter(own.map(|((_, clues), hidden)| [clues, vec![hidden]].concat())),
            "{script}"
        );
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]
    #[test]
    fn the_search_agrees_with_plain_enumeration(seed: u64) {
        compare(&invention::script(seed));
    }
}

#[test]
#[ignore = "takes half a minute"]
fn it_agrees_on_many_more_scripts() {
    crate::sweep::map(0..20_000, &Progress::hidden(), |seed| compare(&invention::script(seed)));
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_invented_scripts_use_every_statement_and_end_in_every_way() {
    let compared: Vec<(String, &str)> = (0..400)
        .map(invention::script)
        .filter_map(|script| compare(&script).map(|outcome| (script, outcome)))
        .collect();
    for (outcome, at_least) in [("holds", 90), ("fails", 20), ("ambiguous", 3), ("error", 3)] {
        let seen = compared.iter().filter(|(_, found)| *found == outcome).count();
        assert!(seen >= at_least, "{outcome}: {seen} of {}", compared.len());
    }
    let statements = "packet ,move ,bottom of, under ,deal ,piles,face up, at ,anywhere,turn top,turn bottom,turn a,\
        shuffle a\n, by ,weave,riffle,choose,where,let ,repeat 2,repeat any,while,for each,else,show,deduce,tally,\
        weighted,riffle a\n,overhand,given";
    for statement in statements.split(',') {
        assert!(
            compared.iter().any(|(script, outcome)| script.contains(statement) && *outcome == "holds"),
            "{statement}"
        );
    }
}

#[test]
#[ignore = "is slow unoptimised"]
fn each_mechanism_of_the_search_is_compared_often() {
    let mut scripts: BTreeMap<&str, usize> = BTreeMap::new();
    for script in (0..1200).map(invention::script) {
        if let Some("holds" | "fails") = compare(&script) {
            coverage::take().into_iter().for_each(|mechanism| *scripts.entry(mechanism).or_default() += 1);
        }
        coverage::take();
    }
    for (mechanism, at_least) in [
        ("classes", 200),
        ("joint classes", 60),
        ("renaming", 80),
        ("naming", 60),
        ("twins", 2),
        ("fold as loop", 20),
        ("passed places", 10),
        ("passed by a while loop", 10),
        ("second search", 5),
        ("hands", 20),
        ("totals", 10),
        ("matches", 3),
        ("placings", 20),
        ("riffle cuts", 5),
        ("guess", 8),
        ("overhand", 8),
        ("weights", 50),
        ("pending", 5),
    ] {
        assert!(scripts.get(mechanism).is_some_and(|&seen| seen >= at_least), "{mechanism}: {scripts:?}");
    }
}

/// Enumeration cannot finish these. What it leaves undone is all that the exact chance may differ by.
#[test]
fn a_loop_that_ends_by_luck_has_a_chance_between_the_bounds_of_enumeration() {
    let (mut cycles, mut traps) = (0, 0);
    for script in (0..120).map(invention::lucky_script) {
        let source = Source::new("script", &script);
        let file = stages::file(&source).unwrap();
        let Content::Trick(trick) = &file.items[0].content else { panic!("{script}") };
        let prepared = Prepared::new(trick, &file.definitions, &source, Budget::DEFAULT);
        let setting = Setting::new(&prepared, &[]);
        let Some(census) = enumerate(&setting, Some(9)) else { continue };
        coverage::take();
        let found = search(&Analysis::new(&prepared), &setting, 1 << 28, &Progress::hidden()).expect(&script);
        let mechanisms = coverage::take();
        cycles += usize::from(mechanisms.contains("cycle"));
        traps += usize::from(mechanisms.contains("trap"));
        assert!(found.ways.is_none() || census.unfinished.0 == 0u8.into(), "{script}");
        if let Some(violation) = &found.violation {
            confirm(&setting, violation, file.items[0].span).expect(&script);
        }
        let rows =
            found.tally.iter().map(|(value, chance)| (chance, census.tally.get(value).cloned().unwrap_or_default()));
        for (chance, least) in rows.chain([(&found.success, census.worked.clone())]) {
            let ([numerator, denominator], mut most) = (chance.parts().unwrap(), least.clone());
            most.add(&census.unfinished);
            assert!(&least.0 * denominator <= numerator * &least.1, "{script}");
            assert!(numerator * &most.1 <= &most.0 * denominator, "{script}");
        }
    }
    assert!(cycles >= 30 && traps >= 5, "{cycles} cycles, {traps} traps");
}

/// Each needs more cards, or a longer run of just the right moves, than is likely to be invented.
#[test]
fn undecided_cards_survive_being_moved_turned_and_mixed_again() {
    for script in [
        "packet a = [1..6] move 3 from a to b riffle b into a tally [a[4], a[2], last(a)]",
        "packet a = [1..7] deal 3 from a to b riffle b into a move 2 from a to c tally position(6, a + c)",
        "packet a = [1..7] deal 3 from a to b riffle b into a move 2 from a to c show 6 in a tally position(6, a)",
        "packet a = [1..5] shuffle a move 2 from a to b turn b riffle b into a tally [position(3, a), faces(a)[2]]",
        "packet a = [1..4] shuffle a let x = a[2] shuffle a show a[1] != x or a[3] = 2",
        "packet a = [1..4] shuffle a move 3 from a to b shuffle b show b[2] != 4 or b[1] < a[1]",
        "packet a = [1..4] shuffle a turn top 1 of a shuffle a show faces(a)[1] = 0 or a[1] != 2",
        "packet a = [1..5] shuffle a move 1 from a to c show 3 in a tally position(3, a)",
        "packet a = [1..5] shuffle a choose x in a deal all from a into 2 piles
         tally [x, first(i in 1..2, x in pile(i))]",
        "packet a = [1..5] repeat 2 times move 2 from a to b riffle b into a end show a[3] != 5 or a[1] = 1",
        "packet a = [1..4] repeat any times move 2 from a to b riffle b into a end show a != [4, 3, 2, 1]",
        "packet a = cards(\"AS 2H 3D 4C KH\") shuffle a deal 3 from a to b show count(c in b, red(c)) = 2 or red(a[2])",
        "packet a = [1..4] repeat 2 times riffle a end choose k in 1..5 move k from a to b tally b[1]",
        "packet a = [1..4] riffle a choose k in 1..2 given k = 1 riffle a show last(a) != 2",
        "packet a = [1..4] riffle a choose k in 1..2 if k = 1 then show a[k] != 2 end",
        "packet a = [1..4] tally 1 overhand a riffle a choose k in 3..5 move k from a to b given b[1] > 1",
        "packet a = [1, 2] packet b = [3, 3] riffle b into a shuffle a tally length(distinct(a))",
        "packet a = [1..6] shuffle a tally count(i in 1..6, a[i] = i) show a[1] > 0",
        "packet a = [1..6] shuffle a show count(i in 1..6, a[i] = i) != 4",
        "packet a = [1..3, 1..3] shuffle a let x = a[2] show not all(i in 1..5, a[i] != 1 + i % 3)",
        "packet a = [1..4] packet b = [1..4] shuffle a shuffle b tally count(i in 1..4, a[i] != b[i])",
        "packet a = [1, 2] shuffle a packet b = [3, 4] move 1 from a to b shuffle b tally [b[1], b[2], b[3], a[1]]",
        "packet a = [1..3] let x = 1 let y = 2 repeat any times repeat 2 times cut a at 1 end end tally [x, y, a[1]]",
        "packet a = [111, 112, 0, -1, 999999999] shuffle a let x = [a[1]*10^30, 249, 250] cut a anywhere
         tally x + a[1..2]",
    ] {
        assert!(matches!(compare(&format!("trick t: {script}")), Some("holds" | "fails")), "{script}");
    }
}

#[test]
fn a_compiled_turn_does_what_its_moves_do() {
    for (turn, ending) in [
        ("if x = 1 then cut a at 1 else turn top 2 of a end", "tally a + faces(a)"),
        ("if x = 1 then cut a at 1 else turn top 2 of a end", "tally a"),
        (
            "if x = 1 then shuffle a by monge else turn bottom 1 of a end",
            "show a != [2, 1, 3] or faces(a) != [1, 0, 1]",
        ),
        ("move min(x, length(a)) from a to b move length(b)/2 from b under a", "tally [x, a, b]"),
        ("move x - 1 from a to b cut a anywhere", "tally a"),
        ("cut a anywhere take place x from a to b insert b into a at 2", "deduce a[1] from a[2], a[3]"),
    ] {
        let script =
            format!("trick t: packet a = [1..3] let x = 1 repeat any times choose x in 1..2 {turn} end {ending}");
        coverage::take();
        assert!(matches!(compare(&script), Some("holds" | "fails")), "{script}");
        assert!(coverage::take().contains("compiled turn"), "{script}");
    }
}

#[test]
fn every_kind_of_card_and_value_survives_being_packed() {
    for script in [
        "packet a = [110..114, 0, 255] cut a anywhere turn top 2 of a cut a anywhere tally a[1..3] + faces(a)",
        "packet a = [1..4] let t = 1 < 2 choose x in 0..1 let u = x = 1 choose y in [-1, 128, 20000]
         choose z in 1..2 show t and (u or y > z)",
        "choose n in 0..2 packet a = [1..130*n] choose x in 1..2 tally length(a) + x",
        "packet a = [1..3] packet b = [4..6] packet c = [7, 8] shuffle a shuffle b riffle c into b
         choose x in 1..2 show a[x] != 2 or b[2] != 5",
    ] {
        assert!(matches!(compare(&format!("trick t: {script}")), Some("holds" | "fails")), "{script}");
    }
}

#[test]
fn a_card_is_seen_wherever_it_stands_in_an_expression() {
    for script in [
        "packet a = [2..5] cut a anywhere choose x in 1..2 tally length(digits(99, a[x]))",
        "packet a = [2..5] shuffle a tally length(orbit(x = a[1], x*a[2] % 7))",
        "packet a = [1, 13, 14, 26] shuffle a move 2 from a to b tally suit(sum(c in b, c))",
    ] {
        assert_eq!(compare(&format!("trick t: {script}")), Some("holds"), "{script}");
    }
}
