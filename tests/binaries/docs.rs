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

fn run_page(page: &str) -> Desk {
    let desk = Desk::new();
    let text = fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
    desk.exits(0, r#"cp -r "$ROOT/experiments" ."#);
    let blocks = |kind: &'static str| text.split(kind).skip(1).map(|block| block.split("```").next().unwrap());
    fs::write(desk.path("mine.claim"), blocks("```claim\n").collect::<String>()).unwrap();
    let steps: Vec<&str> = blocks("```console").flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!steps.is_empty(), "{page}");
    for step in steps {
        let lines: Vec<&str> = step.lines().collect();
        let ran = desk
            .run(&lines[0].replace("cargo run --release --", "sleightless").replace("cargo run --release --bin", ""));
        let printed = ran.stdout + &ran.stderr;
        assert!(shows(&printed.lines().collect::<Vec<_>>(), &lines[1..]), "{page}: {}\n{printed}", lines[0]);
    }
    desk
}

#[test]
fn the_readme_runs_and_gives_the_committed_results() {
    run_page("README.md")
        .exits(0, r#"cd results && for file in *.* */*; do cmp "$file" "$ROOT/results/$file" || exit; done"#);
}

#[test]
fn the_manual_runs() {
    for entry in fs::read_dir(format!("{ROOT}/docs")).unwrap() {
        let page = format!("docs/{}", entry.unwrap().file_name().display());
        if fs::read_to_string(format!("{ROOT}/{page}")).unwrap().contains("```console") {
            run_page(&page);
        }
    }
}
