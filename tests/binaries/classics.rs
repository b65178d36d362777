//! The library of tricks, against the published figures and the ledger.

use super::{Desk, ROOT};
use serde_json::{Value, json};

/// The result for one trick of the library.
fn classic(stem: &str, id: &str, flags: &str) -> Value {
    let ran = Desk::new()
        .run(&format!(r#"sleightless check "$ROOT/experiments/tricks/{stem}.claim" --only {id} --json {flags}"#));
    serde_json::from_str::<Value>(&ran.stdout).expect(&ran.stderr)["results"][0].take()
}

fn script(text: &str) -> Value {
    let desk = Desk::new();
    std::fs::write(desk.path("t.claim"), text).unwrap();
    desk.json(0, "sleightless check t.claim")["results"][0].take()
}

/// The first column of the rows in which a trick works.
fn where_it_works(stem: &str, id: &str) -> Vec<u32> {
    let result = classic(stem, id, "");
    let rows = result["rows"].as_array().unwrap().iter().filter(|row| row[1] == true);
    rows.map(|row| row[0].as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn the_published_numbers_of_ways() {
    let orders = "80658175170943878571660636856403766975289505440883277824000000000000";
    for (stem, id, ways) in [
        ("21-cards", "twenty_one", "168"),
        ("gilbreath", "colours", "4503599627370496"),
        ("gilbreath", "suits", "4503599627370496"),
        ("red-and-black", "red_and_black", orders),
        ("nine-card-speller", "any_name", "52"),
        ("will-the-cards-match", "dealt_off", "1310720"),
        ("mutus-nomen", "mutus_nomen", "10"),
        ("penelope", "penelope", "24"),
        ("clock", "clock", "12"),
        ("tantalizer", "tantalizer", "52"),
        ("jonah", "jonah", "3024"),
    ] {
        assert_eq!(classic(stem, id, "")["ways"], ways, "{id}");
    }
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_chances_of_the_wrong_descriptions() {
    for (stem, id, chance) in [
        ("21-cards", "two_rounds", "3/7"),
        ("27-cards", "digits_as_printed", "1/3"),
        ("27-cards", "dealt_face_down", "1/3"),
        ("gilbreath", "cut_instead", "33554433/67108864"),
        ("nine-card-speller", "singular_suits", "3/4"),
        ("ten-twenty", "ten_to_twenty", "10/11"),
        ("will-the-cards-match", "cut_off", "0"),
        ("clock", "straight_from_the_deck", "0"),
        ("poker-players-picnic", "any_order", "1/4"),
        ("jonah", "free_choice", "1/2"),
        ("do-as-i-do", "any_card", "51/52"),
    ] {
        assert_eq!(classic(stem, id, "")["chance"], chance, "{id}");
    }
    assert_eq!(classic("21-cards", "any_odd_multiple", "")["rows"][4], json!(["33", false, "9/11"]));
    let parted = classic("gemini-twins", "any_two_deals", "");
    assert_eq!(parted["counterexample"], json!({ "one": "1", "two": "49" }));
}

#[test]
fn the_packets_that_serve() {
    assert_eq!(where_it_works("21-cards", "any_odd_multiple"), [9, 15, 21, 27]);
    assert_eq!(where_it_works("ice-cream", "mint"), [4, 5, 6, 7, 8, 13]);
    assert_eq!(where_it_works("piano", "other_pairs"), [3, 5, 7, 9]);
    assert_eq!(where_it_works("hummer", "other_packets"), [4, 6, 8, 10, 12]);
    assert_eq!(where_it_works("penelope", "lined_up_at_the_top"), Vec::from_iter((2..=24).step_by(2)));
}

/// A file of the library on one line, without its comment marks.
fn instructions(stem: &str) -> String {
    let text = std::fs::read_to_string(format!("{ROOT}/experiments/tricks/{stem}.claim")).unwrap();
    Vec::from_iter(text.split_whitespace().filter(|word| *word != "#")).join(" ")
}

/// The cards of each packet in a step of a story.
fn spreads(step: &Value) -> Vec<String> {
    let labels = |packet: &Value| {
        Vec::from_iter(packet["cards"].as_array().unwrap().iter().map(|card| card["label"].as_str().unwrap())).join(" ")
    };
    step["packets"].as_array().unwrap().iter().map(labels).collect()
}

#[test]
fn the_stack_that_a_reader_is_told_to_lay_is_the_one_that_was_checked() {
    for (stem, id) in [
        ("de-bruijn", "five_colours"),
        ("si-stebbins", "next_card"),
        ("stay-stack", "stay_stack"),
        ("will-the-cards-match", "dealt_off"),
    ] {
        let laid = spreads(&classic(stem, id, "--story")["stories"][0]["steps"][0]);
        assert!(instructions(stem).contains(&format!(": {}.", laid[0])), "{stem}");
    }
}

#[test]
fn the_table_of_the_27_card_trick_brings_the_card_to_each_number() {
    let text = instructions("27-cards");
    let has = |cell: &str, number: u32| {
        cell.split(',').any(|run| {
            let ends = Vec::from_iter(run.split('–').map(|end| end.trim().parse::<u32>().unwrap()));
            (ends[0]..=ends[ends.len() - 1]).contains(&number)
        })
    };
    for number in 1..=27 {
        let slots = ["| First |", "| Second |", "| Third |"].map(|row| {
            let mut cells = text.split_once(row).unwrap().1.split('|').take(3);
            (cells.position(|cell| has(cell, number)).unwrap() + 1).to_string()
        });
        let ends = Desk::new().json(0, &format!("sleightless piles run {}", slots.join(" ")));
        assert_eq!(ends["positions"], json!([number]));
    }
}

#[test]
fn the_rows_of_mutus_nomen_spell_its_words() {
    let story = classic("mutus-nomen", "mutus_nomen", "--story")["stories"][0].take();
    let letter = |card: &str| "MUTSNOEDIC".as_bytes()[card[..card.len() - 3].parse().unwrap_or(1) - 1] as char;
    let rows = spreads(story["steps"].as_array().unwrap().last().unwrap());
    let words = rows.iter().map(|row| row.split(' ').map(letter).collect::<String>());
    assert_eq!(Vec::from_iter(words), ["MUTUS", "NOMEN", "DEDIT", "COCIS"]);
}

#[test]
fn a_riffle_leaves_the_key_card_on_the_chosen_one_about_half_of_the_time() {
    let share = |fraction: &Value| {
        let (above, below) = fraction.as_str().unwrap().split_once('/').unwrap();
        above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
    };
    let first_guess = classic("key-card", "one_guess", "")["chance"].take();
    assert!((share(&first_guess) - 0.5).abs() < 0.001);
    assert_eq!(classic("key-card", "guesses", "")["tally"][0], json!(["1", first_guess]));
}

#[test]
fn hummers_moves_reach_twice_the_orders_of_an_even_packet() {
    for (cards, arrangements) in [(4, 48), (6, 1440)] {
        let moves = "repeat any times cut deck anywhere turn top 2 of deck end";
        let found = script(&format!("trick t: packet deck = [1..{cards}] {moves} tally [deck, faces(deck)]"));
        assert_eq!(found["row_count"], arrangements);
    }
}

#[test]
fn the_de_bruijn_stack_has_the_published_colours() {
    let crib = classic("de-bruijn", "five_colours", "");
    let ring = "00000100101100111110001101110101".repeat(2);
    let taken = |colours: &str| {
        let colours = json!(Vec::from_iter(colours.chars()));
        crib["rows"].as_array().unwrap().iter().find(|row| row[0] == colours).unwrap()[1].clone()
    };
    assert!((0..32).all(|cut| taken(&ring[cut..cut + 5])[1] == taken(&ring[cut + 1..cut + 6])[0]));
}

#[test]
#[ignore = "is slow unoptimised"]
fn kruskals_count_works_as_often_as_published_on_any_number_of_threads() {
    let [alone, together] =
        [1, 3].map(|threads| classic("kruskal", "kruskal", &format!("--sample 5e4 --threads {threads}")));
    assert_eq!(alone, together);
    assert!((alone["estimate"].as_f64().unwrap() - 0.854).abs() < 0.005, "{}", alone["estimate"]);
}

#[test]
fn a_search_tells_the_same_failure_on_any_number_of_threads() {
    let [alone, together] = [1, 3].map(|threads| classic("gilbreath", "cut_instead", &format!("--threads {threads}")));
    assert_eq!(alone, together);
    assert_eq!(alone["stories"][0]["has_worked"], false);
}

#[test]
#[ignore = "takes half a minute"]
fn fitch_cheney_codes_every_hand() {
    assert_eq!(classic("fitch-cheney", "five_cards", "")["ways"], "2598960");
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_articles_tricks_agree_with_the_ledger() {
    for (stem, id, claim) in [
        ("27-cards", "gergonne", "piles.any-target"),
        ("27-cards", "digits_as_printed", "piles.reading-order"),
        ("27-cards", "dealt_face_down", "piles.any-handling"),
        ("digit-scramble", "any_digit_but_zero", "digits.ban-zero"),
        ("digit-scramble", "neither_zero_nor_nine", "digits.always-playable"),
        ("faro", "eight_faros", "faro.eight"),
        ("gopher", "gopher", "gopher.range"),
    ] {
        let ledger = Desk::new().json(0, &format!("sleightless verify {claim} --bases 10 --digits 2..3"));
        assert_eq!(classic(stem, id, "")["verdict"], ledger["claims"][0]["verdict"], "{id}");
    }
    let order = Desk::new().json(0, "sleightless faro order 52")["order"].take();
    assert_eq!(json!(where_it_works("faro", "fewer_faros")[0].to_string()), order);
    let answers = Vec::from_iter((1..=9).map(|tens| json!([(9 * tens).to_string(), "1/9"])));
    assert_eq!(classic("gopher", "gopher", "")["tally"], json!(answers));
}
