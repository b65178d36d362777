//! The example in the `--help` of every command is run as it is printed.

use super::{Desk, ROOT};
use std::fs;

/// These take several seconds, as they are meant to.
const LONG: [&str; 3] = ["sleightless reproduce", "digit-scrambles", "shuffle-groups"];

/// A command and all those under it, each with its help.
fn with_subcommands(command: &str) -> Vec<(String, String)> {
    let help = Desk::new().exits(0, &format!("{command} --help"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = names.filter(|name| !["", "help"].contains(name));
    let under: Vec<_> = names.flat_map(|name| with_subcommands(&format!("{command} {name}"))).collect();
    [(command.to_owned(), help)].into_iter().chain(under).collect()
}

fn run_examples(are_long: bool) -> usize {
    let mut commands = with_subcommands("sleightless");
    for entry in fs::read_dir(format!("{ROOT}/experiments")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        commands.extend(name.strip_suffix(".rs").into_iter().flat_map(with_subcommands));
    }
    commands.retain(|(command, _)| LONG.contains(&command.as_str()) == are_long);
    for (command, help) in &commands {
        let desk = Desk::new();
        if let Some((_, text)) = help.split_once("where mine.claim holds\n") {
            fs::write(desk.path("mine.claim"), text).unwrap();
        }
        let examples: Vec<&str> = help.lines().filter_map(|line| line.strip_prefix("Example: ")).collect();
        assert!(examples.iter().any(|example| example.contains(command)), "{command}");
        fs::write(desk.path("examples.sh"), examples.join("\n")).unwrap();
        desk.exits(0, "bash -e examples.sh");
    }
    commands.len()
}

#[test]
fn every_quick_example_runs() {
    assert!(run_examples(false) > 25);
}

#[test]
#[ignore = "takes several seconds"]
fn every_long_example_runs() {
    assert_eq!(run_examples(true), LONG.len());
}
