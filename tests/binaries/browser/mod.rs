//! The pages, in Chromium. Run these with `cargo test -- --ignored`.

use super::Desk;
use std::fs;

/// Runs `steps` in a page beside the report, and fails on any error or other message from any page.
fn browse(desk: &Desk, steps: &str) {
    let scripts =
        [include_str!("visitor.js"), include_str!("games.js"), include_str!("gallery.js"), include_str!("pages.js")]
            .concat();
    let page = format!(
        "<!DOCTYPE html><meta charset=utf-8><body><script type=module>{scripts}\n{steps}\nconsole.log('done');</script>"
    );
    fs::write(desk.path("visitor.html"), page).unwrap();
    // Chromium's sandbox will not start for root, as in CI.
    let ran = desk.run(
        "chromium --headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update \
         --disable-sync --disable-quic $([ $(id -u) = 0 ] && echo --no-sandbox) --user-data-dir=profile \
         --allow-file-access-from-files --window-size=1200,1000 --virtual-time-budget=600000 \
         --enable-logging=stderr --dump-dom file://$PWD/visitor.html",
    );
    let console: Vec<&str> = ran.stderr.lines().filter(|line| line.contains(":CONSOLE")).collect();
    assert!(console.len() == 1 && console[0].contains("\"done\""), "{console:#?}");
}

fn with_committed_results() -> Desk {
    let desk = Desk::new();
    desk.exits(0, r#"cp -r "$ROOT"/results/* ."#);
    desk
}

#[test]
#[ignore = "needs Chromium"]
fn each_game_plays_to_its_reveal_on_a_phone() {
    browse(
        &with_committed_results(),
        "await playPiles(27, 3);
         await playDigits(10);
         await playFaro(52, [11, 21, 41, 30, 8, 15, 29, 6, 11]);
         await playGopher(10);",
    );
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_fits_its_screen_and_every_link_leads_somewhere() {
    let anchors: Vec<&str> = include_str!("anchors.txt").split_whitespace().collect();
    browse(
        &with_committed_results(),
        &format!("await readFrontPage(); await readEveryPage(); await followOldAnchors({anchors:?});"),
    );
}

/// A script that compares the performances on a page with those that `check` tells for a file.
fn step_through(desk: &Desk, page: &str, status: i32, file: &str) -> String {
    let results = desk.json(status, &format!("sleightless check {file} --story"))["results"].to_string();
    format!("await stepThrough({page:?}, {});", results.replace('<', "\\u003c"))
}

#[test]
#[ignore = "needs Chromium"]
fn the_gallery_draws_each_step_as_the_simulator_made_it() {
    let desk = with_committed_results();
    let steps = [("baby-hummer", 0), ("21-cards", 1), ("de-bruijn", 1), ("ten-twenty", 1)].map(|(stem, status)| {
        step_through(&desk, &format!("tricks/{stem}.html"), status, &format!("$ROOT/experiments/tricks/{stem}.claim"))
    });
    browse(&desk, &format!("await browseGallery(); {}", steps.concat()));
}

#[test]
#[ignore = "needs Chromium"]
fn the_pages_and_games_follow_other_ranges() {
    let desk = Desk::new();
    desk.exits(0, "sleightless reproduce --out . --bases 7 --digits 2..3 --decks 64 --piles 4");
    browse(
        &desk,
        "await playPiles(64, 3);
         await playDigits(7);
         await playFaro(64, [11, 21, 41, 18, 35, 6, 11]);
         await playGopher(7);
         await readEveryPage();",
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_users_page_fits_its_screen_and_runs_none_of_their_text() {
    let desk = Desk::new();
    fs::write(desk.path("a.claim"), super::reports::SAMPLER).unwrap();
    desk.exits(2, "sleightless check a.claim --out .");
    browse(&desk, &format!("await readEveryPage(); {}", step_through(&desk, "index.html", 2, "a.claim")));
}

#[test]
#[ignore = "needs Chromium"]
fn next_skips_no_step_in_a_report_from_two_files() {
    let desk = Desk::new();
    let files = "$ROOT/experiments/tricks/clock.claim $ROOT/experiments/tricks/baby-hummer.claim";
    desk.exits(1, &format!("sleightless check {files} --out ."));
    browse(&desk, &step_through(&desk, "index.html", 1, files));
}
