//! The example in the `--help` of every command is run as it is printed.

use super::{Desk, ROOT};
use std::fs;

/// A command and all those under it, each with its help.
fn with_subcommands(command: &str) -> Vec<(String, String)> {
    let help = Desk::new().exits(0, &format!("{command} --help"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = names.filter(|name| !["", "help"].contains(name));
    let under: Vec<_> = names.flat_map(|name| with_subcommands(&format!("{command} {name}"))).collect();
    [(command.to_owned(), help)].into_iter().chain(under).collect()
}

#[test]
#[ignore = "is slow unoptimised"]
fn every_example_runs() {
    let mut commands = with_subcommands("sleightless");
    for entry in fs::read_dir(format!("{ROOT}/experiments")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        commands.extend(name.strip_suffix(".rs").into_iter().flat_map(with_subcommands));
    }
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
    assert!(commands.len() > 28);
}
