//! No run destroys what another still needs, and a stream is only added to.

use super::Desk;
use std::process::{Child, Stdio};
use std::{fs, thread::sleep, time::Duration};

const ENDLESS: &str = "faro-orders --decks 10^12..10^12+10^10 --threads 1";

/// A run that is killed when the test is over.
struct Running(Child);

impl Running {
    /// Starts a command, and waits until a script succeeds.
    fn until(desk: &Desk, command: &str, condition: &str) -> Self {
        let child = desk.command(&format!("exec {command}")).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut running = Self(child.unwrap());
        running.wait_for(desk, condition);
        running
    }

    fn wait_for(&mut self, desk: &Desk, condition: &str) {
        while desk.run(condition).status != Some(0) {
            assert_eq!(self.0.try_wait().unwrap(), None);
            sleep(Duration::from_millis(10));
        }
    }

    fn stop(&mut self, desk: &Desk, signal: &str) -> Option<i32> {
        desk.exits(0, &format!("kill -{signal} {}", self.0.id()));
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn a_shard_replaces_only_itself_or_a_damaged_file() {
    let desk = Desk::new();
    let part = "s/faro-orders/part-1-of-2.json";
    let command = "faro-orders --decks 2..1000 --shard 1/2 --out s";
    desk.exits(0, &format!("{command} && {command}"));
    let stored = desk.read(part);
    desk.refuses("faro-orders --decks 2..100 --shard 1/2 --out s", "holds the finished `faro-orders --decks 2..1000");
    assert_eq!(desk.read(part), stored);
    fs::write(desk.path(part), stored.replace("\"version\": 1", "\"version\": 2")).unwrap();
    desk.refuses(command, "newer format");
    fs::write(desk.path(part), &stored[..99]).unwrap();
    desk.exits(0, command);
    assert_eq!(desk.read(part), stored);
}

#[test]
fn an_interrupted_runs_rows_outlast_other_runs() {
    let desk = Desk::new();
    let finished = "faro-orders --decks 2..10 --csv r --checkpoint finished --out elsewhere";
    desk.exits(0, finished);
    let command = format!("{ENDLESS} --csv r --checkpoint c");
    let mut running = Running::until(&desk, &command, "test $(wc -c <r.partial) -gt 99");
    desk.refuses("faro-orders --decks 2..10 --csv r --out elsewhere", "another run is writing r");
    assert_eq!(running.stop(&desk, "TERM"), Some(130));
    let rows = desk.read("r.partial");
    desk.exits(0, &format!("{finished} && faro-orders --decks 2..20 --csv r"));
    desk.refuses(finished, "r.partial holds the rows of another run");
    desk.refuses("faro-orders --decks 2..10 --csv r --checkpoint new", "r.partial holds the rows of another run");
    assert!(desk.read("r.partial") == rows);
}

#[test]
fn no_output_replaces_what_a_long_run_saved() {
    let desk = Desk::new();
    desk.exits(0, "faro-orders --decks 2..20 --shard 1/2 --checkpoint c --out s; echo 2,1 >r.partial");
    let table = "echo 'table t: for n in 1..3 list n' | sleightless check - --bfile";
    let survey = "faro-orders --decks 2..4";
    for saved in ["c", "s/faro-orders/part-1-of-2.json", "r.partial"] {
        let stored = desk.read(saved);
        for command in [
            &format!("{survey} --csv"),
            &format!("{survey} --checkpoint new --csv"),
            "sleightless faro order 52 --certificate",
            table,
        ] {
            desk.refuses(&format!("{command} {saved}"), "which this run would replace");
        }
        assert_eq!(desk.read(saved), stored);
    }
}

#[test]
fn rows_are_streamed_to_standard_output_and_added_to_a_log() {
    let desk = Desk::new();
    let rows = "cards,order\n2,1\n4,2\n";
    for redirected in ["- >>log", "/dev/stdout >>log", "/dev/fd/3 3>>log"] {
        desk.exits(0, &format!("echo keep >log; faro-orders --decks 2..4 --csv {redirected}"));
        assert_eq!(desk.read("log"), format!("keep\n{rows}"), "{redirected}");
    }
    assert_eq!(desk.exits(0, "mkfifo p; cat p & faro-orders --decks 2..4 --csv p >/dev/null; wait; test -p p"), rows);
    desk.refuses("faro-orders --decks 2..4 --csv - --json", "both want standard output");
    desk.refuses("faro-orders --decks 2..4 --csv - --checkpoint c", "not a plain file");
    desk.refuses("faro-orders --decks 2..4 --checkpoint -", "not a plain file");
    assert!(!desk.path("-").exists());
}

#[test]
fn rewritten_files_keep_their_mode() {
    let desk = Desk::new();
    for flags in ["", "--checkpoint c"] {
        let command = format!("faro-orders --decks 2..4 --csv r {flags} --out o >/dev/null");
        let files = "r o/faro-orders/summary.json";
        let modes = desk.exits(0, &format!("{command}; rm -f c; chmod 600 {files}; {command}; ls -l {files}"));
        assert_eq!(modes.matches("-rw-------").count(), 2, "{modes}");
    }
}

#[test]
fn a_run_never_overwrites_its_own_files() {
    let desk = Desk::new();
    for (sweep, name) in
        [("faro-orders --decks 2..20", "faro-orders"), ("digit-scrambles --bases 3", "digit-scrambles")]
    {
        desk.exits(0, &format!("{sweep} --out o"));
        for file in desk.files(&format!("o/{name}")).keys().map(String::as_str).chain(["part-1-of-2.json"]) {
            desk.refuses(&format!("{sweep} --out new --checkpoint d/../new/{name}/{file}"), "writes itself");
        }
    }
    desk.refuses("faro-orders --decks 2..20 --out o --csv o/faro-orders/bands.csv", "writes itself");
    for files in ["--csv d/../x --checkpoint x", "--csv x --checkpoint ./x.partial"] {
        desk.refuses(&format!("faro-orders --decks 2..20 {files}"), "give each its own file");
    }
    assert_eq!(desk.exits(0, "ls -A"), "o\n");
}

#[test]
fn one_run_at_a_time_writes_a_folder_and_a_signal_leaves_no_draft() {
    let desk = Desk::new();
    let mut running = Running::until(&desk, &format!("{ENDLESS} --csv rows/r --out o"), "ls rows/.tmp*");
    desk.refuses("faro-orders --decks 2..10 --out o", "another run is writing o/faro-orders");
    desk.exits(0, "magic-gopher --out o && faro-orders --decks 2..10 --shard 1/2 --out o");
    assert_eq!(running.stop(&desk, "TERM"), None);
    assert_eq!(desk.exits(0, "ls -A rows"), "");
    desk.exits(0, "faro-orders --decks 2..10 --out o");
}

#[test]
fn a_hang_up_under_nohup_is_ignored() {
    let desk = Desk::new();
    let mut running = Running::until(&desk, &format!("nohup {ENDLESS} --checkpoint c"), "test -e c");
    desk.exits(0, &format!("kill -HUP {}", running.0.id()));
    for _ in 0..2 {
        desk.exits(0, "cp c was");
        running.wait_for(&desk, "! cmp c was");
    }
}

#[test]
fn shards_and_a_merge_give_the_whole_csv() {
    let desk = Desk::new();
    let sweep = "faro-orders --decks 2..3000,2^64-4..2^64+4";
    desk.exits(0, &format!("{sweep} --csv whole; for i in 3 1 2; do {sweep} --shard $i/3 --csv r --out p$i; done"));
    desk.exits(0, &format!("{sweep} --shard 2/3 --out p2 && faro-orders --merge p2 p3 p1 --csv r"));
    assert!(desk.read("r") == desk.read("whole"));
    assert!(desk.exits(0, "faro-orders --merge p1 p2 p3 --csv -") == desk.read("whole"));
    desk.refuses("faro-orders --merge p1 p2 p3 --csv p2/faro-orders/part-2-of-3.csv", "would replace");
    desk.exits(0, &format!("echo 2,2 >>p1/faro-orders/part-1-of-3.csv; {sweep} --shard 3/3 --out bare"));
    for cause in ["part-1-of-3.csv is missing or damaged", "bare/faro-orders/part-3-of-3.json holds no rows"] {
        desk.refuses("faro-orders --merge p1 p2 bare --csv -", cause);
    }
}

/// Runs a recipe twice to the results of a whole run, and then on another survey, whose parts must all fail.
fn follow_recipe(desk: &Desk, recipe: &str) {
    let command = format!(r#"PATH=.:$PATH "$ROOT/experiments/cluster/{recipe}" 3 'in parts' faro-orders"#);
    desk.exits(0, &format!("for _ in 1 2; do {command} --decks 2..10^4 --csv joined || exit; done"));
    desk.exits(0, "faro-orders --decks 2..10^4 --csv rows --out whole");
    assert!(desk.files("in parts/faro-orders") == desk.files("whole/faro-orders"));
    assert!(desk.read("joined") == desk.read("rows"));
    let braces = command.replace("in parts", "{.} $x");
    desk.exits(0, &format!("{braces} --decks 2..10^4 --threads 2 --csv '{{.}}{{}}'"));
    assert!(desk.files("{.} $x/faro-orders") == desk.files("whole/faro-orders"));
    assert!(desk.read("{.}{}") == desk.read("rows"));
    let ran = desk.run(&command);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), ""));
    assert!(ran.stderr.contains("nothing was merged"), "{}", ran.stderr);
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_parallel_recipe_gives_a_whole_run_or_fails() {
    follow_recipe(&Desk::new(), "parallel.sh");
}

#[test]
#[ignore = "needs bash"]
fn the_slurm_recipe_gives_a_whole_run_or_fails_under_a_stand_in_for_sbatch() {
    let desk = Desk::new();
    let sbatch = r#"#!/bin/sh
        until [ "${1%slurm.sh}" != "$1" ]; do [ "$1" = --array ] && last=${2#1-}; shift; done
        [ "$last" ] || exec "$@"
        for task in $(seq "$last"); do SLURM_ARRAY_TASK_ID=$task "$@" >/dev/null; done
        echo 7"#;
    fs::write(desk.path("sbatch"), sbatch).unwrap();
    desk.exits(0, "chmod +x sbatch");
    follow_recipe(&desk, "slurm.sh");
}
