//! Real processes are killed, interrupted and starved of disk, and must still give the results of one whole run.

use super::Desk;
use serde_json::Value;
use std::process::{Child, Stdio};
use std::{fs, thread::sleep, time::Duration};

/// Both methods of the sieve, and long enough on one thread for several checkpoints.
const ORDERS: &str = "faro-orders --decks 2..3e5,10^18..10^18+6*10^5";

/// How many cases the checkpoint has saved, once there is one.
fn saved(desk: &Desk) -> Option<u64> {
    let checkpoint: Value = serde_json::from_str(&fs::read_to_string(desk.path("c")).ok()?).unwrap();
    checkpoint["part"]["next"].as_u64()
}

fn start(desk: &Desk, command: &str) -> Child {
    desk.command(&format!("exec {command} --threads 1")).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
#[ignore = "is slow unoptimised"]
fn runs_killed_at_many_points_end_as_an_unbroken_one() {
    for (sweep, rows) in [(ORDERS, "--csv"), ("digit-scrambles --bases 130..155 --digits 3", "")] {
        let desk = Desk::new();
        let name = sweep.split(' ').next().unwrap();
        let command =
            |out: &str| format!("{sweep} --out {out} {}", rows.replace("csv", &format!("csv {out}/{name}/rows")));
        let whole = desk.json(0, &command("whole"));
        let resumed = command("broken") + " --checkpoint c";
        let mut killed_midway = false;
        for (attempt, delay) in [0, 1, 2, 3, 5, 8, 20, 60, 0, 30, 200, 1, 450].into_iter().enumerate() {
            let before = saved(&desk).unwrap_or(0);
            let mut child = start(&desk, &resumed);
            // The first kills land in the start-up, and the later ones after a new save.
            while attempt >= 8 && saved(&desk).unwrap_or(0) == before && child.try_wait().unwrap().is_none() {
                sleep(Duration::from_millis(2));
            }
            sleep(Duration::from_millis(delay));
            child.kill().unwrap();
            killed_midway |= child.wait().unwrap().code().is_none() && saved(&desk) > Some(0);
        }
        assert!(killed_midway);
        // The second of these finds the work already done.
        for _ in 0..2 {
            assert_eq!(desk.json(0, &resumed), whole);
            let mut files = desk.files(&format!("broken/{name}"));
            files.retain(|file, _| !file.starts_with(".tmp"));
            assert!(files == desk.files(&format!("whole/{name}")), "{sweep}");
        }
    }
}

#[test]
fn ctrl_c_saves_and_says_how_to_resume() {
    let desk = Desk::new();
    let child = start(&desk, "faro-orders --decks 10^15..10^15+10^10 --checkpoint c");
    while saved(&desk) < Some(1) {
        sleep(Duration::from_millis(5));
    }
    desk.exits(0, &format!("kill -INT {}", child.id()));
    let ended = child.wait_with_output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap().replace(',', "");
    assert_eq!(ended.status.code(), Some(130));
    assert!(said.contains(&format!("after {} of", saved(&desk).unwrap())) && said.contains("same command"), "{said}");
}

#[test]
#[ignore = "is slow unoptimised"]
fn a_full_disk_leaves_the_last_good_checkpoint() {
    for rows in ["", "--csv rows"] {
        let desk = Desk::new();
        let command = format!("faro-orders --decks 2..10^6 --checkpoint c {rows}");
        // A write past the limit on file size fails as one to a full disk does.
        desk.refuses(&format!("trap '' XFSZ; ulimit -f 8; {command}"), "too large");
        assert_eq!(saved(&desk), Some(0));
        assert_eq!(desk.json(0, &command)["order_sum"], "45167607409");
        assert!(rows.is_empty() || desk.read("rows").lines().count() == 500_001);
    }
}

#[test]
fn a_bad_checkpoint_is_refused_and_left_alone() {
    let desk = Desk::new();
    desk.exits(0, "faro-orders --decks 2..1000 --checkpoint good");
    let good = desk.read("good");
    for (text, command, cause) in [
        (good[..good.len() / 2].to_owned(), "faro-orders --decks 2..1000", "damaged"),
        (good.replace("\"primes\": 1", "\"primes\": 2"), "faro-orders --decks 2..1000", "checksum"),
        (good.replace("\"version\": 1", "\"version\": 2"), "faro-orders --decks 2..1000", "newer format"),
        (good.clone(), "faro-orders --decks 2..1002", "other parameters"),
        (good.clone(), "faro-orders --decks 2..1000 --shard 1/2", "other parameters"),
        (good.clone(), "faro-orders --decks 2..1000 --csv rows", "without --csv"),
        (good.clone(), "digit-scrambles", "another sweep"),
    ] {
        fs::write(desk.path("c"), &text).unwrap();
        desk.refuses(&format!("{command} --checkpoint c"), cause);
        assert_eq!(desk.read("c"), text);
    }
}

#[test]
fn shards_merge_to_the_files_of_a_whole_run() {
    for sweep in
        ["faro-orders --decks 2..10^6,2^64-20..2^64+20", "faro-orders --decks 52", "digit-scrambles --bases 2..9"]
    {
        let desk = Desk::new();
        let name = sweep.split(' ').next().unwrap();
        desk.exits(0, &format!("for i in 1 2 3 4 5; do {sweep} --shard $i/5 --out p$i || exit; done"));
        assert_eq!(
            desk.json(0, &format!("{name} --merge p4 p2 p5 p1 p3 --out m")),
            desk.json(0, &format!("{sweep} --out w"))
        );
        assert!(desk.files(&format!("m/{name}")) == desk.files(&format!("w/{name}")), "{sweep}");
    }
}

#[test]
fn a_merge_names_each_bad_part_and_writes_nothing() {
    let desk = Desk::new();
    desk.exits(0, "for i in 1 2 3; do faro-orders --decks 2..900 --shard $i/3 --out p$i; done");
    desk.exits(0, "faro-orders --decks 2..800 --shard 3/3 --out other");
    desk.exits(0, "cp -r p3 torn; head -c 300 p3/*/* >torn/faro-orders/part-3-of-3.json");
    for (parts, cause) in [
        ("p1 p3", "part 2/3 is missing"),
        ("p1 p2 p2 p3", "part 2/3 is repeated"),
        ("p1 p2 torn", "torn/faro-orders/part-3-of-3.json is damaged"),
        ("p1 p2 other", "is from another sweep"),
        ("p1 p2 p3 --decks 2..800", "are from another sweep"),
        ("p1 p2 p3 nowhere", "nowhere holds no part"),
    ] {
        desk.refuses(&format!("faro-orders --out merged --merge {parts}"), cause);
        assert!(!desk.path("merged").exists());
    }
}
