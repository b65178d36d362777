//! Times the binaries beside their peers in one run, compares the answers, and prints the tables of docs/speed.md.
//!
//! It needs PARI/GP, GAP and GNU time. `cargo bench -- WORD` runs only the rows whose names hold that word.

use serde_json::Value;
use std::collections::BTreeMap;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs, hint::black_box, path::Path};

/// A command runs up to this many times, and stops early once its runs have taken `ENOUGH` seconds.
const RUNS: usize = 25;
const ENOUGH: f64 = 20.0;

struct Run {
    cpu: f64,
    wall: f64,
    megabytes: f64,
    printed: String,
}

/// The run of a shell command that took the least CPU time, with `input` in a file of that name.
fn best(command: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().expect("a folder to work in");
    fs::write(folder.path().join("input"), input).expect("room for the input");
    let binaries = Path::new(env!("CARGO_BIN_EXE_sleightless")).with_file_name("");
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap_or_default());
    let mut runs: Vec<Run> = Vec::new();
    while runs.len() < RUNS && runs.iter().map(|run| run.wall).sum::<f64>() < ENOUGH {
        let mut timed = Command::new("time");
        timed
            .args(["-f", "%U %S %e %M", "sh", "-c", command])
            .env("PATH", &path)
            .current_dir(&folder)
            .stdin(Stdio::null());
        let output = timed.output().expect("GNU time is installed");
        let report = String::from_utf8_lossy(&output.stderr);
        let figures: Vec<f64> = report.split_whitespace().filter_map(|figure| figure.parse().ok()).collect();
        let (true, &[.., user, system, wall, kilobytes]) = (output.status.success(), &figures[..]) else {
            panic!("`{command}` failed: {report}");
        };
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        runs.push(Run { cpu: user + system, wall, megabytes: kilobytes / 1024.0, printed });
    }
    runs.into_iter().min_by(|a, b| a.cpu.total_cmp(&b.cpu)).expect("there was a run")
}

struct Race {
    name: String,
    /// Our command, its input, and where its JSON holds the answer.
    ours: (String, &'static str, &'static str),
    /// The peer's name, its command and its input. It prints only the answer.
    peer: (&'static str, String, String),
    goal: Option<f64>,
}

fn races() -> Vec<Race> {
    let pari = |script: String| ("PARI/GP", "gp -q -f input".to_owned(), script);
    let orders = |low: &str, high: &str, goal: f64| Race {
        name: format!("orders of decks {low}..{high}"),
        ours: (format!("faro-orders --decks '{low}..{high}'"), "", "/order_sum"),
        peer: pari(format!("s = 0; forstep(n = {low}, {high}, 2, s += znorder(Mod(2, n - 1))); print(s)")),
        goal: Some(goal),
    };
    let this = env::current_exe().expect("the benchmark has a path");
    let faros =
        "PermList(List([0..103], i -> (2*i + QuoInt(i, 52)) mod 104 + 1)), PermList(List([1..104], p -> 2*p mod 105))";
    vec![
        orders("2", "2*10^7", 60.0),
        orders("2", "10^8", 60.0),
        orders("10^12", "10^12+10^6", 5.0),
        orders("10^18", "10^18+10^5", 4.0),
        orders("10^30", "10^30+10^4", 1.0),
        Race {
            name: "scramble pairs of 7 decimal digits".to_owned(),
            ours: ("digit-scrambles --bases 10 --digits 7".to_owned(), "", "/pairs"),
            peer: ("a plain loop", format!("'{}' --plain-loop", this.display()), String::new()),
            goal: Some(4.0),
        },
        Race {
            name: "claim on digit sums to 10^7".to_owned(),
            ours: (
                "sleightless check input".to_owned(),
                "claim t: for n in 1..10^7 show n = digitsum(n, 10) (mod 9)",
                "/results/0/cases",
            ),
            peer: pari("c = 0; for(n = 1, 10^7, if((n - sumdigits(n, 10)) % 9, break); c = n); print(c)".to_owned()),
            goal: Some(5.0),
        },
        Race {
            name: "shuffle group of 104 cards".to_owned(),
            ours: ("sleightless faro group 104".to_owned(), "", "/order"),
            peer: ("GAP", "gap -q -b -x 200 input".to_owned(), format!("Display(Size(Group({faros})));")),
            goal: None,
        },
    ]
}

/// How many scramble pairs differ by a multiple of b − 1. Like ours, it learns the base at run time.
fn plain_loop(base: u32, length: u32) -> u64 {
    let mut scrambles: BTreeMap<Vec<u32>, Vec<u32>> = BTreeMap::new();
    for number in 0..base.pow(length) {
        let mut digits: Vec<u32> = (0..length).map(|place| number / base.pow(place) % base).collect();
        digits.sort_unstable();
        scrambles.entry(digits).or_default().push(number);
    }
    let mut multiples = 0;
    for numbers in scrambles.values() {
        for (rank, larger) in numbers.iter().enumerate() {
            multiples += numbers[..rank].iter().filter(|&smaller| (larger - smaller) % (base - 1) == 0).count() as u64;
        }
    }
    multiples
}

fn answer(run: &Run, pointer: &str) -> String {
    let json: Value = serde_json::from_str(&run.printed).expect("our output is JSON");
    json.pointer(pointer).map_or(String::new(), |answer| answer.to_string().replace('"', ""))
}

fn main() -> ExitCode {
    if env::args().any(|argument| argument == "--plain-loop") {
        println!("{}", plain_loop(black_box(10), black_box(7)));
        return ExitCode::SUCCESS;
    }
    let word = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut all_agree = true;
    println!("| Work | Ours | Peer | Its time | Ratio | Goal | Answers |\n|---|--:|---|--:|--:|--:|---|");
    for Race { name, ours: (command, input, pointer), peer, goal } in
        races().into_iter().filter(|race| race.name.contains(&word))
    {
        let (ours, theirs) = (best(&format!("{command} --threads 1 --json"), input), best(&peer.1, &peer.2));
        let agree = answer(&ours, pointer) == theirs.printed.trim();
        all_agree &= agree;
        let (goal, answers) =
            (goal.map_or(String::new(), |goal| format!("{goal}×")), if agree { "agree" } else { "DIFFER" });
        let ratio = theirs.cpu / ours.cpu;
        println!(
            "| {name} | {:.2} s | {} | {:.1} s | {ratio:.1}× | {goal} | {answers} |",
            ours.cpu, peer.0, theirs.cpu
        );
    }
    println!("\n| Decks | Threads | CPU | Wall | Memory | CPU a deck |\n|---|--:|--:|--:|--:|--:|");
    let windows = ["10^9..10^9+10^8", "10^12..10^12+10^7", "10^15..10^15+10^7"].map(|decks| (decks, 1));
    for (decks, threads) in
        [("2..10^8", 1), ("2..10^9", 1), ("2..10^9", 2)].into_iter().chain(windows).filter(|_| "scale".contains(&word))
    {
        let run = best(&format!("faro-orders --decks {decks} --threads {threads} --json"), "");
        all_agree &= decks != "2..10^9" || answer(&run, "/order_sum") == "32940731629257956";
        let each = run.cpu * 1e9 / answer(&run, "/decks").parse::<f64>().expect("a count of decks");
        println!(
            "| {decks} | {threads} | {:.2} s | {:.2} s | {:.0} MB | {each:.0} ns |",
            run.cpu, run.wall, run.megabytes
        );
    }
    ExitCode::from(u8::from(!all_agree))
}
