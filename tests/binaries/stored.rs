//! Files that a release wrote, which every later release must open. Add to `tests/fixtures`; never change it.

use super::Desk;
use serde_json::{Map, Value};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.exits(0, r#"cp -r "$ROOT"/tests/fixtures/version-1/* ."#);
    desk
}

#[test]
#[ignore = "is slow unoptimised"]
fn long_checkpoints_resume() {
    let desk = desk();
    let orders = "faro-orders --decks 2..20,10^18..10^18+2*10^5";
    desk.exits(0, &format!("{orders} --checkpoint faro-orders.checkpoint --out resumed && {orders} --out whole"));
    assert!(desk.files("resumed/faro-orders") == desk.files("whole/faro-orders"));
    let scrambles = desk.json(0, "digit-scrambles --bases 10 --digits 2,7 --checkpoint digit-scrambles.checkpoint");
    assert_eq!(
        [&scrambles["pairs"], &scrambles["violations"], &scrambles["unplayable"]],
        ["8388065745", "0", "25208829"]
    );
}

#[test]
fn a_checkpoint_with_rows_resumes() {
    let desk = desk();
    desk.exits(0, "faro-orders --decks 2..8 --csv rows.csv --checkpoint rows.checkpoint");
    assert_eq!(desk.read("rows.csv"), "cards,order\n2,1\n4,2\n6,4\n8,3\n");
}

#[test]
fn shards_merge() {
    let desk = desk();
    assert_eq!(desk.json(0, "faro-orders --merge parts")["order_sum"], "1119267");
    assert_eq!(desk.json(0, "digit-scrambles --merge parts")["unplayable"], "5571");
}

#[test]
fn a_certificate_is_valid() {
    assert_eq!(desk().json(0, "sleightless faro recheck certificate.json")["valid"], true);
}

#[test]
fn a_claim_file_keeps_its_meaning() {
    let checked = desk().json(0, "sleightless check language.claim");
    let verdicts: Vec<_> = checked["results"].as_array().unwrap().iter().map(|result| &result["verdict"]).collect();
    assert_eq!(verdicts, ["holds", "holds", "proved", "proved", "proved"]);
}

/// `results.jsonl` is what that release answered, less its wording and its count of states.
#[test]
fn tables_and_tricks_keep_their_answers() {
    let desk = Desk::new();
    desk.exits(0, r#"cp "$ROOT"/tests/fixtures/release-2/* ."#);
    let checked = desk.json(1, "sleightless check language.claim");
    let stored = desk.read("results.jsonl");
    assert_eq!(checked["results"].as_array().unwrap().len(), stored.lines().count());
    for (place, line) in stored.lines().enumerate() {
        let stored: Map<String, Value> = serde_json::from_str(line).unwrap();
        for (field, value) in &stored {
            assert_eq!(checked["results"][place].get(field), Some(value), "{field} of {}", stored["id"]);
        }
    }
}

#[test]
fn a_report_folder_is_known_as_ours_and_brought_up_to_date() {
    let desk = Desk::new();
    desk.exits(0, r#"cp -r "$ROOT"/tests/fixtures/report-1/* . && echo mine >report/cubes.csv"#);
    let listed = |desk: &Desk| desk.read("report/.sleightless-report.json");
    let before = listed(&desk);
    desk.exits(0, "sed s/1..3/1..4/ squares.claim >more.claim && sleightless check more.claim --out report");
    assert_eq!(desk.read("report/squares.csv"), "n,square\n1,1\n2,4\n3,9\n4,16\n");
    assert!(before.lines().filter(|line| line.contains("squares")).all(|line| listed(&desk).contains(line)));
    desk.refuses("echo 'table cubes: for n in 1..3 list n^3' | sleightless check - --out report", "was not written by");
}

/// A proof that a user has built on an exported theorem must still find it, and the words that it is stated in.
#[test]
fn a_coq_script_keeps_its_statements() {
    let desk = desk();
    let script = desk.exits(0, "sleightless check language.claim --coq -");
    let stored = desk.read("language.v");
    let is_statement = |passage: &&str| passage.starts_with("Theorem ") || passage.starts_with("Definition ");
    let statements = Vec::from_iter(stored.split("\n\n").filter(is_statement));
    assert!(statements.len() >= 3);
    for passage in statements {
        assert!(script.contains(passage.split("Proof.").next().unwrap()), "{passage}");
    }
}

#[test]
#[ignore = "needs Coq"]
fn a_stored_coq_script_is_accepted() {
    desk().exits(0, "coqc language.v");
}
