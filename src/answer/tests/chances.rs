use super::*;
use serde_json::json;

fn trick(script: &str) -> Checked {
    only(&format!("trick t: {script}"))
}

#[test]
fn the_ways_are_counted_as_people_say_them() {
    let summary = |moves: &str| only(&format!("trick t: packet deck = [1..52] {moves} show length(deck) = 52")).summary;
    assert_eq!(summary("choose n in 1..2"), "in both ways: it always works");
    assert_eq!(summary("cut deck anywhere"), "in all 52 ways: it always works");
    assert_eq!(summary("shuffle deck"), "in all its ways (about 8.0e67): it always works");
}

#[test]
fn a_trick_that_only_tallies_is_not_said_to_work() {
    let checked = trick("choose a in 1..6, b in 1..6 tally a + b");
    assert_eq!(checked.summary, "11 values from all 36 ways. The tally's mean is 7");
    assert_eq!((checked.shown_verdict(), checked.chance()), (Verdict::Listed, None));
    let json = checked.to_json();
    assert_eq!([&json["verdict"], &json["chance"], &json["mean"]], ["holds", "1", "7"]);
    assert_eq!(trick("choose c in new_deck tally c").summary, "52 values from all 52 ways");
    assert_eq!(trick("choose a in 1..6 tally a show a > 0").shown_verdict(), Verdict::Holds);
}

#[test]
fn a_tally_says_what_it_leaves_out() {
    let summary = |script| trick(script).summary;
    assert!(summary("choose a in 1..6 show a > 2 tally a").contains("leaves out the performances that fail"));
    assert!(summary("choose a in 1..6 if a > 2 then tally a end").contains("that never reach it"));
    assert!(!summary("choose a in 1..6 tally a show a > 2").contains("leaves out"));
}

#[test]
fn a_mean_is_exact_and_is_of_the_values_that_were_tallied() {
    let mean = |script| trick(script).to_json()["mean"].clone();
    assert_eq!(mean("choose a in 1..6, b in 1..6 tally max(a, b)"), "161/36");
    assert_eq!(mean("choose a in 1..6 show a > 2 tally -a"), "-9/2");
    assert_eq!(mean("choose a in 1..2 choose b in 1..a + 1 tally b * 10^30"), format!("175{}", "0".repeat(28)));
    assert_eq!(mean("choose a in 1..4 tally fraction(1, a)"), "25/48");
    assert_eq!(mean("choose a in 1..6 tally [a]"), json!(null));
    assert_eq!(trick("for n in 2..3 choose a in 1..n tally a").to_json()["means"], json!([["2", "3/2"], ["3", "2"]]));
    let sampled = checked("trick t: choose a in 1..6 tally a", &Options::default().with_sample(10_000));
    assert!((sampled.to_json()["mean"].as_f64().unwrap() - 3.5).abs() < 0.1);
}

#[test]
fn every_chance_has_a_decimal_and_no_long_fraction() {
    let coins = |times: u32, show: &str| {
        trick(&format!("let heads = 0 repeat {times} times choose c in 0..1 let heads = heads + c end {show}"))
    };
    for (times, show, words) in [
        (2, "show heads = 1", "as it only works with a chance of 1/2 (50.00%)"),
        (100, "show heads = 50", "as it only works with a chance of about 7.96%"),
        (50, "show heads = 0", "as it only works with a chance of 1/1125899906842624 (8.882e-14%)"),
        (100, "show heads > 0", "as it fails with a chance of about 7.889e-29%"),
    ] {
        assert_eq!(coins(times, show).summary, words);
    }
    let first_cell = |checked: Checked| checked.listing.unwrap().ends(1).0[0][1].brief();
    assert_eq!(first_cell(coins(4, "tally heads")), "0.06250 (1/16)");
    assert_eq!(first_cell(coins(100, "tally heads = 50")), "0.9204");
    assert_eq!(first_cell(coins(100, "tally heads = 0")), "nearly 1");
}

#[test]
fn a_loop_that_luck_ends_has_a_chance_and_no_count_of_ways() {
    let checked = trick("let die = 1 while die <= 2 choose die in 1..6 end show die > 2");
    assert_eq!(checked.summary, "in every performance, however long: it always works");
    assert_eq!([&checked.to_json()["chance"], &checked.to_json()["ways"]], [&json!("1"), &json!(null)]);
}
