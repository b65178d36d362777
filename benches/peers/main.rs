//! Times the binaries, compares their answers with their peers', and prints the tables of docs/speed.md.
//!
//! `cargo bench -- WORDS…` runs only the rows whose names hold one of those.

mod finds;
mod races;
mod timing;

use races::Race;
use sleightless::BigUint;
use std::collections::BTreeMap;
use std::process::ExitCode;
use std::{env, hint::black_box};
use timing::{Job, Run};

struct Bench {
    words: Vec<String>,
    has_failed: bool,
}

impl Bench {
    /// The rows that were asked for. If there are any, this prints their table's heading.
    fn table<T>(&self, heading: &str, rows: impl IntoIterator<Item = T>, name: impl Fn(&T) -> String) -> Vec<T> {
        let is_wanted =
            |row: &T| self.words.is_empty() || self.words.iter().any(|word| name(row).to_lowercase().contains(word));
        let rows: Vec<T> = rows.into_iter().filter(is_wanted).collect();
        if !rows.is_empty() {
            println!("\n{heading}");
        }
        rows
    }

    /// Prints a row, or says why there is none. One failure does not stop the others.
    fn report(&mut self, name: &str, cells: Result<String, String>) {
        match cells {
            Ok(cells) => println!("| {name} | {cells} |"),
            Err(fault) => {
                eprintln!("FAILED: {name}: {fault}");
                self.has_failed = true;
            }
        }
    }

    fn races(&mut self) {
        let heading = "| Work | Ours | Peer | Its time | Ratio |\n|---|--:|---|--:|--:|";
        let mut ratios: Vec<(f64, String)> = Vec::new();
        for Race { name, ours, peer, theirs, agree } in
            self.table(heading, races::all().into_iter().chain(finds::all()), |race| race.name.clone())
        {
            let mut race = || {
                let ours = ours.best()?;
                let theirs = theirs.best()?;
                require(agree(&ours, &theirs), &ours)
                    .map_err(|fault| format!("{fault}\nand {peer} gave {:.500}", theirs.printed))?;
                let ratio = theirs.cpu / ours.cpu;
                ratios.push((ratio, name.clone()));
                Ok(format!("{} | {peer} | {} | {ratio:.1}×", seconds(ours.cpu), seconds(theirs.cpu)))
            };
            self.report(&name, race());
        }
        ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let [(least, weakest), .., (most, best)] = &ratios[..] {
            println!("\nThe weakest ratio is {least:.1}× ({weakest}).\nThe best is {most:.1}× ({best}).");
        }
        let claims: Vec<f64> = ratios.iter().filter(|(_, name)| name.starts_with("claim")).map(|row| row.0).collect();
        if claims.len() > 1 {
            let mean = claims.iter().product::<f64>().powf(1.0 / claims.len() as f64);
            println!("The {} claims have a geometric mean of {mean:.1}×.", claims.len());
        }
    }

    fn tricks(&mut self) {
        type Check = fn(&Run) -> bool;
        let holds: Check = |run| run.field("/results/0/verdict") == "holds";
        // Lagarias, Rains and Vanderbei give 85.4%.
        let is_as_published: Check =
            |run| run.field("/results/0/estimate").parse().is_ok_and(|share: f64| (share - 0.854).abs() < 0.003);
        let tricks: [(&str, &str, Check); 8] = [
            ("Gilbreath's principle: 52 cards, any number dealt, every riffle", "gilbreath", holds),
            ("The red and black piles: all 52! orders", "red_and_black", holds),
            ("The top card through seven riffles", "seven_riffles", holds),
            ("No two neighbours of one rank", "no_neighbours_match", |run| is_near(run, 0.045_476_3)),
            ("Hummer's moves: 7,257,600 arrangements kept apart", "hummer_in_full", holds),
            ("Kruskal's count on 26 cards, exactly", "kruskal_exactly", |run| is_near(run, 0.614_649_00)),
            ("Kruskal's count on 39 cards, exactly", "kruskal_exactly --memory 3000", |run| is_near(run, 0.762_504_29)),
            ("Kruskal's count: a million samples", "kruskal --sample 1000000", is_as_published),
        ];
        let heading = "| Trick | CPU | Memory |\n|---|--:|--:|";
        for (name, only, is_right) in self.table(heading, tricks, |trick| format!("trick {}", trick.0)) {
            let mut script = include_str!("tricks.claim").to_owned();
            if name.contains("39 cards") {
                script = script.replace("[1..26]", "[1..39]");
            }
            let job = races::ours(&format!("sleightless check input --only {only}"), &script);
            let cells = job.best().and_then(|run| {
                require(is_right(&run), &run)?;
                Ok(format!("{} | {:.0} MB", seconds(run.cpu), run.megabytes))
            });
            self.report(name, cells);
        }
    }

