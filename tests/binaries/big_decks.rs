//! Decks that need real factoring, their certificates, and the smallest deck of an order.

use super::Desk;
use serde_json::json;

#[test]
#[ignore = "is slow unoptimised"]
fn the_sieve_gives_one_order_on_any_number_of_threads() {
    for threads in [1, 3] {
        let script = format!("sleightless faro order '(10^23+117)*(10^24+7)+1' --threads {threads}");
        assert_eq!(Desk::new().json(0, &script)["order"], "50000000000000000000058300000000000000000000348");
    }
}

#[test]
fn the_smallest_deck_needs_no_list() {
    let desk = Desk::new();
    for (order, cards) in [(1, "2"), (180, "182"), (1000, "4002"), (1_000_000, "24000002")] {
        assert_eq!(desk.json(0, &format!("sleightless faro decks {order} --smallest"))["decks"], json!([cards]));
    }
    desk.refuses("sleightless faro decks 180", "--smallest");
    desk.refuses("sleightless faro decks 1000000", "--smallest");
    // No factor of 2^1277 − 1 is known.
    desk.exits(3, "sleightless faro decks 1277 --smallest --budget 0.1");
}

#[test]
fn a_certificate_can_be_piped_to_the_recheck() {
    let desk = Desk::new();
    assert_eq!(desk.json(0, "sleightless faro order 52 --certificate - | sleightless faro recheck -")["order"], "8");
    desk.refuses("sleightless faro order 52 --certificate - --json", "both want standard output");
    desk.refuses("echo 8 | sleightless faro recheck -", "standard input is not a certificate");
}

#[test]
fn a_recheck_that_runs_out_of_time_gives_no_verdict() {
    let desk = Desk::new();
    desk.exits(0, "sleightless faro order 10^40 --certificate order.json");
    assert_eq!(desk.exits(3, "sleightless faro recheck order.json --budget 0"), "");
}
