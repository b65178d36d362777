//! The binaries, run as a user runs them. The ignored tests are slow, or need z3, Coq, GNU parallel or Chromium.
//! CI runs them all.

mod answers;
mod bad_input;
mod big_decks;
mod browser;
mod claim_files;
mod classics;
mod coq_and_z3;
mod docs;
mod experiments;
mod help;
mod ledger;
mod library;
mod long_runs;
mod lost_work;
mod reports;
mod stored;
mod structure;
mod theorems;

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// An empty folder, and a shell there that finds the binaries and has the checkout in `$ROOT`.
struct Desk(tempfile::TempDir);

struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, script: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_sleightless")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).stdin(Stdio::null()).env("ROOT", ROOT);
        command.env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap())).env("NO_COLOR", "1");
        command
    }

    fn run(&self, script: &str) -> Ran {
        let output = self.command(script).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), stdout, stderr }
    }

    /// What a script prints when it exits with this status.
    fn exits(&self, status: i32, script: &str) -> String {
        let ran = self.run(script);
        assert_eq!(ran.status, Some(status), "{script}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    fn json(&self, status: i32, script: &str) -> Value {
        serde_json::from_str(&self.exits(status, &format!("{script} --json"))).unwrap()
    }

    fn refuses(&self, script: &str, cause: &str) {
        let ran = self.run(script);
        assert_eq!(ran.status, Some(2), "{script}\n{}", ran.stderr);
        assert!(ran.stderr.contains(cause) && ran.stdout.is_empty(), "{script}\n{}{}", ran.stdout, ran.stderr);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The name and text of each file in a folder that has some.
    fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let names =
            fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let files: BTreeMap<_, _> = names.map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect();
        assert!(!files.is_empty());
        files
    }
}
