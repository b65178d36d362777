//! `verify` and `explain`.

use super::Desk;
use std::fs;

#[test]
fn the_proof_that_explain_prints_can_be_checked_as_it_stands() {
    let desk = Desk::new();
    let text = desk.exits(0, "sleightless explain faro.order-of-two --decks 2..52");
    let (_, proof) = text.split_once("The whole proof, as a claim file\n").unwrap();
    let (proof, tie) = proof.split_once("Why it is a proof of this claim").unwrap();
    assert!(proof.contains("At k = 0: ") && tie.contains("k = 8"), "{text}");
    fs::write(desk.path("proof.claim"), proof).unwrap();
    let results = desk.json(0, "sleightless check proof.claim")["results"].take();
    let ids: Vec<_> = results.as_array().unwrap().iter().map(|result| result["id"].as_str().unwrap()).collect();
    assert_eq!([ids[0], ids[ids.len() - 1]], ["doubling", "count_is_the_order"]);
}

#[test]
fn coq_gets_the_proofs_of_the_claims_that_are_run() {
    let desk = Desk::new();
    let command = "sleightless verify faro.doubling gopher.powers-of-ten --decks 2..52 --coq";
    assert!(desk.exits(0, &format!("{command} some.v")).ends_with("3 proved theorems written to some.v.\n"));
    let script = desk.read("some.v");
    assert!(["Module faro.", "Theorem doubling :", "Theorem powers_of_ten :"].iter().all(|part| script.contains(part)));
    assert_eq!(desk.exits(0, &format!("{command} -")), script);
    desk.refuses(&format!("{command} - --json"), "give --coq a file");
    desk.refuses(&format!("{command} some.v/inside.v"), "some.v");
}
