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
