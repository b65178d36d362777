//! Input as people type and save it.

use super::*;

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = "claim t:\n  for n in 1..9\n  where n >= 2\n  show n*2 - n = n + 9 (mod 9)\n";
    let pasted =
        clean.replace(">=", "≥").replace('*', "×").replace('-', "−").replace(" = ", " ≡ ").replace(' ', "\u{a0}");
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.trim().replace("  ", "\t"),
        pasted,
    ] {
        assert_eq!(only(&text).cases, 8, "{text}");
    }
}

#[test]
fn mathematics_reads_as_people_write_it() {
    for shown in [
        "(2x + 10)/2 - x = 5 and 3(x + 1) = 3*x + 3 and 2x^2 = 2*x*x",
        "-25 mod 4 = 3 and 0x34 = 52 and 0b101 = 5",
        "8 | (2x + 1)² - 1 and 2 ∤ 2x + 1",
        "7ˣ ≡ 1 (mod 6) and 2ˣ⁺¹ = 2*2^x",
        "x^119315717514046 ≡ 1 (mod 119315717514047)",
    ] {
        let checked = only(&format!("claim t: for x in 1..9 show {shown}"));
        assert_eq!((checked.verdict, checked.cases), (Verdict::Holds, 9), "{shown}");
    }
    assert_eq!(only("claim t: for xⁿ in 1..9 show xⁿ > 0").cases, 9);
    for ambiguous in ["12/2x = 6*x", "2^3x > 0"] {
        assert!(error(&format!("claim t: for x in 1..9 show {ambiguous}")).contains("ambiguous"), "{ambiguous}");
    }
}

#[test]
fn no_line_break_hides_a_clause_in_a_comment() {
    for separator in ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'] {
        let checked = only(&format!("claim t: show 1 = 1 # and so{separator}show 1 = 2"));
        assert_eq!(checked.verdict, Verdict::Refuted, "{separator:?}");
    }
}

#[test]
fn what_may_be_a_range_or_a_list_gets_both_readings() {
    let warnings = |set: &str| {
        ClaimFile::read("text", &format!("claim t: for m in 9..9, n in {set} show n = n")).unwrap().warnings().concat()
    };
    for (set, read, other) in [
        ("2-40", "-38", "`2..40`"),
        ("1–m", "subtraction", "`1..m`"),
        ("7, 10-16", "-6", "`10..16`"),
        ("52,104", "52104", "`52, 104`"),
        ("2..16,100", "16100", "`16, 100`"),
    ] {
        assert!(warnings(set).contains(read) && warnings(set).contains(other), "{set}: {}", warnings(set));
    }
    for sure in ["2^61 - 1", "m - 1", "1..10,000", "52, 104", "0..m - 1"] {
        assert_eq!(warnings(sure), "", "{sure}");
    }
}
