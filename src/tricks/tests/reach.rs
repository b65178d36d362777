//! How little the search keeps, and how it stops. Enumeration cannot test that: to forget nothing is still right.

use crate::language::items::Content;
use crate::language::source::Source;
use crate::language::stages;
use crate::sweep::{Budget, Progress};
use crate::tricks::findings::Aborted;
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::search::{Analysis, search};
use crate::tricks::telling::confirm;

#[derive(Debug, PartialEq)]
struct Searched {
    chance: String,
    states: u64,
    /// The steps of the performance that fails.
    story: Option<usize>,
}

/// Or else the statement at which the search stopped, and why.
fn searched(kilobytes: usize, script: &str) -> Result<Searched, String> {
    let source = Source::new("script", &format!("trick t: {script}"));
    let file = stages::file(&source).unwrap();
    let Content::Trick(trick) = &file.items[0].content else { panic!("{script}") };
    let prepared = Prepared::new(trick, &file.definitions, &source, Budget::DEFAULT);
    let setting = Setting::new(&prepared, &[]);
    let found = search(&Analysis::new(&prepared), &setting, kilobytes << 10, &Progress::hidden());
    let found = found.map_err(|aborted| match aborted {
        Aborted::Memory(span) => format!("{}: memory", source.text(span)),
        Aborted::Other(fault) => format!("{}: {}", source.text(fault.span), fault.message),
    })?;
    let story = found
        .violation
        .map(|violation| confirm(&setting, &violation, file.items[0].span).unwrap()[0].story().steps.len());
    Ok(Searched { chance: found.success.to_string(), states: found.states, story })
}

#[test]
#[ignore = "is slow unoptimised"]
fn what_is_never_found_out_makes_no_states() {
    for (most, script) in [
        (3, "packet a = [1..8] choose x in 1..8 let y = x cut a at y move all from a to b choose z in 1..2 show z > 0"),
        (
            14,
            "packet a = [1..6] cut a anywhere move 3 from a to b cut b anywhere choose z in 1..2
             show length(a) + sum(b) > 0",
        ),
        (21, "packet a = [1..6] repeat any times cut a anywhere turn top 2 of a end show sum(faces(a)) % 2 = 0"),
        (2, "packet a = [1..4] repeat any times cut a anywhere turn top 2 of a end show length(distinct(a)) = 4"),
        (
            25,
            "packet a = [1..4] repeat any times cut a anywhere turn top 2 of a end
             show 3 in a and count(c in a, c > last(a)) < 4",
        ),
        (12, "packet a = [1..8] shuffle a move 4 from a to b show count(c in b, red(c + 10)) < 5 and length(a) = 4"),
        (23, "packet a = new_deck shuffle a move 2 from a to b tally [suit(c) for c in reverse(b)][1] + suit(last(a))"),
        (
            94,
            "packet a = new_deck shuffle a let x = first(c in a[1..2], c > 0)
             show x % 2 = 0 or a[3] in [1, 2] or a[4] in 1..9",
        ),
        (
            15,
            "packet a = [1..12] shuffle a choose x in a deal all from a into 3 piles
             tally first(i in 1..3, x in pile(i))",
        ),
        (15, "packet a = [1..12] deal 6 from a to b riffle b into a choose x in 1..12 tally position(x, a)"),
        (30, "packet a = [1..12] repeat 2 times move 6 from a to b riffle b into a end tally position(1, a)"),
        (
            11,
            "packet a = [1..6]
             repeat 3 times shuffle a move 1 from a to b shuffle b move all from b to a end tally a[2]",
        ),
        (10, "packet a = [1..6] repeat any times shuffle a end show a[1] > 0 and a[1] != a[2]"),
        (15, "packet a = [1..12] shuffle a choose x in 1..12 tally position(x, a)"),
        (20_000, "packet a = [1..52] repeat 3 times riffle a end tally a[1]"),
        (370, "packet a = [1..52] repeat 3 times riffle a end tally position(52, a)"),
        (
            3000,
            "packet a = si_stebbins choose k in 0..52 deal k from a to b riffle b into a
             show all(i in 1..26, red(a[2*i - 1]) != red(a[2*i]))",
        ),
        (4, "packet a = [1..9] cut a anywhere shuffle a tally a[1]"),
        (5, "packet a = new_deck shuffle a packet b = [a[1], a[2]] show red(b[1])"),
    ] {
        let states = searched(9999, script).unwrap().states;
        assert!(states <= most, "{states} states: {script}");
    }
}

#[test]
fn a_free_loop_that_could_never_be_closed_gives_a_short_failure() {
    for script in [
        "packet a = [1..30] repeat any times
         choose k in 1..2 if k = 1 then shuffle a by monge else cut a at 1 end end show a[1] + a[2] != 5",
        "let n = 0 repeat any times choose x in 1..20 let n = n + 20*x end show n % 2 = 0 and n < 40",
        "packet a = [1..30] repeat any times choose k in 1..2 if k = 1 then shuffle a by monge else cut a at 1 end end
         choose i in 1..2 show a[i] + a[3] != 5",
    ] {
        assert!(matches!(searched(999, script).unwrap().story, Some(..=6)), "{script}");
    }
}

