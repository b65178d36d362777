//! Lists, tallies, records, deductions and failures.

use super::*;
use proptest::prelude::*;
use serde_json::json;
use std::collections::BTreeMap;

#[test]
fn columns_are_named_as_they_were_written() {
    let table =
        only("table t: for b in 7, 10..11 let c = b + 1 list b, c^2 as \"c squared\", [b] as all_b, b < 9").to_json();
    assert_eq!(table["columns"], json!(["b", "c squared", "all_b", "b < 9"]));
    assert_eq!(table["rows"][0], json!(["7", "64", ["7"], true]));
    assert_eq!((&table["verdict"], &table["cases"]), (&json!("listed"), &json!(3)));
}

#[test]
fn the_examples_give_the_published_figures() {
    let example = |text: &str, id: &str| {
        let options = Options { only: Some(id.to_owned()), ..Options::default() };
        row_words(&checked(text, &options))
    };
    let kaprekar = include_str!("../../../experiments/claims/kaprekar.claim");
    assert_eq!(example(kaprekar, "steps_to_6174"), "0 1; 1 383; 2 576; 3 2400; 4 1272; 5 1518; 6 1656; 7 2184");
    assert!(example(kaprekar, "cycles").contains("; 5 [392] 1; 6 [430, "));
    let roots = include_str!("../../../experiments/claims/primitive-root-2.claim");
    assert!(example(roots, "primes").starts_with("3; 5; 11; 13; 19; 29; 37; 53; 59; 61; 67; 83; 101; "));
    let records = include_str!("../../../experiments/claims/faro-records.claim");
    assert!(example(records, "record_decks").starts_with("2 1; 4 2; 6 4; 10 6; 12 10; 14 12; 20 18; 26 20; "));
}

#[test]
fn a_deduction_gives_its_crib_or_two_cases_that_look_alike() {
    let claim = |least: u8| {
        format!(
            "claim t: for n in 18..99 step 9, d in digits(n, 10) where d >= {least} deduce d from digitsum(n, 10) - d"
        )
    };
    assert_eq!(rows(&claim(1)), "0 9; 1 8; 2 7; 3 6; 4 5; 5 4; 6 3; 7 2; 8 1; 9 9");
    let refuted = only(&claim(0)).to_json();
    assert_eq!(refuted["earlier_case"], json!({ "n": "90", "d": "0" }));
    assert_eq!(refuted["counterexample"], json!({ "n": "99", "d": "9" }));
}

#[test]
fn all_the_failures_are_listed() {
    let options = Options { finds_all: true, ..Options::default() };
    let euler = checked("claim t: for n in 0..50 show isprime(n^2 + n + 41)", &options);
    assert_eq!((row_words(&euler), euler.cases), ("40; 41; 44; 49".to_owned(), 51));
    assert_eq!(euler.to_json()["failures"], 4);
    assert_eq!(checked("claim t: for n in 0..9 show n < 10", &options).to_json()["failures"], 0);
}

#[test]
fn a_long_table_keeps_only_its_ends() {
    let listing = only("table t: for n in 1..100000 list n").listing.unwrap();
    let (head, left_out, tail) = listing.ends(1);
    assert_eq!((head[0][0].to_string(), left_out, tail[0][0].to_string()), ("1".into(), 99_998, "100000".into()));
    assert!(!listing.is_whole());
}

#[test]
fn scrambles_and_subsets_are_not_built_as_lists() {
    assert_eq!(only("claim t: for s in scrambles([1..13]) show s[9] != 13").cases, 97);
    assert_eq!(only("claim t: for hand in subsets([1..52], 7) show last(hand) < 52").cases, 46);
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]
    #[test]
    fn each_kind_of_table_agrees_with_plain_loops(top in 0..40i64, modulus in 1..300i64) {
        let pairs = (1..=top).flat_map(|a| (a..=top).map(move |b| (a, (a * a + b) % modulus)));
        let listed: Vec<(i64, i64)> = pairs.filter(|(_, r)| r % 5 != 1).collect();
        let table = |rule: &str| {
            rows(&format!("table t: for a in 1..{top}, b in a..{top} let r = (a*a + b) % {modulus} where r % 5 != 1 {rule}"))
        };
        let words = |rows: &[(i64, i64)]| crate::words::join(rows.iter().map(|(a, b)| format!("{a} {b}")), "; ");
        prop_assert_eq!(table("list a, r"), words(&listed));

        let mut counts = BTreeMap::new();
        listed.iter().for_each(|&(_, r)| *counts.entry(r).or_insert(0) += 1);
        prop_assert_eq!(table("tally r"), words(&Vec::from_iter(counts)));

        let is_record = |&row: &usize| listed[..row].iter().all(|earlier| earlier.1 < listed[row].1);
        let records: Vec<_> = (0..listed.len()).filter(is_record).map(|row| listed[row]).collect();
        prop_assert_eq!(table("records a, r"), words(&records));
    }
}
