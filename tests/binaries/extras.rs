//! Tests that need other programs. Run them with `cargo test -- --ignored`.

use super::Desk;

fn z3_answers(desk: &Desk, folder: &str) -> Vec<String> {
    let answers = desk.exits(0, &format!("for script in {folder}/*.smt2; do z3 -T:20 $script; done"));
    answers.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_every_shipped_proof_and_no_corrupted_one() {
    let desk = Desk::new();
    let files = r#""$ROOT"/src/ledger/proofs/*.claim "$ROOT"/experiments/claims/1089.claim "$ROOT"/experiments/claims/elevens.claim"#;
    desk.exits(0, &format!("sleightless check {files} --smt good"));
    assert_eq!(z3_answers(&desk, "good"), vec!["unsat"; desk.files("good").len()]);

    desk.exits(0, r#"sed 's/= 9\*a$/= 9*b/' "$ROOT/src/ledger/proofs/gopher.claim" >spoilt.claim"#);
    desk.exits(1, "sleightless check spoilt.claim --smt spoilt");
    assert_eq!(z3_answers(&desk, "spoilt").iter().filter(|answer| *answer == "sat").count(), 1);
}