#[test]
fn a_loop_that_cannot_end_fails_if_it_has_a_choice_and_is_refused_if_not() {
    let endless = |turn: &str| searched(999, &format!("packet a = [1..3] while length(a) > 0 {turn} end"));
    assert_eq!(endless("cut a anywhere").unwrap().chance, "0");
    assert!(endless("repeat any times cut a at 1 end").unwrap().story.is_some());
    assert!(endless("cut a at 1").unwrap_err().starts_with("while length(a) > 0: this loop comes back"));
}

#[test]
#[ignore = "is slow unoptimised"]
fn loops_that_end_by_luck_have_their_known_chances() {
    for (chance, script) in [
        (
            "3/4",
            "let seen = [2, 2, 2] while seen != [1, 1, 0] and seen != [0, 1, 1]
             choose coin in 0..1 let seen = seen[2..3] + [coin] end show seen = [0, 1, 1]",
        ),
        (
            "244/495",
            "choose a in 1..6, b in 1..6 let point = a + b let roll = 0
             if point in [7, 11] then let roll = point else show not point in [2, 3, 12]
             while roll != point and roll != 7 choose a in 1..6, b in 1..6 let roll = a + b end end show roll = point",
        ),
        ("3/10", "let coins = 6 while 0 < coins < 20 choose win in [-1, 1] let coins = coins + win end show coins > 0"),
        ("1/3", "let x = 0 while x != 1 if x = 0 then choose x in 0..3 end end"),
    ] {
        assert_eq!(searched(999, script).unwrap().chance, chance, "{script}");
    }
}

/// The chances are from textbooks, or from short programs written for each question.
#[test]
fn common_questions_about_a_real_deck_need_few_states() {
    for (most, chance, script) in [
        (40, "5359/14498", "move 13 from a to h given exists(c in h, rank(c) = 1) show count(c in h, rank(c) = 1) > 1"),
        (
            3,
            "48546/13340621",
            "deal 13 from a to h show sum(c in h, if rank(c) = 1 then 4 else max(rank(c) - 10, 0)) = 0",
        ),
        (50, "48546/13340621", "let hand = a[1..13] show count(c in hand, rank(c) in [1, 11, 12, 13]) = 0"),
        (3, "1/82653088824684", "show sum(i in 1..26, rank(a[i])) = 98"),
        (3, "4194304/39688347475", "show length(distinct([rank(c) for c in a[1..13]])) = 13"),
        (3, "2197/8330", "show all(s in 1..4, exists(c in a[1..5], suit(c) = s))"),
        (3, "1", "show count(c in a[1..26], red(c)) = count(c in a[27..52], not red(c))"),
        (9000, "284622747/585307450", "show exists(i in 1..51, sort([rank(a[i]), rank(a[i + 1])]) = [12, 13])"),
        (120, "1/13", "show first(i in 1..52, min(rank(a[i]), 2) = 1) = 1"),
        (
            999,
            "1/2",
            "let i = 0 let reds = 0 while reds < 13 let i = i + 1 if red(a[i]) then let reds = reds + 1 end end
             choose coin in 0..1 show coin = 1",
        ),
        (
            3,
            "193937806586896328746924473226467394949530139620339174273819171217/\
             527177615496365219422618541545122659969212453861982208000000000000",
            "show all(i in 1..52, a[i] != i)",
        ),
        (120, "1", "choose x in a choose y in a where y != x show x != y"),
        (120, "1/2", "choose c in a where red(c) show suit(c) = 2"),
        (
            9,
            "1",
            "let x = a[1] turn top 1 of a cut a anywhere show sum(faces(a)) = 1 show faces(a)[position(x, a)] = 1",
        ),
        (
            60,
            "1/2",
            "let key = last(a) let x = a[1] cut a at 10 move 26 from a to b riffle b into a
             show position(x, a) = position(key, a) + 1 or position(x, a) = 53",
        ),
    ] {
        let found = searched(9999, &format!("packet a = new_deck shuffle a {script}")).unwrap();
        assert!(found.chance == chance && found.states <= most, "{found:?}: {script}");
    }
}

#[test]
fn frustration_is_won_as_seldom_as_is_published() {
    let script = "packet a = new_deck shuffle a show all(i in 1..52, rank(a[i]) != (i - 1) % 13 + 1)";
    let parts: Vec<f64> = searched(99, script).unwrap().chance.split('/').map(|part| part.parse().unwrap()).collect();
    assert_eq!(format!("{:.7}", parts[0] / parts[1]), "0.0162327");
}

#[test]
fn states_tallies_and_crib_sheets_all_count_as_memory_until_they_are_let_go() {
    for script in [
        "packet a = [1..52] shuffle a show a != sort(reverse(a))",
        "choose x in 1..1000 tally x",
        "choose x in 1..1000 deduce x from x",
    ] {
        assert!(searched(50, script).unwrap_err().ends_with(": memory"), "{script}");
    }
    assert_eq!(searched(400, "packet a = [1..20] repeat 100 times cut a anywhere end tally a[1]").unwrap().chance, "1");
}

#[test]
fn a_choice_too_wide_for_one_batch_loses_no_option() {
    let found = searched(9999, "choose x in 1..12000 choose y in 1..2 show x + y > 3");
    assert_eq!(found, Ok(Searched { chance: "7999/8000".to_owned(), states: 12001, story: Some(3) }));
}
