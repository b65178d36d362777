//! `verify` and `explain`.

use super::Desk;
use std::fs;

#[test]
#[ignore = "is slow unoptimised"]
fn the_proof_that_explain_prints_can_be_checked_as_it_stands() {
    let desk = Desk::new();
    let text = desk.exits(0, "sleightless explain faro.order-of-two --decks 2..52");
    let (_, proof) = text.split_once("The whole proof, as a claim file\n").unwrap();
    let (proof, tie) = proof.split_once("Why it is a proof of this claim").unwrap();
    assert!(proof.contains("At k = 0 it says") && tie.contains("k = 8"), "{text}");
    fs::write(desk.path("proof.claim"), proof).unwrap();
    let results = desk.json(0, "sleightless check proof.claim")["results"].take();
    let ids: Vec<_> = results.as_array().unwrap().iter().map(|result| result["id"].as_str().unwrap()).collect();
    assert_eq!([ids[0], ids[ids.len() - 1]], ["many_faros", "comes_back"]);
}

#[test]
#[ignore = "is slow unoptimised"]
fn coq_gets_the_proofs_of_the_claims_that_are_run() {
    let desk = Desk::new();
    let command = "sleightless verify faro.doubling gopher.powers-of-ten --decks 2..52 --coq";
    assert!(desk.exits(0, &format!("{command} some.v")).ends_with("4 proved theorems written to some.v.\n"));
    let script = desk.read("some.v");
    assert!(["Module faro.", "Theorem doubling :", "Theorem powers_of_ten :"].iter().all(|part| script.contains(part)));
    assert_eq!(desk.exits(0, &format!("{command} -")), script);
    desk.refuses(&format!("{command} - --json"), "give --coq a file");
    desk.refuses(&format!("{command} some.v/inside.v"), "some.v");
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_27_card_proof_follows_27_cards() {
    let text = Desk::new().exits(0, "sleightless explain piles.ternary-table");
    for words in ["deal all from deck into 3 piles", "pile 2, place", "= 9·b + 3·a + ⌊x/9⌋", "[as 0 ≤ x < 27]"]
    {
        assert!(text.contains(words), "{words}\n{text}");
    }
}

#[test]
fn explain_tells_a_classic_or_a_file() {
    let desk = Desk::new();
    assert!(desk.exits(0, "sleightless explain gopher.claim").contains("gopher: "));
    desk.refuses("sleightless explain gopher", "name `gopher.claim`");
    desk.refuses("sleightless explain missing.claim", "missing.claim");
    desk.refuses("sleightless explain faro.eight --only eight", "--only");
    let text = "theorem square: for all a, b show a^2 + b^2 >= 2*a*b\n\
                trick cut: for all n given n >= 2 packet deck = [1..n] cut deck at 1 show last(deck) = 1\n\
                trick wrong: packet deck = [1..5] cut deck at 1 show last(deck) = 2";
    fs::write(desk.path("mine.claim"), text).unwrap();
    let told = desk.exits(0, "sleightless explain mine.claim");
    for words in ["= (b − a)^2", "deck, place n", "A performance that fails"] {
        assert!(told.contains(words), "{words}\n{told}");
    }
    let results = desk.json(0, "sleightless explain mine.claim --only square")["results"].take();
    assert!(results[0]["working"].as_str().unwrap().contains("[a square]") && results[1].is_null());
}
