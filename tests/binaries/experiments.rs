//! The experiments' sheets and charts, on ranges other than their defaults.

use super::Desk;

#[test]
fn the_atlas_lists_real_periods_beside_its_formulas() {
    let desk = Desk::new();
    let summary = desk.json(0, "shuffle-atlas --cards 1..12,52");
    assert_eq!([&summary["periods"], &summary["checked"], &summary["differences"]], ["73", "60", "0"]);
    let periods = desk.read("results/shuffle-atlas/periods.csv");
    for row in ["shuffle,cards,period,formula", "Monge,52,12,12", "down-under,52,510,", "three-way faro,9,2,2"] {
        assert!(periods.lines().any(|line| line == row), "{row}");
    }
    desk.refuses("shuffle-atlas --cards 0..5", "0 is not in the allowed range");
}

#[test]
fn charts_write_slots_as_the_article_does() {
    let desk = Desk::new();
    desk.exits(0, "pile-orderings");
    let words = desk.exits(0, r"grep -v '^<' results/pile-orderings/placements.svg | tr '\n' ' '");
    assert!(
        words.contains("201 read from the right means middle, then top, then bottom, and leaves it 20th"),
        "{words}"
    );
    assert!(words.contains("000 010 020 100"), "{words}");
}

#[test]
#[ignore = "is slow unoptimised"]
fn every_chart_has_a_drawing_that_a_phone_need_not_shrink() {
    let desk = Desk::new();
    for command in [
        "pile-orderings --cards 64 --piles 4",
        "pile-orderings --cards 2 --piles 2 --rounds 1",
        "digit-scrambles --bases 7 --digits 2",
        "magic-gopher --bases 2 --digits 1",
        "faro-orders --decks 2",
        "faro-orders --decks 2^200",
        "shuffle-groups --decks 2",
        "shuffle-atlas --cards 1",
    ] {
        desk.exits(0, command);
        let files = desk.files(&format!("results/{}", command.split(' ').next().unwrap()));
        for wide in files.keys().filter(|file| file.ends_with(".svg") && !file.contains("narrow")) {
            let narrow = &files[&wide.replace(".svg", ".narrow.svg")];
            let size = |rest: &str| rest.split('"').next().unwrap().parse::<f64>().unwrap();
            assert!(narrow.starts_with("<svg width=\"330\""), "{command}: {wide}");
            assert!(narrow.split("font-size=\"").skip(1).all(|rest| size(rest) > 11.9), "{command}: {wide}");
        }
    }
}

#[test]
#[ignore = "is slow unoptimised"]
fn reproduce_gives_every_experiment_its_ranges() {
    let desk = Desk::new();
    desk.exits(0, "sleightless reproduce --bases 7 --digits 2..3 --decks 62..66 --piles 4 --rounds 2 --out o");
    for command in [
        "pile-orderings --cards 16 --piles 4 --rounds 2 --handling turn-piles",
        "digit-scrambles --bases 7 --digits 2..3",
        "magic-gopher --bases 7 --digits 2..3",
        "faro-orders --decks 62..66",
        "shuffle-groups --decks 62..64",
        "shuffle-atlas --cards 62..66",
    ] {
        assert!(desk.read(&format!("o/{}/summary.json", command.split(' ').next().unwrap())).contains(command));
    }
    assert!(desk.read("o/shuffle-groups/sizes.narrow.svg").contains("leaves"));
}
