//! Running a shell command and measuring it.

use serde_json::Value;
use std::process::{Command, Stdio};
use std::{env, fs, path::Path};

/// A command runs up to this many times, and stops early once its runs have taken `ENOUGH` seconds.
const RUNS: usize = 15;
const ENOUGH: f64 = 2.0;

/// A shell command, which finds our binaries on its path and `input` in a file of that name.
#[derive(Default)]
pub struct Job {
    /// Runs once beforehand, and is not timed.
    pub preparation: String,
    pub command: String,
    pub input: String,
}

pub struct Run {
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
    pub printed: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.printed).unwrap_or_default()
    }

    /// One field of the JSON that was printed, as bare text.
    pub fn field(&self, pointer: &str) -> String {
        self.json().pointer(pointer).map_or("missing".to_owned(), |field| field.to_string().replace('"', ""))
    }
}

impl Job {
    pub fn new(command: impl Into<String>, input: impl Into<String>) -> Self {
        Self { command: command.into(), input: input.into(), ..Self::default() }
    }

    /// The run that took the least CPU time.
    pub fn best(&self) -> Result<Run, String> {
        let folder = tempfile::tempdir().expect("a folder to work in");
        fs::write(folder.path().join("input"), &self.input).expect("room for the input");
        measure(&format!("set -e; {}", self.preparation), folder.path(), 0)?;
        let mut runs: Vec<Run> = Vec::new();
        while runs.len() < RUNS && runs.iter().map(|run| run.wall).sum::<f64>() < ENOUGH {
            // Status 1 is a refutation, which is an answer like any other.
            runs.push(measure(&self.command, folder.path(), 1)?);
        }
        Ok(runs.into_iter().min_by(|a, b| a.cpu.total_cmp(&b.cpu)).expect("there was a run"))
    }
}

/// Bash times to the millisecond, and GNU time knows the memory.
fn measure(command: &str, folder: &Path, worst_status: i32) -> Result<Run, String> {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sleightless")).with_file_name("");
    let output = Command::new("time")
        .args(["--quiet", "-f", "%M", "bash", "-c", &format!("time {{ {command}\n}}")])
        .env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap_or_default()))
        .env("TIMEFORMAT", "%3U %3S %3R")
        .env("LC_ALL", "C")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| format!("cannot start GNU time: {cause}"))?;
    let report = String::from_utf8_lossy(&output.stderr);
    let figures: Vec<f64> = report.split_whitespace().filter_map(|figure| figure.parse().ok()).collect();
    match (output.status.code(), &figures[..]) {
        (Some(status), &[.., user, system, wall, kilobytes]) if status <= worst_status => {
            let printed = String::from_utf8_lossy(&output.stdout).into_owned();
            Ok(Run { cpu: user + system, wall, megabytes: kilobytes / 1024.0, printed })
        }
        _ => Err(format!("`{command}` failed: {report}")),
    }
}
