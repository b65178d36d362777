//! The searches of `find`, beside z3.
//!
//! z3 is given what a person would work out before writing an encoding: only the colours of the stack, and only the
//! places of the poker hand. Our side is given the script in `finds.claim`, and also checks what it finds.

use crate::races::Agreement;
use crate::races::{Race, ours};
use crate::timing::{Job, Run};
use std::collections::BTreeSet;

const SCRIPTS: &str = include_str!("finds.claim");
const MOST_MOVES: usize = 16;

pub fn all() -> Vec<Race> {
    vec![stack(), poker("poker", 20, &[5, 10, 15, 20]), poker("royal_flush", 25, &[5, 10, 15, 20, 25])]
}

fn beside_z3(name: String, trick: &str, encoding: String, agree: Agreement) -> Race {
    let ours = ours(&format!("sleightless check input --only {trick}"), SCRIPTS);
    Race { name, ours, peer: "z3", theirs: Job::new("z3 -smt2 input", encoding), agree }
}

fn each(range: impl IntoIterator<Item = usize>, text: impl Fn(usize) -> String) -> String {
    Vec::from_iter(range.into_iter().map(text)).join(" ")
}

/// One bit for each card's colour. Half are red, and the 52 runs of six are distinct.
fn stack() -> Race {
    let colours = each(0..52, |place| format!("(declare-const c{place} (_ BitVec 1))"));
    let reds = each(0..52, |place| format!("(= c{place} #b1)"));
    let runs = each(0..52, |top| format!("(concat {})", each(top..top + 6, |place| format!("c{}", place % 52))));
    let encoding = format!(
        "(set-logic QF_FD) {colours} (assert ((_ pbeq 26 {}) {reds})) (assert (distinct {runs}))
         (check-sat) (get-value ({}))",
        each(0..52, |_| "1".to_owned()),
        each(0..52, |place| format!("c{place}")),
    );
    let agree = |ours: &Run, theirs: &Run| {
        let is_red = |place: usize| {
            ours.field(&format!("/results/0/found/deck/{place}")).parse().map(|card: u8| (card - 1) / 13 % 2 == 1)
        };
        let theirs = Vec::from_iter(theirs.printed.split("#b").skip(1).map(|bit| bit.starts_with('1')));
        (0..52).map(is_red).collect::<Result<Vec<bool>, _>>().is_ok_and(|ours| is_a_stack(&ours)) && is_a_stack(&theirs)
    };
    beside_z3("find a stack of 52 that six colours name".to_owned(), "six_colours", encoding, Box::new(agree))
}

fn is_a_stack(is_red: &[bool]) -> bool {
    let twice = is_red.repeat(2);
    is_red.iter().filter(|&&red| red).count() == 26 && BTreeSet::from_iter(twice.windows(6)).len() == 52
}

/// Bounded model checking, a move longer each time: one Boolean for each place after each move, which says that a card
/// of the hand lies there. z3 has no way to stop at the first `sat`, so it is told the length at which to stop.
fn poker(trick: &str, cards: usize, places: &[usize]) -> Race {
    let shuffles = ["milk", "monge", "downunder"].map(|shuffle| sources(shuffle, cards));
    let fewest = fewest_moves(&shuffles, places);
    let mut encoding = "(set-logic QF_FD)".to_owned();
    for step in 0..=fewest {
        encoding += &each(0..cards, |place| format!("(declare-const h{step}_{place} Bool)"));
        encoding += &match step.checked_sub(1) {
            None => each(0..cards, |place| format!("(assert (= h0_{place} {}))", place < places.len())),
            Some(before) => {
                let moved = |place: usize| {
                    let [milk, monge, down] = shuffles.each_ref().map(|from| format!("h{before}_{}", from[place]));
                    format!("(assert (= h{step}_{place} (ite a{step} {milk} (ite b{step} {monge} {down}))))")
                };
                format!("(declare-const a{step} Bool) (declare-const b{step} Bool) {}", each(0..cards, moved))
            }
        };
        let goal = |place: usize| {
            if places.contains(&(place + 1)) { format!("h{step}_{place}") } else { format!("(not h{step}_{place})") }
        };
        encoding += &format!("(check-sat-assuming ({}))\n", each(0..cards, goal));
    }
    let agree = |ours: &Run, theirs: &Run| {
        let length = ours.json().pointer("/results/0/found/route").and_then(|route| Some(route.as_array()?.len()));
        length.is_some() && length == theirs.printed.lines().position(|answer| answer == "sat")
    };
    let name = format!("find the {fewest} deals that stack {} cards of {cards} for poker", places.len());
    beside_z3(name, trick, encoding, Box::new(agree))
}

/// For each place from 0, the place that its card comes from.
fn sources(shuffle: &str, cards: usize) -> Vec<usize> {
    let table = format!("table t: for card in {shuffle}([1..{cards}]) list card - 1");
    let table = sleightless::check(&table).expect("it is a table")[0].table().expect("it is short");
    table.rows().iter().map(|row| row[0].parse().expect("it lists numbers")).collect()
}

/// By breadth-first search over the sets of places that the hand can lie in.
fn fewest_moves(shuffles: &[Vec<usize>], places: &[usize]) -> usize {
    let moved = |hand: u64, from: &[usize]| (0..from.len()).map(|place| (hand >> from[place] & 1) << place).sum();
    let goal: u64 = places.iter().map(|place| 1 << (place - 1)).sum();
    let mut hands = BTreeSet::from([(1u64 << places.len()) - 1]);
    for moves in 0..=MOST_MOVES {
        if hands.contains(&goal) {
            return moves;
        }
        hands = hands.iter().flat_map(|&hand| shuffles.iter().map(move |from| moved(hand, from))).collect();
    }
    panic!("no route of up to {MOST_MOVES} moves stacks this hand")
}
