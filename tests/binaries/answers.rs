//! Values that PARI/GP, GAP or a real deck gave first, and the JSON fields that hold them.

use super::Desk;
use serde_json::json;

#[test]
fn json_fields() {
    let desk = Desk::new();
    for (command, fields) in [
        ("sleightless faro order 1", json!({ "order": "1" })),
        ("sleightless faro order 52 --in", json!({ "order": "52" })),
        ("sleightless faro order 1093^2+1", json!({ "order": "364", "probable": false })),
        ("sleightless faro order 10^30", json!({ "order": "9245948040" })),
        ("sleightless faro order 10^40+122", json!({ "probable": true })),
        ("sleightless faro order 10^40+122 --certificate c", json!({ "probable": false })),
        ("sleightless faro track 11 --shuffles 10^100+2", json!({ "position": "41", "path": null })),
        ("sleightless faro track 1 --sequence 'in, out, I i o'", json!({ "position": "23" })),
        ("sleightless faro track 5 --sequence ''", json!({ "position": "5" })),
        ("sleightless faro track 7 --cards 7 --sequence I", json!({ "position": "7" })),
        ("sleightless faro route 1 20", json!({ "sequence": "IOOII", "length": 5 })),
        ("sleightless faro decks 8", json!({ "decks": ["18", "52", "86", "256"] })),
        ("sleightless faro group 24", json!({ "order": "194641920" })),
        ("sleightless faro cycles --cards 8", json!({ "cycles": [[1], [2, 3, 5], [4, 7, 6], [8]] })),
        ("sleightless faro table --cards 3", json!({ "rows": [[1, 1, 1], [2, 3, 2], [3, 2, 3]] })),
        ("sleightless piles run middle, Middle 2nd", json!({ "positions": [14] })),
        ("sleightless piles run 1 3 2 --cards 52", json!({ "positions": [30, 31, 32] })),
        ("sleightless piles plan 20 --handling No-Turn", json!({ "rounds": 3, "slots": [2, 3, 3] })),
        ("sleightless piles plan 30 --cards 52 --piles 4,13", json!({ "rounds": 2, "slots": [2, 8] })),
        ("sleightless digits guess 2 9 7", json!({ "candidates": [0, 9] })),
        ("sleightless digits guess aF --base 16", json!({ "candidates": [5] })),
        ("sleightless digits scramble 4,837 7,834", json!({ "difference": "2997", "hideable": [2, 7] })),
        ("sleightless digits scramble 1:0 0:1 --base 37", json!({ "difference": "36", "hideable": [] })),
        (
            "pile-orderings --cards 21",
            json!({ "placements": 27, "forcing_placements": 9, "forcing_rule_sequences": 9 }),
        ),
        (
            "pile-orderings --cards 25 --piles 5 --rounds 4",
            json!({ "placements": 625, "forcing_rule_sequences": null }),
        ),
        ("digit-scrambles --bases 2,7,16", json!({ "pairs": "643543", "violations": "0", "unplayable": "26248" })),
        ("magic-gopher --bases 7 --digits 3", json!({ "starts": 294, "violations": 0 })),
        ("faro-orders --decks 2", json!({ "decks": "1", "order_sum": "1", "full_cycle": "0" })),
        ("faro-orders --decks 2..2e6", json!({ "order_sum": "173880966043" })),
        ("faro-orders --decks 2^32-10^4..2^32+10^4", json!({ "order_sum": "5367371470878", "full_cycle": "346" })),
        ("faro-orders --decks 2^64-2000..2^64+2000", json!({ "order_sum": "2708616854324728457011" })),
        ("faro-orders --decks 10^30..10^30+200", json!({ "order_sum": "4235858897032676302591384409264" })),
    ] {
        let printed = desk.json(0, command);
        for (field, value) in fields.as_object().unwrap() {
            assert_eq!(printed.get(field), Some(value), "{field} of {command}");
        }
    }
}

#[test]
fn no_answer_is_status_1() {
    let desk = Desk::new();
    assert_eq!(desk.json(1, "sleightless piles plan 2 --cards 21 --piles 3,3,3")["nearest"], json!([1, 4]));
    let refuted = desk.json(1, r#"sleightless check "$ROOT/experiments/claims/fails-late.claim""#);
    assert_eq!(refuted["results"][1]["counterexample"], json!({ "p": "1093" }));
    desk.exits(0, "sleightless faro order 52 --certificate c && sed 's/\"52\"/\"54\"/' c >altered");
    assert_eq!(desk.json(1, "sleightless faro recheck altered")["valid"], false);
}

#[test]
fn giving_up_is_status_3_and_says_what_is_known() {
    let desk = Desk::new();
    let hard = "'77*(10^60+7)*(10^70+33)+1' --budget 0.05";
    let alone = desk.json(3, &format!("sleightless faro order {hard} --certificate c"));
    assert_eq!((&alone["order"], &alone["known"]["divisor"]), (&json!(null), &json!("30")));
    assert!(!desk.path("c").exists());
    let swept = desk.json(3, &format!("faro-orders --csv rows --decks 52,{hard}"));
    assert_eq!((&swept["order_sum"], &swept["unresolved"][0]["known"]), (&json!("8"), &alone["known"]));
    assert!(desk.read("rows").starts_with("cards,order\n52,8\n77") && desk.read("rows").ends_with(",unknown\n"));
}

#[test]
#[ignore = "is slow unoptimised"]
fn threads_change_nothing() {
    let desk = Desk::new();
    for command in [
        "sleightless verify --bases 2..9 --decks 2..400",
        "faro-orders --decks 2..10^6,10^13..10^13+10^4",
        "digit-scrambles --bases 2..12",
        "pile-orderings --cards 20",
        "magic-gopher --digits 1..5",
        "shuffle-groups",
    ] {
        let outcome = |threads: u32| {
            desk.exits(0, &format!("{command} --threads {threads} && find . -type f | sort | xargs cksum"))
        };
        assert_eq!(outcome(1), outcome(5), "{command}");
    }
}

#[test]
fn a_closed_pipe_or_the_end_of_input_is_quiet() {
    for script in [
        "sleightless faro table --cards 10^5 | head -1",
        "faro-orders --csv /dev/stdout | head -1",
        "sleightless completions zsh | head -1",
        "sleightless play piles && sleightless play digits && sleightless play gopher",
        r"printf '\377\n14\n1\n' | sleightless play piles",
    ] {
        let ran = Desk::new().run(script);
        assert_eq!((ran.status, ran.stderr.as_str(), ran.stdout.is_empty()), (Some(0), "", false), "{script}");
    }
}
