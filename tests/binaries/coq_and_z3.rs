//! Second opinions from Coq and z3. Tests start in the order of their names, and these are the longest, so they come early.

use super::Desk;
use super::theorems::invention::{DEFINITIONS, Invention};
use std::fs;

const EXAMPLES: &str = r#"$(grep -l ^theorem "$ROOT"/experiments/*/*.claim "$ROOT"/tests/fixtures/*/*.claim)"#;

fn z3_answers(desk: &Desk, folder: &str) -> Vec<String> {
    let answers = desk.exits(0, &format!("for script in {folder}/*.smt2; do z3 -T:20 $script; done"));
    answers.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_every_shipped_proof_and_no_corrupted_one() {
    let desk = Desk::new();
    // An article's proofs may rest on those about numerals.
    for article in ["digits", "gopher", "piles"] {
        desk.exits(
            0,
            &format!(r#"(cd "$ROOT/src/ledger/proofs" && cat numerals.claim {article}.claim) >{article}.claim"#),
        );
    }
    let files = r#"*.claim "$ROOT"/src/ledger/proofs/faro.claim "$ROOT"/tests/theorems/forms.claim"#;
    desk.exits(0, &format!("sleightless check {files} {EXAMPLES} --smt good"));
    assert_eq!(z3_answers(&desk, "good"), vec!["unsat"; desk.files("good").len()]);

    desk.exits(0, r"sed 's/= 9\*a$/= 9*b/' gopher.claim >spoilt.claim");
    desk.exits(1, "sleightless check spoilt.claim --smt spoilt");
    assert_eq!(z3_answers(&desk, "spoilt").iter().filter(|answer| *answer == "sat").count(), 1);
}

/// Has Coq check a script, and list all that its theorems assume. Gives how many theorems there are.
fn coq_accepts(desk: &Desk, name: &str) -> usize {
    let script = desk.read(name);
    let mut module = String::new();
    let mut theorems = Vec::new();
    for line in script.lines() {
        if let Some(name) = line.strip_prefix("Module ").filter(|name| !["Claim.", "Rules.", "Steps."].contains(name)) {
            module = name.to_owned();
        }
        theorems.extend(line.strip_prefix("Theorem ").map(|name| format!("{module}{}", name.trim_end_matches(" :"))));
    }
    let question = format!("Definition all'0 := (0, {}).\nPrint Assumptions all'0.\n", theorems.join(", "));
    fs::write(desk.path(name), script + &question).unwrap();
    assert_eq!(desk.exits(0, &format!("coqc {name}")), "Closed under the global context\n");
    theorems.len()
}

/// Checks files, and has Coq confirm every theorem that was proved.
fn coq_confirms(desk: &Desk, files: &str) -> usize {
    let ran = desk.run(&format!("sleightless check {files} --coq proofs.v"));
    let theorems = coq_accepts(desk, "proofs.v");
    assert_eq!(theorems, ran.stdout.matches(": proved").count());
    theorems
}

#[test]
#[ignore = "needs Coq"]
fn coq_accepts_the_ledger() {
    let desk = Desk::new();
    desk.exits(0, "sleightless verify --coq ledger.v");
    assert!(coq_accepts(&desk, "ledger.v") > 30);
}

#[test]
#[ignore = "needs Coq"]
fn coq_accepts_the_tricks_that_are_proved_for_every_size() {
    assert!(coq_confirms(&Desk::new(), r#""$ROOT"/tests/sizes/variations.claim"#) > 30);
}

#[test]
#[ignore = "needs Coq"]
fn coq_accepts_the_examples() {
    let files = format!(r#"{EXAMPLES} "$ROOT"/tests/theorems/textbook.claim "$ROOT"/tests/theorems/forms.claim"#);
    assert!(coq_confirms(&Desk::new(), &files) > 120);
}

#[test]
#[ignore = "needs Coq"]
fn coq_accepts_invented_theorems() {
    let desk = Desk::new();
    let theorems: String = (1000..1600).map(|seed| Invention::new(seed).theorem()).collect();
    fs::write(desk.path("invented.claim"), DEFINITIONS.to_owned() + &theorems).unwrap();
    assert!(coq_confirms(&desk, "invented.claim") > 120);
}

#[test]
#[ignore = "needs Coq"]
fn coq_rejects_a_corrupted_statement_definition_or_step() {
    let desk = Desk::new();
    let text = "def dealt(p) = 7 + p/3 theorem t: for all p given 0 <= p < 21 show dealt(dealt(dealt(p))) = 10";
    fs::write(desk.path("a.claim"), text).unwrap();
    assert_eq!(coq_confirms(&desk, "a.claim"), 1);
    let script = desk.read("proofs.v");
    for (right, wrong) in
        [("= 10.\n", "= 11.\n"), ("p < 21 ->", "p <= 21 ->"), ("7 + p / 3", "7 + p / 2"), ("<? 21", "<? 22")]
    {
        assert!(script.contains(right), "{right}");
        fs::write(desk.path("spoilt.v"), script.replace(right, wrong)).unwrap();
        desk.exits(1, "coqc spoilt.v");
    }
}