    /// Whole commands, on every core. Each checks its own work, and exits with status 0 if that passes.
    fn commands(&mut self) {
        let commands = [
            "sleightless reproduce",
            "sleightless verify",
            "sleightless verify faro --decks 2..100000",
            "sleightless verify gopher digits --bases 100000 --digits 1",
            "pile-orderings --cards 1000 --piles 1000 --rounds 1",
        ];
        let heading = "| Command | CPU | Wall | Memory |\n|---|--:|--:|--:|";
        for command in self.table(heading, commands, |command| format!("command {command}")) {
            let cells = Job::new(format!("{command} || exit 2"), "").best().map(|run| costs(&run));
            self.report(&format!("`{command}`"), cells);
        }
    }

    /// Each deck is one more than a product of two random primes of the same length.
    fn hard_decks(&mut self) {
        let decks = [
            "55302914291730817500558366001229840237984757323222",
            "356443324802096272568584160640064651522834395138559541595552",
            "4072312977434690150531727900822806707149715451799467184956814516779400",
        ];
        let heading = "| Digits | CPU | Wall | Memory |\n|--:|--:|--:|--:|";
        for cards in self.table(heading, decks, |cards| format!("hard deck of {} digits", cards.len())) {
            let cells =
                Job::new(format!("sleightless faro order {cards} --budget 600 --json"), "").best().and_then(|run| {
                    let modulus = cards.parse::<BigUint>().expect("a deck is a number") - 1u8;
                    let restores = |order: BigUint| BigUint::from(2u8).modpow(&order, &modulus) == 1u8.into();
                    require(run.field("/order").parse().is_ok_and(restores), &run)?;
                    Ok(costs(&run))
                });
            self.report(&cards.len().to_string(), cells);
        }
    }

    fn surveys(&mut self) {
        let surveys = [
            ("2..10^8", 1),
            ("2..10^9", 1),
            ("2..10^9", 2),
            ("10^9..10^9+10^8", 1),
            ("10^12..10^12+10^7", 1),
            ("10^15..10^15+10^7", 1),
        ];
        let heading = "| Decks | Threads | CPU | Wall | Memory | CPU a deck |\n|---|--:|--:|--:|--:|--:|";
        for (decks, threads) in self.table(heading, surveys, |survey| format!("survey {}", survey.0)) {
            let job = Job::new(format!("faro-orders --decks {decks} --threads {threads} --json"), "");
            let cells = job.best().and_then(|run| {
                require(decks != "2..10^9" || run.field("/order_sum") == "32940731629257956", &run)?;
                let each = run.cpu * 1e9 / run.field("/decks").parse::<f64>().map_err(|_| "no count of decks")?;
                Ok(format!("{threads} | {} | {each:.0} ns", costs(&run)))
            });
            self.report(decks, cells);
        }
    }
}

/// Whether a trick's exact chance agrees with a known one to seven places.
fn is_near(run: &Run, known: f64) -> bool {
    let parts: Vec<f64> = run.field("/results/0/chance").split('/').filter_map(|part| part.parse().ok()).collect();
    matches!(parts[..], [numerator, denominator] if (numerator / denominator - known).abs() < 1e-7)
}

fn require(is_right: bool, run: &Run) -> Result<(), String> {
    if is_right { Ok(()) } else { Err(format!("the answer is not the expected one. We gave {:.500}", run.printed)) }
}

fn costs(run: &Run) -> String {
    format!("{} | {} | {:.0} MB", seconds(run.cpu), seconds(run.wall), run.megabytes)
}

fn seconds(time: f64) -> String {
    let places = if time < 0.1 {
        3
    } else if time < 10.0 {
        2
    } else {
        1
    };
    format!("{time:.places$} s")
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

fn main() -> ExitCode {
    if env::args().any(|argument| argument == "--plain-loop") {
        println!("{}", plain_loop(black_box(10), black_box(7)));
        return ExitCode::SUCCESS;
    }
    let words = env::args().skip(1).filter(|argument| !argument.starts_with('-')).map(|word| word.to_lowercase());
    let mut bench = Bench { words: words.collect(), has_failed: false };
    println!("The vector kernels run on {}.", sleightless::cli::vector_instructions());
    bench.races();
    bench.tricks();
    bench.commands();
    bench.surveys();
    bench.hard_decks();
    ExitCode::from(u8::from(bench.has_failed))
}
