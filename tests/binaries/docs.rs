//! Every `console` block in the docs is run, and must print what it shows. A line of `…` stands for any lines.

use super::{Desk, ROOT};
use std::fs;

fn shows(printed: &[&str], shown: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"…", rest)) => (0..=printed.len()).any(|skipped| shows(&printed[skipped..], rest)),
        Some((line, rest)) => printed.first().map(|first| first.trim_end()) == Some(line) && shows(&printed[1..], rest),
    }
}

fn run_step(desk: &Desk, page: &str, step: &str) {
    let lines: Vec<&str> = step.lines().collect();
    let ran = desk.run(&lines[0].replace("cargo run --release --", "sleightless"));
    let printed = ran.stdout + &ran.stderr;
    assert!(shows(&printed.lines().collect::<Vec<_>>(), &lines[1..]), "{page}: {}\n{printed}", lines[0]);
}

/// Follows a page from the top, as its reader does: each `claim` block is added to `mine.claim` when it is met.
fn run_page(page: &str) -> Desk {
    let desk = Desk::new();
    let text = fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
    assert!(text.contains("```console\n$ "), "{page}");
    desk.exits(0, r#"cp -r "$ROOT/experiments" ."#);
    let mut mine = String::new();
    for block in text.split("```").skip(1).step_by(2) {
        if let Some(items) = block.strip_prefix("claim\n") {
            mine += items;
            fs::write(desk.path("mine.claim"), &mine).unwrap();
        } else if block.starts_with("console") {
            block.split("\n$ ").skip(1).for_each(|step| run_step(&desk, page, step));
        }
    }
    desk
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_readme_runs_and_gives_the_committed_results() {
    run_page("README.md").exits(0, r#"diff -r results "$ROOT/results""#);
}

#[test]
#[ignore = "is slow unoptimised"]
fn the_manual_runs() {
    for entry in fs::read_dir(format!("{ROOT}/docs")).unwrap() {
        let page = format!("docs/{}", entry.unwrap().file_name().display());
        if fs::read_to_string(format!("{ROOT}/{page}")).unwrap().contains("```console") {
            run_page(&page);
        }
    }
}
