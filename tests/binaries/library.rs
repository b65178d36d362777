//! Programs written against the library of an earlier release, which must still compile and give the same answers.
//! Add to them; never change them.

use sleightless::{BigUint, Checked, Error, Faro, Handling, Packet, Tally, Verdict};
use sleightless::{Chart, Experiment, Flags, PlotKind, Sheet, Table};
use sleightless::{check, faro_order, first_counterexample, parallel_map};
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{collections::HashSet, io, process::ExitCode};

fn is_plain_data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>(_: &T) {}

fn is_a_name<T: Copy + Eq + Debug + Send + Sync + 'static>(_: T) {}

fn shown(value: impl Display) -> String {
    value.to_string()
}

#[test]
fn the_first_release_checks_a_text() {
    let check: fn(&str) -> Result<Vec<Checked>, Error> = check;
    let text = "claim a: for n in 1..9 show n > 0\nclaim b: for n in 1..9 show n < 4\nclaim c: for n in 1..0 show n = 0
        theorem d: for all x show x = x\ntheorem e: for all x show x = 1";
    let results = check(text).unwrap();
    let verdicts = [Verdict::Holds, Verdict::Refuted, Verdict::Skipped, Verdict::Proved, Verdict::Rejected];
    assert_eq!(Vec::from_iter(results.iter().map(|checked| checked.verdict)), verdicts);
    assert_eq!(verdicts.map(shown), ["holds", "refuted", "skipped", "proved", "rejected"]);
    assert_eq!(verdicts.map(|verdict| verdict as u8), [0, 1, 2, 3, 4]);

    let Checked { id, verdict, cases, counterexample, line, reason, .. } = results[1].clone();
    assert_eq!((id, cases, line), ("b".to_owned(), 4u64, 2usize));
    assert_eq!(counterexample, Some(vec![("n".to_owned(), "4".to_owned())]));
    assert!(reason.is_some_and(|reason: String| !reason.is_empty()));
    is_plain_data(&results[1]);
    is_a_name(verdict);
    assert!(matches!(check("claim a: show 1/0 = 1"), Err(Error::Input(_))));
}

#[test]
fn the_first_release_handles_cards() {
    let deck = Packet::new(6);
    assert_eq!(deck.faro(Faro::Out).cards(), [1u32, 4, 2, 5, 3, 6]);
    assert_eq!(deck.faro(Faro::In).position(1), Some(2usize));
    assert_eq!([Faro::Out, Faro::In].map(shown), ["out", "in"]);
    let after = |handling| deck.round(3, 1, 1, handling).and_then(|packet: Packet| packet.position(1));
    assert_eq!([Handling::TurnPiles, Handling::TurnPacket, Handling::NoTurn].map(after), [Some(1), Some(5), Some(2)]);
    assert_eq!(Handling::default(), Handling::TurnPiles);
    assert_eq!(faro_order(&BigUint::from(52u8), Faro::In).unwrap(), BigUint::from(52u8));
    is_plain_data(&deck);
    is_a_name((Faro::In, Handling::NoTurn));
}

#[test]
fn the_first_release_sweeps_and_fails() {
    let tally: Tally<u64> = first_counterexample(0..100, |n: u64| n < 7);
    assert_eq!((tally.cases, tally.counterexample), (8u64, Some(7)));
    is_plain_data(&tally);

    let errors = [
        Error::Input("a".into()),
        Error::Budget("b".into()),
        Error::Interrupted("c".into()),
        Error::File("d".into(), io::Error::other("e")),
        Error::Terminal(io::Error::other("f")),
        Error::from(io::Error::other("g")),
    ];
    let boxed = errors.map(|error| -> Box<dyn std::error::Error + Send + Sync> { error.into() });
    assert_eq!(boxed.map(shown)[..4], ["a", "b", "c", "cannot use d: e"]);
}

#[test]
fn the_second_release_checks_tables_and_tricks() {
    let results = check("table t: for n in 1..3 list n\ntrick u: choose n in 1..3 tally n").unwrap();
    assert_eq!([results[0].verdict, results[1].verdict], [Verdict::Listed, Verdict::Holds]);
    assert_eq!([Verdict::Listed, Verdict::Sampled, Verdict::Error].map(|verdict| verdict as u8), [5, 6, 7]);
}

#[test]
fn the_second_release_shuffles() {
    let packet = Packet::from_order([2, 3, 1]).unwrap();
    assert_eq!(Packet::new(3).cut(1), packet);
    assert_eq!((packet.cycles().len(), packet.period()), (1, BigUint::from(3u8)));
    assert_eq!(Packet::new(8).shuffle("outfaro").unwrap(), Packet::new(8).faro(Faro::Out));
    assert_eq!(HashSet::from([packet.clone(), packet.clone()]).len(), 1);
    assert_eq!(shown(packet), "2 3 1");
}

#[test]
fn the_second_release_makes_an_experiment() {
    fn work(flags: &Flags) -> Result<Sheet, Error> {
        Ok(Sheet::new(true, flags.set("cards").sum::<u32>()))
    }
    let experiment = Experiment::new("mine", "About", work).with_set("cards", "Sizes", "2..4", 2..=9);
    let _: (Experiment, fn(Experiment) -> ExitCode) = (experiment.clone(), Experiment::run);

    let mut table = Table::new(["n", "square"]);
    for (n, square) in parallel_map(1..=2, |n| (n, n * n)) {
        table.row(&[&n, &square]);
    }
    assert_eq!(table.csv(), "n,square\n1,1\n2,4\n");
    let kinds = [PlotKind::List, PlotKind::Tally, PlotKind::Records];
    let [chart, ..]: [Chart; 3] = kinds.map(|kind| table.chart(kind, "squares", "Squares", "Two of them"));
    is_plain_data(&chart);
    is_plain_data(&table);
    is_plain_data(&Sheet::new(true, &table).with_figure("rows", 2).with_table("squares.csv", &table).with_chart(chart));
}
