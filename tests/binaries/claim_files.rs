//! `check` and `eval`: what they print and write.

use super::Desk;
use serde_json::json;

fn desk_with(text: &str) -> Desk {
    let desk = Desk::new();
    std::fs::write(desk.path("a.claim"), text).unwrap();
    desk
}

#[test]
fn rows_go_to_a_csv_or_a_b_file_and_nothing_goes_with_them() {
    let desk = desk_with("claim c: show 1 = 1\ntable t: for n in 1..3 list [n, 0] as \"a, b\", -n^2 as square");
    let csv = "\"a, b\",square\n\"[1, 0]\",-1\n\"[2, 0]\",-4\n\"[3, 0]\",-9\n";
    assert_eq!(desk.exits(0, "sleightless check a.claim --only t --csv -"), csv);
    assert_eq!(desk.exits(0, "sleightless check - --only t --bfile - --offset -1 <a.claim"), "-1 -1\n0 -4\n1 -9\n");
    desk.exits(0, "sleightless check a.claim --only t --csv t.csv");
    assert_eq!(desk.read("t.csv"), csv);
    desk.refuses("sleightless check a.claim --csv -", "`--only t`");
    desk.refuses("sleightless check a.claim --only t --csv a.claim", "would be replaced");
    desk.refuses("sleightless check a.claim --only u", "give `c` or `t`");
}

#[test]
fn a_b_file_that_is_out_of_step_with_its_table_gets_a_warning() {
    let desk = desk_with("table t: for n in 0..3 list n, 2^n\ntable evens: for n in 2..8 step 2 list n, 2^n");
    let warning = |flags: &str| desk.run(&format!("sleightless check a.claim --bfile b {flags}")).stderr;
    assert!(warning("--only t").contains("`--offset 0`"));
    assert_eq!([warning("--only t --offset 0"), warning("--only evens")], ["", ""]);
}

#[test]
fn an_error_spoils_neither_the_other_items_nor_an_earlier_file() {
    let desk = desk_with("claim a: show 1 = 1\ntable b: for n in 9..0 step -1 list 9/n\nclaim c: show 1 = 2");
    let results = desk.json(2, "sleightless check a.claim")["results"].take();
    let verdicts: Vec<_> = results.as_array().unwrap().iter().map(|result| &result["verdict"]).collect();
    assert_eq!(verdicts, ["holds", "error", "refuted"]);
    desk.refuses("echo old >b.csv; sleightless check a.claim --only b --csv b.csv", "division by zero, at n = 0");
    assert_eq!(desk.read("b.csv"), "old\n");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let desk = desk_with(
        "table rows: for a in 1..200, b in 1..a list a, gcd(a, b)
         table counts: for n in 1..50000 tally digitsum(n, 7)
         table bests: for n in 1..50000 records n, length(divisors(n))
         claim late: for n in 1..50000 show n % 9973 != 0
         claim clash: for n in 1..50000 deduce n from n % 40000",
    );
    let on = |threads: u8| desk.exits(1, &format!("sleightless check a.claim --all --json --threads {threads}"));
    assert!(on(1) == on(5));
}

#[test]
fn eval_gives_one_value() {
    let desk = Desk::new();
    assert_eq!(desk.exits(0, "sleightless eval '-5 + 2^70'"), "1180591620717411303419\n");
    assert_eq!(desk.json(0, "sleightless eval 'subsets([1, 2], 1)'")["value"], json!([["1"], ["2"]]));
    assert_eq!(desk.json(0, "sleightless eval 'isprime(53)'")["value"], true);
    assert_eq!(desk.exits(0, "sleightless eval 'mnemonica[1..2]' --names"), "4♣ 2♥\n");
    let rounded = desk.run("sleightless eval 7/2");
    assert_eq!((&*rounded.stdout, &*rounded.stderr), ("3\n", "warning: the division 7/2 was rounded down to 3\n"));
    desk.refuses("sleightless eval '[0]' --names", "from 1 to 52");
}

#[test]
fn the_budget_stops_long_arithmetic() {
    let ran = Desk::new().run("sleightless eval 'powmod(3, 2^200000, 7^90000)' --budget 0.1");
    assert!(ran.status == Some(3) && ran.stderr.contains("--budget"), "{}", ran.stderr);
}

#[test]
fn the_deepest_nesting_needs_no_large_stack() {
    let nested = format!("{}n{}", "abs(1 + ".repeat(95), ")".repeat(95));
    let desk = desk_with(&format!("claim t: for n in 1..3 show {nested} = n + 95"));
    assert!(desk.exits(0, "ulimit -s 1024; sleightless check a.claim").contains("holds in 3 cases"));
}

#[test]
fn no_output_replaces_a_claim_file() {
    let desk = desk_with("table t: for n in 1..3 list n");
    desk.exits(0, "cp a.claim b.claim; cp a.claim c.txt; echo 'table unfinished' >d.CLAIM");
    for flags in ["--csv *.claim", "--bfile c.txt a.claim", "--coq c.txt a.claim", "--csv d.CLAIM a.claim"] {
        desk.refuses(&format!("sleightless check {flags}"), "is a claim file, and would be replaced");
    }
    desk.refuses("faro-orders --decks 2..8 --csv b.claim", "is a claim file");
    desk.exits(0, "cmp a.claim b.claim && cmp a.claim c.txt && grep unfinished d.CLAIM");
    desk.exits(0, "sleightless check a.claim --csv rows && sleightless check a.claim --csv rows");
}

#[test]
fn rich_text_is_told_to_be_saved_as_plain_text() {
    desk_with(r"{\rtf1\ansi claim t: show 1 = 1}").refuses("sleightless check a.claim", "as plain text");
}

#[test]
fn a_name_that_coq_would_refuse_gets_a_warning() {
    let desk = desk_with("theorem t: for all x show x = x");
    let warning = |name: &str| desk.run(&format!("sleightless check a.claim --coq {name}")).stderr;
    for (name, better) in [("my-proofs.v", "my_proofs.v"), ("1089.v", "proofs_1089.v"), ("proofs", "proofs.v")] {
        assert!(warning(name).contains(&format!("call the file {better}.")), "{name}");
    }
    assert_eq!([warning("my-folder/été_2.v"), warning("/dev/null")], ["", ""]);
}

#[test]
fn a_check_that_runs_out_of_time_keeps_its_results_and_exits_with_3() {
    let desk = desk_with("claim quick: show 1 < 2\nclaim slow: for n in 1..10^11 show isprime(n) or n > 0");
    let results = &desk.json(3, "sleightless check a.claim --time 1 --out o")["results"];
    assert_eq!([&results[0]["verdict"], &results[1]["verdict"]], ["holds", "error"]);
    assert!(desk.read("o/index.html").contains("the time for the whole check ran out"));
}
